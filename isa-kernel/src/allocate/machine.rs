//! What a target says about its registers, and how many of them a program takes.

use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;
use core::ops::Range;

use isa_core::{Access, Instruction, Program, RegisterRange, RegisterType, property};

use crate::Hazards;

/// A target whose registers can be allocated.
pub trait Machine: Hazards {
    /// The files that have virtual registers.
    const POOLS: &'static [Pool];

    /// Whether an instruction with these accesses may turn lanes on that were off, other than by a branch.
    fn widens_lanes(_instruction: Instruction<Self>, _accesses: &[Access]) -> bool {
        false
    }

    /// Whether it may write before it has read all its sources, so that a source cannot give its registers to a result.
    fn clobbers_early(instruction: Instruction<Self>, _accesses: &[Access]) -> bool {
        instruction.is(property::CLOBBERS_EARLY)
    }

    /// Whether its rules depend on the numbers of its registers modulo 4.
    fn has_banks(_instruction: Instruction<Self>) -> bool {
        false
    }

    /// The registers that one of its accesses must lie among, if its encoding would allow more.
    fn confines(_instruction: Instruction<Self>, _access: &Access) -> Option<Range<u32>> {
        None
    }

    /// How many waves fit on one SIMD, as far as their registers decide. NVIDIA calls those warps and a partition,
    /// and Intel threads and an EU.
    fn occupancy(usage: &Usage<Self>) -> u32;
}

/// The registers of one file that can be handed out.
#[derive(Clone, Copy, Debug)]
pub struct Pool {
    pub(super) file: RegisterRange,
    pub(super) count: u32,
    /// The budget unless the user sets one.
    pub(super) usual: u32,
    pub(super) is_shared: bool,
}

impl Pool {
    /// The first `count` of the file of `R`.
    pub const fn of<R: RegisterType>(count: u32) -> Self {
        Self { file: R::FIRST, count, usual: count, is_shared: false }
    }

    /// Says that a kernel has only so many, unless it asks for more with a budget.
    #[must_use]
    pub const fn usually(self, usual: u32) -> Self {
        Self { usual, ..self }
    }

    /// Says that the threads of a warp share them although the arms of a branch may take turns, so that no two arms
    /// can use the same one.
    #[must_use]
    pub const fn shared(self) -> Self {
        Self { is_shared: true, ..self }
    }
}

/// The index of the pool of some numbered or virtual registers.
pub(super) fn pool_of<T: Machine>(registers: RegisterRange) -> Option<usize> {
    T::POOLS.iter().position(|pool| pool.file.shares_file(registers)).filter(|_| registers.is_numbered())
}

/// How many registers a program takes. `{}` prints all counts, and the occupancy.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Usage<T> {
    counts: Vec<u32>,
    target: PhantomData<T>,
}

impl<T: Machine> Usage<T> {
    /// Counts up to the last register that the code names in each file.
    pub fn of(program: &Program<T>) -> Self {
        let mut counts = alloc::vec![0; T::POOLS.len()];
        for (_, instruction) in program.instructions().flatten() {
            instruction.visit_accesses(|Access { registers, .. }| {
                if let Some(pool) = pool_of::<T>(registers) {
                    counts[pool] = counts[pool].max(registers.index() + registers.count());
                }
            });
        }
        Self { counts, target: PhantomData }
    }

    /// How many of the file of `R`.
    pub fn count<R: RegisterType>(&self) -> u32 {
        self.count_beside(R::FIRST)
    }

    /// How many of the file that has these registers.
    pub fn count_beside(&self, registers: RegisterRange) -> u32 {
        pool_of::<T>(registers).map_or(0, |pool| self.counts[pool])
    }

    /// How many waves with these registers fit on one SIMD. A kernel's shared memory may allow fewer.
    pub fn occupancy(&self) -> u32 {
        T::occupancy(self)
    }
}

impl<T: Machine> fmt::Display for Usage<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut used = T::POOLS.iter().zip(&self.counts).filter(|(_, count)| **count != 0);
        used.try_for_each(|(pool, count)| write!(f, "{count} {}, ", pool.file.file()))?;
        write!(f, "occupancy {}", self.occupancy())
    }
}
