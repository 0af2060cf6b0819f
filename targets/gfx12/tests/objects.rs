//! Compares code objects with LLVM 22's: `cargo test -p isa-gfx12 --test objects -- --ignored`.

#[path = "../examples/kernels/mod.rs"]
mod kernels;
#[path = "../../amdgpu/tests/shared/objects.rs"]
mod objects;
#[path = "../../amdgpu/tests/shared/tools.rs"]
mod tools;

use isa_gfx12::code_object::Input;
use isa_gfx12::*;
use tools::Cpu;

const WAVE32: Cpu = Cpu("gfx1200", "+wavefrontsize32,+real-true16");
const WAVE64: Cpu = Cpu("gfx1200", "+wavefrontsize64,+real-true16");

#[test]
#[ignore = "needs llvm-mc, ld.lld, llvm-readelf and llvm-objdump"]
fn saxpy_is_the_code_object_that_llvm_makes() {
    let code = "s_load_b32 s2, s[0:1], 0
        s_load_b32 s3, s[0:1], 4
        s_load_b64 s[6:7], s[0:1], 8
        s_load_b64 s[8:9], s[0:1], 16
        s_load_b32 s4, s[0:1], 24
        v_lshl_or_b32 v1, ttmp9, 8, v0
        s_wait_kmcnt 0
    .Lagain:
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
    objects::agree(WAVE32, &kernels::saxpy().unwrap(), &[twin]);
}

fn kernels_agree<T: code_object::Processor>(cpu: Cpu, lanes: u32) {
    use Input::*;
    let directives = |lines: u32| format!("wavefront_size32 {}, inst_pref_size {lines}", u32::from(lanes == 32));
    let metadata = |scalars: u32, vectors: u32| {
        format!(
            ".sgpr_count: {scalars}, .vgpr_count: {vectors}, .wavefront_size: {lanes}, .workgroup_processor_mode: 1"
        )
    };
    let inputs = [DispatchPacket, Queue, Parameters, DispatchId, BlockX, BlockY, BlockZ, ThreadZ];
    let long = "s_nop 0\n".repeat(70) + "v_mov_b32 v191, s105";
    let any_block = ", .max_flat_workgroup_size: 1024";
    objects::all_agree::<T>(
        cpu,
        vec![
            objects::bare("empty", "s_nop 0", &directives(1), &(metadata(0, 1) + any_block)),
            objects::bare("long", &long, &directives(3), &(metadata(106, 192) + any_block)),
            objects::full(inputs, &(directives(1) + ", enable_private_segment 1"), &metadata(29, 17)),
        ],
    );
}

#[test]
#[ignore = "needs llvm-mc, ld.lld, llvm-readelf and llvm-objdump"]
fn code_objects_agree_with_llvm() {
    kernels_agree::<Gfx1200>(WAVE32, 32);
    kernels_agree::<Gfx1200Wave64>(WAVE64, 64);
}
