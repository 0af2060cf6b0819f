//! What tools and tests ask about an instruction, and about a whole target.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::Instruction;
use crate::declared::{Named, Target};
use crate::decode::sample;
use crate::print::{explain, rust};

impl<T: Target> Instruction<T> {
    /// A Rust expression that builds it, if builders can. The names are those of the target's crate.
    pub fn to_rust(&self) -> Option<String> {
        let is_forced = self.to_dynamic()?.encoding.is_some();
        let text = rust::builder_call(Self::isa(), self.opcode().name(), self.form(), self.expanded())?;
        Some(if is_forced { format!("{text}.encoding(Encoding::{})", self.encoding().name()) } else { text })
    }

    /// A drawing of its bits, field by field.
    pub fn explain(&self, syntax: T::Syntax) -> String {
        let isa = T::tables(syntax);
        let len = if self.is_compact() { self.form().shape().size() } else { self.len };
        explain::instruction(isa, self.form, self.encoding().name(), self.expanded(), len)
    }

    /// The layout and the modifier groups of each form of a mnemonic, if the target has it.
    pub fn explain_mnemonic(mnemonic: &str, syntax: T::Syntax) -> Option<String> {
        explain::mnemonic(T::tables(syntax), mnemonic, &|index: u16| T::Encoding::ALL[usize::from(index)].name())
    }

    /// How many instructions the target has. `T::Opcode` also lists those of the targets declared with it.
    pub fn opcode_count() -> usize {
        let mut opcodes: Vec<u16> =
            (0..Self::isa().form_count()).map(|index| Self::isa().form(index).opcode()).collect();
        opcodes.dedup();
        opcodes.len()
    }

    /// How many forms the target has: one for each encoding of each instruction.
    pub fn form_count() -> usize {
        Self::isa().form_count().into()
    }

    /// The opcode and the encoding of a form, by its index.
    pub fn form_name(form: usize) -> Option<(T::Opcode, T::Encoding)> {
        let form = Self::isa().form(u16::try_from(form).ok().filter(|&index| index < Self::isa().form_count())?);
        Some((T::Opcode::ALL[usize::from(form.opcode())], T::Encoding::ALL[usize::from(form.shape().encoding())]))
    }

    /// An instruction of one form with fields drawn from `random`, for tests. It decodes, but may break rules.
    pub fn sample(form: usize, mut random: impl FnMut() -> u64) -> Option<Self> {
        let index = u16::try_from(form).ok().filter(|&index| index < Self::isa().form_count())?;
        let (bits, len) = sample::form(Self::isa().form(index), &mut random)?;
        let plain = T::PACKING.map_or(bits, |packing| bits & !packing.flag);
        Self::from_expanded(bits, index, len).or(Self::from_expanded(plain, index, len)).ok()
    }
}
