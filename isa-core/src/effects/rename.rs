//! Other numbers for the registers inside a field, however deep.

use isa_tables::{Field, Frame, Kind, Usage};

use crate::decode::inspect::{registers, unbiased};
use crate::operand::RegisterRange;

type Map<'a> = &'a mut dyn FnMut(Field, RegisterRange) -> RegisterRange;

/// `bits` with each numbered register of a field replaced, if the field can name the new ones. `whole` is the outermost
/// field around it.
#[inline]
fn renamed(field: Field, whole: Field, bits: u128, inherited: u8, map: Map<'_>) -> Option<u128> {
    let value = field.get(bits);
    let context = field.context(bits, inherited);
    let Some((ty, case)) = field.ty().resolve(value, context).filter(|_| field.usage() != Usage::Fixed) else {
        return Some(bits);
    };
    let new = match (ty.kind(), case) {
        (Kind::Register(kind, bias), _) => {
            let old = registers(kind, unbiased(value, bias), context);
            let new = if old.is_numbered() { map(whole, old) } else { old };
            if new == old {
                return Some(bits);
            }
            let is_alike = new.shares_file(old) && new.count == old.count && !new.is_virtual();
            (is_alike && kind.file.allows(new.index.into(), new.count.into(), kind.align)).then_some(())?;
            u64::from(kind.file.code_of(new.index)).wrapping_add_signed(bias.into())
        }
        (_, Some(case)) => {
            let new = frame_renamed(case.frame(), Some(whole), value.into(), context, map)?;
            (case.frame().broken_rule(new).is_none() || case.frame().broken_rule(value.into()).is_some())
                .then_some(new as u64)?
        }
        _ => return Some(bits),
    };
    if new == value {
        return Some(bits);
    }
    let [changed, _] = field.moved([new ^ value, 0]);
    let bits = bits ^ changed;
    let [before, after] = [field.ty().check()(value, context), field.ty().check()(new, context)];
    (field.get(bits) == new && !after.is_none() && after.case == before.case).then_some(bits)
}

#[inline]
fn frame_renamed(frame: Frame, whole: Option<Field>, bits: u128, context: u8, map: Map<'_>) -> Option<u128> {
    let mut changed = 0;
    for field in frame.register_fields().iter() {
        changed |= bits ^ renamed(field, whole.unwrap_or(field), bits, context, map)?;
    }
    let word = bits ^ changed;
    // Fields that share bits must agree on those that they use.
    let agrees = |field: Field| {
        let own = if field.ty().has_registers() {
            renamed(field, whole.unwrap_or(field), bits, context, map)
        } else {
            Some(bits)
        };
        own.is_some_and(|own| (own ^ word) & field.bits().mask(field.check(bits, context).used) == 0)
    };
    (changed & frame.shared() == 0 || frame.own_fields().all(agrees)).then_some(word)
}

/// The bits of a frame with its numbered registers replaced, if its fields can name the new ones. `map` gets the field
/// of the frame that has them. The frame's own rules are left to the caller.
#[inline]
pub(crate) fn all_renamed(frame: Frame, bits: u128, context: u8, map: Map<'_>) -> Option<u128> {
    frame_renamed(frame, None, bits, context, map)
}
