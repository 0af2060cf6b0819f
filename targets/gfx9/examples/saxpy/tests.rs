//! `cargo test -p isa-gfx9 --example saxpy_gfx9 -- --ignored`

use isa_harness::amdgpu::{Chip, emulator, objects};

#[test]
#[ignore = "needs llvm-mc, ld.lld, llvm-readelf and llvm-objdump"]
fn saxpy_is_the_code_object_that_llvm_makes() {
    let object = crate::kernel::saxpy().unwrap();
    let code = &objects::code_of::<isa_gfx9::Gfx900>(&object, "saxpy");
    let twin = objects::saxpy(code, "reserve_flat_scratch 0", ".sgpr_count: 15, .vgpr_count: 4, .wavefront_size: 64");
    objects::agree::<isa_gfx9::Gfx900>(Chip::named("900"), &object, &[twin]);
}

#[test]
#[ignore = "needs the emulator"]
fn saxpy_computes_it() {
    emulator::check_saxpy(&crate::kernel::saxpy().unwrap());
}
