//! Makes the numeric branches of a pasted listing follow the lines that they name, wherever an edit has moved those.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

/// The order decides between lines of one address.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    /// The start of a function or a section, which has no bytes.
    Heading,
    Unchanged,
    Edited,
}

/// A line whose address the listing gives.
#[derive(Clone, Copy)]
pub(super) struct Line {
    pub address: u64,
    /// Its size in the listing.
    pub size: u32,
    /// Where it is now.
    pub offset: u32,
    pub kind: Kind,
}

impl Line {
    #[inline]
    pub fn end(&self) -> u64 {
        self.address.saturating_add(self.size.into())
    }

    #[inline]
    fn shift(&self) -> u64 {
        u64::from(self.offset).wrapping_sub(self.address)
    }
}

/// A branch target that was written as a number.
pub(super) struct Reference {
    pub span: Range<usize>,
    /// Where the branch is now.
    pub offset: usize,
    /// Which of the instruction's addresses it is.
    pub operand: usize,
    /// The address in the listing that it names.
    pub target: u64,
    /// Whether it means the function that starts there, and so also the lines that were added at its top.
    pub means_function: bool,
    /// Where it goes if the user typed the number with the edited code in mind.
    pub as_typed: Option<i64>,
}

/// Where a reference leads.
pub(super) enum Lead {
    Offset(i64),
    /// Past the first or the last line, and nothing on the way has moved.
    Outside,
}

/// The lines of one function or section, which share their addresses.
pub(super) struct Stretch<'a> {
    /// In the order of the source.
    lines: &'a [Line],
    /// Indices of the lines that are no edited copies, by address and kind.
    by_address: Vec<usize>,
    /// For each line, how often the shift has changed before it, and how often addresses have gone back.
    breaks: Vec<(u32, u32)>,
    has_twins: bool,
    has_heading: bool,
}

impl<'a> Stretch<'a> {
    /// Without lines of code, numbers mean what they say.
    #[inline]
    pub fn new(lines: &'a [Line]) -> Option<Self> {
        lines.iter().find(|line| line.kind != Kind::Heading)?;
        let mut by_address = Vec::from_iter(0..lines.len());
        by_address.sort_by_key(|&at| (lines[at].address, lines[at].kind));
        let mut is_copy = alloc::vec![false; lines.len()];
        by_address.dedup_by(|&mut later, &mut kept| {
            is_copy[later] = lines[later].address == lines[kept].address
                && (lines[kept].kind, lines[later].kind) == (Kind::Unchanged, Kind::Edited);
            is_copy[later]
        });
        let are_twins = |a: Line, b: Line| a.address == b.address && a.kind != Kind::Heading;
        let has_twins = by_address.windows(2).any(|pair| are_twins(lines[pair[0]], lines[pair[1]]));
        let mut breaks = alloc::vec![(0, 0)];
        let mut address = lines[0].address;
        for (at, line) in lines.iter().enumerate().skip(1) {
            let (shifts, returns) = breaks[at - 1];
            let goes_back = !is_copy[at] && line.address < core::mem::replace(&mut address, line.address);
            breaks.push((shifts + u32::from(line.shift() != lines[at - 1].shift()), returns + u32::from(goes_back)));
        }
        let has_heading = lines.iter().any(|line| line.kind == Kind::Heading);
        Some(Self { lines, by_address, breaks, has_twins, has_heading })
    }

    #[inline]
    pub fn follow(&self, reference: &Reference) -> Result<Lead, String> {
        let target = reference.target;
        let refuse = |why: &str| Err(format!("this branch goes to the listing's address {target:#x}, {why}"));
        let before = |address: u64, kind: Kind| {
            self.by_address.partition_point(|&at| (self.lines[at].address, self.lines[at].kind) < (address, kind))
        };
        let first = before(target, Kind::Heading);
        let code = before(target, Kind::Unchanged);
        let past = self.by_address.partition_point(|&at| self.lines[at].address <= target);
        let from = self.line_at(reference.offset as i64);
        let found = match self.by_address[code..past] {
            _ if reference.means_function && code - first == 1 => self.by_address[first],
            [only] if !self.has_twins || self.breaks[only].1 == self.breaks[self.line_before(reference)].1 => only,
            [] => match self.by_address[..first].last().filter(|&&at| target < self.lines[at].end()) {
                Some(&around) if self.lines[around].kind == Kind::Unchanged => around,
                _ => return self.outside(target, from).map_or_else(refuse, |()| Ok(Lead::Outside)),
            },
            _ => match from.and_then(|from| self.undisturbed(from, target)) {
                Some(found) => found,
                None => return refuse("but addresses repeat; delete the comments of copied lines, or use a label"),
            },
        };
        let offset = target.wrapping_add(self.lines[found].shift()) as i64;
        if reference.as_typed.is_some_and(|typed| typed != offset) {
            return refuse("or was it counted in the edited code? Lines have moved, so use a label");
        }
        Ok(Lead::Offset(offset))
    }

    /// The line of code that is now at an offset.
    #[inline]
    fn line_at(&self, offset: i64) -> Option<usize> {
        let at = self.lines.partition_point(|line| i64::from(line.offset) <= offset).checked_sub(1)?;
        (i64::from(self.lines[at].offset) == offset && self.lines[at].kind != Kind::Heading).then_some(at)
    }

    #[inline]
    fn line_before(&self, reference: &Reference) -> usize {
        self.lines.partition_point(|line| line.offset as usize <= reference.offset).saturating_sub(1)
    }

    /// The line of this address that no edit has moved away from the line `from`, unless its twin stands beside it.
    #[inline]
    fn undisturbed(&self, from: usize, target: u64) -> Option<usize> {
        let found = self.line_at(target.wrapping_add(self.lines[from].shift()) as i64)?;
        let is_twin = |at: usize| self.lines.get(at).is_some_and(|it| it.address == target && it.kind != Kind::Heading);
        (self.breaks[found] == self.breaks[from] && !is_twin(found.wrapping_sub(1)) && !is_twin(found + 1))
            .then_some(found)
    }

    /// A part of a listing may branch out of that part.
    #[inline]
    fn outside(&self, target: u64, from: Option<usize>) -> Result<(), &'static str> {
        let least = self.by_address[0];
        let greatest = self.by_address[self.by_address.len() - 1];
        let start = self.lines[least].address;
        let end = self.lines[greatest].end();
        // A function does not end in a place to branch to, so its last line was deleted.
        if (start..end).contains(&target) || target == end && self.has_heading {
            return Err("and the line with that address is gone; use a label");
        }
        let is_behind = (target.wrapping_sub(start) as i64) < 0;
        let edge = if is_behind { 0 } else { self.lines.len() - 1 };
        match from {
            Some(from) if self.breaks[from] == self.breaks[edge] => Ok(()),
            _ => Err("which is not in this source, and lines on the way have moved; use a label"),
        }
    }
}
