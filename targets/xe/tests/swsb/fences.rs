//! Barriers and fences against ocloc 22.43's.

use isa_xe::fence::{self, Scope};
use isa_xe::*;
use pretty_assertions::assert_eq;

use crate::{compile, lines};

const SHARED: &str = "(W) send.slm (1|M0) r r null:0 0x0 0x0210011F";
const ACQUIRE: &str = "(W) send.ugm (1|M0) r r null:0 0x0 0x0210251F";
const RELEASE: &str = "(W) send.ugm (1|M0) r r null:0 0x0 0x0210051F";
const WAIT: &str = "(W) mov (8|M0) null<1>:ud r.0<1;1,0>:ud";
const BARRIER: [&str; 4] = [
    "(W) mov (1|M0) r.2<1>:f 0.0:f",
    "(W) mov (2|M0) r.10<1>:ub r.11<0;1,0>:ub",
    "(W) send.gtwy (1|M0) null r null:0 0x0 0x02000004",
    "(W) sync.bar null",
];

/// A line without its options and the numbers of its registers.
fn skeleton(line: &str) -> String {
    let word = |word: &str| match word.strip_prefix('r') {
        Some(rest) => format!("r{}", rest.trim_start_matches(char::is_numeric)),
        None => word.into(),
    };
    Vec::from_iter(line.split('{').next().unwrap().split_whitespace().map(word)).join(" ")
}

/// A statement of OpenCL, and the lines of ocloc's code for it with ours.
fn cases() -> Vec<(String, Vec<&'static str>, Vec<String>)> {
    let ours = |emit: &dyn Fn(&mut Code<XeHpg>) -> Result<(), BuildError>| {
        let mut function = Function::new();
        emit(&mut function).unwrap();
        Vec::from_iter(lines(function.finish().unwrap().bytes()).iter().map(|line| skeleton(line)))
    };
    let both = "CLK_GLOBAL_MEM_FENCE | CLK_LOCAL_MEM_FENCE";
    let barrier = [[SHARED, WAIT, ACQUIRE, WAIT], BARRIER].concat();
    let mut cases = vec![(format!("barrier({both})"), barrier, ours(&|code| fence::barrier(code, r![0], r![9])))];
    for (scope, name) in [(Scope::Group, "work_group"), (Scope::Device, "device"), (Scope::System, "all_svm_devices")] {
        let statement =
            |order: &str| format!("atomic_work_item_fence({both}, memory_order_{order}, memory_scope_{name})");
        let acquire = ours(&|code| fence::acquire(code, scope, r![0], r![9]));
        let release = ours(&|code| fence::release(code, scope, r![0], r![9]));
        cases.push((statement("acquire"), vec![SHARED, WAIT, ACQUIRE, WAIT], acquire));
        cases.push((statement("release"), vec![SHARED, WAIT, RELEASE, WAIT], release));
    }
    cases
}

#[test]
fn ours_are_those_of_ocloc() {
    cases().into_iter().for_each(|(statement, expected, ours)| assert_eq!(ours, expected, "{statement}"));
    assert!(fence::barrier(&mut Code::new(), r![0], r![0]).is_err());
}

#[test]
#[ignore = "needs ocloc"]
fn ocloc_still_emits_them() {
    for (statement, mut expected, _) in cases() {
        let body = format!("p[0] = 1; l[p[1]] = 2; {statement}; p[2] = l[p[3]];");
        let object = compile(&format!("kernel void k(global int *p, local int *l) {{ {body} }}"), "");
        let code = object.instructions("k").unwrap();
        let lines = Vec::from_iter(code.iter().map(|(_, it)| skeleton(&it.display().syntax(Syntax::Iga).to_string())));
        let first = lines.iter().position(|line| line == SHARED).expect(&statement);
        // Its scheduler puts other instructions between them, and fills the barrier's message early.
        let is_fence = |line: &str| line.contains(" send.") && line.ends_with("1F");
        let is_part = |line: &&str| is_fence(line) || *line == WAIT || BARRIER.contains(line);
        let mut theirs = Vec::from_iter(lines[first..].iter().map(String::as_str).filter(is_part));
        [&mut theirs, &mut expected]
            .into_iter()
            .for_each(|lines| lines.sort_by_key(|line| line.contains(" mov (1") || line.contains(" mov (2")));
        assert_eq!(theirs, expected, "{statement}");
    }
}
