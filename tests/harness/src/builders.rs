//! What builders make, and why they refuse.

use isa_core::{Build, Code, Instruction, Parser, Program, Target};

use crate::hex;

/// The bytes that a builder makes, as hex.
#[track_caller]
pub fn built<T: Target>(builder: impl Build<T>) -> String {
    hex(&Instruction::new(builder).unwrap().bytes())
}

/// The message with which a builder must fail.
#[track_caller]
pub fn refusal<T: Target>(builder: impl Build<T>) -> String {
    Instruction::new(builder).unwrap_err().to_string()
}

/// Checks that a builder fails with a message that has these words.
#[track_caller]
pub fn refuses<T: Target>(builder: impl Build<T>, words: &str) {
    let message = refusal(builder);
    assert!(message.contains(words), "{message}");
}

/// The program with an instruction for each line.
#[track_caller]
pub fn program<T: Target>(lines: &[&str]) -> Program<T> {
    let mut code = Code::new();
    for line in lines {
        code.push(Parser::<T>::new().at(code.len() as u64).parse(line).expect(line)).unwrap();
    }
    code.finish().unwrap()
}
