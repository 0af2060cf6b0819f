//! Results and sources of variable latency: each must be waited for before its register is used again.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;

use isa_core::RegisterRange;
use isa_kernel::graph::{Exit, Root};
use isa_kernel::hazard::{Goal, Hazard, Report, Transfer};

use super::barriers::Barriers;
use super::pending::{Backlog, Counts, Pending};
use super::plan::Plan;
use super::schedule::{ALL_SCOREBOARDS, scoreboards};
use super::summary::{File, GROUP_SCOREBOARD, Guard, Part, SLOTS, Span, Use, register};
use super::timings::share_one;
use crate::Processor;
use crate::{Barrier, Unit};

/// Where paths meet, one instruction stands for all that have the same under way, so a round may not name all that
/// lack a barrier. After so many, all that use the same register get one.
const EXACT_ROUNDS: usize = 2;

/// Accesses without a barrier outlive every wait, so in tangled loops they take long to settle. After so many hazards
/// of theirs, a check makes do with the findings that it has, and a fix gives every access a barrier.
const PATIENCE: usize = 1 << 16;

/// No wait can be placed for an access until its instruction has a barrier. So a fix first finds out which lack one,
/// and starts again when they have it.
pub(super) fn review<T: Processor>(plan: &mut Plan<'_, '_, T>, report: &mut Report<T>) {
    let mut barriers = Barriers::new(plan, report);
    let limits = limits(plan);
    let graph = plan.graph;
    let mut patience = PATIENCE;
    for round in 0.. {
        plan.adopt();
        let mut waits = Waits { plan, barriers: &mut barriers, limits, patience, lacks: Lacks::default() };
        report.flow(graph, &mut waits);
        let Waits { lacks, patience: left, .. } = waits;
        if left == 0 && plan.goal != Goal::Check {
            plan.cured.clone_from(&plan.given);
            plan.liberties = &plan.code.chip.trusted;
            barriers.give_all(plan);
            patience = usize::MAX;
            continue;
        }
        if plan.goal == Goal::Check || (lacks.accesses.is_empty() && lacks.waits == 0) {
            break;
        }
        plan.liberties = &plan.code.chip.trusted;
        let with_waits = core::mem::replace(&mut plan.cured, plan.given.clone());
        lacks.supply(plan, &mut barriers, round >= EXACT_ROUNDS);
        if plan.cured == plan.given {
            plan.cured = with_waits;
            break;
        }
    }
    plan.adopt();
}

/// One more than the most users that any wait leaves a scoreboard.
fn limits<T: Processor>(plan: &Plan<'_, '_, T>) -> Counts {
    let mut limits = Counts::of(u8::MAX);
    for countdown in plan.code.all().iter().filter_map(|it| it.countdown).filter(|it| it.left != u8::MAX) {
        let limit = &mut limits.0[usize::from(countdown.scoreboard)];
        *limit = (*limit).max(countdown.left + 1);
    }
    limits
}

/// What an instruction must get for the sake of a later one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Remedy {
    WriteBarrier,
    ReadBarrier,
    /// The later one cannot be made to wait.
    Drain,
}

/// What a round has found that is not a wait at the hazard.
#[derive(Default)]
struct Lacks {
    /// Instructions and their slots.
    accesses: BTreeSet<(u32, u16, Remedy)>,
    /// Scoreboards that stated lines set and do not wait for, which the stand-ins must go on waiting for.
    waits: u8,
}

impl Lacks {
    fn supply<T: Processor>(&self, plan: &mut Plan<'_, '_, T>, barriers: &mut Barriers, is_broad: bool) {
        let mut slots = [None; SLOTS];
        let mut give = |plan: &mut Plan<'_, '_, T>, index: usize, remedy: Remedy| match remedy {
            Remedy::WriteBarrier => barriers.give(plan, index, Barrier::Write),
            Remedy::ReadBarrier => barriers.give(plan, index, Barrier::Read),
            Remedy::Drain => plan.drain(index),
        };
        for &(origin, slot, remedy) in &self.accesses {
            give(plan, origin as usize, remedy);
            slots[usize::from(slot)] = slots[usize::from(slot)].max(Some(remedy));
        }
        let code = plan.code;
        for index in plan.graph.indices() {
            for late in code.uses(index).iter().filter(|it| is_broad && it.is_late && it.unit != Unit::Gmma) {
                match late.span.slots().filter_map(|slot| slots[usize::from(slot)]).max() {
                    Some(Remedy::Drain) => give(plan, index, Remedy::Drain),
                    Some(_) => give(plan, index, Remedy::barrier(late.barrier())),
                    None => {}
                }
            }
            let is_last = |block: usize| plan.graph.blocks()[block].range.end == index + 1;
            if self.waits != 0
                && plan.is_open(index)
                && (is_last(plan.graph.block_of(index)) || !plan.is_open(index + 1))
            {
                plan.cured[index].wait |= if plan.may_wait(index) { self.waits } else { 0 };
            }
        }
    }
}

