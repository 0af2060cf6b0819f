//! Reaching a label anywhere in an object: its address, a call, and a far jump.

use isa_amdgpu::address::Steps;
pub use isa_amdgpu::address::{Addressing, call, far_jump, load_address};
use isa_core::IntoOperand;

use crate::{Gfx1200, Gfx1200Wave64, Opcode, Sgpr, WaitAlu};

const STEPS: Steps<Opcode> = Steps {
    scalars: Sgpr::span,
    get_pc: Opcode::SGetpcB64,
    set_pc: Opcode::SSetpcB64,
    swap_pc: Opcode::SSwappcB64,
    branch: Opcode::SBranch,
    add: Opcode::SAddCoU32,
    add_with_carry: Opcode::SAddCoCiU32,
    test_bit: Opcode::SBitcmp1B32,
    clear_bit: Opcode::SBitset0B32,
    extend_sign: Some(Opcode::SSextI32I16),
    wait: Some((Opcode::SWaitAlu, || WaitAlu::new().sa_sdst(0).into_operand())),
};

impl Addressing for Gfx1200 {
    const STEPS: Steps<Opcode> = STEPS;
}

impl Addressing for Gfx1200Wave64 {
    const STEPS: Steps<Opcode> = STEPS;
}
