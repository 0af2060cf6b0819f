//! Results and sources of fixed latency: the stalls between two uses of a register must add up to a distance.
//!
//! Only an earlier instruction can delay a later one, so each step looks ahead at what may follow it.

use alloc::vec::Vec;

use isa_core::RegisterRange;
use isa_kernel::graph::{Exit, Join, Root, Way};
use isa_kernel::hazard::{Goal, Hazard, Report, Transfer};

use super::plan::Plan;
use super::schedule::MAX_STALL;
use super::summary::{File, Guard, Part, Span, Use, register};
use super::timings::{self, COMMON, Distances, Latencies, Tables, Timings, Units};
use crate::Processor;
use crate::Unit;

/// From this stall on, another warp may as well have the turn.
const LEAST_YIELDING_STALL: u8 = 3;
/// One look ahead visits about so many instructions beyond the next, and a function's returns so many after its calls.
/// That keeps the time linear. Where there are more, anything may follow.
const MAX_AHEAD: usize = 256;
const MAX_RETURNS: usize = 1 << 16;

pub(super) fn review<T: Processor>(plan: &mut Plan<'_, '_, T>, report: &mut Report<T>) {
    let graph = plan.graph;
    let chip = plan.code.chip;
    for at in graph.order().iter().flat_map(|&block| graph.blocks()[block].range.clone()) {
        let unit = plan.code.of(at).unit;
        let least = if chip.draining.has(unit) { MAX_STALL + 1 } else { chip.least_stall(unit) };
        if plan.given[at].cycles() < least && plan.may_change(at) {
            plan.cured[at].lengthen(least);
            let problem = &"stalls for less than this instruction always must";
            plan.report(report, Hazard { at, cause: None, register: None, problem }, &[at]);
        }
    }
    plan.adopt();
    let mut ends = alloc::vec![None; graph.indices().len()];
    for (number, block) in graph.blocks().iter().enumerate() {
        block.range.clone().next_back().into_iter().for_each(|last| ends[last] = Some(number as u32));
    }
    report.flow(graph, &mut Stalls { plan, ends, ahead: Vec::new(), lifetimes: [[None; Units::MOST]; Event::KINDS] });
    for index in graph.indices() {
        if plan.is_open(index) && !chip.unyielding.has(plan.code.of(index).unit) {
            plan.cured[index].yields |= plan.cured[index].stall >= LEAST_YIELDING_STALL;
        }
    }
    plan.adopt();
}

#[derive(Clone, Copy, PartialEq)]
enum Event {
    Read(Span),
    Write(Span),
    /// The instruction itself, which some others must keep a gap from.
    Issue,
}

impl Event {
    const KINDS: usize = 2 * File::ALL.len() + 1;

    /// A number that is the same for events that have the same tables.
    fn kind(self) -> usize {
        match self {
            Self::Issue => 0,
            Self::Read(span) => 1 + 2 * span.file() as usize,
            Self::Write(span) => 2 + 2 * span.file() as usize,
        }
    }
}

/// Something that has happened too lately for some instruction.
#[derive(Clone, Copy)]
struct Recent {
    event: Event,
    unit: Unit,
    guard: Option<Guard>,
    origin: u32,
    /// The least cycles since, and those after which it matters to nothing.
    age: u8,
    lifetime: u8,
}

#[derive(Clone, Default)]
struct History(Vec<Recent>);

impl Join for History {
    fn join(&mut self, other: &Self) -> bool {
        let mut has_grown = false;
        for new in &other.0 {
            match self.0.iter_mut().find(|it| (it.event, it.unit, it.guard) == (new.event, new.unit, new.guard)) {
                Some(known) if known.age <= new.age => continue,
                Some(known) => *known = *new,
                None => self.0.push(*new),
            }
            has_grown = true;
        }
        has_grown
    }
}

/// What may follow the instruction of a step.
#[derive(Clone, Copy)]
enum Next {
    Instruction(usize),
    /// Execution leaves after this instruction.
    Exit(usize, Exit),
}

#[derive(Clone, Copy)]
struct Ahead {
    next: Next,
    /// The most cycles that the instructions in between can be made to take.
    slack: u8,
    /// Whether none of them changes a predicate.
    keeps_guards: bool,
}

/// Why an instruction must stall, and for how long.
#[derive(Clone, Copy)]
struct Need {
    stall: u8,
    next: Next,
    cause: usize,
    reason: Reason,
}

#[derive(Clone, Copy)]
enum Reason {
    Register { slot: u16, verb: &'static str, earlier: &'static str, distance: u8 },
    Gap(u8),
    Scoreboard,
}

struct Stalls<'p, 'a, 'm, T: Processor> {
    plan: &'p mut Plan<'a, 'm, T>,
    /// For the last instruction of each block, that block.
    ends: Vec<Option<u32>>,
    ahead: Vec<Ahead>,
    /// For each [kind](Event::kind) of event and each unit, once it has been asked for.
    lifetimes: [[Option<u8>; Units::MOST]; Event::KINDS],
}

