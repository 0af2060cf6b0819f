//! Chooses the scoreboards of the instructions that need a barrier.

use alloc::vec;
use alloc::vec::Vec;

use isa_kernel::hazard::{Hazard, Report};

use super::plan::Plan;
use super::schedule::{ALL_SCOREBOARDS, SCOREBOARDS, scoreboards};
use super::summary::{File, Part, SLOTS, Summaries};
use crate::Processor;
use crate::{Barrier, Unit};

const NEVER: u32 = u32::MAX;

pub(super) struct Barriers {
    /// The scoreboards that `DEPBAR` counts on. Another user would make it wait for longer.
    counted: u8,
    /// For each instruction, by [`Barrier`]. Correct code never asks, so this starts empty.
    choices: Vec<[u8; 2]>,
}

impl Barriers {
    /// Gives the barriers that no register asks for.
    pub fn new<T: Processor>(plan: &mut Plan<'_, '_, T>, report: &mut Report<T>) -> Self {
        let code = plan.code;
        let countdowns = code.all().iter().filter_map(|it| it.countdown);
        let counted = countdowns.fold(0, |mask, it| mask | 1 << it.scoreboard) & ALL_SCOREBOARDS;
        let mut barriers = Self { counted, choices: Vec::new() };
        close_groups(plan, counted, report);
        // A stated wait for all scoreboards is how a fence waits for the loads before it.
        for index in plan.graph.indices() {
            if plan.is_open(index)
                && code.uses(index).iter().any(|it| it.is_late && it.is_write && it.unit != Unit::Gmma)
            {
                barriers.give(plan, index, Barrier::Write);
            }
        }
        barriers
    }

    /// Gives a barrier to each access of variable latency.
    pub fn give_all<T: Processor>(&mut self, plan: &mut Plan<'_, '_, T>) {
        let code = plan.code;
        for index in plan.graph.indices() {
            for late in code.uses(index).iter().filter(|it| it.is_late && it.unit != Unit::Gmma) {
                self.give(plan, index, late.barrier());
            }
        }
    }

    /// An instruction that cannot have the barrier drains instead.
    pub fn give<T: Processor>(&mut self, plan: &mut Plan<'_, '_, T>, index: usize, barrier: Barrier) {
        if plan.cured[index].barrier(barrier).is_some() || plan.cured[index].drains() || !plan.may_change(index) {
            return;
        }
        if !plan.may_set(index, barrier) {
            return plan.drain(index);
        }
        if self.choices.is_empty() {
            self.choices = choose(plan.code, Some(ALL_SCOREBOARDS & !self.counted).filter(|&free| free != 0));
        }
        plan.cured[index].set_barrier(barrier, self.choices[index][barrier as usize]);
    }
}

/// What closes a group of copies must set the scoreboard that `DEPBAR` counts groups on. Where that is in doubt it
/// drains, which waits for the copies there and then.
fn close_groups<T: Processor>(plan: &mut Plan<'_, '_, T>, counted: u8, report: &mut Report<T>) {
    let code = plan.code;
    let others = plan.graph.indices().filter(|&index| code.of(index).closes_copies.is_none());
    let free = others.fold(counted, |mask, index| mask & !plan.given[index].sets());
    let scoreboard = [free, counted].into_iter().find(|mask| mask.count_ones() == 1).map(u8::trailing_zeros);
    for at in plan.graph.indices() {
        let Some(barrier) = code.of(at).closes_copies else { continue };
        if plan.given[at].sets() != 0 || plan.given[at].drains() || !plan.may_change(at) {
            continue;
        }
        match scoreboard {
            Some(scoreboard) => plan.cured[at].set_barrier(barrier, scoreboard as u8),
            None => plan.drain(at),
        }
        let problem = &"closes a group of copies on no scoreboard, so nothing can wait for them";
        plan.report(report, Hazard { at, cause: None, register: None, problem }, &[at]);
    }
}

/// For each instruction, by [`Barrier`], the index of the next that must wait for it, in the order of the addresses.
fn first_waiters(code: &Summaries) -> Vec<[Option<u32>; 2]> {
    let mut waiters = vec![[None; 2]; code.all().len()];
    let mut next_use = [NEVER; SLOTS];
    let mut next_write = [NEVER; SLOTS];
    for (index, waiters) in waiters.iter_mut().enumerate().rev() {
        for used in code.uses(index).iter().filter(|used| used.is_late && used.unit != Unit::Gmma) {
            let next = if used.is_write { &next_use } else { &next_write };
            let waiter = &mut waiters[used.barrier() as usize];
            *waiter = used.span.slots().map(|slot| next[usize::from(slot)]).chain(*waiter).min();
        }
        for used in code.uses(index).iter().filter(|used| used.part != Part::Leads) {
            let slots = usize::from(used.span.first)..usize::from(used.span.end);
            next_use[slots.clone()].fill(index as u32);
            if used.is_write || used.span.file() == File::Orders {
                next_write[slots].fill(index as u32);
            }
        }
    }
    waiters
}

/// Any choice is safe. Sharing a scoreboard costs time if a wait for an old user comes before that for a new one.
fn choose(code: &Summaries, allowed: Option<u8>) -> Vec<[u8; 2]> {
    // Where each scoreboard is next waited for.
    let mut waited_at = [0; SCOREBOARDS as usize];
    let mut choose = |now: u32, waiter: u32, is_needed: bool| {
        let cost = |scoreboard: &u8| match waited_at[usize::from(*scoreboard)] {
            // What nothing is seen to wait for shares one.
            NEVER if waiter == NEVER => (0, 0),
            at if at <= now => (1, at),
            at if at >= waiter => (2, at - waiter),
            at => (3, waiter - at),
        };
        let best = scoreboards(allowed.unwrap_or(ALL_SCOREBOARDS)).min_by_key(cost).unwrap_or(0);
        let at = &mut waited_at[usize::from(best)];
        if is_needed {
            *at = if *at <= now { waiter } else { waiter.min(*at) };
        }
        best
    };
    let choices = (0..).zip(first_waiters(code)).map(|(now, [result, source])| {
        let write = result.map_or(0, |waiter| choose(now, waiter, true));
        let read = source.map_or(0, |waiter| choose(now, waiter, result.is_none_or(|other| waiter < other)));
        [write, read]
    });
    choices.collect()
}
