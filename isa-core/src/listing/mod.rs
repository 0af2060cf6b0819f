//! Whole sources and whole blocks of code, with comments, labels and data.
//!
//! [`Assembler`] reads a source, and [`Disassembler`] writes one that assembles back to the same bytes.

mod assemble;
mod diagnostic;
mod directive;
mod disassemble;
mod input;
mod labels;
mod memo;
mod rust;
pub(crate) mod scan;

pub use assemble::{Assembler, Assembly};
pub use diagnostic::Diagnostic;
pub use disassemble::{Disassembler, Section};
pub use input::{read_hex, read_text};
pub use rust::rust_program;

/// How many errors of one source are reported.
pub const MAX_ERRORS: usize = 100;
