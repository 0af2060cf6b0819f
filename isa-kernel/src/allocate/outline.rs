//! The code as one line of instructions, with its loops and the ways past each instruction.
//!
//! Lanes that a mask has turned off skip code just as a branch does, so both are kept as the stretches that they skip.

use alloc::collections::BinaryHeap;
use alloc::vec;
use alloc::vec::Vec;
use core::cmp::Reverse;
use core::ops::Range;

use isa_core::module::{Evaluator, Slot};
use isa_core::{Access, Flow, Instruction, Program};

use super::{Machine, Plan};
use crate::graph::{self, Exit, Graph, Root, Way};
use crate::hazard::Model;

#[derive(Clone)]
struct Loop {
    range: Range<usize>,
    depth: usize,
    /// The outermost is its own parent.
    parent: usize,
    /// An ancestor, chosen so that any search upward takes logarithmic time.
    leap: usize,
}

pub(super) struct Outline<'m, T: Machine> {
    graphs: Vec<Graph<'m, T>>,
    /// For each instruction, its offset, its graph and its index there.
    line: Vec<(usize, u32, u32)>,
    reach: Vec<usize>,
    /// They nest. The first stands for all the code, and is no loop.
    loops: Vec<Loop>,
    innermost: Vec<u32>,
    /// The stretches in which threads may be in different places, in order and apart.
    forks: Vec<Range<usize>>,
    /// The calls of code that we do not see.
    pub calls: Vec<usize>,
    /// Whether other code may read what this leaves in a register.
    pub is_open: bool,
}

/// The ways through the code, by the stretches that they skip or repeat.
#[derive(Default)]
struct Ways {
    skips: Vec<Range<usize>>,
    repeats: Vec<Range<usize>>,
}

impl Ways {
    fn add(&mut self, from: usize, to: usize) {
        if to <= from {
            self.repeats.push(to..from + 1);
        } else if to > from + 1 {
            self.skips.push(from + 1..to);
        }
    }
}

impl<'m, T: Machine> Outline<'m, T> {
    pub fn of(program: &'m Program<T>, plan: &Plan<T>) -> Self {
        let mut graphs = Vec::new();
        graph::for_each(program.module(), &T::Model::new(program.module()), |_, _| (), |graph| graphs.push(graph));
        let places = graphs
            .iter()
            .zip(0..)
            .flat_map(|(graph, number)| graph.indices().map(move |index| (graph.offset(index), number, index as u32)));
        let line = places.collect();
        let (reach, loops, innermost, forks, calls) = Default::default();
        let mut outline = Self { graphs, line, reach, loops, innermost, forks, calls, is_open: false };
        let mut ways = outline.branches(program);
        outline.forks = merged(ways.skips.iter().filter(|skip| skip.start != 0).map(|it| it.start - 1..it.end));
        outline.add_masks(program, plan, &mut ways);
        outline.reach = reach_of(ways.skips, outline.len());
        outline.nest(ways.repeats);
        outline
    }

    pub fn len(&self) -> usize {
        self.line.len()
    }

    pub fn offset(&self, index: usize) -> usize {
        self.line[index].0
    }

    pub fn index_at(&self, offset: usize) -> Option<usize> {
        self.line.binary_search_by_key(&offset, |(at, ..)| *at).ok()
    }

    pub fn instruction(&self, index: usize) -> Instruction<T> {
        let (_, graph, index) = self.line[index];
        self.graphs[graph as usize].instruction(index as usize)
    }

    pub fn accesses(&self, index: usize) -> &[Access] {
        let (_, graph, index) = self.line[index];
        self.graphs[graph as usize].accesses(index as usize)
    }

    /// The first later instruction to which a thread may come without having run this one.
    pub fn reach(&self, index: usize) -> usize {
        self.reach[index]
    }

    fn branches(&mut self, program: &Program<T>) -> Ways {
        let mut ways = Ways::default();
        let mut lost_jumps = Vec::new();
        let mut landings = self.taken_addresses(program);
        let mut base = 0;
        for graph in &self.graphs {
            for (number, block) in graph.order().iter().map(|&number| (number, &graph.blocks()[number])) {
                let Some(own) = block.range.clone().next_back() else { continue };
                let last = base + own;
                for edge in graph.successors(number) {
                    // A return goes on through an empty block. Its ways to the first and the last call span the others.
                    let onward = graph.successors(edge.to);
                    let ends = match graph.blocks()[edge.to].range.is_empty() {
                        true => [onward.first(), onward.last()],
                        false => [Some(edge), None],
                    };
                    ends.into_iter().flatten().for_each(|it| ways.add(last, base + graph.blocks()[it.to].range.start));
                }
                // A return may come from anywhere.
                if graph.predecessors(number).iter().any(|edge| edge.way == Way::Return) {
                    ways.skips.push(0..base + block.range.start);
                }
                match block.root {
                    Some(Root::Unreached) => landings.push(base + block.range.start),
                    Some(root) => {
                        ways.skips.push(0..base + block.range.start);
                        self.is_open |= root == Root::Function;
                    }
                    None => {}
                }
                match (block.exit, graph.instruction(own).flow_if_taken()) {
                    (Some(Exit::Unknown), Flow::Call) => self.calls.push(last),
                    (Some(Exit::Unknown), _) => lost_jumps.push(last),
                    _ => {}
                }
                self.is_open |= block.exit.is_some();
            }
            base += graph.indices().len();
        }
        if let Some((&last, &first)) = lost_jumps.iter().max().zip(landings.iter().min()) {
            ways.add(last, first);
            ways.skips.extend(landings.iter().map(|&landing| 0..landing));
        }
        self.calls.sort_unstable();
        ways
    }

