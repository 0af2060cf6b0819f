//! How this generation spells its waits, nops and hints.

use isa_amdgpu::__private::chips;
use isa_amdgpu::__private::facts::Counter::{self, *};
use isa_amdgpu::__private::facts::{self, Built, Counts, Facts, Fields, Rdna, Wait};
use isa_core::{Dynamic, IntoOperand, Target};

use crate::Field::Simm16;
use crate::{Delay, Dependency, Field, HwregId, Instruction, Opcode, Skip, WaitAlu};

/// This crate's targets.
pub trait Gfx12: Target<Opcode = Opcode, Field = Field> {}

impl<T: Target<Opcode = Opcode, Field = Field>> Gfx12 for T {}

fn build<T: Gfx12>(opcode: Opcode, operand: impl IntoOperand) -> Built<T> {
    Instruction::new(Dynamic::new(opcode, [operand.into_operand()]))
}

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

const ALU: &[Counter] = &[SaSdst, VaSdst, VaVcc, VaVdst, VaSsrc, VmVsrc, Hold];
/// Compilers have long set these bits of `s_wait_alu`, which make its operand a plain number.
const UNUSED_ALU_BITS: u16 = 0x60;

fn read_alu<T: Gfx12>(wait: &Instruction<T>) -> Option<Counts> {
    let plain = wait.get::<u16>(Simm16).map(|number| wait.with(Simm16, number & !UNUSED_ALU_BITS));
    let wait = plain.unwrap_or(Ok(*wait)).ok()?;
    let fields =
        [Field::SaSdst, Field::VaSdst, Field::VaVcc, Field::VaVdst, Field::VaSsrc, Field::VmVsrc, Field::HoldCnt];
    ALU.iter().zip(fields).try_fold(Counts::of(&[]), |mut counts, (&counter, field)| {
        counts[counter] = wait.get_part(&[Simm16, field])?;
        Some(counts)
    })
}

/// `s_waitcnt` waits for at least what it did on earlier chips.
fn read_waitcnt<T: Gfx12>(wait: &Instruction<T>) -> Option<Counts> {
    let [vm, exp, lgkm] = [Field::Vmcnt, Field::Expcnt, Field::Lgkmcnt].map(|field| wait.get(field));
    Some(Counts::of(&[(Load, vm?), (Sample, vm?), (Bvh, vm?), (Exp, exp?), (Ds, lgkm?), (Km, lgkm?)]))
}

fn wait_alu<T: Gfx12>(counts: &Counts) -> Built<T> {
    let scalars = WaitAlu::new().sa_sdst(counts[SaSdst]).va_sdst(counts[VaSdst]).va_vcc(counts[VaVcc]);
    let sources = scalars.va_ssrc(counts[VaSsrc]).vm_vsrc(counts[VmVsrc]);
    build(Opcode::SWaitAlu, sources.va_vdst(counts[VaVdst]).hold_cnt(counts[Hold]))
}

/// The members of a delay's fields have their codes in the order of their declaration.
fn read_delay<T: Gfx12>(delay: &Instruction<T>) -> Option<facts::Delay> {
    let code = |field| delay.get_part::<Dependency>(&[Simm16, field]).map(|it| it as u8);
    let skip = delay.get_part::<Skip>(&[Simm16, Field::Instskip])? as u8;
    Some(facts::Delay { first: code(Field::Instid0)?, skip, second: code(Field::Instid1)? })
}

fn delay<T: Gfx12>(facts::Delay { first, skip, second }: facts::Delay) -> Built<T> {
    let [first, second] = [first, second].map(|code| Dependency::ALL[usize::from(code)]);
    build(Opcode::SDelayAlu, Delay::new().instid0(first).instskip(Skip::ALL[usize::from(skip)]).instid1(second))
}

/// The facts of gfx1200, which are the same for both wave sizes.
pub const fn facts<T: Gfx12>() -> Facts<T> {
    Facts {
        chip: &chips::RDNA4,
        fields: Fields {
            vdst: Field::Vdst,
            sources: [Field::Src0, Field::Src1, Field::Src2],
            vdata: Field::Vdata,
            soffset: Field::Soffset,
            ssrc1: Field::Ssrc1,
            simm16: Simm16,
            r128: Field::R128,
            hwreg: [Field::Id, Field::Offset, Field::Size],
        },
        m0: 125,
        hwreg_number: |id| id.get::<HwregId>().map(|id| id.__code().0 as u8),
        waits: const {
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
                Wait { opcode: Opcode::SWaitAlu, counters: ALU, read: read_alu, build: Some(wait_alu) },
                Wait { opcode: Opcode::SWaitIdle, counters: &[], read: |_| Some(Counts::ZERO), build: None },
                Wait { opcode: Opcode::SWaitcnt, counters: &[], read: read_waitcnt, build: None },
            ]
        },
        nop: |immediate| build(Opcode::SNop, immediate),
        vector_nop: || Instruction::new(Dynamic::new(Opcode::VNop, [])),
        idle_move: |register| Instruction::new(Dynamic::new(Opcode::VMovB32, [register.into_operand(); 2])),
        index_modes: None,
        rdna: Some(Rdna {
            wait_exp: Field::WaitExp,
            wait_va_vdst: Field::WaitVaVdst,
            wait_vm_vsrc: Field::WaitVmVsrc,
            read_delay,
            delay,
        }),
    }
}
