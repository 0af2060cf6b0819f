//! Checks against known values, which need no tool.

use isa_core::Instruction;
use isa_core::listing::Assembler;
use isa_core::module::Module;
use isa_nvidia::Processor;
use isa_nvidia::cubin::{Finding, hazard};

use crate::{assert_none, rows, unhex};

/// Checks the rows of a table that are for a chip: its name or `all`, a word, and nvdisasm's text or `-`.
pub fn check_vectors<T: Processor>(table: &'static str) {
    let rows = rows(table, |row| row[0].split(' ').any(|chip| chip == T::NAME || chip == "all"));
    assert!(rows.len() > 100);
    assert_none(rows.into_iter().filter_map(|[_, word, text]| {
        let decoded = Instruction::<T>::decode(&unhex(word)).ok();
        let is_right = decoded.map_or(text == "-", |it| it.to_string() == text && format!("{it:#}").parse() == Ok(it));
        (!is_right).then(|| format!("{word}: {decoded:?}, not {text}"))
    }));
}

fn module<T: Processor>(source: &str) -> Module {
    isa_kernel::source::raw_module(Assembler::<T>::new(), source).unwrap().0
}

/// The exact text of a source, in which the lines without a control code have been given one.
pub fn placed<T: Processor>(source: &str) -> Vec<String> {
    let module = module::<T>(source);
    Instruction::<T>::decode_all(&module.sections[0].bytes).map(|decoded| format!("{:#}", decoded.unwrap().1)).collect()
}

/// The cycles that a placed code leaves between the first and the last of some lines.
pub fn distance<T: Processor>(lines: &[&str]) -> u32 {
    let stall = |line: &String| line[line.find(":S").unwrap() + 2..][..2].parse::<u32>().unwrap();
    placed::<T>(&format!("{}\nEXIT", lines.join("\n")))[..lines.len() - 1].iter().map(stall).sum()
}

/// What a check says of a source.
pub fn problems<T: Processor>(source: &str) -> Vec<String> {
    hazard::check::<T>(&module::<T>(source)).into_iter().map(|finding: Finding| finding.problem).collect()
}
