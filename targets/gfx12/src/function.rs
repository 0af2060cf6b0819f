//! What a `Function` needs of these targets, and the bound for code that serves them all.

use isa_amdgpu::Wave;

#[cfg(doc)]
use crate::Function;
use crate::{Gfx1200, Gfx1200Wave64, target};

/// Any target of this crate. As a bound, it allows the builders that all of them have, a [`Function`] with its helpers,
/// code objects and fences. Add a trait of [`target`] for what only some have.
pub trait Chip: target::Any + Wave {}

impl<T: target::Any + Wave> Chip for T {}

/// Evaluates an expression with the target that has a chip's instructions, or gives `None`. Features after the name, as
/// HIP reports them, make no difference. Give the same name to [`write_for`](crate::code_object::write_for).
///
/// ```
/// use isa_gfx12::*;
///
/// fn lanes<T: Chip>() -> u32 {
///     T::LANES
/// }
/// assert_eq!(with_chip!("gfx1201-wave64", T => lanes::<T>()), Some(64));
/// assert_eq!(with_chip!("sm_90a", T => lanes::<T>()), None);
/// ```
#[macro_export]
macro_rules! with_chip {
    ($name:expr, $chip:ident => $body:expr) => {
        $crate::__with_one_of!([$crate::Gfx1200, $crate::Gfx1200Wave64], $name, $chip => $body)
    };
}

isa_amdgpu::rdna_machines! {
    multiply_add: VMadCoU64U32;
    Gfx1200: WAVE32, 1;
    Gfx1200Wave64: WAVE64, 2;
}
