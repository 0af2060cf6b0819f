//! The jobs, and random programs that test allocation and the helpers through the same back ends.

mod arc;
mod clang;
mod random;
mod sass;

use crate::compile;
use crate::jobs::Job;

#[test]
fn each_chip_takes_the_jobs_that_it_has_instructions_for() {
    for chip in [
        "gfx803",
        "gfx900",
        "gfx906",
        "gfx908",
        "gfx90a:sramecc+:xnack-",
        "gfx942:xnack-",
        "gfx950",
        "gfx90c",
        "gfx1100",
        "gfx1103-wave64",
        "gfx11-generic",
        "gfx1151",
        "gfx1150-wave64",
        "gfx1200",
        "gfx1201-wave64",
        "gfx12-generic",
        "sm_80",
        "sm_86",
        "sm_89",
        "sm_90a",
        "sm_100a",
        "sm_120",
        "xe-hpg",
    ] {
        for job in ["fused-f16", "fused-f32", "matmul-1x1", "matmul-2x3"] {
            let is_possible =
                job.starts_with("fused") || !["gfx803", "gfx900", "gfx90c", "gfx906", "xe-hpg"].contains(&chip);
            match compile(chip, &Job::named(job).unwrap()) {
                Ok(compiled) => assert!(is_possible && compiled.object.starts_with(b"\x7fELF"), "{chip} {job}"),
                Err(error) => assert!(!is_possible && error.to_string().contains("matrix"), "{chip} {job}: {error}"),
            }
        }
    }
}

#[test]
fn too_many_tiles_are_refused_with_a_line_of_the_back_end() {
    let error = compile("gfx1200", &Job::named("matmul-6x6").unwrap()).err().unwrap().to_string();
    assert!(error.contains("examples/jit/") && error.contains("256"), "{error}");
}

#[test]
fn unknown_names_are_refused() {
    assert!(
        ["fused", "fused-f64", "matmul-0x1", "matmul-2", "matmul-65x1"].iter().all(|job| Job::named(job).is_none())
    );
    for chip in ["gfx12000", "gfx900-wave64", "gfx", ""] {
        assert!(compile(chip, &Job::named("fused-f32").unwrap()).is_err(), "{chip}");
    }
}
