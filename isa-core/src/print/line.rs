//! One instruction as a line, which is raw data if it is to be exact and its text would not assemble back.

use isa_tables::Style;

use super::LabelNumbers;
use super::printer::Printer;
use crate::declared::{Isa, Target};
use crate::parse;
use crate::text::Text;

pub(crate) struct Line<'a> {
    pub isa: &'static Isa,
    pub address: u64,
    pub labels: LabelNumbers<'a>,
    pub form: u16,
    /// The bits that the formats describe.
    pub bits: u128,
}

impl Line<'_> {
    /// Fills an empty `text`, and marks it if it loses bits.
    #[inline]
    pub fn write<T: Target>(&self, text: &mut Text) {
        if !T::IS_CHECKED && text.exact && !self.isa.syntax.checked {
            return self.write_verified(text);
        }
        self.print(self.labels, text);
    }

    #[inline]
    fn print(&self, labels: LabelNumbers<'_>, text: &mut Text) {
        Printer::new(self.isa, self.address, labels, text).instruction(self.form, self.bits);
    }

    /// Nobody has tested this syntax, so the parser decides.
    #[inline]
    fn write_verified(&self, text: &mut Text) {
        let read = |text: &Text| {
            let is_whole = !text.lossy && parse::is_one_statement(text.as_str(), self.isa.syntax);
            let parsed = is_whole.then(|| parse::attempt(self.isa, text.as_str(), self.address, None)).flatten();
            parsed.filter(|parsed| parsed.form == self.form)
        };
        if self.labels.is_some() {
            self.print(self.labels, text);
            let labelled = read(text).filter(|parsed| parsed.labels[0].is_some());
            let branches = labelled.iter().flat_map(|parsed| parsed.labels.iter().flatten());
            let aimed = branches.fold(0, |mask, it| mask | it.branch.place.bits.mask(u64::MAX));
            if labelled.is_some_and(|parsed| (parsed.bits ^ self.bits) & !aimed == 0) {
                return;
            }
            text.clear();
        }
        self.print(None, text);
        if !read(text).is_some_and(|parsed| parsed.bits == self.bits && parsed.labels[0].is_none()) {
            text.mark_lossy();
        }
    }

    /// Replaces the text by raw data, with the vendor's text in a comment.
    #[cold]
    pub fn write_as_data(&self, bytes: &[u8], text: &mut Text) {
        text.clear();
        write_raw(bytes, text);
        text.push(" /* ");
        let start = text.len();
        text.exact = false;
        self.print(None, text);
        text.exact = true;
        text.disarm_comments(start);
        text.push(" */");
    }
}

/// Writes bytes as one line of raw data.
pub(crate) fn write_raw(bytes: &[u8], text: &mut Text) {
    let (directive, size) = if bytes.len().is_multiple_of(4) { (".long ", 4) } else { (".byte ", 1) };
    for (at, word) in bytes.chunks(size).enumerate() {
        text.push(if at == 0 { directive } else { ", " });
        let value = word.iter().rev().fold(0, |value, &byte| value << 8 | i128::from(byte));
        text.integer(value, Style::hex(2 * size as u8));
    }
}
