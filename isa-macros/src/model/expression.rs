//! Rust expressions over fields, as code that reads the word `b`.

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};
use syn::Ident;

use super::frame::Owner;
use super::value::{Scope, Value, lookup};
use super::{Field, Frame, Kind, Resolver, Sign, Ty, Usage};
use crate::ast::Body;

const RUST_WORDS: &str = "_ as bool else false i32 i64 if in let match true u8 u16 u32 u64 usize";

/// The field of a layout, seen from the word that the layout lies in.
pub fn part(outer: &Field, name: &str) -> Option<Field> {
    fn find(ty: &Ty, name: &str) -> Option<Field> {
        match &ty.kind {
            Kind::Union(alternatives) => alternatives.iter().find_map(|inner| find(inner, name)),
            Kind::Layout { cases, .. } => cases.iter().find_map(|case| case.frame.field(name).cloned()).or_else(|| {
                cases
                    .iter()
                    .filter(|case| case.usage == super::CaseUsage::Operand)
                    .find_map(|case| part(case.frame.arguments().next()?, name))
            }),
            _ => None,
        }
    }
    let inner: Field = find(&outer.ty, name)?;
    let default: Option<u64> = outer.default.map(|value| inner.place.get(u128::MAX, value.into()).1).or(inner.default);
    let usage: Usage = if matches!(outer.usage, Usage::View) { Usage::View } else { Usage::Optional };
    Some(Field {
        place: outer.place.inner(&inner.place),
        default,
        usage,
        given: None,
        conflict: outer.conflict.clone(),
        ..inner
    })
}

fn value_code(field: &Field) -> String {
    match field.ty.kind {
        Kind::Integer { width, sign: Sign::Signed, .. } | Kind::Offset { width, .. } => {
            format!("p::sign_extend({}, {width})", field.place.code())
        }
        _ => format!("({} as i64)", field.place.code()),
    }
}

fn punct_at(tokens: &[TokenTree], at: usize) -> Option<char> {
    if let TokenTree::Punct(punct) = tokens.get(at)? { Some(punct.as_char()) } else { None }
}

fn ident_at(tokens: &[TokenTree], at: usize) -> Option<&Ident> {
    if let TokenTree::Ident(ident) = tokens.get(at)? { Some(ident) } else { None }
}

fn is_call(tokens: &[TokenTree], after: usize) -> bool {
    matches!(tokens.get(after), Some(TokenTree::Group(group)) if group.delimiter() == Delimiter::Parenthesis)
}

/// What an expression has named so far.
#[derive(Default)]
struct Seen {
    locals: Vec<String>,
    reads: u128,
}

