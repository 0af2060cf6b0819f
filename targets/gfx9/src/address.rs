//! Reaching a label anywhere in an object: its address, a call, and a far jump.

use isa_amdgpu::address::Steps;
pub use isa_amdgpu::address::{Addressing, call, far_jump, load_address};

use crate::{Opcode, Sgpr};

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

macro_rules! addressing {
    ($($target:ident),*) => {$(
        impl Addressing for crate::$target {
            const STEPS: Steps<Opcode> = STEPS;
        }
    )*};
}

addressing!(Gfx803, Gfx900, Gfx906, Gfx908, Gfx90a, Gfx942, Gfx950);
