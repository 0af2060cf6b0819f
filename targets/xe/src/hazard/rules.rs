//! The rules of the hardware that no wait mends, and that the assemblers let through.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use isa_core::{Access, Role};

use super::footprint::GENERAL;
use super::operands::{Operands, Place, is_float, is_general};
use super::waits::Annotation;
use super::{Graph, Report, regions};
use crate::{Depth, Engine, Field, Flag, Instruction, Purpose, Test, XeHpg, property};

/// The registers of a thread, unless its kernel asks for twice as many.
const USUAL_REGISTERS: u32 = 128;

/// The message that ends a thread must lie in so many registers at the top. The next thread may get the others at once.
const LAST_REGISTERS: u32 = 16;

/// Says that a rule is broken, and how.
pub type Breaks<'a> = &'a mut dyn FnMut(bool, &'static str);

pub struct Rules<'a, 'm> {
    graph: &'a Graph<'m>,
    registers: u32,
    can_run: Vec<bool>,
    /// The registers that the chain of `dpas` so far writes.
    chain: [bool; GENERAL as usize],
}

fn general(access: &Access) -> Option<Range<u32>> {
    let registers = access.registers;
    is_general(registers).then(|| registers.index()..registers.index() + registers.count())
}

impl<'a, 'm> Rules<'a, 'm> {
    /// Code that does not say how many registers it has gets twice the usual number if it names one of those.
    pub fn new(graph: &'a Graph<'m>, registers: Option<u32>) -> Self {
        let named = || {
            let mut all = graph.indices().flat_map(|index| graph.accesses(index)).filter_map(general);
            if all.any(|registers| registers.start >= USUAL_REGISTERS) { GENERAL.into() } else { USUAL_REGISTERS }
        };
        let mut can_run = vec![false; graph.indices().len()];
        graph.order().iter().for_each(|&block| can_run[graph.blocks()[block].range.clone()].fill(true));
        Self { graph, registers: registers.unwrap_or_else(named), can_run, chain: [false; GENERAL as usize] }
    }

    /// Instructions must come in their order.
    pub fn check(&mut self, index: usize, instruction: &Instruction<XeHpg>, operands: &Operands, report: &mut Report) {
        if !self.can_run[index] {
            return;
        }
        let end = self.end(index, operands);
        if end > self.registers {
            let last = self.registers.saturating_sub(1);
            report.broken_rule(index, &format_args!("reaches register {}, and the last is {last}", end - 1));
        }
        let breaks: Breaks<'_> = &mut |is_broken, problem| {
            if is_broken {
                report.broken_rule(index, &problem);
            }
        };
        breaks(
            !operands.first_channel.is_multiple_of(operands.channels),
            "has a first channel that is no multiple of its execution size",
        );
        match operands.engine {
            Some(Engine::Alu | Engine::Math) => arithmetic(instruction, operands, breaks),
            Some(Engine::Message) => self.message(index, breaks),
            Some(Engine::Systolic) => self.systolic(index, operands, breaks),
            _ => {}
        }
        if matches!(operands.engine, Some(Engine::Alu | Engine::Control)) {
            let takes = instruction.property_of(&[Field::Swsb], property::TOKEN_USE) == Some(crate::TokenUse::Takes);
            breaks(takes, "takes a token, which only `send`, `math` and `dpas` can");
        }
    }

    /// The end of its highest general register. Its accesses stop at the last that can be named.
    fn end(&self, index: usize, operands: &Operands) -> u32 {
        let instruction = self.graph.instruction(index);
        let lengths = [Field::DstLen, Field::Src0Len, Field::Src1Len];
        let ends = operands.all().enumerate().filter_map(|(at, operand)| {
            let Place::General(first) = operand.place else { return None };
            let count = match operands.engine? {
                Engine::Alu | Engine::Math => operand.registers(operands.channels),
                Engine::Message => instruction.get(*lengths.get(at)?)?,
                // The sums have a register for each row.
                Engine::Systolic if at < 2 => instruction.get::<u32>(Field::Rows)? * operand.bytes() / 4,
                _ => return None,
            };
            Some(first + count)
        });
        ends.chain(self.graph.accesses(index).iter().filter_map(general).map(|it| it.end)).max().unwrap_or(0)
    }

    fn message(&self, index: usize, breaks: Breaks<'_>) {
        let payload = |field: Field| self.graph.accesses(index).iter().filter(|it| it.is_of(field)).find_map(general);
        let payloads = [Field::Src0, Field::Src1].map(payload);
        if let [Some(first), Some(second)] = &payloads {
            breaks(first.start < second.end && second.start < first.end, "has two payloads that overlap");
        }
        if self.graph.instruction(index).get(Field::Eot) == Some(true) {
            let is_below = |payload: &Range<u32>, top: u32| {
                top.saturating_sub(LAST_REGISTERS) <= payload.start && payload.end <= top
            };
            let is_high =
                |payload: &Range<u32>| is_below(payload, USUAL_REGISTERS) || is_below(payload, self.registers);
            breaks(
                payloads[0].is_none() || !payloads.iter().flatten().all(is_high),
                "ends the thread with a payload outside r112 to r127, or the last 16 of 256 registers",
            );
        }
    }

    fn systolic(&mut self, index: usize, operands: &Operands, breaks: Breaks<'_>) {
        let instruction = self.graph.instruction(index);
        breaks(instruction.get(Field::Depth) != Some(Depth::D8), "has a depth other than 8");
        breaks(operands.channels != 8, "has an execution size other than 8");
        let registers = |writes: bool| {
            let accesses = self.graph.accesses(index).iter().filter(move |it| (it.role != Role::Read) == writes);
            accesses.filter_map(general).flatten().map(|register| register as usize)
        };
        breaks(
            registers(false).any(|register| self.chain[register]),
            "reads the result of a `dpas` in its own `Atomic` chain, which has no token to wait for",
        );
        let next = (index + 1 < self.graph.indices().end).then(|| self.graph.instruction(index + 1));
        let goes_on = operands.is_atomic && next.is_some_and(|next| next.property(property::ENGINE) == operands.engine);
        if goes_on && Annotation::of(&instruction, operands.engine).taken().is_none() {
            registers(true).for_each(|register| self.chain[register] = true);
        } else {
            self.chain.fill(false);
        }
    }
}

