//! Checks and places control codes.
//!
//! Each instruction declares its [`Unit`], and a chip's [`timings`] are a table over those. The passes share one
//! [`Plan`]: [`waits`] settles barriers and wait masks, [`stalls`] then the cycles, and [`reuse`] the flags. No pass
//! inserts.

mod banks;
mod barriers;
mod descriptors;
mod pending;
mod plan;
mod reuse;
mod schedule;
mod stalls;
mod summary;
pub(crate) mod timings;
mod waits;
mod warpgroup;

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use isa_core::module::{Binding, Module, Place, Symbol};
use isa_core::{Flow, Instruction};
use isa_kernel::follow::Follower;
use isa_kernel::graph::{Control, Root};
use isa_kernel::hazard::{Goal, Model, Review};

use self::banks::Banks;
use self::descriptors::Descriptors;
use self::plan::Plan;
use self::summary::Summaries;
use crate::{Processor, Unit, cubin, property};

/// A call through a pointer is followed into each function of its section, if there are no more than these.
const MAX_CALLEES: usize = 64;

/// What a module says about its code.
#[derive(Debug)]
pub struct Hardware {
    is_cubin: bool,
    banks: Option<Banks>,
    /// The targets of indirect jumps, by section and offset.
    jumps: BTreeMap<(usize, usize), Vec<usize>>,
    /// For each section, the offsets of the functions that lie behind its first.
    callees: BTreeMap<usize, Vec<usize>>,
}

impl<T: Processor> Control<T> for Hardware {
    /// In a cubin, each section has one entry, and only that calls the functions behind it.
    fn root(&self, symbol: &Symbol, place: Place) -> Option<Root> {
        let is_named = symbol.kind == Symbol::FUNCTION || symbol.binding != Binding::Local;
        match (self.is_cubin, place.offset) {
            _ if !is_named => None,
            (true, 0) if !cubin::is_kernel(symbol) => Some(Root::Function),
            (_, 0) => Some(Root::Kernel),
            (true, _) => None,
            (false, _) => Some(Root::Function),
        }
    }

    fn destinations(&self, section: usize, code: &[(usize, Instruction<T>)], index: usize) -> Option<Vec<usize>> {
        let (offset, instruction) = code[index];
        match instruction.flow_if_taken() {
            Flow::Jump => self.jumps.get(&(section, offset)).cloned(),
            Flow::Call if instruction.is(property::ADDS_TO_ORIGIN) => {
                self.callees.get(&section).filter(|callees| callees.len() <= MAX_CALLEES).cloned()
            }
            _ => None,
        }
    }
}

impl<T: Processor> Model<T> for Hardware {
    fn new(module: &Module) -> Self {
        let is_cubin = module.header.is_some();
        let mut callees = BTreeMap::<usize, Vec<usize>>::new();
        let functions = module.symbols.iter().filter(|symbol| is_cubin && symbol.kind == Symbol::FUNCTION);
        for place in functions.filter_map(|symbol| module.place(symbol.label)).filter(|place| place.offset != 0) {
            callees.entry(place.section).or_default().push(place.offset);
        }
        Self { is_cubin, banks: Banks::of(module), jumps: cubin::jump_tables(module), callees }
    }

    fn review(&self, review: &mut Review<'_, T>) {
        if T::TRAITS.is_ampere() && review.goal() != Goal::Check {
            review.pass(|graph, report| report.flow(graph, &mut Descriptors(graph)));
        }
        review.pass(|graph, report| {
            let code = Summaries::new(graph);
            let mut plan = Plan::new(graph, &code, report.goal());
            waits::review(&mut plan, report);
            stalls::review(&mut plan, report);
            reuse::review(&mut plan, report);
            plan.finish(report);
            if report.goal() != Goal::Check {
                return;
            }
            if code.all().iter().any(|summary| summary.unit == Unit::Gmma) {
                report.flow(graph, &mut warpgroup::Arrivals(&code));
            }
            if let Some(banks) = self.banks.as_ref().filter(|_| graph.blocks()[0].root == Some(Root::Kernel)) {
                banks.check(graph, report);
            }
        });
    }

    /// Nothing is inserted, so no code moves.
    fn follow(_: &mut Follower<'_>, _: usize, _: &[(usize, Instruction<T>)]) {}
}
