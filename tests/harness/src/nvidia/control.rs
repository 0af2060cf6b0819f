//! Control codes as bits 105 to 125 of a word, without the help of the crate under test.

use isa_core::{Instruction, Target};

/// The parts of a control code that order instructions.
pub struct Code {
    pub stall: u32,
    /// The mask of its two barriers.
    pub sets: u32,
    pub waits: u32,
}

pub const STALL: u128 = 0b1_1111 << 105;
pub const WAITS: u128 = 0b11_1111 << 116;
/// With the reuse flags.
pub const WHOLE: u128 = u128::MAX << 105;
/// A stall of 1, and nothing else.
pub const SHORTEST: u128 = 0x7f1 << 105;

pub fn word<T: Target>(instruction: &Instruction<T>) -> u128 {
    u128::from_le_bytes(instruction.bytes()[..].try_into().unwrap())
}

impl Code {
    pub fn of<T: Target>(instruction: &Instruction<T>) -> Self {
        let bits = (word(instruction) >> 105) as u32;
        let sets = (1 << (bits >> 5 & 7) | 1 << (bits >> 8 & 7)) & 0b11_1111;
        Self { stall: bits & 15, sets, waits: bits >> 11 & 0b11_1111 }
    }
}
