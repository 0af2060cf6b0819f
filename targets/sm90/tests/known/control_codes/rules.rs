//! Each rule on code that states its control codes.

use super::{assert_broken, assert_clean, assert_cured, findings};

const EXIT: &str = "S5: EXIT";
const LOAD: &str = "S2 W0: LDG.E R0, desc[UR4][R2.64]";
const USE: &str = "S1: IADD3 R8, R0, 0x1, RZ";
const WAITING_USE: &str = "S1 B0: IADD3 R8, R0, 0x1, RZ";

#[test]
fn a_late_result_is_waited_for() {
    let finding = assert_cured(&[LOAD, USE, EXIT], "reads `R0` before", &[(1, WAITING_USE)]);
    assert_eq!((finding.site.offset, finding.cause.unwrap().offset), (16, 0));
    assert_eq!(finding.register.unwrap().to_string(), "R0");
    assert_cured(&[LOAD, "S1: MOV R0, RZ", EXIT], "writes `R0` before", &[(1, "S1 B0: MOV R0, RZ")]);
    assert_cured(&[LOAD, "S1 B1: MOV R8, R0", EXIT], "reads", &[(1, "S1 B01: MOV R8, R0")]);
    assert_cured(&["S2: LDG.E R0, desc[UR4][R2.64]", USE, EXIT], "reads", &[(0, LOAD), (1, WAITING_USE)]);
    assert_clean(&["S0 Y: LDG.E R0, desc[UR4][R2.64]", USE, EXIT]);
}

#[test]
fn a_late_source_is_waited_for() {
    let store = "S2 R0: STG.E desc[UR4][R2.64], R0";
    assert_cured(&[store, "S1: MOV R3, RZ", EXIT], "has read it", &[(1, "S1 B0: MOV R3, RZ")]);
    assert_clean(&[store, "S1: ULDC.64 UR4, c[0x0][0x208]", USE, EXIT]);
    assert_clean(&[LOAD, "S1 B0: MOV R3, RZ", EXIT]);
    let copy = "S2 R0: UTMALDG.1D [UR8], [UR4]";
    assert_cured(&[copy, "S1: UMOV UR10, URZ", EXIT], "`UR10`", &[(1, "S1 B0: UMOV UR10, URZ")]);
}

#[test]
fn a_wait_covers_what_came_before_in_the_same_queue() {
    assert_clean(&["S1: LDS R0, [R2]", "S2 W0: LDS R1, [R2]", WAITING_USE, EXIT]);
    assert_clean(&["S1: MUFU.RCP R0, R2", "S2 W0: POPC R1, R2", WAITING_USE, EXIT]);
    assert_clean(&["S1: STS [R2], R0", "S2 R0: STG.E desc[UR4][R4.64], R1", "S1 B0: MOV R0, RZ", EXIT]);
    assert_clean(&["S1: STS [R2], R0", "S1: LDS R0, [R2]", EXIT]);
    for [first, second] in
        [["LDG.E R0, desc[UR4][R2.64]", "LDG.E R1, desc[UR4][R2.64]"], ["LDS R0, [R2]", "POPC R1, R2"]]
    {
        assert_eq!(findings(&[&format!("S1: {first}"), &format!("S2 W0: {second}"), WAITING_USE, EXIT]).len(), 1);
    }
}

#[test]
fn opposite_guards_exclude_each_other_while_the_predicate_stays() {
    let [load, other] = ["S2 W0: @P0 LDS R0, [R2]", "S1: @!P0 MOV R0, RZ"];
    assert_clean(&[load, other, EXIT]);
    let compare = "S13 Y: ISETP.GE.AND P0, PT, R4, RZ, PT";
    assert_cured(&[load, compare, other, EXIT], "writes", &[(2, "S1 B0: @!P0 MOV R0, RZ")]);
    assert_clean(&["S1: @P0 MOV R0, RZ", "S1: @!P0 MOV R1, R0", EXIT]);
    // A warp has one copy of a uniform register.
    assert_eq!(findings(&["S1: @P0 R2UR UR4, R0", "S1: @!P0 MOV R1, UR4", EXIT]).len(), 1);
}

