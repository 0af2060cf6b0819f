//! With XNACK, a page fault replays a whole run of scalar or of vector memory instructions, from its first.

use alloc::vec::Vec;

use isa_kernel::graph::{Change, Graph};
use isa_kernel::hazard::{Hazard, Report};

use super::summary::Summary;
use super::tags::{READS, SMEM, STORES, VMEM, WRITES};
use super::uses::REGISTERS;
use crate::code_object::Processor;

/// The instructions of a run so far.
struct Run {
    start: usize,
    /// The last that writes a register.
    load: Option<usize>,
    /// One that writes what it reads itself, which is safe only alone.
    overwrites: Option<usize>,
    /// For each register, one more than the index of the last that has read it, and of the last that has written it.
    readers: Vec<usize>,
    writers: Vec<usize>,
}

impl Run {
    fn restart(&mut self, index: usize) {
        (self.start, self.load, self.overwrites) = (index, None, None);
    }

    /// An instruction of the run that uses a register which this one uses the other way.
    fn clash(&self, summary: &Summary, index: usize) -> Option<usize> {
        summary.uses(index).iter().find_map(|used| {
            let others = if used.has(READS) { &self.writers } else { &self.readers };
            used.registers.clone().find_map(|at| others[usize::from(at)].checked_sub(1).filter(|&it| it >= self.start))
        })
    }

    fn add(&mut self, summary: &Summary, index: usize) {
        for used in summary.uses(index) {
            let own = if used.has(READS) { &mut self.readers } else { &mut self.writers };
            used.registers.clone().for_each(|at| own[usize::from(at)] = index + 1);
        }
        self.load = summary.steps[index].has(WRITES).then_some(index).or(self.load);
        self.overwrites = self.overwrites.or(overwrites_itself(summary, index).then_some(index));
    }
}

fn overwrites_itself(summary: &Summary, index: usize) -> bool {
    let uses = summary.uses(index);
    uses.iter()
        .any(|written| written.has(WRITES) && uses.iter().any(|it| it.has(READS) && it.overlaps(&written.registers)))
}

/// A branch ends a run, so the order of the addresses shows them all.
pub fn place<T: Processor>(_: &Graph<'_, T>, summary: &Summary, report: &mut Report<T>) {
    if !summary.may_replay {
        return;
    }
    let none = alloc::vec![0; REGISTERS.into()];
    let mut run = Run { start: 0, load: None, overwrites: None, readers: none.clone(), writers: none };
    for (index, step) in summary.steps.iter().enumerate().filter(|(_, step)| step.has(SMEM | VMEM)) {
        if index == 0 || !summary.steps[index - 1].has(step.tags & (SMEM | VMEM)) {
            run.restart(index);
        }
        let broken = run.load.and_then(|load| {
            if step.has(STORES) {
                return Some((load, "may change the memory that a load reads again if XNACK replays both"));
            }
            let clash = run.overwrites.or_else(|| run.clash(summary, index));
            let cause = clash.or(overwrites_itself(summary, index).then_some(load))?;
            Some((cause, "is in a run of loads that overwrites its own sources, which XNACK may replay"))
        });
        if let Some((cause, problem)) = broken {
            let hazard = Hazard { at: index, cause: Some(cause), register: None, problem: &problem };
            report.hazard(hazard, || (T::FACTS.nop)(0).map(|nop| Change::Insert(index, nop)));
            run.restart(index);
        }
        run.add(summary, index);
    }
}
