//! The code buffer, typed access to fields and building at run time. The bytes are llvm-mc's for gfx1200.

use isa_core::{Flow, IntoOperand};
use isa_gfx12::*;
use isa_harness::{hex, unhex};
use pretty_assertions::assert_eq;

fn message<V>(outcome: Result<V, BuildError>) -> String {
    outcome.err().expect("it is refused").to_string()
}

fn decode(text: &str) -> Instruction<Gfx1200> {
    Instruction::decode(&unhex(text)).unwrap()
}

#[test]
fn labels_reach_forward_and_backward() {
    let mut code = Code::<Gfx1200>::new();
    let top = code.label();
    let end = code.label();
    code.bind(top).unwrap();
    code.push(s_cbranch_scc1(end)).unwrap();
    code.push(v_mov_b32(v![0], 1000)).unwrap();
    code.push(s_branch(top)).unwrap();
    code.bind(end).unwrap();
    code.push(s_endpgm()).unwrap();
    let program = code.finish().unwrap();
    assert_eq!(hex(program.bytes()), "0300a2bfff02007ee8030000fcffa0bf0000b0bf");
    assert_eq!(program.offset_of(end), Some(16));
    let flows = program
        .instructions()
        .map(Result::unwrap)
        .map(|(at, it)| (it.flow(), it.targets().next().map(|by| at as i64 + by)));
    assert_eq!(
        flows.collect::<Vec<_>>(),
        [(Flow::Branch, Some(16)), (Flow::Next, None), (Flow::Jump, Some(0)), (Flow::End, None)]
    );
}

#[test]
fn label_mistakes_name_the_place() {
    let mut code = Code::<Gfx1200>::new();
    let label = code.label();
    code.push(s_nop(0)).unwrap();
    code.push(s_branch(label)).unwrap();
    assert_eq!(message(code.finish()), "at offset 0x4: label 0 is never bound");

    let mut code = Code::<Gfx1200>::new();
    assert_eq!(message(code.push(s_branch(label))), "at offset 0x0: label 0 belongs to another buffer");
    assert!(code.is_empty());
    let own = code.label();
    code.bind(own).unwrap();
    assert_eq!(message(code.bind(own)), "at offset 0x0: label 0 is bound twice");
    assert!(message(s_branch(own).build::<Gfx1200>()).contains("must be pushed"));
}

#[test]
fn a_branch_reaches_as_far_as_its_field() {
    let over = |words: usize| {
        let mut code = Code::<Gfx1200>::new();
        let far = code.label();
        code.push(s_branch(far)).unwrap();
        code.push_bytes(&vec![0; 4 * words]);
        code.bind(far).unwrap();
        code.finish()
    };
    assert_eq!(hex(&over(32767).unwrap().bytes()[..4]), "ff7fa0bf");
    assert_eq!(message(over(32768)), "at offset 0x0: the branch cannot reach label 0, 131076 bytes away");
}

#[test]
fn alignment_pads_with_s_nop() {
    let mut code = Code::<Gfx1200>::new();
    code.push(s_endpgm()).unwrap();
    assert!(message(code.align(12)).contains("power of two"));
    code.align(16).unwrap();
    assert_eq!(hex(code.finish().unwrap().bytes()), "0000b0bf000080bf000080bf000080bf");
}

#[test]
fn a_patch_changes_one_field_in_place() {
    let mut code = Code::<Gfx1200>::new();
    let load = code.push(s_load_b32(s![0], s![0:1])).unwrap();
    let copy = code.push(v_mov_b32(v![0], 1)).unwrap();
    code.patch(load, Field::Offset, -4).unwrap();
    assert!(message(code.patch(load, Field::Offset, 1 << 23)).contains("`offset` cannot be 8388608"));
    assert!(message(code.patch(copy, Field::Src0, 1000)).contains("length"));
    assert!(message(code.patch(copy, Field::Offset, 0)).contains("`offset` is not a field"));
    assert_eq!(hex(code.finish().unwrap().bytes()), "000000f4fcfffff88102007e");
}

#[test]
fn fields_are_typed_values() {
    let load = decode("420160f411000000");
    assert_eq!((load.opcode(), load.encoding()), (Opcode::SLoadB32, Encoding::Smem));
    assert_eq!(load.get(Field::Sdata), Some(s![5]));
    assert_eq!(load.get(Field::Sbase), Some(s![4:5]));
    assert_eq!(load.get(Field::Scope), Some(Scope::Sys));
    assert_eq!(load.get(Field::Offset), Some(0x11));
    assert_eq!(load.get::<Vgpr>(Field::Sdata), None);
    assert_eq!(load.with(Field::Scope, Scope::Cu).unwrap(), decode("420100f411000000"));
    assert_eq!(decode("910487bf").get_part(&[Field::Simm16, Field::Instid1]), Some(Dependency::SaluCycle1));
}

#[test]
fn a_change_cannot_take_another_operands_literal() {
    let twice = decode("000013d6ff02fe0334120000");
    assert!(message(twice.with(Field::Src0, 0x1235)).contains("one literal"));
}

#[test]
fn opcodes_and_widths_can_be_chosen_at_run_time() {
    let build = |opcode, operands: &[Operand]| Dynamic::<Gfx1200>::new(opcode, operands.iter().copied());
    let sources = [v![0].into_operand(), v![1].into_operand(), s![2].into_operand()];
    assert_eq!(Instruction::new(build(Opcode::VAddF32, &sources)).unwrap(), decode("000003d501050000"));
    assert_eq!(message(Instruction::new(build(Opcode::VAddF32, &sources[..2]))), "v_add_f32: takes 3 operands, not 2");
    assert!(
        message(Instruction::new(build(Opcode::VAndB32, &sources).with(Field::Omod, Omod::Mul2))).contains("`omod`")
    );

    let scalars = [v![0].into_operand(), s![1].into_operand(), s![2].into_operand(), s![3].into_operand()];
    let typed = message(v_fma_f32(v![0], s![1], s![2], s![3]).build::<Gfx1200>());
    assert_eq!(message(Instruction::new(build(Opcode::VFmaF32, &scalars))), typed);

    let load = |count| s_load_b96(Sgpr::span(4, count).unwrap(), s![0:1]).build::<Gfx1200>();
    assert_eq!(load(3).unwrap(), decode("00a100f4000000f8"));
    assert!(message(load(4)).contains("`sdata` cannot be s[4:7]"));
}

#[test]
fn another_generations_opcode_names_the_generation() {
    use isa_gfx9::{Gfx803, Opcode, v};
    let packed = Dynamic::<Gfx803>::new(Opcode::VPkAddF16, [v![0], v![1], v![2]].map(IntoOperand::into_operand));
    assert_eq!(message(Instruction::new(packed)), "v_pk_add_f16: gfx803 does not have this instruction");
    let text = "v_pk_add_f16 v0, v1, v2".parse::<Instruction<Gfx803>>().unwrap_err();
    assert_eq!(
        text.message(),
        "gfx803 has no instruction `v_pk_add_f16`; it exists on gfx900, gfx906, gfx908, gfx90a, gfx942 and gfx950"
    );
}

#[test]
fn a_decode_error_names_the_offset_and_the_field() {
    let error = Instruction::<Gfx1200>::decode_all(&unhex("000080bfd102007e")).find_map(Result::err).unwrap();
    assert_eq!((error.offset(), error.field()), (4, Some("src0")));
    assert!(Instruction::<Gfx1200>::decode(&unhex("ff02007e")).unwrap_err().is_truncated());
}
