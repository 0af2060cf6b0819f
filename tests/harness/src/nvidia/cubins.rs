//! Our cubins against those of ptxas.

use std::collections::{BTreeMap, BTreeSet};

use crate::cuda::run;
use crate::{Comparison, Difference, assert_none, tools};
use isa_core::listing::Assembler;
use isa_core::{Code, Instruction, Program};
use isa_nvidia::Processor;
use isa_nvidia::cubin::{self, Kernel};
use pretty_assertions::assert_eq;

use super::ptx::{self, ptxas};
use super::{is_ampere, is_blackwell};

/// The attributes that ptxas writes and we do not.
const NOT_WRITTEN: &[Difference<String>] =
    &[("`CRS_STACK_SIZE` only says that the code needs no call stack", |name| name == "EIATTR_CRS_STACK_SIZE")];

/// sm_8x has no instructions for barrier objects, so its code does not show where it uses one.
const NOT_WRITTEN_ON_AMPERE: &[Difference<String>] = &[
    ("the records of barrier objects", |name| name.contains("MBARRIER") || name == "EIATTR_INSTR_REG_MAP"),
    ("which instructions ptxas has made for a whole warp", |name| name == "EIATTR_INT_WARP_WIDE_INSTR_OFFSETS"),
];

/// What cuobjdump says of each information section, without the numbers of symbols, and of each kernel's resources.
fn description(cubin: &str, mut is_left_out: impl FnMut(&String) -> bool) -> BTreeMap<String, Vec<String>> {
    let dump = run("cuobjdump", &["-elf"], cubin);
    let mut sections = BTreeMap::new();
    sections.insert(
        "header".into(),
        dump.lines().filter(|line| line.starts_with("64-bit ELF")).map(String::from).collect(),
    );
    for section in
        dump.split("\n.").filter(|section| section.starts_with("nv.info") || section.starts_with("nv.compat"))
    {
        let mut records = Vec::new();
        for record in section.split("Attribute:").skip(1) {
            let mut words: Vec<&str> = record.split_whitespace().filter(|word| !word.starts_with('<')).collect();
            if is_left_out(&words[0].into()) {
                continue;
            }
            if words[0] == "EIATTR_PARAM_CBANK" {
                words.remove(4);
            }
            records.push(words.iter().map(|word| word.split('(').next().unwrap()).collect::<Vec<_>>().join(" "));
        }
        if section.starts_with("nv.info\n") {
            records.sort();
        }
        sections.insert(section.lines().next().unwrap().into(), records);
    }
    for function in run("cuobjdump", &["-res-usage"], cubin).split("Function ").skip(1) {
        let words: Vec<String> = function.split_whitespace().map(String::from).collect();
        sections.insert(words[0].clone(), words);
    }
    sections
}

/// ptxas's code of one kernel, without its padding.
fn code_of<T: Processor>(cubin: &str, kernel: &str) -> Program<T> {
    let assembly = Assembler::<T>::new().assemble(&run("cuobjdump", &["-sass", "-fun", kernel], cubin)).unwrap();
    let mut code = Code::new();
    for (_, instruction) in Instruction::decode_all(assembly.bytes()).map(Result::unwrap) {
        if instruction.targets().eq([0]) {
            break;
        }
        code.push(instruction).unwrap();
    }
    code.finish().unwrap()
}

fn kernel<T: Processor>(name: &str, parameters: &[(u32, u32)]) -> Kernel<T> {
    let mut kernel = Kernel::new(name);
    for &(size, alignment) in parameters {
        let _ = kernel.parameter(size, alignment).unwrap();
    }
    kernel
}

fn compare<T: Processor>(comparison: &mut Comparison<String>, source: &str, kernels: &[(&str, &Kernel<T>)]) {
    let theirs = ptxas::<T>(source, "-O3");
    let programs: Vec<_> = kernels.iter().map(|(name, _)| code_of::<T>(&theirs, name)).collect();
    let entries: Vec<_> = kernels.iter().map(|(_, kernel)| *kernel).zip(&programs).collect();
    let ours = tools::file("ours.cubin", cubin::write(&entries).unwrap());
    let expected = description(&theirs, |attribute| comparison.allows(attribute));
    assert!(expected.len() >= 2 + 2 * kernels.len());
    assert_eq!(description(&ours, |_| false), expected);
    for (name, _) in kernels {
        assert_eq!(
            run("cuobjdump", &["-sass", "-fun", name], &ours),
            run("cuobjdump", &["-sass", "-fun", name], &theirs)
        );
    }
    run("nvdisasm", &[], &ours);
}

