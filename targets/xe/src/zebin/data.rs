//! A zebin's two sections of data, and the relocations that give their addresses.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::format;
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use isa_core::Label;
use isa_core::module::{
    Binding, Definition, Error, Fixup, Half, Module, Place, Relocation, Section, Side, Slot, Symbol,
};
use isa_kernel::elf::Entry;

use super::info::CODE_OFFSET;

const WHOLE: u32 = 1;
const LOW: u32 = 2;
const HIGH: u32 = 3;

/// Each type, its name, and what follows `@` to ask for it.
pub(super) const RELOCATIONS: [(u32, &str, &str); 4] = [
    (WHOLE, "R_ZE_SYM_ADDR", "abs64"),
    (LOW, "R_ZE_SYM_ADDR_32", "lo"),
    (HIGH, "R_ZE_SYM_ADDR_32_HI", "hi"),
    (4, "R_PER_THREAD_PAYLOAD_OFFSET_32", ""),
];

const CONSTANTS: &str = ".data.const";
const VARIABLES: &str = ".data.global";

/// The driver gives each section pages of its own.
const MAX_ALIGNMENT: usize = 4096;

/// Zeroed data takes room in the file.
const MAX_ZEROS: usize = 64 << 20;

/// Where the driver expects the contents of a section that has one of the usual names.
fn destination(section: &Section) -> Option<&'static str> {
    let is = |stem: &str| section.name.strip_prefix(stem).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'));
    match () {
        () if is(CONSTANTS) || is(VARIABLES) || section.is_code() || section.flags & Section::LOADED == 0 => None,
        () if is(".rodata") => Some(CONSTANTS),
        () => (is(".data") || is(".bss")).then_some(VARIABLES),
    }
}

/// Moves `.rodata`, `.data`, `.bss` and their kin to the sections that the driver knows.
pub(super) fn gather(module: &mut Module) -> Result<(), Error> {
    let mut starts = vec![None; module.sections.len()];
    let mut zeros = 0_usize;
    for (name, flags) in [(CONSTANTS, Section::LOADED), (VARIABLES, Section::LOADED | Section::WRITABLE)] {
        let mut known = module.section(name);
        for (index, start) in starts.iter_mut().enumerate() {
            if destination(&module.sections[index]) != Some(name) {
                continue;
            }
            let target = *known.get_or_insert_with(|| {
                module.sections.push(Section { flags, ..Section::new(name) });
                module.sections.len() - 1
            });
            let from = module.sections[index].clone();
            let to = &mut module.sections[target];
            zeros = zeros.saturating_add(from.zeros + to.gap(from.alignment.max(1)));
            if from.alignment > MAX_ALIGNMENT || zeros > MAX_ZEROS || to.kind != Section::BYTES {
                let why =
                    "a zebin's data is aligned to at most 4,096 bytes, and has at most 64 MiB of zeroed variables";
                return Err(module.error_at(index, 0, 0..0, why));
            }
            to.align(from.alignment.max(1), &[0]);
            let offset = to.size();
            to.bytes.extend(&from.bytes);
            to.bytes.resize(offset + from.size(), 0);
            to.fixups.extend(from.fixups.into_iter().map(|fixup| Fixup { offset: offset + fixup.offset, ..fixup }));
            *start = Some((target, offset));
        }
    }
    for label in module.labels() {
        if let Some(place) = module.place(label)
            && let Some(&Some((section, start))) = starts.get(place.section)
        {
            module.define(label, Definition::At(Place { section, offset: start + place.offset, side: Side::Start }));
        }
    }
    module.retain_sections(|section| destination(section).is_none());
    Ok(())
}

/// The driver finds what a relocation names among the global symbols, and older ones take no addend in code.
struct Targets {
    imported: BTreeSet<Label>,
    by_place: BTreeMap<(usize, usize), Label>,
    names: BTreeSet<String>,
}

impl Targets {
    fn new(module: &Module) -> Self {
        let objects = module.symbols.iter().filter(|it| it.binding == Binding::Global && it.kind == Symbol::OBJECT);
        let placed = |symbol: &Symbol| module.place(symbol.label).map(|it| ((it.section, it.offset), symbol.label));
        Self {
            imported: module.symbols.iter().filter(|it| it.is_imported).map(|it| it.label).collect(),
            by_place: objects.rev().filter_map(placed).collect(),
            names: module.symbols.iter().map(|symbol| symbol.name.clone()).collect(),
        }
    }

    /// A symbol at exactly this address, which is added if there is none.
    fn symbol(&mut self, module: &mut Module, label: Label, addend: i64) -> Result<Label, String> {
        let Some(Place { section, offset, .. }) = module.place(label) else {
            return match (self.imported.contains(&label), addend) {
                (true, 0) => Ok(label),
                (true, _) => Err("an imported symbol takes no addend".into()),
                (false, _) => Err(format!("the symbol {} is not defined", module.name_of(label))),
            };
        };
        let data = &module.sections[section];
        if !data.name.starts_with(CONSTANTS) && !data.name.starts_with(VARIABLES) {
            return Err("the driver gives only the addresses of data; reach code with `call` or a distance".into());
        }
        let offset = isize::try_from(addend).ok().and_then(|addend| offset.checked_add_signed(addend));
        let offset = offset.filter(|&offset| offset <= data.size()).ok_or("this address lies outside the data")?;
        Ok(*self.by_place.entry((section, offset)).or_insert_with(|| {
            let mut name = format!("{}.{offset}", module.sections[section].name);
            while !self.names.insert(name.clone()) {
                name.push('_');
            }
            let label = module.label_at(section, offset, Side::Start);
            module.symbols.push(Symbol { binding: Binding::Global, kind: Symbol::OBJECT, ..Symbol::new(label, name) });
            label
        }))
    }
}

fn kind(relocation: &Relocation) -> Result<u32, &'static str> {
    let size = match relocation.slot {
        Slot::Branch { .. } => {
            return Err("a branch or a call must stay in its kernel's section, to a label that is defined");
        }
        Slot::Data(size) => size,
        Slot::Literal { .. } | Slot::Relocation(_) => 4,
    };
    match (relocation.kind, relocation.half, size) {
        _ if relocation.is_relative => Err("a zebin cannot hold a distance between sections"),
        (None | Some(WHOLE), Half::Whole, 8) => Ok(WHOLE),
        (None, Half::Low, 4) | (Some(LOW), Half::Whole, 4) => Ok(LOW),
        (None, Half::High, 4) | (Some(HIGH), Half::Whole, 4) => Ok(HIGH),
        _ => Err("an address takes 8 bytes, and each of its halves, `@lo` and `@hi`, takes 4"),
    }
}

/// The relocations as the file has them. Those that were read or stated stay as they are.
pub(super) fn entries(module: &mut Module, relocations: &[Relocation]) -> Result<Vec<Entry>, Error> {
    let mut targets = Targets::new(module);
    let mut entries = Vec::new();
    for it in relocations {
        let entry = match (it.slot, it.label) {
            (Slot::Relocation(CODE_OFFSET), _) => continue,
            (Slot::Relocation(kind), _) => Ok(Entry::new(it, kind)),
            (_, None) => Err("a relocation needs a symbol".into()),
            (_, Some(label)) => kind(it).map_err(String::from).and_then(|kind| {
                Ok(Entry { label: Some(targets.symbol(module, label, it.addend)?), addend: 0, ..Entry::new(it, kind) })
            }),
        };
        entries.push(entry.map_err(|why| module.error_at(it.section, it.offset, it.span.clone(), &why))?);
    }
    Ok(entries)
}
