//! What a `Function` needs of these targets, and the bound for code that serves them all.

use isa_amdgpu::__private::function::{self, Conditions, Machine, MaskOpcodes, Opcodes, Pool};
use isa_amdgpu::Wave;
use isa_amdgpu::code_object::Processor;
use isa_core::{Instruction, Register, RegisterRange, RegisterType};

#[cfg(doc)]
use crate::Function;
use crate::Opcode::{self, *};
use crate::{Agpr, EXEC, Gfx90a, Gfx803, Gfx900, Gfx906, Gfx908, Gfx942, Gfx950, Sgpr, Usage, Vgpr, target};

/// Any target of this crate. As a bound, it allows the builders that all of them have, a [`Function`] with its helpers,
/// code objects and fences. Add a trait of [`target`] for what only some have.
pub trait Chip: target::Any + Wave {}

impl<T: target::Any + Wave> Chip for T {}

/// Evaluates an expression with the target that has a chip's instructions, or gives `None`. Features after the name, as
/// HIP reports them, make no difference. Give the same name to [`write_for`](crate::code_object::write_for).
///
/// ```
/// use isa_gfx9::*;
///
/// fn lanes<T: Chip>() -> u32 {
///     T::LANES
/// }
/// assert_eq!(with_chip!("gfx942:sramecc+:xnack-", T => lanes::<T>()), Some(64));
/// assert_eq!(with_chip!("sm_90a", T => lanes::<T>()), None);
/// ```
#[macro_export]
macro_rules! with_chip {
    ($name:expr, $chip:ident => $body:expr) => {
        $crate::__with_one_of!(
            [$crate::Gfx803, $crate::Gfx900, $crate::Gfx906, $crate::Gfx908,
             $crate::Gfx90a, $crate::Gfx942, $crate::Gfx950],
            $name, $chip => $body
        )
    };
}

const OPCODES: Opcodes<Opcode> = Opcodes {
    exec: || EXEC.range(),
    mask: MaskOpcodes {
        copy: SMovB64,
        or: SOrB64,
        xor: SXorB64,
        and_not: SAndn2B64,
        and_saving: SAndSaveexecB64,
        or_saving: SOrSaveexecB64,
    },
    branches: [SCbranchExecz, SCbranchExecnz],
    moves: [SMovB32, VMovB32],
    accumulators: Some((<Agpr>::FIRST, VAccvgprWriteB32)),
    shifts: [SLshlB32, SLshrB32],
    additions: [VAddCoU32, VAddcCoU32],
    multiply_add: VMadU64U32,
};

const GCN: &[Pool] = &[Pool::of::<Vgpr>(256), Pool::of::<Sgpr>(102)];
const CDNA: &[Pool] = &[GCN[0], GCN[1], Pool::of::<Agpr>(256)];

macro_rules! machines {
    ($($target:ident: $pools:ident;)*) => {$(
        impl Machine for $target {
            const POOLS: &'static [Pool] = $pools;

            fn widens_lanes(instruction: Instruction<Self>, accesses: &[isa_core::Access]) -> bool {
                function::widens_lanes(instruction, accesses)
            }

            fn occupancy(usage: &Usage<Self>) -> u32 {
                function::occupancy(usage, Self::TRAITS.model)
            }
        }

        impl Conditions for $target {
            const CONDITION: RegisterRange = <Sgpr<2>>::FIRST;
        }

        impl Wave for $target {
            const OPCODES: Opcodes<Opcode> = OPCODES;
        }

        isa_amdgpu::sequences!($target);
    )*};
}

machines! {
    Gfx803: GCN;
    Gfx900: GCN;
    Gfx906: GCN;
    Gfx908: CDNA;
    Gfx90a: CDNA;
    Gfx942: CDNA;
    Gfx950: CDNA;
}
