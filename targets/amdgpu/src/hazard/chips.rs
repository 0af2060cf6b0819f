//! Each generation's counters and wait states. docs/targets/amd-waits.md says where the figures are from.

use super::facts::Counter::{self, Bvh, Ds, Exp, Km, Load, Sample, Store};
use super::facts::{Bugs, Chip, Counts, Filler, Link, Order, Rule};
use super::tags::*;
use crate::{Class, Queue};

/// gfx803.
pub const GCN3: Chip = Chip {
    most: Counts::of(&[(Load, 15), (Ds, 15), (Exp, 7)]),
    queues: GCN_QUEUES,
    callers_counters: &[Load, Ds, Exp],
    loads_write_in_order: true,
    barrier_backs_off: false,
    longest_nop: 8,
    rules: &[GCN_RULES, &[wide_store(1)]],
    has_stale_scalars: false,
    scheduling_mode: None,
    bugs: Bugs::NONE,
};

/// gfx900.
pub const GCN5: Chip = Chip {
    most: Counts::of(&[(Load, 63), (Ds, 15), (Exp, 7)]),
    longest_nop: 16,
    rules: &[GCN_RULES, GFX9_RULES, &[wide_store(1)]],
    ..GCN3
};

/// gfx942.
pub const CDNA3: Chip = Chip {
    barrier_backs_off: true,
    rules: &[GCN_RULES, GFX9_RULES, CDNA3_RULES, DOT_RULES, MFMA_RULES, DOUBLE_MFMA_RULES],
    ..GCN5
};

/// gfx1100. What only gfx1150 needs holds for gfx11-generic alone.
pub const RDNA3: Chip = Chip { bugs: Bugs { transcendental_use: true, ..RDNA3_5.bugs }, ..RDNA3_5 };

/// gfx1150.
pub const RDNA3_5: Chip = Chip {
    most: RDNA4.most,
    queues: &[
        (Queue::Load, &[(Load, Order::Main)]),
        (Queue::Sample, &[(Load, Order::Main)]),
        (Queue::Ray, &[(Load, Order::Main)]),
        (Queue::FlatLoad, &[(Load, Order::Main), (Ds, Order::Main)]),
        (Queue::FlatStore, &[(Ds, Order::Main)]),
        (Queue::Lds, &[(Ds, Order::Main)]),
        (Queue::Gds, &[(Ds, Order::Own), (Exp, Order::Own)]),
        (Queue::Scalar, &[(Ds, Order::None)]),
        (Queue::Message, &[(Ds, Order::None)]),
        (Queue::PixelExport, &[(Exp, Order::Own)]),
        (Queue::PositionExport, &[(Exp, Order::Own)]),
        (Queue::Attribute, &[(Exp, Order::Own)]),
    ],
    barrier_backs_off: true,
    rules: &[RDNA_RULES],
    bugs: Bugs { transcendental_use: false, lane_masks: true, samples_overtake: true, export_priority: true },
    ..GCN5
};

/// gfx1200.
pub const RDNA4: Chip = Chip {
    most: Counts::of(&[
        (Load, 63),
        (Store, 63),
        (Sample, 63),
        (Bvh, 7),
        (Ds, 63),
        (Km, 31),
        (Exp, 7),
        (Counter::SaSdst, 1),
        (Counter::VaSdst, 7),
        (Counter::VaVcc, 1),
        (Counter::VaVdst, 15),
        (Counter::VaSsrc, 1),
        (Counter::VmVsrc, 7),
        (Counter::Hold, 1),
    ]),
    queues: &[
        (Queue::Load, &[(Load, Order::Main)]),
        (Queue::FlatLoad, &[(Load, Order::Main), (Ds, Order::Main)]),
        (Queue::FlatStore, &[(Ds, Order::Main)]),
        (Queue::Sample, &[(Sample, Order::Main)]),
        (Queue::Ray, &[(Bvh, Order::Main)]),
        (Queue::Lds, &[(Ds, Order::Main)]),
        (Queue::Scalar, &[(Km, Order::None)]),
        (Queue::Message, &[(Km, Order::None)]),
        (Queue::PixelExport, &[(Exp, Order::Own)]),
        (Queue::PositionExport, &[(Exp, Order::Own)]),
        (Queue::Attribute, &[(Exp, Order::Own)]),
    ],
    callers_counters: &[Load, Sample, Bvh, Ds, Km, Exp],
    loads_write_in_order: false,
    barrier_backs_off: true,
    longest_nop: 128,
    rules: &[RDNA_RULES],
    has_stale_scalars: true,
    scheduling_mode: Some(26),
    bugs: Bugs::NONE,
};

