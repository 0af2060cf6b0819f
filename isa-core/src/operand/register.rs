//! Registers whose file and width are known only at run time.

use core::fmt;

use isa_tables::File;

use super::{BuildError, IntoOperand, Operand, Value, Virtual, kind};
use crate::text::Text;

/// A generated register type, such as `Vgpr<2>`.
pub trait Register: Copy {
    /// The same registers, without their file and count in the type.
    fn range(self) -> RegisterRange;
}

/// A generated register type, whose file and count are in the type.
pub trait RegisterType: Register {
    /// The first registers of that file and count, whether or not the file has so many.
    const FIRST: RegisterRange;

    #[doc(hidden)]
    fn __of(registers: RegisterRange) -> Self;
}

/// Consecutive registers of one file. Every builder takes one, and checks it when it encodes.
#[derive(Clone, Copy)]
pub struct RegisterRange {
    pub(crate) file: &'static File,
    pub(crate) index: u16,
    pub(crate) count: u8,
    /// With one, `index` counts from that value's start.
    pub(crate) value: Virtual,
}

impl RegisterRange {
    #[doc(hidden)]
    #[inline(always)]
    pub const fn __new(file: &'static File, index: u16, count: u8) -> Self {
        Self { file, index, count, value: Virtual::NONE }
    }

    /// What a generated type keeps, and a `Function` looks at.
    #[doc(hidden)]
    #[inline(always)]
    pub const fn __place(self) -> (u16, Virtual) {
        (self.index, self.value)
    }

    #[doc(hidden)]
    #[inline(always)]
    #[must_use]
    pub const fn __at(self, (index, value): (u16, Virtual), count: u8) -> Self {
        Self { index, value, count, ..self }
    }

    #[doc(hidden)]
    #[inline]
    pub const fn __checked(file: &'static File, index: u32, count: u32) -> Result<Self, BuildError> {
        if file.allows(index, count, 1) {
            Ok(Self::__new(file, index as u16, count as u8))
        } else {
            Err(BuildError::register(file, index, count))
        }
    }

    /// So many from the start of its file.
    #[doc(hidden)]
    pub fn __spanning(self, count: u32) -> Result<Self, BuildError> {
        Self::__checked(self.file, 0, count)
    }

    /// `count` of these registers, from the one at `offset`.
    ///
    /// # Errors
    /// If they do not lie among these, or are not aligned.
    pub fn part(self, offset: u32, count: u32) -> Result<Self, BuildError> {
        let count = (u8::try_from(count).ok())
            .filter(|&count| u64::from(offset) + u64::from(count) <= self.count.into())
            .ok_or(BuildError::message("the part does not lie among these registers"))?;
        let part = Self { index: self.index + offset as u16, count, ..self };
        part.__as_one_of(self.file, count.into()).ok_or(BuildError::register(
            self.file,
            part.index.into(),
            count.into(),
        ))
    }

    /// As many of these registers as `R` has, from the one at `offset`. Marks, such as `-`, need that type.
    ///
    /// # Errors
    /// As [`part`](Self::part), and if `R` is of another file.
    pub fn part_as<R: RegisterType>(self, offset: u32) -> Result<R, BuildError> {
        let part = self.part(offset, R::FIRST.count())?;
        part.shares_file(R::FIRST)
            .then(|| R::__of(part))
            .ok_or(BuildError::message("the registers are of another file"))
    }

    /// The same, if these are valid registers of that file and count.
    #[doc(hidden)]
    pub fn __as_one_of(self, file: &'static File, count: usize) -> Option<Self> {
        let valid = match file.name_of(self.index, self.count) {
            Some(name) => usize::from(name.context()) == count,
            None => usize::from(self.count) == count && file.allows(self.index.into(), self.count.into(), 1),
        };
        (self.file.id == file.id && valid).then_some(self)
    }

    /// The name of the file's type, such as `"Vgpr"`.
    #[inline]
    pub fn file(self) -> &'static str {
        self.file.name
    }

    /// The number of the first register. A named register has the number that its declaration gives it, unless
    /// that depends on the target. A virtual one has a number that no file has.
    #[inline(always)]
    pub const fn index(self) -> u32 {
        if self.is_virtual() { 1 << 30 } else { self.index as u32 }
    }

    /// Whether a `Function` has yet to give them numbers.
    #[inline(always)]
    pub const fn is_virtual(self) -> bool {
        !self.value.is_none()
    }

    /// How many registers there are.
    #[inline]
    pub fn count(self) -> u32 {
        self.count.max(1).into()
    }

    /// Whether the registers have or will get numbers in text, and not a name such as `vcc`.
    #[inline]
    pub fn is_numbered(self) -> bool {
        self.index < self.file.numbered
    }

    /// Whether the two are of one file.
    #[inline]
    pub fn shares_file(self, other: Self) -> bool {
        self.file.id == other.file.id
    }

    /// Whether the two have a register in common.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        self.shares_file(other)
            && self.value == other.value
            && u32::from(self.index) < u32::from(other.index) + other.count()
            && u32::from(other.index) < u32::from(self.index) + self.count()
    }

    #[inline]
    pub(crate) fn write(self, text: &mut Text) {
        if !self.is_numbered()
            && let Some(name) = self.file.name_of(self.index, self.count)
        {
            return text.push_name(name);
        }
        text.push(self.file.prefix);
        match self.file.range {
            Some([open, between, close]) if self.count > 1 => {
                text.push(open);
                text.decimal(self.index.into());
                text.push(between);
                text.decimal(u64::from(self.index) + u64::from(self.count) - 1);
                text.push(close);
            }
            _ => text.decimal(self.index.into()),
        }
    }
}

impl PartialEq for RegisterRange {
    fn eq(&self, other: &Self) -> bool {
        (self.file.id, self.__place(), self.count()) == (other.file.id, other.__place(), other.count())
    }
}

impl Eq for RegisterRange {}

impl core::hash::Hash for RegisterRange {
    fn hash<H: core::hash::Hasher>(&self, state: &mut H) {
        (self.file.id, self.__place(), self.count()).hash(state);
    }
}

impl fmt::Display for RegisterRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let prefix = self.file.prefix;
        let first = u32::from(self.index);
        let last = first + self.count() - 1;
        match (self.file.name_of(self.index, self.count), self.file.range) {
            _ if self.is_virtual() && last == 0 => write!(f, "{prefix}{}", self.value),
            _ if self.is_virtual() => write!(f, "{prefix}{}[{first}:{last}]", self.value),
            (Some(name), _) => f.write_str(name.spelling()),
            _ if first == last => write!(f, "{prefix}{first}"),
            (_, Some([open, between, close])) => write!(f, "{prefix}{open}{first}{between}{last}{close}"),
            (_, None) => write!(f, "{prefix}{first}..{prefix}{last}"),
        }
    }
}

impl fmt::Debug for RegisterRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Register for RegisterRange {
    #[inline(always)]
    fn range(self) -> Self {
        self
    }
}

impl IntoOperand for RegisterRange {
    type Kind = kind::Any;

    #[inline(always)]
    fn into_operand(self) -> Operand {
        Operand::new(Value::Register(self))
    }
}
