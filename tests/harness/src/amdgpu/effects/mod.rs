//! Compares `accesses()`, `flow()` and the standard flags of every form with LLVM's instruction tables.
//!
//! `LLVM_EFFECTS` is the path of a program that takes a processor and its features, and reads instructions as lines
//! of hex. For each it prints six columns between tabs: the hex, LLVM's opcode, the text, the registers read, those
//! written, and flags. `*` marks an implicit register, and `=` a source that is tied to a destination.

mod differences;

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::process::Command;

use isa_core::property::{CLOBBERS_EARLY, LOADS, STORES};
use isa_core::{Extent, Flow, Instruction, Named, Property, Role, Target};

use self::differences::DIFFERENCES;
use super::listed::{NOT_DECODED, Sample};
use super::{Chip, samples};
use crate::hex;
use crate::tools::{self, ask_each};

/// Operands that a draw may miss. A target takes the lines that it has.
const RARE: [&str; 3] = [
    "v_mov_b32 v0, src_lds_direct",
    "v_dual_mov_b32 v0, src_lds_direct :: v_dual_mov_b32 v1, v2",
    "v_readfirstlane_b32 src_scc, v0",
];

const FLAGS: [(&str, Property<bool>); 3] = [("load", LOADS), ("store", STORES), ("early-clobber", CLOBBERS_EARLY)];

/// What an instruction does, in registers of 32 bits.
#[derive(Clone, Debug, PartialEq)]
pub struct Effects {
    pub reads: BTreeSet<String>,
    /// Only writes that replace the whole register.
    pub writes: BTreeSet<String>,
    pub partial: BTreeSet<String>,
    pub predicated: BTreeSet<String>,
    pub flow: Flow,
    /// By their names in `FLAGS`.
    pub flags: BTreeSet<String>,
}

/// What LLVM says of an instruction.
pub struct Answer {
    pub text: String,
    pub lanes: u32,
    pub reads: Vec<String>,
    pub writes: Vec<String>,
    flags: Vec<String>,
}

/// The registers of 32 bits in a name such as `=v[2:3]`, `v1.h` or `*vcc`.
pub fn split(name: &str) -> Vec<String> {
    let name = name.trim_start_matches(['*', '=']).split('.').next().unwrap().replace("flat_scr_", "flat_scratch_");
    if let Some((file, range)) = name.split_once('[') {
        let (first, last) = range.trim_end_matches(']').split_once(':').unwrap();
        return (first.parse::<u32>().unwrap()..=last.parse().unwrap()).map(|at| format!("{file}{at}")).collect();
    }
    match name.as_str() {
        "flat_scr" => split("flat_scratch"),
        "vcc" | "exec" | "flat_scratch" | "xnack_mask" | "tba" | "tma" => {
            vec![format!("{name}_lo"), format!("{name}_hi")]
        }
        _ if name.starts_with("src_") => vec![name.trim_end_matches("_lo").into()],
        _ => vec![name],
    }
}

impl Effects {
    fn new(flow: Flow) -> Self {
        let none = BTreeSet::new;
        Self { reads: none(), writes: none(), partial: none(), predicated: none(), flow, flags: none() }
    }

    fn of<T: Target>(instruction: &Instruction<T>) -> Self {
        let mut effects = Self::new(instruction.flow());
        effects.flags.extend(FLAGS.iter().filter(|(_, flag)| instruction.is(*flag)).map(|(name, _)| name.to_string()));
        for access in instruction.accesses() {
            let registers = split(&access.registers.to_string());
            if access.role != Role::Write {
                effects.reads.extend(registers.clone());
            }
            match (access.role, access.extent) {
                (Role::Read, _) => {}
                (_, Extent::Whole) => effects.writes.extend(registers),
                (_, Extent::Partial) => effects.partial.extend(registers),
                _ => effects.predicated.extend(registers),
            }
        }
        effects
    }

    /// A write to a half is partial.
    fn of_answer(answer: &Answer) -> Self {
        let has = |flag: &str| answer.flags.iter().any(|it| it == flag);
        let mut effects = Self::new(match (has("branch"), has("no-fallthrough")) {
            _ if has("call") => Flow::Call,
            _ if has("return") => Flow::End,
            (true, true) => Flow::Jump,
            (true, false) => Flow::Branch,
            _ => Flow::Next,
        });
        effects.flags.extend(FLAGS.iter().filter(|(name, _)| has(name)).map(|(name, _)| name.to_string()));
        effects.reads.extend(answer.reads.iter().flat_map(|name| split(name)));
        for name in &answer.writes {
            if name.contains('.') { effects.keep(name) } else { effects.writes.extend(split(name)) }
        }
        effects
    }

