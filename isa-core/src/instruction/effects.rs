//! What an instruction does: to registers, to the flow, and by its declared properties.

use alloc::vec::Vec;

use isa_tables::{Field, Flow, Kind, Role};

use super::Instruction;
use crate::declared::{Property, PropertyValue, Target};
use crate::effects::{self, Access};
use crate::operand::RegisterRange;

impl<T: Target> Instruction<T> {
    /// Every use of a register, implicit ones included.
    pub fn accesses(&self) -> Vec<Access> {
        let mut all = Vec::with_capacity(8);
        self.append_accesses(&mut all);
        all
    }

    /// As [`accesses`](Self::accesses), at the end of a list.
    pub fn append_accesses(&self, all: &mut Vec<Access>) {
        effects::append_accesses(Self::isa(), self.form().shape(), self.expanded(), all);
    }

    /// As [`accesses`](Self::accesses), without allocating.
    pub fn visit_accesses(&self, mut visit: impl FnMut(Access)) {
        effects::visit_accesses(Self::isa(), self.form().shape(), self.expanded(), &mut visit);
    }

    /// The registers that it reads. See [`Access::count_is_known`] for counts that the bits do not hold.
    pub fn reads(&self) -> impl Iterator<Item = RegisterRange> + use<T> {
        self.accesses().into_iter().filter(|access| access.role != Role::Write).map(|access| access.registers)
    }

    /// The registers that it writes.
    pub fn writes(&self) -> impl Iterator<Item = RegisterRange> + use<T> {
        self.accesses().into_iter().filter(|access| access.role != Role::Read).map(|access| access.registers)
    }

    /// Whether a predicate may turn it off.
    pub fn is_predicated(&self) -> bool {
        self.form().shape().predicated().is_some_and(|holds| holds(self.expanded()))
    }

    /// Where execution goes next. A jump, return or exit that a predicate may turn off is a [`Flow::Branch`].
    #[inline]
    pub fn flow(&self) -> Flow {
        match self.flow_if_taken() {
            Flow::Jump | Flow::Return | Flow::End if self.is_predicated() => Flow::Branch,
            flow => flow,
        }
    }

    /// Where execution goes if no predicate turns the instruction off.
    #[inline]
    pub fn flow_if_taken(&self) -> Flow {
        let shape = self.form().shape();
        if shape.flow_when().is_none_or(|holds| holds(self.expanded())) { shape.flow() } else { Flow::Next }
    }

    /// The places where it may send execution, as distances in bytes from its own start.
    #[inline]
    pub fn targets(&self) -> impl Iterator<Item = i64> + use<T> {
        self.offsets().filter(|(field, _)| !field.is_address()).map(|(_, distance)| distance)
    }

    /// Every place that it names: its [`targets`](Self::targets), and others such as the base of a return address.
    #[inline]
    pub fn addresses(&self) -> impl Iterator<Item = i64> + use<T> {
        self.offsets().map(|(_, distance)| distance)
    }

    /// The fields that name a place, each with its distance.
    #[inline(always)]
    pub(crate) fn offsets(&self) -> impl Iterator<Item = (Field, i64)> + use<T> {
        let this = *self;
        self.form().shape().branches().iter().filter_map(move |field| match field.ty().kind() {
            Kind::Offset(offset) => Some((field, offset.distance(field.get(this.expanded())))),
            _ => None,
        })
    }

    /// The value that its declaration gives a property, if it gives one.
    #[inline(always)]
    pub fn property<V: PropertyValue>(&self, property: Property<V>) -> Option<V> {
        V::from_code(effects::property(self.form().shape().frame(), || self.expanded(), property.id)?)
    }

    /// Whether its declaration says that a flag holds.
    #[inline(always)]
    pub fn is(&self, property: Property<bool>) -> bool {
        self.property(property) == Some(true)
    }

    /// As [`property`](Self::property), for the case of a layout: each field in `path` lies inside the one before.
    pub fn property_of<V: PropertyValue>(&self, path: &[T::Field], property: Property<V>) -> Option<V> {
        let (case, bits, _) = self.part(path)?.inside()?;
        V::from_code(effects::property(case.frame(), || bits, property.id)?)
    }
}
