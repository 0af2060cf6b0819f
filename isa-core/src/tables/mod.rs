//! The tables that the macro emits and the engine reads.
#![allow(missing_docs)]

mod cell;
mod names;
mod place;
pub(crate) mod program;
mod rows;

pub(crate) use self::cell::{List, Literal};
pub use self::names::*;
pub use self::place::*;
use self::program::Program;
pub(crate) use self::rows::*;
use crate::{Cursor, Operand, RegisterRange, Text};

/// The context of a value that needs none, or suits all.
pub const ANY: u8 = u8::MAX;

/// Why a type refuses an operand. It is empty when the operand is just not of that type.
pub type Why = &'static str;

/// One target in one syntax.
pub struct Isa {
    pub name: &'static str,
    pub syntax: &'static SyntaxOptions,
    /// `Form` rows, sorted by opcode and then by preference.
    pub forms: &'static [u8],
    /// `program::Phrase` rows.
    pub phrases: &'static [u8],
    /// All other rows, and their lists.
    pub rows: &'static [u8],
    /// The strings that rows name, and then `Literal::PADDING` more bytes.
    pub strings: &'static str,
    /// The decode tree: its first `Node`, and the others.
    pub root: u64,
    pub tree: &'static [u8],
    pub mnemonics: Mnemonics,
    /// The other targets of the same declaration, each with the spellings that it has and this one lacks.
    pub siblings: &'static [(&'static str, &'static str)],
    pub aliases: &'static [Alias],
    /// The size of the shortest instruction.
    pub unit: u8,
    // What bytes cannot hold, and rows name by its index.
    pub conditions: &'static [Condition],
    pub numbers: &'static [Number],
    pub rules: &'static [Rules],
    pub checks: &'static [Check],
    pub groups: &'static [&'static Group],
    pub files: &'static [&'static File],
    pub marks: &'static [&'static Mark],
    pub branches: &'static [&'static Branch],
    pub customs: &'static [&'static CustomType],
}

/// A named register whose accesses are reported as those of another. `file` is its file's `id`.
pub struct Alias {
    pub file: u32,
    pub index: u16,
    pub meaning: RegisterRange,
}

/// Whether something holds for a word.
pub type Condition = fn(u128) -> bool;

/// A context, a count or a length that a word gives.
pub type Number = fn(u128) -> u8;

/// The message of the first rule that a word breaks.
pub type Rules = fn(u128) -> Option<&'static str>;

/// What a stored value is, in a context.
pub type Check = fn(u64, u8) -> Match;

/// A node of the decode tree, which takes one load. From the lowest bits on: a `u16` shift, a `u16` mask and a `u32`.
///
/// That window of the word, which lies in one of its halves, chooses among the nodes from the `u32` on. A leaf has no
/// mask. It has the first candidate's `Shape::check` in place of the shift, and its form or `u16::MAX` at the top.
#[derive(Clone, Copy)]
pub(crate) struct Node(pub u64);

/// An open-addressed table from lower-case spellings to forms.
#[derive(Clone, Copy)]
pub struct Mnemonics {
    /// A power of two of `u32` offsets into `entries`; zero is an empty slot.
    pub slots: &'static [u8],
    /// After one unused byte: a spelling's `u32` start in [`Isa::strings`], its `u8` length, a `u8` count, and as many
    /// `u16` forms.
    pub entries: &'static [u8],
}

pub struct SyntaxOptions {
    pub comments: &'static [&'static str],
    pub terminator: &'static str,
    pub separator: &'static str,
    pub negation: &'static str,
    pub label: [&'static str; 2],
    pub optional_commas: bool,
    pub expressions: bool,
    pub encoding_comments: bool,
}

/// A shorter encoding, which is expanded before it is read.
#[derive(Clone, Copy)]
pub struct Packing {
    /// The bit that is set both in a packed word and in its expansion.
    pub flag: u128,
    pub size: u8,
    pub expand: fn(u64) -> Option<u128>,
    /// It is faster when it is told what the word was expanded from.
    pub compress: fn(u128, Option<u64>) -> Option<u64>,
}

/// Where an operand keeps a mark. One with a group keeps its code plus one.
pub struct Mark {
    pub name: &'static str,
    pub shift: u8,
    pub width: u8,
    pub group: Option<&'static Group>,
}

/// A value of a type: its bits, which of them it decides, and the context that it needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Packed {
    pub bits: u64,
    pub known: u64,
    pub given: u8,
}

/// Which case of a type some bits are, and which of them it uses.
#[derive(Clone, Copy)]
pub struct Match {
    pub used: u64,
    pub case: u8,
}

impl Match {
    pub const NONE: Self = Self { used: 0, case: u8::MAX };
    pub const WHOLE: Self = Self { used: u64::MAX, case: 0 };

    #[inline(always)]
    pub fn leaf(valid: bool) -> Self {
        if valid { Self::WHOLE } else { Self::NONE }
    }

    #[inline(always)]
    pub fn is_none(self) -> bool {
        self.case == u8::MAX
    }
}

pub type Encoder = fn(&Operand) -> Result<Packed, Why>;

/// How to fill the shapes' fields. They are a constant, so that only programs that use them compile them.
pub type Encoders = &'static [(&'static Place, Encoder)];

pub struct CustomType {
    pub decode: fn(u64) -> Operand,
    pub print: fn(u64, &mut Text),
    pub parse: fn(&mut Cursor<'_>) -> Option<u64>,
}

/// How an integer is written: flags, and the least number of digits.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Style(pub u8, pub u8);

impl Style {
    pub const HEX: u8 = 1;
    pub const PREFIX: u8 = 2;
    pub const PLUS: u8 = 4;
    pub const UNSIGNED: u8 = 8;
    pub const ABSOLUTE: u8 = 16;
    pub const UPPER: u8 = 32;

    #[inline]
    pub fn has(self, flag: u8) -> bool {
        self.0 & flag != 0
    }

    /// A style set on a layout or union reaches the integers inside that have none.
    #[inline]
    pub fn or(self, outer: Self) -> Self {
        if self == Self(0, 0) { outer } else { self }
    }
}
