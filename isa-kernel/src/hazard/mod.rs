//! Finds and places what the hardware leaves to software: waits, nops, control codes and SWSB.
//!
//! [`check`] and [`fix`] are for users. The rest is how a target's crate says what its hardware needs: a [`Model`]
//! runs [`Transfer`] functions over each [`Graph`](crate::graph::Graph), and each of those both checks and cures.

mod finding;
mod path;
mod review;
mod rewrite;

use alloc::format;
use alloc::vec::Vec;

use isa_core::module::{Assumption, Error, Fact, Module, Moves};
use isa_core::{FarJump, Instruction, Program, Target};

use self::finding::Describer;
pub use self::finding::{Cure, Finding, Site};
pub use self::review::{Goal, Hazard, Report, Review, Transfer};
pub(crate) use self::rewrite::apply;
use crate::follow::Follower;
use crate::graph::{self, Control};

/// A cure can push a branch out of reach, and the far jump that replaces it can need a cure.
const MAX_ROUNDS: usize = 3;

/// A target whose code can be checked.
pub trait Hazards: Target {
    /// What a user can promise of its code.
    const ASSUMPTIONS: &'static [&'static Assumption] = &[];

    /// What its hardware needs.
    type Model: Model<Self>;
}

/// What some hardware needs of the code in one module.
pub trait Model<T: Target>: Control<T> {
    /// Reads what the module says beyond its code. One without a header is raw code or a lone `Program`.
    fn new(module: &Module) -> Self;

    /// Runs its passes over one graph.
    fn review(&self, review: &mut Review<'_, T>);

    /// Before the `code` of a section moves: follows each address that it holds as a plain number, or pins the
    /// section. Those with a fixup, and the targets of branches, are dealt with.
    fn follow(follower: &mut Follower<'_>, section: usize, code: &[(usize, Instruction<T>)]);
}

/// The missing waits, the hazards and the broken rules in a module's code, in the order of their places.
pub fn check<T: Hazards>(module: &Module) -> Vec<Finding> {
    check_in::<T>(module, T::Syntax::default())
}

/// As [`check`], with instructions in this syntax.
pub fn check_in<T: Hazards>(module: &Module, syntax: T::Syntax) -> Vec<Finding> {
    let model = T::Model::new(module);
    let describer = Describer::<T>::new(module, &model, syntax);
    let mut undecoded = Vec::new();
    let mut findings = Vec::new();
    let lost = |section: usize, offset: usize| undecoded.push(describer.undecoded(section, offset));
    graph::for_each(module, &model, lost, |graph| {
        let mut review = Review::new(graph, Goal::Check);
        model.review(&mut review);
        let (graph, found) = review.finish();
        findings.extend(found.iter().map(|found| describer.describe(&graph, found)));
    });
    findings.append(&mut undecoded);
    findings.sort_by_key(|finding| (finding.site.section, finding.site.section_offset));
    findings
}

/// What an object writer calls: it refuses code with a finding, but for [`Program::unchecked`].
///
/// # Errors
/// The first findings, and then `help`.
pub fn require<T: Hazards>(module: &Module, help: &str) -> Result<(), Error> {
    let unchecked = Vec::from_iter(module.sections.iter().map(|section| {
        Vec::from_iter(section.notes.iter().filter_map(|note| match note.fact {
            Fact::Unchecked(len) => Some(note.offset..note.offset + len),
            _ => None,
        }))
    }));
    let mut findings = check::<T>(module);
    findings.retain(|it| crate::follow::covers(&unchecked[it.site.section], it.site.section_offset).is_none());
    if findings.is_empty() { Ok(()) } else { Err(Error::new(format!("{}. {help}", finding::summary(&findings)))) }
}

/// The `help` of [`require`] for programs.
pub const HELP: &str = "A `Function` gets its waits placed, and `Program::unchecked` turns this check off";

/// Why waits cannot be placed.
#[derive(Clone, Debug)]
pub enum Refusal {
    /// No wait cures these.
    Findings(Vec<Finding>),
    /// The code cannot move as it would have to.
    Layout(Error),
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self::Layout(error)
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::Findings(findings) => Self::new(finding::summary(&findings)),
            Refusal::Layout(error) => error,
        }
    }
}

/// Places what [`check`] misses, and checks the result. It removes and weakens nothing. Returns how the first section
/// has moved.
///
/// # Errors
/// If a finding is left, or the code cannot move. The module may then have some of the cures.
pub fn fix<T: Hazards>(module: &mut Module, far_jump: Option<&FarJump<T>>) -> Result<Vec<Moves>, Refusal> {
    let mut moves = Vec::new();
    let mut findings = Vec::new();
    for _ in 0..MAX_ROUNDS {
        moves.extend(rewrite::place::<T>(module, Goal::Fix, far_jump)?);
        findings = check::<T>(module);
        if findings.iter().all(|finding| finding.cures.is_empty()) {
            break;
        }
    }
    if findings.is_empty() { Ok(moves) } else { Err(Refusal::Findings(findings)) }
}

/// As [`fix`], for a program.
///
/// # Errors
/// As [`fix`].
pub fn fix_program<T: Hazards>(program: Program<T>) -> Result<Program<T>, Error> {
    Ok(program.rewritten(fix::<T>)?)
}

/// Gives the instructions that have a stand-in the tightest value that is safe, and changes nothing else.
pub(crate) fn complete<T: Hazards>(module: &mut Module) -> Result<(), Error> {
    if module.sections.iter().flat_map(|section| &section.notes).any(|note| note.fact == Fact::StandIn) {
        rewrite::place::<T>(module, Goal::Complete, None)?;
    }
    Ok(())
}
