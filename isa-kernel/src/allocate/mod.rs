//! Gives virtual registers their numbers.
//!
//! The code is already encoded, with stand-ins. Each value gets one stretch of it as its life, then a place among the
//! registers that no other life has there, and each instruction is renamed. Nothing is spilled or copied.

mod banks;
mod demands;
mod machine;
mod outline;
mod pack;
mod pressure;

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::vec::Vec;
use core::ops::Range;
use core::panic::Location;

use isa_core::__private::Virtual;
use isa_core::module::{Error, Module, Piece};
use isa_core::{BuildError, Instruction, Named, Position, Program, RegisterRange};

use self::banks::Banks;
use self::demands::Demand;
pub use self::machine::{Machine, Pool, Usage};
use self::outline::Outline;
use crate::hazard;

/// Where the numbers of an instruction's registers must differ, they do so modulo this.
pub(crate) const BANKS: u32 = 4;

/// A virtual register or tuple.
#[derive(Debug)]
pub(crate) struct Value {
    pub registers: RegisterRange,
    pub made_at: &'static Location<'static>,
}

/// The registers that stand in for a value in one instruction.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Zone {
    pub value: usize,
    pub registers: RegisterRange,
}

impl Zone {
    /// As many registers of the same file, from this number.
    pub fn moved(registers: RegisterRange, first: u32) -> RegisterRange {
        registers.__at((first.min(u16::MAX.into()) as u16, Virtual::NONE), registers.count() as u8)
    }

    /// How far into it the register of this number and file is.
    fn offset(&self, file: RegisterRange, number: u32) -> Option<u32> {
        let offset = number.checked_sub(self.registers.index()).filter(|&offset| offset < self.registers.count());
        offset.filter(|_| file.shares_file(self.registers))
    }
}

/// An instruction that has stand-ins.
#[derive(Debug)]
pub(crate) struct Pending<T: Machine> {
    pub position: Position,
    pub instruction: Instruction<T>,
    /// Among those of the plan.
    pub zones: Range<usize>,
    pub is_forced: bool,
    /// Whether the first stand-ins were refused.
    pub has_banks: bool,
    pub pushed_at: &'static Location<'static>,
}

/// What a function has been told beside its code.
#[derive(Debug)]
pub(crate) struct Plan<T: Machine> {
    pub values: Vec<Value>,
    pub pending: Vec<Pending<T>>,
    pub zones: Vec<Zone>,
    pub budgets: Vec<(RegisterRange, u32)>,
    pub reserved: Vec<RegisterRange>,
    pub masks: Vec<[Position; 2]>,
}

impl<T: Machine> Plan<T> {
    pub fn new() -> Self {
        let (values, pending, zones, budgets, reserved, masks) = Default::default();
        Self { values, pending, zones, budgets, reserved, masks }
    }

    fn zones(&self, pending: &Pending<T>) -> &[Zone] {
        &self.zones[pending.zones.clone()]
    }

    /// `instruction` has the stand-ins of `pending`, and `first` gives the number at which each zone's value starts.
    fn renamed(
        &self,
        pending: &Pending<T>,
        instruction: Instruction<T>,
        first: impl Fn(&Zone) -> u32,
    ) -> Result<Instruction<T>, BuildError> {
        instruction.rename(|registers| {
            let moved = |zone: &Zone| zone.offset(registers, registers.index()).map(|offset| first(zone) + offset);
            self.zones(pending).iter().find_map(moved).map_or(registers, |first| Zone::moved(registers, first))
        })
    }
}

/// A pending instruction, as the finished code has it.
struct Site<'p, T: Machine> {
    pending: &'p Pending<T>,
    /// Its index in the outline.
    index: usize,
    offset: usize,
    instruction: Instruction<T>,
    /// Whether it must keep its encoding, as one does whose bits wait for a label.
    is_rigid: bool,
}

