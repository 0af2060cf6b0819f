//! The timings of sm_100a and sm_120a.

use super::sets::*;
use super::{Latencies, Liberties, SM90, Tables, Timings, Units};

const DUAL: Units = units![DualAlu];
const LONG: Units = units![LongAlu, LongCompare];
const DOUBLES: Units = units![Double];

pub(crate) const SM100: Timings = Timings {
    variable: units![SlowMma; DOUBLE_PIPE, VARIABLE],
    redirected: units![SlowMma; DOUBLE_PIPE],
    tolerated: Liberties {
        result_queues: &[
            SHARED,
            units![FloatCheck; FUNCTION],
            LONG_FUNCTION,
            units![DoubleMma; DOUBLE_PIPE],
            UNIFORM_QUERY,
            TMA,
            units![Texture],
            units![TensorLoad],
            units![TensorCore],
        ],
        overwriting_queues: &[SHARED, units![TensorLoad]],
        unawaited: units![TensorLoad, BlockMembar],
        shortcuts: Tables {
            registers: Latencies {
                write_to_read: &[
                    (HALF, UNADDRESSED, 4),
                    (units![Half], units![WideHighAddend], 3),
                    (units![Wide; STATE], UNADDRESSED, 4),
                    (units![NarrowState], SHORT, 4),
                    (units![NarrowState], units![; LONG, ADDRESSING], 5),
                    (STATE, units![DoubleMma; MMA], 7),
                ],
                write_to_write: &[(SHORT, units![; SHORT, LONG], 1)],
                read_to_write: &[],
            },
            uniform_registers: Latencies { write_to_read: &[(TO_UNIFORM, TENSOR, 13)], ..Latencies::NONE },
            uniform_predicates: Latencies {
                write_to_write: &[(units![UniformVote], units![UniformVote], 1)],
                ..Latencies::NONE
            },
            ..Tables::NONE
        },
        ..SM90.tolerated
    },
    least_stalls: &[
        (units![Trigger], 12),
        (units![BlockMembar, Membar], 6),
        (units![WarpState, EndCollective; BRANCH], 5),
        (units![Depbar], 4),
        (units![CodeCache, MoreRegisters; LONG], 2),
    ],
    own: Tables {
        registers: Latencies {
            write_to_read: &[
                (MMA, MMA, 20),
                (MMA, ANY, 19),
                (units![Wide, HalfToFloat], units![FloatCheck], 7),
                (units![NarrowState], ADDRESSING, 6),
                (STATE, units![Carryless], 6),
                (DOUBLE, units![Carryless], 10),
                (units![Carryless], UNADDRESSED, 8),
                (units![Carryless], DOUBLE, 12),
                (units![Carryless], units![DoubleMma], 13),
                (units![Carryless], MMA, 14),
            ],
            write_to_write: &[(units![SlowMma], ANY, 16), (MMA, MMA, 20), (MMA, ANY, 19)],
            read_to_write: &[(MMA, units![Query; SHORT, ADDRESSING], 1), (MMA, ANY, 2)],
        },
        ..Tables::NONE
    },
    ..SM90
};

pub(crate) const SM120: Timings = Timings {
    variable: units![; DOUBLE_PIPE, VARIABLE],
    redirected: units![],
    late_setters: DOUBLE_PIPE,
    trusted: Liberties {
        result_queues: &[SHARED, FUNCTION, LONG_FUNCTION, DOUBLES, UNIFORM_QUERY, units![Tile, Flush]],
        ..SM90.trusted
    },
    own: Tables {
        registers: Latencies {
            write_to_read: &[
                (MMA, MMA, 27),
                (MMA, ANY, 26),
                (units![NarrowState], ADDRESSING, 6),
                (STATE, units![Carryless; LONG], 6),
                (units![Vote; DUAL], ALU, 5),
                (ALU, DUAL, 5),
                (SHORT, LONG, 5),
                (units![LongAlu], units![LongAlu], 4),
                (units![LongCompare], units![LongCompare], 4),
                (LONG, units![; DUAL, LONG], 6),
                (LONG, units![; ALU, UNADDRESSED], 5),
                (LONG, units![; SHORT, ADDRESSING], 6),
                (LONG, DOUBLE_PIPE, 7),
                (LONG, ANY, 8),
            ],
            write_to_write: &[
                (MMA, MMA, 27),
                (MMA, ALU, 23),
                (MMA, SHORT, 24),
                (MMA, ANY, 26),
                (units![Half], ALU, 1),
                (units![; LONG, SHORT], LONG, 2),
                (LONG, SHORT, 2),
                (LONG, ANY, 7),
            ],
            read_to_write: &[(MMA, units![Query; ADDRESSING], 1), (MMA, ANY, 8), (LONG, ANY, 2)],
        },
        uniform_registers: Latencies {
            write_to_read: &[
                (UNIFORM, LONG, 6),
                (UNIFORM, DOUBLE_PIPE, 9),
                (units![UniformMove], MMA, 4),
                (units![UniformMove], units![Texture], 5),
            ],
            ..Latencies::NONE
        },
        predicates: Latencies {
            write_to_read: &[
                (units![; LOGIC, FMA, HALF], units![; DUAL, LONG], 5),
                (LONG, units![Alu], 5),
                (LONG, units![; DUAL, LONG, FMA], 6),
                (LONG, ANY, 14),
            ],
            write_to_write: &[
                (LOGIC, units![; LOGIC, LONG], 1),
                (units![; LONG, SHORT], units![; LONG, SHORT], 2),
                (LONG, ANY, 13),
            ],
            ..Latencies::NONE
        },
        uniform_predicates: Latencies { write_to_read: &[(UNIFORM, LONG, 6)], ..Latencies::NONE },
        ..Tables::NONE
    },
    ..SM100
};
