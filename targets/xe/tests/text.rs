//! Both syntaxes, against known instructions and against each other.

use isa_core::Parser;
use isa_xe::{Instruction, Syntax, XeHpg};
use pretty_assertions::assert_eq;

type Xe = Instruction<XeHpg>;

fn parse(syntax: Syntax, text: &str) -> Result<Xe, isa_core::ParseError> {
    Parser::new().syntax(syntax).parse(text)
}

#[test]
fn known_instructions_print_and_parse() {
    for row in include_str!("vectors.tsv").lines().filter(|row| !row.starts_with('#')) {
        let [hex, iga, brw] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let bytes: Vec<u8> =
            (0..hex.len()).step_by(2).map(|at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap()).collect();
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
fn exact_text_gives_the_same_instruction_in_both_syntaxes() {
    let mut state: u64 = 7;
    let mut random = move || {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (state ^ state >> 32).wrapping_mul(0xbf58_476d_1ce4_e5b9).rotate_left(32)
    };
    let (mut all, mut raw) = (0, 0);
    for form in (0..Xe::form_count()).flat_map(|form| [form; 100]) {
        let Some(instruction) = Xe::sample(form, &mut random) else { continue };
        for syntax in [Syntax::Brw, Syntax::Iga] {
            let text = format!("{:#}", instruction.display().syntax(syntax));
            assert_eq!(parse(syntax, &text).expect(&text), instruction, "{text}");
            let keeps_the_rules = parse(syntax, &instruction.display().syntax(syntax).to_string()).is_ok();
            (all, raw) = (all + 1, raw + usize::from(keeps_the_rules && text.starts_with('.')));
        }
    }
    assert!(all > 150 * Xe::form_count() && raw * 100 < all, "{raw} of {all} are raw");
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
        let (start, end) = (text.find(place).unwrap(), text.rfind(place).unwrap() + place.len());
        assert!(error.span().start <= end && start <= error.span().end, "{text}: {error}");
    }
}
