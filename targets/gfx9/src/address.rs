//! Reaching a label anywhere in an object: its address, a call, and a far jump.

use isa_amdgpu::address::Steps;
pub use isa_amdgpu::address::{Addressing, address_of, call, far_jump};

use crate::{Gfx803, Gfx900, Gfx942, Opcode, Sgpr};

const STEPS: Steps<Opcode> = Steps {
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

impl Addressing for Gfx803 {
    const STEPS: Steps<Opcode> = STEPS;
}

impl Addressing for Gfx900 {
    const STEPS: Steps<Opcode> = STEPS;
}

impl Addressing for Gfx942 {
    const STEPS: Steps<Opcode> = STEPS;
}
