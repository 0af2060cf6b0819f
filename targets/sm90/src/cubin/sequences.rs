//! Short sequences for addresses, constants and calls.

use alloc::string::{String, ToString};

use isa_core::{Address, BuildError, Code, Data, Label, Sink};

use super::Error;
use super::data::OWN_CONSTANTS;
use crate::{Constant, Control, Reg, Sm90a, call_rel, lepc_of, mov, ret_abs};

const OWN_BANK: u32 = 2;
/// The last byte that a `Constant` can name is at 0x7fff.
const MAX_OWN_CONSTANTS: usize = 0x8000;

/// Pushes a builder without a control code, which a `Function` then places. A plain `Code` refuses that, and gets one
/// that waits for every scoreboard and lasts until the instruction is done.
macro_rules! push {
    ($code:ident, $builder:expr) => {
        $code
            .push($builder)
            .or_else(|_| $code.push($builder.control(Control::new(0).yields().wait(0b11_1111))))
            .map(drop)
    };
}

/// Puts the address of a symbol or a label in two registers, which the next instruction may read.
///
/// A variable's is a global address, which the driver fills in. That of a [`Data::constant`] is its offset in bank 3,
/// for `ldc(d, Constant::new(3, 0)).index(low)`.
///
/// # Errors
/// If the label belongs to another buffer.
pub fn load_address(code: &mut impl Sink<Sm90a>, pair: Reg<2>, address: impl Into<Address>) -> Result<(), BuildError> {
    let address = address.into();
    let [low, high]: [Reg; 2] = [pair.part(0)?, pair.part(1)?];
    push!(code, mov(low, address.low()))?;
    push!(code, mov(high, address.high()))
}

/// Adds constants that only this program's kernel sees, and returns the operand for their start, in bank 2.
///
/// # Errors
/// If the alignment is not a power of two, or such constants pass 32 KiB.
pub fn constant(code: &mut Code<Sm90a>, bytes: &[u8], alignment: usize) -> Result<Constant, Error> {
    let refuse = |message: String| Error { kernel: None, message };
    let module = code.module();
    let size = module.section(OWN_CONSTANTS).map_or(0, |index| module.sections[index].size());
    let offset = size.checked_next_multiple_of(alignment).unwrap_or(size);
    if offset.saturating_add(bytes.len().max(1)) > MAX_OWN_CONSTANTS {
        return Err(refuse("a kernel's own constants take at most 32 KiB".into()));
    }
    code.data(Data::constant(bytes).aligned(alignment).section(OWN_CONSTANTS))
        .map_err(|error| refuse(error.to_string()))?;
    Ok(Constant::new(OWN_BANK, offset as u32))
}

/// Calls a function of the same program, with the address to come back to in `link`.
///
/// # Errors
/// If the label belongs to another buffer.
pub fn call(code: &mut impl Sink<Sm90a>, function: Label, link: Reg<2>) -> Result<(), BuildError> {
    let back = code.code().label();
    push!(code, lepc_of(link, back))?;
    push!(code, call_rel(function).no_inc())?;
    code.code().bind(back)
}

/// Returns from a function that [`call`] has called with the same `link`.
///
/// # Errors
/// If the registers cannot be a return address.
pub fn ret(code: &mut impl Sink<Sm90a>, link: Reg<2>) -> Result<(), BuildError> {
    push!(code, ret_abs(link).no_dec())
}
