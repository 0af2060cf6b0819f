//! The decode tree.

use crate::{ABSENT, Tables, from_bit};

/// A node, which takes one load. From the lowest bits on: a `u16` shift, a `u16` mask and a `u32`.
///
/// That window of the word, which lies in one of its halves, chooses among the nodes from the `u32` on. A leaf has no
/// mask. It has its first candidate's [`Shape::check`](crate::Shape::check) in place of the shift, and its form on top.
#[derive(Clone, Copy)]
pub struct Node(pub u64);

impl Node {
    pub const EMPTY: Self = Self::leaf(ABSENT, ABSENT);

    /// `count` is a power of two.
    pub const fn table(shift: u8, first_child: u32, count: u16) -> Self {
        Self((first_child as u64) << 32 | (count as u64 - 1) << 16 | shift as u64)
    }

    pub const fn leaf(form: u16, check: u16) -> Self {
        Self((form as u64) << 32 | check as u64)
    }
}

impl Tables {
    /// The first of the forms that the bits could be, and the index of its check. Both may be [`ABSENT`].
    #[inline(always)]
    pub fn first_candidate(&self, bits: u128) -> (u16, u16) {
        let nodes = self.tree.as_chunks().0;
        let mut node = self.root;
        while let mask @ 1.. = (node >> 16) as u16 {
            node = u64::from_le_bytes(nodes[((node >> 32) + (from_bit(bits, node as u8) & u64::from(mask))) as usize]);
        }
        ((node >> 32) as u16, node as u16)
    }
}
