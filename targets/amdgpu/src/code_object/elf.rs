//! The sections, symbols and segments of a code object, which is a shared library.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use object::write::StringId;
use object::write::elf::{FileHeader, ProgramHeader, SectionHeader, Sym, Writer};
use object::{Endianness, elf};

use super::processor::{Family, Traits};
use super::{Entry, descriptor};

const HSA_ABI: u8 = 64;
/// Stands for version 5 of the code object.
const ABI_VERSION: u8 = 3;
const XNACK_ANY: u32 = 0x100;
const SRAMECC_ANY: u32 = 0x400;
const METADATA_NOTE: u32 = 32;
const CODE_ALIGNMENT: usize = 256;
const PAGE: usize = 0x1000;
const SEGMENTS: u32 = 6;
const DYNAMIC_ENTRIES: usize = 6;
const SYMBOL_SIZE: u64 = 24;

/// What lies between and after kernels: `s_code_end`, or `s_nop 0`.
pub(super) fn filler(family: Family) -> [u8; 4] {
    [0, 0, if family == Family::Rdna4 { 0x9f } else { 0x80 }, 0xbf]
}

/// The code of all kernels, and where each starts.
fn text(entries: &[Entry<'_>], family: Family) -> (Vec<u8>, Vec<usize>) {
    let mut text = Vec::new();
    let fill = |text: &mut Vec<u8>, len: usize| text.extend(filler(family).repeat((len - text.len()) / 4));
    let mut starts = Vec::new();
    for entry in entries {
        let start = text.len().next_multiple_of(CODE_ALIGNMENT);
        fill(&mut text, start);
        starts.push(start);
        text.extend_from_slice(entry.code);
    }
    // The instruction cache reads ahead, and must not leave the segment.
    let end = match family {
        Family::Gcn => text.len(),
        Family::Cdna3 => text.len().next_multiple_of(64) + 1024,
        Family::Rdna4 => text.len().next_multiple_of(128) + 384,
    };
    fill(&mut text, end);
    (text, starts)
}

fn note(metadata: &[u8]) -> Vec<u8> {
    const OWNER: &[u8; 8] = b"AMDGPU\0\0";
    let header = [7, metadata.len() as u32, METADATA_NOTE].map(u32::to_le_bytes);
    let mut note = [header.as_flattened(), OWNER, metadata].concat();
    note.resize(note.len().next_multiple_of(4), 0);
    note
}

/// A part of the file. Each loaded segment lies one page further from its offset than the one before, so that no
/// two share a page.
struct Span {
    offset: u64,
    address: u64,
    size: u64,
}

impl Span {
    fn new(bytes: Range<usize>, segment: usize) -> Self {
        Self { offset: bytes.start as u64, address: (bytes.start + segment * PAGE) as u64, size: bytes.len() as u64 }
    }

    fn reserve(writer: &mut Writer<'_>, size: usize, alignment: usize, segment: usize) -> Self {
        let start = writer.reserve(size, alignment);
        Self::new(start..start + size, segment)
    }

    fn segment(&self, p_type: u32, p_flags: u32, alignment: usize) -> ProgramHeader {
        let &Self { offset: p_offset, address: p_vaddr, size } = self;
        let p_align = alignment as u64;
        ProgramHeader { p_type, p_flags, p_offset, p_vaddr, p_paddr: p_vaddr, p_filesz: size, p_memsz: size, p_align }
    }

    fn section(&self, name: StringId, sh_type: u32, flags: u32, alignment: usize) -> SectionHeader {
        SectionHeader {
            name: Some(name),
            sh_type,
            sh_flags: (flags | elf::SHF_ALLOC).into(),
            sh_addr: self.address,
            sh_offset: self.offset,
            sh_size: self.size,
            sh_link: 0,
            sh_info: 0,
            sh_addralign: alignment as u64,
            sh_entsize: 0,
        }
    }
}

pub(super) fn write(entries: &[Entry<'_>], metadata: &[u8], traits: &Traits) -> Vec<u8> {
    let (code, starts) = text(entries, traits.family);
    let note = note(metadata);
    let names: Vec<String> =
        entries.iter().flat_map(|entry| [entry.options.name.clone(), format!("{}.kd", entry.options.name)]).collect();
    let symbol_count = names.len() as u32 + 1;
    let mut image = Vec::new();
    let mut writer = Writer::new(Endianness::Little, true, &mut image);

    let [note_name, rodata_name, text_name] =
        [".note", ".rodata", ".text"].map(|name| writer.add_section_name(name.as_bytes()));
    writer.reserve_null_section_index();
    writer.reserve_section_index();
    writer.reserve_dynsym_section_index();
    writer.reserve_hash_section_index();
    writer.reserve_dynstr_section_index();
    let [rodata_index, text_index] = core::array::from_fn(|_| writer.reserve_section_index());
    writer.reserve_dynamic_section_index();
    writer.reserve_symtab_section_index();
    writer.reserve_shstrtab_section_index();
    writer.reserve_strtab_section_index();
    writer.reserve_null_dynamic_symbol_index();
    writer.reserve_null_symbol_index();
    let mut name_ids = Vec::new();
    for name in &names {
        writer.reserve_dynamic_symbol_index();
        writer.reserve_symbol_index(None);
        name_ids.push([writer.add_dynamic_string(name.as_bytes()), writer.add_string(name.as_bytes())]);
    }

    writer.reserve_file_header();
    let headers_start = writer.reserved_len();
    writer.reserve_program_headers(SEGMENTS);
    let headers = Span::new(headers_start..writer.reserved_len(), 0);
    let notes = Span::reserve(&mut writer, note.len(), 4, 0);
    let dynsym = writer.reserve_dynsym() as u64;
    let hash = writer.reserve_hash(symbol_count, symbol_count) as u64;
    let dynstr = writer.reserve_dynstr() as u64;
    let rodata = Span::reserve(&mut writer, descriptor::SIZE * entries.len(), descriptor::SIZE, 0);
    let read_only = Span::new(0..writer.reserved_len(), 0);
    let text = Span::reserve(&mut writer, code.len(), CODE_ALIGNMENT, 1);
    let dynamic = Span::new(writer.reserve_dynamic(DYNAMIC_ENTRIES)..writer.reserved_len(), 2);
    writer.reserve_symtab();
    writer.reserve_shstrtab();
    writer.reserve_strtab();
    writer.reserve_section_headers();

    // A kernel has a symbol for its code, and then one for its descriptor.
    let symbol = |at: usize, table: usize| {
        let (section, kind, st_value, size) = match at % 2 {
            0 => (text_index, elf::STT_FUNC, text.address + starts[at / 2] as u64, entries[at / 2].code.len()),
            _ => (rodata_index, elf::STT_OBJECT, rodata.address + (at / 2 * descriptor::SIZE) as u64, descriptor::SIZE),
        };
        Sym {
            name: Some(name_ids[at][table]),
            section: Some(section),
            st_info: elf::STB_GLOBAL << 4 | kind,
            st_other: elf::STV_PROTECTED,
            st_shndx: 0,
            st_value,
            st_size: size as u64,
        }
    };
    let features =
        if traits.has_xnack { XNACK_ANY } else { 0 } | if traits.family == Family::Cdna3 { SRAMECC_ANY } else { 0 };
    let header = FileHeader {
        os_abi: HSA_ABI,
        abi_version: ABI_VERSION,
        e_type: elf::ET_DYN,
        e_machine: elf::EM_AMDGPU,
        e_entry: 0,
        e_flags: traits.machine | features,
    };
    writer.write_file_header(&header).expect("a vector takes any number of bytes");
    writer.write_align_program_headers();
    writer.write_program_header(&headers.segment(elf::PT_PHDR, elf::PF_R, 8));
    writer.write_program_header(&read_only.segment(elf::PT_LOAD, elf::PF_R, PAGE));
    writer.write_program_header(&text.segment(elf::PT_LOAD, elf::PF_R | elf::PF_X, PAGE));
    writer.write_program_header(&dynamic.segment(elf::PT_LOAD, elf::PF_R | elf::PF_W, PAGE));
    writer.write_program_header(&dynamic.segment(elf::PT_DYNAMIC, elf::PF_R | elf::PF_W, 8));
    writer.write_program_header(&notes.segment(elf::PT_NOTE, elf::PF_R, 4));

    writer.write(&note);
    writer.write_null_dynamic_symbol();
    (0..names.len()).for_each(|at| writer.write_dynamic_symbol(&symbol(at, 0)));
    writer.write_hash(symbol_count, symbol_count, |index| {
        Some(elf::hash(names[index.checked_sub(1)? as usize].as_bytes()))
    });
    writer.write_dynstr();
    writer.pad_until(rodata.offset as usize);
    for (at, entry) in entries.iter().enumerate() {
        writer.write(&descriptor::write(entry, symbol(2 * at, 0).st_value - symbol(2 * at + 1, 0).st_value, traits));
    }
    writer.pad_until(text.offset as usize);
    writer.write(&code);
    writer.write_align_dynamic();
    let tags = [
        (elf::DT_SYMTAB, dynsym),
        (elf::DT_SYMENT, SYMBOL_SIZE),
        (elf::DT_STRTAB, dynstr),
        (elf::DT_STRSZ, writer.dynstr_len() as u64),
        (elf::DT_HASH, hash),
        (elf::DT_NULL, 0),
    ];
    tags.into_iter().for_each(|(tag, value)| writer.write_dynamic(tag, value));
    writer.write_null_symbol();
    (0..names.len()).for_each(|at| writer.write_symbol(&symbol(at, 1)));
    writer.write_shstrtab();
    writer.write_strtab();

    writer.write_null_section_header();
    writer.write_section_header(&notes.section(note_name, elf::SHT_NOTE, 0, 4));
    writer.write_dynsym_section_header(dynsym, 1);
    writer.write_hash_section_header(hash);
    writer.write_dynstr_section_header(dynstr);
    writer.write_section_header(&rodata.section(rodata_name, elf::SHT_PROGBITS, 0, descriptor::SIZE));
    writer.write_section_header(&text.section(text_name, elf::SHT_PROGBITS, elf::SHF_EXECINSTR, CODE_ALIGNMENT));
    writer.write_dynamic_section_header(dynamic.address);
    writer.write_symtab_section_header(1);
    writer.write_shstrtab_section_header();
    writer.write_strtab_section_header();
    image
}
