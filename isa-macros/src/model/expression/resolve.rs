//! From an expression as it is written to what it means in one frame.

use proc_macro2::{Span, TokenStream, TokenTree};
use quote::ToTokens;
use syn::Ident;

use super::{Expr, Foreign, Located, Op, Passed, Source, Type};
use crate::ast::Body;
use crate::ast::expression::{Expression, Kind as Written, Operator};
use crate::errors::suggestion;
use crate::model::value::{Scope, Value, lookup};
use crate::model::{CaseUsage, Field, Frame, Kind, Resolver, Sign, Ty, Usage};

/// Each use of a `let` is a copy, so a few lines could stand for millions of operations.
const MAX_SIZE: usize = 20_000;

/// The value of a member or a named register that only other targets have. No field holds it.
const ELSEWHERE: i128 = -1;

/// The field of a layout, seen from the word that the layout lies in.
pub fn part(outer: &Field, name: &str) -> Option<Field> {
    fn find(ty: &Ty, name: &str) -> Option<Field> {
        match &ty.kind {
            Kind::Union(alternatives) => alternatives.iter().find_map(|inner| find(inner, name)),
            Kind::Layout { cases, .. } => cases.iter().find_map(|case| case.frame.field(name).cloned()).or_else(|| {
                let mut direct = cases.iter().filter(|case| case.usage == CaseUsage::Operand);
                direct.find_map(|case| part(case.frame.arguments().next()?, name))
            }),
            _ => None,
        }
    }
    let inner = find(&outer.ty, name)?;
    let default = outer.default.map(|value| inner.place.get(u128::MAX, value.into()).1).or(inner.default);
    let usage = if matches!(outer.usage, Usage::View) { Usage::View } else { Usage::Optional };
    Some(Field {
        place: outer.place.inner(&inner.place),
        default,
        usage,
        given: None,
        conflict: outer.conflict.clone(),
        ..inner
    })
}

fn value_of(field: &Field) -> Expr {
    let whole = Expr::read(&field.place);
    match field.ty.kind {
        Kind::Integer { width, sign: Sign::Signed, .. } | Kind::Offset { width, .. } => {
            Expr::new(whole.ty, Op::Read(Source { signed: Some(width), ..Source::of(&field.place) }))
        }
        _ if field.place.width() == 1 => Expr { ty: Type::Flag, ..whole },
        _ => whole,
    }
}

/// What a name, with the parts after it, stands for.
enum Named {
    Field(Box<Field>),
    Value(Value),
    Other(Expr),
}

struct Context<'c> {
    frame: &'c Frame,
    scope: &'c Scope,
    /// Each with its size.
    locals: Vec<(String, Expr, usize)>,
    size: usize,
}

impl Resolver<'_, '_> {
    pub(in super::super) fn condition(&mut self, written: &Expression, frame: &Frame, scope: &Scope) -> Option<Expr> {
        let found = self.quantity(written, frame, scope)?;
        self.expect_truth(found, written.span)
    }

    /// A number, or a truth that counts as one.
    pub(in super::super) fn quantity(&mut self, written: &Expression, frame: &Frame, scope: &Scope) -> Option<Expr> {
        self.expression(written, &mut Context { frame, scope, locals: Vec::new(), size: 0 })
    }

    /// As [`quantity`](Self::quantity), in a layout, where `outer` is what the field that holds it covers.
    pub(in super::super) fn quantity_inside(
        &mut self,
        written: &Expression,
        frame: &Frame,
        scope: &Scope,
    ) -> Option<Expr> {
        let outer = Expr::new(Type::Number { bits: u8::BITS, passed: Type::DEFAULT }, Op::Outer);
        self.expression(written, &mut Context { frame, scope, locals: vec![("outer".into(), outer, 1)], size: 0 })
    }

    pub(in super::super) fn expect_truth(&mut self, found: Expr, span: Span) -> Option<Expr> {
        match found.ty {
            Type::Number { .. } if *found.op != Op::Undefined => {
                self.error(span, "expected a condition, and this is a number; compare it, as in `x != 0`")
            }
            _ => Some(found),
        }
    }

