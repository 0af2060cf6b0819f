//! Declare an instruction set once; get its builders, encoder, decoder, printer and parser.
//!
//! [`isa!`] takes the declarations, in the language of `docs/language.md`. This crate is what the generated code runs
//! on, and knows no vendor: [`Instruction`] decodes, prints and parses, [`Code`] collects instructions and resolves
//! their labels, and [`verify`] tests a declaration against itself.

#![no_std]

extern crate alloc;

// One module for each job. Each uses only those above it.
mod text;

mod operand;

mod declared;

pub mod module;

mod decode;

mod encode;

mod effects;

mod parse;

mod print;

mod instruction;

pub mod form;

mod code;

pub mod listing;

mod verify;

mod generated;

pub use code::{Code, Data, FarJump, Position, Program, Sink};
pub use declared::{Custom, Dynamic, Named, Property, PropertyValue, Target, standard as property};
pub use decode::DecodeError;
pub use effects::{Access, Extent};
pub use encode::attempt::Verifiable;
pub use instruction::{Build, Bytes, Display, Instruction, Is, Parser};
pub use isa_macros::part;
pub use isa_tables::{Flow, Role};
pub use operand::{
    Address, BuildError, CUT_DOUBLE, FromOperand, IntoOperand, Label, Operand, Register, RegisterRange, RegisterType,
    kind,
};
pub use parse::ParseError;
pub use text::{Cursor, Text};
pub use verify::{Mismatch, Verified, Verifier, verify};

/// Declares an instruction set, and generates its builders, encoder, decoder, printer and parser.
///
/// `docs/language.md` is the reference.
#[macro_export]
macro_rules! isa {
    ($($declarations:tt)*) => {
        $crate::__private::expand! { [] ($crate) { $($declarations)* } }
    };
}

/// Declares registers, modifiers, marks and properties that several crates share: `types! { pub name { … } }`.
///
/// Their Rust types are made here, at the root of a crate. An [`isa!`] that includes `name` re-exports them.
#[macro_export]
macro_rules! types {
    ($($declarations:tt)*) => {
        $crate::__private::expand_types! { ($crate) $($declarations)* }
    };
}

/// What the generated code needs. It changes with the macro, and is not for other use.
#[doc(hidden)]
pub mod __private {
    pub use isa_macros::{expand, expand_types};
    pub use isa_tables::*;

    pub use crate::declared::{Alias, CustomType, Encoders, Fillers, Input, Isa, Packing};
    pub use crate::encode::attempt::*;
    pub use crate::encode::draft::*;
    pub use crate::encode::leaves::*;
    pub use crate::generated::*;
    pub use crate::instruction::build::{Accepts, Arguments, Class, Encode, Slot};
    pub use crate::operand::{Composite, Layout, NO_PARTS, OTHER_KIND, Parts, Virtual, Why};
    pub use crate::print::Placements;
    pub use crate::text::SyntaxOptions;
    pub use crate::{BuildError, IntoOperand, Label, Operand, RegisterRange, Target, kind};
}
