//! One field of a frame.

use std::rc::Rc;

use proc_macro2::Span;

use super::effects::Reach;
use super::frame::Owner;
use super::value::{Scope, Value};
use super::{Expr, Frame, Kind, Mark, Place, Resolver, Sign, Ty, ones, overlap};
use crate::ast::{self, Item, Term};

#[derive(Clone)]
pub enum Usage {
    Argument,
    Required(Option<String>),
    Optional,
    Mark(Rc<Mark>),
    Fixed,
    View,
}

#[derive(Clone)]
pub struct Field {
    pub name: String,
    pub span: Span,
    pub doc: String,
    pub place: Place,
    pub ty: Ty,
    pub usage: Usage,
    /// The context of its type.
    pub given: Option<Expr>,
    pub reach: Reach,
    pub indexed: bool,
    pub accumulates: bool,
    /// Whether it is an offset to a place where execution does not go.
    pub address: bool,
    /// The position of the argument whose registers it counts, and when it does.
    pub counts: Option<(usize, Expr)>,
    pub loose: bool,
    pub hidden: bool,
    pub default: Option<u64>,
    /// The bits that go back to zero when text leaves the field out.
    pub clears: u128,
    /// What to say when another field has given its bits another value.
    pub conflict: String,
}

impl Field {
    pub fn is_method(&self) -> bool {
        matches!(self.usage, Usage::Required(_) | Usage::Optional)
    }

    /// Whether its method could do without a value.
    pub fn is_flag(&self) -> bool {
        matches!((&self.ty.kind, &self.usage, self.default), (Kind::Flag, Usage::Optional, Some(0)))
    }

    /// The bits that its value and its context depend on.
    pub fn reads(&self) -> u128 {
        self.place.stored() | self.given.as_ref().map_or(0, Expr::reads)
    }

    /// Completes "it …" in an error.
    pub fn expected(&self) -> String {
        match (self.place.constants(), &self.ty.kind) {
            ((mask, 0), Kind::Integer { .. } | Kind::Register { .. }) if mask & 1 != 0 => {
                format!("{}, at a multiple of {}", self.ty.expected(), 1u128 << mask.trailing_ones())
            }
            _ => self.ty.expected(),
        }
    }
}

impl Resolver<'_, '_> {
    pub(super) fn field(
        &mut self,
        item: &Item,
        field: &ast::Field,
        mut place: Place,
        ty: Ty,
        scope: &Scope,
        owner: Owner,
    ) -> Option<Field> {
        let name = field.name.to_string();
        let span = field.name.span();
        if place.width() > 64 {
            return self.error(
                field.bits.span,
                format!("`{name}` has {} bits, and a field has at most 64; split it", place.width()),
            );
        }
        if let Some(why) = ty.misfit(place.width()) {
            return self.error(field.ty.span, format!("`{name}` cannot hold this: {why}; change one of them"));
        }
        if matches!(ty.kind, Kind::Input(_)) || matches!(ty.kind, Kind::Offset { .. }) && !owner.is_instruction {
            return self.error(field.ty.span, "`input` stands only in a union, and `offset` only in a format");
        }
        if field.clears.is_some() && field.warning.is_none() {
            return self.error(span, "`clears` goes with `warn`");
        }
        if field.address && !matches!(ty.kind, Kind::Offset { .. }) {
            return self.error(span, "only an `offset` can be an `address`");
        }
        if let Kind::Layout { cases, .. } = &ty.kind {
            let claims = |frame: &Frame| frame.own_fields().fold(frame.fixed, |mask, field| mask | field.place.mask);
            place.claim_only(cases.iter().fold(0, |mask, case| mask | claims(&case.frame)) as u64);
        }
        let default = match &field.default {
            Some(term) => Some(self.stored(term, &name, &ty, &place, scope)?.1),
            None => ty.default().filter(|_| !field.named),
        };
        if let Some(default) = default.filter(|_| !field.view && (field.default.is_some() || !owner.takes_marks)) {
            let span = field.default.as_ref().map_or(field.ty.span, |term| term.span);
            self.check_default(default, &name, &ty, &place, span);
        }
        let mark = self.marks.iter().find(|mark| mark.name == name && owner.takes_marks);
        let usage = match mark {
            _ if field.view => Usage::View,
            _ if field.unused => Usage::Fixed,
            Some(mark) => Usage::Mark(mark.clone()),
            None if field.named && !owner.is_instruction => {
                return self
                    .error(span, "only a format has `named` fields; give this one a default, or make it an argument");
            }
            None if field.named => Usage::Required(field.warning.clone()),
            None if default.is_some() && !(owner.takes_marks && name == "value") => Usage::Optional,
            None => Usage::Argument,
        };
        if !matches!(usage, Usage::Argument) && ["build", "encoding"].contains(&&*name) || !super::is_identifier(&name)
        {
            return self.error(span, format!("a field cannot be called `{name}`; choose another name"));
        }
        let doc = item.attributes.doc.clone();
        let conflict: String = "it contradicts the rest of the instruction".into();
        Some(Field {
            name,
            span,
            doc,
            place,
            ty,
            usage,
            given: None,
            reach: Reach { role: field.role, ..Reach::default() },
            indexed: false,
            accumulates: false,
            address: field.address,
            counts: None,
            loose: field.loose,
            hidden: field.hidden,
            default,
            clears: field.clears.as_ref().map_or(Some(0), |bits| Some(self.place(bits, scope)?.mask))?,
            conflict,
        })
    }

    fn check_default(&mut self, value: u64, name: &str, ty: &Ty, place: &Place, span: Span) {
        if place.put(value, u64::MAX).is_none() {
            self.errors.add(span, format!("`{name}` cannot hold {value}: it would lose bits that are not stored"));
        } else if !overlap::holds(ty, value) {
            self.errors
                .add(span, format!("the stored value {value} does not decode as `{name}`, which {}", ty.expected()));
        }
    }

    /// The mask and the stored value that a term stands for in a field.
    pub(super) fn stored(
        &mut self,
        term: &Term,
        name: &str,
        ty: &Ty,
        place: &Place,
        scope: &Scope,
    ) -> Option<(u64, u64)> {
        let (mask, value) = match self.evaluate(term, scope) {
            Value::Integer(value) => (u64::MAX, value),
            Value::Bool(holds) => (u64::MAX, holds.into()),
            Value::Named(owner, member, code) => match ty.stored(&owner, code) {
                Some((mask, value)) => (mask, value.into()),
                None => return self.error(term.span, format!("`{name}` cannot hold `{member}`")),
            },
            Value::Never => return None,
            _ => return self.error(term.span, "expected a number, a member or a named register"),
        };
        if value >> place.width() != 0 && (value >= 0 || value >> place.width().saturating_sub(1) != -1) {
            return self.error(term.span, format!("{value} does not fit in the {} bits of `{name}`", place.width()));
        }
        let changes_sign = match ty.kind {
            Kind::Integer { width, sign: Sign::Signed, .. } => value >> (width - 1) > 0,
            Kind::Integer { sign: Sign::Unsigned, .. } | Kind::Flag | Kind::Register { .. } | Kind::Modifier { .. } => {
                value < 0
            }
            _ => false,
        };
        if changes_sign {
            return self.error(term.span, format!("`{name}` cannot hold {value}: it {}", ty.expected()));
        }
        Some((mask, value as u64 & ones(place.width()) as u64))
    }
}
