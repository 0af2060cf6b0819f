//! Formats and cases: their items gathered, and every bit accounted for.

use std::cell::RefCell;
use std::rc::Rc;

use proc_macro2::Span;
use syn::Ident;

use super::value::{Scope, Value};
use super::{Effects, Kind, MarkBits, Place, Resolver, Shape, Sign, Step, Ty, ones, overlap, ranges};
use crate::ast::{self, Body, Item, ItemKind, Piece, Role, Term};

#[derive(Clone)]
pub enum Usage {
    Argument,
    Required(Option<String>),
    Optional,
    Mark(Rc<MarkBits>),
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
    pub role: Option<Role>,
    /// An `i64` expression of the word `b`.
    pub given: Option<String>,
    /// The bits that `given` depends on.
    pub given_reads: u128,
    pub covers: Option<String>,
    pub from: Option<String>,
    /// A `bool` expression for when a write leaves a part of its registers as it was.
    pub keeps: Option<String>,
    pub indexed: bool,
    /// Whether it is an offset to a place where execution does not go.
    pub address: bool,
    /// The position of the argument whose registers it counts, and a `bool` expression for when it does.
    pub counts: Option<(usize, String)>,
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

#[derive(Default)]
pub struct Frame {
    /// Arguments come first, in their order.
    pub fields: Vec<Field>,
    /// The names of fields whose type is `none`.
    pub absent: Vec<String>,
    pub steps: Vec<Step>,
    pub fixed: u128,
    pub default: u128,
    pub shared: u128,
    /// The byte counts at which `shared` ranges end, as a set of bits.
    pub shared_ends: u32,
    pub opcode: Place,
    /// `bool` expressions of the word `b`.
    pub rules: Vec<(String, String)>,
    pub when: Vec<String>,
    /// For each of those, the bits that it reads.
    pub when_reads: Vec<u128>,
    /// The forms that decoding tries first, and that might take one of this frame's words.
    pub rivals: RefCell<Vec<Rival>>,
    pub lossy: Vec<String>,
    pub effects: Effects,
    pub builder_suffix: String,
}

/// A form that another must not be mistaken for.
pub struct Rival {
    pub name: String,
    pub shape: Rc<Shape>,
    pub value: u128,
    /// The bits that the other form is sure to have. Whatever follows it could hold anything.
    pub visible: u128,
}

impl Frame {
    pub fn arguments(&self) -> impl Iterator<Item = &Field> {
        self.fields.iter().filter(|field| matches!(field.usage, Usage::Argument))
    }

    pub fn own_fields(&self) -> impl Iterator<Item = &Field> {
        self.fields.iter().filter(|field| !matches!(field.usage, Usage::View))
    }

    pub fn field(&self, name: &str) -> Option<&Field> {
        self.fields.iter().find(|field| field.name == name)
    }
}

/// An item, with the parameters of the format that it came from.
pub type Scoped<'a> = (&'a Item, Rc<Scope>);

/// What a frame is for.
#[derive(Clone, Copy)]
pub struct Owner {
    pub span: Span,
    pub width: usize,
    pub is_instruction: bool,
    /// An unnamed case, whose operand brings the marks.
    pub takes_marks: bool,
    /// A case that is only read from text may leave fields out.
    pub is_input: bool,
}

impl<'a> Resolver<'a> {
    /// Flattens `use` and `if`, and drops what other targets have.
    pub(super) fn gather(&mut self, items: &'a [Item], scope: &Rc<Scope>, into: &mut Vec<Scoped<'a>>) -> Option<()> {
        for item in items {
            match &item.kind {
                _ if !self.has(&item.attributes) => {}
                ItemKind::Use(reference) => {
                    let (name, span): (String, Span) = (reference.name.to_string(), reference.name.span());
                    let Some(definition @ ast::Definition { body: Body::Format { items, .. }, .. }) =
                        self.definition(&name)
                    else {
                        return self.error(span, format!("`{name}` is not a format"));
                    };
                    let arguments = self.arguments(&reference.arguments, scope);
                    let inner: Rc<Scope> = Rc::new(self.bind(definition, arguments, span)?);
                    self.nested(span, |this| this.gather(items, &inner, into))?;
                }
                ItemKind::If(condition, then, otherwise) => {
                    let chosen: &[Item] = if self.evaluate(condition, scope).is_true() { then } else { otherwise };
                    self.gather(chosen, scope, into)?;
                }
                _ => into.push((item, scope.clone())),
            }
        }
        Some(())
    }

