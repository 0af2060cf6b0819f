//! `s_clause` and `s_delay_alu` count the instructions after them, so an insertion there must change them.

use alloc::vec::Vec;

use isa_core::Instruction;
use isa_kernel::graph::{Change, Graph};
use isa_kernel::hazard::Report;

use super::facts::{Delay, Rdna};
use super::summary::Summary;
use super::tags::class;
use crate::Class;
use crate::code_object::Processor;

/// The farthest that the second instruction of an `s_delay_alu` can be from the first.
pub const LONGEST_SKIP: usize = 5;
/// The immediate of `s_clause` is one less than its length, modulo this.
const LONGEST_CLAUSE: u16 = 64;

/// How many instructions an `s_clause` covers.
pub fn clause_length<T: Processor>(clause: &Instruction<T>) -> usize {
    usize::from(clause.get::<u16>(T::FACTS.fields.simm16).unwrap_or(0) % LONGEST_CLAUSE) + 1
}

pub fn mend<T: Processor>(graph: &Graph<'_, T>, summary: &Summary, report: &mut Report<T>) {
    let Some(rdna) = T::FACTS.rdna.as_ref().filter(|_| summary.has(class(Class::Clause) | class(Class::Delay))) else {
        return;
    };
    for block in graph.blocks() {
        for index in block.range.clone() {
            let mend = match summary.steps[index].class {
                Some(Class::Clause) => clause,
                Some(Class::Delay) => delay,
                _ => continue,
            };
            // It changes places with what has been put between it and its first instruction.
            let last = (index + 1..block.range.end).take_while(|&at| graph.is_inserted(at)).last().unwrap_or(index);
            let (mended, others) = mend(graph, rdna, graph.instruction(index), last + 1).unzip();
            let moved = (index..last).map(|at| Change::Replace(at, graph.instruction(at + 1)));
            let own = mended.or((last != index).then(|| graph.instruction(index))).map(|it| Change::Replace(last, it));
            moved.chain(own).chain(others.into_iter().flatten()).for_each(|change| report.change(change));
        }
    }
}

/// What takes a hint's place if it must change, and further changes.
type Mended<T> = Option<(Instruction<T>, Vec<Change<T>>)>;

/// A clause has only instructions of one kind, and at least two, so it ends at the first insertion.
fn clause<T: Processor>(graph: &Graph<'_, T>, _: &Rdna<T>, old: Instruction<T>, first: usize) -> Mended<T> {
    let left = (first..graph.indices().end).take(clause_length(&old)).position(|at| graph.is_inserted(at))?;
    let simm16 = T::FACTS.fields.simm16;
    let flags = old.get::<u16>(simm16)? / LONGEST_CLAUSE * LONGEST_CLAUSE;
    let new = if left < 2 { (T::FACTS.nop)(0) } else { old.with(simm16, flags + left as u16 - 1) };
    Some((new.ok()?, Vec::new()))
}

fn delay<T: Processor>(graph: &Graph<'_, T>, rdna: &Rdna<T>, old: Instruction<T>, first: usize) -> Mended<T> {
    let old = (rdna.read_delay)(&old).filter(|delay| delay.second != 0)?;
    let second = (first..graph.indices().end).filter(|&at| !graph.is_inserted(at)).nth(old.skip.into())?;
    match second - first {
        skip if skip == old.skip.into() => None,
        skip @ ..=LONGEST_SKIP => Some(((rdna.delay)(Delay { skip: skip as u8, ..old }).ok()?, Vec::new())),
        _ => {
            let [own, other] = [old.first, old.second].map(|first| (rdna.delay)(Delay { first, ..Delay::default() }));
            Some((own.ok()?, [Change::Insert(second, other.ok()?)].into()))
        }
    }
}
