//! Evaluating terms: the types, records and integers that parameters stand for.

use std::ops::{Range, RangeInclusive};
use std::rc::Rc;

use proc_macro2::{Span, TokenStream, TokenTree};
use syn::Ident;

use super::types::{Type, intersect};
use super::{Kind, Resolver, Sign, Ty, overlap};
use crate::ast::{Argument, Body, Definition, Reference, Term, TermKind};

#[derive(Clone)]
pub enum Value {
    Integer(i128),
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

/// Evaluated arguments, with the names of those that are not given by position.
pub type Arguments = Vec<(Option<Ident>, Value)>;

const EVERYTHING: Range<i128> = -(1 << 100)..1 << 100;
const MAX_DEPTH: usize = 48;

impl Value {
    /// Equal for equal values.
    pub fn key(&self) -> String {
        match self {
            Self::Integer(value) | Self::Named(_, _, value) => value.to_string(),
            Self::Any => "_".into(),
            Self::None => "none".into(),
            Self::Never => "never".into(),
            Self::Type(ty) => format!("t{}", ty.id),
            Self::Record(fields) => format!("r{:p}", Rc::as_ptr(fields)),
        }
    }

    pub fn is_true(&self) -> bool {
        !matches!(self, Self::Integer(0) | Self::None | Self::Never)
    }
}

pub fn scope_key(name: &Ident, scope: &Scope) -> String {
    scope.iter().fold(name.to_string(), |key, (_, value)| key + "," + &value.key())
}

pub fn lookup<'s>(scope: &'s Scope, name: &str) -> Option<&'s Value> {
    scope.iter().rev().find(|it| it.0 == name).map(|it| &it.1)
}

impl<'a> Resolver<'a> {
    pub(super) fn integer(&mut self, term: &Term, scope: &Scope) -> Option<i128> {
        match self.evaluate(term, scope) {
            Value::Integer(value) | Value::Named(_, _, value) => Some(value),
            Value::Never => None,
            _ => self.error(term.span, "expected a number"),
        }
    }

    pub(super) fn bounded(
        &mut self,
        term: &Term,
        scope: &Scope,
        range: RangeInclusive<i128>,
        what: &str,
    ) -> Option<i128> {
        let value: i128 = self.integer(term, scope)?;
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
        let value: Option<V> = run(self);
        // After one cycle nothing more is resolved, because going on could take exponential time.
        if self.depth < MAX_DEPTH {
            self.depth -= 1;
        }
        value
    }

    fn intern(&mut self, key: String, make: impl FnOnce() -> Kind) -> Value {
        self.values.entry(key).or_insert_with(|| Value::Type(Type::new(make()))).clone()
    }

    pub(super) fn evaluate(&mut self, term: &Term, scope: &Scope) -> Value {
        self.try_evaluate(term, scope).unwrap_or(Value::Never)
    }

    fn try_evaluate(&mut self, term: &Term, scope: &Scope) -> Option<Value> {
        Some(match &term.kind {
            TermKind::Integer(value) => Value::Integer(*value),
            TermKind::Any => Value::Any,
            TermKind::Name(reference) => self.name(reference, scope)?,
            TermKind::Member(group, member) => self.member(group, member)?,
            TermKind::List(item, len) => {
                let len: u8 = self.bounded(len, scope, 1..=8, "a list's length")? as u8;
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
                Value::Record(fields) => match lookup(&fields, &name.to_string()) {
                    Some(value) => value.clone(),
                    None => return self.error(name.span(), format!("the record has no `{name}`")),
                },
                Value::Type(ty) if name == "count" => Value::Integer(ty.count().into()),
                absent @ (Value::None | Value::Never) => absent,
                _ => return self.error(name.span(), "only a record has parts"),
            },
            TermKind::Binary(operator, left, right) => self.binary(operator, left, right, scope)?,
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
            TermKind::Filter { inner, keep, items } => {
                let inner: Value = self.evaluate(inner, scope);
                if matches!(inner, Value::None | Value::Never) {
                    return Some(inner);
                }
                let mut listed: Vec<(String, Range<i128>)> = Vec::new();
                for (first, end) in items {
                    let item: Value = own_member(&inner, first).unwrap_or_else(|| self.evaluate(first, scope));
                    let (name, start): (String, i128) = match item {
                        Value::Named(owner, name, code) if end.is_none() => (format!("{owner}::{name}"), code),
                        Value::Never => continue,
                        _ => (String::new(), self.integer(first, scope)?),
                    };
                    listed.push((
                        name,
                        start..end.as_ref().map_or(Some(start.saturating_add(1)), |end| self.integer(end, scope))?,
                    ));
                }
                self.change(inner, &format!("{keep}{listed:?}"), term.span, &|kind| filter(kind, *keep, &listed))?
            }
            TermKind::Align(inner, to) => {
                let to: u8 = (self.bounded(to, scope, 1..=128, "an alignment")? as u8).next_power_of_two();
                let inner: Value = self.evaluate(inner, scope);
                self.change(inner, &format!("align {to}"), term.span, &|kind| {
                    if let Kind::Register { align, .. } = kind {
                        *align = to;
                    }
                    matches!(kind, Kind::Register { .. })
                })?
            }
        })
    }

