//! Waits and hazards.

use isa_core::module::{Module, Place, Symbol};
use isa_core::{Instruction, Target};
use isa_kernel::follow::Follower;
use isa_kernel::graph::{Control, Root};
use isa_kernel::hazard::{Model, Review};

/// What the hardware needs.
#[derive(Debug)]
pub struct Hardware;

impl<T: Target> Control<T> for Hardware {
    fn root(&self, symbol: &Symbol, _: Place) -> Option<Root> {
        (symbol.kind == Symbol::FUNCTION).then_some(Root::Kernel)
    }
}

impl<T: Target> Model<T> for Hardware {
    fn new(_: &Module) -> Self {
        Self
    }

    fn review(&self, _: &mut Review<'_, T>) {}

    fn follow(_: &mut Follower<'_>, _: usize, _: &[(usize, Instruction<T>)]) {}
}
