//! Text and control codes against nvdisasm, cuobjdump and ptxas.

use std::collections::HashMap;

use crate::cuda::{listed, run};
use crate::{Comparison, Difference, assert_none, bytes_of, hex, samples, tools};
use isa_core::listing::Assembler;
use isa_core::{Instruction, Parser};
use isa_nvidia::Processor;

use super::control::{STALL, WAITS, WHOLE};
use super::is_ampere;
use super::ptx::{self, ptxas};
use crate::cuda::listed_bytes;

/// A line of cuobjdump's, the word that it shows, and what we read.
#[derive(Debug)]
struct Line {
    text: String,
    word: u128,
    read: Result<u128, String>,
}

impl Line {
    fn new<T: Processor>(address: usize, text: String, word: &[u8]) -> Self {
        let number = |bytes: &[u8]| u128::from_le_bytes(bytes.try_into().unwrap());
        let read = Parser::<T>::new().at(address as u64).parse(&text);
        Self { text, word: number(word), read: read.map(|it| number(&it.bytes())).map_err(|error| error.to_string()) }
    }

    fn differs_only_in(&self, mask: u128) -> bool {
        self.read.as_ref().is_ok_and(|read| (read ^ self.word) & !mask == 0)
    }
}

const SCHEDULE: u128 = WHOLE & !WAITS;

const OTHER_SCHEDULES: &[Difference<Line>] =
    &[("ptxas puts `@!PT LDS` in front of some instructions as a delay, with a stall of 1", |it| {
        it.text == "@!PT LDS RZ, [RZ]" && it.differs_only_in(STALL | WAITS)
    })];

/// `ISA_SAMPLES` of each form, or else 200.
pub fn random_instructions_of_every_form_print_as_nvdisasm_prints_them<T: Processor>() {
    let instructions = samples::<T>(200);
    let listing =
        run("nvdisasm", &["-b", &T::NAME.replace("sm_", "SM")], &tools::file("random.bin", bytes_of(&instructions)));
    let theirs: HashMap<usize, String> = listing.lines().filter_map(listed).collect();
    let differences = instructions.iter().enumerate().filter_map(|(index, instruction)| {
        let ours = instruction.display().at(16 * index as u64).to_string();
        let theirs = theirs.get(&(16 * index));
        (Some(&ours) != theirs).then(|| format!("{}: {ours:?}, not {theirs:?}", hex(&instruction.bytes())))
    });
    assert_none(differences);
}

/// For each statement of `statements.ptx`.
pub fn what_ptxas_emits_has_exact_text_and_assembles_from_cuobjdumps<T: Processor>() {
    let listing = run("cuobjdump", &["-sass"], &ptxas::<T>(&ptx::statements::<T>(), "-O3"));
    let bytes = listed_bytes(&listing);
    assert!(bytes.len() > 16 * 5000);
    let mut comparison = Comparison::allowing(&[]);
    for ((address, text), word) in lines(&listing, &bytes) {
        let exact = format!("{:#}", Instruction::<T>::decode(word).unwrap_or_else(|error| panic!("{text}: {error}")));
        let unprinted = exact.split(' ').take(2).filter(|word| word.starts_with("[B") || word.starts_with("[desc:"));
        let line = Line::new::<T>(address, Vec::from_iter(unprinted.chain([&*text])).join(" "), word);
        if line.read != Ok(line.word) {
            comparison.differs(&line);
        }
    }
    comparison.finish();
    assert!(Assembler::<T>::new().assemble(&listing).unwrap().bytes() == bytes);
}

/// That is the code of `ptxas -O0`.
pub fn a_line_without_a_control_code_gets_that_of_unoptimized_code_and_waits<T: Processor>() {
    let source = ptx::statements::<T>();
    let listing = run("cuobjdump", &["-sass"], &ptxas::<T>(&source, "-O0"));
    let bytes = listed_bytes(&listing);
    assert!(bytes.len() > 16 * 10_000);
    let mut comparison = Comparison::allowing(if is_ampere::<T>() { &[] } else { OTHER_SCHEDULES });
    for ((address, text), word) in lines(&listing, &bytes) {
        let line = Line::new::<T>(address, text, word);
        if !line.differs_only_in(!SCHEDULE) {
            comparison.differs(&line);
        }
    }
    comparison.finish();
}

/// The address and the text of each line, with its word.
fn lines<'a>(listing: &str, bytes: &'a [u8]) -> impl Iterator<Item = ((usize, String), &'a [u8])> {
    let lines = Vec::from_iter(listing.lines().filter_map(listed));
    assert_eq!(16 * lines.len(), bytes.len());
    lines.into_iter().zip(bytes.chunks(16))
}
