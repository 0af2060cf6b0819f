//! Forward dataflow: what may hold at the start of each block, over every path to it.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;

use isa_core::Target;

use super::{Edge, Graph, Root};

/// What holds on some path, and so grows where paths meet.
pub trait Join: Clone {
    /// Makes it cover `other` too, and says whether it has changed. That must stop after few changes.
    fn join(&mut self, other: &Self) -> bool;
}

/// An analysis for [`forward`].
pub trait Forward {
    /// What holds between two instructions.
    type State: Join;

    /// What holds at a root.
    fn start(&mut self, block: usize, root: Root) -> Self::State;

    /// Moves a state from a block's start to its end. In a loop that happens several times; `is_settled` marks the
    /// one time at which the state covers every path.
    fn pass(&mut self, state: &mut Self::State, block: usize, is_settled: bool);

    /// What an edge carries of the state at its block's end, if anything.
    fn cross(&mut self, state: &Self::State, edge: Edge) -> Option<Self::State>;
}

struct Solver<'a, 'm, T: Target, A: Forward> {
    graph: &'a Graph<'m, T>,
    analysis: &'a mut A,
    states: Vec<Option<A::State>>,
    /// Each block's place in the graph's order.
    ranks: Vec<usize>,
}

/// Runs an analysis over the blocks that can run, and returns the state at the start of each.
pub fn forward<T: Target, A: Forward>(graph: &Graph<'_, T>, analysis: &mut A) -> Vec<Option<A::State>> {
    let mut ranks = alloc::vec![0; graph.blocks.len()];
    graph.order.iter().enumerate().for_each(|(rank, &block)| ranks[block] = rank);
    let states = graph.blocks.iter().enumerate().map(|(at, block)| Some(analysis.start(at, block.root?))).collect();
    let mut solver = Solver { graph, analysis, states, ranks };
    for component in &graph.components {
        let blocks = &graph.order[component.clone()];
        if graph.blocks[blocks[0]].is_in_loop {
            solver.settle(component.clone().filter(|&rank| solver.states[graph.order[rank]].is_some()).collect());
        }
        for &block in blocks {
            // No edge has carried anything here, as after a call that never returns. It is still looked at.
            if solver.states[block].is_none() {
                solver.states[block] = Some(solver.analysis.start(block, Root::Unreached));
                if graph.blocks[block].is_in_loop {
                    solver.settle([solver.ranks[block]].into());
                }
            }
        }
        blocks.iter().for_each(|&block| solver.visit(block, true, |_| ()));
    }
    solver.states
}

impl<T: Target, A: Forward> Solver<'_, '_, T, A> {
    /// Visits the blocks of one loop that have changed, until none has. It sweeps up and down in turn, so that a
    /// chain of backward branches does not take a sweep for each.
    fn settle(&mut self, mut changed: BTreeSet<usize>) {
        let components = &self.graph.components;
        let Some(&first) = changed.first() else { return };
        let end = components[components.partition_point(|component| component.end <= first)].end;
        let mut rank = first;
        let mut is_upward = true;
        while !changed.is_empty() {
            let next = if is_upward { changed.range(rank..).next() } else { changed.range(..=rank).next_back() };
            let Some(&next) = next else {
                is_upward = !is_upward;
                continue;
            };
            rank = next;
            changed.remove(&rank);
            self.visit(self.graph.order[rank], false, |rank| changed.extend((rank < end).then_some(rank)));
        }
    }

    /// `changed` gets the rank of each successor whose state has grown.
    fn visit(&mut self, block: usize, is_settled: bool, mut changed: impl FnMut(usize)) {
        let Some(mut state) = self.states[block].clone() else { return };
        self.analysis.pass(&mut state, block, is_settled);
        for &edge in self.graph.successors(block) {
            let Some(carried) = self.analysis.cross(&state, edge) else { continue };
            let has_grown = match &mut self.states[edge.to] {
                Some(known) => known.join(&carried),
                unknown => unknown.replace(carried).is_none(),
            };
            if has_grown {
                changed(self.ranks[edge.to]);
            }
        }
    }
}
