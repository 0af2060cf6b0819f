//! Known values, which need no tool. The distances are those that ptxas leaves.

use isa_harness::for_chips;
use isa_harness::nvidia::known::{check_vectors, distance, placed, problems};
use isa_sm100::*;
use pretty_assertions::assert_eq;

for_chips! {
    [sm_100a: isa_sm100::Sm100a, sm_120a: isa_sm100::Sm120a]
    words_print_as_nvdisasm_prints_them,
    a_uniform_constant_is_waited_for,
    uniform_registers_above_63_are_their_own,
}

fn words_print_as_nvdisasm_prints_them<T: Chip>() {
    check_vectors::<T>(include_str!("vectors.tsv"));
}

#[test]
fn what_a_chip_lacks_is_refused() {
    let takes = |text: &str| [text.parse::<Instruction<Sm100a>>().is_ok(), text.parse::<Instruction<Sm120a>>().is_ok()];
    for text in ["LDTM.x4 R4, tmem[UR4]", "UTCSHIFT.DOWN tmem[UR4]", "FMNMX3 R0, R1, R2, R3, PT"] {
        assert_eq!(takes(text), [true, false], "{text}");
    }
    for text in ["UFADD UR4, UR5, UR6", "IADD.64 R0, R2, R4", "MOV.64 R0, R2"] {
        assert_eq!(takes(text), [false, true], "{text}");
    }
    for hoppers in ["ULDC UR4, c[0x0][0x0]", "FADD R0, R1, c[0x0][0x0]", "WARPGROUP.ARRIVE"] {
        assert_eq!(takes(hoppers), [false; 2], "{hoppers}");
    }
}

fn a_uniform_constant_is_waited_for<T: Chip>() {
    let source = "[B------:R-:W-:Y:S15] LDCU UR4, c[0x0][0x380]\n[B------:R-:W-:-:S01] MOV R1, UR4";
    assert_eq!(problems::<T>(source), ["reads `UR4` before an earlier instruction has written it"]);
}

fn uniform_registers_above_63_are_their_own<T: Chip>() {
    let reading = |register: &str| {
        problems::<T>(&format!(
            "[B------:R-:W0:-:S02] LDCU UR67, c[0x0][0x380]\n[B------:R-:W-:-:S01] MOV R1, {register}"
        ))
    };
    assert_eq!(["UR67", "UR3", "URZ"].map(|register| reading(register).len()), [1, 0, 0]);
}

#[test]
fn each_chip_has_its_own_distances() {
    let both = |lines: &[&str]| [distance::<Sm100a>(lines), distance::<Sm120a>(lines)];
    assert_eq!(both(&["LOP3.LUT R0, R1, R2, RZ, 0xc0, !PT", "SHF.L.U32 R3, R0, 0x1, RZ"]), [4, 4]);
    assert_eq!(both(&["SEL R0, R1, R2, P0", "SHF.L.U32 R3, R0, 0x1, RZ"]), [4, 5]);
    assert_eq!(both(&["HMMA.16816.F32 R4, R8, R12, R4", "NOP", "FADD R0, R4, R4"]), [19, 26]);
    assert_eq!(both(&["DADD R0, R2, R4", "MOV R6, R0"]), [10, 3]);
}

#[test]
fn a_load_from_tensor_memory_is_done_before_other_threads_go_on() {
    let lines = placed::<Sm100a>("LDTM.x4 R4, tmem[UR4]\nSYNCS.ARRIVE.TRANS64.A1T0 RZ, [UR8], RZ\nEXIT");
    assert!(lines[0].contains(":W0:") && lines[1].starts_with("[B0"), "{lines:?}");
}
