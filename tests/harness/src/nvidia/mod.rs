//! What the tests of NVIDIA's families share: comparisons with CUDA's tools, for any chip.

mod control;
pub mod control_codes;
pub mod cubins;
mod distances;
pub mod flow;
pub mod known;
pub mod life_ranges;
mod ptx;
pub mod sources;
pub mod text;

use isa_core::{Instruction, Target};
use isa_nvidia::Processor;
use isa_nvidia::cubin::Object;

pub use self::ptx::ptxas;

/// Declares every comparison as a test of each of these chips.
#[macro_export]
macro_rules! nvidia_vendor_tests {
    ($($chips:tt)*) => {
        use $crate::nvidia::{control_codes::*, cubins::*, flow::*, life_ranges::*, sources::*, text::*};

        $crate::for_chips! {
            [$($chips)*]
            #[ignore = "needs CUDA's tools"] random_instructions_of_every_form_print_as_nvdisasm_prints_them,
            #[ignore = "needs CUDA's tools"] what_ptxas_emits_has_exact_text_and_assembles_from_cuobjdumps,
            #[ignore = "needs CUDA's tools"] a_line_without_a_control_code_gets_that_of_unoptimized_code_and_waits,
            #[ignore = "needs CUDA's tools"] a_value_outlives_a_write_where_it_does_for_nvdisasm,
            #[ignore = "needs CUDA's tools"] reads_and_writes_are_those_of_nvdisasms_life_ranges,
            #[ignore = "needs CUDA's tools"] a_walk_that_trusts_flow_gives_nvdisasms_graph,
            #[ignore = "needs CUDA's tools"] kernels_have_the_attributes_that_ptxas_gives_them,
            #[ignore = "needs CUDA's tools"] each_instruction_brings_the_attributes_that_it_does_with_ptxas,
            #[ignore = "needs CUDA's tools"] addresses_move_with_the_code_of_ptxas_and_nvlink,
            #[ignore = "needs CUDA's tools"] addresses_move_with_every_group_of_instructions,
            #[ignore = "needs CUDA's tools"] addresses_move_with_the_code_of_a_library,
            #[ignore = "needs CUDA's tools"] new_data_has_the_relocations_of_nvlink,
            #[ignore = "needs CUDA's tools"] line_tables_pin_the_code_until_they_are_stripped,
            #[ignore = "needs CUDA's tools"] nothing_is_found_in_the_code_of_ptxas,
            #[ignore = "needs CUDA's tools"] our_stalls_are_never_below_the_least_of_ptxas,
            #[ignore = "needs CUDA's tools"] a_jump_is_followed_through_its_table,
            #[ignore = "needs CUDA's tools"] fences_are_those_of_ptxas,
        }
    };
}

/// Whether one of these words names an instruction's builder. Each crate has its own `Opcode`.
fn is_one_of<T: Target>(instruction: &Instruction<T>, opcodes: &str) -> bool {
    let own = format!("{:?}", instruction.opcode());
    opcodes.split(' ').any(|name| name == own)
}

fn is_ampere<T: Target>() -> bool {
    T::NAME.starts_with("sm_8")
}

fn is_blackwell<T: Target>() -> bool {
    T::NAME.starts_with("sm_1")
}

#[track_caller]
fn read<T: Processor>(cubin: &str) -> Object<T> {
    Object::read(&std::fs::read(cubin).unwrap()).unwrap_or_else(|error| panic!("{cubin}: {error}"))
}

/// The chip's cubins in the directory `CUBINS`, as `cuobjdump -xelf all` takes them from a library and names them.
fn library<T: Target>() -> Vec<String> {
    let entries = std::env::var_os("CUBINS").into_iter().flat_map(|directory| std::fs::read_dir(directory).unwrap());
    let paths = entries.map(|entry| entry.unwrap().path().display().to_string());
    let mut cubins = Vec::from_iter(paths.filter(|path| path.contains(&format!(".{}", T::NAME.trim_end_matches('a')))));
    cubins.sort();
    cubins
}
