//! The trait that every target implements.

use core::fmt::Debug;
use core::hash::Hash;

use crate::tables::{Encoders, Isa, Packing};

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
    #[doc(hidden)]
    fn encoders() -> Encoders;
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

/// Where execution goes after an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Flow {
    /// To the next instruction.
    Next,
    /// Elsewhere.
    Jump,
    /// Elsewhere or to the next instruction.
    Branch,
    /// To a function, and later back.
    Call,
    /// Back to a caller.
    Return,
    /// Nowhere: the thread ends.
    End,
}
