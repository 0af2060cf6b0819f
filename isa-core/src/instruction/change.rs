//! An instruction with other values in some fields.

use isa_tables::{ANY, Kind, Mark, sign_extend};

use super::Instruction;
use crate::declared::{Named, Target};
use crate::decode::inspect::Part;
use crate::decode::numbers;
use crate::encode::change;
use crate::operand::{BuildError, IntoOperand, Operand, Problem};

impl<T: Target> Instruction<T> {
    /// The same instruction, in the same encoding, with one field changed.
    ///
    /// A value without marks takes those of the old one, such as its signs, but not its hints. A value with marks
    /// keeps just its own.
    ///
    /// # Errors
    /// If it has no such field, the value does not fit, or the result breaks a rule.
    pub fn with(&self, field: T::Field, value: impl IntoOperand) -> Result<Self, BuildError> {
        self.with_all([(field, value.into_operand())])
    }

    /// As [`with`](Self::with), but none of the old marks stay.
    ///
    /// # Errors
    /// As that.
    pub fn with_exactly(&self, field: T::Field, value: impl IntoOperand) -> Result<Self, BuildError> {
        self.changed(&mut [(field, value.into_operand())].into_iter())
    }

    /// As [`with`](Self::with), for several fields in one step, which those need that depend on each other.
    ///
    /// # Errors
    /// As that.
    pub fn with_all(&self, changes: impl IntoIterator<Item = (T::Field, Operand)>) -> Result<Self, BuildError> {
        let marked =
            |(field, value): (_, Operand)| (field, self.get(field).map_or(value, |old| value.in_place_of(old)));
        self.changed(&mut changes.into_iter().map(marked))
    }

    /// As [`with`](Self::with), for a part of a field: each name in `path` lies inside the one before. The last may be
    /// a mark's.
    ///
    /// # Errors
    /// As that, and if the value does not go with the other parts.
    pub fn with_part(&self, path: &[T::Field], value: impl IntoOperand) -> Result<Self, BuildError> {
        let whole = |value: Operand| {
            let (&name, rest) = path.split_first().ok_or(BuildError::message("the path names no field"))?;
            let field = change::settable(self.form().shape().frame(), name)?;
            Ok((
                name,
                change::part::<T>(Self::isa(), Part { field, bits: self.expanded(), context: ANY }, rest, value)?,
            ))
        };
        let (name, value) = whole(value.into_operand()).map_err(|error: BuildError| error.of(self.opcode().name()))?;
        self.with_exactly(name, value)
    }

    /// The same instruction with other [bits](Self::bits_of) in some fields, if it has those and then decodes as the
    /// same form. Unlike [`with_all`](Self::with_all), it checks no rule.
    pub fn with_bits<'a>(&self, changes: impl IntoIterator<Item = (&'a [T::Field], u64)>) -> Option<Self> {
        let mut changed = self.expanded();
        for (path, value) in changes {
            let (first, rest) = path.split_first()?;
            let whole = Part::at(self.form().shape().frame(), changed, &mut [first.index()].into_iter())?;
            changed = change::bits(whole, rest, value)?;
        }
        self.with_expanded(changed)
    }

    /// The same instruction, in the same encoding, with other places for all its [`addresses`](Self::addresses). `map`
    /// takes and gives distances in bytes from the instruction's start.
    ///
    /// # Errors
    /// If it names no place, or cannot reach a new one.
    pub fn retarget(&self, mut map: impl FnMut(i64) -> i64) -> Result<Self, BuildError> {
        if self.offsets().next().is_none() {
            return Err(BuildError::message("it names no place").of(self.opcode().name()));
        }
        let mut refusal = None;
        let mut changes = self.offsets().filter_map(|(field, old)| {
            let (Kind::Offset(offset), Some(branch)) = (field.ty().kind(), field.branch()) else { return None };
            let distance = map(old);
            let Some(stored) = offset.stored(distance).filter(|_| branch.patch(&mut [0; 16], distance).is_some())
            else {
                refusal = Some(Problem::Distance { name: field.name(), distance });
                return None;
            };
            Some((T::Field::ALL[usize::from(field.id())], sign_extend(stored, offset.width).into_operand()))
        });
        let changed = self.changed(&mut changes);
        drop(changes);
        refusal.map_or(changed, |problem| Err(BuildError::new(problem).of(self.opcode().name())))
    }

    /// As [`with`](Self::with), with a hint on a number if only that keeps the length.
    pub(crate) fn with_same_length(&self, field: T::Field, value: Operand) -> Result<Self, BuildError> {
        let changed = self.with(field, value)?;
        let marked = self.get(field).map_or(value, |old| value.in_place_of(old));
        let hinted = |&hint: &&'static Mark| {
            let new = self.with_exactly(field, marked.with_mark(hint, 1)).ok().filter(|it| it.size() == self.size())?;
            // A long form may extend a number in another way, or take it for another half.
            let mut is_same = false;
            numbers::under_marks(Self::isa(), new.part(&[field])?, &mut |it| is_same |= it == value.unmarked());
            is_same.then_some(new)
        };
        let hints = Self::isa().marks.iter().filter(|mark| mark.is_hint && mark.width == 1);
        let kept = if changed.size() == self.size() { Some(changed) } else { hints.filter_map(hinted).next() };
        kept.ok_or(BuildError::message("the change would alter the instruction's length"))
    }

    fn changed(&self, changes: &mut dyn Iterator<Item = (T::Field, Operand)>) -> Result<Self, BuildError> {
        change::fields::<T>(Self::isa(), self.form, self.expanded(), changes)
            .and_then(|encoded| Self::from_encoded(&encoded))
            .map_err(|error| error.of(self.opcode().name()))
    }
}
