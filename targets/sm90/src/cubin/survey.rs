//! What a kernel's attributes say about its code.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use isa_core::{Instruction, Program};

use super::graph::{Graph, SIZE};
use super::mbarriers::Mbarriers;
use super::{Kernel, registers};
use crate::{Encoding, Field, Opcode, Sm90a};

const BARRIERS: u8 = 16;
/// An attribute's length has 16 bits.
const MAX_EXITS: usize = u16::MAX as usize / 4;

#[derive(Default)]
pub(super) struct Survey {
    pub(super) registers: u8,
    pub(super) barriers: u8,
    pub(super) mbarriers: Mbarriers,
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
    pub(super) fn of(kernel: &Kernel, program: &Program<Sm90a>) -> Result<Self, String> {
        let decoded = program.instructions().map(|decoded| decoded.map(|(_, instruction)| instruction));
        let code = decoded.collect::<Result<Vec<_>, _>>().map_err(|error| error.to_string())?;
        let graph = Graph::of(&code)?;
        let mut survey = Self {
            registers: registers::count(kernel, &code, &graph)?,
            mbarriers: Mbarriers::of(&code, &graph)?,
            ..Self::default()
        };
        for (index, &instruction) in code.iter().enumerate() {
            survey.note(index * SIZE, instruction);
        }
        if survey.exits.len() > MAX_EXITS {
            return Err(format!("the code has more than {MAX_EXITS} exits"));
        }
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
