//! Changes to instructions that have been emitted.

use isa_tables::Field;

use super::{Code, Position};
use crate::declared::{Named, Target};
use crate::encode::change;
use crate::module::{Aim, Fact, Fixup, Note, Slot};
use crate::operand::{BuildError, IntoOperand, Label, Operand, Problem, Value};

impl<T: Target> Code<T> {
    /// Changes a field of an instruction that has been emitted. A number stays a literal where a shorter form would
    /// move the code behind it. A branch target may get a label, in place of a number or of another label.
    ///
    /// # Errors
    /// As [`Instruction::with`](crate::Instruction::with); also if the length would change, or a number would replace
    /// a label.
    pub fn patch(&mut self, position: Position, field: T::Field, value: impl IntoOperand) -> Result<(), BuildError> {
        self.patch_operand(position, field, value.into_operand()).map_err(|error| error.at(position.offset))
    }

    fn patch_operand(&mut self, position: Position, name: T::Field, value: Operand) -> Result<(), BuildError> {
        let offset = position.offset;
        let old = self.instruction_at(position)?;
        let field =
            change::settable(old.form().shape().frame(), name).map_err(|error| error.of(old.opcode().name()))?;
        if let (Value::Label(label), true) = (value.value, value.is_bare()) {
            let compacted = BuildError::message("a branch to a label cannot be compacted");
            return if old.is_compact() { Err(compacted) } else { self.aim(offset, field, label) };
        }
        let holds_a_label = |fixup: &Fixup| match fixup.slot {
            Slot::Branch { branch, .. } => branch.place.name == field.name(),
            Slot::Literal { at, .. } => (field.mask() >> (8 * at)) as u32 != 0,
            Slot::Data(_) | Slot::Relocation(_) => false,
        };
        if self.text.fixups_at(offset).iter().any(holds_a_label) {
            return Err(BuildError::message("the field holds a label, or shares its bits with one that does"));
        }
        let new = old.with_same_length(name, value)?;
        self.text.bytes[offset..][..new.size()].copy_from_slice(&new.bytes());
        let notes = &mut self.text.notes;
        let first = notes.partition_point(|note| note.offset < offset);
        if !field.warning().is_empty() && notes.get(first) == Some(&Note { offset, fact: Fact::StandIn }) {
            notes.remove(first);
        }
        Ok(())
    }

    fn aim(&mut self, offset: usize, field: Field, label: Label) -> Result<(), BuildError> {
        let name = field.name();
        let branch = field.branch().ok_or(BuildError::new(Problem::Field { name, why: "cannot be a label" }))?;
        self.check_owns(label)?;
        let fixups = &mut self.text.fixups;
        let own = fixups.partition_point(|it| it.offset < offset)..fixups.partition_point(|it| it.offset <= offset);
        let is_its = |it: &&mut Fixup| matches!(it.slot, Slot::Branch { branch, .. } if branch.place.name == name);
        let aim = Aim::Label(label);
        match fixups[own.clone()].iter_mut().find(is_its) {
            Some(fixup) => fixup.aim = aim,
            // Its encoding may have been forced, so it stays.
            None => fixups
                .insert(own.end, Fixup { offset, slot: Slot::Branch { branch, may_grow: false }, aim, span: 0..0 }),
        }
        Ok(())
    }
}
