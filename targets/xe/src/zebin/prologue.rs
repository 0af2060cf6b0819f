//! The code in front of a kernel's body, which loads the payload that the hardware does not.
//!
//! A thread starts with its header in r0, and the first 32 bytes of arguments in r1. The other arguments lie at the
//! address in r0.0, and after them the local IDs of each thread of the group.

use isa_core::Target;

use super::info::START_ALIGNMENT;
use crate::Simd::{S1, S8};
use crate::Type::{UD, UW};
use crate::{
    BuildError, Code, Grf, Hdc0, Imm, Imm16, Message, NULL, Pipe, Program, Region, Strides, Swsb, Wait, XeHpg, add,
    and, mad, mov, send, sync,
};

/// The bytes of a register.
pub(super) const REGISTER: u32 = 32;

/// The entry of the binding table that stands for stateless memory.
const STATELESS: u8 = 253;

const TOKENS: u32 = 16;

pub(super) struct Prologue {
    pub program: Program<XeHpg>,
    /// Where threads start if the hardware makes the local IDs.
    pub skip: Option<usize>,
    /// The end of the loads. The wait for them comes next, and then the body.
    pub entry: usize,
}

struct Loader {
    code: Code<XeHpg>,
    loads: u32,
}

impl Loader {
    /// The wait of an instruction that changes the header in r127, which the last load may still read.
    fn after_last_load(&self) -> Swsb {
        self.loads.checked_sub(1).map_or(Swsb::none(), |last| Swsb::src(last % TOKENS))
    }

    /// Makes a header with the address of the arguments.
    fn start(&mut self) -> Result<(), BuildError> {
        self.code.push(mov(S8, r![127].ty(UD), Imm::ud(0)).no_mask().swsb(self.after_last_load()))?;
        let address = r![0].ty(UD).region(Region::V0W1H0);
        self.code.push(and(S1, r![127].ty(UD).sub(2), address, Imm::ud(0xffff_ffc0_u32)).no_mask()).map(drop)
    }

    fn advance(&mut self, registers: u32, wait: Swsb) -> Result<(), BuildError> {
        let address = r![127].ty(UD).sub(2);
        let sum = add(S1, address, address.region(Region::V0W1H0), Imm::uw(registers * REGISTER));
        self.code.push(sum.no_mask().swsb(wait)).map(drop)
    }

    fn block<const N: usize>(&mut self, first: u32) -> Result<u32, BuildError> {
        let message = Message::hdc0(Hdc0::UnalignedBlockRead, STATELESS, N.ilog2() + 2).header();
        let load = send(S8, Grf::<N>::at(first)?, r![127], NULL, message).no_mask();
        self.code.push(load.swsb(Swsb::distance_and_token(1, self.loads % TOKENS)))?;
        self.loads += 1;
        Ok(N as u32)
    }

    fn load(&mut self, mut first: u32, end: u32) -> Result<(), BuildError> {
        while first < end {
            let count = match end - first {
                1 => self.block::<1>(first)?,
                2 | 3 => self.block::<2>(first)?,
                _ => self.block::<4>(first)?,
            };
            first += count;
            if first < end {
                self.advance(count, self.after_last_load())?;
            }
        }
        Ok(())
    }
}

/// The prologue for so many registers of local IDs, and of arguments.
pub(super) fn prologue(local_ids: u32, arguments: u32) -> Result<Prologue, BuildError> {
    let mut loader = Loader { code: Code::new(), loads: 0 };
    let in_memory = arguments.saturating_sub(1);
    let mut skip = None;
    if local_ids != 0 {
        let thread = r![127].ty(UW);
        let address = r![127].ty(UD).sub(2);
        let after = |distance: u8| Swsb::distance(distance).pipe(Pipe::Integer);
        loader.start()?;
        loader.code.push(and(S1, thread, r![0].ty(UW).sub(4).region(Region::V0W1H0), Imm::uw(0xff)).no_mask())?;
        loader.advance(in_memory, after(2))?;
        let size = Imm16::uw(local_ids * REGISTER);
        let own = mad(S1, address, address.strides(Strides::V0H0), thread.strides(Strides::V0H0), size);
        loader.code.push(own.no_mask().swsb(after(1)))?;
        loader.code.push(mov(S8, Grf::<1>::new(1 + local_ids)?.ty(UD), r![1].ty(UD)).no_mask())?;
        loader.load(1, 1 + local_ids)?;
        while !loader.code.len().is_multiple_of(START_ALIGNMENT) {
            loader.code.push_bytes(XeHpg::PADDING);
        }
        skip = Some(loader.code.len());
    }
    loader.start()?;
    loader.load(2 + local_ids, 2 + local_ids + in_memory)?;
    let entry = loader.code.len();
    loader.code.push(sync(Wait::AllWritten).swsb(Swsb::distance(1).pipe(Pipe::All)))?;
    Ok(Prologue { program: loader.code.finish()?, skip, entry })
}
