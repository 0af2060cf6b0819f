//! Both syntaxes, against known instructions.

use isa_core::Parser;
use isa_harness::{rows, unhex};
use isa_xe::{Instruction, Syntax, XeHpg};
use pretty_assertions::assert_eq;

type Xe = Instruction<XeHpg>;

fn parse(syntax: Syntax, text: &str) -> Result<Xe, isa_core::ParseError> {
    Parser::new().syntax(syntax).parse(text)
}

#[test]
fn known_instructions_print_and_parse() {
    for [hex, iga, brw] in rows(crate::VECTORS, |_| true) {
        let bytes = unhex(hex);
        let instruction = Xe::decode(&bytes).unwrap();
        assert_eq!(format!("{:#}", instruction.display().syntax(Syntax::Iga)), iga);
        assert_eq!(instruction.to_string(), brw);
        for text in [iga.into(), iga.to_uppercase(), iga.to_lowercase()] {
            assert_eq!(*parse(Syntax::Iga, &text).expect(&text).bytes(), bytes, "{text}");
        }
        // The two vendors leave different values in a field of `sync` that neither prints.
        let brw = if iga.starts_with("sync") { brw.replace(" };", " DstStride };") } else { brw.into() };
        for text in [brw.clone(), brw.to_uppercase(), brw.to_lowercase()] {
            assert_eq!(*parse(Syntax::Brw, &text).expect(&text).bytes(), bytes, "{text}");
        }
    }
}

#[test]
fn a_description_may_be_left_out_but_must_agree() {
    let send = |description: &str| {
        parse(Syntax::Brw, &format!("send(8) g4UD g2UD nullUD 0x62100500 0x03000000 {description} {{ align1 1Q $0 }};"))
    };
    let full = "ugm MsgDesc: ( load, a32, d32, V1, L1STATE_L3MOCS dst_len = 1, src0_len = 1, src1_len = 0 bti ) BTI 3 base_offset 0";
    assert_eq!(send(full).unwrap(), send("ugm").unwrap());
    let changes = [
        ("load", "store"),
        ("a32", "a64"),
        ("V1", "V1, transpose"),
        ("L1STATE_L3MOCS", "L1C_L3C"),
        ("src0_len = 1", "src0_len = 2"),
        ("src1_len = 0", "src1_len = 1"),
        ("bti )", "flat )"),
        ("BTI 3", "BTI 4"),
        ("BTI 3 base_offset 0", "base_offset 0"),
        ("ugm", "hdc1"),
    ];
    for (right, wrong) in changes {
        assert!(send(&full.replace(right, wrong)).is_err(), "{wrong}");
    }
}

/// iga64 refuses each of these, but for the two numbers that it changes and the descriptor bits that it drops.
#[test]
fn what_cannot_be_encoded_is_refused() {
    for (text, place) in [
        ("mov (8|M0) r2.8<1>:ud r3.0<1;1,0>:ud", "8"),
        ("mov (3|M0) r2.0<1>:ud r3.0<1;1,0>:ud", "3"),
        ("mov (8|M0) r256.0<1>:ud r3.0<1;1,0>:ud", "r256"),
        ("mov (8|M0) r2.0<1>:ud r3.0<3;1,0>:ud", "<3"),
        ("mov (8|M0) r2.0<1>:w 70000:w", "70000"),
        ("mov (8|M0) r2.0<1>:hf 70000.0:hf", "70000"),
        ("mov (8|M0) r2.0<1>:ud r3.0<1;1,0>:ud {@1,$2}", "$2"),
        ("mov (8|M0) r2.0<1>:ud r3.0<8;8,1>:ud {Compacted}", "mov"),
        ("add (8|M0) r2.0<1>:d 1:d r3.0<1;1,0>:d", "1:d"),
        ("bfrev (8|M0) r2.0<1>:d -r3.0<1;1,0>:d", "-r3"),
        ("shl (8|M0) r2.0<1>:bf r3.0<1;1,0>:d 1:w", "shl"),
        ("mad (8|M0) r2.0<1>:f r3.0<1;0>:d r4.0<1;0>:f r5.0<1>:f", "r3"),
        ("mad (8|M0) r2.0<1>:f r3.0<2;1>:f r4.0<1;0>:f r5.0<1>:f", "<2"),
        ("(f0.0) cmp (8|M0) (eq)f0.1 null<1>:d r3.0<1;1,0>:d 1:w", "f0.1"),
        ("send.ugm (8|M0) r10 r9 r11:1 0x0 0x02180500 {@1,$2}", "@1"),
        ("send.ugm (8|M0) r10 r9 r11:3 0xC0 a0.0", "0xC0"),
    ] {
        let error = parse(Syntax::Iga, text).expect_err(text);
        let start = text.find(place).unwrap();
        let end = text.rfind(place).unwrap() + place.len();
        assert!(error.span().start <= end && start <= error.span().end, "{text}: {error}");
    }
}

