//! Zebins, the object files that Intel's drivers load. None that this crate wrote has run on a GPU yet.
//!
//! ```
//! use isa_xe::zebin::{self, Kernel, Object};
//! use isa_xe::{Simd::*, Type::UD, *};
//!
//! let mut kernel = Kernel::new("first", S16)?;
//! let count = kernel.parameter(4, 4)?;
//! let mut code: Function<XeHpg> = Function::new();
//! code.push(mov(S16, r![10].ty(UD), count.register.ty(UD).sub(count.byte / 4).region(Region::V0W1H0)))?;
//! code.push(mov(S8, r![127].ty(UD), r![0].ty(UD)).no_mask())?;
//! code.push(send(S8, NULL, r![127], NULL, Message::gateway(Gateway::Open)).no_mask().eot())?;
//! let file = zebin::write(&[(&kernel, &code.finish()?)])?;
//!
//! assert_eq!(Object::<XeHpg>::read(&file)?.kernels()?[0].lanes, 16);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod data;
mod directives;
mod file;
mod follow;
mod info;
mod kernel;
mod link;
mod product;
mod prologue;
mod settle;
mod yaml;

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use isa_core::module::Module;
pub use isa_core::{Address, Data};
use isa_core::{Sink, Target};
use isa_kernel::Chip;
use isa_kernel::source::{Block, Names};
pub use isa_kernel::{
    Argument, ArgumentKind, Edit, Emit, Error, Error as ObjectError, Finding, Format, Kernel as KernelInfo, Location,
    Object, Variant, assemble, hazard,
};

use self::directives::Directives;
pub(crate) use self::follow::pin_hidden_addresses;
pub(crate) use self::info::register_counts;
pub use self::kernel::{Kernel, Payload, Supplied};
use crate::{BuildError, Grf, Imm, Program, Simd, Type, XeHpg, mov};

/// A kernel's section is named this, and then as the kernel.
const CODE_STEM: &str = ".text.";

/// Writes a zebin with these kernels. Each program is its kernel's body, which gets a prologue that loads its payload.
///
/// # Errors
/// If a name comes twice, a symbol is not defined, a kernel never ends its thread or uses registers that it lacks, or
/// [`hazard::check`] finds something in a program that is not [`unchecked`](Program::unchecked).
pub fn write(kernels: &[(&Kernel, &Program<XeHpg>)]) -> Result<Vec<u8>, Error> {
    write_with(kernels, &[])
}

/// As [`write()`], with programs of data and functions that the kernels reach through `Code::symbol`.
///
/// The driver loads each kernel on its own, so a program's code is copied to every kernel that calls it.
///
/// # Errors
/// As [`write()`].
pub fn write_with(kernels: &[(&Kernel, &Program<XeHpg>)], shared: &[&Program<XeHpg>]) -> Result<Vec<u8>, Error> {
    let mut module = link::join(kernels, shared)?;
    let relocations = file::prepare(&mut module)?;
    hazard::require::<XeHpg>(&module, hazard::HELP)?;
    file::write(module, &relocations)
}

/// The register that has the thread's header when a kernel starts. Its double words 1, 6 and 7 are the group's x, y and z.
pub const HEADER: Grf<1> = r![0];

/// Appends two `mov`s that put the address of data in the first two double words of a register.
///
/// # Errors
/// If the label belongs to another buffer.
pub fn load_address(code: &mut impl Sink<XeHpg>, to: Grf<1>, address: impl Into<Address>) -> Result<(), BuildError> {
    let address = address.into();
    for (element, half) in [(0, address.low()), (1, address.high())] {
        code.push_with(half, |number| mov(Simd::S1, to.ty(Type::UD).sub(element), Imm::ud(number)).no_mask())?;
    }
    Ok(())
}

impl Format for XeHpg {
    type Directives = Directives;

    const KEEPS_ORDER: bool = true;

    fn variants() -> alloc::vec::Vec<isa_kernel::Variant> {
        [isa_kernel::Variant { name: <Self as isa_core::Target>::NAME, products: "Arc A-series, Data Center GPU Flex" }]
            .into()
    }

    fn chip(module: &Module) -> Chip {
        product::chip(module)
    }

    fn follow(module: &mut Module) -> Result<(), Error> {
        follow::follow(module)
    }

    fn kernels(module: &Module) -> Result<Vec<isa_kernel::Kernel>, Error> {
        info::Info::of(module)?.map_or(Ok(Vec::new()), |info| info.describe())
    }

    fn update(module: &mut Module) -> Result<(), Error> {
        settle::settle(module)
    }

    fn write(mut module: Module, emit: Emit) -> Result<Vec<u8>, Error> {
        match emit {
            Emit::Object => file::prepare(&mut module).and_then(|relocations| file::write(module, &relocations)),
            Emit::Relocatable => Err(Error::new("a zebin has one kind, which the driver links; use `--emit object`")),
        }
    }

    fn preamble(module: &Module) -> String {
        let isa_core::module::Header { kind, machine, os_abi, abi_version, flags } = module.header.unwrap_or_default();
        format!(".target {}\n.elf_header {kind}, {machine}, {os_abi}, {abi_version}, {flags:#x}\n", Self::NAME)
    }

    fn blocks(module: &Module, names: &Names<'_>) -> Vec<Block> {
        directives::blocks(module, names)
    }

    fn relocation(kind: u32) -> Option<(&'static str, &'static str)> {
        data::RELOCATIONS.iter().find(|(own, ..)| *own == kind).map(|&(_, name, suffix)| (name, suffix))
    }
}
