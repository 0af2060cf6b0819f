//! The bytes of recent statements. Most instructions of real code have occurred before.

use alloc::vec::Vec;
use core::ops::Range;

/// A table of so many pairs comes after so many new statements, and the large one only once so many have been found. A
/// short source, or one that does not repeat itself, would spend more on it than it saves.
const SMALL: Size = Size { pairs: 1 << 11, after: 1 << 8 };
const LARGE: Size = Size { pairs: 1 << 15, after: 1 << 11 };

struct Size {
    pairs: usize,
    after: usize,
}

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
    found: usize,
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
        self.found += 1;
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
        let pairs = if self.found >= LARGE.after {
            LARGE.pairs
        } else if self.added >= SMALL.after {
            SMALL.pairs
        } else {
            0
        };
        if self.pairs.len() < pairs {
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
