//! From a form and its bits to text, noting which bits the text loses.

use super::inspect;
use crate::tables::program::{Action, Items, Op, Program, Value, Window};
use crate::tables::*;
use crate::writer::Labels;
use crate::{RegisterRange, Text};

pub(crate) struct Printer<'a> {
    isa: &'static Isa,
    address: u64,
    labels: Labels<'a>,
    form: u16,
    text: &'a mut Text,
}

/// A frame that is being printed.
struct State {
    bits: u128,
    /// The bits that the text so far would restore, in two halves.
    shown: [u64; 2],
    /// The bits of printed values, for which the frame's default no longer counts.
    printed: u128,
    context: u8,
    style: Style,
}

impl State {
    #[inline(always)]
    fn new(bits: u128, context: u8, style: Style) -> Self {
        Self { bits, shown: [0; 2], printed: 0, context, style }
    }

    #[inline(always)]
    fn shown(&self) -> u128 {
        u128::from(self.shown[1]) << 64 | u128::from(self.shown[0])
    }

    #[inline(always)]
    fn show(&mut self, mask: u128) {
        self.shown = [self.shown[0] | mask as u64, self.shown[1] | (mask >> 64) as u64];
    }

    /// The value of bits that are about to be shown.
    #[inline(always)]
    fn take(&mut self, Window(low, width): Window) -> u64 {
        let mask: u64 = u64::MAX >> (64 - width);
        self.shown[usize::from(low >> 6 & 1)] |= mask << (low & 63);
        from_bit(self.bits, low) & mask
    }
}

impl<'a> Printer<'a> {
    #[inline]
    pub(crate) fn new(isa: &'static Isa, address: u64, labels: Labels<'a>, text: &'a mut Text) -> Self {
        Self { isa, address, labels, form: 0, text }
    }

    pub(crate) fn instruction(&mut self, form: u16, bits: u128) {
        let shape: Shape = self.isa.form(form).shape();
        let mut state: State = State::new(bits, ANY, Style::default());
        self.form = form;
        for &index in shape.phrases() {
            self.run(self.isa.phrase(u16::from_le_bytes(index)).program(), &mut state);
        }
        let frame: Frame = shape.frame();
        if self.text.exact
            && ((state.printed | bits ^ frame.default()) & !(state.shown() | frame.fixed()) != 0
                || frame.lossy().is_some_and(|lossy| lossy(bits)))
        {
            self.text.mark_lossy();
        }
        self.text.trim_end();
    }

    /// One phrase of an instruction. Returns the bits that it shows, and those of the values that it prints.
    #[inline(always)]
    pub(super) fn phrase(&mut self, form: u16, index: u16, bits: u128) -> (u128, u128) {
        let mut state: State = State::new(bits, ANY, Style::default());
        self.form = form;
        self.run(self.isa.phrase(index).program(), &mut state);
        (state.shown(), state.printed)
    }

    fn run(&mut self, program: Program, state: &mut State) {
        let mut at: usize = 0;
        while let Some(op) = program.get(at).map(|row| Op(self.isa, row)) {
            let (start, (text, len)): (usize, (&[u8; 8], usize)) = (self.text.len(), op.text());
            self.text.push_padded(text, len);
            at += 1;
            match op.action() {
                Action::Nothing => {}
                Action::Mnemonic => self.text.push_literal(self.isa.form(self.form).mnemonic()),
                Action::Flag { bit, value } => {
                    let is_set: bool = from_bit(state.bits, bit) & 1 == value.into();
                    state.shown[usize::from(bit >> 6 & 1)] |= u64::from(is_set) << (bit & 63);
                    self.text.truncate(core::hint::select_unpredictable(is_set, self.text.len(), start));
                }
                Action::Unsigned(window, style) => match style.or(state.style) {
                    Style(0, 0) => self.text.decimal(state.take(window)),
                    style => self.text.integer(state.take(window).into(), style),
                },
                Action::Member(window, group) => self.member(group, state.take(window), state.context),
                Action::Register { window, file, count, align } => {
                    self.register(inspect::register(file, state.take(window), 0, count, state.context), align);
                }
                Action::Value(value, style) => self.field(value, style, state),
                Action::If(test, skip) => {
                    let has_value: bool = state.bits & test.mask() == test.value();
                    let is_wanted = match test.mode() {
                        Mode::Exact => self.text.exact,
                        Mode::Listed => self.text.listed,
                        _ => true,
                    };
                    if has_value && is_wanted && test.when().is_none_or(|holds| holds(state.bits)) {
                        state.show(test.mask());
                    } else {
                        at += usize::from(skip);
                    }
                }
                Action::Unless(test, skip) => {
                    if state.bits & test.mask() == test.value() {
                        at += usize::from(skip);
                    }
                }
                Action::Skip(skip) => at += usize::from(skip),
                Action::Lose => self.text.mark_lossy(),
                Action::Items(items) => self.items(items, state),
            }
        }
    }

