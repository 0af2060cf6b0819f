//! Adds to the code of new kernels all else that a cubin has.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::format;
use alloc::vec::Vec;

use isa_core::module::{Binding, Definition, Error, Globals, Link, Module, Section, Side, Slot, Symbol};
use isa_core::{Code, IntoOperand, Label};
use isa_kernel::elf::constants::{SHF_INFO_LINK, SHT_NOTE};

use super::attributes;
use super::data::{self, section_symbol};
use super::file::{self, ARCHITECTURE_NOTE, CALL_GRAPH, CODE_ALIGNMENT, COMPATIBILITY};
use super::kernel::Kernel;
use super::records::INFORMATION;
use super::survey::Survey;
use crate::Processor;
use crate::processor::builder;

const TOOL_NOTE_FLAG: u64 = 0x200_0000;
const ARCHITECTURE_NOTE_FLAG: u64 = 0x100_0000;
const RESERVED_SHARED: u8 = 0xa0;
/// Section indices must stay below ELF's reserved ones.
const MAX_KERNELS: usize = 16_000;

/// A kernel whose code is a section of a module, and starts with a symbol.
pub(super) struct Entry<'a, T> {
    pub(super) kernel: &'a Kernel<T>,
    pub(super) code: usize,
    pub(super) symbol: Label,
}

/// Refuses kernels that one cubin cannot have.
pub(super) fn check<'a, T: Processor>(kernels: impl Iterator<Item = &'a Kernel<T>>) -> Result<(), super::Error> {
    let mut names = BTreeSet::new();
    for kernel in kernels {
        kernel.check()?;
        if !names.insert(&kernel.name) {
            return Err(kernel.error("another kernel has this name"));
        }
        if names.len() > MAX_KERNELS {
            return Err(kernel.error("a cubin holds at most 16,000 kernels"));
        }
    }
    Ok(())
}

/// Applies the fixups, and refuses code that goes where its kernel's counts do not reach.
pub(super) fn resolve(module: &mut Module) -> Result<(), Error> {
    file::check_symbols(module)?;
    let left = module.resolve(Globals::Final)?;
    left.iter().find(|it| matches!(it.slot, Slot::Branch { .. })).map_or(Ok(()), |it| Err(file::refusal(module, it)))
}

/// Ends code as ptxas does, because the hardware fetches ahead: a branch to itself, and a line or more of `NOP`s.
fn pad<T: Processor>(code: &mut Section) {
    let mut trap = Code::new();
    let here = trap.label();
    let bra = builder::<T>(T::OPCODES.bra, &[here.into_operand()]).with(T::FIELDS.control, T::control(0, true, 0));
    let built = trap.bind(here).and_then(|()| trap.push(bra));
    code.bytes.extend(built.and_then(|_| trap.finish()).expect("a branch can reach itself").bytes());
    let len = code.gap(CODE_ALIGNMENT) + CODE_ALIGNMENT;
    code.bytes.extend(T::PADDING.iter().cycle().take(len));
    code.alignment = code.alignment.max(CODE_ALIGNMENT);
}

fn add(module: &mut Module, section: Section) -> usize {
    module.sections.push(section);
    module.sections.len() - 1
}

fn of_code(section: Section, code: usize) -> Section {
    Section { flags: section.flags | u64::from(SHF_INFO_LINK), info: Link::Section(code), ..section }
}

