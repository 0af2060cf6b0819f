//! The facts about each chip that its instructions do not show. They are those of ptxas 13.5 and of CUDA's guide.

use crate::hazard::timings::{self, Timings};

/// Chips whose cubins have the same parts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Generation {
    /// Also Ada.
    Ampere,
    /// Hopper.
    Hopper,
    /// Blackwell.
    Blackwell,
}

/// One chip.
pub struct Traits {
    pub(crate) generation: Generation,
    /// As in `sm_90`.
    pub(crate) number: u32,
    pub(crate) products: &'static str,
    /// The most shared memory of a block, in KiB.
    pub(crate) most_shared: u32,
    /// The most warps of a partition.
    pub(crate) warps: u32,
    /// The mask `FASTPATH_FINALIZE` of its cubins.
    pub(crate) finalizes: u32,
    pub(crate) timings: &'static Timings,
}

/// sm_80.
pub const SM80: Traits = Traits {
    generation: Generation::Ampere,
    number: 80,
    products: "A100, A30",
    most_shared: 163,
    warps: 16,
    finalizes: 0,
    timings: &timings::SM80,
};
/// sm_86.
pub const SM86: Traits =
    Traits { number: 86, products: "RTX 30, RTX A2000 to A6000, A10, A40", most_shared: 99, warps: 12, ..SM80 };
/// sm_89.
pub const SM89: Traits = Traits { number: 89, products: "RTX 40, RTX 6000 Ada, L4, L40", ..SM86 };
/// sm_90a.
pub const SM90: Traits = Traits {
    generation: Generation::Hopper,
    number: 90,
    products: "H100, H200, GH200",
    most_shared: 227,
    warps: 16,
    finalizes: 0,
    timings: &timings::SM90,
};
/// sm_100a.
pub const SM100: Traits = Traits {
    generation: Generation::Blackwell,
    number: 100,
    products: "B200, GB200",
    finalizes: 9,
    timings: &timings::SM100,
    ..SM90
};
/// sm_120a.
pub const SM120: Traits = Traits {
    number: 120,
    products: "RTX 50, RTX PRO 6000 Blackwell",
    most_shared: 99,
    warps: 12,
    finalizes: 16,
    timings: &timings::SM120,
    ..SM100
};

/// Where the driver puts things in constant bank 0.
pub(crate) struct Bank {
    pub stack_pointer: u32,
    pub descriptor: u32,
    pub parameters: u32,
    /// Where the parameters must have ended.
    pub end: u32,
}

impl Traits {
    pub(crate) const fn is_ampere(&self) -> bool {
        matches!(self.generation, Generation::Ampere)
    }

    pub(crate) const fn is_blackwell(&self) -> bool {
        matches!(self.generation, Generation::Blackwell)
    }

    pub(crate) const fn bank(&self) -> Bank {
        // The last byte that a `Constant` can name is at 0x7fff. On Ampere, more parameters would start elsewhere.
        match self.generation {
            Generation::Ampere => Bank { stack_pointer: 0x28, descriptor: 0x118, parameters: 0x160, end: 0x1260 },
            Generation::Hopper => Bank { stack_pointer: 0x28, descriptor: 0x208, parameters: 0x210, end: 0x8000 },
            Generation::Blackwell => Bank { stack_pointer: 0x37c, descriptor: 0x358, parameters: 0x380, end: 0x8000 },
        }
    }

    /// The bytes at the start of shared memory that the driver keeps, and that a cubin counts.
    pub(crate) const fn reserved_shared(&self) -> u32 {
        if self.is_ampere() { 0 } else { 1024 }
    }

    /// Blackwell's instructions can name 255, but ptxas is not seen to use more than these.
    pub(crate) const fn uniform_registers(&self) -> u32 {
        if self.is_blackwell() { 77 } else { 63 }
    }
}
