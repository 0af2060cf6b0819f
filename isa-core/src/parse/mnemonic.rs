//! Finding the mnemonic in a line.

use core::ops::Range;

use crate::text::{is_word, run_length};

/// A line of more words than this does not have its mnemonic after them.
const MAX_WORDS: usize = 16;

/// The word that is likeliest to be the mnemonic.
#[inline]
pub(super) fn usual(text: &[u8]) -> Option<Range<usize>> {
    after_guard(text).map(|start| word_at(text, start))
}

/// All others that could be, in order.
#[inline]
pub(super) fn others(text: &[u8], usual: Option<Range<usize>>) -> impl Iterator<Item = Range<usize>> {
    let starts = (0..text.len()).filter(|&at| is_word(text[at]) && (at == 0 || !is_word(text[at - 1])));
    starts.take(MAX_WORDS).map(|start| word_at(text, start)).filter(move |word| Some(word) != usual.as_ref())
}

#[inline(always)]
fn word_at(text: &[u8], start: usize) -> Range<usize> {
    start..start + run_length(&text[start..], *b"_")
}

/// Where the first word starts that is outside brackets and does not follow `@`.
#[inline]
fn after_guard(text: &[u8]) -> Option<usize> {
    if is_word(*text.first()?) {
        return Some(0);
    }
    let mut depth = 0_usize;
    let mut in_guard = false;
    for (at, &byte) in text.iter().enumerate() {
        match byte {
            b'(' | b'[' => depth += 1,
            b')' | b']' => depth = depth.saturating_sub(1),
            b'@' => in_guard = true,
            b' ' | b'\t' => in_guard &= matches!(text[..at].last(), Some(b'@' | b'!')),
            _ if depth == 0 && !in_guard && is_word(byte) => return Some(at),
            _ => {}
        }
    }
    None
}
