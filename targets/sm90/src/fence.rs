//! Barriers and fences, as ptxas emits them.
//!
//! Registers do not show which accesses to memory must keep their order, so nothing else places these. Their
//! instructions have control codes of their own, and so fit any [`Code`].

use isa_core::{BuildError, Code};
pub use isa_kernel::Scope;

use crate::{
    CacheOperation, Control, FenceKind, FenceScope, Sm90a, bar_sync, cctl_all, cgaerrbar, errbar, membar, nop,
};

const ALL_SCOREBOARDS: u8 = 0b11_1111;
/// The stall of `BAR`, `MEMBAR` and `CGAERRBAR`.
const BARRIER_STALL: u8 = 6;

/// Waits for the block's other threads, as PTX's `bar.sync 0` does.
///
/// # Errors
/// None on this target. Others have the same signature.
pub fn barrier(code: &mut Code<Sm90a>) -> Result<(), BuildError> {
    code.push(bar_sync(0).defer_blocking().control(Control::new(BARRIER_STALL))).map(drop)
}

/// Makes later loads see what was released in a scope before an earlier load's value was stored, as `fence.acquire`
/// does. It waits for every scoreboard, so each earlier load must set one or drain. In a `Function` they do.
///
/// # Errors
/// As [`barrier`].
pub fn acquire(code: &mut Code<Sm90a>, scope: Scope) -> Result<(), BuildError> {
    let after_loads = Control::new(1).wait(ALL_SCOREBOARDS);
    match scope {
        // The threads of a block share one L1 cache.
        Scope::Group => code.push(nop().control(after_loads)).map(drop),
        Scope::Device | Scope::System => code.push(cctl_all(CacheOperation::IvAll).control(after_loads)).map(drop),
    }
}

/// Makes earlier accesses visible in a scope before a later store is, as `fence.release` does.
///
/// # Errors
/// As [`barrier`].
pub fn release(code: &mut Code<Sm90a>, scope: Scope) -> Result<(), BuildError> {
    let reach = match scope {
        Scope::Group => FenceScope::Cta,
        Scope::Device => FenceScope::Gpu,
        Scope::System => FenceScope::Sys,
    };
    code.push(membar(reach).fence_kind(FenceKind::All).control(Control::new(BARRIER_STALL)))?;
    if scope != Scope::Group {
        code.push(errbar().control(Control::new(0).yields()))?;
        code.push(cgaerrbar().control(Control::new(BARRIER_STALL)))?;
    }
    Ok(())
}
