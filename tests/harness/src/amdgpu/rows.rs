//! Checks tables of expected values. The first column lists the chips that a row is for.

use isa_core::{Access, Extent, Instruction, Role, Target};
use pretty_assertions::assert_eq;

use super::Chip;
use crate::{hex, rows, unhex};

/// A row has bytes, their text, and a text that assembles to them. `-` is none: such bytes or input are refused.
pub fn check_vectors<T: Target>(table: &str, chip: Chip) {
    let assemble = |text: &str| text.parse::<Instruction<T>>().map_or("-".into(), |it| hex(&it.bytes()));
    for [_, digits, text, input] in rows(table, |row| chip.is_in(row[0])) {
        if input != "-" {
            assert_eq!(assemble(input), digits, "{input}");
        }
        if digits != "-" {
            let decoded = Instruction::<T>::decode(&unhex(digits));
            assert_eq!(decoded.as_ref().map_or("-".into(), |it| it.to_string()), text, "{digits}");
            if let Some(exact) =
                decoded.ok().map(|it| format!("{it:#}")).filter(|it| input != "-" || !it.starts_with('.'))
            {
                assert_eq!(assemble(&exact), digits, "{exact}");
            }
        }
    }
}

/// A row has an instruction, what it reads and what it writes. `+` follows registers whose count is not known,
/// `~` a partial write and `?` a predicated one.
pub fn check_accesses<T: Target>(table: &str, chip: Chip) {
    let sorted = |mut names: Vec<String>| {
        names.sort();
        names.dedup();
        names
    };
    let mut found = Vec::new();
    let mut expected = Vec::new();
    for [_, text, reads, writes] in rows(table, |row| chip.is_in(row[0])) {
        let instruction: Instruction<T> = text.parse().unwrap_or_else(|error| panic!("{text}: {error}"));
        let read = |it: &Access| format!("{}{}", it.registers, if it.count_is_known { "" } else { "+" });
        let written = |it: &Access| match it.extent {
            Extent::Partial => read(it) + "~",
            Extent::Predicated => read(it) + "?",
            _ => read(it),
        };
        let accesses = instruction.accesses();
        let without = |role: Role| accesses.iter().filter(move |it| it.role != role);
        let ours = [without(Role::Write).map(read).collect(), without(Role::Read).map(written).collect()];
        let theirs = [reads, writes].map(|list| list.split(' ').filter(|it| *it != "-").map(String::from).collect());
        found.push(format!("{text}: {:?}", ours.map(sorted)));
        expected.push(format!("{text}: {:?}", theirs.map(sorted)));
    }
    assert_eq!(found, expected);
}
