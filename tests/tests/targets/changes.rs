//! Instructions with other registers, fields and parts, and their values as typed numbers.

use isa_core::{BuildError, Instruction, IntoOperand, Operand, RegisterRange, Target};
use isa_harness::{assert_none, draw, has_text, sample_count};
use isa_tests::for_every_family;
use pretty_assertions::assert_eq;

for_every_family! {
    renaming_changes_all_registers_and_nothing_else,
    a_part_takes_the_value_that_it_is_set_to,
    a_branch_goes_where_it_is_sent,
}

fn text<T: Target>(outcome: Result<Instruction<T>, BuildError>) -> String {
    outcome.map_or_else(|error| error.to_string(), |it| it.to_string())
}

fn parsed<T: Target>(text: &str) -> Instruction<T> {
    text.parse().unwrap()
}

/// Exchanges the first two blocks of 32 registers, which keeps every alignment and bank.
fn exchanged(old: RegisterRange) -> RegisterRange {
    let (index, name) = old.__place();
    let new = old.__at((index ^ 32, name), old.count() as u8);
    if index < 64 && index % 32 + old.count() as u16 <= 32 && new.part(0, old.count()).is_ok() { new } else { old }
}

fn renaming_changes_all_registers_and_nothing_else<T: Target>() {
    let mut faults = Vec::new();
    let [mut changed, mut refused] = [0; 2];
    for old in draw::<T>(sample_count(4), has_text).concat() {
        let Ok(new) = old.rename(exchanged) else {
            refused += 1;
            continue;
        };
        changed += usize::from(new != old);
        let wanted = old.to_dynamic().unwrap().map_registers(exchanged).encoding(new.encoding());
        if Instruction::new(wanted).ok() != Some(new) && !old.is_compact() {
            faults.push(format!("{old:#} gives {new:#}, not {}", text(Instruction::new(wanted))));
        }
    }
    assert_none(faults);
    assert!(changed > Instruction::<T>::form_count() / 4 && refused * 20 < changed, "{changed} and {refused}");
}

/// The values come from another instruction of the form.
fn a_part_takes_the_value_that_it_is_set_to<T: Target>() {
    let mut faults = Vec::new();
    let mut changes = 0;
    for pair in draw::<T>(sample_count(4), has_text).iter().flat_map(|all| all.windows(2)) {
        for (path, value) in pair[1].parts().into_iter().filter(|(path, _)| path.len() > 1) {
            let own = pair[1].with_part(&path, value);
            if own.map_or_else(|error| !error.to_string().contains("that can be set"), |own| own != pair[1]) {
                faults.push(format!("{path:?} of {:#} set to itself: {}", pair[1], text(own)));
            }
            let Ok(changed) = pair[0].with_part(&path, value) else { continue };
            changes += usize::from(changed != pair[0]);
            let bare = |operand: Operand| operand.unmarked().to_string();
            let is_other = |(own, _): &(Vec<T::Field>, Operand)| !path.starts_with(own) && !own.starts_with(&path);
            let others = |it: Instruction<T>| {
                Vec::from_iter(it.parts().into_iter().filter(is_other).map(|it| (it.0, bare(it.1))))
            };
            if changed.get_part(&path).map(bare) != Some(bare(value)) || others(changed) != others(pair[0]) {
                faults.push(format!("{path:?} of {:#} set to {value}: {changed:#}", pair[0]));
            }
        }
    }
    assert_none(faults);
    assert!(changes > 0);
}

fn a_branch_goes_where_it_is_sent<T: Target>() {
    let all = draw::<T>(2, |it| has_text(it) && !it.is_compact()).concat();
    let branches = Vec::from_iter(all.into_iter().filter(|it| it.addresses().count() > 0));
    assert!(!branches.is_empty());
    for old in branches {
        let mut distances = [-64, 160].into_iter();
        let new = old.retarget(|_| distances.next().unwrap()).unwrap();
        assert_eq!(Vec::from_iter(new.addresses()), [-64, 160][..old.addresses().count()], "{old:#}");
        let mut distances = old.addresses();
        assert_eq!(new.retarget(|_| distances.next().unwrap()).unwrap(), old);
        assert!(text(old.retarget(|_| i64::MAX)).contains("cannot name a place"));
    }
}

#[test]
fn a_new_value_keeps_the_signs_and_not_the_hints() {
    use isa_gfx12::*;
    let add = v_add_f32(v![0], -v![1].abs(), mark::lit(1)).build::<Gfx1200>().unwrap();
    assert_eq!(text(add.with(Field::Src0, v![9])), "v_add_f32_e64 v0, -|v9|, lit(0x1)");
    assert_eq!(text(add.with(Field::Src0, -v![9])), "v_add_f32_e64 v0, -v9, lit(0x1)");
    assert_eq!(text(add.with_exactly(Field::Src0, v![9])), "v_add_f32_e64 v0, v9, lit(0x1)");
    assert_eq!(text(add.with(Field::Src1, v![9])), "v_add_f32_e64 v0, -|v1|, v9");
    assert_eq!(text(add.with_part(&[Field::Src0, Field::Abs], false)), "v_add_f32_e64 v0, -v1, lit(0x1)");
    let plain = add.with(Field::Src1, s![2]).unwrap();
    assert_eq!(text(plain.with_part(&[Field::Src1, Field::Neg], true)), "v_add_f32_e64 v0, -|v1|, -s2");
    assert!(text(plain.with_part(&[Field::Src1, Field::Neg], 2)).contains("neg cannot have this value"));

    // An immediate has no bit for a sign, and dropping that would change the sum.
    let add = parsed::<isa_sm90::Sm90a>("FADD R0, R1, -R2");
    assert!(text(add.with(isa_sm90::Field::B, 2.0)).contains("`b` cannot be"));
}

