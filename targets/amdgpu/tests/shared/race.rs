//! Times building saxpy from nothing to a code object, beside clang (`CLANG`, or else `clang-22`).

use std::error::Error;
use std::hint::black_box;
use std::process::Command;
use std::time::{Duration, Instant};

type Outcome<T> = Result<T, Box<dyn Error>>;

const SAXPY: &str = "kernel void saxpy(unsigned n, float a, global const float *x, global float *y, unsigned threads) {
    for (unsigned i = __builtin_amdgcn_workgroup_id_x() * 256 + __builtin_amdgcn_workitem_id_x(); i < n; i += threads)
        y[i] = a * x[i] + y[i];
}";

fn median(runs: usize, mut run: impl FnMut() -> Outcome<()>) -> Outcome<Duration> {
    let mut times: Vec<Duration> = Vec::new();
    for _ in 0..runs {
        let start: Instant = Instant::now();
        run()?;
        times.push(start.elapsed());
    }
    times.sort();
    Ok(times[runs / 2])
}

pub fn against_clang(processor: &str, saxpy: fn() -> Outcome<Vec<u8>>) -> Outcome<()> {
    let ours: Duration = median(10_001, || saxpy().map(|image| drop(black_box(image))))?;
    println!("{}: {ours:?}", env!("CARGO_PKG_NAME"));
    let source: String = format!("{}/{processor}-saxpy.cl", env!("CARGO_TARGET_TMPDIR"));
    std::fs::write(&source, SAXPY)?;
    let mut command: Command = Command::new(std::env::var_os("CLANG").unwrap_or("clang-22".into()));
    command.args(["-target", "amdgcn-amd-amdhsa", &format!("-mcpu={processor}"), "-nogpulib", "-O2"]);
    command.args([&source, "-o", &format!("{source}.co")]);
    let theirs: Duration =
        median(21, || if command.status()?.success() { Ok(()) } else { Err("clang failed".into()) })?;
    println!("clang: {theirs:?}, {:.0} times as long", theirs.as_secs_f64() / ours.as_secs_f64());
    Ok(())
}
