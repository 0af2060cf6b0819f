//! Where the jumps and calls through registers go, as far as `s_getpc_b64` sequences show it.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::format;
use alloc::vec::Vec;

use isa_core::module::{Aim, Evaluator, Fixup, Module, Place, Section, Side, Slot, Term};
use isa_core::{Flow, Instruction};
use isa_kernel::follow::{Follower, all_instructions, data_ranges};
use isa_kernel::source::is_debug;

use super::Processor;
use super::getpc::{self, Addend, Sequence};
use super::relocation::GOTPCREL32_LO;
use super::starts::Starts;
use super::survey::Spot;
use crate::{Queue, property};

/// What a pair of registers holds.
#[derive(Clone, Copy, PartialEq)]
enum Value {
    /// An offset in the same section.
    Offset(usize),
    /// The same, with `scc` in its lowest bit.
    OffsetAndScc(usize),
    Function,
    /// The address of an entry of the global offset table.
    TableEntry,
}

/// A pair, by its first register, and its value after the instruction at an offset.
#[derive(Clone, Copy)]
struct Held {
    pair: u32,
    from: usize,
    value: Value,
}

#[derive(Debug, Default)]
pub(crate) struct Jumps {
    destinations: BTreeMap<Spot, usize>,
    tail_calls: BTreeSet<Spot>,
    /// The places in code whose address is taken, and that no symbol makes a function.
    entries: BTreeSet<Spot>,
    has_unknown_call: bool,
    /// The sections with an `s_getpc_b64` that would pin them.
    lost: BTreeSet<usize>,
}

/// The offsets that branches go to.
fn branch_targets<T: Processor>(code: &[(usize, Instruction<T>)]) -> BTreeSet<usize> {
    code.iter().flat_map(|(at, it)| it.targets().filter_map(|by| at.checked_add_signed(by as isize))).collect()
}

/// The offset that a sequence's bits give, if that is in its section.
fn plain_target(section: &Section, start: usize, sequence: &Sequence) -> Option<usize> {
    (start + 4).checked_add_signed(sequence.distance().try_into().ok()?).filter(|&target| target <= section.size())
}

fn fixup_of(section: &Section, addend: Addend) -> Option<&Fixup> {
    let Addend::Literal { offset, .. } = addend else { return None };
    section.fixups_at(offset).first()
}

impl Jumps {
    pub fn of<T: Processor>(module: &Module, starts: &Starts) -> Self {
        let mut jumps = Self::default();
        let mut evaluator = Evaluator::new(module);
        for (index, (section, data)) in module.sections.iter().zip(data_ranges(module)).enumerate() {
            if section.is_code() {
                let mut edges = Vec::from_iter(starts.in_section(index));
                edges.sort_unstable();
                jumps.walk::<T>(module, starts, index, &all_instructions(&section.bytes, edges, &data), &mut evaluator);
            }
            let is_loaded = section.flags & Section::LOADED != 0 && !is_debug(section);
            let pointers =
                section.fixups.iter().filter(|it| is_loaded && matches!(it.slot, Slot::Data(_) | Slot::Relocation(_)));
            let places = pointers.filter_map(|it| module.place(evaluator.value(&it.aim.to_expression()).ok()?.plus?));
            jumps.entries.extend(places.map(|place| (place.section, place.offset)));
        }
        let is_open = jumps.has_unknown_call;
        jumps.entries.retain(|&spot| is_open && !starts.is_function(spot) && starts.kernel(spot.0, spot.1).is_none());
        jumps
    }

    /// Where the jump or call at an offset goes, unless that is not known or is a function of its own.
    pub fn destination(&self, section: usize, offset: usize) -> Option<usize> {
        self.destinations.get(&(section, offset)).copied()
    }

    /// Whether the jump at an offset goes to the start of a function.
    pub fn is_tail_call(&self, section: usize, offset: usize) -> bool {
        self.tail_calls.contains(&(section, offset))
    }

    /// Whether a call that is not followed may go to an offset.
    pub fn is_entry(&self, section: usize, offset: usize) -> bool {
        self.entries.contains(&(section, offset))
    }

    /// Whether the addresses that a section computes can move with its code.
    pub fn are_followed(&self, section: usize) -> bool {
        !self.lost.contains(&section)
    }

