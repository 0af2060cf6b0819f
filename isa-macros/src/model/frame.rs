//! Formats and cases, from their items.

use std::rc::Rc;

use proc_macro2::Span;
use syn::Ident;

use super::value::{Scope, Value};
use super::{Effects, Expr, Field, Place, Resolver, Step, Usage};
use crate::ast::{self, Body, Item, ItemKind, Piece};
use crate::errors::suggestion;

#[derive(Default)]
pub struct Frame {
    /// Arguments come first, in their order.
    pub fields: Vec<Field>,
    /// The names of fields whose type is `none`.
    pub absent: Vec<String>,
    /// The names of fields in items that do not apply. They are absent too, unless something else has the name.
    pub skipped: Vec<String>,
    pub steps: Vec<Step>,
    pub fixed: u128,
    pub default: u128,
    pub shared: u128,
    /// The byte counts at which `shared` ranges end, as a set of bits.
    pub shared_ends: u32,
    pub opcode: Place,
    /// Each with its message.
    pub rules: Vec<(Expr, String)>,
    pub when: Vec<Expr>,
    pub lossy: Vec<Expr>,
    pub effects: Effects,
    pub builder_suffix: String,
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

    /// Whether a field is declared, and yet not there.
    pub fn lacks(&self, name: &str) -> bool {
        self.field(name).is_none() && self.absent.iter().chain(&self.skipped).any(|it| it == name)
    }

    pub fn no_such_field(&self, name: &str) -> String {
        let advice = format!("if this format is meant to lack it, write `absent {name};`");
        format!("there is no field `{name}`; {}", suggestion(name, self.fields.iter().map(|it| &it.name), &advice))
    }
}

/// An item, with the parameters of the format that it came from.
pub type Scoped<'a> = (&'a Item, Rc<Scope>);

#[derive(Clone, Default)]
pub struct Gathered<'a> {
    pub items: Vec<Scoped<'a>>,
    pub skipped: Vec<String>,
}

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

