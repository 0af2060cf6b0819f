//! Tests of waits and hazards that all of AMD's families run.

mod fences;
mod simulation;

use isa_amdgpu::code_object::{Finding, Format, hazard};
use isa_core::Instruction;
use isa_core::listing::Assembler;
use isa_core::module::Module;
use pretty_assertions::assert_eq;

pub use self::fences::{Fences, check_fences, fences_are_those_of_llc};
pub use self::simulation::{Spelling, agrees_with_a_simulation};
use super::Chip;
use crate::rows;

/// The module of a source whose lines ` ; ` separates. One may start with `20 times`.
#[track_caller]
pub fn module<T: Format>(lines: &str) -> Module {
    let repeated = |line: &str| {
        let (count, line) = line.split_once(" times ").unwrap_or(("1", line));
        format!("{line}\n").repeat(count.parse().unwrap())
    };
    let read = isa_kernel::source::module(Assembler::<T>::new(), &String::from_iter(lines.split(" ; ").map(repeated)));
    read.unwrap_or_else(|errors| panic!("{lines}: line {}: {}", errors[0].line(), errors[0].message())).0
}

/// What a check finds in such a source.
#[track_caller]
pub fn findings<T: Format>(lines: &str) -> Vec<Finding> {
    hazard::check::<T>(&module::<T>(lines))
}

/// The text of each instruction in a module's first section.
pub fn listing<T: Format>(module: &Module) -> Vec<String> {
    Instruction::<T>::decode_all(&module.sections[0].bytes).map(|it| it.unwrap().1.to_string()).collect()
}

#[track_caller]
fn fixed<T: Format>(mut module: Module) -> Module {
    hazard::fix::<T>(&mut module, None).unwrap();
    module
}

/// A line of a sequence before and after a fix. Either may be empty.
struct Line<'a> {
    before: &'a str,
    after: &'a str,
    is_asked_for: bool,
}

impl<'a> Line<'a> {
    fn of(text: &'a str) -> Self {
        let (before, after, is_asked_for) = match (text.split_at_checked(2), text.split_once(" => ")) {
            (Some(("+ ", added)), _) => ("", added, true),
            (Some(("~ ", added)), _) => ("", added, false),
            (_, Some((old, new))) => (old, new, true),
            _ => text.split_once(" ~> ").map_or((text, text, false), |(old, new)| (old, new, false)),
        };
        Self { before, after, is_asked_for }
    }
}

/// Checks a table of chips and sequences. The marks in a sequence say what a check and a fix must do:
///
/// | Line | A check | A fix |
/// |---|---|---|
/// | `+ new` | asks for it | adds it |
/// | `old => new` | asks for it | replaces it |
/// | `~ new`, `old ~> new` | is silent | does as above |
/// | `! line` | finds a broken rule there | refuses |
pub fn check_sequences<T: Format>(table: &str, chip: Chip) {
    let fails = |[_, sequence]: &[&str; 2]| {
        let check = || if sequence.contains("! ") { is_refused::<T>(sequence) } else { is_cured::<T>(sequence) };
        std::panic::catch_unwind(check).is_err()
    };
    let failed = Vec::from_iter(rows(table, |row| chip.is_in(row[0])).into_iter().filter(fails));
    assert!(failed.is_empty(), "{failed:#?}");
}

fn is_refused<T: Format>(sequence: &str) {
    let line = sequence.split(" ; ").find_map(|line| line.strip_prefix("! ")).unwrap();
    let source = sequence.replace("! ", "");
    let found = Vec::from_iter(findings::<T>(&source).into_iter().map(|it| (it.site.text.parse().ok(), it.cures)));
    assert_eq!(found, [(line.parse::<Instruction<T>>().ok(), Vec::new())], "{sequence}");
    assert!(hazard::fix::<T>(&mut module::<T>(&source), None).is_err(), "{sequence}");
}

fn is_cured<T: Format>(sequence: &str) {
    let lines = Vec::from_iter(sequence.split(" ; ").map(Line::of));
    let source = |is_changed: &dyn Fn(usize) -> bool| {
        let texts = lines.iter().enumerate().map(|(at, line)| if is_changed(at) { line.after } else { line.before });
        Vec::from_iter(texts).join(" ; ")
    };
    if let Some(finding) = findings::<T>(&source(&|at| lines[at].is_asked_for)).first() {
        panic!("{sequence}: {finding}");
    }
    for left_out in (0..lines.len()).filter(|&at| lines[at].is_asked_for) {
        let found = findings::<T>(&source(&|at| at != left_out && lines[at].is_asked_for));
        assert!(found.iter().any(|it| !it.cures.is_empty()), "{sequence}: line {} is not asked for", left_out + 1);
    }

    // A sequence need not show the hints for speed.
    let cured = module::<T>(&source(&|_| true));
    let hinted = fixed::<T>(cured.clone());
    let count = |module: &Module| listing::<T>(module).iter().filter(|it| !it.starts_with("s_delay_alu")).count();
    assert_eq!(count(&hinted), count(&cured), "{sequence}");
    assert_eq!(listing::<T>(&fixed::<T>(module::<T>(&source(&|_| false)))), listing::<T>(&hinted), "{sequence}");
}
