//! Refuses kernels that would hang a GPU, though an assembler and a linker let them pass.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use isa_core::module::{Error, Evaluator, Module, Section};
use isa_core::{Flow, Instruction};

use super::Processor;
use super::descriptor::{self, CODE_ALIGNMENT, Descriptor, SIZE};
use super::processor::Traits;
use super::survey::Usage;

/// The usage of what surely is a kernel's code: all that its branches reach, and no earlier kernel's have.
fn reached<T: Processor>(code: &[u8], entry: usize, seen: &mut [bool]) -> Usage {
    let mut usage = Usage::default();
    let mut open = Vec::from([entry]);
    while let Some(offset) = open.pop() {
        if seen.get_mut(offset / 4).is_none_or(|seen| core::mem::replace(seen, true)) {
            continue;
        }
        let Ok(instruction) = Instruction::<T>::decode(&code[offset..]) else { continue };
        usage.note(offset, &instruction);
        open.extend(instruction.targets().filter_map(|distance| offset.checked_add_signed(distance as isize)));
        let goes_on = !matches!(instruction.flow(), Flow::Jump | Flow::Return | Flow::End);
        open.extend(goes_on.then_some(offset + instruction.size()));
    }
    usage
}

fn shortage(usage: &Usage, descriptor: &Descriptor, traits: &Traits) -> Option<String> {
    let all = descriptor.vectors(traits);
    let first = descriptor.first_accumulator(traits).map_or(all, |first| first.min(all));
    let accumulators = if traits.has_one_vector_file() { all - first } else { all };
    let scalars = usage.scalars.named + traits.named_scalars(usage.vcc, usage.flat_scratch, false);
    let files = [
        ("vector", usage.vectors.named, first),
        ("accumulator", usage.accumulators.named, accumulators),
        ("scalar", scalars, descriptor.scalars(traits).unwrap_or(u32::MAX)),
    ];
    let (file, needed, given) = files.into_iter().find(|(_, needed, given)| needed > given)?;
    Some(format!("its code needs {needed} {file} registers, and its descriptor gives {given}"))
}

/// Whether the padding that ends a prologue for old firmware has moved from where new firmware starts the kernel.
fn has_long_prologue(section: &Section, entry: usize, end: usize) -> bool {
    let later = &section.paddings[section.paddings.partition_point(|it| it.offset + it.len <= entry)..];
    let first = later.iter().take_while(|it| it.offset + it.len < end).find(|it| it.alignment == CODE_ALIGNMENT);
    first.is_some_and(|padding| padding.offset > entry + CODE_ALIGNMENT)
}

/// The module has its addresses, and its branches their distances.
pub(super) fn kernels<T: Processor>(module: &Module) -> Result<(), Error> {
    let mut evaluator = Evaluator::new(module);
    let mut seen = BTreeMap::new();
    let sized = module.symbols.iter().filter_map(|it| Some((module.place(it.label)?, it.size.as_ref()?)));
    let sizes = BTreeMap::from_iter(sized.map(|(place, size)| ((place.section, place.offset), size)));
    for found in descriptor::find(module) {
        let refuse = |why: &str| {
            Err(Error::new(format!("the kernel `{:.200}`: {why}", found.name)).at(found.symbol.span.clone()))
        };
        let address =
            |section: usize, offset: usize| module.sections[section].address.unwrap_or(0).wrapping_add(offset as u64);
        if !address(found.place.section, found.place.offset).is_multiple_of(SIZE as u64) {
            return refuse("its descriptor is not aligned to 64 bytes; put `.p2align 6` before it");
        }
        let Some((index, entry)) = found.entry(module, &mut evaluator) else { continue };
        let section = &module.sections[index];
        if !section.is_code() || entry >= section.size() {
            return refuse("its entry is not in code");
        }
        if !address(index, entry).is_multiple_of(CODE_ALIGNMENT as u64) {
            return refuse("its entry is not aligned to 256 bytes; put `.p2align 8` before it");
        }
        let size = sizes.get(&(index, entry)).and_then(|size| usize::try_from(evaluator.number(size).ok()?).ok());
        let is_preloaded = found.descriptor.get("user_sgpr_kernarg_preload_length", &T::TRAITS) != 0;
        if is_preloaded && has_long_prologue(section, entry, entry.saturating_add(size.unwrap_or(0))) {
            return refuse("with preloaded arguments it starts 256 bytes after its entry, and its prologue is longer");
        }
        // What follows a trap, or a call that does not return, may be another function.
        let next = sizes.range((index, entry + 1)..(index + 1, 0)).next().map_or(section.size(), |(next, _)| next.1);
        let seen = seen.entry(index).or_insert_with(|| alloc::vec![false; section.size() / 4]);
        let usage = reached::<T>(&section.bytes[..next], entry, &mut seen[..next / 4]);
        if let Some(why) = shortage(&usage, &found.descriptor, &T::TRAITS) {
            return refuse(&why);
        }
    }
    Ok(())
}
