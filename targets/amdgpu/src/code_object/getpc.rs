//! Recognizes the instructions that add a constant to the program counter.

use isa_core::module::{Expression, Half, Side, Slot};
use isa_core::{Flow, Instruction, Target};
use isa_kernel::follow::Follower;

use crate::AddressStep::{self, *};
use crate::property;

/// So many instructions after an `s_getpc_b64` are searched for its additions.
const REACH: usize = 64;
/// The code of a scalar source that is the word after the instruction.
const LITERAL: u32 = 255;
/// The code of the constant zero.
const ZERO: u32 = 128;
/// The bits of an addition's literal.
pub(super) const SLOT: Slot = Slot::Literal { at: 4, is_signed: true, is_relative: false };

/// What is added to one half of the address.
#[derive(Clone, Copy)]
pub(super) enum Addend {
    /// The literal of the instruction at an offset.
    Literal {
        offset: usize,
        bits: u32,
    },
    Inline(u32),
}

/// An `s_getpc_b64` with its two additions.
pub(super) struct Sequence {
    /// The first register of the pair.
    pub register: u32,
    pub low: Addend,
    pub high: Addend,
    /// What has been added to the low literal on its way, in another register.
    pub bias: u32,
    pub subtracts: bool,
    /// Whether the first addition takes a carry too, as in a far jump that keeps `scc` in the lowest bit.
    pub adds_scc: bool,
    /// The offset of the last addition.
    pub last: usize,
}

impl Addend {
    pub fn bits(self) -> u32 {
        let (Self::Literal { bits, .. } | Self::Inline(bits)) = self;
        bits
    }
}

impl Sequence {
    /// What its bits add to the program counter.
    pub fn distance(&self) -> i64 {
        let sum = (u64::from(self.high.bits()) << 32 | u64::from(self.low.bits().wrapping_add(self.bias))) as i64;
        if self.subtracts { sum.wrapping_neg() } else { sum }
    }

    /// Makes its literals fixups that reach `target`. `start` is the offset of the `s_getpc_b64`.
    pub fn hold(&self, follower: &mut Follower<'_>, section: usize, start: usize, target: Expression) {
        let origin = follower.label(section, start, Side::Instruction);
        let distance = if self.subtracts { Expression::from(origin) - target + 4 } else { target - origin - 4 };
        let low = (distance.clone() - i64::from(self.bias as i32)).half(Half::Low);
        for (addend, value) in [(self.low, low), (self.high, distance.half(Half::High))] {
            if let Addend::Literal { offset, .. } = addend {
                follower.hold(section, offset, SLOT, value);
            }
        }
    }
}

pub(super) fn starts<T: Target>(instruction: &Instruction<T>) -> bool {
    step_of(instruction) == Some(Start)
}

fn step_of<T: Target>(instruction: &Instruction<T>) -> Option<AddressStep> {
    instruction.property(property::ADDRESS_STEP)
}

/// Whether it takes `scc` out of the address in a pair again.
pub(super) fn clears_lowest_bit<T: Target>(instruction: &Instruction<T>, pair: u32) -> bool {
    step_of(instruction) == Some(ClearBit) && operands(instruction)[..2] == [pair, ZERO]
}

/// The destination and the sources of a scalar instruction. They lie in the same bits on every generation.
pub(super) fn operands<T: Target>(instruction: &Instruction<T>) -> [u32; 3] {
    let bytes = instruction.bytes();
    [bytes[2] & 0x7f, bytes[0], bytes[1]].map(u32::from)
}

fn constant<T: Target>(offset: usize, instruction: &Instruction<T>, source: u32) -> Option<Addend> {
    match source {
        LITERAL => Some(Addend::Literal { offset, bits: u32::from_le_bytes(*instruction.bytes().last_chunk()?) }),
        128..=192 => Some(Addend::Inline(source - 128)),
        193..=208 => Some(Addend::Inline(192_u32.wrapping_sub(source))),
        _ => None,
    }
}

/// The codes of the scalar registers in a range.
pub(super) fn scalars(registers: isa_core::RegisterRange) -> core::ops::Range<u32> {
    let first = match registers.file() {
        "Sgpr" => registers.index(),
        "Ttmp" => return 108..124,
        _ => return 0..0,
    };
    first..first + registers.count()
}

/// The sequence that `code` starts with. Nothing else may see the bare address, and no branch may enter on the way.
pub(super) fn sequence<T: Target>(
    code: &[(usize, Instruction<T>)],
    is_entered: impl Fn(usize) -> bool,
) -> Option<Sequence> {
    let [register, ..] = operands(&code.first()?.1);
    let mut low: Option<(Addend, u32, bool)> = None;
    let mut adds_scc = false;
    // A register that holds a literal plus a small number, as in Tensile's long branches.
    let mut held: Option<(u32, Addend, u32)> = None;
    for pair in code.windows(2).take(REACH) {
        let (offset, instruction) = (pair[1].0, &pair[1].1);
        if pair[0].0 + pair[0].1.size() != offset || is_entered(offset) || instruction.flow() != Flow::Next {
            return None;
        }
        let [destination, first, second] = operands(instruction);
        let step = step_of(instruction);
        let subtracts = matches!(step, Some(Subtract | SubtractBorrow));
        let other = match (first == destination, second == destination && !subtracts) {
            (true, _) => second,
            (_, true) => first,
            _ => u32::MAX,
        };
        match (step, low) {
            (Some(Extend), _) if destination == register + 1 && first == destination => continue,
            (Some(Add | Subtract | AddCarry), None) if destination == register => {
                adds_scc = step == Some(AddCarry);
                let direct = constant(offset, instruction, other).map(|addend| (addend, 0));
                let (addend, bias) = direct.or(held.filter(|it| it.0 == other).map(|it| (it.1, it.2)))?;
                low = Some((addend, bias, subtracts));
                continue;
            }
            (Some(AddCarry | SubtractBorrow), Some((low, bias, kind)))
                if destination == register + 1 && kind == subtracts =>
            {
                let high = constant(offset, instruction, other)?;
                return Some(Sequence { register, low, high, bias, subtracts, adds_scc, last: offset });
            }
            _ => {}
        }
        let accesses = instruction.accesses();
        let touches = |code: u32| accesses.iter().any(|access| scalars(access.registers).contains(&code));
        let loses_carry = low.is_some() && instruction.writes().any(|written| written.file() == "Status");
        if touches(register) || touches(register + 1) || loses_carry {
            return None;
        }
        held = match [first, second].map(|source| constant(offset, instruction, source)) {
            [Some(literal @ Addend::Literal { .. }), Some(Addend::Inline(bias))] if step == Some(AddSigned) => {
                Some((destination, literal, bias))
            }
            _ => held.filter(|(code, ..)| !touches(*code)),
        };
    }
    None
}
