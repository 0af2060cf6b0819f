//! What a `Function` needs of these targets, and the bound for code that serves them all.

use isa_amdgpu::__private::function::{self, Conditions, Machine, MaskOpcodes, Opcodes, Pool};
use isa_amdgpu::Wave;
use isa_core::{Instruction, Register, RegisterRange, RegisterType};

#[cfg(doc)]
use crate::Function;
use crate::Opcode::{self, *};
use crate::{EXEC, EXEC_LO, Encoding, Gfx1200, Gfx1200Wave64, Sgpr, Usage, Vgpr, target};

/// Any target of this crate. As a bound, it allows the builders that all of them have, a [`Function`] with its helpers,
/// code objects and fences. Add a trait of [`target`] for what only some have.
pub trait Chip: target::Any + Wave {}

impl<T: target::Any + Wave> Chip for T {}

/// Evaluates an expression with the target that has a chip's instructions, or gives `None`. Features after the name, as
/// HIP reports them, make no difference. Give the same name to [`write_for`](crate::code_object::write_for).
///
/// ```
/// use isa_gfx12::*;
///
/// fn lanes<T: Chip>() -> u32 {
///     T::LANES
/// }
/// assert_eq!(with_chip!("gfx1201-wave64", T => lanes::<T>()), Some(64));
/// assert_eq!(with_chip!("sm_90a", T => lanes::<T>()), None);
/// ```
#[macro_export]
macro_rules! with_chip {
    ($name:expr, $chip:ident => $body:expr) => {
        $crate::__with_one_of!([$crate::Gfx1200, $crate::Gfx1200Wave64], $name, $chip => $body)
    };
}

const WAVE32: Opcodes<Opcode> = Opcodes {
    exec: || EXEC_LO.range(),
    mask: MaskOpcodes {
        copy: SMovB32,
        or: SOrB32,
        xor: SXorB32,
        and_not: SAndNot1B32,
        and_saving: SAndSaveexecB32,
        or_saving: SOrSaveexecB32,
    },
    branches: [SCbranchExecz, SCbranchExecnz],
    moves: [SMovB32, VMovB32],
    accumulators: None,
    shifts: [SLshlB32, SLshrB32],
    additions: [VAddCoU32, VAddCoCiU32],
    multiply_add: VMadCoU64U32,
};

const WAVE64: Opcodes<Opcode> = Opcodes {
    exec: || EXEC.range(),
    mask: MaskOpcodes {
        copy: SMovB64,
        or: SOrB64,
        xor: SXorB64,
        and_not: SAndNot1B64,
        and_saving: SAndSaveexecB64,
        or_saving: SOrSaveexecB64,
    },
    ..WAVE32
};

macro_rules! machines {
    ($($target:ident: $opcodes:ident, $mask:ty;)*) => {$(
        impl Machine for $target {
            const POOLS: &'static [Pool] = &[Pool::of::<Vgpr>(256), Pool::of::<Sgpr>(106)];

            fn widens_lanes(instruction: Instruction<Self>) -> bool {
                function::widens_lanes(instruction)
            }

            fn has_banks(instruction: Instruction<Self>) -> bool {
                instruction.encoding() == Encoding::Vopd
            }

            fn occupancy(usage: &Usage<Self>) -> u32 {
                function::occupancy(usage, usage.count::<Sgpr>(), 0)
            }
        }

        impl Conditions for $target {
            const CONDITION: RegisterRange = <$mask>::FIRST;
        }

        impl Wave for $target {
            const OPCODES: Opcodes<Opcode> = $opcodes;
        }

        isa_amdgpu::sequences!($target);
    )*};
}

machines! {
    Gfx1200: WAVE32, Sgpr<1>;
    Gfx1200Wave64: WAVE64, Sgpr<2>;
}
