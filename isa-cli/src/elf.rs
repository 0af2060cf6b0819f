//! Finds the target and the code of AMD code objects, cubins and zebins. It is public for the fuzzer.

use object::elf;
use object::read::elf::{ElfFile64, FileHeader, SectionHeader};
use object::{Endianness, Object, ObjectSection, ObjectSymbol, SectionKind, SymbolKind};

const EM_CUDA: u16 = 190;
const EM_INTEL_GT: u16 = 205;

/// The code of an object file.
pub struct CodeObject {
    /// The target's name, or a description of one that has none here.
    pub target: Result<String, String>,
    /// The wave sizes that kernel descriptors ask for.
    pub has_wave32: bool,
    pub has_wave64: bool,
    pub sections: Vec<Section>,
}

pub struct Section {
    pub name: String,
    pub code: Vec<u8>,
    /// Offsets and names of functions.
    pub symbols: Vec<(usize, String)>,
}

pub fn is_elf(start: &[u8]) -> bool {
    start.starts_with(&elf::ELFMAG)
}

pub fn read(bytes: &[u8]) -> Result<CodeObject, Box<dyn std::error::Error>> {
    let file = ElfFile64::parse(bytes)?;
    let mut sections = Vec::new();
    let mut left = bytes.len();
    let mut places = vec![None; file.elf_section_table().len()];
    for section in file.sections().filter(|section| section.kind() == SectionKind::Text && section.size() != 0) {
        places[section.index().0] = Some((sections.len(), section.address()));
        let name = String::from_utf8_lossy(section.name_bytes()?).into_owned();
        let code = section.data()?;
        left = left.checked_sub(code.len()).ok_or("its sections overlap")?;
        sections.push(Section { name, code: code.to_vec(), symbols: Vec::new() });
    }
    let symbols = if file.symbol_table().is_some() { file.symbols() } else { file.dynamic_symbols() };
    let mut waves = Vec::new();
    for symbol in symbols {
        let (Some(index), name) = (symbol.section_index(), symbol.name_bytes()?) else { continue };
        if name.ends_with(b".kd") {
            let descriptor = file.section_by_index(index)?.data_range(symbol.address(), 64)?;
            // Bit 10 of `kernel_code_properties` asks for waves of 32.
            waves.extend(descriptor.map(|descriptor| descriptor[57] & 4 == 0));
        }
        let is_code = matches!(symbol.kind(), SymbolKind::Text | SymbolKind::Label | SymbolKind::Unknown);
        if let Some(&Some((place, base))) = places.get(index.0).filter(|_| is_code && !name.is_empty()) {
            let section = &mut sections[place];
            if let Some(offset) = symbol.address().checked_sub(base).filter(|&at| at < section.code.len() as u64) {
                section.symbols.push((offset as usize, String::from_utf8_lossy(name).into_owned()));
            }
        }
    }
    Ok(CodeObject {
        target: target(&file),
        has_wave32: waves.contains(&false),
        has_wave64: waves.contains(&true),
        sections,
    })
}

fn target(file: &ElfFile64<'_, Endianness>) -> Result<String, String> {
    let header = file.elf_header();
    let flags = header.e_flags(file.endian());
    match header.e_machine(file.endian()) {
        elf::EM_AMDGPU => match flags & 0xff {
            0x2a => Ok("gfx803".into()),
            0x2c => Ok("gfx900".into()),
            0x41 => Ok("gfx1100".into()),
            0x48 => Ok("gfx1200".into()),
            0x4c => Ok("gfx942".into()),
            0x4f => Ok("gfx950".into()),
            other => Err(format!("the AMD GPU with the machine number {other:#x}")),
        },
        // The architecture moved by a byte in version 8 of the ABI. sm_90a runs all of sm_90.
        EM_CUDA => match flags >> (if header.e_ident().abi_version >= 8 { 8 } else { 0 }) & 0xff {
            90 => Ok("sm_90a".into()),
            other => Ok(format!("sm_{other}")),
        },
        EM_INTEL_GT => match (intel_note(file, 1), intel_note(file, 2)) {
            // The product families DG2, Meteor Lake and Arrow Lake, or their graphics core.
            (Some(1270 | 1272 | 1273), _) | (_, Some(0xc07)) => Ok("xe-hpg".into()),
            (Some(product), _) => Err(format!("the Intel GPU of the product family {product}")),
            _ => Err("an Intel GPU that it does not name".into()),
        },
        other => Err(format!("the ELF machine {other}")),
    }
}

fn intel_note(file: &ElfFile64<'_, Endianness>, kind: u32) -> Option<u32> {
    let section = file.section_by_name(".note.intelgt.compat")?;
    let mut notes = section.elf_section_header().notes(file.endian(), file.data()).ok()??;
    while let Some(note) = notes.next().ok()? {
        if note.n_type(file.endian()) == kind {
            return Some(u32::from_le_bytes(note.desc().try_into().ok()?));
        }
    }
    None
}
