//! Finding the mnemonic in a line, and its forms in the table.

use core::ops::Range;

use crate::cursor::is_word;
use crate::tables::Isa;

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

impl Isa {
    /// The spelling of the entry at `at`, its forms as `u16`s, and where the next entry starts.
    #[inline]
    fn entry(&self, at: usize) -> (Range<usize>, &'static [[u8; 2]], usize) {
        let entries: &'static [u8] = self.mnemonics.entries;
        let [a, b, c, d, len, count]: [u8; 6] = entries[at..].as_chunks().0[0];
        let (start, next): (usize, usize) =
            (u32::from_le_bytes([a, b, c, d]) as usize, at + 6 + 2 * usize::from(count));
        (start..start + usize::from(len), entries[at + 6..next].as_chunks().0, next)
    }

    /// The forms of a spelling, in order of preference.
    #[inline]
    pub(crate) fn forms_of(&self, word: &[u8]) -> Option<impl Iterator<Item = u16> + Clone + use<>> {
        let slots: &[[u8; 4]] = self.mnemonics.slots.as_chunks().0;
        // The macro computes the same hash.
        let hash: u32 = word.iter().fold(0u32, |hash, &byte| hash.wrapping_mul(31).wrapping_add((byte | 0x20).into()));
        let mut slot: usize = (hash.wrapping_mul(0x9e37_79b1) >> 14) as usize;
        loop {
            let at: u32 = u32::from_le_bytes(slots[slot & (slots.len() - 1)]);
            let (spelling, forms, _) = self.entry(usize::try_from(at).ok().filter(|&at| at != 0)?);
            let spelling: &[u8] = &self.strings.as_bytes()[spelling];
            if spelling == word || spelling.eq_ignore_ascii_case(word) {
                return Some(forms.iter().map(|&form| u16::from_le_bytes(form)));
            }
            slot += 1;
        }
    }

    pub(crate) fn spellings(&self) -> impl Iterator<Item = &'static str> + '_ {
        let mut at: usize = 1;
        core::iter::from_fn(move || {
            let spelling: Range<usize>;
            (spelling, _, at) = self.entry(Some(at).filter(|&at| at < self.mnemonics.entries.len())?);
            self.strings.get(spelling)
        })
    }
}
