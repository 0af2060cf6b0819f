//! `if`, `else` and loops, in which each lane goes its own way.

use alloc::format;
use alloc::vec::Vec;
use core::panic::Location;

use isa_core::BuildError;
use isa_core::module::Error;

use super::{Block, Function, Sequences, Step};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    If,
    Else,
    Loop,
}

/// The open blocks, from the outermost.
#[derive(Debug, Default)]
pub(super) struct Blocks {
    blocks: Vec<Block>,
    kinds: Vec<(Kind, &'static Location<'static>)>,
    /// The indices of the loops among them.
    loops: Vec<usize>,
}

impl Blocks {
    pub fn check_all_have_ended(&self) -> Result<(), Error> {
        self.kinds.last().map_or(Ok(()), |(kind, begun_at)| {
            let (name, end) = if *kind == Kind::Loop { ("loop", "end_loop") } else { ("`if`", "end_if") };
            Err(Error::new(format!("the {name} at {begun_at} has no `{end}`")))
        })
    }

    /// The index of the innermost, if it is of one of these kinds.
    fn innermost(&self, kinds: &[Kind], otherwise: &'static str) -> Result<usize, BuildError> {
        let last = self.kinds.last().filter(|(kind, _)| kinds.contains(kind));
        last.map(|_| self.kinds.len() - 1).ok_or(BuildError::message(otherwise))
    }
}

/// A condition is a lane mask on AMD, a predicate or its `!` on NVIDIA, and on Xe the width and a predicate, as in
/// `(Simd::S16, F0_0)`. Code that no lane reaches is jumped over. On AMD each of these calls changes `scc`.
impl<T: Sequences> Function<T> {
    /// Starts code that only the lanes run for which `condition` holds.
    ///
    /// # Errors
    /// If the operand is no condition.
    #[track_caller]
    pub fn begin_if(&mut self, condition: impl Into<T::Condition>) -> Result<(), BuildError> {
        self.begin(Kind::If, Step::If(condition.into()))
    }

    /// Starts the code for the other lanes.
    ///
    /// # Errors
    /// If the innermost block is not the first arm of an `if`.
    #[track_caller]
    pub fn begin_else(&mut self) -> Result<(), BuildError> {
        let last = self.open.innermost(&[Kind::If], "`begin_else` must end the first arm of an `if`")?;
        let second_end = self.code.label();
        self.code.bind(core::mem::replace(&mut self.open.blocks[last].arm_end, second_end))?;
        self.open.kinds[last].0 = Kind::Else;
        self.step(Step::Else)?;
        self.code.bind(self.open.blocks[last].start)
    }

    /// Brings the lanes of an `if` together again.
    ///
    /// # Errors
    /// If the innermost block is no `if`.
    #[track_caller]
    pub fn end_if(&mut self) -> Result<(), BuildError> {
        let last = self.open.innermost(&[Kind::If, Kind::Else], "`end_if` must end an `if`")?;
        if self.open.kinds[last].0 == Kind::If {
            self.code.bind(self.open.blocks[last].start)?;
        }
        self.code.bind(self.open.blocks[last].arm_end)?;
        self.end(last, Step::EndIf)
    }

    /// Starts code that is repeated until [`break_if`](Self::break_if) has taken every lane out.
    ///
    /// # Errors
    /// None on this project's targets.
    #[track_caller]
    pub fn begin_loop(&mut self) -> Result<(), BuildError> {
        let index = self.open.blocks.len();
        self.begin(Kind::Loop, Step::Loop)?;
        self.open.loops.push(index);
        self.code.bind(self.open.blocks[index].start)
    }

    /// Takes the lanes for which `condition` holds out of the innermost loop, also from an `if` in it.
    ///
    /// # Errors
    /// If the operand is no condition, or no loop is open.
    #[track_caller]
    pub fn break_if(&mut self, condition: impl Into<T::Condition>) -> Result<(), BuildError> {
        let index = *self.open.loops.last().ok_or(BuildError::message("`break_if` must be in a loop"))?;
        self.step(Step::Break(condition.into(), index))?;
        self.open.blocks[index..].iter_mut().for_each(|block| block.is_left = true);
        Ok(())
    }

    /// Ends a turn. Behind it, all the lanes that entered the loop are on again.
    ///
    /// # Errors
    /// If the innermost block is no loop, or has no `break_if`.
    #[track_caller]
    pub fn end_loop(&mut self) -> Result<(), BuildError> {
        let last = self.open.innermost(&[Kind::Loop], "`end_loop` must end a loop")?;
        if !self.open.blocks[last].is_left {
            return Err(BuildError::message("a loop without `break_if` would never end"));
        }
        self.code.bind(self.open.blocks[last].arm_end)?;
        self.step(Step::Repeat)?;
        self.open.loops.pop();
        self.end(last, Step::EndLoop)
    }

    #[track_caller]
    fn begin(&mut self, kind: Kind, step: Step<T::Condition>) -> Result<(), BuildError> {
        let [start, arm_end, end, after] = [(); 4].map(|()| self.code.label());
        let block = Block { start, arm_end, end, after, is_left: false, saved: None, narrowings: Vec::new() };
        self.open.blocks.push(block);
        self.step(step).inspect_err(|_| drop(self.open.blocks.pop()))?;
        self.open.kinds.push((kind, Location::caller()));
        Ok(())
    }

    #[track_caller]
    fn end(&mut self, last: usize, step: Step<T::Condition>) -> Result<(), BuildError> {
        let Block { end, after, .. } = self.open.blocks[last];
        self.code.bind(end)?;
        self.step(step)?;
        self.open.blocks.pop();
        self.open.kinds.pop();
        self.code.bind(after)
    }

    #[track_caller]
    fn step(&mut self, step: Step<T::Condition>) -> Result<(), BuildError> {
        let mut blocks = core::mem::take(&mut self.open.blocks);
        let emitted = self.helping(|f| T::step(f, step, &mut blocks));
        self.open.blocks = blocks;
        emitted
    }
}
