//! Writing, reading and editing AMDHSA code objects, the files that ROCm loads. None has been run on a GPU yet.
//!
//! ```
//! use isa_gfx9::code_object::{self, Input, Kernel};
//! use isa_gfx9::*;
//!
//! let mut kernel: Kernel<Gfx900> = Kernel::new("first");
//! let [parameters] = kernel.inputs([Input::Parameters])?;
//! let count = kernel.parameter(4, 4)?;
//! let mut code: Function<Gfx900> = Function::new();
//! code.push(s_load_dword(s![4], parameters).offset(count))?;
//! code.push(s_endpgm())?;
//! let image = code_object::write(&[(&kernel, &code.finish()?)])?;
//! assert!(image.starts_with(b"\x7fELF"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use isa_amdgpu::__private::facts::Facts;
use isa_amdgpu::__private::{Family, Model, Traits, chips};
pub use isa_amdgpu::code_object::*;
use isa_core::Target;

use crate::facts::facts;
use crate::{Gfx90a, Gfx803, Gfx900, Gfx906, Gfx908, Gfx942, Gfx950, Sgpr, Ttmp, Vgpr};

/// A wave's private memory is a 13-bit count of KiB.
const MAX_WAVE_STACK: u32 = ((1 << 13) - 1) * 1024;

macro_rules! processors {
    ($($target:ident: $family:ident, $chip:ident;)*) => {$(
        impl Processor for $target {
            const TRAITS: Traits = Traits {
                family: Family::$family,
                model: Model::named(Self::NAME),
                lanes: 64,
                max_stack: MAX_WAVE_STACK / 64,
                files: [Sgpr::span, Vgpr::span, Ttmp::span],
            };
            const FACTS: &'static Facts<Self> = &facts(&chips::$chip);
        }

        isa_amdgpu::code_object_format!($target);
    )*};
}

processors! {
    Gfx803: Gcn3, GCN3;
    Gfx900: Gcn5, GCN5;
    Gfx906: Gcn5, GCN5;
    Gfx908: Cdna1, CDNA1;
    Gfx90a: Cdna2, CDNA2;
    Gfx942: Cdna3, CDNA3;
    Gfx950: Cdna3, CDNA4;
}
