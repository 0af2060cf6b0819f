//! Giving a definition's parameters their values.

use proc_macro2::Span;
use syn::Ident;

use super::Resolver;
use super::value::{Arguments, Scope, Value};
use crate::ast::{Body, Definition, Parameter};
use crate::errors::suggestion;

impl Resolver<'_, '_> {
    /// Gives each parameter its argument or its default.
    pub(super) fn bind(&mut self, definition: &Definition, arguments: Arguments, span: Span) -> Option<Scope> {
        let Definition { parameters, name, .. } = definition;
        let mut given = vec![None; parameters.len()];
        let mut next = 0;
        for argument in arguments {
            let at = match &argument.name {
                Some(label) => parameters.iter().position(|it| it.name == *label).or_else(|| {
                    let advice =
                        suggestion(&label.to_string(), parameters.iter().map(|it| it.name.to_string()), "add it there");
                    self.error(label.span(), format!("`{name}` has no parameter `{label}`; {advice}"))
                })?,
                None => next,
            };
            next += usize::from(argument.name.is_none());
            let Some(slot) = given.get_mut(at) else {
                return self
                    .error(argument.span, format!("`{name}` has only {} parameters; drop this", parameters.len()));
            };
            *slot = Some((argument.value, argument.span));
        }
        let mut scope = Scope::new();
        for (Parameter { name: parameter, ty, default }, value) in parameters.iter().zip(given) {
            let (value, at) = match (value, default) {
                (Some(found), _) => found,
                (None, Some(default)) => {
                    (self.nested(span, |this| Some(this.evaluate(default, &scope)))?, default.span)
                }
                (None, None) => {
                    return self.error(
                        span,
                        format!("`{name}` needs its parameter `{parameter}`, as in `{name}<{parameter} = …>`"),
                    );
                }
            };
            if let Some(ty) = ty {
                self.expect_type(&value, ty, parameter, at)?;
            }
            scope.push((parameter.to_string(), value));
        }
        Some(scope)
    }

    /// Checks a value of a parameter or a property that is declared as `bool` or as an `enum`.
    pub(super) fn expect_type(&mut self, value: &Value, ty: &Ident, of: &Ident, span: Span) -> Option<()> {
        let expected = match value {
            Value::Never => return Some(()),
            Value::Bool(_) if ty == "bool" => return Some(()),
            Value::Variant { of, .. } if ty == &**of => return Some(()),
            _ if ty == "bool" => "`true` or `false`".into(),
            _ => match self.definition(&ty.to_string()).map(|it| &it.body) {
                Some(Body::Enum(variants)) => {
                    Vec::from_iter(variants.iter().map(|(_, variant)| format!("`{ty}::{variant}`"))).join(" or ")
                }
                _ if self.is_unreadable(&ty.to_string()) => return None,
                _ => {
                    return self.error(
                        ty.span(),
                        format!("`{ty}` is not `bool` or an `enum`; a type or a number needs no `: …`"),
                    );
                }
            },
        };
        self.error(span, format!("`{of}` is {expected}"))
    }
}
