//! Operands with a syntax of their own: floats, and sets of tokens.

use core::fmt::Write;

use isa_core::{Cursor, Custom, IntoOperand, Operand, Text};

use crate::decimal::{self, Digits};
use crate::float::{self, Format};

impl Format {
    fn suffixes(self) -> (&'static str, &'static str) {
        match self.0 {
            16 => ("HF", ":hf"),
            32 => ("F", ":f"),
            _ => ("DF", ":df"),
        }
    }

    fn encode(self, operand: &Operand) -> Result<u64, &'static str> {
        let value = operand.as_float().ok_or("")?;
        let bits = self.narrow(value).filter(|&bits| self.widen(bits).to_bits() == value.to_bits());
        bits.ok_or("its type cannot hold that value exactly")
    }

    fn bits(self, digits: &str) -> Option<u64> {
        u64::from_str_radix(digits, 16).ok().filter(|bits| bits / 2 < self.sign())
    }
}

/// The digits of a word such as `0x3f800000F`, whose suffix may itself look like digits.
fn digits_before<'a>(suffix: &str, cursor: &mut Cursor<'a>) -> Option<&'a str> {
    let start = cursor.position();
    let word = cursor.word()?;
    let rest = word.strip_prefix("0x").or_else(|| word.strip_prefix("0X"))?;
    let (digits, end) = rest.split_at_checked(rest.len().checked_sub(suffix.len())?)?;
    if !end.eq_ignore_ascii_case(suffix) {
        return None;
    }
    // Letter case decides nothing: what is short enough for a float is a float.
    let is_short = rest.len() <= "12345678F".len();
    match suffix {
        "F" if !is_short => None,
        "DF" if is_short => None,
        "F" | "DF" if is_in_doubt(word) => {
            // Read as an integer, the word fails only after these blanks, and the later fault is the one reported.
            cursor.eat(" ");
            cursor.refuse(start, "its last digit may belong to the suffix: give `F` 8 digits, and `DF` 16")
        }
        _ => Some(digits),
    }
}

/// Whether a word has neither type's full number of digits, and its length may suggest the wrong type.
/// Mesa goes by case: its digits are small letters and its suffixes capitals.
fn is_in_doubt(word: &str) -> bool {
    let (number, end) = word.split_at(word.len() - 2);
    let digits = number.get(2..).unwrap_or_default();
    let is_cased_as_mesa = !number.contains(char::is_uppercase);
    match digits.len() {
        // A zero is the one double that people write this short.
        1..=6 if end != "dF" && end.eq_ignore_ascii_case("DF") && digits.bytes().all(|digit| digit == b'0') => true,
        1..=6 => is_cased_as_mesa && matches!(end, "DF" | "BF"),
        8..=15 => is_cased_as_mesa && end == "dF" && digits.trim_start_matches('0').len() < 8,
        _ => false,
    }
}

/// A float in brw syntax: its bits, and its value in a comment.
pub struct BrwFloat<const BITS: usize>;

impl<const BITS: usize> Custom for BrwFloat<BITS> {
    fn encode(operand: &Operand) -> Result<u64, &'static str> {
        Format(BITS).encode(operand)
    }

    fn decode(bits: u64) -> Operand {
        Format(BITS).widen(bits).into_operand()
    }

    fn print(bits: u64, text: &mut Text) {
        let suffix = Format(BITS).suffixes().0;
        let value = decimal::general(Format(BITS).widen(bits));
        let width = if BITS == 32 { 0 } else { BITS / 4 };
        let _ = write!(text, "0x{bits:0width$x}{suffix} /* {value}{suffix} */");
    }

    fn parse(cursor: &mut Cursor<'_>) -> Option<u64> {
        Format(BITS).bits(digits_before(Format(BITS).suffixes().0, cursor)?)
    }
}

/// A float in IGA syntax: in decimal where seven digits give it back, and otherwise its bits.
pub struct IgaFloat<const BITS: usize>;

impl<const BITS: usize> IgaFloat<BITS> {
    const FORMAT: Format = Format(BITS);

    fn decimal(value: f64) -> Option<Digits> {
        let is_exact = |digits: &Digits| {
            digits.parse().is_ok_and(|read: f64| if BITS == 64 { read == value } else { read as f32 == value as f32 })
        };
        Some(decimal::general(value)).filter(is_exact).or_else(|| Some(decimal::scientific(value)).filter(is_exact))
    }

