//! One field of a form.

use alloc::vec::Vec;
use core::fmt;

use isa_tables::{Field, Usage};

use super::{Class, Form, class};
use crate::declared::{Named, Target};
use crate::encode::draft::{self, Draft};
use crate::operand::IntoOperand;

/// One field of a [`Form`]: an operand or a modifier.
#[derive(Clone, Copy)]
pub struct Slot<T: Target> {
    pub(super) form: Form<T>,
    pub(super) field: Field,
}

impl<T: Target> Slot<T> {
    /// Its name.
    pub fn field(self) -> T::Field {
        T::Field::ALL[usize::from(self.field.id())]
    }

    /// Whether it is one of the builder's arguments.
    pub fn is_argument(self) -> bool {
        self.field.usage() == Usage::Argument
    }

    /// Whether a builder sets it with a method. One that is neither that nor an argument always has the same value.
    pub fn is_modifier(self) -> bool {
        self.field.is_method()
    }

    /// Whether a builder must be given it.
    pub fn is_required(self) -> bool {
        matches!(self.field.usage(), Usage::Argument | Usage::Required)
    }

    /// Whether it takes a label.
    pub fn takes_label(self) -> bool {
        self.field.branch().is_some()
    }

    /// Whether it is a source that may be exactly the registers of a result that [clobbers early](Form::clobbers_early).
    pub fn is_accumulator(self) -> bool {
        self.field.accumulates()
    }

    /// The kinds of registers that it can name, itself or in a part.
    pub fn classes(self) -> Vec<Class<T>> {
        class::of_field(self.form.shape().frame(), self.form.row().value(), self.field)
    }

    /// Whether it can hold an immediate, or any other operand. That goes by its type and by the rules that are about it
    /// alone, so other operands may yet stand in the way, as a second literal does.
    pub fn fits(self, value: impl IntoOperand) -> bool {
        self.size_with(value).is_some()
    }

    /// The instruction's length in bytes if this operand [fits](Self::fits), and no other needs a trailing word.
    pub fn size_with(self, value: impl IntoOperand) -> Option<usize> {
        let shape = self.form.shape();
        let default = self.form.row().value() | shape.frame().default();
        let fixed = if self.field.usage() == Usage::Fixed { self.field.mask() } else { 0 };
        let mut draft = Draft { bits: default, known: shape.fixed() | fixed };
        draft.fill_with(T::fillers()[usize::from(self.field.encoder())], &value.into_operand()).ok()?;
        let is_allowed = self.field.own_rules().is_none_or(|hold| hold(draft.bits));
        is_allowed.then(|| draft::length(draft.known, shape.lengths()).into())
    }
}

/// Says what it takes, in the words of a builder's error.
impl<T: Target> fmt::Display for Slot<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}` {}", self.field.name(), self.field.expected())
    }
}

impl<T: Target> fmt::Debug for Slot<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} of {:?}", self.field(), self.form)
    }
}
