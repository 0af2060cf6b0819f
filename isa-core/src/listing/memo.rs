//! A small cache of recent results. In real code about nine instructions in ten have occurred before.

use alloc::vec::Vec;

/// The most slots, which keeps a memo in the processor's cache.
const MOST: usize = 1 << 14;
/// A short input would spend more on the slots than it saves.
const WARM_UP: usize = 1 << 10;

/// One value for each slot, which the next value with that slot replaces.
#[derive(Clone, Debug)]
pub(super) struct Memo<V> {
    slots: Vec<Option<V>>,
    uses: usize,
}

impl<V> Default for Memo<V> {
    fn default() -> Self {
        Self { slots: Vec::new(), uses: 0 }
    }
}

impl<V: Clone> Memo<V> {
    pub(super) fn clear(&mut self) {
        self.slots.fill(None);
    }

    /// The slot for a hash, which may hold any other value.
    #[inline]
    pub(super) fn slot(&mut self, hash: u64) -> Option<&mut Option<V>> {
        self.uses += 1;
        if self.uses == WARM_UP {
            self.slots.resize(MOST, None);
        }
        self.slots.get_mut((hash >> (64 - MOST.ilog2())) as usize)
    }
}

#[inline]
pub(super) fn mix(hash: u64, word: u64) -> u64 {
    (hash.rotate_left(29) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

#[inline]
pub(super) fn hash(bytes: &[u8]) -> u64 {
    let last: u64 = match bytes.last_chunk() {
        Some(&word) => u64::from_le_bytes(word),
        None => bytes.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)),
    };
    mix(bytes.as_chunks().0.iter().fold(0, |hash, &word| mix(hash, u64::from_le_bytes(word))), last)
}
