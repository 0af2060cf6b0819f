//! The addresses in a section of code: branches, return addresses, and tables of jumps and of functions.
//!
//! `RET.REL`, `BRX` and `CALL.REL` through registers add a register to the section's start. That register's value is
//! an ordinary number somewhere before, and only a trace can tell it from other numbers.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use isa_core::module::{Expression, Padding, Side, Slot};
use isa_core::{Flow, Instruction, RegisterRange};
use isa_kernel::follow::Follower;

use super::super::file::CODE_ALIGNMENT;
use super::super::graph::{SIZE, describe};
use super::trace::{Holder, Origins, Tracer};
use super::{Jumps, after};
use crate::{Processor, property};

/// Where a function that is called through a pointer finds its return address.
const RETURN_ADDRESS: Holder = Holder::Register("Reg", 20);
/// The bank of a kernel's own constants.
const OWN_BANK: u8 = 2;
/// How many instructions around a `LEPC` are searched for its uses.
const REACH: usize = 256;
const IMMEDIATE: Slot = Slot::Literal { at: 4, is_signed: true, is_relative: false };

/// What the rest of the cubin says about a section of code.
pub(super) struct Known<'a> {
    /// The section of its own constants.
    pub(super) bank: Option<usize>,
    pub(super) jumps: &'a Jumps,
    /// Where its functions start, in order.
    pub(super) functions: &'a [usize],
}

struct Search<'a, 'm, T: Processor> {
    follower: &'a mut Follower<'m>,
    section: usize,
    known: &'a Known<'a>,
    code: &'a [Instruction<T>],
    tracer: Tracer<'a, T>,
    /// The values of immediates, by their instructions' indices.
    immediates: BTreeMap<usize, Expression>,
    /// The offsets that the bank's words hold, by their own.
    entries: BTreeMap<usize, usize>,
}

/// The error is why the section must be pinned.
pub(super) fn follow<T: Processor>(
    follower: &mut Follower<'_>,
    section: usize,
    known: &Known<'_>,
) -> Result<(), String> {
    let listed = follower.instructions::<T>(section);
    if listed.len() * SIZE != follower.module.sections[section].bytes.len() {
        return Err("some of its bytes are no instructions that we know, and may hold an address".into());
    }
    let code = Vec::from_iter(listed.iter().map(|(_, instruction)| *instruction));
    let relocated = BTreeSet::from_iter(follower.module.sections[section].fixups.iter().map(|it| it.offset / SIZE));
    let start = follower.label(section, 0, Side::End);
    let mut users = Vec::new();
    let mut obstacle = None;
    for (index, instruction) in code.iter().enumerate() {
        let slot = instruction.branch_slots().next();
        let is_absolute_jump = instruction.flow_if_taken() == Flow::Jump && slot.is_none();
        let why = match (slot, instruction.get::<RegisterRange>(T::FIELDS.base)) {
            (Some((slot, distance)), Some(base))
                if instruction.is(property::ADDS_TO_ORIGIN) && distance == -((index * SIZE) as i64) =>
            {
                if !relocated.contains(&index) {
                    follower.hold(section, index * SIZE, slot, start);
                }
                users.push((index, Holder::from(base)));
                continue;
            }
            _ if relocated.contains(&index) => continue,
            _ if instruction.is(property::ADDS_TO_ORIGIN) => "does not count from the start of the section",
            _ if instruction.is(property::READS_OWN_ADDRESS) => match absolute_return(&code, index) {
                Some(AbsoluteReturn { own, back, call }) => {
                    let here = follower.label(section, index * SIZE, Side::Instruction);
                    let end = after(follower, section, call * SIZE);
                    follower.hold(section, own * SIZE, IMMEDIATE, Expression::from(here) - start);
                    follower.hold(section, back * SIZE, IMMEDIATE, end - start);
                    continue;
                }
                None => "gives an address whose uses are not known",
            },
            _ if is_absolute_jump => "goes to an address that is not known",
            _ => continue,
        };
        obstacle.get_or_insert_with(|| format!("{} {why}", describe(&code, index)));
    }
    follower.branches(section, &listed);
    pad::<T>(follower, section);
    obstacle.map_or(Ok(()), Err)?;
    if users.is_empty() {
        return Ok(());
    }

    let tracer = Tracer::new(&code, known.jumps);
    let mut search =
        Search { follower, section, known, code: &code, tracer, immediates: BTreeMap::new(), entries: BTreeMap::new() };
    let of = |flow: Flow| Vec::from_iter(users.iter().copied().filter(|it| code[it.0].flow_if_taken() == flow));
    search.returns(&of(Flow::Return), &of(Flow::Call))?;
    of(Flow::Jump).into_iter().try_for_each(|jump| search.jump(jump))?;
    search.pointers(&of(Flow::Call))?;
    let Search { immediates, entries, .. } = search;
    for (index, value) in immediates.into_iter().filter(|(index, _)| !relocated.contains(index)) {
        follower.hold(section, index * SIZE, IMMEDIATE, value);
    }
    for (offset, target) in entries {
        let value = follower.offset(section, target, Side::Start);
        known.bank.into_iter().for_each(|bank| follower.hold(bank, offset, Slot::Data(4), value.clone()));
    }
    Ok(())
}

