//! Rust's own types as operands, and back.

use alloc::vec::Vec;

use super::{FromOperand, IntoOperand, LIST, Label, Operand, Register, RegisterRange, Value, kind};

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
            Value::Register(registers) if operand == operand.unmarked() => Some(registers),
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

impl FromOperand for f32 {
    #[inline]
    fn from_operand(operand: Operand) -> Option<Self> {
        let wide = operand.as_float()?;
        let bits = wide.to_bits();
        let nan = (bits >> 63 << 31 | 0xff << 23 | bits >> 29 & 0x7f_ffff) as u32;
        let narrow = if wide.is_nan() { Self::from_bits(nan) } else { wide as Self };
        (narrow.into_operand().as_float()?.to_bits() == bits).then_some(narrow)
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
        let mut items = [0; LIST];
        let Some(start) = items.get_mut(..N) else { return Operand::refused("a list", "holds at most eight numbers") };
        start.copy_from_slice(&self);
        Operand::new(Value::List { items, len: N as u8 })
    }
}

impl<const N: usize> FromOperand for [u8; N] {
    fn from_operand(operand: Operand) -> Option<Self> {
        match operand.value {
            Value::List { items, len } if operand.is_bare() => items[..len.into()].try_into().ok(),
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

/// The items of a list. One register is a list too.
impl FromOperand for Vec<RegisterRange> {
    #[inline]
    fn from_operand(operand: Operand) -> Option<Self> {
        match operand.value {
            Value::Registers { len, .. } | Value::VirtualRegisters { len, .. } if operand == operand.unmarked() => {
                (0..len.into()).map(|at| operand.item(at)).collect()
            }
            _ => Some(alloc::vec![operand.get()?]),
        }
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
