//! Float immediates, as nvdisasm prints them.

use core::marker::PhantomData;

use isa_core::{Cursor, Custom, IntoOperand, Operand, Text};

use crate::decimal::{on_stack, print_magnitude};

/// A binary format that is a double with fewer bits.
pub trait Format {
    /// The bits of the exponent.
    const EXPONENT: u32;
    /// Those of the fraction.
    const FRACTION: u32;
    /// Why a value is refused.
    const INEXACT: &'static str;
}

/// An f16.
pub struct Half;
/// A bf16.
pub struct Brain;
/// An f32.
pub struct Single;
/// The high 32 bits of a double.
pub struct DoubleHigh;

impl Format for Half {
    const EXPONENT: u32 = 5;
    const FRACTION: u32 = 10;
    const INEXACT: &'static str = "an f16 cannot hold it exactly";
}

impl Format for Brain {
    const EXPONENT: u32 = 8;
    const FRACTION: u32 = 7;
    const INEXACT: &'static str = "a bf16 cannot hold it exactly";
}

impl Format for Single {
    const EXPONENT: u32 = 8;
    const FRACTION: u32 = 23;
    const INEXACT: &'static str = "an f32 cannot hold it exactly";
}

impl Format for DoubleHigh {
    const EXPONENT: u32 = 11;
    const FRACTION: u32 = 20;
    const INEXACT: &'static str = "an immediate holds only the high 32 bits of a double";
}

const DOUBLE_FRACTION: u32 = 52;
const DOUBLE_BIAS: u64 = 1023;

const fn ones(count: u32) -> u64 {
    (1 << count) - 1
}

fn width<F: Format>() -> u32 {
    1 + F::EXPONENT + F::FRACTION
}

/// The least value with an exponent of its own.
fn least_normal<F: Format>() -> f64 {
    f64::from_bits((DOUBLE_BIAS + 1 - ones(F::EXPONENT - 1)) << DOUBLE_FRACTION)
}

fn widen<F: Format>(bits: u64) -> f64 {
    let exponent = bits >> F::FRACTION & ones(F::EXPONENT);
    let fraction = bits & ones(F::FRACTION);
    let with_exponent = |exponent: u64| exponent << DOUBLE_FRACTION | fraction << (DOUBLE_FRACTION - F::FRACTION);
    let magnitude = match exponent {
        0 => (fraction as f64 / (1u64 << F::FRACTION) as f64 * least_normal::<F>()).to_bits(),
        _ if exponent == ones(F::EXPONENT) => with_exponent(2 * DOUBLE_BIAS + 1),
        _ => with_exponent(exponent + DOUBLE_BIAS - ones(F::EXPONENT - 1)),
    };
    f64::from_bits(magnitude | (bits >> (width::<F>() - 1)) << 63)
}

/// The bits that widen to exactly this value.
fn narrow<F: Format>(value: f64) -> Option<u64> {
    let whole = value.to_bits();
    let fraction = (whole & ones(DOUBLE_FRACTION)) >> (DOUBLE_FRACTION - F::FRACTION);
    let magnitude = if !value.is_finite() {
        ones(F::EXPONENT) << F::FRACTION | fraction
    } else if value.abs() < least_normal::<F>() {
        (value.abs() / least_normal::<F>() * (1u64 << F::FRACTION) as f64) as u64
    } else {
        let exponent = (whole >> DOUBLE_FRACTION & ones(11)) + ones(F::EXPONENT - 1) - DOUBLE_BIAS;
        exponent.min(ones(F::EXPONENT)) << F::FRACTION | fraction
    };
    Some(magnitude | (whole >> 63) << (width::<F>() - 1)).filter(|&bits| widen::<F>(bits).to_bits() == whole)
}

/// The payload of a NaN whose text gives none.
fn usual_payload(is_quiet: bool) -> u64 {
    u64::from(!is_quiet)
}

/// nvdisasm puts a blank after what is not a plain number. The exact text adds a NaN's payload.
fn print<F: Format>(bits: u64, text: &mut Text) {
    let value = widen::<F>(bits);
    if value.is_finite() {
        text.push(if value.is_sign_negative() { "-" } else { "" });
        return if value == 0.0 && bits != 0 { text.push("0.0 ") } else { print_magnitude(value.abs(), text) };
    }
    let is_quiet = bits >> (F::FRACTION - 1) & 1 != 0;
    let payload = bits & ones(F::FRACTION - 1);
    text.push(if value.is_sign_negative() { "-" } else { "+" });
    text.push(if value.is_infinite() { "INF" } else { ["SNAN", "QNAN"][usize::from(is_quiet)] });
    if text.is_exact() && value.is_nan() {
        text.push("(");
        text.hex(payload);
        text.push(")");
    } else {
        text.push(" ");
    }
}

