//! Types that are made from others: unions, and types with a bias, a filter or an alignment.

use std::ops::Range;

use proc_macro2::Span;

use super::types::intersect;
use super::value::{EVERYTHING, Scope, Value};
use super::{Kind, Resolver, overlap};
use crate::ast::{Term, TermKind};

impl Resolver<'_, '_> {
    /// Decoding takes the first member that has a code, so a later one with that code would turn into it.
    pub(super) fn check_overlap(&mut self, earlier: &[Value], member: &Value, span: Span) {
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
                return self.errors.add(span, message);
            }
        }
    }

    pub(super) fn union(&mut self, values: Vec<Value>, span: Span) -> Option<Value> {
        let mut alternatives = Vec::new();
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
    pub(super) fn change(
        &mut self,
        inner: Value,
        key: &str,
        span: Span,
        apply: &dyn Fn(&mut Kind) -> bool,
    ) -> Option<Value> {
        let ty = match inner {
            Value::Type(ty) => ty,
            Value::None | Value::Never => return Some(inner),
            _ => return self.error(span, "expected a type"),
        };
        if let Kind::Union(alternatives) = &ty.kind {
            let changed = alternatives.iter().map(|it| self.change(Value::Type(it.clone()), key, span, apply));
            let values = changed.collect::<Option<_>>()?;
            return self.union(values, span);
        }
        let mut kind = ty.kind.clone();
        if !apply(&mut kind) {
            return self.error(span, "this type cannot be biased, filtered or aligned so");
        }
        Some(self.unless_empty(format!("{} {key}", ty.id), kind))
    }

    pub(super) fn unless_empty(&mut self, key: String, kind: Kind) -> Value {
        let is_empty = match &kind {
            Kind::Integer { .. } => kind.integers().is_empty(),
            Kind::Register { .. } => kind.registers() == Default::default(),
            Kind::Modifier { allowed, .. } => allowed.is_empty(),
            _ => false,
        };
        if is_empty { Value::Never } else { self.intern(key, || kind) }
    }

    pub(super) fn filtered(
        &mut self,
        span: Span,
        inner: &Term,
        keep: bool,
        items: &[(Term, Option<Term>)],
        scope: &Scope,
    ) -> Option<Value> {
        let inner = self.evaluate(inner, scope);
        if matches!(inner, Value::None | Value::Never) {
            return Some(inner);
        }
        let mut listed = Vec::new();
        for (first, end) in items {
            let (name, start) = match own_member(&inner, first).unwrap_or_else(|| self.evaluate(first, scope)) {
                Value::Named(owner, name, code) if end.is_none() => (format!("{owner}::{name}"), code),
                Value::Never => continue,
                _ => (String::new(), self.integer(first, scope)?),
            };
            listed.push((
                name,
                start..end.as_ref().map_or(Some(start.saturating_add(1)), |end| self.integer(end, scope))?,
            ));
        }
        self.change(inner, &format!("{keep}{listed:?}"), span, &|kind| filter(kind, keep, &listed))
    }
}

/// In a group's filter, its members need no path.
fn own_member(filtered: &Value, term: &Term) -> Option<Value> {
    let (Value::Type(ty), TermKind::Name(reference)) = (filtered, &term.kind) else { return None };
    let Kind::Modifier { group, .. } = &ty.kind else { return None };
    let member = group.members.iter().find(|member| reference.name == member.name)?;
    Some(Value::Named(group.name.clone(), member.name.clone(), member.code.into()))
}

/// `listed` has a name, as `Type::name`, for each item that is not a plain range.
fn filter(kind: &mut Kind, keep: bool, listed: &[(String, Range<i128>)]) -> bool {
    let owner = if let Kind::Register { file, .. } = kind { format!("{}::", file.name) } else { "::".into() };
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
            let name = format!("{}::{}", group.name, group.members[at].name);
            let code: i128 = group.members[at].code.into();
            keep == listed.iter().any(|it| if it.0.is_empty() { it.1.contains(&code) } else { it.0 == name })
        }),
        _ => return false,
    }
    true
}
