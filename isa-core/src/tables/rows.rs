//! The rows that describe an instruction set. The macro's `emit::tables` writes their cells in the same order.

use super::cell::{Cell, array, choices, row};
use super::*;
use crate::{Flow, Role};

row! {
    /// One encoding of one instruction.
    Form {
        /// The first word of [`value`](Self::value), where opcodes usually lie.
        lower: u32,
        shape: Shape,
        /// The form to try if this one does not match, or `u16::MAX`.
        next: u16,
        opcode: u16,
        mnemonic: Literal,
    }
}

const FORM: usize = 18;

impl Form {
    /// The fixed bits and the opcode.
    #[inline(always)]
    pub fn value(self) -> u128 {
        self.shape().upper() | u128::from(self.lower())
    }
}

impl Isa {
    #[inline(always)]
    pub(crate) fn form(&'static self, index: u16) -> Form {
        Form(self, array::<FORM>(self.forms, FORM * usize::from(index)))
    }

    #[inline]
    pub(crate) fn form_count(&self) -> u16 {
        (self.forms.len() / FORM) as u16
    }
}

row! {
    /// A format with its arguments filled in.
    Shape {
        /// A copy of the frame's, which saves decoding a load.
        fixed: u128,
        /// The rest of its forms' values. Forms that differ there have rows of their own.
        upper: u128,
        /// The length in bytes, or zero if a field is invalid.
        check: Number,
        frame: Frame,
        /// The template for printing, as the `u16` indices of its phrases.
        phrases: &'static [[u8; 2]],
        /// The template for reading, in as many stretches, which shapes share.
        template: List<List<Step>>,
        /// The length without trailing words.
        size: u8,
        encoding: u16,
        flow: Flow,
        flow_when: Option<Condition>,
        predicated: Option<Condition>,
        warns: bool,
        opcode: &'static [Piece],
        implicit: List<Implicit>,
    }
}

row! {
    /// Registers that no field names.
    Implicit {
        role: Option<Role>,
        file: &'static File,
        index: u16,
        count: u8,
        from: Option<Number>,
        covers: Option<Number>,
        when: Option<Condition>,
        keeps: Option<Condition>,
    }
}

row! {
    /// What a shape and a layout's case have in common.
    Frame {
        /// Numbers, reserved bits and the opcode.
        fixed: u128,
        /// The fixed bits and every field's default.
        default: u128,
        /// Arguments come first, in their order.
        fields: List<Field>,
        rules: Option<Rules>,
        /// Whether a valid word's text would not assemble back to it.
        lossy: Option<Condition>,
    }
}

row! {
    Field {
        mask: u128,
        bits: Bits,
        ty: Type,
        given: Option<Number>,
        usage: Usage,
        loose: bool,
        branch: Option<&'static Branch>,
        name: &'static str,
        expected: &'static str,
        conflict: Literal,
        /// If there is one, text may leave a required field out.
        warning: &'static str,
        /// The bits that go back to zero when text does that.
        clears: u128,
        mark: Option<&'static Mark>,
        has_default: bool,
        role: Option<Role>,
        covers: Option<Number>,
        from: Option<Number>,
        keeps: Option<Condition>,
        indexed: bool,
        /// Whether it is an offset to a place where execution does not go.
        is_address: bool,
        /// When builders fill it with the register count of the argument `counted`.
        counts: Option<Condition>,
        counted: u8,
        /// Its index in the `Field` enum.
        id: u16,
        /// Its index in [`Encoders`], if it is a field of a shape.
        encoder: u16,
    }
}

impl Field {
    #[inline(always)]
    pub fn get(self, word: u128) -> u64 {
        self.bits().get(word)
    }

    #[inline(always)]
    pub fn context(self, word: u128, inherited: u8) -> u8 {
        self.given().map_or(inherited, |given| given(word))
    }

    /// What its value in a word is.
    pub fn check(self, word: u128, inherited: u8) -> Match {
        self.ty().check()(self.get(word), self.context(word, inherited))
    }
}

/// How builders give a field its value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Usage {
    Argument,
    /// By a method, which must be called.
    Required,
    /// By a method that takes a value.
    Optional,
    /// By a method that takes none.
    Flag,
    /// By a mark on the operand, which may be left off if the field has a default.
    Mark,
    Fixed,
    View,
}

row! {
    Type {
        kind: Kind,
        check: Check,
        starts: Starts,
    }
}

impl Type {
    #[inline(always)]
    pub fn is_modifier(self) -> bool {
        self.1[0] == 4
    }
}

