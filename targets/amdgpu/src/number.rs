//! What a number means in an operand of each type, and which numbers have an inline code.

use isa_core::{CUT_DOUBLE, Cursor, Operand};

use crate::float::{BRAIN, Format, HALF, Loss, SINGLE};

/// How an operand holds a number.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Bits32,
    Integer16,
    Half,
    Brain,
    Integer64,
    Double,
    PackedHalf,
    PackedBrain,
    /// Its inline floats fill both halves.
    TwiceHalf,
}

#[derive(Clone, Copy)]
pub(crate) enum Number {
    Integer(i128),
    Float(f64),
}

pub(crate) const FIRST_FLOAT: u64 = 240;

/// The inline floats, from code 240. The last is 1/(2π) as the hardware has it.
pub(crate) const FLOATS: [f64; 9] = [0.5, -0.5, 1.0, -1.0, 2.0, -2.0, 4.0, -4.0, f64::from_bits(0x3fc4_5f30_6dc9_c882)];

const fn patterns(format: Format) -> [u64; 9] {
    let mut all = [0; 9];
    let mut at = 0;
    while at < 9 {
        all[at] = format.narrow(FLOATS[at]).0;
        at += 1;
    }
    all
}

pub(crate) const HALVES: [u64; 9] = patterns(HALF);
const SINGLES: [u64; 9] = patterns(SINGLE);
const BRAINS: [u64; 9] = {
    let mut all = patterns(BRAIN);
    // The hardware cuts 1/(2π) short instead of rounding it.
    all[8] = SINGLES[8] >> 16;
    all
};

impl Number {
    #[inline(always)]
    pub(crate) fn of(operand: &Operand) -> Result<Self, &'static str> {
        match (operand.as_integer(), operand.as_float()) {
            (Some(value), _) => Ok(Self::Integer(value)),
            (_, Some(value)) => Ok(Self::Float(value)),
            _ => Err(""),
        }
    }

    pub(crate) fn parse(cursor: &mut Cursor<'_>) -> Option<Self> {
        let start = cursor.position();
        if cursor.eat("--") {
            return cursor.refuse(start, "two minus signs are ambiguous; write `neg(-1)`");
        }
        match cursor.float() {
            Some(value) if value.is_finite() => Some(Self::Float(value)),
            Some(_) => cursor.refuse(start, "the number is too large"),
            None => cursor.integer().map(Self::Integer),
        }
    }
}

impl Kind {
    #[inline(always)]
    pub(crate) fn width(self) -> u32 {
        match self {
            Self::Integer16 | Self::Half | Self::Brain => 16,
            Self::Integer64 | Self::Double => 64,
            _ => 32,
        }
    }

    /// The bit that `neg` and `abs` change. In a packed operand LLVM takes that of the low half.
    pub(crate) fn sign(self) -> u64 {
        if self.format() == SINGLE { 1 << (self.width() - 1) } else { 1 << 15 }
    }

    #[inline(always)]
    fn format(self) -> Format {
        match self {
            Self::Half | Self::PackedHalf | Self::TwiceHalf => HALF,
            Self::Brain | Self::PackedBrain => BRAIN,
            _ => SINGLE,
        }
    }

    /// The bits that the instruction sees. Decimal text may be rounded; a builder's float may not.
    #[inline(always)]
    pub(crate) fn bits(self, number: Number, may_round: bool) -> Result<u64, &'static str> {
        match number {
            Number::Integer(value) if value < -(1 << (self.width() - 1)) || value >> self.width() > 0 => {
                Err("the number is wider than the operand")
            }
            Number::Integer(value) => Ok(match self {
                Self::Half | Self::Brain => (value as u16).into(),
                Self::Integer64 | Self::Double => value as u64,
                _ => (value as u32).into(),
            }),
            Number::Float(value) if self.width() == 64 => Ok(value.to_bits()),
            Number::Float(value) if self.format() == BRAIN && !may_round && value == FLOATS[8] => Ok(BRAINS[8]),
            Number::Float(value) => match self.format().narrow(value) {
                (_, Loss::OutOfRange) => Err("the operand's float format cannot reach this value"),
                _ if self == Self::Integer16 && HALF.narrow(value).1 == Loss::OutOfRange => {
                    Err("the operand has 16 bits")
                }
                (_, Loss::Rounded) if !may_round && value != FLOATS[8] => {
                    Err("the operand's float format would round it; give an `f32`, or the bits as an integer")
                }
                (bits, _) => Ok(bits),
            },
        }
    }

    /// What a builder might have been given for the bits that the instruction sees.
    pub(crate) fn numbers(self, bits: u64) -> [Number; 4] {
        let float = if self.width() == 64 { f64::from_bits(bits) } else { self.format().widen(bits) };
        let signed = if self.width() == 64 { bits as i64 } else { (bits as i32).into() };
        let [a, b, c] = [bits.into(), signed.into(), (bits as i16).into()].map(Number::Integer);
        [a, b, c, Number::Float(float)]
    }

    /// The inline code for an operand's bits.
    #[inline(always)]
    pub(crate) fn inline(self, bits: u64) -> Option<u64> {
        let integer = match self {
            Self::Half | Self::Brain => (bits as i16).into(),
            Self::Integer64 | Self::Double => bits as i64,
            _ => (bits as i32).into(),
        };
        let floats: [u64; 9] = match self.format() {
            _ if self.width() == 64 => FLOATS.map(f64::to_bits),
            _ if self == Self::TwiceHalf => HALVES.map(|half| half << 16 | half),
            HALF => HALVES,
            BRAIN => BRAINS,
            _ => SINGLES,
        };
        match integer {
            0..=64 => Some(128 + integer as u64),
            -16..0 => Some((192 - integer) as u64),
            _ => floats.iter().position(|&pattern| pattern == bits).map(|at| FIRST_FLOAT + at as u64),
        }
    }

    /// The inline code for a number in text, where a 32-bit integer is also the high half of a double.
    pub(crate) fn inline_in_text(self, number: Number) -> Option<u64> {
        // As a bf16, 1/(2π) rounds to another value than the hardware's, which only its printed digits name.
        if self.format() == BRAIN && matches!(number, Number::Float(0.15915494)) {
            return self.inline(BRAINS[8]);
        }
        let bits = self.bits(number, true).ok()?;
        let is_high_half = self == Self::Double && matches!(number, Number::Integer(-0x8000_0000..=0xffff_ffff));
        self.inline(bits).or_else(|| self.inline(bits << 32).filter(|_| is_high_half))
    }

    /// The literal word for a number.
    #[inline(always)]
    pub(crate) fn literal(self, number: Number, may_round: bool) -> Result<u64, &'static str> {
        let bits = self.bits(number, may_round)?;
        match (self, number) {
            (Self::Integer64, Number::Float(_)) => Err("a 64-bit integer operand takes only the inline floats"),
            (Self::Double, Number::Float(_)) if bits as u32 != 0 => Err(CUT_DOUBLE),
            (Self::Double, Number::Float(_)) => Ok(bits >> 32),
            (_, Number::Integer(..-0x8000_0000 | 0x1_0000_0000..)) => Err("a literal has 32 bits"),
            _ => Ok(bits & 0xffff_ffff),
        }
    }
}
