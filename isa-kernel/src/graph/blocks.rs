//! Cuts a stretch of code into blocks, and joins them with edges.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use isa_core::{Flow, Target};

use super::decode::{Decoded, Jump, goes_on};
use super::{Block, Edge, Edges, Exit, Graph, Origin, Root, Way};

/// Few instructions have more.
const USUAL_ACCESSES: usize = 4;

/// A graph whose edges are being found.
struct Joiner<'a, 'm, T: Target> {
    decoded: &'a Decoded<'m, T>,
    graph: &'a mut Graph<'m, T>,
    /// The index in `decoded` of the graph's first instruction.
    first: usize,
    edges: Vec<Edge>,
    /// The blocks that end with a return to whoever has called.
    returns: Vec<usize>,
}

impl<'m, T: Target> Graph<'m, T> {
    pub(super) fn new(decoded: &Decoded<'m, T>, stretch: Range<usize>) -> Self {
        let mut graph = Self {
            module: decoded.module,
            section: decoded.section,
            nodes: Vec::new(),
            accesses: Vec::with_capacity(USUAL_ACCESSES * stretch.len()),
            blocks: Vec::new(),
            successors: Edges::default(),
            predecessors: Edges::default(),
            order: Vec::new(),
            components: Vec::new(),
        };
        let code = &decoded.code[stretch.clone()];
        graph.nodes = code.iter().map(|&(offset, instruction)| graph.node(offset, instruction, Origin::Kept)).collect();
        let [first, end] = [stretch.start, stretch.end].map(|at| decoded.jumps.partition_point(|it| it.index < at));
        let jumps = &decoded.jumps[first..end];

        let mut joiner =
            Joiner { decoded, graph: &mut graph, first: stretch.start, edges: Vec::new(), returns: Vec::new() };
        joiner.cut(jumps);
        let mut jumps = jumps.iter().peekable();
        for block in 0..joiner.graph.blocks.len() {
            let end = stretch.start + joiner.graph.blocks[block].range.end;
            joiner.leave(block, jumps.next_if(|jump| jump.index + 1 == end));
        }
        joiner.join_returns();
        let edges = joiner.edges;
        graph.successors = Edges::new(edges, graph.blocks.len(), |edge| edge.from);
        graph.put_in_order(|offset| decoded.may_run(offset));
        graph
    }
}

impl<T: Target> Joiner<'_, '_, T> {
    fn index_at(&self, offset: usize) -> Option<usize> {
        self.decoded.index_at(offset)?.checked_sub(self.first).filter(|&index| index < self.graph.nodes.len())
    }

    fn cut(&mut self, jumps: &[Jump]) {
        let nodes = &self.graph.nodes;
        let roots = self.decoded.roots.range(nodes[0].offset..=nodes[nodes.len() - 1].offset).map(|(at, _)| at);
        let targets = jumps.iter().flat_map(|jump| &jump.targets);
        let mut edges = Vec::from_iter(roots.chain(targets).filter_map(|&offset| self.index_at(offset)));
        edges.extend(jumps.iter().map(|jump| jump.index + 1 - self.first).chain([0, nodes.len()]));
        let follows_a_gap = |&at: &usize| nodes[at - 1].offset + nodes[at - 1].instruction.size() != nodes[at].offset;
        edges.extend((1..nodes.len()).filter(follows_a_gap));
        edges.sort_unstable();
        edges.dedup();
        let block = |pair: &[usize]| {
            let root = self.decoded.roots.get(&nodes[pair[0]].offset).copied();
            Block { range: pair[0]..pair[1], root, exit: None, is_in_loop: false }
        };
        self.graph.blocks = edges.windows(2).map(block).collect();
    }

    fn leave(&mut self, block: usize, jump: Option<&Jump>) {
        let last = self.graph.blocks[block].range.end - 1;
        let instruction = self.graph.instruction(last);
        let next = self.graph.offset(last) + instruction.size();
        let flow = instruction.flow_if_taken();
        let targets = jump.map_or(&[][..], |jump| &jump.targets);
        let is_open = jump.is_some_and(|jump| jump.is_open);
        let way = if flow == Flow::Call { Way::Call } else { Way::Taken };
        targets.iter().for_each(|&target| self.go(block, target, way));
        if flow == Flow::Call && !targets.is_empty() {
            self.go(block, next, Way::Over);
        }
        if goes_on(&instruction) && (flow != Flow::Call || is_open || instruction.is_predicated()) {
            self.go(block, next, Way::Next);
        }
        if is_open && flow == Flow::Return {
            self.returns.push(block);
        } else if is_open {
            self.exit(block, Exit::Unknown);
        }
    }

