//! What a `Function` needs of an NVIDIA target: its registers, and the sequences of its helpers.

mod lanes;
mod values;

use core::ops::Range;

use isa_core::{Access, Instruction, RegisterType};
use isa_kernel::{Pool, Usage};

pub use self::lanes::{Guard, step};
pub use self::values::{add, constant};
use crate::{ConvergenceBarrier, Pred, Processor, Reg, UPred, Unit, property};

/// A thread gets two registers more than its code names, and at most 255.
const SPARE: u32 = 2;
const REGISTERS: u32 = 255 - SPARE;
/// ptxas never gives a warpgroup's product a register below this, which is the least that `USETMAXREG` leaves.
const FIRST_OF_A_WARPGROUP: u32 = 24;

/// `U` is the crate's `UReg`.
pub const fn pools<T: Processor, U: RegisterType>() -> [Pool; 5] {
    [
        Pool::of::<Reg>(REGISTERS),
        Pool::of::<Pred>(7),
        Pool::of::<U>(T::TRAITS.uniform_registers()).shared(),
        Pool::of::<UPred>(7).shared(),
        Pool::of::<ConvergenceBarrier>(16).shared(),
    ]
}

/// `Machine::confines`.
pub fn confines<T: Processor>(instruction: Instruction<T>, access: &Access) -> Option<Range<u32>> {
    let is_general = access.registers.shares_file(<Reg>::FIRST);
    (is_general && instruction.property(property::UNIT) == Some(Unit::Gmma)).then_some(FIRST_OF_A_WARPGROUP..REGISTERS)
}

/// A partition has 512 registers for each lane, and deals them in eights.
pub fn occupancy<T: Processor>(usage: &Usage<T>) -> u32 {
    (512 / (usage.count::<Reg>() + SPARE).next_multiple_of(8)).min(T::TRAITS.warps)
}

/// A variant such as `sm_90a` is that of a chip that CUDA reports as `sm_90`.
pub fn is_named<T: Processor>(name: &str) -> bool {
    name == T::NAME || Some(name) == T::NAME.strip_suffix('a')
}

/// Implements what a `Function` needs, inside `processors!`.
#[doc(hidden)]
#[macro_export]
macro_rules! machine {
    ($target:ty) => {
        const _: () = {
            use isa_core::{Access, BuildError, Instruction, RegisterRange, RegisterType};
            use $crate::__private::processor::{self as shared, Addend, Block, Guard, Pool, Step, kernel};
            use $crate::{Function, Usage};

            impl kernel::Machine for $target {
                const POOLS: &'static [Pool] = &shared::pools::<Self, UReg>();

                fn confines(instruction: Instruction<Self>, access: &Access) -> Option<core::ops::Range<u32>> {
                    shared::confines(instruction, access)
                }

                fn occupancy(usage: &Usage<Self>) -> u32 {
                    shared::occupancy(usage)
                }
            }

            impl kernel::Conditions for $target {
                const CONDITION: RegisterRange = <$crate::Pred>::FIRST;
            }

            impl kernel::Sequences for $target {
                type Condition = Guard;

                fn constant(f: &mut Function<Self>, registers: RegisterRange, words: &[u32]) -> Result<(), BuildError> {
                    shared::constant(f, registers, words)
                }

                fn add(
                    f: &mut Function<Self>,
                    sum: RegisterRange,
                    base: RegisterRange,
                    addend: Addend,
                ) -> Result<(), BuildError> {
                    shared::add(f, sum, base, addend)
                }

                fn step(f: &mut Function<Self>, step: Step<Guard>, blocks: &mut [Block]) -> Result<(), BuildError> {
                    shared::step(f, step, blocks)
                }
            }
        };
    };
}
