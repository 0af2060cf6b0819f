//! What each value needs: its life, and the numbers that suit all its instructions.
//!
//! A write with some lanes off does not end the old value's life, and both arms of a divergent `if` run. So a value
//! lives from its first use to its last, and around every loop that it crosses or that may carry it to the next turn.

use alloc::format;
use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use isa_core::module::Error;
use isa_core::{Access, Extent, Named, RegisterRange, Role};

use super::machine::pool_of;
use super::{Machine, Outline, Plan, Site, Value, Zone};

/// The registers that one value or one numbered register needs.
#[derive(Clone)]
pub(super) struct Demand {
    pub pool: usize,
    pub count: u32,
    /// In halves of instructions: each reads in its first half, and writes in its second. It is empty if unused.
    pub life: Range<usize>,
    /// What it must lie among.
    pub range: Range<u32>,
    /// A bit for each number modulo 64 at which it may start.
    pub phases: u64,
}

/// The numbers modulo 64 that leave this remainder.
pub(super) fn phases(modulus: u32, remainder: u32) -> u64 {
    let modulus = modulus.clamp(1, 64);
    (u64::MAX / (u64::MAX >> (64 - modulus))) << (remainder % modulus)
}

/// What has been seen of one register of a value.
#[derive(Clone, Copy, Default)]
struct Unit {
    is_written: bool,
    /// Up to this instruction, every thread has written all of it since the start of its loop's turn.
    fresh_until: usize,
    /// The first instruction that has read it before any write.
    early_read: Option<usize>,
}

struct Survey<'a, 'm, T: Machine> {
    outline: &'a Outline<'m, T>,
    /// The values' come first, and then one for each register of each pool.
    demands: Vec<Demand>,
    /// For each demand, where its units start, and the least `fresh_until` that a read of it has met.
    seen: Vec<(usize, usize)>,
    units: Vec<Unit>,
    /// For each pool, the index of its first register's demand.
    numbered: Vec<usize>,
}

