//! Times a target's kernel beside a vendor's compiler, for the targets' benchmarks.

use std::error::Error;
use std::hint::black_box;
use std::process::Command;
use std::time::{Duration, Instant};

pub type Outcome<T> = Result<T, Box<dyn Error>>;

fn median(runs: usize, mut run: impl FnMut() -> Outcome<()>) -> Outcome<Duration> {
    let mut times = Vec::new();
    for _ in 0..runs {
        let start = Instant::now();
        run()?;
        times.push(start.elapsed());
    }
    times.sort();
    Ok(times[runs / 2])
}

/// Prints the time of `kernel`, then that of `command`. `variable` is the environment variable that finds `tool`.
pub fn beside(kernel: fn() -> Outcome<Vec<u8>>, tool: &str, variable: &str, mut command: Command) -> Outcome<()> {
    let ours = median(10_001, || kernel().map(|image| drop(black_box(image))))?;
    println!("{}: {ours:?}", env!("CARGO_PKG_NAME"));
    let theirs: Duration = median(21, || match command.status() {
        Ok(status) if status.success() => Ok(()),
        Ok(status) => Err(format!("{tool} failed: {status}").into()),
        Err(error) => Err(format!("cannot run {tool}; put it in PATH or set {variable}: {error}").into()),
    })?;
    println!("{tool}: {theirs:?}, {:.0} times as long", theirs.as_secs_f64() / ours.as_secs_f64());
    Ok(())
}
