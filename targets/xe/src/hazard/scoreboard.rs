//! The one transfer function that checks SWSB and places it.

use core::fmt;

use isa_core::{Flow, RegisterRange};
use isa_kernel::graph::{Edge, Exit, Join, Root, Way};
use isa_kernel::hazard::{Hazard, Transfer};

use super::cure::{self, Cure, Lack};
use super::footprint::{self, Conflict};
use super::pipes::{Debt, Pipes};
use super::summary::{Listing, PipeSet, Runs};
use super::tokens::Tokens;
use super::waits::Distance;
use super::{Graph, Report, Rigor};
use crate::{Divergence, Field, XeHpg, property};

/// The bytes of a compacted instruction.
const COMPACT: usize = 8;

#[derive(Clone, Debug, Default)]
pub struct State {
    pipes: Pipes,
    tokens: Tokens,
}

impl Join for State {
    fn join(&mut self, other: &Self) -> bool {
        self.pipes.join(&other.pipes) | self.tokens.join(&other.tokens)
    }
}

/// The first reason for which an instruction comes too early.
#[derive(Clone, Copy)]
enum Reason {
    Conflict(Conflict),
    /// Code that we do not see comes next.
    Leaves(Conflict),
    Special,
    Owes(Debt),
    NoToken,
}

/// A reason in words, with its register.
struct Problem(Reason, Option<RegisterRange>);

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let register: &dyn fmt::Display = self.1.as_ref().map_or(&"a register", |register| register);
        let done = |conflict: Conflict| if conflict.earlier_writes { "written" } else { "read" };
        match self.0 {
            Reason::Conflict(conflict) => {
                let does = if conflict.later_writes { "writes" } else { "reads" };
                write!(f, "{does} `{register}` before an earlier instruction has {} it", done(conflict))
            }
            Reason::Leaves(conflict) => {
                write!(f, "goes to unknown code before an earlier instruction has {} `{register}`", done(conflict))
            }
            Reason::Special => f.write_str("uses a control, state or mask register, and does not wait for all pipes"),
            Reason::Owes(_) => {
                f.write_str("follows a use of a control, state or mask register, and does not wait for all pipes")
            }
            Reason::NoToken => f.write_str("runs out of order and takes no token, so nothing can wait for it"),
        }
    }
}

/// Which channels an edge is for.
#[derive(PartialEq)]
enum Channels {
    /// Some of those that were on.
    Same,
    Others,
    /// The thread cannot go there.
    None,
}

pub struct Scoreboard<'a, 'm> {
    graph: &'a Graph<'m>,
    listing: &'a Listing,
    rigor: Rigor,
    /// The offset from which on no padding needs whole instructions.
    compact_from: usize,
}

impl<'a, 'm> Scoreboard<'a, 'm> {
    pub fn new(graph: &'a Graph<'m>, listing: &'a Listing, rigor: Rigor) -> Self {
        let paddings = &graph.module().sections[graph.section()].paddings;
        let last = paddings.iter().rfind(|padding| padding.filler.len() > COMPACT);
        Self { graph, listing, rigor, compact_from: last.map_or(0, |padding| padding.offset + padding.len) }
    }

    /// Lets what an instruction waits for finish.
    fn wait_as_written(&self, state: &mut State, index: usize) {
        let summary = self.listing.summary(index);
        let mut waits = summary.waits;
        // A message that its predicate turns off may not wait for the token that it would take.
        if let Some(token) = summary.token
            && self.rigor == Rigor::Cautious
            && self.graph.instruction(index).is_predicated()
        {
            waits.results &= !(1 << token);
        }
        state.tokens.wait(waits);
        summary.written.distance.into_iter().for_each(|distance| state.pipes.wait(distance, summary.inferred));
    }

    fn lack(&self, state: &State, index: usize, leaves: bool) -> Option<(Lack, Reason)> {
        let summary = self.listing.summary(index);
        let is_cautious = self.rigor == Rigor::Cautious;
        // Intel's assembler puts its waits for tokens between a special register's use and the wait for that.
        let debt = state.pipes.debt.filter(|_| !summary.is_idle && (is_cautious || summary.runs != Runs::Nowhere));
        let drains = (summary.drains_before || leaves && is_cautious) && !state.pipes.is_drained;
        let in_pipes = state.pipes.need(self.listing, index, self.rigor);
        let behind_tokens = if leaves {
            state.tokens.need_of_unknown_code()
        } else {
            state.tokens.need(self.listing, index, self.rigor)
        };
        let reason = (behind_tokens.conflict.map(if leaves { Reason::Leaves } else { Reason::Conflict }))
            .or(in_pipes.map(|(_, conflict)| Reason::Conflict(conflict)))
            .or(debt.map(Reason::Owes))
            .or(drains.then_some(Reason::Special))
            .or(summary.lacks_its_token().then_some(Reason::NoToken))?;
        let distance = if debt.is_some() || drains { Some(Distance::DRAIN) } else { in_pipes.map(|(it, _)| it) };
        let distance = distance.map(|distance| cure::widened(distance, summary));
        Some((Lack { distance, is_urgent: debt.is_some(), tokens: behind_tokens.waits }, reason))
    }

