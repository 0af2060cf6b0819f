//! What a `Function` needs of gfx11 and gfx12, which differ in one name.

/// Implements `Wave` for the targets of the crate whose module `function` it stands in. Each has its opcodes, and the
/// number of registers of its lane masks.
#[doc(hidden)]
#[macro_export]
macro_rules! rdna_machines {
    (multiply_add: $multiply_add:ident; $($(#[$only:meta])* $target:ty: $opcodes:ident, $mask:literal;)*) => {
        use isa_core::{Instruction, Register, RegisterRange, RegisterType};
        use $crate::__private::function::{self, Conditions, Machine, MaskOpcodes, Opcodes, Pool};

        use super::Opcode::{self, *};
        use super::{EXEC, EXEC_LO, Encoding, Sgpr, Usage, Vgpr};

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
            multiply_add: $multiply_add,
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

        $($(#[$only])* const _: () = {
            impl Machine for $target {
                const POOLS: &'static [Pool] = &[Pool::of::<Vgpr>(256), Pool::of::<Sgpr>(106)];

                fn widens_lanes(instruction: Instruction<Self>, accesses: &[isa_core::Access]) -> bool {
                    function::widens_lanes(instruction, accesses)
                }

                fn has_banks(instruction: Instruction<Self>) -> bool {
                    instruction.encoding() == Encoding::Vopd
                }

                fn occupancy(usage: &Usage<Self>) -> u32 {
                    function::occupancy(usage, <Self as $crate::code_object::Processor>::TRAITS.model)
                }
            }

            impl Conditions for $target {
                const CONDITION: RegisterRange = Sgpr::<$mask>::FIRST;
            }

            impl Wave for $target {
                const OPCODES: Opcodes<Opcode> = $opcodes;
            }

            $crate::sequences!($target);
        };)*
    };
}
