//! RDNA 4's vector ALU keeps the pairs of scalar registers that it has read. A later result in such a pair is not
//! forwarded, so its reader needs an `s_wait_alu`.

use alloc::vec::Vec;

use isa_core::RegisterRange;
use isa_kernel::graph::{self, Edge, Exit, Forward, Graph, Join, Root, Sparse, Way};
use isa_kernel::hazard::{Hazard, Report, Transfer};

use super::facts::{Counter, Counts};
use super::summary::{Leaves, Summary};
use super::tags::{EXEC, M0, READS, SALU, SGPR, SMEM, VALU, VCC, VMEM, WRITES};
use super::uses::{SCC, Use, VCC_PAIR};
use super::waits;
use super::words::words;
use crate::Class;
use crate::code_object::Processor;

/// Whether they are scalar registers that are forwarded as numbered ones are.
pub fn is_plain(used: &Use) -> bool {
    used.has(SGPR) && !used.has(EXEC | M0)
}

/// A bit for each pair that may have been read.
#[derive(Clone, Copy)]
struct Pairs(u128);

impl Pairs {
    const ALL: Self = Self(u128::MAX);

    fn of(used: &Use) -> u128 {
        if is_plain(used) { (2 << ((used.registers.end - 1) / 2)) - (1 << (used.registers.start / 2)) } else { 0 }
    }
}

impl Join for Pairs {
    fn join(&mut self, other: &Self) -> bool {
        let old = self.0;
        self.0 |= other.0;
        self.0 != old
    }
}

/// Finds the pairs that have been read when each instruction writes. No wait changes them.
struct Reads<'a, 'm, T: Processor> {
    graph: &'a Graph<'m, T>,
    summary: &'a Summary,
    pairs: Vec<Pairs>,
}

impl<T: Processor> Forward for Reads<'_, '_, T> {
    type State = Pairs;

    fn start(&mut self, _: usize, root: Root) -> Pairs {
        if root == Root::Function { Pairs::ALL } else { Pairs(0) }
    }

    fn pass(&mut self, pairs: &mut Pairs, block: usize, _: bool) {
        for index in self.graph.blocks()[block].range.clone() {
            let step = &self.summary.steps[index];
            if step.is_entry || step.leaves == Some(Leaves::Call) {
                *pairs = Pairs::ALL;
            } else if step.has(VALU) {
                self.summary.uses(index).iter().filter(|it| it.has(READS)).for_each(|it| pairs.0 |= Pairs::of(it));
            }
            self.pairs[index] = *pairs;
        }
    }

    fn cross(&mut self, pairs: &Pairs, edge: Edge) -> Option<Pairs> {
        Some(if edge.way == Way::Over { Pairs::ALL } else { *pairs })
    }
}

/// The instruction that has written a register.
#[derive(Clone, Copy)]
pub struct Writer(pub u32);

impl Join for Writer {
    fn join(&mut self, _: &Self) -> bool {
        false
    }
}

/// The results that may not have arrived, by their register and by the counter that waits for them.
pub type Results = Sparse<(u16, Counter), Writer>;

struct Scalars<'a, 'm, T: Processor>(Reads<'a, 'm, T>);

pub fn place<T: Processor>(graph: &Graph<'_, T>, summary: &Summary, report: &mut Report<T>) {
    if !T::FACTS.chip.has_stale_scalars {
        return;
    }
    // A jump to anywhere may come back to any instruction, with all that has been read on the way.
    let mut reads = Reads { graph, summary, pairs: alloc::vec![Pairs(0); summary.steps.len()] };
    graph::forward(graph, &mut reads);
    if summary.steps.iter().any(|step| step.leaves == Some(Leaves::Anywhere)) {
        let all = reads.pairs.iter().fold(0, |all, pairs| all | pairs.0);
        reads.pairs.fill(Pairs(all));
    }
    report.flow(graph, &mut Scalars(reads));
}

/// The keys of a use's registers. The halves of `vcc` count as one.
pub fn keys(used: &Use) -> core::ops::Range<(u16, Counter)> {
    let registers = if used.has(VCC) { VCC_PAIR } else { used.registers.clone() };
    (registers.start, Counter::Load)..(registers.end, Counter::Load)
}

pub fn wait(results: &mut Results, counts: &Counts) {
    results.retain(|(_, counter), _| counts[counter] != 0);
}

