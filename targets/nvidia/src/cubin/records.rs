//! The records of a cubin's information sections: their names, what they hold, and how they are read and made.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::vec::Vec;

use isa_core::Label;
use isa_core::module::{Error, Expression, Fixup, Link, Module, Section, Slot};
use isa_kernel::elf::SYMBOL_INDEX;

/// The type of the sections that have them.
pub(super) const INFORMATION: u32 = 0x7000_0000;
/// The format of a record whose value is the length of what follows it.
const SIZED: u8 = 4;

/// What follows a record's header.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shape {
    /// Neither offsets nor symbols.
    Plain,
    /// A symbol's number, and plain words.
    OfSymbol,
    /// Symbols' numbers.
    Symbols,
    /// Entries of so many words, of which the first is an instruction's offset.
    Offsets(usize),
    /// Pairs of a kind and an instruction's offset.
    Annotations,
    /// Entries of an instruction's offset, a kind with a register, and a word.
    RegisterMaps,
    /// A kind, and instructions' offsets.
    KindAndOffsets,
    /// For each indirect jump: its offset, a word, a count, and so many targets.
    Jumps,
}

macro_rules! attributes {
    ($($number:literal $name:ident $shape:expr,)*) => {
        $(pub(super) const $name: u8 = $number;)*

        /// cuobjdump's name without `EIATTR_`, and the shape in which nvdisasm prints it.
        pub(super) fn known(attribute: u8) -> Option<(&'static str, Shape)> {
            use Shape::*;
            match attribute {
                $($name => Some((stringify!($name), $shape)),)*
                _ => None,
            }
        }
    };
}

attributes! {
    0x04 CTAIDZ_USED Plain,
    0x05 MAX_THREADS Plain,
    0x0a PARAM_CBANK OfSymbol,
    0x0f EXTERNS Symbols,
    0x10 REQNTID Plain,
    0x11 FRAME_SIZE OfSymbol,
    0x12 MIN_STACK_SIZE OfSymbol,
    0x17 KPARAM_INFO Plain,
    0x19 CBANK_PARAM_SIZE Plain,
    0x1b MAXREG_COUNT Plain,
    0x1c EXIT_INSTR_OFFSETS Offsets(1),
    0x1d S2RCTAID_INSTR_OFFSETS Offsets(1),
    0x1e CRS_STACK_SIZE Plain,
    0x23 MAX_STACK_SIZE OfSymbol,
    0x25 LD_CACHEMOD_INSTR_OFFSETS Offsets(1),
    0x27 ATOM_SYS_INSTR_OFFSETS Offsets(1),
    0x28 COOP_GROUP_INSTR_OFFSETS Offsets(1),
    0x29 COOP_GROUP_MASK_REGIDS Plain,
    0x2b WMMA_USED Plain,
    0x2d ATOMF16_EMUL_INSTR_OFFSETS Offsets(1),
    0x2e ATOM16_EMUL_INSTR_REG_MAP Offsets(2),
    0x2f REGCOUNT OfSymbol,
    0x31 INT_WARP_WIDE_INSTR_OFFSETS Offsets(1),
    0x34 INDIRECT_BRANCH_TARGETS Jumps,
    0x35 SW2861232_WAR Plain,
    0x36 SW_WAR Plain,
    0x37 CUDA_API_VERSION Plain,
    0x38 NUM_MBARRIERS Plain,
    0x39 MBARRIER_INSTR_OFFSETS Offsets(4),
    0x3d CTA_PER_CLUSTER Plain,
    0x3e EXPLICIT_CLUSTER Plain,
    0x3f MAX_CLUSTER_RANK Plain,
    0x40 INSTR_REG_MAP RegisterMaps,
    0x41 RESERVED_SMEM_USED Plain,
    0x42 RESERVED_SMEM_0_SIZE Plain,
    0x44 UNUSED_LOAD_BYTE_OFFSET Offsets(2),
    0x45 KPARAM_INFO_V2 Plain,
    0x46 SYSCALL_OFFSETS Offsets(1),
    0x4a VRC_CTA_INIT_COUNT Plain,
    0x4c NUM_BARRIERS Plain,
    0x4f AT_ENTRY_FRAGMENTS Plain,
    0x50 SPARSE_MMA_MASK Plain,
    0x51 TCGEN05_1CTA_USED Plain,
    0x52 TCGEN05_2CTA_USED Plain,
    0x54 REG_RECONFIG Plain,
    0x55 ANNOTATIONS Annotations,
    0x57 STACK_CANARY_TRAP_OFFSETS Offsets(1),
    0x59 LOCAL_CTA_ASYNC_STORE_OFFSETS Offsets(1),
    0x5d SYSCALLS_FALLBACK Symbols,
    0x62 CLUSTER_LAUNCH_CONTROL_USED Plain,
    0x65 IGNOREOOB_CP_ASYNC_BULK_INSTR_OFFSETS Offsets(1),
    0x66 LANGUAGE Plain,
    0x68 GRID_ATTRIBUTES Plain,
    0x6b NVSAL_SW_WAR Plain,
    0x6c INSTR_OFFSETS KindAndOffsets,
    0x6d PREEXIT_USED Plain,
}