    #[inline(never)]
    fn items(&mut self, items: Items, state: &mut State) {
        let first: usize = self.text.len();
        for program in items.programs().iter() {
            let before: usize = self.text.len();
            self.text.push_literal(if before == first { items.open() } else { items.separator() });
            let start: usize = self.text.len();
            self.run(program, state);
            if self.text.len() == start {
                self.text.truncate(before);
            }
        }
        if self.text.len() > first {
            self.text.push_literal(items.close());
        }
    }

    #[inline(never)]
    fn field(&mut self, field: Value, style: Style, state: &mut State) {
        let context: u8 = field.given().map_or(state.context, |given| given(state.bits));
        let was_lossy: bool = self.text.lossy;
        let accounted: u64 = self.value(field.ty(), field.bits().get(state.bits), context, style.or(state.style));
        if !field.is_view() {
            state.printed |= field.mask();
        } else if core::mem::replace(&mut self.text.lossy, was_lossy) {
            // A view that loses bits does no harm, as long as something else shows them.
            return;
        }
        state.show(if accounted == u64::MAX { field.mask() } else { field.bits().mask(accounted) });
    }

    #[inline(always)]
    fn member(&mut self, group: &'static Group, code: u64, context: u8) {
        match group.member(code, context) {
            Some(member) => self.text.push_name(member),
            None => self.text.mark_lossy(),
        }
    }

    fn register(&mut self, range: RegisterRange, align: u8) {
        if range.count > 1 && range.is_numbered() && !range.file.allows(range.index(), range.count(), align) {
            self.text.mark_lossy();
        }
        range.write(self.text);
    }

    /// Returns the bits of the value that the text accounts for.
    #[inline(always)]
    pub(crate) fn value(&mut self, mut ty: Type, value: u64, context: u8, style: Style) -> u64 {
        loop {
            match ty.kind() {
                Kind::Union(alternatives) => {
                    let Some(chosen) = alternatives.get(ty.check()(value, context).case.into()) else { return 0 };
                    ty = chosen;
                    continue;
                }
                Kind::Flag => self.text.decimal(value),
                Kind::Integer(it) => {
                    let signed: bool = it.signed() && !style.has(Style::UNSIGNED);
                    self.text.integer(inspect::integer(value, it.width(), signed, it.bias()), style);
                }
                Kind::List { width, len } => self.list(value, width, len),
                Kind::Offset(offset) => self.offset(offset, value, style),
                Kind::Modifier(group) => self.member(group, value, context),
                Kind::Register { file, count, bias, align } => {
                    self.register(inspect::register(file, value, bias, count, context), align)
                }
                Kind::Layout(_, cases) => {
                    let Some(case) = cases.get(ty.check()(value, context).case.into()) else { return 0 };
                    let (frame, bits): (Frame, u128) = (case.frame(), value.into());
                    if self.text.exact && frame.lossy().is_some_and(|lossy| lossy(bits)) {
                        self.text.mark_lossy();
                    }
                    let mut state: State = State::new(bits, context, style);
                    self.run(case.program(), &mut state);
                    return (state.shown() | frame.fixed() | !(state.printed | bits ^ frame.default())) as u64;
                }
                Kind::Custom(custom) => {
                    (custom.print)(value, self.text);
                    return ty.check()(value, context).used | !value;
                }
            }
            return u64::MAX;
        }
    }

    #[inline(never)]
    fn list(&mut self, value: u64, width: u8, len: u8) {
        for at in 0..len {
            self.text.push(if at == 0 { "[" } else { "," });
            self.text.decimal(value >> (at * width) & ones(width));
        }
        self.text.push("]");
    }

    #[inline(never)]
    fn offset(&mut self, offset: Offset, value: u64, style: Style) {
        self.text.is_placed |= self.labels.is_some() || style.has(Style::ABSOLUTE);
        let target: u64 = self.address.wrapping_add_signed(offset.distance(value));
        if let Some(number) = self.labels.and_then(|labels| labels(target)) {
            self.text.push(self.isa.syntax.label[0]);
            self.text.push("L");
            self.text.decimal(number);
            self.text.push(self.isa.syntax.label[1]);
        } else if style.has(Style::ABSOLUTE) {
            self.text.integer((target as i64).into(), Style(Style::HEX | Style::PREFIX, 0));
        } else {
            self.text.integer(inspect::integer(value, offset.width, !style.has(Style::UNSIGNED), 0), style);
        }
    }
}
