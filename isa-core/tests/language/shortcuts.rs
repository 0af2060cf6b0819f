//! The parser takes usual spellings in one step. That must not change which text means what.

isa_core::isa! {
    target Toy = "toy";
    syntax Plain = "plain" expressions;
    register Reg "r" 0..12 align(4) range("[", ":", "]") { RA = 12 "ra", RA_HI = 13 "ra.hi" }

    layout Source: 8 {
        case { 0..4 => value: Reg, 4..8 => 0, when (value != 3); }
        case { 0..2 ++ 5..7 => value: Reg only(3), 2..5 => 1, 7 => 0 }
        case { 0..7 => value: i7, 7 => 1 }
    }
    layout Moved: 8 {
        case { 2..6 => value: Reg, 0..2 => 3, 6..8 => 1 }
        case { 0..6 => value: u6 except(0), 6..8 => 2 }
    }
    format One<Operand>: 16 { 0..8 => a: Operand, 8..16 => opcode, syntax "{mnemonic} {a}"; }
    One { 1 => one<Source>, 2 => moved<Moved>, 3 => pair<Reg<2>>, 4 => quad<Reg<4>> }
}

fn operand(text: &str) -> Option<u8> {
    Some(text.parse::<Instruction<Toy>>().ok()?.bytes()[0])
}

#[test]
fn a_case_that_refuses_leaves_the_text_to_the_next() {
    assert_eq!(["one r2", "one r3", "one r4"].map(operand), [2, 0b00111, 4].map(Some));
}

#[test]
fn a_number_goes_where_its_case_has_it() {
    assert_eq!(["moved r0", "moved r11", "moved 1", "moved 63"].map(operand), [0x43, 0x6f, 0x81, 0xbf].map(Some));
    assert_eq!(["moved r12", "moved 0", "moved 64", "moved r1x", "moved 100000001"].map(operand), [None; 5]);
}

#[test]
fn a_number_may_start_an_expression_or_be_octal() {
    assert_eq!(["moved 5 + 3", "moved 2*4", "moved 010", "moved 0x8"].map(operand), [Some(0x88); 4]);
}

#[test]
fn a_name_may_go_on() {
    assert_eq!(["one ra", "one ra.hi", "one rab"].map(operand), [Some(12), Some(13), None]);
}

#[test]
fn a_range_has_its_count_and_its_alignment() {
    assert_eq!(["pair r[10:11]", "quad r[8:11]", "pair r[2 : 1+2]"].map(operand), [10, 8, 2].map(Some));
    let wrong = ["pair r[1:2]", "pair r[2:4]", "pair r[3:2]", "pair r2", "quad r[2:5]", "quad r[12:15]", "pair r[2:3"];
    assert_eq!(wrong.map(operand), [None; 7]);
}
