//! The items at the top level.

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use syn::ext::IdentExt;
use syn::parse::ParseStream;
use syn::{Error, Ident, LitInt, LitStr, Result, Token, token};

use super::item::items;
use super::term::{angled, atom, reference, term};
use super::{
    Enclosing, Reader, attributes, commas, conditional_list, expect, inside, keyword, number, peek_word, per_target,
    punct, spelling, string, word,
};
use crate::ast::*;
use crate::errors::suggestion;

const PARENS: Delimiter = Delimiter::Parenthesis;

/// Far more than any modifier group has.
const MAX_SERIES: i128 = 4096;

const DEFINITIONS: [&str; 8] = ["let", "enum", "modifier", "register", "layout", "custom", "format", "family"];

/// What a `types!` can hold.
const SHAREABLE: [&str; 5] = ["enum", "modifier", "register", "mark", "property"];

impl Reader<'_> {
    pub(super) fn top_level(&mut self, input: ParseStream<'_>, enclosing: &Enclosing) -> Result<()> {
        let mut attributes = attributes(input)?;
        let is_block = !attributes.conditions.is_empty() && input.peek(token::Brace);
        attributes.conditions.extend(enclosing.conditions.iter().cloned());
        let origin = enclosing.origin.clone();
        if is_block {
            self.block(input.parse::<Group>()?.stream(), &Enclosing { conditions: attributes.conditions, origin });
            return Ok(());
        }
        let span = input.span();
        let first =
            peek_word(input).ok_or_else(|| input.error("expected a declaration, such as `format` or `register`"))?;
        if origin.is_some() && !SHAREABLE.contains(&&*first) {
            return Err(Error::new(
                span,
                format!("`types!` holds only {}; put this in a `part!`", SHAREABLE.join(", ")),
            ));
        }
        if keyword(input, "extern") {
            let owner = Some(input.parse::<Group>()?.stream());
            let origin = Some(Origin { name: word(input)?.to_string(), owner });
            self.block(input.parse::<Group>()?.stream(), &Enclosing { conditions: attributes.conditions, origin });
        } else if keyword(input, "compaction") {
            if self.all.compaction.replace(super::compaction::compaction(input)?).is_some() {
                return Err(Error::new(span, "an ISA has at most one compaction; add cases to the first"));
            }
        } else if !input.peek2(Ident::peek_any) || input.peek3(token::Paren) && first.starts_with(char::is_uppercase) {
            self.all.tables.push(table(input, attributes)?);
        } else {
            self.named(input, word(input)?, attributes, origin)?;
        }
        if input.is_empty() { Ok(()) } else { expect(input, ";") }
    }

    fn named(
        &mut self,
        input: ParseStream<'_>,
        kind: Ident,
        attributes: Attributes,
        origin: Option<Origin>,
    ) -> Result<()> {
        let name = word(input)?;
        let doc = attributes.doc.clone();
        match kind.to_string().as_str() {
            "target" => self.all.targets.push(target(input, doc, name)?),
            "syntax" => self.all.syntaxes.push(syntax(input, doc, name)?),
            "tags" => {
                self.all.tags.push(name);
                while punct(input, ",") {
                    self.all.tags.push(word(input)?);
                }
            }
            "mark" => {
                let group = punct(input, ":").then(|| word(input)).transpose()?;
                let text = input.peek(LitStr).then(|| mark_text(input)).transpose()?;
                self.all.marks.push(Mark { doc, name, group, text, is_hint: attributes.hint, origin });
            }
            "property" => {
                expect(input, ":")?;
                self.all.properties.push(Property { doc, name, ty: word(input)?, origin });
            }
            kind if DEFINITIONS.contains(&kind) => {
                let parameters = angled(input, parameter)?;
                self.all.definitions.push(Definition {
                    attributes,
                    name,
                    parameters,
                    body: body(input, kind)?,
                    origin,
                });
            }
            other => {
                let known = DEFINITIONS.into_iter().chain(["target", "syntax", "tags", "mark", "property"]);
                let advice = suggestion(other, known, "instructions go in `Format { 0x01 => name }`");
                return Err(Error::new(kind.span(), format!("`{other}` does not start a declaration; {advice}")));
            }
        }
        Ok(())
    }
}

fn parameter(input: ParseStream<'_>) -> Result<Parameter> {
    let name = word(input)?;
    let ty = punct(input, ":").then(|| word(input)).transpose()?;
    Ok(Parameter { name, ty, default: punct(input, "=").then(|| term(input)).transpose()? })
}

fn mark_text(input: ParseStream<'_>) -> Result<[String; 2]> {
    let error = input.error("a mark's text has `{}` where the operand stands, as in \"|{}|\"");
    string(input)?.split_once("{}").map(|(before, after)| [before.into(), after.into()]).ok_or(error)
}

