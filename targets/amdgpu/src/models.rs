//! The table of chips. Those that have the same instructions are one target, and differ only in their rows here.

/// One chip, or a generic name for several. The driver loads an object only on the chip that it names.
#[derive(Debug, PartialEq, Eq)]
pub struct Model {
    /// As LLVM and HIP call it.
    pub name: &'static str,
    /// The name of the target that has its instructions.
    pub target: &'static str,
    /// Its number in the ELF header.
    pub machine: u8,
    /// Its generation, minor version and stepping.
    pub version: [u8; 3],
    /// The vector registers of one SIMD, for waves of 64.
    pub vector_file: u32,
    features: u8,
    /// What it is sold as.
    pub products: &'static str,
}

/// It can replay a memory access after a page fault.
pub const XNACK: u8 = 1;
/// Its memory can correct errors.
pub const SRAMECC: u8 = 2;
/// It stands for a family. Such an object has the version 6, and the version of the family in its header.
pub const GENERIC: u8 = 4;
/// A block can have 160 KiB of shared memory, and not 64.
pub const LARGE_LDS: u8 = 8;
/// It starts a wave of 32 wrongly unless the kernel asks for at least 16 scalar registers to be set.
pub const INIT_BUG: u8 = 16;

const fn row(
    name: &'static str,
    target: &'static str,
    machine: u8,
    version: [u8; 3],
    vector_file: u32,
    features: u8,
    products: &'static str,
) -> Model {
    Model { name, target, machine, version, vector_file, features, products }
}

#[rustfmt::skip]
const MODELS: &[Model] = &[
    row("gfx803",        "gfx803",  0x2a, [8, 0, 3],  256, 0,               "Radeon R9 Fury, RX 460 to RX 590"),
    row("gfx900",        "gfx900",  0x2c, [9, 0, 0],  256, XNACK,           "Radeon RX Vega 56 and 64, Instinct MI25"),
    row("gfx90c",        "gfx900",  0x32, [9, 0, 12], 256, XNACK,           "Ryzen 4000 and 5000 with Radeon Graphics"),
    row("gfx906",        "gfx906",  0x2f, [9, 0, 6],  256, XNACK | SRAMECC, "Radeon VII, Instinct MI50, MI60"),
    row("gfx908",        "gfx908",  0x30, [9, 0, 8],  256, XNACK | SRAMECC, "Instinct MI100"),
    row("gfx90a",        "gfx90a",  0x3f, [9, 0, 10], 512, XNACK | SRAMECC, "Instinct MI210, MI250, MI250X"),
    row("gfx942",        "gfx942",  0x4c, [9, 4, 2],  512, XNACK | SRAMECC, "Instinct MI300A, MI300X, MI325X"),
    row("gfx950",        "gfx950",  0x4f, [9, 5, 0],  512, XNACK | SRAMECC | LARGE_LDS, "Instinct MI350X, MI355X"),
    row("gfx1100",       "gfx1100", 0x41, [11, 0, 0], 768, INIT_BUG,        "Radeon RX 7900, PRO W7800 and W7900"),
    row("gfx1101",       "gfx1100", 0x46, [11, 0, 1], 768, 0,               "Radeon RX 7700 XT, RX 7800 XT, PRO W7700"),
    row("gfx1102",       "gfx1100", 0x47, [11, 0, 2], 512, INIT_BUG,        "Radeon RX 7600, PRO W7500 and W7600"),
    row("gfx1103",       "gfx1100", 0x44, [11, 0, 3], 512, 0,               "Radeon 740M to 780M, in Ryzen 7040 to 8000"),
    row("gfx11-generic", "gfx1100", 0x54, [11, 0, 0], 512, GENERIC | INIT_BUG, "any of gfx1100 to gfx1153"),
    row("gfx1150",       "gfx1150", 0x43, [11, 5, 0], 512, 0,               "Radeon 880M and 890M, in Ryzen AI 9"),
    row("gfx1151",       "gfx1150", 0x4a, [11, 5, 1], 768, 0,               "Radeon 8040S to 8060S, in Ryzen AI Max"),
    row("gfx1200",       "gfx1200", 0x48, [12, 0, 0], 768, 0,               "Radeon RX 9060, RX 9060 XT"),
    row("gfx1201",       "gfx1200", 0x4e, [12, 0, 1], 768, 0,               "Radeon RX 9070, RX 9070 XT, AI PRO R9700"),
    row("gfx12-generic", "gfx1200", 0x59, [12, 0, 0], 768, GENERIC,         "any of gfx1200 and gfx1201"),
];

/// `==`, which a constant cannot use.
const fn are_equal(a: &[u8], b: &[u8]) -> bool {
    match (a, b) {
        ([first, a @ ..], [other, b @ ..]) => *first == *other && are_equal(a, b),
        _ => a.is_empty() && b.is_empty(),
    }
}

impl Model {
    /// The row of a target's own chip, for a constant.
    ///
    /// # Panics
    /// If there is none.
    pub const fn named(name: &str) -> &'static Self {
        let mut at = 0;
        while !are_equal(MODELS[at].name.as_bytes(), name.as_bytes()) {
            at += 1;
        }
        &MODELS[at]
    }

    /// The chip of a name, if there is one.
    pub fn find(name: &str) -> Option<&'static Self> {
        MODELS.iter().find(|model| model.name == name)
    }

    /// The chips that have a target's instructions.
    pub fn of_target(target: &str) -> impl Iterator<Item = &'static Self> {
        MODELS.iter().filter(move |model| model.target == target)
    }

    /// Whether it has a feature, such as [`XNACK`].
    pub fn has(&self, feature: u8) -> bool {
        self.features & feature != 0
    }
}
