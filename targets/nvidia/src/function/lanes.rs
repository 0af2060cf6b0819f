//! `if` and loops, as ptxas emits them: threads branch on their own, and meet again at a convergence barrier.

use isa_core::{BuildError, IntoOperand, Label, Operand};
use isa_kernel::{Block, Function, Step};

use crate::processor::builder;
use crate::{ConvergenceBarrier, Pred, Processor};

/// A thread's predicate, or its negation.
#[derive(Clone, Copy, Debug)]
pub struct Guard(Operand);

impl<V: IntoOperand> From<V> for Guard {
    fn from(predicate: V) -> Self {
        Self(predicate.into_operand())
    }
}

impl Guard {
    /// The operand that holds where this does, and the one that holds where it does not.
    fn both_ways(self) -> Result<[Operand; 2], BuildError> {
        let plain = self.0.unmarked().get::<Pred>().map(|it| [it.into_operand(), (!it).into_operand()]);
        match plain {
            Some([holds, fails]) if holds == self.0 => Ok([holds, fails]),
            Some([fails, holds]) if holds == self.0 => Ok([holds, fails]),
            _ => Err(BuildError::message("a condition is a thread's predicate, or its `!`")),
        }
    }
}

/// `Sequences::step`.
pub fn step<T: Processor>(f: &mut Function<T>, step: Step<Guard>, blocks: &mut [Block]) -> Result<(), BuildError> {
    let Some(block) = blocks.last_mut() else { return Ok(()) };
    let barrier = *block.saved.get_or_insert_with(|| f.register::<ConvergenceBarrier>().into_operand());
    let bra = |target: Label| builder::<T>(T::OPCODES.bra, &[target.into_operand()]);
    let bssy = builder::<T>(T::OPCODES.bssy, &[barrier, block.after.into_operand()]);
    let last = match step {
        Step::If(guard) => {
            let [_, fails] = guard.both_ways()?;
            f.push(bssy)?;
            f.push(bra(block.start).with(T::FIELDS.guard, fails))
        }
        Step::Else => f.push(bra(block.end)),
        Step::Loop => f.push(bssy),
        Step::Break(guard, index) => {
            let [holds, _] = guard.both_ways()?;
            // The threads that stay must not wait for these at the end of each `if`.
            for inner in blocks[index + 1..].iter().rev().filter_map(|block| block.saved) {
                f.push(builder::<T>(T::OPCODES.break_barrier, &[inner]).with(T::FIELDS.guard, holds))?;
            }
            f.push(bra(blocks[index].end).with(T::FIELDS.guard, holds))
        }
        Step::Repeat => f.push(bra(block.start)),
        Step::EndIf | Step::EndLoop => f.push(builder::<T>(T::OPCODES.bsync, &[barrier])),
    };
    last.map(drop)
}
