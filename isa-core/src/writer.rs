//! Printing an instruction, with its options.

use core::fmt;

use crate::engine::print::Printer;
use crate::tables::Isa;
use crate::{Instruction, Target, Text};

/// An instruction with the options for printing it. `{}` gives the vendor's text, and `{:#}` the exact text.
#[derive(Clone, Copy)]
pub struct Display<T: Target> {
    instruction: Instruction<T>,
    address: u64,
    syntax: T::Syntax,
}

/// Names the label at an address, as `L` and a number.
pub(crate) type Labels<'a> = Option<&'a dyn Fn(u64) -> Option<u64>>;

impl<T: Target> Instruction<T> {
    /// Prints at address zero in the default syntax, unless told otherwise.
    pub fn display(&self) -> Display<T> {
        Display { instruction: *self, address: 0, syntax: T::Syntax::default() }
    }

    /// Fills an empty `text`, with raw data if it is to be exact and the template loses bits.
    #[inline]
    pub(crate) fn write_line(&self, (isa, address, labels): (&'static Isa, u64, Labels<'_>), text: &mut Text) {
        let bits: u128 = self.expanded();
        Printer::new(isa, address, labels, text).instruction(self.form_index(), bits);
        if text.exact && (text.lossy || self.is_packed_unusually(bits)) {
            write_as_data(&self.bytes(), (isa, address), self.form_index(), bits, text);
        }
    }

    /// Whether its text would be compacted to other bytes. `bits` are the expanded ones.
    #[inline(always)]
    pub(crate) fn is_packed_unusually(&self, bits: u128) -> bool {
        let stored: Option<u64> = Some(self.stored() as u64);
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

/// Replaces the text by raw data, with the vendor's text in a comment.
#[cold]
fn write_as_data(bytes: &[u8], (isa, address): (&'static Isa, u64), form: u16, bits: u128, text: &mut Text) {
    text.clear();
    write_raw(bytes, text);
    text.push(" /* ");
    let start: usize = text.len();
    text.exact = false;
    Printer::new(isa, address, None, text).instruction(form, bits);
    text.exact = true;
    text.disarm_comments(start);
    text.push(" */");
}

/// Writes bytes as one line of raw data.
pub(crate) fn write_raw(bytes: &[u8], text: &mut Text) {
    use crate::tables::Style;
    let (directive, size): (&str, usize) = if bytes.len().is_multiple_of(4) { (".long ", 4) } else { (".byte ", 1) };
    for (at, word) in bytes.chunks(size).enumerate() {
        text.push(if at == 0 { directive } else { ", " });
        let value: i128 = word.iter().rev().fold(0, |value, &byte| value << 8 | i128::from(byte));
        text.integer(value, Style(Style::HEX | Style::PREFIX, 2 * size as u8));
    }
}

impl<T: Target> fmt::Display for Display<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let isa: &Isa = T::tables(self.syntax);
        let mut text: Text = Text::new();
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
