//! Templates, and the placeholders in their strings.

use isa_tables::{Mode, Style};
use proc_macro2::Delimiter;
use syn::parse::ParseStream;
use syn::{Error, LitStr, Result, Token, token};

use super::term::atom;
use super::{expect, expression, inside, keyword, peek_word, punct, string, word};
use crate::ast::{Alternative, Piece, Segment};

pub fn pieces(input: ParseStream<'_>) -> Result<Vec<Piece>> {
    let mut pieces = Vec::new();
    while !(input.is_empty() || input.peek(Token![;]) || input.peek(Token![|]) || input.peek(Token![,])) {
        pieces.push(piece(input)?);
    }
    Ok(pieces)
}

fn plain(mode: Mode, pieces: Vec<Piece>) -> Alternative {
    Alternative { mode, values: Vec::new(), condition: None, pieces }
}

fn piece(input: ParseStream<'_>) -> Result<Piece> {
    let span = input.span();
    if input.peek(LitStr) {
        let text: LitStr = input.parse()?;
        return Ok(Piece::String(span, segments(&text.value()).map_err(|message| Error::new(span, message))?));
    }
    if input.peek(token::Bracket) {
        return Ok(Piece::Optional(span, inside(input, Delimiter::Bracket, pieces)?));
    }
    if input.peek(token::Paren) {
        return inside(input, Delimiter::Parenthesis, |content| {
            let mut alternatives = vec![alternative(content)?];
            while punct(content, "|") {
                alternatives.push(alternative(content)?);
            }
            Ok(Piece::Choice(alternatives))
        });
    }
    let name = word(input).map_err(|_| Error::new(span, "expected a string, a group or the name of a `text`"))?;
    if name == "list" && input.peek(token::Paren) {
        return inside(input, Delimiter::Parenthesis, |content| {
            let marks = [string(content)?, string(content)?, string(content)?];
            expect(content, ";")?;
            Ok(Piece::List(span, marks, pieces(content)?))
        });
    }
    if !input.peek(token::Paren) || is_choice(input) {
        return Ok(Piece::Named(name));
    }
    let inner = inside(input, Delimiter::Parenthesis, pieces)?;
    Ok(match name.to_string().as_str() {
        "exact" => Piece::Choice(vec![plain(Mode::Exact, inner), plain(Mode::Always, Vec::new())]),
        "any" => Piece::AnyOrder(span, inner),
        "operands" => Piece::Operands(inner),
        "glued" => Piece::Glued(inner),
        _ => Piece::Flag(name, inner),
    })
}

/// Whether the parentheses after a name are a choice of their own.
fn is_choice(input: ParseStream<'_>) -> bool {
    input.cursor().group(Delimiter::Parenthesis).is_some_and(|(inner, ..)| {
        let mut tokens = inner.token_stream().into_iter();
        tokens.any(|token| matches!(token, proc_macro2::TokenTree::Punct(it) if "|=".contains(it.as_char())))
    })
}

fn alternative(input: ParseStream<'_>) -> Result<Alternative> {
    let modes = [("exact", Mode::Exact), ("output", Mode::Output), ("input", Mode::Input), ("listed", Mode::Listed)];
    let mode = modes.into_iter().find(|it| keyword(input, it.0)).map_or(Mode::Always, |it| it.1);
    let mut found = plain(mode, Vec::new());
    loop {
        if keyword(input, "if") {
            found.condition = Some(expression(input)?);
        } else if peek_word(input).is_some() && (input.peek2(Token![=]) || input.peek2(Token![.])) {
            let mut path = vec![word(input)?];
            while punct(input, ".") {
                path.push(word(input)?);
            }
            expect(input, "=")?;
            found.values.push((path, atom(input)?));
        } else {
            break;
        }
        if !punct(input, ",") {
            expect(input, "=>")?;
            break;
        }
    }
    found.pieces = pieces(input)?;
    Ok(found)
}

fn segments(mut rest: &str) -> std::result::Result<Vec<Segment>, String> {
    let mut found = Vec::new();
    while let Some(at) = rest.find(['{', '}']) {
        let is_escape = rest[at..].starts_with("{{") || rest[at..].starts_with("}}");
        found.push(Segment::Text(rest[..at + usize::from(is_escape)].into()));
        if is_escape {
            rest = &rest[at + 2..];
            continue;
        }
        let placeholder = rest[at..].strip_prefix('{').and_then(|it| it.split_once('}'));
        let (inner, after) = placeholder.ok_or("a brace has no partner; write `{{` or `}}` for the brace itself")?;
        let (path, spec) = inner.split_once(':').unwrap_or((inner, ""));
        let style = style(spec)
            .ok_or_else(|| format!("`{spec}` is not a style; there are `#x`, `08x`, `02`, `+`, `u` and `@`"))?;
        found.push(Segment::Field(path.split('.').map(String::from).collect(), style));
        rest = after;
    }
    found.push(Segment::Text(rest.into()));
    Ok(found)
}

fn style(spec: &str) -> Option<Style> {
    let mut style = Style::PLAIN;
    for character in spec.chars() {
        match character {
            'x' => style.flags |= Style::HEX,
            'X' => style.flags |= Style::HEX | Style::UPPER,
            '#' => style.flags |= Style::PREFIX,
            '+' => style.flags |= Style::PLUS,
            'u' => style.flags |= Style::UNSIGNED,
            '@' => style.flags |= Style::ABSOLUTE,
            _ => style.digits = style.digits.checked_mul(10)?.checked_add(character.to_digit(10)? as u8)?,
        }
    }
    // As in Rust, the width counts the `0x`.
    Some(Style { digits: style.digits.saturating_sub(if style.has(Style::PREFIX) { 2 } else { 0 }), ..style })
}
