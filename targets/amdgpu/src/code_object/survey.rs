//! Counts the registers that code uses, with those of the functions that it calls.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::format;
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use isa_core::module::{Evaluator, Fixup, Module, Symbol};
use isa_core::{Flow, Instruction};
use isa_kernel::follow::{data_ranges, instructions};

use super::getpc::{self, Addend};
use super::processor::Processor;
use crate::{Class, property};

const FLAT_SCRATCH: u32 = 102;
const VCC: u32 = 106;
/// The pair through which a compiled function returns.
const RETURN_ADDRESS: u32 = 30;

/// A section, and an offset in it.
pub(crate) type Spot = (usize, usize);

/// What code shows of one register file.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Use {
    pub named: u32,
    /// The first instruction that may use more than it names, and its offset in its function.
    unsure: Option<(&'static str, usize)>,
}

impl Use {
    pub fn count(&self, file: &str, given: Option<u32>, most: u32) -> Result<u32, String> {
        match (given, self.unsure) {
            (Some(given), _) if given > most => Err(format!("the target has {most} {file} registers, not {given}")),
            _ if self.named > most => Err(format!("the code needs {} {file} registers, of {most}", self.named)),
            (Some(given), _) if given < self.named => {
                Err(format!("the code needs {} {file} registers, not {given}", self.named))
            }
            (Some(given), _) => Ok(given),
            (None, Some((mnemonic, offset))) => Err(format!(
                "`{mnemonic}` at offset {offset:#x} does not show which registers it uses, \
                 so `{file}_registers` must be given"
            )),
            (None, None) => Ok(self.named),
        }
    }

    fn with(self, other: Self) -> Self {
        Self { named: self.named.max(other.named), unsure: self.unsure.or(other.unsure) }
    }
}

/// What code shows of all files.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Usage {
    pub scalars: Use,
    pub vectors: Use,
    pub accumulators: Use,
    pub vcc: bool,
    /// Whether an instruction names `flat_scratch`.
    pub flat_scratch: bool,
    /// Whether one would read it, if its address were a private one.
    pub may_use_flat_scratch: bool,
    /// Whether it calls or jumps to code that it does not name.
    pub leaves: bool,
}

impl Usage {
    pub fn note<T: Processor>(&mut self, offset: usize, instruction: &Instruction<T>) {
        let here = || (instruction.mnemonic(), offset);
        instruction.visit_accesses(|access| {
            let index = access.registers.index();
            let file = match access.registers.file() {
                "Sgpr" => &mut self.scalars,
                "Vgpr" => &mut self.vectors,
                "Agpr" => &mut self.accumulators,
                _ => return,
            };
            if !access.count_is_known {
                file.unsure.get_or_insert_with(here);
            }
            if access.registers.is_numbered() {
                file.named = file.named.max(index + access.registers.count());
            } else {
                self.vcc |= index & !1 == VCC;
                self.flat_scratch |= index & !1 == FLAT_SCRATCH && !access.implicit;
                self.may_use_flat_scratch |= index & !1 == FLAT_SCRATCH;
            }
        });
        // A wave gets its registers in eights.
        if let Some(past) = register_past_first(instruction).filter(|past| past % 8 == 0) {
            self.vectors.named = self.vectors.named.max(past + 1);
        }
        if instruction.property(property::CLASS) == Some(Class::StartIndexing) {
            self.doubt_vectors::<T>(here());
        }
    }

