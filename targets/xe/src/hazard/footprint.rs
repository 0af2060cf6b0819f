//! The bytes of registers that an instruction reads and writes, as the scoreboard counts them.

use core::ops::Range;

use isa_core::{Access, Register, RegisterRange, Role};

use super::Rigor;
use super::operands::{Operand, Operands, Place, REGISTER, SOURCES, is_general};
use crate::extents::FLAG_HALF_BITS;
use crate::{A0, ACC0, CE, CR0, DBG0, Engine, F0_0, Field, Grf, IP, SR0, SR1, TM0};

/// The general registers have the first numbers, and the others that are followed come after them.
pub const GENERAL: u16 = 256;
const ADDRESS: u16 = GENERAL;
const ACCUMULATORS: Range<u16> = ADDRESS + 1..ADDRESS + 9;
/// These hold the extra bits of `madm`.
const EXTENSIONS: Range<u16> = ACCUMULATORS.end..ACCUMULATORS.end + 8;
const FLAG_HALVES: Range<u16> = EXTENSIONS.end..EXTENSIONS.end + 4;

/// Intel's assembler overlooks the flag bits of fewer channels.
const LEAST_FLAG_BITS: u32 = 8;

/// The number of the first of these registers, unless they are not followed.
fn number(registers: RegisterRange) -> Option<u16> {
    let among = |first: RegisterRange, numbers: Range<u16>| {
        let index = registers.index().checked_sub(first.index()).filter(|_| registers.shares_file(first))?;
        (index < numbers.len() as u32).then(|| numbers.start + index as u16)
    };
    among(r![0].range(), 0..GENERAL)
        .or_else(|| among(F0_0.range(), FLAG_HALVES))
        .or_else(|| among(ACC0.range(), ACCUMULATORS.start..EXTENSIONS.end))
        .or_else(|| among(A0.range(), ADDRESS..ADDRESS + 1))
}

/// The register of this number, for a finding about an instruction with these accesses.
pub fn register(own: u16, accesses: &[Access]) -> Option<RegisterRange> {
    let named = || accesses.iter().map(|access| access.registers).find(|&registers| number(registers) == Some(own));
    Grf::<1>::new(own.into()).ok().map(Register::range).or_else(named)
}

/// Whether no pipe orders the uses of this register, so that all must be empty around each.
pub fn is_special(registers: RegisterRange, rigor: Rigor) -> bool {
    let is_among = |all: &[RegisterRange]| all.iter().any(|special| special.overlaps(registers));
    !is_general(registers)
        && (is_among(&[CR0.range(), SR0.range(), SR1.range(), CE.range()])
            || rigor == Rigor::Cautious && is_among(&[IP.range(), TM0.range(), DBG0.range()]))
}

pub fn writes_address(access: &Access) -> bool {
    access.role != Role::Read && access.registers.overlaps(A0.range())
}

/// A read or a write of consecutive registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Use {
    pub first: u16,
    pub count: u16,
    /// A bit for each byte of the first two, or for each bit of a flag. Any others are whole.
    bytes: [u32; 2],
    pub writes: bool,
}

impl Use {
    fn whole(first: u16, count: u16, writes: bool) -> Self {
        Self { first, count, bytes: [u32::MAX; 2], writes }
    }

    /// What an indirect operand may reach.
    pub fn everything(writes: bool) -> Self {
        Self::whole(0, GENERAL, writes)
    }

    /// What counts of an access that is not indirect.
    pub fn of(access: &Access, operands: &Operands, rigor: Rigor) -> Option<Self> {
        // What a write leaves in place is not read, and no instruction has an operand that is both.
        let writes = access.role != Role::Read;
        let source = || SOURCES.iter().zip(&operands.sources).find(|(field, _)| access.is_of(**field))?.1.as_ref();
        let operand = if access.is_of(Field::Dst) { operands.dst.as_ref() } else { source() };
        let whole = Self::whole(number(access.registers)?, access.registers.count() as u16, writes);
        if whole.first < GENERAL {
            Some(whole.general(access, operand?, operands, rigor))
        } else if rigor == Rigor::Agreed {
            whole.agreed(access, operand, operands)
        } else if ACCUMULATORS.contains(&whole.first) {
            // How much of a pair a type takes up is not documented.
            Some(Self { first: whole.first - (whole.first - ACCUMULATORS.start) % 2, count: 2, ..whole })
        } else {
            Some(whole)
        }
    }

