//! The instructions that may still be in the pipes which keep their order.

use isa_kernel::graph::{Join, Sparse};

use super::Rigor;
use super::footprint::{Conflict, Use};
use super::summary::{Listing, PipeSet, Runs};
use super::waits::{Distance, MAX_DISTANCE};
use crate::Pipe;

/// Where paths bring more instructions than this together, a wait for all keeps the states small.
const CROWD: usize = 96;

/// How many instructions a pipe holds. Intel's compiler allows for one more than its assembler.
fn depth(pipe: Pipe, rigor: Rigor) -> u8 {
    (if pipe == Pipe::Long { 14 } else { 10 }) + u8::from(rigor == Rigor::Cautious)
}

#[derive(Clone, Copy, Debug)]
struct InFlight {
    pipe: Pipe,
    /// How far back in that pipe it is, on the shortest path.
    distance: u8,
    /// As in its summary.
    sketches: [u64; 2],
}

impl Join for InFlight {
    fn join(&mut self, other: &Self) -> bool {
        let is_nearer = other.distance < self.distance;
        self.distance = self.distance.min(other.distance);
        is_nearer
    }
}

/// Why the next instruction must wait for all pipes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Debt {
    /// This instruction has used a special register.
    Special(u32),
    /// What is in them is not known.
    Unknown,
}

#[derive(Clone, Debug, Default)]
pub struct Pipes {
    /// By their indices.
    in_flight: Sparse<u32, InFlight>,
    /// Whether nothing has run since a wait for all.
    pub is_drained: bool,
    pub debt: Option<Debt>,
}

impl Join for Pipes {
    fn join(&mut self, other: &Self) -> bool {
        let before = (self.is_drained, self.debt);
        self.is_drained &= other.is_drained;
        let has_grown = self.debt.is_none() && self.in_flight.join(&other.in_flight);
        self.debt = self.debt.or(other.debt).or((self.in_flight.entries().len() > CROWD).then_some(Debt::Unknown));
        has_grown || before != (self.is_drained, self.debt)
    }
}

impl Pipes {
    pub fn unknown() -> Self {
        Self { debt: Some(Debt::Unknown), ..Self::default() }
    }

    /// `inferred` stands for a pipe that is left out.
    pub fn wait(&mut self, distance: Distance, inferred: PipeSet) {
        let pipes = if distance.pipe == Pipe::Inferred { inferred } else { PipeSet::of(distance.pipe) };
        self.in_flight.retain(|_, it| it.distance < distance.count || !pipes.has(it.pipe));
        if distance == Distance::DRAIN {
            (self.is_drained, self.debt) = (true, None);
        }
    }

    /// The loosest distance that an instruction needs for its registers, and the last conflict that asks for it.
    pub fn need(&self, listing: &Listing, index: usize, rigor: Rigor) -> Option<(Distance, Conflict)> {
        let summary = listing.summary(index);
        let [reads, writes] = summary.sketches;
        let mut need: Option<(Distance, Conflict)> = None;
        for &(cause, InFlight { pipe, distance, sketches }) in self.in_flight.entries() {
            let is_same_pipe = summary.runs == Runs::InOrder(pipe);
            if sketches[1] & reads == 0 && (is_same_pipe || (sketches[0] | sketches[1]) & writes == 0) {
                continue;
            }
            let is_hazard = |earlier: &Use, later: &Use| match (earlier.writes, later.writes) {
                (false, false) => false,
                // A pipe reads and writes in order.
                (_, true) => !is_same_pipe,
                // Intel's compiler leaves these to the hardware between pipes too.
                (true, false) => !later.is_forwarded() || !is_same_pipe && rigor == Rigor::Cautious,
            };
            let conflict = |earlier: &Use, later: &Use| {
                let register = earlier.overlap(later).filter(|_| is_hazard(earlier, later))?;
                let cause = Some(cause as usize);
                Some(Conflict { cause, register, earlier_writes: earlier.writes, later_writes: later.writes })
            };
            let with = |earlier: &Use| listing.uses(index).iter().find_map(|later| conflict(earlier, later));
            if let Some(conflict) = listing.uses(cause as usize).iter().find_map(with) {
                let own = Distance { pipe, count: distance.min(MAX_DISTANCE) };
                need = Some((need.map_or(own, |(known, _)| known.and(own)), conflict));
            }
        }
        need
    }

    pub fn issue(&mut self, listing: &Listing, index: usize, rigor: Rigor) {
        let summary = listing.summary(index);
        if let Runs::InOrder(pipe) = summary.runs {
            if summary.is_counted {
                self.in_flight.retain(|_, it| {
                    it.distance += u8::from(it.pipe == pipe);
                    it.distance <= depth(it.pipe, rigor)
                });
            }
            if summary.sketches != [0; 2] {
                self.in_flight.insert(index as u32, InFlight { pipe, distance: 1, sketches: summary.sketches });
            }
        }
        self.is_drained &= summary.runs == Runs::Nowhere;
        if summary.drains_after {
            self.debt = Some(Debt::Special(index as u32));
        }
    }

    pub fn remembers(&self, cause: usize) -> bool {
        self.in_flight.get(cause as u32).is_some() || self.debt == Some(Debt::Special(cause as u32))
    }
}
