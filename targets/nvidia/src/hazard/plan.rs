//! The control codes of a graph, while they are checked or placed.

use alloc::vec::Vec;

use isa_core::{Instruction, Property};
use isa_kernel::graph::{Change, Exit, Graph, Root};
use isa_kernel::hazard::{Goal, Hazard, Report};

use super::schedule::{ALL_SCOREBOARDS, Schedule};
use super::summary::Summaries;
use super::timings::Liberties;
use crate::Processor;
use crate::{Barrier, property};

pub(super) struct Plan<'a, 'm, T: Processor> {
    pub graph: &'a Graph<'m, T>,
    pub code: &'a Summaries,
    pub goal: Goal,
    /// What a pass looks at. It stays as it is during one, so that loops settle.
    pub given: Vec<Schedule>,
    /// The same with the cures so far.
    pub cured: Vec<Schedule>,
    /// Code that is right as it stands may count on more than what we place does.
    pub liberties: &'static Liberties,
    /// For each instruction, whether its control code is ours to choose.
    is_open: Vec<bool>,
}

impl<'a, 'm, T: Processor> Plan<'a, 'm, T> {
    /// Starts each stand-in from the shortest code, and the passes then only add.
    pub fn new(graph: &'a Graph<'m, T>, code: &'a Summaries, goal: Goal) -> Self {
        let mut given = Vec::from_iter(graph.indices().map(|index| Schedule::of(&graph.instruction(index))));
        let mut is_open = alloc::vec![false; given.len()];
        for block in graph.order().iter().map(|&block| &graph.blocks()[block]).filter(|_| goal != Goal::Check) {
            for index in block.range.clone().filter(|&index| graph.has_stand_in(index)) {
                // The stand-in may be for the descriptor alone.
                if given[index] != Schedule::STAND_IN && graph.instruction(index).is(property::HIDES_DESCRIPTOR) {
                    continue;
                }
                // What follows a fragment is out of sight, and may have been written for the stand-in.
                if index + 1 == block.range.end && block.exit == Some(Exit::OffTheEnd) {
                    continue;
                }
                // So is the caller of a function.
                let is_entry = index == block.range.start && block.root == Some(Root::Function);
                given[index] = Schedule::BARE.waiting(if is_entry { given[index].wait } else { 0 });
                is_open[index] = true;
            }
        }
        let liberties = if is_open.contains(&true) { &code.chip.trusted } else { &code.chip.tolerated };
        Self { graph, code, goal, cured: given.clone(), given, liberties, is_open }
    }

    pub fn is_open(&self, index: usize) -> bool {
        self.is_open[index]
    }

    /// Whether a cure may change an instruction.
    pub fn may_change(&self, index: usize) -> bool {
        self.goal != Goal::Complete || self.is_open[index]
    }

    fn lacks(&self, index: usize, part: Property<bool>) -> bool {
        self.graph.instruction(index).is(part)
    }

    pub fn may_wait(&self, index: usize) -> bool {
        self.may_change(index) && !self.lacks(index, property::LACKS_WAIT_MASK)
    }

    pub fn may_set(&self, index: usize, barrier: Barrier) -> bool {
        let part = if barrier == Barrier::Write { property::LACKS_WRITE_BARRIER } else { property::LACKS_READ_BARRIER };
        self.may_change(index) && !self.lacks(index, part)
    }

    /// Whether what an instruction has started must be done where execution leaves the graph. Code that we do not see
    /// counts on that, but the end of a fragment is no finding.
    pub fn must_finish(&self, origin: usize, exit: Option<Exit>) -> bool {
        exit == Some(Exit::Unknown) || (exit == Some(Exit::OffTheEnd) && self.is_open[origin])
    }

    /// Makes an instruction last until it is done, if it may be changed. A stand-in then stays as it was.
    pub fn drain(&mut self, index: usize) {
        if self.is_open[index] {
            self.cured[index] = Schedule::BARE.waiting(if self.may_wait(index) { ALL_SCOREBOARDS } else { 0 });
        }
        if self.may_change(index) {
            self.cured[index].drain();
        }
    }

    fn line(&self, index: usize) -> Option<Instruction<T>> {
        self.cured[index].given_to(&self.graph.instruction(index))
    }

    /// Reports a hazard that changes to these instructions have cured.
    pub fn report(&self, report: &mut Report<T>, hazard: Hazard<'_>, changed: &[usize]) {
        if self.goal == Goal::Check {
            report.hazard(hazard, || changed.iter().filter_map(|&at| Some(Change::Replace(at, self.line(at)?))));
        }
    }

    /// Lets the next pass see the cures, unless this is a check.
    pub fn adopt(&mut self) {
        if self.goal != Goal::Check {
            self.given.clone_from(&self.cured);
        }
    }

    /// Hands all cures over.
    pub fn finish(self, report: &mut Report<T>) {
        for index in self.graph.indices().filter(|&index| self.goal != Goal::Check && self.may_change(index)) {
            if let Some(line) = self.line(index).filter(|line| *line != self.graph.instruction(index)) {
                report.change(Change::Replace(index, line));
            }
        }
    }
}
