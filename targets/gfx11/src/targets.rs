//! The targets. Each adds to the time of a build, so each chip has a feature.

#[cfg(not(any(feature = "gfx1100", feature = "gfx1150")))]
compile_error!("isa-gfx11 needs the feature `gfx1100`, `gfx1150` or both");

#[cfg(feature = "gfx1100")]
isa_core::part! { rdna3 {
    /// RDNA 3, with 32 lanes in a wave.
    target Gfx1100 = "gfx1100" tags(gfx11, gfx110, rdna, wave32) padding(0x00, 0x00, 0x80, 0xbf);
    /// RDNA 3, with 64 lanes in a wave.
    target Gfx1100Wave64 = "gfx1100" tags(gfx11, gfx110, rdna, wave64) padding(0x00, 0x00, 0x80, 0xbf);
} }
#[cfg(not(feature = "gfx1100"))]
isa_core::part! { rdna3 {} }

#[cfg(feature = "gfx1150")]
isa_core::part! { rdna3_5 {
    /// RDNA 3.5, with 32 lanes in a wave.
    target Gfx1150 = "gfx1150" tags(gfx11, gfx115, rdna, wave32) padding(0x00, 0x00, 0x80, 0xbf);
    /// RDNA 3.5, with 64 lanes in a wave.
    target Gfx1150Wave64 = "gfx1150" tags(gfx11, gfx115, rdna, wave64) padding(0x00, 0x00, 0x80, 0xbf);
} }
#[cfg(not(feature = "gfx1150"))]
isa_core::part! { rdna3_5 {} }
