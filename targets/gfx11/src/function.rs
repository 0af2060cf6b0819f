//! What a `Function` needs of these targets, and the bound for code that serves them all.

use isa_amdgpu::Wave;

#[cfg(doc)]
use crate::Function;
use crate::target;

/// Any target of this crate. As a bound, it allows the builders that all of them have, a [`Function`] with its helpers,
/// code objects and fences. Add a trait of [`target`] for what only some have.
pub trait Chip: target::Any + Wave {}

impl<T: target::Any + Wave> Chip for T {}

/// Evaluates an expression with the target that has a chip's instructions, or gives `None`. Features after the name, as
/// HIP reports them, make no difference. Give the same name to [`write_for`](crate::code_object::write_for).
///
/// ```
/// use isa_gfx11::*;
///
/// fn lanes<T: Chip>() -> u32 {
///     T::LANES
/// }
/// assert_eq!(with_chip!("gfx1151-wave64", T => lanes::<T>()), Some(64));
/// assert_eq!(with_chip!("sm_90a", T => lanes::<T>()), None);
/// ```
#[macro_export]
macro_rules! with_chip {
    ($name:expr, $chip:ident => $body:expr) => {
        $crate::__with_any!($name, $chip => $body)
    };
}

// A `cfg` inside that macro would ask for the features of the crate that uses it.
#[cfg(all(feature = "gfx1100", feature = "gfx1150"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __with_any {
    ($($rest:tt)*) => {
        $crate::__with_one_of!(
            [$crate::Gfx1100, $crate::Gfx1100Wave64, $crate::Gfx1150, $crate::Gfx1150Wave64], $($rest)*
        )
    };
}

#[cfg(all(feature = "gfx1100", not(feature = "gfx1150")))]
#[doc(hidden)]
#[macro_export]
macro_rules! __with_any {
    ($($rest:tt)*) => {
        $crate::__with_one_of!([$crate::Gfx1100, $crate::Gfx1100Wave64], $($rest)*)
    };
}

#[cfg(not(feature = "gfx1100"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __with_any {
    ($($rest:tt)*) => {
        $crate::__with_one_of!([$crate::Gfx1150, $crate::Gfx1150Wave64], $($rest)*)
    };
}

isa_amdgpu::rdna_machines! {
    multiply_add: VMadU64U32;
    #[cfg(feature = "gfx1100")] crate::Gfx1100: WAVE32, 1;
    #[cfg(feature = "gfx1100")] crate::Gfx1100Wave64: WAVE64, 2;
    #[cfg(feature = "gfx1150")] crate::Gfx1150: WAVE32, 1;
    #[cfg(feature = "gfx1150")] crate::Gfx1150Wave64: WAVE64, 2;
}
