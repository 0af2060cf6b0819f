//! NVIDIA Hopper (sm_90a) machine code: builders, encoder, decoder, printer and parser.
//!
//! The target is unofficial: its encodings were found with nvdisasm. Every instruction needs a [`Control`] code.
//! With the feature `object`, a `Function` places them.
//!
//! ```
//! use isa_sm90::*;
//!
//! let add = fadd(r![0], -r![1], 0.5).ftz().control(Control::new(4).wait(0b10));
//! let add: Instruction<Sm90a> = Instruction::new(add)?;
//! assert_eq!(add.to_string(), "FADD.FTZ R0, -R1, 0.5");
//! assert_eq!(format!("{add:#}"), "[B-1----:R-:W-:-:S04] FADD.FTZ R0, -R1, 0.5");
//! # Ok::<(), BuildError>(())
//! ```

#![no_std]

#[cfg(feature = "object")]
pub mod cubin;
mod gmma;

use isa_nvidia::__private::{idioms, immediates, scoreboards, widths};
#[cfg(feature = "object")]
#[doc(hidden)]
pub use isa_nvidia::with_one_of as __with_one_of;
#[cfg(feature = "object")]
pub use isa_nvidia::{Function, Processor, Usage, fence};

isa_core::isa! {
    // It has the formats and instructions that other generations have too.
    include isa_nvidia::nvidia, isa_nvidia::nvidia_sampling;
    include gmma::gmma;

    /// NVIDIA Hopper, with the instructions that only it has.
    target Sm90a = "sm_90a" tags(sm90) padding(0x18, 0x79, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xc0, 0x0f, 0);
}

isa_nvidia::control_getters!();

#[cfg(feature = "object")]
isa_nvidia::processors! {
    fields { pending: Some(Field::Pending) }
    opcodes { cgaerrbar: Some(Opcode::Cgaerrbar), lepc_of: Some(Opcode::LepcOf) }
    Sm90a: SM90
}

/// Evaluates an expression with the target of a chip, or gives `None`. The name may lack its `a`, as CUDA reports it.
///
/// ```
/// use isa_core::Target;
/// use isa_sm90::with_chip;
///
/// assert_eq!(with_chip!("sm_90", T => T::NAME), Some("sm_90a"));
/// assert_eq!(with_chip!("gfx942", T => T::NAME), None);
/// ```
#[cfg(feature = "object")]
#[macro_export]
macro_rules! with_chip {
    ($name:expr, $chip:ident => $body:expr) => {
        $crate::__with_one_of!([$crate::Sm90a], $name, $chip => $body)
    };
}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/targets/sm_90a.md")]
struct Manual;

#[cfg(all(doctest, feature = "object"))]
#[doc = include_str!("../../../docs/targets/cubins.md")]
struct Cubins;

#[cfg(all(doctest, feature = "object"))]
#[doc = include_str!("../../../docs/targets/nvidia-waits.md")]
struct Waits;
