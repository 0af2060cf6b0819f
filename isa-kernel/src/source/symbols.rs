//! The directives that describe symbols, and which of a source's names become symbols.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use isa_core::Label;
use isa_core::listing::{Directives, Line};
use isa_core::module::{
    Aim, Binding, Definition, Error, Expression, Link, MAX_ALIGNMENT, Module, Place, Side, Slot, Symbol,
};
use object::elf::{STT_FILE, STT_TLS};

use super::sections::Sections;

pub(super) const KINDS: [(&str, u8); 6] = [
    ("notype", 0),
    ("object", Symbol::OBJECT),
    ("function", Symbol::FUNCTION),
    ("section", Symbol::SECTION),
    ("file", STT_FILE),
    ("tls_object", STT_TLS),
];

/// By their number in `st_other`, from 1.
pub(super) const VISIBILITIES: [&str; 3] = [".internal", ".hidden", ".protected"];

/// What the directives say of one name.
#[derive(Default)]
struct Declared {
    binding: Option<Binding>,
    kind: u8,
    other: u8,
    size: Option<Expression>,
    /// Its name in the object, if that is another.
    name: Option<String>,
    is_imported: bool,
    hint: u64,
}

#[derive(Default)]
pub(super) struct Symbols(BTreeMap<String, Declared>);

impl Symbols {
    fn named(&mut self, line: &mut Line<'_>) -> Result<(&mut Declared, Label), Error> {
        let name = line.word()?;
        let label = line.label(&name);
        Ok((self.0.entry(name).or_default(), label))
    }

    fn each(&mut self, line: &mut Line<'_>, change: impl Fn(&mut Declared)) -> Result<(), Error> {
        loop {
            change(self.named(line)?.0);
            if !line.eat(",") {
                return Ok(());
            }
        }
    }

