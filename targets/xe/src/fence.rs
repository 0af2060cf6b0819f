//! Barriers and fences, as ocloc emits them for global and shared local memory together.
//!
//! Each takes `header`, which holds the thread's header as r0 does at its start, and `scratch`, which it overwrites.
//! They have no SWSB, so push them to a [`Function`](crate::Function).
//!
//! ```
//! use isa_xe::fence::{self, Scope};
//! use isa_xe::{Function, XeHpg, r};
//!
//! let mut code: Function<XeHpg> = Function::new();
//! fence::release(&mut code, Scope::Device, r![0], r![20])?;
//! fence::barrier(&mut code, r![0], r![20])?;
//! code.finish()?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub use isa_kernel::Scope;

use crate::Simd::{S1, S2, S8};
use crate::Type::{F, UB, UD};
use crate::{BuildError, Flush, Gateway, Grf, Imm, Message, NULL, Region, Sfid, Sink, Wait, XeHpg, mov, send, sync};

/// Waits for all threads of the group, and makes what each has written visible to the others.
///
/// # Errors
/// If `scratch` is `header`.
pub fn barrier(code: &mut impl Sink<XeHpg>, header: Grf<1>, scratch: Grf<1>) -> Result<(), BuildError> {
    acquire(code, Scope::Group, header, scratch)?;
    // The message names barrier 0, and has the group's number of threads for both those that signal and those that wait.
    let threads = header.ty(UB).sub(11).region(Region::V0W1H0);
    code.push(mov(S1, scratch.ty(F).sub(2), Imm::f(0.0)).no_mask())?;
    code.push(mov(S2, scratch.ty(UB).sub(10), threads).no_mask())?;
    code.push(send(S1, NULL, scratch, NULL, Message::gateway(Gateway::Barrier)).no_mask())?;
    code.push(sync(Wait::Barrier).no_mask()).map(drop)
}

/// Makes later loads see what other threads of the scope have released.
///
/// # Errors
/// If `scratch` is `header`.
pub fn acquire(code: &mut impl Sink<XeHpg>, scope: Scope, header: Grf<1>, scratch: Grf<1>) -> Result<(), BuildError> {
    fence(code, scope, Flush::Invalidate, header, scratch)
}

/// Waits until earlier stores are visible to the other threads of the scope.
///
/// # Errors
/// If `scratch` is `header`.
pub fn release(code: &mut impl Sink<XeHpg>, scope: Scope, header: Grf<1>, scratch: Grf<1>) -> Result<(), BuildError> {
    fence(code, scope, Flush::None, header, scratch)
}

fn fence(
    code: &mut impl Sink<XeHpg>,
    scope: Scope,
    flush: Flush,
    header: Grf<1>,
    answer: Grf<1>,
) -> Result<(), BuildError> {
    if answer == header {
        return Err(BuildError::message("a fence overwrites its scratch register, which cannot be the header"));
    }
    // This is ocloc's choice for each of them.
    let reach = match scope {
        Scope::Group | Scope::Device | Scope::System => crate::Scope::Tile,
    };
    for message in [Message::fence(Sfid::Slm, crate::Scope::ThreadGroup), Message::fence(Sfid::Ugm, reach).flush(flush)]
    {
        code.push(send(S1, answer, header, NULL, message).no_mask())?;
        // A fence is done when it answers, and only a read waits for that.
        code.push(mov(S8, NULL.ty(UD), answer.ty(UD)).no_mask())?;
    }
    Ok(())
}
