//! From an opcode and operands chosen at run time to bits. Each type's encoder is the one that typed builders use.
//!
//! Few programs need it, so every function is generic or `#[inline]`, which leaves its compilation to those that do.

use core::ops::Range;

use isa_tables::*;

use super::call::Given;
use super::draft::{self, Draft, Encoded, Targets};
use crate::declared::{Dynamic, Input, Isa, Named, Target};
use crate::operand::{BuildError, Label, Operand, Problem, Value};

/// The macro allows so many arguments and methods together.
const MAX_INPUTS: usize = 128 + 63;

const NOT_A_MODIFIER: &str = "is not a modifier of any encoding that has the others";

/// How near a form came to holding the operands.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Nearness {
    OtherTarget,
    OtherEncoding,
    OtherFields,
    MethodMissing,
    OtherValues,
}

#[inline(always)]
fn id(input: &[u8; 4]) -> u16 {
    u16::from_le_bytes([input[0], input[1]])
}

#[inline(always)]
fn encoder(input: &[u8; 4]) -> usize {
    u16::from_le_bytes([input[2], input[3]]).into()
}

#[inline(always)]
fn tables<T: Target>() -> &'static Isa {
    T::tables(T::Syntax::default())
}

/// A branch in the next of its encodings that holds its operands. Its labels are numbered in the order of its fields.
pub(crate) fn lengthen<T: Target>(index: u16, bits: u128) -> Option<Encoded> {
    let form = tables::<T>().form(index);
    let mut call = Dynamic::<T>::of(tables::<T>(), form, bits);
    let branches = form.shape().frame().own_fields().enumerate().filter(|(_, field)| field.branch().is_some());
    for (number, (at, field)) in (0..).zip(branches) {
        let value = Operand::new(Value::Label(Label { code: 0, index: number }));
        if at < call.arity {
            *call.values_mut().nth(at)? = value;
        } else {
            call.set(field.id(), value);
        }
    }
    first_fit_of::<T>(call.arity, call.given().1, index + 1..call.forms().end, None).map(|fit| call.encoded_as(fit))
}

/// Operands in one form.
#[derive(Clone, Copy)]
pub(crate) struct Fit {
    pub bits: u128,
    pub form: u16,
    pub len: u8,
    /// Whether it cannot have a label, and has no stand-in.
    pub is_complete: bool,
}

/// The first of these forms that holds the operands. It makes no error, since a later form often does.
#[inline(always)]
pub(crate) fn first_fit<T: Target>(given: &impl Given, forms: Range<u16>, encoding: Option<u16>) -> Option<Fit> {
    'forms: for index in forms {
        let form = tables::<T>().form(index);
        let shape = form.shape();
        if encoding.is_some_and(|forced| forced != shape.encoding()) || given.arity() != shape.arity().into() {
            continue;
        }
        if unknown(given, shape).is_some() {
            continue;
        }
        let mut is_complete = shape.branches().is_empty();
        for field in missing(given, shape) {
            if field.warning().is_empty() {
                continue 'forms;
            }
            is_complete = false;
        }
        if let Ok((bits, len)) = fill::<T>(given, shape, form.value() | shape.frame().default()) {
            return Some(Fit { bits, form: index, len, is_complete });
        }
    }
    None
}

/// The first field that has been given a value, and is no method of the shape.
#[inline(always)]
fn unknown(given: &impl Given, shape: Shape) -> Option<u16> {
    given.fields().find(|&field| shape.inputs().iter().skip(given.arity()).all(|input| id(input) != field))
}

/// The required methods that have not been called.
#[inline(always)]
fn missing(given: &impl Given, shape: Shape) -> impl Iterator<Item = Field> {
    shape.required().iter().filter(|field| given.position(field.id()).is_none())
}

/// Where the value of a shape's field is among the inputs.
#[inline(always)]
fn position(given: &impl Given, shape: Shape, field: Field) -> Option<usize> {
    let argument = shape.inputs().iter().take(given.arity()).position(|input| id(input) == field.id());
    argument.or_else(|| given.position(field.id()))
}

/// The bits, over those of `start`, and their length.
#[inline(always)]
fn fill<T: Target>(given: &impl Given, shape: Shape, start: u128) -> Result<(u128, u8), BuildError> {
    let (arguments, methods) = shape.inputs().split_at(given.arity());
    let mut draft = Draft { bits: start, known: shape.fixed() };
    let mut contexts = [ANY; MAX_INPUTS];
    for (at, context) in contexts.iter_mut().enumerate() {
        let Some((field, value)) = given.input(at) else { break };
        let found = arguments.get(at).or_else(|| methods.iter().find(|input| id(input) == field));
        *context = draft.fill_with(T::fillers()[encoder(found.ok_or(BuildError::message(NOT_A_MODIFIER))?)], value)?;
    }
    if !shape.coupled().is_empty() {
        couple::<T>(given, shape, &mut draft, &contexts)?;
    }
    draft::rule(shape.frame().broken_rule(draft.bits))?;
    match if shape.needs_check() { shape.check()(draft.bits) } else { draft::length(draft.known, shape.lengths()) } {
        0 => Err(BuildError::message("these fields do not go together")),
        len => Ok((draft.bits, len)),
    }
}

