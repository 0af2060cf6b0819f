//! The passes of a vendor's model over one graph, and what they report.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::Display;

use isa_core::{RegisterRange, Target};

use super::path::Tracer;
use crate::graph::{self, Change, Edge, Exit, Forward, Graph, Join, Root, Way};

/// What a review is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// To report findings. Nothing changes.
    Check,
    /// To replace the instructions that [have a stand-in](Graph::has_stand_in). Any other change is ignored.
    Complete,
    /// To cure every finding, and to replace the stand-ins.
    Fix,
}

/// What is wrong at one instruction, by indices in the graph.
#[derive(Clone, Copy)]
pub struct Hazard<'a> {
    /// The instruction that comes too early, or breaks a rule.
    pub at: usize,
    /// The earlier one that it depends on, unless that is out of sight.
    pub cause: Option<usize>,
    /// The registers that it is about.
    pub register: Option<RegisterRange>,
    /// A clause about the instruction, such as "reads `v1` before a load has written it".
    pub problem: &'a dyn Display,
}

/// A hazard that has been kept.
pub(super) struct Found<T: Target> {
    pub at: usize,
    pub cause: Option<usize>,
    pub register: Option<RegisterRange>,
    pub problem: String,
    pub cures: Vec<Change<T>>,
    /// The branches between the two instructions, and whether each is taken.
    pub path: Vec<(usize, bool)>,
}

/// Takes the hazards and the changes of one pass.
pub struct Report<T: Target> {
    goal: Goal,
    is_live: bool,
    found: Vec<Found<T>>,
    changes: Vec<Change<T>>,
}

impl<T: Target> Report<T> {
    pub(super) fn new(goal: Goal, is_live: bool) -> Self {
        Self { goal, is_live, found: Vec::new(), changes: Vec::new() }
    }

    /// What the review is for.
    pub fn goal(&self) -> Goal {
        self.goal
    }

    /// Whether it listens. It does once for each instruction, and not while a loop's states still grow.
    pub fn is_live(&self) -> bool {
        self.is_live
    }

    /// A check reports the hazard with its cures, and a fix makes them. A broken rule has none.
    pub fn hazard<C: IntoIterator<Item = Change<T>>>(&mut self, hazard: Hazard<'_>, cures: impl FnOnce() -> C) {
        let Hazard { at, cause, register, problem } = hazard;
        if self.is_live && self.goal == Goal::Check {
            let cures = cures().into_iter().collect();
            self.found.push(Found { at, cause, register, problem: problem.to_string(), cures, path: Vec::new() });
        } else if self.is_live {
            self.changes.extend(cures());
        }
    }

    /// An instruction breaks a rule, which no wait mends.
    pub fn broken_rule(&mut self, at: usize, problem: &dyn Display) {
        self.hazard(Hazard { at, cause: None, register: None, problem }, || None);
    }

    /// A change that is no finding, such as one for speed. A check ignores it.
    pub fn change(&mut self, change: Change<T>) {
        if self.is_live && self.goal != Goal::Check {
            self.changes.push(change);
        }
    }
}

/// What instructions do to the state of some hardware. The one function checks and cures.
pub trait Transfer<T: Target> {
    /// What may be under way between two instructions.
    type State: Join;

    /// What may be under way at the instruction `index`, which is a root.
    fn start(&mut self, index: usize, root: Root) -> Self::State;

    /// Reports what an instruction lacks, goes on as if that were cured, and moves the state past the instruction.
    /// After the last of a block, execution may leave the graph by an `exit`.
    fn step(&mut self, state: &mut Self::State, index: usize, exit: Option<Exit>, report: &mut Report<T>);

    /// What an edge carries. By default that is all, and it goes through a function and not over it.
    fn cross(&mut self, state: &Self::State, edge: Edge) -> Option<Self::State> {
        (edge.way != Way::Over).then(|| state.clone())
    }

    /// Whether what the instruction `cause` has started, on these registers if any, may still be under way. A
    /// finding's path is one along which it is.
    fn remembers(&self, state: &Self::State, cause: usize, register: Option<RegisterRange>) -> bool;
}

/// A transfer function as an analysis.
pub(super) struct Walk<'a, 'm, T: Target, F> {
    pub graph: &'a Graph<'m, T>,
    pub transfer: &'a mut F,
    pub report: &'a mut Report<T>,
}

impl<T: Target, F: Transfer<T>> Forward for Walk<'_, '_, T, F> {
    type State = F::State;

    fn start(&mut self, block: usize, root: Root) -> F::State {
        let last = self.graph.indices().end - 1;
        self.transfer.start(self.graph.blocks()[block].range.start.min(last), root)
    }

    fn pass(&mut self, state: &mut F::State, block: usize, is_settled: bool) {
        let block = &self.graph.blocks()[block];
        self.report.is_live = is_settled;
        for index in block.range.clone() {
            self.transfer.step(state, index, block.exit.filter(|_| index + 1 == block.range.end), self.report);
        }
    }

    fn cross(&mut self, state: &F::State, edge: Edge) -> Option<F::State> {
        self.transfer.cross(state, edge)
    }
}

impl<T: Target> Report<T> {
    /// Runs a transfer function over a graph, along every path.
    pub fn flow<F: Transfer<T>>(&mut self, graph: &Graph<'_, T>, transfer: &mut F) {
        let known = self.found.len();
        let states = graph::forward(graph, &mut Walk { graph, transfer, report: self });
        self.is_live = true;
        if self.found.len() > known {
            let walk = Walk { graph, transfer, report: &mut Self::new(self.goal, false) };
            let mut tracer = Tracer::new(walk, &states);
            self.found[known..].iter_mut().for_each(|found| found.path = tracer.path(found).unwrap_or_default());
        }
    }
}

/// One graph, as a model checks or changes it.
pub struct Review<'m, T: Target> {
    graph: Graph<'m, T>,
    report: Report<T>,
}

impl<'m, T: Target> Review<'m, T> {
    pub(super) fn new(graph: Graph<'m, T>, goal: Goal) -> Self {
        let mut report = Report::new(goal, true);
        for block in graph.order().iter().map(|&block| &graph.blocks()[block]) {
            if let Some(Exit::Undecoded(offset)) = block.exit {
                let problem = format_args!("leads to bytes at {offset:#x} that are no instruction that we know");
                report.broken_rule(block.range.end - 1, &problem);
            }
        }
        Self { graph, report }
    }

    /// What it is for.
    pub fn goal(&self) -> Goal {
        self.report.goal
    }

    /// Runs a pass, and then makes its changes, which the next pass sees.
    pub fn pass(&mut self, pass: impl FnOnce(&Graph<'m, T>, &mut Report<T>)) {
        pass(&self.graph, &mut self.report);
        let mut changes = core::mem::take(&mut self.report.changes);
        if self.report.goal == Goal::Complete {
            changes.retain(|change| matches!(*change, Change::Replace(index, _) if self.graph.has_stand_in(index)));
        }
        self.graph.change(changes);
    }

    pub(super) fn finish(self) -> (Graph<'m, T>, Vec<Found<T>>) {
        (self.graph, self.report.found)
    }
}