    /// Decoding takes the first member that has a code, so a later one with that code would turn into it.
    fn check_overlap(&mut self, earlier: &[Value], member: &Value, span: Span) {
        let types = |value: &Value| match value {
            Value::Type(ty) => match &ty.kind {
                Kind::Union(inner) => inner.clone(),
                _ => vec![ty.clone()],
            },
            _ => Vec::new(),
        };
        for earlier in earlier.iter().flat_map(types) {
            if let Some(code) = types(member).iter().find_map(|later| overlap::common_code(&earlier, later)) {
                let message = format!(
                    "the code {code} of this member belongs to an earlier one, which {}; \
                     add a bias, as in `T + 128`, or write `same(T)` if they mean the same",
                    earlier.expected()
                );
                return self.errors.add_first(span, message);
            }
        }
    }

    fn union(&mut self, values: Vec<Value>, span: Span) -> Option<Value> {
        let mut alternatives: Vec<Ty> = Vec::new();
        for value in &values {
            match value {
                Value::Type(ty) => match &ty.kind {
                    Kind::Union(inner) => alternatives.extend(inner.iter().cloned()),
                    _ => alternatives.push(ty.clone()),
                },
                Value::None | Value::Never => {}
                _ => return self.error(span, "a union is made of types"),
            }
        }
        Some(match &alternatives[..] {
            all if all.iter().all(|it| matches!(it.kind, Kind::Input(_))) => {
                if values.iter().any(|it| matches!(it, Value::None)) { Value::None } else { Value::Never }
            }
            [only] => Value::Type(only.clone()),
            all if all.len() > 200 => return self.error(span, "a union has at most 200 types"),
            all => self.intern(all.iter().map(|it| format!("|{}", it.id)).collect(), || Kind::Union(all.to_vec())),
        })
    }

    /// A type with a bias, a filter or an alignment. On a union it applies to each alternative.
    fn change(&mut self, inner: Value, key: &str, span: Span, apply: &dyn Fn(&mut Kind) -> bool) -> Option<Value> {
        let ty: Ty = match inner {
            Value::Type(ty) => ty,
            Value::None | Value::Never => return Some(inner),
            _ => return self.error(span, "expected a type"),
        };
        if let Kind::Union(alternatives) = &ty.kind {
            let changed = alternatives.iter().map(|it| self.change(Value::Type(it.clone()), key, span, apply));
            let values: Vec<Value> = changed.collect::<Option<_>>()?;
            return self.union(values, span);
        }
        let mut kind: Kind = ty.kind.clone();
        if !apply(&mut kind) {
            return self.error(span, "this type cannot be biased, filtered or aligned so");
        }
        Some(self.unless_empty(format!("{} {key}", ty.id), kind))
    }

    fn unless_empty(&mut self, key: String, kind: Kind) -> Value {
        let is_empty: bool = match &kind {
            Kind::Integer { .. } => kind.integers().is_empty(),
            Kind::Register { .. } => kind.registers() == Default::default(),
            Kind::Modifier { allowed, .. } => allowed.is_empty(),
            _ => false,
        };
        if is_empty { Value::Never } else { self.intern(key, || kind) }
    }

