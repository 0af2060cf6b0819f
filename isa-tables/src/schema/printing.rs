//! Templates as flat scripts, which print several times faster than their steps.
//!
//! `" {dst}" [" offset:{offset}"]` becomes `" " Register; Unless(offset is 0, skip 1); " offset:" Unsigned`.

use crate::*;

/// [`Op`] rows.
pub type Script = &'static [[u8; Op::LEN]];

row! {
    /// A little text, and what to do after it.
    Op, OpCells {
        text: &'static [u8; Op::TEXT],
        text_len: u8,
        action: Action,
    }
}

impl Op {
    pub const TEXT: usize = 8;
}

record! {
    /// Bits that lie side by side in one half of a word.
    Window {
        low: u8,
        width: u8,
    }
}

variants! {
    Action, ActionCells, ActionTag {
        Nothing,
        Mnemonic,
        /// Takes the text back unless the bit has this value.
        Flag(bit: u8, value: bool),
        Unsigned(window: Window, style: Style),
        Member(window: Window, group: &'static Group),
        Register(window: Window, registers: Registers),
        /// A field that none of the above can print.
        Field(field: Printed, style: Style),
        /// Skips so many ops unless the test holds, and otherwise shows its bits.
        If(test: Test, skip: u16),
        /// Skips so many ops if the bits have the test's value.
        Unless(test: Test, skip: u16),
        Skip(skip: u16),
        /// No text stands for these bits.
        Lose,
        Items(items: Items),
    }
}

row! {
    /// What printing needs of a field.
    Printed, PrintedCells {
        mask: u128,
        bits: Bits,
        ty: Type,
        given: Option<Number>,
        is_view: bool,
    }
}

row! {
    Test, TestCells {
        mask: u128,
        value: u128,
        when: Option<Condition>,
        mode: Mode,
    }
}

row! {
    /// Scripts that may each print nothing. If all do, so do the brackets.
    Items, ItemsCells {
        open: Literal,
        separator: Literal,
        close: Literal,
        scripts: List<Script>,
    }
}

row! {
    /// A stretch of a shape's template, such as one operand, whose text a listing can remember.
    Phrase, PhraseCells {
        /// The bits that its text depends on, beside the mnemonic and the address.
        reads: u128,
        has_mnemonic: bool,
        script: Script,
    }
}
