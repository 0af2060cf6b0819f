//! A small cache of recent results. Most instructions of real code have occurred before.

use alloc::vec::Vec;

/// After so many uses, so many slots: a short input would spend more on a large table than it saves.
const GROWTH: [(usize, usize); 2] = [(1 << 10, 1 << 13), (1 << 14, 1 << 16)];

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
        if let Some(&(_, slots)) = GROWTH.iter().find(|step| step.0 == self.uses) {
            self.slots.resize(slots, None);
        }
        let at: usize = (hash >> 40) as usize & self.slots.len().wrapping_sub(1);
        self.slots.get_mut(at)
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
