//! What gfx11 and gfx12 have, and no earlier generation. An instruction that they name or number differently is in
//! each one's crate.

mod buffer;
mod ds;
pub mod dual;
mod flat;
mod graphics;
pub mod image;
mod immediates;
mod operands;
mod packed;
mod salu;
mod smem;
pub mod split_format;
mod valu;
mod vop1;
mod vop2;
mod vop3;

isa_core::part! { #[doc(hidden)] pub rdna {
    include isa_amdgpu::amdgpu;
    include isa_amdgpu::rdna_operands, isa_amdgpu::rdna_immediates, isa_amdgpu::rdna_salu, isa_amdgpu::rdna_smem;
    include isa_amdgpu::rdna_valu, isa_amdgpu::rdna_vop1, isa_amdgpu::rdna_vop2, isa_amdgpu::rdna_vop3;
    include isa_amdgpu::rdna_packed, isa_amdgpu::rdna_dual, isa_amdgpu::rdna_ds, isa_amdgpu::rdna_buffer;
    include isa_amdgpu::rdna_flat, isa_amdgpu::rdna_image, isa_amdgpu::rdna_graphics;

    tags gfx110;
} }
