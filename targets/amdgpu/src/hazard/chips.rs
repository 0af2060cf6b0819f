//! Each generation's counters and wait states. docs/targets/amd-waits.md says where the figures are from.

use super::facts::Counter::{self, Bvh, Ds, Exp, Km, Load, Sample, Store};
use super::facts::{Bugs, Chip, Counts, Filler, Link, Order, Rule};
use super::products::{self, PRODUCT};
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

/// gfx900 and gfx906.
pub const GCN5: Chip = Chip {
    most: Counts::of(&[(Load, 63), (Ds, 15), (Exp, 7)]),
    longest_nop: 16,
    rules: &[GCN_RULES, GFX9_RULES, &[wide_store(1)]],
    ..GCN3
};

/// gfx908.
pub const CDNA1: Chip = Chip { rules: &[GCN_RULES, GFX9_RULES, &[wide_store(1)], products::CDNA1], ..GCN5 };

/// gfx90a.
pub const CDNA2: Chip = Chip {
    barrier_backs_off: true,
    rules: &[GCN_RULES, GFX9_RULES, &[wide_store(1)], products::FROM_CDNA2, products::CDNA2],
    ..GCN5
};

/// gfx942.
pub const CDNA3: Chip =
    Chip { rules: &[GCN_RULES, GFX9_RULES, CDNA3_RULES, products::FROM_CDNA2, products::FROM_CDNA3], ..CDNA2 };

/// gfx950.
pub const CDNA4: Chip = Chip {
    rules: &[
        GCN_RULES,
        GFX9_RULES,
        CDNA3_RULES,
        SWAP_RULES,
        products::FROM_CDNA2,
        products::FROM_CDNA3,
        products::CDNA4,
    ],
    ..CDNA2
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
    bugs: Bugs {
        transcendental_use: false,
        lane_masks: true,
        pair_interlock: true,
        samples_overtake: true,
        export_priority: true,
    },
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

pub(super) const VALU_RESULT: &str = "the vector ALU has written it";
pub(super) const VALU_EXEC: &str = "the vector ALU has written `exec`";
const SALU_RESULT: &str = "the scalar ALU has written it";
const NEW_SETTING: &str = "a hardware register has been set";
const STORE_DATA: &str = "a wide store has started to read it";

const ONE_LANE: Tags = class(Class::ReadLane) | class(Class::WriteLane);
const TRANSCENDENTAL: Tags = class(Class::Transcendental);
pub(super) const MEMORY: Tags = VMEM | DS | EXPORT;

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

/// An exchange between lanes takes its operands as early as DPP does.
const SWAP_RULES: &[Rule] = &[
    Rule::new(VALU | WRITES | VGPR, all(class(Class::Permute) | READS), 2, VALU_RESULT),
    Rule::new(VALU | WRITES | EXEC, all(class(Class::Permute) | READS), 4, VALU_RESULT),
];

const RDNA_RULES: &[Rule] = &[
    Rule::new(VALU | WRITES | EXEC, all(class(Class::Permute) | READS | VGPR).none(KEPT), 1, VALU_EXEC)
        .link(Link::None)
        .filler(Filler::Move),
    Rule::new(class(Class::Wmma) | WRITES, all(class(Class::Wmma) | READS).none(ADDEND | KEPT), 1, PRODUCT)
        .filler(Filler::VectorNop),
];
