//! Text, bytes and register use against the tables beside this file.

#[path = "../../amdgpu/tests/shared/rows.rs"]
mod rows;

use isa_gfx9::*;

const VECTORS: &str = include_str!("vectors.tsv");
const ACCESSES: &str = include_str!("accesses.tsv");

#[test]
fn text_and_bytes_are_those_of_llvm_mc() {
    rows::check_vectors::<Gfx803>(VECTORS, "803");
    rows::check_vectors::<Gfx900>(VECTORS, "900");
    rows::check_vectors::<Gfx942>(VECTORS, "942");
}

#[test]
fn every_family_reports_its_reads_and_writes() {
    rows::check_accesses::<Gfx803>(ACCESSES, "803");
    rows::check_accesses::<Gfx900>(ACCESSES, "900");
    rows::check_accesses::<Gfx942>(ACCESSES, "942");
}
