//! What a declaration says about an instruction beyond its bits and its text.

use core::fmt;
use core::marker::PhantomData;

/// A declared property whose values are `V`. Each is a constant in its crate's module `property`.
pub struct Property<V> {
    pub(crate) id: u32,
    name: &'static str,
    value: PhantomData<fn() -> V>,
}

impl<V> Property<V> {
    #[doc(hidden)]
    pub const fn __new(id: u32, name: &'static str) -> Self {
        Self { id, name, value: PhantomData }
    }

    /// The name in the declaration.
    pub const fn name(self) -> &'static str {
        self.name
    }
}

impl<V> Clone for Property<V> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<V> Copy for Property<V> {}

impl<V> fmt::Debug for Property<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

/// What a property can be: a flag, an integer or a declared `enum`.
pub trait PropertyValue: Sized {
    #[doc(hidden)]
    fn from_code(code: i64) -> Option<Self>;
}

impl PropertyValue for bool {
    fn from_code(code: i64) -> Option<Self> {
        Some(code != 0)
    }
}

macro_rules! integers {
    ($($integer:ty)*) => {$(
        impl PropertyValue for $integer {
            fn from_code(code: i64) -> Option<Self> {
                code.try_into().ok()
            }
        }
    )*};
}

integers!(u8 u16 u32 i8 i16 i32);