/// One record of a section.
pub(super) struct Record {
    pub(super) offset: usize,
    pub(super) format: u8,
    pub(super) attribute: u8,
    /// Its value, or the length of its words.
    pub(super) value: u16,
    pub(super) words: Vec<u32>,
}

impl Record {
    /// Where one of its words lies in the section.
    pub(super) fn place(&self, word: usize) -> usize {
        self.offset + 4 + 4 * word
    }

    pub(super) fn end(&self) -> usize {
        self.place(self.words.len())
    }

    /// The symbol that its first word names, in a module that has been followed or assembled.
    pub(super) fn symbol(&self, module: &Module, section: usize) -> Option<Label> {
        match module.sections[section].fixups_at(self.place(0)).first() {
            Some(fixup) => fixup.aim.to_expression().labels().next(),
            None => Some(module.symbols.get((*self.words.first()? as usize).checked_sub(1)?)?.label),
        }
    }
}

/// The records of a section. One of another type has none.
pub(super) fn read(module: &Module, section: usize) -> Result<Vec<Record>, Error> {
    let Section { bytes, kind, .. } = &module.sections[section];
    let mut records = Vec::new();
    let mut offset = 0;
    while *kind == INFORMATION && offset < bytes.len() {
        let record = bytes[offset..].split_first_chunk().and_then(|(&[format, attribute, low, high], rest)| {
            let value = u16::from_le_bytes([low, high]);
            let len = if format == SIZED { usize::from(value).next_multiple_of(4) } else { 0 };
            let words = rest.get(..len).filter(|_| format <= SIZED)?.as_chunks().0.iter();
            Some(Record { offset, format, attribute, value, words: words.map(|it| u32::from_le_bytes(*it)).collect() })
        });
        let why = "this attribute has an unknown format, or passes the end of its section";
        let record = record.ok_or_else(|| module.error_at(section, offset, 0..0, why))?;
        offset = record.end();
        records.push(record);
    }
    Ok(records)
}

/// The code that a section of records or of constants belongs to.
pub(super) fn code_of(module: &Module, section: usize) -> Option<usize> {
    let Link::Section(code) = module.sections[section].info else { return None };
    module.sections[code].is_code().then_some(code)
}

/// The targets of indirect jumps, by the section and the offset of each jump. A list that is cut short gives none.
pub(crate) fn jump_tables(module: &Module) -> BTreeMap<(usize, usize), Vec<usize>> {
    let mut tables = BTreeMap::new();
    for section in 0..module.sections.len() {
        let Some(code) = code_of(module, section) else { continue };
        for record in read(module, section).unwrap_or_default() {
            let mut words = if record.attribute == INDIRECT_BRANCH_TARGETS { &record.words[..] } else { &[] };
            while let [jump, _, count, rest @ ..] = words
                && let Some((targets, later)) = rest.split_at_checked(*count as usize)
            {
                tables.insert((code, *jump as usize), targets.iter().map(|&target| target as usize).collect());
                words = later;
            }
        }
    }
    tables
}

/// The value of a word that holds a symbol's number.
pub(super) fn number_of(symbol: Label) -> Expression {
    Expression::from(symbol).relocated(SYMBOL_INDEX)
}

/// Records as they are being made.
#[derive(Default)]
pub(super) struct Records {
    pub(super) bytes: Vec<u8>,
    pub(super) fixups: Vec<Fixup>,
}

impl Records {
    fn header(&mut self, format: u8, attribute: u8, value: u16) {
        self.bytes.extend([format, attribute]);
        self.bytes.extend(value.to_le_bytes());
    }

    pub(super) fn flag(&mut self, attribute: u8) {
        self.header(1, attribute, 0);
    }

    pub(super) fn byte(&mut self, attribute: u8, value: u8) {
        self.header(2, attribute, value.into());
    }

    pub(super) fn half(&mut self, attribute: u8, value: u16) {
        self.header(3, attribute, value);
    }

    pub(super) fn words(&mut self, attribute: u8, words: &[u32]) {
        self.header(SIZED, attribute, 4 * words.len() as u16);
        self.bytes.extend(words.iter().flat_map(|word| word.to_le_bytes()));
    }

    pub(super) fn of_symbol(&mut self, attribute: u8, symbol: Label, word: u32) {
        self.fixups.push(Fixup::new(self.bytes.len() + 4, Slot::Data(4), number_of(symbol)));
        self.words(attribute, &[0, word]);
    }

    /// A section of them.
    pub(super) fn section(self, name: &str, kind: u32) -> Section {
        Section { kind, alignment: 4, bytes: self.bytes, fixups: self.fixups, ..Section::new(name) }
    }
}

/// How a source shows a record's header.
pub(super) fn header_text(record: &Record) -> Option<alloc::string::String> {
    let (name, _) = known(record.attribute)?;
    let Record { format, attribute, value, .. } = record;
    Some(format!("    .short 0x{attribute:02x}{format:02x}, {value} // {name}\n"))
}
