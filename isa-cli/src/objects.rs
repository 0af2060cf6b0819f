//! What the command does with the object files of a target, and with whole programs.

use std::io::{self, Write};

use isa_core::Named;
use isa_core::listing::{Assembler, Disassembler, Source};
use isa_core::module::{Assumption, Error, Module};
use isa_kernel::hazard::{self, Refusal};
use isa_kernel::source::{self, Read};
use isa_kernel::{Chip, Emit, Finding, Format, Kernel, Object, Variant};

/// The functions of one target's format. A syntax goes by its index.
#[derive(Clone, Copy)]
pub struct Objects {
    pub chip: fn(&Module) -> Chip,
    pub variants: fn() -> Vec<Variant>,
    pub variant: fn(&Module) -> &'static str,
    pub source: fn(&[u8], usize) -> Result<String, Error>,
    pub kernels: fn(&[u8]) -> Result<Vec<Kernel>, Error>,
    pub list: fn(&Module, usize, Style) -> io::Result<()>,
    pub assumptions: &'static [&'static Assumption],
    /// From an object file.
    pub read: fn(&[u8]) -> Result<Module, Error>,
    pub kind: fn(&Module) -> Emit,
    /// From the source of an object, for the chip that is asked for if any is, and from one of raw code.
    pub assemble: fn(Source<'_>, usize, Option<&str>) -> Read,
    pub assemble_raw: fn(Source<'_>, usize) -> Read,
    pub check: fn(&Module, usize) -> Vec<Finding>,
    pub fix: fn(&mut Module) -> Result<(), Refusal>,
    /// Makes an object's descriptions hold again after a fix.
    pub update: fn(&mut Module) -> Result<(), Error>,
    pub write: fn(Module, Emit) -> Result<Vec<u8>, Error>,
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
            variants: T::variants,
            variant: T::variant,
            source: |file, syntax| Ok(Object::<T>::read(file)?.to_source(T::Syntax::ALL[syntax])),
            kernels: |file| Object::<T>::read(file)?.kernels(),
            list: |module, syntax, Style { plain, labels }| {
                let disassembler = Disassembler::<T>::new().syntax(T::Syntax::ALL[syntax]).plain(plain).labels(labels);
                isa_kernel::listing(module, disassembler, |text| io::stdout().write_all(text))
            },
            assumptions: T::ASSUMPTIONS,
            read: |file| Ok(Object::<T>::read(file)?.into_module()),
            kind: T::kind,
            assemble: |text, syntax, variant| {
                let assembler = Assembler::<T>::new().syntax(T::Syntax::ALL[syntax]);
                match variant {
                    Some(name) => source::module_for(&name.to_lowercase(), assembler, text),
                    None => source::module(assembler, text),
                }
            },
            assemble_raw: |text, syntax| source::raw_module(Assembler::<T>::new().syntax(T::Syntax::ALL[syntax]), text),
            check: |module, syntax| hazard::check_in::<T>(module, T::Syntax::ALL[syntax]),
            fix: |module| hazard::fix::<T>(module, None).map(drop),
            update: T::update,
            write: T::write,
        }
    }
}
