//! Any file is searched for objects, and each of them unpacked, or is refused.
#![no_main]

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    isa_kernel::container::entries(file).limit(16 << 20).flatten().for_each(|entry| drop(entry.bytes()));
});