/// `Format<…> by(a, b) { [0x01, _] => name, … }`, where the columns may be left out.
fn table(input: ParseStream<'_>, attributes: Attributes) -> Result<Table> {
    let format = reference(input)?;
    let columns = if keyword(input, "by") { commas(input, PARENS, word)? } else { Vec::new() };
    let lines =
        conditional_list(input, &Vec::new(), &|input, attributes| Ok(vec![line(input, attributes, &columns)?]))?;
    Ok(Table { attributes, format, lines })
}

fn body(input: ParseStream<'_>, kind: &str) -> Result<Body> {
    let width = || expect(input, ":").and_then(|()| atom(input));
    Ok(match kind {
        "let" => Body::Alias(expect(input, "=").and_then(|()| term(input))?),
        "modifier" => {
            let width = width()?;
            Body::Modifier { width, members: conditional_list(input, &Vec::new(), &members)? }
        }
        "enum" => Body::Enum(commas(input, Delimiter::Brace, |input| Ok((attributes(input)?.doc, word(input)?)))?),
        "register" => Body::Register(register_file(input)?),
        "layout" => Body::Layout { width: width()?, items: items(input)? },
        "custom" => {
            let width = width()?;
            expect(input, "=")?;
            let mut path = TokenStream::new();
            while !keyword(input, "accepts") {
                path.extend([input.parse::<TokenTree>().map_err(|_| input.error("expected `accepts(…)`"))?]);
            }
            Body::Custom { width, path, accepts: commas(input, PARENS, word)? }
        }
        "format" => Body::Format { size: input.peek(Token![:]).then(width).transpose()?, items: items(input)? },
        _ => Body::Family(conditional_list(input, &Vec::new(), &|input, attributes| {
            let format = reference(input)?;
            let offset = punct(input, "+").then(|| atom(input)).transpose()?;
            Ok(vec![Encoding { attributes, format, offset, suffix: spelling(input)? }])
        })?),
    })
}

fn target(input: ParseStream<'_>, doc: String, name: Ident) -> Result<Target> {
    expect(input, "=")?;
    let mut target = Target { doc, name, text: string(input)?, tags: Vec::new(), padding: Vec::new() };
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
    let error = input.error(format!("expected {N} strings"));
    commas(input, PARENS, string)?.try_into().map_err(|_| error)
}

const SYNTAX_OPTIONS: &str = "comments terminator separator negation label note optional_commas expressions \
    c_expressions encoding_comments checked dialect";

fn syntax(input: ParseStream<'_>, doc: String, name: Ident) -> Result<Syntax> {
    expect(input, "=")?;
    let mut syntax = Syntax { doc, ..Syntax::plain(name, string(input)?) };
    while peek_word(input).is_some() {
        let option = word(input)?;
        match option.to_string().as_str() {
            "comments" => syntax.comments = commas(input, PARENS, string)?,
            "terminator" => [syntax.terminator] = strings(input)?,
            "separator" => [syntax.separator] = strings(input)?,
            "negation" => [syntax.negation] = strings(input)?,
            "label" => syntax.label = strings(input)?,
            "optional_commas" => syntax.optional_commas = true,
            "expressions" => syntax.expressions = true,
            "c_expressions" => syntax.c_expressions = true,
            "encoding_comments" => syntax.encoding_comments = true,
            "checked" => syntax.checked = true,
            "note" => syntax.note = strings(input)?,
            "dialect" => syntax.dialect = Some(inside(input, PARENS, |content| content.parse())?),
            other => {
                let advice = suggestion(other, SYNTAX_OPTIONS.split(' '), &format!("there are: {SYNTAX_OPTIONS}"));
                return Err(Error::new(option.span(), format!("a syntax has no option `{other}`; {advice}")));
            }
        }
    }
    Ok(syntax)
}

fn series(input: ParseStream<'_>) -> Result<(Ident, Vec<i128>)> {
    let variable = word(input)?;
    input.parse::<Token![in]>()?;
    if input.peek(token::Bracket) {
        return Ok((variable, commas(input, Delimiter::Bracket, number)?));
    }
    let first: i128 = number::<u32>(input)?.into();
    expect(input, "..")?;
    let end = i128::from(punct(input, "=")) + i128::from(number::<u32>(input)?);
    let step = if keyword(input, "step") { number(input)? } else { std::num::NonZeroUsize::MIN };
    if end - first > MAX_SERIES {
        return Err(Error::new(variable.span(), format!("a series has at most {MAX_SERIES} values")));
    }
    Ok((variable, (first..end).step_by(step.get()).collect()))
}

