//! Typed expressions over the bits of a word. What is known when the macro runs is folded as they are built.

mod resolve;

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use proc_macro2::{Span, TokenStream};

pub use self::resolve::part;
use super::Place;
use crate::ast::expression::Operator;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Expr {
    pub ty: Type,
    pub op: Rc<Op>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Type {
    /// The result of a comparison. It counts as 0 or 1.
    Truth,
    /// A field or a parameter with two values. It is a truth that a function gets as an `i64`.
    Flag,
    /// A number whose magnitude is below two to the power of `bits`, and the type that a function gets it as.
    Number { bits: u32, passed: Passed },
    /// What a function or a method gives, which only the compiler knows.
    Foreign,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Passed {
    /// As a literal is.
    Inferred,
    As(&'static str),
}

#[derive(PartialEq, Eq, Hash)]
pub enum Op {
    Constant(i128),
    Read(Source),
    /// What the field that holds a layout covers.
    Outer,
    /// It has no value, as a division by zero has none.
    Undefined,
    /// Logical on a truth or a flag, and otherwise bitwise.
    Not(Expr),
    Binary(Operator, Expr, Expr),
    /// To the type that the result is passed as.
    Cast(Expr),
    If(Expr, Expr, Expr),
    Foreign(Foreign, Vec<Expr>, Located),
}

/// What is left to Rust, with the expressions that it applies to.
#[derive(PartialEq, Eq, Hash)]
pub enum Foreign {
    /// A literal, or the path of a constant.
    Value,
    Call,
    /// The first is the receiver.
    Method,
    Member,
    Index,
    Array,
    Tuple,
    Borrow,
    Range,
}

/// A user's tokens. Where they stand makes no difference to what they mean.
#[derive(Clone)]
pub struct Located {
    pub span: Span,
    pub tokens: TokenStream,
    text: String,
}

/// Where a field's value lies in the word.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Source {
    pub pieces: Vec<isa_tables::Piece>,
    pub constant: u64,
    pub invert: u64,
    /// The width that it is sign-extended from.
    pub signed: Option<u8>,
}

impl Located {
    pub fn new(span: Span, tokens: TokenStream) -> Self {
        Self { span, text: tokens.to_string(), tokens }
    }
}

impl PartialEq for Located {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl Eq for Located {}

impl Hash for Located {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.text.hash(state);
    }
}

impl Source {
    pub fn of(place: &Place) -> Self {
        Self { pieces: place.pieces(), constant: place.constants().1, invert: place.inverted(), signed: None }
    }
}

impl Type {
    const DEFAULT: Passed = Passed::As("i64");

    pub fn is_truth(self) -> bool {
        matches!(self, Self::Truth | Self::Flag)
    }

    pub fn bits(self) -> u32 {
        match self {
            Self::Truth | Self::Flag => 1,
            Self::Number { bits, .. } => bits,
            Self::Foreign => u64::BITS,
        }
    }

    fn passed(self) -> Passed {
        match self {
            Self::Truth | Self::Flag => Self::DEFAULT,
            Self::Number { passed, .. } => passed,
            Self::Foreign => Passed::Inferred,
        }
    }

    /// The number that two values make.
    fn with(self, other: Self, bits: u32) -> Self {
        Self::Number { bits, passed: if self.passed() == Passed::Inferred { other.passed() } else { self.passed() } }
    }
}

/// Rust's integer types, with their widths.
const INTEGERS: [(&str, u32); 10] = [
    ("u8", 8),
    ("i8", 8),
    ("u16", 16),
    ("i16", 16),
    ("u32", 32),
    ("i32", 32),
    ("u64", 64),
    ("i64", 64),
    ("usize", 64),
    ("isize", 64),
];

impl Expr {
    fn new(ty: Type, op: Op) -> Self {
        Self { ty, op: op.into() }
    }

    fn constant_as(value: i128, passed: Passed) -> Self {
        Self::new(Type::Number { bits: u128::BITS - value.unsigned_abs().leading_zeros(), passed }, Op::Constant(value))
    }

    pub fn number(value: i128) -> Self {
        Self::constant_as(value, Type::DEFAULT)
    }

    pub fn truth(holds: bool) -> Self {
        Self::new(Type::Truth, Op::Constant(holds.into()))
    }

    fn flag(holds: bool) -> Self {
        Self::new(Type::Flag, Op::Constant(holds.into()))
    }

    /// The stored value at a place.
    pub fn read(place: &Place) -> Self {
        Self::new(Type::Number { bits: place.width() as u32, passed: Type::DEFAULT }, Op::Read(Source::of(place)))
    }

    pub fn constant(&self) -> Option<i128> {
        if let Op::Constant(value) = *self.op { Some(value) } else { None }
    }

    pub fn always_holds(&self) -> bool {
        self.constant().is_some_and(|value| value != 0)
    }

    pub fn children(&self) -> Vec<&Self> {
        match &*self.op {
            Op::Constant(_) | Op::Read(_) | Op::Outer | Op::Undefined => Vec::new(),
            Op::Not(inner) | Op::Cast(inner) => vec![inner],
            Op::Binary(_, a, b) => vec![a, b],
            Op::If(condition, then, otherwise) => vec![condition, then, otherwise],
            Op::Foreign(_, all, _) => all.iter().collect(),
        }
    }

    /// The bits of the word that it depends on.
    pub fn reads(&self) -> u128 {
        match &*self.op {
            Op::Read(source) => isa_tables::scatter(&source.pieces, u64::MAX),
            _ => self.children().into_iter().fold(0, |mask, child| mask | child.reads()),
        }
    }

    fn not(self) -> Self {
        match (self.ty, self.constant()) {
            (Type::Truth | Type::Flag, Some(value)) => Self::new(self.ty, Op::Constant(1 - value)),
            (Type::Truth | Type::Flag | Type::Foreign, _) => Self::new(self.ty, Op::Not(self)),
            (Type::Number { passed, .. }, Some(value)) => Self::constant_as(!value, passed).wrapped(),
            (Type::Number { bits, passed }, None) => {
                Self::new(Type::Number { bits: bits + 1, passed }, Op::Not(self)).wrapped()
            }
        }
    }

    /// After a cast, `!` and `<<` keep to the width of its type.
    fn wrapped(self) -> Self {
        match self.ty.passed() {
            Passed::As(name) if Passed::As(name) != Type::DEFAULT => self.clone().cast(name).unwrap_or(self),
            _ => self,
        }
    }

    /// `None` if there is no such integer type.
    fn cast(self, to: &str) -> Option<Self> {
        let (name, width) = INTEGERS.into_iter().find(|it| it.0 == to)?;
        let passed = Passed::As(name);
        let unused = u128::BITS - width;
        Some(match self.constant() {
            Some(value) if name.starts_with('i') => Self::constant_as(value << unused >> unused, passed),
            Some(value) => Self::constant_as(((value as u128) << unused >> unused) as i128, passed),
            None if self.ty.is_truth() => Self::new(Type::Number { bits: 1, passed }, Op::Cast(self)),
            None if name.starts_with('i') && self.ty.bits() < width => {
                Self::new(Type::Number { bits: self.ty.bits(), passed }, Op::Cast(self))
            }
            None => Self::new(Type::Number { bits: width, passed }, Op::Cast(self)),
        })
    }

    /// The operands of `&&` and `||` are truths.
    pub fn binary(operator: Operator, a: Self, b: Self) -> Self {
        use Operator::*;
        let [left, right] = [a.ty, b.ty].map(Type::bits);
        let ty = match operator {
            Or | And => {
                // The left one is evaluated first, and may have no value.
                let decisive = i128::from(operator == Or);
                match (a.constant(), b.constant()) {
                    (Some(value), _) => {
                        return Self { ty: Type::Truth, ..if value == decisive { a } else { b.into_truth() } };
                    }
                    (_, Some(value)) if value != decisive => return a.into_truth(),
                    _ => Type::Truth,
                }
            }
            _ if operator.compares() => Type::Truth,
            _ if operator.is_bitwise() && a.ty == b.ty && !matches!(a.ty, Type::Number { .. }) => a.ty,
            _ if operator.is_bitwise() && a.ty.is_truth() && b.ty.is_truth() => Type::Truth,
            BitOr | BitXor | BitAnd | Add | Subtract => a.ty.with(b.ty, left.max(right) + 1),
            Multiply => a.ty.with(b.ty, left + right),
            ShiftLeft => {
                let most = b.constant().map_or((1 << right.min(6)) - 1, |by| by.clamp(0, 63) as u32);
                a.ty.with(a.ty, left + most)
            }
            ShiftRight => a.ty.with(a.ty, left),
            _ => a.ty.with(b.ty, left),
        };
        let whole = match a.constant().zip(b.constant()).map(|(a, b)| operator.apply(a, b)) {
            Some(Some(value)) if ty.is_truth() => Self::new(ty, Op::Constant(value)),
            Some(Some(value)) => Self::constant_as(value, ty.passed()),
            Some(None) => Self::new(ty, Op::Undefined),
            None => Self::new(ty, Op::Binary(operator, a, b)),
        };
        if operator == ShiftLeft { whole.wrapped() } else { whole }
    }

    /// A flag or a foreign value, as the result of a comparison.
    fn into_truth(self) -> Self {
        match self.ty {
            Type::Truth => self,
            _ if self.constant().is_some() => Self { ty: Type::Truth, ..self },
            _ => Self::new(Type::Truth, Op::Binary(Operator::And, self, Self::truth(true))),
        }
    }

    fn choose(condition: Self, then: Self, otherwise: Self) -> Self {
        let ty = match (then.ty, otherwise.ty) {
            _ if condition.constant().is_some() => return if condition.always_holds() { then } else { otherwise },
            (ty, _) if *otherwise.op == Op::Undefined => ty,
            (a, b) if a == b => a,
            (Type::Truth | Type::Flag | Type::Foreign, Type::Truth | Type::Flag | Type::Foreign) => Type::Truth,
            (a, b) => a.with(b, a.bits().max(b.bits())),
        };
        Self::new(ty, Op::If(condition, then, otherwise))
    }
}
