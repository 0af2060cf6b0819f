//! The least cycles that code leaves between two uses of a register, by the units of the two.

use std::collections::HashMap;

use isa_core::module::Module;
use isa_core::{Flow, Instruction, Role};
use isa_nvidia::{Processor, Unit, property};

use super::control::{Code, word};

/// No fixed latency is as long.
const HORIZON: u32 = 40;

/// Two uses of one register.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pair {
    /// The type of the register.
    pub file: &'static str,
    /// Whether the earlier and the later use write.
    pub writes: [bool; 2],
    /// Their units.
    pub units: [Unit; 2],
    /// Whether a scoreboard of the earlier one is waited for in between.
    pub is_waited: bool,
}

/// What was seen of a pair.
#[derive(Clone, Debug)]
pub struct Least {
    /// The least sum of the stalls.
    pub cycles: u32,
    /// The opcodes of neighbours that are so close, and have no other reason for their stall.
    neighbours: Vec<[u16; 2]>,
    /// The closest two.
    pub example: String,
}

/// The pairs of some functions.
#[derive(Debug, Default)]
pub struct Distances {
    /// Each that was seen.
    pub pairs: HashMap<Pair, Least>,
    /// The least stall between neighbours of two opcodes, whatever their registers. That is for the pipelines' sake.
    pace: HashMap<[u16; 2], u32>,
}

/// The use of one register by the instruction at an index.
#[derive(Clone, Copy)]
struct Use {
    index: usize,
    unit: Unit,
    is_write: bool,
}

fn opcode<T: Processor>(instruction: &Instruction<T>) -> u16 {
    word(instruction) as u16 & 0x1ff
}

fn unit_of<T: Processor>(instruction: &Instruction<T>) -> Unit {
    instruction.property(property::UNIT).unwrap()
}

fn uses<T: Processor>(index: usize, instruction: &Instruction<T>) -> Vec<((&'static str, u32), Use)> {
    let own = unit_of(instruction);
    let mut all = Vec::new();
    // A mask says which predicates `P2R` and its like mean.
    for access in instruction.accesses().into_iter().filter(|access| !access.is_of(T::FIELDS.predicates)) {
        let is_write = access.role != Role::Read;
        let registers = access.registers;
        let is_wide = own == Unit::Wide && registers.count() == 2;
        for at in 0..registers.count() {
            let unit = match (is_wide, is_write, at) {
                _ if access.is_of(T::FIELDS.guard) => Unit::Guard,
                (true, true, 0) => Unit::WideLowResult,
                (true, false, _) if registers.file() == "Reg" => [Unit::Fma, Unit::WideHighAddend][at as usize],
                _ => own,
            };
            all.push(((registers.file(), registers.index() + at), Use { index, unit, is_write }));
        }
    }
    all
}

/// Whether one runs under `@P0` and the other under `@!P0`.
fn exclude<T: Processor>(first: &Instruction<T>, second: &Instruction<T>) -> bool {
    let [first, second] = [first, second].map(|it| it.bits_of(&[T::FIELDS.guard]).unwrap());
    first ^ second == 0b1000
}

impl Distances {
    /// Adds the pairs of all straight code in a module.
    pub fn add_module<T: Processor>(&mut self, module: &Module) {
        for section in module.sections.iter().filter(|section| section.is_code()) {
            self.add::<T>(&Vec::from_iter(Instruction::decode_all(&section.bytes).map(|decoded| decoded.unwrap().1)));
        }
    }

    fn add<T: Processor>(&mut self, code: &[Instruction<T>]) {
        let controls = Vec::from_iter(code.iter().map(Code::of));
        let mut times = Vec::new();
        let mut now = 0;
        let mut recent = HashMap::<_, Vec<Use>>::new();
        for (index, instruction) in code.iter().enumerate() {
            times.push(now);
            let uses = uses(index, instruction);
            let mut found = Vec::new();
            for (register, later) in &uses {
                let all = recent.entry(*register).or_default();
                all.retain(|earlier| now - times[earlier.index] < HORIZON);
                for earlier in all.iter().filter(|earlier| earlier.is_write || later.is_write) {
                    let sets = controls[earlier.index].sets;
                    let is_waited = controls[earlier.index + 1..=index].iter().any(|it| it.waits & sets != 0);
                    let (writes, units) = ([earlier.is_write, later.is_write], [earlier.unit, later.unit]);
                    found.push((Pair { file: register.0, writes, units, is_waited }, earlier.index));
                }
            }
            let is_unguarded = |pair: &Pair| pair.units[1] == Unit::Guard || !instruction.is_predicated();
            let reads_last = found.iter().any(|(pair, earlier)| earlier + 1 == index && !pair.writes[1]);
            for (pair, earlier) in found.into_iter().filter(|(_, earlier)| !exclude(&code[*earlier], instruction)) {
                let is_telling = earlier + 1 == index && !(pair.writes[1] && reads_last) && is_unguarded(&pair);
                self.note(pair, now - times[earlier], [&code[earlier], instruction], is_telling);
            }
            for (register, _) in uses.iter().filter(|(_, it)| it.is_write && !instruction.is_predicated()) {
                recent.remove(register);
            }
            uses.into_iter().for_each(|(register, it)| recent.entry(register).or_default().push(it));
            let goes_on = matches!(instruction.flow(), Flow::Next | Flow::Branch) && controls[index].stall != 0;
            let stall = if goes_on { controls[index].stall } else { HORIZON };
            now += stall;
            if let Some(next) = code.get(index + 1) {
                let pace = self.pace.entry([instruction, next].map(opcode)).or_insert(stall);
                *pace = stall.min(*pace);
            }
        }
    }

    fn note<T: Processor>(&mut self, pair: Pair, cycles: u32, both: [&Instruction<T>; 2], is_telling: bool) {
        let unseen = Least { cycles: HORIZON, neighbours: Vec::new(), example: String::new() };
        let least = self.pairs.entry(pair).or_insert(unseen);
        if cycles < least.cycles {
            *least = Least { cycles, neighbours: Vec::new(), example: format!("{:#}; {:#}", both[0], both[1]) };
        }
        let opcodes = both.map(opcode);
        if is_telling && cycles == least.cycles && !least.neighbours.contains(&opcodes) {
            least.neighbours.push(opcodes);
        }
    }

    /// Whether a distance was chosen for the sake of its pair. Before a write, the pipelines may be the reason,
    /// and a wait does all that is needed, except in the units that have a scoreboard and a latency.
    pub fn is_meant(&self, pair: &Pair, least: &Least) -> bool {
        let needs_stall = !pair.is_waited || matches!(pair.units[0], Unit::Double | Unit::Carryless | Unit::SlowMma);
        needs_stall && least.neighbours.iter().any(|opcodes| !pair.writes[1] || least.cycles > self.pace[opcodes])
    }
}
