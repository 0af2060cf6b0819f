//! Register use and flow against LLVM 22's tables: `cargo test -p isa-gfx12 --test effects -- --ignored`.

#[path = "../../amdgpu/tests/shared/differences.rs"]
mod differences;
#[path = "../../amdgpu/tests/shared/effects.rs"]
mod effects;
#[path = "../../amdgpu/tests/shared/samples.rs"]
mod samples;

use isa_gfx12::*;

#[test]
#[ignore = "needs LLVM_EFFECTS"]
fn wave32_has_the_effects_of_llvm() {
    effects::compare::<Gfx1200>("wave32", ["gfx1200", "+wavefrontsize32,+real-true16"]);
}

#[test]
#[ignore = "needs LLVM_EFFECTS"]
fn wave64_has_the_effects_of_llvm() {
    effects::compare::<Gfx1200Wave64>("wave64", ["gfx1200", "+wavefrontsize64,+real-true16"]);
}
