//! Constants, and sums of 64 bits.

use isa_core::{BuildError, IntoOperand, Operand, RegisterRange};
use isa_kernel::{Addend, Function};

use crate::processor::builder;
use crate::{Pred, Processor, RZ, Reg, UPred};

fn is_uniform<T: Processor>(registers: RegisterRange) -> bool {
    registers.shares_file(T::uniform_zero())
}

/// The same, or a copy in a general register. An instruction has room for one source of another kind.
fn general<T: Processor>(f: &mut Function<T>, source: Operand) -> Result<Operand, BuildError> {
    if source.get::<Reg>().is_some() {
        return Ok(source);
    }
    let copy = f.register::<Reg>().into_operand();
    f.push(builder(T::OPCODES.mov, &[copy, source])).map(|_| copy)
}

fn halves(pair: RegisterRange) -> Result<[Operand; 2], BuildError> {
    Ok([pair.part(0, 1)?, pair.part(1, 1)?].map(IntoOperand::into_operand))
}

/// `Sequences::constant`.
pub fn constant<T: Processor>(f: &mut Function<T>, registers: RegisterRange, words: &[u32]) -> Result<(), BuildError> {
    let mov = if is_uniform::<T>(registers) { T::OPCODES.umov } else { T::OPCODES.mov };
    for (&word, offset) in words.iter().zip(0..) {
        f.push(builder(mov, &[registers.part(offset, 1)?.into_operand(), word.into_operand()]))?;
    }
    Ok(())
}

/// `Sequences::add`.
pub fn add<T: Processor>(
    f: &mut Function<T>,
    sum: RegisterRange,
    base: RegisterRange,
    addend: Addend,
) -> Result<(), BuildError> {
    let addend = match addend {
        Addend::Registers(pair) => halves(pair)?,
        Addend::Number(number) => [number, number >> 32].map(|half| (half as i32).into_operand()),
        Addend::Scaled(index, scale) => return add_scaled(f, sum, base, index.into_operand(), scale as i32),
    };
    let [[low, high], base] = [halves(sum)?, halves(base)?];
    let ([first, second], base, carry, zero) = if is_uniform::<T>(sum) {
        let carry = f.register::<UPred>().into_operand();
        ([T::OPCODES.uiadd3, T::OPCODES.uiadd3_x], base, carry, T::uniform_zero().into_operand())
    } else {
        let carry = f.register::<Pred>().into_operand();
        ([T::OPCODES.iadd3, T::OPCODES.iadd3_x], [general(f, base[0])?, general(f, base[1])?], carry, RZ.into_operand())
    };
    f.push(builder(first, &[low, base[0], addend[0], zero]).with(T::FIELDS.carry_out, carry))?;
    f.push(builder(second, &[high, base[1], addend[1], zero, carry])).map(drop)
}

fn add_scaled<T: Processor>(
    f: &mut Function<T>,
    sum: RegisterRange,
    base: RegisterRange,
    index: Operand,
    scale: i32,
) -> Result<(), BuildError> {
    let scale = scale.into_operand();
    let (opcode, index, scale) = if is_uniform::<T>(sum) {
        (T::OPCODES.uimad_wide, index, scale)
    } else {
        (T::OPCODES.imad_wide, general(f, index)?, if is_uniform::<T>(base) { general(f, scale)? } else { scale })
    };
    let product = builder(opcode, &[sum.into_operand(), index, scale, base.into_operand()]);
    f.push(product.with(T::FIELDS.unsigned, true)).map(drop)
}
