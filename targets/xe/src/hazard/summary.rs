//! What the scoreboard needs to know of each instruction, worked out once.

use alloc::vec::Vec;
use core::ops::Range;

use isa_core::Flow;

use super::footprint::{self, Use};
use super::operands::{Operands, Place, bytes, is_float};
use super::waits::{Annotation, TOKENS, TokenSet, TokenWaits};
use super::{Graph, Rigor};
use crate::{Engine, Field, Instruction, Pipe, Type, XeHpg, property};

/// The pipe for a type.
fn pipe_of(ty: Type) -> Pipe {
    match (bytes(ty), is_float(ty)) {
        (8, _) => Pipe::Long,
        (_, true) => Pipe::Float,
        (_, false) => Pipe::Integer,
    }
}

/// Some of the three pipes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PipeSet(u8);

impl PipeSet {
    pub fn of(pipe: Pipe) -> Self {
        Self(match pipe {
            Pipe::Inferred => 0,
            Pipe::Float => 0b001,
            Pipe::Integer => 0b010,
            Pipe::Long => 0b100,
            Pipe::All => 0b111,
        })
    }

    pub fn has(self, pipe: Pipe) -> bool {
        self.0 & Self::of(pipe).0 != 0
    }
}

/// Something that runs instructions out of order, but reads their sources in order. A shared function has its ID.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Unit(u8);

impl Unit {
    const MATH: Self = Self(u8::MAX);
    const SYSTOLIC: Self = Self(u8::MAX - 1);
    pub const SHARED_MEMORY: Self = Self(14);
    pub const FIRST: Self = Self(0);
}

/// Where an instruction runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Runs {
    InOrder(Pipe),
    OutOfOrder(Unit),
    Nowhere,
}

#[derive(Clone, Debug)]
pub struct Summary {
    pub engine: Option<Engine>,
    pub runs: Runs,
    /// Whether it adds to the distances in its pipe.
    pub is_counted: bool,
    /// Whether it is one that pads code, which is no place for a wait.
    pub is_idle: bool,
    /// The pipes that a distance without a letter counts.
    pub inferred: PipeSet,
    pub written: Annotation,
    /// What its field and its operand wait for, and so does taking a token.
    pub waits: TokenWaits,
    /// The token that it takes, or that it is to be given.
    pub token: Option<u8>,
    /// Whether it calls or returns.
    pub changes_function: bool,
    /// Whether all pipes must be empty before it.
    pub drains_before: bool,
    /// Whether they must be before the next.
    pub drains_after: bool,
    /// Whether it must not overtake a load from shared local memory.
    pub follows_shared_loads: bool,
    /// The first of the instructions that `Atomic` ties to it, which nothing should come between.
    pub head: u32,
    /// The tokens that those before it take.
    pub tied_tokens: TokenSet,
    /// The first instruction that its token stands for. In a chain of `dpas`, only the last has one.
    pub chain: u32,
    /// The [`Use::sketch`] of its reads, and of its writes.
    pub sketches: [u64; 2],
    uses: Range<u32>,
}

impl Summary {
    pub fn lacks_its_token(&self) -> bool {
        self.token != self.written.taken() && self.token.is_some()
    }
}

/// The summaries of a graph's instructions.
pub struct Listing {
    summaries: Vec<Summary>,
    uses: Vec<Use>,
}

/// Goes down the listing.
struct Reader<'a, 'm> {
    graph: &'a Graph<'m>,
    rigor: Rigor,
    listing: Listing,
    /// For each token, the index after the last instruction that has taken it.
    taken: [usize; TOKENS],
    /// Whether the last write to `a0` had a register as a source.
    address_is_computed: bool,
    /// Whether the last instruction is tied to the next.
    is_tied: bool,
}

impl Listing {
    /// `visit` gets each instruction, with its index and its operands.
    pub fn new(graph: &Graph<'_>, rigor: Rigor, mut visit: impl FnMut(usize, &Instruction<XeHpg>, &Operands)) -> Self {
        let listing = Self { summaries: Vec::with_capacity(graph.indices().len()), uses: Vec::new() };
        let mut reader =
            Reader { graph, rigor, listing, taken: [0; TOKENS], address_is_computed: false, is_tied: false };
        for block in graph.blocks() {
            for index in block.range.clone() {
                let instruction = graph.instruction(index).uncompacted();
                let operands = Operands::of(&instruction);
                visit(index, &instruction, &operands);
                reader.read(index, instruction, &operands, index + 1 == block.range.end);
            }
        }
        reader.listing
    }

    pub fn summary(&self, index: usize) -> &Summary {
        &self.summaries[index]
    }

    pub fn uses(&self, index: usize) -> &[Use] {
        let Range { start, end } = self.summaries[index].uses;
        &self.uses[start as usize..end as usize]
    }
}

