//! Finding the mnemonic in a line, and its forms in the table.

use core::ops::Range;

use crate::cursor::is_word;
use crate::tables::Mnemonics;

/// The first word outside brackets that does not follow `@`.
#[inline]
pub(crate) fn find(text: &[u8]) -> Option<Range<usize>> {
    let (mut depth, mut in_guard): (usize, bool) = (0, false);
    for (at, &byte) in text.iter().enumerate() {
        match byte {
            b'(' | b'[' => depth += 1,
            b')' | b']' => depth = depth.saturating_sub(1),
            b'@' => in_guard = true,
            b' ' | b'\t' => in_guard &= matches!(text[..at].last(), Some(b'@' | b'!')),
            _ if depth == 0 && !in_guard && is_word(byte) => {
                return Some(at..at + text[at..].iter().take_while(|&&byte| is_word(byte)).count());
            }
            _ => {}
        }
    }
    None
}

impl Mnemonics {
    /// The spelling at `at`, its forms as `u16`s, and where the next entry starts.
    #[inline]
    fn entry(&self, at: usize) -> (&'static [u8], &'static [u8], usize) {
        let end: usize = at + 1 + usize::from(self.entries[at]);
        let next: usize = end + 1 + 2 * usize::from(self.entries[end]);
        (&self.entries[at + 1..end], &self.entries[end + 1..next], next)
    }

    /// The forms of a spelling, in order of preference.
    #[inline]
    pub(crate) fn forms(&self, word: &[u8]) -> Option<impl Iterator<Item = u16> + Clone + use<>> {
        let slots: &[[u8; 4]] = self.slots.as_chunks().0;
        // The macro computes the same hash.
        let hash: u32 = word.iter().fold(0u32, |hash, &byte| hash.wrapping_mul(31).wrapping_add((byte | 0x20).into()));
        let mut slot: usize = (hash.wrapping_mul(0x9e37_79b1) >> 14) as usize;
        loop {
            let at: u32 = u32::from_le_bytes(slots[slot & (slots.len() - 1)]);
            let (spelling, forms, _) = self.entry(usize::try_from(at).ok().filter(|&at| at != 0)?);
            if spelling == word || spelling.eq_ignore_ascii_case(word) {
                return Some(forms.as_chunks().0.iter().map(|&form| u16::from_le_bytes(form)));
            }
            slot += 1;
        }
    }

    pub(crate) fn spellings(&self) -> impl Iterator<Item = &'static str> + '_ {
        let mut at: usize = 1;
        core::iter::from_fn(move || {
            let spelling: &[u8];
            (spelling, _, at) = self.entry(Some(at).filter(|&at| at < self.entries.len())?);
            core::str::from_utf8(spelling).ok()
        })
    }
}