    fn doubt_vectors<T: Processor>(&mut self, here: (&'static str, usize)) {
        self.vectors.unsure.get_or_insert(here);
        if T::TRAITS.has_accumulators() {
            self.accumulators.unsure.get_or_insert(here);
        }
    }

    fn call_elsewhere<T: Processor>(&mut self, here: (&'static str, usize)) {
        self.scalars.unsure.get_or_insert(here);
        self.doubt_vectors::<T>(here);
        (self.vcc, self.may_use_flat_scratch, self.leaves) = (true, true, true);
    }

    pub fn with(self, other: Self) -> Self {
        Self {
            scalars: self.scalars.with(other.scalars),
            vectors: self.vectors.with(other.vectors),
            accumulators: self.accumulators.with(other.accumulators),
            vcc: self.vcc | other.vcc,
            flat_scratch: self.flat_scratch | other.flat_scratch,
            may_use_flat_scratch: self.may_use_flat_scratch | other.may_use_flat_scratch,
            leaves: self.leaves | other.leaves,
        }
    }
}

/// The vector register after the first source, if the chip's bug makes the instruction fail without it.
pub(crate) fn register_past_first<T: Processor>(instruction: &Instruction<T>) -> Option<u32> {
    let accesses = instruction.is(property::READS_PAST_FIRST).then(|| instruction.accesses())?;
    let first = accesses.iter().find(|it| it.is_of(T::FACTS.fields.sources[0]) && it.registers.file() == "Vgpr")?;
    Some(first.registers.index() + 1)
}

/// Whether the next instruction may run after this one. Padding does not say.
pub(super) fn falls_through<T: Processor>(instruction: &Instruction<T>) -> Option<bool> {
    let is_padding = [T::PADDING, &T::TRAITS.filler(), &[0; 4]].contains(&&*instruction.bytes());
    (!is_padding).then(|| !matches!(instruction.flow(), Flow::Jump | Flow::Return | Flow::End))
}

/// One function's own usage, and the code that it names or runs into.
fn function<T: Processor>(
    module: &Module,
    evaluator: &mut Evaluator<'_>,
    (section, start): Spot,
    code: &[(usize, Instruction<T>)],
) -> (Usage, Vec<Spot>) {
    let mut usage = Usage::default();
    let mut named = Vec::new();
    // The labels of a fixup, each with its place if that is in code.
    let mut places = |fixup: &Fixup| {
        Vec::from_iter(fixup.aim.to_expression().labels().map(|label| {
            let place = module.place(evaluator.value(&label.into()).ok()?.plus?)?;
            module.sections[place.section].is_code().then_some((place.section, place.offset))
        }))
    };
    let fixups = |offset: usize| module.sections[section].fixups_at(offset);
    let mut entered = BTreeSet::<Spot>::new();
    for (offset, instruction) in code {
        let aims = Vec::from_iter(fixups(*offset).iter().flat_map(&mut places).flatten());
        // The bits of a branch are stale while it has a fixup.
        let distances = instruction.targets().filter(|_| fixups(*offset).is_empty());
        let by_number = distances.filter_map(|by| Some((section, offset.checked_add_signed(by as isize)?)));
        let aims = Vec::from_iter(aims.into_iter().chain(by_number));
        entered.extend(aims.iter().filter(|_| instruction.targets().next().is_some()));
        named.extend(aims);
    }
    // The pairs that hold the address of a function, each from an offset on.
    let mut known: Vec<(u32, usize)> = Vec::new();
    for (index, (offset, instruction)) in code.iter().enumerate() {
        usage.note(offset - start, instruction);
        let is_entered = |offset: usize| entered.contains(&(section, offset));
        if is_entered(*offset) {
            known.clear();
        }
        let flow = instruction.flow();
        if matches!(flow, Flow::Call | Flow::Jump) && instruction.targets().next().is_none() {
            let [_, source, _] = getpc::operands(instruction);
            match known.iter().any(|&(pair, from)| pair == source && from < *offset) {
                true => {}
                false if flow == Flow::Call => usage.call_elsewhere::<T>((instruction.mnemonic(), offset - start)),
                false => usage.leaves |= source != RETURN_ADDRESS,
            }
        }
        known.retain(|&(pair, from)| {
            let is_lost = |it| [pair, pair + 1].iter().any(|code| getpc::scalars(it).contains(code));
            from >= *offset || flow != Flow::Call && !instruction.writes().any(is_lost)
        });
        if getpc::starts(instruction)
            && let Some(sequence) = getpc::sequence(&code[index..], is_entered)
            && let Addend::Literal { offset: low, .. } = sequence.low
            && let [fixup] = fixups(low)
            && places(fixup).iter().all(Option::is_some)
        {
            known.push((sequence.register, sequence.last));
        }
    }
    if let Some((offset, last)) = code.last()
        && code.iter().rev().find_map(|(_, it)| falls_through(it)).unwrap_or(true)
    {
        named.push((section, offset + last.size()));
    }
    (usage, named)
}

/// The usage of each function by its start, with that of all the code that it names. `entries` start functions too.
pub(super) fn functions<T: Processor>(module: &Module, entries: &[Spot]) -> BTreeMap<Spot, Usage> {
    let symbols =
        module.symbols.iter().filter(|it| it.kind == Symbol::FUNCTION).filter_map(|it| module.place(it.label));
    let starts = symbols.map(|place| (place.section, place.offset)).chain(entries.iter().copied());
    let starts = BTreeSet::from_iter(starts.chain((0..module.sections.len()).map(|section| (section, 0))));
    let is_code = |&(section, at): &Spot| module.sections[section].is_code() && at < module.sections[section].size();
    let starts = Vec::from_iter(starts.into_iter().filter(is_code));
    let data = data_ranges(module);
    let mut evaluator = Evaluator::new(module);
    let mut usages = Vec::new();
    let mut callers = vec![BTreeSet::new(); starts.len()];
    for (index, &(section, start)) in starts.iter().enumerate() {
        let bytes = &module.sections[section].bytes;
        let end = starts.get(index + 1).filter(|next| next.0 == section).map_or(bytes.len(), |next| next.1);
        let code = Vec::from_iter(instructions::<T>(bytes, start..end, &data[section]));
        let (usage, named) = function(module, &mut evaluator, (section, start), &code);
        usages.push(usage);
        for callee in named.iter().filter_map(|spot| starts.partition_point(|start| start <= spot).checked_sub(1)) {
            callers[callee].insert(index);
        }
    }
    // A usage only grows, and has few values, so this ends soon even with recursion.
    let mut changed = Vec::from_iter(0..starts.len());
    while let Some(callee) = changed.pop() {
        for &caller in &callers[callee] {
            let joined = usages[caller].with(usages[callee]);
            changed.extend((core::mem::replace(&mut usages[caller], joined) != joined).then_some(caller));
        }
    }
    starts.into_iter().zip(usages).collect()
}
