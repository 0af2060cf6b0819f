//! What a format says of its registers beyond its fields' roles, and of where execution goes.

use isa_tables::{Flow, Role, STANDARD_FLAGS};
use syn::Ident;

use super::frame::{Owner, Scoped};
use super::value::{Scope, Value};
use super::{Expr, Field, Frame, Registers, Resolver, identity};
use crate::ast::expression::Operator;
use crate::ast::{self, Body, Declarations, Expression, Item, ItemKind, Term};
use crate::errors::suggestion;

#[derive(Default)]
pub struct Effects {
    pub implicit: Vec<Implicit>,
    pub flow: Option<Flow>,
    pub flow_when: Option<Expr>,
    /// When the instruction may do nothing.
    pub predicated: Option<Expr>,
    /// The later ones first.
    pub properties: Vec<Statement>,
}

/// What is declared of the registers that a field or an implicit operand names.
#[derive(Clone, Default)]
pub struct Reach {
    pub role: Option<Role>,
    pub covers: Option<Expr>,
    pub from: Option<Expr>,
    /// When a write leaves a part of them as it was.
    pub keeps: Option<Expr>,
}

/// Registers that no field names.
pub struct Implicit {
    pub name: Ident,
    pub registers: Registers,
    pub when: Option<Expr>,
    pub reach: Reach,
}

/// That a property has a value.
pub struct Statement {
    pub property: u32,
    pub value: i64,
    pub when: Option<Expr>,
}

/// A named register whose accesses are reported as those of another.
pub struct Alias {
    pub name: Registers,
    pub meaning: Registers,
}

/// The integer types that a property can have, with their ranges.
pub const PROPERTY_NUMBERS: [(&str, i128, i128); 6] = [
    ("u8", 0, u8::MAX as i128),
    ("u16", 0, u16::MAX as i128),
    ("u32", 0, u32::MAX as i128),
    ("i8", i8::MIN as i128, i8::MAX as i128),
    ("i16", i16::MIN as i128, i16::MAX as i128),
    ("i32", i32::MIN as i128, i32::MAX as i128),
];

fn standard_flag(name: &Ident) -> Option<u32> {
    (0..).zip(STANDARD_FLAGS).find(|(_, flag)| name == flag).map(|(id, _)| id)
}

/// A flag that is declared with the name of a standard one is that one.
pub fn property_identity(declarations: &Declarations, property: &ast::Property) -> u32 {
    let own = || identity(declarations, &property.name.to_string(), &property.origin);
    standard_flag(&property.name).filter(|_| property.ty == "bool").unwrap_or_else(own)
}

fn or(earlier: &mut Option<Expr>, holds: &Expr) {
    *earlier = Some(earlier.take().map_or(holds.clone(), |earlier| Expr::binary(Operator::Or, earlier, holds.clone())));
}

