//! The values of expressions, as far as one module can tell them.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::{Aim, Cause, Definition, Error, Expression, Fault, Half, Module, Operator, Term};
use crate::operand::Label;
use crate::text::NO_VALUE;

const NEEDS_A_NUMBER: &str = "this operation needs numbers, and an address is not known before the code is loaded";

/// An expression at its simplest: `plus - minus + addend`. Labels of one section have cancelled out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Value {
    /// A place, or a label that is not bound.
    pub plus: Option<Label>,
    /// Another, which is subtracted.
    pub minus: Option<Label>,
    /// The rest.
    pub addend: i64,
    /// Which of its bits are meant. It is whole without labels.
    pub half: Half,
    /// The type of the ELF relocation that was asked for.
    pub relocation: Option<u32>,
}

impl Value {
    /// The number, if no label is left.
    #[inline]
    pub fn number(self) -> Option<i64> {
        (self == Self { addend: self.addend, ..Self::default() }).then_some(self.addend)
    }
}

#[derive(Clone, Copy)]
enum State {
    /// It waits for the labels in its own definition.
    Open,
    Done(Result<Value, Cause>),
}

/// Evaluates expressions of one module. It remembers the labels that stand for values.
pub struct Evaluator<'m> {
    module: &'m Module,
    states: BTreeMap<Label, State>,
    stack: Vec<Value>,
    /// How many terms it has gone through.
    pub(crate) steps: usize,
}

impl<'m> Evaluator<'m> {
    /// It knows the module as it is now.
    #[inline]
    pub fn new(module: &'m Module) -> Self {
        Self { module, states: BTreeMap::new(), stack: Vec::new(), steps: 0 }
    }

    /// An expression at its simplest.
    ///
    /// # Errors
    /// If it has no value, or does more with addresses than a linker could.
    #[inline]
    pub fn value(&mut self, expression: &Expression) -> Result<Value, Error> {
        self.terms(&expression.0).map_err(|cause| self.error(cause))
    }

    /// The number that an expression stands for.
    ///
    /// # Errors
    /// As [`value`](Self::value), and if it depends on an address.
    #[inline]
    pub fn number(&mut self, expression: &Expression) -> Result<i64, Error> {
        let value = self.value(expression)?;
        value.number().ok_or_else(|| self.error(self.not_a_number(value, "this is an address, and not a number")))
    }

    #[inline]
    fn error(&self, cause: Cause) -> Error {
        self.module.describe(&Fault { place: None, span: 0..0, cause })
    }

    #[inline]
    pub(crate) fn aim(&mut self, aim: &Aim) -> Result<Value, Cause> {
        match aim {
            Aim::Label(label) => self.terms(&[Term::Label(*label)]),
            Aim::Expression(expression) => self.terms(&expression.0),
        }
    }

    #[inline]
    fn terms(&mut self, terms: &[Term]) -> Result<Value, Cause> {
        for term in terms {
            if let Term::Label(label) = *term
                && matches!(self.module.definition(label), Definition::Equals(_))
            {
                self.prepare(label);
            }
        }
        self.fold(terms)
    }

    /// Evaluates a label and all that it depends on. A chain of them may be too long for recursion.
    #[inline]
    fn prepare(&mut self, label: Label) {
        let mut open = Vec::from([label]);
        while let Some(&label) = open.last() {
            match (self.module.definition(label), self.states.get(&label)) {
                (Definition::Equals(expression), None) => {
                    self.states.insert(label, State::Open);
                    open.extend(expression.labels().filter(|label| !self.states.contains_key(label)));
                    continue;
                }
                (Definition::Equals(expression), Some(State::Open)) => {
                    let value = self.fold(&expression.0);
                    self.states.insert(label, State::Done(value));
                }
                _ => {}
            }
            open.pop();
        }
    }

