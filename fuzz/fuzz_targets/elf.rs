//! Any file is refused, or else can be listed, checked, fixed, written back, and assembled from its source.
#![no_main]

use isa_core::listing::{Assembler, Disassembler};
use isa_kernel::{Emit, Format, Object, elf};

fn check<T: Format>(file: &[u8]) {
    let Ok(object) = Object::<T>::read(file) else { return };
    let read = elf::read(file).expect("it has been read before");
    let _ = isa_kernel::listing(&read.module, Disassembler::<T>::new().labels(true), |_| Ok::<(), ()>(()));
    let _ = object.kernels();
    object.functions().take(8).for_each(|name| drop(object.instructions(name)));
    if let Ok(written) = object.write() {
        elf::read(&written).expect("what we write can be read");
    }
    let mut fixed = object.clone();
    if fixed.fix().is_ok() {
        assert_eq!(fixed.check(), []);
    }
    let _ = isa_kernel::assemble(Assembler::<T>::new(), &object.to_source(T::Syntax::default()), Emit::Object);
}

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    check::<isa_gfx12::Gfx1200>(file);
    check::<isa_gfx11::Gfx1100>(file);
    check::<isa_gfx9::Gfx950>(file);
    check::<isa_gfx9::Gfx942>(file);
    check::<isa_gfx9::Gfx90a>(file);
    check::<isa_gfx9::Gfx908>(file);
    check::<isa_gfx9::Gfx803>(file);
    check::<isa_sm80::Sm80>(file);
    check::<isa_sm90::Sm90a>(file);
    check::<isa_sm100::Sm100a>(file);
    check::<isa_xe::XeHpg>(file);
});
