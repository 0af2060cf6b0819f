//! The tables that a loader reads: symbols, their hashes, and the addresses that it must fill in.

use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;

use isa_core::Label;
use isa_core::module::{Binding, Definition, Error, Evaluator, Link, Module, Section, Symbol};
use isa_kernel::elf::constants::*;
use isa_kernel::elf::{Entry, symbol_entry};

use super::address;
use crate::code_object::relocation::{ABS64, RELATIVE64};

/// The size of a symbol, and of a relocation.
const ENTRY_SIZE: usize = 24;

pub(super) struct Dynamic {
    symbols: Vec<Symbol>,
    /// The number of each symbol that the loader may define or replace.
    open: BTreeMap<Label, u32>,
    pub relocations: Vec<Entry>,
    /// The index of the first of its sections, before they were put in order.
    first: usize,
}

impl Dynamic {
    pub fn new(module: &Module) -> Self {
        let is_shown = |symbol: &&Symbol| match module.definition(symbol.label) {
            Definition::Unbound => symbol.other & 3 == STV_DEFAULT && symbol.binding != Binding::Local,
            _ => symbol.binding != Binding::Local,
        };
        let symbols = Vec::from_iter(module.symbols.iter().filter(is_shown).cloned());
        let is_open = |symbol: &Symbol| symbol.other & 3 == STV_DEFAULT || module.place(symbol.label).is_none();
        let open =
            symbols.iter().zip(1..).filter(|(it, _)| is_open(it)).map(|(it, number)| (it.label, number)).collect();
        Self { symbols, open, relocations: Vec::new(), first: module.sections.len() }
    }

    /// For a label without a place: whether the loader looks for it.
    pub fn is_imported(&self, label: Option<Label>) -> bool {
        label.is_some_and(|label| self.open.contains_key(&label))
    }

    /// The entries of the dynamic section. `addresses` are those of the others, in the order of `add_sections`.
    fn tags(&self, addresses: [u64; 5], names: usize) -> Vec<u8> {
        let [symbols, hashes, text, _, relocations] = addresses;
        let size = ENTRY_SIZE as u64;
        let mut tags = Vec::new();
        if !self.relocations.is_empty() {
            tags.extend([
                (DT_RELA, relocations),
                (DT_RELASZ, self.relocations.len() as u64 * size),
                (DT_RELAENT, size),
            ]);
        }
        tags.extend([(DT_SYMTAB, symbols), (DT_SYMENT, size), (DT_STRTAB, text), (DT_STRSZ, names as u64)]);
        tags.extend([(DT_HASH, hashes), (DT_NULL, 0)]);
        tags.into_iter().flat_map(|(tag, value)| [tag.into(), value]).flat_map(u64::to_le_bytes).collect()
    }

    fn hashes(&self) -> Vec<u8> {
        let count = self.symbols.len() + 1;
        let mut words = vec![0; 2 + 2 * count];
        words[..2].fill(count as u32);
        for (symbol, number) in self.symbols.iter().zip(1..) {
            let bucket = 2 + hash(symbol.name.as_bytes()) as usize % count;
            words[2 + count + number] = core::mem::replace(&mut words[bucket], number as u32);
        }
        words.into_iter().flat_map(u32::to_le_bytes).collect()
    }

    /// Adds its sections with their final sizes.
    pub fn add_sections(&self, module: &mut Module) {
        let names =
            Vec::from_iter([0].into_iter().chain(self.symbols.iter().flat_map(|it| it.name.bytes().chain([0]))));
        let [symbols, text] = [0, 2].map(|at| Link::Section(self.first + at));
        let table = |name: &str, kind: u32, alignment: usize, entry_size: usize, link: Link, bytes: Vec<u8>| Section {
            kind,
            flags: Section::LOADED | if kind == SHT_DYNAMIC { Section::WRITABLE } else { 0 },
            alignment,
            entry_size: entry_size as u64,
            link,
            info: Link::Number((kind == SHT_DYNSYM).into()),
            bytes,
            ..Section::new(name)
        };
        let tags = self.tags([0; 5], names.len());
        module.sections.extend([
            table(".dynsym", SHT_DYNSYM, 8, ENTRY_SIZE, text, vec![0; (self.symbols.len() + 1) * ENTRY_SIZE]),
            table(".hash", SHT_HASH, 4, 4, symbols, self.hashes()),
            table(".dynstr", SHT_STRTAB, 1, 0, Link::default(), names),
            table(".dynamic", SHT_DYNAMIC, 8, 16, text, tags),
        ]);
        let relocations = vec![0; self.relocations.len() * ENTRY_SIZE];
        if !relocations.is_empty() {
            module.sections.push(table(".rela.dyn", SHT_RELA, 8, ENTRY_SIZE, symbols, relocations));
        }
    }

    /// Fills them, once every section has its address and the new index that `moved` gives.
    pub fn fill(&self, module: &mut Module, moved: &[usize]) -> Result<(), Error> {
        let own = &moved[self.first..];
        let mut evaluator = Evaluator::new(module);
        let mut symbols = vec![0; ENTRY_SIZE];
        let mut name = 1;
        for symbol in &self.symbols {
            symbols.extend(symbol_entry(module, &mut evaluator, symbol, name as u32)?);
            name += symbol.name.len() + 1;
        }
        let mut relocations = Vec::from_iter(self.relocations.iter().map(|entry| {
            let place = module.sections[entry.section].address.unwrap_or(0) + entry.offset as u64;
            match entry.label.and_then(|label| self.open.get(&label)).filter(|_| entry.kind == ABS64) {
                Some(&number) => [place, u64::from(number) << 32 | u64::from(ABS64), entry.addend as u64],
                None => [place, RELATIVE64.into(), address(module, entry.label).wrapping_add_signed(entry.addend)],
            }
        }));
        relocations.sort_by_key(|&[place, info, _]| (info != u64::from(RELATIVE64), place));
        let addresses = core::array::from_fn(|at| own.get(at).and_then(|&it| module.sections[it].address).unwrap_or(0));
        module.sections[own[0]].bytes = symbols;
        module.sections[own[3]].bytes = self.tags(addresses, name);
        if let Some(&index) = own.get(4) {
            module.sections[index].bytes = relocations.into_iter().flatten().flat_map(u64::to_le_bytes).collect();
        }
        Ok(())
    }
}
