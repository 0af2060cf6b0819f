//! What a `Function` needs of sm_90a: its registers, and the sequences of its helpers.

mod lanes;
mod values;

use core::ops::Range;

use isa_core::{Access, BuildError, Instruction, RegisterRange, RegisterType};
use isa_kernel::{Addend, Block, Conditions, Function, Machine, Pool, Sequences, Step, Usage};

use self::lanes::Guard;
use crate::{ConvergenceBarrier, Pred, Reg, Sm90a, UPred, UReg, Unit, property};

/// A thread gets two registers more than its code names, and at most 255.
const SPARE: u32 = 2;
const REGISTERS: u32 = 255 - SPARE;
/// ptxas never gives a warpgroup's product a register below this, which is the least that `USETMAXREG` leaves.
const FIRST_OF_A_WARPGROUP: u32 = 24;

impl Machine for Sm90a {
    const POOLS: &'static [Pool] = &[
        Pool::of::<Reg>(REGISTERS),
        Pool::of::<Pred>(7),
        Pool::of::<UReg>(63).shared(),
        Pool::of::<UPred>(7).shared(),
        Pool::of::<ConvergenceBarrier>(16).shared(),
    ];

    fn confines(instruction: Instruction<Self>, access: &Access) -> Option<Range<u32>> {
        let is_general = access.registers.shares_file(<Reg>::FIRST);
        (is_general && instruction.property(property::UNIT) == Some(Unit::Gmma))
            .then_some(FIRST_OF_A_WARPGROUP..REGISTERS)
    }

    fn occupancy(usage: &Usage<Self>) -> u32 {
        // A partition has 512 registers for each lane, deals them in eights, and runs up to 16 warps.
        (512 / (usage.count::<Reg>() + SPARE).next_multiple_of(8)).min(16)
    }
}

impl Conditions for Sm90a {
    const CONDITION: RegisterRange = <Pred>::FIRST;
}

impl Sequences for Sm90a {
    type Condition = Guard;

    fn constant(f: &mut Function<Self>, registers: RegisterRange, words: &[u32]) -> Result<(), BuildError> {
        values::constant(f, registers, words)
    }

    fn add(f: &mut Function<Self>, sum: RegisterRange, base: RegisterRange, addend: Addend) -> Result<(), BuildError> {
        values::add(f, sum, base, addend)
    }

    fn step(f: &mut Function<Self>, step: Step<Guard>, blocks: &mut [Block]) -> Result<(), BuildError> {
        lanes::step(f, step, blocks)
    }
}
