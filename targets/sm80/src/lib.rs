//! NVIDIA Ampere and Ada (sm_80, sm_86, sm_89) machine code: builders, encoder, decoder, printer and parser.
//!
//! The targets are unofficial: their encodings were found with nvdisasm. Every instruction needs a [`Control`] code.
//! With the feature `object`, a `Function` places them.
//!
//! ```
//! use isa_sm80::*;
//!
//! let add = fadd(r![0], -r![1], 0.5).ftz().control(Control::new(4).wait(0b10));
//! let add: Instruction<Sm80> = Instruction::new(add)?;
//! assert_eq!(add.to_string(), "FADD.FTZ R0, -R1, 0.5");
//! assert_eq!(format!("{add:#}"), "[B-1----:R-:W-:-:S04] FADD.FTZ R0, -R1, 0.5");
//! # Ok::<(), BuildError>(())
//! ```

#![no_std]

#[cfg(feature = "object")]
pub mod cubin;

use isa_nvidia::__private::{idioms, immediates, scoreboards, widths};
#[cfg(feature = "object")]
#[doc(hidden)]
pub use isa_nvidia::with_one_of as __with_one_of;
#[cfg(feature = "object")]
pub use isa_nvidia::{Function, Processor, Usage, fence};

isa_core::isa! {
    // It has the formats and instructions that other generations have too.
    include isa_nvidia::nvidia, isa_nvidia::nvidia_sampling;

    /// Ampere for data centres.
    target Sm80 = "sm_80" tags(sm80, sm8x) padding(0x18, 0x79, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xc0, 0x0f, 0);
    /// Ampere for graphics.
    target Sm86 = "sm_86" tags(sm86, sm8x) padding(0x18, 0x79, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xc0, 0x0f, 0);
    /// Ada.
    target Sm89 = "sm_89" tags(sm89, sm8x) padding(0x18, 0x79, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xc0, 0x0f, 0);
}

isa_nvidia::control_getters!();

#[cfg(feature = "object")]
isa_nvidia::processors! {
    fields { pending: None }
    opcodes { cgaerrbar: None, lepc_of: None }
    Sm80: SM80, Sm86: SM86, Sm89: SM89
}

/// Evaluates an expression with the target of a chip, or gives `None`.
///
/// ```
/// use isa_core::Target;
/// use isa_sm80::with_chip;
///
/// assert_eq!(with_chip!("sm_89", T => T::NAME), Some("sm_89"));
/// assert_eq!(with_chip!("gfx942", T => T::NAME), None);
/// ```
#[cfg(feature = "object")]
#[macro_export]
macro_rules! with_chip {
    ($name:expr, $chip:ident => $body:expr) => {
        $crate::__with_one_of!([$crate::Sm80, $crate::Sm86, $crate::Sm89], $name, $chip => $body)
    };
}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/targets/sm_80.md")]
struct Manual;
