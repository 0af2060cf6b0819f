//! Following the graph of usual spellings, which spares most text the walk through its template.

use isa_tables::*;

use super::reader::{Reader, State};
use crate::text::short_number;

/// A copy of a statement, from which eight bytes can be read anywhere without a check.
pub(super) struct Padded([u8; Self::PLACES + 8]);

impl Padded {
    const PLACES: usize = 256;
    pub(super) const EMPTY: Self = Self([0; Self::PLACES + 8]);

    /// Returns whether the text fits.
    #[inline(always)]
    pub(super) fn fill(&mut self, text: &str) -> bool {
        self.0[..Self::PLACES - 1].get_mut(..text.len()).map(|it| it.copy_from_slice(text.as_bytes())).is_some()
    }

    #[inline(always)]
    fn eight(&self, at: usize) -> u64 {
        self.0[at % Self::PLACES..].first_chunk().map_or(0, |&word| u64::from_le_bytes(word))
    }

    /// Listings align their columns with long runs of spaces.
    #[inline(always)]
    fn after_spaces(&self, mut at: usize) -> usize {
        loop {
            match self.eight(at) ^ u64::from_le_bytes([b' '; 8]) {
                0 => at += 8,
                others => return at + others.trailing_zeros() as usize / 8,
            }
        }
    }

    #[inline(always)]
    fn number(&self, at: usize) -> Option<(u32, usize)> {
        short_number(self.eight(at) as u32).map(|(number, len)| (number, at + len))
    }
}

impl<const ON_DEMAND: bool> Reader<'_, ON_DEMAND> {
    /// Reads a value, if it has a usual spelling. A style that is given for it reaches its integers.
    #[inline(always)]
    pub(super) fn usual_value(&mut self, ty: Type, style: Style) -> Option<Packed> {
        let mut value = Packed { bits: 0, known: 0, context: ANY };
        let hops = ty.shortcuts();
        (!hops.is_empty() && self.takes_shortcuts && !style.is_bare_hex() && self.follow(hops, &mut value))
            .then_some(value)
    }

    /// Reads a stretch, if it has a usual spelling.
    #[inline(always)]
    pub(super) fn usual_stretch(&mut self, stretch: Stretch, State { draft, .. }: &mut State) -> bool {
        let is_upper = stretch.is_upper();
        let half = |word: u128| if is_upper { (word >> 64) as u64 } else { word as u64 };
        let widened = |half: u64| if is_upper { u128::from(half) << 64 } else { half.into() };
        let mut value = Packed { bits: half(draft.bits), known: 0, context: ANY };
        let is_read = self.takes_shortcuts
            && half(draft.known) & stretch.written() == 0
            && self.follow(stretch.shortcuts(), &mut value);
        if is_read {
            draft.bits ^= widened(half(draft.bits) ^ value.bits);
            draft.known |= widened(value.known);
        }
        is_read
    }

    /// Moves the cursor to the graph's end, if it can. At a dead end, it goes back only to the latest hop with a rival.
    #[inline(never)]
    fn follow(&mut self, hops: Hops, value: &mut Packed) -> bool {
        let mut at = self.cursor.at;
        let mut word = self.padded.eight(at);
        let mut rest = hops.iter();
        self.fallback = None;
        loop {
            let Some(hop) = rest.by_ref().map(|row| Hop::at(self.isa, row, 0)).find(|it| word & it.mask() == it.head())
            else {
                let Some(fallback) = self.fallback.take() else { return false };
                (rest, at, *value) = fallback;
                word = self.padded.eight(at);
                continue;
            };
            let Some((added, end)) = self.tail(hop, at + usize::from(hop.head_len())) else { continue };
            let next = self.padded.eight(end);
            if hop.stops().has(next as u8) {
                continue;
            }
            if hop.has_rival() {
                self.fallback = Some((rest, at, *value));
            }
            value.bits = (value.bits & hop.kept() | hop.bits()).wrapping_add(added);
            value.known |= hop.known();
            value.context &= hop.context();
            if hop.has_check() && hop.check().is_some_and(|holds| !holds(value.bits.into())) {
                return false;
            }
            if hop.then().is_empty() {
                self.cursor.at = end;
                return true;
            }
            (rest, at, word) = (hop.then().iter(), end, next);
        }
    }

    /// Reads what follows a hop's head at `at`. Gives what that adds to the bits, and its end.
    #[inline(always)]
    fn tail(&self, hop: Hop, at: usize) -> Option<(u64, usize)> {
        let text = &self.padded;
        if !hop.has_number() {
            return Some((0, if hop.ends_in_gap() { text.after_spaces(at) } else { at }));
        }
        let short = text.number(at);
        let (number, end) = match hop.digits() {
            Digits::Register => short?,
            Digits::Integer => self.cursor.lone_integer(at, short)?,
            Digits::Registers => {
                let RangeText { count, between, close } = hop.range();
                let (first, end) = short.filter(|it| text.eight(it.1) as u8 == between)?;
                let (last, end) = text.number(end + 1).filter(|it| text.eight(it.1) as u8 == close)?;
                (last + 1 == first + u32::from(count)).then_some((first, end + 1))?
            }
        };
        let above = number.wrapping_sub(hop.least());
        let fits = above <= hop.spread() && number as u8 & hop.unaligned() == 0;
        fits.then_some((u64::from(above).wrapping_mul(hop.factor()), end))
    }
}
