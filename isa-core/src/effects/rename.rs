//! Other numbers for the registers inside a field, however deep.

use isa_tables::{Field, Kind, Usage};

use crate::decode::inspect::{registers, unbiased};
use crate::operand::RegisterRange;

type Map<'a> = &'a mut dyn FnMut(RegisterRange) -> RegisterRange;

/// `bits` with each numbered register of a field replaced, if the field can name the new ones.
#[inline]
fn renamed(field: Field, bits: u128, inherited: u8, map: Map<'_>) -> Option<u128> {
    let value = field.get(bits);
    let context = field.context(bits, inherited);
    let Some((ty, case)) = field.ty().resolve(value, context).filter(|_| field.usage() != Usage::Fixed) else {
        return Some(bits);
    };
    let new = match (ty.kind(), case) {
        (Kind::Register(kind, bias), _) => {
            let old = registers(kind, unbiased(value, bias), context);
            let new = if old.is_numbered() { map(old) } else { old };
            if new == old {
                return Some(bits);
            }
            let is_alike = new.shares_file(old) && new.count == old.count && !new.is_virtual();
            (is_alike && kind.file.allows(new.index.into(), new.count.into(), kind.align)).then_some(())?;
            u64::from(kind.file.code_of(new.index)).wrapping_add_signed(bias.into())
        }
        (_, Some(case)) => {
            let new = all_renamed(case.frame().own_fields(), value.into(), context, &mut |_, it| map(it))?;
            (case.frame().broken_rule(new).is_none() || case.frame().broken_rule(value.into()).is_some())
                .then_some(new as u64)?
        }
        _ => return Some(bits),
    };
    if new == value {
        return Some(bits);
    }
    let changed = field.bits().mask(new ^ value);
    let bits = bits & !changed | field.bits().spread(new) & changed;
    let [before, after] = [value, new].map(|value| field.ty().check()(value, context));
    (field.get(bits) == new && !after.is_none() && after.case == before.case).then_some(bits)
}

/// As [`renamed`], for all these fields of one frame. Those that share bits must agree on them. The frame's own
/// rules are left to the caller.
#[inline]
pub(crate) fn all_renamed(
    fields: impl Iterator<Item = Field> + Clone,
    bits: u128,
    context: u8,
    map: &mut dyn FnMut(Field, RegisterRange) -> RegisterRange,
) -> Option<u128> {
    let used = |field: Field| field.bits().mask(field.check(bits, context).used);
    let mut word = bits;
    let mut decided = 0;
    for field in fields.clone().filter(|field| field.ty().has_registers()) {
        let new = renamed(field, bits, context, &mut |registers| map(field, registers))?;
        let used = used(field);
        ((new ^ word) & used & decided == 0).then_some(())?;
        word = word & !used | new & used;
        decided |= used;
    }
    let is_kept = |field: Field| field.get(word) == field.get(bits) || (word ^ bits) & used(field) == 0;
    fields.filter(|field| !field.ty().has_registers()).all(is_kept).then_some(word)
}
