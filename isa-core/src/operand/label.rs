//! A branch target that is not known yet.

use core::fmt;

/// A place in one [`Code`](crate::Code) that branches can name before it is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Label {
    pub(crate) code: u32,
    pub(crate) index: u32,
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "label {}", self.index)
    }
}
