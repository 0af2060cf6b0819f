//! What NVIDIA's GPU generations share.
//!
//! Programs use `isa-sm80`, `isa-sm90` or `isa-sm100`, which include these declarations and re-export the types and the
//! cubins. [`Reg`] and the others here are the same types in all of them.

#![no_std]

#[cfg(feature = "object")]
extern crate alloc;

#[cfg(feature = "object")]
mod chips;
#[cfg(feature = "object")]
pub mod cubin;
mod decimal;
mod dialect;
#[cfg(feature = "object")]
pub mod fence;
mod formats;
#[cfg(feature = "object")]
mod function;
mod getters;
#[cfg(feature = "object")]
mod hazard;
mod idioms;
mod immediates;
mod operands;
#[cfg(feature = "object")]
mod processor;
mod properties;
mod scoreboards;
mod widths;

#[cfg(feature = "object")]
pub use isa_kernel::{Function, Usage};

pub use self::operands::*;
#[cfg(feature = "object")]
pub use self::processor::Processor;
pub use self::properties::*;

/// What the shared declarations call. It changes with them, and is not for other use.
#[doc(hidden)]
pub mod __private {
    pub use crate::dialect::Cuda;

    /// When an instruction has another name.
    pub mod idioms {
        pub use crate::idioms::*;
    }

    /// Floats as operands.
    pub mod immediates {
        pub use crate::immediates::*;
    }

    /// Sets of scoreboards as operands.
    pub mod scoreboards {
        pub use crate::scoreboards::*;
    }

    /// Counts of registers.
    pub mod widths {
        pub use crate::widths::*;
    }

    /// What `processors!` expands to.
    #[cfg(feature = "object")]
    pub mod processor {
        pub use alloc::string::String;
        pub use alloc::vec::Vec;

        pub use isa_core::module::{Error, Module};
        pub use isa_kernel::source::Names;
        pub use isa_kernel::{self as kernel, Addend, Block, Emit, Pool, Step, source};

        pub use crate::chips::*;
        pub use crate::cubin::format::*;
        pub use crate::function::*;
        pub use crate::hazard::Hardware;
        pub use crate::processor::{Fields, Opcodes};
    }
}
