//! Register use and flow against LLVM 22's tables: `cargo test -p isa-gfx9 --test effects -- --ignored`.

#[path = "../../amdgpu/tests/shared/differences.rs"]
mod differences;
#[path = "../../amdgpu/tests/shared/effects.rs"]
mod effects;
#[path = "../../amdgpu/tests/shared/samples.rs"]
mod samples;

use isa_gfx9::*;

#[test]
#[ignore = "needs LLVM_EFFECTS"]
fn gfx803_has_the_effects_of_llvm() {
    effects::compare::<Gfx803>("803", ["gfx803", ""]);
}

#[test]
#[ignore = "needs LLVM_EFFECTS"]
fn gfx900_has_the_effects_of_llvm() {
    effects::compare::<Gfx900>("900", ["gfx900", ""]);
}

#[test]
#[ignore = "needs LLVM_EFFECTS"]
fn gfx942_has_the_effects_of_llvm() {
    effects::compare::<Gfx942>("942", ["gfx942", ""]);
}
