//! What AMD's hardware leaves to software: waits for counters, wait states, and hints for speed.
//!
//! The passes know instructions only by their declared properties, and chips only by their [`Facts`].

mod attributes;
pub mod chips;
mod counters;
mod delays;
pub mod facts;
mod forwarding;
mod groups;
mod indexing;
mod masks;
mod operands;
mod products;
mod replays;
mod scalars;
mod spacing;
mod spelling;
mod summary;
mod tags;
mod uses;
mod waits;
mod words;

use alloc::vec::Vec;

use isa_core::Instruction;
use isa_core::module::{Assumption, Module, Place, Symbol};
use isa_kernel::follow::Follower;
use isa_kernel::graph::{Control, Graph, Root};
use isa_kernel::hazard::{Goal, Model, Report, Review};

use self::summary::Summary;
use self::words::words;
use crate::code_object::Processor;
use crate::code_object::jumps::{self, Jumps};
use crate::code_object::starts::Starts;

/// No flat access reaches the data share, so each is counted in order, as a global one is.
pub static FLAT_IS_GLOBAL: Assumption =
    Assumption { name: "flat-is-global", meaning: "no flat address is in the local data share" };

/// The model of every AMD target, for one module.
#[derive(Debug)]
pub struct Hardware {
    starts: Starts,
    jumps: Jumps,
}

type Pass<T> = fn(&Graph<'_, T>, &Summary, &mut Report<T>);

impl<T: Processor> Control<T> for Hardware {
    fn root(&self, symbol: &Symbol, place: Place) -> Option<Root> {
        self.starts.root(symbol, place)
    }

    fn destinations(&self, section: usize, code: &[(usize, Instruction<T>)], index: usize) -> Option<Vec<usize>> {
        self.jumps.destination(section, code[index].0).map(|offset| [offset].into())
    }
}

impl<T: Processor> Model<T> for Hardware {
    fn new(module: &Module) -> Self {
        let starts = Starts::of::<T>(module);
        Self { jumps: Jumps::of::<T>(module, &starts), starts }
    }

    fn review(&self, review: &mut Review<'_, T>) {
        let mut summary = None;
        review.pass(|graph, report| summary = self.is_in_mode(graph, report).then(|| Summary::of(graph, self)));
        let Some(mut summary) = summary else { return };
        // Waits come first, since each is a wait state too, and ends a run of loads.
        let needed: &[Pass<T>] = &[
            operands::check,
            operands::check_exports,
            counters::place,
            spacing::place,
            replays::place,
            scalars::place,
            masks::place,
            attributes::place,
            forwarding::place,
            operands::pad_deallocations,
        ];
        let hints: &[Pass<T>] = if review.goal() == Goal::Fix { &[groups::mend, delays::place] } else { &[] };
        for pass in needed.iter().chain(hints) {
            review.pass(|graph, report| {
                summary.refresh(graph, self);
                pass(graph, &summary, report);
            });
        }
    }

    fn follow(follower: &mut Follower<'_>, section: usize, code: &[(usize, Instruction<T>)]) {
        jumps::follow(follower, section, code);
    }
}

impl Hardware {
    /// Lane masks have another width in the other wave size, so nothing can be said of such a kernel.
    fn is_in_mode<T: Processor>(&self, graph: &Graph<'_, T>, report: &mut Report<T>) -> bool {
        let lanes = T::TRAITS.lanes;
        let mut is_in_mode = true;
        for block in graph.blocks().iter().filter(|block| block.root == Some(Root::Kernel)) {
            let kernel = self.starts.kernel(graph.section(), graph.offset(block.range.start));
            if let Some(other) = kernel.map(|kernel| kernel.lanes).filter(|&own| own != lanes) {
                let problem =
                    words(|f| write!(f, "starts a kernel for waves of {other}, and only those of {lanes} are checked"));
                report.broken_rule(block.range.start, &problem);
                is_in_mode = false;
            } else if kernel.is_some_and(|kernel| kernel.has_few_inputs) {
                let problem = "starts a kernel that has fewer than 16 scalar registers set, which its chip gets wrong \
                    in a wave of 32: raise `.amdhsa_user_sgpr_count`, which moves the block's coordinates";
                report.broken_rule(block.range.start, &problem);
            }
        }
        is_in_mode
    }
}
