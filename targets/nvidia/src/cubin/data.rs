//! Moves the data of programs and sources to where a cubin has it.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::vec::Vec;

use isa_core::Label;
use isa_core::module::{Definition, Error, Fixup, Module, Place, Section, Side, Symbol};
use isa_kernel::elf::constants::ET_REL;

/// Where a program keeps the constants of its kernel's own bank.
pub(super) const OWN_CONSTANTS: &str = ".rodata.bank2";
const MAX_BANK: usize = 64 << 10;

/// The usual sections, and a cubin's for the same kinds of data.
const HOMES: [(&str, &str); 3] = [(".rodata", ".nv.constant3"), (".data", ".nv.global.init"), (".bss", ".nv.global")];

fn home(section: &Section) -> Option<(&'static str, &'static str)> {
    let is = |stem: &str| section.name.strip_prefix(stem).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'));
    HOMES.into_iter().find(|(stem, _)| is(stem))
}

/// Gives a section the symbol that stands for it, which in a cubin has its name.
pub(super) fn section_symbol(module: &mut Module, section: usize) -> Label {
    let label = module.label_at(section, 0, Side::End);
    let name = module.sections[section].name.clone();
    module.symbols.push(Symbol { kind: Symbol::SECTION, ..Symbol::new(label, name) });
    label
}

pub(super) fn adopt(module: &mut Module) -> Result<(), Error> {
    if module.section(OWN_CONSTANTS).is_some() {
        return Err(Error::new("inserted code cannot add to its kernel's own constants; use `Data::constant`"));
    }
    let mut homes = BTreeMap::new();
    // For each section that moves, where it starts now and where it ends.
    let mut moves = BTreeMap::new();
    for index in 0..module.sections.len() {
        let Some((stem, name)) = home(&module.sections[index]) else { continue };
        if module.header.is_some_and(|header| header.kind == ET_REL) {
            return Err(Error::new("data cannot be added to a relocatable cubin; link it first"));
        }
        let home = *homes.entry(name).or_insert_with(|| {
            module.section(name).unwrap_or_else(|| {
                module.sections.push(Section { name: name.into(), ..Section::new(stem) });
                section_symbol(module, module.sections.len() - 1);
                module.sections.len() - 1
            })
        });
        let from = module.sections[index].clone();
        let to = &mut module.sections[home];
        if (to.kind == Section::ZEROS) != (from.kind == Section::ZEROS) {
            return Err(Error::new(format!("the section `{:.200}` cannot become a part of `{name}`", from.name)));
        }
        to.align(from.alignment.max(1), &[0]);
        let start = to.size();
        to.bytes.extend(from.bytes);
        to.zeros += from.zeros;
        to.fixups.extend(from.fixups.into_iter().map(|fixup| Fixup { offset: start + fixup.offset, ..fixup }));
        if to.flags & Section::WRITABLE == 0 && to.size() > MAX_BANK {
            return Err(Error::new("the constants of a cubin take at most 64 KiB"));
        }
        moves.insert(index, (home, start, to.size()));
    }
    if moves.is_empty() {
        return Ok(());
    }
    let mut objects = BTreeMap::new();
    for label in module.labels() {
        let Some(place) = module.place(label) else { continue };
        let Some(&(section, start, end)) = moves.get(&place.section) else { continue };
        let offset = start + place.offset;
        module.define(label, Definition::At(Place { section, offset, side: Side::Start }));
        objects.extend((offset < end).then_some(((section, offset), (label, end))));
    }
    name_objects(module, &objects);
    module.retain_sections(|section| home(section).is_none());
    Ok(())
}

/// Gives each place an object's symbol, as all data from ptxas has. Each comes with a label and its section's old end.
fn name_objects(module: &mut Module, objects: &BTreeMap<(usize, usize), (Label, usize)>) {
    let size = |(section, offset): (usize, usize), end: usize| {
        let next = objects.range((section, offset + 1)..(section, end)).next();
        Some(((next.map_or(end, |((_, next), _)| *next) - offset) as i64).into())
    };
    let mut unnamed = objects.clone();
    for index in 0..module.symbols.len() {
        let Some(place) = module.place(module.symbols[index].label) else { continue };
        let key = (place.section, place.offset);
        let symbol = &mut module.symbols[index];
        if let Some(&(_, end)) = objects.get(&key).filter(|_| symbol.kind != Symbol::SECTION) {
            (symbol.kind, symbol.size) = (Symbol::OBJECT, symbol.size.take().or_else(|| size(key, end)));
            unnamed.remove(&key);
        }
    }
    let first = module.symbols.len();
    let symbols = Vec::from_iter(unnamed.into_iter().zip(first..).map(|((key, (label, end)), number)| Symbol {
        kind: Symbol::OBJECT,
        size: size(key, end),
        ..Symbol::new(label, format!("$data${number}"))
    }));
    module.symbols.extend(symbols);
}
