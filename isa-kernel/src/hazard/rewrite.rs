//! Takes the changes of a review back to the module.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use isa_core::module::{Error, Fact, Globals, Module, Moves, Note, Piece};
use isa_core::{FarJump, Target};

use super::{Goal, Hazards, Model, Review};
use crate::follow::Follower;
use crate::graph::{self, Graph, Origin};

/// Returns how the first section has moved.
pub(super) fn place<T: Hazards>(
    module: &mut Module,
    goal: Goal,
    far_jump: Option<&FarJump<T>>,
) -> Result<Vec<Moves>, Error> {
    let mut sections = BTreeMap::<usize, Vec<Piece>>::new();
    let model = T::Model::new(module);
    let visit = |graph: Graph<'_, T>| {
        let mut review = Review::new(graph, goal);
        model.review(&mut review);
        let (graph, _) = review.finish();
        add_pieces(&graph, sections.entry(graph.section()).or_default());
    };
    graph::for_each(module, &model, |_, _| (), visit);
    module.sections.iter_mut().for_each(|section| section.notes.retain(|note| note.fact != Fact::StandIn));
    apply(module, sections, far_jump)
}

/// Puts instructions in place of others, or between them, by the index of their section. Returns how the first section
/// has moved.
pub(crate) fn apply<T: Hazards>(
    module: &mut Module,
    mut sections: BTreeMap<usize, Vec<Piece>>,
    far_jump: Option<&FarJump<T>>,
) -> Result<Vec<Moves>, Error> {
    // What keeps its size is written in place, and so keeps its fixups.
    for (&section, pieces) in &mut sections {
        for piece in pieces.extract_if(.., |piece| piece.bytes.len() == piece.range.len()) {
            module.sections[section].bytes[piece.range].copy_from_slice(&piece.bytes);
        }
    }
    sections.retain(|_, pieces| !pieces.is_empty());
    if sections.is_empty() {
        return Ok(Vec::new());
    }
    follow::<T>(module, sections.keys().copied());
    let mut first = Vec::new();
    for (section, mut pieces) in sections {
        let fixups = |piece: &&Piece| !module.sections[section].fixups_at(piece.range.start).is_empty();
        if let Some(piece) = pieces.iter().filter(|piece| !piece.range.is_empty()).find(fixups) {
            return Err(module.error_at(section, piece.range.start, 0..0, "this holds an address, and cannot grow"));
        }
        for piece in pieces.iter_mut().filter(|piece| !piece.range.is_empty()) {
            let notes = module.sections[section].notes_at(piece.range.start);
            piece.notes.extend(notes.iter().map(|note| Note { offset: 0, ..note.clone() }));
        }
        let mut moves = Vec::from([module.splice(section, pieces)?]);
        moves.extend(module.lengthen(section, far_jump)?);
        first.extend(moves.into_iter().filter(|_| section == 0));
    }
    module.resolve(Globals::Final)?;
    Ok(first)
}

fn add_pieces<T: Target>(graph: &Graph<'_, T>, pieces: &mut Vec<Piece>) {
    for node in &graph.nodes {
        let size = match node.origin {
            Origin::Kept => continue,
            Origin::Changed(size) => size.into(),
            Origin::Added => 0,
        };
        let range = node.offset..node.offset + size;
        match pieces.last_mut().filter(|last| last.range == range) {
            Some(last) => last.bytes.extend_from_slice(&node.instruction.bytes()),
            None => pieces.push(Piece { range, bytes: node.instruction.bytes().to_vec(), ..Piece::default() }),
        }
    }
}

/// Raw code, and a source or a builder too, may have addresses as plain numbers.
fn follow<T: Hazards>(module: &mut Module, sections: impl Iterator<Item = usize>) {
    let mut follower = Follower::new(module);
    for section in sections {
        let code = follower.instructions::<T>(section);
        T::Model::follow(&mut follower, section, &code);
        follower.branches(section, &code);
    }
    follower.finish();
}
