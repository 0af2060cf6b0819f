//! Constants, and sums of 64 bits. A lane's words lie side by side, as a message takes an address, so the width of
//! the registers says how many lanes there are.

use isa_core::{BuildError, IntoOperand, Operand, RegisterRange};
use isa_kernel::{Addend, Function};

use crate::Simd::{S8, S16};
use crate::Type::UD;
use crate::*;

/// A register has so many words.
const WORDS: u32 = 8;
const CHANNELS: [Channel; 8] = {
    use Channel::*;
    [M0, M4, M8, M12, M16, M20, M24, M28]
};

/// The lanes for which these registers have so many words each.
fn lanes(registers: RegisterRange, words: u32) -> Result<u32, BuildError> {
    let fits = |lanes: &u32| lanes * words == registers.count() * WORDS;
    [8, 16, 32].into_iter().find(fits).ok_or(BuildError::message("the registers must hold this for 8, 16 or 32 lanes"))
}

pub(super) fn constant(f: &mut Function<XeHpg>, registers: RegisterRange, words: &[u32]) -> Result<(), BuildError> {
    // An operand reaches over two registers at most.
    let (stride, size, step) = match words.len() {
        1 if registers.count() == 1 => (Stride::H1, S8, 8),
        1 => (Stride::H1, S16, 16),
        2 => (Stride::H2, S8, 8),
        4 => (Stride::H4, Simd::S4, 4),
        _ => return Err(BuildError::message("a lane's constant has 1, 2 or 4 words; set a vector part by part")),
    };
    for lane in (0..lanes(registers, words.len() as u32)?).step_by(step) {
        let first = registers.part_as::<Grf>(lane * words.len() as u32 / WORDS)?;
        for (&word, at) in words.iter().zip(0..) {
            let channel = CHANNELS[lane as usize / 4];
            f.push(mov(size, first.ty(UD).sub(at).stride(stride), Imm::ud(word)).channel(channel))?;
        }
    }
    Ok(())
}

/// The low and the high words of the eight numbers in a pair, as sources.
fn halves(pair: RegisterRange) -> Result<[Operand; 2], BuildError> {
    let first = pair.part_as::<Grf>(0)?;
    Ok([0, 1].map(|half| first.ty(UD).sub(half).region(Region::V2W1H0).into_operand()))
}

pub(super) fn add(
    f: &mut Function<XeHpg>,
    sum: RegisterRange,
    base: RegisterRange,
    addend: Addend,
) -> Result<(), BuildError> {
    for group in 0..lanes(sum, 2)? / WORDS {
        let channel = CHANNELS[2 * group as usize];
        let sum = sum.part(2 * group, 2)?;
        let mut base = base.part(2 * group, 2)?;
        let (index, scale) = match addend {
            Addend::Scaled(index, scale) => (index.part_as::<Grf>(group)?.ty(UD), scale),
            Addend::Registers(other) => {
                add_eight(f, channel, sum, base, halves(other.part(2 * group, 2)?)?)?;
                continue;
            }
            Addend::Number(number) => {
                let addend = [number, number >> 32].map(|half| Imm::ud(half as u32).into_operand());
                add_eight(f, channel, sum, base, addend)?;
                continue;
            }
        };
        // There is no product of 64 bits, and a scale has few bits.
        for bit in (0..32).filter(|bit| scale >> bit & 1 != 0) {
            let mut addend = [index.into_operand(), Imm::ud(0).into_operand()];
            if bit != 0 {
                addend = f.registers::<Grf, 2>().map(|register| register.ty(UD).into_operand());
                f.push(shl(S8, addend[0], index, Imm::ud(bit)).channel(channel))?;
                f.push(shr(S8, addend[1], index, Imm::ud(32 - bit)).channel(channel))?;
            }
            add_eight(f, channel, sum, core::mem::replace(&mut base, sum), addend)?;
        }
    }
    Ok(())
}

/// The carry comes in `acc0`, which holds eight.
fn add_eight(
    f: &mut Function<XeHpg>,
    channel: Channel,
    sum: RegisterRange,
    base: RegisterRange,
    addend: [Operand; 2],
) -> Result<(), BuildError> {
    let [low, high] = f.registers::<Grf, 2>().map(|register| register.ty(UD));
    let sum = sum.part_as::<Grf>(0)?.ty(UD);
    let base = halves(base)?;
    f.push(addc(S8, low, base[0], addend[0]).channel(channel).acc_write())?;
    f.push(mov(S8, high, ACC0.ty(UD)).channel(channel))?;
    f.push(crate::add(S8, high, high, addend[1]).channel(channel))?;
    f.push(crate::add(S8, sum.sub(1).stride(Stride::H2), base[1], high).channel(channel))?;
    f.push(mov(S8, sum.stride(Stride::H2), low).channel(channel)).map(drop)
}
