//! Comparisons with LLVM 22, which must be installed: `cargo test -p isa-gfx12 --test llvm -- --ignored`.

#[path = "../../amdgpu/tests/shared/compare.rs"]
mod compare;
#[path = "../../amdgpu/tests/shared/samples.rs"]
mod samples;
#[path = "../../amdgpu/tests/shared/tools.rs"]
mod tools;

use compare::Assembly;
use isa_gfx12::*;
use tools::Cpu;

const WAVE32: Cpu = Cpu("gfx1200", "+wavefrontsize32,+real-true16");
const WAVE64: Cpu = Cpu("gfx1200", "+wavefrontsize64,+real-true16");

/// The differences that the manual lists.
fn differs(case: &Assembly) -> bool {
    case.has_an_awkward_literal()
        || case.theirs.is_err() && case.has(&["TH_ATOMIC_NT_RETURN scope:SCOPE_SYS"])
        || case.theirs.is_err() && case.has(&["16_e64_dpp", "0.15915494"])
        || case.theirs.is_err() && case.has(&["v_fmac_f16_e64", ",0,1]"])
}

#[test]
#[ignore = "needs llvm-mc"]
fn wave32_agrees_with_llvm_mc() {
    compare::with_llvm_mc::<Gfx1200>(WAVE32, differs);
}

#[test]
#[ignore = "needs llvm-mc"]
fn wave64_agrees_with_llvm_mc() {
    compare::with_llvm_mc::<Gfx1200Wave64>(WAVE64, differs);
}
