//! The buffer that one instruction is printed into.

use core::fmt;

use isa_tables::{Literal, Name, Style};

/// Far more than the longest instruction of any target needs.
const CAPACITY: usize = 1024;

/// The text of one instruction, on the stack. A [`Custom`](crate::Custom) type prints into it.
pub struct Text {
    bytes: [u8; CAPACITY],
    len: usize,
    pub(crate) exact: bool,
    /// Whether to print as the vendor's disassembler does, where that differs from its assembler.
    pub(crate) listed: bool,
    pub(crate) lossy: bool,
    /// Whether it may read differently at another address.
    pub(crate) is_placed: bool,
}

impl Text {
    pub(crate) const fn new() -> Self {
        Self { bytes: [0; CAPACITY], len: 0, exact: false, listed: false, lossy: false, is_placed: false }
    }

    #[inline]
    pub(crate) fn clear(&mut self) {
        (self.len, self.lossy, self.is_placed) = (0, false, false);
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub(crate) fn truncate(&mut self, len: usize) {
        self.len = len;
    }

    #[inline]
    pub(crate) fn trim_end(&mut self) {
        self.len -= usize::from(self.as_bytes().ends_with(b" "));
    }

    #[inline]
    pub(crate) fn as_bytes(&self) -> &[u8] {
        &self.bytes[..self.len]
    }

    /// The first bytes, wherever the text ends.
    #[inline(always)]
    pub(crate) fn padded<const N: usize>(&self) -> Option<&[u8; N]> {
        self.bytes.first_chunk()
    }

    pub(crate) fn as_str(&self) -> &str {
        core::str::from_utf8(self.as_bytes()).unwrap_or_default()
    }

    /// Turns `/* */` from `start` on into `(* *)`, because comments do not nest, and keeps it on one line.
    pub(crate) fn disarm_comments(&mut self, start: usize) {
        for at in start + 1..self.len {
            match self.bytes[at - 1..=at] {
                [b'/', b'*'] => self.bytes[at - 1] = b'(',
                [b'*', b'/'] => self.bytes[at] = b')',
                [_, ..b' '] => self.bytes[at] = b' ',
                _ => {}
            }
        }
    }

    /// Whether the exact text is wanted, and not the vendor's.
    pub fn is_exact(&self) -> bool {
        self.exact
    }

    /// Says that what was printed would not assemble to the same bits.
    #[inline]
    pub fn mark_lossy(&mut self) {
        self.lossy = true;
    }

    /// Appends a string.
    #[inline]
    pub fn push(&mut self, text: &str) {
        self.push_bytes(text.as_bytes());
    }

    /// Appends the first `len` bytes. Copying all of them is faster than counting.
    #[inline(always)]
    pub(crate) fn push_padded<const N: usize>(&mut self, bytes: &[u8; N], len: usize) {
        match self.bytes.get_mut(self.len..).and_then(<[u8]>::first_chunk_mut) {
            Some(to) => (*to, self.len) = (*bytes, self.len + len),
            None => self.lossy = true,
        }
    }

    #[inline(always)]
    pub(crate) fn push_literal(&mut self, text: Literal) {
        if text.len() <= Literal::PADDING {
            self.push_padded(text.padded(), text.len())
        } else {
            self.push_bytes(text.bytes())
        }
    }

    #[inline(always)]
    pub(crate) fn push_name(&mut self, name: Name) {
        if name.len() <= 8 {
            self.push_padded(&name.row().head().to_le_bytes(), name.len())
        } else {
            self.push_bytes(name.bytes())
        }
    }

    #[inline]
    pub(crate) fn push_bytes(&mut self, from: &[u8]) {
        let len = from.len();
        let Some(to) = self.bytes.get_mut(self.len..self.len + len) else { return self.mark_lossy() };
        // Most pieces are a few bytes, for which overlapping moves beat a call to memcpy.
        match len {
            0 => {}
            1..4 => (to[0], to[len / 2], to[len - 1]) = (from[0], from[len / 2], from[len - 1]),
            4..8 => copy_ends::<4>(to, from),
            8..=16 => copy_ends::<8>(to, from),
            _ => to.copy_from_slice(from),
        }
        self.len += len;
    }

    /// Appends a number in decimal.
    #[inline]
    pub fn decimal(&mut self, value: u64) {
        // The digits of each small number, with their count in the highest byte.
        static SMALL: [u32; 256] = {
            let (mut table, mut value): ([u32; 256], usize) = ([0; 256], 0);
            while value < 256 {
                let (hundreds, tens, units) =
                    (b'0' + value as u8 / 100, b'0' + value as u8 / 10 % 10, b'0' + value as u8 % 10);
                table[value] = u32::from_le_bytes(match value {
                    0..10 => [units, 0, 0, 1],
                    10..100 => [tens, units, 0, 2],
                    _ => [hundreds, tens, units, 3],
                });
                value += 1;
            }
            table
        };
        match SMALL.get(value as usize).filter(|_| value < 256) {
            Some(&digits) => self.push_padded(&digits.to_le_bytes(), (digits >> 24) as usize),
            _ => self.digits::<10>(value, 1, b'a'),
        }
    }

    /// Appends `0x` and a number in hexadecimal.
    pub fn hex(&mut self, value: u64) {
        self.push("0x");
        self.digits::<16>(value, 1, b'a');
    }

    fn digits<const RADIX: u64>(&mut self, mut value: u64, least: u8, ten: u8) {
        let mut digits: [u8; 20] = [b'0'; 20];
        let mut start = digits.len();
        while value != 0 {
            start -= 1;
            let digit = (value % RADIX) as u8;
            digits[start] = if digit < 10 { b'0' + digit } else { ten + digit - 10 };
            value /= RADIX;
        }
        self.push_bytes(&digits[start.min(digits.len() - usize::from(least.clamp(1, 20)))..]);
    }

    #[inline]
    pub(crate) fn integer(&mut self, value: i128, style: Style) {
        if value < 0 {
            self.push("-");
        } else if style.has(Style::PLUS) {
            self.push("+");
        }
        let magnitude = value.unsigned_abs() as u64;
        if style.has(Style::HEX) {
            if style.has(Style::PREFIX) {
                self.push("0x");
            }
            self.digits::<16>(magnitude, style.digits, if style.has(Style::UPPER) { b'A' } else { b'a' });
        } else if style.digits > 1 {
            self.digits::<10>(magnitude, style.digits, b'a');
        } else {
            self.decimal(magnitude);
        }
    }
}

#[inline(always)]
fn copy_ends<const N: usize>(to: &mut [u8], from: &[u8]) {
    let tail = from.len() - N;
    to[..N].copy_from_slice(&from[..N]);
    to[tail..].copy_from_slice(&from[tail..]);
}

impl fmt::Write for Text {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.push(text);
        Ok(())
    }
}