/// Reports the wait that an ALU lacks for the results in these sources, or for all if it goes to other code.
pub fn read<'a, T: Processor>(
    graph: &Graph<'_, T>,
    summary: &Summary,
    results: &mut Results,
    index: usize,
    sources: impl Iterator<Item = &'a Use>,
    report: &mut Report<T>,
) {
    let mut need = Counts::NO_WAIT;
    let mut first = None;
    let read = sources.flat_map(|it| results.range(keys(it)).iter().map(move |entry| (Some(it), entry)));
    let left =
        results.range((0, Counter::Load)..(if summary.steps[index].leaves.is_some() { SCC } else { 0 }, Counter::Load));
    for (used, &((_, counter), writer)) in read.chain(left.iter().map(|entry| (None, entry))) {
        need[counter] = 0;
        first.get_or_insert((used, writer));
    }
    let Some((used, Writer(cause))) = first else { return };
    let problem = words(|f| match used {
        Some(used) => write!(f, "{} before an ALU's result has arrived there", used.describe(graph, index)),
        None => f.write_str("goes to other code before an ALU's scalar result has arrived"),
    });
    let register = used.and_then(|used| used.named(graph, index));
    let hazard = Hazard { at: index, cause: Some(cause as usize), register, problem: &problem };
    report.hazard(hazard, || waits::cure(graph, summary, index, need));
    wait(results, &need);
}

impl<T: Processor> Scalars<'_, '_, T> {
    fn kept(&self, index: usize, role: u64) -> impl Iterator<Item = &Use> {
        let pairs = self.0.pairs[index].0;
        self.0.summary.uses(index).iter().filter(move |it| it.has(role) && Pairs::of(it) & pairs != 0)
    }

    fn read(&self, results: &mut Results, index: usize, report: &mut Report<T>) {
        let Reads { graph, summary, .. } = self.0;
        let step = &summary.steps[index];
        // The scalar ALU waits by itself for what the vector ALU writes.
        for used in self.kept(index, READS).filter(|_| step.has(SALU) && step.leaves.is_none()) {
            wait(results, &Counts::of(&[(if used.has(VCC) { Counter::VaVcc } else { Counter::VaSdst }, 0)]));
        }
        read(graph, summary, results, index, self.kept(index, READS), report);
    }
}

impl<T: Processor> Transfer<T> for Scalars<'_, '_, T> {
    type State = Results;

    fn start(&mut self, _: usize, _: Root) -> Results {
        Results::default()
    }

    fn step(&mut self, results: &mut Results, index: usize, _: Option<Exit>, report: &mut Report<T>) {
        let Reads { graph, summary, .. } = self.0;
        let step = &summary.steps[index];
        if !results.entries().is_empty() {
            // An access through a descriptor, and a scalar one, start only when all results have arrived.
            let is_descriptor = |it: &Use| it.has(SGPR) && it.registers.len() >= 4;
            if step.has(SMEM) || step.has(VMEM) && summary.uses(index).iter().any(is_descriptor) {
                *results = Results::default();
            } else if step.class == Some(Class::Wait) {
                wait(results, &summary.counts(graph, index));
            } else if step.has(SALU | VALU) {
                self.read(results, index, report);
            }
        }
        for used in self.kept(index, WRITES).filter(|_| step.has(SALU | VALU)) {
            let writer = Writer(index as u32);
            if used.has(VCC) {
                // A write of one half leaves what is under way to the other.
                if used.registers.len() as u32 == T::TRAITS.lanes / 32 {
                    results.remove(keys(used));
                }
                results.insert((VCC_PAIR.start, if step.has(SALU) { Counter::SaSdst } else { Counter::VaVcc }), writer);
            } else {
                let counter = if step.has(SALU) { Counter::SaSdst } else { Counter::VaSdst };
                used.registers.clone().for_each(|register| results.insert((register, counter), writer));
            }
        }
    }

    /// A function has waited for its results when it returns.
    fn cross(&mut self, results: &Results, edge: Edge) -> Option<Results> {
        Some(if edge.way == Way::Over { Results::default() } else { results.clone() })
    }

    fn remembers(&self, results: &Results, cause: usize, _: Option<RegisterRange>) -> bool {
        results.entries().iter().any(|(_, writer)| writer.0 as usize == cause)
    }
}
