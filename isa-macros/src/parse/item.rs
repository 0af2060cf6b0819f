//! The items of formats, layouts and cases.

use isa_tables::Role;
use proc_macro2::Delimiter;
use syn::parse::ParseStream;
use syn::{Ident, LitInt, Result, Token, token};

use super::template::pieces;
use super::term::{atom, reference, term};
use super::{attributes, expect, expression, inside, keyword, peek_word, punct, string, word};
use crate::ast::expression::Operator;
use crate::ast::*;

pub fn items(input: ParseStream<'_>) -> Result<Vec<Item>> {
    inside(input, Delimiter::Brace, |content| {
        let mut all = Vec::new();
        while !content.is_empty() {
            let attributes = attributes(content)?;
            let span = content.span();
            let is_block = if !attributes.conditions.is_empty() && content.peek(token::Brace) {
                all.extend(items(content)?.into_iter().map(|mut item| {
                    item.attributes.conditions.extend(attributes.conditions.iter().cloned());
                    item
                }));
                true
            } else if keyword(content, "absent") {
                all.extend(names(content)?.into_iter().map(|name| absent(name, attributes.clone())));
                false
            } else {
                let kind = item(content)?;
                let is_block = matches!(kind, ItemKind::If(..) | ItemKind::Case(_));
                all.push(Item { attributes, span, kind });
                is_block
            };
            if !(punct(content, ",") || punct(content, ";") || is_block || content.is_empty()) {
                return Err(content.error("expected `,` or `;`"));
            }
        }
        Ok(all)
    })
}

fn names(input: ParseStream<'_>) -> Result<Vec<Ident>> {
    let mut names = vec![word(input)?];
    while punct(input, ",") {
        names.push(word(input)?);
    }
    Ok(names)
}

/// A field without bits, of the type `none`.
fn absent(name: Ident, attributes: Attributes) -> Item {
    let span = name.span();
    let ty = Term { span, kind: TermKind::Name(Reference { name: Ident::new("none", span), arguments: Vec::new() }) };
    let field = Field::plain(Bits { span, pieces: Vec::new(), copy: None }, name, None, ty);
    Item { attributes, span, kind: ItemKind::Field(field.into()) }
}

fn item(input: ParseStream<'_>) -> Result<ItemKind> {
    let Some(first) = peek_word(input).filter(|first| first.starts_with(char::is_lowercase)) else {
        return placed(input);
    };
    let head = word(input)?;
    Ok(match first.as_str() {
        "use" => ItemKind::Use(reference(input)?),
        "shared" => ItemKind::Shared(bits(input)?, string(input)?),
        "fix" => ItemKind::Fix(word(input)?, expect(input, "=").and_then(|()| atom(input))?),
        "rule" => ItemKind::Rule(expression(input)?, string(input)?),
        "when" => ItemKind::When(expression(input)?, input.peek(syn::LitStr).then(|| string(input)).transpose()?),
        "lossy" => ItemKind::Lossy(expression(input)?),
        "reads" | "writes" | "updates" => {
            let names = names(input)?;
            let role = match first.as_str() {
                "reads" => Role::Read,
                "writes" => Role::Write,
                _ => Role::Update,
            };
            let from = keyword(input, "from").then(|| expression(input)).transpose()?;
            let covers = keyword(input, "covers").then(|| expression(input)).transpose()?;
            ItemKind::Implicit(Implicit { role, names, from, covers, when: condition(input)? })
        }
        "keeps" => ItemKind::Keeps(word(input)?, condition(input)?),
        "predicated" => ItemKind::Predicated(condition(input)?),
        "indexes" => ItemKind::Indexes(word(input)?),
        "accumulates" => ItemKind::Accumulates(word(input)?),
        "flow" => ItemKind::Flow(word(input)?, condition(input)?),
        "if" => {
            let condition = atom(input)?;
            let then = items(input)?;
            let otherwise = match keyword(input, "else") {
                true if input.peek(token::Brace) => items(input)?,
                true => vec![Item { attributes: Attributes::default(), span: input.span(), kind: item(input)? }],
                false => Vec::new(),
            };
            ItemKind::If(condition, then, otherwise)
        }
        "require" => ItemKind::Require(atom(input)?),
        "is" => ItemKind::Is(word(input)?, punct(input, "=").then(|| atom(input)).transpose()?, condition(input)?),
        "builder" => ItemKind::Builder(string(input)?),
        "syntax" => ItemKind::Text(None, pieces(input)?),
        "text" => ItemKind::Text(Some(word(input)?), expect(input, "=").and_then(|()| pieces(input))?),
        "case" => {
            let name = peek_word(input).filter(|name| name != "given").map(|_| word(input)).transpose()?;
            let given = keyword(input, "given").then(|| atom(input)).transpose()?;
            ItemKind::Case(Case { name, given, items: items(input)? })
        }
        _ => {
            return Err(syn::Error::new(
                head.span(),
                "expected bits, as in `0..6 => name: Type`, or an item such as `rule` or `syntax`",
            ));
        }
    })
}