#[test]
fn a_wait_comes_two_cycles_after_its_barrier() {
    assert_cured(&["S1 W0: LDG.E R0, desc[UR4][R2.64]", WAITING_USE, EXIT], "become busy", &[(0, LOAD)]);
}

#[test]
fn depbar_leaves_the_latest_users_open() {
    let code = |wait: &'static str| {
        ["S2 W5: DMMA.8x8x4 R0, R12, R14, R0", "S2 W5: DMMA.8x8x4 R4, R12, R14, R4", wait, USE, EXIT]
    };
    assert_clean(&code("S4: DEPBAR.LE SB5, 0x1"));
    assert_clean(&code("S4: DEPBAR {5}"));
    for wait in
        ["S4: DEPBAR.LE SB5, 0x2", "S4: DEPBAR.LE SB4, 0x0", "S4: @P0 DEPBAR.LE SB5, 0x0", "S4: DEPBAR.LE SB5, UR4"]
    {
        assert_cured(&code(wait), "reads", &[(3, "S1 B5: IADD3 R8, R0, 0x1, RZ")]);
    }
    // Global loads come back in any order.
    assert_eq!(findings(&[LOAD, "S2 W0: LDG.E R1, desc[UR4][R2.64]", "S4: DEPBAR.LE SB0, 0x1", USE, EXIT]).len(), 1);
}

#[test]
fn a_group_of_copies_is_closed_on_a_scoreboard() {
    let code = ["S1: LDGSTS.E [R0], desc[UR4][R2.64]", "S1: LDGDEPBAR", "S4: DEPBAR.LE SB0, 0x0", EXIT];
    assert_cured(&code, "group of copies", &[(1, "S1 W0: LDGDEPBAR")]);
    assert_cured(&["S1: UTMACMDFLUSH", code[2], EXIT], "group of copies", &[(0, "S1 R0: UTMACMDFLUSH")]);
    assert_cured(&[code[0], code[1], EXIT], "group of copies", &[(1, "S0 Y: LDGDEPBAR")]);
}

#[test]
fn a_warpgroup_arrives_before_its_products_and_waits_after_them() {
    let arrive = "S6: WARPGROUP.ARRIVE";
    let first = "S4: HGMMA.64x8x16.F32 R24, gdesc[UR4], R24, gsb0";
    let second = "S4: HGMMA.64x8x16.F32 R28, gdesc[UR4], R28, gsb0";
    let [all, but_one] = ["S2: WARPGROUP.DEPBAR.LE gsb0, 0x0", "S2: WARPGROUP.DEPBAR.LE gsb0, 0x1"];
    let read = "S1: MOV R0, R27";
    assert_clean(&[arrive, first, first, all, read, EXIT]);
    assert_clean(&[arrive, first, second, but_one, read, EXIT]);
    assert_broken(&[arrive, second, first, but_one, read, EXIT], "`WARPGROUP.DEPBAR`");
    assert_broken(&[arrive, "S4: HGMMA.64x8x16.F32 R24, gdesc[UR4], R24", all, read, EXIT], "`WARPGROUP.DEPBAR`");
    assert_broken(&[arrive, "S0 Y: HGMMA.64x8x16.F32 R24, gdesc[UR4], R24, gsb0", read, EXIT], "`WARPGROUP.DEPBAR`");
    assert_broken(&[arrive, first, "S4: HGMMA.64x8x16.F32 R28, R24, gdesc[UR4], R28, gsb0", all, EXIT], "reads `R24`");
    assert_broken(&[first, all, EXIT], "no `WARPGROUP.ARRIVE`");
    assert_broken(&[arrive, "S11: MOV R25, RZ", first, all, EXIT], "uses `R25` with no");
    assert_cured(&["S5: WARPGROUP.ARRIVE", first, all, EXIT], "6 cycles", &[(0, arrive)]);
    assert_cured(&["S2 W0: LDS R24, [R0]", arrive, first, all, EXIT], "`R24`", &[(1, "S6 B0: WARPGROUP.ARRIVE")]);
}

