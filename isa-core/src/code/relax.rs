//! Gives each branch that cannot reach its label the next of its encodings.

use alloc::vec::Vec;
use core::ops::Range;

use super::buffer::{Bound, Buffer};
use crate::declared::Target;
use crate::encode::dynamic;
use crate::instruction::Instruction;

/// One branch that grows can push another out of reach. After so many rounds all grow, which keeps the time linear.
const CAREFUL_ROUNDS: usize = 16;

/// A branch that may grow.
struct Site<T: Target> {
    /// Where it was.
    bytes: Range<usize>,
    fixups: Range<usize>,
    instruction: Instruction<T>,
}

/// How far what was at an offset has moved.
#[derive(Clone, Debug, Default)]
pub(crate) struct Moves {
    /// The old end of each branch that may grow, and the growth up to there.
    branches: Vec<(usize, isize)>,
    /// The same for the old start of each padding.
    paddings: Vec<(usize, isize)>,
}

impl Moves {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.branches.iter().all(|&(_, growth)| growth == 0)
    }

    /// The new offset of an instruction.
    #[inline]
    pub fn of(&self, offset: usize) -> usize {
        self.of_bound(Bound { offset, paddings_before: self.paddings.partition_point(|it| it.0 <= offset) })
    }

    #[inline]
    fn of_bound(&self, Bound { offset, paddings_before }: Bound) -> usize {
        let growth = |list: &[(usize, isize)], count: usize| list[..count].last().map_or(0, |it| it.1);
        let branches_before = self.branches.partition_point(|it| it.0 <= offset);
        offset.wrapping_add_signed(growth(&self.branches, branches_before) + growth(&self.paddings, paddings_before))
    }
}

impl Buffer {
    /// The error is the offset of a padding whose new gap is not a whole number of its fillers.
    #[inline]
    pub fn relax<T: Target>(&mut self) -> Result<Moves, usize> {
        if !T::HAS_LONG_BRANCHES {
            return Ok(Moves::default());
        }
        let mut sites = self.sites::<T>();
        let mut round = 0;
        loop {
            let moves = self.moves(&sites);
            let mut has_grown = false;
            for site in &mut sites {
                if round >= CAREFUL_ROUNDS || !self.reaches(site, &moves) {
                    has_grown |= self.grow(site).is_some();
                }
            }
            if !has_grown {
                return if round == 0 { Ok(Moves::default()) } else { self.rewrite(&sites, &moves).map(|()| moves) };
            }
            round += 1;
        }
    }

    /// A number beside a label might count in other units in another encoding, so such a branch stays as it is.
    fn sites<T: Target>(&self) -> Vec<Site<T>> {
        let mut end = 0;
        let site = |fixups: &[super::Fixup]| {
            end += fixups.len();
            let offset = fixups[0].offset;
            let instruction = Instruction::<T>::decode(&self.bytes[offset..]).ok()?;
            (fixups[0].may_grow && instruction.offsets().count() == fixups.len()).then(|| Site {
                bytes: offset..offset + instruction.size(),
                fixups: end - fixups.len()..end,
                instruction,
            })
        };
        self.fixups.chunk_by(|a, b| a.offset == b.offset).filter_map(site).collect()
    }

    fn moves<T: Target>(&self, sites: &[Site<T>]) -> Moves {
        let mut moves = Moves::default();
        let mut growth = 0;
        for site in sites {
            growth += site.instruction.size() as isize - site.bytes.len() as isize;
            moves.branches.push((site.bytes.end, growth));
        }
        let mut growth = 0;
        for (paddings_before, padding) in self.paddings.iter().enumerate() {
            let start = moves.of_bound(Bound { offset: padding.offset, paddings_before });
            growth += (start.next_multiple_of(padding.alignment) - start) as isize - padding.len as isize;
            moves.paddings.push((padding.offset, growth));
        }
        moves
    }

    fn reaches<T: Target>(&self, site: &Site<T>, moves: &Moves) -> bool {
        self.fixups[site.fixups.clone()].iter().all(|fixup| {
            self.labels[fixup.label as usize].is_none_or(|bound| {
                let distance = moves.of_bound(bound) as i64 - moves.of(site.bytes.start) as i64;
                fixup.branch.patch(&mut [0; 16], distance).is_some()
            })
        })
    }

    fn grow<T: Target>(&mut self, site: &mut Site<T>) -> Option<()> {
        let short = site.instruction;
        let long = dynamic::lengthen(T::encoders(), Instruction::<T>::isa(), short.form_index(), short.expanded())?;
        site.instruction = Instruction::from_encoded(&long).ok()?;
        for (label, branch) in long.targets.labels.into_iter().flatten() {
            self.fixups[site.fixups.start + label.index as usize].branch = branch;
        }
        Some(())
    }

    fn rewrite<T: Target>(&mut self, sites: &[Site<T>], moves: &Moves) -> Result<(), usize> {
        let mut bytes = Vec::with_capacity(self.bytes.len());
        let mut done = 0;
        let mut paddings = self.paddings.iter().peekable();
        for site in sites.iter().map(Some).chain([None]) {
            let next = site.map_or(self.bytes.len(), |site| site.bytes.start);
            while let Some(padding) = paddings.next_if(|padding| padding.offset <= next) {
                bytes.extend_from_slice(&self.bytes[done..padding.offset]);
                let len = bytes.len().next_multiple_of(padding.alignment) - bytes.len();
                if !len.is_multiple_of(padding.filler.len()) {
                    return Err(padding.offset);
                }
                bytes.extend(padding.filler.iter().cycle().take(len));
                done = padding.offset + padding.len;
            }
            bytes.extend_from_slice(&self.bytes[done..next]);
            if let Some(site) = site {
                bytes.extend_from_slice(&site.instruction.bytes());
                done = site.bytes.end;
            }
        }
        self.bytes = bytes;
        self.labels.iter_mut().flatten().for_each(|bound| bound.offset = moves.of_bound(*bound));
        self.fixups.iter_mut().for_each(|fixup| fixup.offset = moves.of(fixup.offset));
        Ok(())
    }
}
