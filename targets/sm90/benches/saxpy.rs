//! Times building saxpy from nothing to a cubin, beside ptxas (from the directory `CUDA_BIN`, or else from `PATH`).

#[path = "../examples/kernels/mod.rs"]
mod kernels;

use std::error::Error;
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

fn median(runs: usize, mut run: impl FnMut() -> Result<(), Box<dyn Error>>) -> Result<Duration, Box<dyn Error>> {
    let mut times: Vec<Duration> = Vec::new();
    for _ in 0..runs {
        let start: Instant = Instant::now();
        run()?;
        times.push(start.elapsed());
    }
    times.sort();
    Ok(times[runs / 2])
}

fn main() -> Result<(), Box<dyn Error>> {
    let ours: Duration = median(10_001, || kernels::saxpy().map(|image| drop(black_box(image))))?;
    println!("isa-sm90: {ours:?}");
    let ptxas: PathBuf = Path::new(&std::env::var_os("CUDA_BIN").unwrap_or_default()).join("ptxas");
    let mut command: Command = Command::new(ptxas);
    command.args(["-arch=sm_90a", concat!(env!("CARGO_MANIFEST_DIR"), "/tests/vendor/saxpy.ptx")]);
    command.args(["-o", concat!(env!("CARGO_TARGET_TMPDIR"), "/sm90-saxpy.bench.cubin")]);
    let theirs: Duration = median(21, || match command.status() {
        Ok(status) if status.success() => Ok(()),
        Ok(status) => Err(format!("ptxas failed: {status}").into()),
        Err(error) => Err(format!("cannot run ptxas; put it in PATH or its directory in CUDA_BIN: {error}").into()),
    })?;
    println!("ptxas: {theirs:?}, {:.0} times as long", theirs.as_secs_f64() / ours.as_secs_f64());
    Ok(())
}
