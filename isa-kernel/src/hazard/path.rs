//! Finds the branches by which a hazard's cause comes to it uncured.

use alloc::collections::{BTreeMap, VecDeque};
use alloc::vec::Vec;

use isa_core::Target;

use super::review::{Found, Transfer, Walk};
use crate::graph::{Edge, Forward, Way};

/// The searches of one pass look at no more than so many edges for each instruction, which keeps the time linear.
/// Later findings have no path.
const EFFORT: usize = 32;

pub(super) struct Tracer<'a, 'm, T: Target, F: Transfer<T>> {
    walk: Walk<'a, 'm, T, F>,
    starts: &'a [Option<F::State>],
    /// The states at the ends of blocks, as they are needed.
    ends: BTreeMap<usize, F::State>,
    effort: usize,
}

impl<'a, 'm, T: Target, F: Transfer<T>> Tracer<'a, 'm, T, F> {
    pub fn new(walk: Walk<'a, 'm, T, F>, starts: &'a [Option<F::State>]) -> Self {
        Self { effort: EFFORT * walk.graph.indices().len().max(1024), walk, starts, ends: BTreeMap::new() }
    }

    /// Searches back from the hazard, along the edges that carry its cause.
    pub fn path(&mut self, found: &Found<T>) -> Option<Vec<(usize, bool)>> {
        let graph = self.walk.graph;
        let cause = found.cause?;
        let [first, last] = [cause, found.at].map(|index| graph.block_of(index));
        if first == last && cause < found.at {
            return None;
        }
        let mut onward = BTreeMap::<usize, Edge>::new();
        let mut work = VecDeque::from([last]);
        while !onward.contains_key(&first) {
            for &edge in graph.predecessors(work.pop_front()?) {
                self.effort = self.effort.checked_sub(1)?;
                if !onward.contains_key(&edge.from) && self.carries(edge, cause, found) {
                    onward.insert(edge.from, edge);
                    work.push_back(edge.from);
                }
            }
        }
        let edges = core::iter::successors(onward.get(&first), |edge| onward.get(&edge.to).filter(|_| edge.to != last));
        let branch = |edge: &Edge| {
            let is_taken = edge.way != Way::Next;
            let index = graph.blocks()[edge.from].range.clone().next_back()?;
            (is_taken || graph.successors(edge.from).len() > 1).then_some((index, is_taken))
        };
        Some(edges.filter_map(branch).collect())
    }

    fn carries(&mut self, edge: Edge, cause: usize, found: &Found<T>) -> bool {
        let Some(start) = &self.starts[edge.from] else { return false };
        let end = self.ends.entry(edge.from).or_insert_with(|| {
            let mut state = start.clone();
            self.walk.pass(&mut state, edge.from, false);
            state
        });
        self.walk.cross(end, edge).is_some_and(|state| self.walk.transfer.remembers(&state, cause, found.register))
    }
}
