//! What typed builders share, and the builder for opcodes chosen at run time.

use super::Instruction;
use crate::declared::{Named, Target};
use crate::encode::attempt::Attempt;
use crate::encode::draft::Targets;
use crate::encode::dynamic::{self, Call, Setting};
use crate::operand::{BuildError, IntoOperand, Operand, kind};

/// Something that becomes one instruction of the target `T`: a builder, or an [`Instruction`].
#[diagnostic::on_unimplemented(message = "this is not an instruction of `{T}`", label = "`{T}` does not have it")]
pub trait Build<T: Target> {
    #[doc(hidden)]
    fn encoded(self) -> Result<(Instruction<T>, Targets), BuildError>;
}

impl<T: Target> Build<T> for Instruction<T> {
    #[inline(always)]
    fn encoded(self) -> Result<(Self, Targets), BuildError> {
        Ok((self, Targets::NONE))
    }
}

/// A value that may stand where an operand of the class `C` is needed.
#[diagnostic::on_unimplemented(message = "`{Self}` cannot be this operand", label = "expected `{C}`")]
pub trait Is<C>: IntoOperand {}

#[diagnostic::do_not_recommend]
impl<V: IntoOperand, C: Accepts<V::Kind>> Is<C> for V {}

/// A set of operand kinds.
pub trait Class {}

/// The class has the kind `K`.
pub trait Accepts<K> {}

impl<C: Class> Accepts<kind::Any> for C {}

/// The encodings that the target `T` has for the builders of one signature.
#[diagnostic::on_unimplemented(message = "this is not an instruction of `{T}`", label = "`{T}` does not have it")]
pub trait Encode<T> {
    /// Tries each in turn.
    fn encode(attempt: &mut Attempt<'_>) -> bool;
}

/// A number as a type, which costs the compiler less than a constant in each of many `impl`s.
pub trait Slot {
    /// The index among a builder's operands.
    const AT: usize;
}

/// What a typed builder has been given: its operands, and then a slot for each method.
#[derive(Clone, Copy, Debug)]
pub struct Arguments<const N: usize> {
    /// The builder's name.
    pub name: &'static str,
    /// For each target and encoding, the `u16` opcode and the `u16` number of the form.
    pub forms: &'static [u8],
    /// The slots.
    pub operands: [Operand; N],
    /// The encoding that was forced.
    pub encoding: Option<u16>,
}

impl<const N: usize> Arguments<N> {
    /// Starts with no method called.
    #[inline(always)]
    pub fn new<const M: usize>(name: &'static str, forms: &'static [u8], given: [Operand; M]) -> Self {
        let mut operands = [Operand::__ABSENT; N];
        let mut at = 0;
        while at < M {
            operands[at] = given[at];
            at += 1;
        }
        Self { name, forms, operands, encoding: None }
    }

    /// Encodes with the family `F`.
    #[inline(always)]
    pub fn encoded<T: Target, F: Encode<T>>(&self) -> Result<(Instruction<T>, Targets), BuildError> {
        let mut attempt = Attempt::new(&self.operands, self.forms, self.encoding);
        let succeeded = F::encode(&mut attempt);
        let error = match attempt.finish(succeeded) {
            Ok(encoded) => match Instruction::from_encoded(&encoded) {
                Ok(instruction) => return Ok((instruction, encoded.targets)),
                Err(error) => error,
            },
            Err(error) => error,
        };
        Err(error.of(self.name))
    }
}

/// A builder whose opcode is chosen at run time. It follows the same rules as the typed ones.
#[derive(Clone, Debug)]
#[must_use]
pub struct Dynamic<T: Target> {
    opcode: T::Opcode,
    call: Call,
}

impl<T: Target> Dynamic<T> {
    /// Starts an instruction with the arguments that its typed builder takes.
    pub fn new(opcode: T::Opcode, operands: impl IntoIterator<Item = Operand>) -> Self {
        Self {
            opcode,
            call: Call { opcode: opcode.index(), operands: operands.into_iter().collect(), ..Call::default() },
        }
    }

    /// Sets what the typed builder has a method for.
    pub fn with(mut self, field: T::Field, value: impl IntoOperand) -> Self {
        self.call.settings.retain(|setting| setting.field != field.index());
        self.call.settings.push(Setting { field: field.index(), name: field.name(), value: value.into_operand() });
        self
    }

    /// Forces an encoding.
    pub fn encoding(mut self, encoding: T::Encoding) -> Self {
        self.call.encoding = Some(encoding.index());
        self
    }
}

impl<T: Target> Build<T> for Dynamic<T> {
    fn encoded(self) -> Result<(Instruction<T>, Targets), BuildError> {
        dynamic::build(T::encoders(), Instruction::<T>::isa(), &self.call)
            .and_then(|encoded| Ok((Instruction::from_encoded(&encoded)?, encoded.targets)))
            .map_err(|error| error.of(self.opcode.name()))
    }
}
