//! The builder for opcodes that are chosen at run time.

use core::fmt;

use super::Instruction;
use super::build::{Build, Encoded, with_address};
use crate::declared::{Dynamic, Inputs, Named, Target};
use crate::encode::draft::{self, Targets};
use crate::encode::dynamic::{Fit, first_fit};
use crate::operand::{BuildError, IntoOperand, Operand, RegisterRange};

impl<T: Target> Dynamic<T> {
    /// Starts an instruction with the arguments that its typed builder takes.
    #[inline(always)]
    pub fn new(opcode: T::Opcode, operands: impl IntoIterator<Item = Operand>) -> Self {
        T::Inputs::start(opcode, operands.into_iter())
    }

    /// Sets what the typed builder has a method for.
    #[inline(always)]
    pub fn with(self, field: T::Field, value: impl IntoOperand) -> Self {
        T::Inputs::set(self, field.index(), value.into_operand())
    }

    /// Forces an encoding.
    #[inline(always)]
    pub fn encoding(mut self, encoding: T::Encoding) -> Self {
        self.encoding = Some(encoding.index());
        self
    }

    /// Which instruction it builds.
    pub fn opcode(&self) -> T::Opcode {
        self.opcode
    }

    /// Its arguments.
    pub fn operands(&self) -> impl Iterator<Item = Operand> {
        self.inputs().take(self.arity).map(|input| input.value)
    }

    /// Its arguments, to be changed.
    pub fn operands_mut(&mut self) -> impl Iterator<Item = &mut Operand> {
        let arity = self.arity;
        self.values_mut().take(arity)
    }

    /// What [`with`](Self::with) has set.
    pub fn modifiers(&self) -> impl Iterator<Item = (T::Field, Operand)> {
        self.settings().map(|input| (T::Field::ALL[usize::from(input.field)], input.value))
    }

    /// The same with other numbered or virtual registers, in its arguments and its modifiers. Marks stay.
    pub fn map_registers(mut self, mut map: impl FnMut(RegisterRange) -> RegisterRange) -> Self {
        self.values_mut().for_each(|operand| *operand = operand.map_registers(&mut map));
        self
    }

    /// With its labels and stand-ins, or else with an address, which no field takes as it is.
    fn encoded_fully(&self, allows_stand_ins: bool) -> Encoded<T> {
        let finish = |encoded: draft::Encoded| {
            Ok((Instruction::from_encoded(&encoded)?, encoded.targets.allowing(allows_stand_ins)?))
        };
        let encoded = match (self.fit(), self.inputs().find_map(|input| input.value.address())) {
            (Some(fit), _) => finish(self.encoded_as(fit)),
            (None, None) => Err(self.refusal()),
            (None, Some(address)) => with_address(address, &|number| {
                let mut builder = *self;
                builder.values_mut().for_each(|operand| *operand = operand.replacing(address, number));
                finish(builder.encode()?)
            }),
        };
        encoded.map_err(|error| error.of(self.opcode.name()))
    }
}

impl<T: Target> Build<T> for Dynamic<T> {
    #[inline(always)]
    fn encoded(&self, allows_stand_ins: bool) -> Encoded<T> {
        match Instruction::complete(self.fit()) {
            Some(instruction) => Ok((instruction, Targets::NONE)),
            None => self.encoded_fully(allows_stand_ins),
        }
    }

    fn visit_operands(&mut self, visit: &mut dyn FnMut(&mut Operand)) {
        self.values_mut().for_each(visit);
    }

    fn is_forced(&self) -> bool {
        self.encoding.is_some()
    }
}

impl<T: Target> fmt::Debug for Dynamic<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.opcode.name())?;
        f.debug_list().entries(self.operands()).finish()?;
        self.modifiers().try_for_each(|(field, value)| write!(f, ".{field:?}({value})"))?;
        self.encoding.map_or(Ok(()), |index| write!(f, ".encoding({:?})", T::Encoding::ALL[usize::from(index)]))
    }
}

impl<T: Target> Instruction<T> {
    /// What [`Dynamic`] makes of an opcode, its arguments and its modifiers. It is faster, because it copies none.
    ///
    /// # Errors
    /// As [`new`](Self::new).
    pub fn from_operands(
        opcode: T::Opcode,
        operands: &[Operand],
        modifiers: &[(T::Field, Operand)],
    ) -> Result<Self, BuildError> {
        #[cold]
        fn copied<T: Target>(
            opcode: T::Opcode,
            operands: &[Operand],
            modifiers: &[(T::Field, Operand)],
        ) -> Result<Instruction<T>, BuildError> {
            let start = Dynamic::new(opcode, operands.iter().copied());
            Instruction::new(modifiers.iter().fold(start, |builder, &(field, value)| builder.with(field, value)))
        }
        // Of two values for one field the later counts, which `Dynamic` sees to.
        let repeats = (1..modifiers.len()).any(|at| modifiers[..at].iter().any(|it| it.0 == modifiers[at].0));
        let forms = Self::isa().opcode_forms(opcode.index());
        let fit = if repeats { None } else { first_fit::<T>(&(operands, modifiers), forms, None) };
        Self::complete(fit).map_or_else(|| copied(opcode, operands, modifiers), Ok)
    }

    #[inline(always)]
    fn complete(fit: Option<Fit>) -> Option<Self> {
        let Fit { bits, form, len, .. } = fit.filter(|fit| fit.is_complete)?;
        Self::from_expanded(bits, form, len).ok()
    }

    /// A builder that makes it again, if builders can: they refuse what breaks a rule. It forces the encoding only if
    /// that is not the first to hold the operands.
    pub fn to_dynamic(&self) -> Option<Dynamic<T>> {
        let mut builder = Dynamic::of(Self::isa(), self.form(), self.expanded());
        [None, Some(self.form().shape().encoding())].into_iter().find(|&encoding| {
            builder.encoding = encoding;
            builder.fit().is_some_and(|fit| Self::from_expanded(fit.bits, fit.form, fit.len).ok() == Some(*self))
        })?;
        Some(builder)
    }
}
