//! The numbers that can be read at a cursor.

use isa_tables::Style;

use super::expression::Numbers;
use super::{Cursor, Wanted, is_word};

/// The up to three decimal digits that four bytes start with, without a leading zero, and how many they are. No branch
/// depends on that.
#[inline(always)]
pub(crate) fn short_number(four: u32) -> Option<(u32, usize)> {
    let digits = four ^ 0x3030_3030;
    let others = (digits.wrapping_add(0x7676_7676) | digits) & 0x8080_8080;
    let len = others.trailing_zeros() / 8;
    if !(1..4).contains(&len) || (others & 0x8000 | digits & 0xff) == 0 {
        return None;
    }
    let pairs = (digits << (32 - 8 * len)).wrapping_mul(10 << 8 | 1) >> 8 & 0x00ff_00ff;
    Some((pairs.wrapping_mul(100 << 16 | 1) >> 16, len as usize))
}

impl<'a> Cursor<'a> {
    /// Reads an integer of up to 64 bits and a sign, or a constant expression where the syntax has them.
    pub fn integer(&mut self) -> Option<i128> {
        self.styled_integer(Style::default())
    }

    #[inline]
    pub(crate) fn styled_integer(&mut self, style: Style) -> Option<i128> {
        let start = self.at;
        if self.values.is_some()
            && let Some(value) = self.named_integer(style)
        {
            return Some(value);
        }
        let is_bare_hex = style.is_bare_hex();
        let short = short_number(self.eight(start) as u32).map(|(value, len)| (value, start + len));
        if !is_bare_hex
            && !self.glued
            && let Some((value, end)) = self.lone_integer(start, short)
            && !is_word(self.byte(end))
        {
            self.at = end;
            return Some(value.into());
        }
        // In an expression, its leading zero would mean octal.
        let is_padded = style.digits > 1 && !style.has(Style::HEX);
        let may_compute = !is_bare_hex && !is_padded && !self.glued;
        let mut value = None;
        if !(self.syntax.expressions && may_compute) {
            let negative = self.sign();
            self.skip_blanks();
            value = self.unsigned(style).map(|it| if negative { -i128::from(it) } else { it.into() });
        }
        // An expression wraps at 64 bits, so a lone number of C stays what it is.
        if may_compute && (self.syntax.expressions || self.is_c && (value.is_none() || self.operator().is_some())) {
            self.at = start;
            self.skip_blanks();
            value = self.expression(&Numbers, 0).map(i128::from);
        }
        if value.is_none() {
            self.at = start;
        }
        value
    }

    /// The digits of a number of up to 32 bits, in decimal without a leading zero or after `0x`, and their end.
    #[inline(never)]
    fn long_number(&self, at: usize) -> Option<(u32, usize)> {
        let (radix, start) = match self.text.as_bytes().get(at..)? {
            [b'0', b'x', ..] => (16, at + 2),
            [b'1'..=b'9', ..] => (10, at),
            _ => return None,
        };
        let mut value = 0_u32;
        let mut end = start;
        while let Some(digit) = char::from(self.byte(end)).to_digit(radix) {
            (value, end) = (value.checked_mul(radix)?.checked_add(digit)?, end + 1);
        }
        (end > start).then_some((value, end))
    }

    /// Such a number, if no operator follows, as is usual. `short` is the [`short_number`] there, with its end.
    #[inline(always)]
    pub(crate) fn lone_integer(&self, at: usize, short: Option<(u32, usize)>) -> Option<(u32, usize)> {
        let (value, end) = match short {
            Some((value, end)) if self.byte(end) != b'x' => (value, end),
            _ => self.long_number(at)?,
        };
        let goes_on = self.operator_at(end).is_some() && (self.syntax.expressions || self.is_c);
        (!goes_on).then_some((value, end))
    }

    #[cold]
    fn named_integer(&mut self, style: Style) -> Option<i128> {
        let start = self.at;
        self.skip_blanks();
        let is_plain = if style.has(Style::HEX) { style.has(Style::PREFIX) } else { style.digits <= 1 };
        let is_number = self.text[self.at..].trim_start_matches(['-', '+']).starts_with(|it: char| it.is_ascii_digit());
        let may_name = if self.syntax.expressions { is_plain && !self.glued } else { is_plain && !is_number };
        let value = self
            .values
            .filter(|_| may_name && !self.splits_word(self.at))
            .and_then(|values| values(self, Wanted::Number));
        self.at = if value.is_some() { self.at } else { start };
        value.map(i128::from)
    }

    #[inline]
    fn sign(&mut self) -> bool {
        if self.byte(self.at).is_ascii_digit() {
            return false;
        }
        let mut negative = false;
        for sign in [b'+', b'-'] {
            let next = self.after_blanks(self.at);
            if self.byte(next) == sign {
                (self.at, negative) = (next + 1, sign == b'-');
            }
        }
        negative
    }

    /// A number of an expression: a character in single quotes, or digits with any of C's suffixes.
    #[inline]
    pub(crate) fn literal(&mut self) -> Option<i64> {
        if self.byte(self.at) == b'\'' {
            return self.character().map(i64::from);
        }
        let value = self.unsigned(Style::default())?;
        if is_word(self.byte(self.at)) {
            let _ = ["u", "l", "ul", "ll", "ull"].into_iter().any(|suffix| self.eat(suffix));
        }
        Some(value as i64)
    }