fn arithmetic(instruction: &Instruction<XeHpg>, operands: &Operands, breaks: Breaks<'_>) {
    let purpose = instruction.property(property::PURPOSE);
    let has_condition = || instruction.get_part::<Test>(&[Field::Condition, Field::Test]).is_some();
    let has_predicate = || instruction.get_part::<Flag>(&[Field::Predicate, Field::Flag]).is_some();
    let needed = if purpose == Some(Purpose::Gathers) { 1 } else { operands.sources.len() };
    let later = || operands.sources().take(needed).skip(1);
    breaks(operands.sources().take(needed).any(|it| it.place == Place::Null), "has `null` as a source");
    breaks(operands.all().any(|it| it.bytes() == 8), "has a type of 64 bits, which this chip lacks");
    breaks(later().any(|it| it.bytes() == 1 && it.place != Place::Null), "has a byte as a source other than the first");
    match (purpose, operands.sources) {
        (Some(Purpose::Compares), _) => breaks(!has_condition(), "has no condition"),
        (Some(Purpose::Chooses), _) => {
            breaks(has_condition() == has_predicate(), "must have either a predicate or a condition, and not both");
        }
        (Some(Purpose::Multiplies), [Some(first), Some(second), _]) => breaks(
            !is_float(second.ty) && first.bytes() < 4 && second.bytes() == 4,
            "multiplies a narrower integer by a double word, which must be the first source",
        ),
        _ => {}
    }
    regions::check(instruction, operands, purpose, breaks);
}
