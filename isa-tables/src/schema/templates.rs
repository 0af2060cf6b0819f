//! Templates, as the parser walks them.

use crate::*;

variants! {
    Step, StepCells, StepTag {
        Text(text: Words),
        Mnemonic,
        Field(field: Field, style: Style),
        /// Printed unless the bits have the alternative's value.
        Optional(alternative: Alternative),
        /// Printed if the bits have the alternative's value.
        Flag(alternative: Alternative),
        Choice(alternatives: List<Alternative>),
        /// It has no text. The bits get the alternative's value, unless they are known to have another.
        Assume(alternative: Alternative),
        AnyOrder(items: Unordered),
        Bracketed(list: Bracketed),
        Glued(steps: List<Step>),
        Usual(stretch: Stretch),
    }
}

row! {
    /// Text of a template, with a quick test for when it is written just so.
    Words, WordsCells {
        /// The next eight bytes, under `mask`. For longer text, none are.
        head: u64,
        mask: u64,
        /// The least byte that may follow. After a blank, more blanks and a comma would still belong to it.
        least_next: u8,
        literal: Literal,
    }
}

impl Words {
    #[inline]
    pub fn as_str(self) -> &'static str {
        self.literal().as_str()
    }
}

row! {
    /// Items that may each be left out, in any order. With none of them, nothing is printed.
    Bracketed, BracketedCells {
        open: Words,
        separator: Words,
        close: Words,
        items: Unordered,
    }
}

row! {
    /// Items that may come in any order.
    Unordered, UnorderedCells {
        items: List<Item>,
        /// Whether each [`is_optional`](Item::is_optional), and all of their masks.
        are_optional: bool,
        mask: u64,
    }
}

impl Unordered {
    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = Item> {
        self.items().iter()
    }
}

row! {
    /// One of several that may come in any order.
    Item, ItemCells {
        steps: List<Step>,
        /// Of its text, if it has any.
        starts: Starts,
        /// Whether leaving it out only says that the bits of `mask` have their defaults.
        is_optional: bool,
        /// It matters only in a layout, which has no more bits.
        mask: u64,
    }
}

row! {
    Alternative, AlternativeCells {
        mask: u128,
        value: u128,
        steps: List<Step>,
        when: Option<Condition>,
        mode: Mode,
        starts: Starts,
    }
}

choices! {
    /// Which texts have an alternative.
    Mode {
        Always,
        /// Only the exact text prints it.
        Exact,
        /// It is only read.
        Input,
        /// It is only printed.
        Output,
        /// Only the vendor's disassembler prints it.
        Listed,
    }
}

impl Mode {
    #[inline(always)]
    pub fn is_read(self) -> bool {
        !matches!(self, Self::Output | Self::Listed)
    }

    /// Whether `Display` may print it.
    pub fn is_displayed(self) -> bool {
        !matches!(self, Self::Input | Self::Listed)
    }
}

record! {
    /// The characters that some text can start with, as a set of ASCII codes.
    Starts, StartsCells {
        set: &'static [u8; 16],
    }
}

impl Starts {
    #[inline(always)]
    pub fn has(self, byte: u8) -> bool {
        u64::from_le_bytes(self.set.as_chunks().0[usize::from(byte >> 6 & 1)]) >> (byte & 63) & 1 != 0
    }
}

record! {
    /// How an integer is written.
    #[derive(Default, PartialEq, Eq)]
    Style {
        flags: u8,
        /// The least number of digits.
        digits: u8,
    }
}

impl Style {
    pub const PLAIN: Self = Self { flags: 0, digits: 0 };
    pub const HEX: u8 = 1;
    pub const PREFIX: u8 = 2;
    pub const PLUS: u8 = 4;
    pub const UNSIGNED: u8 = 8;
    pub const ABSOLUTE: u8 = 16;
    pub const UPPER: u8 = 32;

    /// `0x` and at least so many digits.
    pub const fn hex(digits: u8) -> Self {
        Self { flags: Self::HEX | Self::PREFIX, digits }
    }

    #[inline]
    pub fn has(self, flag: u8) -> bool {
        self.flags & flag != 0
    }

    /// Whether it is hexadecimal without `0x`.
    #[inline(always)]
    pub fn is_bare_hex(self) -> bool {
        self.flags & (Self::HEX | Self::PREFIX) == Self::HEX
    }

    /// A style set on a layout or union reaches the integers inside that have none.
    #[inline]
    pub fn or(self, outer: Self) -> Self {
        if self == Self::PLAIN { outer } else { self }
    }
}