    #[cold]
    fn character(&mut self) -> Option<u8> {
        let (value, len) = match self.text.as_bytes()[self.at + 1..] {
            [b'\\', letter, b'\'', ..] => {
                (b"btnfr".iter().position(|&known| known == letter).map_or(letter, |at| b"\x08\t\n\x0c\r"[at]), 4)
            }
            [letter, b'\'', ..] if letter != b'\\' => (letter, 3),
            _ => return None,
        };
        self.at += len;
        Some(value)
    }

    #[inline]
    pub(crate) fn unsigned(&mut self, style: Style) -> Option<u64> {
        let start = self.at;
        let is_bare_hex = style.is_bare_hex();
        let (radix, skip) = match (self.byte(start), self.byte(start + 1)) {
            (b'0', b'x' | b'X') if self.byte(start + 2).is_ascii_hexdigit() => (16, 2),
            _ if is_bare_hex => (16, 0),
            (b'0', b'b' | b'B') if matches!(self.byte(start + 2), b'0' | b'1') => (2, 2),
            (b'0', b'0'..=b'9') if self.syntax.expressions && style.digits < 2 => (8, 1),
            _ => (10, 0),
        };
        self.at += skip;
        // A suffix such as `F` would otherwise be taken for one more digit.
        let most = if self.glued && radix == 16 && style.digits > 1 { style.digits.into() } else { usize::MAX };
        let value = self.digits(radix, most);
        if value.is_none() {
            self.at = start;
        }
        value
    }

    #[inline]
    pub(crate) fn digits(&mut self, radix: u32, most: usize) -> Option<u64> {
        let start = self.at;
        let mut value: Option<u64> = Some(0);
        while let Some(digit) = char::from(self.byte(self.at)).to_digit(radix).filter(|_| self.at - start < most) {
            value = value.and_then(|value| value.checked_mul(radix.into())?.checked_add(digit.into()));
            self.at += 1;
        }
        if value.is_none() {
            return self.refuse(start, "the number has more than 64 bits");
        }
        value.filter(|_| self.at > start)
    }

    /// Reads a decimal number that has a point or an exponent, as its text.
    pub fn float_text(&mut self) -> Option<&'a str> {
        let digits = |from: usize| from + self.text.bytes().skip(from).take_while(u8::is_ascii_digit).count();
        let signed = |at: usize| at + usize::from(matches!(self.byte(at), b'-' | b'+'));
        let start = self.after_blanks(self.at);
        let whole = digits(signed(start));
        let mut end = if self.byte(whole) == b'.' { digits(whole + 1) } else { whole };
        if whole == signed(start) && end <= whole + 1 {
            return None;
        }
        if matches!(self.byte(end), b'e' | b'E') && digits(signed(end + 1)) > signed(end + 1) {
            end = digits(signed(end + 1));
        }
        let text = self.text.get(start..end).filter(|_| end > whole)?;
        self.at = end;
        Some(text)
    }

    /// Reads a number that has a point or an exponent, in decimal or as in `0x1.8p3`. Blanks may follow its sign.
    pub fn float(&mut self) -> Option<f64> {
        let start = self.at;
        let sign = if self.sign() { -1.0 } else { 1.0 };
        let from = self.after_blanks(self.at);
        let digits = self.text.bytes().skip(from).take_while(u8::is_ascii_digit).count();
        let value = match self.byte(from + digits) {
            b'x' | b'X' => self.hex_float(),
            b'.' | b'e' | b'E' => self.float_text().and_then(|text| text.parse().ok()),
            _ => None,
        };
        self.at = if value.is_some() { self.at } else { start };
        value.map(|value| sign * value)
    }

    /// Reads a number without a sign, such as `0x1.8p3`. One that is too large is infinite.
    pub fn hex_float(&mut self) -> Option<f64> {
        let start = self.after_blanks(self.at);
        let [b'0', b'x' | b'X', rest @ ..] = self.text.as_bytes().get(start..)? else { return None };
        let len = rest.iter().take_while(|&&byte| byte.is_ascii_hexdigit() || byte == b'.').count();
        if !matches!(rest.get(len), Some(b'p' | b'P')) {
            return None;
        }
        let (digits, rest) = self.text[start + 2..].split_at(len);
        let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
        let mut digits = whole.chars().chain(fraction.chars());
        let significand =
            digits.try_fold(0_u128, |all, it| Some(all.checked_mul(16)? | u128::from(it.to_digit(16)?)))? as f64;
        let rest = &rest[1..];
        let signs: usize = rest.starts_with(['+', '-']).into();
        let exponent = &rest[..signs + rest[signs..].bytes().take_while(u8::is_ascii_digit).count()];
        let scale = i64::from(exponent.parse::<i16>().ok()?) - 4 * fraction.len() as i64;
        let times = |value: f64, factor: f64| (0..scale.abs().min(2400)).fold(value, |value, _| value * factor);
        let value = times(significand, if scale < 0 { 0.5 } else { 2.0 });
        // Among the subnormal numbers, each halving would round again.
        if whole.is_empty() && fraction.is_empty() || scale < 0 && times(value, 2.0) != significand {
            return None;
        }
        self.at = start + 3 + len + exponent.len();
        Some(value)
    }
}
