//! The timings of sm_90a.
//!
//! NVIDIA documents none. A distance is the least that ptxas leaves. For a pair that it was not seen to make, a row
//! with `ANY` gives what it leaves before code that it cannot see, or more.

use super::chip::{Chip, Latencies, Liberties, Order, Units};
use crate::Barrier;
use crate::Unit::*;

macro_rules! units {
    ($($unit:ident),* $(; $($set:ident),*)?) => { Units::of(&[$($unit),*])$($(.and($set))*)? };
}

const ANY: Units = Units::ANY;
const ALU: Units = units![Alu, ToPredicates, ToUniform, Vote];
const FMA: Units = units![Fma, Wide, WideLowResult];
const HALF: Units = units![Half, HalfToFloat];
const STATE: Units = units![State, NarrowState];
const SHORT: Units = units![Elect, WideHighAddend; ALU, FMA, HALF, STATE];
const DOUBLE: Units = units![Double, HalfTensor];
const MMA: Units = units![SmallMma, Mma, LargeMma];
const QUICK_UNIFORM: Units = units![UniformMove, UniformLoad, UniformVote, Elect];
const BRANCH: Units = units![Branch, UniformBranch, Exit];
const SHARED: Units = units![SharedLoad, Shuffle];
const LOADS: Units = units![Load, StrongLoad];
const FUNCTION: Units = units![Function];
const LONG_FUNCTION: Units = units![LongFunction];
const DOUBLE_MMA: Units = units![DoubleMma];
const UNIFORM_QUERY: Units = units![UniformQuery];
const GMMA: Units = units![Gmma];
const TMA: Units = units![Tile, Flush, Bulk];
/// What computes an address takes its registers a cycle sooner than the rest of variable latency.
const ADDRESSING: Units = units![Copy, Store, Atomic, OtherMemory, BlockBarrier; LOADS, SHARED];
const UNADDRESSED: Units = units![Function, LongFunction, FloatCheck, Query, BarrierObject, Texture, Surface, WarpState, WarpgroupArrive; BRANCH];
const MEMORY: Units = units![Copy, Store, Atomic, BarrierObject; LOADS, SHARED];
const VARIABLE: Units = units![
    Function, LongFunction, FloatCheck, Query, UniformQuery, DoubleMma, WarpState, BlockBarrier, BlockMembar, Membar,
    Fence, CodeCache, MoreRegisters, FewerRegisters, SharedSize, UniformBarrierObject, OtherMemory, Texture, Surface,
    Gmma, OtherVariable; MEMORY, TMA
];

