//! RDNA's load of an attribute can overtake the instructions that still use its destination. Two of its fields wait
//! for them, and are zero unless its author has raised them. gfx11 lacks the second, and needs a wait in its place.

use core::ops::Range;

use isa_kernel::graph::{Change, Graph, Root};
use isa_kernel::hazard::{Hazard, Report};

use super::facts::{Counter, Counts};
use super::summary::Summary;
use super::tags::{DS, EXPORT, VALU, VMEM, WRITES, class, unit};
use super::waits;
use super::words::words;
use crate::code_object::Processor;
use crate::{Class, Unit};

/// So many instructions in front of a load are looked at. What lies before them, or before its block, may use it.
const REACH: usize = 64;

/// What a field must be at most, and the instruction that makes it so.
type Limit = Option<(u8, Option<usize>)>;

/// The instructions in front of a load, from the nearest on.
struct Before<'a, 'm, T: Processor> {
    graph: &'a Graph<'m, T>,
    summary: &'a Summary,
    indices: Range<usize>,
    destination: Range<u16>,
}

impl<T: Processor> Before<'_, '_, T> {
    fn uses_it(&self, index: usize) -> bool {
        self.summary.uses(index).iter().any(|it| it.overlaps(&self.destination))
    }

    fn waits_for(&self, index: usize, counter: Counter, field: Option<T::Field>) -> bool {
        let instruction = self.graph.instruction(index);
        waits::counts(&instruction)[counter] == 0 || field.and_then(|field| instruction.get(field)) == Some(0_u8)
    }

    fn vector_alu(&self, field: T::Field) -> Limit {
        let most = T::FACTS.chip.most[Counter::VaVdst];
        let mut later = 0;
        // Transcendentals end out of order, so that only zero says anything.
        let mut is_in_order = true;
        for index in self.indices.clone().rev() {
            let step = &self.summary.steps[index];
            if later == most || step.has(VMEM | DS | EXPORT) || self.waits_for(index, Counter::VaVdst, Some(field)) {
                return None;
            }
            is_in_order &= !step.has(class(Class::Transcendental));
            if step.has(VALU) && self.uses_it(index) {
                return Some((if is_in_order { later } else { 0 }, Some(index)));
            }
            later += u8::from(step.has(VALU));
        }
        Some((0, None))
    }

    fn memory(&self, field: Option<T::Field>) -> Limit {
        for index in self.indices.clone().rev() {
            let step = &self.summary.steps[index];
            if step.has(VALU | EXPORT) || self.waits_for(index, Counter::VmVsrc, field) {
                return None;
            }
            if step.has(VMEM | DS) && self.uses_it(index) {
                return Some((0, Some(index)));
            }
        }
        Some((0, None))
    }
}

pub fn place<T: Processor>(graph: &Graph<'_, T>, summary: &Summary, report: &mut Report<T>) {
    let Some(rdna) = T::FACTS.rdna.as_ref().filter(|_| summary.has(unit(Unit::Attribute))) else { return };
    for index in graph.indices().filter(|&index| summary.steps[index].has(unit(Unit::Attribute))) {
        let Some(result) = summary.uses(index).iter().find(|it| it.has(WRITES)) else { continue };
        let block = graph.block_of(index);
        let start = graph.blocks()[block].range.start;
        let indices = start.max(index.saturating_sub(REACH))..index;
        let is_all = indices.start == start
            && graph.blocks()[block].root == Some(Root::Kernel)
            && graph.predecessors(block).is_empty();
        let before = Before { graph, summary, indices, destination: result.registers.clone() };
        let mut load = graph.instruction(index);
        let mut cause = None;
        let mut need = Counts::NO_WAIT;
        for (field, limit) in [
            (Some(rdna.wait_va_vdst), before.vector_alu(rdna.wait_va_vdst)),
            (rdna.wait_vm_vsrc, before.memory(rdna.wait_vm_vsrc)),
        ] {
            let Some((most, user)) = limit.filter(|(_, user)| user.is_some() || !is_all) else { continue };
            match field {
                Some(field) if load.get(field) <= Some(most) => continue,
                Some(field) => load = load.with(field, most).unwrap_or(load),
                None => need[Counter::VmVsrc] = most,
            }
            cause = cause.or(user);
        }
        let changed = (load != graph.instruction(index)).then_some(Change::Replace(index, load));
        if changed.is_some() || need != Counts::NO_WAIT {
            let problem =
                words(|f| write!(f, "{} while an earlier instruction may still use it", result.describe(graph, index)));
            let hazard = Hazard { at: index, cause, register: result.named(graph, index), problem: &problem };
            report.hazard(hazard, || waits::cure(graph, summary, index, need).into_iter().chain(changed));
        }
    }
}
