//! From a module to a cubin's bytes: its header, its relocations and its segments.

use alloc::format;
use alloc::vec::Vec;

use isa_core::module::{
    Binding, Definition, Error, Globals, Half, Header, Link, Module, Place, Relocation, Section, Slot, Symbol,
};
use isa_kernel::elf::constants::{ET_EXEC, ET_REL, PF_R, PF_W, PF_X, PT_LOAD, PT_PHDR, SHT_STRTAB, SHT_SYMTAB};
use isa_kernel::elf::{self, Contents, Entry, Plan, SYMBOL_INDEX, Segment};

use super::mercury;
use crate::Processor;

pub(super) const MACHINE: u16 = 190;
pub(super) const ARCHITECTURE_NOTE: &str = ".note.nv.cuinfo";
/// The relocation that clears the size of a function which the linker has dropped.
const CLEAR_IF_UNUSED: u32 = 0x49;
pub(super) const CALL_GRAPH: u32 = 0x7000_0001;
pub(super) const PROTOTYPES: u32 = 0x7000_0002;
/// What nvlink says about its types of relocations.
pub(super) const RELOCATION_ACTIONS: u32 = 0x7000_000b;
pub(super) const COMPATIBILITY: u32 = 0x7000_0086;
/// The bit of `st_other` that makes a function a kernel.
pub(super) const ENTRY: u8 = 0x10;
pub(super) const CODE_ALIGNMENT: usize = 128;

pub(super) const ADDRESS: u32 = 0x02;
pub(super) const LOW_HALF: u32 = 0x38;
pub(super) const HIGH_HALF: u32 = 0x39;

/// The top byte of the flags is the index of `.note.nv.cuinfo`.
pub(super) fn header<T: Processor>() -> Header {
    let flags = 0x0600_0000 | T::TRAITS.number << 8 | if T::TRAITS.is_blackwell() { 2 } else { 4 };
    Header { kind: ET_EXEC, machine: MACHINE, os_abi: 0x41, abi_version: 8, flags }
}

/// nvdisasm's name for a type of relocation, and what asks for it after `@`.
pub fn relocation_name(kind: u32) -> Option<(&'static str, &'static str)> {
    Some(match kind {
        ADDRESS => ("R_CUDA_64", ""),
        0x04 => ("R_CUDA_G64", ""),
        LOW_HALF => ("R_CUDA_ABS32_LO_32", "lo"),
        HIGH_HALF => ("R_CUDA_ABS32_HI_32", "hi"),
        0x3b => ("R_CUDA_ABS16_32", ""),
        0x42 => ("R_CUDA_CONST_FIELD21_38", ""),
        0x4b => ("R_CUDA_ABS55_16_34", ""),
        _ => return None,
    })
}

pub(crate) fn is_kernel(symbol: &Symbol) -> bool {
    symbol.kind == Symbol::FUNCTION && symbol.other & ENTRY != 0
}

/// The entries of the call graph or of the prototypes: the offset of each, its words, and whether the second is a
/// string's offset. The first is a symbol's number, and the second is one otherwise.
pub(super) fn pairs(section: &Section) -> impl Iterator<Item = (usize, [u32; 2], bool)> {
    let mut has_strings = section.kind == PROTOTYPES;
    let bytes = if matches!(section.kind, CALL_GRAPH | PROTOTYPES) { &section.bytes[..] } else { &[] };
    bytes.as_chunks().0.iter().enumerate().filter_map(move |(index, pair)| {
        let pair = u64::from_le_bytes(*pair);
        let words = [pair as u32, (pair >> 32) as u32];
        // A negative number heads each of the graph's lists.
        if words[0] == 0 {
            has_strings = matches!(words[1] as i32, -3 | -2);
            return None;
        }
        Some((8 * index, words, has_strings))
    })
}

/// Refuses a symbol that nothing defines.
pub(super) fn check_symbols(module: &Module) -> Result<(), Error> {
    let is_missing = |symbol: &&Symbol| {
        matches!(module.definition(symbol.label), Definition::Unbound)
            && symbol.binding != Binding::Weak
            && !symbol.is_imported
    };
    module.symbols.iter().find(is_missing).map_or(Ok(()), |symbol| {
        Err(Error::new(format!("the symbol `{:.200}` is not defined", symbol.name)).at(symbol.span.clone()))
    })
}

