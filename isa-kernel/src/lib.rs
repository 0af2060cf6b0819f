//! What is above one instruction: register allocation, waits and hazards, object files in and out, and edits.
//!
//! It knows no vendor. A target's crate implements [`Hazards`] and [`Format`], and re-exports this crate with its feature `object`.
//! A [`Function`] gets its waits placed, [`Object`] reads a file, and [`assemble`] makes one from a source. All work on an [`isa_core::module::Module`].

#![no_std]

extern crate alloc;

mod allocate;
#[cfg(feature = "container")]
pub mod container;
mod edit;
pub mod elf;
pub mod follow;
mod format;
mod function;
pub mod graph;
pub mod hazard;
mod kernel;
pub mod link;
mod object;
mod scope;
pub mod source;

pub use isa_core::module::Error;

pub use self::allocate::{Machine, Pool, Usage};
pub use self::edit::{Edit, Location};
pub use self::format::{Chip, Emit, Format, Variant};
pub use self::function::{Addend, Block, Conditions, Function, Sequences, Step};
pub use self::hazard::{Finding, Hazards};
pub use self::kernel::{Argument, ArgumentKind, Kernel};
pub use self::object::{Object, listing};
pub use self::scope::Scope;
pub use self::source::assemble;