fn members(input: ParseStream<'_>, outer: Attributes) -> Result<Vec<Member>> {
    if !keyword(input, "for") {
        return Ok(vec![member(input, outer, Vec::new())?]);
    }
    let mut variables = vec![series(input)?];
    while punct(input, ",") {
        variables.push(series(input)?);
    }
    if variables.iter().fold(1, |size: i128, it| size.saturating_mul(it.1.len() as i128)) > MAX_SERIES {
        return Err(Error::new(variables[0].0.span(), format!("a series has at most {MAX_SERIES} values")));
    }
    commas(input, Delimiter::Brace, |input| member(input, outer.clone(), variables.clone()))
}

fn member(input: ParseStream<'_>, attributes: Attributes, series: Vec<(Ident, Vec<i128>)>) -> Result<Member> {
    let name = if input.peek(LitStr) {
        input.parse()?
    } else {
        word(input).map(|it| LitStr::new(&it.to_string(), it.span()))?
    };
    let code = punct(input, "=").then(|| atom(input)).transpose()?;
    let spelling = spelling(input)?;
    let given = keyword(input, "given").then(|| atom(input)).transpose()?;
    Ok(Member { attributes, series, name, code, spelling, given })
}

/// `on(…)`, or one value for all targets.
fn for_targets<V>(input: ParseStream<'_>, read: fn(ParseStream<'_>) -> Result<V>) -> Result<PerTarget<V>> {
    per_target(input, read)?.map_or_else(|| Ok(vec![(None, read(input)?)]), Ok)
}

fn register_file(input: ParseStream<'_>) -> Result<RegisterFile> {
    let mut file = RegisterFile { prefix: spelling(input)?, align: 1, ..RegisterFile::default() };
    if input.peek(LitInt) {
        let error = input.error(format!("registers are numbered from 0, and a file has at most {MAX_REGISTERS}"));
        let first: u16 = number(input)?;
        expect(input, "..")?;
        file.numbered = for_targets(input, number)?;
        if first != 0 || file.numbered.iter().any(|(_, end)| *end > MAX_REGISTERS) {
            return Err(error);
        }
    }
    loop {
        if keyword(input, "align") {
            let error = input.error("an alignment is a power of two");
            file.align = Some(inside(input, PARENS, number::<u8>)?).filter(|it| it.is_power_of_two()).ok_or(error)?;
        } else if keyword(input, "range") {
            file.range = Some(strings(input)?);
        } else if keyword(input, "macro") {
            file.macro_name = Some(word(input)?);
        } else {
            break;
        }
    }
    if input.peek(token::Brace) {
        file.names = conditional_list(input, &Vec::new(), &|input, attributes| {
            let name = word(input)?;
            expect(input, "=")?;
            let index = for_targets(input, number)?;
            let count = if !punct(input, "*") {
                1
            } else if keyword(input, "_") {
                0
            } else {
                number(input)?
            };
            let spelling = spelling(input)?;
            let alias = keyword(input, "as").then(|| word(input)).transpose()?;
            Ok(vec![RegisterName { attributes, name, index, count, spelling, alias }])
        })?;
    }
    Ok(file)
}

/// One opcode for each column, or `_` where the instruction does not exist.
fn opcodes(input: ParseStream<'_>, columns: &[Ident]) -> Result<Term> {
    let span = input.span();
    let all = commas(input, Delimiter::Bracket, atom)?;
    if all.len() != columns.len() {
        let message = format!("expected {} opcodes, one for each name in `by(…)`, with `_` for none", columns.len());
        return Err(Error::new(span, message));
    }
    let present = columns.iter().cloned().map(Some).zip(all).filter(|(_, term)| !matches!(term.kind, TermKind::Any));
    Ok(Term { span, kind: TermKind::On(present.collect()) })
}

fn alias(input: ParseStream<'_>) -> Result<String> {
    if input.peek(LitStr) { string(input) } else { Ok(word(input)?.to_string()) }
}

fn line(input: ParseStream<'_>, attributes: Attributes, columns: &[Ident]) -> Result<Line> {
    let opcode = if input.peek(token::Bracket) { opcodes(input, columns)? } else { atom(input)? };
    expect(input, "=>")?;
    let instruction = reference(input)?;
    let spelling = if punct(input, "=") { for_targets(input, spelling)? } else { Vec::new() };
    let mut aliases = Vec::new();
    while keyword(input, "alias") {
        aliases.push(for_targets(input, alias)?);
    }
    let items = if input.peek(token::Brace) { items(input)? } else { Vec::new() };
    Ok(Line { attributes, opcode, instruction, spelling, aliases, items })
}
