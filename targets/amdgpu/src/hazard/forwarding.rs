//! RDNA 3's vector ALU forwards some results wrongly, so their reader must wait until they are in their registers.
//!
//! One is that of a transcendental. Another needs a wave of 64: a reader of two recent results, between which the
//! scalar ALU has changed `exec`. The third is any result that a pair of operations reads, if two of its sources are
//! both even or both odd.

use alloc::vec::Vec;

use isa_core::{Operand, RegisterRange};
use isa_kernel::graph::{Edge, Exit, Graph, Root, Sparse, Way};
use isa_kernel::hazard::{Goal, Hazard, Report, Transfer};

use super::facts::{Counter, Counts};
use super::scalars::Writer;
use super::summary::{Leaves, Summary};
use super::tags::{DS, EXEC, EXPORT, KEPT, READS, SALU, VALU, VGPR, VMEM, WRITES, class, unit};
use super::uses::Use;
use super::waits;
use super::words::words;
use crate::code_object::Processor;
use crate::{Class, Unit, mark, property};

// The most vector instructions in between with which a hazard still holds.
const AFTER_TRANSCENDENTAL: u8 = 5;
const BETWEEN_TWO: u8 = 2;
const AFTER_TWO: u8 = 4;
/// No figure is published. `va_vdst` can count no more results under way.
const BEFORE_PAIR: u8 = 14;

/// The registers of a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Place {
    start: u16,
    end: u16,
    /// If it has 16 bits, whether they are the high ones.
    is_high: Option<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Recent {
    /// A transcendental's result. The second transcendental after it pushes it out.
    Slow { place: Place, is_followed: bool },
    /// Any result, and whether `exec` has changed since.
    One { place: Place, has_new_lanes: bool },
    /// A result from before a change of `exec`, and one from after it.
    Two(Place, Place),
    /// Any result, for a pair of operations.
    Fresh(Place),
}

/// What is recent, each with the number of vector instructions since.
type Recents = Sparse<(Recent, u8), Writer>;

struct Forwarding<'a, 'm, T: Processor> {
    graph: &'a Graph<'m, T>,
    summary: &'a Summary,
    goal: Goal,
    has_slow: bool,
    has_two: bool,
    has_pairs: bool,
}

pub fn place<T: Processor>(graph: &Graph<'_, T>, summary: &Summary, report: &mut Report<T>) {
    let bugs = &T::FACTS.chip.bugs;
    let has_slow = bugs.transcendental_use && summary.has(class(Class::Transcendental));
    let has_two = bugs.lane_masks && T::TRAITS.lanes == 64;
    let goal = report.goal();
    // LLVM 22 still makes such pairs, so the wait is only advised.
    let is_pair = |index: usize| graph.instruction(index).is(property::LOSES_INTERLOCK);
    let has_pairs = bugs.pair_interlock && goal == Goal::Fix && graph.indices().any(is_pair);
    if has_slow || has_two || has_pairs {
        report.flow(graph, &mut Forwarding { graph, summary, goal, has_slow, has_two, has_pairs });
    }
}

