//! The labels of a source. A hash table keeps the time linear, and `alloc` has none.

use alloc::vec;
use alloc::vec::Vec;

pub(super) struct Labels<'a> {
    entries: Vec<(&'a str, usize)>,
    /// A power of two of slots. Each holds a hash and an index into `entries` plus one, or zeros.
    slots: Vec<(u32, u32)>,
}

/// Compilers number their labels. Names that differ only in their last character get neighbouring slots, so that a
/// table larger than the processor's cache costs one miss for ten of them.
fn hash(name: &str) -> u32 {
    let (last, stem): (&u8, &[u8]) = name.as_bytes().split_last().unwrap_or((&0, &[]));
    let mix = |sum: u64, byte: u8| (sum ^ u64::from(byte)).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29);
    let mixed: u64 = stem.iter().copied().chain([last >> 4, 0]).fold(1, mix);
    mixed as u32 & !15 | u32::from(last & 15)
}

impl<'a> Labels<'a> {
    pub fn new() -> Self {
        Self { entries: Vec::new(), slots: vec![(0, 0); 16] }
    }

    /// The slot of an entry that `is_it` accepts, or else the free slot where one belongs.
    fn slot(slots: &[(u32, u32)], hash: u32, is_it: impl Fn(usize) -> bool) -> usize {
        let mut at: usize =
            (((u64::from(hash) * slots.len() as u64) >> 32) as usize + (hash & 15) as usize) & (slots.len() - 1);
        while slots[at].1 != 0 && !(slots[at].0 == hash && is_it(slots[at].1 as usize - 1)) {
            at = (at + 1) & (slots.len() - 1);
        }
        at
    }

    pub fn get(&self, name: &str) -> Option<usize> {
        let at: usize = Self::slot(&self.slots, hash(name), |index| self.entries[index].0 == name);
        Some(self.entries[(self.slots[at].1 as usize).checked_sub(1)?].1)
    }

    /// Returns whether the name is new.
    pub fn insert(&mut self, name: &'a str, offset: usize) -> bool {
        if 2 * self.entries.len() >= self.slots.len() {
            let mut larger: Vec<(u32, u32)> = vec![(0, 0); 2 * self.slots.len()];
            for &slot in self.slots.iter().filter(|slot| slot.1 != 0) {
                let at: usize = Self::slot(&larger, slot.0, |_| false);
                larger[at] = slot;
            }
            self.slots = larger;
        }
        let hash: u32 = hash(name);
        let at: usize = Self::slot(&self.slots, hash, |index| self.entries[index].0 == name);
        let is_new: bool = self.slots[at].1 == 0;
        if is_new {
            self.entries.push((name, offset));
            self.slots[at] = (hash, self.entries.len() as u32);
        }
        is_new
    }
}
