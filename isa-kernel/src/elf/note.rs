//! The entries of a note section.

use alloc::vec::Vec;
use core::ops::Range;

/// One entry of a note section.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note<'a> {
    /// Whose it is, without the zero at its end.
    pub owner: &'a [u8],
    /// Its type, which the owner defines.
    pub kind: u32,
    /// Its contents.
    pub description: &'a [u8],
    /// All of its bytes in the section.
    pub range: Range<usize>,
}

/// The entries of a section, up to the first that is damaged.
pub fn notes(section: &[u8]) -> impl Iterator<Item = Note<'_>> {
    let mut start = 0;
    core::iter::from_fn(move || {
        let (header, rest) = section.get(start..)?.split_first_chunk::<12>()?;
        let [owner, description, kind] = [0, 1, 2].map(|at| u32::from_le_bytes(header.as_chunks().0[at]));
        let name = rest.get(..owner as usize)?;
        let after_name = name.len().next_multiple_of(4);
        let description = rest.get(after_name..)?.get(..description as usize)?;
        let end = section.len().min(start + 12 + after_name + description.len().next_multiple_of(4));
        let range = core::mem::replace(&mut start, end)..end;
        Some(Note { owner: name.split(|&byte| byte == 0).next()?, kind, description, range })
    })
}

/// The bytes of one entry.
pub fn note(owner: &str, kind: u32, description: &[u8]) -> Vec<u8> {
    let mut bytes = [owner.len() as u32 + 1, description.len() as u32, kind].map(u32::to_le_bytes).concat();
    bytes.extend(owner.bytes());
    bytes.resize((bytes.len() + 1).next_multiple_of(4), 0);
    bytes.extend(description);
    bytes.resize(bytes.len().next_multiple_of(4), 0);
    bytes
}
