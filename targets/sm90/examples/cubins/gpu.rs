//! Runs cubins on an H100, on request: the examples, and ptxas's kernels with our control codes in place of its own.
//!
//! They are made in the folder `GPU_CUBINS`, which `tests/run_on_gpu.py` takes. So a machine with ptxas can make them
//! for one that has only the GPU and Python: `cargo test -p isa-sm90 --test gpu -- --ignored can_be_made`.

mod kernels;

use std::path::{Path, PathBuf};
use std::process::Command;

use isa_core::module::{Fact, Note};
use isa_harness::{cuda, tools};
use isa_kernel::Format;
use isa_sm90::Sm90a;
use isa_sm90::cubin::{Emit, Object, hazard};

const TESTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests");

/// The same cubin, as if no instruction had been given a control code.
fn with_our_control_codes(image: &[u8]) -> Vec<u8> {
    let mut module = Object::<Sm90a>::read(image).unwrap().into_module();
    for section in module.sections.iter_mut().filter(|section| section.is_code()) {
        section.notes =
            (0..section.bytes.len()).step_by(16).map(|offset| Note { offset, fact: Fact::StandIn }).collect();
    }
    hazard::fix::<Sm90a>(&mut module, None).unwrap();
    Sm90a::write(module, Emit::Object).unwrap()
}

fn make_cubins(test: &str) -> PathBuf {
    let default = || Path::new(env!("CARGO_TARGET_TMPDIR")).join(test);
    let folder = std::env::var_os("GPU_CUBINS").map_or_else(default, PathBuf::from);
    let path = tools::file("ptxas.cubin", "");
    cuda::run("ptxas", &["-arch=sm_90a", "-o", &path], &format!("{TESTS}/run_on_gpu.ptx"));
    let theirs = std::fs::read(path).unwrap();
    let ours = with_our_control_codes(&theirs);
    std::fs::create_dir_all(&folder).unwrap();
    let folder = folder.canonicalize().unwrap();
    let examples = [("saxpy", kernels::saxpy().unwrap()), ("wgmma", kernels::wgmma().unwrap())];
    for (name, image) in examples.into_iter().chain([("ptxas", theirs), ("placed", ours)]) {
        std::fs::write(folder.join(format!("{name}.cubin")), image).unwrap();
    }
    for job in ["fused-f16", "fused-f32", "matmul-2x2", "matmul-1x3"] {
        let mut jit = Command::new(env!("CARGO"));
        jit.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."));
        jit.args(["run", "--quiet", "--example", "jit", "--", "sm_90a", job]);
        tools::output(jit.arg(folder.join(format!("{job}.cubin"))));
    }
    folder
}

fn script() -> Command {
    let mut command = Command::new("python3");
    command.arg(format!("{TESTS}/run_on_gpu.py"));
    command
}

#[test]
#[ignore = "needs ptxas, nvdisasm and Python"]
fn the_cubins_can_be_made_and_differ_in_control_codes_alone() {
    let folder = make_cubins("made");
    let report = tools::quietly(script().arg("--dry-run").arg(&folder));
    assert_eq!(
        report.lines().count(),
        include_str!("../../tests/run_on_gpu.ptx").matches(".entry").count(),
        "{report}"
    );
    cuda::run("nvdisasm", &[], folder.join("placed.cubin").to_str().unwrap());
}

#[test]
#[ignore = "needs ptxas, an H100, its driver and Python"]
fn the_gpu_computes_what_the_cpu_and_ptxas_do() {
    assert!(script().arg(make_cubins("run")).status().expect("python3 runs").success());
}
