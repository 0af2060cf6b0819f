//! Any file is read as a code object or refused.
#![no_main]

libfuzzer_sys::fuzz_target!(|file: &[u8]| drop(isa_cli::elf::read(file)));