fn parse_nan<F: Format>(cursor: &mut Cursor<'_>, is_quiet: bool) -> Option<u64> {
    let start = cursor.position();
    let payload = if cursor.eat("(") {
        let payload = cursor.integer().filter(|_| cursor.eat(")"))?;
        if payload >> (F::FRACTION - 1) != 0 || (payload == 0 && !is_quiet) {
            return cursor.refuse(start, "such a NaN cannot have this payload");
        }
        payload as u64
    } else {
        cursor.warn("this NaN has no payload, as in `+QNAN(0x1)`, and gets the least one");
        usual_payload(is_quiet)
    };
    Some(u64::from(is_quiet) << (F::FRACTION - 1) | payload)
}

fn parse_decimal<F: Format>(cursor: &mut Cursor<'_>) -> Option<u64> {
    let start = cursor.position();
    let digits = match cursor.float_text() {
        // In `2.H1`, the point starts a suffix.
        Some(digits) if digits.ends_with('.') => {
            cursor.rewind(cursor.position() - 1);
            digits
        }
        Some(digits) => digits,
        None => cursor.word().filter(|word| word.bytes().all(|byte| byte.is_ascii_digit()))?,
    };
    let value = digits.parse().ok().filter(|_| !digits.starts_with(['+', '-']))?;
    let is_zero = digits.bytes().take_while(|byte| byte | 0x20 != b'e').all(|byte| matches!(byte, b'0' | b'.'));
    // `0.1` names an f32 as well as its twenty digits do.
    let shortest = || {
        let is_shortest = on_stack(format_args!("{:e}", value as f32)).parse() == Ok(value);
        (F::FRACTION == Single::FRACTION && is_shortest).then(|| (value as f32).to_bits().into())
    };
    let bits = narrow::<F>(value).or_else(shortest);
    bits.filter(|_| value.is_finite() && is_zero == (value == 0.0)).or_else(|| cursor.refuse(start, F::INEXACT))
}

fn parse<F: Format>(cursor: &mut Cursor<'_>) -> Option<u64> {
    let is_negative = !cursor.eat("+") && cursor.eat("-");
    let infinity = ones(F::EXPONENT) << F::FRACTION;
    let magnitude = if cursor.eat("INF") {
        infinity
    } else if cursor.eat("QNAN") {
        infinity | parse_nan::<F>(cursor, true)?
    } else if cursor.eat("SNAN") {
        infinity | parse_nan::<F>(cursor, false)?
    } else {
        parse_decimal::<F>(cursor)?
    };
    Some(magnitude | u64::from(is_negative) << (width::<F>() - 1))
}

/// One float, in the low bits of the field.
pub struct Immediate<F>(PhantomData<F>);

impl<F: Format> Custom for Immediate<F> {
    fn used(bits: u64) -> Option<u64> {
        (bits >> width::<F>() == 0).then_some(u64::MAX)
    }

    fn encode(operand: &Operand) -> Result<u64, &'static str> {
        narrow::<F>(operand.as_float().ok_or("")?).ok_or(F::INEXACT)
    }

    fn decode(bits: u64) -> Operand {
        widen::<F>(bits).into_operand()
    }

    fn print(bits: u64, text: &mut Text) {
        print::<F>(bits, text);
    }

    fn parse(cursor: &mut Cursor<'_>) -> Option<u64> {
        parse::<F>(cursor)
    }
}

/// An f32 where text has only its bits.
pub struct FloatBits;

impl Custom for FloatBits {
    fn encode(operand: &Operand) -> Result<u64, &'static str> {
        Immediate::<Single>::encode(operand)
    }

    fn decode(bits: u64) -> Operand {
        Immediate::<Single>::decode(bits)
    }

    fn print(bits: u64, text: &mut Text) {
        text.hex(bits);
    }

    fn parse(_: &mut Cursor<'_>) -> Option<u64> {
        None
    }
}

/// Two 16-bit floats, the high one first. Builders give their 32 bits, or one float for both.
pub struct Pair<F>(PhantomData<F>);

impl<F: Format> Custom for Pair<F> {
    fn encode(operand: &Operand) -> Result<u64, &'static str> {
        match operand.as_integer() {
            Some(bits) => u32::try_from(bits).map(u64::from).map_err(|_| "two halves are 32 bits, as a `u32`"),
            None => Immediate::<F>::encode(operand).map(|half| half << 16 | half),
        }
    }

    fn decode(bits: u64) -> Operand {
        bits.into_operand()
    }

    fn numbers(bits: u64, visit: &mut dyn FnMut(Operand)) {
        visit(Self::decode(bits));
        if bits >> 16 == bits & 0xffff {
            visit(Immediate::<F>::decode(bits >> 16));
        }
    }

    fn print(bits: u64, text: &mut Text) {
        print::<F>(bits >> 16, text);
        text.push(", ");
        print::<F>(bits & 0xffff, text);
    }

    fn parse(cursor: &mut Cursor<'_>) -> Option<u64> {
        let high = parse::<F>(cursor).filter(|_| cursor.eat(", "))?;
        Some(high << 16 | parse::<F>(cursor)?)
    }
}