/// The bits and the type are those that iga64 prints for the bytes.
#[test]
fn letter_case_does_not_change_a_float() {
    let mov = |literal: &str| parse(Syntax::Brw, &format!("mov(8) g2<1>F {literal} {{ align1 1Q }};"));
    for (spellings, meaning) in [
        (
            &["0x3F80000DF", "0x3f80000dF", "0x3f80000DF", "0x3F80000Df", "0X3F80000DF", "0x3f80000df"][..],
            "0x3F80000D:f",
        ),
        (&["0x3F80000BF", "0x3f80000BF", "0x3f80000bf"], "0x3F80000B:f"),
        (&["0x0000000DF", "0xdF", "0xDF", "0xdf", "0x0dF"], "0xD:f"),
        (&["0x3F8000DF", "0x3f8000dF", "0X3F8000DF", "0x3f8000df"], "0x3F8000D:f"),
        (&["0x3FF000000000000DDF", "0x3ff000000000000ddf", "0x3ff000000000000ddF"], "0x3FF000000000000D:df"),
        (&["0x0000000000000000DF", "0x0000000000000000df", "0x0000000000000000dF", "0x00000000DF"], "0x0:df"),
        (&["0x3C0DHF", "0x3c0dhf", "0X3c0DhF"], "0x3C0D:hf"),
        (&["0x3000000DVF", "0x3000000dvf"], "0x3000000D:vf"),
    ] {
        let expected = parse(Syntax::Iga, &format!("mov (8|M0) r2.0<1>:f {meaning}")).unwrap();
        for literal in spellings {
            assert_eq!(mov(literal).expect(literal), expected, "{literal}");
        }
    }
    for literal in ["0x0DF", "0x0df", "0X0DF", "0x1DF", "0x3f8000DF", "0x3f80BF", "0x03f80000dF"] {
        let error = mov(literal).expect_err(literal).to_string();
        assert!(error.contains("give `F` 8 digits, and `DF` 16"), "{literal}: {error}");
    }
}

#[test]
fn no_number_is_cut_to_fit() {
    for literal in [
        "0x13f800000F",
        "0x10000HF",
        "0x13ff0000000000000DF",
        "0x100000000VF",
        "0x100000000V",
        "0x100000000UV",
        "0x100000000UD",
        "-2147483649UD",
        "4294967296D",
        "-2147483649D",
        "0x10000UW",
        "-32769UW",
        "65536W",
        "-32769W",
        "0x10000000000000000UQ",
        "-9223372036854775809Q",
    ] {
        assert!(parse(Syntax::Brw, &format!("mov(8) g2<1>F {literal} {{ align1 1Q }};")).is_err(), "{literal}");
    }
    for literal in [
        "0x13F800000:f",
        "0x10000:hf",
        "0x13FF0000000000000:df",
        "1e39:f",
        "1e-46:f",
        "1e309:df",
        "1e-400:df",
        "1e-400:f",
        "qnan(0x400000):f",
        "0x100000000:vf",
        "0x100000000:v",
        "0x100000000:ud",
        "-2147483649:d",
        "0x10000:uw",
        "-32769:w",
        "18446744073709551616:uq",
        "-9223372036854775809:q",
        "r[a0.0,512]<1;1,0>:f",
        "r[a0.0,-513]<1;1,0>:f",
    ] {
        assert!(parse(Syntax::Iga, &format!("mov (8|M0) r2.0<1>:f {literal}")).is_err(), "{literal}");
    }
}
