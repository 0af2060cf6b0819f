//! What users meet: functions, writers, findings and assumptions.

use isa_gfx9::code_object::{self, Edit, FLAT_IS_GLOBAL, Kernel, Object, Writer, hazard};
use isa_gfx9::*;
use isa_harness::amdgpu::objects::objection;
use isa_harness::amdgpu::sources::{at_symbol, computed_addresses};
use isa_harness::amdgpu::waits::{findings, listing};
use isa_harness::program;

const RACY: [&str; 3] = ["ds_read_b32 v1, v0", "v_mov_b32 v2, v1", "s_endpgm"];

#[test]
fn a_finding_has_both_instructions_the_path_and_the_cure() {
    let source = "ds_read_b64 v[2:3], v0 ; s_cbranch_scc1 1f ; s_waitcnt lgkmcnt(0) ; 1: v_mov_b32 v4, v3 ; s_endpgm";
    let [finding] = &findings::<Gfx900>(source)[..] else { panic!("one read comes too early") };
    assert_eq!((finding.site.offset, finding.cause.as_ref().unwrap().offset), (16, 0));
    assert_eq!(finding.register.unwrap().to_string(), "v3");
    assert_eq!(Vec::from_iter(finding.path.iter().map(|(branch, is_taken)| (branch.offset, *is_taken))), [(8, true)]);
    assert_eq!(finding.cures[0].text, "s_waitcnt lgkmcnt(0)");
}

#[test]
fn the_writers_refuse_a_race_unless_told_not_to() {
    let kernel = Kernel::<Gfx942>::new("k");
    let racy = program(&RACY);
    let refusal = objection(&kernel, &RACY);
    assert!(refusal.contains("k+0x8") && refusal.contains("put `s_waitcnt lgkmcnt(0)`"), "{refusal}");
    assert!(Writer::new().kernel(&kernel, &racy).write().is_err());

    let unchecked = racy.clone().unchecked();
    let mut object = Object::<Gfx942>::read(&code_object::write(&[(&kernel, &unchecked)]).unwrap()).unwrap();
    assert!(code_object::write(&[(&kernel, &unchecked), (&Kernel::new("other"), &racy)]).is_err());
    let nop = program(&["s_nop 0"]);
    object.apply(Edit::new().insert(object.instructions("k").unwrap()[0].0, &nop)).unwrap();
    assert!(object.write().is_err());
    object.fix().unwrap();
    let expected = program::<Gfx942>(&["s_nop 0", RACY[0], "s_waitcnt lgkmcnt(0)", RACY[1], RACY[2]]);
    assert!(at_symbol(&object.write().unwrap(), "k").0.starts_with(expected.bytes()));
}

#[test]
fn a_replay_matters_only_where_xnack_may_be_on() {
    let kernel = Kernel::<Gfx900>::new("k");
    let loads = program(&["s_load_dword s4, s[0:1], 0", "s_load_dword s0, s[2:3], 0", "s_endpgm"]);
    let is_taken = |xnack: bool| Writer::new().kernel(&kernel, &loads).xnack(xnack).write().is_ok();
    assert_eq!([is_taken(false), is_taken(true)], [true, false]);
}

#[test]
fn a_scratch_access_needs_a_stack() {
    let lines = ["scratch_store_dword off, v0, off", "s_endpgm"];
    let mut kernel = Kernel::<Gfx942>::new("k");
    assert!(objection(&kernel, &lines).contains("stack"));
    assert_eq!(objection(kernel.stack(4), &lines), "");
}

#[test]
fn a_wide_shift_on_gfx90a_needs_a_register_after_its_amount() {
    let count = |amount: u32, vectors: u32| {
        let fields = format!(".amdhsa_next_free_vgpr {vectors} ; .amdhsa_next_free_sgpr 1 ; .amdhsa_accum_offset 8");
        let descriptor = format!(".rodata ; .amdhsa_kernel k ; {fields} ; .end_amdhsa_kernel");
        let source = format!("k: v_lshrrev_b64 v[0:1], v{amount}, v[2:3] ; s_endpgm ; {descriptor}");
        [findings::<Gfx90a>(&source).len(), findings::<Gfx942>(&source).len()]
    };
    assert_eq!([count(7, 8), count(6, 8), count(7, 9)], [[1, 0], [0, 0], [0, 0]]);
}

#[test]
fn flat_accesses_that_are_promised_to_be_global_are_in_order() {
    let wait_with = |promises: usize| {
        let mut function = Function::<Gfx803>::new();
        let loads = [v![0], v![1]].map(|result| function.push(flat_load_dword(result, v![2:3])).unwrap());
        loads[..promises].iter().for_each(|&load| function.assume(load, &FLAT_IS_GLOBAL).unwrap());
        function.push(v_mov_b32(v![4], v![0])).unwrap();
        listing::<Gfx803>(function.finish().unwrap().module()).remove(2)
    };
    assert_eq!([0, 1, 2].map(wait_with), ["s_waitcnt vmcnt(0) lgkmcnt(0)", "s_waitcnt vmcnt(0)", "s_waitcnt vmcnt(1)"]);
    let found = findings::<Gfx803>("flat_load_dword v0, v[2:3] ; s_waitcnt vmcnt(0) ; v_mov_b32 v4, v0");
    assert!(found[0].problem.contains("`flat-is-global`"), "{}", found[0]);
}

#[test]
fn a_call_between_functions_still_reaches() {
    let mut caller = Function::<Gfx942>::new();
    let callee = caller.symbol("callee");
    caller.push(ds_read_b32(v![1], v![0])).unwrap();
    caller.push(v_mov_b32(v![0], v![1])).unwrap();
    address::call(&mut caller, s![30:31], callee).unwrap();
    caller.push(s_endpgm()).unwrap();

    let mut library = Function::<Gfx942>::new();
    let callee = library.symbol("callee");
    library.bind(callee).unwrap();
    library.push(ds_read_b32(v![0], v![0])).unwrap();
    library.push(s_setpc_b64(s![30:31])).unwrap();

    let [caller, library] = [caller, library].map(|function| function.finish().unwrap());
    let file = Writer::new().kernel(&Kernel::new("k"), &caller).program(&library).write().unwrap();
    let (code, address) = at_symbol(&file, "callee");
    assert_eq!(computed_addresses::<Gfx942>(&file, "k"), [address]);
    assert!(code.starts_with(program::<Gfx942>(&["s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)"]).bytes()));
}

#[test]
fn an_address_that_cannot_be_followed_stops_a_fix() {
    let pinned = program::<Gfx900>(&[&["s_getpc_b64 s[0:1]", "s_mov_b32 s2, s0"][..], &RACY].concat());
    assert!(hazard::fix_program(pinned).unwrap_err().message().contains("cannot be followed"));
}
