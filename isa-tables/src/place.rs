//! Where a value's bits lie in a word.

use core::fmt;

use crate::{ANY, Cell, Row, Tables};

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

row! {
    /// The parts of [`Bits`] that few fields have.
    Constants, ConstantsCells {
        mask: u64,
        value: u64,
        invert: u64,
    }
}

record! {
    /// [`Bits`], as a row holds them.
    StoredBits, BitsCells {
        pieces: &'static [Piece],
        constants: Constants,
    }
}

impl Cell for Bits {
    const SIZE: usize = StoredBits::SIZE;

    #[inline(always)]
    fn read(tables: &'static Tables, row: &'static [u8], at: usize) -> Self {
        let StoredBits { pieces, constants } = Cell::read(tables, row, at);
        Self { pieces, constant_mask: constants.mask(), constant: constants.value(), invert: constants.invert() }
    }
}

#[cfg(feature = "write")]
impl crate::write::Written for Bits {
    type As = BitsCells;
}

/// A value of a type: its bits, which of them it decides, and the context that it needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Packed {
    pub bits: u64,
    pub known: u64,
    pub context: u8,
}

impl Packed {
    /// A value that decides all its bits, and suits any context.
    #[inline(always)]
    pub const fn whole(bits: u64) -> Self {
        Self { bits, known: u64::MAX, context: ANY }
    }
}

/// Shows bits as the declarations write them: `0..6 ++ 9`.
pub struct BitList<I>(pub I);

impl<I: Iterator<Item = u8> + Clone> fmt::Display for BitList<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut bits = self.0.clone().peekable();
        let mut separator = "";
        while let Some(low) = bits.next() {
            let mut end = low + 1;
            while bits.next_if_eq(&end).is_some() {
                end += 1;
            }
            write!(f, "{}{low}", core::mem::replace(&mut separator, " ++ "))?;
            if end > low + 1 {
                write!(f, "..{end}")?;
            }
        }
        Ok(())
    }
}

/// The set bits of a mask, lowest first.
pub fn bits_of(mask: u128) -> impl Iterator<Item = u8> + Clone {
    (0..128).filter(move |bit| mask >> bit & 1 != 0)
}

/// Where a field lies, and what to say when a value does not go there.
pub struct Place {
    pub name: &'static str,
    pub expected: &'static str,
    pub conflict: &'static str,
    pub bits: Bits,
}

#[inline(always)]
pub const fn ones(width: u8) -> u64 {
    if width == 0 { 0 } else { u64::MAX >> (64 - width) }
}

#[inline(always)]
pub const fn sign_extend(value: u64, width: u8) -> i64 {
    (value << (64 - width)) as i64 >> (64 - width)
}

/// The half of a word that has this bit, from there on.
#[inline(always)]
pub fn from_bit(word: u128, bit: u8) -> u64 {
    core::hint::select_unpredictable(bit & 64 == 0, word as u64, (word >> 64) as u64) >> (bit & 63)
}

#[inline(always)]
pub fn gather(pieces: &[Piece], word: u128) -> u64 {
    let mut value = 0;
    for &[low, width, at] in pieces {
        value |= (from_bit(word, low) & u64::MAX >> (64 - width)) << at;
    }
    value
}

#[inline(always)]
pub fn scatter(pieces: &[Piece], value: u64) -> u128 {
    let mut lower = 0;
    let mut upper = 0;
    for &[low, width, at] in pieces {
        let bits = (value >> at & u64::MAX >> (64 - width)) << (low & 63);
        if low < 64 { lower |= bits } else { upper |= bits }
    }
    u128::from(upper) << 64 | u128::from(lower)
}

impl Bits {
    #[inline(always)]
    pub fn get(&self, word: u128) -> u64 {
        self.completed(gather(self.pieces, word))
    }

    /// The value whose stored bits are these.
    #[inline(always)]
    pub fn completed(&self, stored: u64) -> u64 {
        (stored ^ self.invert) | self.constant
    }

    #[inline(always)]
    pub fn spread(&self, value: u64) -> u128 {
        scatter(self.pieces, value ^ self.invert)
    }

    /// The bits of the word that store these bits of the value.
    #[inline(always)]
    pub fn mask(&self, of: u64) -> u128 {
        scatter(self.pieces, of)
    }

    /// Whether the bits that are not stored have the values that they stand for.
    #[inline(always)]
    pub fn holds(&self, packed: Packed) -> bool {
        (packed.bits ^ self.constant) & self.constant_mask & packed.known == 0
    }
}

record! {
    /// A branch target: so many signed bits, in units of so many bytes, from so many bytes past the instruction's start.
    Offset {
        width: u8,
        unit: u8,
        origin: u8,
    }
}

impl Offset {
    /// The distance in bytes from the instruction's start.
    pub fn distance(self, stored: u64) -> i64 {
        sign_extend(stored, self.width).wrapping_mul(self.unit.into()).wrapping_add(self.origin.into())
    }

    pub fn stored(self, distance: i64) -> Option<u64> {
        let from_origin: i64 = distance.checked_sub(self.origin.into())?;
        let unit: i64 = self.unit.into();
        let fits = from_origin % unit == 0 && matches!((from_origin / unit) >> (self.width - 1), 0 | -1);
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
    pub fn patch(&self, bytes: &mut [u8], distance: i64) -> Option<()> {
        let stored = (self.offset.stored(distance)).filter(|&bits| self.place.bits.holds(Packed::whole(bits)))?;
        let mut mask = self.place.bits.mask(u64::MAX);
        let mut bits = self.place.bits.spread(stored);
        let mut bytes = bytes.iter_mut();
        while mask != 0 {
            let byte = bytes.next()?;
            (*byte, mask, bits) = (*byte & !(mask as u8) | bits as u8, mask >> 8, bits >> 8);
        }
        Some(())
    }
}

impl core::fmt::Debug for Branch {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.write_str(self.place.name)
    }
}
