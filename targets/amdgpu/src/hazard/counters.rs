//! Waits for the operations that end after later instructions have started.

use core::fmt::Display;
use core::ops::Range;

use isa_core::RegisterRange;
use isa_kernel::graph::{Edge, Exit, Graph, Join, Root, Sparse, Way};
use isa_kernel::hazard::{Hazard, Report, Transfer};

use super::facts::{Counter, Counts, Order};
use super::summary::{Leaves, Step, Summary};
use super::tags::{EXEC, KEPT, M0, READS, VALU, VGPR, VMEM, WRITES, class};
use super::uses::{REGISTERS, SCC, Use};
use super::words::words;
use super::{FLAT_IS_GLOBAL, waits};
use crate::code_object::Processor;
use crate::{Class, Queue, property};

/// Stands for an operation itself, whether it holds a register or not.
const OPERATION: u16 = REGISTERS;
/// Stands for all that any instruction needs.
const EVERYTHING: u16 = REGISTERS + 1;
/// Stands for private memory, which a wave gives up together with its vector registers.
const STACK: u16 = REGISTERS + 2;

/// An operation's hold on a register.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Claim {
    register: u16,
    counter: Counter,
    order: Order,
    /// The number of its queue.
    queue: u8,
    /// Whether it has yet to read the register, and not to write it.
    is_source: bool,
}

#[derive(Clone, Copy, Debug)]
struct Age {
    /// The fewest operations that any path has put behind it in its order. It has ended once no more are outstanding.
    behind: u8,
    cause: Option<u32>,
}

impl Join for Age {
    fn join(&mut self, other: &Self) -> bool {
        let is_younger = other.behind < self.behind;
        if is_younger {
            *self = *other;
        }
        is_younger
    }
}

type Claims = Sparse<Claim, Age>;

impl Claim {
    /// One that only a count of zero ends.
    fn blanket(register: u16, counter: Counter) -> Self {
        Self { register, counter, order: Order::None, queue: 0, is_source: false }
    }

    fn on(registers: Range<u16>) -> Range<Self> {
        Self::blanket(registers.start, Counter::Load)..Self::blanket(registers.end, Counter::Load)
    }
}

