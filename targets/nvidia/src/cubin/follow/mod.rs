//! Finds every address that a cubin holds, so that its code can move.

mod code;
mod frames;
mod information;
mod trace;

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use isa_core::module::{Error, Evaluator, Expression, Fixup, Link, Module, Section, Side, Slot};
use isa_core::{Flow, Instruction};
use isa_kernel::elf::constants::{SHT_LOPROC, SHT_REL};
use isa_kernel::follow::Follower;
use isa_kernel::source::{PINNED_BY_DEBUG, is_debug};

use super::file::{ADDRESS, CALL_GRAPH, COMPATIBILITY, HIGH_HALF, LOW_HALF, PROTOTYPES, RELOCATION_ACTIONS};
use super::graph::SIZE;
use super::mercury;
use super::records::{self, INFORMATION};
use crate::Processor;

const FRAMES: &str = ".debug_frame";

/// The targets of a section's indirect jumps, by the offset of each.
type Jumps = BTreeMap<usize, Vec<usize>>;

/// For each relocation into code, by its section and offset, the section and the offset that it names.
type Aims = BTreeMap<(usize, usize), (usize, usize)>;

/// `Format::follow`.
pub fn follow<T: Processor>(module: &mut Module) -> Result<(), Error> {
    mercury::note_code(module);
    let sections = 0..module.sections.len();
    link_to_code(module);
    let mut follower = Follower::new(module);
    let aims = relocations::<T>(&mut follower);
    let mut found = information::Found::default();
    let mut banks = BTreeMap::new();
    for index in sections.clone() {
        information::follow(&mut follower, index, &mut found)?;
        if follower.module.sections[index].name.starts_with(".nv.constant2") {
            banks.extend(records::code_of(follower.module, index).map(|code| (code, index)));
        }
    }
    let mut functions = alloc::vec![Vec::new(); sections.len()];
    for symbol in follower.module.symbols.iter().filter(|it| it.kind == isa_core::module::Symbol::FUNCTION) {
        if let Some(place) = follower.module.place(symbol.label) {
            functions[place.section].push(place.offset);
        }
    }
    let code = Vec::from_iter(sections.clone().filter(|&index| follower.module.sections[index].is_code()));
    for &index in &code {
        functions[index].sort_unstable();
        let jumps = found.jumps.remove(&index).unwrap_or_default();
        let known = code::Known { bank: banks.get(&index).copied(), jumps: &jumps, functions: &functions[index] };
        if let Err(reason) = code::follow::<T>(&mut follower, index, &known) {
            follower.pin(index, || reason);
        }
    }
    // The reason that `.strip_debug` lifts comes last, so that it hides no other.
    let unknown = found.unknown.or_else(|| follower.module.sections.iter().find_map(obstacle));
    let debug = sections.filter_map(|index| debugging(&mut follower, index, &aims)).reduce(|first, _| first);
    if let Some(reason) = unknown.or(debug) {
        code.iter().for_each(|&index| follower.pin(index, || reason.clone()));
    }
    follower.finish();
    Ok(())
}

/// Older cubins name a section's code without the flag that says so.
fn link_to_code(module: &mut Module) {
    for index in 0..module.sections.len() {
        let section = &module.sections[index];
        if let Link::Number(number @ 1..) = section.info
            && section.name.starts_with(".nv.")
            && module.sections.get(number as usize - 1).is_some_and(Section::is_code)
        {
            module.sections[index].info = Link::Section(number as usize - 1);
        }
    }
}

/// Why a section keeps all code from moving.
fn obstacle(section: &Section) -> Option<String> {
    let is_known = matches!(section.kind, INFORMATION | CALL_GRAPH | PROTOTYPES | RELOCATION_ACTIONS | COMPATIBILITY);
    let is_strange = section.kind >= SHT_LOPROC && section.flags & Section::LOADED == 0 && !is_known;
    let why = "is of a type that we do not know, and may hold offsets of instructions";
    (is_strange && !mercury::is_mercury(section) && !section.bytes.is_empty())
        .then(|| format!("the section `{:.200}` {why}", section.name))
}

/// Follows a section of debugging information, or says why code cannot move under it.
fn debugging(follower: &mut Follower<'_>, index: usize, aims: &Aims) -> Option<String> {
    let section = &follower.module.sections[index];
    if !is_debug(section) || section.bytes.is_empty() {
        return None;
    }
    if section.name == FRAMES && frames::follow(follower, index, aims).is_some() {
        return None;
    }
    let name = &follower.module.sections[index].name;
    Some(format!("{PINNED_BY_DEBUG} in `{name:.200}` has offsets that are not followed; `.strip_debug` removes it"))
}

