//! Modifier groups.

use std::rc::Rc;

use isa_tables::ANY;
use proc_macro2::Span;

use super::Resolver;
use super::value::{Scope, Value};
use crate::ast::{self, Body, Definition};

pub struct Group {
    pub id: u32,
    pub name: String,
    pub width: u8,
    pub members: Vec<Member>,
}

pub struct Member {
    pub span: Span,
    pub name: String,
    pub doc: String,
    pub code: u32,
    pub context: u8,
    pub is_default: bool,
    /// The first is printed.
    pub spellings: Vec<String>,
}

fn fill(text: &str, variables: &Scope) -> String {
    variables.iter().fold(text.into(), |text: String, (name, value)| text.replace(&format!("{{{name}}}"), &value.key()))
}

impl<'a> Resolver<'a, '_> {
    pub(super) fn spellings(&self, spelling: &ast::Spelling, name: &str) -> Vec<String> {
        [spelling.text(self.syntax).unwrap_or(name).to_owned()]
            .into_iter()
            .chain(spelling.read.iter().cloned())
            .collect()
    }

    /// The API lists the members of every target and syntax.
    pub(super) fn has_member(&mut self, attributes: &ast::Attributes) -> bool {
        if self.target.is_none() { self.has_somewhere(attributes) } else { self.has(attributes) }
    }

    pub(super) fn group(&mut self, definition: &'a Definition) -> Rc<Group> {
        let name = definition.name.to_string();
        if let Some(group) = self.groups.get(&name) {
            return group.clone();
        }
        let id = self.identity(&name, &definition.origin);
        let mut group = Group { id, name: name.clone(), width: 0, members: Vec::new() };
        // An empty group stands in while the members are read, in case one refers to the group.
        self.groups.insert(name.clone(), Rc::new(Group { name: name.clone(), members: Vec::new(), ..group }));
        if let Body::Modifier { width, members } = &definition.body {
            group.width = self.bounded(width, &Scope::new(), 0..=32, "a modifier group's width").unwrap_or(32) as u8;
            let mut all = Vec::new();
            members.iter().for_each(|member| self.members(member, &mut all, &mut group));
            if members.is_empty() {
                self.errors.add(definition.name.span(), "a modifier group needs a member");
            }
        }
        let group = Rc::new(group);
        self.groups.insert(name, group.clone());
        group
    }

    /// `all` has the members of other targets too, so that a code does not depend on the target. Each comes with
    /// whether this ISA has it: a shared part may give a name another code in another ISA.
    fn members(&mut self, written: &ast::Member, all: &mut Vec<(Member, bool)>, group: &mut Group) {
        let mut scopes = vec![Scope::new()];
        for (variable, values) in &written.series {
            let extend = |scope: &Scope, value: i128| {
                [scope.clone(), vec![(variable.to_string(), Value::Integer(value))]].concat()
            };
            scopes = scopes.iter().flat_map(|scope| values.iter().map(|&value| extend(scope, value))).collect();
        }
        let span = written.name.span();
        let is_in_isa = self.has_somewhere(&written.attributes);
        for scope in &scopes {
            let name = fill(&written.name.value(), scope);
            let next = all.last().map_or(0, |(last, _)| i128::from(last.code) + 1);
            let code = written.code.as_ref().and_then(|code| self.integer(code, scope)).unwrap_or(next);
            let context = written
                .given
                .as_ref()
                .and_then(|it| self.bounded(it, scope, 0..=254, "a context"))
                .map_or(ANY, |it| it as u8);
            let spellings: Vec<String> =
                self.spellings(&written.spelling, &name).iter().map(|it| fill(it, scope)).collect();
            let doc = &written.attributes.doc;
            let is_default = written.attributes.default;
            let member = || Member {
                span,
                name: name.clone(),
                doc: doc.into(),
                code: code as u32,
                context,
                is_default,
                spellings: spellings.clone(),
            };
            let meets = |other: &&Member| other.context == context || other.context == ANY || context == ANY;
            let is_here = self.has_member(&written.attributes);
            let here: &[Member] = if is_here { &group.members } else { &[] };
            let mistake = if syn::parse_str::<syn::Ident>(&name).is_err() {
                Some(format!(
                    "`{name}` is not a name for a variant; keep its text as the spelling, as in `Name \"text\"`"
                ))
            } else if code < 0 || code >> group.width != 0 {
                Some(format!("`{name}` is {code}, which does not fit in {} bits; widen the group", group.width))
            } else if here.iter().any(|other| other.name == name) {
                Some(format!("`{name}` is declared twice; rename one"))
            } else if all.iter().any(|(other, is_too)| {
                is_in_isa && *is_too && other.name == name && (other.code, other.context) != (code as u32, context)
            }) {
                Some(format!("`{name}` must have the same code wherever it exists"))
            } else if self.target.is_none() {
                None
            } else if let Some(other) = here.iter().filter(meets).find(|other| other.code == code as u32) {
                Some(format!(
                    "`{name}` and `{}` are both {code}; for a second spelling, write `\"a\" | \"b\"`",
                    other.name
                ))
            } else {
                let same = here.iter().filter(meets).find(|other| {
                    other.spellings.iter().any(|it| spellings.iter().any(|own| own.eq_ignore_ascii_case(it)))
                });
                same.map(|other| {
                    format!("`{name}` and `{}` have the same spelling, in any letter case; change one", other.name)
                })
            };
            match mistake {
                Some(message) => self.errors.add(span, message),
                None if is_here => group.members.push(member()),
                None => {}
            }
            all.push((member(), is_in_isa));
        }
    }
}
