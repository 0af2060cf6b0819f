//! The `compaction` item.

use proc_macro2::{Delimiter, Span};
use syn::parse::ParseStream;
use syn::{Error, Ident, Result, token};

use super::{commas, expect, inside, keyword, number, peek_word, punct, word};
use crate::ast::compaction::{Bits, Block, Compaction, Condition, Mapping, Way};

type Tables = Vec<(Ident, Vec<u128>)>;

/// What follows the word `compaction`.
pub fn compaction(input: ParseStream<'_>) -> Result<Compaction> {
    expect(input, ":")?;
    let span = input.span();
    let size = number(input)?;
    if !keyword(input, "flag") {
        return Err(input.error("expected `flag`, and the bit that marks the short form"));
    }
    let flag = number(input)?;
    let mut tables = Vec::new();
    let root = block(input, span, &mut tables)?;
    Ok(Compaction { span, size, flag, tables, root })
}

fn block(input: ParseStream<'_>, span: Span, tables: &mut Tables) -> Result<Block> {
    inside(input, Delimiter::Brace, |content| {
        let mut found = Block { span, mappings: Vec::new(), cases: Vec::new() };
        while !content.is_empty() {
            let span = content.span();
            if keyword(content, "table") {
                tables.push((word(content)?, commas(content, Delimiter::Bracket, number)?));
                expect(content, ";")?;
            } else if keyword(content, "case") {
                let condition = (!content.peek(token::Brace)).then(|| condition(content)).transpose()?;
                found.cases.push((condition, block(content, span, tables)?));
            } else {
                found.mappings.push(mapping(content)?);
                if !content.is_empty() {
                    expect(content, ",")?;
                }
            }
        }
        Ok(found)
    })
}

fn condition(input: ParseStream<'_>) -> Result<Condition> {
    let places = places(input)?;
    let error = input.error("expected `in` and a list of values");
    let values = if keyword(input, "in") { commas(input, Delimiter::Bracket, number)? } else { Vec::new() };
    if values.is_empty() { Err(error) } else { Ok(Condition { places, values }) }
}

fn mapping(input: ParseStream<'_>) -> Result<Mapping> {
    let span = input.span();
    let short = bits(input)?;
    expect(input, "=>")?;
    let (way, long) = if keyword(input, "signed") {
        (Way::SignExtend, places(input)?)
    } else if peek_word(input).is_some() {
        (Way::Table(word(input)?), inside(input, Delimiter::Parenthesis, places)?)
    } else {
        (Way::Copy, places(input)?)
    };
    Ok(Mapping { span, short, way, long })
}

fn places(input: ParseStream<'_>) -> Result<Vec<Bits>> {
    let mut places = vec![bits(input)?];
    while punct(input, "|") {
        places.push(bits(input)?);
    }
    Ok(places)
}

fn bits(input: ParseStream<'_>) -> Result<Bits> {
    let mut bits = Vec::new();
    while bits.is_empty() || punct(input, "++") {
        let span = input.span();
        let start: u8 = number(input)?;
        let end = if punct(input, "..") { number(input)? } else { start.saturating_add(1) };
        bits.extend(start..end);
        if start >= end || end > 128 || bits.len() > 128 {
            return Err(Error::new(span, "expected a range of bits below 128"));
        }
    }
    Ok(bits)
}
