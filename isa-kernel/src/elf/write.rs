//! From a module whose fixups have been applied to an ELF file.

use alloc::format;
use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use isa_core::Label;
use isa_core::module::{Error, Header, Link, Module, Relocation, Section};
use object::elf::{self, FileHeader64, ProgramHeader64, SectionHeader64};
use object::pod::bytes_of;
use object::{LittleEndian as Le, U16, U32, U64};

use super::Segment;
use super::tables::{self, Tables, add_name};

/// How much padding a file may have, so that far addresses and large alignments cannot fill memory.
const MAX_PADDING: usize = 64 << 20;

/// A relocation as a file has it.
#[derive(Clone, Debug)]
pub struct Entry {
    /// The index of the section that it changes.
    pub section: usize,
    /// The offset there.
    pub offset: usize,
    /// Its ELF type, or [`SYMBOL_INDEX`](super::SYMBOL_INDEX).
    pub kind: u32,
    /// Its symbol. For a label that has none, that of its section stands in.
    pub label: Option<Label>,
    /// Its addend.
    pub addend: i64,
    /// Whether even an addend of zero must be written, because the bytes that it changes are not one.
    pub shows_addend: bool,
    /// Where a source has it.
    pub span: Range<u32>,
}

impl Entry {
    /// A module's relocation, with the type that the vendor has for it.
    pub fn new(relocation: &Relocation, kind: u32) -> Self {
        let &Relocation { section, offset, label, addend, .. } = relocation;
        Self { section, offset, kind, label, addend, shows_addend: false, span: relocation.span.clone() }
    }
}

/// What a file has beside its module's sections and symbols.
#[derive(Clone, Debug, Default)]
pub struct Plan {
    /// Its header.
    pub header: Header,
    /// Its relocations, in order.
    pub relocations: Vec<Entry>,
    /// Its segments.
    pub segments: Vec<Segment>,
    /// Whether the table of segments ends the file, and does not follow the header.
    pub segments_come_last: bool,
    /// Whether the symbols keep their order. Otherwise the local ones come first, as ELF asks.
    pub keeps_order: bool,
}

/// Writes a file with the module's sections in their order.
///
/// # Errors
/// If a symbol has no value, a name has a zero byte, or there are more than 65,278 sections.
pub fn write(mut module: Module, plan: Plan) -> Result<Vec<u8>, Error> {
    let Plan { header, relocations, segments, segments_come_last, keeps_order } = plan;
    let Tables { section_names, numbers } = tables::fill(&mut module, relocations, keeps_order)?;
    let mut text = core::mem::take(&mut module.sections[section_names].bytes);
    let names =
        module.sections.iter().map(|section| add_name(&mut text, &section.name)).collect::<Result<Vec<_>, _>>()?;
    module.sections[section_names].bytes = text;

    let table_size = segments.len() * size_of::<ProgramHeader64<Le>>();
    let front = size_of::<FileHeader64<Le>>();
    let mut file = vec![0; front + if segments_come_last { 0 } else { table_size }];
    let offsets = lay_out(&module.sections, &segments, &mut file)?;
    file.resize(file.len().next_multiple_of(8), 0);
    let section_table = file.len();
    file.extend([0; size_of::<SectionHeader64<Le>>()]);
    for ((section, &offset), name) in module.sections.iter().zip(&offsets).zip(names) {
        file.extend(bytes_of(&section_header(section, name, offset, &numbers)));
    }
    let table = if segments_come_last { file.len() } else { front };
    let headers = segments.iter().map(|it| it.header(&module.sections, &offsets, table..table + table_size));
    let headers = Vec::from_iter(headers.flat_map(|header| bytes_of(&header).to_vec()));
    file.splice(table..file.len().min(table + table_size), headers);

    let header = FileHeader64 {
        e_ident: elf::Ident {
            magic: elf::ELFMAG,
            class: elf::ELFCLASS64,
            data: elf::ELFDATA2LSB,
            version: elf::EV_CURRENT,
            os_abi: header.os_abi,
            abi_version: header.abi_version,
            padding: [0; 7],
        },
        e_type: U16::new(Le, header.kind),
        e_machine: U16::new(Le, header.machine),
        e_version: U32::new(Le, module.version),
        e_entry: U64::new(Le, 0),
        e_phoff: U64::new(Le, if segments.is_empty() { 0 } else { table as u64 }),
        e_shoff: U64::new(Le, section_table as u64),
        e_flags: U32::new(Le, header.flags),
        e_ehsize: U16::new(Le, front as u16),
        e_phentsize: U16::new(Le, if segments.is_empty() { 0 } else { size_of::<ProgramHeader64<Le>>() as u16 }),
        e_phnum: U16::new(Le, segments.len() as u16),
        e_shentsize: U16::new(Le, size_of::<SectionHeader64<Le>>() as u16),
        e_shnum: U16::new(Le, module.sections.len() as u16 + 1),
        e_shstrndx: U16::new(Le, section_names as u16 + 1),
    };
    file[..front].copy_from_slice(bytes_of(&header));
    Ok(file)
}

