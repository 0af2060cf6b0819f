//! What is known of the few registers that have something under way.

use alloc::vec::Vec;
use core::ops::Range;

use super::Join;

/// A small map for dataflow states. Joining two keeps the keys of both.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sparse<K, V>(Vec<(K, V)>);

impl<K, V> Default for Sparse<K, V> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<K: Ord + Copy, V> Sparse<K, V> {
    fn position(&self, key: K) -> Result<usize, usize> {
        self.0.binary_search_by_key(&key, |(key, _)| *key)
    }

    fn positions(&self, keys: Range<K>) -> Range<usize> {
        let start = self.0.partition_point(|(key, _)| *key < keys.start);
        start..start + self.0[start..].partition_point(|(key, _)| *key < keys.end)
    }

    /// All its entries, by their keys.
    pub fn entries(&self) -> &[(K, V)] {
        &self.0
    }

    /// The entries with these keys.
    pub fn range(&self, keys: Range<K>) -> &[(K, V)] {
        &self.0[self.positions(keys)]
    }

    /// The value of a key.
    pub fn get(&self, key: K) -> Option<&V> {
        self.position(key).ok().map(|at| &self.0[at].1)
    }

    /// Gives a key this value, in place of any other.
    pub fn insert(&mut self, key: K, value: V) {
        match self.position(key) {
            Ok(at) => self.0[at].1 = value,
            Err(at) => self.0.insert(at, (key, value)),
        }
    }

    /// Forgets these keys.
    pub fn remove(&mut self, keys: Range<K>) {
        self.0.drain(self.positions(keys));
    }

    /// Lets `keeps` change each value, and forgets those that it does not keep.
    pub fn retain(&mut self, mut keeps: impl FnMut(K, &mut V) -> bool) {
        self.0.retain_mut(|(key, value)| keeps(*key, value));
    }
}

impl<K: Ord + Copy, V: Join> Join for Sparse<K, V> {
    fn join(&mut self, other: &Self) -> bool {
        let known = self.0.len();
        let mut has_changed = false;
        let mut at = 0;
        for (key, value) in &other.0 {
            at += self.0[at..known].iter().take_while(|(own, _)| own < key).count();
            match self.0[..known].get_mut(at).filter(|(own, _)| own == key) {
                Some((_, own)) => has_changed |= own.join(value),
                None => self.0.push((*key, value.clone())),
            }
        }
        if self.0.len() > known {
            self.0.sort_by_key(|(key, _)| *key);
        }
        has_changed || self.0.len() > known
    }
}