pub(super) const HOPPER: Chip = Chip {
    variable: VARIABLE,
    late_uniform_readers: units![UniformBarrierObject, SharedSize, OtherVariable; TMA],
    trusted: Liberties {
        result_queues: &[SHARED, FUNCTION, LONG_FUNCTION, DOUBLE_MMA, UNIFORM_QUERY, units![Tile, Flush], GMMA],
        overwriting_queues: &[],
        source_queues: &[MEMORY],
        slow_writers: &[(MEMORY, SHARED), (LOADS, LOADS)],
        early_predicates: units![],
        unordered: units![],
        shortcuts: &[],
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
        shortcuts: &[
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
        ],
    },
    orders: &[
        Order {
            earlier: units![Fence],
            barrier: Barrier::Write,
            later: units![BlockBarrier, ClusterBarrier, BarrierObject, UniformBarrierObject, WarpgroupArrive, Gmma; TMA],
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
    ],
    draining: units![ErrorBarrier, FewerRegisters],
    least_stalls: &[
        (units![Trigger], 12),
        (units![CodeCache], 11),
        (units![BlockMembar, Membar], 6),
        (units![Branch, Exit, WarpState], 5),
        (units![Depbar], 4),
        (units![UniformBranch, WarpgroupWait, MoreRegisters], 2),
    ],
    unyielding: units![Signal, WarpState; BRANCH, VARIABLE, MMA],
    reusing: units![Alu, Fma, Half, Double, Mma, LargeMma],
    scoreboard_delay: 2,
    gaps: &[
        (units![WarpgroupArrive], units![Gmma], 6),
        (units![Gmma], units![Gmma], 4),
        (units![Gmma], units![WarpgroupArrive, WarpgroupWait], 3),
        (units![BlockBarrier], units![WarpgroupArrive; VARIABLE, BRANCH], 6),
    ],
    registers: Latencies {
        write_to_read: &[
            (units![WideLowResult], ALU, 3),
            (units![Wide], units![Wide], 6),
            (units![Fma], units![WideHighAddend], 2),
            (ALU, units![WideHighAddend], 3),
            (ALU, units![; ALU, UNADDRESSED], 4),
            (FMA, units![WideHighAddend; FMA, UNADDRESSED], 4),
            (units![Half], units![Half], 4),
            (HALF, UNADDRESSED, 6),
            (units![; ALU, FMA, HALF], units![; SHORT, ADDRESSING], 5),
            (units![; ALU, FMA, HALF], units![Carryless; DOUBLE], 6),
            (units![; ALU, FMA, HALF], units![Gmma], 10),
            (units![; ALU, FMA, HALF], ANY, 7),
            (STATE, ADDRESSING, 5),
            (STATE, units![; SHORT, DOUBLE, UNADDRESSED], 6),
            (STATE, units![Gmma], 13),
            (STATE, ANY, 9),
            (DOUBLE, UNADDRESSED, 6),
            (DOUBLE, ADDRESSING, 7),
            (DOUBLE, units![WideHighAddend; DOUBLE], 8),
            (DOUBLE, SHORT, 10),
            (DOUBLE, units![Gmma], 14),
            (DOUBLE, ANY, 11),
            (units![Carryless], ADDRESSING, 9),
            (units![Carryless], units![Carryless], 10),
            (units![Carryless], SHORT, 12),
            (units![SmallMma, Mma], units![; ADDRESSING, UNADDRESSED], 15),
            (units![SmallMma, Mma], ANY, 16),
            (units![LargeMma], units![; ADDRESSING, UNADDRESSED], 23),
            (units![LargeMma], ANY, 24),
            (ANY, ANY, 15),
        ],
        write_to_write: &[
            (units![Half; STATE], units![; ALU, FMA], 2),
            (SHORT, units![; SHORT, DOUBLE], 1),
            (SHORT, ANY, 6),
            (DOUBLE, DOUBLE, 1),
            (DOUBLE, units![State], 4),
            (DOUBLE, HALF, 5),
            (DOUBLE, SHORT, 6),
            (DOUBLE, ANY, 10),
            (units![Carryless], units![Carryless; SHORT], 10),
            (units![SmallMma], ANY, 14),
            (units![Mma], ADDRESSING, 15),
            (units![Mma], ANY, 16),
            (units![LargeMma], ADDRESSING, 23),
            (units![LargeMma], ANY, 24),
            (ANY, ANY, 15),
        ],
        read_to_write: &[
            (MMA, units![Query; ADDRESSING], 1),
            (units![LargeMma], ANY, 7),
            (units![Mma], FMA, 1),
            (units![Mma], ANY, 3),
            (units![OtherFixed], ANY, 8),
            (units![Double], ANY, 1),
            (ANY, VARIABLE, 2),
        ],
    },
    uniform_registers: Latencies {
        write_to_read: &[
            (units![Uniform], units![Uniform], 4),
            (units![Uniform], units![; SHORT, DOUBLE], 6),
            (units![Uniform], units![UniformMove], 7),
            (
                units![Uniform],
                units![Function, LongFunction, FloatCheck, Query, OtherMemory, Texture, Surface, Gmma; MEMORY, TMA],
                9,
            ),
            (units![Uniform], BRANCH, 10),
            (units![Uniform], ANY, 12),
            (QUICK_UNIFORM, BRANCH, 3),
            (QUICK_UNIFORM, units![UniformLoad, UniformBarrierObject, OtherFixed, OtherVariable], 5),
            (QUICK_UNIFORM, ANY, 2),
            (units![ToUniform], units![UniformLoad], 15),
            (units![ToUniform], ANY, 13),
            (ANY, ANY, 15),
        ],
        write_to_write: &[
            (QUICK_UNIFORM, VARIABLE, 4),
            (QUICK_UNIFORM, ANY, 1),
            (units![Uniform], units![Uniform], 1),
            (units![Uniform], units![ToUniform; QUICK_UNIFORM], 7),
            (units![Uniform], ANY, 11),
            (units![ToUniform], units![ToUniform], 1),
            (units![ToUniform], units![Uniform], 9),
            (units![ToUniform], QUICK_UNIFORM, 11),
            (units![ToUniform], ANY, 14),
            (ANY, ANY, 15),
        ],
        read_to_write: &[(units![Uniform], QUICK_UNIFORM, 3), (units![OtherFixed], ANY, 8)],
    },
    predicates: Latencies {
        write_to_read: &[
            (units![Alu, Elect], units![Alu], 4),
            (FMA, FMA, 4),
            (units![Alu, ToPredicates; FMA, HALF], units![Alu; FMA], 5),
            (units![ToUniform], units![Alu], 8),
            (SHORT, ANY, 13),
            (DOUBLE, units![Alu, Double], 6),
            (DOUBLE, ANY, 14),
            (ANY, ANY, 15),
        ],
        write_to_write: &[
            (units![ToUniform], SHORT, 8),
            (SHORT, units![; SHORT, DOUBLE], 2),
            (SHORT, ANY, 12),
            (DOUBLE, units![Alu, Double], 6),
            (DOUBLE, ANY, 14),
            (ANY, ANY, 15),
        ],
        read_to_write: &[],
    },
    uniform_predicates: Latencies {
        write_to_read: &[
            (units![Uniform], units![Uniform], 4),
            (units![Uniform], units![Alu], 6),
            (units![Uniform], BRANCH, 9),
            (units![Uniform], ANY, 11),
            (units![UniformVote], units![Uniform, Alu], 1),
            (units![UniformVote], ANY, 5),
            (ANY, ANY, 15),
        ],
        write_to_write: &[
            (units![Uniform, UniformVote], units![Uniform], 1),
            (units![Uniform, UniformVote], units![UniformVote], 7),
            (ANY, ANY, 11),
        ],
        read_to_write: &[(units![Uniform], units![UniformVote], 2)],
    },
    convergence_barriers: Latencies {
        write_to_read: &[(ANY, BRANCH, 5), (ANY, ANY, 6)],
        write_to_write: &[(ANY, units![WarpState], 4), (ANY, ANY, 5)],
        read_to_write: &[],
    },
};
