//! Comparisons with ocloc and iga64. `XE_KERNELS` may name a directory of more OpenCL files.

use std::collections::BTreeMap;
use std::process::Command;

use isa_harness::tools;
use isa_xe::zebin::Object;
use isa_xe::{Syntax, XeHpg};

use crate::{assemble_in, assert_has, assert_same, info, module, relocations, symbols};

const PROGRAM: &str = "
constant int table[4] = {1, 2, 3, 4};
global int counter = 5, zeros[10];
global int *global pointer = &zeros[2];
__attribute__((noinline)) int f(int x) { return x < 2 ? table[x] : f(x - 1) * f(x - 2) + counter; }
kernel void calls(global int *p) { p[get_global_id(0)] = f(p[0]) + *pointer; printf(\"%d\", p[2]); }
kernel void loops(global int *p) { for (int i = get_local_id(0); p[i]; i++) if (p[i] & 1) barrier(1); else p[0]++; }
";

fn compile(source: &str, options: &str) -> Vec<u8> {
    let output = tools::file("zebin", "");
    let mut ocloc = Command::new("ocloc");
    ocloc.args("compile -q -device acm-g10 --format zebin -output_no_suffix -file".split(' ')).arg(source);
    let (directory, name) = output.rsplit_once('/').unwrap();
    tools::output(
        ocloc.args(["-output", name, "-options", &format!("-cl-std=CL2.0 {options}")]).current_dir(directory),
    );
    std::fs::read(output).unwrap()
}

fn validate(file: &[u8]) -> String {
    let said = tools::output(Command::new("ocloc").args(["validate", "-file", &tools::file("zebin", file)]));
    assert_has(&said, "Binary is VALID");
    said
}

#[test]
#[ignore = "needs ocloc"]
fn ocloc_validates_ours() {
    let said = validate(&crate::sources::described());
    let sizes =
        "named k:\n * Number of binding table entries 1:\n * Cross-thread data size 64:\n * Per-thread data size 96:";
    assert_has(&said, sizes);
    assert_eq!(Vec::from_iter(said.lines().filter(|line| line.contains("Zebin"))).len(), 1, "{said}");
    let said = validate(&crate::writer::with_data_and_functions());
    for part in ["2 kernels", "#0 named one:", "#1 named two:", "variables section of size :  48", "of size :  16"] {
        assert_has(&said, part);
    }
}

/// The code as iga64 reads it, without `nop`s, and each address as the number of instructions in front of it.
fn without_addresses(file: &[u8]) -> Vec<String> {
    let mut lines = Vec::new();
    let mut offsets = BTreeMap::new();
    for section in module(file).sections.iter().filter(|section| section.is_code()) {
        let code = tools::file("code.krn", &section.bytes);
        let listed = tools::output(Command::new("iga64").args(["-p=12p71", "-d", "-Xprint-pc", &code]));
        let all = listed.lines().filter_map(|line| line.strip_prefix("/* [")?.split_once("]")).map(|(offset, text)| {
            (usize::from_str_radix(offset, 16).unwrap(), Vec::from_iter(text.split_whitespace().skip(1)))
        });
        let all = Vec::from_iter(all.filter(|(_, words)| !matches!(words[0], "nop" | "illegal")));
        let starts = Vec::from_iter(all.iter().map(|(offset, _)| *offset));
        let named = |word: &&str| match word.strip_prefix('L').and_then(|digits| digits.parse::<usize>().ok()) {
            Some(target) => format!("#{}", starts.partition_point(|&start| start < target)),
            None => word.to_string(),
        };
        lines.extend(all.iter().map(|(_, words)| Vec::from_iter(words.iter().map(named)).join(" ")));
        offsets.insert(section.name.clone(), starts);
    }
    let count = |section: &str, at: usize| offsets.get(section).map_or(at, |all| all.partition_point(|&it| it < at));
    for (name, section, at, size) in symbols(file) {
        lines.push(format!("{name} {section} {} {}", count(&section, at), count(&section, at + size)));
    }
    for (section, at, kind, value) in relocations(file) {
        lines.push(format!("{section} {} {kind} {value}", count(&section, at.saturating_sub(12))));
    }
    let mut section = String::new();
    for line in info(file).lines() {
        if let Some(name) = line.strip_prefix("  - name:") {
            section = format!(".text.{}", name.trim());
        }
        let skip = line.split_once("per_thread_data_load:").map(|(_, at)| at.trim().parse::<usize>().unwrap());
        assert!(skip.is_none_or(|at| at % 64 == 0));
        lines.push(skip.map_or(line.into(), |at| format!("skip {}", count(&section, at))));
    }
    lines
}

#[test]
#[ignore = "needs ocloc and iga64"]
fn oclocs_zebins_come_back_and_take_nops() {
    let own = tools::file("own.cl", PROGRAM);
    let more = std::env::var("XE_KERNELS").into_iter().flat_map(|directory| std::fs::read_dir(directory).unwrap());
    let more = more.map(|entry| (entry.unwrap().path().into_os_string().into_string().unwrap(), ""));
    for (path, options) in [(own.clone(), ""), (own, "-g -cl-opt-disable")].into_iter().chain(more) {
        let file = compile(&path, options);
        let object = Object::<XeHpg>::read(&file).unwrap();
        assert_same(&object.write().unwrap(), &file);
        let expected = without_addresses(&file);
        for (syntax, nop) in [(Syntax::Brw, "nop ;"), (Syntax::Iga, "nop")] {
            let source = object.to_source(syntax);
            assert_same(&assemble_in(syntax, &source).unwrap(), &file);
            let mut stripped = object.clone();
            stripped.strip_debug();
            let source = stripped.to_source(syntax);
            let (code, rest) = source.split_once("\n.ze_info\n").unwrap();
            let is_instruction = |line: &str| line.starts_with("    ") && !line.starts_with("    .");
            let lines = code.lines().flat_map(|line| [nop, line].into_iter().skip(usize::from(!is_instruction(line))));
            let edited = format!("{}\n.ze_info\n{rest}", Vec::from_iter(lines).join("\n"));
            let edited = assemble_in(syntax, &edited).unwrap();
            assert!(edited.len() > stripped.write().unwrap().len());
            let expected =
                if options.is_empty() { expected.clone() } else { without_addresses(&stripped.write().unwrap()) };
            pretty_assertions::assert_eq!(without_addresses(&edited), expected, "{path}");
            validate(&edited);
        }
        println!("{path} {options}: {} kernels", object.kernels().unwrap().len());
    }
}

#[test]
#[ignore = "needs ocloc and iga64"]
fn shader_dumps_give_the_bytes_of_iga64() {
    let own = tools::file("dumped.cl", PROGRAM);
    let directory = format!("{own}.dumps");
    std::fs::create_dir_all(&directory).unwrap();
    let more = std::env::var("XE_KERNELS").into_iter().flat_map(|directory| std::fs::read_dir(directory).unwrap());
    for path in more.map(|entry| entry.unwrap().path()).chain([own.into()]) {
        let mut ocloc = Command::new("ocloc");
        ocloc.args("compile -q -device acm-g10 -options -cl-std=CL2.0 -file".split(' ')).arg(path);
        tools::output(
            ocloc.current_dir(&directory).envs([("IGC_ShaderDumpEnable", "1"), ("IGC_DumpToCurrentDir", "1")]),
        );
    }
    let paths = std::fs::read_dir(&directory).unwrap().map(|entry| entry.unwrap().path());
    let dumps = Vec::from_iter(paths.filter(|path| path.extension().is_some_and(|it| it == "asm")));
    assert!(!dumps.is_empty());
    for dump in dumps {
        let theirs = tools::file("dump.bin", "");
        tools::output(Command::new("iga64").args(["-p=12p71", "-a", "-o", &theirs]).arg(&dump));
        let assembler = isa_core::listing::Assembler::<XeHpg>::new().syntax(Syntax::Iga);
        let ours = assembler.assemble(&std::fs::read_to_string(&dump).unwrap()).unwrap();
        assert!(ours.bytes() == std::fs::read(theirs).unwrap(), "{}", dump.display());
    }
}
