//! What a `Function` needs of Xe-HPG: its registers, and the sequences of its helpers.

mod lanes;
mod values;

use core::ops::Range;

use isa_core::{Access, BuildError, Instruction, RegisterRange, property};
use isa_kernel::{Addend, Block, Function, Machine, Pool, Sequences, Step, Usage};

use self::lanes::Channels;
use crate::{Field, Grf, XeHpg};

/// What a kernel has without `large_registers`.
const USUAL: u32 = 128;

impl Machine for XeHpg {
    const POOLS: &'static [Pool] = &[Pool::of::<Grf>(2 * USUAL).usually(USUAL)];

    fn clobbers_early(instruction: Instruction<Self>, accesses: &[Access]) -> bool {
        // An instruction runs a register at a time, so its first result must not land on a later source.
        accesses.iter().any(|access| access.registers.count() > 1) || instruction.is(property::CLOBBERS_EARLY)
    }

    fn confines(instruction: Instruction<Self>, _: &Access) -> Option<Range<u32>> {
        // The next thread may be given the others while the last message is still being read.
        (instruction.get(Field::Eot) == Some(true)).then_some(USUAL - 16..USUAL)
    }

    fn occupancy(usage: &Usage<Self>) -> u32 {
        if usage.count::<Grf>() <= USUAL { 8 } else { 4 }
    }
}

impl Sequences for XeHpg {
    type Condition = Channels;

    const HAS_A_WORD_FOR_EACH_LANE: bool = false;

    fn constant(f: &mut Function<Self>, registers: RegisterRange, words: &[u32]) -> Result<(), BuildError> {
        values::constant(f, registers, words)
    }

    fn add(f: &mut Function<Self>, sum: RegisterRange, base: RegisterRange, addend: Addend) -> Result<(), BuildError> {
        values::add(f, sum, base, addend)
    }

    fn step(f: &mut Function<Self>, step: Step<Channels>, blocks: &mut [Block]) -> Result<(), BuildError> {
        lanes::step(f, step, blocks)
    }
}
