//! Finds the addresses that an object holds, and makes them labels and fixups.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use isa_core::module::{Binding, Evaluator, Expression, Fixup, Module, Padding, Place, Section, Side, Slot, Symbol};
use isa_core::{Instruction, Label, Target};

/// For each section, the bytes that symbols call data, in order and apart.
pub fn data_ranges(module: &Module) -> Vec<Vec<Range<usize>>> {
    ranges(module, Symbol::OBJECT)
}

/// For each section, the bytes that symbols of a kind cover. One without a size goes up to the next symbol, but a
/// function goes on past the local labels that have no type.
pub(crate) fn ranges(module: &Module, kind: u8) -> Vec<Vec<Range<usize>>> {
    let mut evaluator = Evaluator::new(module);
    let mut symbols = vec![Vec::new(); module.sections.len()];
    let is_inner = |symbol: &Symbol| kind == Symbol::FUNCTION && symbol.kind == 0 && symbol.binding == Binding::Local;
    for symbol in module.symbols.iter().filter(|symbol| symbol.kind != Symbol::SECTION && !is_inner(symbol)) {
        let Some(place) = module.place(symbol.label) else { continue };
        let size = symbol.size.as_ref().and_then(|size| usize::try_from(evaluator.number(size).ok()?).ok());
        symbols[place.section].push((place.offset, symbol.kind, size.unwrap_or(0)));
    }
    let covered = |(mut symbols, section): (Vec<(usize, u8, usize)>, &Section)| {
        symbols.sort_unstable();
        let mut ranges: Vec<Range<usize>> = Vec::new();
        for &(start, _, size) in symbols.iter().filter(|(_, own, _)| *own == kind) {
            let next = symbols.get(symbols.partition_point(|it| it.0 <= start)).map_or(usize::MAX, |it| it.0);
            let end = if size == 0 { next } else { start.saturating_add(size) }.min(section.size());
            match ranges.last_mut() {
                Some(last) if last.end >= start => last.end = last.end.max(end),
                _ => ranges.push(start..end),
            }
        }
        ranges
    };
    symbols.into_iter().zip(&module.sections).map(covered).collect()
}

pub(crate) fn covers(ranges: &[Range<usize>], offset: usize) -> Option<&Range<usize>> {
    ranges.get(ranges.partition_point(|range| range.end <= offset)).filter(|range| range.start <= offset)
}

/// The instructions in a range of code, with their offsets. It skips `data`, and what is no instruction.
#[inline]
pub fn instructions<'a, T: Target>(
    code: &'a [u8],
    range: Range<usize>,
    data: &'a [Range<usize>],
) -> impl Iterator<Item = (usize, Instruction<T>)> + 'a {
    let mut offset = range.start;
    // Where the code ends that `offset` is in.
    let mut end = offset;
    core::iter::from_fn(
        #[inline(always)]
        move || {
            while offset < range.end {
                if offset >= end {
                    let next = data.get(data.partition_point(|range| range.end <= offset));
                    if let Some(range) = next.filter(|range| range.start <= offset) {
                        offset = range.end;
                        continue;
                    }
                    end = next.map_or(range.end, |next| next.start.min(range.end));
                }
                let rest = &code[offset..end];
                let decoded = Instruction::<T>::decode(rest).ok();
                let size =
                    decoded.map_or_else(|| Instruction::<T>::unknown_size(rest), |instruction| instruction.size());
                offset += size;
                if let Some(instruction) = decoded {
                    return Some((offset - size, instruction));
                }
            }
            None
        },
    )
}

/// The [`instructions`] of all the code. Decoding starts anew at each of `starts`, which are in order.
pub fn all_instructions<T: Target>(
    code: &[u8],
    starts: impl IntoIterator<Item = usize>,
    data: &[Range<usize>],
) -> Vec<(usize, Instruction<T>)> {
    let mut all = Vec::new();
    let mut start = 0;
    for end in starts.into_iter().take_while(|&start| start < code.len()).chain([code.len()]) {
        for instruction in instructions(code, core::mem::replace(&mut start, end)..end, data) {
            all.push(instruction);
        }
    }
    all
}

/// A module that has just been read, whose addresses are being followed.
pub struct Follower<'m> {
    /// Fixups and paddings may be added in any order. Sections must stay as they are.
    pub module: &'m mut Module,
    labels: BTreeMap<Place, Label>,
    data: Vec<Vec<Range<usize>>>,
    functions: Vec<Vec<Range<usize>>>,
}

impl<'m> Follower<'m> {
    /// Starts by making the size of each symbol in code a distance between labels.
    pub fn new(module: &'m mut Module) -> Self {
        let named = module.symbols.iter().rev().filter(|symbol| symbol.kind != Symbol::SECTION);
        let labels = named.filter_map(|symbol| Some((module.place(symbol.label)?, symbol.label))).collect();
        let [data, functions] = [Symbol::OBJECT, Symbol::FUNCTION].map(|kind| ranges(module, kind));
        let mut follower = Self { module, labels, data, functions };
        for index in 0..follower.module.symbols.len() {
            let Symbol { label, size, .. } = &follower.module.symbols[index];
            let label = *label;
            let size = size.as_ref().and_then(Expression::as_number).and_then(|size| usize::try_from(size).ok());
            if let Some((place, size @ 1..)) = follower.module.place(label).zip(size)
                && let section = &follower.module.sections[place.section]
                && section.is_code()
                && size <= section.size() - place.offset
            {
                let end = follower.label(place.section, place.offset + size, Side::End);
                follower.module.symbols[index].size = Some(Expression::from(end) - label);
            }
        }
        follower
    }

