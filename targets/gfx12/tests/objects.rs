//! Compares code objects with LLVM 22's: `cargo test -p isa-gfx12 --tests objects:: -- --ignored`.

use isa_gfx12::code_object::Input;
use isa_gfx12::*;
use isa_harness::amdgpu::{Chip, objects, sources};

const WAVE32: Chip = Chip::named("wave32").with("+wavefrontsize32,+real-true16");
const WAVE64: Chip = Chip::named("wave64").with("+wavefrontsize64,+real-true16");

fn kernels_agree<T: code_object::Processor>(chip: Chip, lanes: u32) {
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
        chip,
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
    kernels_agree::<Gfx1200>(WAVE32.variant("gfx1201"), 32);
    kernels_agree::<Gfx1200Wave64>(WAVE64.variant("gfx12-generic"), 64);
}

#[test]
#[ignore = "needs clang, llvm-mc and ld.lld"]
fn compiled_sources_give_the_objects_of_llvm() {
    sources::agree_with_llvm::<Gfx1200>(WAVE32, &["-O0", "-g"]);
    sources::agree_with_llvm::<Gfx1200Wave64>(WAVE64, &["-O2", "-mwavefrontsize64"]);
    sources::variants_agree_with_llvm::<Gfx1200>(WAVE32, &["-O2"]);
}
