//! The software scoreboard (SWSB), and the rules that the assemblers let through.
//!
//! Each instruction is read once, into a [`summary`]. The [`scoreboard`] then follows what is under way in the
//! [`pipes`], which keep their order, and behind the [`tokens`] of the units that do not.

mod cure;
mod footprint;
mod operands;
mod pipes;
mod regions;
mod rules;
mod scoreboard;
mod summary;
mod tokens;
mod waits;

use alloc::collections::BTreeMap;

use isa_core::module::{Binding, Module, Place, Symbol};
use isa_kernel::follow::Follower;
use isa_kernel::graph::{Control, Root};
use isa_kernel::hazard::{Goal, Model, Review};

use self::rules::Rules;
use self::scoreboard::Scoreboard;
use self::summary::Listing;
use crate::{Instruction, XeHpg, zebin};

type Graph<'m> = isa_kernel::graph::Graph<'m, XeHpg>;
type Report = isa_kernel::hazard::Report<XeHpg>;

/// Intel's compiler and its assembler each leave out waits that the other places, and a check must accept both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Rigor {
    /// Only what both wait for. A check asks for this.
    Agreed,
    /// Whatever either waits for, along every edge, and the worst case of what is unknown. A fix places this.
    Cautious,
}

/// What Xe-HPG needs of the code in one module.
#[derive(Debug)]
pub struct Hardware {
    /// How many registers each kernel of a zebin has, by its section.
    kernels: BTreeMap<usize, u32>,
}

impl Control<XeHpg> for Hardware {
    fn root(&self, symbol: &Symbol, place: Place) -> Option<Root> {
        if place.offset == 0 && self.kernels.contains_key(&place.section) {
            Some(Root::Kernel)
        } else {
            // The prologue runs into `_entry`, which is local, with its loads under way.
            (symbol.binding != Binding::Local).then_some(Root::Function)
        }
    }
}

impl Model<XeHpg> for Hardware {
    fn new(module: &Module) -> Self {
        Self { kernels: zebin::register_counts(module) }
    }

    fn review(&self, review: &mut Review<'_, XeHpg>) {
        let rigor = match review.goal() {
            Goal::Check => Rigor::Agreed,
            Goal::Fix => Rigor::Cautious,
            Goal::Complete => return,
        };
        review.pass(|graph, report| {
            let mut rules =
                (rigor == Rigor::Agreed).then(|| Rules::new(graph, self.kernels.get(&graph.section()).copied()));
            let listing = Listing::new(graph, rigor, |index, instruction, operands| {
                rules.iter_mut().for_each(|rules| rules.check(index, instruction, operands, report));
            });
            report.flow(graph, &mut Scoreboard::new(graph, &listing, rigor));
        });
    }

    fn follow(follower: &mut Follower<'_>, section: usize, code: &[(usize, Instruction<XeHpg>)]) {
        zebin::pin_hidden_addresses(follower, section, code);
    }
}

impl isa_kernel::Hazards for XeHpg {
    type Model = Hardware;
}
