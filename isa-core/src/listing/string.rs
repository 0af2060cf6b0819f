//! Strings in quotes, with the escapes of GNU assemblers.

use alloc::vec::Vec;
use core::fmt;

/// The bytes of the string that `text` starts with, and its length in the text.
#[inline]
pub(super) fn quoted(text: &str) -> Result<(Vec<u8>, usize), &'static str> {
    let text = text.as_bytes();
    let mut bytes = Vec::new();
    let mut at = 1;
    let digits = |from: usize, radix: u32, most: usize| {
        let digits = text[from..].iter().take(most).map_while(|&byte| char::from(byte).to_digit(radix));
        digits.fold((0_u32, from), |(value, end), digit| (value.saturating_mul(radix).saturating_add(digit), end + 1))
    };
    loop {
        let (value, next) = match text[at.min(text.len())..] {
            [] | [b'\n', ..] => return Err("a quote is never closed"),
            [b'"', ..] => return Ok((bytes, at + 1)),
            [b'\\', b'0'..=b'7', ..] => digits(at + 1, 8, 3),
            [b'\\', b'x' | b'X', digit, ..] if digit.is_ascii_hexdigit() => digits(at + 2, 16, usize::MAX),
            [b'\\', letter, ..] => match b"btnfr\"\\".iter().position(|&known| known == letter) {
                Some(index) => (b"\x08\t\n\x0c\r\"\\"[index].into(), at + 2),
                None => return Err("the string has an escape that is not known"),
            },
            [byte, ..] => (byte.into(), at + 1),
        };
        bytes.push(u8::try_from(value).map_err(|_| "an escape in the string is more than a byte")?);
        at = next;
    }
}

/// Bytes as a string that a source can have. Only printable ASCII stays as it is.
#[derive(Clone, Copy, Debug)]
pub struct Quoted<'a>(pub &'a [u8]);

impl fmt::Display for Quoted<'_> {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("\"")?;
        for &byte in self.0 {
            match byte {
                b'"' | b'\\' => write!(f, "\\{}", char::from(byte)),
                b' '..=b'~' => write!(f, "{}", char::from(byte)),
                _ => write!(f, "\\{byte:03o}"),
            }?;
        }
        f.write_str("\"")
    }
}
