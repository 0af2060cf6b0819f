//! The timings of sm_80, sm_86 and sm_89. ptxas leaves the same least distances on all three.

use super::sets::*;
use super::{Latencies, Liberties, SM90, Tables, Timings, Units};

const DOUBLES: Units = units![Double];

pub(crate) const SM80: Timings = Timings {
    variable: units![ToUniform; DOUBLE_PIPE, VARIABLE],
    redirected: DOUBLE_PIPE,
    trusted: Liberties { result_queues: &[SHARED, FUNCTION, LONG_FUNCTION, DOUBLES, UNIFORM_QUERY], ..SM90.trusted },
    tolerated: Liberties {
        result_queues: &[
            SHARED,
            units![FloatCheck; FUNCTION],
            LONG_FUNCTION,
            units![DoubleMma; DOUBLE_PIPE],
            units![ToUniform; UNIFORM_QUERY],
            units![Texture],
        ],
        shortcuts: Tables {
            registers: Latencies {
                write_to_read: &[
                    (units![State], units![; ADDRESSING, UNADDRESSED], 5),
                    (units![State], units![; SHORT, DOUBLE], 6),
                    (HALF, units![; UNADDRESSED, TO_UNIFORM], 4),
                    (STATE, units![DoubleMma; MMA], 7),
                    (units![SmallMma], UNADDRESSED, 11),
                    (units![SmallMma], ADDRESSING, 12),
                    (units![SmallMma], SHORT, 13),
                    (units![SmallMma], MMA, 14),
                    (units![Mma], UNADDRESSED, 14),
                    (units![LargeMma], UNADDRESSED, 22),
                ],
                ..Latencies::NONE
            },
            uniform_registers: Latencies { write_to_read: &[(units![UniformLoad], ADDRESSING, 2)], ..Latencies::NONE },
            ..Tables::NONE
        },
        ..SM90.tolerated
    },
    least_stalls: &[
        (units![CodeCache], 11),
        (units![Trigger], 7),
        (units![BlockMembar, Membar], 6),
        (units![Branch, Exit, WarpState, WholeCache], 5),
        (units![Depbar], 4),
        (units![UniformBranch], 2),
    ],
    own: Tables {
        registers: Latencies {
            write_to_read: &[
                (units![WideLowResult], ALU, 5),
                (FMA, TO_UNIFORM, 4),
                (units![Wide], units![WideHighAddend], 6),
                (units![Fma], units![WideHighAddend], 4),
                (ALU, units![WideHighAddend], 5),
                (STATE, units![Carryless; SHORT, DOUBLE, ADDRESSING, UNADDRESSED], 7),
                (DOUBLE, DOUBLE, 6),
                (DOUBLE, units![Carryless], 10),
                (units![Carryless], units![Carryless; UNADDRESSED], 8),
                (units![Carryless], DOUBLE, 12),
                (units![Carryless], units![DoubleMma; MMA], 13),
            ],
            read_to_write: &[(units![Mma], ALU, 1)],
            ..Latencies::NONE
        },
        uniform_registers: Latencies { write_to_read: &[(units![UniformLoad], ADDRESSING, 4)], ..Latencies::NONE },
        ..Tables::NONE
    },
    ..SM90
};
