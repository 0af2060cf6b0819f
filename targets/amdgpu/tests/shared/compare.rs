//! Compares seeded random instructions of every form with llvm-mc, in both directions.
//!
//! `ISA_SEED` and `ISA_SAMPLES` change the seed, and how many instructions of each form are drawn.

use std::collections::BTreeMap;
use std::fmt::Write;

use isa_core::{Instruction, Target};

use crate::tools::{self, Cpu};

/// `s_add_u32 s0, 0x5aa5c3e7, s0` on every target. It separates the disassembler's answers.
const MARK: &str = "ff000080e7c3a55a";

/// What llvm-mc and we make of one text.
pub struct Assembly<'a> {
    pub text: &'a str,
    pub theirs: &'a Result<String, String>,
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |value| value.parse().unwrap())
}

/// Instructions of every form that have exact text.
fn samples<T: Target>() -> Vec<Instruction<T>> {
    let mut state = setting("ISA_SEED", 1);
    let mut random = move || {
        state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (state ^ state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    };
    let count = setting("ISA_SAMPLES", 6) as usize;
    let mut all = Vec::new();
    for form in 0..Instruction::<T>::form_count() {
        let drawn: Vec<Instruction<T>> =
            (0..4 * count).filter_map(|_| Instruction::sample(form, &mut random)).collect();
        assert!(!drawn.is_empty(), "form {form} has no sample");
        all.extend(drawn.into_iter().filter(|it| !format!("{it:#}").starts_with('.')).take(count));
    }
    all
}

fn disassemble<T: Target>(cpu: Cpu, instructions: &[Instruction<T>]) -> Vec<String> {
    let input: String = instructions.iter().map(|it| format!("[{}]\n[{MARK}]\n", hex(&it.bytes()))).collect();
    let arguments = ["--disassemble".into(), "--hex".into(), tools::file(input)];
    let mut answers = vec![String::new()];
    for line in tools::run("llvm-mc", cpu.flags().into_iter().chain(arguments)).1.lines() {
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

/// The bytes of each line, or the message that refuses it.
fn assemble(cpu: Cpu, lines: &[String]) -> Vec<Result<String, String>> {
    let path = tools::file(lines.iter().map(|line| format!("{line}\n\n")).collect::<String>());
    let (_, output, messages) =
        tools::run("llvm-mc", cpu.flags().into_iter().chain(["--show-encoding".into(), path.clone()]));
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

/// `differs` says where our assembler differs from llvm-mc's on purpose.
pub fn with_llvm_mc<T: Target>(cpu: Cpu, differs: fn(&Assembly) -> bool) {
    let instructions = samples::<T>();
    let texts: Vec<String> = instructions.iter().map(|it| it.to_string()).collect();
    let mut faults: BTreeMap<String, Vec<String>> = BTreeMap::new();
    let (their_texts, their_bytes) = (disassemble(cpu, &instructions), assemble(cpu, &texts));
    let mut excused = 0;
    for (at, instruction) in instructions.iter().enumerate() {
        let (text, theirs, bytes) = (&texts[at], &their_bytes[at], hex(&instruction.bytes()));
        let mut fault = |kind: &str, detail: String| {
            let key = format!("{kind}, {:?}", instruction.encoding());
            faults.entry(key).or_default().push(format!("{bytes} {text}\n      {detail}"));
        };
        if *text != their_texts[at] {
            fault("text", their_texts[at].clone());
        }
        let ours = text.parse::<Instruction<T>>().map(|it| hex(&it.bytes()));
        if ours.as_ref().ok() == theirs.as_ref().ok() {
        } else if differs(&Assembly { text, theirs }) {
            excused += 1;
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
    println!("{:?}: {} instructions, {excused} with a known difference", T::default(), instructions.len());
    assert!(excused * 100 < instructions.len());
}
