//! Register use and flow against LLVM 22's tables: `cargo test -p isa-gfx11 --tests effects:: -- --ignored`.

use isa_harness::amdgpu::has_the_effects_of_llvm;

for_every_chip! {
    #[ignore = "needs LLVM_EFFECTS"]
    has_the_effects_of_llvm,
}
