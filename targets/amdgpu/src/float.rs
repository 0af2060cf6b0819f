//! Between a double and the float formats of operands.

/// The widths of a binary float's exponent and fraction.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Format {
    exponent: u32,
    fraction: u32,
}

pub(crate) const HALF: Format = Format { exponent: 5, fraction: 10 };
pub(crate) const BRAIN: Format = Format { exponent: 8, fraction: 7 };
pub(crate) const SINGLE: Format = Format { exponent: 8, fraction: 23 };

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Loss {
    None,
    Rounded,
    /// Too large, or so small that it has lost precision that the format has elsewhere.
    OutOfRange,
}

impl Format {
    /// The value of some bits. Those above the format's do not count.
    pub(crate) fn widen(self, bits: u64) -> f64 {
        let bias = (1 << (self.exponent - 1)) - 1;
        let exponent = bits >> self.fraction & (2 * bias + 1);
        let fraction = bits & ((1 << self.fraction) - 1);
        let normal = |exponent: u64| exponent << 52 | fraction << (52 - self.fraction);
        let magnitude = match exponent {
            0 => (fraction as f64 * f64::from_bits((1024 - bias - u64::from(self.fraction)) << 52)).to_bits(),
            _ if exponent > 2 * bias => normal(0x7ff),
            _ => normal(exponent + 1023 - bias),
        };
        f64::from_bits(magnitude | bits >> (self.exponent + self.fraction) << 63)
    }

    /// Rounds to the nearest value, and to the even one on a tie.
    #[inline]
    pub(crate) const fn narrow(self, value: f64) -> (u64, Loss) {
        let bits = value.to_bits();
        let sign: u64 = (bits >> 63) << (self.exponent + self.fraction);
        let infinity = ((1 << self.exponent) - 1) << self.fraction;
        let exponent: i64 = (bits >> 52 & 0x7ff) as i64;
        let fraction: u64 = bits & ((1 << 52) - 1);
        let dropped = 52 - self.fraction;
        if exponent == 0x7ff || exponent == 0 {
            let kept = if exponent == 0 { 0 } else { fraction >> dropped };
            let loss = if kept << dropped == fraction { Loss::None } else { Loss::OutOfRange };
            return (sign | if exponent == 0 { 0 } else { infinity | kept }, loss);
        }
        let biased = exponent - 1023 + (1 << (self.exponent - 1)) - 1;
        let shift = dropped as i64 + if biased < 1 { 1 - biased } else { 0 };
        if shift > 54 {
            return (sign, Loss::OutOfRange);
        }
        let significand: u64 = fraction | 1 << 52;
        let kept = significand >> shift;
        let rest = significand & ((1 << shift) - 1);
        let half = 1 << (shift - 1);
        let base = if biased < 1 { 0 } else { ((biased - 1) as u64) << self.fraction };
        let rounded = base + kept + (rest > half || rest == half && kept & 1 == 1) as u64;
        if rounded >= infinity || rest != 0 && rounded >> self.fraction == 0 {
            return (sign, Loss::OutOfRange);
        }
        (sign | rounded, if rest == 0 { Loss::None } else { Loss::Rounded })
    }
}
