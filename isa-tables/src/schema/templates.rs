//! Templates, as the parser walks them.

use crate::*;

variants! {
    Step, StepCells, StepTag {
        Text(text: Literal),
        Mnemonic,
        Field(field: Field, style: Style),
        /// Printed unless the bits have the alternative's value.
        Optional(alternative: Alternative),
        /// Printed if the bits have the alternative's value.
        Flag(alternative: Alternative),
        Choice(alternatives: List<Alternative>),
        AnyOrder(items: List<Item>),
        Bracketed(list: Bracketed),
        Glued(steps: List<Step>),
    }
}

row! {
    /// Items that may each be left out, in any order. With none of them, nothing is printed.
    Bracketed, BracketedCells {
        open: Literal,
        separator: Literal,
        close: Literal,
        items: List<Item>,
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
        mask: u128,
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
        self.set[usize::from(byte >> 3 & 15)] >> (byte & 7) & 1 != 0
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

    /// A style set on a layout or union reaches the integers inside that have none.
    #[inline]
    pub fn or(self, outer: Self) -> Self {
        if self == Self::PLAIN { outer } else { self }
    }
}
