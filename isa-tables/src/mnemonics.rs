//! The open-addressed table from spellings to forms.

use crate::{Cell, List, Literal, Row, Tables};

row! {
    Spelling, SpellingCells {
        /// In lower case.
        text: Literal,
        /// In order of preference.
        forms: List<u16>,
    }
}

const EMPTY_SLOT: u32 = u32::MAX;

/// The slots at which a word may stand, in any letter case, among a power of two of them.
#[inline(always)]
fn probes(word: &[u8], slots: usize) -> impl Iterator<Item = usize> + use<> {
    let mix = |hash: u64, eight: u64| {
        (hash.rotate_left(29) ^ (eight | u64::from_le_bytes([0x20; 8]))).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    };
    let last = match word.last_chunk() {
        Some(&eight) => u64::from_le_bytes(eight),
        None => word.iter().fold(0, |all, &byte| all << 8 | u64::from(byte)),
    };
    let hash = mix(word.as_chunks().0.iter().fold(0, |hash, &eight| mix(hash, u64::from_le_bytes(eight))), last);
    ((hash >> 46) as usize..).map(move |slot| slot & (slots - 1))
}

impl Tables {
    /// The forms of a spelling, in order of preference.
    #[inline]
    pub fn forms_of(&'static self, word: &[u8]) -> Option<List<u16>> {
        let slots = self.mnemonics.as_chunks().0;
        for slot in probes(word, slots.len()) {
            let spelling = self.spelling(slots[slot])?;
            let text = spelling.text().bytes();
            if text == word || text.eq_ignore_ascii_case(word) {
                return Some(spelling.forms());
            }
        }
        None
    }

    /// Every spelling of every mnemonic, in no order.
    pub fn spellings(&'static self) -> impl Iterator<Item = &'static str> {
        self.mnemonics.as_chunks().0.iter().filter_map(|&slot| Some(self.spelling(slot)?.text().as_str()))
    }

    #[inline(always)]
    fn spelling(&'static self, slot: [u8; 4]) -> Option<Spelling> {
        let start = u32::from_le_bytes(slot);
        (start != EMPTY_SLOT).then(|| Spelling::at(self, self.rows, start as usize))
    }
}

/// What [`Tables::mnemonics`] holds.
#[cfg(feature = "write")]
pub fn mnemonic_slots(spellings: &[(&str, crate::write::Ref<Spelling>)]) -> alloc::vec::Vec<u8> {
    let mut slots = alloc::vec![EMPTY_SLOT; (spellings.len() * 2 + 1).next_power_of_two()];
    for (text, row) in spellings {
        if let Some(free) = probes(text.as_bytes(), slots.len()).find(|&slot| slots[slot] == EMPTY_SLOT) {
            slots[free] = row.start;
        }
    }
    slots.into_iter().flat_map(u32::to_le_bytes).collect()
}
