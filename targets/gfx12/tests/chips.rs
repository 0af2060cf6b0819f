//! The chips of this crate. One line here puts a chip into the tables' tests and into the comparisons with LLVM.

/// Makes a test of each generic function for each chip.
macro_rules! for_every_chip {
    ($($tests:tt)*) => {
        use isa_harness::amdgpu::Chip;
        isa_harness::for_chips! {
            [
                wave32: isa_gfx12::Gfx1200 =>
                    super::Chip::named("gfx12 wave32 gfx12w32").with("+wavefrontsize32,+real-true16"),
                wave64: isa_gfx12::Gfx1200Wave64 =>
                    super::Chip::named("gfx12 wave64").with("+wavefrontsize64,+real-true16"),
            ]
            $($tests)*
        }
    };
}
