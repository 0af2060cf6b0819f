//! Text and bytes against llvm-mc 22: `cargo test -p isa-gfx11 --tests llvm:: -- --ignored`.

use isa_harness::amdgpu::{
    agrees_with_llvm_mc, knows_every_mnemonic_of_llvm_mc, lines_of, takes_only_what_llvm_mc_takes,
};

for_every_chip! {
    #[ignore = "needs llvm-mc"]
    agrees_with_llvm_mc,
    #[ignore = "needs llvm-mc"]
    knows_every_mnemonic_of_llvm_mc,
}

#[test]
#[ignore = "needs llvm-mc"]
fn rdna3_refuses_of_its_siblings_what_llvm_mc_refuses() {
    let chip = Chip::named("gfx11").with("+wavefrontsize32,+real-true16");
    let lines = lines_of::<isa_gfx11::Gfx1150>(chip.variant("gfx1151"));
    for name in ["gfx1100", "gfx1101", "gfx1102", "gfx1103", "gfx11-generic"] {
        takes_only_what_llvm_mc_takes::<isa_gfx11::Gfx1100>(chip.variant(name), &lines);
    }
}
