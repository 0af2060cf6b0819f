//! What a kernel's attributes say about its code.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use isa_core::Instruction;

use super::graph::{Graph, SIZE};
use super::mbarriers::Mbarriers;
use super::{Kernel, registers};
use crate::{IsaClass, Processor, SparseProduct, property};

const BARRIERS: u8 = 16;
/// An attribute's length has 16 bits.
pub(super) const MAX_EXITS: usize = u16::MAX as usize / 4;

#[derive(Default)]
pub(super) struct Survey {
    pub(super) registers: u8,
    pub(super) barriers: u8,
    pub(super) mbarriers: Mbarriers,
    pub(super) exits: Vec<u32>,
    /// A bit for each kind of sparse multiplication.
    pub(super) sparse: u16,
    /// How closely the code is tied to this architecture: 1 to 4.
    pub(super) isa_class: u8,
    pub(super) uses_tensor_maps: bool,
    pub(super) uses_tensor_memory: bool,
    pub(super) manages_tensor_memory: bool,
    /// How many blocks share the tensor memory, if the code says.
    pub(super) tensor_blocks: u8,
    pub(super) multiplies_tensor_integers: bool,
    pub(super) takes_cluster: bool,
    pub(super) reads_multimem: bool,
    pub(super) changes_registers: bool,
    pub(super) exits_early: bool,
}

impl Survey {
    pub(super) fn of<T: Processor>(kernel: &Kernel<T>, code: &[u8]) -> Result<Self, String> {
        let decoded = Instruction::<T>::decode_all(code).map(|decoded| decoded.map(|(_, instruction)| instruction));
        let code = decoded.collect::<Result<Vec<_>, _>>().map_err(|error| error.to_string())?;
        let graph = Graph::of(&code)?;
        let mut survey = Self {
            registers: registers::count(kernel, &code, &graph)?,
            mbarriers: Mbarriers::of(&code, &graph)?,
            ..Self::default()
        };
        for (index, &instruction) in code.iter().enumerate() {
            survey.note(index * SIZE, instruction);
        }
        if survey.exits.len() > MAX_EXITS {
            return Err(format!("the code has more than {MAX_EXITS} exits"));
        }
        Ok(survey)
    }

    pub(super) fn note<T: Processor>(&mut self, offset: usize, instruction: Instruction<T>) {
        if instruction.is(property::EXITS) {
            self.exits.push(offset as u32);
        }
        if instruction.is(property::USES_BLOCK_BARRIER) {
            self.barriers = self.barriers.max(instruction.get(T::FIELDS.id).map_or(BARRIERS, |id: u8| id + 1));
        }
        self.changes_registers |= instruction.property(property::REGISTER_CHANGE).is_some();
        self.uses_tensor_maps |= instruction.is(property::USES_TENSOR_MAP);
        self.uses_tensor_memory |= instruction.is(property::USES_TENSOR_MEMORY);
        self.manages_tensor_memory |= instruction.is(property::MANAGES_TENSOR_MEMORY);
        self.tensor_blocks = self.tensor_blocks.max(instruction.property(property::TENSOR_BLOCKS).unwrap_or(0));
        self.multiplies_tensor_integers |= instruction.is(property::MULTIPLIES_TENSOR_INTEGERS);
        self.takes_cluster |= instruction.is(property::TAKES_CLUSTER);
        self.reads_multimem |= instruction.is(property::READS_MULTIMEM);
        self.exits_early |= instruction.is(property::EXITS_EARLY);
        self.isa_class = self.isa_class.max(match instruction.property(property::ISA_CLASS) {
            None => 1,
            Some(IsaClass::Descriptors) => 2,
            Some(IsaClass::Specific) if T::TRAITS.is_blackwell() => 2,
            Some(IsaClass::Exclusive) => 3,
            Some(IsaClass::Specific) => 4,
        });
        self.sparse |= match instruction.property(property::SPARSE_PRODUCT) {
            None => 0,
            Some(SparseProduct::WarpgroupFp8) => 1,
            Some(SparseProduct::WarpgroupFloat) => 2,
            Some(SparseProduct::WarpgroupInteger) => 4,
            Some(SparseProduct::WarpFp8) => 8,
            Some(SparseProduct::WarpFloat) => 16,
            Some(SparseProduct::WarpInteger) => 32,
            Some(SparseProduct::WarpFp4) => 128,
        };
    }
}
