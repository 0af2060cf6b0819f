//! From a form and its bits to text: the vendor's, the exact one, a drawing, or the Rust that builds it.

mod debt;
pub(crate) mod explain;
mod line;
pub(crate) mod page;
mod phrases;
mod placements;
mod plans;
mod printer;
pub(crate) mod rust;

pub(crate) use self::line::{Line, write_raw};
pub use self::placements::Placements;

/// Gives the number of the label at an address, which prints as `L` and that number.
pub(crate) type LabelNumbers<'a> = Option<&'a dyn Fn(u64) -> Option<u64>>;
