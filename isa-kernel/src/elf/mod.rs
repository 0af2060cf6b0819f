//! Modules from and to ELF files of 64 bits, little-endian, whatever their vendor.
//!
//! Symbol tables, string tables and relocation sections are *placeholders* in a module: they have no bytes, and only
//! keep their place among the sections. The writer fills them, and adds those that are missing.

mod note;
mod read;
mod segment;
mod tables;
mod write;

use isa_core::module::Section;
/// Those of ELF's constants that GPUs' objects have, and the hash function of its symbol tables.
pub mod constants {
    pub use object::elf::{
        DT_HASH, DT_NULL, DT_RELA, DT_RELAENT, DT_RELASZ, DT_STRSZ, DT_STRTAB, DT_SYMENT, DT_SYMTAB, EM_AMDGPU, ET_DYN,
        ET_EXEC, ET_REL, PF_R, PF_W, PF_X, PT_DYNAMIC, PT_LOAD, PT_NOTE, PT_PHDR, SHF_EXCLUDE, SHF_GROUP,
        SHF_INFO_LINK, SHT_DYNAMIC, SHT_DYNSYM, SHT_GNU_HASH, SHT_HASH, SHT_LOPROC, SHT_NOBITS, SHT_NOTE, SHT_REL,
        SHT_RELA, SHT_STRTAB, SHT_SYMTAB, STV_DEFAULT, STV_HIDDEN, STV_INTERNAL, STV_PROTECTED, hash,
    };
}

pub use self::note::{Note, note, notes};
pub(crate) use self::read::keep_strings;
pub use self::read::{Read, is_elf, read};
pub use self::segment::{Contents, Segment};
pub use self::tables::symbol_entry;
pub use self::write::{Entry, Plan, write};

/// The [`kind`](Entry::kind) that asks for the number of a symbol in the symbol table, as 32 bits. Sources write it
/// `symbol@index`.
pub const SYMBOL_INDEX: u32 = u32::MAX;

/// Whether the writer makes this section's bytes.
pub fn is_placeholder(section: &Section) -> bool {
    use object::elf::{SHT_REL, SHT_RELA, SHT_STRTAB, SHT_SYMTAB};
    matches!(section.kind, SHT_SYMTAB | SHT_STRTAB | SHT_RELA | SHT_REL)
        && section.flags & Section::LOADED == 0
        && section.bytes.is_empty()
}
