//! What instructions do to registers and to the flow. `vendor/` compares both with nvdisasm.

use isa_core::{Extent, Flow, Role};
use isa_sm90::*;
use pretty_assertions::assert_eq;

fn parse(text: &str) -> Instruction<Sm90a> {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn writes(text: &str) -> Vec<(String, Role, Extent)> {
    let written = parse(text).accesses().into_iter().filter(|access| access.role != Role::Read);
    written.map(|access| (access.registers.to_string(), access.role, access.extent)).collect()
}

#[test]
fn any_condition_lets_a_jump_a_return_or_an_exit_go_on() {
    for (text, taken) in [
        ("EXIT {}", Flow::End),
        ("KILL {}", Flow::End),
        ("BRA {} 0x40", Flow::Jump),
        ("BRA.U {} 0x40", Flow::Jump),
        ("JMP {} 0x40", Flow::Jump),
        ("BRX {} R4 -0x10", Flow::Jump),
        ("BRXU {} UR4 -0x10", Flow::Jump),
        ("RET.REL.NODEC {} R4 0x0", Flow::Return),
        ("RET.ABS {} R4 0x0", Flow::Return),
    ] {
        let plain = text.replace("{}", "");
        assert_eq!(parse(&plain).flow(), taken, "{plain}");
        let second = |condition: &str| text.replace("{} ", &format!("{condition}, ")).replace("{}", condition);
        for text in [format!("@P1 {plain}"), format!("@!PT {plain}"), second("P2"), second("!PT")] {
            assert_eq!((parse(&text).flow(), parse(&text).flow_if_taken()), (Flow::Branch, taken), "{text}");
        }
    }
    for text in ["BRA.U UP0, 0x40", "BRA.U !UPT, 0x40", "BRA.DIV 0x40", "BRA.CONV UR4, 0x40", "BRXU.DIV UR4"] {
        assert_eq!(parse(text).flow(), Flow::Branch, "{text}");
    }
    assert_eq!(parse("@P0 CALL.REL.NOINC 0x40").flow(), Flow::Call);
}

#[test]
fn a_trap_ends_the_thread_and_an_interrupt_does_not() {
    let flows = ["BPT.TRAP 0x1", "@P0 BPT.TRAP 0x1", "BPT.INT 0x1"].map(|text| parse(text).flow());
    assert_eq!(flows, [Flow::End, Flow::Branch, Flow::Next]);
}

#[test]
fn only_a_place_where_execution_goes_is_a_target() {
    let places = |text| (parse(text).targets().collect::<Vec<_>>(), parse(text).addresses().collect::<Vec<_>>());
    for text in [
        "RET.REL.NODEC R4 0x40",
        "RET.REL UR4 0x40",
        "CALL.REL.NOINC R4 0x40",
        "BSSY B0, 0x40",
        "LEPC R4, 0x40",
        "ULEPC UR4, 0x40",
        "WARPSYNC.COLLECTIVE R2, 0x40",
        "WARPSYNC.COLLECTIVE.ALL 0x40",
    ] {
        assert_eq!(places(text), (vec![], vec![0x40]), "{text}");
    }
    for text in ["BRA 0x40", "@P0 BRA.DIV UR4, 0x40", "CALL.REL.NOINC 0x40"] {
        assert_eq!(places(text), (vec![0x40], vec![0x40]), "{text}");
    }
}

#[test]
fn a_write_that_may_leave_the_old_value_is_an_update() {
    for (text, register, extent) in [
        ("@P0 MOV R0, R1", "R0", Extent::Predicated),
        ("@!UP0 UMOV UR4, 0x1", "UR4", Extent::Predicated),
        ("@P0 ISETP.GE.AND P1, PT, R0, R1, PT", "P1", Extent::Predicated),
        ("BSSY P0, B1, 0x40", "B1", Extent::Predicated),
        ("MOV R0, R1, 0x3", "R0", Extent::Partial),
        ("R2P PR, R0, 0x7e", "P0..P6", Extent::Partial),
        ("R2P PR, R0, R127", "P0..P6", Extent::Partial),
        ("UR2UP UPR, UR4, 0x3", "UP0..UP6", Extent::Partial),
        ("TEX.LL R8, RZ, R4, R12, UR4, 0x0, 2D, 0x3", "R8", Extent::Partial),
    ] {
        assert_eq!(writes(text), [(register.into(), Role::Update, extent)], "{text}");
    }
    for (text, register) in [
        ("MOV R0, R1", "R0"),
        ("SEL R0, R1, R2, P0", "R0"),
        ("LDS.U8 R0, [R1]", "R0"),
        ("LDG.E R0, desc[UR4][R2.64], P1", "R0"),
        ("R2P PR, R0", "P0..P6"),
        ("UR2UP UPR, UR4, 0x7f", "UP0..UP6"),
    ] {
        assert_eq!(writes(text), [(register.into(), Role::Write, Extent::Whole)], "{text}");
    }
}

#[test]
fn a_clearing_move_writes_its_barrier() {
    let result = ("R0".into(), Role::Write, Extent::Whole);
    assert_eq!(writes("BMOV.32.CLEAR R0, B1"), [result.clone(), ("B1".into(), Role::Update, Extent::Whole)]);
    assert_eq!(writes("BMOV.32 R0, B1"), [result]);
    let built = Instruction::<Sm90a>::new(bmov_read(r![0], b![1]).clear().control(Control::new(1))).unwrap();
    assert_eq!(built, parse("[B------:R-:W-:-:S01] BMOV.32.CLEAR R0, B1"));
}
