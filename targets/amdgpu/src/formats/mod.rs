//! The declarations that several generations have, with a file for each encoding as in AMD's manuals.
//!
//! A table has a column of opcodes for each generation. An instruction that only one crate has is declared there, as is
//! a format whose bits lie differently in each; the top of each file names those that it expects.
//!
//! | Tag | Targets |
//! |---|---|
//! | `gfx8`, `gfx9`, `gfx11`, `gfx12` | The generation. The last two share the column `rdna`. |
//! | `gfx110` | RDNA 3, which lacks what RDNA 3.5 added |
//! | `gcn`, `cdna`, `rdna` | The line of chips. gfx908 is GCN with CDNA's accumulators, and has both tags. |
//! | `dot`, `cdna2`, `cdna3` | In `gfx9`: from gfx906, from gfx90a and from gfx942 on |
//! | `wave32`, `wave64` | The wave size, where there is a choice |

mod buffer;
mod dpp;
mod ds;
mod flat;
mod image;
mod immediates;
mod memory;
mod operands;
pub mod rdna;
mod salu;
mod smem;
mod sop1;
mod sop2;
mod sopc;
mod sopk;
mod sopp;
mod valu;
mod vop1;
mod vop2;
mod vop3;
mod vop3p;
mod vopc;

isa_core::part! { #[doc(hidden)] pub amdgpu {
    include isa_amdgpu::amdgpu_types, isa_amdgpu::amdgpu_numbers;
    include isa_amdgpu::amdgpu_operands, isa_amdgpu::amdgpu_immediates;
    include isa_amdgpu::amdgpu_salu, isa_amdgpu::amdgpu_sop1, isa_amdgpu::amdgpu_sop2, isa_amdgpu::amdgpu_sopc;
    include isa_amdgpu::amdgpu_sopk, isa_amdgpu::amdgpu_sopp;
    include isa_amdgpu::amdgpu_valu, isa_amdgpu::amdgpu_dpp, isa_amdgpu::amdgpu_vop1, isa_amdgpu::amdgpu_vop2;
    include isa_amdgpu::amdgpu_vopc, isa_amdgpu::amdgpu_vop3, isa_amdgpu::amdgpu_vop3p;
    include isa_amdgpu::amdgpu_memory, isa_amdgpu::amdgpu_smem, isa_amdgpu::amdgpu_ds, isa_amdgpu::amdgpu_buffer;
    include isa_amdgpu::amdgpu_flat, isa_amdgpu::amdgpu_image;

    tags gfx8, gfx9, gfx11, gfx12, gcn, cdna, rdna, dot, cdna2, cdna3, wave32, wave64;

    syntax Llvm = "llvm" comments("//", ";") optional_commas expressions negation("no") checked
        dialect(isa_amdgpu::__private::Llvm);
} }
