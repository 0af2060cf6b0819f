//! Times building saxpy from nothing to a cubin, beside ptxas (from the directory `CUDA_BIN`, or else from `PATH`).

#[path = "../examples/kernels/mod.rs"]
mod kernels;
#[path = "../../../tests/shared/timing.rs"]
mod timing;

use std::path::Path;
use std::process::Command;

fn main() -> timing::Outcome<()> {
    let ptxas = Path::new(&std::env::var_os("CUDA_BIN").unwrap_or_default()).join("ptxas");
    let mut command = Command::new(ptxas);
    command.args(["-arch=sm_90a", concat!(env!("CARGO_MANIFEST_DIR"), "/tests/vendor/saxpy.ptx")]);
    command.args(["-o", concat!(env!("CARGO_TARGET_TMPDIR"), "/sm90-saxpy.bench.cubin")]);
    timing::beside(kernels::saxpy, "ptxas", "CUDA_BIN", command)
}
