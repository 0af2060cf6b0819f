//! Reading, editing and writing cubins, the object files that the CUDA driver loads. None has been run on a GPU yet.
//! New ones have the format of CUDA 13, which needs driver 580 or later.
//!
//! ```
//! use isa_sm80::cubin::{self, Kernel};
//! use isa_sm80::*;
//!
//! let mut kernel = Kernel::<Sm80>::new("first");
//! let count = kernel.parameter(4, 4)?;
//! let mut code = Function::<Sm80>::new();
//! code.push(uldc(ur![4], count))?;
//! code.push(exit())?;
//! let image = cubin::write(&[(&kernel, &code.finish()?)])?;
//! assert!(image.starts_with(b"\x7fELF"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub use isa_nvidia::cubin::*;
