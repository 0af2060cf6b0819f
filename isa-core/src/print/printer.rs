//! From a form and its bits to text, noting which bits the text loses.

use isa_tables::*;

use super::LabelNumbers;
use super::debt::Debt;
use crate::declared::Isa;
use crate::decode::inspect;
use crate::operand::RegisterRange;
use crate::text::Text;

pub(crate) struct Printer<'a> {
    isa: &'static Isa,
    address: u64,
    labels: LabelNumbers<'a>,
    form: u16,
    text: &'a mut Text,
}

/// A frame that is being printed.
struct State {
    bits: u128,
    debt: Debt,
    context: u8,
    style: Style,
}

impl State {
    /// The value of bits that are about to be shown.
    #[inline(always)]
    fn take(&mut self, Window { low, width }: Window) -> u64 {
        let mask = u64::MAX >> (64 - width);
        self.debt.pay_at(low, mask);
        from_bit(self.bits, low) & mask
    }
}

impl<'a> Printer<'a> {
    #[inline]
    pub(crate) fn new(isa: &'static Isa, address: u64, labels: LabelNumbers<'a>, text: &'a mut Text) -> Self {
        Self { isa, address, labels, form: 0, text }
    }

    pub(crate) fn instruction(&mut self, form: u16, bits: u128) {
        let shape = self.isa.form(form).shape();
        let frame = shape.frame();
        let mut state = State { bits, debt: Debt::of(frame, bits), context: ANY, style: Style::PLAIN };
        self.form = form;
        for &index in shape.phrases() {
            self.run(self.isa.phrase(u16::from_le_bytes(index)).script(), &mut state);
        }
        if self.text.exact && (state.debt.left() != 0 || frame.lossy().is_some_and(|lossy| lossy(bits))) {
            self.text.mark_lossy();
        }
        self.text.trim_end();
    }

    /// One phrase of an instruction. Returns what it alone owes and pays.
    #[inline(always)]
    pub(super) fn phrase(&mut self, form: u16, index: u16, bits: u128) -> Debt {
        let mut state = State { bits, debt: Debt::default(), context: ANY, style: Style::PLAIN };
        self.form = form;
        self.run(self.isa.phrase(index).script(), &mut state);
        state.debt
    }

    /// Returns the bits of the value that the text accounts for.
    #[inline(always)]
    pub(super) fn case(&mut self, case: Case, value: u64, context: u8, style: Style) -> u64 {
        let frame = case.frame();
        let bits = value.into();
        if self.text.exact && frame.lossy().is_some_and(|lossy| lossy(bits)) {
            self.text.mark_lossy();
        }
        let mut state = State { bits, debt: Debt::of(frame, bits), context, style };
        self.run(case.script(), &mut state);
        !state.debt.left() as u64
    }

    fn run(&mut self, script: Script, state: &mut State) {
        let mut at = 0;
        while let Some(op) = script.get(at).map(|row| Op::at(self.isa, row, 0)) {
            let start = self.text.len();
            self.text.push_padded(op.text(), op.text_len().into());
            at += 1;
            match op.action() {
                Action::Nothing => {}
                Action::Mnemonic => self.text.push_literal(self.isa.form(self.form).mnemonic()),
                Action::Flag(bit, value) => {
                    let is_set = from_bit(state.bits, bit) & 1 == value.into();
                    state.debt.pay_at(bit, is_set.into());
                    self.text.truncate(core::hint::select_unpredictable(is_set, self.text.len(), start));
                }
                Action::Unsigned(window, style) => match style.or(state.style) {
                    Style::PLAIN => self.text.decimal(state.take(window)),
                    style => self.text.integer(state.take(window).into(), style),
                },
                Action::Member(window, group) => self.member(group, state.take(window), state.context),
                Action::Register(window, kind) => {
                    self.register(inspect::registers(kind, state.take(window), state.context), kind.align);
                }
                Action::Field(field, style) => self.field(field, style, state),
                Action::If(test, skip) => {
                    let has_value = state.bits & test.mask() == test.value();
                    let is_wanted = match test.mode() {
                        Mode::Exact => self.text.exact,
                        Mode::Listed => self.text.listed,
                        _ => true,
                    };
                    if has_value && is_wanted && test.when().is_none_or(|holds| holds(state.bits)) {
                        state.debt.pay(test.mask());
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
        let first = self.text.len();
        for script in items.scripts().iter() {
            let before = self.text.len();
            self.text.push_literal(if before == first { items.open() } else { items.separator() });
            let start = self.text.len();
            self.run(script, state);
            if self.text.len() == start {
                self.text.truncate(before);
            }
        }
        if self.text.len() > first {
            self.text.push_literal(items.close());
        }
    }

    #[inline(never)]
    fn field(&mut self, field: Printed, style: Style, state: &mut State) {
        let context = field.given().map_or(state.context, |given| given(state.bits));
        let was_lossy = self.text.lossy;
        let accounted = self.value(field.ty(), field.bits().get(state.bits), context, style.or(state.style));
        if !field.is_view() {
            state.debt.owe(field.mask());
        } else if core::mem::replace(&mut self.text.lossy, was_lossy) {
            // A view that loses bits does no harm, as long as something else shows them.
            return;
        }
        state.debt.pay(if accounted == u64::MAX { field.mask() } else { field.bits().mask(accounted) });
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
                    let signed = it.signed() && !style.has(Style::UNSIGNED);
                    self.text.integer(it.value(value, signed), style);
                }
                Kind::List(width, len) => self.list(value, width, len),
                Kind::Offset(offset) => self.offset(offset, value, style),
                Kind::Modifier(group) => self.member(group, value, context),
                Kind::Register(kind, bias) => {
                    self.register(inspect::registers(kind, inspect::unbiased(value, bias), context), kind.align)
                }
                Kind::Layout(_, cases) => {
                    let Some(case) = cases.get(ty.check()(value, context).case.into()) else { return 0 };
                    return self.case(case, value, context, style);
                }
                Kind::Custom(custom) => {
                    (self.isa.custom(custom).print)(value, self.text);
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
        let target = self.address.wrapping_add_signed(offset.distance(value));
        if let Some(number) = self.labels.and_then(|labels| labels(target)) {
            self.text.push(self.isa.syntax.label[0]);
            self.text.push("L");
            self.text.decimal(number);
            self.text.push(self.isa.syntax.label[1]);
        } else if style.has(Style::ABSOLUTE) {
            self.text.integer((target as i64).into(), Style::hex(0));
        } else {
            let number =
                if style.has(Style::UNSIGNED) { value.into() } else { sign_extend(value, offset.width).into() };
            self.text.integer(number, style);
        }
    }
}
