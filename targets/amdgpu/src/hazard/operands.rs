//! Rules of single instructions that assemblers let through.

use isa_core::{Instruction, Operand};
use isa_kernel::graph::{Change, Graph};
use isa_kernel::hazard::{Hazard, Report};

use super::summary::Summary;
use super::tags::{ADDEND, EXPORT, KEPT, READS, SMEM, VALU, VGPR, VMEM, WRITES, class};
use super::uses::{Use, hardware_register};
use super::words::words;
use crate::code_object::Processor;
use crate::code_object::survey::register_past_first;
use crate::{Class, property};

pub fn check<T: Processor>(graph: &Graph<'_, T>, summary: &Summary, report: &mut Report<T>) {
    let lacks_stack = summary.kernel.is_some_and(|kernel| !kernel.has_stack);
    for index in graph.order().iter().flat_map(|&block| graph.blocks()[block].range.clone()) {
        let step = &summary.steps[index];
        let instruction = || graph.instruction(index);
        match step.class {
            Some(Class::Wmma | Class::QuadSad | Class::LongConversion) => overlaps(graph, summary, index, report),
            Some(Class::NarrowMfma) if has_shifted_addend(summary.uses(index)) => {
                report.broken_rule(index, &"has an addend that overlaps its result, and is not the same registers");
            }
            Some(Class::DivisionScale) if !scales_a_source(&instruction()) => {
                report.broken_rule(index, &"has a first source that is neither its denominator nor its numerator");
            }
            Some(Class::SetRegister) if sets_scheduling(&instruction()) => {
                report.broken_rule(index, &"may leave more dependences to software, and those are not checked");
            }
            None if T::FACTS.rdna.is_some() && step.has(VALU) && instruction().is(property::CLOBBERS_EARLY) => {
                overlaps(graph, summary, index, report);
            }
            _ if lacks_stack && step.has(VMEM | SMEM) && instruction().is(property::SCRATCH) => {
                report.broken_rule(index, &"accesses private memory, and its kernel has no stack");
            }
            _ if step.has(VALU) && reads_past_the_end(graph, summary, index) => {
                report.broken_rule(index, &"has its amount in its kernel's last vector register, and needs one more");
            }
            _ => {}
        }
    }
}

fn reads_past_the_end<T: Processor>(graph: &Graph<'_, T>, summary: &Summary, index: usize) -> bool {
    let Some(kernel) = summary.kernel else { return false };
    register_past_first(&graph.instruction(index)) == Some(kernel.vectors)
}

/// These write the first part of their result before they have read the last part of their sources.
fn overlaps<T: Processor>(graph: &Graph<'_, T>, summary: &Summary, index: usize, report: &mut Report<T>) {
    let uses = summary.uses(index);
    let Some(result) = uses.iter().find(|it| it.has(WRITES) && it.has(VGPR)) else { return };
    // Where LLVM wants only the low half of a 64-bit sum, it lets that land on the high half of the addend.
    let is_spare = |it: &Use| {
        summary.steps[index].class.is_none()
            && it.registers.len() == 2
            && it.registers.start + 1 == result.registers.start
    };
    let is_source = |it: &&Use| it.has(READS) && !it.has(KEPT) && !is_spare(it);
    let mut sources = uses.iter().filter(is_source).filter(|it| it.overlaps(&result.registers));
    if let Some(source) = sources.find(|it| !it.has(ADDEND) || it.registers != result.registers) {
        let problem = words(|f| write!(f, "{}, which overlaps its result", source.describe(graph, index)));
        let hazard = Hazard { at: index, cause: None, register: source.named(graph, index), problem: &problem };
        report.hazard(hazard, || None);
    }
}

/// llvm-mc refuses this but for a product of small floats.
fn has_shifted_addend(uses: &[Use]) -> bool {
    uses.iter().find(|it| it.has(WRITES) && it.registers.len() > 4).is_some_and(|result| {
        uses.iter().any(|it| it.has(ADDEND) && it.overlaps(&result.registers) && it.registers != result.registers)
    })
}

fn scales_a_source<T: Processor>(instruction: &Instruction<T>) -> bool {
    let source = |field| instruction.get::<Operand>(field).map(Operand::unmarked);
    let [scaled, denominator, numerator] = T::FACTS.fields.sources.map(source);
    scaled == denominator || scaled == numerator
}

fn sets_scheduling<T: Processor>(instruction: &Instruction<T>) -> bool {
    hardware_register(instruction).is_some_and(|(number, _)| Some(number) == T::FACTS.chip.scheduling_mode)
}

/// On RDNA 3.5 both LLVM and Mesa run a shader at a raised priority, and lower it after each run of exports. The
/// priorities are the author's to choose, so a fix does not.
pub fn check_exports<T: Processor>(graph: &Graph<'_, T>, summary: &Summary, report: &mut Report<T>) {
    let applies = T::FACTS.chip.bugs.export_priority && summary.may_be_rdna3_5 && summary.has(EXPORT);
    let Some(rdna) = T::FACTS.rdna.as_ref().filter(|_| applies) else { return };
    for range in graph.order().iter().map(|&block| graph.blocks()[block].range.clone()) {
        for index in range.clone().filter(|&index| summary.steps[index].has(EXPORT)) {
            let next = (index + 1..range.end).find(|&at| summary.steps[at].class != Some(Class::Wait));
            let lowers =
                |it: Instruction<T>| it.opcode() == rdna.set_priority && it.get(T::FACTS.fields.simm16) == Some(0_u16);
            if !next.is_some_and(|at| summary.steps[at].has(EXPORT) || lowers(graph.instruction(at))) {
                report.broken_rule(index, &"ends a run of exports, and RDNA 3.5 needs an `s_setprio 0` after that");
            }
        }
    }
}

/// Both LLVM and Mesa put an `s_nop` in front of the message that gives up the vector registers.
pub fn pad_deallocations<T: Processor>(graph: &Graph<'_, T>, summary: &Summary, report: &mut Report<T>) {
    if !summary.has(class(Class::Deallocation)) {
        return;
    }
    for range in graph.order().iter().map(|&block| graph.blocks()[block].range.clone()) {
        let is = |index: usize, class: Class| summary.steps[index].class == Some(class);
        let is_bare = |&index: &usize| {
            is(index, Class::Deallocation)
                && !(range.start..index).rfind(|&at| !is(at, Class::Wait)).is_some_and(|at| is(at, Class::Nop))
        };
        for index in range.clone().filter(is_bare) {
            let problem = "gives up the vector registers without an `s_nop` in front";
            let hazard = Hazard { at: index, cause: None, register: None, problem: &problem };
            report.hazard(hazard, || (T::FACTS.nop)(0).map(|nop| Change::Insert(index, nop)));
        }
    }
}
