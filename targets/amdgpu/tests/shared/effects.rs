//! Compares `accesses()` and `flow()` of every form with LLVM's instruction tables.
//!
//! `LLVM_EFFECTS` is the path of a program that takes a processor and its features, and reads instructions as lines
//! of hex. For each it prints six columns between tabs: the hex, LLVM's opcode, the text, the registers read, those
//! written, and flags. `*` marks an implicit register, and `=` a source that is tied to a destination.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::fs::File;
use std::process::Command;

use isa_core::{Extent, Flow, Instruction, Role, Target};

use crate::differences::DIFFERENCES;
use crate::samples::{hex, samples};

/// Operands that a draw may miss. A target takes the lines that it has.
const RARE: [&str; 3] = [
    "v_mov_b32 v0, src_lds_direct",
    "v_dual_mov_b32 v0, src_lds_direct :: v_dual_mov_b32 v1, v2",
    "v_readfirstlane_b32 src_scc, v0",
];

/// What an instruction does, in registers of 32 bits.
#[derive(Clone, Debug, PartialEq)]
pub struct Effects {
    pub reads: BTreeSet<String>,
    /// Only writes that replace the whole register.
    pub writes: BTreeSet<String>,
    pub partial: BTreeSet<String>,
    pub predicated: BTreeSet<String>,
    pub flow: Flow,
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
        Self { reads: none(), writes: none(), partial: none(), predicated: none(), flow }
    }

    fn of<T: Target>(instruction: &Instruction<T>) -> Self {
        let mut effects = Self::new(instruction.flow());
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
        ];
        let lacking = sets.into_iter().flat_map(|(use_, own, all)| all.difference(own).map(move |it| (use_, it)));
        let flow = (self.flow != other.flow).then(|| format!("{:?}", other.flow));
        lacking.map(|(use_, register)| format!("{use_} {register}")).chain(flow).collect::<Vec<_>>().join(", ")
    }
}

/// LLVM has no answer for the few valid instructions that it does not decode, or crashes on.
fn ask<T: Target>(name: &str, arguments: [&str; 2], instructions: &[Instruction<T>]) -> Vec<Option<Answer>> {
    let program = std::env::var("LLVM_EFFECTS").expect("LLVM_EFFECTS is the path of the program that asks LLVM");
    let path = format!("{}/effects-{name}", env!("CARGO_TARGET_TMPDIR"));
    std::fs::write(&path, instructions.iter().map(|it| hex(&it.bytes()) + "\n").collect::<String>()).unwrap();
    let output = Command::new(&program).args(arguments).stdin(File::open(&path).unwrap()).output();
    let output = output.unwrap_or_else(|error| panic!("cannot run {program}: {error}"));
    match (output.status.code(), instructions.len()) {
        (Some(code), _) => assert_eq!(code, 0, "{}", String::from_utf8_lossy(&output.stderr)),
        (None, 1) => return vec![None],
        (None, len) => return instructions.chunks(len.div_ceil(4)).flat_map(|it| ask(name, arguments, it)).collect(),
    }
    let lanes = if arguments[1].contains("wavefrontsize32") { 32 } else { 64 };
    let words = |column: &str| column.split_whitespace().map(String::from).collect();
    let answer = |line: &str| match line.split('\t').collect::<Vec<_>>()[..] {
        [_, _, text, reads, writes, flags] => {
            Some(Answer { text: text.into(), lanes, reads: words(reads), writes: words(writes), flags: words(flags) })
        }
        _ => None,
    };
    let answers: Vec<_> = String::from_utf8_lossy(&output.stdout).lines().map(answer).collect();
    assert_eq!(answers.len(), instructions.len());
    answers
}

/// Our effects must equal LLVM's after the differences that list `name`, and each of those must occur.
pub fn compare<T: Target>(name: &str, arguments: [&str; 2]) {
    let mut instructions = samples::<T>();
    instructions.extend(RARE.iter().filter_map(|text| text.parse::<Instruction<T>>().ok()));
    let listed = DIFFERENCES.iter().filter(|it| it.targets.split(' ').any(|target| target == name));
    let mut differences: Vec<_> = listed.map(|it| (it, 0)).collect();
    let mut faults = BTreeMap::new();
    let mut opcodes = BTreeSet::new();
    let mut unanswered = 0;
    for (instruction, answer) in instructions.iter().zip(ask(name, arguments, &instructions)) {
        let Some(answer) = answer else {
            unanswered += 1;
            continue;
        };
        opcodes.insert(format!("{:?}", instruction.opcode()));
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
    let mut report = String::new();
    faults.values().for_each(|fault| writeln!(report, "{fault}").unwrap());
    for (difference, _) in differences.iter().filter(|(_, count)| *count == 0) {
        writeln!(report, "no longer occurs: {}", difference.reason).unwrap();
    }
    let all: BTreeSet<_> = instructions.iter().map(|it| format!("{:?}", it.opcode())).collect();
    all.difference(&opcodes).for_each(|opcode| writeln!(report, "LLVM has no answer for {opcode}").unwrap());
    assert!(report.is_empty(), "{name} differs from LLVM:\n{report}");
    println!("{name}: {} instructions of {} opcodes, {unanswered} without an answer", instructions.len(), all.len());
    differences.iter().for_each(|(difference, count)| println!("{count:8} {}", difference.reason));
    assert!(unanswered * 100 < instructions.len());
}
