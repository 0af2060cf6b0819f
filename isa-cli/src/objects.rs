//! What the command does with the object files of a target.

use std::io::{self, Write};

use isa_core::Named;
use isa_core::listing::{Assembler, Diagnostic, Disassembler};
use isa_core::module::{Error, Module};
use isa_kernel::source::Assembled;
use isa_kernel::{Chip, Emit, Format, Kernel, Object};

/// The functions of one target's format. A syntax goes by its index.
#[derive(Clone, Copy)]
pub struct Objects {
    pub chip: fn(&Module) -> Chip,
    pub assemble: fn(&str, usize, Emit) -> Result<Assembled, Vec<Diagnostic>>,
    pub source: fn(&[u8], usize) -> Result<String, Error>,
    pub kernels: fn(&[u8]) -> Result<Vec<Kernel>, Error>,
    pub list: fn(&Module, usize, Style) -> io::Result<()>,
}

/// The options of a listing.
#[derive(Clone, Copy)]
pub struct Style {
    pub plain: bool,
    pub labels: bool,
}

impl Objects {
    pub fn of<T: Format>() -> Self {
        Self {
            chip: T::chip,
            assemble: |source, syntax, emit| {
                isa_kernel::assemble(Assembler::<T>::new().syntax(T::Syntax::ALL[syntax]), source, emit)
            },
            source: |file, syntax| Ok(Object::<T>::read(file)?.to_source(T::Syntax::ALL[syntax])),
            kernels: |file| Object::<T>::read(file)?.kernels(),
            list: |module, syntax, Style { plain, labels }| {
                let disassembler = Disassembler::<T>::new().syntax(T::Syntax::ALL[syntax]).plain(plain).labels(labels);
                isa_kernel::listing(module, disassembler, |text| io::stdout().write_all(text))
            },
        }
    }
}