    fn expression(&mut self, written: &Expression, context: &mut Context<'_>) -> Option<Expr> {
        let span = written.span;
        context.size += 1;
        if context.size > MAX_SIZE {
            return self.error(span, "this expression is too large; move it into a function");
        }
        let (kind, tokens) = match &*written.kind {
            Written::Integer(value) => return Some(Expr::constant_as(*value, Passed::Inferred)),
            Written::Bool(holds) => return Some(Expr::truth(*holds)),
            Written::Unmatched => return Some(Expr::new(Expr::number(0).ty, Op::Undefined)),
            Written::Name(_) | Written::Member(..) => return self.named(written, context).map(Named::value),
            Written::Path(_, Some([group, member])) if self.has_members(group) => {
                return Some(match self.member(group, member)? {
                    Value::Never => Expr::number(ELSEWHERE),
                    found => Named::Value(found).value(),
                });
            }
            Written::Not(inner) => return Some(self.expression(inner, context)?.not()),
            Written::Negate(inner) => {
                let zero = Expr::constant_as(0, Passed::Inferred);
                return Some(Expr::binary(Operator::Subtract, zero, self.expression(inner, context)?));
            }
            Written::Binary(operator, left, right) => return self.operation(span, *operator, [left, right], context),
            Written::Cast(inner, ty) => {
                let inner = self.expression(inner, context)?;
                let cast = if ty == "bool" && inner.ty.is_truth() {
                    Some(inner.into_truth())
                } else {
                    inner.cast(&ty.to_string())
                };
                return cast.or_else(|| {
                    self.error(ty.span(), "expected an integer type of up to 64 bits; for a truth, compare with 0")
                });
            }
            Written::Let(name, value, body) => {
                let before = context.size;
                let value = self.expression(value, context)?;
                context.locals.push((name.to_string(), value, context.size - before));
                let found = self.expression(body, context);
                context.locals.pop();
                return found;
            }
            Written::If(condition, then, otherwise) => {
                let holds = self.expression(condition, context)?;
                let holds = self.expect_truth(holds, condition.span)?;
                return Some(Expr::choose(
                    holds,
                    self.expression(then, context)?,
                    self.expression(otherwise, context)?,
                ));
            }
            Written::Range(None, _) | Written::Range(_, None) => {
                return self.error(span, "an open range stands only in a pattern, or before `.contains(&x)`");
            }
            Written::Literal(literal) => (Foreign::Value, literal.to_token_stream()),
            Written::Path(path, _) => (Foreign::Value, path.clone()),
            Written::Call(path, _) => (Foreign::Call, path.clone()),
            Written::Method(_, name, _) => (Foreign::Method, name.to_token_stream()),
            Written::Borrow(_) => (Foreign::Borrow, TokenStream::new()),
            Written::Index(..) => (Foreign::Index, TokenStream::new()),
            Written::Array(_) => (Foreign::Array, TokenStream::new()),
            Written::Tuple(_) => (Foreign::Tuple, TokenStream::new()),
            Written::Range(..) => (Foreign::Range, TokenStream::new()),
        };
        let operands =
            written.children().into_iter().map(|child| self.expression(child, context)).collect::<Option<_>>()?;
        Some(Expr::new(Type::Foreign, Op::Foreign(kind, operands, Located::new(span, tokens))))
    }

    fn has_members(&mut self, name: &Ident) -> bool {
        self.definition(&name.to_string()).is_some_and(|it| matches!(it.body, Body::Modifier { .. } | Body::Enum(_)))
    }