impl<T: Machine> Site<'_, T> {
    fn error(&self, problem: impl core::fmt::Display) -> Error {
        Error::new(format!("`{}` at {}: {problem}", self.instruction.opcode().name(), self.pending.pushed_at))
    }

    fn renamed(&self, plan: &Plan<T>, first: impl Fn(&Zone) -> u32) -> Result<Instruction<T>, BuildError> {
        let renamed = plan.renamed(self.pending, self.instruction, first)?;
        let is_alike = (renamed.encoding(), renamed.size()) == (self.instruction.encoding(), self.instruction.size());
        match (self.is_rigid, is_alike) {
            (true, false) => Err(BuildError::message("its encoding does not reach these registers")),
            (true, true) => Ok(renamed),
            (false, _) => Ok(renamed.compact_if_possible()),
        }
    }
}

pub(crate) fn allocate<T: Machine>(program: Program<T>, plan: &Plan<T>) -> Result<Program<T>, Error> {
    if plan.pending.is_empty() && plan.budgets.is_empty() {
        return Ok(program);
    }
    let outline = Outline::of(&program, plan);
    let sites = plan.pending.iter().map(|pending| site(&program, &outline, pending));
    let sites = sites.collect::<Result<Vec<_>, _>>()?;
    let mut demands = demands::of(&outline, plan, &sites, program.far_jump().map(|it| it.registers()))?;
    let mut banks = Banks::choose(plan, &sites, &demands)?;
    let mut pieces = |demands: &[Demand]| {
        let firsts = pack::all(plan, demands, &mut banks)
            .map_err(|failed| pressure::error(plan, &outline, &sites, demands, failed))?;
        let piece = |site: &Site<'_, T>| {
            let renamed = site.renamed(plan, |zone| firsts[zone.value]).map_err(|error| site.error(error))?;
            let range = site.offset..site.offset + site.instruction.size();
            Ok(Piece { range, bytes: renamed.bytes().to_vec(), ..Piece::default() })
        };
        Ok::<_, Error>(sites.iter().map(piece).collect::<Result<Vec<_>, Error>>())
    };
    // Few operands reach only a part of their file, so those are looked for only once one has missed.
    let pieces = pieces(&demands)?.or_else(|_| {
        sites.iter().for_each(|site| keep_in_reach(plan, site, &mut demands));
        pieces(&demands)?
    })?;
    drop(outline);
    program.rewritten(|module: &mut Module, far_jump| hazard::apply(module, BTreeMap::from([(0, pieces)]), far_jump))
}

fn site<'p, T: Machine>(
    program: &Program<T>,
    outline: &Outline<'_, T>,
    pending: &'p Pending<T>,
) -> Result<Site<'p, T>, Error> {
    let offset = program.offset_at(pending.position).unwrap_or(usize::MAX);
    let named = |instruction: Instruction<T>| {
        let mut all = Vec::new();
        let _ = instruction.rename(|registers| {
            all.push(registers);
            registers
        });
        all
    };
    let is_same = |now: Instruction<T>| now == pending.instruction || named(now) == named(pending.instruction);
    let Some(index) = outline.index_at(offset).filter(|&index| is_same(outline.instruction(index))) else {
        let why = "has virtual registers, so its registers cannot be patched, nor a far jump replace it";
        return Err(Error::new(format!("`{}` at {} {why}", pending.instruction.opcode().name(), pending.pushed_at)));
    };
    let instruction = outline.instruction(index);
    let has_address =
        !program.module().sections[0].fixups_at(offset).is_empty() || instruction.addresses().count() != 0;
    Ok(Site { pending, index, offset, instruction, is_rigid: pending.is_forced || has_address })
}

/// Lowers the end of each value's range to what this instruction can name.
fn keep_in_reach<T: Machine>(plan: &Plan<T>, site: &Site<'_, T>, demands: &mut [Demand]) {
    // In such steps a value keeps its stand-in's alignment and bank.
    const STEP: u32 = 8;
    for own in plan.zones(site.pending) {
        let demand = &mut demands[own.value];
        let first = |steps: u32| own.registers.index() + steps * STEP;
        let fits = |steps: u32| {
            site.renamed(plan, |zone| if zone.value == own.value { first(steps) } else { zone.registers.index() })
                .is_ok()
        };
        let most = demand.range.end.saturating_sub(first(0) + demand.count) / STEP;
        if !fits(most) {
            let steps = Vec::from_iter(0..most).partition_point(|&steps| fits(steps)) as u32;
            let end = first(steps.saturating_sub(1)) + demand.count;
            demand.range.end = demand.range.end.min(end.next_multiple_of(STEP));
        }
    }
}
