//! Where execution can go within a kernel.

use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};

use isa_core::{Flow, Instruction};

use crate::{Processor, property};

/// The bytes of an instruction.
pub(super) const SIZE: usize = 16;

/// The instructions that can follow each one, by index. A jump through a register has none.
pub(super) struct Graph(Vec<[Option<usize>; 2]>);

impl Graph {
    /// Refuses code that execution could leave other than by an exit.
    pub(super) fn of<T: Processor>(code: &[Instruction<T>]) -> Result<Self, String> {
        let last = code.iter().rposition(|instruction| !instruction.is(property::IDLES));
        let Some(last) = last.filter(|&last| !goes_on(&code[last])) else {
            return Err("the code must end with an exit, a jump or a return".into());
        };
        let successors = code.iter().enumerate().map(|(index, instruction)| {
            let target = instruction.targets().next().map(|distance| {
                let target = index.checked_add_signed((distance / SIZE as i64).try_into().unwrap_or(isize::MAX));
                target.filter(|&target| target <= last && distance % SIZE as i64 == 0).ok_or_else(|| {
                    format!("{} leads to no instruction between the start and the last exit", describe(code, index))
                })
            });
            Ok([target.transpose()?, (index < last && goes_on(instruction)).then_some(index + 1)])
        });
        successors.collect::<Result<_, _>>().map(Self)
    }

    pub(super) fn successors(&self, index: usize) -> impl Iterator<Item = usize> + use<> {
        self.0[index].into_iter().flatten()
    }

    /// For each instruction, whether execution can come back to it. This is Kosaraju's algorithm.
    pub(super) fn loops(&self) -> Vec<bool> {
        let mut predecessors = vec![Vec::new(); self.0.len()];
        for index in 0..self.0.len() {
            self.successors(index).for_each(|successor| predecessors[successor].push(index));
        }
        let mut components = vec![None; self.0.len()];
        for root in self.postorder().into_iter().rev() {
            let mut work = vec![root];
            while let Some(index) = work.pop() {
                if components[index].is_none() {
                    components[index] = Some(root);
                    work.extend(&predecessors[index]);
                }
            }
        }
        let stays = |index: usize| self.successors(index).any(|successor| components[successor] == components[index]);
        (0..self.0.len()).map(stays).collect()
    }

    fn postorder(&self) -> Vec<usize> {
        let mut order = Vec::with_capacity(self.0.len());
        let mut is_seen = vec![false; self.0.len()];
        let mut work: Vec<_> = (0..self.0.len()).map(|index| (index, false)).collect();
        while let Some((index, is_done)) = work.pop() {
            if is_done {
                order.push(index);
            } else if !core::mem::replace(&mut is_seen[index], true) {
                work.push((index, true));
                work.extend(self.successors(index).map(|successor| (successor, false)));
            }
        }
        order
    }
}

/// Whether the next instruction can follow it.
pub(super) fn goes_on<T: Processor>(instruction: &Instruction<T>) -> bool {
    !matches!(instruction.flow(), Flow::Jump | Flow::Return | Flow::End)
}

/// An instruction and its place, for a message.
pub(super) fn describe<T: Processor>(code: &[Instruction<T>], index: usize) -> String {
    let offset = index * SIZE;
    format!("`{}` at {offset:#x}", code[index].display().at(offset as u64))
}
