//! Bytes with labels, for `Code` and for the assembler.

use alloc::vec::Vec;

use isa_tables::Branch;

/// A field that waits for a label.
#[derive(Clone, Copy)]
pub(crate) struct Fixup {
    /// Where its instruction starts.
    pub offset: usize,
    pub label: u32,
    /// Whether a longer encoding may replace the instruction.
    pub may_grow: bool,
    pub branch: &'static Branch,
}

/// Where a label stands. Padding may be empty, so an offset alone does not say on which side of it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bound {
    pub offset: usize,
    pub paddings_before: usize,
}

/// Bytes that align what follows them.
pub(super) struct Padding {
    pub offset: usize,
    pub len: usize,
    pub alignment: usize,
    pub filler: Vec<u8>,
}

/// A fixup whose label is not bound, or else lies at a `distance` that it cannot reach.
pub(crate) struct Unresolved {
    pub index: usize,
    pub fixup: Fixup,
    pub distance: Option<i64>,
}

#[derive(Default)]
pub(crate) struct Buffer {
    pub bytes: Vec<u8>,
    pub(super) labels: Vec<Option<Bound>>,
    /// In the order of their offsets.
    pub fixups: Vec<Fixup>,
    pub(super) paddings: Vec<Padding>,
}

/// The largest alignment, which keeps a mistake from filling memory.
pub(crate) const MAX_ALIGNMENT: usize = 1 << 20;

impl Buffer {
    /// Appends the first `len` bytes of a word. Copying all of them is faster than counting.
    #[inline(always)]
    pub fn push(&mut self, word: [u8; 16], len: usize) {
        let end = self.bytes.len() + len;
        self.bytes.extend_from_slice(&word);
        self.bytes.truncate(end);
    }

    #[inline]
    pub fn label(&mut self) -> u32 {
        self.labels.push(None);
        self.labels.len() as u32 - 1
    }

    /// Puts a label at the end, unless it is bound already.
    #[inline]
    pub fn bind(&mut self, label: u32) -> bool {
        let slot = &mut self.labels[label as usize];
        let is_new = slot.is_none();
        slot.get_or_insert(Bound { offset: self.bytes.len(), paddings_before: self.paddings.len() });
        is_new
    }

    /// How many bytes are missing to a multiple of `alignment`.
    #[inline]
    pub fn gap(&self, alignment: usize) -> usize {
        self.bytes.len().next_multiple_of(alignment) - self.bytes.len()
    }

    /// Fills that gap, if it is a whole number of fillers.
    #[inline]
    pub fn align(&mut self, alignment: usize, filler: &[u8]) -> bool {
        let len = self.gap(alignment);
        let fits = len.is_multiple_of(filler.len());
        if fits {
            self.paddings.push(Padding { offset: self.bytes.len(), len, alignment, filler: filler.into() });
            self.bytes.extend(filler.iter().cycle().take(len));
        }
        fits
    }

    /// Aims the branches as it goes, and gives those that it cannot.
    #[inline]
    pub fn resolve(&mut self) -> impl Iterator<Item = Unresolved> {
        self.fixups.iter().enumerate().filter_map(|(index, &fixup)| {
            let distance = self.labels[fixup.label as usize].map(|bound| bound.offset as i64 - fixup.offset as i64);
            let aimed = distance.and_then(|distance| fixup.branch.patch(&mut self.bytes[fixup.offset..], distance));
            aimed.is_none().then_some(Unresolved { index, fixup, distance })
        })
    }
}