    /// The instructions whose address is in an operand or in data, and which a jump through a register may go to.
    fn taken_addresses(&self, program: &Program<T>) -> Vec<usize> {
        let module = program.module();
        let mut evaluator = Evaluator::new(module);
        let fixups = module.sections.iter().flat_map(|section| &section.fixups);
        let labels = fixups.filter(|fixup| !matches!(fixup.slot, Slot::Branch { .. })).filter_map(|fixup| {
            let value = fixup.aim.to_expression();
            evaluator.value(&value).ok().and_then(|it| it.plus).or(value.labels().next())
        });
        labels.filter_map(|label| self.index_at(program.offset_of(label)?)).collect()
    }

    fn add_masks(&self, program: &Program<T>, plan: &Plan<T>, ways: &mut Ways) {
        let mut is_paired = vec![false; self.len()];
        for pair in &plan.masks {
            let [Some(narrows), Some(restores)] = pair.map(|it| self.index_at(program.offset_at(it)?)) else {
                continue;
            };
            if narrows < restores {
                (is_paired[narrows], is_paired[restores]) = (true, true);
                ways.skips.push(narrows + 1..restores + 1);
            }
        }
        let widens =
            |&index: &usize| !is_paired[index] && T::widens_lanes(self.instruction(index), self.accesses(index));
        ways.skips.extend((0..self.len()).filter(widens).map(|index| 0..index + 1));
    }

    /// Loops that overlap without nesting become one.
    fn nest(&mut self, mut repeats: Vec<Range<usize>>) {
        let outer_first = |range: &Range<usize>| (range.start, Reverse(range.end));
        repeats.sort_unstable_by_key(outer_first);
        let mut nested = Vec::new();
        let mut open = Vec::<Range<usize>>::new();
        for mut range in repeats {
            while let Some(other) = open.pop_if(|other| other.end < range.end) {
                if other.end <= range.start { nested.push(other) } else { range.start = other.start }
            }
            open.push(range);
        }
        nested.append(&mut open);
        nested.sort_unstable_by_key(outer_first);

        self.loops.push(Loop { range: 0..usize::MAX, depth: 0, parent: 0, leap: 0 });
        let mut nested = nested.into_iter().peekable();
        let mut current = 0;
        for index in 0..self.len() {
            while self.loops[current].range.end <= index {
                current = self.loops[current].parent;
            }
            while let Some(range) = nested.next_if(|range| range.start == index) {
                let Loop { depth, leap, .. } = self.loops[current];
                let further = self.loops[leap].leap;
                let is_even = depth - self.loops[leap].depth == self.loops[leap].depth - self.loops[further].depth;
                self.loops.push(Loop {
                    range,
                    depth: depth + 1,
                    parent: current,
                    leap: if is_even { further } else { current },
                });
                current = self.loops.len() - 1;
            }
            self.innermost.push(current as u32);
        }
    }

    /// The outermost loop around an instruction of which something holds, which then holds of those inside it too.
    pub fn outermost(&self, index: usize, holds: impl Fn(&Range<usize>) -> bool) -> Option<Range<usize>> {
        let holds = |number: usize| number != 0 && holds(&self.loops[number].range);
        let mut number = Some(self.innermost[index] as usize).filter(|&number| holds(number))?;
        while let Some(next) = [self.loops[number].leap, self.loops[number].parent].into_iter().find(|&it| holds(it)) {
            number = next;
        }
        Some(self.loops[number].range.clone())
    }

    /// The stretch around an instruction in which threads may be in different places.
    pub fn fork(&self, index: usize) -> Option<Range<usize>> {
        crate::follow::covers(&self.forks, index).cloned()
    }
}

fn merged(ranges: impl Iterator<Item = Range<usize>>) -> Vec<Range<usize>> {
    let mut all = Vec::from_iter(ranges);
    all.sort_unstable_by_key(|range| range.start);
    all.dedup_by(|later, kept| {
        let overlaps = later.start < kept.end;
        if overlaps {
            kept.end = kept.end.max(later.end);
        }
        overlaps
    });
    all
}

fn reach_of(mut skips: Vec<Range<usize>>, len: usize) -> Vec<usize> {
    skips.sort_unstable_by_key(|skip| skip.start);
    let mut skips = skips.into_iter().peekable();
    let mut ends = BinaryHeap::new();
    let reach = |index: usize| {
        ends.extend(core::iter::from_fn(|| skips.next_if(|skip| skip.start <= index)).map(|skip| Reverse(skip.end)));
        while ends.peek().is_some_and(|&Reverse(end)| end <= index) {
            ends.pop();
        }
        ends.peek().map_or(usize::MAX, |&Reverse(end)| end)
    };
    (0..len).map(reach).collect()
}
