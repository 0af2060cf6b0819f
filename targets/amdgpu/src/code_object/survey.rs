//! Counts the registers that a kernel's code uses.

use alloc::format;
use alloc::string::{String, ToString};

use isa_core::{Flow, Instruction, Program};

use super::inputs::Input;
use super::processor::{Family, Processor, Traits};
use super::{MAX_THREADS, Options, elf};

const FLAT_SCRATCH: u32 = 102;
const VCC: u32 = 106;

/// How many registers of each file a kernel needs.
pub(super) struct Registers {
    /// With those that hold `vcc`, `xnack_mask` and `flat_scratch`.
    pub(super) scalars: u32,
    pub(super) vectors: u32,
    pub(super) accumulators: u32,
    /// The largest block whose registers fit in a compute unit.
    pub(super) most_threads: u32,
}

/// What the code shows of one register file.
#[derive(Default)]
struct Use {
    named: u32,
    /// The first instruction that may use more than it names, and its offset.
    unsure: Option<(&'static str, usize)>,
}

impl Use {
    fn count(&self, file: &str, given: Option<u32>, most: u32) -> Result<u32, String> {
        match (given, self.unsure) {
            (Some(given), _) if given > most => Err(format!("the target has {most} {file} registers, not {given}")),
            (Some(given), _) if given < self.named => {
                Err(format!("the code needs {} {file} registers, not {given}", self.named))
            }
            (Some(given), _) => Ok(given),
            (None, Some((mnemonic, offset))) => Err(format!(
                "`{mnemonic}` at offset {offset:#x} does not show which registers it uses, \
                 so `{file}_registers` must be given"
            )),
            (None, None) => Ok(self.named),
        }
    }
}

#[derive(Default)]
struct Survey {
    scalars: Use,
    vectors: Use,
    accumulators: Use,
    vcc: bool,
    flat_scratch: bool,
}

impl Survey {
    fn note<T: Processor>(&mut self, offset: usize, instruction: &Instruction<T>) {
        let here = || (instruction.mnemonic(), offset);
        for access in instruction.accesses() {
            let index = access.registers.index();
            let count = access.registers.count();
            let file = match access.registers.file() {
                "Sgpr" => &mut self.scalars,
                "Vgpr" => &mut self.vectors,
                "Agpr" => &mut self.accumulators,
                _ => continue,
            };
            if !access.count_is_known {
                file.unsure.get_or_insert_with(here);
            }
            if access.registers.is_numbered() {
                file.named = file.named.max(index + count);
            } else {
                self.vcc |= index & !1 == VCC;
                self.flat_scratch |= index & !1 == FLAT_SCRATCH;
            }
        }
        let calls_elsewhere = instruction.flow() == Flow::Call && instruction.targets().next().is_none();
        if calls_elsewhere {
            self.scalars.unsure.get_or_insert_with(here);
            (self.vcc, self.flat_scratch) = (true, true);
        }
        if calls_elsewhere || T::starts_indexing(instruction) {
            self.vectors.unsure.get_or_insert_with(here);
            if T::TRAITS.family == Family::Cdna3 {
                self.accumulators.unsure.get_or_insert_with(here);
            }
        }
    }

    /// The named scalar registers lie in a fixed order above the numbered ones, so the farthest one counts.
    fn named_scalars(&self, traits: &Traits) -> u32 {
        match traits.family {
            Family::Cdna3 => 6,
            Family::Gcn if self.flat_scratch => 6,
            Family::Gcn if traits.has_xnack => 4,
            _ => 2 * u32::from(self.vcc),
        }
    }
}

impl Registers {
    pub(super) fn of<T: Processor>(program: &Program<T>, options: &Options) -> Result<Self, String> {
        let family = T::TRAITS.family;
        let mut survey = Survey::default();
        survey.scalars.named = options.inputs().scalars_before(Input::ThreadX);
        survey.vectors.named = 1 + if family == Family::Gcn { options.inputs().last_axis() } else { 0 };
        survey.flat_scratch = options.inputs().has(Input::FlatScratchInit);
        let mut falls_through = true;
        for decoded in program.instructions() {
            let (offset, instruction) = decoded.map_err(|error| error.to_string())?;
            survey.note(offset, &instruction);
            if *instruction.bytes() != *T::PADDING && *instruction.bytes() != elf::filler(family) {
                falls_through = !matches!(instruction.flow(), Flow::Jump | Flow::Return | Flow::End);
            }
        }
        if falls_through {
            return Err("the code must end with `s_endpgm` or a jump".into());
        }
        let most_scalars = if family == Family::Rdna4 { 106 } else { 102 };
        let most_accumulators = if family == Family::Cdna3 { 256 } else { 0 };
        let mut registers = Self {
            scalars: survey.scalars.count("scalar", options.scalars, most_scalars)? + survey.named_scalars(&T::TRAITS),
            vectors: survey.vectors.count("vector", options.vectors, 256)?,
            accumulators: survey.accumulators.count("accumulator", options.accumulators, most_accumulators)?,
            most_threads: options.threads(),
        };
        let fitting = registers.fitting_threads(&T::TRAITS);
        if options.block_size.is_some() && options.threads() > fitting {
            return Err(format!("with its vector registers, a block has at most {fitting} threads"));
        }
        registers.most_threads = registers.most_threads.min(fitting);
        Ok(registers)
    }

    /// The accumulators follow the vector registers in one file.
    pub(super) fn first_accumulator(&self) -> u32 {
        self.vectors.next_multiple_of(4)
    }

    pub(super) fn all_vectors(&self) -> u32 {
        if self.accumulators == 0 { self.vectors } else { self.first_accumulator() + self.accumulators }
    }

    /// A block's waves share the register files of four SIMDs.
    fn fitting_threads(&self, traits: &Traits) -> u32 {
        let (file, granule) = match traits.family {
            Family::Gcn => (256, 4),
            Family::Cdna3 => (512, 8),
            Family::Rdna4 => (1536 * 32 / traits.lanes, 24 * 32 / traits.lanes),
        };
        (file / self.all_vectors().next_multiple_of(granule) * 4 * traits.lanes).min(MAX_THREADS)
    }
}
