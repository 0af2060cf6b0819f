//! Where a value's bits lie in a word.

use isa_tables::{BitList, Piece};

use super::value::Scope;
use super::{Expr, Resolver};
use crate::ast::expression::Operator;
use crate::ast::{BitPiece, Bits};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Bit {
    Stored { at: u8, inverted: bool },
    Constant(bool),
}

/// Each bit of a value, lowest first.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Place {
    pub bits: Vec<Bit>,
    pub mask: u128,
    /// Where the value is stored once more.
    pub copy: Option<Box<Place>>,
}

impl Place {
    fn new(bits: Vec<Bit>) -> Self {
        let mask =
            bits.iter().fold(0, |mask, bit| if let Bit::Stored { at, .. } = bit { mask | 1 << at } else { mask });
        Self { bits, mask, copy: None }
    }

    /// Leaves the value's other bits to other fields. They can still be read.
    pub fn claim_only(&mut self, wanted: u64) {
        self.mask &= self.put(self.constants().1, wanted).map_or(u128::MAX, |(mask, _)| mask);
    }

    /// Every bit that is read for the value, whether it is claimed or not.
    pub fn stored(&self) -> u128 {
        isa_tables::scatter(&self.pieces(), u64::MAX)
    }

    pub fn width(&self) -> usize {
        self.bits.len()
    }

    /// Runs of stored bits, none across the middle of the word: where each lies in the word, its width, and where it lies in the value.
    pub fn pieces(&self) -> Vec<Piece> {
        let mut pieces: Vec<Piece> = Vec::new();
        for (index, bit) in (0u8..).zip(&self.bits) {
            let Bit::Stored { at, .. } = *bit else { continue };
            match pieces.last_mut() {
                Some([low, width, start]) if *low + *width == at && at != 64 && *start + *width == index => *width += 1,
                _ => pieces.push([at, 1, index]),
            }
        }
        pieces.extend(self.copy.iter().flat_map(|copy| copy.pieces()));
        pieces
    }

    fn select(&self, is_wanted: impl Fn(&Bit) -> bool) -> u64 {
        self.bits.iter().take(64).enumerate().fold(0, |mask, (index, bit)| mask | u64::from(is_wanted(bit)) << index)
    }

    /// The mask and the value of the bits that are not stored.
    pub fn constants(&self) -> (u64, u64) {
        (self.select(|bit| matches!(bit, Bit::Constant(_))), self.select(|bit| *bit == Bit::Constant(true)))
    }

    pub fn inverted(&self) -> u64 {
        self.select(|bit| matches!(bit, Bit::Stored { inverted: true, .. }))
    }

    /// The mask and bits of a word that holds `value` under `mask`, unless that contradicts a constant bit.
    pub fn put(&self, value: u64, mask: u64) -> Option<(u128, u128)> {
        let mut word = self.copy.as_ref().map_or(Some((0, 0)), |copy| copy.put(value, mask))?;
        for (index, bit) in self.bits.iter().take(64).enumerate().filter(|(index, _)| mask >> index & 1 != 0) {
            let is_set = value >> index & 1 != 0;
            match *bit {
                Bit::Stored { at, .. } if self.mask >> at & 1 == 0 => {}
                Bit::Stored { at, inverted } => {
                    word = (word.0 | 1 << at, word.1 | u128::from(is_set != inverted) << at)
                }
                Bit::Constant(constant) if constant != is_set => return None,
                Bit::Constant(_) => {}
            }
        }
        Some(word)
    }

    /// The mask and bits of the value that are decided when the word has `bits` under `mask`.
    pub fn get(&self, mask: u128, bits: u128) -> (u64, u64) {
        let known = self.select(|bit| !matches!(bit, Bit::Stored { at, .. } if mask >> at & 1 == 0));
        let value = self.select(|bit| match *bit {
            Bit::Stored { at, inverted } => (bits >> at & 1 != 0) != inverted,
            Bit::Constant(constant) => constant,
        });
        (known, value & known)
    }

    /// Where a part of this value lies in the word.
    pub fn inner(&self, part: &Self) -> Self {
        let bit = |bit: &Bit| match *bit {
            Bit::Stored { at, inverted } => match self.bits.get(usize::from(at)) {
                Some(&Bit::Stored { at, inverted: outer }) => Bit::Stored { at, inverted: inverted != outer },
                Some(&Bit::Constant(constant)) => Bit::Constant(constant != inverted),
                None => Bit::Constant(inverted),
            },
            constant => constant,
        };
        Self::new(part.bits.iter().map(bit).collect())
    }

    /// That the word holds the same value in both places.
    pub fn copies_agree(&self) -> Option<Expr> {
        Some(Expr::binary(Operator::Equal, Expr::read(self.copy.as_ref()?), Expr::read(&Self::new(self.bits.clone()))))
    }

    /// The claimed bits, from the value's lowest on, as the declarations write them.
    pub fn listed(&self) -> String {
        let stored = self.bits.iter().filter_map(|bit| if let Bit::Stored { at, .. } = *bit { Some(at) } else { None });
        let own = BitList(stored.filter(|at| self.mask >> at & 1 != 0));
        self.copy.as_ref().map_or(own.to_string(), |copy| format!("{own} & {}", copy.listed()))
    }
}

impl Resolver<'_, '_> {
    pub(super) fn place(&mut self, written: &Bits, scope: &Scope) -> Option<Place> {
        let mut bits = Vec::new();
        for piece in &written.pieces {
            match piece {
                BitPiece::Constant(constants) => bits.extend(constants.iter().map(|&constant| Bit::Constant(constant))),
                BitPiece::Range { inverted, start, end } => {
                    let low = self.integer(start, scope)?;
                    let high = end.as_ref().map_or(Some(low.saturating_add(1)), |end| self.integer(end, scope))?;
                    if low < 0 || high < low || high > 128 {
                        return self.error(start.span, format!("`{low}..{high}` is not a range of bits; the lower bit comes first, and the end is at most 128"));
                    }
                    bits.extend((low..high).map(|at| Bit::Stored { at: at as u8, inverted: *inverted }));
                }
            }
        }
        let place = Place::new(bits);
        let stored = place.bits.iter().filter(|bit| matches!(bit, Bit::Stored { .. })).count();
        if stored != place.mask.count_ones() as usize || place.width() > 128 {
            return self.error(written.span, "a bit is listed twice, or there are more than 128");
        }
        let Some(copy) = &written.copy else { return Some(place) };
        let copy = self.place(copy, scope)?;
        let is_plain = |it: &Place| it.constants().0 | it.inverted() == 0;
        if copy.width() != place.width() || copy.mask & place.mask != 0 || !is_plain(&copy) || !is_plain(&place) {
            return self.error(written.span, "a copy takes as many other bits, none of them constant or inverted");
        }
        Some(Place { mask: place.mask | copy.mask, copy: Some(copy.into()), ..place })
    }
}
