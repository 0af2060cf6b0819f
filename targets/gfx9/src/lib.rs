//! AMD's GCN 3, GCN 5 and CDNA instruction sets, from gfx803 to gfx950, in LLVM's syntax.
//!
//! The builders are the same for all of them. One that a generation lacks does not compile for it.
//!
//! ```
//! use isa_gfx9::*;
//!
//! let shifted = v_add_f32(v![0], v![1], v![2]).dpp(Dpp::row_shl(1));
//! let add: Instruction<Gfx900> = shifted.build()?;
//! assert_eq!(add.to_string(), "v_add_f32_dpp v0, v1, v2 row_shl:1 row_mask:0xf bank_mask:0xf");
//! # Ok::<(), BuildError>(())
//! ```
//!
//! Vector registers and marks are the same types in `isa-gfx12`, and show as their text.
//!
//! ```
//! use isa_gfx9::*;
//!
//! let register: isa_amdgpu::Vgpr = v![1];
//! assert_eq!(format!("{:?}", -register.abs()), "-|v1|");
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
mod matrix;
mod narrow;
mod operands;
mod packed;
mod salu;
mod sdwa;
mod smem;
mod valu;
mod vop1;
mod vop2;
mod vop3;
mod vopc;

#[cfg(feature = "object")]
#[doc(hidden)]
pub use isa_amdgpu::with_one_of as __with_one_of;
#[cfg(feature = "object")]
pub use isa_amdgpu::{Function, Usage};

#[cfg(feature = "object")]
pub use self::function::Chip;

isa_core::isa! {
    // It has the formats and instructions that other generations have too. The other parts are only this crate's.
    include isa_amdgpu::amdgpu;
    include operands::operands, immediates::immediates, salu::salu, smem::smem;
    include valu::valu, sdwa::sdwa, vop1::vop1, vop2::vop2, vopc::vopc, vop3::vop3, packed::packed;
    include matrix::matrix, narrow::narrow;
    include ds::ds, buffer::buffer, flat::flat, image::image, graphics::graphics;

    /// GCN 3: Fiji and Polaris.
    target Gfx803 = "gfx803" tags(gfx8, gcn) padding(0x00, 0x00, 0x80, 0xbf);
    /// GCN 5: Vega.
    target Gfx900 = "gfx900" tags(gfx9, gcn) padding(0x00, 0x00, 0x80, 0xbf);
    /// GCN 5 with dot products: Radeon VII, MI50 and MI60.
    target Gfx906 = "gfx906" tags(gfx9, gcn, dot) padding(0x00, 0x00, 0x80, 0xbf);
    /// CDNA 1: MI100.
    target Gfx908 = "gfx908" tags(gfx9, gcn, dot, cdna) padding(0x00, 0x00, 0x80, 0xbf);
    /// CDNA 2: MI200.
    target Gfx90a = "gfx90a" tags(gfx9, dot, cdna, cdna2) padding(0x00, 0x00, 0x80, 0xbf);
    /// CDNA 3: MI300.
    target Gfx942 = "gfx942" tags(gfx9, dot, cdna, cdna2, cdna3) padding(0x00, 0x00, 0x80, 0xbf);
    /// CDNA 4: MI350.
    target Gfx950 = "gfx950" tags(gfx9, dot, cdna, cdna2, cdna3) padding(0x00, 0x00, 0x80, 0xbf);
}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/targets/gfx9.md")]
struct Manual;