    fn magnitude(cursor: &mut Cursor<'_>) -> Option<u64> {
        let format = Self::FORMAT;
        let start = cursor.position();
        if let Some(value) = cursor.hex_float() {
            let bits = format.encode(&value.into_operand()).ok().filter(|_| value.is_finite());
            return bits.or_else(|| cursor.refuse(start, "its type cannot hold that value exactly"));
        }
        if let Some(text) = cursor.float_text() {
            let value: f64 = text.parse().ok()?;
            let is_zero = !text.split(['e', 'E']).next()?.contains(|digit| matches!(digit, '1'..='9'));
            let is_in_range = value.is_finite() && value.is_sign_positive() && (value != 0.0 || is_zero);
            let bits = format.narrow(value).filter(|_| is_in_range);
            return bits.or_else(|| cursor.refuse(start, "this value is out of its type's range"));
        }
        if cursor.eat("inf") {
            return Some(format.infinity());
        }
        let quiet = if cursor.eat("qnan(") { format.quiet() } else { cursor.eat("snan(").then_some(0)? };
        let payload = u64::try_from(cursor.integer()?).ok().filter(|&payload| payload < format.quiet())?;
        (cursor.eat(")") && quiet | payload != 0).then_some(format.infinity() | quiet | payload)
    }
}

impl<const BITS: usize> Custom for IgaFloat<BITS> {
    fn encode(operand: &Operand) -> Result<u64, &'static str> {
        Self::FORMAT.encode(operand)
    }

    fn decode(bits: u64) -> Operand {
        Self::FORMAT.widen(bits).into_operand()
    }

    fn print(bits: u64, text: &mut Text) {
        let value = Self::FORMAT.widen(bits);
        if value.is_nan() {
            let sign = if value.is_sign_negative() { "-" } else { "" };
            let kind = if bits & Self::FORMAT.quiet() == 0 { 's' } else { 'q' };
            let _ = write!(text, "{sign}{kind}nan({:#X})", bits % Self::FORMAT.quiet());
        } else if let Some(digits) = Self::decimal(value) {
            text.push(&digits);
            text.push(if digits.contains(['.', 'e', 'i']) { "" } else { ".0" });
        } else {
            let _ = write!(text, "{bits:#X}");
        }
        text.push(Self::FORMAT.suffixes().1);
    }

    fn parse(cursor: &mut Cursor<'_>) -> Option<u64> {
        let start = cursor.position();
        let word = if cursor.hex_float().is_some() { None } else { cursor.word() };
        let hex = word.and_then(|word| word.strip_prefix("0x").or(word.strip_prefix("0X")));
        let bits = match hex {
            Some(digits) => Self::FORMAT.bits(digits)?,
            None => {
                cursor.rewind(start);
                let sign = if cursor.eat("-") { Self::FORMAT.sign() } else { 0 };
                sign | Self::magnitude(cursor)?
            }
        };
        cursor.eat(Self::FORMAT.suffixes().1).then_some(bits)
    }
}

fn word(operand: &Operand) -> Result<u64, &'static str> {
    operand.get::<u32>().map(u64::from).ok_or("")
}

/// Four 8-bit floats in brw syntax: their bits, and their values in a comment.
pub struct BrwQuarters;

impl Custom for BrwQuarters {
    fn encode(operand: &Operand) -> Result<u64, &'static str> {
        word(operand)
    }

    fn decode(bits: u64) -> Operand {
        bits.into_operand()
    }

    fn print(bits: u64, text: &mut Text) {
        let [x, y, z, w] = (bits as u32).to_le_bytes().map(float::from_quarter).map(decimal::general);
        let _ = write!(text, "{bits:#x}VF /* [{x}F, {y}F, {z}F, {w}F]VF */");
    }

    fn parse(cursor: &mut Cursor<'_>) -> Option<u64> {
        Format(32).bits(digits_before("VF", cursor)?)
    }
}

/// A double word in hex in brw syntax, whose suffix looks like one more digit: `0x10D` is 16.
pub struct BrwHexDoubleWord;

impl Custom for BrwHexDoubleWord {
    fn encode(operand: &Operand) -> Result<u64, &'static str> {
        word(operand)
    }

    fn decode(bits: u64) -> Operand {
        bits.into_operand()
    }

    fn print(bits: u64, text: &mut Text) {
        let _ = write!(text, "{bits:#x}D");
    }

    fn parse(cursor: &mut Cursor<'_>) -> Option<u64> {
        Format(32).bits(digits_before("D", cursor)?)
    }
}

/// A mask of tokens in IGA syntax: `($1,$4)`.
pub struct IgaTokens;

impl Custom for IgaTokens {
    fn encode(operand: &Operand) -> Result<u64, &'static str> {
        word(operand)
    }

    fn decode(bits: u64) -> Operand {
        bits.into_operand()
    }

    fn print(bits: u64, text: &mut Text) {
        text.push("(");
        for (index, token) in (0..32).filter(|token| bits >> token & 1 != 0).enumerate() {
            text.push(if index == 0 { "$" } else { ",$" });
            text.decimal(token);
        }
        text.push(")");
    }

    fn parse(cursor: &mut Cursor<'_>) -> Option<u64> {
        if !cursor.eat("(") {
            return u32::try_from(cursor.integer()?).ok().filter(|_| cursor.eat(":ud")).map(u64::from);
        }
        let mut bits = 0;
        while cursor.eat(if bits == 0 { "$" } else { ",$" }) {
            bits |= 1 << cursor.integer().filter(|token| (0..32).contains(token))?;
        }
        cursor.eat(")").then_some(bits)
    }
}
