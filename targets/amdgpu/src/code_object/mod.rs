//! AMDHSA code objects, the files that ROCm loads: written from Rust or from a source, read, and edited. None has been
//! run on a GPU yet.

mod blocks;
mod check;
mod chip;
mod descriptor;
mod directives;
mod follow;
pub(crate) mod format;
mod functions;
mod getpc;
mod hidden;
mod inputs;
pub(crate) mod jumps;
mod kernel;
mod link;
mod metadata;
pub(crate) mod processor;
mod relocation;
mod resources;
mod setting;
pub(crate) mod starts;
pub(crate) mod survey;
mod writer;

pub use isa_kernel::source::Assembled;
pub use isa_kernel::{
    Argument, ArgumentKind, Edit, Emit, Error as ObjectError, Finding, Format, Kernel as KernelInfo, Location, Object,
    Variant, assemble, hazard,
};

pub use self::hidden::Hidden;
pub use self::inputs::Input;
pub use self::kernel::{Error, Kernel};
pub use self::processor::Processor;
pub use self::setting::{Denormals, Exception, Rounding, Setting};
pub use self::writer::{Writer, write, write_for};
pub use crate::hazard::FLAT_IS_GLOBAL;

const MAX_THREADS: u32 = 1024;
