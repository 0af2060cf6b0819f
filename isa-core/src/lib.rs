//! Declare an instruction set once; get its builders, encoder, decoder, printer and parser.
//!
//! [`isa!`] takes the declarations, in the language of `docs/language.md`. This crate is what the generated code runs on, and knows no vendor:
//! [`Instruction`] decodes, prints and parses, and [`Code`] collects instructions and resolves their labels.

#![no_std]

extern crate alloc;

mod attempt;
mod builder;
mod code;
mod cursor;
mod custom;
mod draft;
mod engine;
mod error;
mod expression;
mod instruction;
pub mod listing;
mod operand;
mod reader;
mod register;
mod support;
mod tables;
mod target;
mod text;
mod writer;

pub use builder::{Build, Dynamic, Is};
pub use code::{Code, Label, Position, Program};
pub use cursor::Cursor;
pub use custom::{CUT_DOUBLE, Custom};
pub use error::{BuildError, DecodeError, ParseError};
pub use instruction::{Bytes, Instruction};
pub use isa_macros::{isa, part};
pub use operand::{FromOperand, IntoOperand, Operand, kind};
pub use reader::Parser;
pub use register::{Access, Extent, Register, RegisterRange, Role};
pub use target::{Flow, Named, Target};
pub use text::Text;
pub use writer::Display;

/// What the generated code needs. It changes with the macro, and is not for other use.
#[doc(hidden)]
pub mod __private {
    pub use crate::attempt::Attempt;
    pub use crate::builder::{Accepts, Arguments, Class, Encode, Slot};
    pub use crate::draft::*;
    pub use crate::tables::*;
    pub use crate::{BuildError, Flow, IntoOperand, Label, Operand, RegisterRange, Role, Target, kind};
}
