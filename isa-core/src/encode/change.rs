//! Other values for some fields of an instruction, or for a part of one.

use isa_tables::*;

use super::call::Given;
use super::draft::{self, Draft, Encoded};
use crate::declared::{Inputs, Isa, Named, Target};
use crate::decode::inspect::{self, Part};
use crate::operand::{BuildError, LIST, Operand, Problem, RegisterRange, Value};

#[inline]
fn is_settable(field: &Field) -> bool {
    !matches!(field.usage(), Usage::Fixed | Usage::View)
}

pub(crate) fn not_settable(field: impl Named) -> BuildError {
    BuildError::new(Problem::Field { name: field.name(), why: "is not a field that can be set" })
}

/// The field of a frame with this name, if builders can set it.
pub(crate) fn settable(frame: Frame, name: impl Named) -> Result<Field, BuildError> {
    frame.fields().iter().filter(is_settable).find(|field| field.id() == name.index()).ok_or(not_settable(name))
}

/// The bits of a word that a field's value uses.
#[inline]
fn used(field: Field, bits: u128, context: u8) -> u128 {
    field.bits().mask(field.check(bits, context).used)
}

/// Changes some fields at once. Every other keeps its value.
pub(crate) fn fields<T: Target>(
    isa: &'static Isa,
    index: u16,
    bits: u128,
    changes: &mut dyn Iterator<Item = (T::Field, Operand)>,
) -> Result<Encoded, BuildError> {
    let form = isa.form(index);
    let frame = form.shape().frame();
    let opcode = T::Opcode::ALL[usize::from(form.opcode())];
    let mut changed = T::Inputs::start::<T>(opcode, core::iter::empty());
    let mut freed = 0;
    for (name, value) in changes {
        if matches!(value.value, Value::Label(_)) {
            return Err(BuildError::message("only a `Code` can put a label in"));
        }
        freed |= used(settable(frame, name)?, bits, ANY);
        changed.set(name.index(), value);
    }
    // A list of flags that repeats a bit of a changed field follows it.
    let follows = |field: &Field| field.mask() & freed != 0 && matches!(field.ty().kind(), Kind::List(..));
    let mut call = T::Inputs::start::<T>(opcode, core::iter::empty());
    for field in frame.fields().iter().filter(is_settable) {
        if changed.given().position(field.id()).is_none() && !follows(&field) {
            call.set(field.id(), inspect::field(isa, field, bits, ANY));
        }
    }
    // What comes last is blamed for a conflict.
    changed.inputs().for_each(|input| call.set(input.field, input.value));
    call.encode_over(index, bits & !freed | frame.default() & freed | form.value())
}

/// The operand that a field has once the part at the end of `path` is `value`.
pub(crate) fn part<T: Target>(
    isa: &Isa,
    whole: Part,
    path: &[T::Field],
    value: Operand,
) -> Result<Operand, BuildError> {
    let old = whole.operand(isa);
    let Some((&name, rest)) = path.split_first() else { return Ok(value.in_place_of(old)) };
    let inner = whole.own(name.index()).filter(|inner| is_settable(&inner.field) && inner.field.usage() != Usage::Mark);
    // The case of an operand that lacks a mark need not have a field for it.
    if let (None, [], Some(mark)) = (inner, rest, isa.marks.iter().find(|mark| mark.name == name.name())) {
        return Ok(old.with_mark_as(mark, value));
    }
    let (case, bits, context) = whole.inside().ok_or(not_settable(name))?;
    if let Some(main) = whole.unwrapped() {
        let new = part::<T>(isa, main, if inner.is_some() { rest } else { path }, value)?;
        return Ok(inspect::marks(case.frame(), bits).fold(new, |new, (mark, value)| new.with_mark(mark, value)));
    }
    let inner = inner.ok_or(not_settable(name))?;
    let new = part::<T>(isa, inner, rest, value)?;
    if case.usage() == CaseUsage::List {
        return with_item(isa, case, inner, new);
    }
    let (place, encode) = T::part_encoders()[usize::from(inner.field.encoder())];
    let others = || case.frame().own_fields().filter(|field| field.id() != name.index());
    let known = others().fold(case.frame().fixed(), |known, field| known | used(field, bits, context));
    let freed = used(inner.field, bits, context) & !known;
    let mut draft = Draft { bits: bits & !freed | case.frame().default() & freed, known };
    let own = draft.argument(place, &new, encode(&new))?;
    draft::in_context(place, &new, own, inner.field.context(draft.bits, if context == ANY { own } else { context }))?;
    let made = inspect::operand(isa, whole.field.ty(), draft.bits as u64, context);
    let stays = |field| inspect::field(isa, field, bits, context) == inspect::field(isa, field, draft.bits, context);
    if made.composite().is_none_or(|made| made.case != case.number()) || !others().all(stays) {
        return Err(BuildError::new(Problem::Operand {
            place,
            why: "it does not go with the other parts",
            operand: new,
        }));
    }
    Ok(made)
}

/// The bits of the frame that a field lies in, once the part at the end of `path` stores `value`.
pub(crate) fn bits<F: Named>(whole: Part, path: &[F], value: u64) -> Option<u128> {
    let Part { field, bits: around, .. } = whole;
    let stored = match path.split_first() {
        None => value,
        Some((name, rest)) => match whole.own(name.index()) {
            Some(inner) => bits(inner, rest, value)? as u64,
            None => bits(whole.unwrapped()?, path, value)? as u64,
        },
    };
    Some(around & !field.mask() | field.bits().spread(stored)).filter(|&new| field.get(new) == stored)
}

/// A list with another register for one of its items.
#[inline]
fn with_item(isa: &Isa, list: Case, item: Part, new: Operand) -> Result<Operand, BuildError> {
    let refusal = BuildError::new(Problem::Field { name: item.field.name(), why: "takes only registers" });
    let mut items: [RegisterRange; LIST] = [new.get().ok_or(refusal)?; LIST];
    let mut len = 0;
    for (place, field) in items.iter_mut().zip(list.frame().arguments()) {
        if field.id() != item.field.id() {
            *place = Part { field, ..item }.operand(isa).get().ok_or(refusal)?;
        }
        len += 1;
    }
    Ok(Operand::registers(&items[..len]))
}
