//! `s_delay_alu`, which is only for speed: it lets other waves run while an ALU's result is on its way, where the ALU
//! would stall.

use alloc::vec::Vec;
use core::ops::Range;

use isa_kernel::graph::{Change, Graph};
use isa_kernel::hazard::Report;

use super::facts::Delay;
use super::groups::{LONGEST_SKIP, clause_length};
use super::summary::Summary;
use super::tags::{DS, EXPORT, LANE_MASK, READS, SALU, VALU, VMEM, WRITES, class};
use crate::code_object::Processor;
use crate::{Class, property};

/// How far a branch reaches, in bytes, less some room for paddings that grow.
const BRANCH_REACH: usize = (1 << 17) - (1 << 12);

/// A pipeline whose results can be waited for. Each has its own order.
struct Pipeline {
    /// The code for its latest instruction. Those before it follow.
    code: u8,
    /// How many of its instructions have a code.
    depth: u8,
    /// How many later instructions start before a result is there.
    shadow: usize,
}

const VECTOR: usize = 0;
const TRANSCENDENTAL: usize = 1;
const SCALAR: usize = 2;
const PIPELINES: [Pipeline; 3] = [
    Pipeline { code: 1, depth: 4, shadow: 4 },
    Pipeline { code: 5, depth: 3, shadow: 9 },
    Pipeline { code: 9, depth: 1, shadow: 1 },
];

fn pipeline(summary: &Summary, index: usize) -> Option<usize> {
    let step = &summary.steps[index];
    let kinds = [(class(Class::Transcendental), TRANSCENDENTAL), (VALU, VECTOR), (SALU, SCALAR)];
    kinds.into_iter().find(|(tags, _)| step.has(*tags)).map(|(_, pipeline)| pipeline)
}

fn depends(summary: &Summary, reader: usize, writer: usize) -> bool {
    summary.uses(writer).iter().filter(|it| it.has(WRITES)).any(|written| {
        summary.uses(reader).iter().any(|it| it.has(READS) && !it.has(LANE_MASK) && it.overlaps(&written.registers))
    })
}

/// The code of the latest result of a pipeline that an instruction waits for. `open` is the first that may be under way.
fn dependence(summary: &Summary, index: usize, of: usize, open: &mut usize) -> Option<u8> {
    let Pipeline { code, depth, shadow } = PIPELINES[of];
    let writers =
        (index.saturating_sub(shadow).max(*open)..index).rev().filter(|&at| pipeline(summary, at) == Some(of));
    let (code, writer) = (code..code + depth).zip(writers).find(|&(_, writer)| depends(summary, index, writer))?;
    *open = writer + 1;
    Some(code)
}

/// Adds the hints of one block, each with the index that it goes in front of.
fn of_block<T: Processor>(
    graph: &Graph<'_, T>,
    summary: &Summary,
    block: Range<usize>,
    hints: &mut Vec<(usize, Delay)>,
) {
    let mut open = [block.start; 3];
    let mut clause_end = 0;
    for index in block.clone() {
        let step = &summary.steps[index];
        if step.has(VMEM | DS | EXPORT) {
            open = [index; 3];
        } else if !step.has(READS | WRITES) && graph.instruction(index).property(property::CLASS) == Some(Class::Clause)
        {
            // A clause may have changed places with a wait since the summary was made.
            clause_end = index + 1 + clause_length(&graph.instruction(index));
        }
        // The scalar ALU waits for vector results without a hint.
        let pipelines = if step.has(VALU) { &[TRANSCENDENTAL, VECTOR, SCALAR][..] } else { &[SCALAR] };
        if index < clause_end || !step.has(VALU | SALU) || !step.has(WRITES) {
            continue;
        }
        let mut codes = pipelines.iter().filter_map(|&of| dependence(summary, index, of, &mut open[of]));
        let Some(first) = codes.next() else { continue };
        let second = codes.next().unwrap_or(0);
        match hints.last_mut() {
            Some((at, last))
                if block.contains(at) && index - *at <= LONGEST_SKIP && last.second == 0 && second == 0 =>
            {
                (last.skip, last.second) = ((index - *at) as u8, first);
            }
            _ => hints.push((index, Delay { first, skip: 0, second })),
        }
    }
}

/// Whether every branch still reaches with these hints, of four bytes each.
fn branches_reach<T: Processor>(graph: &Graph<'_, T>, hints: &[(usize, Delay)]) -> bool {
    let mut starts = Vec::from([0]);
    for block in graph.blocks() {
        let [before, after] = [block.range.start, block.range.end].map(|at| hints.partition_point(|it| it.0 < at));
        let size: usize = block.range.clone().map(|index| graph.instruction(index).size()).sum();
        starts.push(starts[starts.len() - 1] + size + 4 * (after - before));
    }
    graph.blocks().iter().enumerate().all(|(from, block)| {
        let is_near = |to: usize| starts[from + 1].abs_diff(starts[to]) < BRANCH_REACH;
        let is_branch =
            block.range.clone().next_back().is_some_and(|last| graph.instruction(last).targets().next().is_some());
        !is_branch || graph.successors(from).iter().all(|edge| is_near(edge.to))
    })
}

/// Code that has such hints is left with its own. So is code that could not take them, since they are not needed.
pub fn place<T: Processor>(graph: &Graph<'_, T>, summary: &Summary, report: &mut Report<T>) {
    let Some(rdna) = T::FACTS.rdna.as_ref().filter(|_| summary.may_grow && !summary.has(class(Class::Delay))) else {
        return;
    };
    let mut hints = Vec::new();
    let mut blocks = graph.order().to_vec();
    blocks.sort_unstable();
    blocks.into_iter().for_each(|block| of_block(graph, summary, graph.blocks()[block].range.clone(), &mut hints));
    if branches_reach(graph, &hints) {
        for (index, delay) in hints {
            (rdna.delay)(delay).into_iter().for_each(|hint| report.change(Change::Insert(index, hint)));
        }
    }
}
