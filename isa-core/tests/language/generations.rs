//! What differs between the targets of one declaration.

use isa_core::{Register, verify};

isa_core::isa! {
    target Old = "old";
    target New = "new" tags(modern);
    tags future;

    register Reg "r" 0..on(Old: 7, _: 15) { #[constant] RZ = on(Old: 7, _: 15) "rz" }

    enum Select { Nothing, Half }
    enum Unit { Alu, Memory }
    property unit: Unit;
    property cycles: u8;
    property loads: bool;

    layout Wait: 8 {
        #[on(Old)] { 0..2 => loads: u2 = 3, 2..6 => base: read Reg = RZ, 6..8 => 0 }
        #[on(modern)] { 4..8 => loads: u4 = 15, 0..4 => base: read Reg = RZ }
        syntax "wait" [" loads({loads})"] [" base({base})"];
    }
    layout Second: 8 {
        case add { 0..8 => 1, is unit = Unit::Alu; syntax "add"; }
        case load { 0..8 => 2, is unit = Unit::Memory; is loads; syntax "load"; }
    }

    format Alu<Kept: bool = false, Kind: Select = Select::Nothing>: 16 {
        0..8 => opcode,
        if (Kept) { 8..12 => dst: update Reg } else { 8..12 => dst: write Reg }
        if (Kind == Select::Half) { 12 => high: bool }
        .. => reserved,
        is unit = Unit::Alu;
        is cycles = 1;
        is cycles = 4 if (high);
        syntax "{mnemonic} {dst}" high(" high");
    }
    format Waits: 16 { 0..8 => opcode, 8..16 => wait: Wait, syntax "{mnemonic} {wait}"; }
    format Dual: 16 { 0..8 => opcode, 8..16 => second: Second, require (!on(Old: true, _: false)); syntax "{mnemonic} {second}"; }

    Alu by(Old, modern, future) {
        [0x01, 0x11, 0x21] => clear = on(Old: "clr") alias zero alias on(modern: wipe),
        [_, 0x12, _] => halve<Kept = true, Kind = Select::Half>,
        #[on(Old)] { 0x03 => first, 0x04 => second }
    }
    #[not(future)] {
        Waits { on(Old: 5, _: 6) => sync }
        Dual { 7 => dual }
    }
}

fn bytes<T: isa_core::Target>(builder: impl Build<T>) -> Option<Vec<u8>> {
    Some(Instruction::new(builder).ok()?.bytes().to_vec())
}

#[test]
fn both_agree_with_themselves() {
    assert_eq!(verify::<Old>().unwrap().without_text, []);
    assert_eq!(verify::<New>().unwrap().without_text, []);
    assert_eq!([Instruction::<Old>::opcode_count(), Instruction::<New>::opcode_count()], [4, 4]);
}

#[test]
fn a_named_register_is_one_value_with_a_code_on_each_target() {
    let r7 = Reg::new(7).unwrap();
    assert_eq!([bytes::<Old>(clear(RZ)), bytes::<Old>(clear(r7))], [Some(vec![0x01, 7]), None]);
    assert_eq!([bytes::<New>(clear(RZ)), bytes::<New>(clear(r7))], [Some(vec![0x11, 15]), Some(vec![0x11, 7])]);
    assert_eq!(Instruction::<Old>::decode(&[0x01, 7]).unwrap().get(Field::Dst), Some(RZ));
    assert_eq!(Instruction::<New>::decode(&[0x11, 15]).unwrap().get(Field::Dst), Some(RZ));
    assert!(!RZ.range().overlaps(r7.range()));
}

#[test]
fn a_spelling_or_an_alias_can_belong_to_one_target() {
    assert_eq!(clear(RZ).build::<Old>().unwrap().to_string(), "clr rz");
    assert_eq!(clear(RZ).build::<New>().unwrap().to_string(), "clear rz");
    assert_eq!(["zero r1", "wipe r1"].map(|text| text.parse::<Instruction<Old>>().is_ok()), [true, false]);
    assert_eq!("wipe r1".parse::<Instruction<New>>().unwrap().bytes().to_vec(), [0x11, 1]);
}

#[test]
fn a_constructor_serves_every_placement() {
    let r1 = Reg::new(1).unwrap();
    for (wait, old, new) in [
        (Wait::new(), Some(0x1f), 0xff),
        (Wait::new().loads(3), Some(0x1f), 0x3f),
        (Wait::new().base(r1).loads(2), Some(0x06), 0x21),
        (Wait::new().base(r1).loads(9), None, 0x91),
    ] {
        assert_eq!(bytes::<Old>(sync(wait)), old.map(|byte| vec![5, byte]), "{wait:?}");
        assert_eq!(bytes::<New>(sync(wait)), Some(vec![6, new]), "{wait:?}");
    }
    let decoded: Wait = Instruction::<New>::decode(&[6, 0x21]).unwrap().get(Field::Wait).unwrap();
    assert_eq!(decoded, Wait::new().base(r1).loads(2));
    assert_eq!(bytes::<Old>(sync(decoded)), Some(vec![5, 0x06]));
}

#[test]
fn properties_can_be_asked_for() {
    let [low, high] = [halve(RZ), halve(RZ).high()].map(|it| it.build::<New>().unwrap());
    assert_eq!([low, high].map(|it| it.property(property::CYCLES)), [Some(1), Some(4)]);
    assert_eq!((low.property(property::UNIT), low.is(property::LOADS)), (Some(Unit::Alu), false));
    let dual = dual(Second::load()).build::<New>().unwrap();
    assert_eq!(dual.property(property::UNIT), None);
    assert_eq!(dual.property_of(&[Field::Second], property::UNIT), Some(Unit::Memory));
    assert_eq!(dual.property_of(&[Field::Second], property::LOADS), Some(true));
}