/// How ptxas makes a return address on sm_8x: `LEPC`, less its own offset, plus that of the call's end. These are the
/// indices of the two moves of those offsets, and of the call.
struct AbsoluteReturn {
    own: usize,
    back: usize,
    call: usize,
}

fn absolute_return<T: Processor>(code: &[Instruction<T>], lepc: usize) -> Option<AbsoluteReturn> {
    let is_plain = |index: &usize| code[*index].flow() == Flow::Next;
    let call = (lepc..code.len()).take(REACH).find(|index| !is_plain(index))?;
    let first = (0..=lepc).rev().take(REACH).take_while(is_plain).last()?;
    let only_move_of = |index: usize| {
        let is_move = |at: &usize| code[*at].property(property::TRANSFER).is_some();
        let mut moves = (first..call).filter(is_move).filter(|&at| immediate(&code[at]) == Some(index * SIZE));
        moves.next().filter(|_| moves.next().is_none())
    };
    let found = AbsoluteReturn { own: only_move_of(lepc)?, back: only_move_of(call + 1)?, call };
    (T::TRAITS.is_ampere() && code[call].flow_if_taken() == Flow::Call).then_some(found)
}

fn immediate<T: Processor>(instruction: &Instruction<T>) -> Option<usize> {
    [T::FIELDS.b, T::FIELDS.c].into_iter().find_map(|field| instruction.get::<u32>(field)).map(|number| number as usize)
}

/// ptxas pads to a line of the cache, and adds one more. The symbols' sizes cover both.
fn pad<T: Processor>(follower: &mut Follower<'_>, section: usize) {
    let section = &mut follower.module.sections[section];
    let size = section.bytes.len();
    let idle = SIZE * section.bytes.rchunks(SIZE).take_while(|word| *word == T::PADDING).count();
    let (end, idle) = idle.checked_sub(CODE_ALIGNMENT).map_or((size, 0), |idle| (size - CODE_ALIGNMENT, idle));
    let len = idle.min(CODE_ALIGNMENT - SIZE);
    if size.is_multiple_of(CODE_ALIGNMENT) && section.fixups.iter().all(|fixup| fixup.offset < end - len) {
        let filler = T::PADDING.into();
        section.paddings.push(Padding { offset: end - len, len, alignment: CODE_ALIGNMENT, filler });
    }
}

impl<T: Processor> Search<'_, '_, T> {
    fn bank(&self) -> &[u8] {
        self.known.bank.map_or(&[], |bank| &self.follower.module.sections[bank].bytes)
    }

    fn hold_target(&mut self, index: usize, target: usize) {
        let value = self.follower.offset(self.section, target, Side::Start);
        self.immediates.insert(index, value);
    }

