//! Runs the examples on an H100, on request: `cargo test -p isa-sm90 --test gpu -- --ignored`.

mod kernels;

use std::process::Command;

use isa_harness::tools;

#[test]
#[ignore = "needs an H100, its driver and Python"]
fn the_examples_compute_what_the_cpu_does() {
    let mut command = Command::new("python3");
    command.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/run_on_gpu.py"));
    for (name, image) in [("saxpy", kernels::saxpy()), ("wgmma", kernels::wgmma())] {
        command.arg(tools::file(&format!("{name}.cubin"), image.unwrap()));
    }
    assert!(command.status().expect("python3 runs").success());
}
