//! Typed access to rows of bytes. Bytes cost the compiler next to nothing, and a program no relocations.
//!
//! A row is its cells one after another, without padding. Numbers are little-endian. The macro's `emit::cells` writes them.

use core::marker::PhantomData;

use super::*;

/// A value that takes a fixed number of bytes in a row.
pub(crate) trait Cell: Sized {
    const SIZE: usize;

    /// Reads the cell that starts at `at`.
    fn read(isa: &'static Isa, row: &'static [u8], at: usize) -> Self;
}

#[inline(always)]
pub(super) fn array<const N: usize>(bytes: &[u8], at: usize) -> &[u8; N] {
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
            fn read(_: &'static Isa, row: &'static [u8], at: usize) -> Self {
                Self::from_le_bytes(*array(row, at))
            }
        }
    )*};
}
numbers!(u8 u16 i16 u32 u64 i64 u128 i128);

/// An index into one of the lists of [`Isa`]. Where it may be absent, that is an index past the end.
macro_rules! indices {
    ($($ty:ty => $list:ident,)*) => {$(
        impl Cell for $ty {
            const SIZE: usize = 2;

            #[inline(always)]
            fn read(isa: &'static Isa, row: &'static [u8], at: usize) -> Self {
                isa.$list[usize::from(u16::read(isa, row, at))]
            }
        }

        impl Cell for Option<$ty> {
            const SIZE: usize = 2;

            #[inline(always)]
            fn read(isa: &'static Isa, row: &'static [u8], at: usize) -> Self {
                isa.$list.get(usize::from(u16::read(isa, row, at))).copied()
            }
        }
    )*};
}
indices! {
    Condition => conditions, Number => numbers, Rules => rules, Check => checks, &'static Group => groups,
    &'static File => files, &'static Mark => marks, &'static Branch => branches, &'static CustomType => customs,
}

/// One byte, which counts among these values.
macro_rules! choices {
    ($($ty:ty => $values:expr,)*) => {$(
        impl Cell for $ty {
            const SIZE: usize = 1;

            #[inline(always)]
            fn read(_: &'static Isa, row: &'static [u8], at: usize) -> Self {
                const VALUES: &[$ty] = &$values;
 VALUES[usize::from(row[at])]
            }
        }
    )*};
}
pub(super) use choices;

impl Cell for bool {
    const SIZE: usize = 1;

    #[inline(always)]
    fn read(_: &'static Isa, row: &'static [u8], at: usize) -> Self {
        row[at] != 0
    }
}

/// A string, as a `u32` start in [`Isa::strings`] and a `u16` length.
#[derive(Clone, Copy)]
pub(crate) struct Literal {
    isa: &'static Isa,
    start: u32,
    len: u16,
}

impl Literal {
    /// So many bytes can be read from any start.
    pub const PADDING: usize = 32;

    #[inline(always)]
    pub fn len(self) -> usize {
        self.len.into()
    }

    #[inline(always)]
    pub fn bytes(self) -> &'static [u8] {
        &self.isa.strings.as_bytes()[self.start as usize..self.start as usize + self.len()]
    }

    /// Its first bytes, and whatever follows them.
    #[inline(always)]
    pub fn padded(self) -> &'static [u8; Self::PADDING] {
        array(self.isa.strings.as_bytes(), self.start as usize)
    }

    pub fn as_str(self) -> &'static str {
        &self.isa.strings[self.start as usize..][..self.len()]
    }
}

impl Cell for Literal {
    const SIZE: usize = 6;

    #[inline(always)]
    fn read(isa: &'static Isa, row: &'static [u8], at: usize) -> Self {
        Self { isa, start: u32::read(isa, row, at), len: u16::read(isa, row, at + 4) }
    }
}

impl Cell for &'static str {
    const SIZE: usize = Literal::SIZE;

    #[inline]
    fn read(isa: &'static Isa, row: &'static [u8], at: usize) -> Self {
        Literal::read(isa, row, at).as_str()
    }
}

/// Cells one after another, as a `u32` start in [`Isa::rows`] and a `u16` count.
pub(crate) struct List<T> {
    isa: &'static Isa,
    start: u32,
    len: u16,
    item: PhantomData<T>,
}

impl<T> Clone for List<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for List<T> {}

impl<T: Cell> List<T> {
    #[inline(always)]
    pub fn len(self) -> usize {
        self.len.into()
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.len == 0
    }

    #[inline(always)]
    pub fn get(self, index: usize) -> Option<T> {
        let start: usize = self.start as usize + index * T::SIZE;
        if index < self.len() { Some(T::read(self.isa, &self.isa.rows[start..start + T::SIZE], 0)) } else { None }
    }

    /// The item of a list that has no other.
    #[inline(always)]
    pub fn only(self) -> Option<T> {
        if self.len == 1 { self.get(0) } else { None }
    }

    #[inline(always)]
    pub fn iter(self) -> Iter<T> {
        Iter(self)
    }

    /// All but the first.
    #[inline(always)]
    pub fn rest(self) -> Self {
        Self { start: self.start + T::SIZE as u32, len: self.len.saturating_sub(1), ..self }
    }
}

pub(crate) struct Iter<T>(List<T>);

impl<T: Cell> Iterator for Iter<T> {
    type Item = T;

    #[inline(always)]
    fn next(&mut self) -> Option<T> {
        let first: T = self.0.get(0)?;
        self.0 = self.0.rest();
        Some(first)
    }
}

impl<T> Cell for List<T> {
    const SIZE: usize = 6;

    #[inline(always)]
    fn read(isa: &'static Isa, row: &'static [u8], at: usize) -> Self {
        Self { isa, start: u32::read(isa, row, at), len: u16::read(isa, row, at + 4), item: PhantomData }
    }
}

impl<const N: usize> Cell for &'static [[u8; N]] {
    const SIZE: usize = 6;

    #[inline(always)]
    fn read(isa: &'static Isa, row: &'static [u8], at: usize) -> Self {
        let (start, len): (usize, usize) = (u32::read(isa, row, at) as usize, u16::read(isa, row, at + 4).into());
        isa.rows[start..start + N * len].as_chunks().0
    }
}

/// Declares a handle of a row, with a method for each cell. As a cell itself, it is a `u32` start in [`Isa::rows`].
macro_rules! row {
    ($(#[$attribute:meta])* $name:ident { $($(#[$about:meta])* $cell:ident: $ty:ty,)* }) => {
        $(#[$attribute])*
        #[derive(Clone, Copy)]
        pub(crate) struct $name(&'static Isa, &'static [u8; 0 $(+ <$ty as Cell>::SIZE)*]);

        impl $name {
            row!(0; $($(#[$about])* $cell: $ty,)*);
        }

        impl Cell for $name {
            const SIZE: usize = 4;

            #[inline(always)]
            fn read(isa: &'static Isa, row: &'static [u8], at: usize) -> Self {
                Self(isa, array(isa.rows, u32::read(isa, row, at) as usize))
            }
        }
    };
    ($at:expr;) => {};
    ($at:expr; $(#[$about:meta])* $cell:ident: $ty:ty, $($rest:tt)*) => {
        $(#[$about])*
        #[inline(always)]
        pub fn $cell(self) -> $ty {
            Cell::read(self.0, self.1, const { $at })
        }

        row!($at + <$ty as Cell>::SIZE; $($rest)*);
    };
}
pub(super) use row;
