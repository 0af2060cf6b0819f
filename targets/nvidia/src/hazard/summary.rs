//! What the passes need to know of each instruction, worked out once.

use alloc::vec::Vec;
use core::ops::Range;

use isa_core::{Access, Instruction, Register, RegisterRange, RegisterType, Role};
use isa_kernel::graph::Graph;

use super::schedule::ALL_SCOREBOARDS;
use super::timings::{Order, Timings};
use crate::Processor;
use crate::{Barrier, ConvergenceBarrier, PT, RZ, UPT, Unit, property};

/// A warpgroup's `gsb0` counts as a seventh scoreboard.
pub(super) const GROUP_SCOREBOARD: u8 = 6;
/// A [`Span`] numbers the registers of all files in one row, which has so many.
pub(super) const SLOTS: usize = 560;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum File {
    Registers,
    UniformRegisters,
    Predicates,
    UniformPredicates,
    ConvergenceBarriers,
    /// No registers, but one slot for each of the chip's orders.
    Orders,
}

impl File {
    pub const ALL: [Self; 6] = [
        Self::Registers,
        Self::UniformRegisters,
        Self::Predicates,
        Self::UniformPredicates,
        Self::ConvergenceBarriers,
        Self::Orders,
    ];
    const STARTS: [u16; 6] = [0, 256, 512, 520, 528, 544];
    /// How many registers each can have. `RZ` and its like are none.
    const SIZES: [u16; 6] = [255, 255, 7, 7, 16, 0];

    pub fn of_slot(slot: u16) -> Self {
        Self::ALL[Self::STARTS[1..].iter().take_while(|&&start| start <= slot).count()]
    }

    pub fn start(self) -> u16 {
        Self::STARTS[self as usize]
    }

    /// Whether each thread has its own, so that a guard decides for it alone.
    pub fn is_private(self) -> bool {
        matches!(self, Self::Registers | Self::Predicates)
    }
}

/// Some registers of one file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Span {
    pub first: u16,
    pub end: u16,
}

impl Span {
    pub fn one(slot: u16) -> Self {
        Self { first: slot, end: slot + 1 }
    }

    /// A word may decode although its registers run past the end of their file.
    pub fn of(registers: RegisterRange) -> Self {
        let shared = [
            (RZ.range(), File::Registers),
            (PT.range(), File::Predicates),
            (UPT.range(), File::UniformPredicates),
            (<ConvergenceBarrier>::FIRST, File::ConvergenceBarriers),
        ];
        let file = shared.into_iter().find(|(sample, _)| sample.shares_file(registers));
        let file = file.map_or(File::UniformRegisters, |(_, file)| file);
        let slot = |index: u32| file.start() + File::SIZES[file as usize].min(index as u16);
        Self { first: slot(registers.index()), end: slot(registers.index() + registers.count()) }
    }

    pub fn slots(self) -> Range<u16> {
        self.first..self.end
    }

    pub fn file(self) -> File {
        File::of_slot(self.first)
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.first < other.end && other.first < self.end
    }

    pub fn contains(self, other: Self) -> bool {
        self.first <= other.first && other.end <= self.end
    }
}

/// The register of a slot.
pub(super) fn register<T: Processor>(slot: u16) -> Option<RegisterRange> {
    let file = File::of_slot(slot);
    let index = u32::from(slot - file.start());
    match file {
        File::Registers => crate::Reg::new(index).ok().map(Register::range),
        File::UniformRegisters => T::uniform(index).ok(),
        File::Predicates => crate::Pred::new(index).ok().map(Register::range),
        File::UniformPredicates => crate::UPred::new(index).ok().map(Register::range),
        File::ConvergenceBarriers => ConvergenceBarrier::new(index).ok().map(Register::range),
        File::Orders => None,
    }
}

/// The predicate under which an instruction runs, while that keeps its value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Guard {
    slot: u16,
    is_inverse: bool,
}

impl Guard {
    /// Whether only one of two instructions can touch a register of this file.
    pub fn exclude(file: File, guards: [Option<Self>; 2]) -> bool {
        let [Some(first), Some(second)] = guards else { return false };
        let is_decisive = file.is_private() || !File::of_slot(first.slot).is_private();
        first.slot == second.slot && first.is_inverse != second.is_inverse && is_decisive
    }

    pub fn is_in(self, span: Span) -> bool {
        span.slots().contains(&self.slot)
    }
}

/// How a [`Use`] takes part in dependencies.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Part {
    /// It depends on earlier uses, and later ones depend on it.
    Both,
    /// It only depends on earlier ones.
    Follows,
    /// Only later ones depend on it.
    Leads,
}