impl Remedy {
    fn barrier(barrier: Barrier) -> Self {
        if barrier == Barrier::Write { Self::WriteBarrier } else { Self::ReadBarrier }
    }
}

struct Waits<'p, 'a, 'm, T: Processor> {
    plan: &'p mut Plan<'a, 'm, T>,
    barriers: &'p mut Barriers,
    limits: Counts,
    /// What is left of [`PATIENCE`].
    patience: usize,
    lacks: Lacks,
}

impl<T: Processor> Waits<'_, '_, '_, T> {
    fn conflicts(&self, pending: &Pending, index: usize, used: &Use) -> bool {
        let liberties = self.plan.liberties;
        let file = used.span.file();
        let units = [pending.unit, used.unit];
        let is_slower = || {
            share_one(liberties.result_queues, units)
                || liberties
                    .slow_writers
                    .iter()
                    .any(|(reader, writer)| reader.has(pending.unit) && writer.has(used.unit))
        };
        match pending.barrier {
            _ if file == File::Orders => !liberties.unordered.has(used.unit) && !liberties.unawaited.has(pending.unit),
            _ if Guard::exclude(file, [pending.guard, self.plan.code.of(index).guard]) => false,
            // The tensor cores keep the products on one accumulator in order.
            _ if pending.unit == Unit::Gmma && used.unit == Unit::WarpgroupArrive => false,
            Barrier::Write if used.is_write && share_one(liberties.overwriting_queues, units) => false,
            Barrier::Write => !(pending.accumulates && used.accumulates),
            Barrier::Read => used.is_write && !is_slower(),
        }
    }

    /// The scoreboard to wait for. The instruction's own is free soonest.
    fn scoreboard(&self, pending: &Pending) -> Option<u8> {
        let own = self.plan.given[pending.origin as usize];
        let covering = pending.counts.mask() & ALL_SCOREBOARDS;
        own.barrier(pending.barrier).or(own.barrier(Barrier::Write)).or(scoreboards(covering).next())
    }

    /// Ends an access that the instruction at `index` comes too early for. Without a use, execution leaves there.
    fn cure(
        &mut self,
        state: &mut Backlog,
        pending: Pending,
        index: usize,
        used: Option<&Use>,
        report: &mut Report<T>,
    ) {
        let origin = pending.origin as usize;
        let scoreboard = self.scoreboard(&pending);
        let may_wait = self.plan.may_wait(index);
        let is_product = pending.unit == Unit::Gmma;
        match scoreboard.filter(|_| may_wait && !is_product) {
            Some(scoreboard) => state.wait(1 << scoreboard),
            // A write also ends the reads before it.
            None => state.forget(|it| {
                it.origin == pending.origin && (it.barrier == pending.barrier || pending.barrier == Barrier::Write)
            }),
        }
        if !report.is_live() {
            self.patience = self.patience.saturating_sub((scoreboard.is_none() && !is_product).into());
            return;
        }
        let mut changed = Vec::new();
        if is_product {
            // Only a `WARPGROUP.DEPBAR` waits for it, and that is no control code.
        } else if self.plan.goal == Goal::Check {
            let before = self.plan.given[origin];
            match scoreboard {
                _ if !may_wait => self.plan.drain(origin),
                None => self.barriers.give(self.plan, origin, pending.barrier),
                Some(_) => {}
            }
            let after = self.plan.cured[origin];
            let scoreboard = scoreboard.or(after.barrier(pending.barrier)).filter(|_| may_wait);
            changed.extend((scoreboard.is_none() || after.sets() != before.sets()).then_some(origin));
            if let Some(scoreboard) = scoreboard {
                self.plan.cured[index].wait |= 1 << scoreboard;
                changed.push(index);
            }
            changed.dedup();
        } else {
            self.place(&pending, index, scoreboard, may_wait);
        }
        self.describe(&pending, index, used, &changed, report);
    }

    fn place(&mut self, pending: &Pending, index: usize, scoreboard: Option<u8>, may_wait: bool) {
        let origin = pending.origin as usize;
        let mut lack = |remedy: Remedy| _ = self.lacks.accesses.insert((pending.origin, pending.slot, remedy));
        match scoreboard {
            _ if !may_wait && self.plan.may_change(origin) => lack(Remedy::Drain),
            Some(scoreboard) if !may_wait => self.lacks.waits |= 1 << scoreboard,
            None => lack(Remedy::barrier(pending.barrier)),
            Some(scoreboard) => {
                // Another's barrier would do, but is free later.
                if self.plan.is_open(origin) && self.plan.given[origin].barrier(pending.barrier).is_none() {
                    lack(Remedy::barrier(pending.barrier));
                }
                self.plan.cured[index].wait |= 1 << scoreboard;
            }
        }
    }

    fn describe(&self, pending: &Pending, at: usize, used: Option<&Use>, changed: &[usize], report: &mut Report<T>) {
        let register = register::<T>(pending.slot);
        let cause = Some(pending.origin as usize);
        let mut say = |problem| self.plan.report(report, Hazard { at, cause, register, problem }, changed);
        let done = if pending.barrier == Barrier::Write { "written" } else { "read" };
        let hint = if pending.unit == Unit::Gmma { ", which only `WARPGROUP.DEPBAR` can wait for" } else { "" };
        match (register, used) {
            (Some(register), Some(used)) => {
                let verb = if used.part == Part::Follows { "needs" } else { used.verb() };
                say(&format_args!("{verb} `{register}` before an earlier instruction has {done} it{hint}"));
            }
            (Some(register), None) => {
                say(&format_args!("leaves for code that we do not see before `{register}` has been {done}{hint}"));
            }
            (None, _) => match self.plan.code.order(pending.slot).filter(|_| used.is_some()) {
                Some(order) => say(&order.problem),
                None => say(&"leaves for code that we do not see before an earlier instruction is done"),
            },
        }
    }

    /// Lets an instruction's barriers stand for what must be done before it, and adds what it starts itself.
    fn issue(&self, state: &mut Backlog, index: usize) {
        let code = self.plan.code;
        let liberties = self.plan.liberties;
        let summary = code.of(index);
        let schedule = self.plan.given[index];
        let written = schedule.barrier(Barrier::Write).map_or(0, |scoreboard| 1 << scoreboard);
        let group = u8::from(summary.closes_products) << GROUP_SCOREBOARD;
        let counts = [written | group, schedule.sets() | group].map(Counts::of);
        if schedule.sets() | group != 0 {
            let [results, sources] = [liberties.result_queues, liberties.source_queues]
                .map(|queues| queues.iter().find(|queue| queue.has(summary.unit)).copied());
            for pending in state.all_mut() {
                let is_read = pending.barrier == Barrier::Read;
                if results.into_iter().chain(sources.filter(|_| is_read)).any(|queue| queue.has(pending.unit)) {
                    // One that does not run may not be counted.
                    let runs_too = summary.is_certain || (summary.guard.is_some() && summary.guard == pending.guard);
                    let limits = if runs_too { self.limits } else { Counts::of(u8::MAX) };
                    pending.counts.add(counts[pending.barrier as usize], limits);
                }
            }
        }
        let is_moot = |used: &Use| code.order(used.span.first).is_some_and(|it| liberties.unordered.covers(it.later));
        let is_done = schedule.drains() && summary.unit != Unit::Gmma;
        for used in code.uses(index).iter().filter(|used| used.is_late && !is_done && !is_moot(used)) {
            let barrier = used.barrier();
            let Use { unit, accumulates, .. } = *used;
            let guard = summary.guard;
            let is_early = used.span.file() == File::Predicates && liberties.early_predicates.has(unit);
            let counts = counts[if is_early { Barrier::Read } else { barrier } as usize];
            for slot in used.span.slots() {
                state.start(Pending { slot, origin: index as u32, unit, barrier, accumulates, guard, counts });
            }
        }
        for used in code.uses(index).iter().filter(|used| used.changes_guards()) {
            state.all_mut().iter_mut().for_each(|it| it.guard = it.guard.filter(|guard| !guard.is_in(used.span)));
        }
    }
}