#[test]
fn a_sign_undoes_itself() {
    use isa_gfx12::*;
    let add = |source: Marked<Vgpr>| text(v_add_f32(v![0], source, v![2]).build::<Gfx1200>());
    assert_eq!(add(-(-v![1])), "v_add_f32_e32 v0, v1, v2");
    assert_eq!(add(-(-v![1].abs())), "v_add_f32_e64 v0, |v1|, v2");
    assert_eq!(add(-(-(-v![1]))), "v_add_f32_e64 v0, -v1, v2");
    assert_eq!((!!isa_sm90::PT).into_operand(), isa_sm90::PT.into_operand());
}

#[test]
fn fields_that_depend_on_each_other_change_together() {
    use isa_gfx12::*;
    let load = parsed::<Gfx1200>("image_load v0, [v4, v5], s[0:7] dmask:0x1 dim:SQ_RSRC_IMG_2D");
    assert!(load.with(Field::Dmask, 3).is_err() && load.with(Field::Vdata, v![0:1]).is_err());
    let wider = load.with_all([(Field::Dmask, 3.into_operand()), (Field::Vdata, v![0:1].into_operand())]);
    assert_eq!(text(wider), "image_load v[0:1], [v4, v5], s[0:7] dmask:0x3 dim:SQ_RSRC_IMG_2D");

    let addresses: Vec<RegisterRange> = load.get(Field::Vaddr).unwrap();
    assert_eq!(format!("{addresses:?}"), "[v4, v5]");
    assert!(text(load.with_part(&[Field::Vaddr, Field::Vaddr1], v![9])).contains("[v4, v9]"));
    assert!(text(load.with_part(&[Field::Vaddr, Field::Vaddr2], v![9])).contains("`vaddr2` is not a field"));
}

#[test]
fn both_halves_of_a_pair_can_be_read_and_changed() {
    use isa_gfx12::*;
    let pair = parsed::<Gfx1200>("v_dual_mul_f32 v0, v1, v2 :: v_dual_add_f32 v3, v4, v5");
    let parts = Vec::from_iter(pair.parts().iter().map(|(path, value)| format!("{path:?} {value}")));
    assert_eq!(
        parts[3..7],
        ["[second] v_dual_add_f32 v3, v4, v5", "[second, vdst] v3", "[second, src0] v4", "[second, src1] v5",]
    );
    assert_eq!(pair.constructor_of(&[Field::Second]), Some("add_f32"));
    assert!(text(pair.with_part(&[Field::Second, Field::Src0], 2.5)).ends_with("v_dual_add_f32 v3, 0x40200000, v5"));
    assert!(text(pair.with_part(&[Field::Second, Field::Src0], v![5])).contains("different banks"));
    assert!(text(pair.with_part(&[Field::Second, Field::Vdst], v![2])).contains("even"));
    let next = |old: RegisterRange| Vgpr::span(old.index() + 1, 1).unwrap();
    assert_eq!(text(pair.rename(next)), "v_dual_mul_f32 v1, v2, v3 :: v_dual_add_f32 v4, v5, v6");
}

#[test]
fn bits_without_a_type_are_read_as_what_is_asked_for() {
    use isa_gfx12::*;
    let moved = |value: Operand| v_mov_b32(v![0], value).build::<Gfx1200>().unwrap();
    for value in [0, -1, -16, -17, 65, i32::MIN, 0x3f80_0000] {
        let it = moved(value.into_operand());
        assert_eq!((it.get(Field::Src0), it.get(Field::Src0)), (Some(value), Some(value as u32)));
    }
    for value in [0.0, 1.0, 2.5, -0.1_f32, f32::INFINITY, 1e-40] {
        let it = moved(value.into_operand());
        assert_eq!((it.get(Field::Src0), it.get(Field::Src0)), (Some(value), Some(f64::from(value))));
    }
    for value in [2.5, -2f64.powi(-24)] {
        assert_eq!(v_add_f16(v![0], value, v![1]).build::<Gfx1200>().unwrap().get(Field::Src0), Some(value));
        assert_eq!(v_add_f64(v![0:1], value, v![2:3]).build::<Gfx1200>().unwrap().get(Field::Src0), Some(value));
    }
    assert_eq!(v_fmaak_f32(v![0], v![1], v![2], 2.5).build::<Gfx1200>().unwrap().get(Field::Constant), Some(2.5));

    // Here the operand has a type, or a sign that the number alone would hide.
    let unsigned = v_max_u32(v![0], u32::MAX - 16, v![1]).build::<Gfx1200>().unwrap();
    assert_eq!((unsigned.get::<i32>(Field::Src0), unsigned.get::<f64>(Field::Src0)), (None, None));
    let negated = v_add_f32(v![0], mark::neg(2.5), v![1]).encoding(Encoding::Vop3).build::<Gfx1200>().unwrap();
    assert_eq!(negated.get::<f64>(Field::Src0), None);
}

