//! From a module to its source: the symbols, and each section's header.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;
use core::fmt::Write;

use isa_core::listing::Quoted;
use isa_core::module::{Binding, Definition, Link, Module, Section, Symbol};
use object::elf::{SHF_GROUP, SHF_MERGE};

use super::contents::Contents;
use super::names::{Names, spelled};
use super::{Block, sections, symbols};
use crate::Format;
use crate::elf::is_placeholder;
use crate::follow::data_ranges;

pub(super) fn declare(symbol: &Symbol, names: &Names<'_>, is_listed: bool, out: &mut String) {
    let name = names.of(symbol.label);
    let mut line = |directive: &str, rest: &str| _ = writeln!(out, "{directive} {name}{rest}");
    if !is_listed {
        bind(symbol, false, &mut line);
    }
    if !names.is_own(symbol.label) {
        line(".elf_name", &format!(", {}", Quoted(symbol.name.as_bytes())));
    }
    match symbol.other {
        0 => {}
        visibility @ 1..=3 => line(symbols::VISIBILITIES[usize::from(visibility) - 1], ""),
        other => line(".elf_other", &format!(", {other:#x}")),
    }
    match symbols::KINDS.iter().find(|(_, kind)| *kind == symbol.kind) {
        Some((_, 0)) => {}
        Some((kind, _)) => line(".type", &format!(", @{kind}")),
        None => line(".type", &format!(", {}", symbol.kind)),
    }
    if let Some(size) = &symbol.size {
        line(".size", &format!(", {}", names.expression(size)));
    }
    if symbol.hint != 0 {
        line(".elf_value", &format!(", {}", symbol.hint as i64));
    }
    if symbol.is_imported {
        line(".import", "");
    }
}

fn bind(symbol: &Symbol, always: bool, line: &mut impl FnMut(&str, &str)) {
    match symbol.binding {
        Binding::Local if always => line(".local", ""),
        Binding::Local => {}
        Binding::Global => line(".globl", ""),
        Binding::Weak => line(".weak", ""),
    }
}

struct Headers<'a> {
    module: &'a Module,
    names: &'a Names<'a>,
    /// For each section, what follows its name to tell it from earlier ones of that name.
    unique: Vec<String>,
}

impl<'a> Headers<'a> {
    fn new(module: &'a Module, names: &'a Names<'a>) -> Self {
        let mut counts = BTreeMap::new();
        let unique = module.sections.iter().map(|section| {
            let earlier = *counts.entry(&section.name).and_modify(|count| *count += 1).or_insert(0);
            // The source starts in a `.text` of the usual kind.
            let is_unusual = section.name == ".text"
                && (section.kind, section.flags) != (Section::BYTES, Section::new(".text").flags);
            if earlier == 0 && !is_unusual { String::new() } else { format!(", unique, {earlier}") }
        });
        Self { module, names, unique: unique.collect() }
    }

    fn enter(&self, index: usize, out: &mut String) {
        let section = &self.module.sections[index];
        let flags = section.flags & !u64::from(SHF_GROUP) | if section.group.is_some() { SHF_GROUP.into() } else { 0 };
        let known = sections::FLAGS.iter().filter(|(_, flag)| flags & u64::from(*flag) != 0);
        let letters = match known.clone().fold(0, |all, (_, flag)| all | u64::from(*flag)) == flags {
            true => known.map(|(letter, _)| char::from(*letter)).collect(),
            false => format!("{flags:#x}"),
        };
        let kind = sections::KINDS.iter().find(|(_, kind)| *kind == section.kind);
        let kind = kind.map_or(format!("{:#x}", section.kind), |(name, _)| format!("@{name}"));
        let _ = write!(out, ".section {}, \"{letters}\", {kind}", spelled(&section.name));
        if flags & u64::from(SHF_MERGE) != 0 {
            let _ = write!(out, ", {}", section.entry_size.min(i64::MAX as u64));
        }
        if let Some(signature) = section.group {
            let _ = write!(out, ", {}, comdat", self.names.of(signature));
        }
        let _ = writeln!(out, "{}", self.unique[index]);
    }

