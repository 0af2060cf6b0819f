//! Random instructions of a form, for property tests and comparisons with vendors' tools.
//!
//! Few programs need it, so every function is `#[inline]`, which leaves its compilation to those that do.

use isa_tables::*;

const TRIES: usize = 40;

/// Bits that decode as the form, and their length. It prefers those that keep the rules.
#[inline]
pub(crate) fn form(form: Form, random: &mut dyn FnMut() -> u64) -> Option<(u128, u8)> {
    let mut valid = None;
    for _ in 0..TRIES {
        let bits = frame(form.shape().frame(), ANY, random) | form.value();
        let len = form.shape().check()(bits);
        if len != 0 {
            valid = Some((bits, len));
            if form.shape().frame().broken_rule(bits).is_none() {
                break;
            }
        }
    }
    valid
}

#[inline]
fn frame(frame: Frame, inherited: u8, random: &mut dyn FnMut() -> u64) -> u128 {
    let mut bits = frame.default();
    // A field that needs a context goes after those that make it.
    for field in
        frame.own_fields().filter(|it| it.given().is_none()).chain(frame.own_fields().filter(|it| it.given().is_some()))
    {
        if matches!(field.usage(), Usage::Optional | Usage::Flag) && random().is_multiple_of(3) {
            continue;
        }
        if matches!(field.usage(), Usage::Fixed) && !random().is_multiple_of(8) {
            continue;
        }
        let context = field.context(bits, inherited);
        for _ in 0..TRIES {
            let drawn = field.bits().spread(value(field.ty(), context, random));
            let found = field.ty().check()(field.get(drawn), context);
            if !found.is_none() {
                let mask = field.bits().mask(found.used) & !frame.fixed();
                bits = bits & !mask | drawn & mask;
                break;
            }
        }
    }
    bits
}

#[inline]
fn value(ty: Type, context: u8, random: &mut dyn FnMut() -> u64) -> u64 {
    let drawn = random();
    let pick = |len: usize| (drawn >> 8) as usize % len.max(1);
    match ty.kind() {
        Kind::Modifier(group) => {
            group.members.iter().nth(pick(group.members.iter().count())).map_or(0, |member| member.code().into())
        }
        Kind::Register(Registers { file, count, align }, bias) => {
            let count = if count != 0 { count } else { context.clamp(1, 128) };
            let step: usize = count.next_power_of_two().min(align.max(file.align)).into();
            let index = match file.names.iter().nth(pick(file.names.iter().count())) {
                Some(name) if drawn.is_multiple_of(8) || file.numbered == 0 => file.code_of(name.code() as u16).into(),
                _ => pick(file.numbered.into()) / step * step,
            };
            (index as i64 + i64::from(bias)) as u64
        }
        Kind::Union(alternatives) => {
            alternatives.get(pick(alternatives.len())).map_or(0, |ty| value(ty, context, random))
        }
        Kind::Layout(_, cases) => {
            cases.get(pick(cases.len())).map_or(0, |case| frame(case.frame(), context, random) as u64)
        }
        Kind::Integer(it) if drawn.is_multiple_of(2) => random() & ones(it.width()),
        Kind::Integer(it) => random() & ones(1 + pick(it.width().into()) as u8),
        _ if drawn.is_multiple_of(4) => random() & ones(pick(64) as u8),
        _ => random(),
    }
}
