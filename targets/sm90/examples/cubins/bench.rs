//! Times building saxpy from nothing to a cubin, beside ptxas (from the directory `CUDA_BIN`, or else from `PATH`).

mod kernels;

use isa_harness::timing::{self, Rival};
use isa_harness::{cuda, tools};

fn main() -> timing::Outcome<()> {
    let mut command = cuda::tool("ptxas");
    command.args(["-arch=sm_90a", concat!(env!("CARGO_MANIFEST_DIR"), "/tests/vendor/saxpy.ptx")]);
    command.args(["-o", &tools::file("saxpy.cubin", "")]);
    timing::beside(env!("CARGO_PKG_NAME"), kernels::saxpy, Rival { name: "ptxas", variable: "CUDA_BIN", command })
}
