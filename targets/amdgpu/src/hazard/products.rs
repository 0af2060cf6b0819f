//! The wait states around CDNA's products of matrices and dot products.
//!
//! A product reads its addend and writes its result over all of its passes. The next product can follow it pass by
//! pass if its addend is the same registers, and it goes through them in the same way.

use core::ops::RangeInclusive;

use super::chips::{MEMORY, VALU_EXEC, VALU_RESULT};
use super::facts::{Link, Rule};
use super::tags::*;
use crate::Class;

pub const PRODUCT: &str = "a product has started to write it";
const READ_ADDEND: &str = "a product has started to read it";
const MOVED: &str = "a move has written it";

const DOT: Tags = class(Class::Dot);
const NARROW: Tags = MFMA | class(Class::NarrowMfma);
const FLOAT: Tags = MFMA | class(Class::FloatMfma);
const DOUBLE: Tags = MFMA | class(Class::DoubleMfma);
const MOVE: Tags = class(Class::AccumulatorMove);

const NO_PRODUCT: Pattern = all(VGPR).none(MFMA);
const FACTOR: Pattern = all(MFMA | READS).none(ADDEND);
const ANY_ADDEND: Pattern = all(MFMA | ADDEND);
const WIDE_ADDEND: Pattern = ANY_ADDEND.none(class(Class::NarrowMfma));
const MEMORY_SOURCE: Pattern = all(READS).any(MEMORY);

/// So many wait states more than the passes of a product of this kind.
const fn after(kind: Tags, second: Pattern, states: i8) -> Rule {
    Rule::new(kind | WRITES, second, states, PRODUCT).plus_passes()
}

const fn after_doubles(passes: RangeInclusive<u8>, second: Pattern, states: i8) -> Rule {
    Rule::new(DOUBLE | WRITES, second, states, PRODUCT).of_passes(passes)
}

/// Memory waits for a vector result by itself, but miscounts if such an instruction comes in between.
const fn miscounted(between: Tags) -> Rule {
    Rule::new(VALU | WRITES | VGPR, MEMORY_SOURCE.any(VMEM | DS), 1, VALU_RESULT).link(Link::Across(between))
}

/// On gfx908 only the matrix core reaches the accumulators, so the moves go through it too.
pub const CDNA1: &[Rule] = &[
    Rule::new(VALU | WRITES | VGPR, all(READS).any(MFMA | MOVE), 2, VALU_RESULT).first_is_not(AGPR),
    Rule::new(VALU | WRITES | EXEC, all(WRITES | AGPR), 4, VALU_EXEC).link(Link::None),
    Rule::new(MFMA | WRITES, FACTOR, 4, PRODUCT),
    Rule::new(MFMA | WRITES, ANY_ADDEND, 2, PRODUCT).link(Link::Shifted),
    after(MFMA, all(MOVE | READS), 2),
    after(MFMA, all(MOVE | WRITES), -1),
    Rule::new(MFMA | ADDEND, all(MOVE | WRITES), -3, READ_ADDEND).plus_passes(),
    Rule::new(MOVE | WRITES | AGPR, ANY_ADDEND, 1, MOVED),
    Rule::new(MOVE | WRITES | AGPR, all(READS).none(ADDEND), 3, MOVED),
    Rule::new(MOVE | WRITES | AGPR, all(MOVE | WRITES), 3, MOVED).advice(),
    Rule::new(MOVE | WRITES, MEMORY_SOURCE.any(VMEM | DS), 2, MOVED),
    miscounted(MOVE).first_is_not(MFMA | MOVE),
];

pub const FROM_CDNA2: &[Rule] = &[
    // Only the addend of the same operation gets a dot product's result forwarded.
    Rule::new(DOT | WRITES, all(VGPR), 3, PRODUCT).link(Link::OtherOpcode),
    Rule::new(DOT | WRITES, all(DOT | READS).none(ADDEND | KEPT), 3, PRODUCT),
    Rule::new(VALU | WRITES | VGPR, all(MFMA | READS), 2, VALU_RESULT).first_is_not(MFMA),
    Rule::new(VALU | WRITES | EXEC, all(MFMA | READS), 4, VALU_RESULT),
    after(NARROW, NO_PRODUCT, 3),
    after(NARROW, FACTOR, 3),
    after(NARROW, WIDE_ADDEND, 1).advice(),
    Rule::new(NARROW | ADDEND, all(WRITES).none(MFMA), -1, READ_ADDEND).plus_passes(),
    after_doubles(4..=4, NO_PRODUCT, 6),
    after_doubles(4..=4, FACTOR, 6),
    after_doubles(4..=4, MEMORY_SOURCE, 9),
    after_doubles(4..=4, WIDE_ADDEND, 4),
    after_doubles(8..=16, NO_PRODUCT, 11),
    after_doubles(8..=8, FACTOR, 11),
    after_doubles(8..=16, MEMORY_SOURCE, 18),
    after_doubles(8..=8, WIDE_ADDEND, 9).link(Link::Shifted),
    // The two share their multipliers.
    Rule::new(DOUBLE | WRITES, all(class(Class::DoubleFma)), 2, "a product of doubles").link(Link::None),
];

pub const CDNA2: &[Rule] = &[
    after(NARROW, ANY_ADDEND, 0).link(Link::Shifted),
    after(NARROW, ANY_ADDEND, 0).link(Link::OtherPasses),
    after(NARROW, WIDE_ADDEND, 1).link(Link::Shifted),
    miscounted(class(Class::DoubleMfma)),
];

pub const FROM_CDNA3: &[Rule] = &[
    after(NARROW, ANY_ADDEND, 1).link(Link::Shifted),
    after(NARROW, ANY_ADDEND, 1).link(Link::OtherPasses),
    after(FLOAT, NO_PRODUCT, 2),
    after(FLOAT, FACTOR, 2),
    after(FLOAT, ANY_ADDEND, 0).link(Link::Shifted),
    after(FLOAT, ANY_ADDEND, 0).link(Link::OtherPasses),
    Rule::new(MFMA | WRITES, ANY_ADDEND, 2, PRODUCT).of_passes(2..=2).link(Link::Same),
];

/// On gfx950 most results take one wait state more, and the large product of doubles has twice the passes.
pub const CDNA4: &[Rule] = &[
    after(NARROW, NO_PRODUCT, 4).of_passes(4..=16),
    after(NARROW, FACTOR, 4).of_passes(4..=16),
    after(NARROW, all(NARROW | ADDEND), 2).link(Link::Shifted),
    after(NARROW, all(NARROW | ADDEND), 2).link(Link::OtherPasses),
    after(NARROW, WIDE_ADDEND, 2).of_passes(4..=16).link(Link::OtherPasses),
    after(NARROW, WIDE_ADDEND, 2).of_passes(4..=16).link(Link::Shifted),
    after(NARROW, WIDE_ADDEND, 2).of_passes(4..=16).advice(),
    after_doubles(16..=16, all(VALU | READS).none(MFMA), 19),
    after_doubles(16..=16, FACTOR, 19),
    after_doubles(16..=16, WIDE_ADDEND, 17).link(Link::Shifted),
];
