//! The part of Rust that rules and contexts are written in.

use std::rc::Rc;

use proc_macro2::{Literal, Span, TokenStream, TokenTree};
use syn::Ident;

/// `match`, `matches!`, `if let` and a range's `contains` are read as the comparisons that they stand for.
#[derive(Clone)]
pub struct Expression {
    pub span: Span,
    pub kind: Rc<Kind>,
}

pub enum Kind {
    Integer(i128),
    Bool(bool),
    /// A string, a character or a float, which only a function can use.
    Literal(Literal),
    Name(Ident),
    /// Its tokens, and its two names if it could be a member of a group or of an enum.
    Path(TokenStream, Option<[Ident; 2]>),
    /// What no arm of a `match` covers.
    Unmatched,
    Not(Expression),
    Negate(Expression),
    Borrow(Expression),
    Binary(Operator, Expression, Expression),
    Cast(Expression, Ident),
    /// The path of a function, or that of a macro with its `!`.
    Call(TokenStream, Vec<Expression>),
    Method(Expression, Ident, Vec<Expression>),
    /// A part, by its name or its number.
    Member(Expression, TokenTree),
    Index(Expression, Expression),
    Array(Vec<Expression>),
    Tuple(Vec<Expression>),
    /// The end is past the last.
    Range(Option<Expression>, Option<Expression>),
    Let(Ident, Expression, Expression),
    If(Expression, Expression, Expression),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Operator {
    Or,
    And,
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    BitOr,
    BitXor,
    BitAnd,
    ShiftLeft,
    ShiftRight,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

impl Operator {
    /// With their spellings, the longer of two first, and how tightly they bind.
    pub const ALL: [(Self, &str, u8); 18] = [
        (Self::Or, "||", 1),
        (Self::And, "&&", 2),
        (Self::ShiftLeft, "<<", 7),
        (Self::ShiftRight, ">>", 7),
        (Self::Equal, "==", 3),
        (Self::Unequal, "!=", 3),
        (Self::AtMost, "<=", 3),
        (Self::AtLeast, ">=", 3),
        (Self::Less, "<", 3),
        (Self::Greater, ">", 3),
        (Self::BitOr, "|", 4),
        (Self::BitXor, "^", 5),
        (Self::BitAnd, "&", 6),
        (Self::Add, "+", 8),
        (Self::Subtract, "-", 8),
        (Self::Multiply, "*", 9),
        (Self::Divide, "/", 9),
        (Self::Remainder, "%", 9),
    ];

    pub fn spelling(self) -> &'static str {
        Self::ALL.iter().find(|it| it.0 == self).map_or("", |it| it.1)
    }

    pub fn compares(self) -> bool {
        matches!(self, Self::Equal | Self::Unequal | Self::Less | Self::AtMost | Self::Greater | Self::AtLeast)
    }

    pub fn is_bitwise(self) -> bool {
        matches!(self, Self::BitOr | Self::BitXor | Self::BitAnd)
    }

    /// Its result on two numbers, where true is 1, unless it has none.
    pub fn apply(self, a: i128, b: i128) -> Option<i128> {
        let shift = || u32::try_from(b).ok().filter(|&by| by < u64::BITS);
        match self {
            Self::Or => Some((a != 0 || b != 0).into()),
            Self::And => Some((a != 0 && b != 0).into()),
            Self::Equal => Some((a == b).into()),
            Self::Unequal => Some((a != b).into()),
            Self::Less => Some((a < b).into()),
            Self::AtMost => Some((a <= b).into()),
            Self::Greater => Some((a > b).into()),
            Self::AtLeast => Some((a >= b).into()),
            Self::BitOr => Some(a | b),
            Self::BitXor => Some(a ^ b),
            Self::BitAnd => Some(a & b),
            Self::ShiftLeft => a.checked_mul(1 << shift()?),
            Self::ShiftRight => Some(a >> shift()?),
            Self::Add => a.checked_add(b),
            Self::Subtract => a.checked_sub(b),
            Self::Multiply => a.checked_mul(b),
            Self::Divide => a.checked_div(b),
            Self::Remainder => a.checked_rem(b),
        }
    }
}

impl Expression {
    pub fn new(span: Span, kind: Kind) -> Self {
        Self { span, kind: kind.into() }
    }

    /// The expressions directly inside it.
    pub fn children(&self) -> Vec<&Self> {
        match &*self.kind {
            Kind::Integer(_) | Kind::Bool(_) | Kind::Literal(_) | Kind::Name(_) | Kind::Path(..) | Kind::Unmatched => {
                Vec::new()
            }
            Kind::Not(it) | Kind::Negate(it) | Kind::Borrow(it) | Kind::Cast(it, _) | Kind::Member(it, _) => vec![it],
            Kind::Binary(_, a, b) | Kind::Index(a, b) | Kind::Let(_, a, b) => vec![a, b],
            Kind::Call(_, all) | Kind::Array(all) | Kind::Tuple(all) => all.iter().collect(),
            Kind::Method(receiver, _, arguments) => [receiver].into_iter().chain(arguments).collect(),
            Kind::Range(start, end) => start.iter().chain(end).collect(),
            Kind::If(condition, then, otherwise) => vec![condition, then, otherwise],
        }
    }
}
