//! What a kernel's attributes say about its code.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use isa_core::{Flow, Instruction, Operand, Program};

use crate::{Encoding, Field, Opcode, PT, Sm90a};

/// ptxas asks for two registers more than the code names, and for four at least.
const SPARE_REGISTERS: u32 = 2;
const LEAST_REGISTERS: u32 = 4;
const BARRIERS: u8 = 16;
/// An attribute's length has 16 bits.
const MAX_EXITS: usize = u16::MAX as usize / 4;

#[derive(Default)]
pub(super) struct Survey {
    pub(super) registers: u8,
    pub(super) barriers: u8,
    pub(super) exits: Vec<u32>,
    /// A bit for each kind of sparse multiplication.
    pub(super) sparse: u16,
    /// How closely the code is tied to this architecture: 1, 2 or 4.
    pub(super) isa_class: u8,
    pub(super) uses_tensor_maps: bool,
    pub(super) changes_registers: bool,
    pub(super) exits_early: bool,
}

impl Survey {
    pub(super) fn of(program: &Program<Sm90a>, given: Option<u8>) -> Result<Self, String> {
        let mut survey: Self = Self::default();
        let (mut named, mut falls_through): (u32, bool) = (0, true);
        for decoded in program.instructions() {
            let (offset, instruction): (usize, Instruction<Sm90a>) = decoded.map_err(|error| error.to_string())?;
            for access in instruction.accesses() {
                if access.registers.file() == "Reg" {
                    named = named.max(access.registers.index() + access.registers.count());
                }
            }
            if instruction.opcode() != Opcode::Nop {
                let always = |field: Field| instruction.get::<Operand>(field).is_none_or(|it| it.get() == Some(PT));
                let leaves: bool = matches!(instruction.flow(), Flow::Jump | Flow::Return | Flow::End);
                falls_through =
                    !(leaves && [Field::Guard, Field::Condition, Field::UniformCondition].into_iter().all(always));
            }
            survey.note(offset, instruction);
        }
        if falls_through {
            return Err("the code must end with an exit, a jump or a return".into());
        }
        if survey.exits.len() > MAX_EXITS {
            return Err(format!("the code has more than {MAX_EXITS} exits"));
        }
        let needed: u8 = (named + SPARE_REGISTERS).clamp(LEAST_REGISTERS, u8::MAX.into()) as u8;
        survey.registers = match given {
            Some(given) if given >= needed || survey.changes_registers => given,
            Some(given) => return Err(format!("the code needs {needed} registers, not {given}")),
            None if survey.changes_registers => return Err("with `USETMAXREG`, `registers` must be given".into()),
            None => needed,
        };
        Ok(survey)
    }

    fn note(&mut self, offset: usize, instruction: Instruction<Sm90a>) {
        use Encoding as E;
        match instruction.encoding() {
            E::Exit => self.exits.push(offset as u32),
            E::BarForm => {
                self.barriers = self.barriers.max(instruction.get(Field::Id).map_or(BARRIERS, |id: u8| id + 1))
            }
            E::Usetmaxreg => self.changes_registers = true,
            E::Utmaldg | E::Utmastg | E::Utmapf => self.uses_tensor_maps = true,
            _ => self.exits_early |= instruction.opcode() == Opcode::Preexit,
        }
        self.isa_class = self.isa_class.max(match instruction.encoding() {
            E::Hgmma | E::Qgmma | E::Igmma | E::Bgmma | E::Bmma | E::Usetmaxreg => 4,
            E::TexForm | E::Tld4Form | E::TldForm | E::TmmlForm | E::TxdForm | E::TxqForm => 2,
            E::SuldForm | E::SustForm | E::SuatomForm | E::SuatomCasForm | E::SuqueryForm => 2,
            E::Utmaldg | E::Utmastg | E::Utmapf | E::Utmacctl => 2,
            _ => 1,
        });
        self.sparse |= match instruction.opcode() {
            Opcode::QgmmaSp | Opcode::QgmmaSpRs => 1,
            Opcode::HgmmaSp | Opcode::HgmmaSpRs => 2,
            Opcode::IgmmaSp | Opcode::IgmmaSpRs => 4,
            Opcode::HmmaSp => 16,
            Opcode::ImmaSp => 32,
            _ => 0,
        };
    }
}
