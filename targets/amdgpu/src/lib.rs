//! What AMD's GPU generations share.
//!
//! Programs use `isa-gfx9` or `isa-gfx12`, which include these declarations and re-export the types and the code
//! objects. [`Vgpr`] and the others here are the same types in both.

#![no_std]

#[cfg(feature = "object")]
extern crate alloc;

pub mod address;
mod bus;
#[cfg(feature = "object")]
pub mod code_object;
mod constant;
mod dialect;
mod float;
mod formats;
mod integers;
mod number;
mod number_types;
mod swizzle;

isa_core::types! { #[doc(hidden)] pub amdgpu_types {
    /// `N` vector registers.
    register Vgpr "v" 0..256 range("[", ":", "]") macro v;
    /// `N` of the trap handler's scalar registers.
    register Ttmp "ttmp" 0..16 align(4) range("[", ":", "]") macro ttmp;
    /// State that instructions read and write without naming it.
    register Status { SCC = 0 "scc" }

    /// Makes a number a literal, even if it has an inline code. An integer is then the literal's 32 bits.
    mark lit "lit({})";
    /// The high 16 bits of a register.
    mark hi "{}.h";
    /// Extends the sign of a selected part.
    mark sext "sext({})";
    /// The absolute value.
    mark abs "|{}|";
    /// The negation.
    mark neg "-{}";

    /// A factor for a float result.
    modifier Omod: 2 { #[default] None " mul:1" | " div:1", Mul2 " mul:2", Mul4 " mul:4", Div2 " div:2" }
    /// No register.
    modifier Off: 0 { Off "off" }
    /// An image's channel.
    modifier Channel: 2 { X "x", Y "y", Z "z", W "w" }
    /// How many lanes a broadcast reaches.
    modifier LaneGroup: 5 { Of2 = 30 "2", Of4 = 28 "4", Of8 = 24 "8", Of16 = 16 "16", Of32 = 0 "32" }
} }

/// What the shared declarations call. It changes with them, and is not for other use.
#[doc(hidden)]
pub mod __private {
    pub use crate::bus::{bus_reads, is_constant};
    #[cfg(feature = "object")]
    pub use crate::code_object::processor::{Family, Traits};
    pub use crate::constant::{Constant, Folded, Forced, Inline, Literal, needs_mark};
    pub use crate::dialect::Llvm;
    pub use crate::swizzle::{LanePattern, Saturated};

    /// What `code_object_format!` calls.
    #[cfg(feature = "object")]
    pub mod format {
        pub use crate::code_object::format::*;
    }

    /// The registers of an image's data.
    pub fn image_data(dmask: i64, packed: i64, extra: i64) -> i64 {
        ((i64::from(dmask.count_ones().max(1)) + packed) >> packed) + extra
    }
}
#[cfg(feature = "object")]
pub mod hazard;
