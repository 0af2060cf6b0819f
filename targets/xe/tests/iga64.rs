//! Compares seeded random instructions of every form with Intel's assembler: `cargo test -p isa-xe -- --ignored`.
//!
//! It needs `iga64` (Debian's libigc-tools) on the path. `ISA_SEED` chooses other instructions.

use std::path::PathBuf;
use std::process::{Command, Output};

use isa_core::Parser;
use isa_xe::{Instruction, Syntax, XeHpg};

type Xe = Instruction<XeHpg>;

const PER_FORM: usize = 150;

/// Runs iga64 on a file's contents. The error is what it said.
fn iga64(mode: &str, input: &[u8]) -> Result<Vec<u8>, String> {
    let [from, to] = ["in", "out"].map(|name| PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(format!("iga64.{name}")));
    std::fs::write(&from, input).unwrap();
    let mut command = Command::new("iga64");
    command.args([mode, "-n", "-q", "-p=12p71", "-o"]).args([&to, &from]);
    let Output { status, stderr, .. } = command.output().expect("iga64 must be on the path");
    if status.success() { Ok(std::fs::read(to).unwrap()) } else { Err(String::from_utf8_lossy(&stderr).into_owned()) }
}

/// One answer for each item. iga64 refuses a whole file for one item, so a refused batch is halved.
fn each<I, O>(items: &[I], ask: &impl Fn(&[I]) -> Result<Vec<O>, String>) -> Vec<Result<O, String>> {
    match (ask(items), items.len()) {
        (_, 0) => Vec::new(),
        (Ok(answers), len) if answers.len() == len => answers.into_iter().map(Ok).collect(),
        (answers, 1) => vec![Err(answers.err().unwrap_or_else(|| "another number of instructions".into()))],
        (_, len) => items.chunks(len.div_ceil(2)).flat_map(|half| each(half, ask)).collect(),
    }
}

fn disassemble(instructions: &[Xe]) -> Result<Vec<String>, String> {
    let listing = iga64("-d", &instructions.iter().flat_map(|it| it.bytes().to_vec()).collect::<Vec<u8>>())?;
    let words = |line: &str| line.split("//").next().unwrap().split_whitespace().collect::<Vec<_>>().join(" ");
    Ok(String::from_utf8(listing).unwrap().lines().map(words).filter(|line| !line.is_empty()).collect())
}

fn assemble(instructions: &[Xe]) -> Result<Vec<Vec<u8>>, String> {
    let source: String = instructions.iter().map(|it| format!("{}\n", it.display().syntax(Syntax::Iga))).collect();
    let mut code = iga64("-a", source.as_bytes())?;
    let mut next = || (!code.is_empty()).then(|| code.drain(..if code[3] & 0x20 != 0 { 8 } else { 16 }).collect());
    Ok(std::iter::from_fn(&mut next).collect())
}

#[test]
#[ignore = "needs iga64"]
fn random_instructions_agree_with_iga64() {
    let mut state: u64 = std::env::var("ISA_SEED").map_or(1, |seed| seed.parse().unwrap());
    let mut random = move || {
        state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (state ^ state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    };
    let mut forms: Vec<Vec<Xe>> = (0..Xe::form_count())
        .map(|form| (0..PER_FORM).filter_map(|_| Xe::sample(form, &mut random)).collect())
        .collect();
    // Random fields rarely fit the compaction tables, so compacted instructions are drawn as bits.
    let compacted = std::iter::repeat_with(|| Xe::decode(&(random() | 1 << 29).to_le_bytes()).ok()).flatten();
    let is_exact = |it: &Xe| !format!("{:#}", it.display().syntax(Syntax::Iga)).starts_with('.');
    forms.push(compacted.filter(is_exact).take(20 * PER_FORM).collect());

    let mut faults = Vec::new();
    let mut printed = 0;
    let mut assembled = 0;
    for (form, mut instructions) in forms.into_iter().enumerate() {
        // iga64 1.1.0 does not know this wait.
        instructions.retain(|it| !it.to_string().contains(" fence("));
        assert!(instructions.len() > PER_FORM / 2, "form {form} has too few samples");
        for (ours, theirs) in instructions.iter().zip(each(&instructions, &disassemble)) {
            let text = ours.display().syntax(Syntax::Iga).to_string();
            if theirs.as_ref() != Ok(&text) {
                faults.push(format!("{:02x?}\n  we print {text}\n  iga64: {theirs:?}", &*ours.bytes()));
            }
            printed += 1;
        }
        // iga64 refuses a target outside its input.
        instructions.retain(|it| is_exact(it) && it.targets().count() == 0 && !it.to_string().contains("JIP"));
        for (ours, theirs) in instructions.iter().zip(each(&instructions, &assemble)) {
            let text = ours.display().syntax(Syntax::Iga).to_string();
            let read = Parser::<XeHpg>::new().syntax(Syntax::Iga).parse(&text).map(|it| it.bytes().to_vec());
            if read.is_err() || read.as_ref().ok() != theirs.as_ref().ok() {
                faults.push(format!("{text}\n  we give {read:02x?}\n  iga64: {theirs:02x?}"));
            }
            assembled += 1;
        }
    }
    println!("compared {printed} texts and {assembled} encodings");
    assert!(faults.is_empty(), "{} differences:\n{}", faults.len(), faults.join("\n"));
}
