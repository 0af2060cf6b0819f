//! Which blocks can run, the order in which dataflow visits them, and the loops among them.

use alloc::vec;
use alloc::vec::Vec;

use isa_core::Target;

use super::{Edges, Graph, Root};

impl<T: Target> Graph<'_, T> {
    /// This is Kosaraju's algorithm. `may_run` says whether a block at an offset is a root if nothing leads to it.
    pub(super) fn put_in_order(&mut self, may_run: impl Fn(usize) -> bool) {
        let mut is_seen = vec![false; self.blocks.len()];
        let mut postorder = Vec::new();
        for block in (0..self.blocks.len()).filter(|&block| self.blocks[block].root.is_some()) {
            self.search(block, &mut is_seen, &mut postorder);
        }
        for block in 0..self.blocks.len() {
            let range = &self.blocks[block].range;
            if !is_seen[block] && !range.is_empty() && may_run(self.offset(range.start)) {
                self.blocks[block].root = Some(Root::Unreached);
                self.search(block, &mut is_seen, &mut postorder);
            }
        }
        let live = self.successors.all.iter().filter(|edge| is_seen[edge.from]).copied().collect();
        self.predecessors = Edges::new(live, self.blocks.len(), |edge| edge.to);

        let mut finished = vec![0; self.blocks.len()];
        postorder.iter().enumerate().for_each(|(time, &block)| finished[block] = time);
        let mut is_placed = vec![false; self.blocks.len()];
        let mut work = Vec::new();
        for &root in postorder.iter().rev() {
            let start = self.order.len();
            work.push(root);
            while let Some(block) = work.pop() {
                if !core::mem::replace(&mut is_placed[block], true) {
                    self.order.push(block);
                    work.extend(self.predecessors(block).iter().map(|edge| edge.from));
                }
            }
            let is_loop = self.order.len() - start > 1 || self.successors(root).iter().any(|edge| edge.to == root);
            let component = &mut self.order[start..];
            component.sort_unstable_by_key(|&block| usize::MAX - finished[block]);
            component.iter().for_each(|&block| self.blocks[block].is_in_loop = is_loop);
            self.components.extend((!component.is_empty()).then_some(start..start + component.len()));
        }
    }

    fn search(&self, root: usize, is_seen: &mut [bool], postorder: &mut Vec<usize>) {
        let mut work = vec![(root, false)];
        while let Some((block, is_done)) = work.pop() {
            if is_done {
                postorder.push(block);
            } else if !core::mem::replace(&mut is_seen[block], true) {
                work.push((block, true));
                work.extend(self.successors(block).iter().rev().map(|edge| (edge.to, false)));
            }
        }
    }
}
