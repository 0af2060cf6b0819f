//! A user's own names change nothing, and neither do those of the declarations.
#![allow(dead_code, non_camel_case_types, non_upper_case_globals, non_snake_case, unused_imports)]

use isa_core::{BuildError, Instruction};

type Result<T> = std::result::Result<T, ()>;
struct Option;
struct Some;
const value: u8 = 0;
const a: u8 = 0;
mod p {}
mod core {}

isa_core::isa! {
    target T = "t";
    register N "n" 0..8 { b = 8 "b" }
    modifier M: 1 { #[default] A "", B ".b" }
    modifier K: 1 { #[default] None "", Ok ".ok" }
    modifier Float: 1 { F "f" }
    mark neg;
    layout S: 5 { case { 0..4 => value: N, 4 => neg: bool, syntax neg("-") "{value}"; } }
    format F: 16 {
        0..8 => opcode, 8..13 => a: read S, 13 => m: M, 14 => r#type: K, 15 => reserved,
        rule (8 / (a + 1) >= 0) "never";
        syntax "{mnemonic}{m}{type} {a}";
    }
    F { 1 => r#match, 2 => _2d, 3 => __, 4 => a_1, 5 => a1 }
}

#[test]
fn common_names_are_free() {
    let built = r#match(-b).m(M::B).r#type(K::Ok).build::<T>().unwrap();
    assert_eq!((built.to_string().as_str(), &*built.bytes()), ("match.b.ok -b", &[1, 0x78][..]));
    assert_eq!(isa_core::verify::<T>().unwrap().without_text, []);
}

#[test]
fn a_declaration_can_stand_in_a_function() {
    isa_core::isa! {
        target Inner = "inner";
        register Reg "r" 0..8;
        format Step: 8 { 0..5 => opcode, 5..8 => reg: Reg, rule (reg != 7) "not r7"; syntax "{mnemonic} {reg}"; }
        Step { 1 => step }
    }
    assert_eq!(*step(Reg::new(1).unwrap()).build::<Inner>().unwrap().bytes(), [0x21]);
}