/// Fills in the counts that were not given, and checks the contexts.
#[inline(never)]
fn couple<T: Target>(given: &impl Given, shape: Shape, draft: &mut Draft, contexts: &[u8]) -> Result<(), BuildError> {
    let filler = |field: Field| T::fillers()[usize::from(field.encoder())];
    for field in shape.coupled().iter() {
        let Some(holds) = field.counts() else { break };
        if position(given, shape, field).is_none() && holds(draft.bits) {
            let argument = shape.frame().fields().get(field.counted().into());
            let at = argument.and_then(|argument| position(given, shape, argument));
            draft.fill_with(filler(field), &draft::count(at.map_or(ANY, |at| contexts[at])))?;
        }
    }
    for field in shape.coupled().iter().filter(|field| !field.loose()) {
        if let (Some(needed), Some(at)) = (field.given(), position(given, shape, field))
            && let Some((_, value)) = given.input(at)
        {
            draft::in_context(filler(field).0, value, contexts[at], needed(draft.bits))?;
        }
    }
    Ok(())
}

#[inline(never)]
fn first_fit_of<T: Target>(
    arity: usize,
    inputs: &[Option<Input>],
    forms: Range<u16>,
    encoding: Option<u16>,
) -> Option<Fit> {
    first_fit::<T>(&(arity, inputs), forms, encoding)
}

impl<T: Target> Dynamic<T> {
    #[inline(always)]
    pub(crate) fn forms(&self) -> Range<u16> {
        tables::<T>().opcode_forms(self.opcode.index())
    }

    /// In the first form of its opcode that holds the operands.
    #[inline(always)]
    pub(crate) fn fit(&self) -> Option<Fit> {
        if self.surplus.is_some() || self.arity > self.len {
            return None;
        }
        first_fit_of::<T>(self.arity, self.given().1, self.forms(), self.encoding)
    }

    pub(crate) fn encode(&self) -> Result<Encoded, BuildError> {
        self.fit().map(|fit| self.encoded_as(fit)).ok_or_else(|| self.refusal())
    }

    /// Adds its labels and its stand-in.
    pub(crate) fn encoded_as(&self, Fit { bits, form, len, .. }: Fit) -> Encoded {
        let shape = tables::<T>().form(form).shape();
        let mut labels = shape.branches().iter().filter_map(|field| {
            let branch = field.branch()?;
            let Value::Label(label) = self.given().input(position(&self.given(), shape, field)?)?.1.value else {
                return None;
            };
            Some((label, branch))
        });
        let labels = core::array::from_fn(|_| labels.next());
        let left_out = missing(&self.given(), shape).next().map(Field::name);
        Encoded {
            bits,
            form,
            len,
            targets: Targets { labels, is_forced: self.encoding.is_some(), address: None, left_out },
        }
    }

    /// In one form, over the bits of `start`. An argument may have been [`set`](Self::set) as a method's value is.
    #[inline(never)]
    pub(crate) fn encode_over(&self, form: u16, start: u128) -> Result<Encoded, BuildError> {
        let (bits, len) = fill::<T>(&self.given(), tables::<T>().form(form).shape(), start)?;
        Ok(Encoded { bits, form, len, targets: Targets::NONE })
    }

    /// Why no form holds the operands.
    #[cold]
    pub(crate) fn refusal(&self) -> BuildError {
        let mut error = (Nearness::OtherTarget, BuildError::new(Problem::Target(T::NAME)));
        for refusal in self.forms().filter_map(|index| self.refusal_by(index)) {
            // Later encodings are more general, so their refusal of a value says most.
            if refusal.0 > error.0 || refusal.0 == Nearness::OtherValues {
                error = refusal;
            }
        }
        error.1
    }

    fn refusal_by(&self, index: u16) -> Option<(Nearness, BuildError)> {
        let form = tables::<T>().form(index);
        let shape = form.shape();
        let about = |name: &'static str, why: &'static str| BuildError::new(Problem::Field { name, why });
        if self.encoding.is_some_and(|forced| forced != shape.encoding()) {
            return Some((Nearness::OtherEncoding, BuildError::message("that encoding does not exist for it")));
        }
        let needed = shape.arity().into();
        if needed != self.arity {
            return Some((Nearness::OtherFields, BuildError::new(Problem::Arguments { needed, given: self.arity })));
        }
        if let Some(field) = unknown(&self.given(), shape).or(self.surplus) {
            return Some((Nearness::OtherFields, about(T::Field::ALL[usize::from(field)].name(), NOT_A_MODIFIER)));
        }
        if let Some(field) = missing(&self.given(), shape).find(|field| field.warning().is_empty()) {
            return Some((Nearness::MethodMissing, about(field.name(), "must be given")));
        }
        Some((Nearness::OtherValues, self.encode_over(index, form.value() | shape.frame().default()).err()?))
    }
}
