//! The descriptor of global memory on sm_8x. nvdisasm's text hides its registers, so a line that leaves them out gets
//! those that the code has loaded it into.
//!
//! A check asks nothing of them: NVIDIA's own hand-scheduled kernels keep counters there.

use isa_core::{Instruction, RegisterRange, Role};
use isa_kernel::graph::{Change, Exit, Graph, Join, Root};
use isa_kernel::hazard::{Report, Transfer};

use crate::{Processor, property};

/// The first of the registers that stand in.
const STAND_IN: u32 = 4;

/// A mask of the uniform registers that start a pair with the descriptor, on every path.
#[derive(Clone)]
pub(super) struct Holders(u64);

impl Join for Holders {
    fn join(&mut self, other: &Self) -> bool {
        let before = self.0;
        self.0 &= other.0;
        self.0 != before
    }
}

pub(super) struct Descriptors<'a, 'm, T: Processor>(pub &'a Graph<'m, T>);

fn loads_descriptor<T: Processor>(instruction: &Instruction<T>) -> bool {
    let part = |field: T::Field| instruction.get_part::<u32>(&[T::FIELDS.constant, field]);
    [T::FIELDS.bank, T::FIELDS.offset].map(part) == [0, T::TRAITS.bank().descriptor].map(Some)
}

impl<T: Processor> Transfer<T> for Descriptors<'_, '_, T> {
    type State = Holders;

    fn start(&mut self, _: usize, _: Root) -> Holders {
        Holders(0)
    }

    fn step(&mut self, Holders(holders): &mut Holders, index: usize, _: Option<Exit>, report: &mut Report<T>) {
        let instruction = self.0.instruction(index);
        let path = [T::FIELDS.descriptor];
        let is_guessed = self.0.has_stand_in(index)
            && instruction.is(property::HIDES_DESCRIPTOR)
            && instruction.bits_of(&path) == Some(STAND_IN.into());
        if is_guessed && *holders != 0 && *holders >> STAND_IN & 1 == 0 {
            let mended = instruction.with_bits([(&path[..], holders.trailing_zeros().into())]);
            mended.into_iter().for_each(|mended| report.change(Change::Replace(index, mended)));
        }
        let accesses = self.0.accesses(index);
        for access in accesses.iter().filter(|it| it.role != Role::Read && it.registers.shares_file(T::uniform_zero()))
        {
            let registers = access.registers;
            let written = (((1_u128 << registers.count()) - 1) << registers.index()) as u64;
            *holders &= !(written | written >> 1);
            // Neither a guard nor an index takes part.
            if accesses.len() == 1 && registers.count() == 2 && loads_descriptor(&instruction) {
                *holders |= 1 << registers.index();
            }
        }
    }

    fn remembers(&self, _: &Holders, _: usize, _: Option<RegisterRange>) -> bool {
        false
    }
}
