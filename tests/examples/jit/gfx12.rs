//! What `isa-gfx12` adds to the back end for RDNA.

#[path = "rdna.rs"]
mod rdna;

use isa_gfx12::{self as family, v_max_num_f32 as larger_float};

pub use self::rdna::Rdna;
use crate::backend::{Bits, Tiling};

/// A block's y shares its register with z.
const BLOCK_Y_MASK: Option<u32> = Some(0xffff);

/// The wave holds a factor once.
const fn factor_words(lanes: u32) -> u32 {
    128 / lanes
}

const fn tiling(lanes: u32) -> Tiling {
    Tiling {
        lanes,
        rows: 16,
        factor: [
            &[Bits { from: 0, count: 4, to: 0 }],
            if lanes == 32 { &[Bits { from: 4, count: 1, to: 3 }] } else { &[Bits { from: 4, count: 2, to: 2 }] },
        ],
        // The upper half of a wave of 64 has what a wave of 32 has in its last four registers.
        result: [
            &[Bits { from: 4, count: 1, to: 3 }, Bits { from: 5, count: 1, to: 2 }],
            &[Bits { from: 0, count: 4, to: 0 }],
        ],
        step: |register| [register, 0],
    }
}
