//! What a vendor's object format adds to plain ELF.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use isa_core::listing::Directives;
use isa_core::module::{Error, Module};

use crate::source::{Block, Names};
use crate::{Hazards, Kernel};

/// Which kind of object to write.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Emit {
    /// What a driver loads.
    Object,
    /// What a linker takes.
    Relocatable,
}

/// What an object says about its chip.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Chip {
    /// Its code is for this target.
    This,
    /// It is for this target's chip, and some of its kernels are for another mode, such as the other wave size.
    Mixed,
    /// It is for this target's chip in another mode.
    OtherMode,
    /// It is for another chip of the vendor, which has this name or description.
    Other(String),
    /// It is not one of the vendor's objects.
    Foreign,
}

/// One of the chips that have a target's instructions. Each has its own name in an object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Variant {
    /// The vendor's name for it.
    pub name: &'static str,
    /// What it is sold as.
    pub products: &'static str,
}

/// A target that has object files.
pub trait Format: Hazards {
    /// The vendor's own directives. They are asked before those that all ELF sources have.
    type Directives: Directives + Default;

    /// Whether a source must keep the order of sections and symbols, because their numbers may be in its data.
    const KEEPS_ORDER: bool = false;

    /// Which chip a module is for, as [`elf::read`](crate::elf::read) has given it.
    fn chip(module: &Module) -> Chip;

    /// The chips that have the target's instructions. The first has the target's name.
    fn variants() -> Vec<Variant> {
        [Variant { name: Self::NAME, products: "" }].into()
    }

    /// The name of the one that a module of this target is for.
    fn variant(_module: &Module) -> &'static str {
        Self::NAME
    }

    /// The directives for a source that must be for one of them.
    ///
    /// # Errors
    /// If none has this name.
    fn directives_for(variant: &str) -> Result<Self::Directives, Error> {
        let other = || Error::new(format!("this code is for {}, and not for `{variant:.200}`", Self::NAME));
        (variant == Self::NAME).then(Self::Directives::default).ok_or_else(other)
    }

    /// Whether such a module's data has offsets into the table of its symbols' names, which must then be kept.
    fn names_strings(_module: &Module) -> bool {
        false
    }

    /// Turns every address in such a module into a fixup, with a [`Follower`](crate::follow::Follower). Where one
    /// cannot be followed, it pins what that may point to.
    ///
    /// # Errors
    /// If the object contradicts itself.
    fn follow(module: &mut Module) -> Result<(), Error>;

    /// The kernels of a module that has been followed.
    ///
    /// # Errors
    /// If their descriptions are damaged.
    fn kernels(module: &Module) -> Result<Vec<Kernel>, Error>;

    /// Makes what the object says about its code, such as its register counts, hold again after an edit.
    ///
    /// # Errors
    /// If the code has outgrown what a kernel can have.
    fn update(module: &mut Module) -> Result<(), Error>;

    /// Which kind of object a module was read from.
    fn kind(_module: &Module) -> Emit {
        Emit::Object
    }

    /// The file of a module that has been followed or assembled.
    ///
    /// # Errors
    /// If the format cannot hold it, or it is not whole.
    fn write(module: Module, emit: Emit) -> Result<Vec<u8>, Error>;

    /// The first lines of a module's source, which name its target.
    fn preamble(module: &Module) -> String;

    /// The parts of a module that its source shows as the vendor's directives.
    fn blocks(_module: &Module, _names: &Names<'_>) -> Vec<Block> {
        Vec::new()
    }

    /// The name of a type of relocation, and what follows `@` to ask for it in an expression, or nothing.
    fn relocation(_kind: u32) -> Option<(&'static str, &'static str)> {
        None
    }
}
