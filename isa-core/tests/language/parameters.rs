//! Types and numbers that parameters choose.

isa_core::isa! {
    target Toy = "toy";

    enum Size { Nibble, Byte, Word }
    let Immediate<Width: Size, Signed: bool> = if(Width == Size::Nibble: u4, Signed: i8, Width == Size::Byte: u8);

    format Short<Width: Size, Signed: bool>: 16 {
        0..7 => opcode,
        7 => if(Signed: 1, _: 0),
        8..16 => value: Immediate<Width, Signed>,
        syntax "{mnemonic} {value}";
    }
    format Long: 24 { 0..8 => opcode, 8..24 => value: u16, syntax "{mnemonic} {value}"; }
    family Push<Width: Size, Signed: bool = false> { Short<Width, Signed> "_short", Long + 0x10 "_long" }

    Push {
        1 => nibble<Size::Nibble, Signed = true>,
        2 => signed<Size::Byte, Signed = true>,
        3 => byte<Size::Byte>,
        4 => word<Size::Word>,
    }
}

#[test]
fn the_first_arm_that_holds_is_taken() {
    for (text, bytes) in [
        ("nibble 15", &[0x81, 15][..]),
        ("nibble 16", &[0x11, 16, 0]),
        ("signed -2", &[0x82, 0xfe]),
        ("byte 200", &[0x03, 200]),
        // No arm holds, so there is no short form.
        ("word 1", &[0x14, 1, 0]),
    ] {
        assert_eq!(text.parse::<Instruction<Toy>>().unwrap().bytes().to_vec(), bytes, "{text}");
    }
}
