//! Replaces stretches of a section. Labels and fixups move with their bytes, and paddings are made anew.

use alloc::vec::Vec;
use core::ops::Range;

use super::{Cause, Definition, Error, Fault, Fixup, Module, Note, Padding, Place, Section, Side};
use crate::operand::Label;

/// New bytes in place of old ones. With an empty range, it is an insertion.
#[derive(Clone, Debug, Default)]
pub struct Piece {
    /// The old bytes.
    pub range: Range<usize>,
    /// The new ones.
    pub bytes: Vec<u8>,
    /// Their fixups, with offsets from their start.
    pub fixups: Vec<Fixup>,
    /// The labels that lie in them, with offsets from their start.
    pub labels: Vec<(Label, usize, Side)>,
    /// Their notes, with offsets from their start.
    pub notes: Vec<Note>,
}

/// A place among the old bytes, in the order in which things stand there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Key {
    offset: usize,
    side: Side,
}

/// Where the old bytes of a section are now.
#[derive(Clone, Debug, Default)]
pub struct Moves {
    /// For each old place from which on the shift changes, its new offset.
    steps: Vec<(Key, usize)>,
    /// The bytes that are gone, and the new offset of what has replaced them.
    gone: Vec<(Range<usize>, usize)>,
}

impl Moves {
    /// The new offset of the instruction that was at an old one, or of what has replaced it.
    #[inline]
    pub fn of(&self, offset: usize) -> usize {
        self.moved(Key { offset, side: Side::Instruction })
    }

    /// The range that is gone and had this offset.
    #[inline]
    fn around(&self, offset: usize) -> Option<&(Range<usize>, usize)> {
        self.gone.get(self.gone.partition_point(|(range, _)| range.end <= offset)).filter(|it| it.0.start <= offset)
    }

    #[inline]
    fn moved(&self, key: Key) -> usize {
        if let Some((_, start)) = self.around(key.offset).filter(|(range, _)| range.start < key.offset) {
            return *start;
        }
        let step = self.steps[..self.steps.partition_point(|(from, _)| *from <= key)].last();
        step.map_or(key.offset, |(from, to)| to + (key.offset - from.offset))
    }
}

/// The section as it is being put together again.
struct Rewrite<'s> {
    old: &'s Section,
    /// How many of the old bytes have been dealt with.
    done: usize,
    bytes: Vec<u8>,
    paddings: Vec<Padding>,
    moves: Moves,
}

impl Rewrite<'_> {
    /// Copies up to `range`, and skips that. The new bytes that `write` adds stand in its place.
    fn replace(&mut self, range: Range<usize>, side: Side, write: impl FnOnce(&mut Vec<u8>)) -> Option<usize> {
        self.bytes.extend_from_slice(self.old.bytes.get(self.done..range.start)?);
        self.old.bytes.get(range.clone())?;
        let start = self.bytes.len();
        write(&mut self.bytes);
        self.done = range.end;
        let side = if range.is_empty() { side } else { Side::End };
        self.moves.steps.push((Key { offset: range.end, side }, self.bytes.len()));
        self.moves.gone.extend((!range.is_empty()).then_some((range, start)));
        Some(start)
    }

    /// Redoes the paddings that lie in front of `limit`. The error is the offset of one that does not come out even.
    #[inline]
    fn pad(&mut self, limit: usize) -> Result<(), usize> {
        while let Some(old) = self.old.paddings.get(self.paddings.len()).filter(|it| it.offset + it.len <= limit) {
            let side = Side::After(self.paddings.len() as u32 + 1);
            let fill = |bytes: &mut Vec<u8>| {
                let len = bytes.len().next_multiple_of(old.alignment) - bytes.len();
                bytes.extend(old.filler.iter().cycle().take(len));
            };
            let offset = self.replace(old.offset..old.offset + old.len, side, fill).ok_or(old.offset)?;
            let len = self.bytes.len() - offset;
            if !len.is_multiple_of(old.filler.len()) {
                return Err(old.offset);
            }
            self.paddings.push(Padding { offset, len, ..old.clone() });
        }
        Ok(())
    }
}