/// Why an instruction must wait.
#[derive(Clone, Copy)]
enum Reason<'a> {
    Register(&'a Use, Claim),
    Whole(&'static str),
}

/// What one instruction lacks, and the first reason.
struct Need<'a> {
    counts: Counts,
    first: Option<(Reason<'a>, Age)>,
}

impl<'a> Need<'a> {
    fn add(&mut self, &(claim, age): &(Claim, Age), reason: Reason<'a>) {
        self.counts.limit(claim.counter, age.behind);
        self.first.get_or_insert((reason, age));
    }
}

struct Counters<'a, 'm, T: Processor> {
    graph: &'a Graph<'m, T>,
    summary: &'a Summary,
}

pub fn place<T: Processor>(graph: &Graph<'_, T>, summary: &Summary, report: &mut Report<T>) {
    report.flow(graph, &mut Counters { graph, summary });
}

fn wait(claims: &mut Claims, counts: &Counts) {
    claims.retain(|claim, age| age.behind < counts[claim.counter]);
}

impl<'a, T: Processor> Counters<'a, '_, T> {
    /// A caller leaves it to the function to wait.
    fn enter(claims: &mut Claims) {
        for &counter in T::FACTS.chip.callers_counters {
            claims.insert(Claim::blanket(EVERYTHING, counter), Age { behind: 0, cause: None });
        }
    }

    fn conflicts(&self, step: &Step, used: &Use, claim: &Claim) -> bool {
        if claim.is_source {
            return used.has(WRITES);
        }
        let may_overtake = match step.queue {
            // One may be in the data share, and the other not.
            Some(Queue::FlatLoad) => true,
            Some(Queue::Sample) => T::FACTS.chip.bugs.samples_overtake && self.summary.may_be_rdna3_5,
            _ => false,
        };
        let arrives_later = T::FACTS.chip.loads_write_in_order
            && !may_overtake
            && step.has(VMEM)
            && claim.order == Order::Main
            && step.queue.is_some_and(|queue| queue as u8 == claim.queue);
        if used.has(READS) { !used.has(KEPT) } else { !arrives_later }
    }

    fn need(&self, claims: &Claims, index: usize) -> Need<'a> {
        let step = &self.summary.steps[index];
        let mut need = Need { counts: Counts::NO_WAIT, first: None };
        for entry in claims.range(Claim::on(EVERYTHING..EVERYTHING + 1)) {
            let why = match entry.1.cause {
                Some(_) => "comes before an operation of the global data share has ended",
                None => "comes before the function has waited for what its caller has started",
            };
            need.add(entry, Reason::Whole(why));
        }
        for used in self.summary.uses(index) {
            let held = claims.range(Claim::on(used.registers.clone())).iter();
            held.filter(|(claim, _)| self.conflicts(step, used, claim))
                .for_each(|entry| need.add(entry, Reason::Register(used, entry.0)));
        }
        if step.class == Some(Class::Deallocation) {
            let why = Reason::Whole("gives up private memory before a store to it has ended");
            claims.range(Claim::on(STACK..STACK + 1)).iter().for_each(|entry| need.add(entry, why));
        }
        let is_stuck =
            step.class == Some(Class::Barrier) && self.summary.may_replay && !T::FACTS.chip.barrier_backs_off;
        let why = match step.leaves {
            Some(Leaves::Return | Leaves::Anywhere) => "goes to code that takes every operation to have ended",
            None if is_stuck => "may keep the wave from replaying a memory access that has not ended",
            _ => return need,
        };
        claims.range(Claim::on(0..STACK)).iter().for_each(|entry| need.add(entry, Reason::Whole(why)));
        need
    }

    fn report(&self, index: usize, reason: Reason<'_>, age: Age, counts: Counts, report: &mut Report<T>) {
        let (register, problem): (_, &dyn Display) = match &reason {
            Reason::Whole(why) => (None, why),
            Reason::Register(used, claim) => {
                let verb = if claim.is_source { "read" } else { "written" };
                let what = used.describe(self.graph, index);
                let problem = words(move |f| write!(f, "{what} before an earlier operation has {verb} it"));
                (used.named(self.graph, index), &{ problem })
            }
        };
        let cause = age.cause.map(|cause| cause as usize);
        // gfx803's compilers know which flat accesses are global, and their code does not show it.
        let is_flat = |at: usize| matches!(self.summary.steps[at].queue, Some(Queue::FlatLoad | Queue::FlatStore));
        let problem = words(|f| match cause.is_some_and(is_flat) {
            true => write!(f, "{problem} (a flat access needs less of a wait if `{}` is assumed)", FLAT_IS_GLOBAL.name),
            false => problem.fmt(f),
        });
        let hazard = Hazard { at: index, cause, register, problem: &problem };
        report.hazard(hazard, || waits::cure(self.graph, self.summary, index, counts));
    }

    fn issue(&self, claims: &mut Claims, index: usize, queue: Queue) {
        let chip = T::FACTS.chip;
        let step = &self.summary.steps[index];
        let age = Age { behind: 0, cause: Some(index as u32) };
        if queue == Queue::Store
            && self.summary.has(class(Class::Deallocation))
            && self.graph.instruction(index).is(property::SCRATCH)
        {
            claims.insert(Claim::blanket(STACK, Counter::Store), age);
        }
        for &(counter, order) in chip.queues.iter().filter(|row| row.0 == queue).flat_map(|row| row.1) {
            let new = Claim { register: OPERATION, counter, order, queue: queue as u8, is_source: false };
            if order != Order::None {
                claims.retain(|old, age| {
                    if (old.counter, old.order) == (counter, order) && (order == Order::Main || old.queue == new.queue)
                    {
                        age.behind = (age.behind + 1).min(chip.most[counter] - 1);
                    }
                    true
                });
            }
            // Nothing depends on the end of an invalidation, since later loads come after it.
            if step.class != Some(Class::CacheControl) {
                claims.insert(new, age);
            }
            // Exports and the global data share fetch their sources and `exec` when their turn comes.
            let is_source = counter == Counter::Exp && queue != Queue::Attribute;
            if step.class == Some(Class::GlobalSync) && !is_source {
                claims.insert(Claim::blanket(EVERYTHING, counter), age);
            }
            let is_held = |it: &&Use| if is_source { it.has(READS) && it.has(VGPR | EXEC) } else { it.has(WRITES) };
            for register in self.summary.uses(index).iter().filter(is_held).flat_map(|it| it.registers.clone()) {
                claims.insert(Claim { register, is_source, ..new }, age);
            }
        }
    }
}

impl<T: Processor> Transfer<T> for Counters<'_, '_, T> {
    type State = Claims;

    fn start(&mut self, _: usize, root: Root) -> Claims {
        let mut claims = Claims::default();
        if root == Root::Function {
            Self::enter(&mut claims);
        }
        claims
    }

    fn step(&mut self, claims: &mut Claims, index: usize, _: Option<Exit>, report: &mut Report<T>) {
        let step = &self.summary.steps[index];
        if step.is_entry {
            Self::enter(claims);
        }
        if !claims.entries().is_empty() {
            match step.class {
                Some(Class::Wait) => return wait(claims, &self.summary.counts(self.graph, index)),
                Some(Class::Nop | Class::Delay) => return,
                // The barrier has answered whether this wave was its first.
                Some(Class::Barrier) => claims.remove(Claim::on(SCC..SCC + 1)),
                _ => {}
            }
            if let Some(rdna) = T::FACTS.rdna.as_ref().filter(|_| step.has(VALU) && step.has(M0))
                && let Some(count) = self.graph.instruction(index).get(rdna.wait_exp)
            {
                wait(claims, &Counts::of(&[(Counter::Exp, count)]));
            }
            if let Need { counts, first: Some((reason, age)) } = self.need(claims, index) {
                self.report(index, reason, age, counts, report);
                wait(claims, &counts);
            }
        }
        if step.leaves.is_some() {
            *claims = Claims::default();
        } else if let Some(queue) = step.queue {
            self.issue(claims, index, queue);
        }
    }

    /// A function has waited for everything when it returns.
    fn cross(&mut self, claims: &Claims, edge: Edge) -> Option<Claims> {
        Some(if edge.way == Way::Over { Claims::default() } else { claims.clone() })
    }

    fn remembers(&self, claims: &Claims, cause: usize, register: Option<RegisterRange>) -> bool {
        let is_it = |(claim, age): &(Claim, Age)| {
            age.cause == Some(cause as u32) && (register.is_none() || claim.register != OPERATION)
        };
        claims.entries().iter().any(is_it)
    }
}
