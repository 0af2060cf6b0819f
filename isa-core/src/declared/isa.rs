//! The tables of one target in one syntax, with what they need of the runtime's own types.
#![allow(missing_docs)]

use core::ops::Deref;

use isa_tables::{List, Tables};

use super::{CustomType, Dialect};
use crate::operand::{Layout, RegisterRange};
use crate::text::SyntaxOptions;

/// One target in one syntax.
pub struct Isa {
    pub name: &'static str,
    pub syntax: &'static SyntaxOptions,
    pub dialect: Option<&'static dyn Dialect>,
    pub tables: Tables,
    /// The other targets of the same declaration, each with the spellings that it has and this one lacks.
    pub siblings: &'static [(&'static str, &'static str)],
    pub aliases: &'static [Alias],
    /// The size of the shortest instruction.
    pub unit: u8,
    // Cells name these by their index.
    pub customs: &'static [&'static CustomType],
    pub layouts: &'static [&'static Layout],
}

impl Isa {
    pub const EMPTY: Self = Self {
        name: "",
        syntax: &SyntaxOptions::PLAIN,
        dialect: None,
        tables: Tables::EMPTY,
        siblings: &[],
        aliases: &[],
        unit: 1,
        customs: &[],
        layouts: &[],
    };

    /// The forms that a word of a source names, in order of preference.
    #[inline]
    pub(crate) fn forms_named(&'static self, word: &str) -> Option<List<u16>> {
        self.forms_of(word.as_bytes()).or_else(|| self.forms_of(self.dialect?.stem(word)?.as_bytes()))
    }

    #[inline(always)]
    pub(crate) fn custom(&self, index: u16) -> &'static CustomType {
        self.customs[usize::from(index)]
    }
}

impl Deref for Isa {
    type Target = Tables;

    #[inline(always)]
    fn deref(&self) -> &Tables {
        &self.tables
    }
}

/// A named register whose accesses are reported as those of another. `file` is its file's `id`.
pub struct Alias {
    pub file: u32,
    pub index: u16,
    pub meaning: RegisterRange,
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
