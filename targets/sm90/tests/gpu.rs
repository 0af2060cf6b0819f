//! Runs the examples on an H100, on request: `cargo test -p isa-sm90 --test gpu -- --ignored`.

#[path = "../examples/kernels/mod.rs"]
mod kernels;

use std::path::Path;
use std::process::Command;

#[test]
#[ignore = "needs an H100, its driver and Python"]
fn the_examples_compute_what_the_cpu_does() {
    let mut command = Command::new("python3");
    command.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/run_on_gpu.py"));
    for (name, image) in [("saxpy", kernels::saxpy()), ("wgmma", kernels::wgmma())] {
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("sm90-{name}.gpu.cubin"));
        std::fs::write(&path, image.unwrap()).unwrap();
        command.arg(path);
    }
    assert!(command.status().expect("python3 runs").success());
}
