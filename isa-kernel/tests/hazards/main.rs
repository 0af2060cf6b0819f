//! The graph, its dataflow and the findings, on a machine that is small enough to run along every path.

mod paths;
mod toy;

use isa_core::listing::Assembler;
use isa_core::module::Module;
use isa_kernel::hazard::{self, Refusal};
use isa_kernel::{Function, source};
use toy::*;

/// Commas part the lines.
fn module(lines: &str) -> Module {
    source::raw_module(Assembler::<Toy>::new(), &lines.replace(',', "\n")).unwrap().0
}

fn findings(lines: &str) -> Vec<String> {
    hazard::check::<Toy>(&module(lines)).iter().map(ToString::to_string).collect()
}

#[track_caller]
fn assert_fixed(lines: &str, expected: &str) {
    let mut fixed = module(lines);
    hazard::fix::<Toy>(&mut fixed, None).unwrap();
    assert_eq!(fixed.sections[0].bytes, module(expected).sections[0].bytes);
}

#[test]
fn a_finding_has_both_instructions_and_the_cure() {
    let source = "load r1, load r2, consume r1, consume r2, end";
    let expected =
        ".text+0x8: `consume r1` comes too early; that comes after `load r1` at .text+0x0; put `wait` in front of it";
    assert_eq!(findings(source), [expected]);
    let [finding] = &hazard::check::<Toy>(&module(source))[..] else { panic!() };
    assert_eq!(finding.register.unwrap().to_string(), "r1");
    assert_eq!(&source[finding.site.span.clone().unwrap()], "consume r1");
}

#[test]
fn the_path_is_the_one_without_the_wait() {
    let path = |lines| {
        let found = hazard::check::<Toy>(&module(lines)).remove(0);
        Vec::from_iter(found.path.iter().map(|(site, is_taken)| (site.offset / 4, *is_taken)))
    };
    assert_eq!(path("load r0, branch a, branch b, jump b, a: wait, b: consume r0, end"), [(1, false), (2, true)]);
    assert_eq!(
        path("load r0, branch a, wait, jump b, a: jump c, b: consume r0, end, c: jump b"),
        [(1, true), (4, true), (7, true)]
    );
    assert_eq!(path("a: consume r0, load r0, branch a, end"), [(2, true)]);
}

#[test]
fn a_branch_comes_to_the_cure_of_its_target() {
    assert_fixed("a: consume r0, load r0, branch a, end", "a: wait, consume r0, load r0, branch a, end");
    assert_fixed(
        "load r0, branch 12, nop, nop, consume r0, jump -20",
        "a: load r0, branch b, nop, nop, b: wait, consume r0, jump a",
    );
}

#[test]
fn calls_are_followed_both_ways() {
    assert_fixed("load r0, call f, end, f: consume r0, ret", "load r0, call f, end, f: wait, consume r0, ret");
    assert_fixed("call f, consume r0, end, f: load r0, ret", "call f, wait, consume r0, end, f: load r0, ret");
    assert_eq!(findings("load r0, call f, consume r0, end, f: wait, ret"), [""; 0]);
}

#[test]
fn what_cannot_be_followed_is_the_worst_case() {
    assert_fixed(
        "load r0, anywhere, load r1, consume r1, end",
        "load r0, wait, anywhere, load r1, wait, consume r1, end",
    );
    assert_fixed("load r0, ret", "load r0, wait, ret");
    assert_fixed(
        "call f, load r1, consume r1, end, f: anywhere",
        "call f, load r1, wait, consume r1, end, f: anywhere",
    );
    assert_eq!(findings("load r0, branch 400, end").len(), 1);
}

#[test]
fn bytes_that_are_no_instruction_are_a_finding_where_they_would_run() {
    for source in ["nop, .long 255, end", ".long 255, end", "branch 6, nop, end", "nop, .byte 1"] {
        let found = findings(source);
        assert!(matches!(&found[..], [one] if one.contains("no instruction that we know")), "{source}: {found:?}");
    }
    assert_eq!(findings("end, .long 255"), [""; 0]);
    assert_eq!(findings("load r0"), [""; 0]);
    assert_eq!(findings(""), [""; 0]);
}

#[test]
fn a_fix_is_refused_for_a_broken_rule_and_for_code_that_cannot_move() {
    assert!(matches!(hazard::fix::<Toy>(&mut module("forbidden, end"), None), Err(Refusal::Findings(_))));
    for source in ["here, load r0, consume r0, end", "a: load r0, b: consume r0, end, .zero b - a"] {
        assert!(matches!(hazard::fix::<Toy>(&mut module(source), None), Err(Refusal::Layout(_))), "{source}");
    }
}

#[test]
fn a_source_gets_only_what_it_leaves_out() {
    let bytes = |lines| module(lines).sections.remove(0).bytes;
    assert_eq!(
        bytes("paced, paced 9, paced, load r0, consume r0"),
        bytes("paced 1, paced 9, paced 1, load r0, consume r0")
    );
}

#[test]
fn a_function_gets_its_waits_and_keeps_its_positions() {
    let mut function = Function::<Toy>::new();
    function.push(paced()).unwrap();
    function.push(paced().pace(15)).unwrap();
    let patched = function.push(paced()).unwrap();
    function.patch(patched, Field::Pace, 7).unwrap();
    let instant = function.push(load(r![0])).unwrap();
    function.assume(instant, &INSTANT).unwrap();
    function.push(consume(r![0])).unwrap();
    function.push(load(r![1])).unwrap();
    let late = function.push(consume(r![1])).unwrap();
    function.push(end()).unwrap();
    let callee = function.symbol("callee");
    function.bind(callee).unwrap();
    function.push(consume(r![3])).unwrap();
    function.push(ret()).unwrap();

    let program = function.finish().unwrap();
    let expected =
        "paced 1, paced 15, paced 7, load r0, consume r0, load r1, wait, consume r1, end, wait, consume r3, ret";
    assert_eq!(program.bytes(), module(expected).sections[0].bytes);
    assert_eq!((program.offset_at(late), program.offset_of(callee)), (Some(28), Some(36)));
}

#[test]
fn only_a_function_lets_a_builder_leave_a_field_out() {
    assert_eq!(Code::<Toy>::new().push(paced()).unwrap_err().field(), Some("pace"));
    assert_eq!(Instruction::<Toy>::new(Dynamic::new(Opcode::Paced, [])).unwrap_err().field(), Some("pace"));
    let mut function = Function::<Toy>::new();
    function.push(Dynamic::new(Opcode::Paced, [])).unwrap();
    assert_eq!(function.finish().unwrap().bytes(), [7, 1, 0, 0]);
}

#[test]
fn a_writer_refuses_a_finding_unless_it_is_told() {
    let mut code = Code::<Toy>::new();
    code.push(load(r![0])).unwrap();
    code.push(consume(r![0])).unwrap();
    let program = code.finish().unwrap();
    assert!(hazard::require::<Toy>(program.module(), "help").unwrap_err().message().contains("put `wait`"));
    assert_eq!(hazard::require::<Toy>(program.unchecked().module(), "help"), Ok(()));
}

#[test]
fn many_blocks_need_no_deep_recursion() {
    let ladder = String::from_iter((1..20_000).map(|at| format!("l{at}: branch l{},", at - 1)));
    assert_eq!(findings(&format!("l0: consume r0, {ladder} load r0, branch l19999, end")).len(), 1);
}
