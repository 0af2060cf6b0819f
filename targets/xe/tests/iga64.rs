//! Compares seeded random instructions of every form with Intel's assembler:
//! `cargo test -p isa-xe --test iga64 -- --ignored`.
//!
//! It needs `iga64` (Debian's libigc-tools) on the path. `ISA_SEED` chooses other instructions.

use std::process::Command;

use isa_core::Parser;
use isa_harness::tools::{self, ask_each};
use isa_harness::{Comparison, Difference, Random, bytes_of, collapse_blanks, has_text_in, hex, sample_count, samples};
use isa_xe::{Field, Instruction, Opcode, Syntax, XeHpg};

type Xe = Instruction<XeHpg>;

const PER_FORM: usize = 150;

/// An instruction with the text or the hex that each side makes of it.
#[derive(Debug)]
struct Case {
    opcode: Opcode,
    text: String,
    ours: Result<String, String>,
    theirs: Result<String, String>,
}

impl Case {
    fn is_refused_fence(&self, message: &str) -> bool {
        self.opcode == Opcode::Sync
            && self.text.contains("sync.fence ")
            && self.ours.is_ok()
            && self.theirs.as_ref().is_err_and(|it| it.contains(message))
    }
}

const PRINTED: &[Difference<Case>] =
    &[("iga64 1.1.0 does not decode `sync.fence`", |it| it.is_refused_fence("invalid value for field SyncFC"))];

const ASSEMBLED: &[Difference<Case>] =
    &[("iga64 1.1.0 does not read `sync.fence`", |it| it.is_refused_fence("GED_SetSyncFC: invalid value"))];

fn text(instruction: &Xe) -> String {
    instruction.display().syntax(Syntax::Iga).to_string()
}

/// Runs iga64 on a file's contents. The error is what it said.
fn iga64(mode: &str, input: &[u8]) -> Result<Vec<u8>, String> {
    let [from, to] = [tools::file("input", input), tools::file("output", "")];
    let ran = tools::run(Command::new("iga64").args([mode, "-n", "-q", "-p=12p71", "-o", &to, &from]));
    if ran.code == Some(0) { Ok(std::fs::read(to).unwrap()) } else { Err(ran.messages + &ran.output) }
}

fn disassemble(instructions: &[Xe]) -> Result<Vec<String>, String> {
    let listing = String::from_utf8(iga64("-d", &bytes_of(instructions))?).unwrap();
    let lines = listing.lines().map(|line| collapse_blanks(line.split("//").next().unwrap()));
    Ok(lines.filter(|line| !line.is_empty()).collect())
}

fn assemble(instructions: &[Xe]) -> Result<Vec<String>, String> {
    let mut code = iga64("-a", String::from_iter(instructions.iter().map(|it| text(it) + "\n")).as_bytes())?;
    let next = || {
        let size = if code.get(3)? & 0x20 != 0 { 8 } else { 16 };
        Some(hex(code.drain(..size).as_slice()))
    };
    Ok(std::iter::from_fn(next).collect())
}

/// Random fields rarely fit the compaction tables, so compacted instructions are drawn as bits.
fn instructions() -> Vec<Xe> {
    let mut random = Random::seeded();
    let count = 20 * sample_count(PER_FORM);
    let decoded = (0..1000 * count).filter_map(|_| Xe::decode(&(random.bits() | 1 << 29).to_le_bytes()).ok());
    let compacted = Vec::from_iter(decoded.filter(|it| has_text_in(it, Syntax::Iga)).take(count));
    assert_eq!(compacted.len(), count);
    [samples(PER_FORM), compacted].concat()
}

fn compare(
    instructions: &[Xe],
    differences: &[Difference<Case>],
    ours: impl Fn(String) -> Result<String, String>,
    ask: fn(&[Xe]) -> Result<Vec<String>, String>,
) {
    let mut comparison = Comparison::allowing(differences);
    let answers = instructions.chunks(1000).flat_map(|part| ask_each(part, &ask));
    for (it, theirs) in instructions.iter().zip(answers) {
        let case = Case { opcode: it.opcode(), text: text(it), ours: ours(text(it)), theirs };
        // Both refuse the plain text of a compacted instruction if only a field that it hides made it fit.
        if case.ours.as_ref().ok() != case.theirs.as_ref().ok() {
            comparison.differs(&case);
        }
    }
    println!("{} instructions", instructions.len());
    comparison.finish();
}

#[test]
#[ignore = "needs iga64"]
fn random_instructions_print_as_iga64_prints_them() {
    compare(&instructions(), PRINTED, Ok, disassemble);
}

#[test]
#[ignore = "needs iga64"]
fn their_text_assembles_as_iga64_assembles_it() {
    // iga64 refuses a target outside its input, so branches go to the next instruction and to themselves.
    let aim = |it: Xe, (field, distance): (Field, i32)| it.with(field, distance).unwrap_or(it);
    let near = instructions().into_iter().map(|it| [(Field::Jip, 16), (Field::Uip, 0)].into_iter().fold(it, aim));
    let instructions = Vec::from_iter(near.filter(|it| has_text_in(it, Syntax::Iga)));
    let parser = Parser::<XeHpg>::new().syntax(Syntax::Iga);
    let ours = |text: String| parser.parse(&text).map(|it| hex(&it.bytes())).map_err(|error| error.to_string());
    compare(&instructions, ASSEMBLED, ours, assemble);
}