impl Module {
    /// Replaces stretches of a section. The `pieces` are in order, and touch neither each other's bytes nor a padding's.
    ///
    /// A label that named a removed instruction is no longer bound. Fixups are moved, and not applied.
    ///
    /// # Errors
    /// If a piece lies wrong, a padding does not come out even, or something would move in a section that is
    /// [pinned](Section::pinned). The module is then unchanged.
    #[inline]
    pub fn splice(&mut self, section: usize, pieces: Vec<Piece>) -> Result<Moves, Error> {
        let moving = pieces.iter().find(|piece| piece.bytes.len() != piece.range.len());
        if let Some((piece, why)) = moving.zip(self.sections[section].pinned.as_ref()) {
            return Err(self.error_at(
                section,
                piece.range.start,
                0..0,
                &alloc::format!("nothing may move here: {why}"),
            ));
        }
        self.try_splice(section, pieces).map_err(|fault| self.describe(&fault))
    }

    #[inline]
    pub(crate) fn try_splice(&mut self, section: usize, pieces: Vec<Piece>) -> Result<Moves, Fault> {
        let fault = |offset: usize, why: &'static str| Fault {
            place: Some((section, offset)),
            span: 0..0,
            cause: Cause::Message(why),
        };
        let uneven = |offset: usize| {
            fault(
                offset,
                "after the change, this padding is not a whole number of its fillers, or lies in what is replaced",
            )
        };
        let old = &self.sections[section];
        let mut new = Rewrite { old, done: 0, bytes: Vec::new(), paddings: Vec::new(), moves: Moves::default() };
        let mut starts = Vec::new();
        for piece in &pieces {
            new.pad(piece.range.start).map_err(uneven)?;
            let start = new.replace(piece.range.clone(), Side::Instruction, |bytes| bytes.extend(&piece.bytes));
            starts.push(start.ok_or_else(|| {
                fault(piece.range.start, "this change overlaps another, or lies outside the section")
            })?);
        }
        new.pad(usize::MAX).map_err(uneven)?;
        new.bytes.extend_from_slice(&old.bytes[new.done..]);
        let Rewrite { bytes, paddings, moves, .. } = new;

        for definition in &mut self.labels {
            if let Definition::At(place) = definition
                && place.section == section
            {
                let is_removed = |(range, _): &(Range<usize>, usize)| {
                    let first = pieces.partition_point(|piece| piece.range.end <= range.start);
                    pieces.get(first).is_some_and(|piece| {
                        piece.range == *range && (piece.bytes.is_empty() || range.start < place.offset)
                    })
                };
                if place.side == Side::Instruction && moves.around(place.offset).is_some_and(is_removed) {
                    *definition = Definition::Unbound;
                } else {
                    place.offset = moves.moved(Key { offset: place.offset, side: place.side });
                }
            }
        }
        let mut kept = core::mem::take(&mut self.sections[section].fixups).into_iter().peekable();
        let mut fixups = Vec::new();
        let moved = |fixup: Fixup| {
            moves.around(fixup.offset).is_none().then(|| Fixup { offset: moves.of(fixup.offset), ..fixup })
        };
        let mut old_notes = core::mem::take(&mut self.sections[section].notes).into_iter().peekable();
        let mut notes = Vec::new();
        let moved_note =
            |note: Note| moves.around(note.offset).is_none().then(|| Note { offset: moves.of(note.offset), ..note });
        for (piece, start) in pieces.into_iter().zip(starts) {
            let earlier = core::iter::from_fn(|| old_notes.next_if(|note| note.offset < piece.range.start));
            notes.extend(earlier.filter_map(moved_note));
            notes.extend(piece.notes.into_iter().map(|note| Note { offset: start + note.offset, ..note }));
            fixups.extend(
                core::iter::from_fn(|| kept.next_if(|fixup| fixup.offset < piece.range.start)).filter_map(moved),
            );
            fixups.extend(piece.fixups.into_iter().map(|fixup| Fixup { offset: start + fixup.offset, ..fixup }));
            for (label, offset, side) in piece.labels {
                self.define(label, Definition::At(Place { section, offset: start + offset, side }));
            }
        }
        fixups.extend(kept.filter_map(moved));
        notes.extend(old_notes.filter_map(moved_note));
        let section = &mut self.sections[section];
        (section.bytes, section.fixups, section.paddings, section.notes) = (bytes, fixups, paddings, notes);
        Ok(moves)
    }
}
