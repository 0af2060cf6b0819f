//! What a vendor's tools print around instructions, so that their listings can be pasted.

use core::ops::Range;

/// Reads a vendor's listings. A syntax names its own with `dialect(…)`.
pub trait Dialect: Sync {
    /// What the `/* … */` comment in front of a statement says about it.
    fn leading(&self, _comment: &str) -> Option<Listed> {
        None
    }

    /// What the line comment after a statement says about it.
    fn trailing(&self, _comment: &str) -> Option<Listed> {
        None
    }

    /// What a line means that is no statement.
    fn heading<'a>(&self, _line: &'a str) -> Option<Heading<'a>> {
        None
    }

    /// What a directive of the vendor's own means. `name` is in lower case, with its dot.
    fn directive(&self, _name: &str) -> Option<Directive> {
        None
    }

    /// The mnemonic that a word stands for which is none itself, where the vendor's assembler ignores a suffix.
    fn stem<'a>(&self, _word: &'a str) -> Option<&'a str> {
        None
    }

    /// The part of an instruction's text that a linker has yet to fill in.
    fn relocated(&self, _text: &str) -> Option<Range<usize>> {
        None
    }

    /// What makes a comment of a line that starts with it.
    fn line_mark(&self) -> Option<u8> {
        None
    }

    /// Whether `name = value` is always an assignment, because no instruction starts like one.
    fn assigns(&self) -> bool {
        false
    }

    /// The value that a name has in a source for a chip, without any definition.
    fn predefined(&self, _chip: &str, _name: &str) -> Option<i64> {
        None
    }

    /// Whether a lone label in place of a number means its distance from the bits that hold it.
    fn has_relative_literals(&self) -> bool {
        false
    }

    /// Whether `target` runs the code of a listing that names another target.
    fn runs(&self, _target: &str, _named: &str) -> bool {
        false
    }
}

/// A line of a listing that is no statement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Heading<'a> {
    /// A label.
    Symbol {
        /// Where it was, if the listing says.
        address: Option<u64>,
        /// Its name.
        name: &'a str,
    },
    /// A function starts, and addresses count from it.
    Function,
    /// A section starts, with addresses of its own.
    Section,
    /// The code is for the target of this name.
    Target(&'a str),
    /// Zeros are left out, up to the next address.
    Zeros,
    /// It says nothing about the code.
    Remark,
}

/// What a vendor's directive does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Directive {
    /// It names the target, as `.target` does.
    Target,
    /// It describes an object file, and makes no code.
    Description,
    /// It starts the listing of a whole object, of which raw code takes the sections with code.
    Listing,
    /// It makes what only an object file can have.
    Object,
    /// As `Object`, and the lines up to this other directive are its text, and no statements.
    Block(&'static str),
}

/// Where a statement was.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Place {
    #[default]
    Unknown,
    At(u64),
    /// Right after the line before.
    Next,
    /// In a listing of `isa asm`, whose text is complete, and whose offsets run on across sections.
    Ours(u64),
}

/// What the comments of a listing say about a statement: where it was, and what its bytes were.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Listed {
    pub(crate) place: Place,
    /// Its first 16 bytes.
    pub(crate) bits: u128,
    pub(crate) size: u32,
}

impl Listed {
    /// A statement that was at this address.
    pub fn at(address: u64) -> Self {
        Self { place: Place::At(address), ..Self::default() }
    }

    /// A statement that followed the one before, in a listing without addresses.
    pub fn next() -> Self {
        Self { place: Place::Next, ..Self::default() }
    }

    /// Adds a little-endian word of `size` bytes.
    pub fn push(&mut self, word: u64, size: u8) {
        self.bits |= u128::from(word).checked_shl(self.size.saturating_mul(8)).unwrap_or(0);
        self.size = self.size.saturating_add(size.into());
    }

    /// Whether no comment shows its bytes.
    pub fn is_empty(&self) -> bool {
        self.size == 0
    }

    pub(crate) fn is_ours(&self) -> bool {
        matches!(self.place, Place::Ours(_))
    }

    /// Whether these are the bytes that it had.
    pub(crate) fn is_now(&self, code: &[u8]) -> bool {
        code.len() == self.size as usize && code.iter().zip(self.bits.to_le_bytes()).all(|(&now, then)| now == then)
    }
}