    fn walk<T: Processor>(
        &mut self,
        module: &Module,
        starts: &Starts,
        section: usize,
        code: &[(usize, Instruction<T>)],
        evaluator: &mut Evaluator<'_>,
    ) {
        let entered = core::cell::LazyCell::new(|| branch_targets(code));
        let is_entered = |offset: usize| entered.contains(&offset) || starts.is_function((section, offset));
        let mut held = Vec::<Held>::new();
        // The targets of sequences, each with the offset of its last addition. One that only serves a jump goes again.
        let mut taken = BTreeMap::new();
        for (index, &(offset, instruction)) in code.iter().enumerate() {
            let flow = instruction.flow();
            if !held.is_empty() && is_entered(offset) {
                held.clear();
            }
            if matches!(flow, Flow::Call | Flow::Jump) && instruction.targets().next().is_none() {
                let [_, source, _] = getpc::operands(&instruction);
                match held.iter().find(|it| it.pair == source && it.from < offset) {
                    Some(&Held { value: Value::Offset(target), from, .. }) => {
                        self.destinations.insert((section, offset), target);
                        if flow == Flow::Jump {
                            taken.remove(&from);
                        }
                    }
                    Some(Held { value: Value::Function, .. }) => _ = self.tail_calls.insert((section, offset)),
                    _ => self.has_unknown_call |= flow == Flow::Call,
                }
            }
            if matches!(flow, Flow::Next | Flow::Branch) {
                held.retain_mut(|it| it.from >= offset || it.outlives(&instruction));
            } else {
                held.clear();
            }
            if !getpc::starts(&instruction) {
                continue;
            }
            let sequence = getpc::sequence(&code[index..], is_entered);
            if sequence.as_ref().and_then(|it| anchoring(module, section, offset, it)).is_none() {
                self.lost.insert(section);
            }
            if let Some(sequence) = sequence {
                let (place, value) = aim(module, starts, (section, offset), &sequence, evaluator);
                taken.extend(place.map(|place| (sequence.last, place)));
                held.extend(value.map(|value| Held { pair: sequence.register, from: sequence.last, value }));
            }
        }
        self.entries.extend(taken.into_values());
    }
}

impl Held {
    /// Whether anything is known after an instruction, which may have changed what that is.
    fn outlives<T: Processor>(&mut self, instruction: &Instruction<T>) -> bool {
        let is_it = |registers| getpc::scalars(registers) == (self.pair..self.pair + 2);
        match self.value {
            Value::OffsetAndScc(target) if getpc::clears_lowest_bit(instruction, self.pair) => {
                self.value = Value::Offset(target);
                true
            }
            Value::TableEntry
                if instruction.property(property::QUEUE) == Some(Queue::Scalar) && instruction.reads().any(is_it) =>
            {
                let loaded = instruction.writes().next().map(getpc::scalars).filter(|it| it.len() == 2);
                loaded.map(|it| (self.pair, self.value) = (it.start, Value::Function)).is_some()
            }
            _ => {
                let mut is_kept = true;
                instruction.visit_accesses(|access| {
                    let written = getpc::scalars(access.registers);
                    let end = if access.count_is_known || written.is_empty() { written.end } else { u32::MAX };
                    is_kept &=
                        access.role == isa_core::Role::Read || end <= self.pair || self.pair + 2 <= written.start;
                });
                is_kept
            }
        }
    }
}

/// The place that a sequence names, and what its pair then holds.
fn aim(
    module: &Module,
    starts: &Starts,
    (section, start): Spot,
    sequence: &Sequence,
    evaluator: &mut Evaluator<'_>,
) -> (Option<Spot>, Option<Value>) {
    let own = &module.sections[section];
    let symbolic = fixup_of(own, sequence.low).and_then(|fixup| evaluator.value(&fixup.aim.to_expression()).ok());
    let is_foreign = |label| module.place(label).is_none_or(|place| place.section != section);
    // The bits have their value unless a linker gives it.
    let linked = symbolic.filter(|it| it.relocation.is_some() || it.plus.into_iter().chain(it.minus).any(is_foreign));
    let spot = match linked {
        Some(value) if value.relocation == Some(GOTPCREL32_LO) => return (None, Some(Value::TableEntry)),
        Some(value) => match value.plus.map(|label| module.place(label)) {
            Some(None) => return (None, Some(Value::Function)),
            place => place.flatten().map(|Place { section, offset, .. }| (section, offset)),
        },
        None => plain_target(own, start, sequence).map(|offset| (section, offset)),
    };
    let value = spot.and_then(|spot| match spot {
        _ if sequence.adds_scc => linked.is_none().then_some(Value::OffsetAndScc(spot.1)),
        _ if starts.is_function(spot) => Some(Value::Function),
        _ if module.sections[spot.0].name == ".got" => Some(Value::TableEntry),
        _ => linked.is_none().then_some(Value::Offset(spot.1)),
    });
    (spot, value)
}

