//! The reuse cache, which keeps a source for the next instruction that has it in the same place.
//!
//! A write does not reach the cache, so a flagged register must keep its value until it has been read again.

use isa_core::{Access, Role};
use isa_kernel::graph::Exit;
use isa_kernel::hazard::{Goal, Hazard, Report};

use super::plan::Plan;
use super::schedule::{REUSABLE, reuse_flags};
use super::summary::{File, Part, Span, register};
use crate::Processor;
use crate::property;

/// Each place keeps one source for each bank, and registers take turns among the banks.
const BANKS: u16 = 2;

#[derive(Clone, Copy, PartialEq)]
struct Source {
    /// Its index in [`reuse_flags`].
    operand: u8,
    place: u8,
    span: Span,
}

#[derive(Clone, Copy)]
struct Cached {
    source: Source,
    /// The first of the source's registers that lie in this bank.
    first: u16,
    origin: usize,
}

impl Cached {
    fn slots(self) -> impl Iterator<Item = u16> {
        (self.first..self.source.span.end).step_by(BANKS.into())
    }
}

fn sources<'a, T: Processor>(plan: &Plan<'a, '_, T>, index: usize) -> impl Iterator<Item = Source> + use<'a, T> {
    let instruction = plan.graph.instruction(index);
    let source = move |access: &Access| {
        let (operand, [field, _]) = (0..).zip(reuse_flags::<T>()).find(|&(_, [field, _])| access.is_of(field))?;
        let is_moved = field == T::FIELDS.b && instruction.is(property::REUSES_B_AS_C);
        let span = Span::of(access.registers);
        (span.file() == File::Registers).then_some(Source { operand, place: operand + u8::from(is_moved), span })
    };
    plan.graph.accesses(index).iter().filter(|access| access.role == Role::Read).filter_map(source)
}

fn has_flag<T: Processor>(plan: &Plan<'_, '_, T>, index: usize, source: Source) -> bool {
    plan.graph.instruction(index).bits_of(&reuse_flags::<T>()[usize::from(source.operand)]).is_some()
}

fn writes<T: Processor>(plan: &Plan<'_, '_, T>, index: usize, span: Span) -> bool {
    plan.code.uses(index).iter().any(|used| used.is_write && used.part == Part::Both && used.span.overlaps(span))
}

pub(super) fn review<T: Processor>(plan: &mut Plan<'_, '_, T>, report: &mut Report<T>) {
    let graph = plan.graph;
    for &block in graph.order() {
        check(plan, block, report);
        let range = graph.blocks()[block].range.clone();
        if plan.goal != Goal::Check {
            range.clone().zip(range.skip(1)).for_each(|(index, _)| set(plan, index));
        }
    }
}

fn check<T: Processor>(plan: &mut Plan<'_, '_, T>, block: usize, report: &mut Report<T>) {
    let graph = plan.graph;
    let mut cache: [Option<Cached>; REUSABLE * BANKS as usize] = Default::default();
    let mut clear = |plan: &mut Plan<'_, '_, T>, Cached { source, first, origin }: Cached, at: usize, what: &str| {
        let Some(register) = register::<T>(first).filter(|_| plan.may_change(origin)) else { return };
        if plan.cured[origin].reuse >> source.operand & 1 == 0 {
            return;
        }
        plan.cured[origin].reuse &= !(1 << source.operand);
        let problem = &format_args!("{what} `{register}` while the reuse cache holds it");
        let cause = Some(origin).filter(|&origin| origin != at);
        plan.report(report, Hazard { at, cause, register: Some(register), problem }, &[origin]);
    };
    let range = graph.blocks()[block].range.clone();
    for index in range.clone() {
        let schedule = plan.given[index];
        let flags = if schedule.yields { 0 } else { schedule.reuse };
        if flags == 0 && cache.iter().all(Option::is_none) {
            continue;
        }
        for source in sources(plan, index) {
            let is_flagged = flags >> source.operand & 1 != 0;
            for slot in source.span.slots().take(BANKS.into()) {
                let entry = &mut cache[usize::from(u16::from(source.place) * BANKS + slot % BANKS)];
                *entry = is_flagged.then_some(Cached { source, first: slot, origin: index });
            }
        }
        for entry in &mut cache {
            let is_written = |&slot: &u16| writes(plan, index, Span::one(slot));
            if let Some(first) = entry.and_then(|cached| cached.slots().find(is_written))
                && let Some(stale) = entry.take()
            {
                clear(plan, Cached { first, ..stale }, index, "writes");
            }
        }
    }
    let goes_on = !graph.successors(block).is_empty() || graph.blocks()[block].exit == Some(Exit::Unknown);
    for cached in cache.into_iter().flatten().filter(|_| goes_on) {
        clear(plan, cached, range.end - 1, "ends a block, after which anything may write");
    }
}

/// Flags what the next instruction is sure to take out of the cache at once.
fn set<T: Processor>(plan: &mut Plan<'_, '_, T>, index: usize) {
    let next = index + 1;
    let is_plain = |at: usize| plan.code.of(at).is_certain && plan.code.chip.reusing.has(plan.code.of(at).unit);
    let is_pair = plan.is_open(index)
        && !plan.cured[index].yields
        && plan.cured[next].wait == 0
        && is_plain(index)
        && is_plain(next)
        && plan.graph.instruction(index).opcode() == plan.graph.instruction(next).opcode();
    for source in sources(plan, index).filter(|_| is_pair) {
        let is_shared = sources(plan, next).any(|other| other == source);
        if is_shared && has_flag(plan, index, source) && !writes(plan, index, source.span) {
            plan.cured[index].reuse |= 1 << source.operand;
        }
    }
}
