//! Times the jobs from nothing to an object, beside clang and ptxas on the same jobs in OpenCL.

mod backend;
mod chips;
mod gfx11;
mod gfx12;
mod gfx9;
mod graph;
mod jobs;
mod nvidia;
mod xe;

use std::hint::black_box;
use std::process::Command;

use isa_harness::timing::{self, Rival};
use isa_harness::{cuda, tools};

use crate::backend::{Compiled, Element, Op, Outcome};
use crate::chips::compile;
use crate::graph::{Argument, Graph, Node};
use crate::jobs::Job;

const JOBS: [(&str, &[&str]); 3] = [
    ("fused-f16", &["-DELEMENT=half"]),
    ("fused-f32", &["-DELEMENT=float"]),
    ("matmul-2x2", &["-DROWS=2", "-DCOLUMNS=2"]),
];

const PTX: [&str; 5] = ["-march=sm_80", "--cuda-feature=+ptx70", "-Xclang", "-cl-ext=+cl_khr_fp16", "-S"];

/// The nodes of the long kernel. Each takes one instruction, and a load a few more.
const LONG: usize = 10_000;

fn clang(target: &str, options: &[&str], output: &str) -> Command {
    let mut command = Command::new(std::env::var_os("CLANG").unwrap_or("clang-22".into()));
    command.args(["-target", target, "-nogpulib", "-O2", "-w", "-o", output]).args(options);
    command.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/jit/tests/jobs.cl"));
    command
}

fn rival(chip: &str, options: &[&str]) -> Rival {
    let object = tools::file("job.o", "");
    if chip.starts_with("gfx") {
        let mut command = clang("amdgcn-amd-amdhsa", options, &object);
        command.arg(format!("-mcpu={chip}"));
        return Rival { name: "clang", variable: "CLANG", command };
    }
    let ptx = tools::file("job.ptx", "");
    tools::output(clang("nvptx64-nvidia-cuda", options, &ptx).args(PTX));
    let mut command = cuda::tool("ptxas");
    command.args(["-arch", chip, "-o", &object, &ptx]);
    Rival { name: "ptxas", variable: "CUDA_BIN", command }
}

/// Arithmetic on the last few results, with a load now and then.
fn long_job() -> Job {
    let node = |at: usize| match (at % 32, at % 3) {
        _ if at < 8 => Node::Input(at % 2),
        (0, _) => Node::Input(at / 32 % 2),
        (_, 0) => Node::Binary(Op::MultiplyFloats, at - 1, Argument::Constant(0.5)),
        (_, 1) => Node::Binary(Op::AddFloats, at - 2, Argument::Node(at - 7)),
        _ => Node::Binary(Op::LargerFloat, at - 3, Argument::Node(at - 5)),
    };
    Job::Fused(Graph { inputs: 2, nodes: (0..LONG).map(node).collect() }, Element::F32)
}

fn main() -> Outcome {
    let long = long_job();
    for chip in ["gfx1200", "gfx1100", "gfx942", "sm_80", "sm_90a", "sm_120a", "xe-hpg"] {
        let Compiled { usage, .. } = compile(chip, &long)?;
        let each = timing::best(20, LONG, || drop(black_box(compile(chip, &long))));
        println!("{chip}, {LONG} instructions: {each:.0} ns each; {usage}");
    }
    for chip in ["gfx1200", "gfx942", "sm_90a"] {
        for (name, options) in JOBS {
            let job = Job::named(name).ok_or(name)?;
            timing::beside(&format!("{chip} {name}"), || Ok(compile(chip, &job)?.object), rival(chip, options))?;
        }
    }
    Ok(())
}
