//! An operand of any kind, and the conversions to and from typed ones.

use core::fmt;

use crate::tables::{ANY, File, Group, Mark, Name, Packed, Place, Why, ones};
use crate::{Label, Register, RegisterRange};

/// What sorts of operand there are, beside an ISA's own types. They appear in compile errors.
pub mod kind {
    /// An integer of any Rust type.
    pub enum Integer {}
    /// An `f32` or `f64`.
    pub enum Float {}
    /// An array of `u8`.
    pub enum List {}
    /// An array, slice or tuple of registers.
    pub enum Registers {}
    /// Something that is checked only when it is encoded.
    pub enum Any {}
}

/// An operand whose kind is known only at run time. Every builder takes one, and checks it when it encodes.
#[derive(Clone, Copy, PartialEq)]
pub struct Operand {
    pub(crate) value: Value,
    pub(crate) marks: u64,
}

/// The most items that a list holds.
pub(crate) const LIST: usize = 8;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Value {
    Absent,
    Integer {
        magnitude: u64,
        negative: bool,
    },
    Float(f64),
    Label(Label),
    Register(RegisterRange),
    List {
        items: [u8; LIST],
        len: u8,
    },
    Registers {
        file: &'static File,
        indices: [u8; LIST],
        counts: [u8; LIST],
        len: u8,
    },
    Member {
        group: &'static Group,
        code: u32,
        given: u8,
    },
    Composite {
        group: &'static Group,
        case: u8,
        bits: u64,
        known: u64,
        given: u8,
    },
    /// A mistake made while the operand was put together, kept until it is encoded.
    Refused {
        part: &'static str,
        why: Why,
    },
}

/// A value that can be an operand.
pub trait IntoOperand {
    /// Its sort, which decides at compile time where it may stand.
    type Kind;

    /// The same value, without its type.
    fn into_operand(self) -> Operand;
}

/// A type that an [`Operand`] can be read as.
pub trait FromOperand: Sized {
    /// The typed value, if the operand is exactly that, marks included.
    fn from_operand(operand: Operand) -> Option<Self>;
}

impl Operand {
    #[doc(hidden)]
    pub const __ABSENT: Self = Self::new(Value::Absent);

    #[inline(always)]
    pub(crate) const fn new(value: Value) -> Self {
        Self { value, marks: 0 }
    }

    /// The operand as a typed value, such as `Vgpr<2>`, `Scope` or `i32`.
    pub fn get<V: FromOperand>(self) -> Option<V> {
        V::from_operand(self)
    }

    /// The operand without its marks: `v1` of `-|v1|`.
    #[inline(always)]
    pub fn unmarked(self) -> Self {
        Self::new(self.value)
    }

    /// The value of an integer without marks.
    #[inline(always)]
    pub fn as_integer(&self) -> Option<i128> {
        match self.value {
            Value::Integer { magnitude, negative } if self.marks == 0 => {
                Some(if negative { -i128::from(magnitude) } else { magnitude.into() })
            }
            _ => None,
        }
    }

    /// The value of a float without marks.
    #[inline(always)]
    pub fn as_float(&self) -> Option<f64> {
        match self.value {
            Value::Float(value) if self.marks == 0 => Some(value),
            _ => None,
        }
    }

    #[inline(always)]
    pub(crate) fn integer(value: i128) -> Self {
        match u64::try_from(value.unsigned_abs()) {
            Ok(magnitude) => Self::new(Value::Integer { magnitude, negative: value < 0 }),
            Err(_) => Self::refused("the number", "has more than 64 bits"),
        }
    }

    #[inline(always)]
    pub(crate) const fn refused(part: &'static str, why: Why) -> Self {
        Self::new(Value::Refused { part, why })
    }

    #[inline(always)]
    pub(crate) fn is_absent(&self) -> bool {
        matches!(self.value, Value::Absent)
    }

    #[doc(hidden)]
    #[inline(always)]
    pub const fn __member(group: &'static Group, code: u32, given: u8) -> Self {
        Self::new(Value::Member { group, code, given })
    }

    #[doc(hidden)]
    #[inline(always)]
    pub fn __as_member(&self, of: u32) -> Option<(u32, u8)> {
        match self.value {
            Value::Member { group, code, given } if group.id == of && self.marks == 0 => Some((code, given)),
            _ => None,
        }
    }

    #[doc(hidden)]
    #[inline(always)]
    pub fn __as_composite(&self, of: u32) -> Option<(u8, Packed)> {
        match self.value {
            Value::Composite { group, case, bits, known, given } if group.id == of && self.marks == 0 => {
                Some((case, Packed { bits, known, given }))
            }
            _ => None,
        }
    }

