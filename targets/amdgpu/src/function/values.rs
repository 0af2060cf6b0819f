//! Constants, and sums of 64 bits.

use isa_core::form::{Form, When};
use isa_core::{BuildError, IntoOperand, Operand, RegisterRange, RegisterType};
use isa_kernel::{Addend, Function};

use super::{Wave, push};
use crate::Vgpr;

fn is_vector(registers: RegisterRange) -> bool {
    registers.shares_file(<Vgpr>::FIRST)
}

/// The same, or a copy in a vector register, so that it takes neither the constant bus nor a literal.
fn nearby<T: Wave>(f: &mut Function<T>, source: Operand) -> Result<Operand, BuildError> {
    let is_inline = source.as_integer().is_some_and(|number| (-16..=64).contains(&number));
    if is_inline || source.get().is_some_and(is_vector) {
        return Ok(source);
    }
    let copy = f.register::<Vgpr>().into_operand();
    push(f, T::OPCODES.moves[1], &[copy, source]).map(|_| copy)
}

fn halves(pair: RegisterRange) -> Result<[Operand; 2], BuildError> {
    Ok([pair.part(0, 1)?, pair.part(1, 1)?].map(IntoOperand::into_operand))
}

/// Moves a word to each register.
#[allow(clippy::missing_errors_doc)]
pub fn constant<T: Wave>(f: &mut Function<T>, registers: RegisterRange, words: &[u32]) -> Result<(), BuildError> {
    for (&word, offset) in words.iter().zip(0..) {
        let word = (word as i32).into_operand();
        let (opcode, source) = match T::OPCODES.accumulators {
            Some((file, opcode)) if registers.shares_file(file) => (opcode, nearby(f, word)?),
            _ => (T::OPCODES.moves[usize::from(is_vector(registers))], word),
        };
        push(f, opcode, &[registers.part(offset, 1)?.into_operand(), source])?;
    }
    Ok(())
}

/// Adds in the scalar or the vector ALU, whichever has `sum`.
#[allow(clippy::missing_errors_doc)]
pub fn add<T: Wave>(
    f: &mut Function<T>,
    sum: RegisterRange,
    base: RegisterRange,
    addend: Addend,
) -> Result<(), BuildError> {
    let addend = match addend {
        Addend::Registers(pair) => halves(pair)?,
        Addend::Number(number) => [number, number >> 32].map(|half| (half as i32).into_operand()),
        Addend::Scaled(index, scale) if is_vector(sum) => {
            return add_product(f, sum, base, index, scale);
        }
        Addend::Scaled(index, scale) => return add_shifted(f, sum, base, index, scale),
    };
    if !is_vector(sum) {
        return add_scalars(f, sum, base, addend);
    }
    let carry = f.condition().into_operand();
    let [sum, base] = [halves(sum)?, halves(base)?];
    for (half, opcode) in T::OPCODES.additions.into_iter().enumerate() {
        let operands = [sum[half], carry, nearby(f, base[half])?, nearby(f, addend[half])?, carry];
        push(f, opcode, &operands[..4 + half])?;
    }
    Ok(())
}

fn add_product<T: Wave>(
    f: &mut Function<T>,
    sum: RegisterRange,
    base: RegisterRange,
    index: RegisterRange,
    scale: u32,
) -> Result<(), BuildError> {
    let opcode = T::OPCODES.multiply_add;
    // gfx1100's product cannot replace its addend.
    let needs_copy = sum == base && Form::<T>::of(opcode).any(|form| form.clobbers_early() != When::Never);
    let result = if needs_copy { f.like(sum) } else { sum };
    let [index, scale] = [nearby(f, index.into_operand())?, nearby(f, scale.into_operand())?];
    let operands = [result.into_operand(), f.condition().into_operand(), index, scale, base.into_operand()];
    push(f, opcode, &operands)?;
    let mut copies = halves(sum)?.into_iter().zip(halves(result)?).filter(|_| needs_copy);
    copies.try_for_each(|(to, from)| push(f, T::OPCODES.moves[1], &[to, from]).map(drop))
}

fn add_scalars<T: Wave>(
    f: &mut Function<T>,
    sum: RegisterRange,
    base: RegisterRange,
    addend: [Operand; 2],
) -> Result<(), BuildError> {
    let [sum, base] = [halves(sum)?, halves(base)?];
    push(f, T::STEPS.add, &[sum[0], base[0], addend[0]])?;
    push(f, T::STEPS.add_with_carry, &[sum[1], base[1], addend[1]]).map(drop)
}

/// gfx803 has no scalar product of 64 bits, and a scale has few bits.
fn add_shifted<T: Wave>(
    f: &mut Function<T>,
    sum: RegisterRange,
    mut base: RegisterRange,
    index: RegisterRange,
    scale: u32,
) -> Result<(), BuildError> {
    let index = index.into_operand();
    for bit in (0..32).filter(|bit| scale >> bit & 1 != 0) {
        let mut addend = [index, 0.into_operand()];
        if bit != 0 {
            addend = halves(f.like((T::STEPS.scalars)(0, 2)?))?;
            push(f, T::OPCODES.shifts[0], &[addend[0], index, bit.into_operand()])?;
            push(f, T::OPCODES.shifts[1], &[addend[1], index, (32 - bit).into_operand()])?;
        }
        add_scalars(f, sum, core::mem::replace(&mut base, sum), addend)?;
    }
    Ok(())
}
