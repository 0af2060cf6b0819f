//! What all builders share.

use super::Instruction;
use crate::declared::Target;
use crate::encode::attempt::Attempt;
use crate::encode::draft::Targets;
use crate::encode::literal::{self, STAND_INS};
use crate::operand::{Address, BuildError, IntoOperand, Operand, Problem, kind};

/// Something that becomes one instruction of the target `T`: a builder, or an [`Instruction`].
#[diagnostic::on_unimplemented(
    message = "this is not an instruction of `{T}`",
    label = "`{T}` does not have it",
    note = "a function that is generic over targets takes its bound from the crate's module `target`, as in `T: target::Any`"
)]
pub trait Build<T: Target> {
    #[doc(hidden)]
    fn encoded(&self, allows_stand_ins: bool) -> Result<(Instruction<T>, Targets), BuildError>;

    #[doc(hidden)]
    fn visit_operands(&mut self, _visit: &mut dyn FnMut(&mut Operand)) {}

    /// Whether it names its encoding.
    #[doc(hidden)]
    fn is_forced(&self) -> bool {
        false
    }
}

impl<T: Target> Build<T> for Instruction<T> {
    #[inline(always)]
    fn encoded(&self, _: bool) -> Result<(Self, Targets), BuildError> {
        Ok((*self, Targets::NONE))
    }
}

/// What has been encoded already.
impl<T: Target> Build<T> for Encoded<T> {
    #[inline]
    fn encoded(&self, _: bool) -> Self {
        *self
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
    /// The argument that is an address. Its type says so, because searching the operands would slow all others.
    pub address: Option<Address>,
}

impl<const N: usize> Arguments<N> {
    /// Starts with no method called.
    #[inline(always)]
    pub fn new<const M: usize>(
        name: &'static str,
        forms: &'static [u8],
        given: [Operand; M],
        address: Option<Address>,
    ) -> Self {
        let mut operands = [Operand::__ABSENT; N];
        let mut at = 0;
        while at < M {
            operands[at] = given[at];
            at += 1;
        }
        Self { name, forms, operands, encoding: None, address }
    }

    /// Encodes with the family `F`.
    #[inline(always)]
    pub fn encoded<T: Target, F: Encode<T>>(&self, allows_stand_ins: bool) -> Encoded<T> {
        let (instruction, targets) = match self.address {
            None => self.numeric::<T, F>(),
            Some(address) => self.with_address::<T, F>(address),
        }?;
        match targets.allowing(allows_stand_ins) {
            Ok(targets) => Ok((instruction, targets)),
            Err(error) => Err(error.of(self.name)),
        }
    }

    #[cold]
    fn with_address<T: Target, F: Encode<T>>(self, address: Address) -> Result<(Instruction<T>, Targets), BuildError> {
        let encode = |number: i64| {
            Self { operands: self.operands.map(|operand| operand.replacing(address, number)), ..self }.numeric::<T, F>()
        };
        with_address(address, &encode).map_err(|error| error.of(self.name))
    }

    /// No field takes an address as it is.
    #[inline(always)]
    fn numeric<T: Target, F: Encode<T>>(&self) -> Result<(Instruction<T>, Targets), BuildError> {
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

pub(super) type Encoded<T> = Result<(Instruction<T>, Targets), BuildError>;

/// Encodes with stand-ins for an address, and notes where that goes.
pub(crate) fn with_address<T: Target>(address: Address, encode: &dyn Fn(i64) -> Encoded<T>) -> Encoded<T> {
    let refused = BuildError::message("an address needs 32 bits of its own in the instruction");
    let blamed = |mut error: BuildError| {
        if let Problem::Operand { operand, .. } = &mut error.problem
            && operand.unmarked().as_integer().is_some_and(|number| number == STAND_INS[0].into())
        {
            *operand = address.into_operand();
        }
        error
    };
    let (first, targets) = encode(STAND_INS[0].into()).map_err(blamed)?;
    let position = |number: i64| {
        let (second, _) = encode(number).ok().filter(|(second, _)| second.form_index() == first.form_index())?;
        literal::position([first.stored(), second.stored()], [STAND_INS[0], number as u32])
    };
    let at = position(STAND_INS[1].into()).ok_or(refused)?;
    let is_signed = position(-i64::from(STAND_INS[1])) == Some(at);
    Ok((first, Targets { address: Some((address, at, is_signed)), ..targets }))
}