#[test]
fn two_uses_of_a_register_keep_their_distance() {
    let compare = "ISETP.GE.AND P0, PT, R4, RZ, PT";
    for (first, cycles, second) in [
        ("IADD3 R0, R1, R2, RZ", 4, "MOV R3, R0"),
        ("IADD3 R0, R1, R2, RZ", 5, "FADD R3, R0, R0"),
        ("FADD R0, R1, R2", 4, "FMUL R3, R0, R0"),
        ("FADD R0, R1, R2", 5, "STS [R3], R0"),
        ("FADD R0, R1, R2", 4, "MUFU.RCP R3, R0"),
        ("MOV R0, R1", 6, "DADD R4, R0, R2"),
        ("MOV R0, R1", 7, "HMMA.16816.F32 R8, R0, R4, R8"),
        ("IMAD.WIDE R0, R4, R5, RZ", 3, "MOV R3, R0"),
        ("IMAD.WIDE R0, R4, R5, RZ", 5, "MOV R3, R1"),
        ("IMAD R1, R4, R5, RZ", 2, "IMAD.WIDE R2, R4, R5, R0"),
        ("HADD2 R0, R1, R2", 4, "HMUL2 R3, R0, R0"),
        ("DADD R0, R2, R4", 8, "DMUL R2, R0, R0"),
        ("DADD R0, R2, R4", 10, "MOV R2, R1"),
        ("CS2R R0, SRZ", 6, "MOV R2, R1"),
        (compare, 4, "SEL R0, R1, R2, P0"),
        (compare, 13, "@P0 MOV R0, R1"),
        ("DSETP.GE.AND P0, PT, R4, RZ, PT", 14, "@P0 MOV R0, R1"),
        ("R2P PR, R0, 0x2", 13, "@P1 MOV R0, R1"),
        ("UIADD3 UR4, UR5, UR6, URZ", 4, "UIADD3 UR7, UR4, UR6, URZ"),
        ("UIADD3 UR4, UR5, UR6, URZ", 6, "MOV R0, UR4"),
        ("UIADD3 UR4, UR5, UR6, URZ", 9, "LDS R0, [UR4]"),
        ("ULDC UR4, c[0x0][0x0]", 2, "MOV R0, UR4"),
        ("R2UR UR4, R0", 13, "MOV R0, UR4"),
        ("UISETP.GE.AND UP0, UPT, UR4, URZ, UPT", 11, "@UP0 UMOV UR5, URZ"),
        // Overwrites.
        ("MOV R0, R1", 6, "LDS R0, [R2]"),
        ("MOV R1, R0", 2, "LDS R0, [R2]"),
        ("UIADD3 UR4, UR5, UR6, URZ", 7, "UMOV UR4, URZ"),
        ("UIADD3 UR4, UR5, UR6, URZ", 3, "UMOV UR5, URZ"),
        ("HMMA.16816.F32 R8, R0, R4, R8", 7, "MOV R0, RZ"),
    ] {
        let line = |stall: u8| format!("S{stall}{}: {first}", if stall > 11 { " Y" } else { "" });
        let lines = [&line(cycles - 1), &format!("S1: {second}"), EXIT];
        assert_cured(&lines, &format!("less than {cycles} cycles"), &[(0, &line(cycles))]);
    }
    assert_clean(&["S1: R2P PR, R0, 0x2", "S1: @P0 MOV R1, R2", EXIT]);
}

#[test]
fn a_distance_that_one_stall_cannot_hold_is_spread_or_drained() {
    let product = |code: &str| format!("{code}: HMMA.16816.F32 R0, R4, R8, R0");
    assert_cured(&[&product("S11"), USE, EXIT], "24 cycles", &[(0, &product("S0 Y"))]);
    assert_cured(&[&product("S8"), "S15 Y: NOP", USE, EXIT], "24 cycles", &[(0, &product("S9"))]);
}

#[test]
fn some_instructions_have_a_least_stall() {
    for (line, cured) in
        [("S4: EXIT", EXIT), ("S5: MEMBAR.ALL.GPU", "S6: MEMBAR.ALL.GPU"), ("S15 Y: ERRBAR", "S0 Y: ERRBAR")]
    {
        assert_cured(&[line, EXIT], "stalls for less", &[(0, cured)]);
    }
    for next in ["S1: LDS R0, [R2]", "S1: WARPGROUP.ARRIVE"] {
        assert_cured(&["S1: BAR.SYNC 0x0", next, EXIT], "6 cycles", &[(0, "S6: BAR.SYNC 0x0")]);
    }
}

