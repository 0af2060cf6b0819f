//! Why text is not an instruction.

use alloc::string::String;
use core::fmt;
use core::ops::Range;

/// Why text is not an instruction.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError {
    pub(crate) span: Range<usize>,
    pub(crate) message: String,
}

impl ParseError {
    /// The bytes of the text that are at fault.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    /// The cause, without the place.
    pub fn message(&self) -> &str {
        &self.message
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "column {}: {}", self.span.start + 1, self.message)
    }
}

impl core::error::Error for ParseError {}
