//! What a declaration gives the runtime.

mod custom;
mod dialect;
mod dynamic;
mod isa;
mod property;
pub mod standard;

use core::fmt::Debug;
use core::hash::Hash;

pub use self::custom::{Custom, CustomType};
pub(crate) use self::dialect::Place as ListedPlace;
pub use self::dialect::{Dialect, Directive, Heading, Listed};
pub use self::dynamic::{Draft, Dynamic, Encoders, Filler, Fillers, Input, Inputs};
pub use self::isa::{Alias, Isa, Packing};
pub use self::property::{Property, PropertyValue};

/// One generation and mode of an instruction set. [`isa!`](crate::isa) implements it.
pub trait Target: Copy + Debug + Default + Eq + Hash + Send + Sync + 'static {
    /// The name that the vendor's tools use.
    const NAME: &'static str;
    /// The instructions, one for each builder.
    type Opcode: Named;
    /// The names of fields.
    type Field: Named;
    /// The formats.
    type Encoding: Named;
    /// The ways to write instructions.
    type Syntax: Named + Default;

    /// The crate and the type, as a program names them.
    #[doc(hidden)]
    const PATH: [&'static str; 2];
    #[doc(hidden)]
    const PADDING: &'static [u8];
    #[doc(hidden)]
    const PACKING: Option<Packing> = None;
    /// Whether some branch has encodings that reach differently far.
    #[doc(hidden)]
    const HAS_LONG_BRANCHES: bool = false;
    /// Whether all its syntaxes are `checked`, so that a program that prints needs no parser.
    #[doc(hidden)]
    const IS_CHECKED: bool = false;
    /// Room for all that one builder can be given.
    #[doc(hidden)]
    type Inputs: Inputs;
    #[doc(hidden)]
    fn fillers() -> Fillers;
    #[doc(hidden)]
    fn part_encoders() -> Encoders;
    #[doc(hidden)]
    fn tables(syntax: Self::Syntax) -> &'static Isa;
}

/// A generated enum whose variants can be listed and named.
pub trait Named: Copy + Debug + Eq + Hash + Send + Sync + 'static {
    /// Every variant. The order may change between releases.
    const ALL: &'static [Self];

    /// The name in the declaration.
    fn name(self) -> &'static str;

    /// The variant with this name.
    fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|variant| variant.name() == name)
    }

    #[doc(hidden)]
    fn index(self) -> u16;
}
