//! The control-flow graph of some code, and dataflow over it.
//!
//! A [`Graph`] has the functions that branch to each other or call each other by name, which is mostly one.

mod blocks;
mod dataflow;
mod decode;
mod order;
mod sparse;

use alloc::vec::Vec;
use core::ops::Range;

use isa_core::module::{Assumption, Fact, Module, Note, Place, Symbol};
use isa_core::{Access, Instruction, Target};

pub use self::dataflow::{Forward, Join, forward};
pub(crate) use self::decode::for_each;
pub use self::sparse::Sparse;

/// What only a vendor knows about where code starts and goes.
pub trait Control<T: Target> {
    /// How execution starts at a symbol in code, unless only a branch or a call that names it leads there.
    fn root(&self, symbol: &Symbol, place: Place) -> Option<Root>;

    /// The offsets in its section to which a jump, call or return through a register can go, if they are known. It is
    /// at `index` in `code`, which is all of that section's.
    fn destinations(&self, _section: usize, _code: &[(usize, Instruction<T>)], _index: usize) -> Option<Vec<usize>> {
        None
    }
}

/// How execution comes to a block other than by an edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Root {
    /// A thread starts there. So it does at the start of code that has no symbol.
    Kernel,
    /// Code that we do not see may call it.
    Function,
    /// Nothing is known to lead there. Whatever does has left by an [`Exit::Unknown`].
    Unreached,
}

/// How execution leaves a block other than by an edge or by the thread's end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    /// By a jump, call or return that cannot be followed. Such a call comes back by a [`Way::Next`].
    Unknown,
    /// Past the end of the code, as a fragment does, or into the next kernel.
    OffTheEnd,
    /// Into bytes that are no instruction, at this offset.
    Undecoded(usize),
}

/// The kind of an [`Edge`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    /// To the next instruction.
    Next,
    /// To a branch's target.
    Taken,
    /// Into a function.
    Call,
    /// From a function's returns to an empty block, and from that to the instruction after each of its calls.
    Return,
    /// From a [`Way::Call`]'s instruction to the next, past the function.
    Over,
}

/// A way from one block to another.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub struct Edge {
    pub from: usize,
    pub to: usize,
    pub way: Way,
}

/// Instructions that run one after the other. A call ends one too.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Block {
    /// Their indices in the graph.
    pub range: Range<usize>,
    /// How execution may start there.
    pub root: Option<Root>,
    /// How it may leave after the last.
    pub exit: Option<Exit>,
    /// Whether execution can come back to it.
    pub is_in_loop: bool,
}

/// What has become of an instruction since the graph was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    Kept,
    /// It replaces one of this size.
    Changed(u8),
    Added,
}

#[derive(Clone, Debug)]
pub(crate) struct Node<T: Target> {
    pub instruction: Instruction<T>,
    /// An added one has the offset of the next.
    pub offset: usize,
    pub origin: Origin,
    accesses: Range<u32>,
}

/// A change to a graph's instructions, by their indices.
#[derive(Clone, Copy, Debug)]
pub enum Change<T: Target> {
    /// Puts one in front of another, on every path to that. Several go in the order in which they are given.
    Insert(usize, Instruction<T>),
    /// Puts one with the same operands in place of another. The last that is given counts.
    Replace(usize, Instruction<T>),
}

impl<T: Target> Change<T> {
    /// The index that it names.
    pub fn index(&self) -> usize {
        let (Self::Insert(index, _) | Self::Replace(index, _)) = *self;
        index
    }
}

/// Edges, in runs by one of their ends.
#[derive(Debug, Default)]
struct Edges {
    all: Vec<Edge>,
    /// Where each block's run starts, and where the last ends.
    starts: Vec<usize>,
}

impl Edges {
    fn new(mut all: Vec<Edge>, blocks: usize, end: impl Fn(&Edge) -> usize) -> Self {
        all.sort_by_key(&end);
        let starts = (0..=blocks).map(|block| all.partition_point(|edge| end(edge) < block)).collect();
        Self { all, starts }
    }

    fn of(&self, block: usize) -> &[Edge] {
        &self.all[self.starts[block]..self.starts[block + 1]]
    }
}

/// Instructions in the order of their addresses, in blocks with edges.
#[derive(Debug)]
pub struct Graph<'m, T: Target> {
    module: &'m Module,
    section: usize,
    pub(crate) nodes: Vec<Node<T>>,
    accesses: Vec<Access>,
    blocks: Vec<Block>,
    successors: Edges,
    predecessors: Edges,
    /// The blocks that can run. Each comes before those that it leads to, but for the edges that close a loop.
    order: Vec<usize>,
    /// Cuts that order into whole loops and single blocks.
    components: Vec<Range<usize>>,
}