    /// Makes these registers written in part.
    pub fn keep(&mut self, name: &str) {
        for register in split(name) {
            self.writes.remove(&register);
            self.reads.insert(register.clone());
            self.partial.insert(register);
        }
    }

    fn lacks(&self, other: &Self) -> String {
        let sets = [
            ("read", &self.reads, &other.reads),
            ("write", &self.writes, &other.writes),
            ("partial", &self.partial, &other.partial),
            ("predicated", &self.predicated, &other.predicated),
            ("flag", &self.flags, &other.flags),
        ];
        let lacking = sets.into_iter().flat_map(|(use_, own, all)| all.difference(own).map(move |it| (use_, it)));
        let flow = (self.flow != other.flow).then(|| format!("{:?}", other.flow));
        lacking.map(|(use_, register)| format!("{use_} {register}")).chain(flow).collect::<Vec<_>>().join(", ")
    }
}

fn ask<T: Target>(chip: Chip, instructions: &[Instruction<T>]) -> Result<Vec<Option<Answer>>, String> {
    let program = std::env::var("LLVM_EFFECTS").expect("LLVM_EFFECTS is the path of the program that asks LLVM");
    let path = tools::file("code.hex", instructions.iter().map(|it| hex(&it.bytes()) + "\n").collect::<String>());
    let ran = tools::run(Command::new(program).args([T::NAME, chip.features]).stdin(File::open(path).unwrap()));
    assert_eq!(ran.code.ok_or("it crashed")?, 0, "{}", ran.messages);
    let lanes = if chip.features.contains("wavefrontsize32") { 32 } else { 64 };
    let words = |column: &str| column.split_whitespace().map(String::from).collect();
    let answer = |line: &str| match line.split('\t').collect::<Vec<_>>()[..] {
        [_, _, text, reads, writes, flags] => {
            Some(Answer { text: text.into(), lanes, reads: words(reads), writes: words(writes), flags: words(flags) })
        }
        _ => None,
    };
    Ok(ran.output.lines().map(answer).collect())
}

/// Our effects must equal LLVM's after the differences that list the chip, and each of those must occur.
pub fn has_the_effects_of_llvm<T: Target>(chip: Chip) {
    let instructions = samples::<T>(chip.examples(NOT_DECODED).chain(RARE));
    let answers = instructions.chunks(4096).flat_map(|part| ask_each(part, &|part| ask(chip, part)));
    let mut differences = Vec::from_iter(DIFFERENCES.iter().filter(|it| chip.is_in(it.chips)).map(|it| (it, 0)));
    let mut comparison = chip.allowing(NOT_DECODED);
    let mut faults = BTreeMap::new();
    let mut unanswered = BTreeSet::from_iter(instructions.iter().map(|it| it.opcode().name()));
    for (instruction, answer) in instructions.iter().zip(answers) {
        let Ok(Some(answer)) = answer else {
            comparison.differs(&Sample::of(instruction));
            continue;
        };
        unanswered.remove(instruction.opcode().name());
        let mut expected = Effects::of_answer(&answer);
        for (difference, count) in &mut differences {
            let before = expected.clone();
            (difference.correct)(&answer, &mut expected);
            *count += usize::from(expected != before);
        }
        let found = Effects::of(instruction);
        if found != expected {
            let fault = format!("lacks [{}], adds [{}]", found.lacks(&expected), expected.lacks(&found));
            faults.entry(instruction.mnemonic()).or_insert(format!("{}: {fault}", answer.text));
        }
    }
    println!("{}: {} instructions", chip.names, instructions.len());
    differences.iter().for_each(|(difference, count)| println!("{count:8} {}", difference.reason));
    let stale = differences.iter().filter(|(_, count)| *count == 0);
    stale.for_each(|(difference, _)| comparison.fault(format!("no longer occurs: {}", difference.reason)));
    unanswered.iter().for_each(|opcode| comparison.fault(format!("LLVM has no answer for {opcode}")));
    faults.into_values().for_each(|fault| comparison.fault(fault));
    comparison.finish();
}