fn latencies(tables: &Tables, span: Span) -> Option<&Latencies> {
    match span.file() {
        File::Registers => Some(&tables.registers),
        File::UniformRegisters => Some(&tables.uniform_registers),
        File::Predicates => Some(&tables.predicates),
        File::UniformPredicates => Some(&tables.uniform_predicates),
        File::ConvergenceBarriers => Some(&tables.convergence_barriers),
        File::Orders => None,
    }
}

/// The rows for what follows an event, if that is a write or else a read.
fn table(tables: &Tables, event: Event, is_write: bool) -> Distances {
    match event {
        Event::Read(span) => latencies(tables, span).filter(|_| is_write).map_or(&[], |it| it.read_to_write),
        Event::Write(span) if is_write => latencies(tables, span).map_or(&[], |it| it.write_to_write),
        Event::Write(span) => latencies(tables, span).map_or(&[], |it| it.write_to_read),
        Event::Issue => &[],
    }
}

/// The chip's own rows, and then the common ones.
fn tables(chip: &Timings, event: Event, is_write: bool) -> [Distances; 2] {
    match event {
        Event::Issue => [chip.gaps, &[]],
        _ => [&chip.own, &COMMON].map(|tables| table(tables, event, is_write)),
    }
}

impl<T: Processor> Stalls<'_, '_, '_, T> {
    fn record(&mut self, history: &mut History, index: usize) {
        let code = self.plan.code;
        let summary = code.of(index);
        let uses = || code.uses(index).iter().filter(|used| used.part == Part::Both);
        // A write that has kept its distance stands for all that came before it.
        for used in uses().filter(|used| used.replaces) {
            history.0.retain(|it| !matches!(it.event, Event::Read(old) | Event::Write(old) if used.span.contains(old)));
        }
        let accesses = uses().filter(|used| !used.is_late || code.chip.redirected.has(used.unit));
        let events =
            accesses.map(|it| (if it.is_write { Event::Write(it.span) } else { Event::Read(it.span) }, it.unit));
        for (event, unit) in events.chain([(Event::Issue, summary.unit)]) {
            let longest = |is_write: bool| timings::longest(&tables(code.chip, event, is_write), unit);
            let lifetime =
                *self.lifetimes[event.kind()][unit as usize].get_or_insert_with(|| longest(false).max(longest(true)));
            if lifetime > self.plan.given[index].cycles() {
                history.0.push(Recent { event, unit, guard: summary.guard, origin: index as u32, age: 0, lifetime });
            }
        }
        for used in uses().filter(|used| used.changes_guards()) {
            history.0.iter_mut().for_each(|it| it.guard = it.guard.filter(|guard| !guard.is_in(used.span)));
        }
    }

    /// Notes what may come right after an instruction, out of `budget`.
    fn look_past(&mut self, index: usize, slack: u8, keeps_guards: bool, budget: &mut usize) {
        let graph = self.plan.graph;
        let mut add = |next: Next| self.ahead.push(Ahead { next, slack, keeps_guards });
        let Some(block) = self.ends[index].map(|block| block as usize) else {
            return add(Next::Instruction(index + 1));
        };
        graph.blocks()[block].exit.into_iter().for_each(|exit| add(Next::Exit(index, exit)));
        for edge in graph.successors(block).iter().filter(|edge| edge.way != Way::Over) {
            let is_return = graph.blocks()[edge.to].range.is_empty();
            let edges = if is_return { graph.successors(edge.to) } else { core::slice::from_ref(edge) };
            let is_tangled = is_return && edges.len() * graph.predecessors(edge.to).len() > MAX_RETURNS;
            let Some(left) = budget.checked_sub(edges.len()).filter(|_| !is_tangled) else {
                return add(Next::Exit(index, Exit::Unknown));
            };
            *budget = left;
            edges.iter().for_each(|edge| add(Next::Instruction(graph.blocks()[edge.to].range.start)));
        }
    }

    /// The longest distance that something which may follow must keep from an event.
    fn distance(&self, recent: &Recent, ahead: &Ahead) -> Option<(u8, Reason)> {
        let code = self.plan.code;
        let to = |unit: Unit, is_write: bool| {
            let shortcuts = table(&self.plan.liberties.shortcuts, recent.event, is_write);
            let [own, common] = tables(code.chip, recent.event, is_write);
            timings::distance(&[shortcuts, own, common], recent.unit, unit).unwrap_or(0)
        };
        let (span, earlier) = match (recent.event, ahead.next) {
            (_, Next::Exit(_, exit)) if !self.plan.must_finish(recent.origin as usize, Some(exit)) => return None,
            (Event::Issue, Next::Exit(..)) => return Some((recent.lifetime, Reason::Gap(recent.lifetime))),
            (Event::Issue, Next::Instruction(next)) => {
                let gap = to(code.of(next).unit, false);
                return Some((gap, Reason::Gap(gap)));
            }
            (Event::Read(span), _) => (span, "read"),
            (Event::Write(span), _) => (span, "write"),
        };
        let reason = |slot: u16, verb: &'static str, distance: u8| {
            (distance, Reason::Register { slot, verb, earlier, distance })
        };
        let Next::Instruction(next) = ahead.next else {
            let distance = to(Unit::OtherVariable, false).max(to(Unit::OtherVariable, true));
            return Some(reason(span.first, "leaves for code that may use", distance));
        };
        let is_excluded = || ahead.keeps_guards && Guard::exclude(span.file(), [recent.guard, code.of(next).guard]);
        let uses = code.uses(next).iter().filter(|used| used.span.overlaps(span) && !is_excluded());
        uses.map(|used| reason(span.first.max(used.span.first), used.verb(), to(used.unit, used.is_write)))
            .max_by_key(|(distance, _)| *distance)
    }

    /// The longest stall that anything after an instruction needs of it, if that is more than it has.
    fn need(&mut self, history: &History, index: usize) -> Option<Need> {
        let code = self.plan.code;
        let own = self.plan.given[index];
        let mut most = own.cycles();
        let mut need = None;
        let longest = history.0.iter().map(|it| it.lifetime.saturating_sub(it.age)).max().unwrap_or(0);
        let is_ours = self.plan.goal != Goal::Check && self.plan.may_change(index);
        let is_late = is_ours && code.chip.late_setters.has(code.of(index).unit);
        let delay = if own.sets() == 0 { 0 } else { code.chip.scoreboard_delay + u8::from(is_late) };
        if longest.max(delay) <= most {
            return None;
        }
        self.look_past(index, 0, true, &mut { usize::MAX });
        let mut budget = MAX_AHEAD;
        while let Some(ahead) = self.ahead.pop() {
            let mut note = |cycles: u8, cause: usize, reason: Reason| {
                let stall = cycles.saturating_sub(ahead.slack);
                if stall > most {
                    (most, need) = (stall, Some(Need { stall, next: ahead.next, cause, reason }));
                }
            };
            for recent in &history.0 {
                if let Some((distance, reason)) = self.distance(recent, &ahead) {
                    note(distance.saturating_sub(recent.age), recent.origin as usize, reason);
                }
            }
            let Next::Instruction(next) = ahead.next else { continue };
            // ptxas leaves no delay before a `DEPBAR`, so only what we place has one.
            let empties = if self.plan.is_open(index) { code.of(next).empties } else { 0 };
            if own.sets() & (self.plan.given[next].wait | empties) != 0 {
                note(delay, index, Reason::Scoreboard);
            } else if is_late {
                // The instruction after the next may wait.
                note(delay.saturating_sub(1), index, Reason::Scoreboard);
            }
            let stated = self.plan.given[next].cycles();
            let slack = ahead.slack + if self.plan.may_change(next) { stated.max(MAX_STALL) } else { stated };
            if longest.saturating_sub(slack) > most {
                let keeps_guards = ahead.keeps_guards && !code.uses(next).iter().any(Use::changes_guards);
                self.look_past(next, slack, keeps_guards, &mut budget);
            }
        }
        need
    }

    fn describe(&self, index: usize, Need { next, cause, reason, .. }: Need, report: &mut Report<T>) {
        let (Next::Instruction(at) | Next::Exit(at, _)) = next;
        let mut say = |register: Option<RegisterRange>, problem| {
            self.plan.report(report, Hazard { at, cause: Some(cause), register, problem }, &[index]);
        };
        match reason {
            Reason::Register { slot, verb, earlier, distance } => {
                let Some(register) = register::<T>(slot) else { return };
                say(
                    Some(register),
                    &format_args!("{verb} `{register}` less than {distance} cycles after a {earlier} of it"),
                );
            }
            Reason::Gap(gap) => say(None, &format_args!("comes less than the {gap} cycles that it must after another")),
            Reason::Scoreboard => say(None, &"waits for a scoreboard before that has become busy"),
        }
    }
}

impl<T: Processor> Transfer<T> for Stalls<'_, '_, '_, T> {
    type State = History;

    fn start(&mut self, _: usize, _: Root) -> History {
        History::default()
    }

    fn step(&mut self, history: &mut History, index: usize, _: Option<Exit>, report: &mut Report<T>) {
        self.record(history, index);
        let mut schedule = self.plan.given[index];
        if self.plan.may_change(index)
            && let Some(need) = self.need(history, index)
        {
            schedule.lengthen(need.stall);
            if report.is_live() {
                self.plan.cured[index].lengthen(need.stall);
                self.describe(index, need, report);
            }
        }
        history.0.retain_mut(|recent| {
            recent.age += schedule.cycles();
            // One that has just run out stays for a step, so that a finding's path can be traced.
            recent.age <= recent.lifetime
        });
    }

    fn remembers(&self, history: &History, cause: usize, _: Option<RegisterRange>) -> bool {
        history.0.iter().any(|recent| recent.origin as usize == cause)
    }
}
