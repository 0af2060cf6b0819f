//! One use of registers.

use isa_tables::Role;

use crate::declared::Named;
use crate::operand::RegisterRange;

/// How much of its registers an access replaces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Extent {
    /// All of them. A read is always whole, since any part may be read.
    Whole,
    /// A part, such as a half or every second element. The rest keeps its value.
    Partial,
    /// Perhaps nothing, as a predicate decides. If it does write, that may be a part too.
    Predicated,
}

/// One use of registers by an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Access {
    /// The registers. Unless `count_is_known`, there may be more after them.
    pub registers: RegisterRange,
    /// What is done with them.
    pub role: Role,
    /// How much of them is replaced. Unless that is all, the role is [`Role::Update`].
    pub extent: Extent,
    /// Whether no field names them.
    pub implicit: bool,
    /// Whether the bits say how many registers there are.
    pub count_is_known: bool,
    /// How many numbered registers they start after the one that the field names.
    pub from: u8,
    /// What the number that the field names must be a multiple of.
    pub alignment: u8,
    /// Whether they may be written before all sources have been read, so that no source can share them.
    pub is_early: bool,
    /// Whether they are a source that an early result may replace all the same, if it is exactly these registers.
    pub is_accumulator: bool,
    pub(super) field: u16,
}

impl Access {
    /// Whether this field of the instruction names the registers, itself or by a field inside it.
    #[inline]
    pub fn is_of(&self, field: impl Named) -> bool {
        !self.implicit && self.field == field.index()
    }
}
