//! The tables that the macro emits and the engine reads.
#![allow(missing_docs)]

pub use crate::engine::print::Printer;
use crate::{Cursor, Flow, Operand, Role, Text};

/// The context of a value that needs none, or suits all.
pub const ANY: u8 = u8::MAX;

/// Why a type refuses an operand. It is empty when the operand is just not of that type.
pub type Why = &'static str;

/// One target in one syntax.
pub struct Isa {
    pub name: &'static str,
    pub syntax: &'static SyntaxOptions,
    /// Rows that `Isa::form` reads, sorted by opcode and then by preference.
    pub forms: &'static [u8],
    pub shapes: &'static [&'static Shape],
    pub names: &'static str,
    /// An entry of the decode tree is `shift | width << 8 | target << 12`, so that each level takes one load. That window
    /// of the word chooses among the entries from `target` on. With a width of zero, `target` is a form or `u16::MAX`.
    pub root: u32,
    pub tree: &'static [u8],
    /// For each form, as a `u16`, the one to try if it does not match.
    pub next: &'static [u8],
    pub mnemonics: Mnemonics,
    /// The other targets of the same declaration, each with the spellings that it has and this one lacks.
    pub siblings: &'static [(&'static str, &'static str)],
    /// The size of the shortest instruction.
    pub unit: u8,
}

/// An open-addressed table from lower-case spellings to forms.
#[derive(Clone, Copy)]
pub struct Mnemonics {
    /// A power of two of `u32` offsets into `entries`; zero is an empty slot.
    pub slots: &'static [u8],
    /// After one unused byte: a length, the spelling, a count, and as many `u16` forms.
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
pub struct Packing {
    /// The bit that is set both in a packed word and in its expansion.
    pub flag: u128,
    pub size: u8,
    pub expand: fn(u64) -> Option<u128>,
    pub compress: fn(u128) -> Option<u64>,
}

/// One encoding of one instruction.
#[derive(Clone, Copy)]
pub struct Form {
    /// The fixed bits and the opcode.
    pub value: u128,
    pub shape: &'static Shape,
    pub opcode: u16,
    name: u32,
}

const FORM_ROW: usize = 24;

#[inline]
pub(crate) fn u16_at(bytes: &[u8], index: usize) -> u16 {
    u16::from_le_bytes([bytes[2 * index], bytes[2 * index + 1]])
}

impl Isa {
    #[inline]
    pub(crate) fn form(&self, index: u16) -> Form {
        let row: &[u8; FORM_ROW] = &self.forms.as_chunks().0[usize::from(index)];
        Form {
            value: u128::from_le_bytes(row.as_chunks().0[0]),
            shape: self.shapes[usize::from(u16_at(row, 8))],
            opcode: u16_at(row, 9),
            name: u32::from_le_bytes(row.as_chunks().0[5]),
        }
    }

    pub(crate) fn form_count(&self) -> u16 {
        (self.forms.len() / FORM_ROW) as u16
    }

    #[inline]
    pub(crate) fn mnemonic(&self, form: &Form) -> &'static str {
        let start: usize = (form.name >> 8) as usize;
        &self.names[start..start + (form.name & 0xff) as usize]
    }
}

/// A format with its arguments filled in.
pub struct Shape {
    pub frame: &'static Frame,
    /// A copy of the frame's, which saves decoding a load.
    pub fixed: u128,
    /// The length in bytes, or zero if a field is invalid.
    pub check: fn(u128) -> u8,
    /// The length without trailing words.
    pub size: u8,
    pub encoding: u16,
    pub flow: Flow,
    pub flow_when: Option<fn(u128) -> bool>,
    pub warns: bool,
    pub opcode: &'static [Piece],
    pub implicit: &'static [Implicit],
}

