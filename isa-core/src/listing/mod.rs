//! Whole sources and whole blocks of code, with comments, labels and data.
//!
//! [`Assembler`] reads a source, and [`Disassembler`] writes one that assembles back to the same bytes.

mod addresses;
mod annotation;
mod assemble;
mod assembler;
mod assembly;
mod characters;
mod diagnostic;
mod directive;
mod disassemble;
mod follow;
mod hex;
mod input;
mod line;
mod macros;
mod memo;
mod names;
mod output;
mod pasted;
mod raw;
mod rust;
mod scan;
mod source;
mod statement;
mod string;
mod symbolic;

pub use self::assembler::Assembler;
pub use self::assembly::Assembly;
pub use self::diagnostic::Diagnostic;
pub use self::disassemble::{Disassembler, Section};
pub use self::hex::read_hex;
pub use self::line::{Directives, Line};
pub use self::rust::rust_program;
pub use self::source::{Files, Source};
pub use self::string::Quoted;
pub use crate::declared::{Dialect, Directive, Heading, Listed};

/// How many errors of one source are reported.
pub const MAX_ERRORS: usize = 100;