    pub fn directive(
        &mut self,
        line: &mut Line<'_>,
        sections: &mut Sections,
        vendor: Option<&dyn Directives>,
    ) -> Result<bool, Error> {
        let name = String::from(line.name());
        if let Some(at) = VISIBILITIES.iter().position(|known| *known == name) {
            return self.each(line, |it| it.other = it.other & !3 | (at as u8 + 1)).map(|()| true);
        }
        match &*name {
            ".globl" | ".global" => self.each(line, |it| it.binding = Some(Binding::Global))?,
            ".weak" => self.each(line, |it| it.binding = Some(Binding::Weak))?,
            ".local" => self.each(line, |it| it.binding = Some(Binding::Local))?,
            ".import" => self.each(line, |it| it.is_imported = true)?,
            ".type" | ".size" | ".elf_other" | ".elf_value" | ".elf_name" | ".comm" | ".lcomm" => {
                let (declared, label) = self.named(line)?;
                line.comma()?;
                match &*name {
                    ".type" => declared.kind = kind(line, vendor)?,
                    ".size" => declared.size = Some(line.expression(vendor)?),
                    ".elf_other" => declared.other = line.number(0..=255, vendor)? as u8,
                    ".elf_value" => declared.hint = line.number(i64::MIN..=i64::MAX, vendor)? as u64,
                    ".elf_name" => {
                        declared.name =
                            Some(String::from_utf8(line.string()?).map_err(|_| line.error("a name is UTF-8"))?);
                    }
                    _ => reserve(declared, label, line, sections, vendor)?,
                }
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// A name that starts with `.L` is no symbol, unless a directive makes it one. One that is not defined is a
    /// symbol if it is declared, or something other than a lone literal uses it: that may be a mistyped register.
    pub fn finish(&mut self, module: &mut Module, names: &[Symbol]) -> Result<(), Error> {
        let mut is_used = vec![false; module.labels().len()];
        for section in &module.sections {
            let fixups =
                section.fixups.iter().filter(|it| !matches!((it.slot, &it.aim), (Slot::Literal { .. }, Aim::Label(_))));
            fixups.for_each(|fixup| fixup.aim.to_expression().labels().for_each(|label| is_used[label.index()] = true));
            let links = [section.link, section.info]
                .map(|link| if let Link::Symbol(label) = link { Some(label) } else { None });
            links.into_iter().chain([section.group]).flatten().for_each(|label| is_used[label.index()] = true);
        }
        for label in module.labels() {
            if let Definition::Equals(value) = module.definition(label) {
                value.labels().for_each(|label| is_used[label.index()] = true);
            }
        }
        let mut symbols = Vec::new();
        let sections = module.sections.iter().enumerate().rev().map(|(index, section)| (section.name.clone(), index));
        let sections = BTreeMap::from_iter(sections);
        for name in names {
            let declared = self.0.remove(&name.name);
            // Unless it means something else, a section's name stands for its start.
            if let (None, Definition::Unbound, Some(&section)) =
                (&declared, module.definition(name.label), sections.get(&name.name))
            {
                module.define(name.label, Definition::At(Place { section, offset: 0, side: Side::End }));
                continue;
            }
            let is_defined = !matches!(module.definition(name.label), Definition::Unbound);
            let is_unbound = |label: Label| matches!(module.definition(label), Definition::Unbound);
            let is_void =
                matches!(module.definition(name.label), Definition::Equals(value) if value.labels().any(is_unbound));
            let is_symbol = match &declared {
                // `.set name, UNDEF` is how sources retire a name.
                None if is_void => false,
                _ if !name.name.starts_with(".L") => is_defined || declared.is_some() || is_used[name.label.index()],
                declared => declared
                    .as_ref()
                    .is_some_and(|it| it.name.is_some() || it.binding.is_some_and(|it| it != Binding::Local)),
            };
            let Declared { binding, kind, other, size, name: own, is_imported, hint } = declared.unwrap_or_default();
            if is_imported && is_defined {
                return Err(
                    Error::new(format!("`{:.200}` is both imported and defined", name.name)).at(name.span.clone())
                );
            }
            let binding = binding.unwrap_or(if is_defined { Binding::Local } else { Binding::Global });
            let symbol = Symbol {
                binding,
                kind,
                other,
                size,
                is_imported,
                hint,
                name: own.unwrap_or(name.name.clone()),
                ..name.clone()
            };
            symbols.extend(is_symbol.then_some(symbol));
        }
        module.symbols = symbols;
        Ok(())
    }
}

fn kind(line: &mut Line<'_>, vendor: Option<&dyn Directives>) -> Result<u8, Error> {
    let _ = line.eat("@") || line.eat("%");
    match KINDS.iter().find(|(name, _)| line.eat(name)) {
        Some((_, kind)) => Ok(*kind),
        None => line
            .number(0..=15, vendor)
            .map(|kind| kind as u8)
            .map_err(|_| line.error("expected a type, such as `@function`")),
    }
}

/// `.comm` and `.lcomm`. A common symbol is defined at once, since there is no other object to share it with.
fn reserve(
    declared: &mut Declared,
    label: Label,
    line: &mut Line<'_>,
    sections: &mut Sections,
    vendor: Option<&dyn Directives>,
) -> Result<(), Error> {
    let size = line.number(0..=i32::MAX.into(), vendor)?;
    let alignment = if line.eat(",") { line.number(1..=MAX_ALIGNMENT as i64, vendor)? as usize } else { 1 };
    let binding = if line.name() == ".comm" { Binding::Global } else { Binding::Local };
    let index = sections.plain(".bss", line.module());
    let module = line.module();
    if !alignment.is_power_of_two()
        || !matches!(module.definition(label), Definition::Unbound)
        || module.sections[index].size() > i32::MAX as usize
    {
        return Err(Error::new("this needs a new name, an alignment that is a power of two, and room below 4 GiB")
            .at(line.span()));
    }
    let section = &mut module.sections[index];
    section.align(alignment, &[0]);
    let offset = section.size();
    section.zeros += size as usize;
    module.define(label, Definition::At(Place { section: index, offset, side: Side::Start }));
    (declared.kind, declared.size) = (Symbol::OBJECT, Some(size.into()));
    declared.binding.get_or_insert(binding);
    Ok(())
}