impl Resolver<'_> {
    pub(super) fn expression(&mut self, written: &TokenStream, frame: &Frame, scope: &Scope) -> Option<String> {
        Some(self.expression_reading(written, frame, scope)?.0)
    }

    /// The code, and the bits of the word that it reads.
    pub(super) fn expression_reading(
        &mut self,
        written: &TokenStream,
        frame: &Frame,
        scope: &Scope,
    ) -> Option<(String, u128)> {
        let mut seen: Seen = Seen::default();
        let code: String = self.translate(written.clone(), frame, scope, &mut seen)?;
        Some((format!("({{ {code} }})"), seen.reads))
    }

    /// In a layout, `outer` is what the field that holds it covers.
    pub(super) fn coverage(
        &mut self,
        written: &TokenStream,
        frame: &Frame,
        scope: &Scope,
        owner: Owner,
    ) -> Option<String> {
        let locals: Vec<String> = if owner.is_instruction { Vec::new() } else { vec!["outer".into()] };
        let code: String = self.translate(written.clone(), frame, scope, &mut Seen { locals, reads: 0 })?;
        Some(format!("({{ let local_outer = (b >> 64) as i64; {code} }})"))
    }

    fn translate(&mut self, written: TokenStream, frame: &Frame, scope: &Scope, seen: &mut Seen) -> Option<String> {
        let tokens: Vec<TokenTree> = written.into_iter().collect();
        let (mut code, mut at): (String, usize) = (String::new(), 0);
        while let Some(token) = tokens.get(at) {
            let before = |back: usize| at.checked_sub(back).and_then(|at| punct_at(&tokens, at));
            let is_member: bool =
                before(1) == Some('.') && before(2) != Some('.') || before(1) == Some(':') && before(2) == Some(':');
            at += 1;
            match token {
                TokenTree::Group(group) => {
                    let inner: String = self.translate(group.stream(), frame, scope, seen)?;
                    code += &match group.delimiter() {
                        Delimiter::Brace => format!("{{{inner}}}"),
                        Delimiter::Bracket => format!("[{inner}]"),
                        _ => format!("({inner})"),
                    };
                }
                TokenTree::Ident(name) if !is_member => {
                    if at > 1 && ident_at(&tokens, at - 2).is_some_and(|word| word == "let") {
                        seen.locals.push(name.to_string());
                    }
                    code += &if seen.locals.contains(&name.to_string()) {
                        format!("local_{name}")
                    } else {
                        self.term(name, &tokens, &mut at, frame, scope, &mut seen.reads)?
                    };
                }
                _ => code += &token.to_string(),
            }
            if !matches!(token, TokenTree::Punct(punct) if punct.spacing() == Spacing::Joint) {
                code.push(' ');
            }
        }
        Some(code)
    }

    /// What a name stands for. `at` is past it, and moves past whatever else belongs to it.
    fn term(
        &mut self,
        word: &Ident,
        tokens: &[TokenTree],
        at: &mut usize,
        frame: &Frame,
        scope: &Scope,
        reads: &mut u128,
    ) -> Option<String> {
        let name: String = syn::ext::IdentExt::unraw(word).to_string();
        let number = |value: i128| if value < 0 { format!("({value}i64)") } else { format!("{value}i64") };
        let next_part = |at: &mut usize| {
            let part: &Ident = ident_at(tokens, *at + 1)
                .filter(|_| punct_at(tokens, *at) == Some('.') && !is_call(tokens, *at + 2))?;
            *at += 2;
            Some(part)
        };
        if punct_at(tokens, *at) == Some(':') && punct_at(tokens, *at + 1) == Some(':') {
            let is_group: bool = self.definition(&name).is_some_and(|it| matches!(it.body, Body::Modifier { .. }));
            let Some(member) = ident_at(tokens, *at + 2).filter(|_| is_group) else { return Some(name) };
            *at += 3;
            return Some(if let Value::Named(_, _, code) = self.member(word, member)? {
                number(code)
            } else {
                number(-1)
            });
        }
        if is_call(tokens, *at)
            || punct_at(tokens, *at) == Some('!') && is_call(tokens, *at + 1)
            || RUST_WORDS.split(' ').any(|it| it == name)
        {
            return Some(name);
        }
        if let Some(mut field) = frame.field(&name).cloned() {
            while let Some(inner) = next_part(at) {
                field = match inner.to_string().as_str() {
                    "count" => return Some(number(field.ty.count().into())),
                    "present" => return Some(number(1)),
                    name => part(&field, name)
                        .or_else(|| self.error(inner.span(), format!("`{}` has no part `{inner}`", field.name)))?,
                };
            }
            *reads |= field.place.stored();
            return Some(value_code(&field));
        }
        let mut value: Value = match lookup(scope, &name) {
            _ if frame.absent.contains(&name) => Value::None,
            Some(value) => value.clone(),
            None => match (self.named_register(word), self.definition(&name)) {
                (Some(found), _) => Value::Integer(found.map_or(-1, |it| it.1.into())),
                (None, Some(definition)) => self.instantiate(definition, Vec::new(), word.span()),
                (None, None) => {
                    return self
                        .error(word.span(), format!("`{name}` is not a field, a parameter or a named register"));
                }
            },
        };
        while let Some(inner) = next_part(at) {
            value = match &value {
                Value::Record(fields) => lookup(fields, &inner.to_string())
                    .cloned()
                    .or_else(|| self.error(inner.span(), format!("the record has no `{inner}`")))?,
                Value::Type(ty) if inner == "count" => Value::Integer(ty.count().into()),
                _ => value,
            };
        }
        Some(if let Value::Integer(value) | Value::Named(_, _, value) = value {
            number(value)
        } else {
            number(value.is_true().into())
        })
    }
}
