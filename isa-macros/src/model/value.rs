//! Evaluating terms: the types, records and integers that parameters stand for.

use std::ops::{Range, RangeInclusive};
use std::rc::Rc;

use proc_macro2::{Literal, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote_spanned};
use syn::Ident;

use super::expression::Located;
use super::types::{Accepted, Type};
use super::{Kind, Resolver, Sign, Ty};
use crate::ast::expression::Operator;
use crate::ast::{self, Body, Definition, Reference, Term, TermKind};
use crate::errors::suggestion;

#[derive(Clone)]
pub enum Value {
    Integer(i128),
    /// It also counts as 0 or 1.
    Bool(bool),
    /// Of an `enum`.
    Variant {
        of: Rc<str>,
        index: u32,
    },
    /// A member or a named register: the name of its type, its own, and its code.
    Named(String, String, i128),
    Any,
    None,
    /// Also what a mistake evaluates to, so that it causes no others.
    Never,
    Type(Ty),
    Record(Rc<Scope>),
}

pub type Scope = Vec<(String, Value)>;

#[derive(Clone)]
pub struct Argument {
    /// Unless it is given by position.
    pub name: Option<Ident>,
    pub value: Value,
    pub span: Span,
}

pub type Arguments = Vec<Argument>;

pub const EVERYTHING: Range<i128> = -(1 << 100)..1 << 100;
const MAX_DEPTH: usize = 48;

impl Value {
    /// Equal for equal values.
    pub fn key(&self) -> String {
        match self {
            Self::Integer(value) | Self::Named(_, _, value) => value.to_string(),
            Self::Bool(holds) => u8::from(*holds).to_string(),
            Self::Variant { of, index } => format!("{of}::{index}"),
            Self::Any => "_".into(),
            Self::None => "none".into(),
            Self::Never => "never".into(),
            Self::Type(ty) => format!("t{}", ty.id),
            Self::Record(fields) => format!("r{:p}", Rc::as_ptr(fields)),
        }
    }

    pub fn is_true(&self) -> bool {
        !matches!(self, Self::Integer(0) | Self::Bool(false) | Self::None | Self::Never)
    }

    pub fn number(&self) -> Option<i128> {
        match *self {
            Self::Integer(value) | Self::Named(_, _, value) => Some(value),
            Self::Bool(holds) => Some(holds.into()),
            _ => None,
        }
    }

    fn compares_with(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Variant { of, .. }, Self::Variant { of: others, .. }) => of == others,
            (Self::Variant { .. }, other) | (other, Self::Variant { .. }) => matches!(other, Self::None | Self::Never),
            _ => true,
        }
    }
}

pub fn scope_key(name: &Ident, scope: &Scope) -> String {
    scope.iter().fold(name.to_string(), |key, (_, value)| key + "," + &value.key())
}

pub fn lookup<'s>(scope: &'s Scope, name: &str) -> Option<&'s Value> {
    scope.iter().rev().find(|it| it.0 == name).map(|it| &it.1)
}

