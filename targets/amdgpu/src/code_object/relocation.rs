//! AMD's types of relocation, and objects that leave them to a linker.

use alloc::vec::Vec;

use isa_core::module::{Error, Globals, Half, Header, Module, Relocation, Slot};
use isa_kernel::elf::constants::ET_REL;
use isa_kernel::elf::{self, Entry, Plan};

pub(super) const NONE: u32 = 0;
pub(super) const ABS32_LO: u32 = 1;
pub(super) const ABS32_HI: u32 = 2;
pub(super) const ABS64: u32 = 3;
pub(super) const REL32: u32 = 4;
pub(super) const REL64: u32 = 5;
pub(super) const ABS32: u32 = 6;
pub(super) const GOTPCREL: u32 = 7;
pub(super) const GOTPCREL32_LO: u32 = 8;
pub(super) const GOTPCREL32_HI: u32 = 9;
pub(super) const REL32_LO: u32 = 10;
pub(super) const REL32_HI: u32 = 11;
pub(super) const RELATIVE64: u32 = 13;
pub(super) const REL16: u32 = 14;

/// Each type with its name, and what asks for it after `@`.
const TYPES: [(u32, &str, &str); 14] = [
    (NONE, "R_AMDGPU_NONE", ""),
    (ABS32_LO, "R_AMDGPU_ABS32_LO", "abs32@lo"),
    (ABS32_HI, "R_AMDGPU_ABS32_HI", "abs32@hi"),
    (ABS64, "R_AMDGPU_ABS64", "abs64"),
    (REL32, "R_AMDGPU_REL32", ""),
    (REL64, "R_AMDGPU_REL64", "rel64"),
    (ABS32, "R_AMDGPU_ABS32", ""),
    (GOTPCREL, "R_AMDGPU_GOTPCREL", "gotpcrel"),
    (GOTPCREL32_LO, "R_AMDGPU_GOTPCREL32_LO", "gotpcrel32@lo"),
    (GOTPCREL32_HI, "R_AMDGPU_GOTPCREL32_HI", "gotpcrel32@hi"),
    (REL32_LO, "R_AMDGPU_REL32_LO", "rel32@lo"),
    (REL32_HI, "R_AMDGPU_REL32_HI", "rel32@hi"),
    (RELATIVE64, "R_AMDGPU_RELATIVE64", ""),
    (REL16, "R_AMDGPU_REL16", ""),
];

/// The name of a type, and what asks for it after `@`.
pub fn names(kind: u32) -> Option<(&'static str, &'static str)> {
    TYPES.iter().find(|it| it.0 == kind).map(|&(_, name, suffix)| (name, suffix))
}

pub(super) fn asked_by(suffix: &str) -> Option<u32> {
    TYPES.iter().find(|it| !suffix.is_empty() && it.2.eq_ignore_ascii_case(suffix)).map(|it| it.0)
}

/// The bytes that a type changes.
pub(super) fn size(kind: u32) -> usize {
    match kind {
        NONE => 0,
        REL16 => 2,
        ABS64 | REL64 | RELATIVE64 => 8,
        _ => 4,
    }
}

/// Applies the fixups that a module can, and gives the others their types.
pub(super) fn resolve(module: &mut Module, globals: Globals) -> Result<Vec<Entry>, Error> {
    let entry = |module: &Module, it: &Relocation| {
        let refuse = |why: &str| Err(module.error_at(it.section, it.offset, it.span.clone(), why));
        let room = match it.slot {
            Slot::Literal { .. } => 4,
            Slot::Data(size) => size.into(),
            Slot::Branch { .. } | Slot::Relocation(_) => usize::MAX,
        };
        let kind = match (it.kind, room, it.is_relative, it.half) {
            (Some(kind), ..) if size(kind) > room => {
                return refuse("this relocation needs more bytes than it has here");
            }
            (Some(kind), ..) => kind,
            _ if matches!(it.slot, Slot::Branch { .. }) => REL16,
            (_, 4, true, Half::Whole) => REL32,
            (_, 4, true, Half::Low) => REL32_LO,
            (_, 4, true, Half::High) => REL32_HI,
            (_, 4, false, Half::Whole) => ABS32,
            (_, 4, false, Half::Low) => ABS32_LO,
            (_, 4, false, Half::High) => ABS32_HI,
            (_, 8, true, Half::Whole) => REL64,
            (_, 8, false, Half::Whole) => ABS64,
            _ => return refuse("an address takes 4 or 8 bytes, and its half takes 4"),
        };
        Ok(Entry::new(it, kind))
    };
    module.resolve(globals)?.iter().map(|relocation| entry(module, relocation)).collect()
}

/// What `llvm-mc -filetype=obj` writes.
pub(super) fn write(mut module: Module) -> Result<Vec<u8>, Error> {
    if let Some(index) = module.sections.iter().position(|section| section.address.is_some()) {
        return Err(module.error_at(index, 0, 0..0, "a section with a fixed address needs `--emit object`"));
    }
    let relocations = resolve(&mut module, Globals::Replaceable)?;
    let header = Header { kind: ET_REL, ..module.header.unwrap_or_default() };
    elf::write(module, Plan { header, relocations, ..Plan::default() })
}
