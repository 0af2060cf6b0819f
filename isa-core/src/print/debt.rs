//! The one rule for whether text keeps every bit.

use isa_tables::Frame;

/// The bits of a frame that its text has yet to account for.
///
/// Text owes each bit that differs from its default, and every bit of a value that it prints. It pays with the bits
/// that reading it would restore, in any order, and loses nothing if it ends without debt.
#[derive(Clone, Copy, Default)]
pub(super) struct Debt {
    owed: u128,
    /// In two halves, which is faster to add a few bits to.
    paid: [u64; 2],
}

impl Debt {
    /// Before any text.
    #[inline(always)]
    pub fn of(frame: Frame, bits: u128) -> Self {
        let fixed = frame.fixed();
        Self { owed: bits ^ frame.default(), paid: [fixed as u64, (fixed >> 64) as u64] }
    }

    #[inline(always)]
    pub fn owe(&mut self, mask: u128) {
        self.owed |= mask;
    }

    #[inline(always)]
    pub fn pay(&mut self, mask: u128) {
        self.paid = [self.paid[0] | mask as u64, self.paid[1] | (mask >> 64) as u64];
    }

    /// Pays the bits of `mask`, from `low` on in one half of the word.
    #[inline(always)]
    pub fn pay_at(&mut self, low: u8, mask: u64) {
        self.paid[usize::from(low >> 6 & 1)] |= mask << (low & 63);
    }

    #[inline(always)]
    pub fn paid(&self) -> u128 {
        u128::from(self.paid[1]) << 64 | u128::from(self.paid[0])
    }

    #[inline(always)]
    pub fn left(&self) -> u128 {
        self.owed & !self.paid()
    }
}