impl<'a> Resolver<'a, '_> {
    pub(super) fn integer(&mut self, term: &Term, scope: &Scope) -> Option<i128> {
        match self.evaluate(term, scope) {
            Value::Never => None,
            value => value.number().or_else(|| self.error(term.span, "expected a number")),
        }
    }

    pub(super) fn bounded(
        &mut self,
        term: &Term,
        scope: &Scope,
        range: RangeInclusive<i128>,
        what: &str,
    ) -> Option<i128> {
        let value = self.integer(term, scope)?;
        if range.contains(&value) {
            Some(value)
        } else {
            self.error(term.span, format!("{what} is {} to {}", range.start(), range.end()))
        }
    }

    /// Runs something that can refer to itself.
    pub(super) fn nested<V>(&mut self, span: Span, run: impl FnOnce(&mut Self) -> Option<V>) -> Option<V> {
        if self.depth >= MAX_DEPTH {
            return self.error(span, "this refers to itself");
        }
        self.depth += 1;
        let value = run(self);
        // After one cycle nothing more is resolved, because going on could take exponential time.
        if self.depth < MAX_DEPTH {
            self.depth -= 1;
        }
        value
    }

    pub(super) fn intern(&mut self, key: String, make: impl FnOnce() -> Kind) -> Value {
        self.values.entry(key).or_insert_with(|| Value::Type(Type::new(make()))).clone()
    }

    pub(super) fn evaluate(&mut self, term: &Term, scope: &Scope) -> Value {
        self.try_evaluate(term, scope).unwrap_or(Value::Never)
    }

    fn try_evaluate(&mut self, term: &Term, scope: &Scope) -> Option<Value> {
        Some(match &term.kind {
            TermKind::Integer(value) => Value::Integer(*value),
            TermKind::Bool(holds) => Value::Bool(*holds),
            TermKind::Not(inner) => Value::Bool(!self.evaluate(inner, scope).is_true()),
            TermKind::On(arms) => {
                let chosen = self.choose(arms)?;
                self.evaluate(chosen, scope)
            }
            TermKind::If(arms) => {
                let (_, chosen) = arms.iter().find(|(condition, _)| self.evaluate(condition, scope).is_true())?;
                self.evaluate(chosen, scope)
            }
            TermKind::Any => Value::Any,
            TermKind::Name(reference) => self.name(reference, scope)?,
            TermKind::Member(group, member) => self.member(group, member)?,
            TermKind::List(item, len) => {
                let len = self.bounded(len, scope, 1..=8, "a list's length")? as u8;
                match self.evaluate(item, scope) {
                    Value::Type(ty) => match ty.kind {
                        Kind::Integer { width: width @ ..=8, sign: Sign::Unsigned, .. } => {
                            self.intern(format!("[{width};{len}]"), || Kind::List { width, len })
                        }
                        _ => return self.error(item.span, "a list holds `u1` to `u8`"),
                    },
                    other => other,
                }
            }
            TermKind::Record(fields) => {
                let record: Scope =
                    fields.iter().map(|(name, term)| (name.to_string(), self.evaluate(term, scope))).collect();
                let key: String = record.iter().map(|(name, value)| format!("{name}={};", value.key())).collect();
                self.values.entry(key).or_insert_with(|| Value::Record(Rc::new(record))).clone()
            }
            TermKind::Get(inner, name) => match self.evaluate(inner, scope) {
                Value::Record(fields) => self.record_part(&fields, &name.to_string(), name.span())?,
                Value::Type(ty) if name == "count" => Value::Integer(ty.count().into()),
                absent @ (Value::None | Value::Never) => absent,
                _ => return self.error(name.span(), "only a record has parts"),
            },
            TermKind::Binary(operator, left, right) => self.binary(*operator, left, right, scope)?,
            TermKind::Union(terms) => {
                let values: Vec<Value> = terms.iter().map(|term| self.evaluate(term, scope)).collect();
                for (at, (term, value)) in terms.iter().zip(&values).enumerate() {
                    if !matches!(term.kind, TermKind::Same(_)) {
                        self.check_overlap(&values[..at], value, term.span);
                    }
                }
                self.union(values, term.span)?
            }
            TermKind::Same(inner) => match &inner.kind {
                TermKind::Union(terms) => {
                    let values = terms.iter().map(|term| self.evaluate(term, scope)).collect();
                    self.union(values, term.span)?
                }
                _ => self.evaluate(inner, scope),
            },
            TermKind::Input(inner) => match self.evaluate(inner, scope) {
                Value::Type(ty) => self.intern(format!("input {}", ty.id), || Kind::Input(ty)),
                other => other,
            },
            TermKind::Filter { inner, keep, items } => self.filtered(term.span, inner, *keep, items, scope)?,
            TermKind::Align(inner, to) => {
                let to = (self.bounded(to, scope, 1..=128, "an alignment")? as u8).next_power_of_two();
                let inner = self.evaluate(inner, scope);
                self.change(inner, &format!("align {to}"), term.span, &|kind| {
                    if let Kind::Register { align, .. } = kind {
                        *align = to;
                    }
                    matches!(kind, Kind::Register { .. })
                })?
            }
        })
    }

    pub(super) fn record_part(&mut self, fields: &Scope, name: &str, span: Span) -> Option<Value> {
        lookup(fields, name).cloned().or_else(|| {
            let advice = suggestion(name, fields.iter().map(|(name, _)| name), "add it where the record is made");
            self.error(span, format!("the record has no `{name}`; {advice}"))
        })
    }

    fn binary(&mut self, operator: Operator, left: &Term, right: &Term, scope: &Scope) -> Option<Value> {
        let a = self.evaluate(left, scope);
        let b = self.evaluate(right, scope);
        let result = match (operator, a.number(), b.number()) {
            (Operator::And | Operator::Or, ..) => operator.apply(a.is_true().into(), b.is_true().into()),
            (Operator::Equal | Operator::Unequal, ..) if !a.compares_with(&b) => {
                return self.error(right.span, "a variant is only ever equal to one of its own `enum`");
            }
            (Operator::Equal | Operator::Unequal, ..) => operator.apply((a.key() == b.key()).into(), 1),
            (Operator::Add | Operator::Subtract, None, Some(by)) => {
                let by = operator.apply(0, by).and_then(|by| i32::try_from(by).ok());
                return self.change(a, &format!("+{by:?}"), left.span, &|kind| {
                    match (kind, by) {
                        (Kind::Integer { bias, .. }, Some(by)) => *bias += i64::from(by),
                        (Kind::Register { bias, .. }, Some(by @ -4096..=4096)) => {
                            *bias = bias.saturating_add(by as i16)
                        }
                        _ => return false,
                    }
                    true
                });
            }
            (_, Some(a), Some(b)) => operator.apply(a, b),
            _ => {
                let absent = [a, b].into_iter().find(|it| matches!(it, Value::None | Value::Never));
                return absent.or_else(|| self.error(left.span, format!("`{}` takes numbers", operator.spelling())));
            }
        };
        let result = result.or_else(|| self.error(left.span, "this overflows or divides by zero"))?;
        let is_truth = operator.compares() || matches!(operator, Operator::And | Operator::Or);
        Some(if is_truth { Value::Bool(result != 0) } else { Value::Integer(result) })
    }

    pub(super) fn member(&mut self, group: &Ident, member: &Ident) -> Option<Value> {
        let name = group.to_string();
        let definition = self.definition(&name);
        let known = match definition.map(|it| (it, &it.body)) {
            Some((_, Body::Enum(variants))) => {
                if let Some(index) = variants.iter().position(|(_, variant)| variant == member) {
                    return Some(Value::Variant { of: name.into(), index: index as u32 });
                }
                Vec::from_iter(variants.iter().map(|(_, variant)| variant.to_string()))
            }
            Some((definition, Body::Modifier { members, .. })) => {
                let all = self.group(definition);
                if let Some(found) = all.members.iter().find(|it| *member == it.name) {
                    return Some(Value::Named(name, found.name.clone(), found.code.into()));
                }
                if members.iter().any(|elsewhere| *member == elsewhere.name.value()) {
                    return Some(Value::Never);
                }
                all.members.iter().map(|it| it.name.clone()).collect()
            }
            _ if self.is_unreadable(&name) => return None,
            _ => {
                return self.error(
                    group.span(),
                    format!("`{group}` is not a modifier group or an `enum`; {}", self.advice(&name)),
                );
            }
        };
        let advice = suggestion(&member.to_string(), known, "add it there");
        self.error(member.span(), format!("`{group}` has no member `{member}`; {advice}"))
    }

    pub(super) fn arguments(&mut self, written: &[ast::Argument], scope: &Scope) -> Arguments {
        written
            .iter()
            .map(|(name, term)| Argument { name: name.clone(), value: self.evaluate(term, scope), span: term.span })
            .collect()
    }

    fn name(&mut self, reference: &Reference, scope: &Scope) -> Option<Value> {
        let name = reference.name.to_string();
        let span = reference.name.span();
        if let Some(value) = lookup(scope, &name).filter(|_| reference.arguments.is_empty()) {
            return Some(value.clone());
        }
        if self.definitions.contains_key(&name) {
            let definition = self.definition(&name)?;
            self.shared.used.insert(name);
            let arguments = self.arguments(&reference.arguments, scope);
            return Some(self.instantiate(definition, arguments, span));
        }
        let sign = [('u', Sign::Unsigned), ('i', Sign::Signed), ('b', Sign::Either)]
            .iter()
            .find(|it| name.starts_with(it.0))
            .map(|it| it.1);
        if let (Some(sign), Some(width @ 1..=64)) = (sign, name.get(1..).and_then(|digits| digits.parse::<u8>().ok())) {
            return Some(self.intern(name, || Kind::Integer { width, sign, bias: 0, allowed: vec![EVERYTHING] }));
        }
        match (name.as_str(), &reference.arguments[..]) {
            ("none", []) => Some(Value::None),
            ("never", []) => Some(Value::Never),
            ("bool", []) => Some(self.intern(name, || Kind::Flag)),
            ("offset", [width, unit, origin]) => {
                let width = self.bounded(&width.1, scope, 2..=64, "an offset's width")? as u8;
                let unit = self.bounded(&unit.1, scope, 1..=255, "an offset's unit")? as u8;
                let origin = self.bounded(&origin.1, scope, 0..=255, "an offset's origin")? as u8;
                Some(self.intern(format!("offset {width} {unit} {origin}"), || Kind::Offset { width, unit, origin }))
            }
            _ => match self.named_register(&reference.name) {
                Some(found) => found.map(|it| Value::Named(it.file.name.clone(), name, it.code.into())),
                None => self.undeclared(&reference.name),
            },
        }
    }

    pub(super) fn instantiate(&mut self, definition: &'a Definition, arguments: Arguments, span: Span) -> Value {
        if matches!(definition.body, Body::Register(_)) {
            let count = match &Vec::from_iter(arguments.iter().map(|it| (&it.name, &it.value)))[..] {
                [] => 1,
                [(None, Value::Any)] => 0,
                [(None, Value::Bool(true))] => 1,
                [(None, Value::Integer(count @ 1..=254))] => *count as u8,
                [(None, absent @ (Value::None | Value::Never))] => return (*absent).clone(),
                _ => return self.error(span, "a count of registers is 1 to 254, or `_`").unwrap_or(Value::Never),
            };
            let kind =
                Kind::Register { file: self.file(definition), count, bias: 0, align: 1, allowed: vec![EVERYTHING] };
            return self.unless_empty(format!("{}<{count}>", definition.name), kind);
        }
        let Some(scope) = self.bind(definition, arguments, span) else { return Value::Never };
        let key = scope_key(&definition.name, &scope);
        if let Some(value) = self.values.get(&key) {
            return value.clone();
        }
        let value = self.nested(span, |this| this.define(definition, &scope, span)).unwrap_or(Value::Never);
        self.values.insert(key, value.clone());
        value
    }

    fn define(&mut self, definition: &'a Definition, scope: &Scope, span: Span) -> Option<Value> {
        match &definition.body {
            Body::Alias(term) => Some(self.evaluate(term, scope)),
            Body::Modifier { .. } => {
                let group = self.group(definition);
                let allowed: Vec<usize> = (0..group.members.len()).collect();
                Some(self.unless_empty(format!("group {}", group.name), Kind::Modifier { group, allowed }))
            }
            Body::Layout { width, items } => self.layout(definition, width, items, scope),
            Body::Custom { width, path, accepts } => {
                if let Some((_, absent)) = scope.iter().find(|it| matches!(it.1, Value::None | Value::Never)) {
                    return Some(absent.clone());
                }
                let width = self.bounded(width, scope, 1..=64, "a type's width")? as u8;
                let mut kinds = Vec::new();
                for kind in accepts {
                    kinds.push(match kind.to_string().as_str() {
                        "integer" => Accepted::Integer,
                        "float" => Accepted::Float,
                        "list" => Accepted::List,
                        _ => return self.error(kind.span(), "expected `integer`, `float` or `list`"),
                    });
                }
                let name = definition.name.to_string();
                let span = path.clone().into_iter().last().map_or(span, |last| last.span());
                let path = Located::new(span, substitute(path.clone(), definition, scope));
                Some(Value::Type(Type::new(Kind::Custom { name, width, path, accepts: kinds })))
            }
            _ => self.error(
                span,
                format!(
                    "`{}` is not a type; a field holds a register, a modifier group, a layout or a number",
                    definition.name
                ),
            ),
        }
    }
}

/// The path of a custom type, with the values of its parameters.
fn substitute(path: TokenStream, definition: &Definition, scope: &Scope) -> TokenStream {
    let replaced = |token: TokenTree| {
        let TokenTree::Ident(name) = &token else { return token.into_token_stream() };
        let is_typed = definition.parameters.iter().any(|it| it.name == *name && it.ty.is_some());
        let number = match lookup(scope, &name.to_string()) {
            Some(Value::Bool(holds)) if is_typed => return quote_spanned!(name.span()=> #holds),
            Some(Value::Variant { index, .. }) => Some((*index).into()),
            value => value.and_then(Value::number),
        };
        number.map_or(token.to_token_stream(), |number| Literal::i128_unsuffixed(number).into_token_stream())
    };
    path.into_iter().map(replaced).collect()
}
