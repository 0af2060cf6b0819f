//! Traces the value of a register back to the instructions that made it.

use alloc::collections::BTreeSet;
use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};

use isa_core::{Flow, Instruction, Operand, RegisterRange};

use super::super::graph::{SIZE, describe, goes_on};
use super::Jumps;
use crate::{Processor, Transfer, property};

/// The steps that all traces together may take for each instruction, which keeps their time in proportion.
const STEPS: usize = 32;
const STACK_POINTER: u32 = 1;
/// The guard `PT`, which is also the mask of a predicate's number.
const ALWAYS: u8 = 7;

/// Where 32 bits are kept.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Holder {
    /// A register of a file.
    Register(&'static str, u32),
    /// The bytes at this offset from the stack pointer.
    Stack(i32),
}

impl From<RegisterRange> for Holder {
    fn from(range: RegisterRange) -> Self {
        Self::Register(range.file(), range.index())
    }
}

/// Where a value may come from. Instructions are named by their index.
#[derive(Default)]
pub(super) struct Origins {
    /// Instructions that have it as their immediate, and the number.
    pub(super) numbers: BTreeSet<(usize, usize)>,
    /// Banks that it is loaded from, and the offset to which any index is added.
    pub(super) loads: BTreeSet<(u8, usize)>,
}

/// What is asked for: the value of a holder in front of an instruction, where that guard holds.
type Question = (usize, Holder, u8);

pub(super) struct Tracer<'a, T: Processor> {
    code: &'a [Instruction<T>],
    /// Pairs of a target and an instruction that jumps there or calls it, in order.
    arrivals: Vec<(usize, usize)>,
    steps: usize,
}

/// Bits 12 to 15.
fn guard<T: Processor>(instruction: &Instruction<T>) -> u8 {
    instruction.bytes()[1] >> 4
}

impl<'a, T: Processor> Tracer<'a, T> {
    pub(super) fn new(code: &'a [Instruction<T>], jumps: &Jumps) -> Self {
        let direct = code.iter().enumerate().filter_map(|(index, instruction)| {
            let distance = instruction.targets().next()? / SIZE as i64;
            Some((index.checked_add_signed(distance.try_into().ok()?)?, index))
        });
        let indirect = jumps.iter().flat_map(|(jump, targets)| targets.iter().map(move |it| (it / SIZE, jump / SIZE)));
        let mut arrivals = Vec::from_iter(direct.chain(indirect).filter(|(_, from)| *from < code.len()));
        arrivals.sort_unstable();
        Self { code, steps: STEPS * (code.len() + arrivals.len()), arrivals }
    }

    /// Takes steps from what is left.
    pub(super) fn spend(&mut self, steps: usize) -> Result<(), String> {
        self.steps = self.steps.checked_sub(steps).ok_or("its calls and jumps are too tangled to be traced")?;
        Ok(())
    }

    /// Where the values come from that these holders have in front of these instructions. A function is taken to
    /// keep what its caller still needs.
    pub(super) fn origins(&mut self, uses: impl IntoIterator<Item = (usize, Holder)>) -> Result<Origins, String> {
        let code = self.code;
        let mut origins = Origins::default();
        let mut open = Vec::from_iter(uses.into_iter().map(|(index, holder)| (index, holder, guard(&code[index]))));
        let mut seen = BTreeSet::<Question>::new();
        while let Some(question @ (index, holder, holds)) = open.pop() {
            if !seen.insert(question) {
                continue;
            }
            if index == 0 {
                return Err("an address that the code goes to is not made in this section".into());
            }
            let [first, end] = [index, index + 1].map(|at| self.arrivals.partition_point(|(to, _)| *to < at));
            self.spend(1 + end - first)?;
            for &(_, from) in &self.arrivals[first..end] {
                let is_call = code[from].flow_if_taken() == Flow::Call;
                open.push((from, holder, if is_call { guard(&code[from]) } else { holds }));
            }
            let before = &code[index - 1];
            // A function that only traps still has a return, and its callers make an address for that.
            let is_trap = before.flow() == Flow::End && !before.is(property::EXITS);
            if goes_on(before) || is_trap && first == end {
                let unknown = || format!("{} makes an address that cannot be traced", describe(code, index - 1));
                let sources = step(before, index - 1, holder, &mut origins).ok_or_else(unknown)?;
                // A uniform instruction's guard has the same bits, and is another predicate.
                let is_uniform = matches!(holder, Holder::Register("UReg", _));
                let may_be_kept = before.is_predicated() && (is_uniform || holds == ALWAYS || guard(before) != holds);
                let is_guard = |it: RegisterRange| it.file() == "Pred" && it.index() == u32::from(holds & ALWAYS);
                let holds = if holds != ALWAYS && before.writes().any(is_guard) { ALWAYS } else { holds };
                open.extend(sources.into_iter().chain(may_be_kept.then_some(holder)).map(|it| (index - 1, it, holds)));
            }
        }
        Ok(origins)
    }
}

