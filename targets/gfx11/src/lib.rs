//! AMD's RDNA 3 and RDNA 3.5 instruction sets, gfx1100 to gfx1151, in LLVM's syntax.
//!
//! ```
//! use isa_gfx11::*;
//!
//! let add: Instruction<Gfx1100> = v_add_f32(v![0], s![4], 1.0).clamp().build()?;
//! assert_eq!(add.to_string(), "v_add_f32_e64 v0, s4, 1.0 clamp");
//! assert_eq!(Instruction::decode(&add.bytes())?, add);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Vector registers and marks are the same types in `isa-gfx9`, and show as their text.
//!
//! ```
//! use isa_gfx11::*;
//!
//! let register: isa_amdgpu::Vgpr = v![1];
//! assert_eq!(format!("{:?}", -register.hi().abs()), "-|v1.h|");
//! ```

#![no_std]

pub mod address;
mod buffer;
#[cfg(feature = "object")]
pub mod code_object;
mod ds;
#[cfg(feature = "object")]
mod facts;
#[cfg(feature = "object")]
pub mod fence;
mod flat;
#[cfg(feature = "object")]
mod function;
mod graphics;
mod image;
mod immediates;
mod operands;
mod packed;
mod salu;
mod smem;
mod targets;
mod vop2;
mod vop3;
mod vopc;

use isa_amdgpu::__private::{image_address, image_data};

#[cfg(feature = "object")]
#[doc(hidden)]
pub use isa_amdgpu::with_one_of as __with_one_of;
#[cfg(feature = "object")]
pub use isa_amdgpu::{Function, Usage};

#[cfg(feature = "object")]
pub use self::function::Chip;

isa_core::isa! {
    // It has the formats and instructions that other generations have too. The other parts are only this crate's.
    include isa_amdgpu::rdna;
    include operands::operands, immediates::immediates, salu::salu, smem::smem;
    include vop2::vop2, vop3::vop3, vopc::vopc, packed::packed;
    include ds::ds, buffer::buffer, flat::flat, image::image, graphics::graphics;
    include targets::rdna3, targets::rdna3_5;

    tags gfx115;
}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/targets/gfx11.md")]
struct Manual;
