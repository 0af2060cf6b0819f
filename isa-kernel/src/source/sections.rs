//! The directives that choose and describe sections.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use isa_core::listing::{Directives, Line};
use isa_core::module::{Error, Link, Module, Section};
use object::elf::*;

pub(super) const FLAGS: [(u8, u32); 9] = [
    (b'a', SHF_ALLOC),
    (b'w', SHF_WRITE),
    (b'x', SHF_EXECINSTR),
    (b'M', SHF_MERGE),
    (b'S', SHF_STRINGS),
    (b'G', SHF_GROUP),
    (b'T', SHF_TLS),
    (b'R', SHF_GNU_RETAIN),
    (b'e', SHF_EXCLUDE),
];

pub(super) const KINDS: [(&str, u32); 5] = [
    ("progbits", SHT_PROGBITS),
    ("nobits", SHT_NOBITS),
    ("note", SHT_NOTE),
    ("init_array", SHT_INIT_ARRAY),
    ("fini_array", SHT_FINI_ARRAY),
];

/// A name, a group and a number, which together tell sections apart.
type Key = (String, Option<String>, Option<i64>);

#[derive(Default)]
pub(super) struct Sections {
    known: BTreeMap<Key, usize>,
    previous: usize,
    pushed: Vec<usize>,
}

fn flags(line: &mut Line<'_>) -> Result<u64, Error> {
    // The older way names them, as in `#alloc, #write`.
    let mut named = 0;
    while line.eat(if named == 0 { "#" } else { ",#" }) {
        let names = [("alloc", SHF_ALLOC), ("write", SHF_WRITE), ("execinstr", SHF_EXECINSTR)];
        let found = names.into_iter().find(|(name, _)| line.eat(name));
        named |= found.ok_or_else(|| line.error("expected `alloc`, `write` or `execinstr`"))?.1;
    }
    if named != 0 {
        return Ok(named.into());
    }
    let text = line.string()?;
    if let Some(digits) = text.strip_prefix(b"0x") {
        let number = str::from_utf8(digits).ok().and_then(|digits| u64::from_str_radix(digits, 16).ok());
        return number.ok_or_else(|| line.error("expected flags, as letters or as a number in hex"));
    }
    text.iter().try_fold(0, |all, letter| match FLAGS.iter().find(|(known, _)| known == letter) {
        Some((_, flag)) => Ok(all | u64::from(*flag)),
        None => Err(line.error(format!("the flag `{}` is not supported", letter.escape_ascii()))),
    })
}

fn kind(line: &mut Line<'_>, vendor: Option<&dyn Directives>) -> Result<u32, Error> {
    let _ = line.eat("@") || line.eat("%");
    match KINDS.iter().find(|(name, _)| line.eat(name)) {
        Some((_, kind)) => Ok(*kind),
        None => line
            .number(0..=u32::MAX.into(), vendor)
            .map(|kind| kind as u32)
            .map_err(|_| line.error("expected a type, such as `@progbits`")),
    }
}

fn unique(line: &mut Line<'_>, vendor: Option<&dyn Directives>) -> Result<Option<i64>, Error> {
    line.eat(", unique ,").then(|| line.number(0..=u32::MAX.into(), vendor)).transpose()
}

impl Sections {
    /// The index of a section, which is `fresh` if it is new. The module starts with `.text`.
    fn find(&mut self, key: Key, module: &mut Module, fresh: Section) -> (usize, bool) {
        let is_first = key == (".text".into(), None, None);
        let next = module.sections.len();
        let index = *self.known.entry(key).or_insert(if is_first { 0 } else { next });
        module.sections.extend((index == next).then_some(fresh));
        (index, index == next)
    }

    /// The index of the section that has only this name.
    pub fn plain(&mut self, name: &str, module: &mut Module) -> usize {
        self.find((name.into(), None, None), module, Section::new(name)).0
    }

