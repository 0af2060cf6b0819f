//! Exact text assembles back, however a declaration's text can be misread.

use isa_core::listing::{Assembler, Disassembler, Section};
use isa_core::verify;

isa_core::isa! {
    target Toy = "toy";
    syntax Plain = "plain" comments("#") expressions;

    register Reg "r" 0..8;
    register Tuple "t" 0..8 range("", "_t", "");
    register Like "L" 0..8;

    format Assign: 16 { 0..8 => opcode, 8..11 => d: Reg, 11..14 => a: Reg, .. => reserved, syntax "{d} = {mnemonic} {a}"; }
    format Padded: 16 { 0..8 => opcode, 8..16 => a: u8, syntax "{mnemonic} {a:03}"; }
    format Tuples: 16 { 0..8 => opcode, 8..11 => a: Tuple<2>, 11..14 => b: Tuple, .. => reserved, syntax "{mnemonic} {a}, {b}"; }
    format Direct: 16 { 0..8 => opcode, 8..16 => to: offset<8, 1, 0>, syntax "{mnemonic} {to}"; }
    format Indirect<R>: 16 { 0..8 => opcode, 8..11 => to: R, .. => reserved, syntax "{mnemonic} {to}"; }
    format Optionals: 16 { 0..8 => opcode, 8..12 => a: u4 = 0, 12..16 => b: u4 = 0, syntax "{mnemonic}" [" {a}"] [" {b}"]; }
    format Twice: 16 { 0..7 => opcode, 7..16 => a: u8 only(0..16) | (u9 + 256) only(0..256), syntax "{mnemonic} {a}"; }
    format Comment: 16 { 0..8 => opcode, 8..16 => a: u8, syntax "{mnemonic} #{a}"; }
    format Colon: 16 { 0..8 => opcode, 8..16 => a: u8, syntax "{mnemonic}:{a}"; }
    format Sum: 16 { 0..8 => opcode, 8..12 => a: u4, 12..16 => b: u4, syntax "{mnemonic} {a}+{b}"; }
    format Short: 16 { 0..8 => opcode, 8..16 => a: u8, syntax "{mnemonic} {a}"; }
    format Long: 24 { 0..8 => opcode, 8..24 => a: u16, syntax "{mnemonic} {a}"; }
    family Sized { Short, Long + 1 }

    Assign { 1 => neg }
    Padded { 2 => padded }
    Tuples { 3 => tuples }
    Direct { 4 => call, 6 => jump }
    Indirect { 5 => call<Reg>, 7 => jump<Like> }
    Optionals { 8 => optionals }
    Twice { 9 => twice }
    Comment { 10 => comment }
    Colon { 11 => colon }
    Sum { 12 => sum }
    Sized { 13 => sized }
}

fn exact(bytes: &[u8]) -> String {
    format!("{:#}", Instruction::<Toy>::decode(bytes).unwrap())
}

#[test]
fn what_can_be_read_keeps_its_text() {
    let texts = [[1, 0x24], [2, 11], [3, 0x24], [5, 6], [8, 0x32], [13, 5]].map(|bytes| exact(&bytes));
    assert_eq!(texts, ["r4 = neg r4", "padded 011", "tuples t4_t5, t4", "call r6", "optionals 2 3", "sized 5"]);
}

#[test]
fn what_would_be_misread_is_raw_data() {
    assert_eq!(exact(&[8, 0x30]), ".byte 0x08, 0x30 /* optionals 3 */");
    for bytes in [&[0x89, 0x81][..], &[10, 1], &[11, 1], &[12, 0x11], &[14, 5, 0]] {
        assert!(exact(bytes).starts_with(".byte"), "{}", exact(bytes));
    }
}

#[test]
fn verification_names_the_forms_that_never_have_text() {
    let verified = verify::<Toy>().unwrap();
    assert_eq!(
        Vec::from_iter(verified.without_text.iter().map(|it| it.0)),
        [Opcode::Colon, Opcode::Comment, Opcode::Sum]
    );
}

#[test]
fn every_word_survives_a_listing() {
    let code = Vec::from_iter((0..16).flat_map(|opcode| (0..=255).flat_map(move |operand| [opcode, operand, 4, 0xfe])));
    // The label `L2` would be read as a register.
    for code in [&code[..], &[6, 2, 6, 0]] {
        for labels in [false, true] {
            let mut text = Vec::new();
            Disassembler::<Toy>::new().labels(labels).write_section(&Section::new(code), &mut text);
            assert!(Assembler::<Toy>::new().assemble(str::from_utf8(&text).unwrap()).unwrap().bytes() == code);
        }
    }
}

mod wrongly_checked {
    isa_core::isa! {
        target Toy = "toy";
        syntax Plain = "plain" checked;
        format Optionals: 16 { 0..8 => opcode, 8..12 => a: u4 = 0, 12..16 => b: u4 = 0, syntax "{mnemonic}" [" {a}"] [" {b}"]; }
        Optionals { 8 => optionals }
    }

    #[test]
    fn verification_finds_it() {
        let mismatch = isa_core::Verifier::<Toy>::new().samples(100).run().unwrap_err();
        assert!(mismatch.to_string().contains("parsing `optionals "), "{mismatch}");
    }
}
