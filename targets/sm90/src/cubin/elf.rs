//! The sections, symbols and segments of a cubin.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use isa_core::{Code, Target};
use object::write::elf::{FileHeader, ProgramHeader, SectionHeader, SectionIndex, Sym, Writer};
use object::{Endianness, elf};

use super::{Entry, PARAMETER_BASE, attributes};
use crate::{Control, Sm90a, bra};

/// The top byte of the flags is the index of `.note.nv.cuinfo`.
const HEADER: FileHeader =
    FileHeader { os_abi: 0x41, abi_version: 8, e_type: elf::ET_EXEC, e_machine: 190, e_entry: 0, e_flags: 0x0600_5a04 };
const CUDA_INFO: u32 = 0x7000_0000;
const CUDA_CALLGRAPH: u32 = 0x7000_0001;
const CUDA_COMPAT: u32 = 0x7000_0086;
const TOOL_NOTE_FLAG: u32 = 0x200_0000;
const ARCHITECTURE_NOTE_FLAG: u32 = 0x100_0000;
const ENTRY: u8 = 0x10;
const RESERVED_SHARED: u8 = 0xa0;
const CODE_ALIGNMENT: usize = 128;

/// After the null section and the two string tables.
const SYMBOL_TABLE: u32 = 3;

#[derive(Default)]
struct Section {
    name: String,
    kind: u32,
    flags: u32,
    link: u32,
    info: u32,
    alignment: usize,
    entry_size: u64,
    data: Vec<u8>,
    /// The size in memory of a section without data.
    reserved: usize,
}

impl Section {
    fn new(name: impl Into<String>, kind: u32, flags: u32, data: Vec<u8>) -> Self {
        Self { name: name.into(), kind, flags, alignment: 4, data, ..Self::default() }
    }

    fn size(&self) -> usize {
        self.data.len() + self.reserved
    }
}

struct Symbol {
    name: String,
    section: Option<usize>,
    info: u8,
    other: u8,
    size: usize,
}

/// The sections after the symbol table, and the symbols after the null one.
#[derive(Default)]
struct Contents {
    sections: Vec<Section>,
    symbols: Vec<Symbol>,
}

fn section_index(position: usize) -> u32 {
    SYMBOL_TABLE + 1 + position as u32
}

impl Contents {
    fn add(&mut self, sections: impl IntoIterator<Item = Section>) -> Range<usize> {
        let start = self.sections.len();
        self.sections.extend(sections);
        start..self.sections.len()
    }

    fn symbol(&mut self, name: &str, section: Option<usize>, [binding, kind, other]: [u8; 3], size: usize) -> u32 {
        self.symbols.push(Symbol { name: name.into(), section, info: binding << 4 | kind, other, size });
        self.symbols.len() as u32
    }

    fn section_symbol(&mut self, section: usize) -> u32 {
        let name = self.sections[section].name.clone();
        self.symbol(&name, Some(section), [elf::STB_LOCAL, elf::STT_SECTION, 0], 0)
    }
}

/// The code as ptxas ends it, because the hardware fetches ahead: a branch to itself, and a line or more of `NOP`s.
fn padded(code: &[u8]) -> Vec<u8> {
    let mut trap = Code::new();
    let here = trap.label();
    let built = trap.bind(here).and_then(|()| trap.push(bra(here).control(Control::new(0).yields())));
    let trap = built.and_then(|_| trap.finish()).expect("a branch can reach itself");
    let size = (code.len() + trap.bytes().len()).next_multiple_of(CODE_ALIGNMENT) + CODE_ALIGNMENT;
    let mut all = [code, trap.bytes()].concat();
    while all.len() < size {
        all.extend_from_slice(Sm90a::PADDING);
    }
    all
}

