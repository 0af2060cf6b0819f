//! Writing, reading and editing AMDHSA code objects, the files that ROCm loads. None has been run on a GPU yet.
//!
//! ```
//! use isa_gfx11::code_object::{self, Input, Kernel};
//! use isa_gfx11::*;
//!
//! let mut kernel: Kernel<Gfx1100> = Kernel::new("first");
//! let [parameters] = kernel.inputs([Input::Parameters])?;
//! let count = kernel.parameter(4, 4)?;
//! let mut code: Function<Gfx1100> = Function::new();
//! code.push(s_load_b32(s![4], parameters).offset(count))?;
//! code.push(s_endpgm())?;
//! let image = code_object::write(&[(&kernel, &code.finish()?)])?;
//! assert!(image.starts_with(b"\x7fELF"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use isa_amdgpu::__private::facts::Facts;
use isa_amdgpu::__private::{Family, Model, Traits, chips};
pub use isa_amdgpu::code_object::*;

use crate::facts::facts;
use crate::{Sgpr, Ttmp, Vgpr};

/// A wave's private memory is a 15-bit count of 256 bytes.
const MAX_WAVE_STACK: u32 = ((1 << 15) - 1) * 256;

const fn traits(name: &str, lanes: u32) -> Traits {
    Traits {
        family: Family::Rdna3,
        model: Model::named(name),
        lanes,
        max_stack: MAX_WAVE_STACK / lanes,
        files: [Sgpr::span, Vgpr::span, Ttmp::span],
    }
}

#[cfg(feature = "gfx1100")]
impl Processor for crate::Gfx1100 {
    const TRAITS: Traits = traits("gfx1100", 32);
    const FACTS: &'static Facts<Self> = &facts(&chips::RDNA3);
}

#[cfg(feature = "gfx1100")]
impl Processor for crate::Gfx1100Wave64 {
    const TRAITS: Traits = traits("gfx1100", 64);
    const FACTS: &'static Facts<Self> = &facts(&chips::RDNA3);
}

#[cfg(feature = "gfx1150")]
impl Processor for crate::Gfx1150 {
    const TRAITS: Traits = traits("gfx1150", 32);
    const FACTS: &'static Facts<Self> = &facts(&chips::RDNA3_5);
}

#[cfg(feature = "gfx1150")]
impl Processor for crate::Gfx1150Wave64 {
    const TRAITS: Traits = traits("gfx1150", 64);
    const FACTS: &'static Facts<Self> = &facts(&chips::RDNA3_5);
}

#[cfg(feature = "gfx1100")]
isa_amdgpu::code_object_format!(crate::Gfx1100, crate::Gfx1100Wave64);
#[cfg(feature = "gfx1150")]
isa_amdgpu::code_object_format!(crate::Gfx1150, crate::Gfx1150Wave64);