    /// Each number that a return may go to must be the end of a call. With one caller, the callee may make it.
    fn returns(&mut self, returns: &[(usize, Holder)], calls: &[(usize, Holder)]) -> Result<(), String> {
        let uses = returns.iter().copied().chain(calls.iter().map(|(index, _)| (*index, RETURN_ADDRESS)));
        let Origins { numbers, loads } = self.tracer.origins(uses)?;
        let is_call = |index: usize| self.code.get(index).is_some_and(|it| it.flow_if_taken() == Flow::Call);
        if !loads.is_empty() {
            return Err("a return address comes from a constant bank".into());
        }
        for (index, number) in numbers {
            let call = number.checked_sub(SIZE).filter(|at| at.is_multiple_of(SIZE) && is_call(at / SIZE));
            let why = || format!("{} makes a return address that follows no call", describe(self.code, index));
            let value = after(self.follower, self.section, call.ok_or_else(why)?);
            self.immediates.insert(index, value - self.follower.label(self.section, 0, Side::End));
        }
        Ok(())
    }

    /// The table of a jump has its targets in the order of the attribute.
    fn jump(&mut self, jump: (usize, Holder)) -> Result<(), String> {
        let code = self.code;
        let unknown = |what: &str| format!("the {what} of {} cannot be found", describe(code, jump.0));
        let targets = self.known.jumps.get(&(jump.0 * SIZE)).filter(|targets| !targets.is_empty());
        let targets = targets.ok_or_else(|| unknown("targets"))?;
        let table = Vec::from_iter(targets.iter().flat_map(|&target| (target as u32).to_le_bytes()));
        let origins = self.tracer.origins([jump])?;
        self.tracer.spend(targets.len() * (origins.numbers.len() + origins.loads.len()))?;
        for (index, number) in origins.numbers {
            self.hold_target(index, targets.contains(&number).then_some(number).ok_or_else(|| unknown("targets"))?);
        }
        for (bank, offset) in origins.loads {
            let has_it = |bytes: &[u8], at: usize| bytes.get(at..).is_some_and(|rest| rest.starts_with(&table));
            let mut start = Some(offset).filter(|&at| has_it(self.bank(), at));
            if start.is_none() {
                // The index, or a relocation, has a part of the table's offset.
                self.tracer.spend(self.bank().len() / 4 * targets.len().div_ceil(16))?;
                let mut places = (0..self.bank().len()).step_by(4).filter(|&at| has_it(self.bank(), at));
                start = places.next().filter(|_| places.next().is_none());
            }
            let start = start.filter(|_| bank == OWN_BANK).ok_or_else(|| unknown("table"))?;
            self.entries.extend((start..).step_by(4).zip(targets.iter().copied()));
        }
        Ok(())
    }

    /// A pointer to a function is its offset, or an index of a table of offsets whose first entry stands for null.
    fn pointers(&mut self, calls: &[(usize, Holder)]) -> Result<(), String> {
        let Some(&(first, _)) = calls.first() else { return Ok(()) };
        let code = self.code;
        let functions = self.known.functions;
        let is_function = |offset: usize| offset != 0 && functions.binary_search(&offset).is_ok();
        let unknown = || format!("the functions that {} may call cannot be found", describe(code, first));
        let Origins { numbers, loads } = self.tracer.origins(calls.iter().copied())?;
        for &(index, number) in numbers.iter().filter(|(_, number)| *number != 0) {
            self.hold_target(index, is_function(number).then_some(number).ok_or_else(unknown)?);
        }
        let is_doubtful =
            |index: &usize| !self.immediates.contains_key(index) && immediate(&code[*index]).is_some_and(is_function);
        if let Some(index) = (0..code.len()).filter(|_| !numbers.is_empty()).find(is_doubtful) {
            return Err(format!("{} has a number that may be a function's address", describe(code, index)));
        }
        for (bank, offset) in loads {
            let words = self.bank().get(offset..).unwrap_or_default().as_chunks().0.iter();
            let words = (offset..).step_by(8).zip(words.map(|word| u64::from_le_bytes(*word) as usize));
            let is_null = |&(at, word): &(usize, usize)| at == offset && word < SIZE;
            let table = Vec::from_iter(words.skip_while(is_null).take_while(|(_, word)| is_function(*word)));
            if bank != OWN_BANK || table.is_empty() {
                return Err(unknown());
            }
            self.tracer.spend(table.len())?;
            self.entries.extend(table);
        }
        Ok(())
    }
}