pub(super) fn write<T: Processor>(mut module: Module, mut header: Header) -> Result<Vec<u8>, Error> {
    if header.kind != ET_REL {
        check_symbols(&module)?;
    }
    if module.sections.iter().any(mercury::is_mercury) {
        module.resolve(Globals::Final)?;
    }
    mercury::drop_if_stale(&mut module);
    let keeps_order = module.sections.iter().any(|section| section.kind == SHT_SYMTAB);
    if !keeps_order {
        arrange::<T>(&mut module);
    }
    let note = module.section(ARCHITECTURE_NOTE).and_then(|index| u8::try_from(index + 1).ok());
    if let Some(note) = note.filter(|_| header.abi_version >= 8 && header.flags >> 24 != 0) {
        header.flags = header.flags & 0xff_ffff | u32::from(note) << 24;
    }
    let mut named = Vec::new();
    let mut register_counts = Vec::new();
    for symbol in module.symbols.iter().filter(|symbol| symbol.kind != Symbol::SECTION) {
        let Some(place) = module.place(symbol.label) else { continue };
        named.push(((place.section, place.offset), symbol.label));
        // Cubins for sm_8x, and older ones, have the count of registers above the number of the section's function.
        let section = &mut module.sections[place.section];
        if let Link::Number(info @ 0x100_0000..) = section.info
            && section.is_code()
            && (symbol.kind, place.offset) == (Symbol::FUNCTION, 0)
        {
            section.info = Link::Symbol(symbol.label);
            register_counts.push((place.section, (info >> 24) as u8));
        }
    }
    named.sort_unstable();
    let mut left = module.resolve(Globals::Final)?;
    left.sort_by_key(|relocation| (relocation.section, relocation.span.start));
    let mut relocations = Vec::new();
    for relocation in &left {
        relocations.extend(entry(&mut module, relocation, &named)?);
    }
    let mut segments = Vec::new();
    if header.kind == ET_REL {
        module.sections.iter_mut().for_each(|section| section.kind = relocatable_kind(section));
    } else {
        segments = self::segments::<T>(&module.sections);
    }
    if segments.len() >= usize::from(u16::MAX) {
        return Err(Error::new("a cubin has at most 65,534 segments"));
    }
    let mut file = elf::write(module, Plan { header, relocations, segments, segments_come_last: true, keeps_order })?;
    register_counts.into_iter().for_each(|(section, count)| set_register_count(&mut file, section, count));
    Ok(file)
}

/// Sets the top byte of a section's `sh_info`, once the writer has numbered the symbols.
fn set_register_count(file: &mut [u8], section: usize, count: u8) {
    const E_SHOFF: usize = 0x28;
    const HEADER_SIZE: usize = 64;
    const SH_INFO: usize = 44;
    let table = u64::from_le_bytes(core::array::from_fn(|at| file[E_SHOFF + at])) as usize;
    file[table + HEADER_SIZE * (section + 1) + SH_INFO + 3] = count;
}

/// Before it is linked, memory without contents has a type for each address space.
fn relocatable_kind(section: &Section) -> u32 {
    match section.kind {
        Section::ZEROS if section.name.starts_with(".nv.global") => 0x7000_0007,
        Section::ZEROS if section.name.starts_with(".nv.local") => 0x7000_0009,
        Section::ZEROS if section.name.contains(".shared") && !section.name.contains(".reserved.") => 0x7000_000a,
        kind => kind,
    }
}

/// What the driver gets for an address. One in a constant bank is its offset there, and is stored at once.
fn entry(
    module: &mut Module,
    relocation: &Relocation,
    named: &[((usize, usize), isa_core::Label)],
) -> Result<Option<Entry>, Error> {
    let (start, size, half) = match (relocation.slot, relocation.kind) {
        (Slot::Relocation(kind), _) | (Slot::Data(4), Some(kind @ SYMBOL_INDEX)) => {
            return Ok(Some(Entry { shows_addend: kind == CLEAR_IF_UNUSED, ..Entry::new(relocation, kind) }));
        }
        (Slot::Literal { at: 4, .. }, None) => (4, 4, relocation.half),
        (Slot::Literal { at: 4, .. }, Some(LOW_HALF)) => (4, 4, Half::Low),
        (Slot::Literal { at: 4, .. }, Some(HIGH_HALF)) => (4, 4, Half::High),
        (Slot::Data(size @ (4 | 8)), None) => (0, usize::from(size), relocation.half),
        _ => return Err(refusal(module, relocation)),
    };
    let place = relocation.label.and_then(|label| module.place(label));
    let in_bank = place.filter(|place| module.sections[place.section].name.starts_with(".nv.constant"));
    let kind = match (in_bank, start, size, half) {
        _ if relocation.is_relative => return Err(refusal(module, relocation)),
        (Some(_), ..) if module.header.is_some_and(|header| header.kind == ET_REL) => {
            let why = "the offset of a constant is not known before the cubin is linked";
            return Err(module.error_at(relocation.section, relocation.offset, relocation.span.clone(), why));
        }
        (Some(place), ..) => {
            let offset = (place.offset as i64).wrapping_add(relocation.addend);
            let offset = if half == Half::High { offset >> 32 } else { offset };
            let offset = i32::try_from(offset).map_err(|_| refusal(module, relocation))?;
            let bytes = &mut module.sections[relocation.section].bytes[relocation.offset..][..size];
            bytes.copy_from_slice(&i64::from(offset).to_le_bytes()[..size]);
            return Ok(None);
        }
        (_, 4, _, Half::Low) => LOW_HALF,
        (_, 4, _, Half::High) => HIGH_HALF,
        (_, _, 8, Half::Whole) => ADDRESS,
        _ => return Err(refusal(module, relocation)),
    };
    let mut entry = Entry { offset: relocation.offset - start, ..Entry::new(relocation, kind) };
    // ptxas counts from an object or a function, and not from a section.
    if let Some(Place { section, offset, .. }) = place
        && let Some(&((own, start), symbol)) = named[..named.partition_point(|it| it.0 <= (section, offset))].last()
        && own == section
    {
        (entry.label, entry.addend) = (Some(symbol), entry.addend.wrapping_add((offset - start) as i64));
    }
    Ok(Some(entry))
}

