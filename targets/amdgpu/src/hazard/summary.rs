//! What the passes need of each instruction, worked out once.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::cell::RefCell;
use core::ops::Range;

use isa_core::{Access, Flow, Instruction};
use isa_kernel::graph::{Exit, Graph, Root};

use super::facts::Counts;
use super::tags::{self, *};
use super::uses::{self, Use};
use super::{FLAT_IS_GLOBAL, Hardware, indexing, waits};
use crate::code_object::Processor;
use crate::code_object::starts::Kernel;
use crate::{Class, Queue, Unit, property};

/// The pair through which a compiled function returns.
const RETURN_ADDRESS: u16 = 30;

/// One instruction.
#[derive(Clone, Debug)]
pub struct Step {
    /// Its own tags, and those of all its uses.
    pub tags: Tags,
    pub class: Option<Class>,
    pub queue: Option<Queue>,
    pub passes: u8,
    pub leaves: Option<Leaves>,
    /// Whether a call that cannot be followed may come here, although no symbol starts a function.
    pub is_entry: bool,
    is_inserted: bool,
    uses: Range<u32>,
}

/// How execution goes to code that is not seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leaves {
    /// To a function, which waits for what is under way.
    Call,
    /// As a compiled function does.
    Return,
    Anywhere,
}

impl Step {
    /// Whether it has one of these tags.
    pub fn has(&self, tags: Tags) -> bool {
        self.tags & tags != 0
    }
}

/// The instructions of a graph, by their indices.
#[derive(Debug, Default)]
pub struct Summary {
    pub steps: Vec<Step>,
    uses: Vec<Use>,
    /// The tags of all steps, which tell whether a pass has anything to do.
    pub tags: Tags,
    /// The kernel that all the code belongs to, if there is one.
    pub kernel: Option<Kernel>,
    /// Whether a memory access may be issued again after a page fault.
    pub may_replay: bool,
    /// Whether the code may run on a chip of RDNA 3.5.
    pub may_be_rdna3_5: bool,
    /// Whether instructions can be inserted.
    pub may_grow: bool,
    /// What each wait waits for, by its bytes. Code has many waits, and few that differ.
    counts: RefCell<BTreeMap<u64, Counts>>,
}

impl Summary {
    pub fn of<T: Processor>(graph: &Graph<'_, T>, hardware: &Hardware) -> Self {
        let section = graph.section();
        let has_one_root = graph.blocks()[1..].iter().all(|block| matches!(block.root, None | Some(Root::Unreached)));
        let mut summary = Self {
            kernel: hardware.starts.kernel(section, graph.offset(0)).filter(|_| has_one_root),
            may_replay: hardware.starts.may_replay,
            may_be_rdna3_5: hardware.starts.may_be_rdna3_5,
            may_grow: graph.module().sections[section].pinned.is_none() && hardware.jumps.are_followed(section),
            ..Self::default()
        };
        summary.uses.reserve(4 * graph.indices().len());
        summary.refresh(graph, hardware);
        indexing::widen(graph, &mut summary);
        summary
    }

    /// Catches up with the instructions that have been inserted.
    pub fn refresh<T: Processor>(&mut self, graph: &Graph<'_, T>, hardware: &Hardware) {
        if self.steps.len() == graph.indices().len() {
            return;
        }
        let mut known = core::mem::take(&mut self.steps).into_iter().filter(|step| !step.is_inserted);
        self.steps.reserve(graph.indices().len());
        for index in graph.indices() {
            let known = if graph.is_inserted(index) { None } else { known.next() };
            let step = known.unwrap_or_else(|| self.step(graph, index));
            let offset = graph.offset(index);
            let is_first = index == 0 || graph.offset(index - 1) != offset;
            self.tags |= step.tags;
            self.steps.push(Step { is_entry: is_first && hardware.jumps.is_entry(graph.section(), offset), ..step });
        }
        for block in graph.blocks().iter().filter(|block| block.exit == Some(Exit::Unknown)) {
            let last = block.range.end - 1;
            let is_link = |it: &Use| it.has(READS) && it.registers == (RETURN_ADDRESS..RETURN_ADDRESS + 2);
            self.steps[last].leaves = Some(match graph.instruction(last).flow() {
                Flow::Call => Leaves::Call,
                _ if hardware.jumps.is_tail_call(graph.section(), graph.offset(last)) => Leaves::Call,
                Flow::Jump if self.uses(last).iter().any(is_link) => Leaves::Return,
                _ => Leaves::Anywhere,
            });
        }
    }

    /// What the wait at an index waits for.
    pub fn counts<T: Processor>(&self, graph: &Graph<'_, T>, index: usize) -> Counts {
        let wait = graph.instruction(index);
        let bytes = wait.bytes().iter().fold(0, |all, &byte| all << 8 | u64::from(byte));
        *self.counts.borrow_mut().entry(bytes).or_insert_with(|| waits::counts(&wait))
    }

    pub fn uses(&self, index: usize) -> &[Use] {
        let Range { start, end } = self.steps[index].uses;
        &self.uses[start as usize..end as usize]
    }

    pub fn uses_mut(&mut self, index: usize) -> &mut [Use] {
        let Range { start, end } = self.steps[index].uses;
        &mut self.uses[start as usize..end as usize]
    }

    /// Whether one of its instructions has one of these tags.
    pub fn has(&self, tags: Tags) -> bool {
        self.tags & tags != 0
    }

    fn step<T: Processor>(&mut self, graph: &Graph<'_, T>, index: usize) -> Step {
        let instruction = graph.instruction(index);
        let accesses = graph.accesses(index);
        let class = instruction.property(property::CLASS);
        let is_global = || self.kernel.is_some_and(|it| !it.may_have_lds) || graph.assumes(index, &FLAT_IS_GLOBAL);
        let queue = instruction.property(property::QUEUE).map(|queue| match queue {
            Queue::FlatLoad if is_global() => Queue::Load,
            Queue::FlatStore if is_global() => Queue::Store,
            other => other,
        });
        let passes = instruction.property(property::PASSES).unwrap_or(0);
        let own = own_tags(&instruction, accesses)
            | class.map_or(0, tags::class)
            | when(queue == Some(Queue::Gds), GDS)
            | when(passes != 0, MFMA);
        let start = self.uses.len();
        uses::add(&mut self.uses, &instruction, own, accesses);
        self.uses.extend(class.and_then(|class| uses::setting(&instruction, class, own)));
        Step {
            tags: self.uses[start..].iter().fold(own, |all, it| all | it.tags),
            class,
            queue,
            passes,
            leaves: None,
            is_entry: false,
            is_inserted: graph.is_inserted(index),
            uses: start as u32..self.uses.len() as u32,
        }
    }
}

fn own_tags<T: Processor>(instruction: &Instruction<T>, accesses: &[Access]) -> Tags {
    let unit = instruction.property(property::UNIT).unwrap_or(Unit::Scalar);
    let flags = [
        (property::DPP, DPP),
        (property::MOVES_RESULT, MOVES_RESULT),
        (property::ADDRESSES_BY_M0, ADDRESSES_BY_M0),
        (property::STORES, STORES),
    ];
    let has_offset = unit == Unit::VectorMemory && accesses.iter().any(|it| it.is_of(T::FACTS.fields.soffset));
    let own = tags::unit(unit) | when(has_offset, SCALAR_OFFSET);
    flags.into_iter().fold(own, |all, (flag, tag)| all | when(instruction.is(flag), tag))
}
