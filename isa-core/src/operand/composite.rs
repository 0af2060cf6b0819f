//! The values that a layout's constructors make.
#![allow(missing_docs)]

use core::fmt;

use isa_tables::{Packed, Place};

use super::{Names, Operand, RegisterRange, Value, Why};

/// A layout that has constructors.
pub struct Layout {
    pub id: u32,
    pub name: &'static str,
    pub write: fn(Composite, &mut fmt::Formatter<'_>) -> fmt::Result,
    pub rename: Rename,
    /// Takes a value apart, if targets place the layout's bits in different ways.
    pub parts: Option<fn(Composite) -> Parts>,
}

/// Replaces the numbered and virtual registers among a value's parts.
type Rename = fn(Composite, &mut dyn FnMut(RegisterRange) -> RegisterRange) -> Option<Composite>;

/// A case's arguments, and then a slot for each of its methods.
pub type Parts = [Operand; 16];

pub const NO_PARTS: Parts = [Operand::__ABSENT; 16];

#[derive(Clone, Copy)]
pub struct Composite {
    pub layout: &'static Layout,
    /// The number of its constructor.
    pub case: u8,
    /// Which placement its bits are in.
    pub placement: u8,
    pub packed: Packed,
    pub names: Names,
}

impl PartialEq for Layout {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Composite {
    #[inline(always)]
    pub fn operand(self) -> Operand {
        let Self { layout, case, placement, packed: Packed { bits, known, context }, names } = self;
        Operand::new(Value::Composite { layout, case, placement, bits, known, context, names })
    }

    /// Its parts, with their defaults where none was given, if they do not depend on a placement.
    pub(super) fn all_parts(self) -> Option<Parts> {
        Some(self.layout.parts?(Self { packed: Packed { known: u64::MAX, ..self.packed }, ..self }))
    }
}

impl Value {
    #[inline(always)]
    pub(super) fn composite(self) -> Option<Composite> {
        let Self::Composite { layout, case, placement, bits, known, context, names } = self else { return None };
        Some(Composite { layout, case, placement, packed: Packed { bits, known, context }, names })
    }
}

impl Operand {
    #[inline(always)]
    pub(crate) fn composite(&self) -> Option<Composite> {
        self.value.composite()
    }

    #[doc(hidden)]
    #[inline(always)]
    pub fn __as_composite(&self, of: u32) -> Option<Composite> {
        self.value.composite().filter(|it| it.layout.id == of && self.is_bare())
    }

    /// Changes an optional field of a layout's value. A case that lacks the field gives no place.
    #[doc(hidden)]
    #[inline(always)]
    pub fn __with_part(self, name: &'static str, part: Option<(&'static Place, Result<Packed, Why>)>) -> Self {
        let Some(mut whole) = self.value.composite() else { return self };
        match part {
            Some((place, Ok(packed))) if place.bits.holds(packed) => {
                let mask = place.bits.mask(packed.known) as u64;
                whole.packed.bits = whole.packed.bits & !mask | place.bits.spread(packed.bits) as u64 & mask;
                whole.packed.known |= mask;
                whole.operand()
            }
            Some((place, _)) => Self::refused(name, place.expected),
            None => Self::refused(name, "is not a part of this case"),
        }
    }

    /// As `__with_part`, where targets differ. `slots` has the part's slot in each case, and `build` finds a placement.
    #[doc(hidden)]
    pub fn __with_moved_part(
        self,
        (name, slots): (&'static str, &[(u8, u8)]),
        part: Self,
        build: fn(u8, &Parts) -> Self,
    ) -> Self {
        let Some(whole) = self.value.composite() else { return self };
        let slot = slots.iter().find(|(case, _)| *case == whole.case);
        let (Some(&(_, slot)), Some(parts)) = (slot, whole.layout.parts) else {
            return Self::refused(name, "is not a part of this case");
        };
        let mut parts = parts(whole);
        parts[usize::from(slot)] = part;
        build(whole.case, &parts)
    }
}