pub(super) fn refusal(module: &Module, relocation: &Relocation) -> Error {
    let why = match relocation.slot {
        Slot::Branch { .. } => "a branch or a call must stay in the code of its own kernel",
        _ if relocation.is_relative => "a cubin cannot hold a distance between two sections",
        _ => "an address takes 8 bytes of data, or its low or high half takes an immediate",
    };
    module.error_at(relocation.section, relocation.offset, relocation.span.clone(), why)
}

/// The table of segments, and one for each run of sections that are loaded alike. Before Hopper, all that is not
/// written is executable, and the segment that loads the table comes last.
fn segments<T: Processor>(sections: &[Section]) -> Vec<Segment> {
    let segment = |kind: u32, flags: u32, contents: Contents| Segment { kind, flags, alignment: 8, contents };
    let read_only = if T::TRAITS.is_ampere() { PF_R | PF_X } else { PF_R };
    let mut segments = Vec::from([PT_PHDR, PT_LOAD].map(|kind| segment(kind, read_only, Contents::Table(0))));
    let access = |section: &Section| match section.flags {
        flags if flags & Section::LOADED == 0 || mercury::is_mercury(section) => None,
        flags if flags & Section::WRITABLE != 0 => Some(PF_R | PF_W),
        flags if flags & Section::EXECUTABLE != 0 => Some(PF_R | PF_X),
        _ => Some(read_only),
    };
    let mut start = 0;
    for run in sections.chunk_by(|a, b| access(a) == access(b) && (a.kind != Section::ZEROS || a.kind == b.kind)) {
        let contents = Contents::Sections(start..start + run.len());
        segments.extend(access(&run[0]).map(|flags| segment(PT_LOAD, flags, contents)));
        start += run.len();
    }
    if T::TRAITS.is_ampere() {
        segments[1..].rotate_left(1);
    }
    segments
}

/// Gives a new module its tables, and puts its sections in the order of ptxas.
fn arrange<T: Processor>(module: &mut Module) {
    module.retain_sections(|section| section.name != ".text" || section.size() != 0);
    let symbols = module.sections.len() + 2;
    for (name, kind) in [(".shstrtab", SHT_STRTAB), (".strtab", SHT_STRTAB), (".symtab", SHT_SYMTAB)] {
        module.sections.push(Section { kind, ..Section::new(name) });
    }
    let rank = |section: &Section| match section.kind {
        SHT_STRTAB | SHT_SYMTAB => 0,
        _ if section.flags & Section::LOADED == 0 => 1,
        _ if section.name.starts_with(".nv.constant0") && !T::TRAITS.is_ampere() => 6,
        Section::ZEROS => 5,
        _ if section.flags & Section::WRITABLE != 0 => 4,
        _ if section.is_code() => 3,
        _ => 2,
    };
    let mut sections = Vec::from_iter(module.sections.drain(..).enumerate());
    sections.sort_by_key(|(_, section)| rank(section));
    let mut indices = alloc::vec![0; sections.len()];
    sections.iter().enumerate().for_each(|(new, (old, _))| indices[*old] = new);
    for (_, mut section) in sections {
        if section.is_code() || matches!(section.kind, super::records::INFORMATION | CALL_GRAPH) {
            section.link = Link::Section(symbols);
        }
        for link in [&mut section.link, &mut section.info] {
            if let Link::Section(index) = link {
                *index = indices[*index];
            }
        }
        module.sections.push(section);
    }
    for label in module.labels() {
        if let Some(place) = module.place(label) {
            module.define(label, Definition::At(Place { section: indices[place.section], ..place }));
        }
    }
}