    /// The label of a place in a section or at its end. With [`Side::Start`] that is a symbol's, if one is there.
    pub fn label(&mut self, section: usize, offset: usize, side: Side) -> Label {
        *self
            .labels
            .entry(Place { section, offset, side })
            .or_insert_with(|| self.module.label_at(section, offset, side))
    }

    /// The distance of a place from the start of its section.
    pub fn offset(&mut self, section: usize, offset: usize, side: Side) -> Expression {
        Expression::from(self.label(section, offset, side)) - self.label(section, 0, Side::End)
    }

    /// Says that the bits at an offset hold a value.
    pub fn hold(&mut self, section: usize, offset: usize, slot: Slot, value: impl Into<Expression>) {
        self.module.sections[section].fixups.push(Fixup::new(offset, slot, value));
    }

    /// Forbids moving anything in a section. The first reason is kept.
    pub fn pin(&mut self, section: usize, reason: impl FnOnce() -> String) {
        self.module.sections[section].pinned.get_or_insert_with(reason);
    }

    /// The instructions of a section. Decoding starts anew at each symbol. Bytes of a function that are no instruction
    /// could be a branch, and so pin the section.
    pub fn instructions<T: Target>(&mut self, section: usize) -> Vec<(usize, Instruction<T>)> {
        let bytes = &self.module.sections[section].bytes;
        let symbols = self.labels.range(Place { section, offset: 0, side: Side::End }..).map(|(place, _)| *place);
        let starts = symbols.take_while(|place| place.section == section).filter(|place| place.side == Side::Start);
        let data = &self.data[section];
        let all = all_instructions::<T>(bytes, starts.map(|place| place.offset), data);
        let ends = [0].into_iter().chain(all.iter().map(|(offset, instruction)| offset + instruction.size()));
        let mut gaps =
            ends.zip(all.iter().map(|(offset, _)| *offset).chain([bytes.len()])).flat_map(|(end, next)| end..next);
        let functions = &self.functions[section];
        let is_code = |&offset: &usize| {
            covers(data, offset).is_none() && (functions.is_empty() || covers(functions, offset).is_some())
        };
        if let Some(offset) = gaps.find(|offset| is_code(offset) && bytes[*offset] != 0) {
            self.pin(section, || {
                format!("the bytes at {offset:#x} are no instruction that we know, and may hold an address")
            });
        }
        all
    }

    /// Follows the branch targets of a section's `instructions`, but for those that have a fixup already.
    pub fn branches<T: Target>(&mut self, section: usize, instructions: &[(usize, Instruction<T>)]) {
        let mut taken = Vec::from_iter(self.module.sections[section].fixups.iter().map(|fixup| fixup.offset));
        taken.sort_unstable();
        let size = self.module.sections[section].size();
        for (offset, instruction) in instructions.iter().filter(|(_, it)| it.addresses().next().is_some()) {
            if taken.get(taken.partition_point(|at| at < offset)).is_some_and(|&at| at < offset + instruction.size()) {
                continue;
            }
            let start = |distance: i64| {
                let target = offset.checked_add_signed(isize::try_from(distance).ok()?)?;
                let is_start = instructions.binary_search_by_key(&target, |(at, _)| *at).is_ok();
                (is_start || target == size || covers(&self.data[section], target).is_some()).then_some(target)
            };
            let targets = instruction.branch_slots().map(|(slot, distance)| Some((slot, start(distance)?)));
            let targets =
                targets.collect::<Option<Vec<_>>>().filter(|all| all.len() == instruction.addresses().count());
            if targets.is_none() {
                let mnemonic = instruction.mnemonic();
                self.pin(section, || format!("the target of `{mnemonic}` at {offset:#x} cannot be made a label"));
            }
            for (slot, target) in targets.into_iter().flatten() {
                let label = self.label(section, target, Side::Start);
                self.hold(section, *offset, slot, label);
            }
        }
    }

    /// Keeps an offset a multiple of `alignment`, if it is one. The `filler`s in front of it, back to the last label,
    /// become padding, so call this once the section has its labels.
    pub fn align(&mut self, section: usize, offset: usize, alignment: usize, filler: &[u8]) {
        let key = Place { section, offset, side: Side::End };
        let last =
            self.labels.range(..=key).next_back().map(|(place, _)| *place).filter(|place| place.section == section);
        let least = last.map_or(0, |place| place.offset + usize::from(place.side != Side::End));
        let section = &mut self.module.sections[section];
        let Some(before) = section.bytes.get(least.max(offset.saturating_sub(alignment - 1)).min(offset)..offset)
        else {
            return;
        };
        let len = before.rchunks_exact(filler.len()).take_while(|chunk| *chunk == filler).count() * filler.len();
        if offset.is_multiple_of(alignment) {
            section.paddings.push(Padding { offset: offset - len, len, alignment, filler: filler.into() });
        }
    }

    /// Puts the fixups and paddings in order.
    pub fn finish(self) {
        for section in &mut self.module.sections {
            section.fixups.sort_by_key(|fixup| fixup.offset);
            section.paddings.sort_by_key(|padding| (padding.offset + padding.len, usize::MAX - padding.len));
            section.paddings.dedup_by(|later, kept| {
                later.offset < kept.offset + kept.len
                    || (later.offset, later.len, later.alignment) == (kept.offset, kept.len, kept.alignment)
            });
        }
    }
}
