//! Any source of an object is refused at a valid span, or gives an ELF file.
#![no_main]

use isa_core::listing::Assembler;
use isa_kernel::{Emit, Format, elf};

fn check<T: Format>(source: &str, emit: Emit) {
    match isa_kernel::assemble(Assembler::<T>::new(), source, emit) {
        Ok(made) => assert!(elf::is_elf(&made.bytes)),
        Err(errors) => assert!(errors.iter().all(|error| error.span().end <= source.len())),
    }
}

libfuzzer_sys::fuzz_target!(|source: &str| {
    check::<isa_gfx12::Gfx1200>(source, Emit::Object);
    check::<isa_gfx11::Gfx1100Wave64>(source, Emit::Object);
    check::<isa_gfx9::Gfx942>(source, Emit::Relocatable);
    check::<isa_sm80::Sm89>(source, Emit::Object);
    check::<isa_sm90::Sm90a>(source, Emit::Object);
    check::<isa_sm100::Sm120a>(source, Emit::Object);
    check::<isa_xe::XeHpg>(source, Emit::Object);
});