#[test]
fn a_patched_literal_stays_one() {
    use isa_gfx12::*;
    let mut code = Code::<Gfx1200>::new();
    let word = code.push(s_mov_b32(s![0], 1000)).unwrap();
    for value in [4, -1, 0, 2000] {
        code.patch(word, Field::Ssrc0, value).unwrap();
        let patched = code.instruction_at(word).unwrap();
        assert_eq!((patched.size(), patched.get(Field::Ssrc0)), (8, Some(value)));
    }
    let double = code.push(v_add_f64(v![0:1], 2.5, v![2:3])).unwrap();
    code.patch(double, Field::Src0, 1.0).unwrap();
    assert_eq!(code.instruction_at(double).unwrap().bytes()[4..], 0x3ff0_0000_u32.to_le_bytes());

    // As literals, these would be the high half of a double, and a word that may not get its sign extended.
    let long = code.push(s_mov_b64(s![0:1], 1000)).unwrap();
    assert!(code.patch(double, Field::Src0, 5).is_err() && code.patch(long, Field::Ssrc0, -5).is_err());
}

#[test]
fn a_patch_sends_a_branch_to_another_label() {
    use isa_gfx12::*;
    let mut code = Code::<Gfx1200>::new();
    let [never, end] = [code.label(), code.label()];
    let by_number = code.push(s_branch(-1)).unwrap();
    let by_label = code.push(s_cbranch_scc0(never)).unwrap();
    let nop = code.push(s_nop(0)).unwrap();
    code.bind(end).unwrap();
    code.patch(by_label, Field::Simm16, end).unwrap();
    code.patch(by_number, Field::Simm16, end).unwrap();
    assert!(code.patch(nop, Field::Simm16, end).is_err());
    assert!(code.patch(by_label, Field::Simm16, Code::<Gfx1200>::new().label()).is_err());
    let program = code.finish().unwrap();
    let targets = Instruction::<Gfx1200>::decode_all(program.bytes()).flat_map(|it| it.unwrap().1.targets());
    assert_eq!(Vec::from_iter(targets), [12, 8]);
}

#[test]
fn a_tuple_of_any_width_can_be_sliced() {
    use isa_gfx12::*;
    let tuple: RegisterRange = Sgpr::span(8, 8).unwrap();
    assert_eq!(tuple.part(2, 2).unwrap().to_string(), "s[10:11]");
    assert!(tuple.part(1, 2).is_err() && tuple.part(8, 1).is_err());
}

#[test]
fn a_control_code_can_be_read_and_added_to() {
    use isa_sm90::*;
    let control =
        Control::new(4).write_barrier(Scoreboard::Sb2).wait(0b1).also_wait(0b100).also_wait_for(Scoreboard::Sb5);
    let found: Control = nop().control(control).build::<Sm90a>().unwrap().get(Field::Control).unwrap();
    for it in [control, found] {
        assert_eq!((it.stall_cycles(), it.is_yielding(), it.wait_mask()), (Some(4), Some(false), Some(0b10_0101)));
        assert_eq!((it.write_scoreboard(), it.read_scoreboard()), (Some(Scoreboard::Sb2), Some(Scoreboard::None)));
    }
    assert_eq!(Control::new(16).stall_cycles(), None);
    assert!(nop().control(control.also_wait(64)).build::<Sm90a>().is_err());
}

#[test]
fn nvidia_copies_a_float_as_its_bits() {
    use isa_sm90::*;
    let control = Control::new(1);
    let moved = mov(r![0], 1.5_f32).control(control).build::<Sm90a>().unwrap();
    assert_eq!((moved.to_string(), moved.get(Field::B)), ("MOV R0, 0x3fc00000".into(), Some(1.5_f32)));
    assert_eq!(text(umov(ur![4], -2.0).control(control).build::<Sm90a>()), "UMOV UR4, 0xc0000000");
    assert_eq!(text(sel(r![0], r![1], 1.0, PT).control(control).build::<Sm90a>()), "SEL R0, R1, 0x3f800000, PT");
    assert!(text(mov(r![0], 0.1).control(control).build::<Sm90a>()).contains("an f32 cannot hold it exactly"));
    assert_eq!(mov(r![0], -17).control(control).build::<Sm90a>().unwrap().get(Field::B), Some(-17));
    assert!("MOV R0, 4294967296".parse::<Instruction<Sm90a>>().is_err());
}