/// A flat access ends on one counter as soon as it is known to be for the other, and so is in neither's order.
const GCN_QUEUES: &[(Queue, &[(Counter, Order)])] = &[
    (Queue::Load, &[(Load, Order::Main)]),
    (Queue::Store, &[(Load, Order::Main)]),
    (Queue::Sample, &[(Load, Order::Main)]),
    (Queue::FlatLoad, &[(Load, Order::None), (Ds, Order::None)]),
    (Queue::FlatStore, &[(Load, Order::None), (Ds, Order::None)]),
    (Queue::Lds, &[(Ds, Order::Main)]),
    (Queue::Gds, &[(Ds, Order::Own), (Exp, Order::Own)]),
    (Queue::Scalar, &[(Ds, Order::None)]),
    (Queue::Message, &[(Ds, Order::None)]),
    (Queue::PixelExport, &[(Exp, Order::Own)]),
    (Queue::PositionExport, &[(Exp, Order::Own)]),
    (Queue::ParameterExport, &[(Exp, Order::Own)]),
];

const VALU_RESULT: &str = "the vector ALU has written it";
const VALU_EXEC: &str = "the vector ALU has written `exec`";
const SALU_RESULT: &str = "the scalar ALU has written it";
const NEW_SETTING: &str = "a hardware register has been set";
const STORE_DATA: &str = "a wide store has started to read it";
const PRODUCT: &str = "a product has started to write it";

const ONE_LANE: Tags = class(Class::ReadLane) | class(Class::WriteLane);
const TRANSCENDENTAL: Tags = class(Class::Transcendental);
const DOT: Tags = class(Class::Dot);
const NARROW: Tags = MFMA | class(Class::NarrowMfma);
const FLOAT: Tags = MFMA | class(Class::FloatMfma);
const DOUBLE: Tags = MFMA | class(Class::DoubleMfma);
const MEMORY: Tags = VMEM | DS | EXPORT;

/// The store reads its data over several cycles. With a scalar offset it starts a cycle late.
const fn wide_store(states: i8) -> Rule {
    Rule::new(WIDE_DATA, all(VALU | WRITES), states, STORE_DATA).first_is_not(SCALAR_OFFSET)
}

/// These readers take their operand early in the pipeline, where no result is forwarded.
const GCN_RULES: &[Rule] = &[
    Rule::new(VALU | WRITES | SGPR, all(VMEM | READS).none(LANE_MASK), 5, VALU_RESULT),
    Rule::new(VALU | WRITES | EXEC, all(VMEM | LANE_MASK), 5, VALU_RESULT).advice(),
    Rule::new(VALU | WRITES | SGPR, all(LANE), 4, VALU_RESULT),
    Rule::new(VALU | WRITES | VCC, all(class(Class::DivisionFma) | READS), 4, VALU_RESULT),
    Rule::new(VALU | WRITES | SGPR, all(VALU | DERIVED).any(VCC | EXEC), 5, VALU_RESULT),
    Rule::new(VALU | WRITES | VGPR, all(DPP | READS), 2, VALU_RESULT),
    Rule::new(VALU | WRITES | EXEC, all(DPP | READS), 5, VALU_RESULT),
    Rule::new(SALU | WRITES | M0, all(READS).any(class(Class::Message) | GDS), 1, SALU_RESULT),
    Rule::new(WRITES | SETTING, all(SETTING), 2, NEW_SETTING),
    Rule::new(WRITES | VSKIP, all(0).any(VALU | MEMORY), 2, NEW_SETTING).link(Link::None),
    Rule::new(WRITES | TRAP_STATUS, all(class(Class::TrapReturn)), 1, NEW_SETTING).link(Link::None),
];

const GFX9_RULES: &[Rule] = &[
    Rule::new(SALU | WRITES | M0, all(READS).any(ADDRESSES_BY_M0 | DERIVED), 1, SALU_RESULT),
    Rule::new(SALU | WRITES | M0, all(VMEM | READS | IMPLICIT), 1, SALU_RESULT),
];

/// The next vector instruction starts before this one has ended, and not every result is forwarded to it.
const CDNA3_RULES: &[Rule] = &[
    Rule::new(VALU | WRITES | SGPR, all(VALU | READS).none(LANE_MASK), 2, VALU_RESULT),
    Rule::new(VALU | WRITES | EXEC, all(0).any(ONE_LANE), 4, VALU_EXEC).link(Link::None),
    Rule::new(VALU | WRITES | VGPR, all(class(Class::ReadLane) | READS), 1, VALU_RESULT),
    Rule::new(TRANSCENDENTAL | WRITES, all(VALU | READS).none(TRANSCENDENTAL | KEPT), 1, VALU_RESULT),
    Rule::new(TRANSCENDENTAL | WRITES, all(VALU | KEPT).none(TRANSCENDENTAL), 1, VALU_RESULT).advice(),
    Rule::new(MOVES_RESULT | WRITES | VGPR, all(VALU), 1, VALU_RESULT),
    wide_store(2),
    Rule::new(WIDE_DATA | SCALAR_OFFSET, all(VALU | WRITES), 1, STORE_DATA).advice(),
];