    fn report(&self, index: usize, lack: Lack, reason: Reason, report: &mut Report) {
        let (cause, register) = match reason {
            Reason::Conflict(it) | Reason::Leaves(it) => {
                (it.cause, footprint::register(it.register, self.graph.accesses(index)))
            }
            Reason::Owes(Debt::Special(cause)) => (Some(cause as usize), None),
            _ => (None, None),
        };
        let summary = self.listing.summary(index);
        let may_compact = self.graph.offset(index) >= self.compact_from;
        let cure = Cure { index, instruction: self.graph.instruction(index), summary, may_compact };
        report
            .hazard(Hazard { at: index, cause, register, problem: &Problem(reason, register) }, || cure.changes(lack));
    }

    fn channels(&self, edge: Edge) -> Channels {
        let Some(last) = self.graph.blocks()[edge.from].range.clone().next_back() else { return Channels::Same };
        let branch = self.graph.instruction(last);
        let distance =
            || self.graph.offset(self.graph.blocks()[edge.to].range.start) as i64 - self.graph.offset(last) as i64;
        match (branch.property(property::DIVERGENCE), edge.way) {
            (Some(Divergence::Parks), Way::Next) if !branch.is_predicated() => Channels::None,
            (Some(Divergence::Parks), Way::Taken) if branch.get(Field::Uip) != Some(distance()) => Channels::Others,
            (Some(Divergence::Wakes), Way::Taken) => Channels::Others,
            _ => Channels::Same,
        }
    }
}

impl Transfer<XeHpg> for Scoreboard<'_, '_> {
    type State = State;

    /// Whatever goes to unknown code has waited for its tokens, but Intel's tools may leave the pipes busy.
    fn start(&mut self, _: usize, root: Root) -> State {
        let is_unknown = self.rigor == Rigor::Cautious && root != Root::Kernel;
        State { pipes: if is_unknown { Pipes::unknown() } else { Pipes::default() }, tokens: Tokens::default() }
    }

    fn step(&mut self, state: &mut State, index: usize, exit: Option<Exit>, report: &mut Report) {
        let is_cautious = self.rigor == Rigor::Cautious;
        let changes_function = self.listing.summary(index).changes_function;
        // A return that leaves some channels in the function goes on to the next instruction, by no edge of ours.
        let leaves = exit == Some(Exit::Unknown) || is_cautious && changes_function;
        self.wait_as_written(state, index);
        // Before a call or a return, Intel's compiler overlooks the tokens of the other arm of a branch.
        if changes_function && !is_cautious {
            state.tokens.forget_other_channels();
        }
        if let Some((lack, reason)) = self.lack(state, index, leaves) {
            if report.is_live() {
                self.report(index, lack, reason, report);
            }
            state.tokens.wait(lack.tokens);
            lack.distance.into_iter().for_each(|distance| state.pipes.wait(distance, PipeSet::default()));
        }
        state.pipes.issue(self.listing, index, self.rigor);
        state.tokens.issue(self.listing, index, self.rigor);
        // An unknown function may come back with the pipes busy.
        if is_cautious && exit == Some(Exit::Unknown) && self.graph.instruction(index).flow_if_taken() == Flow::Call {
            state.pipes = Pipes::unknown();
        }
    }

    fn cross(&mut self, state: &State, edge: Edge) -> Option<State> {
        if edge.way == Way::Over {
            return None;
        }
        if self.rigor == Rigor::Cautious {
            return Some(state.clone());
        }
        // Intel's tools count distances down the listing, and rely on a taken branch to be slow.
        let pipes = if edge.way == Way::Next { state.pipes.clone() } else { Pipes::default() };
        // Intel's compiler lets some channels read a register while a load fills it for others.
        let channels = self.channels(edge);
        let mut tokens = if channels == Channels::None { Tokens::default() } else { state.tokens.clone() };
        if channels == Channels::Others {
            tokens.change_channels();
        }
        Some(State { pipes, tokens })
    }

    fn remembers(&self, state: &State, cause: usize, _: Option<RegisterRange>) -> bool {
        state.pipes.remembers(cause) || state.tokens.remembers(cause)
    }
}
