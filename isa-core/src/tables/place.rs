//! Where a value's bits lie in a word.

use super::{ANY, Packed};

/// `[low, width, at]`: so many bits that lie at `low` in one half of the word, and at `at` in the value.
pub type Piece = [u8; 3];

/// How a value is stored. The bits under `constant_mask` are not, and stand for those of `constant`.
#[derive(Clone, Copy)]
pub struct Bits {
    pub pieces: &'static [Piece],
    pub constant_mask: u64,
    pub constant: u64,
    pub invert: u64,
}

/// Where a field lies, and what to say when a value does not go there.
pub struct Place {
    pub name: &'static str,
    pub expected: &'static str,
    pub conflict: &'static str,
    pub bits: Bits,
}

#[inline(always)]
pub(crate) const fn ones(width: u8) -> u64 {
    if width == 0 { 0 } else { u64::MAX >> (64 - width) }
}

#[inline(always)]
pub const fn sign_extend(value: u64, width: u8) -> i64 {
    (value << (64 - width)) as i64 >> (64 - width)
}

/// The half of a word that has this bit, from there on.
#[inline(always)]
pub(crate) fn from_bit(word: u128, bit: u8) -> u64 {
    core::hint::select_unpredictable(bit & 64 == 0, word as u64, (word >> 64) as u64) >> (bit & 63)
}

#[inline(always)]
pub(crate) fn gather(pieces: &[Piece], word: u128) -> u64 {
    let mut value: u64 = 0;
    for &[low, width, at] in pieces {
        value |= (from_bit(word, low) & u64::MAX >> (64 - width)) << at;
    }
    value
}

#[inline(always)]
pub(crate) fn scatter(pieces: &[Piece], value: u64) -> u128 {
    let (mut lower, mut upper): (u64, u64) = (0, 0);
    for &[low, width, at] in pieces {
        let bits: u64 = (value >> at & u64::MAX >> (64 - width)) << (low & 63);
        if low < 64 { lower |= bits } else { upper |= bits }
    }
    u128::from(upper) << 64 | u128::from(lower)
}

impl Bits {
    #[inline(always)]
    pub fn get(&self, word: u128) -> u64 {
        (gather(self.pieces, word) ^ self.invert) | self.constant
    }

    #[inline(always)]
    pub(crate) fn spread(&self, value: u64) -> u128 {
        scatter(self.pieces, value ^ self.invert)
    }

    /// The bits of the word that store these bits of the value.
    #[inline(always)]
    pub(crate) fn mask(&self, of: u64) -> u128 {
        scatter(self.pieces, of)
    }

    /// Whether the bits that are not stored have the values that they stand for.
    #[inline(always)]
    pub(crate) fn holds(&self, packed: Packed) -> bool {
        (packed.bits ^ self.constant) & self.constant_mask & packed.known == 0
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Offset {
    pub width: u8,
    pub unit: u8,
    pub origin: u8,
}

impl Offset {
    /// The distance in bytes from the instruction's start.
    pub(crate) fn distance(self, stored: u64) -> i64 {
        sign_extend(stored, self.width).wrapping_mul(self.unit.into()).wrapping_add(self.origin.into())
    }

    pub(crate) fn stored(self, distance: i64) -> Option<u64> {
        let (from_origin, unit): (i64, i64) = (distance.checked_sub(self.origin.into())?, self.unit.into());
        let fits: bool = from_origin % unit == 0 && matches!((from_origin / unit) >> (self.width - 1), 0 | -1);
        fits.then(|| (from_origin / unit) as u64 & ones(self.width))
    }
}

/// A field that holds a branch target.
pub struct Branch {
    pub place: &'static Place,
    pub offset: Offset,
}

impl Branch {
    /// Aims the instruction that `bytes` starts with at `distance` bytes from its start, if it reaches that far.
    pub(crate) fn patch(&self, bytes: &mut [u8], distance: i64) -> Option<()> {
        let stored: u64 = (self.offset.stored(distance))
            .filter(|&bits| self.place.bits.holds(Packed { bits, known: u64::MAX, given: ANY }))?;
        let (mut mask, mut bits): (u128, u128) = (self.place.bits.mask(u64::MAX), self.place.bits.spread(stored));
        let mut bytes = bytes.iter_mut();
        while mask != 0 {
            let byte: &mut u8 = bytes.next()?;
            (*byte, mask, bits) = (*byte & !(mask as u8) | bits as u8, mask >> 8, bits >> 8);
        }
        Some(())
    }
}
