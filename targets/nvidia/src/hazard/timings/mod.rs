//! What differs between chips, as the types of a table.
//!
//! NVIDIA documents none of it. A distance is the least that ptxas leaves. For a pair that it was not seen to make, a
//! row with `ANY` gives what it leaves before code that it cannot see, or more.

use crate::Unit;

macro_rules! units {
    ($($unit:ident),* $(; $($set:ident),*)?) => { Units::of(&[$(crate::Unit::$unit),*])$($(.and($set))*)? };
}

mod ampere;
mod blackwell;
mod common;
mod hopper;
mod sets;

pub(crate) use self::ampere::SM80;
pub(crate) use self::blackwell::{SM100, SM120};
pub(crate) use self::common::COMMON;
pub(crate) use self::hopper::SM90;

/// A set of units.
#[derive(Clone, Copy)]
pub(crate) struct Units(u128);

impl Units {
    /// How many units there can be.
    pub const MOST: usize = u128::BITS as usize;
    pub const ANY: Self = Self(u128::MAX);

    pub const fn of(units: &[Unit]) -> Self {
        match units {
            [] => Self(0),
            [first, rest @ ..] => Self(1 << *first as u32).and(Self::of(rest)),
        }
    }

    pub const fn and(self, more: Self) -> Self {
        Self(self.0 | more.0)
    }

    pub fn covers(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    pub fn has(self, unit: Unit) -> bool {
        self.0 >> unit as u32 & 1 != 0
    }
}

/// The least cycles from an instruction of some units to a later one of others. The first row that has both counts.
pub(crate) type Distances = &'static [(Units, Units, u8)];

/// The distances between two uses of one register, where the first has a fixed latency.
pub(crate) struct Latencies {
    pub write_to_read: Distances,
    pub write_to_write: Distances,
    pub read_to_write: Distances,
}

impl Latencies {
    pub const NONE: Self = Self { write_to_read: &[], write_to_write: &[], read_to_write: &[] };
}

/// The latencies of each file.
pub(crate) struct Tables {
    pub registers: Latencies,
    pub uniform_registers: Latencies,
    pub predicates: Latencies,
    pub uniform_predicates: Latencies,
    pub convergence_barriers: Latencies,
}

impl Tables {
    pub const NONE: Self = Self {
        registers: Latencies::NONE,
        uniform_registers: Latencies::NONE,
        predicates: Latencies::NONE,
        uniform_predicates: Latencies::NONE,
        convergence_barriers: Latencies::NONE,
    };
}

/// Instructions that must wait for earlier ones, although no register says so.
pub(crate) struct Order {
    pub earlier: Units,
    /// The barrier that says when those have got far enough.
    pub barrier: crate::Barrier,
    pub later: Units,
    /// What the later one does otherwise.
    pub problem: &'static str,
}

/// What saves a wait or a stall.
pub(crate) struct Liberties {
    /// Within each set, results come in order, so a wait for one covers all before it.
    pub result_queues: &'static [Units],
    /// Within each of these, a result may also replace one that is still under way.
    pub overwriting_queues: &'static [Units],
    /// Within each set, sources are read in order.
    pub source_queues: &'static [Units],
    /// The second of a pair cannot write before an earlier one of the first has read, so it need not wait.
    pub slow_writers: &'static [(Units, Units)],
    /// These have written their predicate once they have read their sources.
    pub early_predicates: Units,
    /// These need not keep the chip's orders.
    pub unordered: Units,
    /// The orders in which these come first need not be kept.
    pub unawaited: Units,
    /// Distances that go before the chip's.
    pub shortcuts: Tables,
}

/// How one chip is scheduled.
pub(crate) struct Timings {
    /// These write their results, and read their registers, at a time that only a scoreboard tells.
    pub variable: Units,
    /// Of those, these need their distances too, as if their latency were fixed.
    pub redirected: Units,
    /// Of those, these read their uniform registers late too.
    pub late_uniform_readers: Units,
    /// What we count on where we place control codes.
    pub trusted: Liberties,
    /// What ptxas is seen to count on, however rarely. A check accepts that.
    pub tolerated: Liberties,
    pub orders: &'static [Order],
    /// These always last until they are done.
    pub draining: Units,
    /// The least stall of others, where that is above 1.
    pub least_stalls: &'static [(Units, u8)],
    /// These keep the warp's turn whatever they stall for, as long as the code can say so.
    pub unyielding: Units,
    /// These may be given reuse flags.
    pub reusing: Units,
    /// From setting a scoreboard to a wait for it.
    pub scoreboard_delay: u8,
    /// We give these one cycle more of that, as ptxas nearly always does.
    pub late_setters: Units,
    /// Between instructions that have no register in common.
    pub gaps: Distances,
    /// The rows that go before those of [`COMMON`].
    pub own: Tables,
}

impl Timings {
    pub fn least_stall(&self, unit: Unit) -> u8 {
        self.least_stalls.iter().find(|(units, _)| units.has(unit)).map_or(1, |&(_, stall)| stall)
    }
}

/// Whether one of the sets has both.
pub(crate) fn share_one(sets: &[Units], [first, second]: [Unit; 2]) -> bool {
    sets.iter().any(|units| units.has(first) && units.has(second))
}

/// What some tables, one after the other, ask for between two units.
pub(crate) fn distance(tables: &[Distances], earlier: Unit, later: Unit) -> Option<u8> {
    tables.iter().copied().flatten().find(|(first, second, _)| first.has(earlier) && second.has(later)).map(|row| row.2)
}

/// The most that they ask for after a unit.
pub(crate) fn longest(tables: &[Distances], earlier: Unit) -> u8 {
    let mut most = 0;
    for &(_, later, cycles) in tables.iter().copied().flatten().filter(|(first, ..)| first.has(earlier)) {
        most = most.max(cycles);
        if later.0 == Units::ANY.0 {
            break;
        }
    }
    most
}
