//! What a builder is given, where its opcode is chosen at run time.

use isa_tables::{ABSENT, ANY, Form};

use crate::declared::{Input, Inputs, Isa, Named, Target};
use crate::decode::inspect;
use crate::operand::Operand;

#[derive(Clone, Copy)]
pub(crate) struct Call<T: Target> {
    pub opcode: T::Opcode,
    pub encoding: Option<u16>,
    /// The first field that found no room, so that no form has it beside the others.
    pub surplus: Option<u16>,
    /// How many arguments it was given, with those that found no room.
    pub arity: usize,
    len: usize,
    /// The arguments, and then the values of methods.
    inputs: T::Inputs,
}

impl<T: Target> Call<T> {
    #[inline(always)]
    pub fn new(opcode: T::Opcode, arguments: impl IntoIterator<Item = Operand>) -> Self {
        let mut call = Self { opcode, encoding: None, surplus: None, arity: 0, len: 0, inputs: T::Inputs::empty() };
        for value in arguments {
            if let Some(place) = call.inputs.as_mut().get_mut(call.arity) {
                *place = Some(Input { field: ABSENT, value });
                call.len += 1;
            }
            call.arity += 1;
        }
        call
    }

    /// The operands and methods that these bits of a form have. It does not force their encoding.
    pub fn of(isa: &Isa, form: Form, bits: u128) -> Self {
        let frame = form.shape().frame();
        let value = |field| inspect::field(isa, field, bits, ANY);
        let mut call = Self::new(T::Opcode::ALL[usize::from(form.opcode())], frame.arguments().map(value));
        inspect::methods(isa, frame, bits).for_each(|field| call.set(field.id(), value(field)));
        call
    }

    /// Gives a field a value, in place of any that it had.
    #[inline(always)]
    pub fn set(&mut self, field: u16, value: Operand) {
        let at = self.position(field).unwrap_or(self.len);
        match self.inputs.as_mut().get_mut(at) {
            Some(place) => {
                *place = Some(Input { field, value });
                self.len = self.len.max(at + 1);
            }
            None => self.surplus = self.surplus.or(Some(field)),
        }
    }

    /// Where the value that [`set`](Self::set) has given to a field is among the inputs.
    #[inline(always)]
    pub fn position(&self, field: u16) -> Option<usize> {
        (self.arity..self.len).find(|&at| self.inputs.as_ref()[at].as_ref().is_some_and(|it| it.field == field))
    }

    #[inline(always)]
    pub fn inputs(&self) -> impl Iterator<Item = &Input> {
        self.inputs.as_ref()[..self.len].iter().flatten()
    }

    #[inline(always)]
    pub fn input(&self, at: usize) -> Option<&Input> {
        self.inputs.as_ref().get(at)?.as_ref()
    }

    /// What its methods were given.
    #[inline(always)]
    pub fn settings(&self) -> impl Iterator<Item = &Input> {
        self.inputs().skip(self.arity)
    }

    /// Its arguments, and the values of its methods.
    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut Operand> {
        self.inputs.as_mut()[..self.len].iter_mut().flatten().map(|input| &mut input.value)
    }
}
