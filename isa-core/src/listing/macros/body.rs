//! The text of a macro or of a loop, and how its arguments are put in.

use alloc::collections::BTreeMap;
use alloc::string::String;
use core::fmt::Write;

use crate::text::is_name_byte;

/// What a body's names stand for.
pub(super) struct Substitution<'a> {
    /// The index of each parameter.
    pub names: &'a BTreeMap<String, usize>,
    pub values: &'a [&'a str],
    /// For `\@`: how many macros have been called before.
    pub calls: Option<usize>,
    /// For `\+`: how often this body has been used before.
    pub turn: usize,
    /// Whether a parameter needs no backslash, and `&` may end it.
    pub is_alternate: bool,
}

impl Substitution<'_> {
    /// Appends a body to `out`. It stops once that has more than `most` bytes.
    #[inline]
    pub fn apply(&self, mut body: &str, out: &mut String, most: usize) {
        let may_start = |byte: u8| byte == b'\\' || self.is_alternate && is_name_byte(byte);
        while let Some(at) = body.bytes().position(may_start).filter(|_| out.len() <= most) {
            out.push_str(&body[..at]);
            body = self.one(&body[at..], out);
        }
        out.push_str(body);
    }

    /// Replaces what `text` starts with, and returns the rest.
    #[inline]
    fn one<'t>(&self, text: &'t str, out: &mut String) -> &'t str {
        let number = [(r"\@", self.calls), (r"\+", Some(self.turn))];
        if let Some((rest, number)) = number.into_iter().find_map(|(mark, number)| text.strip_prefix(mark).zip(number))
        {
            let _ = write!(out, "{number}");
            return rest;
        }
        if let Some(rest) = text.strip_prefix(r"\()") {
            return rest;
        }
        let start = usize::from(text.starts_with('\\'));
        let (written, rest) = text.split_at(start + text[start..].bytes().take_while(|&it| is_name_byte(it)).count());
        let value = self.names.get(&written[start..]).map(|&index| self.values[index]);
        out.push_str(value.unwrap_or(written));
        rest.strip_prefix('&').filter(|_| self.is_alternate && (start == 1 || value.is_some())).unwrap_or(rest)
    }
}