impl<'a, T: Processor> Forwarding<'a, '_, T> {
    /// Which half of its register a use is, if it has 16 bits: only then could its field hold the high one.
    fn is_high(&self, index: usize, used: &Use) -> Option<bool> {
        let access = used.access(self.graph, index)?;
        let fields = &T::FACTS.fields;
        let field = fields.sources.into_iter().chain([fields.vdst]).find(|&field| access.is_of(field))?;
        let instruction = self.graph.instruction(index);
        let is_high = instruction.get::<Operand>(field)?.marks().any(|(name, _)| name == "hi");
        (is_high || instruction.with(field, mark::hi(access.registers)).is_ok()).then_some(is_high)
    }

    /// The source that has a result, and whether it takes some of its very bits. LLVM minds only those.
    fn source(&self, index: usize, place: Place) -> Option<(&'a Use, bool)> {
        let is_source = |it: &&Use| {
            it.has(READS)
                && it.overlaps(&(place.start..place.end))
                && (!it.has(KEPT) || self.graph.instruction(index).is(property::READS_RESULT))
        };
        let is_same_half = |it: &Use| place.is_high.is_none_or(|own| self.is_high(index, it) != Some(!own));
        self.summary.uses(index).iter().filter(is_source).map(|it| (it, is_same_half(it))).max_by_key(|it| it.1)
    }

    /// The source by which an instruction meets a hazard, and whether both LLVM and Mesa take it for one.
    fn meets(&self, index: usize, recent: Recent) -> Option<(Option<&'a Use>, bool)> {
        let step = &self.summary.steps[index];
        match recent {
            Recent::Fresh(place) => {
                self.graph.instruction(index).is(property::LOSES_INTERLOCK).then_some(())?;
                self.source(index, place).map(|(used, _)| (Some(used), false))
            }
            // LLVM does not follow these through calls and returns.
            _ if step.leaves.is_some() => Some((None, step.leaves == Some(Leaves::Anywhere))),
            _ if !step.has(VALU) => None,
            Recent::Slow { place, .. } => self.source(index, place).map(|(used, is_sure)| (Some(used), is_sure)),
            Recent::One { .. } => None,
            Recent::Two(first, second) => {
                let (first, second) = (self.source(index, first)?, self.source(index, second)?);
                Some((Some(second.0), first.1 && second.1 && first.0.registers != second.0.registers))
            }
        }
    }

    /// Returns whether the instruction needs the wait.
    fn report(&self, recents: &Recents, index: usize, report: &mut Report<T>) -> bool {
        let met = recents.entries().iter().filter_map(|&((recent, _), writer)| {
            self.meets(index, recent).map(|(used, is_finding)| (is_finding, recent, used, writer))
        });
        let worst = met.max_by_key(|it| it.0).filter(|it| it.0 || self.goal == Goal::Fix);
        let Some((_, recent, used, Writer(cause))) = worst else { return false };
        let why = match recent {
            Recent::Slow { .. } => "a transcendental has written it",
            Recent::Fresh(_) => "the vector ALU has written it",
            _ => "the vector ALU has written it, and another source under another `exec`",
        };
        let problem = words(|f| match used {
            Some(used) => write!(f, "{} too soon after {why}", used.describe(self.graph, index)),
            None => f.write_str("goes to other code before the vector ALU's results have arrived"),
        });
        let register = used.and_then(|used| used.named(self.graph, index));
        let hazard = Hazard { at: index, cause: Some(cause as usize), register, problem: &problem };
        report.hazard(hazard, || waits::cure(self.graph, self.summary, index, Counts::of(&[(Counter::VaVdst, 0)])));
        true
    }

    /// Whether an instruction starts only when the vector ALU has no result under way.
    fn drains(&self, index: usize) -> bool {
        let step = &self.summary.steps[index];
        let field = T::FACTS.rdna.as_ref().map(|rdna| rdna.wait_va_vdst).filter(|_| step.has(unit(Unit::Attribute)));
        step.has(VMEM | DS | EXPORT)
            || step.class == Some(Class::Wait) && self.summary.counts(self.graph, index)[Counter::VaVdst] == 0
            || field.is_some_and(|field| self.graph.instruction(index).get(field) == Some(0_u8))
    }

    fn results(&self, index: usize) -> Vec<Place> {
        let uses = self.summary.uses(index);
        let is_part = |it: &Use| uses.iter().any(|other| other.has(KEPT) && other.access == it.access);
        let place = |it: &Use| Place {
            start: it.registers.start,
            end: it.registers.end,
            is_high: if is_part(it) { self.is_high(index, it) } else { None },
        };
        uses.iter().filter(|it| it.has(WRITES) && it.has(VGPR)).map(place).collect()
    }

    fn after_vector(&self, recents: &Recents, index: usize) -> Recents {
        let is_slow = self.summary.steps[index].class == Some(Class::Transcendental);
        let results = self.results(index);
        let stays = |old: Place| {
            let covers = |new: &Place| new.start <= old.start && old.end <= new.end;
            !results.iter().any(|new| covers(new) && (new.is_high.is_none() || new.is_high == old.is_high))
        };
        let own = Writer(index as u32);
        let mut next = Recents::default();
        for &((recent, age), writer) in recents.entries() {
            let older = match recent {
                Recent::Slow { place, is_followed } => (age < AFTER_TRANSCENDENTAL && !(is_slow && is_followed))
                    .then_some(Recent::Slow { place, is_followed: is_followed || is_slow }),
                Recent::One { place, has_new_lanes } => {
                    for &new in results.iter().filter(|_| has_new_lanes && stays(place)) {
                        next.insert((Recent::Two(place, new), 0), own);
                    }
                    (age < BETWEEN_TWO && stays(place)).then_some(recent)
                }
                Recent::Two(first, second) => (age < AFTER_TWO && stays(first) && stays(second)).then_some(recent),
                Recent::Fresh(place) => (age < BEFORE_PAIR && stays(place)).then_some(recent),
            };
            older.into_iter().for_each(|older| next.insert((older, age + 1), writer));
        }
        for &place in &results {
            if is_slow && self.has_slow {
                next.insert((Recent::Slow { place, is_followed: false }, 0), own);
            }
            if self.has_pairs {
                next.insert((Recent::Fresh(place), 0), own);
            }
            if self.has_two {
                next.insert((Recent::One { place, has_new_lanes: false }, 0), own);
            }
        }
        next
    }
}

fn after_new_lanes(recents: &Recents) -> Recents {
    let mut next = Recents::default();
    for &((mut recent, age), writer) in recents.entries() {
        if let Recent::One { has_new_lanes, .. } = &mut recent {
            *has_new_lanes = true;
        }
        next.insert((recent, age), writer);
    }
    next
}

impl<T: Processor> Transfer<T> for Forwarding<'_, '_, T> {
    type State = Recents;

    fn start(&mut self, _: usize, _: Root) -> Recents {
        Recents::default()
    }

    fn step(&mut self, recents: &mut Recents, index: usize, _: Option<Exit>, report: &mut Report<T>) {
        let step = &self.summary.steps[index];
        if !recents.entries().is_empty() && (self.drains(index) || self.report(recents, index, report)) {
            *recents = Recents::default();
        }
        if step.has(VALU) {
            *recents = self.after_vector(recents, index);
        } else if step.has(SALU) && self.summary.uses(index).iter().any(|it| it.has(WRITES) && it.has(EXEC)) {
            *recents = after_new_lanes(recents);
        }
    }

    fn cross(&mut self, recents: &Recents, edge: Edge) -> Option<Recents> {
        Some(if edge.way == Way::Over { Recents::default() } else { recents.clone() })
    }

    fn remembers(&self, recents: &Recents, cause: usize, _: Option<RegisterRange>) -> bool {
        recents.entries().iter().any(|(_, writer)| writer.0 as usize == cause)
    }
}
