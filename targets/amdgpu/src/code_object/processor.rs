//! What a code object must know about its target.

use isa_core::{BuildError, Instruction, RegisterRange, Target};

/// An AMD target that code objects can be written for. Only this project's crates implement it.
pub trait Processor: Target {
    #[doc(hidden)]
    const TRAITS: Traits;

    /// Whether the instruction makes later ones add `m0` to their vector registers.
    #[doc(hidden)]
    fn starts_indexing(_: &Instruction<Self>) -> bool {
        false
    }
}

/// Processors that start a kernel in the same way.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Family {
    /// gfx8 and gfx9 graphics processors.
    Gcn,
    /// gfx94x.
    Cdna3,
    /// gfx12.
    Rdna4,
}

/// The facts about one target.
pub struct Traits {
    /// How it starts a kernel.
    pub family: Family,
    /// The processor's number in the ELF header.
    pub machine: u32,
    /// Whether it can replay a memory access after a page fault.
    pub has_xnack: bool,
    /// The lanes of a wave.
    pub lanes: u32,
    /// The most private memory of one lane.
    pub max_stack: u32,
    /// Makes registers `s`, `v` and `ttmp` from their first number and their count.
    pub files: [Span; 3],
}

/// A register file's `span`.
type Span = fn(u32, u32) -> Result<RegisterRange, BuildError>;
