//! The chips of this crate. One line here puts a chip into the tables' tests and into the comparisons with LLVM.

/// Makes a test of each generic function for each chip.
macro_rules! for_every_chip {
    ($($tests:tt)*) => {
        use isa_harness::amdgpu::Chip;
        isa_harness::for_chips! {
            [
                gfx803: isa_gfx9::Gfx803 => crate::Chip::named("803"),
                gfx900: isa_gfx9::Gfx900 => crate::Chip::named("900"),
                gfx942: isa_gfx9::Gfx942 => crate::Chip::named("942"),
            ]
            $($tests)*
        }
    };
}