    fn describe(&self, section: &Section, out: &mut String) {
        for (directive, link) in [(".elf_link", section.link), (".elf_info", section.info)] {
            let _ = match link {
                Link::Number(0) => Ok(()),
                Link::Number(number) => writeln!(out, "{directive} {number}"),
                Link::Section(index) => {
                    writeln!(
                        out,
                        "{directive} section {}{}",
                        spelled(&self.module.sections[index].name),
                        self.unique[index]
                    )
                }
                Link::Symbol(label) => writeln!(out, "{directive} symbol {}", self.names.of(label)),
            };
        }
        if section.entry_size != 0 && section.flags & u64::from(SHF_MERGE) == 0 && !is_placeholder(section) {
            let _ = writeln!(out, ".elf_entry_size {:#x}", section.entry_size);
        }
        if let Some(address) = section.address {
            let _ = writeln!(out, ".elf_address {address:#x}");
        }
        if section.alignment > 1 {
            let _ = writeln!(out, ".balign {}", section.alignment);
        }
    }
}

pub(crate) fn print<T: Format>(module: &Module, syntax: T::Syntax) -> String {
    let names = Names::new(module, T::relocation);
    let headers = Headers::new(module, &names);
    let mut out = T::preamble(module);
    if module.version != 1 {
        let _ = writeln!(out, ".elf_version {}", module.version);
    }
    let mut blocks: Vec<Vec<Block>> = vec![Vec::new(); module.sections.len()];
    T::blocks(module, &names).into_iter().for_each(|block| blocks[block.section].push(block));
    let is_made = |index: usize| blocks[index].iter().any(|block| block.makes_section);

    let has_links =
        module.sections.iter().any(|it| [it.link, it.info].iter().any(|link| matches!(link, Link::Section(_))));
    if T::KEEPS_ORDER || has_links {
        out += "\n/* The order of the sections. */\n";
        (0..module.sections.len()).filter(|&index| !is_made(index)).for_each(|index| headers.enter(index, &mut out));
    }
    if T::KEEPS_ORDER {
        out += "\n/* The order of the symbols. */\n";
        for symbol in &module.symbols {
            bind(symbol, true, &mut |directive: &str, _: &str| {
                _ = writeln!(out, "{directive} {}", names.of(symbol.label))
            });
        }
    }
    let mut symbols = vec![None; module.labels().len()];
    module.symbols.iter().for_each(|symbol| symbols[symbol.label.index()] = Some(symbol));
    let mut places = vec![Vec::new(); module.sections.len()];
    for label in module.labels() {
        match module.definition(label) {
            Definition::At(place) => places[place.section].push((*place, label)),
            definition => {
                if let Some(symbol) = symbols[label.index()] {
                    declare(symbol, &names, T::KEEPS_ORDER, &mut out);
                }
                if let Definition::Equals(value) = definition {
                    let _ = writeln!(out, ".set {}, {}", names.of(label), names.expression(value));
                }
            }
        }
    }
    for (index, (mut places, data)) in places.into_iter().zip(data_ranges(module)).enumerate() {
        let section = &module.sections[index];
        out.push('\n');
        if is_made(index) {
            blocks[index].iter().for_each(|block| out += &block.text);
            continue;
        }
        headers.enter(index, &mut out);
        headers.describe(section, &mut out);
        places.sort_by_key(|&(place, label)| (place, symbols[label.index()].is_none()));
        let mut blocks = Vec::from_iter(&blocks[index]);
        blocks.sort_by_key(|block| block.range.start);
        Contents { index, section, names: &names, symbols: &symbols, places: &places, data: &data, blocks: &blocks }
            .write::<T>(syntax, &mut out);
    }
    out
}