/// The module has been [resolved](resolve), and there is a survey for each entry.
pub(super) fn complete<T: Processor>(
    module: &mut Module,
    entries: &[Entry<'_, T>],
    surveys: &[Survey],
) -> Result<(), Error> {
    module.header = Some(file::header::<T>());
    let note = |name: &str, flags: u64, bytes: Vec<u8>| Section {
        kind: SHT_NOTE,
        flags,
        alignment: 4,
        bytes,
        ..Section::new(name)
    };
    let tool = add(module, note(".note.nv.tkinfo", TOOL_NOTE_FLAG, attributes::tool_note()));
    add(module, attributes::module(entries, surveys).section(".nv.info", INFORMATION));
    let architecture = note(ARCHITECTURE_NOTE, ARCHITECTURE_NOTE_FLAG, attributes::architecture_note::<T>());
    let architecture = add(module, Section { link: Link::Section(tool), ..architecture });
    section_symbol(module, tool);
    section_symbol(module, architecture);
    if !T::TRAITS.is_ampere() {
        let compatibility = add(module, attributes::compatibility::<T>(surveys).section(".nv.compat", COMPATIBILITY));
        module.sections[architecture] = of_code(core::mem::take(&mut module.sections[architecture]), compatibility);
    }
    let reserved = (!T::TRAITS.is_ampere()).then(|| add(module, reserved_shared::<T>(surveys)));

    let own_banks = module.sections.iter().enumerate().filter_map(|(index, section)| {
        Some((alloc::string::String::from(section.name.strip_prefix(".nv.constant2.")?), index))
    });
    let own_banks = BTreeMap::from_iter(own_banks);
    for (&Entry { kernel, code, symbol }, survey) in entries.iter().zip(surveys) {
        let named = |prefix: &str| format!("{prefix}.{}", kernel.name);
        pad::<T>(&mut module.sections[code]);
        module.sections[code].info = match T::TRAITS.is_ampere() {
            // The writer adds the symbol's number.
            true => Link::Number(u32::from(survey.registers) << 24),
            false => Link::Symbol(symbol),
        };
        section_symbol(module, code);
        if let Some((size, alignment)) = kernel.shared {
            let shared = Section { alignment: alignment as usize, zeros: size as usize, ..zeros(&named(".nv.shared")) };
            let shared = add(module, of_code(shared, code));
            section_symbol(module, shared);
        }
        if let Some(&bank) = own_banks.get(&kernel.name) {
            module.sections[bank] = of_code(core::mem::take(&mut module.sections[bank]), code);
            section_symbol(module, bank);
        }
        let bytes = alloc::vec![0; (T::TRAITS.bank().parameters + kernel.parameter_bytes()) as usize];
        let bank = Section { name: named(".nv.constant0"), alignment: 4, bytes, ..Section::new(".rodata") };
        let bank = add(module, of_code(bank, code));
        let records = attributes::kernel(kernel, survey, section_symbol(module, bank));
        add(module, of_code(records.section(&named(".nv.info"), INFORMATION), code));
    }
    let graph = Section { kind: CALL_GRAPH, entry_size: 8, ..note(".nv.callgraph", 0, attributes::call_graph()) };
    let graph = add(module, graph);
    section_symbol(module, graph);
    if T::TRAITS.is_ampere() {
        let actions = note(".nv.rel.action", 0, attributes::RELOCATION_ACTIONS.into());
        let actions = add(module, Section { kind: file::RELOCATION_ACTIONS, alignment: 8, entry_size: 8, ..actions });
        section_symbol(module, actions);
    }

    name_code(module, entries);
    reserved.into_iter().for_each(|section| name_reserved_shared::<T>(module, section));
    data::adopt(module)
}

fn zeros(name: &str) -> Section {
    Section { name: name.into(), ..Section::new(".bss") }
}

/// What the start of shared memory is used for. The allocator of tensor memory keeps its state there.
fn reserved_shared<T: Processor>(surveys: &[Survey]) -> Section {
    let allocator = if surveys.iter().any(|survey| survey.manages_tensor_memory) { 32 } else { 0 };
    Section { zeros: first_reserved::<T>() + allocator, ..zeros(".nv.shared.reserved.0") }
}

fn first_reserved<T: Processor>() -> usize {
    if T::TRAITS.is_blackwell() { 64 } else { 0 }
}

fn name_reserved_shared<T: Processor>(module: &mut Module, section: usize) {
    let weak = |label: Label, name: &str| Symbol { binding: Binding::Weak, ..Symbol::new(label, name) };
    let first = first_reserved::<T>();
    let offset = weak(module.label(Definition::Unbound), ".nv.reservedSmem.offset0");
    let alias = weak(module.label_at(section, first, Side::Start), "__nv_reservedSMEM_offset_0_alias");
    module.symbols.push(Symbol { kind: Symbol::OBJECT, size: Some(4.into()), ..offset });
    module.symbols.push(Symbol { other: RESERVED_SHARED, ..alias });
}

/// A kernel's symbol covers all of its section, and a function's goes up to the next. Other labels are no symbols.
fn name_code<T>(module: &mut Module, entries: &[Entry<'_, T>]) {
    let kernels = BTreeSet::from_iter(entries.iter().map(|entry| entry.symbol));
    let mut symbols = core::mem::take(&mut module.symbols);
    let in_code = |symbol: &Symbol| {
        let place = module.place(symbol.label).filter(|place| module.sections[place.section].is_code())?;
        (symbol.kind != Symbol::SECTION).then_some((place.section, place.offset))
    };
    symbols.retain(|it| {
        in_code(it).is_none() || it.kind != 0 || it.binding != Binding::Local || kernels.contains(&it.label)
    });
    let starts = BTreeSet::from_iter(symbols.iter().filter_map(in_code));
    for symbol in &mut symbols {
        let Some((section, start)) = in_code(symbol) else { continue };
        let mut later = starts.range((section, start + 1)..(section + 1, 0)).map(|(_, next)| *next);
        let is_kernel = kernels.contains(&symbol.label);
        let end = later.next().filter(|_| !is_kernel).unwrap_or(module.sections[section].size());
        (symbol.kind, symbol.size) = (Symbol::FUNCTION, Some(((end - start) as i64).into()));
        if is_kernel {
            (symbol.binding, symbol.other) = (Binding::Global, file::ENTRY);
        }
    }
    module.symbols = symbols;
}
