//! How these generations spell their waits and nops.

use isa_amdgpu::__private::facts::Counter::{Ds, Exp, Load};
use isa_amdgpu::__private::facts::{Built, Chip, Counts, Facts, Fields, Wait};
use isa_core::{Dynamic, IntoOperand, Target};

use crate::{Field, HwregId, Instruction, Opcode};

fn read_waitcnt<T: Target<Field = Field>>(wait: &Instruction<T>) -> Option<Counts> {
    let [vm, exp, lgkm] = [Field::Vmcnt, Field::Expcnt, Field::Lgkmcnt].map(|field| wait.get(field));
    Some(Counts::of(&[(Load, vm?), (Exp, exp?), (Ds, lgkm?)]))
}

fn waitcnt<T: Target<Opcode = Opcode, Field = Field>>(counts: &Counts) -> Built<T> {
    let wait = Dynamic::new(Opcode::SWaitcnt, []);
    Instruction::new(
        wait.with(Field::Vmcnt, counts[Load]).with(Field::Expcnt, counts[Exp]).with(Field::Lgkmcnt, counts[Ds]),
    )
}

/// The facts of a target with this hardware.
pub const fn facts<T: Target<Opcode = Opcode, Field = Field>>(chip: &'static Chip) -> Facts<T> {
    Facts {
        chip,
        fields: Fields {
            vdst: Field::Vdst,
            sources: [Field::Src0, Field::Src1, Field::Src2],
            vdata: Field::Vdata,
            soffset: Field::Soffset,
            ssrc1: Field::Ssrc1,
            simm16: Field::Simm16,
            r128: Field::R128,
            hwreg: [Field::Id, Field::Offset, Field::Size],
        },
        m0: 124,
        hwreg_number: |id| id.get::<HwregId>().map(|id| id.__code().0 as u8),
        waits: const {
            &[Wait { opcode: Opcode::SWaitcnt, counters: &[Load, Exp, Ds], read: read_waitcnt, build: Some(waitcnt) }]
        },
        nop: |immediate| Instruction::new(Dynamic::new(Opcode::SNop, [immediate.into_operand()])),
        vector_nop: || Instruction::new(Dynamic::new(Opcode::VNop, [])),
        idle_move: |register| Instruction::new(Dynamic::new(Opcode::VMovB32, [register.into_operand(); 2])),
        index_modes: Some([Field::Src0, Field::Src1, Field::Src2, Field::Dst]),
        rdna: None,
    }
}
