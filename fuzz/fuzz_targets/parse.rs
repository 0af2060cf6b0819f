//! Any file assembles or is refused, and what parses is an instruction whose exact text parses back.
#![no_main]

#[macro_use]
mod targets;

use isa_core::listing::{Assembler, read_hex};
use isa_core::{Instruction, Parser, Target};

fn check<T: Target>(syntax: T::Syntax, file: &[u8]) {
    let text = String::from_utf8_lossy(file);
    let parser = Parser::<T>::new().syntax(syntax);
    let _ = read_hex(&text, 1);
    for error in Assembler::<T>::new().syntax(syntax).assemble(&text).err().unwrap_or_default() {
        assert!(text.get(error.span()).is_some(), "{error:?}");
    }
    // The parser takes no shortcuts in a line this long.
    assert_eq!(parser.parse(&text).ok(), parser.parse(&format!("{:256}{text}", "")).ok());
    if let Ok(parsed) = parser.parse(&text) {
        assert_eq!(Instruction::decode(&parsed.bytes()), Ok(parsed));
        assert_eq!(parser.parse(&format!("{:#}", parsed.display().syntax(syntax))), Ok(parsed));
    }
}

fuzz_every_target!(check);
