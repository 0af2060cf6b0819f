//! Keeps track of a pasted listing's own addresses while it is assembled.

use alloc::format;
use alloc::vec::Vec;
use core::ops::Range;

use super::addresses::{Kind, Lead, Line, Reference, Stretch};
use super::{Diagnostic, MAX_ERRORS};
use crate::declared::{Listed, ListedPlace, Target};
use crate::instruction::Instruction;

#[derive(Default)]
pub(super) struct Follower {
    lines: Vec<Line>,
    references: Vec<Reference>,
    /// Our own listings count on across sections: the address at which this section starts, and the last line ends.
    our_origin: u64,
    our_end: u64,
    /// A `...` that waits for the next address.
    pub zeros: Option<Range<usize>>,
    /// The offsets of the branches that were changed.
    pub moved: Vec<u32>,
    /// The first branch whose number depends on where lines are.
    pub first_reference: Option<Range<usize>>,
}

impl Follower {
    /// Where a line was in its section.
    #[inline]
    pub fn address_of(&self, listed: &Listed) -> Option<u64> {
        match listed.place {
            ListedPlace::Unknown => None,
            ListedPlace::At(address) => Some(address),
            ListedPlace::Next => Some(self.end().unwrap_or(0)),
            ListedPlace::Ours(offset) => Some(offset.wrapping_sub(self.our_origin)),
        }
    }

    /// The address after the last listed line.
    #[inline]
    pub fn end(&self) -> Option<u64> {
        self.lines.last().map(Line::end)
    }

    #[inline]
    pub fn add_line(&mut self, line: Line, is_ours: bool) {
        if is_ours {
            self.our_end = line.end().wrapping_add(self.our_origin);
        }
        self.lines.push(line);
    }

    #[inline]
    pub fn add_heading(&mut self, address: u64, offset: usize) {
        self.lines.push(Line { address, size: 0, offset: offset as u32, kind: Kind::Heading });
    }

    #[inline]
    pub fn add_reference(&mut self, reference: Reference) {
        self.first_reference.get_or_insert(reference.span.clone());
        self.references.push(reference);
    }

    /// Addresses restart at zero here. The lines before have been [settled](Self::settle).
    #[inline]
    pub fn restart(&mut self, offset: usize) {
        self.our_origin = self.our_end;
        self.add_heading(0, offset);
    }

    /// Aims the branches since the last call. Returns one that leaves the pasted lines, if any does.
    pub fn settle<T: Target>(&mut self, code: &mut [u8], errors: &mut Vec<Diagnostic>) -> Option<Range<usize>> {
        let lines = core::mem::take(&mut self.lines);
        let references = core::mem::take(&mut self.references);
        // After an error, lines are missing for another reason.
        let stretch = (errors.is_empty() && !references.is_empty()).then(|| Stretch::new(&lines))??;
        let mut outside = None;
        for reference in references {
            let message = match stretch.follow(&reference) {
                Ok(Lead::Outside) => {
                    outside.get_or_insert(reference.span);
                    continue;
                }
                Ok(Lead::Offset(target)) => {
                    let distance = target - reference.offset as i64;
                    match aim::<T>(&mut code[reference.offset..], reference.operand, distance) {
                        Some(has_moved) => {
                            self.moved.extend(has_moved.then_some(reference.offset as u32));
                            continue;
                        }
                        None => format!("the branch cannot reach its line, which is now {distance} bytes away"),
                    }
                }
                Err(message) => message,
            };
            errors.push(Diagnostic::new(reference.span, message));
            if errors.len() >= MAX_ERRORS {
                break;
            }
        }
        outside
    }
}

/// Sets one address of the instruction that `code` starts with. Returns whether that changed it.
fn aim<T: Target>(code: &mut [u8], operand: usize, distance: i64) -> Option<bool> {
    let instruction = Instruction::<T>::decode(code).ok()?;
    let (field, old) = instruction.offsets().nth(operand)?;
    if old != distance {
        let mut bits = instruction.expanded().to_le_bytes();
        field.branch()?.patch(&mut bits, distance)?;
        code[..instruction.size()].copy_from_slice(&instruction.with_expanded(u128::from_le_bytes(bits))?.bytes());
    }
    Some(old != distance)
}
