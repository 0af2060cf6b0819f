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

const TARGETS: [(fn(&str, Emit), Emit); 7] = [
    (check::<isa_gfx12::Gfx1200>, Emit::Object),
    (check::<isa_gfx11::Gfx1100Wave64>, Emit::Object),
    (check::<isa_gfx9::Gfx942>, Emit::Relocatable),
    (check::<isa_sm80::Sm89>, Emit::Object),
    (check::<isa_sm90::Sm90a>, Emit::Object),
    (check::<isa_sm100::Sm120a>, Emit::Object),
    (check::<isa_xe::XeHpg>, Emit::Object),
];

// On the other targets, a source would be nothing but errors, which are slow to explain.
libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&choice, source)) = data.split_first() else { return };
    let (check, emit) = TARGETS[usize::from(choice) % TARGETS.len()];
    check(&String::from_utf8_lossy(source), emit);
});
