//! What a builder is given, where its opcode is chosen at run time.

use isa_tables::{ABSENT, ANY, Form};

use crate::declared::{Dynamic, Input, Inputs, Isa, Named, Target};
use crate::decode::inspect;
use crate::operand::Operand;

/// Arguments, and the values of methods, wherever they are kept.
pub(crate) trait Given {
    fn arity(&self) -> usize;

    /// The arguments, and then each value with its field.
    fn input(&self, at: usize) -> Option<(u16, &Operand)>;

    /// The fields that have been given values.
    #[inline(always)]
    fn fields(&self) -> impl Iterator<Item = u16> {
        (self.arity()..).map_while(|at| Some(self.input(at)?.0))
    }

    /// Where the value for a field is among the inputs.
    #[inline(always)]
    fn position(&self, field: u16) -> Option<usize> {
        Some(self.arity() + self.fields().position(|other| other == field)?)
    }
}

/// A builder's arity and inputs. Were it to see their array, the compiler would unroll every loop over them.
impl Given for (usize, &[Option<Input>]) {
    #[inline(always)]
    fn arity(&self) -> usize {
        self.0
    }

    #[inline(always)]
    fn input(&self, at: usize) -> Option<(u16, &Operand)> {
        self.1.get(at)?.as_ref().map(|input| (input.field, &input.value))
    }
}

impl<F: Named> Given for (&[Operand], &[(F, Operand)]) {
    #[inline(always)]
    fn arity(&self) -> usize {
        self.0.len()
    }

    #[inline(always)]
    fn input(&self, at: usize) -> Option<(u16, &Operand)> {
        match self.0.get(at) {
            Some(argument) => Some((ABSENT, argument)),
            None => self.1.get(at - self.0.len()).map(|(field, value)| (field.index(), value)),
        }
    }
}

impl<T: Target> Dynamic<T> {
    /// The operands and methods that these bits of a form have. It does not force their encoding.
    pub(crate) fn of(isa: &Isa, form: Form, bits: u128) -> Self {
        let frame = form.shape().frame();
        let value = |field| inspect::field(isa, field, bits, ANY);
        let mut builder: Self =
            T::Inputs::start(T::Opcode::ALL[usize::from(form.opcode())], frame.arguments().map(value));
        inspect::methods(isa, frame, bits).for_each(|field| builder.set(field.id(), value(field)));
        builder
    }

    /// Gives a value to one of a form's fields, for all of which there is room.
    pub(crate) fn set(&mut self, field: u16, value: Operand) {
        let at = self.given().position(field).unwrap_or(self.len);
        self.inputs.as_mut()[at] = Some(Input { field, value });
        self.len = self.len.max(at + 1);
    }

    #[inline(always)]
    pub(crate) fn given(&self) -> (usize, &[Option<Input>]) {
        (self.arity, &self.inputs.as_ref()[..self.len])
    }

    pub(crate) fn inputs(&self) -> impl Iterator<Item = &Input> {
        self.inputs.as_ref()[..self.len].iter().flatten()
    }

    /// What its methods were given.
    pub(crate) fn settings(&self) -> impl Iterator<Item = &Input> {
        self.inputs().skip(self.arity)
    }

    /// Its arguments, and the values of its methods.
    pub(crate) fn values_mut(&mut self) -> impl Iterator<Item = &mut Operand> {
        self.inputs.as_mut()[..self.len].iter_mut().flatten().map(|input| &mut input.value)
    }
}
