//! Barriers and fences, as ptxas emits them.
//!
//! Registers do not show which accesses to memory must keep their order, so nothing else places these. Their
//! instructions have control codes of their own, and so fit any [`Code`].

use isa_core::{BuildError, Code, Dynamic, IntoOperand};
pub use isa_kernel::Scope;

use crate::processor::builder;
use crate::{CacheOperation, FenceKind, FenceScope, Processor};

const ALL_SCOREBOARDS: u8 = 0b11_1111;
/// The stall of `BAR`, `MEMBAR` and `CGAERRBAR`.
const BARRIER_STALL: u8 = 6;

/// A stall of 0 needs a yield.
fn push<T: Processor>(code: &mut Code<T>, builder: Dynamic<T>, stall: u8, wait: u8) -> Result<(), BuildError> {
    code.push(builder.with(T::FIELDS.control, T::control(stall, stall == 0, wait))).map(drop)
}

/// Waits for the block's other threads, as PTX's `bar.sync 0` does.
///
/// # Errors
/// None on these targets. Others have the same signature.
pub fn barrier<T: Processor>(code: &mut Code<T>) -> Result<(), BuildError> {
    let bar = builder(T::OPCODES.bar_sync, &[0.into_operand()]);
    push(code, bar.with(T::FIELDS.defer_blocking, true), BARRIER_STALL, 0)
}

/// Makes later loads see what was released in a scope before an earlier load's value was stored, as `fence.acquire`
/// does. It waits for every scoreboard, so each earlier load must set one or drain. In a `Function` they do.
///
/// # Errors
/// As [`barrier`].
pub fn acquire<T: Processor>(code: &mut Code<T>, scope: Scope) -> Result<(), BuildError> {
    let after_loads = match scope {
        // The threads of a block share one L1 cache.
        Scope::Group => builder(T::OPCODES.nop, &[]),
        Scope::Device | Scope::System => builder(T::OPCODES.cctl_all, &[CacheOperation::IvAll.into_operand()]),
    };
    push(code, after_loads, 1, ALL_SCOREBOARDS)
}

/// Makes earlier accesses visible in a scope before a later store is, as `fence.release` does.
///
/// # Errors
/// As [`barrier`].
pub fn release<T: Processor>(code: &mut Code<T>, scope: Scope) -> Result<(), BuildError> {
    let reach = match scope {
        Scope::Group => FenceScope::Cta,
        Scope::Device => FenceScope::Gpu,
        Scope::System => FenceScope::Sys,
    };
    let membar = builder(T::OPCODES.membar, &[reach.into_operand()]);
    push(code, membar.with(T::FIELDS.fence_kind, FenceKind::All), BARRIER_STALL, 0)?;
    if scope != Scope::Group {
        push(code, builder(T::OPCODES.errbar, &[]), 0, 0)?;
        if let Some(cgaerrbar) = T::OPCODES.cgaerrbar {
            push(code, builder(cgaerrbar, &[]), BARRIER_STALL, 0)?;
        }
    }
    Ok(())
}
