//! Constants, and sums of 64 bits.

use isa_core::{BuildError, IntoOperand, Operand, RegisterRange, RegisterType};
use isa_kernel::{Addend, Function};

use crate::{
    Pred, RZ, Reg, Sm90a, UPred, URZ, UReg, iadd3, iadd3_x, imad_wide, mov, uiadd3, uiadd3_x, uimad_wide, umov,
};

fn is_uniform(registers: RegisterRange) -> bool {
    registers.shares_file(<UReg>::FIRST)
}

/// The same, or a copy in a general register. An instruction has room for one source of another kind.
fn general(f: &mut Function<Sm90a>, source: Operand) -> Result<Operand, BuildError> {
    if source.get::<Reg>().is_some() {
        return Ok(source);
    }
    let copy = f.register::<Reg>();
    f.push(mov(copy, source)).map(|_| copy.into_operand())
}

fn halves(pair: RegisterRange) -> Result<[Operand; 2], BuildError> {
    Ok([pair.part(0, 1)?, pair.part(1, 1)?].map(IntoOperand::into_operand))
}

pub(super) fn constant(f: &mut Function<Sm90a>, registers: RegisterRange, words: &[u32]) -> Result<(), BuildError> {
    for (&word, offset) in words.iter().zip(0..) {
        let register = registers.part(offset, 1)?;
        if is_uniform(registers) { f.push(umov(register, word)) } else { f.push(mov(register, word)) }?;
    }
    Ok(())
}

pub(super) fn add(
    f: &mut Function<Sm90a>,
    sum: RegisterRange,
    base: RegisterRange,
    addend: Addend,
) -> Result<(), BuildError> {
    let addend = match addend {
        Addend::Registers(pair) => halves(pair)?,
        Addend::Number(number) => [number, number >> 32].map(|half| (half as i32).into_operand()),
        Addend::Scaled(index, scale) if is_uniform(sum) => {
            return f.push(uimad_wide(sum, index, scale as i32, base).unsigned()).map(drop);
        }
        Addend::Scaled(index, scale) => {
            let index = general(f, index.into_operand())?;
            let scale = (scale as i32).into_operand();
            let scale = if is_uniform(base) { general(f, scale)? } else { scale };
            return f.push(imad_wide(sum, index, scale, base).unsigned()).map(drop);
        }
    };
    let [[low, high], base] = [halves(sum)?, halves(base)?];
    if is_uniform(sum) {
        let carry = f.register::<UPred>();
        f.push(uiadd3(low, base[0], addend[0], URZ).carry_out(carry))?;
        f.push(uiadd3_x(high, base[1], addend[1], URZ, carry)).map(drop)
    } else {
        let carry = f.register::<Pred>();
        let base = [general(f, base[0])?, general(f, base[1])?];
        f.push(iadd3(low, base[0], addend[0], RZ).carry_out(carry))?;
        f.push(iadd3_x(high, base[1], addend[1], RZ, carry)).map(drop)
    }
}
