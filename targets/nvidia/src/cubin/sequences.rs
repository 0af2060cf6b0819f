//! Short sequences for addresses, constants and calls.

use alloc::string::{String, ToString};

use isa_core::{Address, BuildError, Code, Data, IntoOperand, Label, Sink};

use super::Error;
use super::data::OWN_CONSTANTS;
use crate::processor::{builder, push};
use crate::{Processor, Reg};

const OWN_BANK: u32 = 2;
/// The last byte that a `Constant` can name is at 0x7fff.
const MAX_OWN_CONSTANTS: usize = 0x8000;

/// Puts the address of a symbol or a label in two registers, which the next instruction may read.
///
/// A variable's is a global address, which the driver fills in. That of a [`Data::constant`] is its offset in bank 3,
/// for `ldc(d, Constant::new(3, 0)).index(low)`.
///
/// # Errors
/// If the label belongs to another buffer.
pub fn load_address<T: Processor>(
    code: &mut impl Sink<T>,
    pair: Reg<2>,
    address: impl Into<Address>,
) -> Result<(), BuildError> {
    let address = address.into();
    let [low, high]: [Reg; 2] = [pair.part(0)?, pair.part(1)?];
    push(code, builder(T::OPCODES.mov, &[low.into_operand(), address.low().into_operand()]))?;
    push(code, builder(T::OPCODES.mov, &[high.into_operand(), address.high().into_operand()]))
}

/// Adds constants that only this program's kernel sees, and returns the operand for their start, in bank 2.
///
/// # Errors
/// If the alignment is not a power of two, or such constants pass 32 KiB.
pub fn constant<T: Processor>(code: &mut Code<T>, bytes: &[u8], alignment: usize) -> Result<T::Constant, Error> {
    let refuse = |message: String| Error { kernel: None, message };
    let module = code.module();
    let size = module.section(OWN_CONSTANTS).map_or(0, |index| module.sections[index].size());
    let offset = size.checked_next_multiple_of(alignment).unwrap_or(size);
    if offset.saturating_add(bytes.len().max(1)) > MAX_OWN_CONSTANTS {
        return Err(refuse("a kernel's own constants take at most 32 KiB".into()));
    }
    code.data(Data::constant(bytes).aligned(alignment).section(OWN_CONSTANTS))
        .map_err(|error| refuse(error.to_string()))?;
    Ok(T::in_bank(OWN_BANK, offset as u32))
}

/// Calls a function of the same program, with the address to come back to in `link`.
///
/// # Errors
/// If the label belongs to another buffer.
pub fn call<T: Processor>(code: &mut impl Sink<T>, link: Reg<2>, function: Label) -> Result<(), BuildError> {
    let back = code.code().label();
    match T::OPCODES.lepc_of {
        Some(lepc_of) => push(code, builder(lepc_of, &[link.into_operand(), back.into_operand()]))?,
        None => load_address(code, link, back)?,
    }
    push(code, builder(T::OPCODES.call_rel, &[function.into_operand()]).with(T::FIELDS.no_inc, true))?;
    code.code().bind(back)
}

/// Returns from a function that [`call`] has called with the same `link`.
///
/// # Errors
/// If the registers cannot be a return address.
pub fn ret<T: Processor>(code: &mut impl Sink<T>, link: Reg<2>) -> Result<(), BuildError> {
    push(code, builder(T::OPCODES.ret_abs, &[link.into_operand()]).with(T::FIELDS.no_dec, true))
}
