//! A small JIT: `cargo run --example jit -- CHIP JOB OUT` writes an object with one kernel.
//!
//! [`jobs`] lowers each job once, through the traits of [`backend`], which each family of chips gets one file for. No
//! source here has a register number, a wait or a control code. The AMD kernels have run in an emulator, and none on a
//! GPU.

mod backend;
mod chips;
mod gfx11;
mod gfx12;
mod gfx9;
mod graph;
mod jobs;
mod nvidia;
#[cfg(test)]
mod tests;
mod xe;

use backend::{Compiled, Outcome};
use chips::compile;
use jobs::Job;

const USAGE: &str = "usage: jit CHIP JOB OUT
CHIP  one that `isa targets` lists, such as gfx942, gfx1201, gfx1201-wave64, sm_90a or xe-hpg
JOB   fused-f16, fused-f32, or matmul-RxC as in matmul-2x2";

fn run() -> Outcome {
    let arguments = Vec::from_iter(std::env::args_os().skip(1));
    let [chip, job, path] = &arguments[..] else { return Err(USAGE.into()) };
    let job = job.to_str().and_then(Job::named).ok_or_else(|| format!("there is no job {job:?}\n{USAGE}"))?;
    let Compiled { object, usage } = compile(&chip.to_string_lossy(), &job)?;
    std::fs::write(path, object).map_err(|error| format!("{}: {error}", path.display()))?;
    println!("{usage}");
    Ok(())
}

fn main() -> std::process::ExitCode {
    run().inspect_err(|error| eprintln!("error: {error}")).map_or(std::process::ExitCode::FAILURE, |()| 0.into())
}
