//! Wait states between instructions whose dependence the hardware does not see.

use alloc::vec::Vec;

use isa_core::{Instruction, Named, RegisterRange};
use isa_kernel::graph::{Change, Edge, Exit, Graph, Join, Root, Sparse, Way};
use isa_kernel::hazard::{Goal, Hazard, Report, Transfer};

use super::facts::{Filler, Link, Rule};
use super::summary::{Leaves, Step, Summary};
use super::tags::{MFMA, VALU, VCC, WRITES};
use super::uses::{Use, VCC_PAIR};
use super::words::words;
use crate::Class;
use crate::code_object::Processor;

/// The first half of a rule, which has happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Trap {
    rule: u8,
    start: u16,
    end: u16,
    /// The first instruction's opcode or passes, where the rule compares them. For `Link::Across`, 1 once
    /// the instruction in the middle has come.
    kind: u16,
}

#[derive(Clone, Copy, Debug)]
struct Left {
    /// How many wait states are still missing.
    states: u8,
    cause: u32,
}

impl Join for Left {
    fn join(&mut self, other: &Self) -> bool {
        let is_more = other.states > self.states;
        if is_more {
            *self = *other;
        }
        is_more
    }
}

type Traps = Sparse<Trap, Left>;

/// The trap for which an instruction needs the most fillers of one kind.
#[derive(Clone, Copy)]
struct Need<'a> {
    rule: &'a Rule,
    left: Left,
    /// Without one, it leaves for code that may do anything.
    used: Option<&'a Use>,
    is_finding: bool,
}

struct Spacing<'a, 'm, T: Processor> {
    graph: &'a Graph<'m, T>,
    summary: &'a Summary,
    /// Those that this code can break.
    rules: Vec<&'static Rule>,
    goal: Goal,
}

pub fn place<T: Processor>(graph: &Graph<'_, T>, summary: &Summary, report: &mut Report<T>) {
    let goal = report.goal();
    let leaves = graph.blocks().iter().any(|block| block.exit == Some(Exit::Unknown));
    let applies = |rule: &&Rule| {
        rule.first.may_match(summary.tags)
            && (leaves || rule.second.may_match(summary.tags))
            && !matches!(rule.link, Link::Across(tags) if !summary.has(tags))
            && (goal == Goal::Fix || !rule.is_advice)
    };
    let rules = Vec::from_iter(T::FACTS.chip.rules.iter().copied().flatten().filter(applies));
    if !rules.is_empty() {
        report.flow(graph, &mut Spacing { graph, summary, rules, goal });
    }
}

