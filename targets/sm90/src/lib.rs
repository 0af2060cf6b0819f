//! NVIDIA Hopper (sm_90a) machine code: builders, encoder, decoder, printer and parser.
//!
//! The target is unofficial: its encodings were found with nvdisasm. Every instruction needs a [`Control`] code.
//! With the feature `object`, a `Function` places them.
//!
//! ```
//! use isa_sm90::*;
//!
//! let add = fadd(r![0], -r![1], 0.5).ftz().control(Control::new(4).wait(0b10));
//! let add: Instruction<Sm90a> = Instruction::new(add)?;
//! assert_eq!(add.to_string(), "FADD.FTZ R0, -R1, 0.5");
//! assert_eq!(format!("{add:#}"), "[B-1----:R-:W-:-:S04] FADD.FTZ R0, -R1, 0.5");
//! # Ok::<(), BuildError>(())
//! ```

#![no_std]

#[cfg(feature = "object")]
extern crate alloc;

mod address;
mod atomic;
mod control;
mod convert;
#[cfg(feature = "object")]
pub mod cubin;
mod decimal;
mod dialect;
#[cfg(feature = "object")]
pub mod fence;
mod float;
mod flow;
#[cfg(feature = "object")]
mod function;
mod gmma;
mod half;
#[cfg(feature = "object")]
mod hazard;
mod idioms;
mod immediates;
mod integer;
mod memory;
mod mma;
mod moves;
mod predicate;
mod properties;
mod registers;
mod scoreboards;
mod sources;
mod surface;
mod sync;
mod texture;
mod tma;
mod units;
mod widths;

#[cfg(feature = "object")]
pub use isa_kernel::{Function, Usage};

isa_core::isa! {
    include registers::registers, control::control, sources::sources, integer::integer, predicate::predicate,
        float::float, half::half, convert::convert, moves::moves, address::address, memory::memory,
        atomic::atomic, flow::flow, sync::sync, tma::tma, mma::mma, gmma::gmma, texture::texture, surface::surface,
        properties::properties, units::units;

    /// NVIDIA Hopper, with the instructions that only it has.
    target Sm90a = "sm_90a" padding(0x18, 0x79, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xc0, 0x0f, 0);

    /// What nvdisasm prints.
    syntax Nvdisasm = "nvdisasm" comments("//") separator(";") label("`(", ")") note("(*", "*)") encoding_comments
        checked dialect(dialect::Cuda);
}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/targets/sm_90a.md")]
struct Manual;

#[cfg(all(doctest, feature = "object"))]
#[doc = include_str!("../../../docs/targets/cubins.md")]
struct Cubins;

#[cfg(all(doctest, feature = "object"))]
#[doc = include_str!("../../../docs/targets/nvidia-waits.md")]
struct Waits;
