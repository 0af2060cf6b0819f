//! The twenty decimal digits that nvdisasm gives a float.

use core::fmt::{self, Write};

use arrayvec::ArrayString;
use isa_core::Text;

/// Every number that is formatted here has at most 28 characters.
type Digits = ArrayString<32>;

pub(crate) fn on_stack(text: fmt::Arguments<'_>) -> Digits {
    text.try_into().unwrap_or_default()
}

/// `value * 10^power` for a positive, normal value, rounded to even. `None` if 128 bits are too few to work it out.
fn scaled(value: f64, power: u32) -> Option<u128> {
    let mantissa = value.to_bits() & ((1 << 52) - 1) | 1 << 52;
    let product: u128 = 5u128.checked_pow(power)?.checked_mul((mantissa >> mantissa.trailing_zeros()).into())?;
    let twos = (value.to_bits() >> 52) as i32 - 1075 + (mantissa.trailing_zeros() + power) as i32;
    let factor = 1u128.checked_shl(twos.unsigned_abs())?;
    if twos >= 0 {
        return product.checked_mul(factor);
    }
    let whole = product >> -twos;
    let rest = product & (factor - 1);
    Some(whole + u128::from(rest + (whole & 1) > factor / 2))
}

/// A positive value's first digit and so many more, and the first one's power of ten.
fn leading_digits(value: f64, more: u32) -> (Digits, i32) {
    // From the power of two, the power of ten is known to within one.
    let least = (((value.to_bits() >> 52) as i32 - 1023) * 78_913) >> 18;
    let with_exponent = |exponent: i32| {
        let digits = scaled(value, more.checked_add_signed(-exponent)?)?;
        (10u128.pow(more)..10u128.pow(more + 1))
            .contains(&digits)
            .then(|| (on_stack(format_args!("{digits}")), exponent))
    };
    with_exponent(least).or_else(|| with_exponent(least + 1)).unwrap_or_else(|| by_big_numbers(value, more))
}

/// As [`leading_digits`], for any value, and several times slower.
fn by_big_numbers(value: f64, more: u32) -> (Digits, i32) {
    let all = on_stack(format_args!("{value:.*e}", more as usize));
    let (mantissa, exponent) = all.split_once('e').unwrap_or_default();
    let (first, rest) = mantissa.split_once('.').unwrap_or_default();
    (on_stack(format_args!("{first}{rest}")), exponent.parse().unwrap_or_default())
}

/// C's `%.20g`, or `%.20e` from a billion up.
pub(crate) fn print_magnitude(value: f64, text: &mut Text) {
    let is_large = value >= 1e9;
    if !is_large && value == value as u64 as f64 {
        return text.decimal(value as u64);
    }
    let (digits, exponent) = leading_digits(value, 19 + u32::from(is_large));
    let (first, rest) = digits.split_at(1);
    let (whole, fraction) = rest.split_at(if is_large { 0 } else { exponent.max(0) as usize });
    let fraction = if is_large { fraction } else { fraction.trim_end_matches('0') };
    let _ = match exponent {
        0..9 => write!(text, "{first}{whole}.{fraction}"),
        -4..0 => write!(text, "0.{}{first}{fraction}", &"000"[..(-exponent - 1) as usize]),
        _ => write!(text, "{first}{}{fraction}e{exponent:+03}", if fraction.is_empty() { "" } else { "." }),
    };
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn digits_are_those_of_the_standard_library() {
        let singles = (1..0x7f80_0000).step_by(40_009).map(|bits| f64::from(f32::from_bits(bits)));
        // Few bits give ties.
        let short = (1..0x7f80).map(|bits| f64::from(f32::from_bits(bits << 16)));
        let doubles = (1..0x7ff0_0000).step_by(400_009).map(|bits| f64::from_bits(bits << 32));
        let near_tens = (-30..30).flat_map(|power| {
            let ten = 10f32.powi(power);
            [ten.next_down(), ten, ten.next_up()].map(f64::from)
        });
        for value in singles.chain(short).chain(doubles).chain(near_tens) {
            for more in [19, 20] {
                assert_eq!(leading_digits(value, more), by_big_numbers(value, more), "{value:e}");
            }
        }
    }
}
