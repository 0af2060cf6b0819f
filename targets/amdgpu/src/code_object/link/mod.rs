//! Links one module into a shared library, as `ld.lld -shared` does.

mod dynamic;
mod layout;

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use isa_core::Label;
use isa_core::module::{Binding, Definition, Error, Globals, Header, Module, Place, Section, Side, Symbol};
use isa_kernel::elf::constants::*;
use isa_kernel::elf::{self, Entry, Plan};
use isa_kernel::link::Linker;

use self::dynamic::Dynamic;
use super::relocation::{self, *};
use super::{Processor, check};

/// LLVM's list of the symbols whose addresses matter. It has their numbers, and a linker can do without it.
const SHT_ADDRSIG: u32 = 0x6fff_4c03;
const ARRAYS: [&str; 2] = [".init_array", ".fini_array"];

/// Whether a section only repeats what others say, so that a writer makes it anew.
pub(super) fn is_derived(section: &Section) -> bool {
    let is_table = matches!(section.kind, SHT_RELA | SHT_REL | SHT_DYNSYM | SHT_HASH | SHT_GNU_HASH | SHT_DYNAMIC);
    is_table
        || elf::is_placeholder(section)
        || section.kind == SHT_ADDRSIG
        || [(SHT_STRTAB, ".dynstr"), (SHT_NOBITS, ".relro_padding")].contains(&(section.kind, &section.name))
}

/// The section that one of this name goes into.
fn output_name(name: &str) -> &str {
    let stems = [".text", ".rodata", ".data.rel.ro", ".data", ".bss"].into_iter().chain(ARRAYS);
    let mut stems =
        stems.filter(|stem| name.strip_prefix(stem).is_some_and(|rest| rest.is_empty() || rest.starts_with('.')));
    stems.next().unwrap_or(name)
}

fn merge<T: Processor>(mut module: Module) -> Result<Module, Error> {
    // Constructors run in the order of the numbers that end their sections' names.
    let priority = |section: &Section| {
        let rest = ARRAYS.iter().find_map(|stem| section.name.strip_prefix(stem));
        rest.map_or(0, |rest| rest.get(1..).and_then(|digits| digits.parse().ok()).unwrap_or(u32::MAX))
    };
    let mut order = Vec::from_iter(0..module.sections.len());
    order.sort_by_key(|&index| priority(&module.sections[index]));
    layout::reorder(&mut module, &order);
    let mut linker = Linker::new(Module::new());
    linker.append(&module, |_, section| Some(output_name(&section.name).into()), T::PADDING)?;
    linker.module.header = module.header;
    Ok(linker.module)
}

/// Defines the bounds of the arrays of constructors, refuses other undefined symbols, and makes hidden ones local.
fn settle_symbols(module: &mut Module) -> Result<(), Error> {
    // A compiler still states the visibility of a function whose calls it has replaced.
    let fixups = module.sections.iter().flat_map(|section| &section.fixups).map(|fixup| fixup.aim.to_expression());
    let mut is_needed = Vec::from_iter(module.labels().map(|it| !matches!(module.definition(it), Definition::Unbound)));
    let values = module.labels().filter_map(|label| match module.definition(label) {
        Definition::Equals(value) => Some(value.clone()),
        _ => None,
    });
    fixups.chain(values).for_each(|value| value.labels().for_each(|label| is_needed[label.index()] = true));
    module.symbols.retain(|it| is_needed[it.label.index()] || it.other & 3 == STV_DEFAULT);
    for index in 0..module.symbols.len() {
        let Symbol { label, ref name, binding, is_imported, other, ref span, .. } = module.symbols[index];
        let mut is_hidden = matches!(other & 3, STV_HIDDEN | STV_INTERNAL);
        if matches!(module.definition(label), Definition::Unbound) {
            let bound = name.strip_prefix("__").and_then(|name| name.rsplit_once('_')).and_then(|(array, edge)| {
                let array = ARRAYS.iter().find(|it| it[1..] == *array && matches!(edge, "start" | "end"))?;
                // Without the array, both bounds are one place.
                let found = module.section(array);
                let section = found.or(module.sections.iter().position(Section::is_code))?;
                let offset = if edge == "end" && found.is_some() { module.sections[section].size() } else { 0 };
                Some(Place { section, offset, side: Side::End })
            });
            match bound {
                Some(place) => module.define(label, Definition::At(place)),
                None if binding == Binding::Weak || is_imported && other & 3 == STV_DEFAULT => continue,
                None => return Err(Error::new(format!("the symbol `{name:.200}` is not defined")).at(span.clone())),
            }
            is_hidden = true;
            module.symbols[index].is_imported = false;
        }
        if is_hidden {
            module.symbols[index].binding = Binding::Local;
        }
    }
    Ok(())
}

/// Gives each symbol that is reached through the global offset table a slot there, and aims its users at that.
fn add_offset_table(module: &mut Module, entries: &mut Vec<Entry>) {
    let known = module.section(".got").filter(|&index| {
        let section = &module.sections[index];
        section.pinned.is_none() && section.kind == Section::BYTES && section.size().is_multiple_of(8)
    });
    let table = known.unwrap_or(module.sections.len());
    let mut slots = BTreeMap::new();
    let mut added = Vec::new();
    for entry in entries.iter_mut() {
        entry.kind = match entry.kind {
            GOTPCREL => REL32,
            GOTPCREL32_LO => REL32_LO,
            GOTPCREL32_HI => REL32_HI,
            _ => continue,
        };
        if table == module.sections.len() {
            let flags = Section::LOADED | Section::WRITABLE;
            module.sections.push(Section { flags, alignment: 8, ..Section::new(".got") });
        }
        entry.label = Some(*slots.entry(entry.label).or_insert_with(|| {
            let offset = module.sections[table].size();
            module.sections[table].bytes.extend([0; 8]);
            added.push(Entry { section: table, offset, kind: ABS64, addend: 0, ..entry.clone() });
            module.label_at(table, offset, Side::Start)
        }));
    }
    entries.extend(added);
}

