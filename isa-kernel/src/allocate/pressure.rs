//! Says where the registers run out, and what has them.

use alloc::format;
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;
use core::cmp::Reverse;

use isa_core::module::Error;

use super::demands::{Demand, limit};
use super::{Machine, Outline, Plan, Site, Zone};

/// How many of the live values are named.
const MAX_NAMED: usize = 16;

/// `failed` has found no registers.
pub(super) fn error<T: Machine>(
    plan: &Plan<T>,
    outline: &Outline<'_, T>,
    sites: &[Site<'_, T>],
    demands: &[Demand],
    failed: usize,
) -> Error {
    let Demand { pool, ref life, ref range, .. } = demands[failed];
    let own = || demands.iter().enumerate().filter(|(_, demand)| demand.pool == pool && demand.life.end != 0);
    let end = 2 * outline.len();
    let mut changes = vec![0_i64; end + 1];
    for (_, demand) in own() {
        changes[demand.life.start] += i64::from(demand.count);
        changes[demand.life.end.min(end)] -= i64::from(demand.count);
    }
    (1..end).for_each(|time| changes[time] += changes[time - 1]);
    let peak = |times: core::ops::Range<usize>| times.max_by_key(|&time| (changes[time], Reverse(time))).unwrap_or(0);
    let most = limit(plan, pool);
    let is_over = changes[peak(0..end)] > most.into();
    let time = if is_over { peak(0..end) } else { peak(life.start..life.end.min(end)) };

    let mut live = Vec::from_iter(own().filter(|(_, demand)| demand.life.contains(&time)));
    live.sort_by_key(|(_, demand)| Reverse(demand.count));
    let file = T::POOLS[pool].file;
    let name = |number: usize| match plan.values.get(number) {
        Some(value) => format!("{} from {}", value.registers, value.made_at),
        None => format!("{}", Zone::moved(file, demands[number].range.start)),
    };
    let mut names = Vec::from_iter(live.iter().take(MAX_NAMED).map(|(number, _)| name(*number)));
    names.extend((live.len() > MAX_NAMED).then(|| format!("{} more", live.len() - MAX_NAMED)));
    let why = match is_over {
        true => String::new(),
        false => format!(", and leave no room for {} from {} to {}", name(failed), range.start, range.end.max(1) - 1),
    };
    let problem = format!("{} `{}` of at most {most} are live{why}: {}", changes[time], file.file(), names.join(", "));
    match sites.binary_search_by_key(&(time / 2), |site| site.index) {
        Ok(at) => sites[at].error(problem),
        Err(_) => Error::new(format!("at {:#x}: {problem}", outline.offset(time / 2))),
    }
}
