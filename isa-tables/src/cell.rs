//! Reading the simplest cells: numbers, which are little-endian, indices, strings and lists.

use core::marker::PhantomData;

use crate::{Branch, Check, Condition, File, Group, Mark, Number, Rules, Tables};

/// A value that takes a fixed number of bytes in a row.
pub trait Cell: Sized {
    const SIZE: usize;

    /// Reads the cell that starts at `at`.
    fn read(tables: &'static Tables, row: &'static [u8], at: usize) -> Self;
}

/// A handle of a row.
pub trait Row {
    const LEN: usize;

    /// The row that starts at `start`.
    fn at(tables: &'static Tables, bytes: &'static [u8], start: usize) -> Self;
}

#[inline(always)]
pub(crate) fn array<const N: usize>(bytes: &[u8], at: usize) -> &[u8; N] {
    match bytes[at..at + N].first_chunk() {
        Some(array) => array,
        None => unreachable!(),
    }
}

macro_rules! numbers {
    ($($ty:ty)*) => {$(
        impl Cell for $ty {
            const SIZE: usize = size_of::<Self>();

            #[inline(always)]
            fn read(_: &'static Tables, row: &'static [u8], at: usize) -> Self {
                Self::from_le_bytes(*array(row, at))
            }
        }

        #[cfg(feature = "write")]
        crate::write::as_itself! { $ty => |it| it.to_le_bytes(), }
    )*};
}
numbers!(u8 u16 i16 u32 u64 i64 u128 i128);

impl Cell for bool {
    const SIZE: usize = 1;

    #[inline(always)]
    fn read(_: &'static Tables, row: &'static [u8], at: usize) -> Self {
        row[at] != 0
    }
}

/// Bytes that lie in the row itself.
impl<const N: usize> Cell for &'static [u8; N] {
    const SIZE: usize = N;

    #[inline(always)]
    fn read(_: &'static Tables, row: &'static [u8], at: usize) -> Self {
        array(row, at)
    }
}

/// An index into one of the lists of [`Tables`]. Where it may be absent, that is an index past the end.
macro_rules! indices {
    ($($ty:ty => $list:ident,)*) => {
        $(
            impl Cell for $ty {
                const SIZE: usize = 2;

                #[inline(always)]
                fn read(tables: &'static Tables, row: &'static [u8], at: usize) -> Self {
                    tables.$list[usize::from(u16::read(tables, row, at))]
                }
            }

            impl Cell for Option<$ty> {
                const SIZE: usize = 2;

                #[inline(always)]
                fn read(tables: &'static Tables, row: &'static [u8], at: usize) -> Self {
                    tables.$list.get(usize::from(u16::read(tables, row, at))).copied()
                }
            }

            #[cfg(feature = "write")]
            crate::write::as_index!($ty => $list);
        )*
    };
}
indices! {
    Condition => conditions,
    Number => numbers,
    Rules => rules,
    Check => checks,
    &'static Group => groups,
    &'static File => files,
    &'static Mark => marks,
    &'static Branch => branches,
}

/// The `u32` start and the `u16` length of a string or a list. As one word, it lets a handle pass in two registers.
#[derive(Clone, Copy)]
struct Span(u64);

impl Span {
    const SIZE: usize = u32::SIZE + u16::SIZE;

    #[inline(always)]
    fn read(tables: &'static Tables, row: &'static [u8], at: usize) -> Self {
        Self::new(u32::read(tables, row, at) as usize, u16::read(tables, row, at + u32::SIZE).into())
    }

    #[inline(always)]
    fn new(start: usize, len: usize) -> Self {
        Self((len as u64) << 32 | start as u64)
    }

    #[inline(always)]
    fn start(self) -> usize {
        self.0 as u32 as usize
    }

    #[inline(always)]
    fn len(self) -> usize {
        (self.0 >> 32) as usize
    }

