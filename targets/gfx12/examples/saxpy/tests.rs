//! `cargo test -p isa-gfx12 --example saxpy_gfx12 -- --ignored`

use isa_harness::amdgpu::{Chip, emulator, objects};

#[test]
#[ignore = "needs llvm-mc, ld.lld, llvm-readelf and llvm-objdump"]
fn saxpy_is_the_code_object_that_llvm_makes() {
    let object = crate::kernel::saxpy().unwrap();
    let code = &objects::code_of::<isa_gfx12::Gfx1200>(&object, "saxpy");
    let metadata = ".sgpr_count: 9, .vgpr_count: 4, .wavefront_size: 32, .workgroup_processor_mode: 1";
    let twin = objects::saxpy(code, "wavefront_size32 1, inst_pref_size 2", metadata);
    objects::agree::<isa_gfx12::Gfx1200>(Chip::named("wave32").with("+wavefrontsize32,+real-true16"), &object, &[twin]);
}

#[test]
#[ignore = "needs the emulator"]
fn saxpy_computes_it() {
    emulator::check_saxpy(&crate::kernel::saxpy().unwrap());
}