    fn general(self, access: &Access, operand: &Operand, operands: &Operands, rigor: Rigor) -> Self {
        let is_cautious = rigor == Rigor::Cautious;
        match operands.engine {
            Some(Engine::Message) if is_cautious && !access.count_is_known => {
                let longest = if access.is_of(Field::Src0) { 15 } else { 31 };
                Self { count: longest.min(GENERAL - self.first), ..self }
            }
            // A pipe may keep a stale copy of the whole register.
            Some(Engine::Math) if is_cautious && self.writes => self,
            Some(Engine::Alu | Engine::Math) => self.elements(operand, operands.channels),
            Some(Engine::Control) => self.elements(operand, if is_cautious { 2 } else { 1 }),
            _ => self,
        }
    }

    /// The part of a use of an architecture register that both of Intel's tools follow.
    fn agreed(self, access: &Access, operand: Option<&Operand>, operands: &Operands) -> Option<Self> {
        let bits = |bits: u32| Self { bytes: [bits; 2], ..self };
        let is_flag = FLAG_HALVES.contains(&self.first);
        match operand.filter(|operand| operand.place == Place::Architecture) {
            Some(operand) if is_flag => (operand.bytes() > 1).then_some(self),
            None if is_flag && !access.implicit && operands.channels >= LEAST_FLAG_BITS => {
                Some(bits((u32::MAX >> (32 - operands.channels)) << (operands.first_channel % FLAG_HALF_BITS as u32)))
            }
            _ if !ACCUMULATORS.contains(&self.first) => None,
            Some(operand) => Some(bits(1 << operand.start)),
            None => (operands.first_channel == 0).then(|| bits(1)),
        }
    }

    fn elements(self, operand: &Operand, channels: u32) -> Self {
        if operand.registers(channels) > 2 {
            return self;
        }
        let ones = |bytes: u32| u64::MAX >> (64 - bytes);
        let mask = match operand.shape.stride() {
            Some(stride @ (0 | 1)) => ones((1 + stride * (channels - 1)) * operand.bytes()) << operand.start,
            _ => (0..channels).fold(0, |mask, channel| mask | ones(operand.bytes()) << operand.offset(channel)),
        };
        Self { bytes: [mask as u32, (mask >> REGISTER) as u32], ..self }
    }

    pub fn registers(&self) -> Range<u16> {
        self.first..self.first + self.count
    }

    /// Its bytes in one of its registers.
    pub fn bytes_in(&self, register: u16) -> u32 {
        self.bytes.get(usize::from(register - self.first)).copied().unwrap_or(u32::MAX)
    }

    /// The first register in which the two have a byte in common.
    pub fn overlap(&self, other: &Self) -> Option<u16> {
        let mut common = self.first.max(other.first)..self.registers().end.min(other.registers().end);
        common.find(|&register| self.bytes_in(register) & other.bytes_in(register) != 0)
    }

    /// A bit for each register, by its number's remainder. Uses whose bits are apart cannot overlap.
    pub fn sketch(&self) -> u64 {
        (u64::MAX >> (64 - self.count.min(64))).rotate_left(self.first.into())
    }

    /// Whether it is of a flag or an accumulator, which a pipe hands on to its own next instruction.
    pub fn is_forwarded(&self) -> bool {
        ACCUMULATORS.contains(&self.first) || FLAG_HALVES.contains(&self.first)
    }
}

/// Why an instruction must wait for an earlier one.
#[derive(Clone, Copy, Debug)]
pub struct Conflict {
    /// The earlier one, unless paths with several have met.
    pub cause: Option<usize>,
    pub register: u16,
    pub earlier_writes: bool,
    pub later_writes: bool,
}