impl<'m, T: Target> Graph<'m, T> {
    /// The module that the code is from.
    pub fn module(&self) -> &'m Module {
        self.module
    }

    /// The index of its section there.
    pub fn section(&self) -> usize {
        self.section
    }

    /// The indices of its instructions.
    pub fn indices(&self) -> Range<usize> {
        0..self.nodes.len()
    }

    /// One of its instructions.
    pub fn instruction(&self, index: usize) -> Instruction<T> {
        self.nodes[index].instruction
    }

    /// The registers that an instruction uses.
    pub fn accesses(&self, index: usize) -> &[Access] {
        let Range { start, end } = self.nodes[index].accesses;
        &self.accesses[start as usize..end as usize]
    }

    /// Where an instruction is in the module. One that has been inserted since has the offset of the next.
    pub fn offset(&self, index: usize) -> usize {
        self.nodes[index].offset
    }

    /// Whether an instruction has been inserted since the graph was made.
    pub fn is_inserted(&self, index: usize) -> bool {
        self.nodes[index].origin == Origin::Added
    }

    pub(crate) fn notes(&self, index: usize) -> &'m [Note] {
        if self.is_inserted(index) { &[] } else { self.module.sections[self.section].notes_at(self.offset(index)) }
    }

    /// Whether its author has left out a field such as the control code, which may then get any value.
    pub fn has_stand_in(&self, index: usize) -> bool {
        self.notes(index).iter().any(|note| note.fact == Fact::StandIn)
    }

    /// Whether something is promised of an instruction, or of all the code.
    pub fn assumes(&self, index: usize, assumption: &'static Assumption) -> bool {
        self.module.assumptions.contains(&assumption)
            || self.notes(index).iter().any(|note| note.fact == Fact::Assumed(assumption))
    }

    /// Its blocks, in the order of their addresses. The empty ones of [`Way::Return`] come last.
    pub fn blocks(&self) -> &[Block] {
        &self.blocks
    }

    /// The blocks that can run, which leaves out the padding between functions. Each comes before those that it leads
    /// to, but for the edges that close a loop.
    pub fn order(&self) -> &[usize] {
        &self.order
    }

    /// The block of an instruction.
    pub fn block_of(&self, index: usize) -> usize {
        self.blocks.partition_point(|block| block.range.end <= index)
    }

    /// The edges that leave a block.
    pub fn successors(&self, block: usize) -> &[Edge] {
        self.successors.of(block)
    }

    /// The edges that come to a block from those that can run.
    pub fn predecessors(&self, block: usize) -> &[Edge] {
        self.predecessors.of(block)
    }

    fn node(&mut self, offset: usize, instruction: Instruction<T>, origin: Origin) -> Node<T> {
        let start = self.accesses.len() as u32;
        instruction.append_accesses(&mut self.accesses);
        Node { instruction, offset, origin, accesses: start..self.accesses.len() as u32 }
    }

    /// Makes changes that keep the flow as it is. Indices then count anew.
    pub(crate) fn change(&mut self, mut changes: Vec<Change<T>>) {
        changes.sort_by_key(Change::index);
        let mut inserted = Vec::new();
        for change in changes {
            match change {
                Change::Insert(index, new) => inserted.push((index, self.node(self.offset(index), new, Origin::Added))),
                Change::Replace(index, new) => {
                    let node = &mut self.nodes[index];
                    if node.origin == Origin::Kept && node.instruction != new {
                        node.origin = Origin::Changed(node.instruction.size() as u8);
                    }
                    node.instruction = new;
                }
            }
        }
        if inserted.is_empty() {
            return;
        }
        let moved = |edge: usize| edge + inserted.partition_point(|(index, _)| *index < edge);
        self.blocks.iter_mut().for_each(|block| block.range = moved(block.range.start)..moved(block.range.end));
        let mut nodes = Vec::with_capacity(self.nodes.len() + inserted.len());
        let mut inserted = inserted.into_iter().peekable();
        for (index, node) in self.nodes.drain(..).enumerate() {
            nodes.extend(core::iter::from_fn(|| inserted.next_if(|it| it.0 == index)).map(|(_, node)| node));
            nodes.push(node);
        }
        self.nodes = nodes;
    }
}