impl Reader<'_, '_> {
    fn read(&mut self, index: usize, instruction: Instruction<XeHpg>, operands: &Operands, ends_block: bool) {
        let is_cautious = self.rigor == Rigor::Cautious;
        let engine = operands.engine;
        let runs = self.runs(index, operands);
        let written = Annotation::of(&instruction, engine);
        let flow = instruction.flow_if_taken();
        let changes_function = matches!(flow, Flow::Call | Flow::Return);
        let may_skip_its_pipe = engine == Some(Engine::Control) && instruction.is(property::MAY_SKIP_ITS_PIPE);
        let uses = self.add_uses(index, operands);
        let is_special = self.graph.accesses(index).iter().any(|it| footprint::is_special(it.registers, self.rigor))
            || is_cautious && operands.all().any(|it| it.place == Place::Indirect && operands.is_arithmetic());
        let next = || self.graph.instruction(index + 1).property(property::ENGINE);
        let is_tied = operands.is_atomic && matches!(runs, Runs::OutOfOrder(_)) && !ends_block && next() == engine;
        let needs_token = match engine {
            Some(Engine::Systolic) => !is_tied,
            _ => matches!(runs, Runs::OutOfOrder(_)) && flow != Flow::End,
        };
        let token = self.token(index, written.taken().filter(|_| matches!(runs, Runs::OutOfOrder(_))), needs_token);
        let mut waits = TokenWaits::default();
        if engine == Some(Engine::Scoreboard) {
            waits = TokenWaits::of_sync(&instruction);
        }
        if let Some((how, token)) = written.token {
            waits.add(how, 1 << token);
        }
        waits.results |= token.map_or(0, |token| 1 << token);
        let before = self.listing.summaries.last().filter(|_| self.is_tied);
        let own = &self.listing.uses[uses.start as usize..];
        let sketch = |writes: bool| own.iter().filter(|it| it.writes == writes).fold(0, |all, it| all | it.sketch());
        let summary = Summary {
            engine,
            runs,
            is_counted: !(is_cautious && may_skip_its_pipe),
            is_idle: engine.is_none() || may_skip_its_pipe && flow == Flow::Next,
            inferred: self.inferred(operands),
            written,
            waits,
            token,
            changes_function,
            drains_before: is_special || is_cautious && flow == Flow::End && engine.is_some(),
            drains_after: is_special,
            follows_shared_loads: is_cautious
                && runs == Runs::OutOfOrder(Unit::SHARED_MEMORY)
                && (sketch(true) == 0 || instruction.property_of(&[Field::Message], property::FENCES).is_some()),
            head: before.map_or(index as u32, |it| it.head),
            tied_tokens: before.map_or(0, |it| it.tied_tokens | it.token.map_or(0, |token| 1 << token)),
            chain: before.filter(|it| it.token.is_none()).map_or(index as u32, |it| it.chain),
            sketches: [false, true].map(sketch),
            uses,
        };
        self.listing.summaries.push(summary);
        self.is_tied = is_tied;
    }

    fn runs(&self, index: usize, operands: &Operands) -> Runs {
        match operands.engine {
            Some(Engine::Alu) if operands.all().any(|it| pipe_of(it.ty) == Pipe::Long) => Runs::InOrder(Pipe::Long),
            Some(Engine::Alu) => Runs::InOrder(operands.dst.map_or(Pipe::Integer, |dst| pipe_of(dst.ty))),
            Some(Engine::Control) => Runs::InOrder(Pipe::Integer),
            Some(Engine::Math) => Runs::OutOfOrder(Unit::MATH),
            Some(Engine::Systolic) => Runs::OutOfOrder(Unit::SYSTOLIC),
            Some(Engine::Message) => {
                Runs::OutOfOrder(Unit(self.graph.instruction(index).property(property::RECIPIENT).unwrap_or(0)))
            }
            Some(Engine::Scoreboard) | None => Runs::Nowhere,
        }
    }

    /// The hardware goes by the types of the sources. Where those differ, iga64 counts on all their pipes and Mesa on one.
    fn inferred(&self, operands: &Operands) -> PipeSet {
        if operands.engine == Some(Engine::Systolic) && self.rigor == Rigor::Agreed {
            return operands.dst.map_or(PipeSet::default(), |sums| PipeSet::of(pipe_of(sums.ty)));
        }
        let sources = operands.sources().filter(|_| operands.is_arithmetic());
        let pipes = sources.fold(0, |pipes, source| pipes | PipeSet::of(pipe_of(source.ty)).0);
        PipeSet(if self.rigor == Rigor::Agreed || pipes.is_power_of_two() { pipes } else { 0 })
    }

    fn add_uses(&mut self, index: usize, operands: &Operands) -> Range<u32> {
        let uses = &mut self.listing.uses;
        let start = uses.len() as u32;
        let is_indirect = |access: &isa_core::Access| !access.count_is_known && operands.is_arithmetic();
        // Intel's compiler knows the array that a computed address points into, and waits only for that.
        let is_trusted = self.rigor == Rigor::Agreed && self.address_is_computed;
        for access in self.graph.accesses(index) {
            if is_indirect(access) {
                uses.extend((!is_trusted).then(|| Use::everything(access.is_of(Field::Dst))));
            } else {
                uses.extend(Use::of(access, operands, self.rigor));
            }
            if footprint::writes_address(access) {
                self.address_is_computed = operands.sources().any(|it| !matches!(it.place, Place::Immediate(_)));
            }
        }
        start..uses.len() as u32
    }

    /// Taking a token waits for its last holder, so a new one is the one that has rested longest.
    fn token(&mut self, index: usize, written: Option<u8>, is_needed: bool) -> Option<u8> {
        let oldest = || (0..TOKENS as u8).min_by_key(|&token| self.taken[usize::from(token)]);
        let token = if is_needed { written.or_else(oldest) } else { written }?;
        self.taken[usize::from(token)] = index + 1;
        Some(token)
    }
}
