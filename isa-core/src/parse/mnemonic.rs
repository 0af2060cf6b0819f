//! Finding the mnemonic in a line.

use core::ops::Range;

use crate::text::is_word;

/// A line of more words than this does not have its mnemonic after them.
const MAX_WORDS: usize = 16;

/// The words that could be the mnemonic. The likeliest comes first, and then all others in order.
#[inline]
pub(super) fn candidates(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let usual = after_guard(text).map(|start| word_at(text, start));
    let starts = (0..text.len()).filter(|&at| is_word(text[at]) && (at == 0 || !is_word(text[at - 1])));
    let others = starts.take(MAX_WORDS).map(|start| word_at(text, start));
    usual.clone().into_iter().chain(others.filter(move |word| Some(word) != usual.as_ref()))
}

#[inline]
fn word_at(text: &[u8], start: usize) -> Range<usize> {
    start..start + text[start..].iter().take_while(|&&byte| is_word(byte)).count()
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
