//! Times building saxpy from nothing to a code object, beside clang.

#[path = "../examples/kernels/mod.rs"]
mod kernels;
#[path = "../../amdgpu/tests/shared/race.rs"]
mod race;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    race::against_clang("gfx900", kernels::saxpy)
}
