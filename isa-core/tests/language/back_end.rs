//! Hints, accumulators, forms and parts, on an ISA that is no vendor's.

use isa_core::form::{Form, When};
use isa_core::{IntoOperand, Role, property};

isa_core::isa! {
    target Toy = "toy";
    register Gpr "g" 0..16 range("[", ":", "]") { STACK = 16 "sp" }
    #[hint] mark long;

    layout Number: 21 {
        .. => ignored,
        case { 0..4 => value: u4, 4 => 0 }
        case { 4 => 1, 0..4 => 0, 5..21 => value: b16, 0b1 => long: bool, when (value < 16); syntax "long({value})"; }
        case { 4 => 1, 0..4 => 0, 5..21 => value: b16 }
    }
    layout Place: 8 { 0..4 => base: Gpr only(0..16), 4..8 => shift: i4 = 0, syntax "{shift}({base})"; }

    format Load: 16 {
        shared 16..32 "it has one number";
        0..3 => opcode, 3..7 => result: write Gpr only(0..16), 7..12 ++ 16..32 => number: Number, .. => reserved,
        syntax "{mnemonic} {result}, {number}";
    }
    format Fused: 24 {
        0..3 => opcode,
        0b0 ++ 3..6 => result: write Gpr<2> only(0..16),
        8..12 => sum: read Gpr<2> only(0..8),
        12..20 => place: read Place,
        20..24 => scale: u4 = 1,
        .. => reserved,
        rule (scale != 0) "a scale cannot be zero";
        updates STACK if (scale > 8);
        accumulates sum;
        is clobbers_early; is loads if (scale > 1); is stores if (false);
        syntax "{mnemonic} {result}, {sum}, {place}" [" * {scale}"];
    }
    Load { 1 => set }
    Fused { 2 => fuse }
}

fn fused() -> Instruction<Toy> {
    "fuse g[2:3], g[2:3], -1(g7)".parse().unwrap()
}

#[test]
fn a_form_tells_what_the_declaration_says() {
    let form = Form::<Toy>::of(Opcode::Fuse).next().unwrap();
    let flags = [property::CLOBBERS_EARLY, property::LOADS, property::STORES];
    assert_eq!(flags.map(|flag| form.is(flag)), [When::Always, When::Sometimes, When::Never]);
    let classes = Vec::from_iter(form.slots().flat_map(|slot| slot.classes()));
    assert_eq!(format!("{classes:?}"), "[[result]: Gpr<2>, [sum]: Gpr<2>, [place, base]: Gpr<1>]");
    assert_eq!(Vec::from_iter(classes.iter().map(|it| it.alignment(0))), [2, 1, 1]);
    assert_eq!(Vec::from_iter(classes.iter().map(|it| it.members(0).count())), [8, 8, 16]);
    assert_eq!(Vec::from_iter(form.slots().map(|it| it.is_accumulator())), [false, true, false, false]);
    assert_eq!([0, 1, 15, 16].map(|it| form.slot(Field::Scale).unwrap().fits(it)), [false, true, true, false]);
    assert_eq!(Vec::from_iter(form.implicit().map(|it| (it.role, it.when))), [(Role::Update, When::Sometimes)]);
}

#[test]
fn accesses_tell_what_is_written_early() {
    let found = fused().accesses().into_iter().map(|it| (it.is_early, it.is_accumulator));
    assert_eq!(Vec::from_iter(found), [(true, false), (false, true), (false, false)]);
}

#[test]
fn a_part_can_be_read_and_changed() {
    let changed = fused().with_part(&[Field::Place, Field::Shift], 7).unwrap();
    assert_eq!(changed.to_string(), "fuse g[2:3], g[2:3], 7(g7)");
    assert_eq!(changed.get::<Place>(Field::Place).unwrap().get(Field::Shift), Some(7));
    assert_eq!(fused().with_part(&[Field::Place, Field::Shift], 8).unwrap_err().field(), Some("shift"));
    assert!(fused().with_part(&[], 0).is_err());
}

#[test]
fn a_patch_keeps_the_length_with_a_hint() {
    let mut code = Code::<Toy>::new();
    let position = code.push(set(Gpr::new(1).unwrap(), -300)).unwrap();
    assert_eq!(code.instruction_at(position).unwrap().get(Field::Number), Some(-300_i16));
    code.patch(position, Field::Number, 3).unwrap();
    let patched = code.instruction_at(position).unwrap();
    assert_eq!((patched.to_string(), patched.get(Field::Number)), ("set g1, long(3)".into(), Some(3)));
    assert_eq!(patched.with(Field::Number, 4).unwrap().size(), 2);
}

#[test]
fn a_dynamic_builder_refuses_more_than_any_form_takes() {
    let message = |builder: Dynamic<Toy>| Instruction::new(builder).unwrap_err().to_string();
    assert_eq!(message(Dynamic::new(Opcode::Fuse, [0.into_operand(); 9])), "fuse: takes 3 operands, not 9");
    let full = fused().to_dynamic().unwrap().with(Field::Scale, 2).with(Field::Scale, 3);
    assert_eq!(Instruction::new(full).unwrap().get(Field::Scale), Some(3));
    assert!(message(full.with(Field::Shift, 1)).contains("`shift` is not a modifier"));
}
