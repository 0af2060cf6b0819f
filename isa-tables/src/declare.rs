//! The macros that turn one declaration into a reader and a writer. Cells follow each other without padding.

/// A handle with a method for each cell, and the struct of cells to write. As a cell itself, it is a `u32` start.
macro_rules! row {
    ($(#[$attribute:meta])* $name:ident, $cells:ident { $($(#[$about:meta])* $cell:ident: $ty:ty,)* }) => {
        $(#[$attribute])*
        #[derive(Clone, Copy)]
        pub struct $name(&'static Tables, &'static [u8; 0 $(+ <$ty as Cell>::SIZE)*]);

        impl $name {
            row!(0; $($(#[$about])* $cell: $ty,)*);
        }

        impl Row for $name {
            const LEN: usize = 0 $(+ <$ty as Cell>::SIZE)*;

            #[inline(always)]
            fn at(tables: &'static Tables, bytes: &'static [u8], start: usize) -> Self {
                Self(tables, $crate::cell::array(bytes, start))
            }
        }

        impl Cell for $name {
            const SIZE: usize = 4;

            #[inline(always)]
            fn read(tables: &'static Tables, row: &'static [u8], at: usize) -> Self {
                Self::at(tables, tables.rows, u32::read(tables, row, at) as usize)
            }
        }

        #[cfg(feature = "write")]
        impl $crate::write::Written for $name {
            type As = $crate::write::Ref<Self>;
        }

        #[cfg(feature = "write")]
        impl $crate::write::RowCells for $cells {
            type Row = $name;
        }

        cells!($cells { $($cell: $ty,)* });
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

macro_rules! cells {
    ($cells:ident { $($cell:ident: $ty:ty,)* }) => {
        #[cfg(feature = "write")]
        pub struct $cells {
            $(pub $cell: <$ty as $crate::write::Written>::As,)*
        }

        #[cfg(feature = "write")]
        impl $crate::write::Write for $cells {
            fn write(&self, to: &mut alloc::vec::Vec<u8>) {
                $(self.$cell.write(to);)*
            }
        }
    };
}

/// Reads the cell at `$at`, and moves that past it.
macro_rules! next_cell {
    ($ty:ty, $tables:ident, $row:ident, $at:ident) => {{
        $at += <$ty as Cell>::SIZE;
        <$ty as Cell>::read($tables, $row, $at - <$ty as Cell>::SIZE)
    }};
}

/// A struct that lies inside a row. One of plain numbers is written as itself, and any other as its `$cells`.
macro_rules! record {
    ($(#[$attribute:meta])* $name:ident $(, $cells:ident)? { $($(#[$about:meta])* $cell:ident: $ty:ty,)* }) => {
        $(#[$attribute])*
        #[derive(Clone, Copy)]
        pub struct $name {
            $($(#[$about])* pub $cell: $ty,)*
        }

        impl Cell for $name {
            const SIZE: usize = 0 $(+ <$ty as Cell>::SIZE)*;

            #[inline(always)]
            fn read(tables: &'static Tables, row: &'static [u8], mut at: usize) -> Self {
                Self { $($cell: next_cell!($ty, tables, row, at),)* }
            }
        }

        record!(@write $name $($cells)? { $($cell: $ty,)* });
    };
    (@write $name:ident { $($cell:ident: $ty:ty,)* }) => {
        #[cfg(feature = "write")]
        impl $crate::write::Written for $name {
            type As = Self;
        }

        #[cfg(feature = "write")]
        impl $crate::write::Write for $name {
            fn write(&self, to: &mut alloc::vec::Vec<u8>) {
                $(self.$cell.write(to);)*
            }
        }
    };
    (@write $name:ident $cells:ident $all:tt) => {
        #[cfg(feature = "write")]
        impl $crate::write::Written for $name {
            type As = $cells;
        }

        cells!($cells $all);
    };
}

/// An enum without parts, as one byte.
macro_rules! choices {
    ($(#[$attribute:meta])* $name:ident { $($(#[$about:meta])* $variant:ident,)* }) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $name {
            $($(#[$about])* $variant,)*
        }

        impl $name {
            #[doc(hidden)]
            pub const ALL: &'static [Self] = &[$(Self::$variant),*];
        }

        impl Cell for $name {
            const SIZE: usize = 1;

            #[inline(always)]
            fn read(_: &'static Tables, row: &'static [u8], at: usize) -> Self {
                // Comparisons fold to the byte itself, which a table would not.
                $(if row[at] == Self::$variant as u8 {
                    return Self::$variant;
                })*
                unreachable!()
            }
        }

        impl Cell for Option<$name> {
            const SIZE: usize = 1;

            #[inline(always)]
            fn read(_: &'static Tables, row: &'static [u8], at: usize) -> Self {
                $name::ALL.get(usize::from(row[at])).copied()
            }
        }

        #[cfg(feature = "write")]
        $crate::write::as_itself! {
            $name => |it| [*it as u8],
            Option<$name> => |it| [it.map_or(u8::MAX, |it| it as u8)],
        }
    };
}

/// An enum with parts: a byte for the variant, its parts, and zeros up to the size of the largest.
macro_rules! variants {
    (
        $(#[$attribute:meta])* $name:ident, $cells:ident, $tag:ident
        { $($(#[$about:meta])* $variant:ident $(($($part:ident: $ty:ty),*))?,)* }
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Copy)]
        pub enum $name {
            $($(#[$about])* $variant $(($($ty),*))?,)*
        }

        enum $tag {
            $($variant,)*
        }

        impl Cell for $name {
            const SIZE: usize = {
                let mut largest = 0;
                $(
                    let size = 0 $($(+ <$ty as Cell>::SIZE)*)?;
                    if size > largest {
                        largest = size;
                    }
                )*
                1 + largest
            };

            #[inline(always)]
            #[allow(non_upper_case_globals)]
            fn read(tables: &'static Tables, row: &'static [u8], at: usize) -> Self {
                $(const $variant: u8 = $tag::$variant as u8;)*
                let row = $crate::cell::array::<{ Self::SIZE }>(row, at);
                let mut at = 1;
                match row[0] {
                    $($variant => Self::$variant $(($(next_cell!($ty, tables, row, at)),*))?,)*
                    _ => unreachable!(),
                }
            }
        }

        #[cfg(feature = "write")]
        pub enum $cells {
            $($variant $(($(<$ty as $crate::write::Written>::As),*))?,)*
        }

        #[cfg(feature = "write")]
        impl $crate::write::Written for $name {
            type As = $cells;
        }

        #[cfg(feature = "write")]
        impl $crate::write::Write for $cells {
            fn write(&self, to: &mut alloc::vec::Vec<u8>) {
                let end = to.len() + $name::SIZE;
                match self {
                    $(Self::$variant $(($($part),*))? => {
                        to.push($tag::$variant as u8);
                        $($($part.write(to);)*)?
                    })*
                }
                to.resize(end, 0);
            }
        }
    };
}
