//! Clocks for the benchmarks.

use std::error::Error;
use std::hint::black_box;
use std::process::Command;
use std::time::{Duration, Instant};

/// A value, or why there is none.
pub type Outcome<T> = Result<T, Box<dyn Error>>;

/// How long each of so many runs takes, the shortest first.
fn times(runs: usize, mut run: impl FnMut() -> Outcome<()>) -> Outcome<Vec<Duration>> {
    let mut times = Vec::with_capacity(runs);
    for _ in 0..runs {
        let start = Instant::now();
        run()?;
        times.push(start.elapsed());
    }
    times.sort();
    Ok(times)
}

fn median(runs: usize, run: impl FnMut() -> Outcome<()>) -> Outcome<Duration> {
    Ok(times(runs, run)?[runs / 2])
}

/// The best of some passes, in nanoseconds for each of `count` items.
pub fn best(passes: usize, count: usize, mut pass: impl FnMut()) -> f64 {
    let once = || {
        pass();
        Ok(())
    };
    times(passes, once).expect("a pass has no error")[0].as_secs_f64() * 1e9 / count as f64
}

/// A vendor's compiler, ready to compile the same kernel.
pub struct Rival {
    /// What to call it.
    pub name: &'static str,
    /// The environment variable that finds it.
    pub variable: &'static str,
    /// What compiles the kernel.
    pub command: Command,
}

/// Prints the time that `package` takes to make a kernel, and then the rival's.
pub fn beside(package: &str, kernel: impl Fn() -> Outcome<Vec<u8>>, rival: Rival) -> Outcome<()> {
    let Rival { name, variable, mut command } = rival;
    let ours = median(2001, || kernel().map(|image| drop(black_box(image))))?;
    println!("{package}: {ours:?}");
    let theirs = median(21, || match command.status() {
        Ok(status) if status.success() => Ok(()),
        Ok(status) => Err(format!("{name} failed: {status}").into()),
        Err(error) => Err(format!("cannot run {name}; put it in PATH or set {variable}: {error}").into()),
    })?;
    println!("{name}: {theirs:?}, {:.0} times as long", theirs.as_secs_f64() / ours.as_secs_f64());
    Ok(())
}
