//! Compares seeded random instructions of every form with llvm-mc, in both directions.

use std::collections::BTreeMap;
use std::fmt::Write;

use isa_core::{Instruction, Target};

use crate::samples::{hex, samples};
use crate::tools::{self, Cpu};

/// `s_add_u32 s0, 0x5aa5c3e7, s0` on every target. It separates the disassembler's answers.
const MARK: &str = "ff000080e7c3a55a";

/// Our text, and the bytes that llvm-mc makes of it or its message.
pub struct Assembly<'a> {
    pub text: &'a str,
    pub theirs: &'a Result<String, String>,
}

impl Assembly<'_> {
    pub fn has(&self, parts: &[&str]) -> bool {
        parts.iter().all(|part| self.text.contains(part))
    }

    /// The differences that all generations have.
    pub fn has_an_awkward_literal(&self) -> bool {
        let is_signed = self.has(&["f64", "|0x"]) || self.has(&["f64", "neg(0x"]);
        let is_too_wide = self.has(&["16", "lit(0x"]);
        self.theirs.is_err() && (is_signed || is_too_wide) || self.has(&["|lit("]) || self.has(&["neg(lit("])
    }
}

fn disassemble<T: Target>(cpu: Cpu, instructions: &[Instruction<T>]) -> Vec<String> {
    let input: String = instructions.iter().map(|it| format!("[{}]\n[{MARK}]\n", hex(&it.bytes()))).collect();
    let arguments = ["--disassemble".into(), "--hex".into(), tools::file(input)];
    let (code, output, _) = tools::run("llvm-mc", cpu.flags().into_iter().chain(arguments));
    // It crashes on a few valid instructions, which then have no text.
    match (code, instructions.len()) {
        (Some(_), _) => {}
        (None, 1) => return vec![String::new()],
        (None, len) => return instructions.chunks(len.div_ceil(4)).flat_map(|part| disassemble(cpu, part)).collect(),
    }
    let mut answers = vec![String::new()];
    for line in output.lines() {
        match line.split(';').next().unwrap().split_whitespace().collect::<Vec<_>>().join(" ") {
            text if text.ends_with(" s0, 0x5aa5c3e7, s0") => answers.push(String::new()),
            text if text.starts_with('.') => {}
            text => *answers.last_mut().unwrap() += &text,
        }
    }
    answers.pop();
    assert_eq!(answers.len(), instructions.len());
    answers
}

/// What did not disassemble becomes a line that does not assemble.
fn readable(text: &str) -> String {
    if text.is_empty() || text.contains("/*") { "invalid".into() } else { text.into() }
}

/// The bytes of each line, or the message that refuses it.
fn assemble(cpu: Cpu, lines: &[String]) -> Vec<Result<String, String>> {
    let path = tools::file(lines.iter().map(|line| format!("{line}\n\n")).collect::<String>());
    let (code, output, messages) =
        tools::run("llvm-mc", cpu.flags().into_iter().chain(["--show-encoding".into(), path.clone()]));
    assert!(code.is_some(), "llvm-mc crashed on {path}");
    let mut errors = BTreeMap::new();
    for (place, message) in messages.lines().filter_map(|line| line.strip_prefix(&path)?.split_once(": error: ")) {
        errors.insert(place.split(':').nth(1).unwrap().parse::<usize>().unwrap() / 2, message.to_string());
    }
    let mut encodings = output.lines().filter_map(|line| line.split_once("encoding: ["));
    let answers = (0..lines.len())
        .map(|at| match errors.remove(&at) {
            Some(message) => Err(message),
            None => Ok(encodings.next().unwrap().1.replace("0x", "").replace([',', ']'], "")),
        })
        .collect();
    assert!(encodings.next().is_none());
    answers
}

/// `differs` says where we differ from llvm-mc on purpose.
pub fn with_llvm_mc<T: Target>(cpu: Cpu, differs: fn(&Assembly) -> bool) {
    let instructions = samples::<T>();
    let texts: Vec<String> = instructions.iter().map(|it| it.to_string()).collect();
    let mut faults: BTreeMap<String, Vec<String>> = BTreeMap::new();
    let their_texts = disassemble(cpu, &instructions);
    let their_bytes = assemble(cpu, &texts);
    let their_round_trips = assemble(cpu, &their_texts.iter().map(|text| readable(text)).collect::<Vec<_>>());
    let mut misprinted = 0;
    let mut excused = 0;
    for (at, instruction) in instructions.iter().enumerate() {
        let text = &texts[at];
        let theirs = &their_bytes[at];
        let bytes = hex(&instruction.bytes());
        let mut fault = |kind: &str, detail: String| {
            let key = format!("{kind}, {:?}", instruction.encoding());
            faults.entry(key).or_default().push(format!("{bytes} {text}\n      {detail}"));
        };
        let ours = text.parse::<Instruction<T>>().map(|it| hex(&it.bytes()));
        let prints_alike = *text == their_texts[at];
        let reads_alike = ours.as_ref().ok() == theirs.as_ref().ok();
        if prints_alike && reads_alike {
            continue;
        }
        let exact = format!("{instruction:#}");
        // An inline float in a 16-bit integer operand prints as a literal, for which there may be no room.
        let is_unreadable = prints_alike && ours.is_err() && exact != *text && text.contains("16");
        if reads_alike && theirs.as_ref() == Ok(&bytes) && their_round_trips[at] != *theirs {
            // By llvm-mc's own assembler, our text is right and its disassembler's is not.
            misprinted += 1;
        } else if (is_unreadable || differs(&Assembly { text, theirs })) && exact.parse() == Ok(*instruction) {
            excused += 1;
        } else if reads_alike {
            fault("text", their_texts[at].clone());
        } else {
            fault(theirs.as_ref().err().map_or("bytes", |message| message), format!("{theirs:?}, not {ours:?}"));
        }
    }
    let mut report = String::new();
    for (kind, cases) in &faults {
        writeln!(report, "{} of {kind}", cases.len()).unwrap();
        cases.iter().step_by(cases.len().div_ceil(3)).for_each(|case| writeln!(report, "    {case}").unwrap());
    }
    assert!(faults.is_empty(), "{} differs from llvm-mc:\n{report}", cpu.0);
    println!(
        "{:?}: {} instructions, {misprinted} misprinted, {excused} with a listed difference",
        T::default(),
        instructions.len()
    );
    assert!((misprinted + excused) * 50 < instructions.len());
}