    /// Changes an optional field of a layout's value. A case that lacks the field gives no place.
    #[doc(hidden)]
    #[inline(always)]
    pub fn __with_part(self, name: &'static str, part: Option<(&'static Place, Result<Packed, Why>)>) -> Self {
        let Value::Composite { group, case, bits, known, given } = self.value else { return self };
        match part {
            Some((place, Ok(packed))) if place.bits.holds(packed) => {
                let mask: u64 = place.bits.mask(packed.known) as u64;
                let bits: u64 = bits & !mask | place.bits.spread(packed.bits) as u64 & mask;
                Self::new(Value::Composite { group, case, bits, known: known | mask, given })
            }
            Some((place, _)) => Self::refused(name, place.expected),
            None => Self::refused(name, "is not a part of this case"),
        }
    }

    #[doc(hidden)]
    #[inline(always)]
    pub fn __marked(self, mark: &Mark, value: u64) -> Self {
        if self.marks >> mark.shift != 0 {
            return Self::refused(mark.name, "comes twice, or outside a mark that it must be inside");
        }
        if value >> mark.width != 0 {
            return Self::refused(mark.name, "is too large");
        }
        Self { marks: self.marks | value << mark.shift, ..self }
    }

    /// Takes a mark off, as an operand for its field.
    #[doc(hidden)]
    #[inline(always)]
    pub fn __take(&mut self, mark: &Mark) -> Self {
        let value: u64 = self.marks >> mark.shift & ones(mark.width);
        self.marks &= !(ones(mark.width) << mark.shift);
        match mark.group {
            None => Self::integer(value.into()),
            Some(_) if value == 0 => Self::__ABSENT,
            Some(group) => Self::__member(group, value as u32 - 1, ANY),
        }
    }

    /// One register of a list of `of`.
    #[doc(hidden)]
    #[inline(always)]
    pub fn __item(&self, at: usize, of: u8) -> Self {
        match self.value {
            Value::Registers { file, indices, counts, len } if len == of && self.marks == 0 => {
                RegisterRange { file, index: indices[at].into(), count: counts[at] }.into_operand()
            }
            _ => Self::__ABSENT,
        }
    }

    #[inline(always)]
    pub(crate) fn registers<R: Register>(items: &[R]) -> Self {
        const WHY: Operand = Operand::refused("a list", "holds one to eight registers of one file, below 256");
        let Some(first) = items.first().map(|first| first.range()).filter(|_| items.len() <= LIST) else { return WHY };
        if items.len() == 1 {
            return first.into_operand();
        }
        let (mut indices, mut counts): ([u8; LIST], [u8; LIST]) = ([0; LIST], [0; LIST]);
        for (at, item) in items.iter().enumerate() {
            let item: RegisterRange = item.range();
            if item.file.id != first.file.id || item.index > 255 {
                return WHY;
            }
            (indices[at], counts[at]) = (item.index as u8, item.count);
        }
        Self::new(Value::Registers { file: first.file, indices, counts, len: items.len() as u8 })
    }
}

/// Writes a float as Rust that gives it back. The standard formatter would add 22 KB to a program that only builds.
fn write_float(value: f64, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let sign: &str = if value.is_sign_negative() { "-" } else { "" };
    for (suffix, most) in [("", 1u64 << 53), ("_f32", 1 << 32)] {
        for places in 1..=15 {
            let scale: u64 = 10u64.pow(places as u32);
            let digits: u64 = (value.abs() * scale as f64 + 0.5) as u64;
            let back: f64 = digits as f64 / scale as f64;
            if digits < most && value.abs() == if suffix.is_empty() { back } else { f64::from(back as f32) } {
                return write!(f, "{sign}{}.{:0places$}{suffix}", digits / scale, digits % scale);
            }
        }
    }
    write!(f, "f64::from_bits({:#x})", value.to_bits())
}

impl fmt::Display for Operand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.value {
            Value::Absent => f.write_str("nothing"),
            Value::Integer { magnitude, negative } => write!(f, "{}{magnitude}", if negative { "-" } else { "" }),
            Value::Float(value) => write_float(value, f),
            Value::Label(label) => write!(f, "{label}"),
            Value::Register(registers) => write!(f, "{registers}"),
            Value::List { len, .. } | Value::Registers { len, .. } => {
                f.write_str("[")?;
                for at in 0..len.into() {
                    let item: Self = match self.value {
                        Value::List { items, .. } => Self::integer(items[at % LIST].into()),
                        _ => self.unmarked().__item(at % LIST, len),
                    };
                    write!(f, "{}{item}", if at == 0 { "" } else { ", " })?;
                }
                f.write_str("]")
            }
            Value::Member { group, code, given } => {
                write!(f, "{}::{}", group.name, group.member(code.into(), given).map_or("?", Name::identifier))
            }
            Value::Composite { group, bits, .. } => write!(f, "{}({bits:#x})", group.name),
            Value::Refused { part, why } => write!(f, "{part} {why}"),
        }?;
        if self.marks == 0 { Ok(()) } else { f.write_str(" with these marks") }
    }
}