    /// The worse of two exits counts.
    fn exit(&mut self, block: usize, exit: Exit) {
        let known = &mut self.graph.blocks[block].exit;
        if matches!((*known, exit), (None | Some(Exit::OffTheEnd), _) | (_, Exit::Undecoded(_))) {
            *known = Some(exit);
        }
    }

    fn go(&mut self, from: usize, offset: usize, way: Way) {
        let goes_on = matches!(way, Way::Next | Way::Over);
        let starts_a_kernel = goes_on && self.decoded.roots.get(&offset) == Some(&Root::Kernel);
        match self.index_at(offset).filter(|_| !starts_a_kernel) {
            Some(index) => self.edges.push(Edge { from, to: self.graph.block_of(index), way }),
            None if starts_a_kernel || self.is_past_the_code(offset) => self.exit(from, Exit::OffTheEnd),
            None => self.exit(from, Exit::Undecoded(offset)),
        }
    }

    /// Whether only zeros lie between an offset and the next instruction, as a linker leaves them.
    fn is_past_the_code(&self, offset: usize) -> bool {
        let Decoded { module, section, code, .. } = self.decoded;
        let bytes = &module.sections[*section].bytes;
        let next = code.partition_point(|(at, _)| *at < offset);
        let is_inside = code[..next].last().is_some_and(|(at, instruction)| at + instruction.size() > offset);
        let end = code.get(next).map_or(bytes.len(), |(at, _)| *at);
        let ends_a_function = end == bytes.len() || self.decoded.roots.contains_key(&end);
        !is_inside && ends_a_function && bytes[offset..end].iter().all(|&byte| byte == 0)
    }

    /// For each block, one that stands for its function: the blocks that are joined by other edges than calls.
    fn functions(&self) -> Vec<usize> {
        fn find(parents: &mut [usize], mut block: usize) -> usize {
            while parents[block] != block {
                parents[block] = parents[parents[block]];
                block = parents[block];
            }
            block
        }
        let mut parents = Vec::from_iter(0..self.graph.blocks.len());
        for edge in self.edges.iter().filter(|edge| edge.way != Way::Call) {
            let [a, b] = [edge.from, edge.to].map(|block| find(&mut parents, block));
            parents[a.max(b)] = a.min(b);
        }
        (0..parents.len()).map(|block| find(&mut parents, block)).collect()
    }

    /// Each function's returns go through one empty block, which keeps the edges as few as its returns and calls.
    fn join_returns(&mut self) {
        if self.returns.is_empty() {
            return;
        }
        let functions = self.functions();
        let mut hubs = vec![None; functions.len()];
        let mut is_public = vec![false; functions.len()];
        for (block, &function) in self.graph.blocks.iter().zip(&functions) {
            is_public[function] |= block.root == Some(Root::Function);
        }
        let mut comes_back = vec![false; functions.len()];
        self.edges.iter().filter(|edge| edge.way == Way::Over).for_each(|edge| comes_back[edge.from] = true);
        let end = self.graph.nodes.len();
        for index in 0..self.edges.len() {
            let Edge { from, to, way: Way::Call } = self.edges[index] else { continue };
            let hub = *hubs[functions[to]].get_or_insert_with(|| {
                self.graph.blocks.push(Block { range: end..end, root: None, exit: None, is_in_loop: false });
                self.graph.blocks.len() - 1
            });
            self.edges.extend(comes_back[from].then_some(Edge { from: hub, to: from + 1, way: Way::Return }));
        }
        for from in core::mem::take(&mut self.returns) {
            let function = functions[from];
            self.edges.extend(hubs[function].map(|to| Edge { from, to, way: Way::Return }));
            if is_public[function] || hubs[function].is_none() {
                self.exit(from, Exit::Unknown);
            }
        }
    }
}