    fn binary(&mut self, operator: &str, left: &Term, right: &Term, scope: &Scope) -> Option<Value> {
        let (a, b): (Value, Value) = (self.evaluate(left, scope), self.evaluate(right, scope));
        let number =
            |value: &Value| if let Value::Integer(it) | Value::Named(_, _, it) = *value { Some(it) } else { None };
        let result: Option<i128> = match (operator, number(&a), number(&b)) {
            ("&&", ..) => Some((a.is_true() && b.is_true()).into()),
            ("||", ..) => Some((a.is_true() || b.is_true()).into()),
            ("==" | "!=", ..) => Some(((a.key() == b.key()) == (operator == "==")).into()),
            ("+" | "-", None, Some(by)) => {
                let by: Option<i32> = i32::try_from(if operator == "+" { by } else { by.saturating_neg() }).ok();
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
            ("+", Some(a), Some(b)) => a.checked_add(b),
            ("-", Some(a), Some(b)) => a.checked_sub(b),
            ("*", Some(a), Some(b)) => a.checked_mul(b),
            ("/", Some(a), Some(b)) => a.checked_div(b),
            ("%", Some(a), Some(b)) => a.checked_rem(b),
            (_, Some(a), Some(b)) => Some(
                (operator.contains('<') && a < b || operator.contains('>') && a > b || operator.len() == 2 && a == b)
                    .into(),
            ),
            _ => {
                return [a, b]
                    .into_iter()
                    .find(|it| matches!(it, Value::None | Value::Never))
                    .or_else(|| self.error(left.span, "expected numbers"));
            }
        };
        result.map(Value::Integer).or_else(|| self.error(left.span, "this overflows or divides by zero"))
    }

    pub(super) fn member(&mut self, group: &Ident, member: &Ident) -> Option<Value> {
        let found = self.definition(&group.to_string()).filter(|it| matches!(it.body, Body::Modifier { .. }));
        let Some(definition) = found else {
            return self.error(group.span(), format!("`{group}` is not a modifier group"));
        };
        let code: Option<u32> = self.group(definition).members.iter().find(|it| *member == it.name).map(|it| it.code);
        let is_elsewhere: bool = matches!(&definition.body, Body::Modifier { members, .. } if members.iter().any(|it| *member == it.name.value()));
        match code {
            Some(code) => Some(Value::Named(group.to_string(), member.to_string(), code.into())),
            None if is_elsewhere => Some(Value::Never),
            None => self.error(member.span(), format!("`{group}` has no member `{member}`")),
        }
    }

    pub(super) fn arguments(&mut self, written: &[Argument], scope: &Scope) -> Arguments {
        written.iter().map(|(name, term)| (name.clone(), self.evaluate(term, scope))).collect()
    }

    fn name(&mut self, reference: &Reference, scope: &Scope) -> Option<Value> {
        let (name, span): (String, Span) = (reference.name.to_string(), reference.name.span());
        if let Some(value) = lookup(scope, &name).filter(|_| reference.arguments.is_empty()) {
            return Some(value.clone());
        }
        if self.definitions.contains_key(&name) {
            let definition: &Definition = self.definition(&name)?;
            let arguments: Arguments = self.arguments(&reference.arguments, scope);
            return Some(self.instantiate(definition, arguments, span));
        }
        let sign: Option<Sign> = [('u', Sign::Unsigned), ('i', Sign::Signed), ('b', Sign::Either)]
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
                let width: u8 = self.bounded(&width.1, scope, 2..=64, "an offset's width")? as u8;
                let unit: u8 = self.bounded(&unit.1, scope, 1..=255, "an offset's unit")? as u8;
                let origin: u8 = self.bounded(&origin.1, scope, 0..=255, "an offset's origin")? as u8;
                Some(self.intern(format!("offset {width} {unit} {origin}"), || Kind::Offset { width, unit, origin }))
            }
            _ => match self.named_register(&reference.name) {
                Some(found) => found.map(|(file, index, _)| Value::Named(file.name.clone(), name, index.into())),
                None => self.error(span, format!("`{name}` is not declared")),
            },
        }
    }

    /// Gives each parameter its argument or its default.
    pub(super) fn bind(&mut self, definition: &Definition, arguments: Arguments, span: Span) -> Option<Scope> {
        let (parameters, name) = (&definition.parameters, &definition.name);
        let mut given: Vec<Option<Value>> = vec![None; parameters.len()];
        let mut next: usize = 0;
        for (label, value) in arguments {
            let at: usize = match &label {
                Some(label) => match parameters.iter().position(|it| it.0 == *label) {
                    Some(at) => at,
                    None => return self.error(label.span(), format!("`{name}` has no parameter `{label}`")),
                },
                None => next,
            };
            next += usize::from(label.is_none());
            match given.get_mut(at) {
                Some(slot) => *slot = Some(value),
                None => return self.error(span, format!("`{name}` has only {} parameters", parameters.len())),
            }
        }
        let mut scope: Scope = Scope::new();
        for ((parameter, default), value) in parameters.iter().zip(given) {
            let value: Value = match (value, default) {
                (Some(value), _) => value,
                (None, Some(default)) => self.nested(span, |this| Some(this.evaluate(default, &scope)))?,
                (None, None) => return self.error(span, format!("`{name}` needs its parameter `{parameter}`")),
            };
            scope.push((parameter.to_string(), value));
        }
        Some(scope)
    }

    pub(super) fn instantiate(&mut self, definition: &'a Definition, arguments: Arguments, span: Span) -> Value {
        if matches!(definition.body, Body::Register(_)) {
            let count: u8 = match &arguments[..] {
                [] => 1,
                [(None, Value::Any)] => 0,
                [(None, Value::Integer(count @ 1..=254))] => *count as u8,
                [(None, absent @ (Value::None | Value::Never))] => return absent.clone(),
                _ => return self.error(span, "a count of registers is 1 to 254, or `_`").unwrap_or(Value::Never),
            };
            let kind: Kind =
                Kind::Register { file: self.file(definition), count, bias: 0, align: 1, allowed: vec![EVERYTHING] };
            return self.unless_empty(format!("{}<{count}>", definition.name), kind);
        }
        let Some(scope) = self.bind(definition, arguments, span) else { return Value::Never };
        let key: String = scope_key(&definition.name, &scope);
        if let Some(value) = self.values.get(&key) {
            return value.clone();
        }
        let value: Value = self.nested(span, |this| this.define(definition, &scope, span)).unwrap_or(Value::Never);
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
                let width: u8 = self.bounded(width, scope, 1..=64, "a type's width")? as u8;
                let mut kinds: Vec<String> = Vec::new();
                for kind in accepts {
                    kinds.push(match kind.to_string().as_str() {
                        "integer" => "kind::Integer".into(),
                        "float" => "kind::Float".into(),
                        "list" => "kind::List".into(),
                        _ => return self.error(kind.span(), "expected `integer`, `float` or `list`"),
                    });
                }
                let (name, path): (String, String) = (definition.name.to_string(), substitute(path.clone(), scope));
                Some(Value::Type(Type::new(Kind::Custom { name, width, path, accepts: kinds })))
            }
            _ => self.error(span, format!("`{}` is a format or a family, and not a type", definition.name)),
        }
    }
}

