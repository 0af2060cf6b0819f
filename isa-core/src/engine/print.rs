//! From a form and its bits to text, noting which bits the text loses.

use crate::tables::*;
use crate::writer::Labels;
use crate::{RegisterRange, Text};

pub(crate) struct Printer<'a> {
    isa: &'static Isa,
    address: u64,
    labels: Labels<'a>,
    mnemonic: &'static str,
    text: &'a mut Text,
}

/// A frame that is being printed.
struct Scope {
    bits: u128,
    context: u8,
    style: Style,
    /// The bits that parsing the text would restore.
    shown: u128,
    /// The bits of printed fields, for which the frame's default no longer counts.
    touched: u128,
}

impl<'a> Printer<'a> {
    #[inline]
    pub(crate) fn new(isa: &'static Isa, address: u64, labels: Labels<'a>, text: &'a mut Text) -> Self {
        Self { isa, address, labels, mnemonic: "", text }
    }

    pub(crate) fn instruction(&mut self, form: &Form, bits: u128) {
        self.mnemonic = self.isa.mnemonic(form);
        if self.frame(&form.shape.frame, bits, ANY, Style::default()) != u128::MAX {
            self.text.mark_lossy();
        }
        self.text.trim_end();
    }

    /// Returns the bits that the text accounts for.
    #[inline(always)]
    fn frame(&mut self, frame: &Frame, bits: u128, context: u8, style: Style) -> u128 {
        let mut scope: Scope = Scope { bits, context, style, shown: frame.fixed, touched: 0 };
        self.steps(frame.steps, &mut scope);
        if self.text.exact
            && (frame.rules.is_some_and(|rules| rules(bits).is_some()) || frame.lossy.is_some_and(|lossy| lossy(bits)))
        {
            self.text.mark_lossy();
        }
        scope.shown | !(scope.touched | bits ^ frame.default)
    }

    fn steps(&mut self, steps: &[Step], scope: &mut Scope) {
        for step in steps {
            match *step {
                Step::Text(text) => self.text.push(text),
                Step::Mnemonic => self.text.push(self.mnemonic),
                Step::Field(field, style) => self.field(field, style, scope),
                Step::Optional(group) => {
                    if scope.bits & group.mask != group.value {
                        self.steps(group.steps, scope);
                    }
                }
                Step::Flag(flag) => {
                    if scope.bits & flag.mask == flag.value {
                        scope.shown |= flag.mask;
                        self.steps(flag.steps, scope);
                    }
                }
                Step::Choice(alternatives) => {
                    let holds = |it: &&Alternative| {
                        scope.bits & it.mask == it.value
                            && it.mode != Mode::Input
                            && (it.mode != Mode::Exact || self.text.exact)
                            && it.when.is_none_or(|when| when(scope.bits))
                    };
                    match alternatives.iter().find(holds) {
                        Some(chosen) => {
                            scope.shown |= chosen.mask;
                            if !chosen.steps.is_empty() {
                                self.steps(chosen.steps, scope);
                            }
                        }
                        None => self.text.mark_lossy(),
                    }
                }
                Step::AnyOrder(items) => {
                    for item in items {
                        match item {
                            [Step::Optional(group)] if scope.bits & group.mask == group.value => {}
                            [Step::Flag(flag)] if scope.bits & flag.mask != flag.value => {}
                            _ => self.steps(item, scope),
                        }
                    }
                }
                Step::List(list) => self.list(list, scope),
                Step::Glued(steps) => self.steps(steps, scope),
            }
        }
    }

    fn list(&mut self, list: &List, scope: &mut Scope) {
        let start: usize = self.text.as_bytes().len();
        for item in list.items {
            match item {
                [Step::Optional(group)] if scope.bits & group.mask == group.value => continue,
                [Step::Flag(flag)] if scope.bits & flag.mask != flag.value => continue,
                _ => {}
            }
            let before: usize = self.text.as_bytes().len();
            self.text.push(if before == start { list.open } else { list.separator });
            let opened: usize = self.text.as_bytes().len();
            self.steps(item, scope);
            if self.text.as_bytes().len() == opened {
                self.text.truncate(before);
            }
        }
        if self.text.as_bytes().len() > start {
            self.text.push(list.close);
        }
    }

    #[inline(always)]
    fn field(&mut self, field: &Field, style: Style, scope: &mut Scope) {
        let was_lossy: bool = self.text.lossy;
        let context: u8 = field.context(scope.bits, scope.context);
        let accounted: u64 = self.value(field.ty, field.place.get(scope.bits), context, style.or(scope.style));
        if matches!(field.usage, Usage::View) {
            // A view that loses bits does no harm, as long as something else shows them.
            if core::mem::replace(&mut self.text.lossy, was_lossy) {
                return;
            }
        } else {
            scope.touched |= field.mask;
        }
        scope.shown |= if accounted == u64::MAX { field.mask } else { scatter(field.place.pieces, accounted) };
    }

    /// Returns the bits of the value that the text accounts for.
    pub(crate) fn value(&mut self, ty: &Type, value: u64, context: u8, style: Style) -> u64 {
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
            Kind::Union(alternatives) => {
                let chosen = alternatives.get(usize::from((ty.check)(value, context).case));
                return chosen.map_or(0, |chosen| self.value(chosen, value, context, style));
            }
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
