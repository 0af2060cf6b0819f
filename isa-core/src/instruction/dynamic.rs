//! The builder for opcodes that are chosen at run time.

use core::fmt;

use super::Instruction;
use super::build::{Build, Encoded, with_address};
use crate::declared::{Named, Target};
use crate::encode::call::Call;
use crate::operand::{IntoOperand, Operand, RegisterRange};

/// A builder whose opcode is chosen at run time. It follows the same rules as the typed ones, and allocates nothing.
#[derive(Clone, Copy)]
#[must_use]
pub struct Dynamic<T: Target>(Call<T>);

impl<T: Target> Dynamic<T> {
    /// Starts an instruction with the arguments that its typed builder takes.
    #[inline(always)]
    pub fn new(opcode: T::Opcode, operands: impl IntoIterator<Item = Operand>) -> Self {
        Self(Call::new(opcode, operands))
    }

    /// Sets what the typed builder has a method for.
    #[inline(always)]
    pub fn with(mut self, field: T::Field, value: impl IntoOperand) -> Self {
        self.0.set(field.index(), value.into_operand());
        self
    }

    /// Forces an encoding.
    #[inline(always)]
    pub fn encoding(mut self, encoding: T::Encoding) -> Self {
        self.0.encoding = Some(encoding.index());
        self
    }

    /// Which instruction it builds.
    pub fn opcode(&self) -> T::Opcode {
        self.0.opcode
    }

    /// Its arguments.
    pub fn operands(&self) -> impl Iterator<Item = Operand> {
        self.0.inputs().take(self.0.arity).map(|input| input.value)
    }

    /// Its arguments, to be changed.
    pub fn operands_mut(&mut self) -> impl Iterator<Item = &mut Operand> {
        let arity = self.0.arity;
        self.0.values_mut().take(arity)
    }

    /// What [`with`](Self::with) has set.
    pub fn modifiers(&self) -> impl Iterator<Item = (T::Field, Operand)> {
        self.0.settings().map(|input| (T::Field::ALL[usize::from(input.field)], input.value))
    }

    /// The same with other numbered or virtual registers, in its arguments and its modifiers. Marks stay.
    pub fn map_registers(mut self, mut map: impl FnMut(RegisterRange) -> RegisterRange) -> Self {
        self.0.values_mut().for_each(|operand| *operand = operand.map_registers(&mut map));
        self
    }

    /// No field takes an address as it is, so only operands that have been refused are searched for one.
    #[cold]
    fn encoded_slowly(&self, allows_stand_ins: bool) -> Encoded<T> {
        let encode = |call: &Call<T>| {
            let encoded = call.encode()?;
            Ok((Instruction::from_encoded(&encoded)?, encoded.targets.allowing(allows_stand_ins)?))
        };
        let encoded = match self.0.inputs().find_map(|input| input.value.address()) {
            None => encode(&self.0),
            Some(address) => with_address(address, &|number| {
                let mut call = self.0;
                call.values_mut().for_each(|operand| *operand = operand.replacing(address, number));
                encode(&call)
            }),
        };
        encoded.map_err(|error| error.of(self.0.opcode.name()))
    }
}

impl<T: Target> Build<T> for Dynamic<T> {
    fn encoded(&self, allows_stand_ins: bool) -> Encoded<T> {
        if let Some(encoded) = self.0.first_fit(self.0.forms())
            && let Ok(instruction) = Instruction::from_encoded(&encoded)
            && let Ok(targets) = encoded.targets.allowing(allows_stand_ins)
        {
            return Ok((instruction, targets));
        }
        self.encoded_slowly(allows_stand_ins)
    }

    fn visit_operands(&mut self, visit: &mut dyn FnMut(&mut Operand)) {
        self.0.values_mut().for_each(visit);
    }

    fn is_forced(&self) -> bool {
        self.0.encoding.is_some()
    }
}

impl<T: Target> fmt::Debug for Dynamic<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0.opcode.name())?;
        f.debug_list().entries(self.operands()).finish()?;
        self.modifiers().try_for_each(|(field, value)| write!(f, ".{field:?}({value})"))?;
        self.0.encoding.map_or(Ok(()), |index| write!(f, ".encoding({:?})", T::Encoding::ALL[usize::from(index)]))
    }
}

impl<T: Target> Instruction<T> {
    /// A builder that makes it again, if builders can: they refuse what breaks a rule. It forces the encoding only if
    /// that is not the first to hold the operands.
    pub fn to_dynamic(&self) -> Option<Dynamic<T>> {
        self.call().map(Dynamic)
    }

    /// What a builder must be given to make it, if builders can.
    pub(crate) fn call(&self) -> Option<Call<T>> {
        let mut call = Call::of(Self::isa(), self.form(), self.expanded());
        [None, Some(self.form().shape().encoding())].into_iter().find(|&encoding| {
            call.encoding = encoding;
            call.encode().and_then(|it| Self::from_encoded(&it)).is_ok_and(|built| built == *self)
        })?;
        Some(call)
    }
}
