//! Modifier groups and register files. Operands point to them, so they do not depend on a target's tables.

use super::ANY;
use super::cell::array;

/// A modifier group, or the identity of a layout.
pub struct Group {
    pub id: u32,
    pub name: &'static str,
    pub members: Names,
    /// For each small code, the index of its first member.
    pub by_code: &'static [u8],
}

pub struct File {
    pub id: u32,
    pub name: &'static str,
    pub prefix: &'static str,
    pub macro_name: &'static str,
    /// How many registers have numbers.
    pub numbered: u16,
    pub align: u8,
    pub range: Option<[&'static str; 3]>,
    pub names: Names,
}

/// Rows that `Name` reads, and their strings. Spellings that are only read come last.
pub struct Names(pub &'static [u8], pub &'static str);

const NAME: usize = 22;

/// One spelling of a member or of a named register.
#[derive(Clone, Copy)]
pub(crate) struct Name {
    row: &'static [u8; NAME],
    names: &'static Names,
}

impl Names {
    #[inline(always)]
    pub(crate) fn iter(&'static self) -> impl Iterator<Item = Name> {
        self.0.as_chunks().0.iter().map(move |row| Name { row, names: self })
    }
}

impl Name {
    /// The first eight bytes of the spelling, with zeros past its end.
    #[inline(always)]
    pub fn head(self) -> u64 {
        u64::from_le_bytes(*array(self.row, 0))
    }

    /// A member's code, or a register's index.
    #[inline(always)]
    pub fn code(self) -> u32 {
        u32::from_le_bytes(*array(self.row, 8))
    }

    /// A member's context, or a register's count, which is zero for any.
    #[inline(always)]
    pub fn given(self) -> u8 {
        self.row[12]
    }

    /// Whether text that starts with these eight bytes can only be this spelling, if it is this one.
    #[inline(always)]
    pub fn decides(self, word: u64) -> bool {
        let is_continued: bool = self.row[13] & 1 != 0;
        let same_bits: u32 = (word ^ self.head()).trailing_zeros();
        (same_bits == 64 || same_bits as usize >= 8 * self.len()) && !is_continued
    }

    /// Whether the register always has the same value.
    pub fn is_constant(self) -> bool {
        self.row[13] & 2 != 0
    }

    #[inline(always)]
    fn start(self) -> usize {
        u32::from_le_bytes(*array(self.row, 14)) as usize
    }

    /// The length of the spelling.
    #[inline(always)]
    pub fn len(self) -> usize {
        u16::from_le_bytes(*array(self.row, 18)).into()
    }

    #[inline(always)]
    pub fn bytes(self) -> &'static [u8] {
        &self.names.1.as_bytes()[self.start()..self.start() + self.len()]
    }

    pub fn spelling(self) -> &'static str {
        self.names.1.get(self.start()..self.start() + self.len()).unwrap_or_default()
    }

    /// Its name in Rust, which follows the spelling.
    pub fn identifier(self) -> &'static str {
        let start: usize = self.start() + self.len();
        self.names.1.get(start..start + usize::from(u16::from_le_bytes(*array(self.row, 20)))).unwrap_or_default()
    }
}

impl Group {
    #[inline]
    pub(crate) fn member(&'static self, code: u64, given: u8) -> Option<Name> {
        let first: u8 = self.by_code.get(code as usize).copied().unwrap_or(0);
        (self.members.iter().skip(first.into()))
            .find(|member| u64::from(member.code()) == code && (member.given() == ANY || member.given() == given))
    }
}

impl PartialEq for Group {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl PartialEq for File {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}
