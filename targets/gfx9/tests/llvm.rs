//! Text and bytes against llvm-mc 22: `cargo test -p isa-gfx9 --tests llvm:: -- --ignored`.

use std::sync::LazyLock;

use isa_gfx9::{Gfx90a, Gfx803, Gfx900, Gfx906, Gfx908, Gfx942, Gfx950};
use isa_harness::amdgpu::{
    agrees_with_llvm_mc, knows_every_mnemonic_of_llvm_mc, lines_of, takes_only_what_llvm_mc_takes,
};

for_every_chip! {
    #[ignore = "needs llvm-mc"]
    agrees_with_llvm_mc,
    #[ignore = "needs llvm-mc"]
    knows_every_mnemonic_of_llvm_mc,
    #[ignore = "needs llvm-mc"]
    refuses_of_its_siblings_what_llvm_mc_refuses,
}

fn refuses_of_its_siblings_what_llvm_mc_refuses<T: isa_core::Target>(chip: Chip) {
    static LINES: LazyLock<Vec<String>> = LazyLock::new(|| {
        let all = [
            lines_of::<Gfx803>,
            lines_of::<Gfx900>,
            lines_of::<Gfx906>,
            lines_of::<Gfx908>,
            lines_of::<Gfx90a>,
            lines_of::<Gfx942>,
            lines_of::<Gfx950>,
        ];
        all.into_iter().flat_map(|lines| lines(Chip::named(""))).collect()
    });
    takes_only_what_llvm_mc_takes::<T>(chip, &LINES);
}