impl fmt::Debug for Operand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl IntoOperand for Operand {
    type Kind = kind::Any;

    #[inline(always)]
    fn into_operand(self) -> Self {
        self
    }
}

impl FromOperand for Operand {
    fn from_operand(operand: Operand) -> Option<Self> {
        Some(operand)
    }
}

impl FromOperand for RegisterRange {
    fn from_operand(operand: Operand) -> Option<Self> {
        match operand.value {
            Value::Register(registers) if operand.marks == 0 => Some(registers),
            _ => None,
        }
    }
}

macro_rules! integers {
    ($($ty:ty)*) => {$(
        impl IntoOperand for $ty {
            type Kind = kind::Integer;

            #[inline(always)]
            fn into_operand(self) -> Operand {
                Operand::integer(self as i128)
            }
        }

        impl FromOperand for $ty {
            fn from_operand(operand: Operand) -> Option<Self> {
                operand.as_integer()?.try_into().ok()
            }
        }
    )*};
}
integers!(i8 i16 i32 i64 isize u8 u16 u32 u64 usize);

impl IntoOperand for bool {
    type Kind = bool;

    #[inline(always)]
    fn into_operand(self) -> Operand {
        Operand::integer(self.into())
    }
}

impl FromOperand for bool {
    fn from_operand(operand: Operand) -> Option<Self> {
        operand.as_integer().filter(|value| matches!(value, 0 | 1)).map(|value| value == 1)
    }
}

impl IntoOperand for f64 {
    type Kind = kind::Float;

    #[inline(always)]
    fn into_operand(self) -> Operand {
        Operand::new(Value::Float(self))
    }
}

impl FromOperand for f64 {
    fn from_operand(operand: Operand) -> Option<Self> {
        operand.as_float()
    }
}

impl IntoOperand for f32 {
    type Kind = kind::Float;

    #[inline(always)]
    fn into_operand(self) -> Operand {
        // A cast may change a NaN's payload.
        let bits: u64 = self.to_bits().into();
        let nan: u64 = (bits >> 31) << 63 | 0x7ff << 52 | (bits & 0x7f_ffff) << 29;
        (if self.is_nan() { f64::from_bits(nan) } else { self.into() }).into_operand()
    }
}

impl IntoOperand for Label {
    type Kind = Self;

    #[inline(always)]
    fn into_operand(self) -> Operand {
        Operand::new(Value::Label(self))
    }
}

impl<const N: usize> IntoOperand for [u8; N] {
    type Kind = kind::List;

    #[inline(always)]
    fn into_operand(self) -> Operand {
        let mut items: [u8; LIST] = [0; LIST];
        let Some(start) = items.get_mut(..N) else { return Operand::refused("a list", "holds at most eight numbers") };
        start.copy_from_slice(&self);
        Operand::new(Value::List { items, len: N as u8 })
    }
}

impl<const N: usize> FromOperand for [u8; N] {
    fn from_operand(operand: Operand) -> Option<Self> {
        match operand.value {
            Value::List { items, len } if operand.marks == 0 => items[..len.into()].try_into().ok(),
            _ => None,
        }
    }
}

impl<R: Register, const N: usize> IntoOperand for [R; N] {
    type Kind = kind::Registers;

    #[inline(always)]
    fn into_operand(self) -> Operand {
        Operand::registers(&self)
    }
}

impl<R: Register> IntoOperand for &[R] {
    type Kind = kind::Registers;

    #[inline(always)]
    fn into_operand(self) -> Operand {
        Operand::registers(self)
    }
}

macro_rules! tuples {
    ($(($($item:ident $at:tt),*))*) => {$(
        impl<$($item: Register),*> IntoOperand for ($($item),*) {
            type Kind = kind::Registers;

            #[inline(always)]
            fn into_operand(self) -> Operand {
                Operand::registers(&[$(self.$at.range()),*])
            }
        }
    )*};
}
tuples!((A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3) (A 0, B 1, C 2, D 3, E 4) (A 0, B 1, C 2, D 3, E 4, F 5));
