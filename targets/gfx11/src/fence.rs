//! Barriers and fences, as LLVM emits them. Registers do not show the order of memory, so no check asks for these.
//!
//! They are for a workgroup that has a whole workgroup processor, and so hold for one that has half of it too.

pub use isa_amdgpu::__private::Scope;
use isa_core::{BuildError, Code, Dynamic, IntoOperand, Target};

use crate::{Field, NULL, Opcode};

/// Makes this thread's earlier accesses visible before its later ones. The caches write through, so it is the same
/// wait for every scope.
///
/// # Errors
/// None on this crate's targets.
pub fn release<T: Target<Opcode = Opcode, Field = Field>>(code: &mut Code<T>, _scope: Scope) -> Result<(), BuildError> {
    code.push(Dynamic::new(Opcode::SWaitcnt, []).with(Field::Vmcnt, 0).with(Field::Lgkmcnt, 0))?;
    code.push(Dynamic::new(Opcode::SWaitcntVscnt, [NULL.into_operand(), 0.into_operand()])).map(drop)
}

/// Makes this thread's later accesses see what others in `scope` have released.
///
/// # Errors
/// None on this crate's targets.
pub fn acquire<T: Target<Opcode = Opcode, Field = Field>>(code: &mut Code<T>, scope: Scope) -> Result<(), BuildError> {
    release(code, scope)?;
    // The outer cache goes first, or the inner could be filled again from it.
    if scope != Scope::Group {
        code.push(Dynamic::new(Opcode::BufferGl1Inv, []))?;
    }
    code.push(Dynamic::new(Opcode::BufferGl0Inv, [])).map(drop)
}

/// Waits for the whole workgroup, whose threads then see each other's earlier accesses, as after `__syncthreads`.
///
/// # Errors
/// None on this crate's targets.
pub fn barrier<T: Target<Opcode = Opcode, Field = Field>>(code: &mut Code<T>) -> Result<(), BuildError> {
    release(code, Scope::Group)?;
    code.push(Dynamic::new(Opcode::SBarrier, []))?;
    acquire(code, Scope::Group)
}
