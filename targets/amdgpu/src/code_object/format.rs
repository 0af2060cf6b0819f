//! What a target's crate needs to implement `Format`, which the orphan rule keeps us from doing here.

pub use alloc::string::String;
pub use alloc::vec::Vec;

pub use isa_core::module::{Assumption, Error, Module};
use isa_kernel::elf::constants::ET_REL;
pub use isa_kernel::source::{Block, Names};
pub use isa_kernel::{Chip, Emit, Format, Hazards, Kernel, Variant};

pub use super::blocks::blocks;
pub use super::chip::{chip, preamble, variant, variants};
pub use super::directives::Hsa;
pub use super::follow::follow;
pub use super::relocation::names;
pub use super::resources::{kernels, update};
use super::{Processor, link, relocation};

/// Which kind of object a module was read from.
pub fn kind(module: &Module) -> Emit {
    if module.header.is_some_and(|header| header.kind == ET_REL) { Emit::Relocatable } else { Emit::Object }
}

/// The file of a module.
pub fn write<T: Processor>(module: Module, emit: Emit) -> Result<Vec<u8>, Error> {
    match emit {
        Emit::Object => link::write::<T>(module),
        Emit::Relocatable => relocation::write(module),
    }
}

/// Implements `Format` for targets that implement `Processor`.
#[doc(hidden)]
#[macro_export]
macro_rules! code_object_format {
    ($($target:ty),*) => {$(
        const _: () = {
            use $crate::__private::format::{self, Block, Chip, Emit, Error, Kernel, Module, Names, String, Vec};

            impl format::Hazards for $target {
                const ASSUMPTIONS: &'static [&'static format::Assumption] = &[&$crate::code_object::FLAT_IS_GLOBAL];

                type Model = $crate::__private::Hardware;
            }

            impl format::Format for $target {
                type Directives = format::Hsa<Self>;

                fn chip(module: &Module) -> Chip {
                    format::chip::<Self>(module)
                }

                fn variants() -> Vec<format::Variant> {
                    format::variants::<Self>()
                }

                fn variant(module: &Module) -> &'static str {
                    format::variant::<Self>(module)
                }

                fn directives_for(variant: &str) -> Result<Self::Directives, Error> {
                    format::Hsa::for_variant(variant)
                }

                fn follow(module: &mut Module) -> Result<(), Error> {
                    format::follow::<Self>(module)
                }

                fn kernels(module: &Module) -> Result<Vec<Kernel>, Error> {
                    format::kernels::<Self>(module)
                }

                fn update(module: &mut Module) -> Result<(), Error> {
                    format::update::<Self>(module)
                }

                fn kind(module: &Module) -> Emit {
                    format::kind(module)
                }

                fn write(module: Module, emit: Emit) -> Result<Vec<u8>, Error> {
                    format::write::<Self>(module, emit)
                }

                fn preamble(module: &Module) -> String {
                    format::preamble::<Self>(module)
                }

                fn blocks(module: &Module, names: &Names<'_>) -> Vec<Block> {
                    format::blocks::<Self>(module, names)
                }

                fn relocation(kind: u32) -> Option<(&'static str, &'static str)> {
                    format::names(kind)
                }
            }
        };
    )*};
}
