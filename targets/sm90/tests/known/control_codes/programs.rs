//! Functions, fences, and what only a cubin says about its code.

use isa_core::listing::Assembler;
use isa_sm90::cubin::{self, Emit, Kernel, Object, hazard};
use isa_sm90::fence::{self, Scope};
use isa_sm90::*;

use super::{listing, source, spelled};

#[test]
fn the_writer_refuses_a_race_unless_it_is_told_not_to() {
    let mut code = Code::<Sm90a>::new();
    code.push(s2r(r![0], Special::TidX).control(Control::new(2))).unwrap();
    code.push(mov(r![1], r![0]).control(Control::new(1))).unwrap();
    code.push(exit().control(Control::new(5))).unwrap();
    let racy = code.finish().unwrap();
    let write = |program: &Program<Sm90a>| cubin::write(&[(&Kernel::new("k"), program)]);
    assert!(write(&racy).unwrap_err().to_string().starts_with("k+0x10: "));
    assert!(write(&hazard::fix_program(racy.clone()).unwrap()).is_ok());
    assert!(write(&racy.unchecked()).is_ok());
}

#[test]
fn a_function_places_the_control_codes_of_calls_too() {
    let mut code = Function::<Sm90a>::new();
    let callee = code.symbol("callee");
    cubin::call(&mut code, r![20:21], callee).unwrap();
    code.push(exit()).unwrap();
    code.bind(callee).unwrap();
    code.push(lds(r![0], r![1])).unwrap();
    cubin::ret(&mut code, r![20:21]).unwrap();
    let program = code.finish().unwrap();
    let lines = listing(program.module());
    assert!(lines.iter().all(|line| !line.contains("S00")), "{lines:#?}");
    assert!(lines[3].starts_with("[B012345:R-:W0") && lines[4].starts_with("[B0"), "{lines:#?}");
    cubin::write(&[(&Kernel::new("k"), &program)]).unwrap();
}

/// `vendor/control_codes.rs` compares the same with ptxas.
#[test]
fn fences_are_those_of_ptxas() {
    let emitted = |emit: &dyn Fn(&mut Code<Sm90a>) -> Result<(), BuildError>| {
        let mut code = Code::new();
        emit(&mut code).unwrap();
        listing(code.finish().unwrap().module())
    };
    let far = |scope: &str| [&format!("S6: MEMBAR.ALL.{scope}"), "S0 Y: ERRBAR", "S6: CGAERRBAR"].map(spelled);
    assert_eq!(emitted(&fence::barrier), [spelled("S6: BAR.SYNC.DEFER_BLOCKING 0x0")]);
    assert_eq!(emitted(&|code| fence::release(code, Scope::Group)), [spelled("S6: MEMBAR.ALL.CTA")]);
    assert_eq!(emitted(&|code| fence::release(code, Scope::Device)), far("GPU"));
    assert_eq!(emitted(&|code| fence::release(code, Scope::System)), far("SYS"));
    assert_eq!(emitted(&|code| fence::acquire(code, Scope::Group)), [spelled("S1 B012345: NOP")]);
    for scope in [Scope::Device, Scope::System] {
        assert_eq!(emitted(&|code| fence::acquire(code, scope)), [spelled("S1 B012345: CCTL.IVALL")]);
    }
}

fn problems(lines: &[&str]) -> Vec<String> {
    let made = cubin::assemble(Assembler::<Sm90a>::new(), &source(lines), Emit::Object).unwrap();
    let findings = Object::<Sm90a>::read(&made.bytes).unwrap().check();
    findings.iter().map(|finding| format!("{}: {}", finding.site, finding.problem)).collect()
}

#[test]
fn a_constant_bank_must_be_in_the_cubin() {
    for line in ["LDC R0, c[0x3][0x0]", "ULDC UR4, c[0x3][0x0]", "MOV R0, c[0x3][0x0]", "FFMA R0, R1, R2, c[0x3][0x0]"]
    {
        assert_eq!(problems(&[".kernel k", line, "EXIT"]), ["k+0x0: reads the constant bank 3, which the cubin lacks"]);
        assert_eq!(problems(&[".kernel k", line, "EXIT", ".rodata", ".long 1"]), [""; 0]);
        super::assert_clean(&[line, "EXIT"]);
    }
    let [load, own] = ["LDC R0, c[0x2][0x0]", ".section .nv.constant2.k, \"a\""];
    let lines = [".kernel k", load, "EXIT", ".kernel other", load, "EXIT", own, ".long 1"];
    assert_eq!(problems(&lines), ["other+0x0: reads the constant bank 2, which the cubin lacks"]);
}

#[test]
fn a_finding_in_a_local_function_names_its_kernel() {
    let caller = [".kernel k", "S2 W0: LDS R0, [R1]", "S5: CALL.REL.NOINC f", "S5: EXIT"];
    let callee = [".type f, @function", "f:", "S1: MOV R2, R0", "S5: RET.REL.NODEC R20 0x0"];
    assert_eq!(
        problems(&[caller, callee].concat()),
        ["k+0x30: reads `R0` before an earlier instruction has written it"]
    );
}
