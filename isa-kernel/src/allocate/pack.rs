//! Finds each demand the lowest registers that are free for all its life.

use alloc::vec;
use alloc::vec::Vec;
use core::cmp::Reverse;
use core::ops::Range;

use super::demands::{Demand, limit};
use super::{BANKS, Banks, Machine, Plan};

/// The lives that one register has been given.
#[derive(Clone, Default)]
struct Track {
    /// Those of earlier groups, in order.
    taken: Vec<Range<usize>>,
    /// How many of them are over.
    passed: usize,
    /// Those of this group, in order.
    added: Vec<Range<usize>>,
}

impl Track {
    /// Within a group, each life that is asked about starts no sooner than the one before.
    fn is_free(&mut self, life: &Range<usize>) -> bool {
        if self.added.last().is_some_and(|last| last.end > life.start) {
            return false;
        }
        self.passed += self.taken[self.passed..].iter().take_while(|it| it.end <= life.start).count();
        self.taken.get(self.passed).is_none_or(|next| next.start >= life.end)
    }
}

/// The first register of each demand, or else the index of one that finds none.
///
/// Wide tuples go first, so that single registers fill their gaps. Where the tuples' own lives leave gaps that are
/// too short, the order of the code may do better.
pub(super) fn all<T: Machine>(plan: &Plan<T>, demands: &[Demand], banks: &mut Banks<'_, T>) -> Result<Vec<u32>, usize> {
    let mut firsts = vec![0; demands.len()];
    for pool in 0..T::POOLS.len() {
        let own =
            Vec::from_iter((0..demands.len()).filter(|&at| demands[at].pool == pool && demands[at].life.end != 0));
        let most = limit(plan, pool);
        let freedom = |at: usize| (at < plan.values.len(), demands[at].range.len() as u32 >= most);
        let size = T::POOLS[pool].count;
        pack(demands, banks, &own, size, |at| (freedom(at), Reverse(demands[at].count)), &mut firsts)
            .or_else(|failed| pack(demands, banks, &own, size, freedom, &mut firsts).map_err(|_| failed))?;
    }
    Ok(firsts)
}

/// Takes the groups in the order of their keys, and each in the order of the code.
fn pack<T: Machine, K: Ord>(
    demands: &[Demand],
    banks: &mut Banks<'_, T>,
    own: &[usize],
    size: u32,
    group: impl Fn(usize) -> K,
    firsts: &mut [u32],
) -> Result<(), usize> {
    let mut order = own.to_vec();
    order.sort_by_cached_key(|&at| (group(at), demands[at].life.start));
    let mut tracks = vec![Track::default(); size as usize];
    for members in order.chunk_by(|&a, &b| group(a) == group(b)) {
        for &at in members {
            let Demand { count, ref life, ref range, phases, .. } = demands[at];
            let registers = |first: u32| first as usize..(first + count) as usize;
            let mut candidates =
                (range.start..(range.end + 1).saturating_sub(count)).filter(|it| phases >> (it % 64) & 1 != 0);
            let mut is_refused = [false; BANKS as usize];
            let suits = |&first: &u32| {
                let is_refused = &mut is_refused[(first % BANKS) as usize];
                let is_free = !*is_refused && tracks[registers(first)].iter_mut().all(|track| track.is_free(life));
                *is_refused |= is_free && !banks.allows(at, first % BANKS);
                is_free && !*is_refused
            };
            let first = candidates.find(suits).ok_or(at)?;
            tracks[registers(first)].iter_mut().for_each(|track| track.added.push(life.clone()));
            firsts[at] = first;
        }
        for track in tracks.iter_mut() {
            if !track.added.is_empty() {
                track.taken.append(&mut track.added);
                track.taken.sort_by_key(|life| life.start);
            }
            track.passed = 0;
        }
    }
    Ok(())
}