    /// `None` if a field is `never`, or too broken to go on with.
    pub(super) fn frame(&mut self, items: &[Scoped<'a>], owner: Owner) -> Option<Frame> {
        let mut frame: Frame = Frame::default();
        let written: Vec<(&Item, &ast::Field, &Rc<Scope>)> = (items.iter())
            .filter_map(
                |(item, scope)| {
                    if let ItemKind::Field(field) = &item.kind { Some((*item, &**field, scope)) } else { None }
                },
            )
            .collect();
        let (mut vacated, mut exists): (u128, bool) = (0, true);
        let mut kept: Vec<(&ast::Field, &Scope)> = Vec::new();
        for (at, &(item, field, scope)) in written.iter().enumerate() {
            if let Some(&(_, later, later_scope)) = written[at + 1..].iter().find(|later| later.1.name == field.name) {
                if Rc::ptr_eq(scope, later_scope) && item.attributes.conditions.is_empty() && owner.is_instruction {
                    self.errors.add(later.name.span(), format!("`{}` is declared twice", field.name));
                }
                continue;
            }
            let place: Place = self.place(&field.bits, scope)?;
            match self.evaluate(&field.ty, scope) {
                Value::Type(ty) => {
                    frame.fields.push(self.field(item, field, place, ty, scope, owner)?);
                    kept.push((field, scope));
                }
                Value::None => {
                    frame.absent.push(field.name.to_string());
                    vacated |= place.mask;
                }
                Value::Never => exists = false,
                _ => return self.error(field.ty.span, "expected a type"),
            }
        }
        exists.then_some(())?;
        self.account(&mut frame, items, vacated, owner)?;
        for (at, &(field, scope)) in kept.iter().enumerate() {
            if let Some((code, reads)) = field.given.as_ref().and_then(|it| self.expression_reading(it, &frame, scope))
            {
                (frame.fields[at].given, frame.fields[at].given_reads) = (Some(code), reads);
            }
            frame.fields[at].covers = field.covers.as_ref().and_then(|it| self.coverage(it, &frame, scope, owner));
            frame.fields[at].from = field.from.as_ref().and_then(|it| self.coverage(it, &frame, scope, owner));
            if let Some(agree) = frame.fields[at].place.copies_agree() {
                frame.when.push(agree);
                frame.when_reads.push(frame.fields[at].place.mask);
            }
        }
        let mut texts: Vec<(Option<&Ident>, &[Piece], &Scope, Span)> = Vec::new();
        for (item, scope) in items {
            match &item.kind {
                ItemKind::Text(name, pieces) => texts.push((name.as_ref(), pieces, scope, item.span)),
                _ => drop(self.other_item(&mut frame, item, scope, owner)),
            }
        }
        self.effects(&mut frame, items, owner);
        self.template(&mut frame, &texts, owner);
        for (field, scope) in kept {
            self.counts(&mut frame, field, scope, owner);
        }
        Some(frame)
    }

    /// It needs the final order of the arguments.
    fn counts(&mut self, frame: &mut Frame, field: &ast::Field, scope: &Scope, owner: Owner) -> Option<()> {
        let (name, condition) = field.counts.as_ref()?;
        let argument: Option<usize> = frame.arguments().position(|it| *name == it.name && it.given.is_some());
        let own = frame.fields.iter().position(|it| field.name == it.name && matches!(it.usage, Usage::Optional));
        let (Some(argument), Some(own), true) = (argument, own, owner.is_instruction) else {
            return self.error(
                name.span(),
                "`counts` goes on a format's field with a default, and names an argument with `given`",
            );
        };
        let when: String = condition.as_ref().map_or(Some("true".into()), |it| self.expression(it, frame, scope))?;
        frame.fields[own].counts = Some((argument, when));
        Some(())
    }

    fn field(
        &mut self,
        item: &Item,
        field: &ast::Field,
        mut place: Place,
        ty: Ty,
        scope: &Scope,
        owner: Owner,
    ) -> Option<Field> {
        let (name, span): (String, Span) = (field.name.to_string(), field.name.span());
        if place.width() > 64 {
            return self
                .error(field.bits.span, format!("`{name}` has {} bits, and a field has at most 64", place.width()));
        }
        if let Some(why) = ty.misfit(place.width()) {
            return self.error(field.ty.span, format!("`{name}` cannot hold this: {why}"));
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
        let default: Option<u64> = match &field.default {
            Some(term) => Some(self.stored(term, &name, &ty, &place, scope)?.1),
            None => ty.default().filter(|_| !field.named),
        };
        if let Some(default) = default.filter(|_| !field.view && (field.default.is_some() || !owner.takes_marks)) {
            let span = field.default.as_ref().map_or(field.ty.span, |term| term.span);
            self.check_default(default, &name, &ty, &place, span);
        }
        let mark: Option<&Rc<MarkBits>> = self.marks.iter().find(|mark| mark.name == name && owner.takes_marks);
        let usage: Usage = match mark {
            _ if field.view => Usage::View,
            _ if field.unused => Usage::Fixed,
            Some(mark) => Usage::Mark(mark.clone()),
            None if field.named && !owner.is_instruction => {
                return self.error(span, "only a format has `named` fields");
            }
            None if field.named => Usage::Required(field.warning.clone()),
            None if default.is_some() && !(owner.takes_marks && name == "value") => Usage::Optional,
            None => Usage::Argument,
        };
        if !matches!(usage, Usage::Argument) && ["build", "encoding", "self", "super", "crate"].contains(&&*name) {
            return self.error(span, format!("a modifier cannot be called `{name}`"));
        }
        let (doc, conflict): (String, String) =
            (item.attributes.doc.clone(), "it contradicts the rest of the instruction".into());
        Some(Field {
            name,
            span,
            doc,
            place,
            ty,
            usage,
            role: field.role,
            given: None,
            given_reads: 0,
            covers: None,
            from: None,
            keeps: None,
            indexed: false,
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
        let (mask, value): (u64, i128) = match self.evaluate(term, scope) {
            Value::Integer(value) => (u64::MAX, value),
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

    fn account(&mut self, frame: &mut Frame, items: &[Scoped<'a>], vacated: u128, owner: Owner) -> Option<()> {
        let mut claims: Vec<(u128, String, Span)> =
            frame.own_fields().map(|it| (it.place.mask, format!("`{}`", it.name), it.span)).collect();
        let mut rest_is_ignored: Option<bool> = None;
        for field in frame.fields.iter().filter(|field| !matches!(field.usage, Usage::View)) {
            frame.default |=
                field.default.and_then(|value| field.place.put(value, !field.place.constants().0)).map_or(0, |it| it.1);
        }
        for (item, scope) in items {
            let (bits, what): (&ast::Bits, &str) = match &item.kind {
                ItemKind::Number(bits, _) => (bits, "a fixed value"),
                ItemKind::Opcode(bits) => (bits, "the opcode"),
                ItemKind::Unused { bits: Some(bits), ignored } => {
                    (bits, if *ignored { "ignored bits" } else { "reserved bits" })
                }
                ItemKind::Shared(bits, _) => (bits, ""),
                ItemKind::Unused { ignored, .. } => {
                    rest_is_ignored = Some(*ignored);
                    continue;
                }
                _ => continue,
            };
            let place: Place = self.place(bits, scope)?;
            match &item.kind {
                ItemKind::Shared(_, message) => {
                    frame.shared |= place.mask;
                    frame.shared_ends |= 1 << (128 - place.mask.leading_zeros()).div_ceil(8);
                    frame
                        .fields
                        .iter_mut()
                        .filter(|it| it.place.mask & place.mask != 0)
                        .for_each(|it| it.conflict = message.clone());
                    continue;
                }
                ItemKind::Number(_, term) => {
                    let value: i128 = self.integer(term, scope)?;
                    match place.put(value as u64, u64::MAX).filter(|_| value >> place.width().min(64) == 0) {
                        Some((mask, bits)) => frame.default = frame.default & !mask | bits,
                        None => {
                            self.errors.add(term.span, format!("{value:#x} does not fit in {} bits", place.width()))
                        }
                    }
                }
                ItemKind::Opcode(_) if place.width() > 16 || !owner.is_instruction || frame.opcode.width() > 0 => {
                    self.errors.add(item.span, "a format has one opcode, of at most 16 bits, and a layout has none");
                }
                ItemKind::Opcode(_) => frame.opcode = place.clone(),
                _ => {}
            }
            frame.fixed |= if what == "ignored bits" { 0 } else { place.mask };
            claims.push((place.mask, what.into(), item.span));
        }
        let inside: u128 = ones(owner.width);
        let mut claimed: u128 = 0;
        for (at, (mask, what, span)) in claims.iter().enumerate() {
            if let Some((other, name, _)) = claims[..at].iter().find(|other| other.0 & mask & !frame.shared != 0) {
                self.errors
                    .add(*span, format!("{what} and {name} overlap at bits {}", ranges(other & mask & !frame.shared)));
            }
            let outside: u128 = mask & !inside & !if owner.is_instruction { frame.shared } else { 0 };
            if outside != 0 {
                self.errors.add(
                    *span,
                    format!("{what} reaches past the last of {} bits, to {}", owner.width, ranges(outside)),
                );
            }
            claimed |= mask;
        }
        let rest: u128 = inside & !claimed;
        if rest_is_ignored.is_none() && rest & !vacated != 0 {
            let message: String = format!(
                "nothing accounts for bits {}; if they must be zero, mark them `reserved`",
                ranges(rest & !vacated)
            );
            self.errors.add(owner.span, message);
        }
        frame.fixed |= if rest_is_ignored == Some(true) { 0 } else { rest };
        for (item, scope) in items {
            if let ItemKind::Fix(name, term) = &item.kind {
                self.fix(frame, name, term, scope)?;
            }
        }
        for field in frame.own_fields().filter(|field| field.place.mask & frame.shared != 0 && field.is_method()) {
            let is_leaf = !matches!(field.ty.kind, Kind::Layout { .. } | Kind::Union(_) | Kind::Custom { .. });
            let own = field.default.filter(|_| is_leaf).and_then(|default| field.place.put(default, u64::MAX));
            if own.is_some_and(|(mask, bits)| (frame.default ^ bits) & mask & !frame.fixed != 0) {
                self.errors.add(field.span, format!("`{}` shares bits with a field whose default differs", field.name));
            }
        }
        Some(())
    }

    fn fix(&mut self, frame: &mut Frame, name: &Ident, term: &Term, scope: &Scope) -> Option<()> {
        let Some(field) = frame.fields.iter_mut().find(|field| *name == field.name) else {
            return if frame.absent.contains(&name.to_string()) {
                Some(())
            } else {
                self.error(name.span(), format!("there is no field `{name}`"))
            };
        };
        let (mask, value): (u64, u64) = self.stored(term, &field.name, &field.ty, &field.place, scope)?;
        let Some((mask, bits)) = field.place.put(value, mask).filter(|_| overlap::holds(&field.ty, value)) else {
            return self.error(term.span, format!("`{name}` cannot hold this"));
        };
        (field.usage, field.default, field.conflict) =
            (Usage::Fixed, Some(value), format!("`{name}` has only one value in this instruction"));
        frame.fixed |= mask;
        frame.default = frame.default & !mask | bits;
        Some(())
    }

    fn other_item(&mut self, frame: &mut Frame, item: &Item, scope: &Scope, owner: Owner) -> Option<()> {
        match &item.kind {
            ItemKind::Rule(holds, message) => {
                frame.rules.push((self.expression(holds, frame, scope)?, message.clone()))
            }
            ItemKind::When(holds, message) => {
                let (holds, reads) = self.expression_reading(holds, frame, scope)?;
                frame.when_reads.push(reads);
                frame.rules.extend(message.clone().map(|message| (holds.clone(), message)));
                frame.when.push(holds);
            }
            ItemKind::Lossy(holds) => frame.lossy.push(self.expression(holds, frame, scope)?),
            ItemKind::Builder(_) if !owner.is_instruction => {
                return self.error(item.span, "only a format can have this");
            }
            ItemKind::Builder(suffix) => frame.builder_suffix += suffix,
            ItemKind::Case(_) => return self.error(item.span, "a case stands only directly in a layout"),
            _ => {}
        }
        Some(())
    }
}
