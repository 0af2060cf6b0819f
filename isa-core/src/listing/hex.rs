//! Reads bytes that are written in hex.
//!
//! Few programs need it, so every function is `#[inline]`, which leaves its compilation to those that do.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::characters;
use super::diagnostic::{Diagnostic, locate};

/// The bytes that a text spells in hex.
///
/// With a `word_size` of 1 it reads bytes in memory order: `4101`, `41 01`, `0x41,0x01` or `[0x41,0x01]`.
/// With 4 or 8 it reads the little-endian words that listings show: `F4000141 0E012345`.
///
/// # Errors
/// If something is not hex, or is not a whole number of bytes or words.
#[inline]
pub fn read_hex(text: &str, word_size: usize) -> Result<Vec<u8>, Diagnostic> {
    let located = |mut error: Diagnostic| {
        locate(core::slice::from_mut(&mut error), text, &crate::module::Expansion::NONE);
        error
    };
    let plain = characters::plain(text).map_err(located)?;
    let mut bytes = Vec::with_capacity(text.len() / 2);
    let mut start = 0;
    for token in
        plain.as_deref().unwrap_or(text).split(|c: char| c.is_ascii_whitespace() || matches!(c, ',' | '[' | ']'))
    {
        let span = start..start + token.len();
        start = span.end + 1;
        read_token(token, word_size, &mut bytes).map_err(|message| located(Diagnostic::new(span, message)))?;
    }
    Ok(bytes)
}

#[inline]
fn read_token(token: &str, word_size: usize, bytes: &mut Vec<u8>) -> Result<(), String> {
    // nvdisasm shows its words inside comments.
    if token.is_empty() || (word_size > 1 && matches!(token, "/*" | "*/")) {
        return Ok(());
    }
    let number = token.strip_prefix("0x").or_else(|| token.strip_prefix("0X"));
    let digits = number.unwrap_or(token);
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_hexdigit()) {
        return Err("expected hex digits".into());
    }
    if number.is_none() && word_size == 1 {
        if !digits.len().is_multiple_of(2) {
            return Err("a byte takes two hex digits, and their number here is odd".into());
        }
        let value = |digit: u8| (digit & 15) + 9 * (digit >> 6);
        bytes.extend(digits.as_bytes().as_chunks().0.iter().map(|&[high, low]| value(high) << 4 | value(low)));
        return Ok(());
    }
    let fits = if number.is_some() { digits.len() <= 2 * word_size } else { digits.len() == 2 * word_size };
    let word = u128::from_str_radix(digits, 16).ok().filter(|_| fits).map(u128::to_le_bytes);
    bytes.extend_from_slice(word.as_ref().and_then(|word| word.get(..word_size)).ok_or_else(|| match word_size {
        1 => "this number is wider than a byte; to read words, give their size".into(),
        _ => format!("a word of {word_size} bytes takes {} hex digits", 2 * word_size),
    })?);
    Ok(())
}
