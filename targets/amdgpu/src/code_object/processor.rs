//! What a code object must know about its target.

use isa_core::{BuildError, RegisterRange};
use isa_kernel::Hazards;

use crate::hazard::facts::Facts;
use crate::models::{INIT_BUG, LARGE_LDS, Model, XNACK};

/// An AMD target that code objects can be written for. Only this project's crates implement it.
pub trait Processor: Hazards {
    #[doc(hidden)]
    const TRAITS: Traits;
    #[doc(hidden)]
    const FACTS: &'static Facts<Self>;
}

/// Processors that start a kernel in the same way.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Family {
    /// gfx8.
    Gcn3,
    /// gfx9 graphics processors.
    Gcn5,
    /// gfx908.
    Cdna1,
    /// gfx90a.
    Cdna2,
    /// gfx942 and gfx950.
    Cdna3,
    /// gfx11.
    Rdna3,
    /// gfx12.
    Rdna4,
}

/// The facts about one target.
#[derive(Clone, Copy)]
pub struct Traits {
    /// How it starts a kernel.
    pub family: Family,
    /// The chip that it is named after. An object may be for another that has the same instructions.
    pub model: &'static Model,
    /// The lanes of a wave.
    pub lanes: u32,
    /// The most private memory of one lane.
    pub max_stack: u32,
    /// Makes registers `s`, `v` and `ttmp` from their first number and their count.
    pub files: [Span; 3],
}

/// A register file's `span`.
type Span = fn(u32, u32) -> Result<RegisterRange, BuildError>;

impl Traits {
    /// Whether a kernel sets up its private memory by itself.
    pub(super) fn is_gcn(&self) -> bool {
        matches!(self.family, Family::Gcn3 | Family::Gcn5 | Family::Cdna1 | Family::Cdna2)
    }

    /// Whether a thread's three coordinates come in one register.
    pub(super) fn packs_thread(&self) -> bool {
        !matches!(self.family, Family::Gcn3 | Family::Gcn5 | Family::Cdna1)
    }

    pub(super) fn has_accumulators(&self) -> bool {
        self.family == Family::Cdna1 || self.has_one_vector_file()
    }

    /// Whether the accumulators follow the vector registers in one file. On gfx908 they have their own.
    pub(super) fn has_one_vector_file(&self) -> bool {
        matches!(self.family, Family::Cdna2 | Family::Cdna3)
    }

    /// The one count that a descriptor has for both.
    pub(crate) fn all_vectors(&self, vectors: u32, accumulators: u32) -> u32 {
        match self.has_one_vector_file() && accumulators != 0 {
            true => vectors.next_multiple_of(4) + accumulators,
            false => vectors.max(accumulators),
        }
    }

    /// The most shared memory of one block, in KiB.
    pub(super) fn most_shared(&self) -> u32 {
        if self.model.has(LARGE_LDS) { 160 } else { 64 }
    }

    /// Whether it has two sizes of wave, and workgroup processors.
    pub(super) fn is_rdna(&self) -> bool {
        matches!(self.family, Family::Rdna3 | Family::Rdna4)
    }

    /// The fewest scalar registers that a kernel must ask to have set.
    pub(super) fn least_inputs(&self) -> u32 {
        if self.model.has(INIT_BUG) && self.lanes == 32 { 16 } else { 0 }
    }

    /// How many numbered scalar registers there are.
    pub(crate) fn most_scalars(&self) -> u32 {
        if self.is_rdna() { 106 } else { 102 }
    }

    /// The named scalar registers lie in a fixed order above the numbered ones, so the farthest one counts.
    pub(super) fn named_scalars(&self, vcc: bool, flat_scratch: bool, xnack: bool) -> u32 {
        match self.family {
            Family::Cdna3 => 6,
            _ if self.is_gcn() && flat_scratch => 6,
            _ if self.is_gcn() && xnack => 4,
            _ => 2 * u32::from(vcc),
        }
    }

    /// The unit in which a descriptor counts vector registers.
    pub(super) fn vector_granule(&self, lanes: u32) -> u32 {
        if self.has_one_vector_file() || lanes == 32 { 8 } else { 4 }
    }

    /// The largest block whose waves fit in the register files that they share: those of four SIMDs, or of two where
    /// a block has half of a workgroup processor.
    pub(super) fn fitting_threads(&self, vectors: u32, lanes: u32, has_whole_processor: bool) -> u32 {
        let simds = if self.is_rdna() && !has_whole_processor { 2 } else { 4 };
        (self.fitting_waves(vectors, lanes) * simds * lanes).min(super::MAX_THREADS)
    }

    /// How many waves the vector registers of one SIMD hold.
    fn fitting_waves(&self, vectors: u32, lanes: u32) -> u32 {
        let file = self.model.vector_file * 64 / lanes;
        // A file is handed out in 64 equal parts.
        file / vectors.max(1).next_multiple_of(file / 64)
    }

    /// How many waves one SIMD runs, by their numbered registers. They are taken to use `vcc`.
    pub(crate) fn waves(&self, scalars: u32, vectors: u32) -> u32 {
        let by_scalars = 800 / (scalars + self.named_scalars(true, false, self.model.has(XNACK)));
        let most = match self.family {
            Family::Gcn3 | Family::Gcn5 | Family::Cdna1 => by_scalars.min(10),
            Family::Cdna2 | Family::Cdna3 => by_scalars.min(8),
            Family::Rdna3 | Family::Rdna4 => 16,
        };
        most.min(self.fitting_waves(vectors, self.lanes))
    }

    /// Whether its waves always have 64 lanes.
    pub(crate) fn has_one_wave_size(&self) -> bool {
        !self.is_rdna()
    }

    /// Whether it is the mode with 64 lanes of a chip that has 32 otherwise.
    pub(crate) fn is_second_wave_size(&self) -> bool {
        !self.has_one_wave_size() && self.lanes == 64
    }

    /// What lies after the code: `s_code_end`, or `s_nop 0`.
    pub(super) fn filler(&self) -> [u8; 4] {
        [0, 0, if self.is_rdna() { 0x9f } else { 0x80 }, 0xbf]
    }

    /// The instruction cache reads ahead, and must not leave the segment. This is its line, and the bytes that follow
    /// the last line of code.
    pub(super) fn tail(&self) -> (usize, usize) {
        match self.family {
            Family::Gcn3 | Family::Gcn5 | Family::Cdna1 => (4, 0),
            Family::Cdna2 | Family::Cdna3 => (64, 1024),
            Family::Rdna3 | Family::Rdna4 => (128, 384),
        }
    }
}
