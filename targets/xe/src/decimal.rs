//! Floating-point text, as C's `printf` writes it and as the vendors' tools rely on.

use core::fmt;

use arrayvec::ArrayString;

/// No number that this module writes is longer.
pub(crate) type Digits = ArrayString<32>;

fn digits(text: fmt::Arguments<'_>) -> Digits {
    text.try_into().unwrap_or_default()
}

/// The parts of Rust's `1.50e3`.
fn mantissa_and_exponent(number: &str) -> (&str, i32) {
    let (mantissa, exponent) = number.split_once('e').unwrap_or_default();
    (mantissa, exponent.parse().unwrap_or_default())
}

fn trim_zeros(number: &str) -> &str {
    if number.contains('.') { number.trim_end_matches('0').trim_end_matches('.') } else { number }
}

/// `%g`.
pub(crate) fn general(value: f64) -> Digits {
    let sign = if value.is_sign_negative() { "-" } else { "" };
    if !value.is_finite() {
        return digits(format_args!("{sign}{}", if value.is_nan() { "nan" } else { "inf" }));
    }
    let whole = value.abs() as u32;
    if whole < 1_000_000 && f64::from(whole) == value.abs() {
        return digits(format_args!("{sign}{whole}"));
    }
    let rounded = digits(format_args!("{value:.5e}"));
    match mantissa_and_exponent(&rounded) {
        (_, exponent @ -4..6) => {
            let fixed = digits(format_args!("{value:.*}", (5 - exponent) as usize));
            digits(format_args!("{}", trim_zeros(&fixed)))
        }
        (mantissa, exponent) => digits(format_args!("{}e{exponent:+03}", trim_zeros(mantissa))),
    }
}

/// `%e`, of a finite value.
pub(crate) fn scientific(value: f64) -> Digits {
    let rounded = digits(format_args!("{value:.6e}"));
    let (mantissa, exponent) = mantissa_and_exponent(&rounded);
    digits(format_args!("{mantissa}e{exponent:+03}"))
}
