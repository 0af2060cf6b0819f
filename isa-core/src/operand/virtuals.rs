//! Registers that have no number yet, alone and inside other operands.
//!
//! Such a register counts from the start of its value, and has that value's name beside it. The operand then has a
//! mark that no field takes, so every encoder refuses it at no cost to the others.

use core::fmt;

use super::{Composite, IntoOperand, LIST, Operand, Register, RegisterRange, Value};

/// The mark of an operand that has a virtual register.
pub(super) const VIRTUAL: u64 = 1 << 63;

/// The most items of a list that has a virtual register. More would make every operand larger.
pub(super) const VIRTUAL_LIST: usize = 5;

/// The value that a virtual register is a part of: its number, and a tag of the function that has made it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Virtual(u32);

impl Virtual {
    /// What a register with a number has.
    pub const NONE: Self = Self(0);
    /// How many one function can have.
    pub const MAX: usize = (1 << 22) - 1;

    /// The value of this number, which is below [`MAX`](Self::MAX). Only a few bits of the tag are kept.
    #[inline]
    pub fn new(number: usize, tag: u32) -> Self {
        Self((number as u32 + 1) & Self::MAX as u32 | (tag % 64) << 22)
    }

    /// Its number, if it has this tag.
    #[inline]
    pub fn number(self, tag: u32) -> Option<usize> {
        (self.0 as usize & Self::MAX).checked_sub(1).filter(|_| self.0 >> 22 == tag % 64)
    }

    #[inline(always)]
    pub(super) const fn is_none(self) -> bool {
        self.0 == 0
    }
}

impl fmt::Display for Virtual {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "%{}", (self.0 as usize & Self::MAX).wrapping_sub(1))
    }
}

/// The values among the parts of a layout's value, each with the slot of its part in the top four bits.
#[derive(Clone, Copy, PartialEq)]
pub struct Names([u32; 3]);

impl Names {
    pub(crate) const NONE: Self = Self([0; 3]);

    #[inline(always)]
    pub(super) const fn is_empty(self) -> bool {
        self.0[0] | self.0[1] | self.0[2] == 0
    }

    pub(crate) fn of(self, slot: usize) -> Virtual {
        let found = self.0.into_iter().find(|&name| name != 0 && name as usize >> 28 == slot);
        Virtual(found.unwrap_or(0) << 4 >> 4)
    }

    pub(crate) fn with(self, slot: usize, value: Virtual) -> Option<Self> {
        let mut names = self.0.map(|name| if name as usize >> 28 == slot { 0 } else { name });
        if !value.is_none() {
            *names.iter_mut().find(|name| **name == 0).filter(|_| slot < 16)? = value.0 | (slot as u32) << 28;
        }
        names.sort_unstable();
        Some(Self(names))
    }
}

impl Value {
    #[inline(always)]
    pub(super) const fn is_virtual(&self) -> bool {
        match self {
            Self::Register(registers) => !registers.value.is_none(),
            Self::VirtualRegisters { .. } => true,
            Self::Composite { names, .. } => !names.is_empty(),
            _ => false,
        }
    }
}

impl Operand {
    /// Whether it is a virtual register, or has one inside.
    #[inline(always)]
    pub fn is_virtual(&self) -> bool {
        self.marks & VIRTUAL != 0
    }

    /// The same with other numbered or virtual registers, however deep they lie. Marks stay.
    #[must_use]
    #[inline]
    pub fn map_registers(self, mut map: impl FnMut(RegisterRange) -> RegisterRange) -> Self {
        let mut map = |registers: RegisterRange| if registers.is_numbered() { map(registers) } else { registers };
        let mapped = match self.value {
            Value::Register(registers) => map(registers).into_operand(),
            Value::Registers { len, .. } | Value::VirtualRegisters { len, .. } => {
                let Some(first) = self.item(0) else { return self };
                let mut items = [first; LIST];
                (0..len.into()).for_each(|at| items[at] = self.item(at).map_or(first, &mut map));
                Self::registers(&items[..len.into()])
            }
            value => match value.composite() {
                Some(whole) => (whole.layout.rename)(whole, &mut map)
                    .map_or(Self::refused(whole.layout.name, "cannot hold these registers"), Composite::operand),
                None => return self,
            },
        };
        Self { marks: self.marks & !VIRTUAL | mapped.marks, outermost: self.outermost, ..mapped }
    }

