//! What helpers emit into.

use super::{Code, Position};
use crate::declared::Target;
use crate::instruction::Build;
use crate::operand::{Address, BuildError};

/// A [`Code`], or a `Function`, which also takes virtual registers. A helper that takes `&mut impl Sink<T>` serves both.
pub trait Sink<T: Target> {
    /// As [`Code::push`].
    #[allow(clippy::missing_errors_doc)]
    fn push(&mut self, instruction: impl Build<T>) -> Result<Position, BuildError>;

    /// As [`Code::push_with`].
    #[allow(clippy::missing_errors_doc)]
    fn push_with<B: Build<T>>(
        &mut self,
        address: impl Into<Address>,
        instruction: impl Fn(u32) -> B,
    ) -> Result<Position, BuildError>;

    /// The buffer, for its labels and its data.
    fn code(&mut self) -> &mut Code<T>;
}

impl<T: Target> Sink<T> for Code<T> {
    #[inline(always)]
    fn push(&mut self, instruction: impl Build<T>) -> Result<Position, BuildError> {
        Code::push(self, instruction)
    }

    fn push_with<B: Build<T>>(
        &mut self,
        address: impl Into<Address>,
        instruction: impl Fn(u32) -> B,
    ) -> Result<Position, BuildError> {
        Code::push_with(self, address, instruction)
    }

    fn code(&mut self) -> &mut Self {
        self
    }
}
