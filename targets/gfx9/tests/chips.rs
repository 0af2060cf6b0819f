//! The chips of this crate. One line here puts a chip into the tables' tests and into the comparisons with LLVM.
//!
//! A row for `900` is for gfx906 and gfx908 too, and one for `942` for gfx950. `vega10` and `mi300` leave those out.

/// Makes a test of each generic function for each chip.
macro_rules! for_every_chip {
    ($($tests:tt)*) => {
        use isa_harness::amdgpu::Chip;
        isa_harness::for_chips! {
            [
                gfx803: isa_gfx9::Gfx803 => super::Chip::named("803"),
                gfx900: isa_gfx9::Gfx900 => super::Chip::named("900 vega10"),
                gfx906: isa_gfx9::Gfx906 => super::Chip::named("906 900"),
                gfx908: isa_gfx9::Gfx908 => super::Chip::named("908 900"),
                gfx90a: isa_gfx9::Gfx90a => super::Chip::named("90a"),
                gfx942: isa_gfx9::Gfx942 => super::Chip::named("942 mi300"),
                gfx950: isa_gfx9::Gfx950 => super::Chip::named("950 942"),
            ]
            $($tests)*
        }
    };
}
