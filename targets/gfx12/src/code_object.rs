//! Writing, reading and editing AMDHSA code objects, the files that ROCm loads. None has been run on a GPU yet.
//!
//! ```
//! use isa_gfx12::code_object::{self, Input, Kernel};
//! use isa_gfx12::*;
//!
//! let mut kernel: Kernel<Gfx1200> = Kernel::new("first");
//! let [parameters] = kernel.inputs([Input::Parameters])?;
//! let count = kernel.parameter(4, 4)?;
//! let mut code: Function<Gfx1200> = Function::new();
//! code.push(s_load_b32(s![4], parameters).offset(count))?;
//! code.push(s_endpgm())?;
//! let image = code_object::write(&[(&kernel, &code.finish()?)])?;
//! assert!(image.starts_with(b"\x7fELF"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use isa_amdgpu::__private::facts::Facts;
use isa_amdgpu::__private::{Family, Model, Traits};
pub use isa_amdgpu::code_object::*;

use crate::facts::facts;
use crate::{Gfx1200, Gfx1200Wave64, Sgpr, Ttmp, Vgpr};

/// A wave's private memory is an 18-bit count of 256 bytes.
const MAX_WAVE_STACK: u32 = ((1 << 18) - 1) * 256;

const fn gfx1200(lanes: u32) -> Traits {
    Traits {
        family: Family::Rdna4,
        model: Model::named("gfx1200"),
        lanes,
        max_stack: MAX_WAVE_STACK / lanes,
        files: [Sgpr::span, Vgpr::span, Ttmp::span],
    }
}

impl Processor for Gfx1200 {
    const TRAITS: Traits = gfx1200(32);
    const FACTS: &'static Facts<Self> = &facts();
}

impl Processor for Gfx1200Wave64 {
    const TRAITS: Traits = gfx1200(64);
    const FACTS: &'static Facts<Self> = &facts();
}

isa_amdgpu::code_object_format!(Gfx1200, Gfx1200Wave64);