/// The address of a label. One that is not defined is zero.
fn address(module: &Module, label: Option<Label>) -> u64 {
    let place = label.and_then(|label| module.place(label));
    place.map_or(0, |place| module.sections[place.section].address.unwrap_or(0).wrapping_add(place.offset as u64))
}

fn refuse(module: &Module, entry: &Entry, why: &str) -> Error {
    module.error_at(entry.section, entry.offset, entry.span.clone(), why)
}

/// Whether a relocation is left to the loader.
fn is_dynamic(module: &Module, entry: &Entry, dynamic: &Dynamic) -> Result<bool, Error> {
    let section = &module.sections[entry.section];
    let target = entry.label.and_then(|label| module.place(label));
    let name = || entry.label.map_or(String::new(), |label| module.name_of(label));
    let why = match entry.kind {
        kind if relocation::names(kind).is_none() => format!("the relocation type {kind} is unknown"),
        kind if entry.offset + size(kind) > section.bytes.len() => "this relocation passes its section's end".into(),
        _ if section.flags & Section::LOADED == 0 || entry.kind == NONE => return Ok(false),
        _ if target.is_some_and(|it| module.sections[it.section].flags & Section::LOADED == 0) => {
            format!("{} lies in a section that is not loaded; give that the flag \"a\"", name())
        }
        REL16 | REL32 | REL32_LO | REL32_HI | REL64 if target.is_none() && dynamic.is_imported(entry.label) => {
            format!("{} is defined only by the loader; reach it with `@gotpcrel32`", name())
        }
        REL16 | REL32 | REL32_LO | REL32_HI | REL64 => return Ok(false),
        // A number, or a weak symbol that nothing can define any more.
        kind if kind != RELATIVE64 && target.is_none() && !dynamic.is_imported(entry.label) => return Ok(false),
        _ if section.is_code() => {
            "code cannot hold an absolute address; add `@rel32@lo` and `@rel32@hi` to `s_getpc_b64`".into()
        }
        ABS64 | RELATIVE64 if section.flags & Section::WRITABLE != 0 => return Ok(true),
        ABS64 | RELATIVE64 => "the loader must write this address; put it in `.data.rel.ro` or `.data`".into(),
        _ => "an absolute address takes 8 bytes".into(),
    };
    Err(refuse(module, entry, &why))
}

fn apply(module: &mut Module, entry: &Entry) -> Result<(), Error> {
    let absolute = address(module, entry.label).wrapping_add_signed(entry.addend) as i64;
    let here = module.sections[entry.section].address.unwrap_or(0).wrapping_add(entry.offset as u64);
    let relative = absolute.wrapping_sub(here as i64);
    let value = match entry.kind {
        REL16 => i16::try_from(relative.wrapping_sub(4) >> 2).ok().filter(|_| relative % 4 == 0).map(i64::from),
        REL32 => i32::try_from(relative).ok().map(i64::from),
        ABS32 => u32::try_from(absolute).ok().map(i64::from),
        REL32_LO | REL64 => Some(relative),
        REL32_HI => Some(relative >> 32),
        ABS32_HI => Some(absolute >> 32),
        _ => Some(absolute),
    };
    let value = value.ok_or_else(|| refuse(module, entry, "this cannot reach its target"))?;
    let size = size(entry.kind);
    module.sections[entry.section].bytes[entry.offset..][..size].copy_from_slice(&value.to_le_bytes()[..size]);
    Ok(())
}

/// What a driver loads. Sections that have an address keep it.
pub(super) fn write<T: Processor>(mut module: Module) -> Result<Vec<u8>, Error> {
    let is_excluded = |it: &Section| it.flags & u64::from(SHF_EXCLUDE) != 0 || it.name == ".note.GNU-stack";
    module.retain_sections(|section| !is_derived(section) && !is_excluded(section));
    for section in &mut module.sections {
        (section.group, section.flags) = (None, section.flags & !u64::from(SHF_GROUP));
    }
    if module.sections.iter().all(|section| section.address.is_none()) {
        module = merge::<T>(module)?;
    }
    settle_symbols(&mut module)?;
    let mut entries = relocation::resolve(&mut module, Globals::Final)?;
    add_offset_table(&mut module, &mut entries);
    let mut dynamic = Dynamic::new(&module);
    let mut fixed = Vec::new();
    for entry in entries {
        if is_dynamic(&module, &entry, &dynamic)? { &mut dynamic.relocations } else { &mut fixed }.push(entry);
    }
    dynamic.add_sections(&mut module);
    let (order, segments) = layout::lay_out(&mut module)?;
    let moved = layout::reorder(&mut module, &order);
    fixed.iter_mut().chain(&mut dynamic.relocations).for_each(|entry| entry.section = moved[entry.section]);
    fixed.iter().try_for_each(|entry| apply(&mut module, entry))?;
    dynamic.fill(&mut module, &moved)?;
    check::kernels::<T>(&module)?;
    let header = Header { kind: ET_DYN, ..module.header.unwrap_or_default() };
    elf::write(module, Plan { header, segments, ..Plan::default() })
}