/// The offset of an access to the stack.
fn stack_offset<T: Processor>(instruction: &Instruction<T>) -> Option<i32> {
    let is_plain = instruction.get::<Operand>(T::FIELDS.uniform).is_none();
    instruction.get(T::FIELDS.base).filter(|base: &RegisterRange| is_plain && base.index() == STACK_POINTER)?;
    instruction.get(T::FIELDS.offset)
}

/// Where the value that `holder` has after an instruction was in front of it. `None` if it is computed.
fn step<T: Processor>(
    instruction: &Instruction<T>,
    index: usize,
    holder: Holder,
    origins: &mut Origins,
) -> Option<Vec<Holder>> {
    let transfer = instruction.property(property::TRANSFER);
    let (file, register) = match holder {
        Holder::Register(file, register) => (file, register),
        Holder::Stack(slot) => {
            let stored = || {
                transfer.filter(|&transfer| transfer == Transfer::ToStack)?;
                let data: RegisterRange = instruction.get(T::FIELDS.data)?;
                let word = u32::try_from(slot - stack_offset(instruction)?).ok()? / 4;
                (word < data.count()).then(|| Holder::Register(data.file(), data.index() + word))
            };
            return Some(vec![stored().unwrap_or(holder)]);
        }
    };
    let has = |range: &RegisterRange| {
        range.file() == file && (range.index()..range.index() + range.count()).contains(&register)
    };
    let Some(written) = instruction.writes().find(has) else { return Some(vec![holder]) };
    let word = register - written.index();
    let operand = |field: T::Field| {
        let is_changed =
            [T::FIELDS.neg, T::FIELDS.not].iter().any(|&it| instruction.get_part(&[field, it]) == Some(true));
        instruction.get(field).filter(|_| !is_changed).map(Operand::unmarked)
    };
    let is_zero = |operand: Operand| operand == isa_core::IntoOperand::into_operand(crate::RZ);
    let fields: &[T::Field] = match transfer? {
        Transfer::FromA => &[T::FIELDS.a],
        Transfer::FromB => &[T::FIELDS.b],
        Transfer::FromEither => &[T::FIELDS.a, T::FIELDS.b],
        Transfer::FromAddend if is_zero(operand(T::FIELDS.a)?) => &[T::FIELDS.c],
        Transfer::FromBank => {
            let bank = instruction.get_part(&[T::FIELDS.constant, T::FIELDS.bank])?;
            let offset: i16 = instruction.get_part(&[T::FIELDS.constant, T::FIELDS.offset])?;
            // nvlink sets the sign of a table's offset.
            origins.loads.insert((bank, (offset & i16::MAX) as usize + 4 * word as usize));
            &[]
        }
        Transfer::FromStack => return Some(vec![Holder::Stack(stack_offset(instruction)? + 4 * word as i32)]),
        Transfer::FromAddend | Transfer::ToStack => return None,
    };
    let mut sources = Vec::new();
    for &field in fields {
        let source = operand(field)?;
        match source.as_integer() {
            Some(_) if word != 0 => return None,
            Some(number) => _ = origins.numbers.insert((index, number as u32 as usize)),
            None if is_zero(source) => _ = origins.numbers.insert((index, 0)),
            None => {
                let range = source.get::<RegisterRange>()?;
                sources.push(Holder::Register(range.file(), range.index() + word));
            }
        }
    }
    Some(sources)
}