    #[inline]
    fn fold(&mut self, terms: &[Term]) -> Result<Value, Cause> {
        self.stack.clear();
        self.steps += terms.len();
        for &term in terms {
            let value = match term {
                Term::Number(addend) => Value { addend, ..Value::default() },
                Term::Label(label) => match (self.module.definition(label), self.states.get(&label)) {
                    (Definition::Equals(_), Some(&State::Done(value))) => value?,
                    (Definition::Equals(_), _) => return Err(Cause::Circular(label)),
                    _ => Value { plus: Some(label), ..Value::default() },
                },
                Term::Operator(operator) => {
                    let right = self.pop();
                    let left = self.pop();
                    self.combine(operator, left, right)?
                }
                Term::Call(function, count) => {
                    let arguments = self.stack.split_off(self.stack.len() - count as usize);
                    let number = |value: Value| value.number().ok_or_else(|| self.not_a_number(value, NEEDS_A_NUMBER));
                    let numbers = arguments.into_iter().map(number).collect::<Result<Vec<_>, _>>()?;
                    let addend = (function.apply)(&numbers).ok_or(Cause::Arguments(function.name))?;
                    Value { addend, ..Value::default() }
                }
                Term::Relocated(kind) => match self.pop() {
                    value @ Value { plus: Some(_), minus: None, half: Half::Whole, relocation: None, .. } => {
                        Value { relocation: Some(kind), ..value }
                    }
                    _ => return Err(Cause::Message("a relocation needs the address of one symbol")),
                },
            };
            self.stack.push(value);
        }
        Ok(self.pop())
    }

    #[inline]
    fn pop(&mut self) -> Value {
        self.stack.pop().unwrap_or_default()
    }

    #[inline]
    fn combine(&self, operator: Operator, left: Value, right: Value) -> Result<Value, Cause> {
        let is_plain = left.half == Half::Whole && left.relocation.is_none();
        match (operator, left.number(), right.number()) {
            (_, Some(a), Some(b)) => {
                Ok(Value { addend: operator.apply(a, b).ok_or(Cause::Message(NO_VALUE))?, ..Value::default() })
            }
            (Operator::Add, ..) => self.sum(left, right),
            (Operator::Subtract, ..) if right.relocation.is_none() => self.sum(
                left,
                Value { plus: right.minus, minus: right.plus, addend: right.addend.wrapping_neg(), ..right },
            ),
            (Operator::And, _, Some(0xffff_ffff)) if is_plain => Ok(Value { half: Half::Low, ..left }),
            (Operator::And, _, Some(0xffff_ffff)) if left.half != Half::Whole => Ok(left),
            (Operator::ShiftRight, _, Some(32)) if is_plain => Ok(Value { half: Half::High, ..left }),
            (_, None, _) => Err(self.not_a_number(left, NEEDS_A_NUMBER)),
            _ => Err(self.not_a_number(right, NEEDS_A_NUMBER)),
        }
    }

    #[inline]
    fn sum(&self, left: Value, right: Value) -> Result<Value, Cause> {
        let mut addend = left.addend.wrapping_add(right.addend);
        // What a relocation was asked for does not cancel out.
        let kept = [left, right].map(|value| value.plus.filter(|_| value.relocation.is_some()));
        let mut added = [left, right].map(|value| value.plus.filter(|_| value.relocation.is_none()));
        let mut subtracted = [left.minus, right.minus];
        for (plus, minus) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            if let Some(distance) = added[plus].zip(subtracted[minus]).and_then(|(to, from)| self.distance(from, to)) {
                addend = addend.wrapping_add(distance);
                (added[plus], subtracted[minus]) = (None, None);
            }
        }
        let mut added = kept.into_iter().chain(added).flatten();
        let mut subtracted = subtracted.into_iter().flatten();
        let relocation = left.relocation.or(right.relocation);
        let value = Value { plus: added.next(), minus: subtracted.next(), addend, half: Half::Whole, relocation };
        match added.next().or(subtracted.next()) {
            _ if left.half != Half::Whole || right.half != Half::Whole => Err(Cause::Message(NEEDS_A_NUMBER)),
            Some(second) => {
                Err(self.not_a_number(Value { minus: Some(second), ..value }, "two addresses cannot be added"))
            }
            None => Ok(value),
        }
    }

    #[inline]
    fn distance(&self, from: Label, to: Label) -> Option<i64> {
        let places = self.module.place(from).zip(self.module.place(to)).filter(|(from, to)| from.section == to.section);
        places.map(|(from, to)| (to.offset as i64).wrapping_sub(from.offset as i64)).or((from == to).then_some(0))
    }

    /// A label that is not bound is the likelier mistake.
    #[inline]
    pub(super) fn not_a_number(&self, value: Value, otherwise: &'static str) -> Cause {
        let unbound = [value.plus, value.minus].into_iter().flatten().find(|&it| self.module.place(it).is_none());
        unbound.map_or(Cause::Message(otherwise), Cause::Unbound)
    }
}
