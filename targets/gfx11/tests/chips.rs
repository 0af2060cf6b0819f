//! The chips of this crate. One line here puts a chip into the tables' tests and into the comparisons with LLVM.

/// Makes a test of each generic function for each chip.
macro_rules! for_every_chip {
    ($($tests:tt)*) => {
        use isa_harness::amdgpu::Chip;
        isa_harness::for_chips! {
            [
                gfx1100: isa_gfx11::Gfx1100 =>
                    super::Chip::named("gfx11 1100 wave32 1100w32").with("+wavefrontsize32,+real-true16"),
                gfx1100_wave64: isa_gfx11::Gfx1100Wave64 =>
                    super::Chip::named("gfx11 1100 wave64 1100w64").with("+wavefrontsize64,+real-true16"),
                gfx1150: isa_gfx11::Gfx1150 =>
                    super::Chip::named("gfx11 1150 wave32 1150w32").with("+wavefrontsize32,+real-true16"),
                gfx1150_wave64: isa_gfx11::Gfx1150Wave64 =>
                    super::Chip::named("gfx11 1150 wave64 1150w64").with("+wavefrontsize64,+real-true16"),
            ]
            $($tests)*
        }
    };
}