impl<'a> Resolver<'a, '_> {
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
            ItemKind::Implicit(..)
            | ItemKind::Predicated(_)
            | ItemKind::Indexes(_)
            | ItemKind::Accumulates(_)
            | ItemKind::Flow(..)
                if !owner.is_instruction =>
            {
                return self.error(item.span, "only a format can have this; move it to the one that holds the layout");
            }
            ItemKind::Implicit(ast::Implicit { role, names, from, covers, when }) => {
                let [from, covers] = [from, covers].map(|it| self.quantity(it.as_ref()?, frame, scope));
                let reach = Reach { role: Some(*role), from, covers, keeps: None };
                let when = when.as_ref().and_then(|holds| self.condition(holds, frame, scope));
                for name in names {
                    if let Some(registers) = self.expect_named_register(name)? {
                        let implicit =
                            Implicit { name: name.clone(), registers, when: when.clone(), reach: reach.clone() };
                        frame.effects.implicit.push(implicit);
                    }
                }
            }
            ItemKind::Predicated(condition) => {
                let holds =
                    condition.as_ref().map_or(Some(Expr::truth(true)), |it| self.condition(it, frame, scope))?;
                or(&mut frame.effects.predicated, &holds);
            }
            ItemKind::Indexes(name) => self.accessed_field(frame, name, owner)?.indexed = true,
            ItemKind::Accumulates(name) => self.accessed_field(frame, name, owner)?.accumulates = true,
            ItemKind::Flow(name, condition) => {
                let flow = Flow::ALL.iter().find(|flow| *name == format!("{flow:?}"));
                frame.effects.flow =
                    flow.copied().or_else(|| self.error(name.span(), format!("expected one of {:?}", Flow::ALL)));
                frame.effects.flow_when = condition.as_ref().and_then(|holds| self.condition(holds, frame, scope));
            }
            ItemKind::Is(name, value, condition) => {
                let (property, value) = self.property_value(name, value.as_ref(), scope, owner)?;
                let when =
                    condition.as_ref().map_or(Some(None), |holds| self.condition(holds, frame, scope).map(Some))?;
                frame.effects.properties.insert(0, Statement { property, value, when });
            }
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
        let holds = condition.map_or(Some(Expr::truth(true)), |written| {
            let found = self.reach(written, frame, scope, owner)?;
            self.expect_truth(found, written.span)
        })?;
        let mut implicit = frame.effects.implicit.iter_mut().filter(|it| it.name == *name).peekable();
        if implicit.peek().is_some() {
            implicit.for_each(|it| or(&mut it.reach.keeps, &holds));
        } else if !frame.lacks(&name.to_string()) {
            or(&mut self.accessed_field(frame, name, owner)?.reach.keeps, &holds);
        }
        Some(())
    }

    /// A layout's field may get its role from the field that holds the layout.
    fn accessed_field<'f>(&mut self, frame: &'f mut Frame, name: &Ident, owner: Owner) -> Option<&'f mut Field> {
        let is_it = |field: &&mut Field| *name == field.name && (field.reach.role.is_some() || !owner.is_instruction);
        let found = frame.fields.iter_mut().find(is_it);
        found.or_else(|| {
            self.error(
                name.span(),
                format!("`{name}` is not a field that is read or written; give it `read`, `write` or `update`"),
            )
        })
    }

    fn expect_named_register(&mut self, name: &Ident) -> Option<Option<Registers>> {
        self.named_register(name).or_else(|| {
            let advice = suggestion(&name.to_string(), self.register_owners.keys(), "name it in a `register`'s braces");
            (!self.is_unreadable(&name.to_string())).then_some(())?;
            self.error(name.span(), format!("`{name}` is not a named register; {advice}"))
        })
    }

    /// The value of `covers`, `from` or `keeps`.
    pub(super) fn reach(&mut self, written: &Expression, frame: &Frame, scope: &Scope, owner: Owner) -> Option<Expr> {
        if owner.is_instruction {
            self.quantity(written, frame, scope)
        } else {
            self.quantity_inside(written, frame, scope)
        }
    }

    /// A property's identity, and the code of its value.
    fn property_value(
        &mut self,
        name: &Ident,
        written: Option<&Term>,
        scope: &Scope,
        owner: Owner,
    ) -> Option<(u32, i64)> {
        let declarations = self.declarations;
        let flag = Ident::new("bool", name.span());
        let (id, ty) = match (declarations.properties.iter().find(|it| it.name == *name), standard_flag(name)) {
            (Some(declared), _) => (property_identity(declarations, declared), &declared.ty),
            (None, Some(id)) if owner.is_instruction => (id, &flag),
            (None, Some(_)) => {
                return self
                    .error(name.span(), "only a format can have this; move it to the one that holds the layout");
            }
            (None, None) => {
                let known = declarations.properties.iter().map(|it| it.name.to_string());
                let otherwise = format!("declare it, as in `property {name}: bool;`");
                let advice = suggestion(&name.to_string(), known.chain(STANDARD_FLAGS.map(String::from)), &otherwise);
                return self.error(name.span(), format!("`{name}` is not a property; {advice}"));
            }
        };
        let code = match (PROPERTY_NUMBERS.iter().find(|it| ty == it.0), written) {
            (Some(&(_, least, most)), Some(term)) => self.bounded(term, scope, least..=most, &format!("`{name}`"))?,
            (Some(_), None) => {
                return self.error(name.span(), format!("`{name}` needs a value, as in `is {name} = 1;`"));
            }
            (None, _) => {
                let value = written.map_or(Value::Bool(true), |term| self.evaluate(term, scope));
                self.expect_type(&value, ty, name, written.map_or(name.span(), |term| term.span))?;
                if let Value::Variant { index, .. } = value { index.into() } else { value.number()? }
            }
        };
        Some((id, code as i64))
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
