//! The program headers of a file.

use alloc::vec::Vec;
use core::ops::Range;

use isa_core::module::Section;
use object::elf::ProgramHeader64;
use object::{LittleEndian as Le, U32, U64};

/// What a loader maps, or looks for.
#[derive(Clone, Debug)]
pub struct Segment {
    /// ELF's `PT_…`.
    pub kind: u32,
    /// ELF's `PF_…`.
    pub flags: u32,
    /// Sections that have an address lie at offsets that equal it modulo this.
    pub alignment: u64,
    /// What it covers.
    pub contents: Contents,
}

/// What a [`Segment`] covers.
#[derive(Clone, Debug)]
pub enum Contents {
    /// The table of segments, which is at this address.
    Table(u64),
    /// These of the module's sections.
    Sections(Range<usize>),
    /// The same, and all of the file before them, at address zero.
    Start(Range<usize>),
}

impl Segment {
    pub(super) fn members(&self) -> Range<usize> {
        match &self.contents {
            Contents::Table(_) => 0..0,
            Contents::Sections(members) | Contents::Start(members) => members.clone(),
        }
    }

    /// `offsets` are those of the `sections` in the file, and `table` is where the segments' headers lie.
    pub(super) fn header(&self, sections: &[Section], offsets: &[usize], table: Range<usize>) -> ProgramHeader64<Le> {
        let members = Vec::from_iter(self.members().map(|index| (&sections[index], offsets[index])));
        let (start, address) = match (&self.contents, members.first()) {
            (Contents::Table(address), _) => (table.start, *address),
            (Contents::Sections(_), Some((first, offset))) => (*offset, first.address.unwrap_or(0)),
            _ => (0, 0),
        };
        let stored = members.iter().filter(|(section, _)| section.kind != Section::ZEROS);
        let end = stored.map(|(section, offset)| offset + section.bytes.len()).max().unwrap_or(start);
        let in_file = if matches!(self.contents, Contents::Table(_)) { table.len() } else { end - start } as u64;
        let in_memory =
            members.iter().filter(|(section, _)| section.kind == Section::ZEROS).fold(in_file, |end, (section, _)| {
                let start = section
                    .address
                    .map_or(end.next_multiple_of(section.alignment.max(1) as u64), |own| own.wrapping_sub(address));
                end.max(start.saturating_add(section.zeros as u64))
            });
        ProgramHeader64 {
            p_type: U32::new(Le, self.kind),
            p_flags: U32::new(Le, self.flags),
            p_offset: U64::new(Le, start as u64),
            p_vaddr: U64::new(Le, address),
            p_paddr: U64::new(Le, address),
            p_filesz: U64::new(Le, in_file),
            p_memsz: U64::new(Le, in_memory),
            p_align: U64::new(Le, self.alignment),
        }
    }
}
