//! What `isa-gfx11` adds to the back end for RDNA.

#[allow(clippy::duplicate_mod, reason = "it is compiled against each family")]
#[path = "rdna.rs"]
mod rdna;

use isa_gfx11::{self as family, v_max_f32 as larger_float};

pub use self::rdna::Rdna;
use crate::backend::{Bits, Tiling};

/// A block's y has a register of its own.
const BLOCK_Y_MASK: Option<u32> = None;

/// Each lane holds a whole row of a factor.
const fn factor_words(_: u32) -> u32 {
    8
}

const fn tiling(lanes: u32) -> Tiling {
    Tiling {
        lanes,
        rows: 16,
        factor: [&[Bits { from: 0, count: 4, to: 0 }], &[]],
        // Each 16 lanes have a row of the result in each register.
        result: [&[Bits { from: 4, count: 2, to: 0 }], &[Bits { from: 0, count: 4, to: 0 }]],
        step: if lanes == 32 { |register| [2 * register, 0] } else { |register| [4 * register, 0] },
    }
}
