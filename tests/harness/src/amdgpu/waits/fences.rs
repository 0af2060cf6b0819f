//! Compares a crate's module `fence` with what llc makes of fences.

use isa_amdgpu::code_object::Processor;
use isa_core::{BuildError, Code, Instruction};
use isa_kernel::Scope;
use pretty_assertions::assert_eq;

use crate::amdgpu::{Chip, llvm};
use crate::{rows, tools};

const STORE: &str = "store i32 0, ptr addrspace(1) inttoptr (i64 64 to ptr addrspace(1))";

type Emitted = Result<(), BuildError>;

/// The functions of a crate's module `fence`.
#[allow(missing_docs)]
pub struct Fences<T: Processor> {
    pub release: fn(&mut Code<T>, Scope) -> Emitted,
    pub acquire: fn(&mut Code<T>, Scope) -> Emitted,
    pub barrier: fn(&mut Code<T>) -> Emitted,
}

/// A call, its name in tables, and what it is in LLVM's IR.
struct Call<T: Processor> {
    name: String,
    code: Vec<Instruction<T>>,
    source: String,
}

impl<T: Processor> Fences<T> {
    fn calls(&self) -> Vec<Call<T>> {
        let call = |name: String, source: String, emit: &dyn Fn(&mut Code<T>) -> Emitted| {
            let mut code = Code::new();
            emit(&mut code).unwrap();
            Call { name, source, code: code.finish().unwrap().instructions().map(|it| it.unwrap().1).collect() }
        };
        let fence = |scope: &str, order: &str| format!("fence syncscope(\"{scope}\") {order}\n");
        let barrier = fence("workgroup", "release") + "call void @llvm.amdgcn.s.barrier()\n";
        let mut calls = vec![call("barrier".into(), barrier + &fence("workgroup", "acquire"), &self.barrier)];
        for (scope, theirs) in [(Scope::Group, "workgroup"), (Scope::Device, "agent"), (Scope::System, "")] {
            for (order, emit) in [("release", self.release), ("acquire", self.acquire)] {
                calls.push(call(format!("{order} {scope:?}"), fence(theirs, order), &|code| emit(code, scope)));
            }
        }
        calls
    }
}

#[track_caller]
fn assert_emits<'a, T: Processor>(call: &Call<T>, lines: impl Iterator<Item = &'a str>) {
    let expected = Vec::from_iter(lines.map(|line| line.parse::<Instruction<T>>().expect(line).to_string()));
    assert_eq!(Vec::from_iter(call.code.iter().map(Instruction::to_string)), expected, "{}", call.name);
}

/// A row has chips, a call such as `release Device`, and its lines between ` ; `. Every call needs one.
pub fn check_fences<T: Processor>(fences: &Fences<T>, table: &str, chip: Chip) {
    for call in fences.calls() {
        let [_, _, lines] = rows(table, |row| chip.is_in(row[0]) && row[1] == call.name)[0];
        assert_emits(&call, lines.split(" ; "));
    }
}

/// Without optimization, llc keeps all the waits of a fence. Those of a barrier need an access that is under way.
pub fn fences_are_those_of_llc<T: Processor>(fences: &Fences<T>, chip: Chip) {
    for call in fences.calls() {
        let source = format!("define amdgpu_kernel void @k() {{\n{STORE}\n{}ret void\n}}\n", call.source);
        let mut llc = llvm("llc");
        llc.args(["-O0", "-mtriple=amdgcn-amd-amdhsa", "-o", "-", &tools::file("fence.ll", source)]);
        let output = tools::output(llc.args([format!("-mcpu={}", T::NAME), format!("-mattr={}", chip.features)]));
        let rest = output.lines().skip_while(|line| !line.contains("_store_")).skip(1);
        let lines = rest.filter_map(|line| line.strip_prefix('\t')).take_while(|&line| line != "s_endpgm");
        assert_emits(&call, lines.filter(|line| line.starts_with(char::is_alphabetic)));
    }
}
