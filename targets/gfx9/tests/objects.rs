//! Compares code objects with LLVM 22's: `cargo test -p isa-gfx9 --tests objects:: -- --ignored`.

use isa_gfx9::code_object::Input;
use isa_gfx9::*;
use isa_harness::amdgpu::{Chip, objects, sources};

const GFX803: Chip = Chip::named("803");
const GFX900: Chip = Chip::named("900");
const GFX906: Chip = Chip::named("906");
const GFX908: Chip = Chip::named("908");
const GFX90A: Chip = Chip::named("90a");
const GFX942: Chip = Chip::named("942");
const GFX950: Chip = Chip::named("950");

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
    let accumulators = if ["gfx908", "gfx90a"].contains(&T::NAME) { ", .agpr_count: 0" } else { "" };
    let has_one_file = T::NAME == "gfx90a";
    let directives = |rest: &str, first: u32| match has_one_file {
        true => format!("{rest}, accum_offset {first}"),
        false => rest.into(),
    };
    let threads = |with_own_file: u32, with_one: u32| if has_one_file { with_one } else { with_own_file };
    let stack = "user_sgpr_private_segment_buffer 1, user_sgpr_flat_scratch_init 1,
        system_sgpr_private_segment_wavefront_offset 1";
    let none = "reserve_vcc 0, reserve_flat_scratch 0";
    objects::all_agree::<T>(
        chip,
        vec![
            objects::bare(
                "plain",
                "v_mov_b32 v0, s7",
                &directives(none, 4),
                &(blocks_of(1024, 8 + reserved[0], 1) + accumulators),
            ),
            objects::bare(
                "carry",
                "v_cndmask_b32 v64, v0, v1, vcc\ns_mov_b32 s5, 0",
                &directives("reserve_flat_scratch 0", 68),
                &(blocks_of(threads(768, 1024), 6 + reserved[1], 65) + accumulators),
            ),
            objects::bare(
                "flat",
                "flat_load_dword v255, v[0:1]\ns_mov_b32 s101, 0",
                &directives("reserve_vcc 0", 256),
                &(blocks_of(threads(256, 512), 108, 256) + accumulators),
            ),
            objects::full(inputs, &directives(stack, 20), &(metadata(33, 17) + accumulators)),
        ],
    );
}

#[test]
#[ignore = "needs llvm-mc, ld.lld, llvm-readelf and llvm-objdump"]
fn gcn_code_objects_agree_with_llvm() {
    gcn_kernels_agree::<Gfx803>(GFX803, [0, 2]);
    gcn_kernels_agree::<Gfx900>(GFX900, [4, 4]);
    gcn_kernels_agree::<Gfx900>(GFX900.variant("gfx90c"), [4, 4]);
    gcn_kernels_agree::<Gfx906>(GFX906, [4, 4]);
    gcn_kernels_agree::<Gfx908>(GFX908, [4, 4]);
    gcn_kernels_agree::<Gfx90a>(GFX90A, [4, 4]);
    let code = "v_accvgpr_write_b32 a99, v5";
    let none = "reserve_vcc 0, reserve_flat_scratch 0";
    let apart = blocks_of(512, 4, 100) + ", .agpr_count: 100";
    objects::all_agree::<Gfx908>(
        GFX908,
        vec![objects::bare("k", code, &format!("{none}, next_free_vgpr 100"), &apart)],
    );
    let together = blocks_of(1024, 4, 108) + ", .agpr_count: 100";
    let directives = format!("{none}, accum_offset 8, next_free_vgpr 108");
    objects::all_agree::<Gfx90a>(GFX90A, vec![objects::bare("k", code, &directives, &together)]);
}

#[test]
#[ignore = "needs llvm-mc, ld.lld, llvm-readelf and llvm-objdump"]
fn cdna3_code_objects_agree_with_llvm() {
    cdna3_kernels_agree::<Gfx942>(GFX942);
    cdna3_kernels_agree::<Gfx950>(GFX950);
}

fn cdna3_kernels_agree<T: code_object::Processor>(chip: Chip) {
    use Input::*;
    let inputs = [DispatchPacket, Queue, Parameters, DispatchId, BlockX, BlockY, BlockZ, ThreadZ];
    let product = "v_mfma_f32_32x32x8_f16 a[128:143], v[0:1], v[4:5], a[128:143]";
    objects::all_agree::<T>(
        chip,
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
    sources::agree_with_llvm::<Gfx906>(GFX906, &["-O2"]);
    sources::agree_with_llvm::<Gfx908>(GFX908, &["-O2"]);
    sources::agree_with_llvm::<Gfx90a>(GFX90A, &["-O2"]);
    sources::agree_with_llvm::<Gfx950>(GFX950, &["-O2"]);
}