impl<T: Processor> Transfer<T> for Waits<'_, '_, '_, T> {
    type State = Backlog;

    /// Code that we do not see has left nothing under way, as we leave nothing for it.
    fn start(&mut self, _: usize, _: Root) -> Backlog {
        Backlog::default()
    }

    fn step(&mut self, state: &mut Backlog, index: usize, exit: Option<Exit>, report: &mut Report<T>) {
        let code = self.plan.code;
        if self.patience == 0 && !report.is_live() {
            return state.forget(|_| true);
        }
        state.wait(self.plan.given[index].wait);
        for used in code.uses(index).iter().filter(|used| used.part != Part::Leads) {
            while let Some(&pending) = state.on(used.span).iter().find(|it| self.conflicts(it, index, used)) {
                self.cure(state, pending, index, Some(used), report);
            }
        }
        state.wait(code.of(index).empties);
        code.of(index).countdown.into_iter().for_each(|countdown| state.count_down(countdown));
        while let Some(&pending) =
            exit.and_then(|_| state.all().iter().find(|it| self.plan.must_finish(it.origin as usize, exit)))
        {
            self.cure(state, pending, index, None, report);
        }
        self.issue(state, index);
    }

    fn remembers(&self, state: &Backlog, cause: usize, register: Option<RegisterRange>) -> bool {
        register.map_or(state.all(), |it| state.on(Span::of(it))).iter().any(|it| it.origin as usize == cause)
    }
}