impl<'a> Resolver<'a, '_> {
    /// Flattens `use` and `if`, and drops what other targets have. `None` if a `require` fails.
    pub(super) fn gather(&mut self, items: &'a [Item], scope: &Rc<Scope>, into: &mut Gathered<'a>) -> Option<()> {
        for item in items {
            match &item.kind {
                _ if !self.has(&item.attributes) => self.skip(std::slice::from_ref(item), &mut into.skipped),
                ItemKind::Use(reference) => {
                    let span = reference.name.span();
                    let (definition, items) = self.format(&reference.name)?;
                    self.shared.used.insert(reference.name.to_string());
                    let arguments = self.arguments(&reference.arguments, scope);
                    let inner = Rc::new(self.bind(definition, arguments, span)?);
                    self.nested(span, |this| this.gather(items, &inner, into))?;
                }
                ItemKind::If(condition, then, otherwise) => {
                    let holds = self.evaluate(condition, scope).is_true();
                    self.skip(if holds { otherwise } else { then }, &mut into.skipped);
                    self.gather(if holds { then } else { otherwise }, scope, into)?;
                }
                ItemKind::Require(condition) => self.evaluate(condition, scope).is_true().then_some(())?,
                _ => into.items.push((item, scope.clone())),
            }
        }
        Some(())
    }

    pub(super) fn format(&mut self, name: &Ident) -> Option<(&'a ast::Definition, &'a [Item])> {
        match self.definition(&name.to_string()) {
            Some(definition @ ast::Definition { body: Body::Format { items, .. }, .. }) => Some((definition, items)),
            _ if self.definitions.contains_key(&name.to_string()) => self
                .error(name.span(), format!("`{name}` is not a format on this target; `use` takes the items of one")),
            _ => self.undeclared(name),
        }
    }

    /// Notes the fields of items that do not apply.
    fn skip(&mut self, items: &'a [Item], names: &mut Vec<String>) {
        for item in items {
            match &item.kind {
                ItemKind::Field(field) => names.push(field.name.to_string()),
                ItemKind::If(_, then, otherwise) => {
                    [then, otherwise].into_iter().for_each(|items| self.skip(items, names))
                }
                // The name itself keeps a format that uses itself from being visited again.
                ItemKind::Use(reference) if !names.contains(&reference.name.to_string()) => {
                    names.push(reference.name.to_string());
                    for definition in self.definitions.get(&reference.name.to_string()).into_iter().flatten() {
                        if let Body::Format { items, .. } = &definition.body {
                            self.skip(items, names);
                        }
                    }
                }
                _ => {}
            }
        }
    }

    /// `None` if a field is `never`, or too broken to go on with.
    pub(super) fn frame(&mut self, Gathered { items, skipped }: Gathered<'a>, owner: Owner) -> Option<Frame> {
        let items = &items[..];
        let mut frame = Frame { skipped, ..Frame::default() };
        let written: Vec<(&Item, &ast::Field, &Rc<Scope>)> = (items.iter())
            .filter_map(
                |(item, scope)| {
                    if let ItemKind::Field(field) = &item.kind { Some((*item, &**field, scope)) } else { None }
                },
            )
            .collect();
        let mut vacated = 0;
        let mut exists = true;
        let mut kept = Vec::new();
        for (at, &(item, field, scope)) in written.iter().enumerate() {
            if let Some(&(_, later, later_scope)) = written[at + 1..].iter().find(|later| later.1.name == field.name) {
                if Rc::ptr_eq(scope, later_scope) && item.attributes.conditions.is_empty() && owner.is_instruction {
                    self.errors.add(later.name.span(), format!("`{}` is declared twice; rename one", field.name));
                }
                continue;
            }
            let place = self.place(&field.bits, scope)?;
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
                _ => {
                    return self
                        .error(field.ty.span, "expected a type, such as `u8`, `bool`, a register or a modifier group");
                }
            }
        }
        exists.then_some(())?;
        self.account(&mut frame, items, vacated, owner)?;
        for (at, &(field, scope)) in kept.iter().enumerate() {
            frame.fields[at].given = field.given.as_ref().and_then(|it| self.quantity(it, &frame, scope));
            frame.fields[at].reach.covers = field.covers.as_ref().and_then(|it| self.reach(it, &frame, scope, owner));
            frame.fields[at].reach.from = field.from.as_ref().and_then(|it| self.reach(it, &frame, scope, owner));
            frame.when.extend(frame.fields[at].place.copies_agree());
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
        let argument = frame.arguments().position(|it| *name == it.name && it.given.is_some());
        let own = frame.fields.iter().position(|it| field.name == it.name && matches!(it.usage, Usage::Optional));
        let (Some(argument), Some(own), true) = (argument, own, owner.is_instruction) else {
            return self.error(
                name.span(),
                "`counts` goes on a format's field with a default, and names an argument with `given`",
            );
        };
        let when = condition.as_ref().map_or(Some(Expr::truth(true)), |it| self.condition(it, frame, scope))?;
        frame.fields[own].counts = Some((argument, when));
        Some(())
    }

    fn other_item(&mut self, frame: &mut Frame, item: &Item, scope: &Scope, owner: Owner) -> Option<()> {
        match &item.kind {
            ItemKind::Rule(holds, message) => {
                let holds = self.condition(holds, frame, scope).filter(|holds| !holds.always_holds())?;
                frame.rules.push((holds, message.clone()));
            }
            ItemKind::When(holds, message) => {
                let holds = self.condition(holds, frame, scope).filter(|holds| !holds.always_holds())?;
                frame.rules.extend(message.clone().map(|message| (holds.clone(), message)));
                frame.when.push(holds);
            }
            ItemKind::Lossy(holds) => {
                let holds = self.condition(holds, frame, scope)?;
                frame.lossy.extend(Some(holds).filter(|holds| holds.constant() != Some(0)));
            }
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
