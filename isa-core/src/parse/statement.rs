//! What surrounds an instruction in a source: comments, notes and the marks that end it.

use alloc::string::String;

use crate::text::{SyntaxOptions, is_name_byte};

/// A text of the same length, with spaces for comments and line breaks.
#[inline]
pub(crate) fn without_comments<'a>(mut rest: &str, syntax: &SyntaxOptions, scratch: &'a mut String) -> &'a str {
    scratch.clear();
    while let Some(first) = rest.chars().next() {
        let blank = if first == '"' {
            let (string, after) = rest.split_at(string_length(rest.as_bytes()));
            scratch.push_str(string);
            rest = after;
            continue;
        } else if let Some(comment) = rest.strip_prefix("/*") {
            let Some(end) = comment.find("*/") else { break };
            end + 4
        } else if syntax.comments.iter().any(|mark| rest.starts_with(mark)) {
            rest.find('\n').unwrap_or(rest.len())
        } else {
            scratch.push(if first.is_ascii_whitespace() { ' ' } else { first });
            rest = &rest[first.len_utf8()..];
            continue;
        };
        scratch.extend(core::iter::repeat_n(' ', blank));
        rest = &rest[blank..];
    }
    scratch.push_str(rest);
    scratch
}

/// The length of the string in quotes that `text` starts with, or 1 if its line does not close it.
#[inline]
pub(crate) fn string_length(text: &[u8]) -> usize {
    let mut at = 1;
    loop {
        match text[at.min(text.len())..] {
            [] | [b'\n', ..] | [b'\\', b'\n', ..] => return 1,
            [b'"', ..] => return at + 1,
            [b'\\', ..] => at += 2,
            _ => at += 1,
        }
    }
}

/// Drops the remark that a syntax allows after an instruction.
#[inline]
pub(crate) fn without_note<'a>(text: &'a str, syntax: &SyntaxOptions) -> &'a str {
    let [open, close] = syntax.note;
    let noted = (!close.is_empty()).then(|| text.trim_ascii_end().strip_suffix(close)?.split_once(open)).flatten();
    noted.map_or(text, |(before, _)| before)
}

/// Whether a source that has this line would hand all of it, and nothing else, to the parser.
#[inline]
pub(crate) fn is_one_statement(line: &str, syntax: &SyntaxOptions) -> bool {
    let Some(body) = line.strip_suffix(syntax.terminator).map(str::trim_ascii_start) else { return false };
    let mut marks = ["/*", syntax.terminator, syntax.separator].into_iter().chain(syntax.comments.iter().copied());
    let after_name = body.bytes().position(|byte| !is_name_byte(byte)).filter(|&at| at > 0);
    let is_unusual = |it: char| it != ' ' && it != '\t' && (it.is_control() || it.is_whitespace() || it == '\u{feff}');
    !body.is_empty()
        && !body.starts_with('.')
        && after_name.is_none_or(|at| body.as_bytes()[at] != b':')
        && !body.contains(is_unusual)
        && marks.all(|mark| mark.is_empty() || !body.contains(mark))
}
