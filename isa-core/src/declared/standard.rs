//! The properties that every target has, so that one back end can ask any of them.
//!
//! A declaration sets them with `is`, as it does its own. They do not hold where it does not say so.

use isa_tables::STANDARD_FLAGS;

use super::Property;

const fn flag(id: u32) -> Property<bool> {
    Property::__new(id, STANDARD_FLAGS[id as usize])
}

/// It may read memory.
pub const LOADS: Property<bool> = flag(0);

/// It may write memory.
pub const STORES: Property<bool> = flag(1);

/// It does something that its registers, its flow, [`LOADS`] and [`STORES`] do not tell, as a barrier or a message
/// does. It must stay although nothing reads its results, and keep its order with others of its kind.
pub const HAS_SIDE_EFFECT: Property<bool> = flag(2);

/// It may write a result before it has read all its sources, so a source cannot give its registers to a result.
pub const CLOBBERS_EARLY: Property<bool> = flag(3);