/// The characters that some text can start with, as a set of ASCII codes.
#[derive(Clone, Copy)]
pub(crate) struct Starts(&'static [u8; 16]);

impl Starts {
    #[inline(always)]
    pub fn has(self, byte: u8) -> bool {
        self.0[usize::from(byte >> 3 & 15)] >> (byte & 7) & 1 != 0
    }
}

impl Cell for Starts {
    const SIZE: usize = 16;

    #[inline(always)]
    fn read(_: &'static Isa, row: &'static [u8], at: usize) -> Self {
        Self(array(row, at))
    }
}

/// As a cell: the variant's number, its parts, and zeros.
pub(crate) enum Kind {
    Flag,
    Integer(Integer),
    List {
        width: u8,
        len: u8,
    },
    Offset(Offset),
    Modifier(&'static Group),
    /// A count of zero comes from the context.
    Register {
        file: &'static File,
        count: u8,
        bias: i16,
        align: u8,
    },
    Union(List<Type>),
    Layout(&'static Group, List<Case>),
    Custom(&'static CustomType),
}

impl Cell for Kind {
    const SIZE: usize = 9;

    #[inline(always)]
    fn read(isa: &'static Isa, row: &'static [u8], at: usize) -> Self {
        let row: &'static [u8; Self::SIZE] = array(row, at);
        match row[0] {
            0 => Self::Flag,
            1 => Self::Integer(Cell::read(isa, row, 1)),
            2 => Self::List { width: row[1], len: row[2] },
            3 => Self::Offset(Offset { width: row[1], unit: row[2], origin: row[3] }),
            4 => Self::Modifier(Cell::read(isa, row, 1)),
            5 => Self::Register {
                file: Cell::read(isa, row, 1),
                count: row[3],
                bias: Cell::read(isa, row, 4),
                align: row[6],
            },
            6 => Self::Union(Cell::read(isa, row, 1)),
            7 => Self::Layout(Cell::read(isa, row, 1), Cell::read(isa, row, 3)),
            _ => Self::Custom(Cell::read(isa, row, 1)),
        }
    }
}

row! {
    Integer {
        width: u8,
        signed: bool,
        bias: i64,
        allowed: List<Bounds>,
    }
}

row! {
    Bounds {
        least: i128,
        most: i128,
    }
}

row! {
    Case {
        frame: Frame,
        program: Program,
        steps: List<Step>,
        starts: Starts,
        given: u8,
        when: Option<Condition>,
        usage: CaseUsage,
        /// A constructor's name, and its number among those of the layout.
        name: &'static str,
        number: u8,
    }
}

/// How builders reach a case.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum CaseUsage {
    Constructor,
    Operand,
    List,
    Input,
}

/// As a cell: the variant's number, its parts, and zeros.
#[derive(Clone, Copy)]
pub(crate) enum Step {
    Text(Literal),
    Mnemonic,
    Field(Field, Style),
    /// Printed unless the bits have the alternative's value.
    Optional(Alternative),
    /// Printed if the bits have the alternative's value.
    Flag(Alternative),
    Choice(List<Alternative>),
    AnyOrder(List<List<Step>>),
    Bracketed(Bracketed),
    Glued(List<Step>),
}

impl Cell for Step {
    const SIZE: usize = 7;

    #[inline(always)]
    fn read(isa: &'static Isa, row: &'static [u8], at: usize) -> Self {
        let row: &'static [u8; Self::SIZE] = array(row, at);
        match row[0] {
            0 => Self::Text(Cell::read(isa, row, 1)),
            1 => Self::Mnemonic,
            2 => Self::Field(Cell::read(isa, row, 1), Style(row[5], row[6])),
            3 => Self::Optional(Cell::read(isa, row, 1)),
            4 => Self::Flag(Cell::read(isa, row, 1)),
            5 => Self::Choice(Cell::read(isa, row, 1)),
            6 => Self::AnyOrder(Cell::read(isa, row, 1)),
            7 => Self::Bracketed(Cell::read(isa, row, 1)),
            _ => Self::Glued(Cell::read(isa, row, 1)),
        }
    }
}

row! {
    /// Items that may each be left out, in any order. With none of them, nothing is printed.
    Bracketed {
        open: Literal,
        separator: Literal,
        close: Literal,
        items: List<List<Step>>,
    }
}

row! {
    Alternative {
        mask: u128,
        value: u128,
        steps: List<Step>,
        when: Option<Condition>,
        mode: Mode,
        starts: Starts,
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mode {
    Always,
    Exact,
    Input,
    Output,
    Listed,
}

row! {
    /// The parts of [`Bits`] that few fields have.
    Constants {
        mask: u64,
        value: u64,
        invert: u64,
    }
}

impl Cell for Bits {
    const SIZE: usize = 10;

    #[inline(always)]
    fn read(isa: &'static Isa, row: &'static [u8], at: usize) -> Self {
        let (pieces, constants): (&[Piece], Constants) = (Cell::read(isa, row, at), Cell::read(isa, row, at + 6));
        Self { pieces, constant_mask: constants.mask(), constant: constants.value(), invert: constants.invert() }
    }
}

choices! {
    Usage => [Usage::Argument, Usage::Required, Usage::Optional, Usage::Flag, Usage::Mark, Usage::Fixed, Usage::View],
    CaseUsage => [CaseUsage::Constructor, CaseUsage::Operand, CaseUsage::List, CaseUsage::Input],
    Mode => [Mode::Always, Mode::Exact, Mode::Input, Mode::Output, Mode::Listed],
    Flow => [Flow::Next, Flow::Jump, Flow::Branch, Flow::Call, Flow::Return, Flow::End],
    Option<Role> => [None, Some(Role::Read), Some(Role::Write), Some(Role::Update)],
}
