//! Templates as flat programs, which print several times faster than their steps. The macro's `emit::program` writes them.

use super::cell::{Cell, array, row};
use super::*;

/// Each [`Op`] is sixteen bytes.
pub(crate) type Program = &'static [[u8; 16]];

/// Up to eight bytes of text, and what to do after them.
#[derive(Clone, Copy)]
pub(crate) struct Op(pub &'static Isa, pub &'static [u8; 16]);

/// Bits that lie side by side in one half of a word: the lowest, and how many.
#[derive(Clone, Copy)]
pub(crate) struct Window(pub u8, pub u8);

pub(crate) enum Action {
    Nothing,
    Mnemonic,
    /// Takes the text back unless the bit has this value.
    Flag {
        bit: u8,
        value: u8,
    },
    Unsigned(Window, Style),
    Member(Window, &'static Group),
    Register {
        window: Window,
        file: &'static File,
        count: u8,
        align: u8,
    },
    /// A field that none of the above can print.
    Value(Value, Style),
    /// Skips so many ops unless the test holds, and otherwise shows its bits.
    If(Test, u16),
    /// Skips so many ops if the bits have the test's value.
    Unless(Test, u16),
    Skip(u16),
    /// No text stands for these bits.
    Lose,
    Items(Items),
}

impl Op {
    #[inline(always)]
    pub fn text(self) -> (&'static [u8; 8], usize) {
        (array(self.1, 0), self.1[8].into())
    }

    #[inline(always)]
    pub fn action(self) -> Action {
        let Self(isa, row) = self;
        let (window, skip): (Window, u16) = (Window(row[10], row[11]), Cell::read(isa, row, 10));
        match row[9] {
            0 => Action::Nothing,
            1 => Action::Mnemonic,
            2 => Action::Flag { bit: row[10], value: row[11] },
            3 => Action::Unsigned(window, Style(row[12], row[13])),
            4 => Action::Member(window, Cell::read(isa, row, 12)),
            5 => Action::Register { window, file: Cell::read(isa, row, 12), count: row[14], align: row[15] },
            6 => Action::Value(Cell::read(isa, row, 12), Style(row[10], row[11])),
            7 => Action::If(Cell::read(isa, row, 12), skip),
            8 => Action::Unless(Cell::read(isa, row, 12), skip),
            9 => Action::Skip(skip),
            10 => Action::Lose,
            _ => Action::Items(Cell::read(isa, row, 12)),
        }
    }
}

row! {
    /// What printing needs of a field.
    Value {
        mask: u128,
        bits: Bits,
        ty: Type,
        given: Option<Number>,
        is_view: bool,
    }
}

row! {
    Test {
        mask: u128,
        value: u128,
        when: Option<Condition>,
        mode: Mode,
    }
}

row! {
    /// Programs that may each print nothing. If all do, so do the brackets.
    Items {
        open: Literal,
        separator: Literal,
        close: Literal,
        programs: List<Program>,
    }
}

row! {
    /// A stretch of a shape's template, such as one operand, whose text a listing can remember.
    Phrase {
        /// The bits that its text depends on, beside the mnemonic and the address.
        reads: u128,
        /// All ones if it has the mnemonic, and zero otherwise.
        forms: u16,
        program: Program,
    }
}

const PHRASE: usize = 24;

impl Isa {
    #[inline(always)]
    pub(crate) fn phrase(&'static self, index: u16) -> Phrase {
        Phrase(self, array::<PHRASE>(self.phrases, PHRASE * usize::from(index)))
    }
}
