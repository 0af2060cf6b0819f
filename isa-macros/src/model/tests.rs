//! The accounting of bits and the search for overlaps, against counting on small declarations.

use std::ops::Range;

use isa_harness::check;
use proptest::prelude::*;

/// Which of these messages the macro gives for the declarations. It must give none but these.
fn complaints<const N: usize>(declarations: &str, messages: [&str; N]) -> [bool; N] {
    let source = format!("[] (isa_core) {{ target Toy = \"toy\"; {declarations} }}");
    let output = crate::pipeline::isa(source.parse().unwrap()).to_string();
    let errors = Vec::from_iter(output.split("compile_error").skip(1).map(|rest| rest.split('}').next().unwrap()));
    assert!(errors.iter().all(|error| messages.iter().any(|it| error.contains(it))), "{errors:?}");
    messages.map(|message| errors.iter().any(|error| error.contains(message)))
}

fn ranges(within: Range<u32>) -> impl Strategy<Value = Range<u32>> {
    (within.clone(), within).prop_map(|(a, b)| a.min(b)..a.max(b) + 1)
}

fn meet(one: &Range<u32>, other: &Range<u32>) -> bool {
    one.clone().any(|it| other.contains(&it))
}

#[test]
fn every_bit_belongs_to_one_field() {
    check(100, [ranges(4..8), ranges(4..8)], |[a, b]| {
        let (x, y) = (a.len(), b.len());
        let format =
            format!("0..4 => opcode, {a:?} => a: u{x}, {b:?} => b: u{y}, syntax \"{{mnemonic}} {{a}} {{b}}\";");
        let found = complaints(&format!("format F: 8 {{ {format} }} F {{ 1 => op }}"), ["overlap", "nothing accounts"]);
        assert_eq!(found, [meet(&a, &b), !meet(&a, &b) && x + y < 4]);
        Ok(())
    });
}

#[test]
fn forms_with_one_opcode_are_ambiguous_if_their_fields_share_a_value() {
    check(100, [ranges(0..16), ranges(0..16)], |[a, b]| {
        let format = |name: &str, values: &Range<u32>| {
            let fields = format!("0..4 => opcode, 4..8 => x: u4 only({values:?}), syntax \"{{mnemonic}} {{x}}\";");
            format!("format {}: 8 {{ {fields} }} {0} {{ 1 => {name} }}", name.to_uppercase())
        };
        assert_eq!(complaints(&(format("a", &a) + &format("b", &b)), ["one word, such as"]), [meet(&a, &b)]);
        Ok(())
    });
}

#[test]
fn members_of_a_union_must_not_share_a_code() {
    check(100, (ranges(0..16), 0..12_u32), |(numbers, bias)| {
        let field = format!("4..8 => x: u4 only({numbers:?}) | Reg + {bias}");
        let format = format!("format F: 8 {{ 0..4 => opcode, {field}, syntax \"{{mnemonic}} {{x}}\"; }}");
        let found =
            complaints(&format!("register Reg \"r\" 0..4; {format} F {{ 1 => op }}"), ["belongs to an earlier"]);
        assert_eq!(found, [meet(&numbers, &(bias..bias + 4))]);
        Ok(())
    });
}

#[test]
fn a_raw_identifier_is_no_keyword() {
    assert_eq!(complaints("r#type Wide;", ["does not start a declaration"]), [true]);
}
