//! Layouts and their cases.

use std::rc::Rc;

use proc_macro2::Span;

use super::frame::{Owner, Scoped};
use super::types::Type;
use super::value::{Scope, Value};
use super::{ANY, Field, Frame, Kind, Resolver, Usage};
use crate::ast::{Attributes, Definition, Item, ItemKind, Term};

pub struct Case {
    pub frame: Frame,
    pub usage: CaseUsage,
    pub given: u8,
    pub doc: String,
}

#[derive(Clone, PartialEq, Eq)]
pub enum CaseUsage {
    /// Its name, and its number among the layout's constructors.
    Constructor(String, u8),
    Operand,
    List,
    Input,
}

impl<'a> Resolver<'a> {
    pub(super) fn layout(
        &mut self,
        definition: &'a Definition,
        width: &Term,
        items: &'a [Item],
        scope: &Scope,
    ) -> Option<Value> {
        let width: u8 = self.bounded(width, scope, 0..=64, "a layout's width")? as u8;
        let (name, span): (String, Span) = (definition.name.to_string(), definition.name.span());
        let mut all: Vec<Scoped<'a>> = Vec::new();
        self.gather(items, &Rc::new(scope.clone()), &mut all)?;
        let (written, common): (Vec<Scoped<'a>>, Vec<Scoped<'a>>) =
            all.into_iter().partition(|it| matches!(it.0.kind, ItemKind::Case(_)));
        let owner: Owner =
            Owner { span, width: width.into(), is_instruction: false, takes_marks: false, is_input: false };
        let mut cases: Vec<Rc<Case>> = Vec::new();
        let mut is_absent: bool = false;
        if written.is_empty() {
            let (usage, doc): (CaseUsage, String) = (CaseUsage::Constructor("new".into(), 0), String::new());
            cases.extend(self.frame(&common, owner).map(|frame| Rc::new(Case { frame, usage, given: ANY, doc })));
        }
        for (item, scope) in &written {
            let ItemKind::Case(case) = &item.kind else { continue };
            let Attributes { input, list, ref doc, .. } = item.attributes;
            let usage: CaseUsage = match &case.name {
                _ if input => CaseUsage::Input,
                _ if list => CaseUsage::List,
                None => CaseUsage::Operand,
                Some(case_name) => {
                    let is_it =
                        |usage: &CaseUsage| matches!(usage, CaseUsage::Constructor(other, _) if case_name == other);
                    if cases.iter().any(|earlier| is_it(&earlier.usage)) {
                        self.errors.add(case_name.span(), format!("`{case_name}` is declared twice"));
                        continue;
                    }
                    let known = self.api_cases(&name).iter().map(|case| case.usage.clone()).find(is_it);
                    known.unwrap_or(CaseUsage::Constructor(
                        case_name.to_string(),
                        if self.target.is_some() { 255 } else { cases.len() as u8 },
                    ))
                }
            };
            let mut own: Vec<Scoped<'a>> = common.clone();
            self.gather(&case.items, scope, &mut own)?;
            let takes_marks: bool = matches!(usage, CaseUsage::Operand | CaseUsage::Input);
            let Some(frame) = self.frame(&own, Owner { span: item.span, takes_marks, is_input: input, ..owner }) else {
                continue;
            };
            match (&usage, frame.arguments().count()) {
                (CaseUsage::Operand | CaseUsage::Input, 0)
                    if frame.absent.iter().any(|it| self.marks.iter().all(|mark| mark.name != *it)) =>
                {
                    is_absent |= !input;
                    continue;
                }
                (CaseUsage::Operand, 0 | 2..) => {
                    self.errors.add(
                        item.span,
                        "an unnamed case has one field that is not a mark and has no default; or give the case a name",
                    );
                    continue;
                }
                (CaseUsage::List, 0..2 | 9..) => return self.error(item.span, "a list has two to eight registers"),
                _ => {}
            }
            let given: u8 = case
                .given
                .as_ref()
                .and_then(|it| self.bounded(it, scope, 0..=254, "a context"))
                .map_or(ANY, |it| it as u8);
            cases.push(Rc::new(Case { frame, usage, given, doc: doc.clone() }));
        }
        for case in cases.iter().filter(|case| matches!(case.usage, CaseUsage::Constructor(..))) {
            if !definition.parameters.is_empty() {
                return self.error(span, "a layout with constructors has no parameters; use unnamed cases, or `given`");
            }
            let in_api: Option<&Rc<Case>> = self.api_cases(&name).iter().find(|other| other.usage == case.usage);
            if in_api.is_some_and(|other| !case.frame.own_fields().all(|field| lies_in(field, &other.frame))) {
                self.errors.add(
                    span,
                    "a constructor does not know the target, so its fields must lie at the same bits for all",
                );
            }
        }
        if cases.len() > 250 {
            return self.error(span, "a layout has at most 250 cases");
        }
        if cases.iter().all(|case| case.usage == CaseUsage::Input) {
            return is_absent.then_some(Value::None);
        }
        Some(Value::Type(Type::new(Kind::Layout { id: self.identity(&name), name, width, cases })))
    }

    fn api_cases(&self, layout: &str) -> &'a [Rc<Case>] {
        let cases = |(ty, _): &'a (super::Ty, String)| match &ty.kind {
            Kind::Layout { name, cases, .. } if name == layout => Some(&cases[..]),
            _ => None,
        };
        self.constructible.iter().find_map(cases).unwrap_or_default()
    }
}

fn lies_in(field: &Field, frame: &Frame) -> bool {
    matches!(field.usage, Usage::Fixed) || frame.field(&field.name).is_none_or(|other| other.place == field.place)
}
