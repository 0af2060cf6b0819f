//! What is known of an instruction beyond its bits. No object file keeps it.

use core::ops::Range;

/// Something that is known of the instruction at an offset. It moves with that.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    /// Where the instruction starts.
    pub offset: usize,
    /// What is known.
    pub fact: Fact,
}

/// What a [`Note`] says.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fact {
    /// Where a source has it.
    Text(Range<u32>),
    /// Its author left out a field that `warn`s, so that has its stand-in.
    StandIn,
    /// Its author promises this.
    Assumed(&'static Assumption),
    /// So many bytes from here on are written whatever a check finds in them.
    Unchecked(usize),
}

/// A promise about code that its bits cannot show, and that saves waits. A target's crate has a constant for each.
#[derive(Debug, PartialEq, Eq)]
pub struct Assumption {
    /// What the command's `--assume` calls it.
    pub name: &'static str,
    /// What is promised.
    pub meaning: &'static str,
}
