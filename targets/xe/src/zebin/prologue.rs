//! The code in front of a kernel's body, which loads the payload that the hardware does not.
//!
//! A thread starts with its header in r0, and the first 32 bytes of arguments in r1. The other arguments lie at the
//! address in r0.0, and after them the local IDs of each thread of the group.

use alloc::string::ToString;

use isa_core::Label;
use isa_core::module::Error;

use super::info::START_ALIGNMENT;
use crate::Simd::{S1, S8};
use crate::Type::{UD, UW};
use crate::{
    BuildError, Code, Function, Grf, Hdc0, Imm, Imm16, Message, NULL, Pipe, Program, Region, Strides, Swsb, Wait,
    XeHpg, add, and, mad, mov, send, sync,
};

/// The bytes of a register.
pub(super) const REGISTER: u32 = 32;

/// The entry of the binding table that stands for stateless memory.
const STATELESS: u8 = 253;

pub(super) struct Prologue {
    pub program: Program<XeHpg>,
    /// Where threads start if the hardware makes the local IDs.
    pub skip: Option<usize>,
    /// The end of the loads. The wait for them comes next, and then the body.
    pub entry: usize,
}

/// Makes a header in r127 with the address of the arguments.
fn start(code: &mut Code<XeHpg>) -> Result<(), BuildError> {
    code.push(mov(S8, r![127].ty(UD), Imm::ud(0)).no_mask())?;
    let address = r![0].ty(UD).region(Region::V0W1H0);
    code.push(and(S1, r![127].ty(UD).sub(2), address, Imm::ud(0xffff_ffc0_u32)).no_mask()).map(drop)
}

fn advance(code: &mut Code<XeHpg>, registers: u32) -> Result<(), BuildError> {
    let address = r![127].ty(UD).sub(2);
    code.push(add(S1, address, address.region(Region::V0W1H0), Imm::uw(registers * REGISTER)).no_mask()).map(drop)
}

fn block<const N: usize>(code: &mut Code<XeHpg>, first: u32) -> Result<u32, BuildError> {
    let message = Message::hdc0(Hdc0::UnalignedBlockRead, STATELESS, N.ilog2() + 2).header();
    code.push(send(S8, Grf::<N>::at(first)?, r![127], NULL, message).no_mask())?;
    Ok(N as u32)
}

fn load(code: &mut Code<XeHpg>, mut first: u32, end: u32) -> Result<(), BuildError> {
    while first < end {
        let count = match end - first {
            1 => block::<1>(code, first)?,
            2 | 3 => block::<2>(code, first)?,
            _ => block::<4>(code, first)?,
        };
        first += count;
        if first < end {
            advance(code, count)?;
        }
    }
    Ok(())
}

/// Returns the labels for [`Prologue::skip`] and [`Prologue::entry`].
fn emit(code: &mut Code<XeHpg>, local_ids: u32, arguments: u32) -> Result<[Label; 2], BuildError> {
    let [skip, entry] = [code.label(), code.label()];
    let in_memory = arguments.saturating_sub(1);
    if local_ids != 0 {
        let thread = r![127].ty(UW);
        let address = r![127].ty(UD).sub(2);
        start(code)?;
        code.push(and(S1, thread, r![0].ty(UW).sub(4).region(Region::V0W1H0), Imm::uw(0xff)).no_mask())?;
        advance(code, in_memory)?;
        let size = Imm16::uw(local_ids * REGISTER);
        code.push(mad(S1, address, address.strides(Strides::V0H0), thread.strides(Strides::V0H0), size).no_mask())?;
        code.push(mov(S8, Grf::<1>::new(1 + local_ids)?.ty(UD), r![1].ty(UD)).no_mask())?;
        load(code, 1, 1 + local_ids)?;
        code.align(START_ALIGNMENT)?;
    }
    code.bind(skip)?;
    start(code)?;
    load(code, 2 + local_ids, 2 + local_ids + in_memory)?;
    code.bind(entry)?;
    // The body gets its waits on its own, as if nothing were under way.
    code.push(sync(Wait::AllWritten).swsb(Swsb::distance(1).pipe(Pipe::All)))?;
    Ok([skip, entry])
}

/// The prologue for so many registers of local IDs, and of arguments.
pub(super) fn prologue(local_ids: u32, arguments: u32) -> Result<Prologue, Error> {
    let mut code = Function::new();
    let labels = emit(&mut code, local_ids, arguments).map_err(|why| Error::new(why.to_string()))?;
    let program = code.finish()?;
    let [skip, entry] = labels.map(|label| program.offset_of(label).unwrap_or(0));
    Ok(Prologue { program, skip: (local_ids != 0).then_some(skip), entry })
}
