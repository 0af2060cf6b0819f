//! The reads and writes of variable latency that may be under way.

use alloc::vec::Vec;

use isa_kernel::graph::Join;

use super::summary::{Countdown, Guard, Span};
use crate::{Barrier, Unit};

/// For each scoreboard, how many of its users cannot be done before some access is.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Counts(pub [u8; 8]);

impl Counts {
    /// Those of one user of each scoreboard in a mask.
    pub fn of(mask: u8) -> Self {
        Self(core::array::from_fn(|scoreboard| mask >> scoreboard & 1))
    }

    /// The scoreboards that have a user.
    pub fn mask(self) -> u8 {
        self.0.iter().rev().fold(0, |mask, &count| mask << 1 | u8::from(count != 0))
    }

    /// Adds later users, up to the counts that any wait tells apart.
    pub fn add(&mut self, more: Self, limits: Self) {
        self.0 = core::array::from_fn(|at| self.0[at].max((self.0[at] + more.0[at]).min(limits.0[at])));
    }

    fn meets(self, other: Self) -> bool {
        u64::from_ne_bytes(self.0) & (u64::from_ne_bytes(other.0) * 0xff) != 0
    }
}

/// One access to one register.
#[derive(Clone, Copy)]
pub(super) struct Pending {
    pub slot: u16,
    /// The index of its instruction.
    pub origin: u32,
    pub unit: Unit,
    /// Whether it is a write or a read.
    pub barrier: Barrier,
    pub accumulates: bool,
    pub guard: Option<Guard>,
    pub counts: Counts,
}

impl Pending {
    /// Whether any wait that ends it also ends the other, which then need not be kept.
    fn outlasts(&self, other: &Self) -> bool {
        (self.unit, self.barrier, self.accumulates) == (other.unit, other.barrier, other.accumulates)
            && (self.guard.is_none() || self.guard == other.guard)
            && self.counts.0.iter().zip(other.counts.0).all(|(&own, other)| own <= other)
    }
}

/// In the order of their slots.
#[derive(Clone, Default)]
pub(super) struct Backlog(Vec<Pending>);

impl Backlog {
    pub fn all(&self) -> &[Pending] {
        &self.0
    }

    pub fn all_mut(&mut self) -> &mut [Pending] {
        &mut self.0
    }

    fn positions(&self, span: Span) -> core::ops::Range<usize> {
        let start = self.0.partition_point(|it| it.slot < span.first);
        start..start + self.0[start..].iter().take_while(|it| it.slot < span.end).count()
    }

    pub fn on(&self, span: Span) -> &[Pending] {
        &self.0[self.positions(span)]
    }

    /// Of two that are alike, the new one stays.
    pub fn start(&mut self, new: Pending) {
        self.put(self.positions(Span::one(new.slot)), new);
    }

    fn put(&mut self, same: core::ops::Range<usize>, new: Pending) {
        match same.clone().find(|&at| new.outlasts(&self.0[at])) {
            Some(at) => {
                self.0[at] = new;
                self.0.extract_if(at + 1..same.end, |known| new.outlasts(known)).for_each(drop);
            }
            None => self.0.insert(same.end, new),
        }
    }

    pub fn forget(&mut self, is_done: impl Fn(&Pending) -> bool) {
        self.0.retain(|it| !is_done(it));
    }

    /// Waits until the scoreboards in a mask have no user.
    pub fn wait(&mut self, mask: u8) {
        if mask != 0 {
            let waited = Counts::of(mask);
            self.forget(|it| it.counts.meets(waited));
        }
    }

    /// Users that finish out of order only keep the count up, so they do no harm.
    pub fn count_down(&mut self, Countdown { scoreboard, left }: Countdown) {
        self.forget(|it| it.counts.0[usize::from(scoreboard)] > left);
    }
}

impl Join for Backlog {
    fn join(&mut self, other: &Self) -> bool {
        let mut has_grown = false;
        let mut start = 0;
        for new in &other.0 {
            start += self.0[start..].iter().take_while(|known| known.slot < new.slot).count();
            let same = || self.0[start..].iter().take_while(|known| known.slot == new.slot);
            if !same().any(|known| known.outlasts(new)) {
                self.put(start..start + same().count(), *new);
                has_grown = true;
            }
        }
        has_grown
    }
}
