//! What gfx11 and gfx12 spell alike, although each crate has its own types for it.

/// The common part of those crates' `facts` modules. It takes the opcode that waits for the ALUs.
#[doc(hidden)]
#[macro_export]
macro_rules! rdna_spelling {
    ($wait_alu:ident) => {
        use isa_core::{Dynamic, IntoOperand, Target};
        use $crate::__private::facts::Counter::{self, *};
        use $crate::__private::facts::{self, Built, Counts, Facts, Fields, Rdna, Wait};

        use super::Field::Simm16;
        use super::{Delay, Dependency, Field, HwregId, Instruction, Opcode, Skip, WaitAlu};

        /// This crate's targets.
        pub trait Own: Target<Opcode = Opcode, Field = Field> {}

        impl<T: Target<Opcode = Opcode, Field = Field>> Own for T {}

        fn build<T: Own>(opcode: Opcode, operand: impl IntoOperand) -> Built<T> {
            Instruction::new(Dynamic::new(opcode, [operand.into_operand()]))
        }

        /// The wait for the ALUs.
        const fn alu<T: Own>() -> Wait<T> {
            Wait { opcode: Opcode::$wait_alu, counters: ALU, read: read_alu, build: Some(wait_alu) }
        }

        const ALU: &[Counter] = &[SaSdst, VaSdst, VaVcc, VaVdst, VaSsrc, VmVsrc, Hold];
        /// Compilers have long set these bits of `s_wait_alu`, which make its operand a plain number.
        const UNUSED_ALU_BITS: u16 = 0x60;

        fn read_alu<T: Own>(wait: &Instruction<T>) -> Option<Counts> {
            let plain = wait.get::<u16>(Simm16).map(|number| wait.with(Simm16, number & !UNUSED_ALU_BITS));
            let wait = plain.unwrap_or(Ok(*wait)).ok()?;
            let fields = [
                Field::SaSdst,
                Field::VaSdst,
                Field::VaVcc,
                Field::VaVdst,
                Field::VaSsrc,
                Field::VmVsrc,
                Field::HoldCnt,
            ];
            ALU.iter().zip(fields).try_fold(Counts::of(&[]), |mut counts, (&counter, field)| {
                counts[counter] = wait.get_part(&[Simm16, field])?;
                Some(counts)
            })
        }

        fn wait_alu<T: Own>(counts: &Counts) -> Built<T> {
            let scalars = WaitAlu::new().sa_sdst(counts[SaSdst]).va_sdst(counts[VaSdst]).va_vcc(counts[VaVcc]);
            let sources = scalars.va_ssrc(counts[VaSsrc]).vm_vsrc(counts[VmVsrc]);
            build(Opcode::$wait_alu, sources.va_vdst(counts[VaVdst]).hold_cnt(counts[Hold]))
        }

        /// The members of a delay's fields have their codes in the order of their declaration.
        fn read_delay<T: Own>(delay: &Instruction<T>) -> Option<facts::Delay> {
            let code = |field| delay.get_part::<Dependency>(&[Simm16, field]).map(|it| it as u8);
            let skip = delay.get_part::<Skip>(&[Simm16, Field::Instskip])? as u8;
            Some(facts::Delay { first: code(Field::Instid0)?, skip, second: code(Field::Instid1)? })
        }

        fn delay<T: Own>(facts::Delay { first, skip, second }: facts::Delay) -> Built<T> {
            let [first, second] = [first, second].map(|code| Dependency::ALL[usize::from(code)]);
            build(Opcode::SDelayAlu, Delay::new().instid0(first).instskip(Skip::ALL[usize::from(skip)]).instid1(second))
        }

        /// The facts of a target with this hardware, these waits, and perhaps a field that waits for `vm_vsrc`.
        const fn rdna<T: Own>(
            chip: &'static facts::Chip,
            waits: &'static [Wait<T>],
            wait_vm_vsrc: Option<Field>,
        ) -> Facts<T> {
            Facts {
                chip,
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
                waits,
                nop: |immediate| build(Opcode::SNop, immediate),
                vector_nop: || Instruction::new(Dynamic::new(Opcode::VNop, [])),
                idle_move: |register| Instruction::new(Dynamic::new(Opcode::VMovB32, [register.into_operand(); 2])),
                index_modes: None,
                rdna: Some(Rdna {
                    wait_exp: Field::WaitExp,
                    wait_va_vdst: Field::WaitVaVdst,
                    wait_vm_vsrc,
                    set_priority: Opcode::SSetprio,
                    read_delay,
                    delay,
                }),
            }
        }
    };
}
