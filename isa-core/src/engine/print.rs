//! From a form and its bits to text, noting which bits the text loses.
#![allow(missing_docs)]

use crate::tables::*;
use crate::writer::Labels;
use crate::{RegisterRange, Text};

/// What a template's generated `print` function writes to.
pub struct Printer<'a> {
    isa: &'static Isa,
    address: u64,
    labels: Labels<'a>,
    mnemonic: &'static str,
    text: &'a mut Text,
}

#[inline(never)]
fn partly(field: &Field, accounted: u64) -> u128 {
    scatter(field.place.pieces, accounted)
}

impl<'a> Printer<'a> {
    #[inline]
    pub(crate) fn new(isa: &'static Isa, address: u64, labels: Labels<'a>, text: &'a mut Text) -> Self {
        Self { isa, address, labels, mnemonic: "", text }
    }

    pub(crate) fn instruction(&mut self, form: &Form, bits: u128) {
        self.mnemonic = self.isa.mnemonic(form);
        if self.frame(form.shape.frame, bits, ANY, Style::default()) != u128::MAX {
            self.text.mark_lossy();
        }
        self.text.trim_end();
    }

    /// Returns the bits that the text accounts for.
    #[inline(always)]
    fn frame(&mut self, frame: &Frame, bits: u128, context: u8, style: Style) -> u128 {
        if self.text.exact
            && (frame.rules.is_some_and(|rules| rules(bits).is_some()) || frame.lossy.is_some_and(|lossy| lossy(bits)))
        {
            self.text.mark_lossy();
        }
        (frame.print)(self, frame.fields, bits, context, style)
    }

    #[inline(always)]
    pub fn push(&mut self, text: &str) {
        self.text.push_constant(text);
    }

    pub fn mnemonic(&mut self) {
        self.text.push(self.mnemonic);
    }

    #[inline(always)]
    pub fn is_exact(&self) -> bool {
        self.text.exact
    }

    #[inline(always)]
    pub fn lose(&mut self) {
        self.text.mark_lossy();
    }

    #[inline(always)]
    pub fn position(&self) -> usize {
        self.text.len()
    }

    /// Prints what goes before an item of the list that starts at `list`, and returns where that starts and ends.
    #[inline(always)]
    pub fn open_item(&mut self, list: usize, open: &str, separator: &str) -> (usize, usize) {
        let start: usize = self.position();
        if start == list {
            self.push(open)
        } else {
            self.push(separator)
        }
        (start, self.position())
    }

    /// Takes back what [`open_item`](Self::open_item) printed, if the item had no text.
    #[inline(always)]
    pub fn close_item(&mut self, (start, end): (usize, usize)) {
        if self.position() == end {
            self.text.truncate(start);
        }
    }

    pub fn unsigned(&mut self, value: u64, style: Style) {
        if style == Style::default() { self.text.decimal(value) } else { self.text.integer(value.into(), style) }
    }

    pub fn member(&mut self, field: &Field, value: u64, context: u8) {
        let Kind::Modifier(group) = field.ty.kind else { return };
        match group.member(value, context) {
            Some(member) if member.3.len() <= 8 => self.text.push_word(member.4.0, member.3.len()),
            Some(member) => self.text.push(member.3),
            None => self.text.mark_lossy(),
        }
    }

    /// Returns the bits of the word that the text accounts for.
    pub fn field(&mut self, field: &Field, value: u64, context: u8, style: Style) -> u128 {
        let accounted: u64 = self.value(field.ty, value, context, style);
        if accounted == u64::MAX { field.mask } else { partly(field, accounted) }
    }

    /// As [`field`](Self::field), for a layout.
    pub fn layout(&mut self, field: &Field, value: u64, context: u8, style: Style) -> u128 {
        let Kind::Layout(_, cases) = field.ty.kind else { return 0 };
        let Some(case) = cases.get(usize::from((field.ty.check)(value, context).case)) else { return 0 };
        let accounted: u64 = self.frame(&case.frame, value.into(), context, style) as u64;
        if accounted == u64::MAX { field.mask } else { partly(field, accounted) }
    }

    /// A view that loses bits does no harm, as long as something else shows them.
    pub fn view(&mut self, field: &Field, value: u64, context: u8, style: Style) -> u128 {
        let was_lossy: bool = self.text.lossy;
        let shown: u128 = self.field(field, value, context, style);
        if core::mem::replace(&mut self.text.lossy, was_lossy) { 0 } else { shown }
    }

    /// Returns the bits of the value that the text accounts for.
    #[inline(always)]
    pub(crate) fn value(&mut self, mut ty: &Type, value: u64, context: u8, style: Style) -> u64 {
        while let Kind::Union(alternatives) = ty.kind {
            let Some(chosen) = alternatives.get(usize::from((ty.check)(value, context).case)) else { return 0 };
            ty = chosen;
        }
        match ty.kind {
            Kind::Flag => self.text.decimal(value),
            Kind::Integer { width, signed, bias } => {
                self.text
                    .integer(super::inspect::integer(value, width, signed && !style.has(Style::UNSIGNED), bias), style);
            }
            Kind::List { width, len } => {
                for at in 0..len {
                    self.text.push(if at == 0 { "[" } else { "," });
                    self.text.decimal(value >> (at * width) & ones(width));
                }
                self.text.push("]");
            }
            Kind::Offset(offset) => self.offset(offset, value, style),
            Kind::Modifier(group) => match group.member(value, context) {
                Some(member) => self.text.push(member.3),
                None => return 0,
            },
            Kind::Register { file, count, bias, align } => {
                let range: RegisterRange = super::inspect::register(file, value, bias, count, context);
                if range.is_numbered() && !file.allows(range.index(), range.count(), align) {
                    self.text.mark_lossy();
                }
                range.write(self.text);
            }
            Kind::Union(_) => return 0,
            Kind::Layout(_, cases) => {
                let chosen = cases.get(usize::from((ty.check)(value, context).case));
                return chosen.map_or(0, |case| self.frame(&case.frame, value.into(), context, style) as u64);
            }
            Kind::Custom(custom) => {
                (custom.print)(value, self.text);
                return (ty.check)(value, context).used | !value;
            }
        }
        u64::MAX
    }

    fn offset(&mut self, offset: Offset, value: u64, style: Style) {
        self.text.is_placed = true;
        let target: u64 = self.address.wrapping_add_signed(offset.distance(value));
        if let Some(number) = self.labels.and_then(|labels| labels(target)) {
            self.text.push(self.isa.syntax.label[0]);
            self.text.push("L");
            self.text.decimal(number);
            self.text.push(self.isa.syntax.label[1]);
        } else if style.has(Style::ABSOLUTE) {
            self.text.integer((target as i64).into(), Style(Style::HEX | Style::PREFIX, 0));
        } else {
            self.text.integer(super::inspect::integer(value, offset.width, !style.has(Style::UNSIGNED), 0), style);
        }
    }
}
