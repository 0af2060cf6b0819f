//! The bytes of recent statements. Most instructions of real code have occurred before.

use alloc::vec::Vec;
use core::ops::Range;

/// After so many new statements, so many pairs: a short source would spend more on a large table than it saves.
const GROWTH: [(usize, usize); 2] = [(1 << 8, 1 << 11), (1 << 11, 1 << 15)];

/// A statement that gives the same bytes wherever it stands.
#[derive(Clone, Copy, Default)]
pub(super) struct Known {
    pub bytes: [u8; 16],
    pub size: u8,
    /// Its place in the source.
    pub start: u32,
    pub len: u32,
    pub hash: u32,
}

/// The newer and the older of the statements with one index, in one cache line.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Pair([Known; 2]);

#[derive(Default)]
pub(super) struct Memo {
    pairs: Vec<Pair>,
    added: usize,
}

impl Memo {
    #[inline]
    fn index(&self, hash: u32) -> usize {
        (hash >> 17) as usize & self.pairs.len().wrapping_sub(1)
    }

    /// Loads what [`find`](Self::find) will read. Side by side, the processor waits for all of it at once.
    #[inline]
    pub(super) fn warm(&self, hashes: impl Iterator<Item = u32> + Clone, source: &[u8]) {
        let pairs = hashes.filter_map(|hash| Some((hash, self.pairs.get(self.index(hash))?)));
        let slots = pairs.clone().fold(0, |sum, (_, Pair(pair))| sum ^ pair[0].hash);
        let texts = pairs.fold(0, |sum, (hash, Pair(pair))| {
            let known = &pair[usize::from(pair[0].hash != hash)];
            let [start, len] = core::hint::select_unpredictable(known.hash == hash, [known.start, known.len], [0; 2]);
            let byte = |at: u32| source.get(at as usize).unwrap_or(&0);
            sum ^ byte(start) ^ byte(start + len)
        });
        core::hint::black_box((slots, texts));
    }

    /// `span` is not empty.
    #[inline]
    pub(super) fn find(&mut self, hash: u32, span: Range<usize>, source: &[u8]) -> Option<&Known> {
        let index = self.index(hash);
        let Pair(pair) = self.pairs.get_mut(index)?;
        let known = &mut pair[usize::from(pair[0].hash != hash)];
        if known.hash != hash || source[known.start as usize..][..known.len as usize] != source[span.clone()] {
            return None;
        }
        // The latest copy of the text is the likeliest to be in the processor's cache.
        known.start = span.start as u32;
        Some(known)
    }

    #[cold]
    #[inline]
    fn start_anew(&mut self, pairs: usize) {
        self.pairs = alloc::vec![Pair::default(); pairs];
    }

    #[inline(always)]
    pub(super) fn add(&mut self, known: Known) {
        self.added += 1;
        if let Some(&(_, pairs)) = GROWTH.iter().find(|step| step.0 == self.added) {
            self.start_anew(pairs);
        }
        let index = self.index(known.hash);
        if let Some(Pair(pair)) = self.pairs.get_mut(index) {
            pair[1] = pair[0];
            pair[0] = known;
        }
    }
}

#[inline]
pub(super) fn hash(bytes: &[u8]) -> u32 {
    let mix = |hash: u64, word: u64| (hash.rotate_left(29) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let last: u64 = match bytes.last_chunk() {
        Some(&word) => u64::from_le_bytes(word),
        None => bytes.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)),
    };
    (mix(bytes.as_chunks().0.iter().fold(0, |hash, &word| mix(hash, u64::from_le_bytes(word))), last) >> 32) as u32
}
