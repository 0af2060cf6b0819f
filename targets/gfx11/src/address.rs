//! Reaching a label anywhere in an object: its address, a call, and a far jump.

use isa_amdgpu::address::Steps;
pub use isa_amdgpu::address::{Addressing, call, far_jump, load_address};
use isa_core::IntoOperand;

use crate::{Opcode, Sgpr, WaitAlu};

const WAVE32: Steps<Opcode> = Steps {
    scalars: Sgpr::span,
    get_pc: Opcode::SGetpcB64,
    set_pc: Opcode::SSetpcB64,
    swap_pc: Opcode::SSwappcB64,
    branch: Opcode::SBranch,
    add: Opcode::SAddU32,
    add_with_carry: Opcode::SAddcU32,
    test_bit: Opcode::SBitcmp1B32,
    clear_bit: Opcode::SBitset0B32,
    extend_sign: None,
    wait: None,
};

/// The pair may have been a lane mask.
const WAVE64: Steps<Opcode> =
    Steps { wait: Some((Opcode::SWaitcntDepctr, || WaitAlu::new().sa_sdst(0).into_operand())), ..WAVE32 };

#[cfg(feature = "gfx1100")]
impl Addressing for crate::Gfx1100 {
    const STEPS: Steps<Opcode> = WAVE32;
}

#[cfg(feature = "gfx1100")]
impl Addressing for crate::Gfx1100Wave64 {
    const STEPS: Steps<Opcode> = WAVE64;
}

#[cfg(feature = "gfx1150")]
impl Addressing for crate::Gfx1150 {
    const STEPS: Steps<Opcode> = WAVE32;
}

#[cfg(feature = "gfx1150")]
impl Addressing for crate::Gfx1150Wave64 {
    const STEPS: Steps<Opcode> = WAVE64;
}
