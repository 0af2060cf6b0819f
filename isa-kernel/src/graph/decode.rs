//! From a module's code to its instructions, to where they go, and to the stretches that make a graph each.

use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use isa_core::module::{Evaluator, Fixup, Module, Slot, Symbol};
use isa_core::{Flow, Instruction, Target};

use super::{Control, Graph, Root};
use crate::follow::{all_instructions, covers, data_ranges, ranges};

/// An instruction that may go elsewhere than to the next.
pub(super) struct Jump {
    pub index: usize,
    /// The offsets in the section that it is known to go to.
    pub targets: Vec<usize>,
    /// Whether it may go somewhere else.
    pub is_open: bool,
}

/// The code of one section.
pub(super) struct Decoded<'m, T: Target> {
    pub module: &'m Module,
    pub section: usize,
    pub code: Vec<(usize, Instruction<T>)>,
    pub jumps: Vec<Jump>,
    pub roots: BTreeMap<usize, Root>,
    functions: Vec<Range<usize>>,
}

/// Visits the graphs of all the code, in order. `undecoded` gets the section and offset of each root that is no
/// instruction.
pub(crate) fn for_each<'m, T: Target>(
    module: &'m Module,
    control: &impl Control<T>,
    mut undecoded: impl FnMut(usize, usize),
    mut visit: impl FnMut(Graph<'m, T>),
) {
    let mut roots = vec![BTreeMap::new(); module.sections.len()];
    for symbol in module.symbols.iter().filter(|symbol| !matches!(symbol.kind, Symbol::SECTION | Symbol::OBJECT)) {
        let Some(place) = module.place(symbol.label).filter(|it| module.sections[it.section].is_code()) else {
            continue;
        };
        if let Some(root) = control.root(symbol, place) {
            let known = roots[place.section].entry(place.offset).or_insert(root);
            *known = if root == Root::Kernel { root } else { *known };
        }
    }
    let mut evaluator = Evaluator::new(module);
    let extents = data_ranges(module).into_iter().zip(ranges(module, Symbol::FUNCTION));
    for (section, (mut roots, (data, functions))) in roots.into_iter().zip(extents).enumerate() {
        let bytes = &module.sections[section].bytes;
        if !module.sections[section].is_code() {
            continue;
        }
        if covers(&data, 0).is_none() && (roots.is_empty() || functions.is_empty() || module.header.is_none()) {
            roots.entry(0).or_insert(Root::Kernel);
        }
        roots.retain(|&offset, _| offset < bytes.len());
        let code = all_instructions(bytes, roots.keys().copied(), &data);
        let mut decoded = Decoded { module, section, code, jumps: Vec::new(), roots, functions };
        decoded.roots.keys().filter(|&&at| decoded.index_at(at).is_none()).for_each(|&at| undecoded(section, at));
        let may_jump = |&at: &usize| {
            decoded.code[at].1.flow_if_taken() != Flow::Next || decoded.code[at].1.targets().next().is_some()
        };
        decoded.jumps =
            (0..decoded.code.len()).filter(may_jump).map(|at| decoded.jump(at, control, &mut evaluator)).collect();
        decoded.stretches().into_iter().for_each(|stretch| visit(Graph::new(&decoded, stretch)));
    }
}

impl<T: Target> Decoded<'_, T> {
    pub fn index_at(&self, offset: usize) -> Option<usize> {
        self.code.binary_search_by_key(&offset, |(at, _)| *at).ok()
    }

    /// Whether code that nothing leads to may yet run. Between functions it is padding.
    pub fn may_run(&self, offset: usize) -> bool {
        self.functions.is_empty() || covers(&self.functions, offset).is_some()
    }

    fn jump(&self, index: usize, control: &impl Control<T>, evaluator: &mut Evaluator<'_>) -> Jump {
        let (offset, instruction) = self.code[index];
        let mut distances = instruction.targets().peekable();
        if distances.peek().is_none() {
            let targets = match instruction.flow_if_taken() {
                Flow::End => Some(Vec::new()),
                _ => control.destinations(self.section, &self.code, index),
            };
            return Jump { index, is_open: targets.is_none(), targets: targets.unwrap_or_default() };
        }
        // The bits are zero where a linker or a loader fills them.
        let section = &self.module.sections[self.section];
        let later = &section.fixups[section.fixups.partition_point(|fixup| fixup.offset < offset)..];
        let own = later.iter().take_while(|fixup| fixup.offset < offset + instruction.size());
        let is_foreign = |fixup: &Fixup| match fixup.slot {
            Slot::Relocation(_) => true,
            _ => (evaluator.value(&fixup.aim.to_expression()).ok().and_then(|value| value.plus))
                .is_some_and(|label| self.module.place(label).is_none_or(|place| place.section != self.section)),
        };
        if own.into_iter().any(is_foreign) {
            return Jump { index, targets: Vec::new(), is_open: true };
        }
        let inside = |distance: i64| {
            offset.checked_add_signed(distance.try_into().ok()?).filter(|&target| target <= section.bytes.len())
        };
        let targets = Vec::from_iter(distances.map(inside));
        Jump { index, is_open: targets.contains(&None), targets: targets.into_iter().flatten().collect() }
    }

    /// Cuts the code at each root that no edge passes, so that one function at a time is in memory.
    fn stretches(&self) -> Vec<Range<usize>> {
        let mut crossings = vec![0_isize; self.code.len() + 1];
        for jump in &self.jumps {
            for target in jump.targets.iter().filter_map(|&target| self.index_at(target)) {
                crossings[jump.index.min(target) + 1] += 1;
                crossings[jump.index.max(target) + 1] -= 1;
            }
        }
        (1..crossings.len()).for_each(|index| crossings[index] += crossings[index - 1]);
        let is_cut = |&(index, root): &(usize, Root)| {
            index != 0 && crossings[index] == 0 && (root == Root::Kernel || !goes_on(&self.code[index - 1].1))
        };
        let cuts = self.roots.iter().filter_map(|(&offset, &root)| Some((self.index_at(offset)?, root))).filter(is_cut);
        let edges = Vec::from_iter([0].into_iter().chain(cuts.map(|(index, _)| index)).chain([self.code.len()]));
        edges.windows(2).map(|pair| pair[0]..pair[1]).filter(|stretch| !stretch.is_empty()).collect()
    }
}

/// Whether the next instruction can follow it.
pub(super) fn goes_on<T: Target>(instruction: &Instruction<T>) -> bool {
    !matches!(instruction.flow(), Flow::Jump | Flow::Return | Flow::End)
}
