//! Waits, hazards and fences. `-- --ignored` compares the fences with llc 22.

mod programs;

use isa_gfx9::code_object::{Format, Processor};
use isa_gfx9::{Field, Opcode, fence};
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
        loads: ["buffer_load_dword v#, off, s[8:11], 0", "ds_read_b32 v#, v9", "s_load_dword s#, s[8:9], 0"],
        stores: ["buffer_store_dword v#, off, s[8:11], 0", "ds_write_b32 v9, v#"],
        waits: ["s_waitcnt vmcnt(#)", "s_waitcnt lgkmcnt(#)", "s_waitcnt lgkmcnt(#)"],
        counts_stores: true,
        loads_write_in_order: true,
        dpp_states: 2,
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
