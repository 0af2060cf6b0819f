//! An operand of any kind, and why one is refused.

mod address;
mod composite;
mod convert;
mod display;
mod error;
mod label;
mod marks;
mod register;
mod virtuals;

use isa_tables::{File, Group, Mark};

pub use self::address::{Address, Half};
pub use self::composite::{Composite, Layout, NO_PARTS, Parts};
pub use self::error::{BuildError, CUT_DOUBLE};
pub(crate) use self::error::{Problem, nearest_uncut, write_context};
pub use self::label::Label;
pub use self::register::{Register, RegisterRange, RegisterType};
pub use self::virtuals::{Names, Virtual};
use self::virtuals::{VIRTUAL, VIRTUAL_LIST};

/// Why a type refuses an operand.
pub type Why = &'static str;

/// The operand is just not of that type, so the field's own description says it best.
pub const OTHER_KIND: Why = "";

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
#[derive(Clone, Copy)]
pub struct Operand {
    pub(crate) value: Value,
    marks: u64,
    /// The last of its marks, which leads to the others.
    outermost: Option<&'static Mark>,
}

impl PartialEq for Operand {
    fn eq(&self, other: &Self) -> bool {
        let same_parts = |a: Composite, b: Composite| {
            (a.layout, a.case, a.names) == (b.layout, b.case, b.names)
                && a.all_parts().is_some_and(|parts| Some(parts) == b.all_parts())
        };
        self.marks == other.marks
            && (self.value == other.value
                || self.value.composite().zip(other.value.composite()).is_some_and(|(a, b)| same_parts(a, b)))
    }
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
    /// The fields of an [`Address`], which would make the enum larger.
    Address {
        plus: Label,
        minus: Option<u32>,
        addend: i64,
        half: Half,
    },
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
    VirtualRegisters {
        file: &'static File,
        values: [Virtual; VIRTUAL_LIST],
        indices: [u8; VIRTUAL_LIST],
        counts: [u8; VIRTUAL_LIST],
        len: u8,
    },
    Member {
        group: &'static Group,
        code: u32,
        context: u8,
    },
    /// The fields of a [`Composite`], which would make the enum larger.
    Composite {
        layout: &'static Layout,
        case: u8,
        placement: u8,
        bits: u64,
        known: u64,
        context: u8,
        names: Names,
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

    #[doc(hidden)]
    #[inline(always)]
    fn __address(&self) -> Option<Address> {
        None
    }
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
        Self { value, marks: if value.is_virtual() { VIRTUAL } else { 0 }, outermost: None }
    }

    /// Whether it has no marks, and no virtual register.
    #[inline(always)]
    pub(crate) fn is_bare(&self) -> bool {
        self.marks == 0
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

    /// The number that a field stores for a member of a modifier group, which is what expressions see.
    #[inline]
    pub fn as_code(&self) -> Option<u32> {
        match self.value {
            Value::Member { code, .. } if self.is_bare() => Some(code),
            _ => None,
        }
    }

    /// The value of an integer without marks.
    #[inline(always)]
    pub fn as_integer(&self) -> Option<i128> {
        match self.value {
            Value::Integer { magnitude, negative } if self.is_bare() => {
                Some(if negative { -i128::from(magnitude) } else { magnitude.into() })
            }
            _ => None,
        }
    }

    /// The value of a float without marks.
    #[inline(always)]
    pub fn as_float(&self) -> Option<f64> {
        match self.value {
            Value::Float(value) if self.is_bare() => Some(value),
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
    pub const fn __member(group: &'static Group, code: u32, context: u8) -> Self {
        Self::new(Value::Member { group, code, context })
    }

    #[doc(hidden)]
    #[inline(always)]
    pub fn __as_member(&self, of: u32) -> Option<(u32, u8)> {
        match self.value {
            Value::Member { group, code, context } if group.id == of && self.is_bare() => Some((code, context)),
            _ => None,
        }
    }

    /// One register of a list of `of`.
    #[doc(hidden)]
    #[inline(always)]
    pub fn __item(&self, at: usize, of: u8) -> Self {
        match self.value {
            Value::Registers { len, .. } if len == of && self.is_bare() => {
                self.item(at).map_or(Self::__ABSENT, IntoOperand::into_operand)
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
        let mut indices = [0; LIST];
        let mut counts = [0; LIST];
        for (at, item) in items.iter().enumerate() {
            let item = item.range();
            if item.file.id != first.file.id || item.index > u8::MAX.into() {
                return WHY;
            }
            (indices[at], counts[at]) = (item.index as u8, item.count);
        }
        let list = Self::new(Value::Registers { file: first.file, indices, counts, len: items.len() as u8 });
        if items.iter().any(|item| item.range().is_virtual()) { list.with_values(items) } else { list }
    }
}
