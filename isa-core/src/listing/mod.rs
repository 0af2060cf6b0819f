//! Whole sources and whole blocks of code, with comments, labels and data.
//!
//! [`Assembler`] reads a source, and [`Disassembler`] writes one that assembles back to the same bytes.

mod addresses;
mod annotation;
mod assemble;
mod assembly;
mod characters;
mod diagnostic;
mod directive;
mod disassemble;
mod follow;
mod heading;
mod hex;
mod labels;
mod memo;
mod pasted;
mod rust;
pub(crate) mod scan;

pub use assemble::Assembler;
pub use assembly::Assembly;
pub use diagnostic::Diagnostic;
pub use disassemble::{Disassembler, Section};
pub use hex::read_hex;
pub use rust::rust_program;

/// How many errors of one source are reported.
pub const MAX_ERRORS: usize = 100;