/// Whether an offset is that of an instruction of a section, or its end.
fn is_boundary(module: &Module, section: usize, offset: usize) -> bool {
    offset.is_multiple_of(SIZE) && offset <= module.sections[section].bytes.len()
}

/// An entry of a `.rel` table has its addend in the place that it fills.
fn addend_in_place(section: &Section, fixup: &Fixup) -> Option<u64> {
    /// `R_CUDA_ABS47_34`, the target of an absolute call on sm_8x.
    const CALLEE: u32 = 0x3a;
    let (low, width): (usize, usize) = match fixup.slot {
        Slot::Relocation(ADDRESS) => (0, 64),
        Slot::Relocation(LOW_HALF | HIGH_HALF) => (32, 32),
        Slot::Relocation(CALLEE) => (34, 47),
        _ => return None,
    };
    let bytes = section.bytes.get(fixup.offset..)?.get(..(low + width).div_ceil(8))?;
    let word = bytes.iter().rev().fold(0, |word, &byte| word << 8 | u128::from(byte));
    Some((word >> low & ((1 << width) - 1)) as u64)
}

/// Makes the addends of relocations into code distances between labels.
fn relocations<T: Processor>(follower: &mut Follower<'_>) -> Aims {
    let module = &*follower.module;
    let without_addends = module.sections.iter().filter(|it| it.kind == SHT_REL).filter_map(|it| match it.info {
        Link::Section(index) => Some(index),
        _ => None,
    });
    let without_addends = alloc::collections::BTreeSet::from_iter(without_addends);
    let mut evaluator = Evaluator::new(module);
    let mut aims = Aims::new();
    let mut found = Vec::new();
    for (index, section) in module.sections.iter().enumerate() {
        for (number, fixup) in section.fixups.iter().enumerate() {
            let expression = fixup.aim.to_expression();
            let Ok(value) = evaluator.value(&expression) else { continue };
            let Some((symbol, place)) = value.plus.and_then(|label| Some((label, module.place(label)?))) else {
                continue;
            };
            let target = isize::try_from(value.addend).ok().and_then(|addend| place.offset.checked_add_signed(addend));
            let is_in_place = value.addend == 0 && without_addends.contains(&index);
            let in_place = if is_in_place { addend_in_place(section, fixup) } else { Some(0) };
            let is_plain = expression.labels().next() == Some(symbol);
            // Only the frames can move an addend that is in place.
            if let Some(start @ 1..) = in_place.and_then(|addend| usize::try_from(addend).ok())
                && is_plain
                && section.name == FRAMES
                && place.offset == 0
                && is_boundary(module, place.section, start)
            {
                aims.insert((index, fixup.offset), (place.section, start));
            }
            let is_plain = is_plain && in_place == Some(0);
            let target = target.filter(|&target| is_plain && is_boundary(module, place.section, target));
            if module.sections[place.section].is_code() {
                found.push(((index, number), symbol, place, target));
            }
        }
    }
    for ((index, number), symbol, place, target) in found {
        let offset = follower.module.sections[index].fixups[number].offset;
        let is_debug = is_debug(&follower.module.sections[index]);
        let Some(target) = target else {
            if !is_debug {
                let name = format!("`{:.200}`+{offset:#x}", follower.module.sections[index].name);
                follower.pin(place.section, || format!("the relocation at {name} cannot be made a label"));
            }
            continue;
        };
        aims.insert((index, offset), (place.section, target));
        if target != place.offset {
            let before = target.checked_sub(SIZE).map(|at| &follower.module.sections[place.section].bytes[at..]);
            let call = before.and_then(|bytes| Instruction::<T>::decode(bytes).ok());
            let is_return = !is_debug && call.is_some_and(|call| call.flow_if_taken() == Flow::Call);
            let aim = match is_return {
                true => after(follower, place.section, target - SIZE),
                false => follower.label(place.section, target, Side::Start).into(),
            };
            follower.module.sections[index].fixups[number].aim = (Expression::from(symbol) + (aim - symbol)).into();
        }
    }
    aims
}

/// The address to which the call at an offset returns.
fn after(follower: &mut Follower<'_>, section: usize, call: usize) -> Expression {
    Expression::from(follower.label(section, call, Side::Instruction)) + SIZE as i64
}
