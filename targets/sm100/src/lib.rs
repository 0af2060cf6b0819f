//! NVIDIA Blackwell (sm_100a, sm_120a) machine code: builders, encoder, decoder, printer and parser.
//!
//! The targets are unofficial: their encodings were found with nvdisasm. Every instruction needs a [`Control`] code.
//! With the feature `object`, a `Function` places them.
//!
//! ```
//! use isa_sm100::*;
//!
//! let add = fadd(r![0], -r![1], 0.5).ftz().control(Control::new(4).wait(0b10));
//! let add: Instruction<Sm100a> = Instruction::new(add)?;
//! assert_eq!(add.to_string(), "FADD.FTZ R0, -R1, 0.5");
//! assert_eq!(format!("{add:#}"), "[B-1----:R-:W-:-:S04] FADD.FTZ R0, -R1, 0.5");
//! # Ok::<(), BuildError>(())
//! ```

#![no_std]

mod constants;
mod convert;
#[cfg(feature = "object")]
pub mod cubin;
mod float;
mod integer;
mod quads;
mod sampling;
mod scaled;
mod tensor;
mod work;

use isa_nvidia::__private::{idioms, immediates, scoreboards, widths};
#[cfg(feature = "object")]
#[doc(hidden)]
pub use isa_nvidia::with_one_of as __with_one_of;
#[cfg(feature = "object")]
pub use isa_nvidia::{Function, Processor, Usage, fence};

isa_core::isa! {
    // It has the formats and instructions that other generations have too.
    include isa_nvidia::nvidia;
    include constants::constants, convert::convert, float::float, integer::integer, quads::quads;
    include sampling::sampling, scaled::scaled, tensor::tensor, work::work;

    /// Blackwell for data centres, with the instructions that only it has.
    target Sm100a = "sm_100a" tags(sm100, blackwell)
        padding(0x18, 0x79, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xc0, 0x0f, 0);
    /// Blackwell for graphics, with the instructions that only it has.
    target Sm120a = "sm_120a" tags(sm120, blackwell)
        padding(0x18, 0x79, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xc0, 0x0f, 0);
}

isa_nvidia::control_getters!();

#[cfg(feature = "object")]
isa_nvidia::processors! {
    fields { pending: None }
    opcodes { cgaerrbar: Some(Opcode::Cgaerrbar), lepc_of: Some(Opcode::LepcOf) }
    Sm100a: SM100, Sm120a: SM120
}

/// Evaluates an expression with the target of a chip, or gives `None`. The name may lack its `a`, as CUDA reports it.
///
/// ```
/// use isa_core::Target;
/// use isa_sm100::with_chip;
///
/// assert_eq!(with_chip!("sm_120", T => T::NAME), Some("sm_120a"));
/// assert_eq!(with_chip!("gfx942", T => T::NAME), None);
/// ```
#[cfg(feature = "object")]
#[macro_export]
macro_rules! with_chip {
    ($name:expr, $chip:ident => $body:expr) => {
        $crate::__with_one_of!([$crate::Sm100a, $crate::Sm120a], $name, $chip => $body)
    };
}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/targets/sm_100a.md")]
struct Manual;