fn condition(input: ParseStream<'_>) -> Result<Option<Expression>> {
    keyword(input, "if").then(|| expression(input)).transpose()
}

fn bits(input: ParseStream<'_>) -> Result<Bits> {
    let mut bits = Bits { span: input.span(), pieces: Vec::new(), copy: None };
    while bits.pieces.is_empty() || punct(input, "++") || punct(input, "|") {
        let literal = input.cursor().literal().map(|(literal, _)| literal.to_string()).unwrap_or_default();
        bits.pieces.push(if let Some(digits) = literal.strip_prefix("0b") {
            input.parse::<LitInt>()?;
            BitPiece::Constant(digits.chars().rev().filter(char::is_ascii_digit).map(|digit| digit == '1').collect())
        } else {
            let inverted = punct(input, "!");
            let start = atom(input)?;
            let end = if !input.peek3(Token![=>]) && punct(input, "..=") {
                let last = atom(input)?;
                let one = Term { span: last.span, kind: TermKind::Integer(1) };
                Some(Term { span: last.span, kind: TermKind::Binary(Operator::Add, last.into(), one.into()) })
            } else {
                punct(input, "..").then(|| atom(input)).transpose()?
            };
            BitPiece::Range { inverted, start, end }
        });
    }
    Ok(bits)
}

fn copied_bits(input: ParseStream<'_>) -> Result<Bits> {
    let first = bits(input)?;
    Ok(Bits { copy: punct(input, "&").then(|| bits(input).map(Box::new)).transpose()?, ..first })
}

fn placed(input: ParseStream<'_>) -> Result<ItemKind> {
    let bits = if punct(input, "..") { None } else { Some(copied_bits(input)?) };
    expect(input, "=>")?;
    let is_field = input.peek2(Token![:]) && !input.peek2(Token![::]);
    if let Some(kind) = ["reserved", "ignored"].into_iter().find(|it| !is_field && keyword(input, it)) {
        return Ok(ItemKind::Unused { bits, ignored: kind == "ignored" });
    }
    let bits = bits.ok_or_else(|| input.error("the rest of the bits can only be `reserved` or `ignored`"))?;
    if !is_field {
        return Ok(if keyword(input, "opcode") {
            ItemKind::Opcode(bits)
        } else {
            ItemKind::Number(bits, atom(input)?)
        });
    }
    let name = word(input)?;
    expect(input, ":")?;
    let roles = [("read", Role::Read), ("write", Role::Write), ("update", Role::Update)];
    let role = roles.into_iter().find(|it| keyword(input, it.0)).map(|it| it.1);
    let mut field = Field::plain(bits, name, role, term(input)?);
    loop {
        if punct(input, "=") {
            field.default = Some(atom(input)?);
        } else if keyword(input, "warn") {
            field.warning = Some(inside(input, Delimiter::Parenthesis, string)?);
        } else if keyword(input, "clears") {
            field.clears = Some(inside(input, Delimiter::Parenthesis, self::bits)?);
        } else if keyword(input, "given") {
            field.given = Some(expression(input)?);
        } else if keyword(input, "covers") {
            field.covers = Some(expression(input)?);
        } else if keyword(input, "from") {
            field.from = Some(expression(input)?);
        } else if keyword(input, "counts") {
            field.counts = Some((inside(input, Delimiter::Parenthesis, word)?, condition(input)?));
        } else {
            let flags = [
                ("named", &mut field.named),
                ("loose", &mut field.loose),
                ("view", &mut field.view),
                ("hidden", &mut field.hidden),
                ("unused", &mut field.unused),
                ("address", &mut field.address),
            ];
            let found = flags.into_iter().find(|it| keyword(input, it.0));
            match found {
                Some((_, flag)) => *flag = true,
                None => return Ok(ItemKind::Field(field.into())),
            }
        }
    }
}
