//! A number that depends on where labels are.

use core::fmt;
use core::ops::{Add, Sub};

use super::{IntoOperand, Label, Operand, Value, kind};

/// Which bits of a 64-bit value are meant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Half {
    /// All of them, so the value must fit where it goes.
    #[default]
    Whole,
    /// The lower 32.
    Low,
    /// The upper 32.
    High,
}

/// A label's address or the distance between two, with an addend: `table + 8`, `(end - start).low()`.
///
/// It is a builder's argument wherever an instruction holds a number of 32 bits, and can be stored in
/// [`Data`](crate::Data). As an [`Operand`] it suits only [`Dynamic`](crate::Dynamic). Anywhere else, such as under a
/// mark, [`Code::push_with`](crate::Code::push_with) puts it in.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Address {
    pub(crate) plus: Label,
    pub(crate) minus: Option<Label>,
    pub(crate) addend: i64,
    pub(crate) half: Half,
}

impl Address {
    /// Its lower 32 bits. An addend counts before they are taken, whenever it is added.
    #[must_use]
    pub fn low(self) -> Self {
        Self { half: Half::Low, ..self }
    }

    /// Its upper 32 bits, likewise.
    #[must_use]
    pub fn high(self) -> Self {
        Self { half: Half::High, ..self }
    }
}

impl Label {
    /// The lower 32 bits of its address.
    pub fn low(self) -> Address {
        Address::from(self).low()
    }

    /// The upper 32 bits of its address.
    pub fn high(self) -> Address {
        Address::from(self).high()
    }
}

impl From<Label> for Address {
    #[inline]
    fn from(label: Label) -> Self {
        Self { plus: label, minus: None, addend: 0, half: Half::Whole }
    }
}

impl Sub for Label {
    type Output = Address;

    #[inline]
    fn sub(self, other: Self) -> Address {
        Address { minus: Some(other), ..self.into() }
    }
}

macro_rules! addends {
    ($($ty:ty)*) => {$(
        impl Add<i64> for $ty {
            type Output = Address;

            #[inline]
            fn add(self, addend: i64) -> Address {
                let address = Address::from(self);
                Address { addend: address.addend.wrapping_add(addend), ..address }
            }
        }

        impl Sub<i64> for $ty {
            type Output = Address;

            #[inline]
            fn sub(self, addend: i64) -> Address {
                self.add(addend.wrapping_neg())
            }
        }
    )*};
}

addends!(Label Address);

impl IntoOperand for Address {
    type Kind = kind::Integer;

    #[inline(always)]
    fn into_operand(self) -> Operand {
        let Self { plus, minus, addend, half } = self;
        if minus.is_some_and(|minus| minus.code != plus.code) {
            return Operand::refused("a distance", "has labels of two buffers");
        }
        Operand::new(Value::Address { plus, minus: minus.map(|label| label.index), addend, half })
    }

    #[inline(always)]
    fn __address(&self) -> Option<Address> {
        Some(*self)
    }
}

impl Operand {
    #[inline(always)]
    pub(crate) fn address(&self) -> Option<Address> {
        let Value::Address { plus, minus, addend, half } = self.value else { return None };
        Some(Address { plus, minus: minus.map(|index| Label { index, ..plus }), addend, half })
    }

    /// With a number in place of `address`, under the same marks.
    #[inline]
    pub(crate) fn replacing(self, address: Address, number: i64) -> Self {
        if self.address() == Some(address) { Self { value: Self::integer(number.into()).value, ..self } } else { self }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["", "the low half of ", "the high half of "][self.half as usize])?;
        match self.minus {
            Some(minus) => write!(f, "the distance from {minus} to {}", self.plus),
            None => write!(f, "the address of {}", self.plus),
        }?;
        if self.addend == 0 { Ok(()) } else { write!(f, " {:+}", self.addend) }
    }
}

impl fmt::Debug for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
