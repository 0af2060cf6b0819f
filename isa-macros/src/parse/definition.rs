//! The items at the top level.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use syn::parse::ParseStream;
use syn::{Error, Ident, LitInt, LitStr, Result, Token, token};

use super::item::items;
use super::term::{angled, atom, reference, term};
use super::{attributes, commas, expect, keyword, number, peek_word, punct, spelling, string, word};
use crate::ast::*;

const PARENS: Delimiter = Delimiter::Parenthesis;

/// Far more than any modifier group has.
const MAX_SERIES: i128 = 4096;

pub fn top_level(input: ParseStream<'_>, all: &mut Declarations) -> Result<()> {
    let attributes: Attributes = attributes(input)?;
    let first: String = peek_word(input).ok_or_else(|| input.error("expected a declaration"))?;
    if first == "compaction" {
        let error: Error = Error::new(word(input)?.span(), "an ISA has at most one compaction");
        return all.compaction.replace(super::compaction::compaction(input)?).map_or(Ok(()), |_| Err(error));
    }
    if !["target", "syntax", "mark", "let", "modifier", "register", "layout", "custom", "format", "family"]
        .contains(&&*first)
    {
        let format: Reference = reference(input)?;
        all.tables.push(Table { attributes, format, lines: commas(input, Delimiter::Brace, line)? });
        return Ok(());
    }
    word(input)?;
    let name: Ident = word(input)?;
    match first.as_str() {
        "target" => all.targets.push(target(input, attributes.doc, name)?),
        "syntax" => all.syntaxes.push(syntax(input, attributes.doc, name)?),
        "mark" => {
            let group: Option<Ident> = punct(input, ":").then(|| word(input)).transpose()?;
            all.marks.push(Mark { doc: attributes.doc, name, group });
        }
        _ => {
            let parameter =
                |input: ParseStream<'_>| Ok((word(input)?, punct(input, "=").then(|| term(input)).transpose()?));
            let parameters: Vec<(Ident, Option<Term>)> = angled(input, parameter)?;
            all.definitions.push(Definition { attributes, name, parameters, body: body(input, &first)? });
        }
    }
    if input.is_empty() { Ok(()) } else { expect(input, ";") }
}

fn body(input: ParseStream<'_>, kind: &str) -> Result<Body> {
    let width = || expect(input, ":").and_then(|()| atom(input));
    Ok(match kind {
        "let" => Body::Alias(expect(input, "=").and_then(|()| term(input))?),
        "modifier" => {
            let width: Term = width()?;
            Body::Modifier { width, members: commas(input, Delimiter::Brace, members)?.into_iter().flatten().collect() }
        }
        "register" => Body::Register(register_file(input)?),
        "layout" => Body::Layout { width: width()?, items: items(input)? },
        "custom" => {
            let width: Term = width()?;
            expect(input, "=")?;
            let mut path: TokenStream = TokenStream::new();
            while !keyword(input, "accepts") {
                path.extend([input.parse::<TokenTree>().map_err(|_| input.error("expected `accepts(…)`"))?]);
            }
            Body::Custom { width, path, accepts: commas(input, PARENS, word)? }
        }
        "format" => Body::Format { size: input.peek(Token![:]).then(width).transpose()?, items: items(input)? },
        _ => Body::Family(commas(input, Delimiter::Brace, |input| {
            let (attributes, format): (Attributes, Reference) = (attributes(input)?, reference(input)?);
            let offset: Option<Term> = punct(input, "+").then(|| atom(input)).transpose()?;
            Ok(Encoding { attributes, format, offset, suffix: spelling(input)? })
        })?),
    })
}

fn target(input: ParseStream<'_>, doc: String, name: Ident) -> Result<Target> {
    expect(input, "=")?;
    let mut target: Target = Target { doc, name, text: string(input)?, tags: Vec::new(), padding: Vec::new() };
    loop {
        if keyword(input, "tags") {
            target.tags = commas(input, PARENS, word)?;
        } else if keyword(input, "padding") {
            target.padding = commas(input, PARENS, number)?;
        } else {
            return Ok(target);
        }
    }
}

fn strings<const N: usize>(input: ParseStream<'_>) -> Result<[String; N]> {
    let error: Error = input.error(format!("expected {N} strings"));
    commas(input, PARENS, string)?.try_into().map_err(|_| error)
}

impl Syntax {
    /// A syntax with no options.
    pub fn plain(name: Ident, text: String) -> Self {
        let (doc, terminator, separator, negation, label, comments) = Default::default();
        Self {
            doc,
            name,
            text,
            comments,
            terminator,
            separator,
            negation,
            label,
            optional_commas: false,
            expressions: false,
            encoding_comments: false,
        }
    }
}

