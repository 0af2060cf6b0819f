//! Compares code objects with LLVM 22's: `cargo test -p isa-gfx9 --test objects -- --ignored`.

use isa_gfx9::code_object::Input;
use isa_gfx9::*;
use isa_harness::amdgpu::{Chip, objects, sources};

const GFX803: Chip = Chip::named("803");
const GFX900: Chip = Chip::named("900");
const GFX942: Chip = Chip::named("942");

/// The counts of scalar registers in these tests are those that clang reports for the same registers.
fn metadata(scalars: u32, vectors: u32) -> String {
    format!(".sgpr_count: {scalars}, .vgpr_count: {vectors}, .wavefront_size: 64")
}

fn blocks_of(threads: u32, scalars: u32, vectors: u32) -> String {
    format!(".max_flat_workgroup_size: {threads}, {}", metadata(scalars, vectors))
}

/// `reserved` counts the named scalar registers of code that uses none, and of code that uses `vcc`.
fn gcn_kernels_agree<T: code_object::Processor>(chip: Chip, reserved: [u32; 2]) {
    use Input::*;
    let inputs = [
        StackBuffer,
        DispatchPacket,
        Queue,
        Parameters,
        DispatchId,
        FlatScratchInit,
        BlockX,
        BlockY,
        BlockZ,
        StackOffset,
        ThreadZ,
    ];
    let stack = "user_sgpr_private_segment_buffer 1, user_sgpr_flat_scratch_init 1,
        system_sgpr_private_segment_wavefront_offset 1";
    let none = "reserve_vcc 0, reserve_flat_scratch 0";
    objects::all_agree::<T>(
        chip,
        vec![
            objects::bare("plain", "v_mov_b32 v0, s7", none, &blocks_of(1024, 8 + reserved[0], 1)),
            objects::bare(
                "carry",
                "v_cndmask_b32 v64, v0, v1, vcc\ns_mov_b32 s5, 0",
                "reserve_flat_scratch 0",
                &blocks_of(768, 6 + reserved[1], 65),
            ),
            objects::bare(
                "flat",
                "flat_load_dword v255, v[0:1]\ns_mov_b32 s101, 0",
                "reserve_vcc 0",
                &blocks_of(256, 108, 256),
            ),
            objects::full(inputs, stack, &metadata(33, 17)),
        ],
    );
}

#[test]
#[ignore = "needs llvm-mc, ld.lld, llvm-readelf and llvm-objdump"]
fn gcn_code_objects_agree_with_llvm() {
    gcn_kernels_agree::<Gfx803>(GFX803, [0, 2]);
    gcn_kernels_agree::<Gfx900>(GFX900, [4, 4]);
    gcn_kernels_agree::<Gfx900>(GFX900.variant("gfx90c"), [4, 4]);
}

#[test]
#[ignore = "needs llvm-mc, ld.lld, llvm-readelf and llvm-objdump"]
fn gfx942_code_objects_agree_with_llvm() {
    use Input::*;
    let inputs = [DispatchPacket, Queue, Parameters, DispatchId, BlockX, BlockY, BlockZ, ThreadZ];
    let product = "v_mfma_f32_32x32x8_f16 a[128:143], v[0:1], v[4:5], a[128:143]";
    objects::all_agree::<Gfx942>(
        GFX942,
        vec![
            objects::bare("plain", "v_mov_b32 v0, s2", "accum_offset 4", &(blocks_of(1024, 9, 1) + ", .agpr_count: 0")),
            objects::bare(
                "matrix",
                product,
                "accum_offset 8, next_free_vgpr 152",
                &(blocks_of(768, 6, 152) + ", .agpr_count: 144"),
            ),
            objects::full(
                inputs,
                "accum_offset 20, enable_private_segment 1",
                &(metadata(33, 17) + ", .agpr_count: 0"),
            ),
        ],
    );
}

#[test]
#[ignore = "needs clang, llvm-mc and ld.lld"]
fn compiled_sources_give_the_objects_of_llvm() {
    sources::agree_with_llvm::<Gfx803>(GFX803, &["-O0", "-mcode-object-version=4"]);
    sources::agree_with_llvm::<Gfx900>(GFX900, &["-O2", "-g", "-mcode-object-version=5"]);
    sources::variants_agree_with_llvm::<Gfx900>(GFX900, &["-O2"]);
    sources::agree_with_llvm::<Gfx942>(GFX942, &["-O2", "-ffunction-sections", "-fdata-sections"]);
}
