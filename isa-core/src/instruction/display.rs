//! Printing an instruction, with its options.

use core::fmt;

use super::Instruction;
use crate::declared::{Isa, Target};
use crate::print::{LabelNumbers, Line};
use crate::text::Text;

/// An instruction with the options for printing it. `{}` gives the vendor's text, and `{:#}` the exact text.
#[derive(Clone, Copy)]
pub struct Display<T: Target> {
    instruction: Instruction<T>,
    address: u64,
    syntax: T::Syntax,
}

impl<T: Target> Instruction<T> {
    /// Prints at address zero in the default syntax, unless told otherwise.
    pub fn display(&self) -> Display<T> {
        Display { instruction: *self, address: 0, syntax: T::Syntax::default() }
    }

    /// Fills an empty `text`, with raw data if it is to be exact and the template loses bits.
    #[inline]
    pub(crate) fn write_line(&self, (isa, address, labels): (&'static Isa, u64, LabelNumbers<'_>), text: &mut Text) {
        let line = Line { isa, address, labels, form: self.form_index(), bits: self.expanded() };
        line.write::<T>(text);
        if text.exact && (text.lossy || self.is_packed_unusually(line.bits)) {
            line.write_as_data(&self.bytes(), text);
        }
    }

    /// Whether its text would be compacted to other bytes. `bits` are the expanded ones.
    #[inline(always)]
    pub(crate) fn is_packed_unusually(&self, bits: u128) -> bool {
        let stored = Some(self.stored() as u64);
        T::PACKING.is_some_and(|packing| self.is_compact() && (packing.compress)(bits, stored) != stored)
    }
}

impl<T: Target> Display<T> {
    /// Sets the instruction's address, which matters where branch targets are absolute.
    #[must_use]
    pub fn at(self, address: u64) -> Self {
        Self { address, ..self }
    }

    /// Sets the syntax.
    #[must_use]
    pub fn syntax(self, syntax: T::Syntax) -> Self {
        Self { syntax, ..self }
    }
}

impl<T: Target> fmt::Display for Display<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let isa = T::tables(self.syntax);
        let mut text = Text::new();
        text.exact = f.alternate();
        self.instruction.write_line((isa, self.address, None), &mut text);
        f.pad(text.as_str())
    }
}

impl<T: Target> fmt::Display for Instruction<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.display().fmt(f)
    }
}

impl<T: Target> fmt::Debug for Instruction<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:#}", self.display())
    }
}
