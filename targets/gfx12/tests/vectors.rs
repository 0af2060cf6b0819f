//! Text, bytes and register use against the tables beside this file.

#[path = "../../amdgpu/tests/shared/rows.rs"]
mod rows;

use isa_gfx12::*;

const VECTORS: &str = include_str!("vectors.tsv");
const ACCESSES: &str = include_str!("accesses.tsv");

#[test]
fn text_and_bytes_are_those_of_llvm_mc() {
    rows::check_vectors::<Gfx1200>(VECTORS, "wave32");
    rows::check_vectors::<Gfx1200Wave64>(VECTORS, "wave64");
}

#[test]
fn every_family_reports_its_reads_and_writes() {
    rows::check_accesses::<Gfx1200>(ACCESSES, "wave32");
    rows::check_accesses::<Gfx1200Wave64>(ACCESSES, "wave64");
}