    fn operation(
        &mut self,
        span: Span,
        operator: Operator,
        written: [&Expression; 2],
        context: &mut Context<'_>,
    ) -> Option<Expr> {
        let mut a = self.expression(written[0], context)?;
        let mut b = self.expression(written[1], context)?;
        if matches!(operator, Operator::And | Operator::Or) {
            a = self.expect_truth(a, written[0].span)?;
            b = self.expect_truth(b, written[1].span)?;
        }
        // In Rust's own arithmetic this clears one bit, and with a logical `!` it would clear all the others.
        let clears = |flag: &Expression, negated: &Expr, other: &Expr| {
            matches!(*flag.kind, Written::Not(_))
                && negated.ty == Type::Flag
                && other.ty.bits() > 1
                && other.ty != Type::Foreign
        };
        if operator.is_bitwise() && (clears(written[0], &a, &b) || clears(written[1], &b, &a)) {
            return self.error(span, "`!` on a flag is 0 or 1, and no mask; for the mask, write `!(flag as i64)`");
        }
        Some(Expr::binary(operator, a, b))
    }

    fn named(&mut self, written: &Expression, context: &mut Context<'_>) -> Option<Named> {
        let (whole, member) = match &*written.kind {
            Written::Name(name) => return self.name_in_expression(name, context),
            Written::Member(whole, member) => (self.named(whole, context)?, member),
            _ => return self.expression(written, context).map(Named::Other),
        };
        let name = member.to_string();
        Some(match (whole, name.as_str()) {
            (Named::Field(field), "count") => Named::Value(Value::Integer(field.ty.count().into())),
            (Named::Field(_), "present") => Named::Value(Value::Bool(true)),
            (Named::Field(field), _) => {
                let message = || {
                    format!(
                        "`{}` has no part `{name}`; a layout's fields are its parts, beside `count` and `present`",
                        field.name
                    )
                };
                Named::Field(part(&field, &name).or_else(|| self.error(member.span(), message()))?.into())
            }
            (Named::Value(Value::Record(fields)), _) => {
                Named::Value(self.record_part(&fields, &name, member.span())?)
            }
            (Named::Value(Value::Type(ty)), "count") => Named::Value(Value::Integer(ty.count().into())),
            (Named::Value(value), _) => Named::Value(value),
            (Named::Other(whole), _) => {
                let member = Located::new(member.span(), TokenTree::to_token_stream(member));
                Named::Other(Expr::new(Type::Foreign, Op::Foreign(Foreign::Member, vec![whole], member)))
            }
        })
    }

    fn name_in_expression(&mut self, word: &Ident, context: &mut Context<'_>) -> Option<Named> {
        let name = word.to_string();
        let Context { frame, scope, .. } = *context;
        if let Some((_, value, size)) = context.locals.iter().rev().find(|local| local.0 == name) {
            context.size += size;
            return Some(Named::Other(value.clone()));
        }
        if let Some(field) = frame.field(&name) {
            return Some(Named::Field(field.clone().into()));
        }
        Some(Named::Value(if frame.absent.contains(&name) {
            Value::None
        } else if let Some(value) = lookup(scope, &name) {
            value.clone()
        } else if let Some(found) = self.named_register(word) {
            Value::Integer(found.map_or(ELSEWHERE, |it| it.code.into()))
        } else if let Some(definition) = self.definition(&name) {
            self.instantiate(definition, Vec::new(), word.span())
        } else if frame.skipped.contains(&name) {
            Value::None
        } else if self.is_unreadable(&name) {
            return None;
        } else {
            let known = frame.fields.iter().map(|field| &field.name).chain(scope.iter().map(|(name, _)| name));
            let advice = suggestion(&name, known, "a Rust constant needs its path, as in `crate::LIMIT`");
            return self
                .error(word.span(), format!("`{name}` is not a field, a parameter or a named register; {advice}"));
        }))
    }
}

impl Named {
    fn value(self) -> Expr {
        match self {
            Self::Field(field) => value_of(&field),
            Self::Value(Value::Bool(holds)) => Expr::flag(holds),
            Self::Value(Value::Variant { index, .. }) => Expr::number(index.into()),
            Self::Value(value) => value.number().map_or(Expr::flag(value.is_true()), Expr::number),
            Self::Other(found) => found,
        }
    }
}
