//! What a declaration gives to building at run time: its encoders, and room for any builder's operands.
#![allow(missing_docs)]

use isa_tables::{ABSENT, Packed, Place};

use super::Target;
use crate::operand::{Operand, Why};

/// A word whose fields are being filled in.
#[derive(Clone, Copy)]
pub struct Draft {
    pub bits: u128,
    pub known: u128,
}

/// Puts an operand into one field. It returns the context that this needs, or else leaves the reason for refusing it.
pub type Filler = (&'static Place, fn(&Operand, &mut Draft, &mut Why) -> Option<u8>);

/// Those of the shapes' fields. They are a constant, so that only programs that use them compile them.
pub type Fillers = &'static [Filler];

/// The encoders of the constructors' parts, likewise.
pub type Encoders = &'static [(&'static Place, fn(&Operand) -> Result<Packed, Why>)];

/// A builder whose opcode is chosen at run time. It follows the same rules as the typed ones, and allocates nothing.
#[derive(Clone, Copy)]
#[must_use]
pub struct Dynamic<T: Target> {
    pub(crate) opcode: T::Opcode,
    pub(crate) encoding: Option<u16>,
    /// A field that found no room, so that no form has it beside the others.
    pub(crate) surplus: Option<u16>,
    /// How many arguments it was given, with those that found no room.
    pub(crate) arity: usize,
    pub(crate) len: usize,
    /// The arguments, and then the values of methods.
    pub(crate) inputs: T::Inputs,
}

/// An argument of a builder, or the value that a method gives to a field.
#[derive(Clone, Copy)]
pub struct Input {
    pub(crate) field: u16,
    pub(crate) value: Operand,
}

/// An array of them. An empty place is a `None`, which takes one store to make.
///
/// A builder has about a kilobyte, and the compiler fills it in place only while nothing borrows it. So that is done
/// here, where the array can be indexed as it is.
pub trait Inputs: Copy + Send + Sync + AsRef<[Option<Input>]> + AsMut<[Option<Input>]> {
    fn start<T: Target<Inputs = Self>>(opcode: T::Opcode, arguments: impl Iterator<Item = Operand>) -> Dynamic<T>;

    /// Gives a field a value, in place of any that it had.
    fn set<T: Target<Inputs = Self>>(builder: Dynamic<T>, field: u16, value: Operand) -> Dynamic<T>;
}

impl<const N: usize> Inputs for [Option<Input>; N] {
    #[inline(always)]
    #[expect(clippy::redundant_pattern_matching, reason = "`is_none` would borrow the builder")]
    fn start<T: Target<Inputs = Self>>(opcode: T::Opcode, mut arguments: impl Iterator<Item = Operand>) -> Dynamic<T> {
        let mut builder = Dynamic::<T> { opcode, encoding: None, surplus: None, arity: 0, len: 0, inputs: [None; N] };
        let mut len = 0;
        while len < N {
            builder.inputs[len] = arguments.next().map(|value| Input { field: ABSENT, value });
            if let None = builder.inputs[len] {
                break;
            }
            len += 1;
        }
        builder.len = len;
        builder.arity = if len == N { N + arguments.count() } else { len };
        builder
    }

    #[inline(always)]
    fn set<T: Target<Inputs = Self>>(mut builder: Dynamic<T>, field: u16, value: Operand) -> Dynamic<T> {
        let mut at = builder.arity;
        while at < builder.len && !matches!(builder.inputs[at], Some(Input { field: other, .. }) if other == field) {
            at += 1;
        }
        if at < N {
            builder.inputs[at] = Some(Input { field, value });
            builder.len = builder.len.max(at + 1);
        } else {
            builder.surplus = Some(field);
        }
        builder
    }
}
