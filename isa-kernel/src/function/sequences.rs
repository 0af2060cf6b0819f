//! What a target gives the helpers of a [`Function`].

use alloc::vec::Vec;

use isa_core::{BuildError, Label, Operand, Position, RegisterRange};

use super::Function;
use crate::Machine;

/// A target whose [`Function`]s have helpers for constants, addresses, `if` and loops.
///
/// The helpers check their operands' widths and overlaps, bind the labels, and then call these.
pub trait Sequences: Machine {
    /// What says for each lane whether something holds.
    type Condition;

    /// Whether a register has one word for each lane. On Xe, it has one for each of eight.
    const HAS_A_WORD_FOR_EACH_LANE: bool = true;

    /// Gives each lane these words.
    #[allow(clippy::missing_errors_doc)]
    fn constant(f: &mut Function<Self>, registers: RegisterRange, words: &[u32]) -> Result<(), BuildError>;

    /// Adds to a 64-bit number.
    #[allow(clippy::missing_errors_doc)]
    fn add(f: &mut Function<Self>, sum: RegisterRange, base: RegisterRange, addend: Addend) -> Result<(), BuildError>;

    /// Emits a step of the last of the open `blocks`.
    #[allow(clippy::missing_errors_doc)]
    fn step(f: &mut Function<Self>, step: Step<Self::Condition>, blocks: &mut [Block]) -> Result<(), BuildError>;
}

/// A target that has virtual registers for conditions.
pub trait Conditions: Machine {
    /// The first such.
    const CONDITION: RegisterRange;
}

/// What is added to a 64-bit number.
#[derive(Clone, Copy, Debug)]
pub enum Addend {
    /// Another one.
    Registers(RegisterRange),
    /// A constant.
    Number(u64),
    /// An unsigned 32-bit number, times a constant that is not zero.
    Scaled(RegisterRange, u32),
}

/// A place in an `if` or a loop.
#[derive(Debug)]
pub enum Step<C> {
    /// The start of an `if`.
    If(C),
    /// Between its arms.
    Else,
    /// Its end.
    EndIf,
    /// In front of a loop.
    Loop,
    /// Lanes leave the loop with this index among the blocks.
    Break(C, usize),
    /// The end of a turn.
    Repeat,
    /// Behind a loop.
    EndLoop,
}

/// An `if` or a loop that has not ended yet.
#[derive(Debug)]
pub struct Block {
    /// The start of a loop's turn or of the second arm. An `if` with one arm has it at `end`.
    pub start: Label,
    /// In front of the step that ends this arm or this turn.
    pub arm_end: Label,
    /// In front of the last step.
    pub end: Label,
    /// Behind it.
    pub after: Label,
    /// Whether lanes may leave it through a `Break`.
    pub is_left: bool,
    /// For the target: where the lanes that are off are kept.
    pub saved: Option<Operand>,
    /// For the target: the instructions that have turned them off.
    pub narrowings: Vec<Position>,
}
