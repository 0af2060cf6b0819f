//! `if` and loops, by writing `exec`.
//!
//! An `if` saves the lanes that wait for it, and not those that entered it, so that a lane which leaves a loop from
//! inside the `if` does not come on again at its end.

use isa_core::{BuildError, IntoOperand, Label, Operand, Position};
use isa_kernel::{Block, Function, Step};

use super::{Wave, push};

/// Scalar registers with a bit for each lane.
#[derive(Clone, Copy, Debug)]
pub struct Mask(pub(super) Operand);

/// The scalar instructions that are as wide as a wave.
#[allow(missing_docs)]
pub struct MaskOpcodes<O> {
    pub copy: O,
    pub or: O,
    pub xor: O,
    pub and_not: O,
    pub and_saving: O,
    pub or_saving: O,
}

/// Emits a step of the last block.
#[allow(clippy::missing_errors_doc)]
pub fn step<T: Wave>(f: &mut Function<T>, step: Step<Mask>, blocks: &mut [Block]) -> Result<(), BuildError> {
    let MaskOpcodes { copy, or, xor, and_not, and_saving, or_saving } = T::OPCODES.mask;
    let [if_none, if_any] = T::OPCODES.branches;
    let exec = (T::OPCODES.exec)().into_operand();
    let skip = |f: &mut Function<T>, to: Label| push(f, if_none, &[to.into_operand()]).map(drop);
    let Some((block, outer)) = blocks.split_last_mut() else { return Ok(()) };
    let saved = *block.saved.get_or_insert_with(|| f.condition().into_operand());
    match step {
        Step::If(Mask(condition)) => {
            block.narrowings.push(push(f, and_saving, &[saved, condition])?);
            push(f, xor, &[saved, exec, saved])?;
            skip(f, block.arm_end)
        }
        Step::Else => {
            let restores = push(f, or_saving, &[saved, saved])?;
            pair(f, block, restores);
            block.narrowings.push(push(f, xor, &[exec, exec, saved])?);
            skip(f, block.arm_end)
        }
        Step::EndIf => {
            let restores = push(f, or, &[exec, exec, saved])?;
            pair(f, block, restores);
            outer.last().filter(|_| block.is_left).map_or(Ok(()), |outer| skip(f, outer.arm_end))
        }
        Step::Loop => push(f, copy, &[saved, exec]).map(drop),
        Step::Break(Mask(condition), index) => {
            let arm_end = block.arm_end;
            blocks[index].narrowings.push(push(f, and_not, &[exec, exec, condition])?);
            skip(f, arm_end)
        }
        Step::Repeat => push(f, if_any, &[block.start.into_operand()]).map(drop),
        Step::EndLoop => push(f, copy, &[exec, saved]).map(|restores| pair(f, block, restores)),
    }
}

fn pair<T: Wave>(f: &mut Function<T>, block: &mut Block, restores: Position) {
    block.narrowings.drain(..).for_each(|narrows| f.pair_masks(narrows, restores));
}
