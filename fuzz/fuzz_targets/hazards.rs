//! Any raw code can be checked, and a second fix changes nothing.
#![no_main]

#[macro_use]
mod targets;

use isa_core::module::{Module, Section};
use isa_kernel::{Hazards, hazard};

fn check<T: Hazards>(syntax: T::Syntax, code: &[u8]) {
    let mut module = Module::new();
    module.sections.push(Section { bytes: code.into(), ..Section::new(".text") });
    hazard::check_in::<T>(&module, syntax);
    if hazard::fix::<T>(&mut module, None).is_ok() {
        let once = module.sections[0].bytes.clone();
        hazard::fix::<T>(&mut module, None).expect("it has no finding");
        assert_eq!(module.sections[0].bytes, once);
    }
}

fuzz_every_target!(check);