/// Only the addend of the same operation gets a dot product's result forwarded.
const DOT_RULES: &[Rule] = &[
    Rule::new(DOT | WRITES, all(VGPR), 3, PRODUCT).link(Link::OtherOpcode),
    Rule::new(DOT | WRITES, all(DOT | READS).none(ADDEND | KEPT), 3, PRODUCT),
];

/// A product reads its addend and writes its result over all of its passes. The next product can follow it pass by
/// pass if its addend is the same registers, and it goes through them in the same way.
const MFMA_RULES: &[Rule] = &[
    Rule::new(VALU | WRITES | VGPR, all(MFMA | READS), 2, VALU_RESULT).first_is_not(MFMA),
    Rule::new(VALU | WRITES | EXEC, all(MFMA | READS), 4, VALU_RESULT),
    Rule::new(NARROW | WRITES, all(VGPR).none(MFMA), 3, PRODUCT).plus_passes(),
    Rule::new(NARROW | WRITES, all(MFMA | READS).none(ADDEND), 3, PRODUCT).plus_passes(),
    Rule::new(NARROW | WRITES, all(MFMA | ADDEND), 1, PRODUCT).plus_passes().link(Link::Shifted),
    Rule::new(NARROW | WRITES, all(MFMA | ADDEND), 1, PRODUCT).plus_passes().link(Link::OtherPasses),
    Rule::new(NARROW | WRITES, WIDE_ADDEND, 1, PRODUCT).plus_passes().advice(),
    Rule::new(NARROW | ADDEND, all(WRITES).none(MFMA), -1, "a product has started to read it").plus_passes(),
    Rule::new(FLOAT | WRITES, all(VGPR).none(MFMA), 2, PRODUCT).plus_passes(),
    Rule::new(FLOAT | WRITES, all(MFMA | READS).none(ADDEND), 2, PRODUCT).plus_passes(),
    Rule::new(FLOAT | WRITES, all(MFMA | ADDEND), 0, PRODUCT).plus_passes().link(Link::Shifted),
    Rule::new(FLOAT | WRITES, all(MFMA | ADDEND), 0, PRODUCT).plus_passes().link(Link::OtherPasses),
    Rule::new(MFMA | WRITES, all(MFMA | ADDEND), 2, PRODUCT).of_passes(2..=2).link(Link::Same),
];

const WIDE_ADDEND: Pattern = all(MFMA | ADDEND).none(class(Class::NarrowMfma));

const DOUBLE_MFMA_RULES: &[Rule] = &[
    Rule::new(DOUBLE | WRITES, all(VGPR).none(MFMA), 6, PRODUCT).of_passes(4..=4),
    Rule::new(DOUBLE | WRITES, all(MFMA | READS).none(ADDEND), 6, PRODUCT).of_passes(4..=4),
    Rule::new(DOUBLE | WRITES, all(READS).any(MEMORY), 9, PRODUCT).of_passes(4..=4),
    Rule::new(DOUBLE | WRITES, WIDE_ADDEND, 4, PRODUCT).of_passes(4..=4),
    Rule::new(DOUBLE | WRITES, all(VGPR).none(MFMA), 11, PRODUCT).of_passes(8..=8),
    Rule::new(DOUBLE | WRITES, all(MFMA | READS).none(ADDEND), 11, PRODUCT).of_passes(8..=8),
    Rule::new(DOUBLE | WRITES, all(READS).any(MEMORY), 18, PRODUCT).of_passes(8..=8),
    Rule::new(DOUBLE | WRITES, WIDE_ADDEND, 9, PRODUCT).of_passes(8..=8).link(Link::Shifted),
    // The two share their multipliers.
    Rule::new(DOUBLE | WRITES, all(class(Class::DoubleFma)), 2, "a product of doubles").link(Link::None),
];

const RDNA_RULES: &[Rule] = &[
    Rule::new(VALU | WRITES | EXEC, all(class(Class::Permute) | READS | VGPR).none(KEPT), 1, VALU_EXEC)
        .link(Link::None)
        .filler(Filler::Move),
    Rule::new(class(Class::Wmma) | WRITES, all(class(Class::Wmma) | READS).none(ADDEND), 1, PRODUCT)
        .filler(Filler::VectorNop),
];
