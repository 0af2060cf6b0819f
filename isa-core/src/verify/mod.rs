//! Tests a declaration against itself: builders against `Dynamic` against the parser.

mod properties;

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;

use crate::declared::Target;
use crate::encode::attempt::Verifiable;
use crate::instruction::Instruction;

/// How often a form is sampled before it counts as having no text.
const TRIES: usize = 200;

/// Runs the round-trip properties on random instructions of every form of `T`. [`Verifier`] has the options.
///
/// # Errors
/// The first instruction that fails.
pub fn verify<T: Verifiable>() -> Result<Verified<T>, Mismatch> {
    Verifier::new().run()
}

/// The options of [`verify`]. For each instruction it checks that
///
/// - its bytes decode to it, whatever follows them;
/// - in each syntax, its exact text parses and assembles to it;
/// - unless that text is raw data, the typed builders' encoder and [`Dynamic`](crate::Dynamic) both make it from its
///   operands, and setting a field to its own value changes nothing.
#[derive(Clone, Copy, Debug)]
pub struct Verifier<T: Target> {
    samples: usize,
    seed: u64,
    target: PhantomData<T>,
}

/// What [`verify`] has covered.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Verified<T: Target> {
    /// How many instructions passed.
    pub instructions: usize,
    /// The forms of which no sample had exact text in every syntax. Their text is ambiguous, or their rules are too
    /// narrow for chance to meet.
    pub without_text: Vec<(T::Opcode, T::Encoding)>,
}

/// An instruction for which two ways to make it disagree.
#[derive(Clone, PartialEq, Eq)]
pub struct Mismatch(String);

impl<T: Verifiable> Verifier<T> {
    /// Eight samples of each form from the seed 1, unless told otherwise.
    pub fn new() -> Self {
        Self { samples: 8, seed: 1, target: PhantomData }
    }

    /// Sets how many instructions of each form are drawn.
    #[must_use]
    pub fn samples(self, samples: usize) -> Self {
        Self { samples, ..self }
    }

    /// Sets where the random numbers start.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Checks the samples.
    ///
    /// # Errors
    /// The first instruction that fails.
    pub fn run(self) -> Result<Verified<T>, Mismatch> {
        let mut verified = Verified { instructions: 0, without_text: Vec::new() };
        let mut random = split_mix(self.seed);
        for form in 0..Instruction::<T>::form_count() {
            let mut has_text = false;
            for attempt in 0..self.samples.max(TRIES) {
                if has_text && attempt >= self.samples {
                    break;
                }
                if let Some(instruction) = Instruction::<T>::sample(form, &mut random) {
                    has_text |= Self::check(instruction)?;
                    verified.instructions += 1;
                }
            }
            verified.without_text.extend(Instruction::<T>::form_name(form).filter(|_| !has_text));
        }
        Ok(verified)
    }

    /// Checks one instruction, and returns whether it has exact text in every syntax.
    ///
    /// # Errors
    /// If it fails.
    pub fn check(instruction: Instruction<T>) -> Result<bool, Mismatch> {
        properties::check(instruction).map_err(|why| {
            let bytes = String::from_iter(instruction.bytes().iter().map(|byte| alloc::format!("{byte:02x}")));
            Mismatch(alloc::format!("`{instruction:#}` ({bytes}): {why}"))
        })
    }
}

impl<T: Verifiable> Default for Verifier<T> {
    fn default() -> Self {
        Self::new()
    }
}

/// The generator SplitMix64.
fn split_mix(mut state: u64) -> impl FnMut() -> u64 {
    move || {
        state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (state ^ state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl fmt::Debug for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl core::error::Error for Mismatch {}
