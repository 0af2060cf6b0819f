//! The text of recently printed phrases. Whole instructions of real code often differ, but few of their operands are new.

use alloc::vec::Vec;

use crate::Text;
use crate::tables::Isa;
use crate::tables::program::Phrase;

/// The longest text that a slot holds itself, which makes it one cache line.
const SHORT: usize = 27;

/// How much longer text is kept before everything is forgotten.
const LONG_TEXT: usize = 1 << 20;

/// After so many phrases were printed, so many slots: a short input would spend more on a large table than it saves.
const GROWTH: [(usize, usize); 2] = [(1 << 8, 1 << 11), (1 << 12, 1 << 15)];

/// All that a phrase's text depends on.
#[derive(Clone, Copy, Debug)]
pub(super) struct Key {
    bits: u128,
    /// The phrase, and above it the form if it has the mnemonic.
    id: u32,
}

impl Key {
    #[inline(always)]
    pub(super) fn new(isa: &'static Isa, form: u16, index: u16, bits: u128) -> Self {
        let phrase: Phrase = isa.phrase(index);
        Self { bits: bits & phrase.reads(), id: u32::from(form & phrase.forms()) << 16 | u32::from(index) }
    }

    #[inline(always)]
    fn slot(self, slots: usize) -> usize {
        let low: u64 = (self.bits as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let high: u64 = ((self.bits >> 64) as u64).wrapping_mul(0xd6e8_feb8_6659_fd93);
        ((low.wrapping_add(high) >> 32) as u32 ^ self.id.wrapping_mul(0x85eb_ca6b)) as usize >> 17
            & slots.wrapping_sub(1)
    }
}

#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
struct Slot {
    bits: u128,
    shown: u128,
    /// The text, or for a longer one its `u32` start.
    text: [u8; SHORT],
    len: u8,
    id: u32,
}

/// No phrase has this number.
const EMPTY: Slot = Slot { bits: 0, shown: 0, text: [0; SHORT], len: 0, id: u32::MAX };

/// One phrase for each slot, which the next one with that slot replaces.
#[derive(Clone, Debug, Default)]
pub(crate) struct Phrases {
    slots: Vec<Slot>,
    long_text: Vec<u8>,
    printed: usize,
}

impl Phrases {
    /// If the phrase is known, appends its text and returns the bits that it shows.
    #[inline(always)]
    pub(super) fn recall(&self, key: Key, text: &mut Text) -> Option<u128> {
        let slot: &Slot =
            self.slots.get(key.slot(self.slots.len())).filter(|it| it.bits == key.bits && it.id == key.id)?;
        if usize::from(slot.len) <= SHORT {
            text.push_padded(&slot.text, slot.len.into())
        } else {
            self.push_long(slot, text)
        }
        Some(slot.shown)
    }

    #[cold]
    #[inline(never)]
    fn push_long(&self, slot: &Slot, text: &mut Text) {
        let start: usize = u32::from_le_bytes(slot.text.as_chunks().0[0]) as usize;
        text.push_bytes(&self.long_text[start..start + usize::from(slot.len)]);
    }

    /// Keeps the text from `start` on.
    #[inline]
    pub(super) fn remember(&mut self, key: Key, shown: u128, text: &Text, start: usize) {
        self.printed += 1;
        if let Some(&(_, slots)) = GROWTH.iter().find(|step| step.0 == self.printed) {
            self.start(slots);
        }
        let at: usize = key.slot(self.slots.len());
        let (Some(slot), Some(&short), Ok(len)) =
            (self.slots.get_mut(at), text.padded(start), u8::try_from(text.len() - start))
        else {
            return;
        };
        *slot = Slot { bits: key.bits, shown, text: short, len, id: key.id };
        if usize::from(len) > SHORT {
            slot.text[..4].copy_from_slice(&(self.long_text.len() as u32).to_le_bytes());
            self.long_text.extend_from_slice(&text.as_bytes()[start..]);
            if self.long_text.len() > LONG_TEXT {
                self.start(self.slots.len());
            }
        }
    }

    #[cold]
    fn start(&mut self, slots: usize) {
        (self.slots, self.long_text) = (alloc::vec![EMPTY; slots], Vec::new());
    }
}
