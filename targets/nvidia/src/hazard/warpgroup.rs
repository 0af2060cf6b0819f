//! A warpgroup's product may use a register only if a `WARPGROUP.ARRIVE` has come since anything else wrote it.

use isa_core::RegisterRange;
use isa_kernel::graph::{Exit, Join, Root};
use isa_kernel::hazard::{Hazard, Report, Transfer};

use super::summary::{File, Part, Summaries, register};
use crate::Processor;
use crate::Unit;

/// A bit for each register that has not been handed to the tensor cores.
#[derive(Clone, PartialEq)]
pub(super) struct Unannounced([u64; 4]);

impl Join for Unannounced {
    fn join(&mut self, other: &Self) -> bool {
        let joined = Self(core::array::from_fn(|word| self.0[word] | other.0[word]));
        core::mem::replace(self, joined) != *self
    }
}

pub(super) struct Arrivals<'a>(pub &'a Summaries);

impl<T: Processor> Transfer<T> for Arrivals<'_> {
    type State = Unannounced;

    fn start(&mut self, _: usize, _: Root) -> Unannounced {
        Unannounced([u64::MAX; 4])
    }

    fn step(&mut self, state: &mut Unannounced, at: usize, exit: Option<Exit>, report: &mut Report<T>) {
        let summary = self.0.of(at);
        let uses = self.0.uses(at).iter().filter(|it| it.part == Part::Both && it.span.file() == File::Registers);
        let place = |slot: u16| (usize::from(slot / 64), 1 << (slot % 64));
        match summary.unit {
            _ if exit == Some(Exit::Unknown) => state.0 = [u64::MAX; 4],
            Unit::WarpgroupArrive if summary.is_certain => state.0 = [0; 4],
            Unit::Gmma => {
                let is_unannounced = |slot: &u16| state.0[place(*slot).0] & place(*slot).1 != 0;
                if let Some(register) =
                    uses.flat_map(|used| used.span.slots()).find(is_unannounced).and_then(register::<T>)
                {
                    let problem =
                        &format_args!("uses `{register}` with no `WARPGROUP.ARRIVE` since it was last written");
                    report.hazard(Hazard { at, cause: None, register: Some(register), problem }, || None);
                    state.0 = [0; 4];
                }
            }
            _ => {
                let written = uses.filter(|used| used.is_write).flat_map(|used| used.span.slots());
                written.map(place).for_each(|(word, bit)| state.0[word] |= bit);
            }
        }
    }

    fn remembers(&self, _: &Unannounced, _: usize, _: Option<RegisterRange>) -> bool {
        false
    }
}