    /// One register of a list.
    #[inline(always)]
    pub(super) fn item(&self, at: usize) -> Option<RegisterRange> {
        match self.value {
            Value::Registers { file, indices, counts, .. } => {
                Some(RegisterRange::__new(file, (*indices.get(at)?).into(), counts[at]))
            }
            Value::VirtualRegisters { file, values, indices, counts, .. } => {
                Some(RegisterRange { file, index: (*indices.get(at)?).into(), count: counts[at], value: values[at] })
            }
            _ => None,
        }
    }

    /// Gives a list that has been made of these items their values.
    #[cold]
    pub(super) fn with_values<R: Register>(self, items: &[R]) -> Self {
        let (Value::Registers { file, indices, counts, len }, ..=VIRTUAL_LIST) = (self.value, items.len()) else {
            return Self::refused("a list", "holds at most five registers if one is virtual");
        };
        let values = core::array::from_fn(|at| items.get(at).map_or(Virtual::NONE, |item| item.range().value));
        let [indices, counts] = [indices, counts].map(|all| core::array::from_fn(|at| all[at]));
        Self::new(Value::VirtualRegisters { file, values, indices, counts, len })
    }

    /// A part for a layout's encoder, and the value that it names.
    #[inline(always)]
    fn unnamed(self) -> (Self, Virtual) {
        let Value::Register(registers) = self.value else { return (self, Virtual::NONE) };
        let value = Value::Register(RegisterRange { value: Virtual::NONE, ..registers });
        (Self { value, marks: self.marks & !VIRTUAL, ..self }, registers.value)
    }

    /// A layout's value with these names, but for the one in a slot.
    #[cold]
    fn named(self, names: Names, slot: usize, value: Virtual) -> Self {
        let Some(whole) = self.value.composite() else { return self };
        let refusal = Self::refused(whole.layout.name, "holds at most three virtual registers");
        names.with(slot, value).map_or(refusal, |names| Composite { names, ..whole }.operand())
    }

    #[inline(always)]
    fn names(&self) -> Names {
        self.value.composite().map_or(Names::NONE, |whole| whole.names)
    }

    /// Calls a layout's constructor.
    #[doc(hidden)]
    #[inline(always)]
    pub fn __constructed<const N: usize>(mut parts: [Self; N], make: impl FnOnce(&[Self]) -> Self) -> Self {
        let mut values = [Virtual::NONE; N];
        let mut at = 0;
        while at < N {
            (parts[at], values[at]) = parts[at].unnamed();
            at += 1;
        }
        let mut made = make(&parts);
        while at > 0 {
            at -= 1;
            if !values[at].is_none() {
                made = made.named(made.names(), at, values[at]);
            }
        }
        made
    }

    /// Calls a layout's method. `slots` has the part's slot in each case.
    #[doc(hidden)]
    #[inline(always)]
    pub fn __changed(self, slots: &[(u8, u8)], part: Self, change: impl FnOnce(Self, Self) -> Self) -> Self {
        let Some(whole) = self.value.composite() else { return self };
        let (part, value) = part.unnamed();
        let made = change(Composite { names: Names::NONE, ..whole }.operand(), part);
        if whole.names.is_empty() && value.is_none() {
            return made;
        }
        let slot = slots.iter().find(|(case, _)| *case == whole.case).map_or(0, |(_, slot)| *slot);
        made.named(whole.names, slot.into(), value)
    }
}
