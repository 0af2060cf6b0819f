//! The timings of sm_90a, from which those of the other chips start.

use super::sets::*;
use super::{Latencies, Liberties, Order, Tables, Timings, Units};
use crate::Barrier;

pub(crate) const SM90: Timings = Timings {
    variable: VARIABLE,
    redirected: units![],
    late_uniform_readers: units![UniformBarrierObject, SharedSize, TensorCore, OtherVariable; TMA],
    trusted: Liberties {
        result_queues: &[SHARED, FUNCTION, LONG_FUNCTION, DOUBLE_MMA, UNIFORM_QUERY, units![Tile, Flush], GMMA],
        overwriting_queues: &[],
        source_queues: &[MEMORY],
        slow_writers: &[(MEMORY, SHARED), (LOADS, LOADS)],
        early_predicates: units![],
        unordered: units![],
        unawaited: units![],
        shortcuts: Tables::NONE,
    },
    tolerated: Liberties {
        result_queues: &[
            SHARED,
            units![FloatCheck; FUNCTION],
            LONG_FUNCTION,
            DOUBLE_MMA,
            UNIFORM_QUERY,
            TMA,
            GMMA,
            units![Texture],
        ],
        overwriting_queues: &[SHARED],
        source_queues: &[units![OtherMemory; MEMORY]],
        slow_writers: &[(MEMORY, SHARED), (units![Copy; LOADS], LOADS)],
        early_predicates: units![Atomic],
        // A volatile load looks like one that acquires, and a flush touches no memory itself.
        unordered: units![WholeCache, Flush],
        // Code does not show whether it has asked to wait for a load from tensor memory.
        unawaited: units![TensorLoad],
        shortcuts: Tables {
            registers: Latencies {
                write_to_read: &[
                    (HALF, UNADDRESSED, 4),
                    (STATE, UNADDRESSED, 4),
                    (units![NarrowState], FMA, 5),
                    (STATE, units![DoubleMma; MMA], 7),
                    (units![SmallMma], UNADDRESSED, 11),
                    (units![SmallMma], ADDRESSING, 12),
                    (units![SmallMma], SHORT, 13),
                    (units![SmallMma], MMA, 14),
                    (units![Mma], UNADDRESSED, 14),
                    (units![LargeMma], UNADDRESSED, 22),
                    (units![Wide], units![FloatCheck], 4),
                    (units![NarrowState], ALU, 4),
                    (STATE, units![Carryless], 6),
                    (DOUBLE, units![Carryless], 10),
                    (units![Carryless], UNADDRESSED, 8),
                    (units![Carryless], DOUBLE, 12),
                    (units![Carryless], units![SmallMma, DoubleMma], 13),
                    (units![Carryless], MMA, 14),
                ],
                read_to_write: &[
                    (units![SmallMma, Mma], units![; SHORT, FUNCTION], 1),
                    (units![LargeMma], FUNCTION, 2),
                ],
                ..Latencies::NONE
            },
            uniform_registers: Latencies {
                write_to_read: &[(units![UniformLoad], units![Load], 2)],
                ..Latencies::NONE
            },
            ..Tables::NONE
        },
    },
    orders: &[
        Order {
            earlier: units![Fence],
            barrier: Barrier::Write,
            later: units![WarpgroupArrive, Gmma, TensorLoad, TensorCore; SIGNALLING, TMA],
            problem: "may overtake a fence",
        },
        Order {
            earlier: units![BlockMembar],
            barrier: Barrier::Read,
            later: units![Fence],
            problem: "may overtake a memory barrier",
        },
        Order {
            earlier: units![UniformBarrierObject],
            barrier: Barrier::Write,
            later: units![BlockBarrier, ClusterBarrier, BlockMembar, Membar],
            problem: "may let other threads use a barrier object before it is set up",
        },
        Order {
            earlier: units![StrongLoad, Atomic],
            barrier: Barrier::Write,
            later: units![WholeCache],
            problem: "acts on the cache before a load is done",
        },
        Order {
            earlier: units![Shuffle],
            barrier: Barrier::Write,
            later: units![EndCollective],
            problem: "lets the threads part before a shuffle is done",
        },
        Order {
            earlier: units![Bulk],
            barrier: Barrier::Read,
            later: units![Exit],
            problem: "ends the thread before a copy has read its uniform registers",
        },
        Order {
            earlier: units![TensorLoad],
            barrier: Barrier::Write,
            later: units![TensorStore, TensorCore; SIGNALLING],
            problem: "may let tensor memory change before a load from it is done",
        },
    ],
    draining: units![ErrorBarrier, FewerRegisters],
    least_stalls: &[
        (units![Trigger], 12),
        (units![CodeCache], 11),
        (units![BlockMembar, Membar], 6),
        (units![Branch, Switch, Exit, WarpState], 5),
        (units![Depbar], 4),
        (units![UniformBranch, WarpgroupWait, MoreRegisters], 2),
    ],
    unyielding: units![Signal, WarpState; BRANCH, VARIABLE, MMA],
    reusing: units![Alu, Fma, Half, Double, Mma, LargeMma],
    scoreboard_delay: 2,
    late_setters: units![],
    gaps: &[
        (units![WarpgroupArrive], units![Gmma], 6),
        (units![Gmma], units![Gmma], 4),
        (units![Gmma], units![WarpgroupArrive, WarpgroupWait], 3),
        (units![BlockBarrier], units![WarpgroupArrive; VARIABLE, BRANCH], 6),
    ],
    own: Tables {
        registers: Latencies {
            write_to_read: &[(units![Wide, HalfToFloat], units![FloatCheck], 7)],
            ..Latencies::NONE
        },
        uniform_registers: Latencies { write_to_read: &[(units![UniformLoad], units![Load], 4)], ..Latencies::NONE },
        ..Tables::NONE
    },
};
