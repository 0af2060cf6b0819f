//! The records of the instructions that use barrier objects in shared memory, PTX's mbarriers.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use isa_core::{Instruction, RegisterRange};

use super::graph::{Graph, SIZE};
use crate::{Mbarrier, Processor, property};

/// An attribute's length has 16 bits, and a record 16 bytes.
const MAX_RECORDS: usize = u16::MAX as usize / 16;
const UNKNOWN_COUNT: u16 = u16::MAX;
const NO_REGISTER: u32 = 255;
const STRIDE_X4: u32 = 1;

/// The operation of PTX that a record names.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Init = 0,
    Arrive = 1,
    ArriveNoComplete = 2,
    ArriveDrop = 3,
    ArriveDropNoComplete = 4,
    TestWaitParity = 6,
    CopyArrive = 7,
    Invalidate = 8,
    TryWaitParity = 10,
    ExpectTransactions = 11,
    CompleteTransactions = 12,
}

#[derive(Default)]
pub(super) struct Mbarriers {
    /// Four words for each instruction.
    pub(super) records: Vec<u32>,
    /// How many are initialized.
    pub(super) count: u16,
}

impl Mbarriers {
    pub(super) fn of<T: Processor>(code: &[Instruction<T>], graph: &Graph) -> Result<Self, String> {
        let mut records = Vec::new();
        let mut inits = Vec::new();
        let mut has_slept = false;
        for (index, instruction) in code.iter().enumerate() {
            has_slept |= instruction.is(property::SLEEPS_ON_MBARRIER);
            let Some(kind) = kind(instruction) else { continue };
            // A wait with a time limit sleeps and tests again, and has one record for all of that.
            if core::mem::take(&mut has_slept) && kind == Kind::TestWaitParity {
                continue;
            }
            if kind == Kind::Init {
                inits.push(index);
            }
            records.push(record(index, instruction, kind));
        }
        if records.len() > MAX_RECORDS {
            return Err(format!("the code has more than {MAX_RECORDS} instructions that use a barrier object"));
        }
        let is_repeated = !inits.is_empty() && {
            let loops = graph.loops();
            inits.iter().any(|&index| loops[index])
        };
        Ok(Self { records: records.concat(), count: if is_repeated { UNKNOWN_COUNT } else { inits.len() as u16 } })
    }
}

/// A wait for a state has the same instruction as the usual one for a parity, and is recorded as that.
fn kind<T: Processor>(instruction: &Instruction<T>) -> Option<Kind> {
    Some(match instruction.property(property::MBARRIER)? {
        Mbarrier::Init => Kind::Init,
        Mbarrier::Arrive => Kind::Arrive,
        Mbarrier::ArriveNoComplete => Kind::ArriveNoComplete,
        Mbarrier::ArriveDrop => Kind::ArriveDrop,
        Mbarrier::ArriveDropNoComplete => Kind::ArriveDropNoComplete,
        Mbarrier::CopyArrive => Kind::CopyArrive,
        Mbarrier::TestWait => Kind::TestWaitParity,
        Mbarrier::TryWait => Kind::TryWaitParity,
        Mbarrier::ExpectTransactions => Kind::ExpectTransactions,
        Mbarrier::CompleteTransactions => Kind::CompleteTransactions,
        Mbarrier::Invalidate => Kind::Invalidate,
    })
}

/// The instruction's offset, and the parts of the barrier's address.
fn record<T: Processor>(index: usize, instruction: &Instruction<T>, kind: Kind) -> [u32; 4] {
    let number = |field| instruction.get(field).map_or(NO_REGISTER, |range: RegisterRange| range.index());
    let (register, uniform) = match kind {
        Kind::Init => (NO_REGISTER, number(T::FIELDS.base)),
        _ => (number(T::FIELDS.base), number(T::FIELDS.uniform)),
    };
    let offset: i32 = instruction.get(T::FIELDS.offset).unwrap_or(0);
    [(index * SIZE) as u32, register, offset as u32, kind as u32 | STRIDE_X4 << 8 | uniform << 16]
}
