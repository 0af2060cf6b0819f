//! Modifier groups, register files and marks. Operands point to them, so they do not depend on a target's tables.

use crate::{ANY, Cell, Row, Tables};

/// A modifier group.
pub struct Group {
    /// The same for all targets.
    pub id: u32,
    pub name: &'static str,
    pub members: Names,
    /// For each small code, the index of its first member.
    pub by_code: &'static [u8],
}

/// A register file.
pub struct File {
    /// The same for all targets.
    pub id: u32,
    pub name: &'static str,
    pub prefix: &'static str,
    /// Those that are only read.
    pub other_prefixes: &'static [&'static str],
    pub macro_name: &'static str,
    /// How many registers have numbers.
    pub numbered: u16,
    pub align: u8,
    pub range: Option<[&'static str; 3]>,
    pub names: Names,
    /// The named registers whose codes differ between targets. An operand has an index that is the same for all.
    pub moved: &'static [Moved],
}

pub struct Moved {
    pub index: u16,
    pub code: u16,
}

/// Where an operand keeps a mark. One with a group keeps its code plus one.
pub struct Mark {
    pub name: &'static str,
    pub shift: u8,
    pub width: u8,
    pub group: Option<&'static Group>,
    /// What stands before and after the operand in text, unless it is shown as a method.
    pub text: Option<[&'static str; 2]>,
    /// The mark that was declared before it.
    pub inner: Option<&'static Mark>,
    /// Whether it leaves the operand's value as it is.
    pub is_hint: bool,
}

row! {
    NameRow, NameCells {
        /// The first eight bytes of the spelling, with zeros past its end.
        head: u64,
        /// A member's code, or a register's index.
        code: u32,
        /// A member's context, or a register's count, which is zero for any.
        context: u8,
        /// Whether the register always has the same value.
        is_constant: bool,
        /// Where the spelling is. The name in Rust follows it.
        start: u32,
        spelling_len: u16,
        identifier_len: u16,
    }
}

/// [`NameRow`]s, and their strings. Spellings that are only read come last.
pub struct Names {
    pub rows: &'static [u8],
    pub strings: &'static str,
}

/// One spelling of a member or of a named register.
#[derive(Clone, Copy)]
pub struct Name {
    row: &'static [u8; NameRow::LEN],
    names: &'static Names,
}

impl Names {
    #[inline(always)]
    pub fn iter(&'static self) -> impl Iterator<Item = Name> {
        self.rows.as_chunks().0.iter().map(move |row| Name { row, names: self })
    }
}

impl Name {
    #[inline(always)]
    pub fn row(self) -> NameRow {
        NameRow(&Tables::EMPTY, self.row)
    }

    #[inline(always)]
    pub fn code(self) -> u32 {
        self.row().code()
    }

    #[inline(always)]
    pub fn context(self) -> u8 {
        self.row().context()
    }

    /// The length of the spelling.
    #[inline(always)]
    pub fn len(self) -> usize {
        self.row().spelling_len().into()
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    #[inline(always)]
    pub fn bytes(self) -> &'static [u8] {
        let start = self.row().start() as usize;
        &self.names.strings.as_bytes()[start..start + self.len()]
    }

    pub fn spelling(self) -> &'static str {
        let start = self.row().start() as usize;
        self.names.strings.get(start..start + self.len()).unwrap_or_default()
    }

    /// Its name in Rust.
    pub fn identifier(self) -> &'static str {
        let start = self.row().start() as usize + self.len();
        self.names.strings.get(start..start + usize::from(self.row().identifier_len())).unwrap_or_default()
    }
}

impl Group {
    #[inline]
    pub fn member(&'static self, code: u64, context: u8) -> Option<Name> {
        let first = self.by_code.get(code as usize).copied().unwrap_or(0);
        (self.members.iter().skip(first.into()))
            .find(|member| u64::from(member.code()) == code && (member.context() == ANY || member.context() == context))
    }
}

/// What the first of so many registers is a multiple of, in a file that aligns them up to `limit`.
#[inline(always)]
pub const fn alignment(count: u32, limit: u8) -> u32 {
    if count.next_power_of_two() < limit as u32 { count.next_power_of_two() } else { limit as u32 }
}

impl File {
    /// The most registers that one operand names.
    pub const MAX_COUNT: u8 = ANY - 1;

    /// Whether numbered registers lie inside the file, on their alignment.
    #[inline(always)]
    pub const fn allows(&self, index: u32, count: u32, align: u8) -> bool {
        let limit = if align > self.align { align } else { self.align };
        if count == 0 || count > Self::MAX_COUNT as u32 {
            return false;
        }
        index as u64 + count as u64 <= self.numbered as u64 && index & (alignment(count, limit) - 1) == 0
    }

    #[inline]
    pub fn name_of(&'static self, index: u16, count: u8) -> Option<Name> {
        self.names.iter().find(|name| name.code() == index.into() && (name.context() == count || name.context() == 0))
    }

    /// What this target stores for a register, before any bias.
    #[inline(always)]
    pub fn code_of(&self, index: u16) -> u16 {
        self.moved.iter().find(|it| it.index == index).map_or(index, |it| it.code)
    }

    /// The register that this target stores so.
    #[inline(always)]
    pub fn index_of(&self, code: u16) -> u16 {
        self.moved.iter().find(|it| it.code == code).map_or(code, |it| it.index)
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
