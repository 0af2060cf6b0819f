//! `cargo test -p isa-gfx9 --example saxpy -- --ignored`

use isa_harness::amdgpu::{Chip, objects};

#[test]
#[ignore = "needs llvm-mc, ld.lld, llvm-readelf and llvm-objdump"]
fn saxpy_is_the_code_object_that_llvm_makes() {
    let code = "s_load_dword s3, s[0:1], 0
        s_load_dword s4, s[0:1], 4
        s_load_dwordx2 s[6:7], s[0:1], 8
        s_load_dwordx2 s[8:9], s[0:1], 16
        s_load_dword s5, s[0:1], 24
        v_lshl_or_b32 v1, s2, 8, v0
    .Lagain:
        s_waitcnt lgkmcnt(0)
        v_cmpx_gt_u32 vcc, s3, v1
        s_cbranch_execz .Ldone
        v_lshlrev_b32 v2, 2, v1
        s_nop 2
        global_load_dword v3, v2, s[6:7]
        global_load_dword v4, v2, s[8:9]
        v_add_u32 v1, s5, v1
        s_waitcnt vmcnt(0)
        v_fma_f32 v4, s4, v3, v4
        global_store_dword v2, v4, s[8:9]
        s_branch .Lagain
    .Ldone:
        s_endpgm";
    let twin = objects::saxpy(code, "reserve_flat_scratch 0", ".sgpr_count: 14, .vgpr_count: 5, .wavefront_size: 64");
    objects::agree::<isa_gfx9::Gfx900>(Chip::named("900"), &crate::kernel::saxpy().unwrap(), &[twin]);
}
