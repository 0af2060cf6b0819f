//! The tables beside this file.

use isa_core::Target;
use isa_harness::amdgpu::{check_accesses, check_vectors};

for_every_chip! {
    text_and_bytes_are_those_of_llvm_mc,
    every_family_reports_its_reads_and_writes,
}

fn text_and_bytes_are_those_of_llvm_mc<T: Target>(chip: Chip) {
    check_vectors::<T>(include_str!("vectors.tsv"), chip);
}

fn every_family_reports_its_reads_and_writes<T: Target>(chip: Chip) {
    check_accesses::<T>(include_str!("accesses.tsv"), chip);
}
