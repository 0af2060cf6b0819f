//! Text and bytes against llvm-mc 22: `cargo test -p isa-gfx12 --tests llvm:: -- --ignored`.

use isa_harness::amdgpu::{agrees_with_llvm_mc, knows_every_mnemonic_of_llvm_mc};

for_every_chip! {
    #[ignore = "needs llvm-mc"]
    agrees_with_llvm_mc,
    #[ignore = "needs llvm-mc"]
    knows_every_mnemonic_of_llvm_mc,
}
