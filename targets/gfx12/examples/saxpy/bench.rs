//! Times building saxpy from nothing to a code object, beside clang.

mod kernel;

use isa_harness::{amdgpu, timing};

fn main() -> timing::Outcome<()> {
    timing::beside(env!("CARGO_PKG_NAME"), kernel::saxpy, amdgpu::clang::<isa_gfx12::Gfx1200>())
}
