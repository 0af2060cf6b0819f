//! The usual spellings, as a graph. Any path to its end gives what walking the template would.

use crate::*;

/// The [`Hop`]s that may come next. After the last there are none.
pub type Hops = List<&'static [u8; HOP_LEN]>;

/// `Hop::LEN`, which a cell of that row cannot name.
pub const HOP_LEN: usize = 91;
const _: () = assert!(Hop::LEN == HOP_LEN);

row! {
    /// A piece of text, and what it does to 64 bits.
    Hop, HopCells {
        /// Its first bytes, their mask and their number.
        head: u64,
        mask: u64,
        head_len: u8,
        /// Whether any more spaces follow, or a number.
        ends_in_gap: bool,
        has_number: bool,
        digits: Digits,
        range: RangeText,
        /// The first number, and how far others may lie above it. None has a bit of `unaligned`.
        least: u32,
        spread: u32,
        unaligned: u8,
        /// What each step above `least` adds to the bits.
        factor: u64,
        /// The bytes that must not follow.
        stops: Starts,
        /// It replaces all other bits by `bits`. No earlier hop has made one of those known, or needs another context.
        kept: u64,
        bits: u64,
        known: u64,
        context: u8,
        /// What has to hold for the bits then.
        has_check: bool,
        check: Option<Condition>,
        then: Hops,
        /// Whether a later hop can start with the same text, and is worth trying if this one leads nowhere.
        has_rival: bool,
    }
}

record! {
    /// How many registers a range has, and the marks after its two numbers.
    #[derive(Default)]
    RangeText {
        count: u8,
        between: u8,
        close: u8,
    }
}

choices! {
    /// What a hop's number is.
    Digits {
        /// A decimal or hexadecimal number that is not the start of an expression.
        Integer,
        Register,
        /// The first and the last of a range.
        Registers,
    }
}

row! {
    /// Some steps of a format's template.
    Stretch, StretchCells {
        /// For all of them at once, in one half of the word.
        shortcuts: Hops,
        is_upper: bool,
        /// The bits that some shortcut writes.
        written: u64,
        steps: List<Step>,
    }
}
