//! Gives each branch that cannot reach its label the next of its encodings, or a far jump.

use alloc::vec::Vec;

use super::{Code, TEXT};
use crate::declared::Target;
use crate::encode::dynamic;
use crate::instruction::Instruction;
use crate::module::{Aim, Cause, Definition, Error, Evaluator, Fault, Fixup, Module, Moves, Piece, Slot};
use crate::operand::{BuildError, Label, RegisterRange};

/// One branch that grows can push another out of reach. After so many rounds all grow, which keeps the time linear.
const CAREFUL_ROUNDS: usize = 16;

type Write<T> = fn(&mut Code<T>, Instruction<T>, Label, RegisterRange) -> Result<(), BuildError>;

/// A way to reach any label, with the registers that it needs. A target's crate makes one for [`Code::lend`].
#[derive(Clone, Copy, Debug)]
pub struct FarJump<T: Target> {
    registers: RegisterRange,
    write: Write<T>,
    /// Through this pointer, only a program that makes a far jump has the code for them.
    piece: fn(&Self, &mut Module, Instruction<T>, &Aim) -> Option<Piece>,
}

impl<T: Target> FarJump<T> {
    /// `write` emits what does the same as a branch, given that branch, its target and `registers`.
    pub fn new(registers: RegisterRange, write: Write<T>) -> Self {
        Self { registers, write, piece: Self::piece }
    }

    /// The registers that it uses.
    pub fn registers(&self) -> RegisterRange {
        self.registers
    }

    fn piece(&self, module: &mut Module, branch: Instruction<T>, aim: &Aim) -> Option<Piece> {
        let mut code = Code::new();
        let target = code.label();
        (self.write)(&mut code, branch, target, self.registers).ok()?;
        let mut own = code.into_module();
        let names = Vec::from_iter(own.labels().map(|label| match aim {
            Aim::Label(aimed) if label == target => *aimed,
            _ if label == target => module.label(Definition::Equals(aim.to_expression())),
            _ => module.label(Definition::Unbound),
        }));
        let placed = |label: Label| own.place(label).map(|place| (names[label.index()], place.offset, place.side));
        let labels = own.labels().filter_map(placed).collect();
        let text = own.sections.swap_remove(TEXT);
        let renamed = |mut fixup: Fixup| {
            if let Slot::Branch { may_grow, .. } = &mut fixup.slot {
                *may_grow = false;
            }
            fixup.rename(|label| names[label.index()]);
            fixup
        };
        let fixups = text.fixups.into_iter().map(renamed).collect();
        Some(Piece { bytes: text.bytes, fixups, labels, ..Piece::default() })
    }
}

/// The branch in the next of its encodings.
fn longer<T: Target>(short: Instruction<T>, fixups: &[Fixup]) -> Option<Piece> {
    let long = dynamic::lengthen::<T>(short.form_index(), short.expanded())?;
    let aimed = long.targets.labels.into_iter().flatten().map(|(label, branch)| Fixup {
        offset: 0,
        slot: Slot::Branch { branch, may_grow: true },
        ..fixups[label.index()].clone()
    });
    let bytes = Instruction::<T>::from_encoded(&long).ok()?.bytes().to_vec();
    Some(Piece { bytes, fixups: aimed.collect(), ..Piece::default() })
}

impl Module {
    /// Replaces the branches of a section that cannot reach, as [`Code::finish`] does. Returns each round's moves.
    ///
    /// # Errors
    /// If a padding does not come out even afterwards.
    pub fn lengthen<T: Target>(&mut self, section: usize, far_jump: Option<&FarJump<T>>) -> Result<Vec<Moves>, Error> {
        self.lengthen_branches(section, far_jump).map_err(|fault| self.describe(&fault))
    }

    #[inline]
    pub(crate) fn lengthen_branches<T: Target>(
        &mut self,
        section: usize,
        far_jump: Option<&FarJump<T>>,
    ) -> Result<Vec<Moves>, Fault> {
        let mut rounds = Vec::new();
        while T::HAS_LONG_BRANCHES || far_jump.is_some() {
            let mut pieces = Vec::new();
            for (short, fixups) in self.too_short::<T>(section, rounds.len() >= CAREFUL_ROUNDS) {
                let grown = T::HAS_LONG_BRANCHES.then(|| longer(short, &fixups)).flatten().or_else(|| {
                    let far_jump = far_jump.filter(|_| fixups.len() == 1)?;
                    (far_jump.piece)(far_jump, self, short, &fixups[0].aim)
                });
                let start = fixups[0].offset;
                pieces.extend(grown.map(|piece| Piece { range: start..start + short.size(), ..piece }));
            }
            let Some(first) = pieces.first() else { break };
            if self.sections[section].pinned.is_some() {
                let cause = Cause::Message("this branch must grow, and nothing in its section may move");
                return Err(Fault { place: Some((section, first.range.start)), span: 0..0, cause });
            }
            rounds.push(self.try_splice(section, pieces)?);
        }
        Ok(rounds)
    }

    /// The branches that may grow and do not reach, or with `all` every one that may grow.
    fn too_short<T: Target>(&self, index: usize, all: bool) -> Vec<(Instruction<T>, Vec<Fixup>)> {
        let section = &self.sections[index];
        let mut evaluator = Evaluator::new(self);
        let mut misses = |fixup: &Fixup| {
            let Slot::Branch { branch, may_grow: true } = fixup.slot else { return None };
            let value = evaluator.aim(&fixup.aim).ok()?;
            let target = self.place(value.plus?).filter(|place| place.section == index)?;
            let distance = (target.offset as i64 - fixup.offset as i64).wrapping_add(value.addend);
            Some(all || branch.patch(&mut [0; 16], distance).is_none())
        };
        let site = |fixups: &[Fixup]| {
            fixups.iter().try_fold(false, |any, fixup| Some(any | misses(fixup)?))?.then_some(())?;
            let instruction = Instruction::<T>::decode(section.bytes.get(fixups[0].offset..)?).ok()?;
            // A number beside a label might count in other units in another encoding, so such a branch stays as it is.
            (instruction.offsets().count() == fixups.len()).then(|| (instruction, fixups.to_vec()))
        };
        section.fixups.chunk_by(|a, b| a.offset == b.offset).filter_map(site).collect()
    }
}
