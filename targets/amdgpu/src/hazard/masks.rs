//! In a wave of 64, RDNA 3's vector ALU keeps a pair of scalar registers that it has read as a lane mask. The next
//! result in that pair is not forwarded, so its reader needs an `s_waitcnt_depctr`.

use isa_core::RegisterRange;
use isa_kernel::graph::{Edge, Exit, Graph, Join, Root, Way};
use isa_kernel::hazard::{Goal, Report, Transfer};

use super::facts::Counter;
use super::scalars::{self, Results, Writer};
use super::summary::{Leaves, Summary};
use super::tags::{READS, SALU, VALU, VCC, WRITES};
use super::uses::Use;
use crate::code_object::Processor;
use crate::{Class, property};

#[derive(Clone)]
struct State {
    /// A bit for each register that may have been a mask since it was last written.
    masks: u128,
    results: Results,
}

impl Join for State {
    fn join(&mut self, other: &Self) -> bool {
        let has_more = other.masks & !self.masks != 0;
        self.masks |= other.masks;
        self.results.join(&other.results) || has_more
    }
}

struct Masks<'a, 'm, T: Processor> {
    graph: &'a Graph<'m, T>,
    summary: &'a Summary,
    /// The masks that other code may have left. LLVM takes there to be none, so only a fix takes there to be all.
    foreign: u128,
}

pub fn place<T: Processor>(graph: &Graph<'_, T>, summary: &Summary, report: &mut Report<T>) {
    if T::FACTS.chip.bugs.lane_masks && T::TRAITS.lanes == 64 {
        let foreign = if report.goal() == Goal::Fix { u128::MAX } else { 0 };
        report.flow(graph, &mut Masks { graph, summary, foreign });
    }
}

/// A bit for each of its registers. The trap handler's take the places of their codes.
fn bits(used: &Use) -> u128 {
    let codes = used.registers.clone().filter(|_| scalars::is_plain(used)).map(super::uses::scalar_code);
    codes.fold(0, |bits, code| bits | 1 << code)
}

impl<T: Processor> Masks<'_, '_, T> {
    fn is_mask(&self, index: usize, used: &Use) -> bool {
        match self.summary.steps[index].class {
            Some(Class::DivisionFma) => used.has(VCC) && used.access(self.graph, index).is_some_and(|it| it.implicit),
            _ => {
                used.access(self.graph, index).is_some_and(|it| it.is_of(T::FACTS.fields.sources[2]))
                    && self.graph.instruction(index).is(property::READS_MASK)
            }
        }
    }

    fn write(&self, state: &mut State, index: usize, used: &Use) {
        let step = &self.summary.steps[index];
        let counter = match (step.has(SALU), used.has(VCC)) {
            (true, _) => Counter::SaSdst,
            (false, true) => Counter::VaVcc,
            (false, false) => Counter::VaSdst,
        };
        // A pair is still kept while an earlier result is on its way there.
        let is_kept = state.masks & bits(used) != 0 || !state.results.range(scalars::keys(used)).is_empty();
        if is_kept && step.has(SALU | VALU) && step.queue.is_none() {
            used.registers.clone().for_each(|register| state.results.insert((register, counter), Writer(index as u32)));
        }
        state.masks &= !bits(used);
    }
}

impl<T: Processor> Transfer<T> for Masks<'_, '_, T> {
    type State = State;

    fn start(&mut self, _: usize, root: Root) -> State {
        State { masks: if root == Root::Function { self.foreign } else { 0 }, results: Results::default() }
    }

    fn step(&mut self, state: &mut State, index: usize, _: Option<Exit>, report: &mut Report<T>) {
        let step = &self.summary.steps[index];
        let uses = |role| self.summary.uses(index).iter().filter(move |it| it.has(role) && scalars::is_plain(it));
        if step.is_entry {
            state.masks |= self.foreign;
        }
        if step.class == Some(Class::Wait) && !state.results.entries().is_empty() {
            scalars::wait(&mut state.results, &self.summary.counts(self.graph, index));
        } else if step.has(SALU | VALU) {
            scalars::read(self.graph, self.summary, &mut state.results, index, uses(READS), report);
        }
        uses(WRITES).for_each(|it| self.write(state, index, it));
        // A mask that an instruction replaces with its own carry is kept for the next result, and not for that one.
        if step.has(VALU) {
            uses(READS).filter(|it| self.is_mask(index, it)).for_each(|it| state.masks |= bits(it));
        }
        if step.leaves == Some(Leaves::Call) {
            state.masks |= self.foreign;
        }
    }

    /// A function has waited for its results when it returns.
    fn cross(&mut self, state: &State, edge: Edge) -> Option<State> {
        let after_call = || State { masks: state.masks | self.foreign, results: Results::default() };
        Some(if edge.way == Way::Over { after_call() } else { state.clone() })
    }

    fn remembers(&self, state: &State, cause: usize, _: Option<RegisterRange>) -> bool {
        state.results.entries().iter().any(|(_, writer)| writer.0 as usize == cause)
    }
}
