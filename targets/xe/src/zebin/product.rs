//! The header and the note that say which GPU a zebin is for.

use alloc::format;

use isa_core::module::{Header, Module, Section};
use isa_kernel::Chip;
use isa_kernel::elf::constants::{ET_REL, SHT_NOTE};
use isa_kernel::elf::{note, notes};

use super::info::VERSION;

pub(super) const HEADER: Header = Header { kind: ET_REL, machine: 205, os_abi: 0, abi_version: 1, flags: 0 };

pub(super) const NOTE_SECTION: &str = ".note.intelgt.compat";
const OWNER: &str = "IntelGT";

const PRODUCT: u32 = 1;
const CORE: u32 = 2;
const FLAGS: u32 = 3;
const ZEBIN_VERSION: u32 = 4;
/// The version of the graphics core, as 12.55.8.
const CONFIGURATION: u32 = 6;

const DG2: u32 = 1270;
/// With Meteor Lake and Arrow Lake.
const OUR_PRODUCTS: [u32; 3] = [DG2, 1272, 1273];
const OUR_CORE: u32 = 0xc07;
/// What ocloc writes for acm-g10. It does not ask the driver to check the revision.
const OUR_FLAGS: u32 = 0x0028_0800;

const OTHER_PRODUCTS: [(u32, &str); 14] = [
    (18, "Skylake"),
    (19, "Kaby Lake"),
    (26, "Ice Lake"),
    (29, "Tiger Lake"),
    (30, "Rocket Lake"),
    (31, "Alder Lake S"),
    (32, "Alder Lake P"),
    (33, "Alder Lake N"),
    (1210, "DG1"),
    (1250, "Xe-HP"),
    (1271, "Ponte Vecchio"),
    (1274, "Battlemage"),
    (1275, "Lunar Lake"),
    (1300, "Panther Lake"),
];

/// The ELF type of what ocloc writes by default.
const OLDER_FORMAT: u16 = 0xff04;

pub(super) fn chip(module: &Module) -> Chip {
    if module.header.is_some_and(|header| (header.kind, header.machine) == (OLDER_FORMAT, 0)) {
        return Chip::Other("an Intel GPU, in the format that ocloc writes without `--format zebin`".into());
    }
    if module.header.is_none_or(|header| header.machine != HEADER.machine) {
        return Chip::Foreign;
    }
    let section = module.section(NOTE_SECTION).map_or(&[][..], |index| &module.sections[index].bytes);
    let number = |kind: u32| {
        let found = notes(section).find(|note| note.kind == kind && note.owner == OWNER.as_bytes())?;
        Some(u32::from_le_bytes(found.description.try_into().ok()?)).filter(|&number| number != 0)
    };
    let version = number(CONFIGURATION).map(|packed| (packed >> 22, packed >> 14 & 0xff));
    match (number(PRODUCT), version, number(CORE)) {
        (Some(product), ..) if OUR_PRODUCTS.contains(&product) => Chip::This,
        (Some(product), ..) => Chip::Other(match OTHER_PRODUCTS.iter().find(|(known, _)| *known == product) {
            Some((_, name)) => format!("Intel's {name}, of the product family {product}"),
            None => format!("the Intel GPU of the product family {product}"),
        }),
        (_, Some((12, 55..=57 | 70..=74)), _) | (_, None, Some(OUR_CORE)) => Chip::This,
        (_, Some((major, minor)), _) => Chip::Other(format!("the Intel GPU of the version {major}.{minor}")),
        (.., Some(core)) => Chip::Other(format!("the Intel GPU with the core {core:#x}")),
        (None, None, None) => Chip::Other("an Intel GPU that it does not name".into()),
    }
}

/// The note without which the driver loads nothing.
pub(super) fn note_section() -> Section {
    let numbers = [(PRODUCT, DG2), (CORE, 0), (FLAGS, OUR_FLAGS)];
    let mut bytes = numbers.map(|(kind, number)| note(OWNER, kind, &number.to_le_bytes())).concat();
    bytes.extend(note(OWNER, ZEBIN_VERSION, format!("{VERSION}\0").as_bytes()));
    Section { kind: SHT_NOTE, alignment: 4, bytes, ..Section::new(NOTE_SECTION) }
}
