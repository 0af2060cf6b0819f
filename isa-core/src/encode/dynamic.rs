//! From an opcode and operands chosen at run time to bits. Each type's encoder is the one that typed builders use.
//!
//! Few programs need it, so every function is generic or `#[inline]`, which leaves its compilation to those that do.

use core::ops::Range;

use isa_tables::*;

use super::call::Call;
use super::draft::{self, Draft, Encoded, Targets};
use crate::declared::{Isa, Named, Target};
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
    let mut call = Call::<T>::of(tables::<T>(), form, bits);
    let branches = form.shape().frame().own_fields().enumerate().filter(|(_, field)| field.branch().is_some());
    for (number, (at, field)) in (0..).zip(branches) {
        let value = Operand::new(Value::Label(Label { code: 0, index: number }));
        if at < call.arity {
            *call.values_mut().nth(at)? = value;
        } else {
            call.set(field.id(), value);
        }
    }
    call.first_fit(index + 1..call.forms().end)
}

impl<T: Target> Call<T> {
    #[inline(always)]
    pub fn forms(&self) -> Range<u16> {
        tables::<T>().opcode_forms(self.opcode.index())
    }

    /// In the first form of its opcode that holds the operands.
    pub fn encode(&self) -> Result<Encoded, BuildError> {
        self.first_fit(self.forms()).ok_or_else(|| self.refusal())
    }

    /// It makes no error, because a later form often takes what an earlier one has refused.
    #[inline(always)]
    pub fn first_fit(&self, forms: Range<u16>) -> Option<Encoded> {
        'forms: for index in forms {
            let form = tables::<T>().form(index);
            let shape = form.shape();
            let is_other = self.encoding.is_some_and(|forced| forced != shape.encoding());
            if is_other || self.arity != shape.arity().into() || self.surplus.is_some() {
                continue;
            }
            let mut left_out = None;
            for field in self.missing(shape) {
                if field.warning().is_empty() {
                    continue 'forms;
                }
                left_out = left_out.or(Some(field.name()));
            }
            if let Ok(mut encoded) = self.fill(form, index, form.value() | shape.frame().default()) {
                encoded.targets.left_out = left_out;
                return Some(encoded);
            }
        }
        None
    }

    /// The required methods that have not been called.
    #[inline(always)]
    fn missing(&self, shape: Shape) -> impl Iterator<Item = Field> {
        shape.required().iter().filter(|field| self.position(field.id()).is_none())
    }

    /// Why no form holds the operands.
    #[cold]
    fn refusal(&self) -> BuildError {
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
        let is_unknown = |field: &u16| shape.inputs()[needed..].iter().all(|input| id(input) != *field);
        if let Some(field) = self.settings().map(|input| input.field).find(is_unknown).or(self.surplus) {
            return Some((Nearness::OtherFields, about(T::Field::ALL[usize::from(field)].name(), NOT_A_MODIFIER)));
        }
        if let Some(field) = self.missing(shape).find(|field| field.warning().is_empty()) {
            return Some((Nearness::MethodMissing, about(field.name(), "must be given")));
        }
        Some((Nearness::OtherValues, self.encode_as(index, form.value() | shape.frame().default()).err()?))
    }

    /// In one form, over the bits of `start`. An argument may have been [`set`](Self::set) as a method's value is.
    #[inline(never)]
    pub fn encode_as(&self, index: u16, start: u128) -> Result<Encoded, BuildError> {
        self.fill(tables::<T>().form(index), index, start)
    }

    #[inline(always)]
    fn fill(&self, form: Form, index: u16, start: u128) -> Result<Encoded, BuildError> {
        let shape = form.shape();
        let (arguments, methods) = shape.inputs().split_at(self.arity);
        let mut draft = Draft { bits: start, known: shape.fixed() };
        let mut contexts = [ANY; MAX_INPUTS];
        let mut has_labels = false;
        for (at, input) in self.inputs().enumerate() {
            let found = arguments.get(at).or_else(|| methods.iter().find(|it| id(it) == input.field));
            let (place, encode) = T::encoders()[encoder(found.ok_or(BuildError::message(NOT_A_MODIFIER))?)];
            contexts[at] = draft.argument(place, &input.value, encode(&input.value))?;
            has_labels |= matches!(input.value.value, Value::Label(_));
        }
        if !shape.coupled().is_empty() {
            draft = self.couple(shape, draft, &contexts)?;
        }
        draft::rule(shape.frame().broken_rule(draft.bits))?;
        let len = shape.check()(draft.bits);
        if len == 0 {
            return Err(BuildError::message("these fields do not go together"));
        }
        let labels = if has_labels { self.labels(shape) } else { Targets::NONE.labels };
        let targets = Targets { labels, is_forced: self.encoding.is_some(), ..Targets::NONE };
        Ok(Encoded { bits: draft.bits, form: index, len, targets })
    }

    /// Where the value of a form's field is among the inputs.
    #[inline(always)]
    fn position_in(&self, shape: Shape, field: Field) -> Option<usize> {
        let argument = shape.inputs()[..self.arity].iter().position(|input| id(input) == field.id());
        argument.or_else(|| self.position(field.id()))
    }

    /// Fills in the counts that were not given, and checks the contexts.
    #[inline(always)]
    fn couple(&self, shape: Shape, mut draft: Draft, contexts: &[u8]) -> Result<Draft, BuildError> {
        for field in shape.coupled().iter() {
            let Some(holds) = field.counts() else { break };
            if self.position_in(shape, field).is_none() && holds(draft.bits) {
                let argument = shape.frame().fields().get(field.counted().into());
                let at = argument.and_then(|argument| self.position_in(shape, argument));
                let count = draft::count(at.map_or(ANY, |at| contexts[at]));
                let (place, encode) = T::encoders()[usize::from(field.encoder())];
                draft.argument(place, &count, encode(&count))?;
            }
        }
        for field in shape.coupled().iter().filter(|field| !field.loose()) {
            if let (Some(needed), Some(at)) = (field.given(), self.position_in(shape, field))
                && let Some(input) = self.input(at)
            {
                let place = T::encoders()[usize::from(field.encoder())].0;
                draft::in_context(place, &input.value, contexts[at], needed(draft.bits))?;
            }
        }
        Ok(draft)
    }

    #[inline(never)]
    fn labels(&self, shape: Shape) -> [Option<(Label, &'static Branch)>; draft::LABELS] {
        let mut labels = shape.frame().fields().iter().filter_map(|field| {
            let branch = field.branch()?;
            let Value::Label(label) = self.input(self.position_in(shape, field)?)?.value.value else { return None };
            Some((label, branch))
        });
        core::array::from_fn(|_| labels.next())
    }
}
