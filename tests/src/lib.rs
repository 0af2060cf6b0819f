//! The list of all targets. The examples in the README and the docs are compiled as this crate's doc tests.

#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
mod readme {}

#[cfg(doctest)]
#[doc = include_str!("../../docs/tutorial.md")]
mod tutorial {}

#[cfg(doctest)]
#[doc = include_str!("../../docs/guide.md")]
mod guide {}

#[cfg(doctest)]
#[doc = include_str!("../../docs/objects.md")]
mod objects {}

#[cfg(doctest)]
#[doc = include_str!("../../docs/waits.md")]
mod waits {}

#[cfg(doctest)]
#[doc = include_str!("../../docs/registers.md")]
mod registers {}

#[cfg(doctest)]
#[doc = include_str!("../../docs/back-end.md")]
mod back_end {}

/// Makes a test of each generic function for each target.
#[macro_export]
macro_rules! for_every_target {
    ($($tests:tt)*) => {
        isa_harness::for_chips! {
            [
                gfx1200: isa_gfx12::Gfx1200,
                gfx1200_wave64: isa_gfx12::Gfx1200Wave64,
                gfx1150: isa_gfx11::Gfx1150,
                gfx1150_wave64: isa_gfx11::Gfx1150Wave64,
                gfx1100: isa_gfx11::Gfx1100,
                gfx1100_wave64: isa_gfx11::Gfx1100Wave64,
                gfx950: isa_gfx9::Gfx950,
                gfx942: isa_gfx9::Gfx942,
                gfx90a: isa_gfx9::Gfx90a,
                gfx908: isa_gfx9::Gfx908,
                gfx906: isa_gfx9::Gfx906,
                gfx900: isa_gfx9::Gfx900,
                gfx803: isa_gfx9::Gfx803,
                sm_120a: isa_sm100::Sm120a,
                sm_100a: isa_sm100::Sm100a,
                sm_90a: isa_sm90::Sm90a,
                sm_89: isa_sm80::Sm89,
                sm_86: isa_sm80::Sm86,
                sm_80: isa_sm80::Sm80,
                xe_hpg: isa_xe::XeHpg,
            ]
            $($tests)*
        }
    };
}

/// As [`for_every_target`], for what tests the runtime more than the declarations. It leaves out a target whose types
/// and formats nearly all occur in another.
#[macro_export]
macro_rules! for_every_family {
    ($($tests:tt)*) => {
        mod family {
            use super::*;

            isa_harness::for_chips! {
                [
                    gfx1200: isa_gfx12::Gfx1200,
                    gfx1150_wave64: isa_gfx11::Gfx1150Wave64,
                    gfx950: isa_gfx9::Gfx950,
                    gfx803: isa_gfx9::Gfx803,
                    sm_100a: isa_sm100::Sm100a,
                    sm_89: isa_sm80::Sm89,
                    xe_hpg: isa_xe::XeHpg,
                ]
                $($tests)*
            }
        }
    };
}
