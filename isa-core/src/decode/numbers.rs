//! The numbers that a field's bits stand for. There are several where the bits have no sign, or no type.

use isa_tables::{CaseUsage, Field, Kind, Type};

use super::inspect::{self, Part};
use crate::declared::Isa;
use crate::operand::{FromOperand, Operand};

/// A field's value as a `V`. Hints do not count, and a number may be any that means the same bits.
pub(crate) fn get<V: FromOperand>(isa: &Isa, field: Field, bits: u128, context: u8) -> Option<V> {
    let operand = Some(inspect::field(isa, field, bits, context)).filter(|it| !it.is_absent())?;
    let mut found = operand.get().or_else(|| operand.without_hints().get());
    let plain = operand.without_hints();
    if found.is_none() && (plain.as_integer().is_some() || plain.as_float().is_some()) {
        under_marks(isa, Part { field, bits, context }, &mut |it| found = found.take().or_else(|| it.get()));
    }
    found
}

/// The numbers that a field holds, whatever marks are on them.
#[inline]
pub(crate) fn under_marks(isa: &Isa, Part { field, bits, context }: Part, visit: &mut dyn FnMut(Operand)) {
    of_type(isa, field.ty(), field.get(bits), field.context(bits, context), visit);
}

#[inline]
fn of_type(isa: &Isa, ty: Type, value: u64, context: u8, visit: &mut dyn FnMut(Operand)) {
    let found = ty.check()(value, context);
    match ty.kind() {
        _ if found.is_none() || ty.is_input() => {}
        Kind::Integer(integer) => {
            for number in [false, true].map(|is_signed| integer.value(value, is_signed)) {
                if integer.allowed().iter().any(|bounds| (bounds.least()..=bounds.most()).contains(&number)) {
                    visit(Operand::integer(number));
                }
            }
        }
        Kind::Custom(custom) => (isa.custom(custom).numbers)(value, visit),
        Kind::Union(members) => members.iter().for_each(|member| of_type(isa, member, value, context, visit)),
        Kind::Layout(_, cases) => {
            let case = cases.get(found.case.into()).filter(|case| case.usage() == CaseUsage::Operand);
            if let Some(inner) = case.and_then(|case| case.frame().arguments().next()) {
                under_marks(isa, Part { field: inner, bits: value.into(), context }, visit);
            }
        }
        _ => {}
    }
}
