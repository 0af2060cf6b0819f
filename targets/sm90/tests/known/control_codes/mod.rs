//! Checking and placing control codes. The distances are those that ptxas leaves.

mod placing;
mod programs;
mod rules;
mod simulation;

use isa_core::Instruction;
use isa_core::listing::Assembler;
use isa_core::module::Module;
use isa_sm90::Sm90a;
use isa_sm90::cubin::{Finding, hazard};

/// Spells out a control code in front of a line: `S4 W0 R1 B02 Y: MOV R0, R1`. A line without a colon has none.
fn spelled(line: &str) -> String {
    let Some((code, text)) = line.split_once(": ").filter(|_| line.starts_with('S')) else { return line.into() };
    let part = |letter: char| code.split(' ').find_map(|part| part.strip_prefix(letter));
    let waits = String::from_iter(('0'..'6').map(|it| if part('B').unwrap_or("").contains(it) { it } else { '-' }));
    let [read, write] = ['R', 'W'].map(|letter| part(letter).unwrap_or("-"));
    let yields = part('Y').map_or("-", |_| "Y");
    format!("[B{waits}:R{read}:W{write}:{yields}:S{:0>2}] {text}", part('S').unwrap())
}

fn source(lines: &[&str]) -> String {
    Vec::from_iter(lines.iter().map(|line| spelled(line))).join("\n")
}

/// Lines without a control code have been given one.
fn module(lines: &[&str]) -> Module {
    isa_kernel::source::raw_module(Assembler::<Sm90a>::new(), &source(lines)).unwrap().0
}

fn instructions(module: &Module) -> Vec<Instruction<Sm90a>> {
    Instruction::decode_all(&module.sections[0].bytes).map(|decoded| decoded.unwrap().1).collect()
}

fn listing(module: &Module) -> Vec<String> {
    let text = |(it, at): (&Instruction<Sm90a>, u64)| format!("{:#}", it.display().at(at));
    instructions(module).iter().zip((0..).step_by(16)).map(text).collect()
}

fn findings(lines: &[&str]) -> Vec<Finding> {
    hazard::check::<Sm90a>(&module(lines))
}

#[track_caller]
fn assert_clean(lines: &[&str]) {
    assert_eq!(Vec::from_iter(findings(lines).iter().map(Finding::to_string)), [""; 0]);
}

/// The code has one finding, and none with these lines in place of others. They are its cures, and what a fix does.
#[track_caller]
fn assert_cured(lines: &[&str], problem: &str, cures: &[(usize, &str)]) -> Finding {
    let found = findings(lines);
    let [finding] = &found[..] else { panic!("{found:#?}") };
    assert!(finding.problem.contains(problem), "{finding}");
    let mut cured = lines.to_vec();
    cures.iter().for_each(|&(index, line)| cured[index] = line);
    assert_clean(&cured);
    let expected = listing(&module(&cured));
    let mut replaced = listing(&module(lines));
    finding.cures.iter().for_each(|cure| replaced[cure.site.section_offset / 16].clone_from(&cure.text));
    assert_eq!(replaced, expected);
    let mut fixed = module(lines);
    hazard::fix::<Sm90a>(&mut fixed, None).unwrap();
    assert_eq!(listing(&fixed), expected);
    finding.clone()
}

/// The code has one finding, which no control code cures.
#[track_caller]
fn assert_broken(lines: &[&str], problem: &str) {
    let found = findings(lines);
    assert!(matches!(&found[..], [it] if it.problem.contains(problem) && it.cures.is_empty()), "{found:#?}");
    assert!(hazard::fix::<Sm90a>(&mut module(lines), None).is_err());
}