/// In a group's filter, its members need no path.
fn own_member(filtered: &Value, term: &Term) -> Option<Value> {
    let (Value::Type(ty), TermKind::Name(reference)) = (filtered, &term.kind) else { return None };
    let Kind::Modifier { group, .. } = &ty.kind else { return None };
    let member = group.members.iter().find(|member| reference.name == member.name)?;
    Some(Value::Named(group.name.clone(), member.name.clone(), member.code.into()))
}

fn substitute(path: TokenStream, scope: &Scope) -> String {
    let token = |token: TokenTree| match &token {
        TokenTree::Ident(name) => lookup(scope, &name.to_string()).map_or_else(|| name.to_string(), Value::key),
        _ => token.to_string(),
    };
    path.into_iter().map(token).collect()
}

/// `listed` has a name, as `Type::name`, for each item that is not a plain range.
fn filter(kind: &mut Kind, keep: bool, listed: &[(String, Range<i128>)]) -> bool {
    let owner: String = if let Kind::Register { file, .. } = kind { format!("{}::", file.name) } else { "::".into() };
    match kind {
        Kind::Integer { allowed, .. } | Kind::Register { allowed, .. } => {
            let ranges = listed.iter().filter(|it| it.0.is_empty() || it.0.starts_with(&owner)).map(|it| &it.1);
            if keep {
                *allowed = ranges.flat_map(|range| intersect(allowed, range)).collect();
            } else {
                for range in ranges {
                    *allowed = [
                        intersect(allowed, &(EVERYTHING.start..range.start)),
                        intersect(allowed, &(range.end..EVERYTHING.end)),
                    ]
                    .concat();
                }
            }
        }
        Kind::Modifier { group, allowed } => allowed.retain(|&at| {
            let (name, code): (String, i128) =
                (format!("{}::{}", group.name, group.members[at].name), group.members[at].code.into());
            keep == listed.iter().any(|it| if it.0.is_empty() { it.1.contains(&code) } else { it.0 == name })
        }),
        _ => return false,
    }
    true
}
