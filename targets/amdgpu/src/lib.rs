//! What AMD's GPU generations share.
//!
//! Programs use `isa-gfx9` or `isa-gfx12`, which include these declarations and re-export the code object writer.

#![no_std]

#[cfg(feature = "object")]
extern crate alloc;

mod bus;
#[cfg(feature = "object")]
pub mod code_object;
mod constant;
mod dialect;
mod float;
mod immediates;
mod integers;
mod number;
mod operands;
mod scalar;
mod swizzle;

/// What the shared declarations call. It changes with them, and is not for other use.
#[doc(hidden)]
pub mod __private {
    pub use crate::bus::{bus_reads, is_constant};
    #[cfg(feature = "object")]
    pub use crate::code_object::processor::{Family, Traits};
    pub use crate::constant::{Constant, Folded, Forced, Inline, Literal, needs_mark};
    pub use crate::dialect::Llvm;
    pub use crate::swizzle::{LanePattern, Saturated};

    /// The registers of an image's data.
    pub fn image_data(dmask: i64, packed: i64, extra: i64) -> i64 {
        ((i64::from(dmask.count_ones().max(1)) + packed) >> packed) + extra
    }
}
