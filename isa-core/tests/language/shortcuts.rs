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

/// Whatever comes first in its templates reads some of the texts that a later part would.
mod ambiguous {
    use isa_core::Instruction;
    use isa_harness::without_shortcuts;

    isa_core::isa! {
        target Toy = "toy";
        syntax Plain = "plain" expressions optional_commas negation("no");
        register Reg "r" 0..6 { RA = 6 "ra", RA_A = 7 "ra.a" }
        modifier Suffix: 2 { #[default] Bare "", A ".a", Ab ".ab", Twice ".a.a" }
        modifier Word: 2 { A "a", Ab "a b", No "noa", One "1" }
        mark neg;

        layout Typed: 8 {
            case short { 0..3 => value: u3, 3..8 => 0, syntax "{value}:a"; }
            case long { 0..5 => value: i5, 5..8 => 1, syntax "{value}:ab"; }
            case any { 0..5 => value: i5, 5..8 => 2, syntax "{value}" (":a" | ""); }
            case pair { 0..2 => first: u2, 2..5 => second: Reg, 5..8 => 3, syntax "{first},{second}"; }
            case turned { 0b0 ++ !0..5 => value: u6, 5..8 => 4, syntax "-r{value}"; }
            case twice { 0..2 & 3..5 => value: u2, 2 => 0, 5..8 => 5, syntax ".{value}"; }
        }
        layout Marked: 8 {
            case { 0..3 => value: Reg, 3..8 => 0, syntax "{value}.a"; }
            case { 0..3 => value: Reg, 3 => neg: bool, 4..8 => 1, syntax neg("-") "{value}"; when (value != 1); }
            case { 0..7 => value: i7, 7 => 1 }
        }
        layout Optional: 8 {
            case new {
                0..3 => value: Reg, 3..5 => suffix: Suffix, 5..8 => lane: u3 = 2,
                syntax "{value}{suffix}" [".{lane}"];
                rule (lane != 1 || value != 1) "not these two";
            }
        }

        format Operand<T>: 16 { 0..8 => a: T, 8..15 => opcode, 15 => b: bool, syntax "{mnemonic} {a}" b(".a"); }
        Operand { 1 => typed<Typed>, 2 => marked<Marked>, 3 => optional<Optional> }

        format Options {
            0 => a: bool, 1 => b: bool, 2 => no_a: bool, 3..6 => n: u3 = 0, 6..8 => word: Word = Word::No, 8..16 => opcode,
        }
        format Flags: 16 { use Options; syntax "{mnemonic}" a(" a") no_a(" noa") b(" a b") [" {n}"] [":{word}"]; }
        format Unordered: 16 { use Options; syntax "{mnemonic}" any([" {n}"] a(" a") [" {word}"] b(" b") no_a(".a")); }
        format Listed: 16 { use Options; syntax "{mnemonic}" list(" :" "," "."; a("a") ["{n}"] ["{word}"] b("b") no_a("r")); }
        Flags { 4 => flags }
        Unordered { 5 => unordered }
        Listed { 6 => listed }
    }

    const PIECES: [&str; 14] = ["1", "9", "0x1", "r1", "ra", "a", "A", "b", "noa", " ", ",", ".", ":", "-"];

    #[test]
    fn every_text_of_a_few_pieces_means_what_the_walk_says() {
        let mut texts = vec![String::new()];
        for _ in 0..4 {
            texts = PIECES.iter().flat_map(|piece| texts.iter().map(move |text| format!("{piece}{text}"))).collect();
            texts.push(String::new());
        }
        for mnemonic in ["typed ", "marked ", "optional ", "flags ", "unordered ", "listed :"] {
            let mut read = 0;
            for text in texts.iter().map(|text| format!("{mnemonic}{text}")) {
                let [usual, walked] = [&text, &without_shortcuts(&text)].map(|it| it.parse::<Instruction<Toy>>().ok());
                assert_eq!(usual, walked, "`{text}`");
                read += usize::from(usual.is_some());
            }
            assert!(read >= 50, "`{mnemonic}` reads only {read} texts");
        }
    }
}