    pub fn comment<'m>(&mut self, module: &'m mut Module) -> &'m mut Section {
        let fresh = Section { flags: (SHF_MERGE | SHF_STRINGS).into(), entry_size: 1, ..Section::new(".comment") };
        let (index, _) = self.find((fresh.name.clone(), None, None), module, fresh);
        &mut module.sections[index]
    }

    /// `NAME[, "flags"[, @type[, entry size][, group, comdat][, unique, N]]]`
    fn described(&mut self, line: &mut Line<'_>, vendor: Option<&dyn Directives>) -> Result<usize, Error> {
        let name = line.token()?;
        let mut section = Section::new(&name);
        let mut number = unique(line, vendor)?;
        let is_described = number.is_none() && line.eat(",");
        let mut group = None;
        if is_described {
            section.flags = flags(line)?;
            if line.eat(",") {
                section.kind = kind(line, vendor)?;
            }
            if section.flags & u64::from(SHF_MERGE) != 0 && line.eat(",") {
                section.entry_size = line.number(0..=i64::MAX, vendor)? as u64;
            }
            if section.flags & u64::from(SHF_GROUP) != 0 {
                line.comma()?;
                let signature = line.word()?;
                section.group = Some(line.label(&signature));
                group = Some(signature);
                if !line.eat(", comdat") {
                    return Err(line.error("a group is supported only with `comdat`"));
                }
            }
            number = unique(line, vendor)?;
        }
        let described = (section.kind, section.flags);
        let (index, _) = self.find((name, group, number), line.module(), section);
        let known = &line.module().sections[index];
        if is_described && described != (known.kind, known.flags) {
            return Err(Error::new("the section has another type or other flags already").at(line.span()));
        }
        Ok(index)
    }

    /// A number, `section NAME` or `symbol NAME`.
    fn link(&self, line: &mut Line<'_>, vendor: Option<&dyn Directives>) -> Result<Link, Error> {
        if line.eat("symbol") {
            let name = line.word()?;
            return Ok(Link::Symbol(line.label(&name)));
        }
        if !line.eat("section") {
            return Ok(Link::Number(line.number(0..=u32::MAX.into(), vendor)? as u32));
        }
        let name = line.token()?;
        let number = unique(line, vendor)?;
        let mut alike = self.known.range((name.clone(), None, None)..).take_while(|((other, ..), _)| *other == name);
        let found = alike.find(|((.., own), _)| *own == number).map(|(_, index)| Link::Section(*index));
        found.ok_or_else(|| line.error("no section of this name comes before"))
    }

    pub fn directive(&mut self, line: &mut Line<'_>, vendor: Option<&dyn Directives>) -> Result<bool, Error> {
        let current = line.section();
        let name = String::from(line.name());
        let next = match &*name {
            ".text" | ".data" | ".rodata" | ".bss" => self.plain(&name, line.module()),
            ".section" => self.described(line, vendor)?,
            ".pushsection" => {
                self.pushed.push(current);
                self.described(line, vendor)?
            }
            ".popsection" => self.pushed.pop().ok_or_else(|| line.error("no `.pushsection` comes before"))?,
            ".previous" => self.previous,
            _ => return self.property(&name, line, vendor),
        };
        self.previous = current;
        line.enter(next);
        Ok(true)
    }

    fn property(&self, name: &str, line: &mut Line<'_>, vendor: Option<&dyn Directives>) -> Result<bool, Error> {
        let index = line.section();
        match name {
            ".elf_link" => line.module().sections[index].link = self.link(line, vendor)?,
            ".elf_info" => line.module().sections[index].info = self.link(line, vendor)?,
            ".elf_entry_size" => {
                line.module().sections[index].entry_size = line.number(i64::MIN..=i64::MAX, vendor)? as u64
            }
            ".elf_address" => {
                line.module().sections[index].address = Some(line.number(i64::MIN..=i64::MAX, vendor)? as u64)
            }
            ".pinned" => line.module().sections[index].pinned = Some(String::from_utf8_lossy(&line.string()?).into()),
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Drops the `.text` that a source starts in, if it has neither named nor used it.
    pub fn finish(&self, module: &mut Module) {
        let is_used = self.known.values().any(|&index| index == 0)
            || module.sections[0].size() != 0
            || module.labels().any(|label| module.place(label).is_some_and(|place| place.section == 0));
        let mut is_first = true;
        module.retain_sections(|_| !core::mem::take(&mut is_first) || is_used);
    }
}