/// We write ptxas's code with a `Kernel` that says what the PTX says.
pub fn kernels_have_the_attributes_that_ptxas_gives_them<T: Processor>() {
    let mut comparison =
        Comparison::allowing(&[NOT_WRITTEN, if is_ampere::<T>() { NOT_WRITTEN_ON_AMPERE } else { &[] }].concat());
    let saxpy = kernel::<T>("saxpy", &[(4, 4), (4, 4), (8, 8), (8, 8)]);
    compare::<T>(&mut comparison, ptx::SAXPY, &[("saxpy", &saxpy)]);

    // Every option.
    let mut tile = kernel::<T>("tile", &[(8, 8); 3]);
    tile.block_size([128, 1, 1]).shared_memory(2304, 128).unwrap();
    let mut framed = kernel::<T>("framed", &[(1, 1), (48, 16)]);
    framed.stack(64);
    let bare = kernel::<T>("bare", &[]);
    let mut kernels = vec![("bare", bare), ("tile", tile), ("framed", framed)];
    if !is_ampere::<T>() {
        let mut clustered = kernel::<T>("clustered", &[(8000, 8)]);
        clustered.cluster_size([2, 1, 1]).registers(64);
        kernels.push(("clustered", clustered));
    }
    compare::<T>(&mut comparison, ptx::ATTRIBUTES, &Vec::from_iter(kernels.iter().map(|(name, it)| (*name, it))));

    // Barrier objects, and a trap.
    let [mut each, mut repeated] = ["each", "repeated"].map(|name| kernel::<T>(name, &[(8, 8)]));
    each.shared_memory(64, 8).unwrap();
    repeated.shared_memory(64, 8).unwrap();
    let kernels = [("each", &each), ("repeated", &repeated), ("trapping", &kernel::<T>("trapping", &[]))];
    compare::<T>(&mut comparison, ptx::MBARRIERS, &kernels);
    comparison.finish();
}

/// Parts of the statements that may have any.
const SPECIAL: &[&str] = &["mma", "tcgen05", "tensor", "bulk", "tex", "su", "grid", "bar", "cluster", "multimem"];
/// What ptxas writes for debuggers, and for the functions that it adds.
const NOT_IN_THE_CODE: &[&str] = &["CRS_STACK", "COOP_GROUP", "WARP_WIDE", "INSTR_REG_MAP", "MBARRIER", "$__internal"];

/// Whether ptxas gives a statement attributes that its instructions do not show, because it does without the one that
/// is meant, or because that finds its options in a register.
fn is_opaque<T: Processor>(statement: &str) -> bool {
    let is_emulated = statement.contains(".b1.b1") && is_blackwell::<T>()
        || statement.contains(".row.col.f32.e4m3") && matches!(T::NAME, "sm_90a" | "sm_100a");
    is_emulated || statement.contains("tcgen05.fence") || statement.contains("tcgen05.mma.sp")
}

/// Some instructions have attributes of their own, or change those of the cubin.
pub fn each_instruction_brings_the_attributes_that_it_does_with_ptxas<T: Processor>() {
    let mut faults = Vec::new();
    let is_special = |statement: &&str| SPECIAL.iter().any(|word| statement.contains(word));
    for statement in ptx::each_statement::<T>().filter(is_special).filter(|statement| !is_opaque::<T>(statement)) {
        let theirs = ptxas::<T>(&ptx::kernels_of([statement]), "-O3");
        let kernel = kernel::<T>("global_0", &[(8, 8), (160, 8)]);
        let ours = match cubin::write(&[(&kernel, &code_of(&theirs, "global_0"))]) {
            // ptxas has emulated the statement with a table of its own.
            Err(error) if error.to_string().contains("constant bank 4") => continue,
            written => tools::file("ours.cubin", written.unwrap()),
        };
        let [ours, theirs] = [ours, theirs].map(|cubin| {
            let sections = description(&cubin, |_| false);
            let records = sections.iter().flat_map(|(name, all)| all.iter().map(move |it| format!("{name} {it}")));
            let is_left_out =
                |it: &String| it.contains("param_0") || NOT_IN_THE_CODE.iter().any(|part| it.contains(part));
            BTreeSet::from_iter(records.filter(|record| !is_left_out(record)))
        });
        let side = |record: &String| if ours.contains(record) { "only we have" } else { "only ptxas has" };
        faults.extend(ours.symmetric_difference(&theirs).map(|it| format!("{statement:.50}: {} {it}", side(it))));
    }
    assert_none(faults);
}
