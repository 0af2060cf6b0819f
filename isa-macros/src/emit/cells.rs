//! Rows of bytes, as `isa-core`'s `tables::cell` reads them.

use std::collections::BTreeMap;
use std::ops::Bound;

/// The bytes of a cell, or of several.
pub type Cells = Vec<u8>;

/// A value with a fixed size in a row.
pub trait Cell {
    fn write(&self, to: &mut Cells);
}

macro_rules! numbers {
    ($($ty:ty)*) => {$(
        impl Cell for $ty {
            fn write(&self, to: &mut Cells) {
                to.extend_from_slice(&self.to_le_bytes());
            }
        }
    )*};
}
numbers!(u8 u16 i16 u32 u64 i64 u128 i128);

impl Cell for bool {
    fn write(&self, to: &mut Cells) {
        to.push(u8::from(*self));
    }
}

impl Cell for Cells {
    fn write(&self, to: &mut Cells) {
        to.extend_from_slice(self);
    }
}

/// Where a string or a list starts, and its length.
#[derive(Clone, Copy)]
pub struct Slice(pub u32, u16);

impl Cell for Slice {
    fn write(&self, to: &mut Cells) {
        self.0.write(to);
        self.1.write(to);
    }
}

/// Cells, one after another.
macro_rules! cells {
    ($($cell:expr),* $(,)?) => {{
        let mut bytes: $crate::emit::cells::Cells = Vec::with_capacity(32);
        $($crate::emit::cells::Cell::write(&$cell, &mut bytes);)*
        bytes
    }};
}
pub(super) use cells;

/// The lists of `Isa`, whose items a cell names by their index.
#[derive(Clone, Copy)]
pub enum Listed {
    Conditions,
    Numbers,
    Rules,
    Checks,
    Groups,
    Files,
    Marks,
    Branches,
    Customs,
}

const LISTS: [&str; 9] =
    ["conditions", "numbers", "rules", "checks", "groups", "files", "marks", "branches", "customs"];

/// What `Literal::PADDING` asks for.
const PADDING: &str = "                                ";

/// The rows of one target in one syntax. Whatever is added twice is kept once.
#[derive(Default)]
pub struct Rows {
    pub bytes: Cells,
    strings: String,
    known_rows: BTreeMap<Cells, u32>,
    known_strings: BTreeMap<String, u32>,
    lists: [BTreeMap<String, u16>; LISTS.len()],
    /// Whether some count does not fit its cell.
    pub is_too_large: bool,
}

impl Rows {
    /// `u16::MAX` is kept for what is absent.
    pub fn narrow(&mut self, number: usize) -> u16 {
        self.is_too_large |= number >= usize::from(u16::MAX);
        number as u16
    }

    pub fn row(&mut self, cells: Cells) -> u32 {
        let end: u32 = self.bytes.len() as u32;
        *self.known_rows.entry(cells).or_insert_with_key(|cells| {
            self.bytes.extend_from_slice(cells);
            end
        })
    }

    pub fn list(&mut self, items: Vec<Cells>) -> Slice {
        Slice(self.row(items.concat()), self.narrow(items.len()))
    }

    /// It shares the bytes of an earlier string that starts with it.
    pub fn string(&mut self, text: &str) -> Slice {
        let next = self.known_strings.range::<str, _>((Bound::Included(text), Bound::Unbounded)).next();
        let start: u32 = next.filter(|known| known.0.starts_with(text)).map(|known| *known.1).unwrap_or_else(|| {
            let end: u32 = self.strings.len() as u32;
            self.strings += text;
            self.known_strings.insert(text.into(), end);
            end
        });
        Slice(start, self.narrow(text.len()))
    }

    /// The index of a Rust expression in a list.
    pub fn index(&mut self, list: Listed, item: Option<String>) -> u16 {
        let Some(item) = item else { return u16::MAX };
        let fresh: u16 = self.narrow(self.lists[list as usize].len());
        *self.lists[list as usize].entry(item).or_insert(fresh)
    }

    pub fn padded_strings(&self) -> String {
        self.strings.clone() + PADDING
    }

    /// The lists, as fields of an `Isa`.
    pub fn lists(&self) -> String {
        super::join(LISTS.iter().zip(&self.lists), ",", |(name, list)| {
            let mut items: Vec<&str> = vec![""; list.len()];
            list.iter().for_each(|(item, &index)| items[usize::from(index)] = item);
            format!("{name}: &[{}]", items.join(","))
        })
    }
}
