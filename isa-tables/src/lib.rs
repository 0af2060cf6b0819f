//! The byte tables that the `isa!` macro writes and its runtime reads. Use it through `isa-core`: it changes with both.
//!
//! Bytes cost the compiler next to nothing, and a program no relocations. Each row is declared once, in `schema`, and
//! that declaration gives both a handle that reads it and, with the feature `write`, a struct of the cells to write.

#![no_std]
// The cells of a row are documented where their names do not say enough.
#![allow(missing_docs)]

#[cfg(feature = "write")]
extern crate alloc;

#[macro_use]
mod declare;

mod cell;
mod mnemonics;
mod names;
mod place;
#[cfg(test)]
mod place_tests;
mod schema;
mod tree;
#[cfg(feature = "write")]
pub mod write;

pub use cell::{Cell, Iter, List, Literal, Row};
pub use mnemonics::*;
pub use names::*;
pub use place::*;
pub use schema::*;
pub use tree::*;

/// The context of a value that needs none, or suits all.
pub const ANY: u8 = u8::MAX;

/// The index of something that is not there.
pub const ABSENT: u16 = u16::MAX;

/// One target in one syntax.
pub struct Tables {
    /// [`Form`] rows, sorted by opcode and then by preference.
    pub forms: &'static [u8],
    /// For each opcode the `u16` index of its first form, and then the number of forms.
    pub opcodes: &'static [u8],
    /// [`Phrase`] rows.
    pub phrases: &'static [u8],
    /// All other rows, and their lists.
    pub rows: &'static [u8],
    /// The strings that rows name, and then [`Literal::PADDING`] more bytes.
    pub strings: &'static str,
    /// The decode tree: its first [`Node`], and the others.
    pub root: u64,
    pub tree: &'static [u8],
    /// A power of two of `u32` slots, each empty or the place of a [`Spelling`] among the rows.
    pub mnemonics: &'static [u8],
    // What bytes cannot hold, and cells name by its index.
    pub conditions: &'static [Condition],
    pub numbers: &'static [Number],
    pub rules: &'static [Rules],
    pub checks: &'static [Check],
    pub groups: &'static [&'static Group],
    pub files: &'static [&'static File],
    pub marks: &'static [&'static Mark],
    pub branches: &'static [&'static Branch],
}

impl Tables {
    pub const EMPTY: Self = Self {
        forms: &[],
        opcodes: &[],
        phrases: &[],
        rows: &[],
        strings: "",
        root: 0,
        tree: &[],
        mnemonics: &[],
        conditions: &[],
        numbers: &[],
        rules: &[],
        checks: &[],
        groups: &[],
        files: &[],
        marks: &[],
        branches: &[],
    };

    #[inline(always)]
    pub fn form(&'static self, index: u16) -> Form {
        Form::at(self, self.forms, Form::LEN * usize::from(index))
    }

    #[inline]
    pub fn form_count(&self) -> u16 {
        (self.forms.len() / Form::LEN) as u16
    }

    /// The indices of an opcode's forms.
    #[inline(always)]
    pub fn opcode_forms(&self, opcode: u16) -> core::ops::Range<u16> {
        let [a, b, c, d] = *cell::array(self.opcodes, 2 * usize::from(opcode));
        u16::from_le_bytes([a, b])..u16::from_le_bytes([c, d])
    }

    #[inline(always)]
    pub fn phrase(&'static self, index: u16) -> Phrase {
        Phrase::at(self, self.phrases, Phrase::LEN * usize::from(index))
    }
}

/// Whether something holds for a word.
pub type Condition = fn(u128) -> bool;

/// A context, a count or a length that a word gives.
pub type Number = fn(u128) -> u8;

/// The message of the first rule that a word breaks.
pub type Rules = fn(u128) -> Option<&'static str>;

/// What a stored value is, in a context.
pub type Check = fn(u64, u8) -> Match;

/// Which case of a type some bits are, and which of them it uses.
#[derive(Clone, Copy)]
pub struct Match {
    pub used: u64,
    pub case: u8,
}

impl Match {
    pub const NO_CASE: u8 = u8::MAX;
    pub const NONE: Self = Self { used: 0, case: Self::NO_CASE };
    pub const WHOLE: Self = Self { used: u64::MAX, case: 0 };

    #[inline(always)]
    pub fn leaf(is_valid: bool) -> Self {
        if is_valid { Self::WHOLE } else { Self::NONE }
    }

    #[inline(always)]
    pub fn is_none(self) -> bool {
        self.case == Self::NO_CASE
    }
}
