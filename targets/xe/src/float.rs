//! Floating-point text, as C's `printf` writes it and as the vendors' tools rely on.

use core::fmt::{self, Write};

/// A short text on the stack.
#[derive(Default)]
pub(crate) struct Digits {
    bytes: [u8; 32],
    len: usize,
}

impl Write for Digits {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let end = self.len + text.len();
        self.bytes.get_mut(self.len..end).ok_or(fmt::Error)?.copy_from_slice(text.as_bytes());
        self.len = end;
        Ok(())
    }
}

impl Digits {
    fn of(text: fmt::Arguments<'_>) -> Self {
        let mut digits = Self::default();
        // No number that this module writes is longer than the buffer.
        let _ = digits.write_fmt(text);
        digits
    }

    pub(crate) fn as_str(&self) -> &str {
        str::from_utf8(&self.bytes[..self.len]).unwrap_or_default()
    }

    /// The parts of Rust's `1.50e3`.
    fn mantissa_and_exponent(&self) -> (&str, i32) {
        let (mantissa, exponent) = self.as_str().split_once('e').unwrap_or_default();
        (mantissa, exponent.parse().unwrap_or_default())
    }
}

fn trim_zeros(number: &str) -> &str {
    if number.contains('.') { number.trim_end_matches('0').trim_end_matches('.') } else { number }
}

/// `%g`.
pub(crate) fn general(value: f64) -> Digits {
    let sign = if value.is_sign_negative() { "-" } else { "" };
    if !value.is_finite() {
        return Digits::of(format_args!("{sign}{}", if value.is_nan() { "nan" } else { "inf" }));
    }
    let whole = value.abs() as u32;
    if whole < 1_000_000 && f64::from(whole) == value.abs() {
        return Digits::of(format_args!("{sign}{whole}"));
    }
    let rounded = Digits::of(format_args!("{value:.5e}"));
    match rounded.mantissa_and_exponent() {
        (_, exponent @ -4..6) => {
            let fixed = Digits::of(format_args!("{value:.*}", (5 - exponent) as usize));
            Digits::of(format_args!("{}", trim_zeros(fixed.as_str())))
        }
        (mantissa, exponent) => Digits::of(format_args!("{}e{exponent:+03}", trim_zeros(mantissa))),
    }
}

/// `%e`, of a finite value.
pub(crate) fn scientific(value: f64) -> Digits {
    let rounded = Digits::of(format_args!("{value:.6e}"));
    let (mantissa, exponent) = rounded.mantissa_and_exponent();
    Digits::of(format_args!("{mantissa}e{exponent:+03}"))
}

/// The value of a half-precision float.
pub(crate) fn from_half(bits: u16) -> f64 {
    let fraction = f64::from(bits & 0x3ff);
    let magnitude = match bits >> 10 & 0x1f {
        0 => fraction / f64::from(1 << 24),
        31 if fraction == 0.0 => f64::INFINITY,
        31 => f64::NAN,
        exponent => (1024.0 + fraction) * f64::from(1 << exponent) / f64::from(1 << 25),
    };
    if bits >> 15 == 1 { -magnitude } else { magnitude }
}

/// The nearest half-precision float, unless that is infinite or loses a non-zero value altogether.
pub(crate) fn to_half(value: f64) -> Option<u16> {
    let exponent = ((value.abs().to_bits() >> 52) as i32 - 1023).max(-14);
    if exponent > 15 {
        return None;
    }
    // Adding and subtracting 2^52 rounds to the nearest integer, ties to even.
    let big = (1u64 << 52) as f64;
    let units = (value.abs() * f64::from(1 << 25) / f64::from(1 << (exponent + 15)) + big - big) as u16;
    let magnitude = (((exponent + 14) as u16) << 10) + units;
    (magnitude < 0x7c00 && (magnitude != 0 || value == 0.0))
        .then_some(u16::from(value.is_sign_negative()) << 15 | magnitude)
}

/// The value of one of the four 8-bit floats in a `vf` immediate.
pub(crate) fn from_quarter(bits: u8) -> f64 {
    let magnitude = match bits & 0x7f {
        0 => 0.0,
        rest => f64::from(16 + (rest & 15)) * f64::from(1 << (rest >> 4)) / 128.0,
    };
    if bits >> 7 == 1 { -magnitude } else { magnitude }
}
