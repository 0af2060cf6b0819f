//! Expressions, with Rust's grammar. `syn` has a parser for all of it, which would add seconds to every cold build.

use proc_macro2::{Delimiter, Span, TokenStream, TokenTree};
use syn::parse::ParseStream;
use syn::{Error, Ident, Lit, LitInt, Result, Token, token};

use super::{commas, expect, inside, keyword, punct, word};
use crate::ast::expression::{Expression, Kind, Operator};

/// An expression in parentheses, which may start with `let`s.
pub fn expression(input: ParseStream<'_>) -> Result<Expression> {
    inside(input, Delimiter::Parenthesis, statements)
}

fn statements(input: ParseStream<'_>) -> Result<Expression> {
    if !keyword(input, "let") {
        return range(input);
    }
    let name = word(input)?;
    let ty = punct(input, ":").then(|| word(input)).transpose()?;
    expect(input, "=")?;
    let value = range(input)?;
    let value = ty.map_or(value.clone(), |ty| Expression::new(value.span, Kind::Cast(value, ty)));
    expect(input, ";")?;
    Ok(Expression::new(name.span(), Kind::Let(name, value, statements(input)?)))
}

fn joined(operator: Operator, left: Expression, right: Expression) -> Expression {
    Expression::new(left.span, Kind::Binary(operator, left, right))
}

fn range(input: ParseStream<'_>) -> Result<Expression> {
    range_of(input, |input| binary(input, 0))
}

fn range_of(input: ParseStream<'_>, bound: fn(ParseStream<'_>) -> Result<Expression>) -> Result<Expression> {
    let span = input.span();
    let start = if input.peek(Token![..]) { None } else { Some(bound(input)?) };
    let is_open = || input.is_empty() || input.peek(Token![,]) || input.peek(Token![|]) || input.peek(Token![=]);
    let end = if !punct(input, "..") {
        return start.ok_or_else(|| input.error("expected an expression"));
    } else if !input.peek(Token![=>]) && punct(input, "=") {
        Some(joined(Operator::Add, bound(input)?, Expression::new(span, Kind::Integer(1))))
    } else {
        (!is_open()).then(|| bound(input)).transpose()?
    };
    Ok(Expression::new(span, Kind::Range(start, end)))
}

fn binary(input: ParseStream<'_>, above: u8) -> Result<Expression> {
    let mut left = unary(input)?;
    while keyword(input, "as") {
        left = Expression::new(left.span, Kind::Cast(left, word(input)?));
    }
    while input.cursor().punct().is_some()
        && let Some((operator, spelling, level)) = Operator::ALL.into_iter().find(|it| super::sees(input, it.1))
        && level > above
    {
        let span = input.span();
        expect(input, spelling)?;
        left = Expression::new(span, Kind::Binary(operator, left, binary(input, level)?));
    }
    Ok(left)
}

fn unary(input: ParseStream<'_>) -> Result<Expression> {
    let span = input.span();
    let prefixes = [("!", Kind::Not as fn(Expression) -> Kind), ("-", Kind::Negate), ("&", Kind::Borrow)];
    if let Some((_, kind)) = prefixes.into_iter().find(|it| punct(input, it.0)) {
        return Ok(Expression::new(span, kind(unary(input)?)));
    }
    let mut found = primary(input)?;
    loop {
        let kind = if input.peek(token::Bracket) {
            Kind::Index(found, inside(input, Delimiter::Bracket, range)?)
        } else if input.peek(Token![..]) || !punct(input, ".") {
            return Ok(found);
        } else if input.peek(LitInt) {
            Kind::Member(found, input.parse()?)
        } else {
            member(input, found)?
        };
        found = Expression::new(span, kind);
    }
}

fn member(input: ParseStream<'_>, receiver: Expression) -> Result<Kind> {
    let name = word(input)?;
    if !input.peek(token::Paren) {
        return Ok(Kind::Member(receiver, name.into()));
    }
    let arguments = commas(input, Delimiter::Parenthesis, range)?;
    if let (Kind::Range(..), [argument]) = (&*receiver.kind, &arguments[..])
        && let Kind::Borrow(value) = &*argument.kind
        && name == "contains"
    {
        return Ok(Kind::Binary(Operator::And, fits(value, &receiver), Expression::new(name.span(), Kind::Bool(true))));
    }
    Ok(Kind::Method(receiver, name, arguments))
}

fn primary(input: ParseStream<'_>) -> Result<Expression> {
    let span = input.span();
    let kind = if input.peek(Lit) {
        match input.parse()? {
            Lit::Bool(it) => Kind::Bool(it.value),
            Lit::Int(it) if it.suffix().is_empty() => Kind::Integer(it.base10_parse()?),
            Lit::Int(it) => {
                Kind::Cast(Expression::new(span, Kind::Integer(it.base10_parse()?)), Ident::new(it.suffix(), span))
            }
            other => Kind::Literal(syn::parse2(quote::ToTokens::into_token_stream(other))?),
        }
    } else if input.peek(token::Brace) {
        return block(input);
    } else if input.peek(token::Bracket) {
        Kind::Array(commas(input, Delimiter::Bracket, range)?)
    } else if input.peek(token::Paren) {
        return parenthesized(input, range);
    } else if keyword(input, "if") {
        return conditional(input, span);
    } else if keyword(input, "match") {
        return arms(input, span);
    } else {
        path(input)?
    };
    Ok(Expression::new(span, kind))
}

