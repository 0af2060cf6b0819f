//! The range of an operand that an instruction reads as a signed or an unsigned integer.

/// An integer type. Builders keep to its range; text does not, because LLVM prints every literal as its bits.
#[derive(Clone, Copy)]
pub(crate) struct Integers {
    width: u32,
    is_signed: bool,
    refusal: &'static str,
}

impl Integers {
    pub(crate) const I16: Self = Self::signed(16, "the operand is signed, and takes -32768 to 32767");
    pub(crate) const U16: Self = Self::unsigned(16, "the operand is unsigned, and takes 0 to 65535");
    pub(crate) const I24: Self = Self::signed(24, "the operand is signed, and takes -8388608 to 8388607");
    pub(crate) const U24: Self = Self::unsigned(24, "the operand is unsigned, and takes 0 to 16777215");
    pub(crate) const I32: Self = Self::signed(32, "the operand is signed, and takes what an `i32` holds");
    pub(crate) const U32: Self = Self::unsigned(32, "the operand is unsigned, and takes what a `u32` holds");
    pub(crate) const I64: Self = Self::signed(64, "the operand is signed, and takes what an `i64` holds");
    pub(crate) const U64: Self = Self::unsigned(64, "the operand is unsigned, and takes what a `u64` holds");

    const fn signed(width: u32, refusal: &'static str) -> Self {
        Self { width, is_signed: true, refusal }
    }

    const fn unsigned(width: u32, refusal: &'static str) -> Self {
        Self { width, is_signed: false, refusal }
    }

    /// What the instruction makes of a number's low bits.
    #[inline(always)]
    pub(crate) fn wrap(self, value: i128) -> i128 {
        if self.is_signed { self.sign_extend(value) } else { value & ((1 << self.width) - 1) }
    }

    #[inline(always)]
    pub(crate) fn sign_extend(self, value: i128) -> i128 {
        value << (128 - self.width) >> (128 - self.width)
    }

    #[inline(always)]
    pub(crate) fn check(self, value: i128) -> Result<(), &'static str> {
        if self.wrap(value) == value { Ok(()) } else { Err(self.refusal) }
    }

    /// The number whose literal is this word, if it is in range.
    #[inline(always)]
    pub(crate) fn of_literal(self, word: u64) -> Option<i128> {
        let value = if self.is_signed { (word as i32).into() } else { word.into() };
        self.check(value).ok().map(|()| value)
    }
}
