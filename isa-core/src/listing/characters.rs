//! The characters that editors and web pages put into a source.

use alloc::format;
use alloc::string::String;

use super::Diagnostic;

/// Replaces each unusual blank by as many spaces as it has bytes, so that spans still hold. `None` if there
/// is none.
///
/// A line end other than LF and CRLF is an error, because a comment would hide the line after it.
#[inline]
pub(super) fn plain(source: &str) -> Result<Option<String>, Diagnostic> {
    let is_unusual = |byte: u8| (byte as i8) < 0x20 && byte != b'\n' && byte != b'\t';
    if !source.as_bytes().chunks(4096).any(|block| block.iter().fold(false, |any, &byte| any | is_unusual(byte))) {
        return Ok(None);
    }
    let mut plain = String::with_capacity(source.len());
    for (at, character) in source.char_indices() {
        let span = at..at + character.len_utf8();
        let name = match character {
            '\0' => return Err(Diagnostic::new(span, "this is not text: it has a zero byte")),
            '\r' if !matches!(source.as_bytes().get(span.end), None | Some(b'\n' | b'\r')) => "a carriage return alone",
            '\u{b}' => "a vertical tab",
            '\u{85}' => "U+0085",
            '\u{2028}' => "U+2028",
            '\u{2029}' => "U+2029",
            _ if !character.is_ascii() && character.is_whitespace() || matches!(character, '\u{feff}' | '\u{200b}') => {
                plain.push_str(&"   "[..span.len()]);
                continue;
            }
            _ => {
                plain.push(character);
                continue;
            }
        };
        return Err(Diagnostic::new(span, format!("{name} is not read as a line end; save the text with LF or CRLF")));
    }
    Ok((plain != source).then_some(plain))
}
