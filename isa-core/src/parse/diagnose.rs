//! Turning a failed parse into a message.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::Write;
use core::ops::Range;

use isa_tables::*;

use super::ParseError;
use crate::declared::Isa;
use crate::operand::{CUT_DOUBLE, nearest_uncut, write_context};
use crate::text::{Cause, Failure, is_word};

/// Quotes input, cut short and with control characters escaped.
#[inline]
fn quote(text: &str) -> String {
    let shown: String = text.chars().take(48).flat_map(char::escape_debug).collect();
    format!("`{}{}`", shown.replace("\\\"", "\""), if text.chars().count() > 48 { "…" } else { "" })
}

/// The edit distance, unless it is more than `limit`. The libraries that have one need `std`.
#[inline]
fn distance(a: &[u8], b: &[u8], limit: usize, row: &mut Vec<usize>) -> Option<usize> {
    row.clear();
    row.extend(0..=b.len());
    for (i, x) in a.iter().enumerate() {
        let mut diagonal = core::mem::replace(&mut row[0], i + 1);
        let mut least = i + 1;
        for (j, y) in b.iter().enumerate() {
            let best = (diagonal + usize::from(!x.eq_ignore_ascii_case(y))).min(row[j] + 1).min(row[j + 1] + 1);
            (diagonal, least) = (core::mem::replace(&mut row[j + 1], best), least.min(best));
        }
        if least > limit {
            return None;
        }
    }
    Some(row[b.len()]).filter(|&distance| distance <= limit)
}

fn suggest<'a>(message: &mut String, word: &str, known: impl Iterator<Item = &'a str>) {
    // Any two short words are alike, and a number is no slip for another.
    let is_name = |word: &str| word.len() > 2 && !word.starts_with(|first: char| first.is_ascii_digit());
    let limit = ((word.len() + 1) / 3).min(3);
    let near = known.filter(|it| is_name(word) && is_name(it) && it.len().abs_diff(word.len()) <= limit);
    let mut best = None;
    let mut row = Vec::new();
    for name in near {
        let limit = best.map_or(limit, |(least, _)| least - 1);
        if let Some(found @ 1..) = distance(word.as_bytes(), name.as_bytes(), limit, &mut row) {
            best = Some((found, name));
        }
    }
    if let Some((_, name)) = best {
        let _ = write!(message, "; did you mean `{name}`?");
    }
}

#[cold]
#[inline]
pub(super) fn unknown_mnemonic(isa: &'static Isa, text: &str, span: Range<usize>) -> ParseError {
    let word = &text[span.clone()];
    if word.is_empty() {
        return ParseError { span: 0..text.len(), message: "expected an instruction".into() };
    }
    let others: Vec<&str> = isa
        .siblings
        .iter()
        .filter(|it| it.1.split(' ').any(|other| other.eq_ignore_ascii_case(word)))
        .map(|it| it.0)
        .collect();
    let mut message = format!("{} has no instruction {}", isa.name, quote(word));
    match &others[..] {
        [] => {
            let mut spellings = Vec::from_iter(isa.spellings());
            spellings.sort_unstable();
            suggest(&mut message, word, spellings.into_iter());
        }
        [only] => _ = write!(message, "; it exists on {only}"),
        [first @ .., last] => _ = write!(message, "; it exists on {} and {last}", first.join(", ")),
    }
    ParseError { span, message }
}

/// Every word that the steps can read.
#[inline]
fn vocabulary(steps: List<Step>, words: &mut Vec<&'static str>) {
    for step in steps.iter() {
        match step {
            Step::Text(text) => words.push(text.as_str()),
            Step::Mnemonic | Step::Field(..) => {}
            Step::Optional(group) | Step::Flag(group) => vocabulary(group.steps(), words),
            Step::Choice(alternatives) => alternatives.iter().for_each(|it| vocabulary(it.steps(), words)),
            Step::AnyOrder(all) => all.iter().for_each(|item| vocabulary(item.steps(), words)),
            Step::Bracketed(list) => list.items().iter().for_each(|item| vocabulary(item.steps(), words)),
            Step::Assume(_) => {}
            Step::Usual(stretch) => vocabulary(stretch.steps(), words),
            Step::Glued(steps) => vocabulary(steps, words),
        }
    }
}

/// Every word that a frame's fields can read.
#[inline]
fn frame_vocabulary(frame: Frame, words: &mut Vec<&'static str>) {
    let mut types: Vec<Type> = frame.fields().iter().map(|field| field.ty()).collect();
    while let Some(ty) = types.pop() {
        match ty.kind() {
            Kind::Modifier(group) => words.extend(group.members.iter().map(Name::spelling)),
            Kind::Register(it, _) => words.extend(it.file.names.iter().map(Name::spelling)),
            Kind::Union(alternatives) => types.extend(alternatives.iter()),
            Kind::Layout(_, cases) => cases.iter().for_each(|case| {
                vocabulary(case.steps(), words);
                frame_vocabulary(case.frame(), words);
            }),
            _ => {}
        }
    }
}

#[cold]
#[inline]
pub(super) fn failure(isa: &'static Isa, text: &str, mnemonic: Range<usize>, failure: Failure) -> ParseError {
    let floor = |at: usize| (0..=at.min(text.len())).rev().find(|&at| text.is_char_boundary(at)).unwrap_or(0);
    let start = floor(failure.start);
    let rest = &text[start..];
    let token =
        rest.char_indices().skip(1).find(|it| it.1.is_whitespace() || it.1 == ',').map_or(rest.len(), |it| it.0);
    let end = if failure.end > start { floor(failure.end) } else { start + token };
    let found = if start == end { "the end of the line".into() } else { quote(&text[start..end]) };
    let mut message = match failure.cause {
        Cause::End => format!("{found} is not expected here"),
        Cause::Text(wanted) if wanted.as_str().trim() == "," && start == end => "an operand is missing".into(),
        Cause::Text(wanted) if wanted.as_str().trim().is_empty() => format!("expected a blank before {found}"),
        Cause::Text(wanted) => format!("expected `{}`, found {found}", wanted.as_str().trim()),
        Cause::Expected(field) => format!("`{}` {}; found {found}", field.name(), field.expected()),
        Cause::Unfit(Some(field)) => format!("`{}` cannot be {found}: it {}", field.name(), field.expected()),
        Cause::Unfit(None) => format!("{found} does not fit here"),
        Cause::Context(field, needed) => {
            let mut message = String::new();
            let _ = write_context(&mut message, field.name(), needed, field.expected().contains("<_>"));
            message
        }
        Cause::Message(message) => message.into(),
        Cause::CutDouble(value) => format!("{CUT_DOUBLE}; the nearest that fits is {:?}", nearest_uncut(value)),
    };
    if matches!(failure.cause, Cause::End | Cause::Text(_) | Cause::Expected(_)) {
        let is_gap = |c: char| !(c.is_ascii() && is_word(c as u8));
        let mut words = Vec::new();
        for index in isa.forms_named(&text[mnemonic]).into_iter().flat_map(List::iter) {
            let shape = isa.form(index).shape();
            vocabulary(shape.template(), &mut words);
            frame_vocabulary(shape.frame(), &mut words);
        }
        let word = text[start..end].split(is_gap).find(|word| !word.is_empty()).unwrap_or_default();
        if words.iter().flat_map(|text| text.split(is_gap)).all(|known| !known.eq_ignore_ascii_case(word)) {
            suggest(&mut message, word, words.iter().flat_map(|text| text.split(is_gap)));
        }
    }
    ParseError { span: start..end, message }
}