/// What the literals of a sequence need so that they stay right when code moves.
enum Anchoring {
    Nothing,
    /// Their distance from the `s_getpc_b64`: they are counted from themselves, with a constant for that.
    Way,
    /// A label for the offset that they give as plain numbers.
    Label(usize),
}

fn anchoring(module: &Module, section: usize, start: usize, sequence: &Sequence) -> Option<Anchoring> {
    let own = &module.sections[section];
    let Some(fixup) = fixup_of(own, sequence.low) else {
        let is_plain = matches!(sequence.low, Addend::Literal { .. }) && fixup_of(own, sequence.high).is_none();
        return plain_target(own, start, sequence).filter(|_| is_plain).map(Anchoring::Label);
    };
    let expression = fixup.aim.to_expression();
    let is_origin = |place: Place| {
        let offset = if place.side == Side::Instruction { start } else { start + 4 };
        (place.section, place.offset) == (section, offset)
    };
    if expression.labels().filter_map(|label| module.place(label)).any(is_origin) {
        return Some(Anchoring::Nothing);
    }
    let is_relative = matches!(fixup.slot, Slot::Literal { is_relative: true, .. })
        || expression.terms().iter().any(|term| matches!(term, Term::Relocated(_)));
    (is_relative && expression.labels().count() == 1 && !sequence.subtracts).then_some(Anchoring::Way)
}

/// Makes every sequence of a section's `code` move with it, or pins the section.
pub(crate) fn follow<T: Processor>(follower: &mut Follower<'_>, section: usize, code: &[(usize, Instruction<T>)]) {
    let entered = core::cell::LazyCell::new(|| branch_targets(code));
    let mut plain = Vec::new();
    for (index, &(start, _)) in code.iter().enumerate().filter(|(_, (_, it))| getpc::starts(it)) {
        let sequence = getpc::sequence(&code[index..], |offset| entered.contains(&offset));
        let is_inside = |target: usize| {
            code[..code.partition_point(|(at, _)| *at < target)].last().is_some_and(|(at, it)| at + it.size() > target)
        };
        match sequence.and_then(|it| Some((anchoring(follower.module, section, start, &it)?, it))) {
            Some((Anchoring::Nothing, _)) => {}
            Some((Anchoring::Way, sequence)) => {
                [sequence.low, sequence.high].into_iter().for_each(|addend| add_way(follower, section, start, addend));
            }
            Some((Anchoring::Label(target), sequence)) if !is_inside(target) => plain.push((start, sequence, target)),
            _ => follower
                .pin(section, || format!("the address that `s_getpc_b64` gives at {start:#x} cannot be followed")),
        }
    }
    // New fixups are out of order, so none is looked for after the first.
    for (start, sequence, target) in plain {
        let target = follower.label(section, target, Side::Start);
        sequence.hold(follower, section, start, target.into());
    }
}

fn add_way(follower: &mut Follower<'_>, section: usize, start: usize, addend: Addend) {
    let Addend::Literal { offset, .. } = addend else { return };
    let [origin, own] = [start, offset].map(|at| follower.label(section, at, Side::Instruction));
    let fixups = &mut follower.module.sections[section].fixups;
    let first = fixups.partition_point(|fixup| fixup.offset < offset);
    if let Some(fixup) = fixups.get_mut(first).filter(|fixup| fixup.offset == offset) {
        let way = isa_core::module::Expression::from(own) - origin - (offset - start) as i64;
        fixup.aim = Aim::from(fixup.aim.to_expression() + way);
    }
}
