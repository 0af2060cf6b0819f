//! Forms that only a `when` tells apart.

use isa_core::IntoOperand;

isa_core::isa! {
    target Toy = "toy";

    format Pair: 16 { 0..8 => opcode, 8..12 => a: u4, 12..16 => b: u4, syntax "{mnemonic} {a}, {b}"; }
    format Equal: 16 { use Pair; when (a == b); }
    format Low: 16 { use Pair; when (a < 4); }
    Pair { 1 => a_move }
    Equal { 1 => z_nop }
    Low { 1 => m_low }

    format Short: 16 { 0..8 => opcode, 8..16 => x: u8, syntax "{mnemonic} {x}"; }
    format Long: 32 { 0..8 => opcode, 8..16 => 255, 16..32 => x: u16, when (x > 254); syntax "{mnemonic} {x}"; }
    family Load { Short, Long }
    Load { 2 => load }
}

#[test]
fn a_condition_goes_first_and_then_the_order_of_declaration() {
    let opcode = |operands: u8| Instruction::<Toy>::decode(&[1, operands]).unwrap().opcode();
    assert_eq!([0x11, 0x21, 0x55, 0x65].map(opcode), [Opcode::ZNop, Opcode::MLow, Opcode::ZNop, Opcode::AMove]);
}

#[test]
fn nothing_encodes_what_decodes_as_another_instruction() {
    let errors = [
        a_move(5, 5).build::<Toy>().unwrap_err().to_string(),
        m_low(1, 1).build::<Toy>().unwrap_err().to_string(),
        Instruction::<Toy>::new(Dynamic::new(Opcode::AMove, [5.into_operand(); 2])).unwrap_err().to_string(),
        "a_move 5, 5".parse::<Instruction<Toy>>().unwrap_err().to_string(),
        a_move(5, 6).build::<Toy>().unwrap().with(Field::B, 5).unwrap_err().to_string(),
    ];
    assert!(errors.iter().all(|error| error.contains("could decode as `z_nop`")), "{errors:?}");
}

#[test]
fn a_short_form_that_could_swallow_the_next_instruction_gives_way() {
    assert_eq!(*load(254).build::<Toy>().unwrap().bytes(), [2, 254]);
    assert_eq!(*load(255).build::<Toy>().unwrap().bytes(), [2, 255, 255, 0]);
    assert_eq!(*"load 255".parse::<Instruction<Toy>>().unwrap().bytes(), [2, 255, 255, 0]);
}
