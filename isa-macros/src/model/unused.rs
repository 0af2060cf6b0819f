//! Checks the definitions that no instruction reaches, as far as that can be done without their arguments.

use std::collections::HashSet;

use proc_macro2::Span;
use syn::Ident;

use super::value::{Scope, Value};
use super::{Resolver, ranges};
use crate::ast::expression::{Expression, Kind};
use crate::ast::{BitPiece, Bits, Body, Definition, Item, ItemKind, Piece, Reference, Segment, Term, TermKind};
use crate::errors::suggestion;

struct Known<'k> {
    parameters: Vec<String>,
    /// Those of every format and layout, since it is not known which would use this one.
    fields: &'k HashSet<String>,
}

fn visit<'i>(items: &'i [Item], each: &mut dyn FnMut(&'i Item)) {
    for item in items {
        each(item);
        match &item.kind {
            ItemKind::If(_, then, otherwise) => [then, otherwise].into_iter().for_each(|items| visit(items, each)),
            ItemKind::Case(case) => visit(&case.items, each),
            _ => {}
        }
    }
}

fn items_of(definition: &Definition) -> &[Item] {
    if let Body::Format { items, .. } | Body::Layout { items, .. } = &definition.body { items } else { &[] }
}

impl<'a> Resolver<'a, '_> {
    pub(super) fn check_unused(&mut self, unused: &[&'a Definition]) {
        let mut fields = HashSet::from(["mnemonic".into(), "outer".into()]);
        let lines = self.declarations.tables.iter().flat_map(|table| &table.lines).map(|line| &line.items[..]);
        for items in self.declarations.definitions.iter().map(items_of).chain(lines) {
            visit(items, &mut |item| {
                if let ItemKind::Field(field) = &item.kind {
                    fields.insert(field.name.to_string());
                }
            });
        }
        for &definition in unused {
            if !self.has(&definition.attributes) {
                continue;
            }
            let parameters = definition.parameters.iter().map(|it| it.name.to_string()).collect();
            let known_errors = self.errors.all.len();
            self.probe(definition, &Known { parameters, fields: &fields });
            if let Body::Format { size: Some(size), items } = &definition.body
                && self.errors.all.len() == known_errors
                && definition.parameters.iter().all(|it| it.default.is_some())
                && let Some(scope) = self.bind(definition, Vec::new(), definition.name.span())
            {
                self.shape(definition, size, items, scope, &[]);
            }
        }
    }

    fn probe(&mut self, definition: &'a Definition, known: &Known<'_>) {
        match &definition.body {
            Body::Alias(term) => _ = self.probe_term(term, known),
            Body::Family(encodings) => encodings.iter().for_each(|it| _ = self.probe_reference(&it.format, known)),
            _ => {}
        }
        visit(items_of(definition), &mut |item| self.probe_item(item, known));
        self.probe_overlaps(items_of(definition), known);
    }

    fn probe_item(&mut self, item: &Item, known: &Known<'_>) {
        match &item.kind {
            _ if !self.has(&item.attributes) => {}
            ItemKind::Use(reference) => _ = self.probe_reference(reference, known),
            ItemKind::Field(field) => {
                if self.probe_term(&field.ty, known)
                    && let Value::Type(ty) = self.evaluate(&field.ty, &Scope::new())
                    && self.is_closed(&field.bits, known)
                    && let Some(why) = self.place(&field.bits, &Scope::new()).and_then(|place| ty.misfit(place.width()))
                {
                    self.errors
                        .add(field.ty.span, format!("`{}` cannot hold this: {why}; change one of them", field.name));
                }
            }
            ItemKind::If(term, ..) | ItemKind::Require(term) | ItemKind::Number(_, term) => {
                _ = self.probe_term(term, known)
            }
            ItemKind::Rule(holds, _) | ItemKind::When(holds, _) | ItemKind::Lossy(holds) => {
                self.probe_expression(holds, &mut Vec::new(), known);
            }
            ItemKind::Text(_, pieces) => self.probe_template(pieces, known),
            _ => {}
        }
    }

    fn probe_overlaps(&mut self, items: &[Item], known: &Known<'_>) {
        let mut claimed = 0;
        let may_share =
            items.iter().any(|item| matches!(item.kind, ItemKind::Shared(..) | ItemKind::Use(_) | ItemKind::If(..)));
        for item in items.iter().filter(|item| !may_share && item.attributes.conditions.is_empty()) {
            let bits = match &item.kind {
                ItemKind::Field(field) if !field.view => &field.bits,
                ItemKind::Number(bits, _) | ItemKind::Opcode(bits) | ItemKind::Unused { bits: Some(bits), .. } => bits,
                _ => continue,
            };
            let mask =
                self.is_closed(bits, known).then(|| self.place(bits, &Scope::new())).flatten().map_or(0, |it| it.mask);
            if claimed & mask != 0 {
                let span = if let ItemKind::Field(field) = &item.kind { field.name.span() } else { item.span };
                let message =
                    format!("bits {} are taken already; move this, or declare them `shared`", ranges(claimed & mask));
                self.errors.add(span, message);
            }
            claimed |= mask;
        }
    }

    fn is_closed(&mut self, bits: &Bits, known: &Known<'_>) -> bool {
        bits.pieces.iter().all(|piece| match piece {
            BitPiece::Range { start, end, .. } => {
                [start].into_iter().chain(end).all(|term| self.probe_term(term, known))
            }
            BitPiece::Constant(_) => true,
        })
    }

    /// Checks its names, and returns whether it needs no argument.
    fn probe_term(&mut self, term: &Term, known: &Known<'_>) -> bool {
        let inner: Vec<&Term> = match &term.kind {
            TermKind::Name(reference) => return self.probe_reference(reference, known),
            TermKind::Member(group, member) => return self.member(group, member).is_some(),
            TermKind::Integer(_) | TermKind::Bool(_) | TermKind::Any => Vec::new(),
            TermKind::Not(it) | TermKind::Get(it, _) | TermKind::Input(it) | TermKind::Same(it) => vec![it],
            // The items of a filter may be members without their path.
            TermKind::Filter { inner, .. } => {
                self.probe_term(inner, known);
                return false;
            }
            TermKind::List(a, b) | TermKind::Binary(_, a, b) | TermKind::Align(a, b) => vec![a, b],
            TermKind::Record(fields) => fields.iter().map(|(_, term)| term).collect(),
            TermKind::On(arms) => self.choose(arms).into_iter().collect(),
            TermKind::If(arms) => arms.iter().flat_map(|(condition, value)| [condition, value]).collect(),
            TermKind::Union(terms) => terms.iter().collect(),
        };
        inner.into_iter().filter(|term| !self.probe_term(term, known)).count() == 0
    }

    fn probe_reference(&mut self, Reference { name, arguments }: &Reference, known: &Known<'_>) -> bool {
        let is_open = arguments.iter().filter(|(_, term)| !self.probe_term(term, known)).count() != 0;
        let text = name.to_string();
        if known.parameters.contains(&text) {
            return false;
        }
        if !self.definitions.contains_key(&text) && text != "offset" {
            let bare = Reference { name: name.clone(), arguments: Vec::new() };
            self.evaluate(&Term { span: name.span(), kind: TermKind::Name(bare) }, &Scope::new());
        }
        !is_open
    }

    fn probe_expression(&mut self, written: &Expression, locals: &mut Vec<Ident>, known: &Known<'_>) {
        match &*written.kind {
            Kind::Let(name, ..) => locals.push(name.clone()),
            Kind::Name(name)
                if !locals.contains(name)
                    && !self.definitions.contains_key(&name.to_string())
                    && self.named_register(name).is_none() =>
            {
                self.probe_field(&name.to_string(), name.span(), known);
            }
            _ => {}
        }
        written.children().into_iter().for_each(|child| self.probe_expression(child, locals, known));
    }

    fn probe_template(&mut self, pieces: &[Piece], known: &Known<'_>) {
        for piece in pieces {
            match piece {
                Piece::String(span, segments) => {
                    for segment in segments {
                        if let Segment::Field(path, _) = segment {
                            self.probe_field(&path[0], *span, known);
                        }
                    }
                }
                Piece::Named(_) => {}
                Piece::Choice(all) => all.iter().for_each(|it| self.probe_template(&it.pieces, known)),
                Piece::Optional(_, inner)
                | Piece::Flag(_, inner)
                | Piece::AnyOrder(_, inner)
                | Piece::List(_, _, inner)
                | Piece::Operands(inner)
                | Piece::Glued(inner) => {
                    self.probe_template(inner, known);
                }
            }
        }
    }

    fn probe_field(&mut self, name: &str, span: Span, known: &Known<'_>) {
        if !known.fields.contains(name)
            && known.parameters.iter().all(|it| it != name)
            && self.declarations.unreadable.is_empty()
        {
            self.errors
                .add(span, format!("there is no field `{name}`; {}", suggestion(name, known.fields, "declare it")));
        }
    }
}
