//! Whole programs: their sources, edits of their objects, and objects from Rust. Expected bytes are llvm-mc 22's.

mod edits;
mod metadata;
mod sources;
mod writer;

use isa_gfx9::Gfx942;
use isa_gfx9::code_object::Emit;
use isa_harness::amdgpu::sources::assemble;

/// A kernel that reads a table, calls a function, and reaches a variable through the global offset table.
const PROGRAM: &str = "\
.globl k, total
.type k, @function
.p2align 8
k:  s_getpc_b64 s[2:3]
    s_add_u32 s2, s2, table@rel32@lo+4
    s_addc_u32 s3, s3, table@rel32@hi+12
    s_cbranch_scc1 .Lend
    s_getpc_b64 s[4:5]
    s_add_u32 s4, s4, half@rel32@lo+4
    s_addc_u32 s5, s5, half@rel32@hi+12
    s_swappc_b64 s[30:31], s[4:5]
    s_getpc_b64 s[6:7]
    s_add_u32 s6, s6, total@gotpcrel32@lo+4
    s_addc_u32 s7, s7, total@gotpcrel32@hi+12
.Lend:
    s_endpgm
.size k, . - k
.section .text.half
.type half, @function
half: s_waitcnt 0
    v_accvgpr_write_b32 a2, v0
    s_setpc_b64 s[30:31]
.size half, . - half
.rodata
.p2align 6
.amdhsa_kernel k
    .amdhsa_next_free_vgpr 7
    .amdhsa_next_free_sgpr 32
    .amdhsa_accum_offset 4
.end_amdhsa_kernel
table: .long 2, 3, 5
.data
.p2align 3
total: .quad half, table + 4
.amdgpu_metadata
amdhsa.version: [1, 2]
amdhsa.kernels:
  - { .name: k, .symbol: k.kd, .kernarg_segment_size: 8, .kernarg_segment_align: 8, .group_segment_fixed_size: 0,
      .private_segment_fixed_size: 0, .wavefront_size: 64, .sgpr_count: 38, .vgpr_count: 7, .agpr_count: 3,
      .max_flat_workgroup_size: 1024, .args: [{ .name: y, .offset: 0, .size: 8, .value_kind: global_buffer }] }
.end_amdgpu_metadata
";

fn linked(source: &str) -> Result<Vec<u8>, String> {
    assemble::<Gfx942>(source, Emit::Object)
}

#[track_caller]
fn assert_refused<V>(result: Result<V, impl ToString>, why: &str) {
    let message = result.err().map_or(String::new(), |error| error.to_string());
    assert!(message.contains(why), "expected `{why}`, and got `{message}`");
}