impl<'a, T: Processor> Spacing<'a, '_, T> {
    fn kind(&self, index: usize, rule: &Rule) -> u16 {
        match rule.link {
            Link::OtherOpcode => self.graph.instruction(index).opcode().index(),
            Link::OtherPasses => self.summary.steps[index].passes.into(),
            _ => 0,
        }
    }

    /// The use by which an instruction springs a trap.
    fn springs(&self, index: usize, trap: &Trap, rule: &Rule) -> Option<&'a Use> {
        let registers = trap.start..trap.end;
        self.summary.uses(index).iter().filter(|it| rule.second.matches(it.tags)).find(|it| match rule.link {
            Link::Overlap => it.overlaps(&registers),
            Link::Same => it.registers == registers,
            Link::Shifted => it.overlaps(&registers) && it.registers != registers,
            Link::OtherOpcode | Link::OtherPasses => it.overlaps(&registers) && self.kind(index, rule) != trap.kind,
            Link::Across(_) => it.overlaps(&registers) && trap.kind == 1,
            Link::None => true,
        })
    }

    /// What a trap asks of an instruction that goes to code that is not seen.
    ///
    /// LLVM follows no wait states through calls and returns, so only a product, which takes long, is a finding there.
    /// A fix still pads them, but for `vcc`, which no function passes on, and where that would take a move.
    fn at_exit(&self, leaves: Leaves, trap: &Trap, rule: &'a Rule, left: Left) -> Option<Need<'a>> {
        let is_finding = leaves == Leaves::Anywhere || rule.first.needs(MFMA | WRITES);
        let is_vcc = (trap.start..trap.end) == VCC_PAIR || rule.first.needs(VCC);
        let is_advised = self.goal == Goal::Fix && !is_vcc && rule.filler != Filler::Move;
        // The jump is a wait state, and so is the wait that a function starts with.
        let passed = if rule.filler == Filler::Nop { 1 + u8::from(leaves == Leaves::Call) } else { 0 };
        let left = Left { states: left.states.checked_sub(passed).filter(|&states| states != 0)?, ..left };
        (is_finding || is_advised).then_some(Need { rule, left, used: None, is_finding })
    }

    fn need(&self, traps: &Traps, index: usize, filler: Filler) -> Option<Need<'a>> {
        let step = &self.summary.steps[index];
        let of_trap = |&(trap, left): &(Trap, Left)| {
            let rule = Some(self.rules[usize::from(trap.rule)]).filter(|rule| rule.filler == filler)?;
            match rule.second.may_match(step.tags).then(|| self.springs(index, &trap, rule)).flatten() {
                Some(used) => Some(Need { rule, left, used: Some(used), is_finding: !rule.is_advice }),
                None => self.at_exit(step.leaves?, &trap, rule, left),
            }
        };
        traps.entries().iter().filter_map(of_trap).max_by_key(|need| need.left.states)
    }

    fn fillers(&self, index: usize, need: &Need<'_>) -> Vec<Change<T>> {
        let facts = &T::FACTS;
        let states = need.left.states;
        let each = match need.rule.filler {
            Filler::Nop => facts.chip.longest_nop,
            Filler::VectorNop | Filler::Move => 1,
        };
        let filler = |done: u8| match need.rule.filler {
            Filler::Nop => (facts.nop)((each.min(states - done) - 1).into()).ok(),
            Filler::VectorNop => (facts.vector_nop)().ok(),
            // The source has been waited for. So has every register in front of a jump to anywhere.
            Filler::Move => {
                let source = need.used.and_then(|used| used.named(self.graph, index));
                (facts.idle_move)(source.or_else(|| isa_core::Register::range(crate::Vgpr::<1>::at(0).ok()?).into())?)
                    .ok()
            }
        };
        (0..states).step_by(each.into()).filter_map(filler).map(|filler| Change::Insert(index, filler)).collect()
    }

    fn report(&self, index: usize, need: &Need<'_>, report: &mut Report<T>) {
        if !need.is_finding {
            return self.fillers(index, need).into_iter().for_each(|change| report.change(change));
        }
        let states = need.left.states;
        let problem = words(|f| {
            let early = words(|f| write!(f, "{states} wait state{} too soon", if states == 1 { "" } else { "s" }));
            match need.used {
                Some(_) if need.rule.link == Link::None => write!(f, "comes {early} after {}", need.rule.after),
                Some(used) => write!(f, "{} {early} after {}", used.describe(self.graph, index), need.rule.after),
                None => write!(f, "goes {early} to code that may depend on an earlier instruction"),
            }
        });
        let register = need.used.filter(|_| need.rule.link != Link::None).and_then(|it| it.named(self.graph, index));
        let hazard = Hazard { at: index, cause: Some(need.left.cause as usize), register, problem: &problem };
        report.hazard(hazard, || self.fillers(index, need));
    }

    /// Lets so many wait states go by, of an instruction that is as good as this filler.
    fn pass(&self, traps: &mut Traps, filler: Filler, states: u8) {
        traps.retain(|trap, left| {
            let counts = match self.rules[usize::from(trap.rule)].filler {
                Filler::Nop => true,
                Filler::VectorNop => filler != Filler::Nop,
                Filler::Move => filler == Filler::Move,
            };
            left.states = left.states.saturating_sub(if counts { states } else { 0 });
            left.states != 0
        });
    }

    /// The traps that an instruction arms by standing right after their first.
    fn crossed(&self, traps: &Traps, step: &Step) -> Vec<(Trap, Left)> {
        let arms = |trap: &Trap| matches!(self.rules[usize::from(trap.rule)].link, Link::Across(tags) if trap.kind == 0 && step.has(tags));
        traps
            .entries()
            .iter()
            .filter(|(trap, _)| arms(trap))
            .map(|&(trap, left)| (Trap { kind: 1, ..trap }, left))
            .collect()
    }

    fn set(&self, traps: &mut Traps, index: usize, step: &Step) {
        let uses = self.summary.uses(index);
        // Products end in order, so of two that write a register only the later matters.
        for result in uses.iter().filter(|it| it.has(MFMA) && it.has(WRITES)) {
            traps.retain(|trap, _| {
                let is_covered = result.registers.start <= trap.start && trap.end <= result.registers.end;
                let rule = self.rules[usize::from(trap.rule)];
                !(is_covered && rule.first.needs(MFMA | WRITES) && rule.link != Link::None)
            });
        }
        for (number, rule) in self.rules.iter().enumerate() {
            if !rule.first.may_match(step.tags) || !rule.passes.contains(&step.passes) {
                continue;
            }
            let states = (if rule.adds_passes { step.passes } else { 0 }).saturating_add_signed(rule.states);
            for Use { registers, .. } in uses.iter().filter(|it| states != 0 && rule.first.matches(it.tags)) {
                let kind = self.kind(index, rule);
                let trap = Trap { rule: number as u8, start: registers.start, end: registers.end, kind };
                if traps.get(trap).is_none_or(|left| left.states <= states) {
                    traps.insert(trap, Left { states, cause: index as u32 });
                }
            }
        }
    }
}

