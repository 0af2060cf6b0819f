//! The two ends of an instruction's text, which custom types use too: a buffer to print into, and a cursor to read
//! from.

mod buffer;
mod cursor;
mod expression;
mod number;

pub use buffer::Text;
pub use cursor::Cursor;
pub(crate) use cursor::{Cause, Failure, Progress, Values, Wanted, is_name_byte, is_word, run_length};
pub use expression::Operator;
pub(crate) use expression::{Algebra, NO_VALUE};
pub(crate) use number::short_number;

/// The options of a `syntax` declaration.
#[allow(missing_docs)]
pub struct SyntaxOptions {
    pub comments: &'static [&'static str],
    pub terminator: &'static str,
    pub separator: &'static str,
    pub negation: &'static str,
    pub label: [&'static str; 2],
    pub note: [&'static str; 2],
    pub optional_commas: bool,
    pub expressions: bool,
    pub c_expressions: bool,
    pub encoding_comments: bool,
    /// Whether tests hold that its exact text parses back, so that printing need not try.
    pub checked: bool,
}

impl SyntaxOptions {
    /// No comments, and no options.
    pub const PLAIN: Self = Self {
        comments: &[],
        terminator: "",
        separator: "",
        negation: "",
        label: [""; 2],
        note: [""; 2],
        optional_commas: false,
        expressions: false,
        c_expressions: false,
        encoding_comments: false,
        checked: false,
    };
}
