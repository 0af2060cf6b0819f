//! Cubins as the object format of a target.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use isa_core::module::{Error, Header, Module};
use isa_kernel::source::Block;
use isa_kernel::{Chip, Emit, Variant};

pub use super::describe::kernels;
pub use super::directives::KernelDirectives;
pub use super::file::relocation_name;
pub use super::follow::follow;
pub use super::update::update;
use super::{file, records};
use crate::Processor;

/// `Format::variants`.
pub fn variants<T: Processor>() -> Vec<Variant> {
    [Variant { name: T::NAME, products: T::TRAITS.products }].into()
}

/// A variant such as sm_90a runs all of sm_90, and has the same number.
pub fn chip<T: Processor>(module: &Module) -> Chip {
    let Some(header) = module.header.filter(|header| header.machine == file::MACHINE) else { return Chip::Foreign };
    // The architecture moved by a byte in version 8 of the ABI.
    match header.flags >> (if header.abi_version >= 8 { 8 } else { 0 }) & 0xff {
        number if number == T::TRAITS.number => Chip::This,
        other => Chip::Other(format!("sm_{other}")),
    }
}

/// `Format::names_strings`.
pub fn names_strings(module: &Module) -> bool {
    module.sections.iter().flat_map(file::pairs).any(|(.., is_string)| is_string)
}

/// `Format::write`.
pub fn write<T: Processor>(module: Module, emit: Emit) -> Result<Vec<u8>, Error> {
    let why = match module.header {
        _ if emit == Emit::Relocatable => "a source cannot become a relocatable cubin; use `--emit object`",
        Some(header) if chip::<T>(&module) == Chip::This => return file::write::<T>(module, header),
        Some(_) => "`.elf_header` is not that of a cubin for this target",
        None => "a cubin needs a kernel; start one with `.kernel NAME`",
    };
    Err(Error::new(why))
}

/// `Format::preamble`.
pub fn preamble<T: Processor>(module: &Module) -> String {
    let Header { kind, machine, os_abi, abi_version, flags } = module.header.unwrap_or(file::header::<T>());
    format!(".target {}\n.elf_header {kind}, {machine}, {os_abi:#x}, {abi_version}, {flags:#x}\n", T::NAME)
}

/// Each attribute starts a line that names it.
pub fn blocks(module: &Module) -> Vec<Block> {
    let mut blocks = Vec::new();
    for (index, section) in module.sections.iter().enumerate() {
        for record in records::read(module, index).unwrap_or_default() {
            let range = record.offset..record.place(0);
            let is_free = range.clone().all(|offset| section.fixups_at(offset).is_empty());
            let block = |text| Block { section: index, range, text, defines_symbols: false, makes_section: false };
            blocks.extend(records::header_text(&record).filter(|_| is_free).map(block));
        }
    }
    blocks
}

/// Implements `Format`, inside `processors!`.
#[doc(hidden)]
#[macro_export]
macro_rules! cubin_format {
    ($target:ty) => {
        const _: () = {
            use $crate::__private::processor::{self as shared, Emit, Error, Module, Names, String, Vec, kernel};

            impl kernel::Format for $target {
                type Directives = shared::KernelDirectives<Self>;

                const KEEPS_ORDER: bool = true;

                fn variants() -> Vec<kernel::Variant> {
                    shared::variants::<Self>()
                }

                fn chip(module: &Module) -> kernel::Chip {
                    shared::chip::<Self>(module)
                }

                fn names_strings(module: &Module) -> bool {
                    shared::names_strings(module)
                }

                fn follow(module: &mut Module) -> Result<(), Error> {
                    shared::follow::<Self>(module)
                }

                fn kernels(module: &Module) -> Result<Vec<kernel::Kernel>, Error> {
                    shared::kernels::<Self>(module)
                }

                fn update(module: &mut Module) -> Result<(), Error> {
                    shared::update::<Self>(module)
                }

                fn write(module: Module, emit: Emit) -> Result<Vec<u8>, Error> {
                    shared::write::<Self>(module, emit)
                }

                fn preamble(module: &Module) -> String {
                    shared::preamble::<Self>(module)
                }

                fn blocks(module: &Module, _: &Names<'_>) -> Vec<shared::source::Block> {
                    shared::blocks(module)
                }

                fn relocation(kind: u32) -> Option<(&'static str, &'static str)> {
                    shared::relocation_name(kind)
                }
            }
        };
    };
}
