//! Barriers and fences, as LLVM emits them. Registers do not show the order of memory, so no check asks for these.
//!
//! The waves of a workgroup share one cache, which takes their accesses in order. With `Setting::SplitBlocks` they do
//! not: such a kernel needs fences of [`Scope::Device`], around a [`barrier`] too.

use isa_amdgpu::__private::Family;
pub use isa_amdgpu::__private::Scope;
use isa_core::{BuildError, Code, Dynamic};

use crate::code_object::Processor;
use crate::{Field, Opcode};

fn wait<T: Processor<Opcode = Opcode, Field = Field>>(code: &mut Code<T>, scope: Scope) -> Result<(), BuildError> {
    let wait = Dynamic::new(Opcode::SWaitcnt, []).with(Field::Lgkmcnt, 0);
    code.push(if scope == Scope::Group { wait } else { wait.with(Field::Vmcnt, 0) }).map(drop)
}

/// CDNA 3's operation on the caches that `scope` does not share.
fn scoped<T: Processor<Opcode = Opcode, Field = Field>>(opcode: Opcode, scope: Scope) -> Dynamic<T> {
    Dynamic::new(opcode, []).with(Field::Sc0, scope == Scope::System).with(Field::Sc1, true)
}

/// Makes this thread's earlier accesses visible in `scope` before its later ones.
///
/// # Errors
/// None on this crate's targets.
pub fn release<T: Processor<Opcode = Opcode, Field = Field>>(
    code: &mut Code<T>,
    scope: Scope,
) -> Result<(), BuildError> {
    match (scope, T::TRAITS.family) {
        (Scope::Device | Scope::System, Family::Cdna3) => _ = code.push(scoped(Opcode::BufferWbl2, scope))?,
        (Scope::System, Family::Cdna2) => _ = code.push(Dynamic::new(Opcode::BufferWbl2, []))?,
        _ => {}
    }
    wait(code, scope)
}

/// Makes this thread's later accesses see what others in `scope` have released.
///
/// # Errors
/// None on this crate's targets.
pub fn acquire<T: Processor<Opcode = Opcode, Field = Field>>(
    code: &mut Code<T>,
    scope: Scope,
) -> Result<(), BuildError> {
    wait(code, scope)?;
    if scope == Scope::System && T::TRAITS.family == Family::Cdna2 {
        code.push(Dynamic::new(Opcode::BufferInvl2, []))?;
    }
    match (scope, T::TRAITS.family) {
        (Scope::Group, _) => Ok(()),
        (_, Family::Cdna3) => code.push(scoped(Opcode::BufferInv, scope)).map(drop),
        _ => code.push(Dynamic::new(Opcode::BufferWbinvl1Vol, [])).map(drop),
    }
}

/// Waits for the whole workgroup, whose threads then see each other's earlier accesses, as after `__syncthreads`.
///
/// # Errors
/// None on this crate's targets.
pub fn barrier<T: Processor<Opcode = Opcode, Field = Field>>(code: &mut Code<T>) -> Result<(), BuildError> {
    // A wave of GCN cannot leave the barrier to deal with a fault of an access that is still under way.
    wait(code, if matches!(T::TRAITS.family, Family::Cdna2 | Family::Cdna3) { Scope::Group } else { Scope::Device })?;
    code.push(Dynamic::new(Opcode::SBarrier, []))?;
    acquire(code, Scope::Group)
}
