//! The text of recently printed phrases. Whole instructions of real code often differ, but few of their operands are new.

use alloc::vec::Vec;

use crate::text::Text;

/// The longest text that a slot holds itself, which makes it one cache line.
pub(super) const SHORT: usize = 27;

/// How much longer text is kept before everything is forgotten.
const LONG_TEXT: usize = 1 << 20;

pub(super) const HASH_BITS: u32 = 15;

/// After so many new phrases, so many slots: a short input would spend more on a large table than it saves.
const GROWTH: [(usize, usize); 3] = [(1 << 8, 1 << 12), (1 << 11, 1 << 14), (20_000, 1 << HASH_BITS)];

/// All that a phrase's text depends on.
#[derive(Clone, Copy)]
pub(super) struct Key {
    pub bits: u128,
    pub id: u32,
    pub slot: u16,
}

#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct Slot {
    bits: u128,
    /// The bits that the text shows.
    pub shown: u128,
    /// A short text, padded. For a long one, its start in `long_text` and the key's `id`.
    pub text: [u8; SHORT],
    pub len: u8,
    /// The key's, if the text is short.
    id: u32,
}

impl Slot {
    /// Whether it has this phrase, with a short text.
    #[inline(always)]
    pub(super) fn has(&self, key: Key) -> bool {
        self.bits.to_ne_bytes() == key.bits.to_ne_bytes() && self.id == key.id
    }
}

/// No phrase has this `id`.
const NOT_SHORT: u32 = u32::MAX;
const EMPTY: Slot = Slot { bits: 0, shown: 0, text: [u8::MAX; SHORT], len: 0, id: NOT_SHORT };

/// One phrase for each index, which the next one with that index replaces.
#[derive(Clone, Default)]
pub(super) struct Phrases {
    slots: Vec<Slot>,
    long_text: Vec<u8>,
    added: usize,
}

impl Phrases {
    /// The bits of a hash that choose its slot. A slot that was chosen before the table grew will do too.
    #[inline(always)]
    pub(super) fn mask(&self) -> u16 {
        self.slots.len().wrapping_sub(1) as u16
    }

    /// Loads these slots into the processor's cache.
    #[inline(always)]
    pub(super) fn warm(&self, slots: impl Iterator<Item = u16>) {
        let slots = slots.map_while(|slot| self.slots.get(usize::from(slot)));
        core::hint::black_box(slots.fold(0, |sum, slot| sum ^ slot.id));
    }

    #[inline(always)]
    pub(super) fn slots(&self) -> &[Slot] {
        &self.slots
    }

    /// If the phrase is long and known, appends its text and returns the bits that it shows.
    #[inline(always)]
    pub(super) fn recall_long(&self, key: Key, text: &mut Text) -> Option<u128> {
        let slot = self.slots.get(usize::from(key.slot))?;
        let [start, id] = [0, 1].map(|at| u32::from_le_bytes(slot.text.as_chunks().0[at]));
        (id == key.id && slot.id == NOT_SHORT && slot.bits == key.bits).then(|| {
            text.push_bytes(&self.long_text[start as usize..start as usize + usize::from(slot.len)]);
            slot.shown
        })
    }

    #[inline(always)]
    pub(super) fn remember(&mut self, key: Key, shown: u128, text: &Text) {
        self.added += 1;
        if let Some(&(_, slots)) = GROWTH.iter().find(|step| step.0 == self.added) {
            self.grow(slots);
        }
        let (Some(&short), Ok(len)) = (text.padded(), u8::try_from(text.len())) else { return };
        let Some(slot) = self.slots.get_mut(usize::from(key.slot)) else { return };
        (slot.bits, slot.shown, slot.text, slot.len, slot.id) = (key.bits, shown, short, len, key.id);
        if usize::from(len) > SHORT {
            slot.text.as_chunks_mut().0[..2]
                .copy_from_slice(&[self.long_text.len() as u32, key.id].map(u32::to_le_bytes));
            slot.id = NOT_SHORT;
            self.long_text.extend_from_slice(text.as_bytes());
            if self.long_text.len() > LONG_TEXT {
                self.slots.fill(EMPTY);
                self.long_text.clear();
            }
        }
    }

    /// With the slots repeated, each phrase also stands at its new index.
    #[cold]
    #[inline]
    fn grow(&mut self, slots: usize) {
        if self.slots.is_empty() {
            // Memory costs nothing until it is touched.
            self.slots.reserve_exact(1 << HASH_BITS);
            self.slots.push(EMPTY);
        }
        while self.slots.len() < slots {
            self.slots.extend_from_within(..);
        }
    }
}
