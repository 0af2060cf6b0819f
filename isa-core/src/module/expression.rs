//! A value that may depend on labels.

use alloc::vec::Vec;
use core::ops::{Add, Sub};

use super::{Half, Operator};
use crate::operand::{Address, Label};

/// A function that a vendor's assembler has, such as `max`.
#[derive(Debug)]
pub struct Function {
    /// Its name in a source.
    pub name: &'static str,
    /// Its value, unless it does not take these arguments.
    pub apply: fn(&[i64]) -> Option<i64>,
}

/// A step of an [`Expression`], which takes its operands from the steps before.
#[derive(Clone, Copy, Debug)]
pub enum Term {
    /// A number.
    Number(i64),
    /// What a label stands for.
    Label(Label),
    /// An operation on two values.
    Operator(Operator),
    /// A function of so many values.
    Call(&'static Function, u32),
    /// An address that the ELF relocation of this type turns into a number, as in `table@rel32@lo`.
    Relocated(u32),
}

/// Numbers and labels with operators between them.
#[derive(Clone, Debug)]
pub struct Expression(pub(crate) Vec<Term>);

impl Expression {
    /// Its steps, each after its operands.
    #[inline]
    pub fn terms(&self) -> &[Term] {
        &self.0
    }

    /// Its value, if it is a plain number.
    #[inline]
    pub fn as_number(&self) -> Option<i64> {
        if let [Term::Number(number)] = self.0[..] { Some(number) } else { None }
    }

    /// The label, if it is nothing else.
    #[inline]
    pub fn as_label(&self) -> Option<Label> {
        if let [Term::Label(label)] = self.0[..] { Some(label) } else { None }
    }

    /// The labels that it names.
    #[inline]
    pub fn labels(&self) -> impl Iterator<Item = Label> + '_ {
        self.0.iter().filter_map(|term| if let Term::Label(label) = term { Some(*label) } else { None })
    }

    /// With an operator and a right operand after it.
    #[must_use]
    pub fn then(mut self, operator: Operator, right: impl Into<Self>) -> Self {
        let right = right.into();
        match (self.as_number(), right.as_number()) {
            (_, Some(0)) if matches!(operator, Operator::Add | Operator::Subtract) => {}
            (Some(a), Some(b)) if operator.apply(a, b).is_some() => {
                self.0[0] = Term::Number(operator.apply(a, b).unwrap_or(0))
            }
            _ => self.0.extend(right.0.into_iter().chain([Term::Operator(operator)])),
        }
        self
    }

    /// One half of it.
    #[must_use]
    #[inline]
    pub fn half(self, half: Half) -> Self {
        match half {
            Half::Whole => self,
            Half::Low => self.then(Operator::And, i64::from(u32::MAX)),
            Half::High => self.then(Operator::ShiftRight, 32),
        }
    }

    /// As the ELF relocation of this type gives it.
    #[must_use]
    #[inline]
    pub fn relocated(mut self, kind: u32) -> Self {
        self.0.push(Term::Relocated(kind));
        self
    }

    /// Replaces each label, as when it goes to another module.
    pub fn rename(&mut self, rename: impl Fn(Label) -> Label) {
        for term in &mut self.0 {
            if let Term::Label(label) = term {
                *label = rename(*label);
            }
        }
    }
}

impl From<i64> for Expression {
    #[inline]
    fn from(number: i64) -> Self {
        Self([Term::Number(number)].into())
    }
}

impl From<Label> for Expression {
    #[inline]
    fn from(label: Label) -> Self {
        Self([Term::Label(label)].into())
    }
}

impl From<Address> for Expression {
    #[inline]
    fn from(Address { plus, minus, addend, half }: Address) -> Self {
        (minus.into_iter().fold(Self::from(plus), Sub::sub) + addend).half(half)
    }
}

impl<R: Into<Self>> Add<R> for Expression {
    type Output = Self;

    fn add(self, right: R) -> Self {
        self.then(Operator::Add, right)
    }
}

impl<R: Into<Self>> Sub<R> for Expression {
    type Output = Self;

    fn sub(self, right: R) -> Self {
        self.then(Operator::Subtract, right)
    }
}
