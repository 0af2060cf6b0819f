//! Comparisons with LLVM 22, which must be installed: `cargo test -p isa-gfx9 --test llvm -- --ignored`.

#[path = "../../amdgpu/tests/shared/compare.rs"]
mod compare;
#[path = "../../amdgpu/tests/shared/samples.rs"]
mod samples;
#[path = "../../amdgpu/tests/shared/tools.rs"]
mod tools;

use compare::Assembly;
use isa_gfx9::*;
use tools::Cpu;

const GFX803: Cpu = Cpu("gfx803", "");
const GFX900: Cpu = Cpu("gfx900", "");
const GFX942: Cpu = Cpu("gfx942", "");

/// The differences that the manual lists.
fn differs(case: &Assembly) -> bool {
    case.has_an_awkward_literal()
        || case.has(&["_atomic_", "_f64 a[", " sc1"])
        || case.theirs.is_err() && case.has(&["v_ldexp_f16_sdwa", "sext("]) && !case.has(&["sext(v"])
        || case.has(&["global_atomic_add_f32 a"])
        || case.has(&["global_atomic_pk_add_f16 a"])
}

#[test]
#[ignore = "needs llvm-mc"]
fn gfx803_agrees_with_llvm_mc() {
    compare::with_llvm_mc::<Gfx803>(GFX803, differs);
}

#[test]
#[ignore = "needs llvm-mc"]
fn gfx900_agrees_with_llvm_mc() {
    compare::with_llvm_mc::<Gfx900>(GFX900, differs);
}

#[test]
#[ignore = "needs llvm-mc"]
fn gfx942_agrees_with_llvm_mc() {
    compare::with_llvm_mc::<Gfx942>(GFX942, differs);
}