fn block(input: ParseStream<'_>) -> Result<Expression> {
    inside(input, Delimiter::Brace, statements)
}

fn parenthesized(input: ParseStream<'_>, item: fn(ParseStream<'_>) -> Result<Expression>) -> Result<Expression> {
    let span = input.span();
    let mut items = commas(input, Delimiter::Parenthesis, item)?;
    Ok(if items.len() == 1 { items.remove(0) } else { Expression::new(span, Kind::Tuple(items)) })
}

fn path(input: ParseStream<'_>) -> Result<Kind> {
    let start = input.cursor();
    let mut names = Vec::new();
    let mut is_plain = !punct(input, "::");
    loop {
        if punct(input, "<") {
            is_plain = false;
            while !punct(input, ">") {
                input.parse::<TokenTree>()?;
            }
        } else {
            names.push(word(input).map_err(|error| Error::new(error.span(), "expected an expression"))?);
        }
        if !punct(input, "::") {
            break;
        }
    }
    let is_macro = input.peek(Token![!]) && input.peek2(token::Paren) && punct(input, "!");
    let trees =
        std::iter::successors(start.token_tree(), |(_, next)| next.token_tree().filter(|_| *next != input.cursor()));
    let tokens = TokenStream::from_iter(trees.map(|(tree, _)| tree));
    Ok(match &names[..] {
        [name] if is_macro && name == "matches" => inside(input, Delimiter::Parenthesis, |content| {
            let value = range(content)?;
            expect(content, ",")?;
            let test = guarded(content, &value)?;
            punct(content, ",");
            Ok(Kind::Binary(Operator::And, test, Expression::new(name.span(), Kind::Bool(true))))
        })?,
        _ if input.peek(token::Paren) => Kind::Call(tokens, commas(input, Delimiter::Parenthesis, range)?),
        [name] if is_plain => Kind::Name(name.clone()),
        [group, member] if is_plain => Kind::Path(tokens, Some([group.clone(), member.clone()])),
        _ => Kind::Path(tokens, None),
    })
}

fn conditional(input: ParseStream<'_>, span: Span) -> Result<Expression> {
    let condition = if keyword(input, "let") {
        let pattern = pattern(input)?;
        expect(input, "=")?;
        fits(&binary(input, 0)?, &pattern)
    } else {
        binary(input, 0)?
    };
    let then = block(input)?;
    if !keyword(input, "else") {
        return Err(Error::new(span, "an `if` needs an `else` to have a value"));
    }
    let next = input.span();
    let otherwise = if keyword(input, "if") { conditional(input, next)? } else { block(input)? };
    Ok(Expression::new(span, Kind::If(condition, then, otherwise)))
}

fn arms(input: ParseStream<'_>, span: Span) -> Result<Expression> {
    let value = binary(input, 0)?;
    inside(input, Delimiter::Brace, |content| {
        let mut arms = Vec::new();
        while !content.is_empty() {
            let test = guarded(content, &value)?;
            expect(content, "=>")?;
            arms.push((test, if content.peek(token::Brace) { block(content)? } else { range(content)? }));
            punct(content, ",");
        }
        let chain = |otherwise, (test, then)| Expression::new(span, Kind::If(test, then, otherwise));
        Ok(arms.into_iter().rev().fold(Expression::new(span, Kind::Unmatched), chain))
    })
}

/// Reads a pattern and its guard, as a condition on `value`.
fn guarded(input: ParseStream<'_>, value: &Expression) -> Result<Expression> {
    let test = fits(value, &pattern(input)?);
    Ok(if keyword(input, "if") { joined(Operator::And, test, binary(input, 0)?) } else { test })
}

/// A pattern is read as an expression of constants, ranges, tuples, `|` and `_`.
fn pattern(input: ParseStream<'_>) -> Result<Expression> {
    let one = |input| {
        range_of(input, |input| if input.peek(token::Paren) { parenthesized(input, pattern) } else { unary(input) })
    };
    let mut all = one(input)?;
    while punct(input, "|") {
        all = joined(Operator::BitOr, all, one(input)?);
    }
    Ok(all)
}

/// The condition that a value matches a pattern.
fn fits(value: &Expression, pattern: &Expression) -> Expression {
    let always = Expression::new(pattern.span, Kind::Bool(true));
    let both = |all, next| joined(Operator::And, all, next);
    let compared = |operator, other: &Expression| {
        Expression::new(other.span, Kind::Binary(operator, value.clone(), other.clone()))
    };
    match &*pattern.kind {
        Kind::Name(name) if name == "_" => always,
        Kind::Binary(Operator::BitOr, a, b) => joined(Operator::Or, fits(value, a), fits(value, b)),
        Kind::Range(start, end) => {
            let bounds = [(Operator::AtLeast, start), (Operator::Less, end)];
            bounds
                .into_iter()
                .filter_map(|(operator, bound)| Some(compared(operator, bound.as_ref()?)))
                .fold(always, both)
        }
        Kind::Tuple(patterns) => {
            let part = |at: usize| match &*value.kind {
                Kind::Tuple(parts) if parts.len() == patterns.len() => parts[at].clone(),
                _ => Expression::new(
                    value.span,
                    Kind::Member(value.clone(), proc_macro2::Literal::usize_unsuffixed(at).into()),
                ),
            };
            patterns.iter().enumerate().map(|(at, pattern)| fits(&part(at), pattern)).fold(always, both)
        }
        _ => compared(Operator::Equal, pattern),
    }
}
