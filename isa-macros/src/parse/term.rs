//! Types, records and integers.

use proc_macro2::Delimiter;
use syn::parse::ParseStream;
use syn::parse::discouraged::Speculative;
use syn::{LitBool, LitInt, Result, Token, token};

use super::{commas, expect, inside, keyword, number, per_target, punct, word};
use crate::ast::expression::Operator::{self, *};
use crate::ast::{Argument, Reference, Term, TermKind};

pub fn term(input: ParseStream<'_>) -> Result<Term> {
    let first = sum(input)?;
    let is_bar = || input.peek(Token![|]) && !input.peek(Token![||]);
    if !is_bar() {
        return Ok(first);
    }
    let span = first.span;
    let mut alternatives = vec![first];
    while is_bar() && punct(input, "|") {
        alternatives.push(sum(input)?);
    }
    Ok(Term { span, kind: TermKind::Union(alternatives) })
}

fn sum(input: ParseStream<'_>) -> Result<Term> {
    let mut left = product(input)?;
    loop {
        let span = left.span;
        let kind = if let Some(operator) = [Add, Subtract].into_iter().find(|it| punct(input, it.spelling())) {
            TermKind::Binary(operator, left.into(), product(input)?.into())
        } else if let Some(keep) = [("only", true), ("except", false)].into_iter().find(|it| keyword(input, it.0)) {
            let item =
                |input: ParseStream<'_>| Ok((atom(input)?, punct(input, "..").then(|| atom(input)).transpose()?));
            TermKind::Filter { inner: left.into(), keep: keep.1, items: commas(input, Delimiter::Parenthesis, item)? }
        } else if keyword(input, "align") {
            TermKind::Align(left.into(), atom(input)?.into())
        } else {
            return Ok(left);
        };
        left = Term { span, kind };
    }
}

fn chain(input: ParseStream<'_>, operators: &[Operator], next: fn(ParseStream<'_>) -> Result<Term>) -> Result<Term> {
    let mut left = next(input)?;
    while let Some(&operator) = operators.iter().find(|it| punct(input, it.spelling())) {
        left = Term { span: left.span, kind: TermKind::Binary(operator, left.into(), next(input)?.into()) };
    }
    Ok(left)
}

fn product(input: ParseStream<'_>) -> Result<Term> {
    chain(input, &[Multiply, Divide, Remainder], atom)
}

fn logic(input: ParseStream<'_>) -> Result<Term> {
    chain(input, &[Or], |input| {
        chain(input, &[And], |input| chain(input, &[Equal, Unequal, AtMost, AtLeast, Less, Greater], term))
    })
}

pub fn atom(input: ParseStream<'_>) -> Result<Term> {
    let span = input.span();
    let kind = if input.peek(LitInt) {
        TermKind::Integer(number(input)?)
    } else if input.peek(LitBool) {
        TermKind::Bool(input.parse::<LitBool>()?.value)
    } else if punct(input, "!") {
        TermKind::Not(atom(input)?.into())
    } else if punct(input, "-") {
        TermKind::Binary(Subtract, Term { span, kind: TermKind::Integer(0) }.into(), atom(input)?.into())
    } else if let Some(arms) = per_target(input, term)? {
        TermKind::On(arms)
    } else if input.peek2(token::Paren) && keyword(input, "if") {
        TermKind::If(commas(input, Delimiter::Parenthesis, |content| {
            let condition = logic(content)?;
            expect(content, ":")?;
            Ok((condition, term(content)?))
        })?)
    } else if input.peek(token::Paren) {
        inside(input, Delimiter::Parenthesis, logic)?.kind
    } else if input.peek(token::Bracket) {
        inside(input, Delimiter::Bracket, |content| {
            let item = term(content)?;
            expect(content, ";")?;
            Ok(TermKind::List(item.into(), term(content)?.into()))
        })?
    } else if input.peek(token::Brace) {
        TermKind::Record(commas(input, Delimiter::Brace, |content| {
            let name = word(content)?;
            expect(content, "=")?;
            Ok((name, term(content)?))
        })?)
    } else if keyword(input, "_") {
        TermKind::Any
    } else if input.peek2(token::Paren) && keyword(input, "input") {
        TermKind::Input(atom(input)?.into())
    } else if input.peek2(token::Paren) && keyword(input, "same") {
        TermKind::Same(atom(input)?.into())
    } else if input.peek2(Token![::]) {
        let group = word(input)?;
        expect(input, "::")?;
        TermKind::Member(group, word(input)?)
    } else if input.cursor().ident().is_some() {
        // `N < 2` is a comparison, and `Vgpr<2>` is not.
        let ahead = input.fork();
        match reference(&ahead) {
            Ok(found) => {
                input.advance_to(&ahead);
                TermKind::Name(found)
            }
            Err(_) => TermKind::Name(Reference { name: word(input)?, arguments: Vec::new() }),
        }
    } else {
        return Err(input.error("expected a type or a number"));
    };
    let mut found = Term { span, kind };
    while !input.peek(Token![..]) && punct(input, ".") {
        found = Term { span, kind: TermKind::Get(found.into(), word(input)?) };
    }
    Ok(found)
}

pub fn angled<V>(input: ParseStream<'_>, read: fn(ParseStream<'_>) -> Result<V>) -> Result<Vec<V>> {
    let mut values = Vec::new();
    if punct(input, "<") {
        while !punct(input, ">") {
            values.push(read(input)?);
            if !input.peek(Token![>]) {
                expect(input, ",")?;
            }
        }
    }
    Ok(values)
}

pub fn reference(input: ParseStream<'_>) -> Result<Reference> {
    Ok(Reference { name: word(input)?, arguments: angled(input, argument)? })
}

fn argument(input: ParseStream<'_>) -> Result<Argument> {
    let is_named = input.cursor().ident().is_some() && input.peek2(Token![=]);
    let name = is_named.then(|| word(input)).transpose()?;
    if is_named {
        expect(input, "=")?;
    }
    Ok((name, term(input)?))
}
