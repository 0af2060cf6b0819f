//! Finds where an instruction keeps a 32-bit number, so that one that is not known yet can go there.
//!
//! No declaration says it. The instruction is made twice with different stand-ins, which must change nothing else.

/// No encoding has a shortcut for either, and they suit signed and unsigned operands.
pub(crate) const STAND_INS: [u32; 2] = [0x5a3c_96e1, 0x65c3_691e];

/// The byte at which two words, which are otherwise equal, have these numbers.
#[inline]
pub(crate) fn position([first, second]: [u128; 2], numbers: [u32; 2]) -> Option<u8> {
    let is_there = |at: &u8| {
        (first >> (8 * at)) as u32 == numbers[0] && first ^ second == u128::from(numbers[0] ^ numbers[1]) << (8 * at)
    };
    (0..=12).find(is_there)
}

/// The word with zero for the number at a byte.
#[inline]
pub(crate) fn cleared(word: u128, at: u8) -> u128 {
    word & !(u128::from(u32::MAX) << (8 * at))
}
