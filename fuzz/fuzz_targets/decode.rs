//! Any bytes can be inspected, and survive a listing.
#![no_main]

#[macro_use]
mod targets;

use isa_core::listing::{Assembler, Disassembler, Section};
use isa_core::{Instruction, Target};

fn check<T: Target>(syntax: T::Syntax, code: &[u8]) {
    if let Ok(first) = Instruction::<T>::decode(code) {
        let _ = (first.accesses(), first.fields().count(), first.targets().count(), first.to_rust(), first.explain(syntax));
    }
    let mut text = Vec::new();
    Disassembler::<T>::new().syntax(syntax).labels(code.len() % 2 == 1).write_section(&Section::new(code), &mut text);
    let text = String::from_utf8(text).expect("a listing is text");
    let assembly = Assembler::<T>::new().syntax(syntax).assemble(&text);
    assert_eq!(assembly.as_ref().map(|it| it.bytes()).ok(), Some(code), "{text}");
}

fuzz_every_target!(check);
