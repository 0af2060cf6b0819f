//! Writing the tables. A cell's type says what must be given for it, so the macro cannot put one in the wrong place.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;
use core::marker::PhantomData;
use core::ops::Bound;

use crate::{ABSENT, List, Literal};

/// Something that has bytes in a row.
pub trait Write {
    fn write(&self, to: &mut Vec<u8>);
}

/// What is written where the reader finds a `Self`.
pub trait Written {
    type As: Write;
}

/// The cells of a row.
pub trait RowCells: Write {
    type Row;
}

macro_rules! as_itself {
    ($($ty:ty => |$it:ident| $bytes:expr,)*) => {$(
        impl $crate::write::Written for $ty {
            type As = Self;
        }

        impl $crate::write::Write for $ty {
            fn write(&self, to: &mut alloc::vec::Vec<u8>) {
                let $it = self;
                to.extend_from_slice(&$bytes);
            }
        }
    )*};
}
pub(crate) use as_itself;

as_itself! { bool => |it| [u8::from(*it)], }

impl<const N: usize> Written for &'static [u8; N] {
    type As = [u8; N];
}

impl<const N: usize> Write for [u8; N] {
    fn write(&self, to: &mut Vec<u8>) {
        to.extend_from_slice(self);
    }
}

/// A handle that is `Copy` whatever it points to.
macro_rules! handle {
    ($(#[$attribute:meta])* $name:ident($($visibility:vis $part:ident: $ty:ty),*)) => {
        $(#[$attribute])*
        pub struct $name<T> {
            $($visibility $part: $ty,)*
            to: PhantomData<T>,
        }

        impl<T> Clone for $name<T> {
            fn clone(&self) -> Self {
                *self
            }
        }

        impl<T> Copy for $name<T> {}

        impl<T> Write for $name<T> {
            fn write(&self, to: &mut Vec<u8>) {
                $(self.$part.write(to);)*
            }
        }
    };
}

handle! {
    /// A row that has been written.
    Ref(pub start: u32)
}

handle! {
    /// A list or a string that has been written.
    Span(pub start: u32, len: u16)
}

impl<T> Span<T> {
    pub const EMPTY: Self = Self { start: 0, len: 0, to: PhantomData };
}

handle! {
    /// An item of one of the lists of [`Tables`](crate::Tables).
    Index(pub index: u16)
}

impl<T> Write for Option<Index<T>> {
    fn write(&self, to: &mut Vec<u8>) {
        self.map_or(ABSENT, |it| it.index).write(to);
    }
}

/// The type of a list's items.
pub trait Listed {
    /// The list's name in [`Tables`](crate::Tables).
    const LIST: &'static str;
}

macro_rules! as_index {
    ($ty:ty => $list:ident) => {
        impl $crate::write::Listed for $ty {
            const LIST: &'static str = stringify!($list);
        }

        impl $crate::write::Written for $ty {
            type As = $crate::write::Index<Self>;
        }

        impl $crate::write::Written for Option<$ty> {
            type As = Option<$crate::write::Index<$ty>>;
        }
    };
}
pub(crate) use as_index;

impl Written for Literal {
    type As = Span<Literal>;
}

impl Written for &'static str {
    type As = Span<Literal>;
}

impl<T> Written for List<T> {
    type As = Span<T>;
}

impl<const N: usize> Written for &'static [[u8; N]] {
    type As = Span<[u8; N]>;
}

/// The bytes of some cells.
pub fn bytes_of(cells: &dyn Write) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(64);
    cells.write(&mut bytes);
    bytes
}

/// The rows of one target in one syntax. Whatever is added twice is kept once.
#[derive(Default)]
pub struct Writer {
    pub rows: Vec<u8>,
    strings: String,
    known_rows: BTreeMap<Vec<u8>, u32>,
    known_strings: BTreeMap<Vec<u8>, u32>,
    /// For each list that has items, the caller's numbers for them, in order.
    pub lists: Vec<(&'static str, Vec<usize>)>,
    /// For each of those lists, the index of each number that it has.
    indices: Vec<Vec<u16>>,
    /// Whether some count does not fit its cell.
    pub is_too_large: bool,
}

impl Writer {
    /// A count or an index, as a cell.
    pub fn narrow(&mut self, number: usize) -> u16 {
        self.is_too_large |= number >= usize::from(ABSENT);
        number as u16
    }

    fn add(&mut self, bytes: Vec<u8>) -> u32 {
        let end = self.rows.len() as u32;
        *self.known_rows.entry(bytes).or_insert_with_key(|bytes| {
            self.rows.extend_from_slice(bytes);
            end
        })
    }

    pub fn row<C: RowCells>(&mut self, cells: C) -> Ref<C::Row> {
        Ref { start: self.add(bytes_of(&cells)), to: PhantomData }
    }

    pub fn list<T: Written>(&mut self, items: &[T::As]) -> Span<T> {
        let mut bytes = Vec::new();
        for item in items {
            item.write(&mut bytes);
        }
        Span { start: self.add(bytes), len: self.narrow(items.len()), to: PhantomData }
    }

    /// A list of items that have `N` bytes each.
    pub fn chunks<const N: usize>(&mut self, bytes: Vec<u8>) -> Span<[u8; N]> {
        let len = self.narrow(bytes.len() / N);
        Span { start: self.add(bytes), len, to: PhantomData }
    }

    /// It shares the bytes of an earlier string that starts with it.
    pub fn string(&mut self, text: &str) -> Span<Literal> {
        let next = self.known_strings.range::<[u8], _>((Bound::Included(text.as_bytes()), Bound::Unbounded)).next();
        let start =
            next.filter(|known| known.0.starts_with(text.as_bytes())).map(|known| *known.1).unwrap_or_else(|| {
                let end = self.strings.len() as u32;
                self.strings += text;
                self.known_strings.insert(text.into(), end);
                end
            });
        Span { start, len: self.narrow(text.len()), to: PhantomData }
    }

    /// The index in `T`'s list of the item that the caller knows by this number, which is small.
    pub fn index<T: Listed>(&mut self, item: usize) -> Index<T> {
        Index { index: self.index_in(T::LIST, item), to: PhantomData }
    }

    /// As [`index`](Self::index), for a list that the caller keeps beside the tables.
    pub fn index_in(&mut self, list: &'static str, item: usize) -> u16 {
        let at = self.lists.iter().position(|(name, _)| *name == list).unwrap_or_else(|| {
            self.lists.push((list, Vec::new()));
            self.indices.push(Vec::new());
            self.lists.len() - 1
        });
        if self.indices[at].len() <= item {
            self.indices[at].resize(item + 1, ABSENT);
        }
        if self.indices[at][item] == ABSENT {
            self.indices[at][item] = self.narrow(self.lists[at].1.len());
            self.lists[at].1.push(item);
        }
        self.indices[at][item]
    }

    /// What [`Tables::strings`](crate::Tables::strings) holds.
    pub fn strings(&self) -> String {
        self.strings.clone() + &" ".repeat(Literal::PADDING)
    }
}