/// One use of registers, or of an order's slot.
#[derive(Clone, Copy)]
pub(super) struct Use {
    pub span: Span,
    /// That of its instruction, or of the part of it that has these registers.
    pub unit: Unit,
    pub is_write: bool,
    /// Whether nothing of the old value stays.
    pub replaces: bool,
    /// Whether it happens at a time that only a scoreboard tells.
    pub is_late: bool,
    /// Whether it is the matrix that a warpgroup's product adds to.
    pub accumulates: bool,
    pub part: Part,
}

impl Use {
    /// One that no other may be under way with.
    fn following(span: Span, unit: Unit) -> Self {
        Self { span, unit, is_write: true, replaces: false, is_late: false, accumulates: false, part: Part::Follows }
    }

    /// The barrier that says when it has happened.
    pub fn barrier(&self) -> Barrier {
        if self.is_write { Barrier::Write } else { Barrier::Read }
    }

    pub fn changes_guards(&self) -> bool {
        self.is_write && matches!(self.span.file(), File::Predicates | File::UniformPredicates)
    }

    pub fn verb(&self) -> &'static str {
        if self.is_write { "writes" } else { "reads" }
    }
}

/// A wait until a scoreboard has no more than so many users.
#[derive(Clone, Copy)]
pub(super) struct Countdown {
    pub scoreboard: u8,
    pub left: u8,
}

/// One instruction.
pub(super) struct Summary {
    pub unit: Unit,
    pub guard: Option<Guard>,
    /// Whether it runs whatever the predicates are.
    pub is_certain: bool,
    /// The scoreboards that its operands wait for in full.
    pub empties: u8,
    pub countdown: Option<Countdown>,
    /// Whether it counts on [`GROUP_SCOREBOARD`].
    pub closes_products: bool,
    /// Whether it closes a group of copies, and by which barrier.
    pub closes_copies: Option<Barrier>,
    uses: Range<u32>,
}

/// All the instructions of a graph.
pub(super) struct Summaries {
    pub chip: &'static Timings,
    all: Vec<Summary>,
    uses: Vec<Use>,
}

impl Summaries {
    pub fn new<T: Processor>(graph: &Graph<'_, T>) -> Self {
        let count = graph.indices().len();
        let mut summaries =
            Self { chip: T::TRAITS.timings, all: Vec::with_capacity(count), uses: Vec::with_capacity(4 * count) };
        graph.indices().for_each(|index| summaries.add(graph, index));
        summaries
    }

    pub fn all(&self) -> &[Summary] {
        &self.all
    }

    pub fn of(&self, index: usize) -> &Summary {
        &self.all[index]
    }

    pub fn uses(&self, index: usize) -> &[Use] {
        let Range { start, end } = self.all[index].uses;
        &self.uses[start as usize..end as usize]
    }