/// Registers that no field names: their role, file, index and count, and when they are used.
pub type Implicit = (Role, &'static File, u16, u8, Option<fn(u128) -> bool>);

/// What a shape and a layout's case have in common.
pub struct Frame {
    /// Arguments come first, in their order.
    pub fields: &'static [&'static Field],
    pub steps: &'static [Step],
    /// Prints the word, in a context and a style, and returns the bits that the text accounts for.
    pub print: fn(&mut Printer<'_>, &[&Field], u128, u8, Style) -> u128,
    /// Numbers, reserved bits and the opcode.
    pub fixed: u128,
    /// The fixed bits and every field's default.
    pub default: u128,
    /// The message of the first rule that is broken.
    pub rules: Option<fn(u128) -> Option<&'static str>>,
    pub lossy: Option<fn(u128) -> bool>,
}

/// `width` bits that lie at `low` in the word and at `at` in the value.
#[derive(Clone, Copy)]
pub struct Piece(pub u8, pub u8, pub u8);

/// Where a field lies, and what to say when a value does not go there.
pub struct Place {
    pub name: &'static str,
    pub expected: &'static str,
    pub conflict: &'static str,
    pub pieces: &'static [Piece],
    pub constant_mask: u64,
    pub constant: u64,
    pub invert: u64,
}

#[inline(always)]
pub(crate) const fn ones(width: u8) -> u64 {
    if width == 0 { 0 } else { u64::MAX >> (64 - width) }
}

#[inline(always)]
pub const fn sign_extend(value: u64, width: u8) -> i64 {
    (value << (64 - width)) as i64 >> (64 - width)
}

#[inline(always)]
pub(crate) fn gather(pieces: &[Piece], bits: u128) -> u64 {
    let mut value: u64 = 0;
    for &Piece(low, width, at) in pieces {
        value |= ((bits >> low) as u64 & u64::MAX >> (64 - width)) << at;
    }
    value
}

#[inline(always)]
pub fn scatter(pieces: &[Piece], value: u64) -> u128 {
    if let [Piece(low, width, at)] = *pieces {
        return u128::from(value >> at & u64::MAX >> (64 - width)) << low;
    }
    let mut bits: u128 = 0;
    for &Piece(low, width, at) in pieces {
        bits |= u128::from(value >> at & u64::MAX >> (64 - width)) << low;
    }
    bits
}

impl Place {
    #[inline(always)]
    pub fn get(&self, bits: u128) -> u64 {
        (gather(self.pieces, bits) ^ self.invert) | self.constant
    }

    #[inline(always)]
    pub(crate) fn spread(&self, value: u64) -> u128 {
        scatter(self.pieces, value ^ self.invert)
    }

    /// Whether the bits that are not stored have the values that they stand for.
    #[inline(always)]
    pub(crate) fn holds(&self, packed: Packed) -> bool {
        (packed.bits ^ self.constant) & self.constant_mask & packed.known == 0
    }
}

pub struct Field {
    pub place: Place,
    pub mask: u128,
    pub ty: &'static Type,
    pub given: Option<fn(u128) -> u8>,
    pub covers: Option<fn(u128) -> u8>,
    pub keeps: Option<fn(u128) -> bool>,
    pub indexed: bool,
    pub counts: Option<&'static Counts>,
    pub usage: Usage,
    pub role: Option<Role>,
    pub branch: Option<&'static Branch>,
    pub loose: bool,
    /// Its index in the `Field` enum.
    pub id: u16,
    /// Its index in [`Encoders`], if it is a field of a shape.
    pub encoder: u16,
}

/// Makes builders fill a field with the register count of an argument.
pub struct Counts {
    pub argument: u8,
    pub when: fn(u128) -> bool,
}

impl Field {
    #[inline]
    pub fn context(&self, bits: u128, inherited: u8) -> u8 {
        self.given.map_or(inherited, |given| given(bits))
    }
}

/// How builders give a field its value.
#[derive(Clone, Copy)]
pub enum Usage {
    Argument,
    /// By a method, which must be called. With a warning, text may leave the field out.
    Required(Option<&'static &'static str>),
    /// By a method that takes a value.
    Optional,
    /// By a method that takes none.
    Flag,
    /// By a mark on the operand, which may be left off if the field has a default.
    Mark(&'static Mark, bool),
    Fixed,
    View,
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

/// The encoders of the shapes' fields. They are a constant, so that only programs that use them compile them.
pub type Encoders = &'static [Encoder];

pub struct Type {
    pub check: fn(u64, u8) -> Match,
    /// Only for the types whose text is read as an operand. Those of fields are in [`Encoders`].
    pub encode: Option<Encoder>,
    pub kind: Kind,
    /// The characters that its text can start with, as a set of ASCII codes.
    pub starts: [u64; 2],
}

#[inline(always)]
pub(crate) fn can_start(starts: &[u64; 2], byte: u8) -> bool {
    starts[usize::from(byte >> 6 & 1)] >> (byte & 63) & 1 != 0
}

pub enum Kind {
    Flag,
    Integer {
        width: u8,
        signed: bool,
        bias: i64,
    },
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
    Union(&'static [&'static Type]),
    Layout(&'static Group, &'static [&'static Case]),
    Custom(&'static CustomType),
}

#[derive(Clone, Copy, Debug)]
pub struct Offset {
    pub width: u8,
    pub unit: u8,
    pub origin: u8,
}

impl Offset {
    /// The distance in bytes from the instruction's start.
    pub(crate) fn distance(self, stored: u64) -> i64 {
        sign_extend(stored, self.width).wrapping_mul(self.unit.into()).wrapping_add(self.origin.into())
    }

    pub(crate) fn stored(self, distance: i64) -> Option<u64> {
        let (from_origin, unit): (i64, i64) = (distance.checked_sub(self.origin.into())?, self.unit.into());
        let fits: bool = from_origin % unit == 0 && matches!((from_origin / unit) >> (self.width - 1), 0 | -1);
        fits.then(|| (from_origin / unit) as u64 & ones(self.width))
    }
}

/// A field that holds a branch target.
pub struct Branch {
    pub place: Place,
    pub offset: Offset,
}

impl Branch {
    /// Aims the instruction that `bytes` starts with at `distance` bytes from its start, if it reaches that far.
    pub(crate) fn patch(&self, bytes: &mut [u8], distance: i64) -> Option<()> {
        let stored: u64 = (self.offset.stored(distance))
            .filter(|&bits| self.place.holds(Packed { bits, known: u64::MAX, given: ANY }))?;
        let (mut mask, mut bits): (u128, u128) = (scatter(self.place.pieces, u64::MAX), self.place.spread(stored));
        let mut bytes = bytes.iter_mut();
        while mask != 0 {
            let byte: &mut u8 = bytes.next()?;
            (*byte, mask, bits) = (*byte & !(mask as u8) | bits as u8, mask >> 8, bits >> 8);
        }
        Some(())
    }
}

pub struct CustomType {
    pub decode: fn(u64) -> Operand,
    pub print: fn(u64, &mut Text),
    pub parse: fn(&mut Cursor<'_>) -> Option<u64>,
}

pub struct Case {
    pub frame: Frame,
    pub usage: CaseUsage,
    pub given: u8,
    pub when: Option<fn(u128) -> bool>,
    pub starts: [u64; 2],
}

/// How builders reach a case.
#[derive(Clone, Copy)]
pub enum CaseUsage {
    /// Its name, and its number among the layout's constructors.
    Constructor(&'static str, u8),
    Operand,
    List,
    Input,
}

/// A modifier group, or the identity of a layout.
#[derive(Debug)]
pub struct Group {
    pub id: u32,
    pub name: &'static str,
    /// Spellings that are only read come last.
    pub members: &'static [Member],
    /// For each small code, the index of its first member.
    pub by_code: &'static [u8],
}

/// The code, the context, the Rust name, and the spelling.
#[derive(Debug)]
pub struct Member(pub u32, pub u8, pub &'static str, pub &'static str, pub Head);

/// The first eight bytes of a spelling as a word, their mask, and whether another spelling could go on where it ends.
#[derive(Debug)]
pub struct Head(pub u64, pub u64, pub bool);

impl Head {
    /// Whether text that starts with these eight bytes can only be this spelling, if it is this one.
    #[inline(always)]
    pub(crate) fn decides(&self, word: u64) -> bool {
        word & self.1 == self.0 && !self.2
    }
}

impl Group {
    #[inline]
    pub(crate) fn member(&self, code: u64, given: u8) -> Option<&Member> {
        let is_it = |member: &&Member| u64::from(member.0) == code && (member.1 == ANY || member.1 == given);
        let first: u8 = self.by_code.get(code as usize).copied().unwrap_or(0);
        self.members.get(usize::from(first)).filter(is_it).or_else(|| self.members.iter().find(is_it))
    }
}

#[derive(Debug)]
pub struct File {
    pub id: u32,
    pub name: &'static str,
    pub prefix: &'static str,
    pub macro_name: &'static str,
    /// How many registers have numbers.
    pub numbered: u16,
    pub align: u8,
    pub range: Option<[&'static str; 3]>,
    /// Spellings that are only read come last.
    pub names: &'static [RegisterName],
}

#[derive(Debug)]
pub struct RegisterName {
    pub index: u16,
    /// Zero for any.
    pub count: u8,
    pub constant: bool,
    pub name: &'static str,
    pub text: &'static str,
    pub head: Head,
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

pub enum Step {
    Text(&'static str),
    Mnemonic,
    /// A field of the frame, by its position, so that the shapes of a format share their steps.
    Field(u8, Style),
    /// A field of one of the frame's layouts.
    Part(&'static Field, Style),
    /// Printed unless the bits have the alternative's value.
    Optional(&'static Alternative),
    /// Printed if the bits have the alternative's value.
    Flag(&'static Alternative),
    Choice(&'static [Alternative]),
    AnyOrder(&'static [&'static [Step]]),
    List(&'static List),
    Glued(&'static [Step]),
}

/// Items that may each be left out, in any order. With none of them, nothing is printed.
pub struct List {
    pub open: &'static str,
    pub separator: &'static str,
    pub close: &'static str,
    pub items: &'static [&'static [Step]],
}

pub struct Alternative {
    pub mask: u128,
    pub value: u128,
    pub when: Option<fn(u128) -> bool>,
    pub mode: Mode,
    pub starts: [u64; 2],
    pub steps: &'static [Step],
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Always,
    Exact,
    Input,
    Output,
}

/// How an integer is written: flags, and the least number of digits.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Style(pub u8, pub u8);

impl Style {
    pub const HEX: u8 = 1;
    pub const PREFIX: u8 = 2;
    pub const PLUS: u8 = 4;
    pub const UNSIGNED: u8 = 8;
    pub const ABSOLUTE: u8 = 16;
    pub const UPPER: u8 = 32;

    #[inline]
    pub(crate) fn has(self, flag: u8) -> bool {
        self.0 & flag != 0
    }

    /// A style set on a layout or union reaches the integers inside that have none.
    #[inline]
    pub(crate) fn or(self, outer: Self) -> Self {
        if self == Self(0, 0) { outer } else { self }
    }
}
