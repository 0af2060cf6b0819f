//! Registers and occupancy, beside clang's.

use std::process::Command;

use isa_amdgpu::Wave;
use isa_harness::tools;
use isa_kernel::{Format, Function, Usage};

use crate::compile;
use crate::jobs::Job;

/// The assembly of some OpenCL.
fn clang(chip: &str, options: &[&str], source: &str) -> String {
    let mut command = Command::new(std::env::var_os("CLANG").unwrap_or("clang-22".into()));
    command.args(["-target", "amdgcn-amd-amdhsa", &format!("-mcpu={chip}"), "-nogpulib", "-O2", "-S", "-o", "-"]);
    tools::output(command.args(options).arg(tools::file("job.cl", source)))
}

/// The numbers behind a key.
fn numbers<'a>(text: &'a str, key: &'a str) -> impl Iterator<Item = u32> + 'a {
    text.lines().filter_map(move |line| line.trim().strip_prefix(key)?.trim().parse().ok())
}

#[test]
#[ignore = "needs clang"]
fn the_jobs_take_at_most_a_quarter_more_vector_registers_than_with_clang() {
    let fused = [("fused-f16", &["-DELEMENT=half"][..]), ("fused-f32", &["-DELEMENT=float"])];
    let matmul = [("matmul-2x2", &["-DROWS=2", "-DCOLUMNS=2"][..]), ("matmul-1x3", &["-DROWS=1", "-DCOLUMNS=3"])];
    let mut excessive = Vec::new();
    for (chip, has_matrices) in
        [("gfx1200", true), ("gfx950", true), ("gfx942", true), ("gfx90a", true), ("gfx900", false), ("gfx803", false)]
    {
        for (job, options) in fused.into_iter().chain(matmul.into_iter().filter(|_| has_matrices)) {
            let theirs = numbers(&clang(chip, options, include_str!("jobs.cl")), ".vgpr_count:").next().unwrap();
            let usage = compile(chip, &Job::named(job).unwrap()).unwrap().usage;
            let ours: u32 = usage.split_once(" Vgpr").unwrap().0.parse().unwrap();
            println!("{chip} {job}: {ours}, and clang {theirs}");
            excessive.extend((4 * ours > 5 * theirs).then_some((chip, job)));
        }
    }
    assert_eq!(excessive, []);
}

fn occupancy_agrees<T: Wave + Format>(options: &[&str], last: impl Fn(u32, u32) -> [isa_core::RegisterRange; 2]) {
    let scalars = [1, 70, 74, 75, 76, 77, 78, 79, 82, 83, 84, 85, 86, 87, 94, 95, 96, 97, 98, 99, 102];
    let counts = Vec::from_iter((2..=256).map(|vectors| (1, vectors)).chain(scalars.map(|scalars| (scalars, 1))));
    let kernel = |&(scalars, vectors): &(u32, u32)| {
        let clobbers = format!(r#""vcc", "s{}", "v{}""#, scalars - 1, vectors - 1);
        let size = "__attribute__((reqd_work_group_size(256, 1, 1)))";
        format!(r#"kernel {size} void k{scalars}_{vectors}() {{ __asm volatile("" ::: {clobbers}); }}"#)
    };
    let source = String::from_iter(counts.iter().map(kernel));
    let usages = Vec::from_iter(counts.iter().map(|&(scalars, vectors)| {
        let mut f = Function::<T>::new();
        last(scalars - 1, vectors - 1).into_iter().for_each(|register| f.constant(register, [0; 4]).unwrap());
        Usage::of(&f.finish().unwrap())
    }));
    for chip in T::variants().into_iter().map(|variant| variant.name) {
        let name = format!("{chip}{}", if options.is_empty() { "" } else { "-wave64" });
        let ours =
            usages.iter().map(|it| if chip == T::NAME { Some(it.occupancy()) } else { T::occupancy_on(&name, it) });
        let listing = clang(chip, options, &source);
        let theirs = Vec::from_iter(numbers(&listing, "; Occupancy:"));
        assert_eq!(theirs.len(), ours.len());
        let different = counts.iter().zip(ours.zip(theirs)).filter(|(_, (ours, theirs))| *ours != Some(*theirs));
        assert_eq!(Vec::from_iter(different), [], "{name}");
    }
}

#[test]
#[ignore = "needs clang"]
fn occupancy_is_clangs() {
    let vector = |index| isa_gfx9::Vgpr::span(index, 1).unwrap();
    let old = |scalar, index| [isa_gfx9::Sgpr::span(scalar, 1).unwrap(), vector(index)];
    let new = |scalar, index| [isa_gfx12::Sgpr::span(scalar, 1).unwrap(), vector(index)];
    occupancy_agrees::<isa_gfx9::Gfx803>(&[], old);
    occupancy_agrees::<isa_gfx9::Gfx900>(&[], old);
    occupancy_agrees::<isa_gfx9::Gfx906>(&[], old);
    occupancy_agrees::<isa_gfx9::Gfx908>(&[], old);
    occupancy_agrees::<isa_gfx9::Gfx90a>(&[], old);
    occupancy_agrees::<isa_gfx9::Gfx942>(&[], old);
    occupancy_agrees::<isa_gfx9::Gfx950>(&[], old);
    let rdna3 = |scalar, index| [isa_gfx11::Sgpr::span(scalar, 1).unwrap(), vector(index)];
    occupancy_agrees::<isa_gfx11::Gfx1100>(&[], rdna3);
    occupancy_agrees::<isa_gfx11::Gfx1100Wave64>(&["-mwavefrontsize64"], rdna3);
    occupancy_agrees::<isa_gfx11::Gfx1150>(&[], rdna3);
    occupancy_agrees::<isa_gfx11::Gfx1150Wave64>(&["-mwavefrontsize64"], rdna3);
    occupancy_agrees::<isa_gfx12::Gfx1200>(&[], new);
    occupancy_agrees::<isa_gfx12::Gfx1200Wave64>(&["-mwavefrontsize64"], new);
}
