//! Reading, editing and writing cubins, the object files that the CUDA driver loads. None has been run on a GPU yet.
//! New ones have the format of CUDA 13, which needs driver 580 or later.

mod attributes;
mod build;
mod data;
mod describe;
mod directives;
mod file;
mod follow;
pub(crate) mod format;
mod graph;
mod kernel;
mod mbarriers;
mod mercury;
mod records;
mod registers;
mod sequences;
mod survey;
mod update;

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

pub use isa_core::Data;
use isa_core::Program;
use isa_core::module::{Binding, Module, Section, Side, Symbol};
use isa_kernel::link::Linker;
pub use isa_kernel::{
    Argument, ArgumentKind, Edit, Emit, Error as ObjectError, Finding, Format, Kernel as KernelInfo, Location, Object,
    Variant, assemble, hazard,
};

use self::build::Entry;
pub(crate) use self::file::is_kernel;
pub use self::kernel::Kernel;
pub(crate) use self::records::jump_tables;
pub use self::sequences::{call, constant, load_address, ret};
use self::survey::Survey;
use crate::Processor;

/// Why a cubin cannot be written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kernel: Option<String>,
    message: String,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.kernel.iter().try_for_each(|kernel| write!(f, "kernel `{kernel}`: "))?;
        f.write_str(&self.message)
    }
}

impl core::error::Error for Error {}

/// A cubin with these kernels. Registers, barriers and exits are counted in the code.
///
/// The programs' constants go to bank 3 and their variables to global memory. They share data by [`Code::symbol`].
/// A symbol that is bound in a program's code is a function that only its kernel can call.
///
/// [`Code::symbol`]: isa_core::Code::symbol
///
/// # Errors
/// If a name is invalid or comes twice, a size is out of range, some code is not an instruction or could run past
/// its end, it uses registers that a thread does not have there, a block would need more than 65,536 of them, or
/// `USETMAXREG` has an invalid count or comes without [`Kernel::registers`]. Also if a symbol is not defined
/// or is defined twice, or the constants pass 64 KiB. Also if [`hazard::check`] finds something in a program that is
/// not [unchecked](Program::unchecked).
pub fn write<T: Processor>(kernels: &[(&Kernel<T>, &Program<T>)]) -> Result<Vec<u8>, Error> {
    let of_all = |error: ObjectError| Error { kernel: None, message: error.to_string() };
    build::check(kernels.iter().map(|(kernel, _)| *kernel))?;
    let mut linker = Linker::new(Module::new());
    let entries = kernels.iter().map(|&(kernel, program)| link(&mut linker, kernel, program));
    let entries = entries.collect::<Result<Vec<_>, _>>()?;
    let mut module = linker.module;
    build::resolve(&mut module).map_err(of_all)?;
    let survey = |&Entry { kernel, code, .. }: &Entry<'_, T>| {
        Survey::of(kernel, &module.sections[code].bytes).map_err(|message| kernel.error(message))
    };
    let surveys = entries.iter().map(survey).collect::<Result<Vec<_>, _>>()?;
    build::complete(&mut module, &entries, &surveys).map_err(of_all)?;
    hazard::require::<T>(&module, hazard::HELP).map_err(of_all)?;
    file::write::<T>(module, file::header::<T>()).map_err(of_all)
}

/// Appends a kernel's program. Its functions become local, and are named as ptxas names them.
fn link<'a, T: Processor>(
    linker: &mut Linker,
    kernel: &'a Kernel<T>,
    program: &Program<T>,
) -> Result<Entry<'a, T>, Error> {
    let name = &kernel.name;
    let mut own = program.module().clone();
    for symbol in &mut own.symbols {
        if program.offset_of(symbol.label).is_some_and(|offset| offset != 0 || symbol.name != *name) {
            symbol.name = format!("${name}${}", symbol.name);
            (symbol.binding, symbol.kind) = (Binding::Local, Symbol::FUNCTION);
        }
    }
    let named = own.symbol(name).map(|symbol| symbol.label).filter(|&label| program.offset_of(label).is_some());
    let symbol = named.unwrap_or_else(|| {
        let label = own.label_at(0, 0, Side::Start);
        own.symbols.push(Symbol { binding: Binding::Global, ..Symbol::new(label, name) });
        label
    });
    let home = |index: usize, section: &Section| match &*section.name {
        _ if index == 0 => Some(format!(".text.{name}")),
        data::OWN_CONSTANTS => Some(format!(".nv.constant2.{name}")),
        other => Some(other.into()),
    };
    let code = linker.module.sections.len();
    let labels = linker.append(&own, home, T::PADDING).map_err(|error| kernel.error(error.to_string()))?;
    Ok(Entry { kernel, code, symbol: labels[symbol.index()] })
}
