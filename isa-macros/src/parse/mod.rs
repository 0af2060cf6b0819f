//! From tokens to [`Declarations`]. Only this module knows the syntax.

mod compaction;
mod definition;
mod expression;
mod item;
mod template;
mod term;

use proc_macro2::{Delimiter, Span, TokenStream, TokenTree};
use syn::ext::IdentExt;
use syn::parse::{ParseBuffer, ParseStream, Parser};
use syn::{Error, Ident, LitInt, LitStr, Result, Token, token};

use self::expression::expression;
use crate::ast::{Attributes, Conditions, Declarations, Origin, PerTarget, Spelling};
use crate::errors::Errors;

pub fn declarations(input: TokenStream, origin: Option<Origin>, errors: &mut Errors) -> Declarations {
    let mut reader = Reader { all: Declarations::default(), errors };
    reader.block(input, &Enclosing { conditions: Vec::new(), origin });
    reader.all
}

struct Reader<'e> {
    all: Declarations,
    errors: &'e mut Errors,
}

/// What the blocks around a declaration say of it.
#[derive(Clone)]
struct Enclosing {
    conditions: Conditions,
    origin: Option<Origin>,
}

impl Reader<'_> {
    /// Reads each item on its own, so that one mistake does not hide the next.
    fn block(&mut self, input: TokenStream, enclosing: &Enclosing) {
        let mut tokens = input.into_iter().peekable();
        while tokens.peek().is_some() {
            let mut item = Vec::new();
            let mut is_alias = false;
            for token in tokens.by_ref() {
                is_alias |= matches!(&token, TokenTree::Ident(word) if word == "let");
                let is_body = matches!(&token, TokenTree::Group(it) if it.delimiter() == Delimiter::Brace);
                let ends = matches!(&token, TokenTree::Punct(it) if it.as_char() == ';') || is_body && !is_alias;
                item.push(token);
                if ends {
                    break;
                }
            }
            let parser = |input: ParseStream<'_>| self.top_level(input, enclosing);
            if let Err(error) = parser.parse2(item.iter().cloned().collect()) {
                self.errors.push(at_a_token(error, &item));
                self.all.unreadable.extend(declared_names(item));
            }
        }
    }
}

/// The end of an item's tokens has no place of its own.
fn at_a_token(error: Error, item: &[TokenTree]) -> Error {
    let is_unplaced = format!("{:?}", error.span()) == format!("{:?}", Span::call_site());
    item.last().filter(|_| is_unplaced).map_or(error.clone(), |last| Error::new(last.span(), error))
}

/// What an item that cannot be read may have declared: itself, or a target's tags, or a file's named registers.
fn declared_names(item: Vec<TokenTree>) -> Vec<String> {
    let words = |tokens: Vec<TokenTree>| {
        tokens.into_iter().filter(|it| matches!(it, TokenTree::Ident(_))).map(|it| it.to_string())
    };
    let mut names = Vec::from_iter(words(item.clone()).take(2));
    if names.first().is_some_and(|first| ["target", "register"].contains(&first.as_str())) {
        for token in item {
            if let TokenTree::Group(group) = token {
                names.extend(words(group.stream().into_iter().collect()));
            }
        }
    }
    names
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

/// Whether an operator is next.
fn sees(input: ParseStream<'_>, wanted: &str) -> bool {
    punct(&input.fork(), wanted)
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

fn group<'a>(input: ParseStream<'a>, delimiter: Delimiter) -> Result<ParseBuffer<'a>> {
    let content;
    match delimiter {
        Delimiter::Brace => _ = syn::braced!(content in input),
        Delimiter::Bracket => _ = syn::bracketed!(content in input),
        _ => _ = syn::parenthesized!(content in input),
    }
    Ok(content)
}

/// Reads the whole of the next group.
fn inside<V>(
    input: ParseStream<'_>,
    delimiter: Delimiter,
    read: impl FnOnce(ParseStream<'_>) -> Result<V>,
) -> Result<V> {
    let content = group(input, delimiter)?;
    let value = read(&content)?;
    if content.is_empty() { Ok(value) } else { Err(content.error("unexpected token")) }
}

fn commas<V>(
    input: ParseStream<'_>,
    delimiter: Delimiter,
    mut read: impl FnMut(ParseStream<'_>) -> Result<V>,
) -> Result<Vec<V>> {
    inside(input, delimiter, |content| {
        let mut values = Vec::new();
        while !content.is_empty() {
            values.push(read(content)?);
            if !content.is_empty() {
                expect(content, ",")?;
            }
        }
        Ok(values)
    })
}

/// Items with commas between them and attributes before them, among which `#[on(…)] { … }` stands for its own items.
fn conditional_list<V>(
    input: ParseStream<'_>,
    outer: &Conditions,
    read: &dyn Fn(ParseStream<'_>, Attributes) -> Result<Vec<V>>,
) -> Result<Vec<V>> {
    inside(input, Delimiter::Brace, |content| {
        let mut values = Vec::new();
        while !content.is_empty() {
            let mut own = attributes(content)?;
            let is_block = !own.conditions.is_empty() && content.peek(token::Brace);
            own.conditions.extend(outer.iter().cloned());
            values.extend(if is_block {
                conditional_list(content, &own.conditions, read)?
            } else {
                read(content, own)?
            });
            if !(punct(content, ",") || is_block || content.is_empty()) {
                return Err(content.error("expected `,`"));
            }
        }
        Ok(values)
    })
}

/// `on(a: …, b: …, _: …)`, if it is next.
fn per_target<V>(input: ParseStream<'_>, read: fn(ParseStream<'_>) -> Result<V>) -> Result<Option<PerTarget<V>>> {
    let arm = |content: ParseStream<'_>| {
        let name = word(content)?;
        expect(content, ":")?;
        Ok((Some(name).filter(|name| name != "_"), read(content)?))
    };
    (input.peek2(token::Paren) && keyword(input, "on")).then(|| commas(input, Delimiter::Parenthesis, arm)).transpose()
}

fn spelling(input: ParseStream<'_>) -> Result<Spelling> {
    let mut spelling = Spelling::default();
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
    let mut all = Attributes::default();
    while punct(input, "#") {
        inside(input, Delimiter::Bracket, |content| {
            let name = word(content)?;
            match name.to_string().as_str() {
                "doc" => {
                    expect(content, "=")?;
                    let line = string(content)?;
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
                "hint" => all.hint = true,
                _ => {
                    return Err(Error::new(
                        name.span(),
                        "expected `on`, `not`, `default`, `input`, `list`, `constant` or `hint`",
                    ));
                }
            }
            Ok(())
        })?;
    }
    Ok(all)
}
