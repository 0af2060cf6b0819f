//! A branch target that is not known yet.

use core::fmt;

/// A place in one [`Code`](crate::Code) that branches and [addresses](crate::Address) can name before it is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Label {
    pub(crate) code: u32,
    pub(crate) index: u32,
}

impl Label {
    /// Its number among the labels of its buffer or module, which count from zero.
    #[inline]
    pub fn index(self) -> usize {
        self.index as usize
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "label {}", self.index)
    }
}
