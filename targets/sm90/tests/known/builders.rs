//! The builders. Expected words are ptxas's, or were confirmed by nvdisasm.

use isa_harness::refusal;
use isa_sm90::*;
use pretty_assertions::assert_eq;

fn exact(builder: impl Build<Sm90a>) -> String {
    format!("{:#}", Instruction::new(builder).unwrap())
}

fn word(builder: impl Build<Sm90a>) -> u128 {
    u128::from_le_bytes(Instruction::new(builder).unwrap().bytes()[..].try_into().unwrap())
}

fn any() -> Control {
    Control::new(1)
}

#[test]
fn an_indirect_jump_takes_its_displacement_as_nvdisasm_prints_it() {
    assert!(exact(brxu(ur![4:5]).offset(-0x70).control(any())).ends_with("] BRXU UR4 -0x70"));
    assert!(exact(brx(r![4:5]).control(any())).ends_with("] BRX R4"));
}

#[test]
fn builders_give_the_words_of_ptxas() {
    assert_eq!(word(ldc(r![1], Constant::new(0, 0x28)).control(any())), 0x000fe20000000800_00000a00ff017b82);
    let thread = s2r(r![0], Special::TidX).control(Control::new(7).write_barrier(Scoreboard::Sb0));
    assert_eq!(word(thread), 0x000e2e0000002100_0000000000007919);
    let index = imad(r![0], r![3].reuse(), ur![4], r![0]).control(any().wait(1));
    assert_eq!(word(index), 0x041fe2000f8e0200_0000000403007c24);
    let compare = isetp(Compare::Ge, p![0], r![0], ur![5]).unsigned().control(Control::new(13).yields());
    assert_eq!(word(compare), 0x000fda000bf06070_0000000500007c0c);
    let load = ldg(r![2], r![2:3]).descriptor(ur![8:9]).control(Control::new(4).write_barrier(Scoreboard::Sb2));
    assert_eq!(word(load), 0x000ea8000c1e1900_0000000802027981);
    let sum = iadd3(r![0], r![10], r![0], RZ).control(Control::new(4).yields());
    assert_eq!(word(sum), 0x000fc80007ffe0ff_000000000a007210);
}

#[test]
fn one_builder_takes_every_kind_of_source_in_either_place() {
    let text = |text: String| text.split_once(' ').unwrap().1.to_owned();
    assert_eq!(text(exact(ffma(r![0], r![1], 2.0, -r![3]).control(any()))), "FFMA R0, R1, 2, -R3");
    assert_eq!(text(exact(ffma(r![0], r![1], r![2].abs(), 0.5).control(any()))), "FFMA R0, R1, |R2|, 0.5");
    assert_eq!(text(exact(ffma(r![0], r![1], r![2], -ur![4]).control(any()))), "FFMA R0, R1, R2, -UR4");
    let half = (-r![1].swizzle(Swizzle::H0H0).abs()).reuse();
    assert_eq!(text(exact(hadd2(r![0], half, 1.0).control(any()))), "HADD2 R0, -|R1|.reuse.H0_H0, 1, 1");
    let constant = Constant::new(3, 0x10);
    assert_eq!(text(exact(ffma(r![0], r![1], constant, RZ).control(any()))), "FFMA R0, R1, c[0x3][0x10], RZ");
    assert!(Instruction::<Sm90a>::new(ffma(r![0], r![1], 2.0, 0.5).control(any())).is_err());
}

#[test]
fn an_instruction_needs_a_valid_control_code() {
    assert_eq!(refusal(nop()), "nop: `control` must be given");
    assert!(refusal(nop().control(Control::new(12))).contains("stall"));
    assert!(refusal(nop().control(Control::new(16).yields())).contains("stall"));
    assert!(refusal(exit().control(any().write_barrier(Scoreboard::Sb0))).contains("write barrier"));
}

#[test]
fn registers_must_suit_the_shape_and_the_size() {
    let multiply = |d: Operand| hgmma(HgmmaShape::N64K16, Accumulator::F32, d, ur![4:7], RZ).control(any());
    let operand = isa_core::IntoOperand::into_operand;
    assert_eq!(exact(multiply(operand(r![24:55]))), "[B------:R-:W-:-:S01] HGMMA.64x64x16.F32 R24, gdesc[UR4], RZ");
    assert!(refusal(multiply(isa_core::IntoOperand::into_operand(r![24:39]))).contains("32 registers"));
    assert!(
        refusal(hgmma(HgmmaShape::N8K32, Accumulator::F32, r![24:27], ur![4:7], RZ).control(any())).contains("hgmma")
    );
    assert!(refusal(lds(r![4:5], r![0]).size(Size::B128).control(any())).contains("4 registers"));
    assert!(Reg::<2>::at(3).is_err());
}

#[test]
fn a_float_is_never_rounded() {
    assert!(refusal(fadd(r![0], r![1], 0.1f64).control(any())).contains("f32 cannot hold"));
    assert!(refusal(dadd(r![0:1], r![2:3], 0.1f64).control(any())).contains("high 32 bits"));
    assert!(refusal(hmul2(r![0], r![1], 65520.0).control(any())).contains("f16 cannot hold"));
    assert!(exact(fadd(r![0], r![1], 0.1f32).control(any())).ends_with(" 0.10000000149011611938"));
    assert!(exact(fadd(r![0], r![1], f32::from_bits(0xfff0_0000)).control(any())).ends_with(" -QNAN(0x300000)"));
}

#[test]
fn branches_reach_labels_and_print_absolute_addresses() {
    let mut code = Code::<Sm90a>::new();
    let top = code.label();
    let end = code.label();
    code.bind(top).unwrap();
    code.push(bssy(b![0], end).control(any())).unwrap();
    code.push(bra(top).guard(!p![1]).control(any())).unwrap();
    code.bind(end).unwrap();
    let program = code.finish().unwrap();
    let texts = program.instructions().map(Result::unwrap).map(|(at, it)| it.display().at(at as u64).to_string());
    assert_eq!(texts.collect::<Vec<_>>(), ["BSSY B0, 0x20", "@!P1 BRA 0x0"]);
}

#[test]
fn moves_of_predicates_use_all_of_them() {
    let names = |ranges: Vec<isa_core::RegisterRange>| ranges.iter().map(ToString::to_string).collect::<Vec<_>>();
    let save = Instruction::<Sm90a>::new(p2r(r![0], RZ, 0x7f).control(any())).unwrap();
    assert_eq!(
        (names(save.reads().collect()), names(save.writes().collect())),
        (vec!["P0..P6".into()], vec!["R0".into()])
    );
    let restore = Instruction::<Sm90a>::new(r2p(r![0], 0x7f).control(any())).unwrap();
    assert_eq!(names(restore.writes().collect()), ["P0..P6"]);
}