#[test]
fn some_waits_are_for_no_register() {
    for (first, second, problem) in [
        ("S2 W0: FENCE.VIEW.ASYNC.S", "BAR.SYNC 0x0", "overtake a fence"),
        ("S6 R0: MEMBAR.ALL.CTA", "FENCE.VIEW.ASYNC.S", "overtake a memory barrier"),
        ("S2 W0: SYNCS.EXCH.64 URZ, [UR4], UR6", "BAR.SYNC 0x0", "barrier object"),
        ("S2 W0: SHFL.IDX PT, R0, R1, 0x0, 0x1f", "ENDCOLLECTIVE", "shuffle"),
        ("S2 R0: UBLKPF.L2 [UR4], UR6", "EXIT", "ends the thread"),
    ] {
        assert_cured(&[first, &format!("S6: {second}"), EXIT], problem, &[(1, &format!("S6 B0: {second}"))]);
    }
    let shrink = |wait: &str| format!("S0 Y{wait}: USETMAXREG.DEALLOC.CTAPOOL 0x18");
    assert_cured(&["S2 W0: LDS R24, [R0]", &shrink(""), EXIT], "needs `R24`", &[(1, &shrink(" B0"))]);
    assert_clean(&["S2 W0: LDS R23, [R0]", &shrink(""), EXIT]);
}

#[test]
fn a_reused_register_keeps_its_value() {
    let [flagged, plain] = ["S1: FFMA R0, R2.reuse, R4, R6", "S1: FFMA R0, R2, R4, R6"];
    assert_clean(&[flagged, "S1: FFMA R2, R2, R5, R7", EXIT]);
    assert_cured(&[flagged, "S1: MOV R2, RZ", EXIT], "reuse cache", &[(0, plain)]);
    assert_cured(&[flagged, "S1: FFMA R2, R5, R2, R7", EXIT], "reuse cache", &[(0, plain)]);
    assert_cured(&["S1: FADD R2, R2.reuse, R4", EXIT], "reuse cache", &[(0, "S1: FADD R2, R2, R4")]);
    assert_cured(&[flagged, "S5: @P0 BRA end", "end:", EXIT], "ends a block", &[(0, plain)]);
    // Each half of a pair is in its own bank, and leaves that when it is read.
    let [wide, high] = ["S1: IMAD.WIDE R6, R7, R8, R4.reuse", "S1: IADD3 R5, R9, R9, R5"];
    assert_clean(&[wide, high, EXIT]);
    assert_cured(&[wide, high, "S1: MOV R4, RZ", EXIT], "writes `R4`", &[(0, &wide.replace(".reuse", ""))]);
    assert_cured(&[wide, "S1: MOV R5, RZ", EXIT], "writes `R5`", &[(0, &wide.replace(".reuse", ""))]);
    // The second source of an addition has the third place.
    assert_clean(&["S1: FADD R0, R4, R2.reuse", "S1: FFMA R2, R5, R7, R2", EXIT]);
}

#[test]
fn a_stall_that_needs_a_yield_loses_its_reuse_flags() {
    let code = ["S1: ISETP.GE.AND P0, PT, R4.reuse, RZ, PT", "S1: @P0 IADD3 R0, R4, 0x1, RZ", EXIT];
    assert_cured(&code, "13 cycles", &[(0, "S13 Y: ISETP.GE.AND P0, PT, R4, RZ, PT")]);
}

#[test]
fn each_arm_of_a_diamond_counts() {
    let code = ["S5: @P0 BRA other", LOAD, "S5: BRA end", "other:", "S2 W1: LDS R0, [R2]", "end:", WAITING_USE, EXIT];
    let finding = assert_cured(&code, "reads", &[(6, "S1 B01: IADD3 R8, R0, 0x1, RZ")]);
    assert_eq!(finding.cause.unwrap().offset, 0x30);
    let code = ["S1: DADD R0, R2, R4", "S5: @P0 BRA end", "S9: NOP", "end:", USE, EXIT];
    let finding = assert_cured(&code, "10 cycles", &[(1, "S9: @P0 BRA end")]);
    assert!(matches!(&finding.path[..], [(branch, true)] if branch.offset == 0x10), "{finding}");
}

