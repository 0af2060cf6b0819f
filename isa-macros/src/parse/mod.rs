//! From tokens to [`Declarations`]. Only this module knows the syntax.

mod compaction;
mod definition;
mod item;
mod template;
mod term;

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use syn::ext::IdentExt;
use syn::parse::{ParseStream, Parser};
use syn::{Error, Ident, LitInt, LitStr, Result, Token};

use crate::ast::{Attributes, Declarations, Spelling};

/// Reads each item on its own, so that one mistake does not hide the next.
pub fn declarations(input: TokenStream, errors: &mut Vec<Error>) -> Declarations {
    let mut all: Declarations = Declarations::default();
    let mut tokens = input.into_iter().peekable();
    let is_semicolon = |token: &TokenTree| matches!(token, TokenTree::Punct(it) if it.as_char() == ';');
    while tokens.peek().is_some() {
        let mut item: Vec<TokenTree> = Vec::new();
        let mut is_alias: bool = false;
        for token in tokens.by_ref() {
            is_alias |= matches!(&token, TokenTree::Ident(word) if word == "let");
            let is_body: bool = matches!(&token, TokenTree::Group(it) if it.delimiter() == Delimiter::Brace);
            let ends: bool = is_semicolon(&token) || is_body && !is_alias;
            item.push(token);
            if ends {
                break;
            }
        }
        let parser = |input: ParseStream<'_>| definition::top_level(input, &mut all);
        errors.extend(parser.parse2(item.into_iter().collect()).err());
    }
    all
}

/// Any word. Keywords are welcome: `if` and `type` are fine names in an ISA.
fn word(input: ParseStream<'_>) -> Result<Ident> {
    Ok(input.call(Ident::parse_any)?.unraw())
}

fn peek_word(input: ParseStream<'_>) -> Option<String> {
    input.cursor().ident().map(|(word, _)| word.to_string())
}

fn keyword(input: ParseStream<'_>, wanted: &str) -> bool {
    input.cursor().ident().is_some_and(|(word, _)| word == wanted) && word(input).is_ok()
}

/// Reads an operator, if it is next.
fn punct(input: ParseStream<'_>, wanted: &str) -> bool {
    let step = input.step(|cursor| {
        let rest = wanted.chars().try_fold(*cursor, |at, c| at.punct().filter(|it| it.0.as_char() == c).map(|it| it.1));
        Ok(rest.map_or((false, *cursor), |rest| (true, rest)))
    });
    step.unwrap_or(false)
}

fn expect(input: ParseStream<'_>, wanted: &str) -> Result<()> {
    if punct(input, wanted) { Ok(()) } else { Err(input.error(format!("expected `{wanted}`"))) }
}

fn string(input: ParseStream<'_>) -> Result<String> {
    Ok(input.parse::<LitStr>()?.value())
}

fn number<N: std::str::FromStr<Err: std::fmt::Display>>(input: ParseStream<'_>) -> Result<N> {
    input.parse::<LitInt>()?.base10_parse()
}

/// Reads the whole of the next group.
fn inside<V>(
    input: ParseStream<'_>,
    delimiter: Delimiter,
    read: impl FnOnce(ParseStream<'_>) -> Result<V>,
) -> Result<V> {
    let content;
    match delimiter {
        Delimiter::Brace => _ = syn::braced!(content in input),
        Delimiter::Bracket => _ = syn::bracketed!(content in input),
        _ => _ = syn::parenthesized!(content in input),
    }
    let value: V = read(&content)?;
    if content.is_empty() { Ok(value) } else { Err(content.error("unexpected token")) }
}

fn commas<V>(
    input: ParseStream<'_>,
    delimiter: Delimiter,
    mut read: impl FnMut(ParseStream<'_>) -> Result<V>,
) -> Result<Vec<V>> {
    inside(input, delimiter, |content| {
        let mut values: Vec<V> = Vec::new();
        while !content.is_empty() {
            values.push(read(content)?);
            if !content.is_empty() {
                expect(content, ",")?;
            }
        }
        Ok(values)
    })
}

fn expression(input: ParseStream<'_>) -> Result<TokenStream> {
    inside(input, Delimiter::Parenthesis, |content| {
        if content.is_empty() { Err(content.error("expected an expression")) } else { content.parse() }
    })
}

fn spelling(input: ParseStream<'_>) -> Result<Spelling> {
    let mut spelling: Spelling = Spelling::default();
    if input.peek(LitStr) {
        spelling.printed.push(string(input)?);
        while punct(input, "/") {
            spelling.printed.push(string(input)?);
        }
    }
    while input.peek(Token![|]) && input.peek2(LitStr) && punct(input, "|") {
        spelling.read.push(string(input)?);
    }
    Ok(spelling)
}

fn attributes(input: ParseStream<'_>) -> Result<Attributes> {
    let mut all: Attributes = Attributes::default();
    while punct(input, "#") {
        inside(input, Delimiter::Bracket, |content| {
            let name: Ident = word(content)?;
            match name.to_string().as_str() {
                "doc" => {
                    expect(content, "=")?;
                    let line: String = string(content)?;
                    all.doc += line.strip_prefix(' ').unwrap_or(&line);
                    all.doc.push('\n');
                }
                sense @ ("on" | "not") => {
                    all.conditions.push((sense == "on", commas(content, Delimiter::Parenthesis, word)?))
                }
                "default" => all.default = true,
                "input" => all.input = true,
                "list" => all.list = true,
                "constant" => all.constant = true,
                _ => {
                    return Err(Error::new(
                        name.span(),
                        "expected `on`, `not`, `default`, `input`, `list` or `constant`",
                    ));
                }
            }
            Ok(())
        })?;
    }
    Ok(all)
}
