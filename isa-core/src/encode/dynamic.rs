//! From an opcode and operands chosen at run time to bits. Each type's encoder is the one that typed builders use.
//!
//! Few programs need it, so every function is `#[inline]`, which leaves its compilation to those that do.

use alloc::vec::Vec;
use core::ops::Range;

use isa_tables::*;

use super::draft::{self, Draft, Encoded, Targets};
use crate::declared::{Encoders, Isa};
use crate::decode::inspect;
use crate::operand::{BuildError, Label, Operand, Problem, Value};

/// What a builder's method is given.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Setting {
    pub field: u16,
    pub name: &'static str,
    pub value: Operand,
}

/// What a builder is given.
#[derive(Clone, Debug, Default)]
pub(crate) struct Call {
    pub opcode: u16,
    pub operands: Vec<Operand>,
    pub settings: Vec<Setting>,
    pub encoding: Option<u16>,
}

impl Call {
    /// Its arguments, and the values of its methods.
    #[inline]
    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut Operand> {
        self.operands.iter_mut().chain(self.settings.iter_mut().map(|setting| &mut setting.value))
    }

    /// The operands and methods that these bits of a form have. It does not force their encoding.
    #[inline]
    pub fn of(isa: &Isa, form: Form, bits: u128) -> Self {
        let frame = form.shape().frame();
        let value = |field: Field| inspect::field(isa, field, bits, ANY);
        let setting = |field: Field| Setting { field: field.id(), name: field.name(), value: value(field) };
        Self {
            opcode: form.opcode(),
            operands: frame.arguments().map(value).collect(),
            settings: inspect::methods(isa, frame, bits).map(setting).collect(),
            encoding: None,
        }
    }
}

/// How near a form came to holding the operands.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Nearness {
    OtherTarget,
    OtherEncoding,
    OtherFields,
    MethodMissing,
    OtherValues,
}

/// The forms of an opcode.
#[inline]
pub(crate) fn forms_of(isa: &'static Isa, opcode: u16) -> Range<u16> {
    let mut first = 0;
    let mut end = isa.form_count();
    while first < end {
        let middle = first.midpoint(end);
        if isa.form(middle).opcode() < opcode { first = middle + 1 } else { end = middle }
    }
    first..(first..isa.form_count()).find(|&index| isa.form(index).opcode() != opcode).unwrap_or(isa.form_count())
}

/// The first form of an opcode that holds the operands.
#[inline]
pub(crate) fn build(encoders: Encoders, isa: &'static Isa, call: &Call) -> Result<Encoded, BuildError> {
    first_fit(encoders, isa, forms_of(isa, call.opcode), call)
}

/// A branch in the next of its encodings that holds its operands. Its labels are numbered in the order of its fields.
#[inline]
pub(crate) fn lengthen(encoders: Encoders, isa: &'static Isa, index: u16, bits: u128) -> Option<Encoded> {
    let form = isa.form(index);
    let mut call = Call::of(isa, form, bits);
    let branches = form.shape().frame().own_fields().enumerate().filter(|(_, field)| field.branch().is_some());
    for (number, (at, field)) in (0..).zip(branches) {
        let value = Operand::new(Value::Label(Label { code: 0, index: number }));
        match call.operands.get_mut(at) {
            Some(argument) => *argument = value,
            None => call.settings.push(Setting { field: field.id(), name: field.name(), value }),
        }
    }
    first_fit(encoders, isa, index + 1..forms_of(isa, call.opcode).end, &call).ok()
}

#[inline]
fn first_fit(encoders: Encoders, isa: &'static Isa, forms: Range<u16>, call: &Call) -> Result<Encoded, BuildError> {
    let mut error = (Nearness::OtherTarget, BuildError::new(Problem::Target(isa.name)));
    for index in forms {
        let form = isa.form(index);
        let refusal = match bind(form, call) {
            Ok(values) => match fill(encoders, form, index, form.value() | form.shape().frame().default(), &values) {
                Ok(mut encoded) => {
                    encoded.targets.is_forced = call.encoding.is_some();
                    encoded.targets.left_out = missing(form, call).next().map(Field::name);
                    return Ok(encoded);
                }
                Err(refusal) => (Nearness::OtherValues, refusal),
            },
            Err(refusal) => refusal,
        };
        // Later encodings are more general, so their refusal of a value says most.
        if refusal.0 > error.0 || refusal.0 == Nearness::OtherValues {
            error = refusal;
        }
    }
    Err(error.1)
}

