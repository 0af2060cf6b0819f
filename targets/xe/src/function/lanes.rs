//! `if` and loops, for which the hardware has instructions. The first target of each is where the thread goes when no
//! channel is left: the next place at which some may come on again.

use isa_core::{BuildError, IntoOperand, Operand};
use isa_kernel::{Block, Function, Step};

use crate::{Simd, XeHpg, r#break, r#else, endif, r#if, r#while};

/// The kernel's width, and a predicate.
#[derive(Clone, Copy, Debug)]
pub struct Channels(Simd, Operand);

impl<V: IntoOperand> From<(Simd, V)> for Channels {
    fn from((size, predicate): (Simd, V)) -> Self {
        Self(size, predicate.into_operand())
    }
}

pub(super) fn step(f: &mut Function<XeHpg>, step: Step<Channels>, blocks: &mut [Block]) -> Result<(), BuildError> {
    let Some((block, outer)) = blocks.split_last_mut() else { return Ok(()) };
    // The step that has a condition comes before any that needs the width.
    let size = block.saved.and_then(Operand::get).unwrap_or(Simd::S1);
    let last = match step {
        Step::If(Channels(size, predicate)) => {
            block.saved = Some(size.into_operand());
            f.push(r#if(size, block.start, block.end).predicate(predicate))
        }
        Step::Else => f.push(r#else(size, block.end, block.end)),
        Step::EndIf => f.push(endif(size, outer.last().map_or(block.after, |outer| outer.arm_end))),
        Step::Break(Channels(size, predicate), index) => {
            let arm_end = block.arm_end;
            blocks[index].saved = Some(size.into_operand());
            f.push(r#break(size, arm_end, blocks[index].arm_end).predicate(predicate))
        }
        Step::Repeat => f.push(r#while(size, block.start)),
        Step::Loop | Step::EndLoop => return Ok(()),
    };
    last.map(drop)
}