pub(super) fn write(entries: &[Entry<'_>]) -> Vec<u8> {
    let mut contents = Contents::default();
    let named = |prefix: &str, entry: &Entry<'_>| format!("{prefix}.{}", entry.kernel.name);
    let information =
        |name: String, flags: u32| Section { link: SYMBOL_TABLE, ..Section::new(name, CUDA_INFO, flags, Vec::new()) };
    let [tool, module, architecture, compatibility] = [0, 1, 2, 3];
    contents.add([
        Section::new(".note.nv.tkinfo", elf::SHT_NOTE, TOOL_NOTE_FLAG, attributes::tool_note()),
        information(".nv.info".into(), 0),
        Section {
            link: section_index(tool),
            info: section_index(compatibility),
            ..Section::new(
                ".note.nv.cuinfo",
                elf::SHT_NOTE,
                ARCHITECTURE_NOTE_FLAG | elf::SHF_INFO_LINK,
                attributes::architecture_note(),
            )
        },
        Section::new(".nv.compat", CUDA_COMPAT, 0, attributes::compatibility(entries)),
    ]);
    let infos = contents.add(entries.iter().map(|entry| information(named(".nv.info", entry), elf::SHF_INFO_LINK)));
    let call_graph = contents.add([Section {
        link: SYMBOL_TABLE,
        entry_size: 8,
        ..Section::new(".nv.callgraph", CUDA_CALLGRAPH, 0, attributes::call_graph())
    }]);
    let texts = contents.add(entries.iter().map(|entry| Section {
        link: SYMBOL_TABLE,
        alignment: CODE_ALIGNMENT,
        ..Section::new(
            named(".text", entry),
            elf::SHT_PROGBITS,
            elf::SHF_ALLOC | elf::SHF_EXECINSTR,
            padded(entry.code),
        )
    }));
    let with_text = || entries.iter().zip(texts.clone().map(section_index));
    let writable = elf::SHF_ALLOC | elf::SHF_WRITE;
    let reserved =
        Section { alignment: 1, ..Section::new(".nv.shared.reserved.0", elf::SHT_NOBITS, writable, Vec::new()) };
    let shared = contents.add([reserved].into_iter().chain(with_text().filter_map(|(entry, info)| {
        let (size, alignment) = entry.kernel.shared?;
        let empty =
            Section::new(named(".nv.shared", entry), elf::SHT_NOBITS, writable | elf::SHF_INFO_LINK, Vec::new());
        Some(Section { info, alignment: alignment as usize, reserved: size as usize, ..empty })
    })));
    let banks = contents.add(with_text().map(|(entry, info)| {
        let zeros = alloc::vec![0; (PARAMETER_BASE + entry.kernel.parameter_bytes()) as usize];
        Section {
            info,
            ..Section::new(named(".nv.constant0", entry), elf::SHT_PROGBITS, elf::SHF_ALLOC | elf::SHF_INFO_LINK, zeros)
        }
    }));

    for section in [tool, architecture].into_iter().chain(texts.clone()).chain(shared.clone().skip(1)).chain(call_graph)
    {
        contents.section_symbol(section);
    }
    for ((entry, text), (info, bank)) in with_text().zip(infos.zip(banks.clone())) {
        let bank_symbol = contents.section_symbol(bank);
        (contents.sections[info].info, contents.sections[info].data) = (text, attributes::kernel(entry, bank_symbol));
    }
    for (entry, text) in entries.iter().zip(texts.clone()) {
        let kind = [elf::STB_GLOBAL, elf::STT_FUNC, ENTRY];
        let size = contents.sections[text].size();
        contents.sections[text].info = contents.symbol(&entry.kernel.name, Some(text), kind, size);
    }
    contents.symbol(".nv.reservedSmem.offset0", None, [elf::STB_WEAK, elf::STT_OBJECT, 0], 4);
    contents.symbol(
        "__nv_reservedSMEM_offset_0_alias",
        Some(shared.start),
        [elf::STB_WEAK, elf::STT_NOTYPE, RESERVED_SHARED],
        0,
    );
    contents.sections[module].data =
        attributes::module(entries.iter().zip(contents.sections[texts.clone()].iter().map(|text| text.info)));

    serialize(&contents, [(texts, elf::PF_R | elf::PF_X), (shared, elf::PF_R | elf::PF_W), (banks, elf::PF_R)])
}

fn serialize(Contents { sections, symbols }: &Contents, segments: [(Range<usize>, u32); 3]) -> Vec<u8> {
    let mut image = Vec::new();
    let mut writer = Writer::new(Endianness::Little, true, &mut image);
    writer.reserve_file_header();
    writer.reserve_shstrtab_section_index();
    writer.reserve_strtab_section_index();
    writer.reserve_symtab_section_index();
    let mut section_names = Vec::new();
    for section in sections {
        writer.reserve_section_index();
        section_names.push(writer.add_section_name(section.name.as_bytes()));
    }
    let mut entries = Vec::new();
    for symbol in symbols {
        let section = symbol.section.map(|position| SectionIndex(section_index(position)));
        writer.reserve_symbol_index(section);
        let name = Some(writer.add_string(symbol.name.as_bytes()));
        let st_info = symbol.info;
        let st_other = symbol.other;
        let st_size = symbol.size as u64;
        entries.push(Sym { name, section, st_info, st_other, st_shndx: 0, st_value: 0, st_size });
    }
    writer.reserve_shstrtab();
    writer.reserve_strtab();
    writer.reserve_symtab();
    let offsets: Vec<usize> = sections
        .iter()
        .map(|it| writer.reserve(it.data.len(), if it.data.is_empty() { 1 } else { it.alignment }))
        .collect();
    writer.reserve_section_headers();
    let segments = segments.into_iter().filter(|(members, _)| !members.is_empty());
    let table_start = writer.reserved_len();
    writer.reserve_program_headers(2 + segments.clone().count() as u32);
    let table = table_start..writer.reserved_len();

    writer.write_file_header(&HEADER).expect("a vector has room");
    writer.write_shstrtab();
    writer.write_strtab();
    writer.write_null_symbol();
    entries.iter().for_each(|symbol| writer.write_symbol(symbol));
    for (section, &offset) in sections.iter().zip(&offsets) {
        writer.pad_until(offset);
        writer.write(&section.data);
    }
    writer.write_null_section_header();
    writer.write_shstrtab_section_header();
    writer.write_strtab_section_header();
    writer.write_symtab_section_header(
        1 + symbols.iter().filter(|symbol| symbol.info >> 4 == elf::STB_LOCAL).count() as u32,
    );
    for ((section, &offset), name) in sections.iter().zip(&offsets).zip(section_names) {
        writer.write_section_header(&SectionHeader {
            name: Some(name),
            sh_type: section.kind,
            sh_flags: section.flags.into(),
            sh_addr: 0,
            sh_offset: offset as u64,
            sh_size: section.size() as u64,
            sh_link: section.link,
            sh_info: section.info,
            sh_addralign: section.alignment as u64,
            sh_entsize: section.entry_size,
        });
    }
    writer.write_program_header(&segment(elf::PT_PHDR, elf::PF_R, table.clone(), 0));
    writer.write_program_header(&segment(elf::PT_LOAD, elf::PF_R, table, 0));
    for (members, flags) in segments {
        let in_file = offsets[members.start]..offsets[members.end - 1] + sections[members.end - 1].data.len();
        let without_data = sections[members].iter().filter(|section| section.data.is_empty());
        let reserved = without_data.fold(0, |end: usize, it| end.next_multiple_of(it.alignment) + it.reserved);
        writer.write_program_header(&segment(elf::PT_LOAD, flags, in_file, reserved));
    }
    image
}

fn segment(p_type: u32, p_flags: u32, in_file: Range<usize>, reserved: usize) -> ProgramHeader {
    let p_offset = in_file.start as u64;
    let p_filesz = in_file.len() as u64;
    ProgramHeader {
        p_type,
        p_flags,
        p_offset,
        p_vaddr: 0,
        p_paddr: 0,
        p_filesz,
        p_memsz: p_filesz + reserved as u64,
        p_align: 8,
    }
}
