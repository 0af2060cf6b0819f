//! An instruction with other registers.

use isa_tables::ANY;

use super::Instruction;
use crate::declared::{Named, Target};
use crate::effects::all_renamed;
use crate::operand::{BuildError, RegisterRange};

impl<T: Target> Instruction<T> {
    /// The same instruction with all its numbered registers replaced in one step, so that fields which depend on each
    /// other change together. Signs and other marks stay, and so does the encoding if it holds the new registers.
    ///
    /// `map` gets the registers as a field names them, and may be asked more than once.
    ///
    /// # Errors
    /// If no encoding holds the new registers, or they break a rule.
    pub fn rename(&self, mut map: impl FnMut(RegisterRange) -> RegisterRange) -> Result<Self, BuildError> {
        let plain = self.uncompacted();
        let renamed = plain.renamed_in_place(&mut map).map_or_else(|| plain.rebuilt(&mut map), Ok);
        let renamed = renamed.map_err(|error| error.of(self.opcode().name()))?;
        Ok(if self.is_compact() { renamed.compact_if_possible() } else { renamed })
    }

    fn renamed_in_place(&self, map: &mut dyn FnMut(RegisterRange) -> RegisterRange) -> Option<Self> {
        let shape = self.form().shape();
        let bits = all_renamed(shape.frame(), self.expanded(), ANY, &mut |_, registers| map(registers))?;
        let is_valid = shape.check()(bits) == self.len && shape.frame().broken_rule(bits).is_none();
        (is_valid || bits == self.expanded()).then(|| Self::from_stored(bits, self.form, self.len))
    }

    #[cold]
    fn rebuilt(&self, map: &mut dyn FnMut(RegisterRange) -> RegisterRange) -> Result<Self, BuildError> {
        let unknown = BuildError::message("its encoding does not hold these registers, and builders cannot make it");
        let mut call = self.to_dynamic().ok_or(unknown)?;
        call.encoding = None;
        call.values_mut().for_each(|operand| *operand = operand.map_registers(&mut *map));
        Self::from_encoded(&call.encode()?)
    }
}
