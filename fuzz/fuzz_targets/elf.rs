//! Any file is read as a code object or refused.
#![no_main]
#![allow(dead_code)]

#[path = "../../isa-cli/src/elf.rs"]
mod elf;

libfuzzer_sys::fuzz_target!(|file: &[u8]| drop(elf::read(file)));
