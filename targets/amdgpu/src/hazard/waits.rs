//! Reads what a wait waits for, and makes the waits that cure a need.

use alloc::vec::Vec;

use isa_core::Instruction;
use isa_kernel::graph::{Change, Graph};

use super::facts::{Counts, Wait};
use super::summary::Summary;
use crate::Class;
use crate::code_object::Processor;

/// So many waits in front of an instruction are looked at for one that can be tightened.
const NEARBY: usize = 8;

fn form<T: Processor>(instruction: &Instruction<T>) -> Option<&'static Wait<T>> {
    let opcode = instruction.opcode();
    T::FACTS.waits.iter().find(|wait| wait.opcode == opcode)
}

/// A count above its counter's largest may be cut to its low bits or not, and so is taken for no wait.
pub fn counts<T: Processor>(wait: &Instruction<T>) -> Counts {
    form(wait).and_then(|form| (form.read)(wait)).unwrap_or(Counts::NO_WAIT)
}

/// Takes as much from `need` as one wait can, which must also wait for all that `old` does.
fn take<T: Processor>(need: &mut Counts, old: Option<Instruction<T>>) -> Option<Instruction<T>> {
    let mut given = T::FACTS.chip.most;
    let mut kept = &[][..];
    if let Some(old) = old {
        let counts = counts(&old);
        kept = form(&old).filter(|form| form.build.is_some())?.counters;
        kept.iter().all(|&counter| counts[counter] <= given[counter]).then_some(())?;
        kept.iter().for_each(|&counter| given[counter] = counts[counter]);
    }
    let covered = |form: &&Wait<T>| form.counters.iter().filter(|&&counter| need[counter] != Counts::ANY).count();
    let forms = T::FACTS.waits.iter().filter(|form| kept.iter().all(|old| form.counters.contains(old)));
    let form = forms.rev().max_by_key(covered).filter(|form| covered(form) != 0)?;
    for &counter in form.counters {
        given.limit(counter, core::mem::replace(&mut need[counter], Counts::ANY));
    }
    form.build?(&given).ok()
}

/// The changes after which the instruction at `index` starts only with counts as low as `need`.
pub fn cure<T: Processor>(graph: &Graph<'_, T>, summary: &Summary, index: usize, mut need: Counts) -> Vec<Change<T>> {
    let start = graph.blocks()[graph.block_of(index)].range.start;
    let is_idle = |&at: &usize| {
        matches!(summary.steps[at].class, Some(Class::Wait | Class::Delay)) && !summary.steps[at + 1].is_entry
    };
    let nearby = (start..index).rev().take(NEARBY).take_while(is_idle);
    let tighten = |at: usize| Some(Change::Replace(at, take(&mut need, Some(graph.instruction(at)))?));
    let mut changes = Vec::from_iter(nearby.filter_map(tighten));
    changes.extend(core::iter::from_fn(|| Some(Change::Insert(index, take(&mut need, None)?))));
    changes
}
