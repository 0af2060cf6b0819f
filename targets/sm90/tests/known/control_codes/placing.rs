//! The control codes of lines that have none.

use isa_harness::samples;
use isa_sm90::cubin::hazard;
use isa_sm90::{Sm90a, property};
use pretty_assertions::assert_eq;

use super::{listing, module, spelled};

/// Only the lines that start with `=` are given with their control codes.
#[track_caller]
fn assert_placed(lines: &[&str]) {
    let given = lines.iter().map(|line| line.strip_prefix('=').unwrap_or_else(|| line.split_once(": ").unwrap().1));
    let given = Vec::from_iter(given.map(|line| line.replace(".reuse", "")));
    let placed = module(&Vec::from_iter(given.iter().map(String::as_str)));
    assert_eq!(listing(&placed), Vec::from_iter(lines.iter().map(|line| spelled(line.trim_start_matches('=')))));
    assert_eq!(hazard::check::<Sm90a>(&placed), []);
}

#[test]
fn every_instruction_has_a_unit_and_says_how_many_registers_it_uses() {
    for instruction in samples::<Sm90a>(1) {
        assert!(instruction.property(property::UNIT).is_some(), "{instruction}");
        instruction.visit_accesses(|access| assert!(access.count_is_known, "{instruction}"));
    }
}

#[test]
fn each_load_is_waited_for_at_its_first_use() {
    assert_placed(&[
        "S1 W0: LDG.E R0, desc[UR4][R2.64]",
        "S1 W1 R2: LDG.E R1, desc[UR4][R4.64]",
        "S1 B0: FADD R6, R0, R0",
        "S1 B2: MOV R4, RZ",
        "S2: MOV R7, RZ",
        "S5 Y B1: FMUL R6, R6, R1",
        "S1: STG.E desc[UR4][R2.64], R6",
        "S5: EXIT",
    ]);
}

#[test]
fn a_source_that_the_next_instruction_shares_is_reused() {
    assert_placed(&[
        "S1: FFMA R0, R8.reuse, R9, R0",
        "S1: FFMA R1, R8, R10.reuse, R1",
        "S1: FFMA R10, R11, R10, R2",
        "S1: @P0 FFMA R3, R11, R12, R3",
        "S5: EXIT",
    ]);
}

#[test]
fn a_group_of_copies_gets_the_scoreboard_that_counts_it() {
    assert_placed(&["S1 W0: LDGDEPBAR", "S1 W1: LDS R0, [R2]", "S4 Y: DEPBAR.LE SB0, 0x1", "S5: EXIT"]);
    assert_placed(&["S0 Y B012345: LDGDEPBAR", "S5: EXIT"]);
}

#[test]
fn a_load_that_may_acquire_is_done_before_the_cache_is_invalidated() {
    assert_placed(&["S2 W0: LDG.E.STRONG.GPU R0, desc[UR4][R2.64]", "S1 B0: CCTL.IVALL", "S5: EXIT"]);
}

#[test]
fn what_a_stated_line_counts_on_stays() {
    assert_placed(&["S0 Y B012345: LDS R0, [R2]", "=S1: MOV R1, R0", "S5: EXIT"]);
    assert_placed(&["S0 Y B012345: STS [R2], R0", "=S1: MOV R0, RZ", "S5: EXIT"]);
    assert_placed(&["S9 Y: DADD R0, R2, R4", "=S1: NOP", "=S1: MOV R2, R0", "S5: EXIT"]);
    assert_placed(&["=S2 W3: LDS R0, [R2]", "S1 B3: NOP", "=S1: MOV R1, R0", "=S5: EXIT"]);
}

#[test]
fn a_fragment_ends_with_everything_done() {
    assert_placed(&["S2 W0: LDS R0, [R2]", "S0 Y B012345: MOV R1, RZ"]);
    assert_placed(&["S0 Y B012345: LDS R0, [R2]", "=S1: MOV R1, RZ"]);
    assert_placed(&["S6 Y: MOV R0, RZ", "=S1: NOP"]);
}
