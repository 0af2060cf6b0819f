//! Instructions of every size, and trailing words that are not four bytes. The bytes follow from the declarations.

use isa_core::{IntoOperand, Named};

isa_core::isa! {
    target Toy = "toy";

    format Bytes1: 8 { 0..8 => opcode, syntax "{mnemonic}"; }
    format Last<At> { 0..8 => opcode, (At)..(At + 8) => x: u8, .. => reserved, syntax "{mnemonic} {x}"; }
    format Bytes2: 16 { use Last<8>; }
    format Bytes3: 24 { use Last<16>; }
    format Bytes4: 32 { use Last<24>; }
    format Bytes5: 40 { use Last<32>; }
    format Bytes6: 48 { use Last<40>; }
    format Bytes7: 56 { use Last<48>; }
    format Bytes8: 64 { use Last<56>; }
    format Bytes9: 72 { use Last<64>; }
    format Bytes10: 80 { use Last<72>; }
    format Bytes11: 88 { use Last<80>; }
    format Bytes12: 96 { use Last<88>; }
    format Bytes13: 104 { use Last<96>; }
    format Bytes14: 112 { use Last<104>; }
    format Bytes15: 120 { use Last<112>; }
    format Bytes16: 128 { use Last<120>; }
    Bytes1 { 1 => bytes1 }
    Bytes2 { 2 => bytes2 }
    Bytes3 { 3 => bytes3 }
    Bytes4 { 4 => bytes4 }
    Bytes5 { 5 => bytes5 }
    Bytes6 { 6 => bytes6 }
    Bytes7 { 7 => bytes7 }
    Bytes8 { 8 => bytes8 }
    Bytes9 { 9 => bytes9 }
    Bytes10 { 10 => bytes10 }
    Bytes11 { 11 => bytes11 }
    Bytes12 { 12 => bytes12 }
    Bytes13 { 13 => bytes13 }
    Bytes14 { 14 => bytes14 }
    Bytes15 { 15 => bytes15 }
    Bytes16 { 16 => bytes16 }

    layout Number: 40 {
        case { 0..7 => value: u7, 7 => 0, 8..40 => ignored }
        case { 0..8 => 128, 8..24 => value: u16, 24..40 => ignored }
        case { 0..8 => 129, 8..40 => value: u32 }
    }
    format Load: 16 { 0..8 => opcode, shared 16..48 "one literal"; 8..48 => x: Number, syntax "{mnemonic} {x}"; }
    format Preset: 16 {
        0..8 => opcode, shared 16..48 "one literal"; 8..48 => x: Number = 0x1f480, syntax "{mnemonic}" [" {x}"];
    }
    format Cut: 32 { 0..32 => reserved, use Tail; }
    format Tail { shared 32..40 "one literal"; 32..40 => x: u8, syntax "{mnemonic} {x}"; }
    Load { 0x20 => load }
    Preset { 0x21 => preset }
    Cut { 0 => cut }
}

#[track_caller]
fn check(builder: impl Build<Toy>, text: &str, bytes: &[u8]) {
    let built = Instruction::new(builder).unwrap();
    assert_eq!(*built.bytes(), *bytes);
    let mut words = text.split(' ');
    let opcode = Opcode::from_name(words.next().unwrap()).unwrap();
    let operands = words.map(|number| number.parse::<u32>().unwrap().into_operand());
    assert_eq!(Instruction::new(Dynamic::new(opcode, operands)).unwrap(), built);
    assert_eq!(text.parse(), Ok(built));
    assert_eq!(Instruction::decode(&[bytes, &[0xff; 16]].concat()), Ok(built));
    let mut code = Code::new();
    code.push(built).unwrap();
    code.push(bytes1()).unwrap();
    assert_eq!(code.finish().unwrap().bytes(), [bytes, &[1]].concat());
}

#[test]
fn every_size_from_1_to_16() {
    check(bytes1(), "bytes1", &[1]);
    macro_rules! sizes {
        ($($builder:ident $size:literal)*) => {$(
            let bytes = [&[$size][..], &[0; $size - 2], &[7]].concat();
            check($builder(7), concat!("bytes", $size, " 7"), &bytes);
        )*};
    }
    sizes!(bytes2 2 bytes3 3 bytes4 4 bytes5 5 bytes6 6 bytes7 7 bytes8 8 bytes9 9 bytes10 10 bytes11 11 bytes12 12);
    sizes!(bytes13 13 bytes14 14 bytes15 15 bytes16 16);
}

#[test]
fn trailing_words_are_there_when_used() {
    check(load(5), "load 5", &[0x20, 5]);
    check(load(500), "load 500", &[0x20, 128, 0xf4, 1]);
    check(load(0x10000), "load 65536", &[0x20, 129, 0, 0, 1, 0]);
    check(preset(), "preset", &[0x21, 128, 0xf4, 1]);
    check(cut(9), "cut 9", &[0, 0, 0, 0, 9]);
}
