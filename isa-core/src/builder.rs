//! What typed builders share, and the builder for opcodes chosen at run time.

use alloc::vec::Vec;

use crate::attempt::Attempt;
use crate::draft::LABELS;
use crate::{BuildError, Instruction, IntoOperand, Named, Operand, Target, engine, kind};

/// Something that becomes one instruction of the target `T`: a builder, or an [`Instruction`].
#[diagnostic::on_unimplemented(message = "this is not an instruction of `{T}`", label = "`{T}` does not have it")]
pub trait Build<T: Target> {
    #[doc(hidden)]
    fn encoded(self) -> Result<(Instruction<T>, crate::draft::Fixups), BuildError>;
}

impl<T: Target> Build<T> for Instruction<T> {
    #[inline(always)]
    fn encoded(self) -> Result<(Self, crate::draft::Fixups), BuildError> {
        Ok((self, [None; LABELS]))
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
        let mut operands: [Operand; N] = [Operand::__ABSENT; N];
        let mut at: usize = 0;
        while at < M {
            operands[at] = given[at];
            at += 1;
        }
        Self { name, forms, operands, encoding: None }
    }

    /// Encodes with the family `F`.
    #[inline(always)]
    pub fn encoded<T: Target, F: Encode<T>>(&self) -> Result<(Instruction<T>, crate::draft::Fixups), BuildError> {
        let mut attempt: Attempt<'_> = Attempt::new(&self.operands, self.forms, self.encoding);
        let succeeded: bool = F::encode(&mut attempt);
        let error: BuildError = match attempt.finish(succeeded) {
            Ok(encoded) => match encoded.instruction() {
                Ok(instruction) => return Ok((instruction, encoded.fixups)),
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
    operands: Vec<Operand>,
    named: Vec<(u16, &'static str, Operand)>,
    encoding: Option<u16>,
}

impl<T: Target> Dynamic<T> {
    /// Starts an instruction with the arguments that its typed builder takes.
    pub fn new(opcode: T::Opcode, operands: impl IntoIterator<Item = Operand>) -> Self {
        Self { opcode, operands: operands.into_iter().collect(), named: Vec::new(), encoding: None }
    }

    /// Sets what the typed builder has a method for.
    pub fn with(mut self, field: T::Field, value: impl IntoOperand) -> Self {
        self.named.retain(|(id, ..)| *id != field.index());
        self.named.push((field.index(), field.name(), value.into_operand()));
        self
    }

    /// Forces an encoding.
    pub fn encoding(self, encoding: T::Encoding) -> Self {
        Self { encoding: Some(encoding.index()), ..self }
    }
}

impl<T: Target> Build<T> for Dynamic<T> {
    fn encoded(self) -> Result<(Instruction<T>, crate::draft::Fixups), BuildError> {
        let isa = T::tables(T::Syntax::default());
        engine::encode::build(T::encoders(), isa, self.opcode.index(), &self.operands, &self.named, self.encoding)
            .and_then(|encoded| Ok((encoded.instruction()?, encoded.fixups)))
            .map_err(|error| error.of(self.opcode.name()))
    }
}