    /// The bytes of items of this size.
    #[inline(always)]
    fn of(self, bytes: &[u8], size: usize) -> &[u8] {
        &bytes[self.start()..self.start() + size * self.len()]
    }
}

/// A string in [`Tables::strings`].
#[derive(Clone, Copy)]
pub struct Literal {
    tables: &'static Tables,
    span: Span,
}

impl Literal {
    /// So many bytes can be read from any start.
    pub const PADDING: usize = 32;

    #[inline(always)]
    pub fn len(self) -> usize {
        self.span.len()
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    #[inline(always)]
    pub fn bytes(self) -> &'static [u8] {
        self.span.of(self.tables.strings.as_bytes(), 1)
    }

    /// Its first bytes, and whatever follows them.
    #[inline(always)]
    pub fn padded(self) -> &'static [u8; Self::PADDING] {
        array(self.tables.strings.as_bytes(), self.span.start())
    }

    #[inline]
    pub fn as_str(self) -> &'static str {
        &self.tables.strings[self.span.start()..][..self.len()]
    }
}

impl Cell for Literal {
    const SIZE: usize = Span::SIZE;

    #[inline(always)]
    fn read(tables: &'static Tables, row: &'static [u8], at: usize) -> Self {
        Self { tables, span: Span::read(tables, row, at) }
    }
}

impl Cell for &'static str {
    const SIZE: usize = Span::SIZE;

    #[inline]
    fn read(tables: &'static Tables, row: &'static [u8], at: usize) -> Self {
        Literal::read(tables, row, at).as_str()
    }
}

/// Cells one after another in [`Tables::rows`].
pub struct List<T> {
    tables: &'static Tables,
    span: Span,
    item: PhantomData<T>,
}

impl<T> Clone for List<T> {
    #[inline(always)]
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for List<T> {}

impl<T: Cell> List<T> {
    #[inline(always)]
    pub fn len(self) -> usize {
        self.span.len()
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    #[inline(always)]
    pub fn get(self, index: usize) -> Option<T> {
        let start = self.span.start() + index * T::SIZE;
        if index < self.len() { Some(T::read(self.tables, &self.tables.rows[start..start + T::SIZE], 0)) } else { None }
    }

    /// The item of a list that has no other.
    #[inline(always)]
    pub fn only(self) -> Option<T> {
        if self.len() == 1 { self.get(0) } else { None }
    }

    #[inline(always)]
    pub fn iter(self) -> Iter<T> {
        Iter { tables: self.tables, bytes: self.span.of(self.tables.rows, T::SIZE), item: PhantomData }
    }

    /// All but the first.
    #[inline(always)]
    pub fn rest(self) -> Self {
        if self.is_empty() {
            self
        } else {
            Self { span: Span::new(self.span.start() + T::SIZE, self.len() - 1), ..self }
        }
    }
}

#[derive(Clone)]
pub struct Iter<T> {
    tables: &'static Tables,
    bytes: &'static [u8],
    item: PhantomData<T>,
}

impl<T: Cell> Iterator for Iter<T> {
    type Item = T;

    #[inline(always)]
    fn next(&mut self) -> Option<T> {
        let (first, rest) = self.bytes.split_at_checked(T::SIZE)?;
        self.bytes = rest;
        Some(T::read(self.tables, first, 0))
    }
}

impl<T> Cell for List<T> {
    const SIZE: usize = Span::SIZE;

    #[inline(always)]
    fn read(tables: &'static Tables, row: &'static [u8], at: usize) -> Self {
        Self { tables, span: Span::read(tables, row, at), item: PhantomData }
    }
}

/// A list whose items are read without a bounds check each.
impl<const N: usize> Cell for &'static [[u8; N]] {
    const SIZE: usize = Span::SIZE;

    #[inline(always)]
    fn read(tables: &'static Tables, row: &'static [u8], at: usize) -> Self {
        Span::read(tables, row, at).of(tables.rows, N).as_chunks().0
    }
}
