//! How this generation spells its waits.

use isa_amdgpu::__private::chips;

isa_amdgpu::rdna_spelling!(SWaitAlu);

/// A wait for one counter, or for that in the high byte of its operand and for the data share in the low one.
macro_rules! wait {
    ($opcode:ident, $counter:ident) => {
        Wait {
            opcode: Opcode::$opcode,
            counters: &[$counter],
            read: |wait| Some(Counts::of(&[($counter, wait.get(Simm16)?)])),
            build: Some(|counts| build(Opcode::$opcode, counts[$counter])),
        }
    };
    ($opcode:ident, $counter:ident, Ds) => {
        Wait {
            opcode: Opcode::$opcode,
            counters: &[$counter, Ds],
            read: |wait| {
                wait.get(Simm16).map(u16::to_be_bytes).map(|[own, ds]| Counts::of(&[($counter, own), (Ds, ds)]))
            },
            build: Some(|counts| build(Opcode::$opcode, u16::from_be_bytes([counts[$counter], counts[Ds]]))),
        }
    };
}

/// `s_waitcnt` waits for at least what it did on earlier chips.
fn read_waitcnt<T: Own>(wait: &Instruction<T>) -> Option<Counts> {
    let [vm, exp, lgkm] = [Field::Vmcnt, Field::Expcnt, Field::Lgkmcnt].map(|field| wait.get(field));
    Some(Counts::of(&[(Load, vm?), (Sample, vm?), (Bvh, vm?), (Exp, exp?), (Ds, lgkm?), (Km, lgkm?)]))
}

/// The facts of gfx1200, which are the same for both wave sizes.
pub const fn facts<T: Own>() -> Facts<T> {
    let waits = const {
        &[
            wait!(SWaitLoadcnt, Load),
            wait!(SWaitStorecnt, Store),
            wait!(SWaitDscnt, Ds),
            wait!(SWaitExpcnt, Exp),
            wait!(SWaitSamplecnt, Sample),
            wait!(SWaitBvhcnt, Bvh),
            wait!(SWaitKmcnt, Km),
            wait!(SWaitLoadcntDscnt, Load, Ds),
            wait!(SWaitStorecntDscnt, Store, Ds),
            alu(),
            Wait { opcode: Opcode::SWaitIdle, counters: &[], read: |_| Some(Counts::ZERO), build: None },
            Wait { opcode: Opcode::SWaitcnt, counters: &[], read: read_waitcnt, build: None },
        ]
    };
    rdna(&chips::RDNA4, waits, Some(Field::WaitVmVsrc))
}