fn syntax(input: ParseStream<'_>, doc: String, name: Ident) -> Result<Syntax> {
    expect(input, "=")?;
    let mut syntax: Syntax = Syntax { doc, ..Syntax::plain(name, string(input)?) };
    while peek_word(input).is_some() {
        let option: Ident = word(input)?;
        match option.to_string().as_str() {
            "comments" => syntax.comments = commas(input, PARENS, string)?,
            "terminator" => [syntax.terminator] = strings(input)?,
            "separator" => [syntax.separator] = strings(input)?,
            "negation" => [syntax.negation] = strings(input)?,
            "label" => syntax.label = strings(input)?,
            "optional_commas" => syntax.optional_commas = true,
            "expressions" => syntax.expressions = true,
            "encoding_comments" => syntax.encoding_comments = true,
            _ => return Err(Error::new(option.span(), "a syntax has no such option")),
        }
    }
    Ok(syntax)
}

fn series(input: ParseStream<'_>) -> Result<(Ident, Vec<i128>)> {
    let variable: Ident = word(input)?;
    input.parse::<Token![in]>()?;
    if input.peek(token::Bracket) {
        return Ok((variable, commas(input, Delimiter::Bracket, number)?));
    }
    let first: i128 = number::<u32>(input)?.into();
    expect(input, "..")?;
    let end: i128 = i128::from(punct(input, "=")) + i128::from(number::<u32>(input)?);
    let step: std::num::NonZeroUsize =
        if keyword(input, "step") { number(input)? } else { std::num::NonZeroUsize::MIN };
    if end - first > MAX_SERIES {
        return Err(Error::new(variable.span(), format!("a series has at most {MAX_SERIES} values")));
    }
    Ok((variable, (first..end).step_by(step.get()).collect()))
}

fn members(input: ParseStream<'_>) -> Result<Vec<Member>> {
    let outer: Attributes = attributes(input)?;
    if !keyword(input, "for") {
        return Ok(vec![member(input, outer, Vec::new())?]);
    }
    let mut variables: Vec<(Ident, Vec<i128>)> = vec![series(input)?];
    while punct(input, ",") {
        variables.push(series(input)?);
    }
    if variables.iter().fold(1, |size: i128, it| size.saturating_mul(it.1.len() as i128)) > MAX_SERIES {
        return Err(Error::new(variables[0].0.span(), format!("a series has at most {MAX_SERIES} values")));
    }
    commas(input, Delimiter::Brace, |input| member(input, outer.clone(), variables.clone()))
}

fn member(input: ParseStream<'_>, attributes: Attributes, series: Vec<(Ident, Vec<i128>)>) -> Result<Member> {
    let name: LitStr = if input.peek(LitStr) {
        input.parse()?
    } else {
        word(input).map(|it| LitStr::new(&it.to_string(), it.span()))?
    };
    let code: Option<Term> = punct(input, "=").then(|| atom(input)).transpose()?;
    let spelling: Spelling = spelling(input)?;
    let given: Option<Term> = keyword(input, "given").then(|| atom(input)).transpose()?;
    Ok(Member { attributes, series, name, code, spelling, given })
}

fn register_file(input: ParseStream<'_>) -> Result<RegisterFile> {
    let mut file: RegisterFile = RegisterFile { prefix: spelling(input)?, align: 1, ..RegisterFile::default() };
    if input.peek(LitInt) {
        let error: Error = input.error("registers are numbered from 0, and a file has at most 4096");
        let first: u16 = number(input)?;
        expect(input, "..")?;
        file.numbered = Some(number(input)?).filter(|&end| first == 0 && end <= 4096).ok_or(error)?;
    }
    loop {
        if keyword(input, "align") {
            let error: Error = input.error("an alignment is a power of two");
            file.align =
                Some(super::inside(input, PARENS, number::<u8>)?).filter(|it| it.is_power_of_two()).ok_or(error)?;
        } else if keyword(input, "range") {
            file.range = Some(strings(input)?);
        } else if keyword(input, "macro") {
            file.macro_name = Some(word(input)?);
        } else {
            break;
        }
    }
    if input.peek(token::Brace) {
        file.names = commas(input, Delimiter::Brace, |input| {
            let (attributes, name): (Attributes, Ident) = (attributes(input)?, word(input)?);
            expect(input, "=")?;
            let index: u16 = number(input)?;
            let count: u8 = if !punct(input, "*") {
                1
            } else if keyword(input, "_") {
                0
            } else {
                number(input)?
            };
            let spelling = spelling(input)?;
            let alias = keyword(input, "as").then(|| word(input)).transpose()?;
            Ok(RegisterName { attributes, name, index, count, spelling, alias })
        })?;
    }
    Ok(file)
}

fn line(input: ParseStream<'_>) -> Result<Line> {
    let (attributes, opcode): (Attributes, Term) = (attributes(input)?, atom(input)?);
    expect(input, "=>")?;
    let instruction: Reference = reference(input)?;
    let mut spelling: Spelling = if punct(input, "=") { spelling(input)? } else { Spelling::default() };
    while keyword(input, "alias") {
        spelling.read.push(if input.peek(LitStr) { string(input)? } else { word(input)?.to_string() });
    }
    let items: Vec<Item> = if input.peek(token::Brace) { items(input)? } else { Vec::new() };
    Ok(Line { attributes, opcode, instruction, spelling, items })
}
