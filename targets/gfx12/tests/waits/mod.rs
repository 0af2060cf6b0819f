//! Waits, hazards and fences. `-- --ignored` compares the fences with llc 22.

use isa_gfx12::code_object::{Format, Processor, hazard};
use isa_gfx12::*;
use isa_harness::amdgpu::waits::{self, Fences, Spelling};

for_every_chip! {
    pairs_get_what_llc_puts_between_them,
    each_rule_is_found_and_cured,
    random_programs_agree_with_a_simulation,
    fences_have_their_known_lines,
    #[ignore = "needs llc"]
    fences_are_those_of_llc,
}

fn pairs_get_what_llc_puts_between_them<T: Format>(chip: Chip) {
    waits::check_sequences::<T>(include_str!("pairs.tsv"), chip);
}

fn each_rule_is_found_and_cured<T: Format>(chip: Chip) {
    waits::check_sequences::<T>(include_str!("rules.tsv"), chip);
}

fn random_programs_agree_with_a_simulation<T: Format>(_: Chip) {
    waits::agrees_with_a_simulation::<T>(&Spelling {
        loads: ["buffer_load_b32 v#, off, s[8:11], null", "ds_load_b32 v#, v9", "s_load_b32 s#, s[8:9], 0"],
        stores: ["buffer_store_b32 v#, off, s[8:11], null", "ds_store_b32 v9, v#"],
        waits: ["s_wait_loadcnt #", "s_wait_dscnt #", "s_wait_kmcnt #"],
        counts_stores: false,
        loads_write_in_order: false,
        dpp_states: 0,
    });
}

fn fences<T: Processor<Opcode = Opcode, Field = Field>>() -> Fences<T> {
    Fences { release: fence::release, acquire: fence::acquire, barrier: fence::barrier }
}

fn fences_have_their_known_lines<T: Processor<Opcode = Opcode, Field = Field>>(chip: Chip) {
    waits::check_fences(&fences::<T>(), include_str!("fences.tsv"), chip);
}

fn fences_are_those_of_llc<T: Processor<Opcode = Opcode, Field = Field>>(chip: Chip) {
    waits::fences_are_those_of_llc(&fences::<T>(), chip);
}

#[test]
fn hints_are_left_out_where_a_branch_would_no_longer_reach() {
    let hints = |length: usize| {
        let source = format!("s_cbranch_scc1 end ; {length} times v_mov_b32 v1, v1 ; end: s_endpgm");
        let mut module = waits::module::<Gfx1200>(&source);
        hazard::fix::<Gfx1200>(&mut module, None).unwrap();
        module.sections[0].bytes.len() / 4 - (length + 2)
    };
    assert_eq!([hints(5), hints(30_000)], [2, 0]);
}

#[test]
fn a_branch_that_waits_push_out_of_reach_becomes_a_far_jump() {
    let mut function = Function::<Gfx1200>::new();
    function.lend(address::far_jump(s![2:3]).unwrap());
    let end = function.label();
    function.push(v_mov_b32(v![0], s![2])).unwrap();
    function.push(s_cbranch_scc1(end)).unwrap();
    for _ in 0..15_000 {
        function.push(ds_load_b32(v![1], v![1])).unwrap();
    }
    function.bind(end).unwrap();
    function.push(s_endpgm()).unwrap();
    let program = function.finish().unwrap();
    assert!(waits::listing::<Gfx1200>(program.module()).contains(&"s_setpc_b64 s[2:3]".into()));
    assert_eq!(hazard::check::<Gfx1200>(program.module()), []);
}
