//! Chooses a bank for each value of the instructions whose registers must lie in different ones.
//!
//! The encoder is asked whether a choice holds, so no rule is written twice. Neighbours are chosen one after the other,
//! and a dead end undoes one earlier choice. Packing may then move a value to any bank that its instructions allow.

use alloc::collections::{BTreeMap, BTreeSet, VecDeque};
use alloc::vec::Vec;

use isa_core::module::Error;

use super::demands::{Demand, phases};
use super::{BANKS, Machine, Plan, Site, Zone};

/// How many choices are drawn for one instruction before it is a dead end.
const DRAWS: usize = 48;

/// How often an instruction may be looked at, on average.
const EFFORT: usize = 32;

pub(super) struct Banks<'a, T: Machine> {
    plan: &'a Plan<T>,
    /// The instructions of each value that needs a bank.
    users: BTreeMap<usize, Vec<&'a Site<'a, T>>>,
    banks: BTreeMap<usize, u32>,
    /// The draws repeat from run to run.
    random: u64,
}

impl<'a, T: Machine> Banks<'a, T> {
    pub fn choose(plan: &'a Plan<T>, sites: &'a [Site<'a, T>], demands: &[Demand]) -> Result<Self, Error> {
        let sites = Vec::from_iter(sites.iter().filter(|it| it.pending.has_banks || T::has_banks(it.instruction)));
        let mut banks = Self { plan, users: BTreeMap::new(), banks: BTreeMap::new(), random: 1 };
        for &site in &sites {
            plan.zones(site.pending).iter().for_each(|zone| banks.users.entry(zone.value).or_default().push(site));
        }
        let mut effort = EFFORT * sites.len().max(EFFORT);
        let mut queued = BTreeSet::new();
        let mut queue = VecDeque::new();
        for start in sites {
            queue.extend(banks.open(start).first().map(|_| start));
            while let Some(site) = queue.pop_front() {
                let unsolved = "no choice of banks suits it and the instructions that share its registers; write its \
                                operations one by one";
                queued.remove(&site.index);
                let changed = banks.settle(site, demands, &mut effort).ok_or_else(|| site.error(unsolved))?;
                let others = changed.iter().flat_map(|value| &banks.users[value]);
                queue.extend(others.filter(|other| other.index != site.index && queued.insert(other.index)));
            }
        }
        Ok(banks)
    }

    /// Moves a value to a bank, if all its instructions still hold then.
    pub fn allows(&mut self, value: usize, bank: u32) -> bool {
        let Some(old) = self.banks.get(&value).copied().filter(|&old| old != bank) else { return true };
        self.banks.insert(value, bank);
        let holds = self.users[&value].iter().all(|site| self.holds(site));
        self.banks.insert(value, if holds { bank } else { old });
        holds
    }

    fn draw(&mut self, choices: usize) -> usize {
        self.random = self.random.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(1);
        (self.random >> 33) as usize % choices
    }

    /// Its values that have no bank yet.
    fn open(&self, site: &Site<'_, T>) -> Vec<usize> {
        let values = self.plan.zones(site.pending).iter().map(|zone| zone.value);
        values.filter(|value| !self.banks.contains_key(value)).collect()
    }

    fn holds(&self, site: &Site<'_, T>) -> bool {
        let zones = self.plan.zones(site.pending);
        let first = |own: &Zone| {
            let earlier = zones.iter().take_while(|zone| zone.value != own.value);
            let earlier = earlier.filter(|zone| zone.registers.shares_file(own.registers));
            let room = earlier.map(|zone| (zone.registers.count() + BANKS - 1).next_multiple_of(BANKS));
            room.sum::<u32>() + self.banks[&own.value]
        };
        site.renamed(self.plan, first).is_ok()
    }

    /// Makes one instruction hold, and returns the values that it has given a bank.
    fn settle(&mut self, site: &Site<'_, T>, demands: &[Demand], effort: &mut usize) -> Option<Vec<usize>> {
        let zones = self.plan.zones(site.pending);
        let mut open = self.open(site);
        let aligned =
            |value: usize| Vec::from_iter((0..BANKS).filter(|&it| demands[value].phases & phases(BANKS, it) != 0));
        loop {
            *effort = effort.checked_sub(1)?;
            for _ in 0..DRAWS.min(1 << (3 * open.len().min(2))) {
                for &value in &open {
                    let allowed = aligned(value);
                    let bank = allowed[self.draw(allowed.len())];
                    self.banks.insert(value, bank);
                }
                if self.holds(site) {
                    return Some(open);
                }
            }
            // Undoing one that is not to blame would only disturb its neighbours, so that is taken back.
            let undone = zones[self.draw(zones.len())].value;
            let old = self.banks[&undone];
            let cure = aligned(undone).into_iter().find(|&bank| {
                self.banks.insert(undone, bank);
                self.holds(site)
            });
            let is_kept = cure.is_some() || self.draw(8) == 0;
            if is_kept && !open.contains(&undone) {
                open.push(undone);
            }
            match cure {
                Some(_) => return Some(open),
                None => self.banks.insert(undone, old),
            };
        }
    }
}
