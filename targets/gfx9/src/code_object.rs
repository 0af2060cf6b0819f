//! Writing AMDHSA code objects, the files that ROCm loads. None has been run on a GPU yet.
//!
//! ```
//! use isa_gfx9::code_object::{self, Input, Kernel};
//! use isa_gfx9::*;
//!
//! let mut kernel: Kernel<Gfx900> = Kernel::new("first");
//! let [parameters] = kernel.inputs([Input::Parameters])?;
//! let count = kernel.parameter(4, 4)?;
//! let mut code: Code<Gfx900> = Code::new();
//! code.push(s_load_dword(s![4], parameters).offset(count))?;
//! code.push(s_endpgm())?;
//! let image = code_object::write(&[(&kernel, &code.finish()?)])?;
//! assert!(image.starts_with(b"\x7fELF"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use isa_amdgpu::__private::{Family, Traits};
pub use isa_amdgpu::code_object::{Error, Input, Kernel, Processor, write};

use crate::{Gfx803, Gfx900, Gfx942, Instruction, Opcode, Sgpr, Ttmp, Vgpr};

/// A wave's private memory is a 13-bit count of KiB.
const MAX_WAVE_STACK: u32 = ((1 << 13) - 1) * 1024;

macro_rules! processors {
    ($($target:ident: $family:ident, machine $machine:literal, xnack $has_xnack:literal;)*) => {$(
        impl Processor for $target {
            const TRAITS: Traits = Traits {
                family: Family::$family,
                machine: $machine,
                has_xnack: $has_xnack,
                lanes: 64,
                max_stack: MAX_WAVE_STACK / 64,
                files: [Sgpr::span, Vgpr::span, Ttmp::span],
            };

            fn starts_indexing(instruction: &Instruction<Self>) -> bool {
                instruction.opcode() == Opcode::SSetGprIdxOn
            }
        }
    )*};
}

processors! {
    Gfx803: Gcn, machine 0x2a, xnack false;
    Gfx900: Gcn, machine 0x2c, xnack true;
    Gfx942: Cdna3, machine 0x4c, xnack true;
}
