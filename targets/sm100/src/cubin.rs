//! Reading, editing and writing cubins, the object files that the CUDA driver loads. None has been run on a GPU yet.
//! New ones have the format of CUDA 13, which needs driver 580 or later.
//!
//! ```
//! use isa_sm100::cubin::{self, Kernel};
//! use isa_sm100::*;
//!
//! let mut kernel = Kernel::<Sm100a>::new("first");
//! let count = kernel.parameter(4, 4)?;
//! let mut code = Function::<Sm100a>::new();
//! code.push(ldcu(ur![4], count))?;
//! code.push(exit())?;
//! let image = cubin::write(&[(&kernel, &code.finish()?)])?;
//! assert!(image.starts_with(b"\x7fELF"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub use isa_nvidia::cubin::*;
