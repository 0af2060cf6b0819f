//! Barriers and fences, as LLVM emits them. Registers do not show the order of memory, so no check asks for these.
//!
//! They are for a workgroup that has a whole workgroup processor, and so hold for one that has half of it too.

pub use isa_amdgpu::__private::Scope;
use isa_core::{BuildError, Code, Dynamic, IntoOperand, Target};

use crate::{Field, Opcode};

/// The number of a workgroup's own barrier.
const WORKGROUP: i32 = -1;

fn push<T: Target<Opcode = Opcode>>(code: &mut Code<T>, opcodes: &[Opcode], operand: i32) -> Result<(), BuildError> {
    opcodes.iter().try_for_each(|&opcode| code.push(Dynamic::new(opcode, [operand.into_operand()])).map(drop))
}

/// Makes this thread's earlier accesses visible in `scope` before its later ones.
///
/// # Errors
/// None on this crate's targets.
pub fn release<T: Target<Opcode = Opcode, Field = Field>>(code: &mut Code<T>, scope: Scope) -> Result<(), BuildError> {
    if scope == Scope::System {
        code.push(Dynamic::new(Opcode::GlobalWb, []).with(Field::Scope, crate::Scope::Sys))?;
    }
    push(code, &[Opcode::SWaitBvhcnt, Opcode::SWaitSamplecnt, Opcode::SWaitStorecnt, Opcode::SWaitLoadcntDscnt], 0)
}

/// Makes this thread's later accesses see what others in `scope` have released.
///
/// # Errors
/// None on this crate's targets.
pub fn acquire<T: Target<Opcode = Opcode, Field = Field>>(code: &mut Code<T>, scope: Scope) -> Result<(), BuildError> {
    let caches = match scope {
        Scope::Group => crate::Scope::Se,
        Scope::Device => crate::Scope::Dev,
        Scope::System => crate::Scope::Sys,
    };
    push(code, &[Opcode::SWaitStorecnt, Opcode::SWaitLoadcntDscnt], 0)?;
    code.push(Dynamic::new(Opcode::GlobalInv, []).with(Field::Scope, caches)).map(drop)
}

/// Waits for the whole workgroup, whose threads then see each other's earlier accesses, as after `__syncthreads`.
///
/// # Errors
/// None on this crate's targets.
pub fn barrier<T: Target<Opcode = Opcode, Field = Field>>(code: &mut Code<T>) -> Result<(), BuildError> {
    release(code, Scope::Group)?;
    push(code, &[Opcode::SBarrierSignal, Opcode::SBarrierWait], WORKGROUP)?;
    acquire(code, Scope::Group)
}
