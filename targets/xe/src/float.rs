//! The bits of floats.

/// An IEEE format of 16, 32 or 64 bits.
#[derive(Clone, Copy)]
pub(crate) struct Format(pub(crate) usize);

impl Format {
    fn fraction_bits(self) -> usize {
        match self.0 {
            16 => 10,
            32 => 23,
            _ => 52,
        }
    }

    pub(crate) fn sign(self) -> u64 {
        1 << (self.0 - 1)
    }

    pub(crate) fn quiet(self) -> u64 {
        1 << (self.fraction_bits() - 1)
    }

    pub(crate) fn infinity(self) -> u64 {
        self.sign() - 2 * self.quiet()
    }

    /// The same value, or the same NaN, with 64 bits.
    pub(crate) fn widen(self, bits: u64) -> f64 {
        if bits & self.infinity() == self.infinity() {
            let fraction = (bits % (2 * self.quiet())) << (52 - self.fraction_bits());
            return f64::from_bits((bits / self.sign()) << 63 | f64::INFINITY.to_bits() | fraction);
        }
        match self.0 {
            16 => from_half(bits as u16),
            32 => f32::from_bits(bits as u32).into(),
            _ => f64::from_bits(bits),
        }
    }

    /// The nearest value, unless that is infinite or zero and the value is not.
    pub(crate) fn narrow(self, value: f64) -> Option<u64> {
        if !value.is_finite() {
            let fraction = (value.to_bits() % (1 << 52)) >> (52 - self.fraction_bits());
            return Some((u64::from(value.is_sign_negative()) * self.sign()) | self.infinity() | fraction);
        }
        match self.0 {
            16 => to_half(value).map(u64::from),
            32 => Some(value as f32)
                .filter(|it| it.is_finite() && (*it != 0.0 || value == 0.0))
                .map(|it| it.to_bits().into()),
            _ => Some(value.to_bits()),
        }
    }
}

/// The value of a half-precision float.
fn from_half(bits: u16) -> f64 {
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
/// The `half` crate drops a double's low 32 bits first, and so rounds `1.0004883` down.
fn to_half(value: f64) -> Option<u16> {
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
