//! Templates, and the placeholders in their strings.

use proc_macro2::{Delimiter, Span};
use syn::parse::ParseStream;
use syn::{Error, Ident, LitStr, Result, Token, token};

use super::term::atom;
use super::{expect, expression, inside, keyword, peek_word, punct, string, word};
use crate::ast::{Alternative, Mode, Piece, Segment, Style};

pub fn pieces(input: ParseStream<'_>) -> Result<Vec<Piece>> {
    let mut pieces: Vec<Piece> = Vec::new();
    while !(input.is_empty() || input.peek(Token![;]) || input.peek(Token![|]) || input.peek(Token![,])) {
        pieces.push(piece(input)?);
    }
    Ok(pieces)
}

fn plain(mode: Mode, pieces: Vec<Piece>) -> Alternative {
    Alternative { mode, values: Vec::new(), condition: None, pieces }
}

fn piece(input: ParseStream<'_>) -> Result<Piece> {
    let span: Span = input.span();
    if input.peek(LitStr) {
        let text: LitStr = input.parse()?;
        return Ok(Piece::String(span, segments(&text.value()).map_err(|message| Error::new(span, message))?));
    }
    if input.peek(token::Bracket) {
        return Ok(Piece::Optional(span, inside(input, Delimiter::Bracket, pieces)?));
    }
    if input.peek(token::Paren) {
        return inside(input, Delimiter::Parenthesis, |content| {
            let mut alternatives: Vec<Alternative> = vec![alternative(content)?];
            while punct(content, "|") {
                alternatives.push(alternative(content)?);
            }
            Ok(Piece::Choice(alternatives))
        });
    }
    let name: Ident =
        word(input).map_err(|_| Error::new(span, "expected a string, a group or the name of a `text`"))?;
    if name == "list" && input.peek(token::Paren) {
        return inside(input, Delimiter::Parenthesis, |content| {
            let marks: [String; 3] = [string(content)?, string(content)?, string(content)?];
            expect(content, ";")?;
            Ok(Piece::List(span, marks, pieces(content)?))
        });
    }
    if !input.peek(token::Paren) || is_choice(input) {
        return Ok(Piece::Named(name));
    }
    let inner: Vec<Piece> = inside(input, Delimiter::Parenthesis, pieces)?;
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
    let mode: Mode = modes.into_iter().find(|it| keyword(input, it.0)).map_or(Mode::Always, |it| it.1);
    let mut found: Alternative = plain(mode, Vec::new());
    loop {
        if keyword(input, "if") {
            found.condition = Some(expression(input)?);
        } else if peek_word(input).is_some() && (input.peek2(Token![=]) || input.peek2(Token![.])) {
            let mut path: Vec<Ident> = vec![word(input)?];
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
    let mut found: Vec<Segment> = Vec::new();
    while let Some(at) = rest.find(['{', '}']) {
        let is_escape: bool = rest[at..].starts_with("{{") || rest[at..].starts_with("}}");
        found.push(Segment::Text(rest[..at + usize::from(is_escape)].into()));
        if is_escape {
            rest = &rest[at + 2..];
            continue;
        }
        let placeholder = rest[at..].strip_prefix('{').and_then(|it| it.split_once('}'));
        let (inner, after): (&str, &str) =
            placeholder.ok_or("a brace has no partner; write `{{` or `}}` for the brace itself")?;
        let (path, spec): (&str, &str) = inner.split_once(':').unwrap_or((inner, ""));
        let style: Style = style(spec)
            .ok_or_else(|| format!("`{spec}` is not a style; there are `#x`, `08x`, `02`, `+`, `u` and `@`"))?;
        found.push(Segment::Field(path.split('.').map(String::from).collect(), style));
        rest = after;
    }
    found.push(Segment::Text(rest.into()));
    Ok(found)
}

fn style(spec: &str) -> Option<Style> {
    let mut style: Style = Style::default();
    for character in spec.chars() {
        match character {
            'x' => style.0 |= 1,
            '#' => style.0 |= 2,
            '+' => style.0 |= 4,
            'u' => style.0 |= 8,
            '@' => style.0 |= 16,
            'X' => style.0 |= 33,
            _ => style.1 = style.1.checked_mul(10)?.checked_add(character.to_digit(10)? as u8)?,
        }
    }
    // As in Rust, the width counts the `0x`.
    Some(if style.0 & 2 != 0 { Style(style.0, style.1.saturating_sub(2)) } else { style })
}
