//! Types that two ISAs share, and how operands are shown.

use crate::{Lane, Unit, mark};

mod one {
    isa_core::isa! {
        include crate::shared;
        target One = "one";
        modifier Size: 1 { Byte ".b", Word ".w" }
        layout Source: 6 {
            case { 0..4 => value: Lane, 4 => abs: bool, 5 => neg: bool, syntax neg("-") (abs = 1 => "|{value}|" | "{value}"); }
        }
        layout Shift: 4 { case left { 0..3 => by: u3, 3 => 0, syntax "lsl #{by}"; } }
        format Alu: 24 {
            0..8 => opcode, 8..14 => a: Source, 14 => size: Size, 16..20 => shift: Shift, .. => reserved,
            is unit = Unit::Alu;
            syntax "{mnemonic}{size} {a}, {shift}";
        }
        Alu { 1 => mov }
    }
}

mod two {
    isa_core::isa! {
        include crate::shared;
        target Two = "two";
        format Load: 16 { 0..8 => opcode, 8..12 => a: Lane, 12..16 => 0, is unit = Unit::Memory; syntax "{mnemonic} {a}"; }
        Load { 1 => load }
    }
}

#[test]
fn shared_types_are_the_same_in_both() {
    let lane = two::Lane::new(3).unwrap();
    let moved = one::mov(one::Size::Word, -lane.abs(), one::Shift::left(2)).build::<one::One>().unwrap();
    let loaded = two::load(lane).build::<two::Two>().unwrap();
    assert_eq!([moved.to_string(), loaded.to_string()], ["mov.w -|v3|, lsl #2", "load v3"]);
    assert_eq!(
        [moved.property(crate::property::UNIT), loaded.property(two::property::UNIT)],
        [Some(Unit::Alu), Some(Unit::Memory)]
    );
}

#[test]
fn an_operand_shows_as_its_text() {
    let marked = -Lane::new(1).unwrap().abs();
    assert_eq!(format!("{marked:?} {:?} {:?}", mark::abs(2), one::Shift::left(2)), "-|v1| |2| lsl #2");
    let error = two::load(marked).build::<two::Two>().unwrap_err();
    assert_eq!(error.to_string(), "load: `a` cannot be -|v1|: it takes `Lane<1>`");
    let decoded = isa_core::Instruction::<one::One>::decode(&[1, 0x71, 2]).unwrap();
    assert_eq!(format!("{:?}", Vec::from_iter(decoded.fields())), "[(size, .w), (a, -|v1|), (shift, lsl #2)]");
}

#[test]
fn marks_and_codes_can_be_read_back() {
    let lane = two::Lane::new(3).unwrap();
    let moved = one::mov(one::Size::Word, -lane.abs(), one::Shift::left(2)).build::<one::One>().unwrap();
    let field = |field| moved.get::<isa_core::Operand>(field).unwrap();
    let marks = field(one::Field::A).marks().map(|(name, value)| (name, value.as_integer()));
    assert_eq!(Vec::from_iter(marks), [("neg", Some(1)), ("abs", Some(1))]);
    assert_eq!(field(one::Field::A).unmarked().marks().count(), 0);
    assert_eq!([one::Field::Size, one::Field::A].map(|it| field(it).as_code()), [Some(1), None]);
}

isa_core::part! { rounding {
    tags old, new;
    modifier Round: 2 { Near ".near", #[on(old)] Zero = 1 ".zero", #[on(new)] Zero = 3 ".zero" }
    format Alu: 16 { 0..8 => opcode, 8..10 => round: Round, .. => reserved, syntax "{mnemonic}{round}"; }
    Alu { 1 => add }
} }

mod old {
    isa_core::isa! { include super::rounding; target Old = "older" tags(old); }
}

mod new {
    isa_core::isa! { include super::rounding; target New = "newer" tags(new); }
}

#[test]
fn a_member_of_a_shared_part_may_have_another_code_in_another_isa() {
    assert_eq!(*old::add(old::Round::Zero).build::<old::Old>().unwrap().bytes(), [1, 1]);
    assert_eq!(*new::add(new::Round::Zero).build::<new::New>().unwrap().bytes(), [1, 3]);
}
