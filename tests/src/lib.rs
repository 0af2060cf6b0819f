//! What the tests share. The examples in the README and the docs are compiled as this crate's doc tests.

use isa_core::{Instruction, Target};

#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
mod readme {}

#[cfg(doctest)]
#[doc = include_str!("../../docs/tutorial.md")]
mod tutorial {}

#[cfg(doctest)]
#[doc = include_str!("../../docs/guide.md")]
mod guide {}

/// A seeded source of random numbers (SplitMix64).
pub struct Random(u64);

impl Random {
    /// Starts from the seed in `ISA_SEED`, or from 1.
    pub fn seeded() -> Self {
        Self(std::env::var("ISA_SEED").map_or(1, |seed| seed.parse().expect("ISA_SEED is a number")))
    }

    /// The next 64 bits.
    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }
}

/// Random instructions of every form: `ISA_SAMPLES` of each, or else `usual`.
pub fn samples<T: Target>(usual: usize) -> Vec<Instruction<T>> {
    let each = std::env::var("ISA_SAMPLES").map_or(usual, |count| count.parse().expect("ISA_SAMPLES is a number"));
    let mut random = Random::seeded();
    let forms = (0..Instruction::<T>::form_count()).flat_map(|form| std::iter::repeat_n(form, each));
    forms.filter_map(|form| Instruction::sample(form, || random.bits())).collect()
}

/// Whether an instruction keeps its rules and has exact text, and so is not printed as raw data.
pub fn has_text<T: Target>(instruction: &Instruction<T>) -> bool {
    !format!("{instruction:#}").starts_with('.')
}

/// Bytes as hex, in memory order.
pub fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// The bytes that [`hex`] writes so.
pub fn unhex(text: &str) -> Vec<u8> {
    (0..text.len()).step_by(2).map(|at| u8::from_str_radix(&text[at..at + 2], 16).expect("hex")).collect()
}

/// Fails with the first few of these, if there are any.
#[track_caller]
pub fn assert_none(failures: &[String], of: usize) {
    assert!(failures.is_empty(), "{} of {of} fail:\n{}", failures.len(), failures[..failures.len().min(40)].join("\n"));
}

/// Makes a test of each generic function for each target.
#[macro_export]
macro_rules! for_every_target {
    ($($(#[$attribute:meta])* $test:ident),* $(,)?) => {$(
        mod $test {
            $(#[$attribute])* #[test] fn gfx1200() { super::$test::<isa_gfx12::Gfx1200>() }
            $(#[$attribute])* #[test] fn gfx1200_wave64() { super::$test::<isa_gfx12::Gfx1200Wave64>() }
            $(#[$attribute])* #[test] fn gfx942() { super::$test::<isa_gfx9::Gfx942>() }
            $(#[$attribute])* #[test] fn gfx900() { super::$test::<isa_gfx9::Gfx900>() }
            $(#[$attribute])* #[test] fn gfx803() { super::$test::<isa_gfx9::Gfx803>() }
            $(#[$attribute])* #[test] fn sm_90a() { super::$test::<isa_sm90::Sm90a>() }
            $(#[$attribute])* #[test] fn xe_hpg() { super::$test::<isa_xe::XeHpg>() }
        }
    )*};
}
