//! From an opcode and operands chosen at run time to bits. Each type's encoder is the one that typed builders use.
//!
//! Few programs need it, so every function is `#[inline]`, which leaves its compilation to those that do.

use alloc::vec::Vec;

use super::inspect::{self, arguments, own_fields};
use crate::draft::{self, Draft, Encoded, Fixups};
use crate::error::Problem;
use crate::operand::Value;
use crate::tables::*;
use crate::{BuildError, Operand};

/// A field's index and name, and its value.
pub(crate) type Setting = (u16, &'static str, Operand);

#[inline]
fn is_method(field: Field) -> bool {
    matches!(field.usage(), Usage::Required | Usage::Optional | Usage::Flag)
}

/// The first form of an opcode that holds the operands.
#[inline]
pub(crate) fn build(
    encoders: Encoders,
    isa: &'static Isa,
    opcode: u16,
    operands: &[Operand],
    settings: &[Setting],
    encoding: Option<u16>,
) -> Result<Encoded, BuildError> {
    let (mut first, mut end): (u16, u16) = (0, isa.form_count());
    while first < end {
        let middle: u16 = first.midpoint(end);
        if isa.form(middle).opcode() < opcode { first = middle + 1 } else { end = middle }
    }
    let mut error: (u8, BuildError) = (0, BuildError::new(Problem::Target(isa.name)));
    for index in (first..isa.form_count()).take_while(|&index| isa.form(index).opcode() == opcode) {
        let form: Form = isa.form(index);
        let (rank, refusal): (u8, BuildError) = match bind(form, operands, settings, encoding) {
            Ok(values) => match fill(encoders, form, index, form.value() | form.shape().frame().default(), &values) {
                Ok(encoded) => return Ok(encoded),
                Err(refusal) => (4, refusal),
            },
            Err(ranked) => ranked,
        };
        if rank > error.0 || rank == 4 {
            error = (rank, refusal);
        }
    }
    Err(error.1)
}

/// Pairs the values with the form's fields. A refusal has a rank, higher for a form that comes closer.
#[inline]
fn bind(
    form: Form,
    operands: &[Operand],
    settings: &[Setting],
    encoding: Option<u16>,
) -> Result<Vec<(Field, Operand)>, (u8, BuildError)> {
    let frame: Frame = form.shape().frame();
    let about = |name: &'static str, why: &'static str| BuildError::new(Problem::Field { name, why });
    if encoding.is_some_and(|forced| forced != form.shape().encoding()) {
        return Err((1, BuildError::message("that encoding does not exist for it")));
    }
    let needed: usize = arguments(frame).count();
    if needed != operands.len() {
        return Err((2, BuildError::new(Problem::Arguments { needed, given: operands.len() })));
    }
    let mut values: Vec<(Field, Operand)> = arguments(frame).zip(operands.iter().copied()).collect();
    for &(id, name, value) in settings {
        let field = frame.fields().iter().find(|field| field.id() == id && is_method(*field));
        values.push((field.ok_or((2, about(name, "is not a modifier of any encoding that has the others")))?, value));
    }
    let is_missing =
        |field: &Field| matches!(field.usage(), Usage::Required) && settings.iter().all(|it| it.0 != field.id());
    own_fields(frame).find(is_missing).map_or(Ok(values), |field| Err((3, about(field.name(), "must be given"))))
}

#[inline]
fn fill(
    encoders: Encoders,
    form: Form,
    index: u16,
    start: u128,
    values: &[(Field, Operand)],
) -> Result<Encoded, BuildError> {
    let shape: Shape = form.shape();
    let mut draft: Draft = Draft { bits: start, known: shape.frame().fixed() };
    let (mut contexts, mut fixups): (Vec<u8>, Fixups) = (Vec::with_capacity(values.len()), [None; draft::LABELS]);
    let encoder = |field: Field| encoders[usize::from(field.encoder())];
    for &(field, ref operand) in values {
        let (place, encode): (&Place, Encoder) = encoder(field);
        contexts.push(draft.argument(place, operand, encode(operand))?);
        if let (Value::Label(label), Some(branch)) = (operand.value, field.branch()) {
            fixups[usize::from(fixups[0].is_some())] = Some((label, branch));
        }
    }
    for field in shape.frame().fields().iter().filter(|field| values.iter().all(|it| it.0.id() != field.id())) {
        if field.counts().is_some_and(|holds| holds(draft.bits)) {
            let argument: Option<u16> = shape.frame().fields().get(field.counted().into()).map(Field::id);
            let given: u8 = values.iter().position(|it| Some(it.0.id()) == argument).map_or(ANY, |at| contexts[at]);
            let ((place, encode), count): ((&Place, Encoder), Operand) = (encoder(field), draft::count(given));
            draft.argument(place, &count, encode(&count))?;
        }
    }
    for ((field, operand), given) in values.iter().zip(contexts) {
        if let Some(needed) = field.given().filter(|_| !field.loose()) {
            draft::context(encoder(*field).0, operand, given, needed(draft.bits))?;
        }
    }
    draft::rule(shape.frame().rules().and_then(|rules| rules(draft.bits)))?;
    match shape.check()(draft.bits) {
        0 => Err(BuildError::message("these fields do not go together")),
        len => Ok(Encoded { bits: draft.bits, form: index, len, fixups }),
    }
}

/// Changes one field, if the form has it.
#[inline]
pub(crate) fn change(
    encoders: Encoders,
    form: Form,
    index: u16,
    bits: u128,
    id: u16,
    value: Operand,
) -> Option<Result<Encoded, BuildError>> {
    let frame: Frame = form.shape().frame();
    let settable = || own_fields(frame).filter(|field| !matches!(field.usage(), Usage::Fixed));
    let changed: Field = settable().find(|field| field.id() == id)?;
    if matches!(value.value, Value::Label(_)) {
        return Some(Err(BuildError::message("a label cannot be patched in")));
    }
    let old: Match = changed.check(bits, ANY);
    let used: u128 = changed.bits().mask(old.used);
    // A list of flags that repeats a bit of the changed field follows it; every other field must keep its value.
    let is_kept = |field: &Field| {
        field.id() != id && (field.mask() & used == 0 || !matches!(field.ty().kind(), Kind::List { .. }))
    };
    let mut values: Vec<(Field, Operand)> =
        settable().filter(is_kept).map(|field| (field, inspect::field(field, bits, ANY))).collect();
    values.push((changed, value));
    Some(fill(encoders, form, index, bits & !used | frame.default() & used | form.value(), &values))
}
