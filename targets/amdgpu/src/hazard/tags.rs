//! Sets of facts about one use of registers and about its instruction. Rules are written in them.

use crate::{Class, Unit};

/// A bit for each fact.
pub type Tags = u64;

// What is done with the registers. An update is two uses.
pub const READS: Tags = 1;
pub const WRITES: Tags = 1 << 1;
/// They are read only because a part of them stays.
pub const KEPT: Tags = 1 << 2;
/// No field names them.
pub const IMPLICIT: Tags = 1 << 3;
/// `exec` as what turns lanes off, and not as a value.
pub const LANE_MASK: Tags = 1 << 4;
/// What a product is added to.
pub const ADDEND: Tags = 1 << 5;
/// The number of a lane.
pub const LANE: Tags = 1 << 6;
/// More than 64 bits that go to memory.
pub const WIDE_DATA: Tags = 1 << 7;
/// `src_vccz`, `src_execz` or `src_lds_direct`, which only depend on them.
pub const DERIVED: Tags = 1 << 8;

// Which registers they are.
pub const SGPR: Tags = 1 << 9;
/// Accumulators too.
pub const VGPR: Tags = 1 << 10;
pub const VCC: Tags = 1 << 11;
pub const EXEC: Tags = 1 << 12;
pub const M0: Tags = 1 << 13;
/// A hardware register.
pub const SETTING: Tags = 1 << 14;
/// The bit of the mode that skips vector instructions.
pub const VSKIP: Tags = 1 << 15;
pub const TRAP_STATUS: Tags = 1 << 16;

// The instruction's properties.
pub const DPP: Tags = 1 << 17;
pub const MOVES_RESULT: Tags = 1 << 18;
pub const ADDRESSES_BY_M0: Tags = 1 << 19;
pub const STORES: Tags = 1 << 20;
pub const GDS: Tags = 1 << 21;
/// A buffer access with an offset in a scalar register.
pub const SCALAR_OFFSET: Tags = 1 << 22;
pub const MFMA: Tags = 1 << 23;

/// Accumulators alone.
pub const AGPR: Tags = 1 << 31;

pub const fn unit(unit: Unit) -> Tags {
    1 << (24 + unit as u32)
}

pub const fn class(class: Class) -> Tags {
    1 << (32 + class as u32)
}

pub fn when(holds: bool, tags: Tags) -> Tags {
    if holds { tags } else { 0 }
}

pub const SALU: Tags = unit(Unit::Scalar);
pub const VALU: Tags = unit(Unit::Vector);
pub const SMEM: Tags = unit(Unit::ScalarMemory);
pub const VMEM: Tags = unit(Unit::VectorMemory);
pub const DS: Tags = unit(Unit::DataShare);
pub const EXPORT: Tags = unit(Unit::Export);

/// The uses that have all of some tags, one of others, and none of a third set.
#[derive(Clone, Copy, Debug)]
pub struct Pattern {
    all: Tags,
    any: Tags,
    none: Tags,
}

pub const fn all(all: Tags) -> Pattern {
    Pattern { all, any: Tags::MAX, none: 0 }
}

impl Pattern {
    pub const fn any(self, any: Tags) -> Self {
        Self { any, ..self }
    }

    pub const fn none(self, none: Tags) -> Self {
        Self { none, ..self }
    }

    pub fn matches(self, tags: Tags) -> bool {
        tags & (self.all | self.none) == self.all && tags & self.any != 0
    }

    /// Whether a use can match that has no more than these tags.
    pub fn may_match(self, tags: Tags) -> bool {
        tags & self.all == self.all && tags & self.any != 0
    }

    pub fn needs(self, tags: Tags) -> bool {
        self.all & tags == tags
    }
}
