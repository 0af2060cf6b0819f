//! An instruction's fields as values, and the parts inside them.

use alloc::vec::Vec;

use isa_tables::{ANY, CaseUsage};

use super::Instruction;
use crate::declared::{Isa, Named, Target};
use crate::decode::inspect::{self, Part};
use crate::decode::numbers;
use crate::decode::trail::Trail;
use crate::operand::{FromOperand, Operand};

impl<T: Target> Instruction<T> {
    /// Its fields with their values, the builder's arguments first. A list or a layout's value is one operand here;
    /// [`parts`](Self::parts) goes inside them.
    pub fn fields(&self) -> impl Iterator<Item = (T::Field, Operand)> + use<T> {
        let bits = self.expanded();
        let fields = self.form().shape().frame().own_fields();
        fields.map(move |field| (T::Field::ALL[usize::from(field.id())], inspect::field(Self::isa(), field, bits, ANY)))
    }

    /// Its fields, each followed by whatever lies inside it: the items of a list, and the parts of a layout's value.
    /// Each has the path that [`get_part`](Self::get_part) and [`with_part`](Self::with_part) take.
    pub fn parts(&self) -> Vec<(Vec<T::Field>, Operand)> {
        fn add<F: Named>(isa: &Isa, mut part: Part, mut trail: Trail<F>, all: &mut Vec<(Vec<F>, Operand)>) {
            all.push((trail.path.clone(), part.operand(isa)));
            while let (Some((case, ..)), Some(main)) = (part.inside(), part.unwrapped()) {
                trail = trail.then(case, main.field);
                part = main;
            }
            let Some((case, bits, context)) = part.inside() else { return };
            for field in case.frame().own_fields() {
                add(isa, Part { field, bits, context }, trail.then(case, field), all);
            }
        }
        let bits = self.expanded();
        let mut all = Vec::new();
        for field in self.form().shape().frame().own_fields() {
            add(Self::isa(), Part { field, bits, context: ANY }, Trail::new(field), &mut all);
        }
        all
    }

    /// The value of a field, if the instruction has that field and the value is a `V`. Any value is an [`Operand`].
    ///
    /// Where the bits do not say whether a number is signed, unsigned or a float, `V` does. A mark that is only a hint
    /// is left out, unless `V` is `Operand`.
    pub fn get<V: FromOperand>(&self, field: T::Field) -> Option<V> {
        self.get_part(&[field])
    }

    /// As [`get`](Self::get), for a field of a layout: each name in `path` lies inside the one before.
    pub fn get_part<V: FromOperand>(&self, path: &[T::Field]) -> Option<V> {
        let Part { field, bits, context } = self.part(path)?;
        numbers::get(Self::isa(), field, bits, context)
    }

    /// The bits that a field holds. Each name in `path` lies inside the one before.
    pub fn bits_of(&self, path: &[T::Field]) -> Option<u64> {
        self.part(path).map(|part| part.field.get(part.bits))
    }

    /// The name of the constructor that makes a layout's value, such as the second operation of a pair.
    pub fn constructor_of(&self, path: &[T::Field]) -> Option<&'static str> {
        let (case, ..) = self.part(path)?.opened()?;
        (case.usage() == CaseUsage::Constructor).then(|| case.name())
    }

    pub(super) fn part(&self, path: &[T::Field]) -> Option<Part> {
        Part::at(self.form().shape().frame(), self.expanded(), &mut path.iter().map(|field| field.index()))
    }
}
