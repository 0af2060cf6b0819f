//! The one source of randomness: proptest, from the seed in `ISA_SEED`.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngAlgorithm, RngSeed, TestCaseResult, TestRng, TestRunner};

fn setting(name: &str) -> Option<u64> {
    let value = std::env::var(name).ok()?;
    Some(value.parse().unwrap_or_else(|error| panic!("{name} is `{value}`, and must be a number: {error}")))
}

/// `ISA_SEED`, or else 1.
pub fn seed() -> u64 {
    setting("ISA_SEED").unwrap_or(1)
}

/// How many instructions of each form to draw: `usual`, or `ISA_SAMPLES` if that is more.
pub fn sample_count(usual: usize) -> usize {
    setting("ISA_SAMPLES").map_or(usual, |count| usual.max(count as usize))
}

fn runner(cases: usize) -> TestRunner {
    TestRunner::new(Config {
        cases: cases as u32,
        failure_persistence: None,
        // ChaCha is slow without optimisation.
        rng_algorithm: RngAlgorithm::XorShift,
        rng_seed: RngSeed::Fixed(seed()),
        ..Config::default()
    })
}

/// Tests a property on so many values of a strategy, and fails with the smallest value that breaks it.
#[track_caller]
pub fn check<S: Strategy>(cases: usize, strategy: S, property: impl Fn(S::Value) -> TestCaseResult) {
    if let Err(error) = runner(cases).run(&strategy, property) {
        panic!("with ISA_SEED={}: {error}", seed());
    }
}

/// A stream of random numbers, for inputs that are compared in one batch.
pub struct Random(TestRng);

impl Random {
    /// Starts from [`seed`].
    pub fn seeded() -> Self {
        Self(runner(0).new_rng())
    }

    /// The next 64 bits.
    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }
}
