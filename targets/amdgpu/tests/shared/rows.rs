//! Checks tables of expected values. `#` starts a comment.

use isa_core::{Access, Extent, Instruction, Role, Target};
use pretty_assertions::assert_eq;

/// The rows whose first column lists `name`, without that column.
fn rows<'a>(table: &'a str, name: &'a str) -> Vec<Vec<&'a str>> {
    let rows = table.lines().filter(|line| !line.starts_with('#')).map(|line| line.split('\t').collect::<Vec<_>>());
    let rows: Vec<_> = rows.filter(|row| row[0].split(' ').any(|it| it == name)).map(|row| row[1..].to_vec()).collect();
    assert!(!rows.is_empty(), "no row is for {name}");
    rows
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// A row has bytes, their text, and a text that assembles to them. `-` is none: such bytes or input are refused.
pub fn check_vectors<T: Target>(table: &str, name: &str) {
    let assemble = |text: &str| text.parse::<Instruction<T>>().map_or("-".into(), |it| hex(&it.bytes()));
    for row in rows(table, name) {
        let [digits, text, input] = row[..] else { panic!("{row:?} does not have three columns") };
        if input != "-" {
            assert_eq!(assemble(input), digits, "{input}");
        }
        if digits != "-" {
            let byte = |at: usize| u8::from_str_radix(&digits[at..at + 2], 16).unwrap();
            let decoded = Instruction::<T>::decode(&(0..digits.len()).step_by(2).map(byte).collect::<Vec<u8>>());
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
pub fn check_accesses<T: Target>(table: &str, name: &str) {
    let sorted = |mut names: Vec<String>| {
        names.sort();
        names.dedup();
        names
    };
    let mut found = Vec::new();
    let mut expected = Vec::new();
    for row in rows(table, name) {
        let [text, reads, writes] = row[..] else { panic!("{row:?} does not have three columns") };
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
