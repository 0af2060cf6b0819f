//! Code that gets its waits placed.

use alloc::string::ToString;
use core::ops::{Deref, DerefMut};

use isa_core::module::Error;
use isa_core::{Code, Program};

use crate::{Hazards, hazard};

/// A [`Code`] whose waits, nops, control codes or SWSB are placed when it is finished.
///
/// It starts as a kernel does. A symbol that is bound in it starts a function that others call. Whatever waits it is
/// given stay.
#[derive(Debug)]
pub struct Function<T: Hazards>(Code<T>);

impl<T: Hazards> Function<T> {
    /// One with no code yet.
    pub fn new() -> Self {
        Self(Code::with_stand_ins())
    }

    /// Resolves the labels, and places the waits.
    ///
    /// # Errors
    /// As [`Code::finish`], and if the code breaks a rule of the hardware that no wait mends.
    pub fn finish(self) -> Result<Program<T>, Error> {
        hazard::fix_program(self.0.finish().map_err(|error| Error::new(error.to_string()))?)
    }
}

impl<T: Hazards> Default for Function<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: Hazards> Deref for Function<T> {
    type Target = Code<T>;

    fn deref(&self) -> &Code<T> {
        &self.0
    }
}

impl<T: Hazards> DerefMut for Function<T> {
    fn deref_mut(&mut self) -> &mut Code<T> {
        &mut self.0
    }
}

/// The threads among which a fence orders memory. Each target's module `fence` takes one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Scope {
    /// Those of one workgroup, which NVIDIA calls a block.
    Group,
    /// Those of the GPU.
    Device,
    /// Those of the host and of other devices too.
    System,
}
