//! Times building saxpy from nothing to a code object, beside clang (`CLANG`, or else `clang-22`).

#[path = "../../../../tests/shared/timing.rs"]
mod timing;

use std::process::Command;

use timing::Outcome;

const SAXPY: &str = "kernel void saxpy(unsigned n, float a, global const float *x, global float *y, unsigned threads) {
    for (unsigned i = __builtin_amdgcn_workgroup_id_x() * 256 + __builtin_amdgcn_workitem_id_x(); i < n; i += threads)
        y[i] = a * x[i] + y[i];
}";

pub fn against_clang(processor: &str, saxpy: fn() -> Outcome<Vec<u8>>) -> Outcome<()> {
    let source = format!("{}/{processor}-saxpy.cl", env!("CARGO_TARGET_TMPDIR"));
    std::fs::write(&source, SAXPY)?;
    let mut command = Command::new(std::env::var_os("CLANG").unwrap_or("clang-22".into()));
    command.args(["-target", "amdgcn-amd-amdhsa", &format!("-mcpu={processor}"), "-nogpulib", "-O2"]);
    command.args([&source, "-o", &format!("{source}.co")]);
    timing::beside(saxpy, "clang", "CLANG", command)
}