    /// The order that a slot stands for.
    pub fn order(&self, slot: u16) -> Option<&'static Order> {
        self.chip.orders.get(usize::from(slot.checked_sub(File::Orders.start())?))
    }

    fn add<T: Processor>(&mut self, graph: &Graph<'_, T>, index: usize) {
        let instruction = graph.instruction(index);
        let unit = unit_of(&instruction);
        let start = self.uses.len() as u32;
        let mut guard = None;
        for access in graph.accesses(index) {
            if access.is_of(T::FIELDS.guard) {
                let is_inverse = instruction.get_part(&[T::FIELDS.guard, T::FIELDS.not]) == Some(true);
                guard = Some(Guard { slot: Span::of(access.registers).first, is_inverse });
            }
            self.add_access(&instruction, unit, access);
        }
        self.add_orders(unit);
        if unit == Unit::FewerRegisters {
            let first = instruction.get(T::FIELDS.count).unwrap_or(0).min(File::UniformRegisters.start() - 1);
            self.uses.push(Use::following(Span { first, end: File::UniformRegisters.start() }, unit));
        } else if unit == Unit::WarpgroupArrive {
            self.add_products(graph, index);
        }
        let is_certain = !instruction.is_predicated();
        let (empties, countdown) = if is_certain { operand_waits(&instruction, unit) } else { (0, None) };
        self.all.push(Summary {
            unit,
            guard,
            is_certain,
            empties,
            countdown,
            closes_products: instruction.is(property::CLOSES_PRODUCTS),
            closes_copies: instruction.property(property::CLOSES_GROUP),
            uses: start..self.uses.len() as u32,
        });
    }

    fn add_access<T: Processor>(&mut self, instruction: &Instruction<T>, unit: Unit, access: &Access) {
        let span = Span::of(access.registers);
        let is_write = access.role != Role::Read;
        let is_late = self.chip.variable.has(unit)
            && match span.file() {
                File::Registers => true,
                File::UniformRegisters => is_write || self.chip.late_uniform_readers.has(unit),
                File::Predicates | File::UniformPredicates => is_write,
                File::ConvergenceBarriers | File::Orders => false,
            };
        let accumulates = unit == Unit::Gmma && (access.is_of(T::FIELDS.c) || access.is_of(T::FIELDS.d));
        let replaces = access.role == Role::Write;
        let whole = Use { span, unit, is_write, replaces, is_late, accumulates, part: Part::Both };
        let is_pair = span.slots().len() == 2;
        let halves = |units: [Unit; 2]| {
            span.slots().zip(units).map(move |(slot, unit)| Use { span: Span::one(slot), unit, ..whole })
        };
        if access.is_of(T::FIELDS.guard) {
            self.uses.push(Use { unit: Unit::Guard, ..whole });
        } else if is_pair && span.file() == File::UniformRegisters && !is_write && names_a_buffer(instruction) {
            self.uses.push(Use { unit: Unit::UniformLoad, ..whole });
        } else if unit == Unit::Wide && is_pair && is_write {
            self.uses.extend(halves([Unit::WideLowResult, Unit::Wide]));
        } else if unit == Unit::Wide && is_pair && span.file() == File::Registers {
            self.uses.extend(halves([Unit::Fma, Unit::WideHighAddend]));
        } else if let Some(mask) =
            access.is_of(T::FIELDS.predicates).then(|| instruction.get::<u32>(T::FIELDS.b)).flatten()
        {
            let chosen = span.slots().filter(|slot| mask >> (slot - span.first) & 1 != 0);
            self.uses.extend(chosen.map(|slot| Use { span: Span::one(slot), ..whole }));
        } else {
            self.uses.push(whole);
        }
    }

    fn add_orders(&mut self, unit: Unit) {
        for (slot, order) in (File::Orders.start()..).zip(self.chip.orders) {
            let follower = Use::following(Span::one(slot), unit);
            let leader =
                Use { is_write: order.barrier == Barrier::Write, is_late: true, part: Part::Leads, ..follower };
            self.uses.extend(order.later.has(unit).then_some(follower));
            self.uses.extend(order.earlier.has(unit).then_some(leader));
        }
    }

    /// `WARPGROUP.ARRIVE` hands the registers of the products after it to the tensor cores, so they must be ready then.
    fn add_products<T: Processor>(&mut self, graph: &Graph<'_, T>, arrival: usize) {
        let later = arrival + 1..graph.blocks()[graph.block_of(arrival)].range.end;
        let units = later.map(|index| (index, unit_of(&graph.instruction(index))));
        let start = self.uses.len();
        for (index, _) in units.take_while(|it| it.1 != Unit::WarpgroupArrive).filter(|it| it.1 == Unit::Gmma) {
            for access in graph.accesses(index).iter().filter(|access| access.role == Role::Read) {
                let span = Span::of(access.registers);
                let is_new = span.file() == File::Registers && self.uses[start..].iter().all(|it| it.span != span);
                self.uses
                    .extend(is_new.then_some(Use { is_write: false, ..Use::following(span, Unit::WarpgroupArrive) }));
            }
        }
    }
}

fn unit_of<T: Processor>(instruction: &Instruction<T>) -> Unit {
    instruction.property(property::UNIT).unwrap_or(Unit::OtherVariable)
}

/// Whether it has a `cx[…]`, whose registers find a constant as those of `ULDC` do.
fn names_a_buffer<T: Processor>(instruction: &Instruction<T>) -> bool {
    let fields = T::FIELDS;
    let paths: [&[T::Field]; 3] =
        [&[fields.buffer], &[fields.b, fields.value, fields.buffer], &[fields.c, fields.value, fields.buffer]];
    paths.into_iter().any(|path| instruction.bits_of(path).is_some())
}

/// What `DEPBAR` and `WARPGROUP.DEPBAR` wait for. A count in a register may be any, and so ends nothing.
fn operand_waits<T: Processor>(instruction: &Instruction<T>, unit: Unit) -> (u8, Option<Countdown>) {
    let bits = |field: T::Field| instruction.bits_of(&[field]).map(|bits| bits as u8);
    match unit {
        Unit::Depbar => {
            let left = instruction.get(T::FIELDS.count).unwrap_or(u8::MAX);
            let countdown = bits(T::FIELDS.scoreboard).map(|scoreboard| Countdown { scoreboard, left });
            (bits(T::FIELDS.drained).unwrap_or(0) & ALL_SCOREBOARDS, countdown)
        }
        Unit::WarpgroupWait => {
            (0, T::FIELDS.pending.and_then(bits).map(|left| Countdown { scoreboard: GROUP_SCOREBOARD, left }))
        }
        _ => (0, None),
    }
}
