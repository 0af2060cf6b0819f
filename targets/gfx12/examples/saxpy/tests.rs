//! `cargo test -p isa-gfx12 --example saxpy -- --ignored`

use isa_harness::amdgpu::{Chip, objects};

#[test]
#[ignore = "needs llvm-mc, ld.lld, llvm-readelf and llvm-objdump"]
fn saxpy_is_the_code_object_that_llvm_makes() {
    let code = "s_load_b32 s2, s[0:1], 0
        s_load_b32 s3, s[0:1], 4
        s_load_b64 s[6:7], s[0:1], 8
        s_load_b64 s[8:9], s[0:1], 16
        s_load_b32 s4, s[0:1], 24
        v_lshl_or_b32 v1, ttmp9, 8, v0
    .Lagain:
        s_wait_kmcnt 0
        v_cmpx_gt_u32 s2, v1
        s_cbranch_execz .Ldone
        v_lshlrev_b32 v2, 2, v1
        global_load_b32 v3, v2, s[6:7]
        global_load_b32 v4, v2, s[8:9]
        v_add_nc_u32 v1, s4, v1
        s_wait_loadcnt 0
        v_fmac_f32 v4, s3, v3
        global_store_b32 v2, v4, s[8:9]
        s_branch .Lagain
    .Ldone:
        s_endpgm";
    let metadata = ".sgpr_count: 10, .vgpr_count: 5, .wavefront_size: 32, .workgroup_processor_mode: 1";
    let twin = objects::saxpy(code, "wavefront_size32 1, inst_pref_size 1", metadata);
    objects::agree::<isa_gfx12::Gfx1200>(
        Chip::named("wave32").with("+wavefrontsize32,+real-true16"),
        &crate::kernel::saxpy().unwrap(),
        &[twin],
    );
}