/// The wait states of an `s_nop`, whose immediate has only a few bits that count.
fn nop_states<T: Processor>(nop: &Instruction<T>) -> u8 {
    let immediate = nop.get::<u16>(T::FACTS.fields.simm16).unwrap_or(0);
    (immediate % u16::from(T::FACTS.chip.longest_nop)) as u8 + 1
}

impl<T: Processor> Transfer<T> for Spacing<'_, '_, T> {
    type State = Traps;

    fn start(&mut self, _: usize, _: Root) -> Traps {
        Traps::default()
    }

    fn step(&mut self, traps: &mut Traps, index: usize, _: Option<Exit>, report: &mut Report<T>) {
        let step = &self.summary.steps[index];
        if !traps.entries().is_empty() {
            // Each filler does the work of those after it.
            for filler in [Filler::Move, Filler::VectorNop, Filler::Nop] {
                if let Some(need) = self.need(traps, index, filler) {
                    if report.is_live() {
                        self.report(index, &need, report);
                    }
                    self.pass(traps, filler, need.left.states);
                }
            }
            let crossed = self.crossed(traps, step);
            match step.class {
                _ if step.leaves == Some(Leaves::Call) => *traps = Traps::default(),
                Some(Class::Nop) => self.pass(traps, Filler::Nop, nop_states(&self.graph.instruction(index))),
                Some(Class::VectorNop) => self.pass(traps, Filler::VectorNop, 1),
                _ => self.pass(traps, if step.has(VALU) { Filler::Move } else { Filler::Nop }, 1),
            }
            crossed.into_iter().for_each(|(trap, left)| traps.insert(trap, left));
        }
        self.set(traps, index, step);
    }

    fn cross(&mut self, traps: &Traps, edge: Edge) -> Option<Traps> {
        Some(if edge.way == Way::Over { Traps::default() } else { traps.clone() })
    }

    fn remembers(&self, traps: &Traps, cause: usize, _: Option<RegisterRange>) -> bool {
        traps.entries().iter().any(|(_, left)| left.cause as usize == cause)
    }
}