pub(super) fn of<T: Machine>(
    outline: &Outline<'_, T>,
    plan: &Plan<T>,
    sites: &[Site<'_, T>],
    lent: Option<RegisterRange>,
) -> Result<Vec<Demand>, Error> {
    let mut survey = Survey::new(outline, plan)?;
    let mut later = sites.iter().peekable();
    for index in 0..outline.len() {
        survey.instruction(plan, index, later.next_if(|site| site.index == index))?;
    }
    let site_at = |index: usize| &sites[sites.partition_point(|site| site.index < index)];
    for (number, value) in plan.values.iter().enumerate() {
        if let Some((offset, index)) = survey.unwritten(number) {
            let part = value.registers.__at((offset as u16, value.registers.__place().1), 1);
            return Err(
                site_at(index).error(format!("it reads {part}, made at {}, before anything writes it", value.made_at))
            );
        }
    }
    (0..survey.demands.len()).for_each(|number| survey.extend(number, number >= plan.values.len()));
    for (value, demand) in plan.values.iter().zip(&survey.demands) {
        check(outline, value, demand)?;
    }
    for registers in plan.reserved.iter().copied().chain(lent).filter(|registers| !registers.is_virtual()) {
        survey.numbered(registers).for_each(|number| survey.demands[number].life = 0..usize::MAX);
    }
    Ok(survey.demands)
}

fn check<T: Machine>(outline: &Outline<'_, T>, value: &Value, demand: &Demand) -> Result<(), Error> {
    let Value { registers, made_at } = value;
    let call = outline.calls.get(outline.calls.partition_point(|&call| 2 * call < demand.life.start));
    let why = match call.filter(|&&call| 2 * call + 1 < demand.life.end) {
        Some(&call) => format!(
            "lives across the call at {:#x}, and the callee may change any register; keep it in a numbered one",
            outline.offset(call)
        ),
        None if demand.phases == 0 => "has parts that cannot all be aligned".into(),
        None => return Ok(()),
    };
    Err(Error::new(format!("{registers}, made at {made_at}, {why}")))
}

impl<'a, 'm, T: Machine> Survey<'a, 'm, T> {
    fn new(outline: &'a Outline<'m, T>, plan: &Plan<T>) -> Result<Self, Error> {
        let mut demands = Vec::new();
        for Value { registers, made_at } in &plan.values {
            let pool = pool_of::<T>(*registers).ok_or_else(|| {
                Error::new(format!("{} has no `{}` to allocate for {made_at}", T::NAME, registers.file()))
            })?;
            let range = 0..limit(plan, pool);
            demands.push(Demand { pool, count: registers.count(), life: 0..0, range, phases: u64::MAX });
        }
        let mut numbered = Vec::new();
        for (pool, it) in T::POOLS.iter().enumerate() {
            numbered.push(demands.len());
            demands.extend((0..it.count).map(|at| Demand {
                pool,
                count: 1,
                life: 0..0,
                range: at..at + 1,
                phases: u64::MAX,
            }));
        }
        let mut units = 0;
        let seen = Vec::from_iter(demands.iter().map(|demand| {
            units += demand.count as usize;
            (units - demand.count as usize, usize::MAX)
        }));
        Ok(Self { outline, demands, seen, units: vec![Unit::default(); units], numbered })
    }

    /// The demands of some numbered registers.
    fn numbered(&self, registers: RegisterRange) -> Range<usize> {
        pool_of::<T>(registers).map_or(0..0, |pool| {
            let at = |number: u32| self.numbered[pool] + number.min(T::POOLS[pool].count) as usize;
            at(registers.index())..at(registers.index() + registers.count())
        })
    }

    fn instruction(&mut self, plan: &Plan<T>, index: usize, site: Option<&Site<'_, T>>) -> Result<(), Error> {
        let instruction = self.outline.instruction(index);
        let is_early = T::clobbers_early(instruction, self.outline.accesses(index));
        let zones = site.map_or(&[][..], |site| plan.zones(site.pending));
        let accesses = self.outline.accesses(index).iter().filter(|access| access.registers.is_numbered());
        let reads = accesses.clone().filter(|access| access.role != Role::Write);
        for access in reads.chain(accesses.filter(|access| access.role == Role::Write)) {
            let Access { registers, from, .. } = *access;
            let named = registers.index() - u32::from(from);
            let own = |zone: &Zone| Some((zone.value, zone.offset(registers, named).filter(|_| !access.implicit)?));
            let Some(((value, offset), site)) = zones.iter().find_map(own).zip(site) else {
                self.check_numbered(plan, index, access)?;
                self.numbered(registers).for_each(|number| self.touch(number, 0..1, index, access, is_early));
                continue;
            };
            let demand = &mut self.demands[value];
            let start = offset + u32::from(from);
            let end = if access.count_is_known { start + registers.count() } else { demand.count };
            if start >= end || end > demand.count {
                let Value { registers, made_at } = plan.values[value];
                return Err(site.error(format!("it reaches past the end of {registers}, made at {made_at}")));
            }
            let alignment = u32::from(access.alignment);
            demand.phases &= phases(alignment, alignment - offset % alignment);
            if let Some(range) = T::confines(instruction, access) {
                demand.range.start = demand.range.start.max(range.start.saturating_sub(start));
                demand.range.end = demand.range.end.min(range.end + demand.count - end);
            }
            self.touch(value, start..end, index, access, is_early);
        }
        Ok(())
    }

    fn check_numbered(&self, plan: &Plan<T>, index: usize, access: &Access) -> Result<(), Error> {
        let registers = access.registers;
        let budget = plan.budgets.iter().find(|(file, _)| file.shares_file(registers));
        let is_mixed = || plan.values.iter().any(|value| value.registers.shares_file(registers));
        let why = match budget {
            Some((_, count)) if registers.index() + registers.count() > *count => {
                format!("has {registers}, which is past the budget of {count}")
            }
            _ if !access.count_is_known && is_mixed() => {
                format!("may use any number of registers from {registers}, so give it a virtual tuple, or use none")
            }
            _ => return Ok(()),
        };
        let name = self.outline.instruction(index).opcode().name();
        Err(Error::new(format!("`{name}` at {:#x} {why}", self.outline.offset(index))))
    }

    fn touch(&mut self, number: usize, units: Range<u32>, index: usize, access: &Access, is_early: bool) {
        let is_written = access.role != Role::Read;
        let start = 2 * index + usize::from(access.role == Role::Write && !is_early);
        let end = 2 * index + 1 + usize::from(is_written);
        let life = &mut self.demands[number].life;
        *life = if life.end == 0 { start..end } else { life.start.min(start)..life.end.max(end) };
        let (first, least_fresh) = &mut self.seen[number];
        for (at, unit) in self.units[*first + units.start as usize..*first + units.end as usize].iter_mut().enumerate()
        {
            // Where the bits hold no count, only the first register is sure to be used.
            let is_sure = access.count_is_known || at == 0;
            if access.role == Role::Write && is_sure {
                unit.fresh_until = unit.fresh_until.max(self.outline.reach(index));
            } else {
                *least_fresh = unit.fresh_until.min(*least_fresh);
            }
            let needs_value = access.role != Role::Write && access.extent == Extent::Whole && access.count_is_known;
            if needs_value && !unit.is_written {
                unit.early_read.get_or_insert(index);
            }
            // A later turn of a loop may read what an earlier one has written, if the first can go past the read.
            if is_written && !core::mem::replace(&mut unit.is_written, true) {
                let repeats = |read: usize| self.outline.outermost(read, |_| true).is_some_and(|it| it.end > index);
                unit.early_read.take_if(|read| self.outline.reach(*read) <= index && repeats(*read));
            }
        }
    }

    /// The first register of a value that is read where nothing can have written it, and the instruction that does so.
    fn unwritten(&self, number: usize) -> Option<(usize, usize)> {
        let units = &self.units[self.seen[number].0..][..self.demands[number].count as usize];
        units.iter().enumerate().find_map(|(offset, unit)| Some((offset, unit.early_read?)))
    }

    /// Extends a life from its uses to wherever its registers must stay as they are.
    fn extend(&mut self, number: usize, is_numbered: bool) {
        let outline = self.outline;
        let demand = &mut self.demands[number];
        let life = &mut demand.life;
        if life.end == 0 {
            return;
        }
        let cover = |life: &mut Range<usize>, stretch: Option<Range<usize>>| {
            stretch.into_iter().for_each(|it| *life = life.start.min(2 * it.start)..life.end.max(2 * it.end));
        };
        let ends = |life: &Range<usize>| [life.start / 2, (life.end - 1) / 2];
        if T::POOLS[demand.pool].is_shared {
            ends(life).into_iter().for_each(|index| cover(life, outline.fork(index)));
        }
        let [first, last] = ends(life);
        cover(life, outline.outermost(first, |it| it.end <= last));
        cover(life, outline.outermost(last, |it| it.start > first));
        if self.seen[number].1 <= ends(life)[1] {
            [first, last].into_iter().for_each(|index| cover(life, outline.outermost(index, |_| true)));
            // It may be one of the kernel's inputs.
            life.start = if is_numbered { 0 } else { life.start };
        }
        if is_numbered && outline.is_open {
            *life = 0..usize::MAX;
        }
    }
}

/// How many registers of a pool may be used.
pub(super) fn limit<T: Machine>(plan: &Plan<T>, pool: usize) -> u32 {
    let pool = T::POOLS[pool];
    let budget = plan.budgets.iter().find(|(file, _)| file.shares_file(pool.file));
    budget.map_or(pool.usual, |(_, count)| pool.count.min(*count))
}
