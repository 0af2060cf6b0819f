//! Compares random instructions of every form with llvm-mc, in both directions.

mod differences;

use std::collections::BTreeMap;

use isa_core::{Instruction, Target};

use self::differences::{PRINTED, READ};
use super::listed::{NOT_DECODED, Sample, word};
use super::{Chip, samples};
use crate::tools::{self, ask_each};
use crate::{assert_none, collapse_blanks, hex};

/// `s_add_u32 s0, 0x5aa5c3e7, s0` on every target. It separates the disassembler's answers.
const MARK: &str = "ff000080e7c3a55a";

/// The hex that an assembler makes of a text, or its message.
type Assembled = Result<String, String>;

/// An instruction, and what each side makes of it.
#[derive(Debug)]
pub struct Case {
    sample: Sample,
    exact: String,
    /// What we and llvm-mc assemble its text to.
    ours: Assembled,
    theirs: Assembled,
    /// What llvm-mc prints for its bytes, if anything, and what it assembles that to.
    their_text: String,
    their_round_trip: Assembled,
}

impl Case {
    fn prints_alike(&self) -> bool {
        self.sample.text == self.their_text
    }

    /// We read our text as these bytes.
    fn reads_back(&self) -> bool {
        self.ours.as_ref() == Ok(&self.sample.bytes)
    }

    fn reads_alike(&self) -> bool {
        self.ours.as_ref().ok() == self.theirs.as_ref().ok()
    }
}

fn disassemble<T: Target>(chip: Chip, instructions: &[Instruction<T>]) -> Result<Vec<String>, String> {
    let input: String = instructions.iter().map(|it| format!("[{}]\n[{MARK}]\n", hex(&it.bytes()))).collect();
    let ran = tools::run(chip.llvm_mc::<T>().args(["--disassemble", "--hex", &tools::file("code.hex", input)]));
    ran.code.ok_or("it crashed")?;
    let mut answers = vec![String::new()];
    for line in ran.output.lines() {
        match collapse_blanks(line.split(';').next().unwrap()) {
            text if text.ends_with(" s0, 0x5aa5c3e7, s0") => answers.push(String::new()),
            text if text.starts_with('.') => {}
            text => *answers.last_mut().unwrap() += &text,
        }
    }
    answers.pop();
    Ok(answers)
}

fn assemble<T: Target>(chip: Chip, lines: &[String]) -> Vec<Assembled> {
    // What did not disassemble becomes a line that does not assemble.
    let readable = lines.iter().map(|line| if line.is_empty() || line.contains("/*") { "invalid" } else { line });
    let path = tools::file("code.s", readable.map(|line| format!("{line}\n\n")).collect::<String>());
    let ran = tools::run(chip.llvm_mc::<T>().args(["--show-encoding", &path]));
    assert!(ran.code.is_some(), "llvm-mc crashed on {path}");
    let mut errors = BTreeMap::new();
    for (place, message) in ran.messages.lines().filter_map(|line| line.strip_prefix(&path)?.split_once(": error: ")) {
        errors.insert(place.split(':').nth(1).unwrap().parse::<usize>().unwrap() / 2, message.to_string());
    }
    let mut encodings = ran.output.lines().filter_map(|line| line.split_once("encoding: ["));
    let answers = (0..lines.len())
        .map(|at| match errors.remove(&at) {
            Some(message) => Err(message),
            None => Ok(encodings.next().unwrap().1.replace("0x", "").replace([',', ']'], "")),
        })
        .collect();
    assert!(encodings.next().is_none());
    answers
}

/// Both sides must print the same text for an instruction and read that text alike, but for the named differences.
pub fn agrees_with_llvm_mc<T: Target>(chip: Chip) {
    let examples = chip.examples(NOT_DECODED).chain(chip.examples(PRINTED)).chain(chip.examples(READ));
    let instructions = samples::<T>(examples);
    let texts = Vec::from_iter(instructions.iter().map(|it| it.to_string()));
    // Batches keep the search for an instruction that crashes it short.
    let answers = instructions.chunks(4096).flat_map(|part| ask_each(part, &|part| disassemble(chip, part)));
    let their_texts = Vec::from_iter(answers.map(Result::unwrap_or_default));
    let their_bytes = assemble::<T>(chip, &texts).into_iter().zip(assemble::<T>(chip, &their_texts));
    let mut decoded = chip.allowing(NOT_DECODED);
    let mut printed = chip.allowing(PRINTED);
    let mut read = chip.allowing(READ);
    for ((it, their_text), (theirs, their_round_trip)) in instructions.iter().zip(their_texts).zip(their_bytes) {
        let sample = Sample::of(it);
        let ours = sample.text.parse::<Instruction<T>>().map(|it| hex(&it.bytes())).map_err(|error| error.to_string());
        let case = Case { sample, exact: format!("{it:#}"), ours, theirs, their_text, their_round_trip };
        if case.their_text.is_empty() {
            decoded.differs(&case.sample);
        } else if !case.prints_alike() {
            printed.differs(&case);
        }
        if !case.reads_alike() {
            read.differs(&case);
        }
        // Whatever the difference, there must be some text that gives the bytes.
        if !case.reads_back() && case.exact.parse() != Ok(*it) {
            read.fault(format!("the exact text does not read back: {case:?}"));
        }
    }
    println!("{}: {} instructions", chip.names, instructions.len());
    assert_none(decoded.faults().chain(printed.faults()).chain(read.faults()));
}

/// The text of some instructions of every form, as far as llvm-mc takes it for this chip.
pub fn lines_of<T: Target>(chip: Chip) -> Vec<String> {
    let drawn = crate::draw::<T>(crate::sample_count(3), crate::has_text).into_iter().flatten();
    let lines = Vec::from_iter(drawn.map(|it| it.to_string()));
    let answers = assemble::<T>(chip, &lines);
    lines.into_iter().zip(answers).filter_map(|(line, answer)| answer.is_ok().then_some(line)).collect()
}

/// Of other chips' lines, we must refuse those that llvm-mc refuses for this one. There must be some.
pub fn takes_only_what_llvm_mc_takes<T: Target>(chip: Chip, lines: &[String]) {
    let answers = lines.iter().zip(assemble::<T>(chip, lines));
    let refused = Vec::from_iter(answers.filter_map(|(line, answer)| Some((line, answer.err()?))));
    assert!(!refused.is_empty());
    let taken = refused.into_iter().filter(|(line, _)| line.parse::<Instruction<T>>().is_ok());
    assert_none(taken.map(|(line, why)| format!("{}: `{line}`: {why}", T::NAME)));
}
