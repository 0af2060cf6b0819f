//! Finished code, with its data.

use alloc::vec::Vec;

use super::{FarJump, Position, TEXT};
use crate::declared::Target;
use crate::decode::DecodeError;
use crate::instruction::Instruction;
use crate::module::{Fact, Module, Moves, Note};
use crate::operand::Label;

/// Finished code of the target `T`.
#[derive(Clone, Debug)]
pub struct Program<T: Target> {
    module: Module,
    /// One for each round in which code has moved.
    moves: Vec<Moves>,
    is_complete: bool,
    far_jump: Option<FarJump<T>>,
}

impl<T: Target> Program<T> {
    pub(super) fn new(module: Module, moves: Vec<Moves>, is_complete: bool, far_jump: Option<FarJump<T>>) -> Self {
        Self { module, moves, is_complete, far_jump }
    }

    /// Lets the object writers take it whatever their check of its waits and hazards finds.
    #[must_use]
    pub fn unchecked(mut self) -> Self {
        let text = &mut self.module.sections[TEXT];
        text.notes.insert(0, Note { offset: 0, fact: Fact::Unchecked(text.bytes.len()) });
        self
    }

    /// Lets `change` rewrite its module, with the far jump that was lent. That says how the code has moved, so that
    /// positions stay right.
    ///
    /// # Errors
    /// Those of `change`.
    pub fn rewritten<E>(
        mut self,
        change: impl FnOnce(&mut Module, Option<&FarJump<T>>) -> Result<Vec<Moves>, E>,
    ) -> Result<Self, E> {
        self.moves.extend(change(&mut self.module, self.far_jump.as_ref())?);
        Ok(self)
    }

    /// The machine code. It has zeros for the addresses that only an object file can give: see
    /// [`is_complete`](Self::is_complete).
    pub fn bytes(&self) -> &[u8] {
        &self.module.sections[TEXT].bytes
    }

    /// Whether every address is known. Those of data and of other programs' symbols need an object file.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// What its buffer was lent.
    pub fn far_jump(&self) -> Option<&FarJump<T>> {
        self.far_jump.as_ref()
    }

    /// Its sections and symbols. The first section is the code.
    pub fn module(&self) -> &Module {
        &self.module
    }

    /// The offset of a label of the buffer that this came from, if it was bound in the code.
    pub fn offset_of(&self, label: Label) -> Option<usize> {
        self.module.place(label).filter(|place| place.section == TEXT).map(|place| place.offset)
    }

    /// The offset of an instruction of the buffer that this came from.
    pub fn offset_at(&self, position: Position) -> Option<usize> {
        (position.code == self.module.id)
            .then(|| self.moves.iter().fold(position.offset, |offset, moves| moves.of(offset)))
    }

    /// Each instruction with its offset, as [`Instruction::decode_all`] gives them.
    pub fn instructions(&self) -> impl Iterator<Item = Result<(usize, Instruction<T>), DecodeError>> + '_ {
        Instruction::decode_all(self.bytes())
    }
}
