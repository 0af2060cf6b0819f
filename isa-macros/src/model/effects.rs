//! What a format says of its registers beyond its fields' roles, and of where execution goes.

use std::rc::Rc;

use syn::Ident;

use super::frame::{Owner, Scoped};
use super::value::Scope;
use super::{Field, File, Frame, Resolver};
use crate::ast::{self, Body, Expression, Item, ItemKind, Role};

/// In the order of `isa-core`'s `Flow`.
pub const FLOWS: [&str; 6] = ["Next", "Jump", "Branch", "Call", "Return", "End"];

/// Conditions are `bool` expressions of the word `b`.
#[derive(Default)]
pub struct Effects {
    pub implicit: Vec<Implicit>,
    pub flow: Option<String>,
    pub flow_when: Option<String>,
    /// When the instruction may do nothing.
    pub predicated: Option<String>,
}

/// Registers that no field names.
pub struct Implicit {
    pub role: Role,
    pub name: Ident,
    pub registers: Registers,
    /// `i64` expressions, as a field's are.
    pub from: Option<String>,
    pub covers: Option<String>,
    pub when: Option<String>,
    /// When a write leaves a part of them as it was.
    pub keeps: Option<String>,
}

/// A file, the index of the first register, and their count.
pub type Registers = (Rc<File>, u16, u8);

/// A named register whose accesses are reported as those of another.
pub struct Alias {
    pub name: Registers,
    pub meaning: Registers,
}

fn or(earlier: &mut Option<String>, holds: &str) {
    *earlier = Some(earlier.take().map_or(holds.into(), |earlier| format!("{earlier} || {holds}")));
}

impl<'a> Resolver<'a> {
    pub(super) fn effects(&mut self, frame: &mut Frame, items: &[Scoped<'a>], owner: Owner) {
        for (item, scope) in items {
            self.effect(frame, item, scope, owner);
        }
        // These can name a register that a later item writes.
        for (item, scope) in items {
            if let ItemKind::Keeps(name, condition) = &item.kind {
                self.keeps(frame, name, condition.as_ref(), scope, owner);
            }
        }
    }

    fn effect(&mut self, frame: &mut Frame, item: &Item, scope: &Scope, owner: Owner) -> Option<()> {
        match &item.kind {
            ItemKind::Implicit(..) | ItemKind::Predicated(_) | ItemKind::Indexes(_) | ItemKind::Flow(..)
                if !owner.is_instruction =>
            {
                return self.error(item.span, "only a format can have this");
            }
            ItemKind::Implicit(ast::Implicit { role, names, from, covers, when }) => {
                let code = [from, covers, when].map(|it| self.expression(it.as_ref()?, frame, scope));
                for name in names {
                    if let Some(registers) = self.expect_named_register(name)? {
                        let name = name.clone();
                        let [from, covers, when] = code.clone();
                        let implicit = Implicit { role: *role, name, registers, from, covers, when, keeps: None };
                        frame.effects.implicit.push(implicit);
                    }
                }
            }
            ItemKind::Predicated(condition) => {
                let holds = condition.as_ref().map_or(Some("true".into()), |it| self.expression(it, frame, scope))?;
                or(&mut frame.effects.predicated, &holds);
            }
            ItemKind::Indexes(name) => self.accessed_field(frame, name, owner)?.indexed = true,
            ItemKind::Flow(name, condition) if FLOWS.iter().any(|flow| name == flow) => {
                frame.effects.flow_when = condition.as_ref().and_then(|holds| self.expression(holds, frame, scope));
                frame.effects.flow = Some(name.to_string());
            }
            ItemKind::Flow(name, _) => return self.error(name.span(), format!("expected one of {}", FLOWS.join(", "))),
            _ => {}
        }
        Some(())
    }

    fn keeps(
        &mut self,
        frame: &mut Frame,
        name: &Ident,
        condition: Option<&Expression>,
        scope: &Scope,
        owner: Owner,
    ) -> Option<()> {
        let holds = condition.map_or(Some("true".into()), |it| self.coverage(it, frame, scope, owner))?;
        let mut implicit = frame.effects.implicit.iter_mut().filter(|it| it.name == *name).peekable();
        if implicit.peek().is_some() {
            implicit.for_each(|it| or(&mut it.keeps, &holds));
        } else if !frame.absent.contains(&name.to_string()) {
            or(&mut self.accessed_field(frame, name, owner)?.keeps, &holds);
        }
        Some(())
    }

    /// A layout's field may get its role from the field that holds the layout.
    fn accessed_field<'f>(&mut self, frame: &'f mut Frame, name: &Ident, owner: Owner) -> Option<&'f mut Field> {
        let is_it = |field: &&mut Field| *name == field.name && (field.role.is_some() || !owner.is_instruction);
        let found = frame.fields.iter_mut().find(is_it);
        found.or_else(|| self.error(name.span(), format!("`{name}` is not a field that is read or written")))
    }

    fn expect_named_register(&mut self, name: &Ident) -> Option<Option<Registers>> {
        self.named_register(name).or_else(|| self.error(name.span(), format!("`{name}` is not a named register")))
    }

    pub(super) fn aliases(&mut self) -> Vec<Alias> {
        let mut aliases = Vec::new();
        for definition in &self.declarations.definitions {
            let Body::Register(file) = &definition.body else { continue };
            for it in &file.names {
                if let Some(other) = &it.alias
                    && let Some(Some(name)) = self.named_register(&it.name)
                    && let Some(Some(meaning)) = self.expect_named_register(other)
                {
                    aliases.push(Alias { name, meaning });
                }
            }
        }
        aliases
    }
}