/// Appends the sections, and returns their offsets. Those of one segment keep the distances of their addresses.
fn lay_out(sections: &[Section], segments: &[Segment], file: &mut Vec<u8>) -> Result<Vec<usize>, Error> {
    let mut loads = vec![None; sections.len()];
    for segment in segments.iter().filter(|segment| segment.kind == elf::PT_LOAD) {
        loads[segment.members()].fill(Some(segment));
    }
    let mut offsets: Vec<usize> = Vec::new();
    let mut padding = 0_usize;
    for (index, section) in sections.iter().enumerate() {
        let end = file.len() as u64;
        let offset = match (loads[index], section.address) {
            (Some(load), Some(address)) => match (&load.contents, load.members().start) {
                (super::Contents::Start(_), _) => Some(address),
                (_, first) if first == index => Some(end + address.wrapping_sub(end) % load.alignment.max(1)),
                _ if section.kind == Section::ZEROS => Some(end),
                (_, first) => address
                    .checked_sub(sections[first].address.unwrap_or(0))
                    .and_then(|by| by.checked_add(offsets[first] as u64)),
            },
            _ if section.bytes.is_empty() => Some(end),
            _ => Some(end.next_multiple_of(section.alignment.max(1) as u64)),
        };
        let gap = offset.and_then(|offset| usize::try_from(offset.checked_sub(end)?).ok());
        let gap = gap
            .ok_or_else(|| Error::new(format!("the section `{:.200}` overlaps what comes before it", section.name)))?;
        padding = padding.saturating_add(gap);
        if padding > MAX_PADDING {
            return Err(Error::new("the gaps between sections are limited to 64 MiB in all"));
        }
        file.resize(file.len() + gap, 0);
        offsets.push(file.len());
        file.extend(&section.bytes);
    }
    Ok(offsets)
}

fn section_header(section: &Section, name: u32, offset: usize, numbers: &[u32]) -> SectionHeader64<Le> {
    let number = |link: Link| match link {
        Link::Number(number) => number,
        Link::Section(index) => index as u32 + 1,
        Link::Symbol(label) => numbers[label.index()],
    };
    SectionHeader64 {
        sh_name: U32::new(Le, name),
        sh_type: U32::new(Le, section.kind),
        sh_flags: U64::new(Le, section.flags),
        sh_addr: U64::new(Le, section.address.unwrap_or(0)),
        sh_offset: U64::new(Le, offset as u64),
        sh_size: U64::new(Le, section.size() as u64),
        sh_link: U32::new(Le, number(section.link)),
        sh_info: U32::new(Le, number(section.info)),
        sh_addralign: U64::new(Le, section.alignment as u64),
        sh_entsize: U64::new(Le, section.entry_size),
    }
}