#[test]
fn a_loop_carries_what_is_under_way() {
    let finding = assert_cured(&["top:", USE, "S2: NOP", LOAD, "S5: @P0 BRA top", EXIT], "reads", &[(1, WAITING_USE)]);
    assert!(matches!(&finding.path[..], [(branch, true)] if branch.offset == 0x30), "{finding}");
    assert_cured(&["top:", USE, "S1: DADD R0, R2, R4", "S5: @P0 BRA top", EXIT], "10", &[(3, "S9: @P0 BRA top")]);
}

#[test]
fn a_call_is_followed_there_and_back() {
    let [call, back] = ["S5: CALL.REL.NOINC callee", "S5: RET.REL.NODEC R20 0x0"];
    assert_cured(&[LOAD, call, EXIT, "callee:", USE, back], "reads", &[(4, WAITING_USE)]);
    assert_cured(&[call, USE, EXIT, "callee:", LOAD, back], "reads", &[(1, WAITING_USE)]);
    assert_clean(&[LOAD, call, USE, EXIT, "callee:", "S1 B0: NOP", back]);
    assert_cured(&[call, USE, EXIT, "callee:", "S1: DADD R0, R2, R4", back], "10", &[(5, "S9: RET.REL.NODEC R20 0x0")]);
}

#[test]
fn nothing_is_under_way_where_execution_cannot_be_followed() {
    for leave in ["CALL.ABS.NOINC R4", "BRX R4", "RET.ABS.NODEC R20 0x0"] {
        let [short, waiting, long] = ["S5", "S5 B0", "S6"].map(|code| format!("{code}: {leave}"));
        assert_cured(&[LOAD, &short, EXIT], "code that we do not see", &[(1, &waiting)]);
        assert_cured(&["S1: MOV R0, RZ", &short, EXIT], "7 cycles", &[(1, &long)]);
    }
    assert_clean(&[LOAD]);
}

#[test]
fn registers_past_the_last_belong_to_no_other_file() {
    // A `QGMMA` that writes 124 registers from R244 on.
    let product = ".long 0x58f47df3, 0x07c0383f, 0x0d703e40, 0x000fee00";
    assert_clean(&["S6: WARPGROUP.ARRIVE", product, "S1: UMOV UR4, URZ", EXIT]);
    assert_broken(&["S6: WARPGROUP.ARRIVE", product, "S1: MOV R0, R254", EXIT], "reads `R254`");
}

/// Each is from one of NVIDIA's libraries.
#[test]
fn what_ptxas_rarely_counts_on_is_accepted() {
    let [fence, flush] = ["S2 W1: FENCE.VIEW.ASYNC.S", "S1 R0: UTMACMDFLUSH"];
    assert_clean(&[fence, flush, EXIT]);
    assert_cured(
        &[fence, flush, "S1: UTMASTG.1D [UR8], [UR4]", EXIT],
        "fence",
        &[(2, "S1 B1: UTMASTG.1D [UR8], [UR4]")],
    );
    let overwritten = ["S4 W1: LDS.128 R0, [R4]", "S2 W0: LDS R0, [R4+0x18]"];
    assert_clean(&[overwritten[0], overwritten[1], WAITING_USE, EXIT]);
    assert_eq!(findings(&[overwritten[0], overwritten[1], "S1 B1: MOV R8, R0", EXIT]).len(), 1);
    assert_eq!(findings(&[overwritten[0], "S1: LDS R8, [R0]", EXIT]).len(), 1);
    assert_eq!(findings(&[overwritten[0], "S1: LDS R0, [R0]", EXIT]).len(), 1);
    assert_clean(&["S1: F2I.FLOOR.NTZ R0, R2", "S2 W0: FCHK P0, R3, 6", WAITING_USE, EXIT]);
    assert_clean(&["S1: FCHK P0, R3, 6", "S2 W0: MUFU.RCP R0, R2", "S1 B0: @P0 MOV R1, R0", EXIT]);
    assert_clean(&["S2 R1: ATOM.E.MAX.STRONG.GPU P2, RZ, desc[UR4][R2.64], R4", "S5 B1: CALL.ABS.NOINC R14", EXIT]);
    assert_clean(&["S4: DMUL R0, R2, R4", "S1: @!P0 CS2R R0, SRZ", EXIT]);
}
