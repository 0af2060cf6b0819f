//! Layouts and their cases.

use std::rc::Rc;

use isa_tables::ANY;
use proc_macro2::Span;

use super::frame::{Gathered, Owner};
use super::types::Type;
use super::value::{Scope, Value};
use super::{Frame, Kind, Resolver};
use crate::ast::{Attributes, Definition, Item, ItemKind, Term};

pub struct Case {
    pub frame: Frame,
    pub usage: CaseUsage,
    pub context: u8,
    pub doc: String,
    pub span: Span,
}

impl Case {
    /// Its name and its number, if it has a name.
    pub fn constructor(&self) -> Option<(&str, u8)> {
        if let CaseUsage::Constructor(name, number) = &self.usage { Some((name, *number)) } else { None }
    }
}

#[derive(Clone, PartialEq, Eq)]
pub enum CaseUsage {
    /// Its name, and its number among the layout's constructors.
    Constructor(String, u8),
    Operand,
    List,
    Input,
}

impl<'a> Resolver<'a, '_> {
    pub(super) fn layout(
        &mut self,
        definition: &'a Definition,
        width: &Term,
        items: &'a [Item],
        scope: &Scope,
    ) -> Option<Value> {
        let width = self.bounded(width, scope, 0..=64, "a layout's width")? as u8;
        let name = definition.name.to_string();
        let span = definition.name.span();
        let mut common = Gathered::default();
        self.gather(items, &Rc::new(scope.clone()), &mut common)?;
        let written = Vec::from_iter(common.items.extract_if(.., |it| matches!(it.0.kind, ItemKind::Case(_))));
        if !written.is_empty() && written.iter().all(|(item, _)| item.attributes.input) {
            return self.error(span, "every case is `#[input]`, so no bits could be decoded; add a case without it");
        }
        let owner = Owner { span, width: width.into(), is_instruction: false, takes_marks: false, is_input: false };
        let mut cases = Vec::new();
        let mut is_absent = false;
        if written.is_empty() {
            let usage = self.constructor(&name, "new".into());
            let frame = self.frame(common.clone(), owner);
            cases.extend(frame.map(|frame| Rc::new(Case { frame, usage, context: ANY, doc: String::new(), span })));
        }
        for (item, scope) in &written {
            let ItemKind::Case(case) = &item.kind else { continue };
            let Attributes { input, list, ref doc, .. } = item.attributes;
            let usage = match &case.name {
                _ if input => CaseUsage::Input,
                _ if list => CaseUsage::List,
                None => CaseUsage::Operand,
                Some(case_name) => {
                    let is_it =
                        |usage: &CaseUsage| matches!(usage, CaseUsage::Constructor(other, _) if case_name == other);
                    if cases.iter().any(|earlier| is_it(&earlier.usage)) {
                        self.errors.add(case_name.span(), format!("`{case_name}` is declared twice; rename one"));
                        continue;
                    }
                    if !super::is_identifier(&case_name.to_string()) {
                        return self.error(
                            case_name.span(),
                            format!("a case cannot be called `{case_name}`; choose another name"),
                        );
                    }
                    self.constructor(&name, case_name.to_string())
                }
            };
            let mut own = common.clone();
            if self.gather(&case.items, scope, &mut own).is_none() {
                continue;
            }
            let takes_marks = matches!(usage, CaseUsage::Operand | CaseUsage::Input);
            let Some(frame) = self.frame(own, Owner { span: item.span, takes_marks, is_input: input, ..owner }) else {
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
            let context = case
                .given
                .as_ref()
                .and_then(|it| self.bounded(it, scope, 0..=254, "a context"))
                .map_or(ANY, |it| it as u8);
            cases.push(Rc::new(Case {
                frame,
                usage,
                context,
                doc: doc.clone(),
                span: case.name.as_ref().map_or(item.span, syn::Ident::span),
            }));
        }
        if !definition.parameters.is_empty() && cases.iter().any(|case| case.constructor().is_some()) {
            return self.error(span, "a layout with constructors has no parameters; use unnamed cases, or `given`");
        }
        if cases.len() > 250 {
            return self.error(span, "a layout has at most 250 cases");
        }
        if cases.iter().all(|case| case.usage == CaseUsage::Input) {
            return is_absent.then_some(Value::None);
        }
        Some(Value::Type(Type::new(Kind::Layout { id: self.identity(&name, &None), name, width, cases })))
    }

    /// A constructor has the same number on every target.
    fn constructor(&mut self, layout: &str, name: String) -> CaseUsage {
        let known = self.shared.constructors.entry(layout.into()).or_default();
        let number = known.iter().position(|other| *other == name).unwrap_or(known.len());
        if number == known.len() {
            known.push(name.clone());
        }
        CaseUsage::Constructor(name, number as u8)
    }
}