/// Pairs the values with the form's fields.
#[inline]
fn bind(form: Form, call: &Call) -> Result<Vec<(Field, Operand)>, (Nearness, BuildError)> {
    let frame = form.shape().frame();
    let about = |name: &'static str, why: &'static str| BuildError::new(Problem::Field { name, why });
    if call.encoding.is_some_and(|forced| forced != form.shape().encoding()) {
        return Err((Nearness::OtherEncoding, BuildError::message("that encoding does not exist for it")));
    }
    let needed = frame.arguments().count();
    if needed != call.operands.len() {
        return Err((
            Nearness::OtherFields,
            BuildError::new(Problem::Arguments { needed, given: call.operands.len() }),
        ));
    }
    let mut values = Vec::from_iter(frame.arguments().zip(call.operands.iter().copied()));
    for &Setting { field: id, name, value } in &call.settings {
        let unknown = (Nearness::OtherFields, about(name, "is not a modifier of any encoding that has the others"));
        values.push((frame.fields().iter().find(|field| field.id() == id && field.is_method()).ok_or(unknown)?, value));
    }
    match missing(form, call).find(|field| field.warning().is_empty()) {
        Some(field) => Err((Nearness::MethodMissing, about(field.name(), "must be given"))),
        None => Ok(values),
    }
}

/// The required methods that have not been called.
#[inline]
fn missing(form: Form, call: &Call) -> impl Iterator<Item = Field> {
    let is_missing = |it: &Field| it.usage() == Usage::Required && call.settings.iter().all(|set| set.field != it.id());
    form.shape().frame().own_fields().filter(is_missing)
}

#[inline]
fn fill(
    encoders: Encoders,
    form: Form,
    index: u16,
    start: u128,
    values: &[(Field, Operand)],
) -> Result<Encoded, BuildError> {
    let shape = form.shape();
    let mut draft = Draft { bits: start, known: shape.frame().fixed() };
    let mut contexts = Vec::with_capacity(values.len());
    let mut targets = Targets::NONE;
    let encoder = |field: Field| encoders[usize::from(field.encoder())];
    for &(field, ref operand) in values {
        let (place, encode) = encoder(field);
        contexts.push(draft.argument(place, operand, encode(operand))?);
        if let (Value::Label(label), Some(branch)) = (operand.value, field.branch()) {
            targets.labels[usize::from(targets.labels[0].is_some())] = Some((label, branch));
        }
    }
    for field in shape.frame().fields().iter().filter(|field| values.iter().all(|it| it.0.id() != field.id())) {
        if field.counts().is_some_and(|holds| holds(draft.bits)) {
            let argument = shape.frame().fields().get(field.counted().into()).map(Field::id);
            let context = values.iter().position(|it| Some(it.0.id()) == argument).map_or(ANY, |at| contexts[at]);
            let (place, encode) = encoder(field);
            let count = draft::count(context);
            draft.argument(place, &count, encode(&count))?;
        }
    }
    for ((field, operand), context) in values.iter().zip(contexts) {
        if let Some(needed) = field.given().filter(|_| !field.loose()) {
            draft::in_context(encoder(*field).0, operand, context, needed(draft.bits))?;
        }
    }
    draft::rule(shape.frame().broken_rule(draft.bits))?;
    match shape.check()(draft.bits) {
        0 => Err(BuildError::message("these fields do not go together")),
        len => Ok(Encoded { bits: draft.bits, form: index, len, targets }),
    }
}

/// Changes one field, if the form has it.
#[inline]
pub(crate) fn change(
    encoders: Encoders,
    isa: &'static Isa,
    index: u16,
    bits: u128,
    id: u16,
    value: Operand,
) -> Option<Result<Encoded, BuildError>> {
    let form = isa.form(index);
    let frame = form.shape().frame();
    let settable = || frame.own_fields().filter(|field| !matches!(field.usage(), Usage::Fixed));
    let changed = settable().find(|field| field.id() == id)?;
    if matches!(value.value, Value::Label(_)) {
        return Some(Err(BuildError::message("a label cannot be patched in")));
    }
    let old = changed.check(bits, ANY);
    let used = changed.bits().mask(old.used);
    // A list of flags that repeats a bit of the changed field follows it; every other field must keep its value.
    let is_kept =
        |field: &Field| field.id() != id && (field.mask() & used == 0 || !matches!(field.ty().kind(), Kind::List(..)));
    let mut values: Vec<(Field, Operand)> =
        settable().filter(is_kept).map(|field| (field, inspect::field(isa, field, bits, ANY))).collect();
    values.push((changed, value));
    Some(fill(encoders, form, index, bits & !used | frame.default() & used | form.value(), &values))
}
