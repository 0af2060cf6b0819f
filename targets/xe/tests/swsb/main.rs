//! SWSB, the rules and the fences.

mod fences;
mod iga64;
mod machine;
mod moving;
mod random;
mod rules;
mod sequences;

use std::process::Command;

use isa_core::listing::Assembler;
use isa_core::module::{Error, Module, Section};
use isa_harness::tools;
use isa_xe::zebin::{self, Finding, hazard};
use isa_xe::{Instruction, Syntax, XeHpg};

#[track_caller]
fn assemble(source: &str) -> Vec<u8> {
    let assembled = Assembler::<XeHpg>::new().syntax(Syntax::Iga).assemble(source);
    assembled.unwrap_or_else(|errors| panic!("{errors:?} in\n{source}")).bytes().to_vec()
}

fn module(code: &[u8]) -> Module {
    let mut module = Module::new();
    module.sections.push(Section { bytes: code.to_vec(), ..Section::new(".text") });
    module
}

fn check(code: &[u8]) -> Vec<Finding> {
    hazard::check_in::<XeHpg>(&module(code), Syntax::Iga)
}

fn fix(code: &[u8]) -> Result<Vec<u8>, String> {
    let mut module = module(code);
    hazard::fix::<XeHpg>(&mut module, None).map_err(|refusal| Error::from(refusal).to_string())?;
    Ok(module.sections.remove(0).bytes)
}

fn instructions(code: &[u8]) -> impl Iterator<Item = (usize, Instruction<XeHpg>)> {
    Instruction::decode_all(code).map(Result::unwrap)
}

/// The text of each instruction.
fn lines(code: &[u8]) -> Vec<String> {
    instructions(code).map(|(_, it)| it.display().syntax(Syntax::Iga).to_string()).collect()
}

/// Compiles OpenCL with ocloc.
fn compile(source: &str, options: &str) -> zebin::Object<XeHpg> {
    let output = tools::file("zebin", "");
    let (directory, name) = output.rsplit_once('/').unwrap();
    let mut ocloc = Command::new("ocloc");
    ocloc.args("compile -q -device acm-g10 --format zebin -output_no_suffix -file".split(' '));
    ocloc.args([&tools::file("source.cl", source), "-output", name, "-options", &format!("-cl-std=CL2.0 {options}")]);
    tools::output(ocloc.current_dir(directory));
    zebin::Object::read(&std::fs::read(output).unwrap()).unwrap()
}
