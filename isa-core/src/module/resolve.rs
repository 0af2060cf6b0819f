//! Applies the fixups that one module can, and turns the others into relocations.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use super::{Aim, Binding, Cause, Error, Evaluator, Fault, Fixup, Half, Module, Slot, Value};
use crate::operand::Label;

/// A fixup that is left to a linker or a loader. Its bits are zero.
#[derive(Clone, Debug)]
pub struct Relocation {
    /// The index of the section that it changes.
    pub section: usize,
    /// The first byte that it changes, or for a branch the start of the instruction.
    pub offset: usize,
    /// The bits of its fixup.
    pub slot: Slot,
    /// A place, or the label of an undefined symbol. Only a [`Slot::Relocation`] can lack it.
    pub label: Option<Label>,
    /// What is added to that label's address.
    pub addend: i64,
    /// Whether the address of [`offset`](Self::offset) is subtracted.
    pub is_relative: bool,
    /// Which bits of the result are stored.
    pub half: Half,
    /// The ELF type that was asked for, which then says all of that.
    pub kind: Option<u32>,
    /// Where a source has it.
    pub span: Range<u32>,
}

/// What becomes of a branch to a symbol that is not local, in the branch's own section.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Globals {
    /// It is aimed like any other.
    Final,
    /// It is left as a relocation, because a linker may replace the symbol.
    Replaceable,
}

enum Outcome {
    /// A number, or a branch's distance.
    Known(i64),
    Left(Relocation),
}

struct Resolver<'m> {
    module: &'m Module,
    evaluator: Evaluator<'m>,
    /// For each label, that of its symbol. It is empty without symbols.
    bindings: Vec<Option<Binding>>,
    globals: Globals,
}

impl Resolver<'_> {
    #[inline]
    fn binding(&self, label: Label) -> Option<Binding> {
        self.bindings.get(label.index()).copied().flatten()
    }

    /// The offset of a label that lies in this section.
    #[inline]
    fn offset_in(&self, section: usize, label: Label) -> Option<i64> {
        self.module.place(label).filter(|place| place.section == section).map(|place| place.offset as i64)
    }

    #[inline]
    fn outcome(&mut self, section: usize, fixup: &Fixup) -> Result<Outcome, Cause> {
        let value = self.evaluator.aim(&fixup.aim)?;
        let Value { plus, minus, mut addend, half, relocation } = value;
        let (offset, mut is_relative, kind) = match fixup.slot {
            Slot::Branch { .. } if plus.is_none() || minus.is_some() || half != Half::Whole || relocation.is_some() => {
                return Err(self.evaluator.not_a_number(value, "a branch goes to a label, with or without an addend"));
            }
            Slot::Branch { .. } => (fixup.offset, true, None),
            Slot::Literal { at, is_relative, .. } => {
                let is_lone = minus.is_none() && half == Half::Whole && relocation.is_none();
                (fixup.offset + usize::from(at), is_relative && is_lone, relocation)
            }
            Slot::Data(_) => (fixup.offset, false, relocation),
            Slot::Relocation(kind) => (fixup.offset, false, Some(kind)),
        };
        if plus.is_none() && minus.is_none() && kind.is_none() {
            return Ok(Outcome::Known(addend));
        }
        if let Some(minus) = minus {
            let origin = self.offset_in(section, minus).filter(|_| plus.is_some() && kind.is_none());
            let far = "a distance between sections must be counted from a label of the section that holds it";
            let origin = origin.ok_or_else(|| self.evaluator.not_a_number(Value { plus: None, ..value }, far))?;
            (addend, is_relative) = (addend.wrapping_add(offset as i64 - origin), true);
        }
        if let Some(label) = plus {
            let is_open =
                self.globals == Globals::Replaceable && self.binding(label).is_some_and(|it| it != Binding::Local);
            match self.offset_in(section, label) {
                Some(target) if is_relative && !is_open => {
                    return Ok(Outcome::Known((target - offset as i64).wrapping_add(addend)));
                }
                None if self.module.place(label).is_none() && self.binding(label).is_none() => {
                    return Err(Cause::Unbound(label));
                }
                _ => {}
            }
        }
        let span = fixup.span.clone();
        Ok(Outcome::Left(Relocation {
            section,
            offset,
            slot: fixup.slot,
            label: plus,
            addend,
            is_relative,
            half,
            kind,
            span,
        }))
    }
}

/// `bytes` start at the fixup.
#[inline]
fn store(fixup: &Fixup, number: i64, bytes: &mut [u8], target: impl FnOnce() -> Label) -> Result<(), Cause> {
    let (at, size, is_signed) = match fixup.slot {
        Slot::Branch { branch, .. } => {
            return branch.patch(bytes, number).ok_or_else(|| Cause::Unreachable(target(), number));
        }
        Slot::Literal { at, is_signed, .. } => (usize::from(at), 4, is_signed),
        Slot::Data(size) => (0, size.clamp(1, 8), true),
        Slot::Relocation(_) => return Ok(()),
    };
    let end = 1_i128 << (8 * size);
    if !(if is_signed { -end / 2 } else { 0 }..end).contains(&number.into()) {
        return Err(Cause::TooLarge(number, size));
    }
    let size = usize::from(size);
    let bytes = bytes.get_mut(at..at + size).ok_or(Cause::Message("this lies outside the bytes of its section"))?;
    bytes.copy_from_slice(&number.to_le_bytes()[..size]);
    Ok(())
}

impl Module {
    /// Applies every fixup whose value it knows, and returns the others.
    ///
    /// # Errors
    /// The first that names a label which is neither bound nor a symbol, or whose value does not fit.
    #[inline]
    pub fn resolve(&mut self, globals: Globals) -> Result<Vec<Relocation>, Error> {
        let (relocations, faults) = self.apply(globals);
        faults.first().map_or(Ok(relocations), |fault| Err(self.describe(fault)))
    }

    /// As [`resolve`](Self::resolve), but it goes on after a fault.
    #[inline]
    pub(crate) fn apply(&mut self, globals: Globals) -> (Vec<Relocation>, Vec<Fault>) {
        let mut relocations = Vec::new();
        let mut faults = Vec::new();
        if self.sections.iter().all(|section| section.fixups.is_empty()) {
            return (relocations, faults);
        }
        let mut contents = Vec::from_iter(self.sections.iter_mut().map(|section| core::mem::take(&mut section.bytes)));
        let mut bindings = vec![None; if self.symbols.is_empty() { 0 } else { self.labels.len() }];
        for symbol in self.symbols.iter().filter(|symbol| symbol.label.code == self.id) {
            bindings[symbol.label.index()] = Some(symbol.binding);
        }
        let mut resolver = Resolver { module: self, evaluator: Evaluator::new(self), bindings, globals };
        for (index, (section, bytes)) in self.sections.iter().zip(&mut contents).enumerate() {
            for fixup in &section.fixups {
                let bytes = bytes.get_mut(fixup.offset..).unwrap_or_default();
                let target = || match &fixup.aim {
                    Aim::Label(label) => *label,
                    Aim::Expression(expression) => {
                        expression.labels().next().unwrap_or(Label { code: self.id, index: 0 })
                    }
                };
                let done = resolver.outcome(index, fixup).and_then(|outcome| match outcome {
                    Outcome::Known(number) => store(fixup, number, bytes, target),
                    Outcome::Left(relocation) => {
                        relocations.push(relocation);
                        let zero =
                            if let Slot::Branch { branch, .. } = fixup.slot { branch.offset.distance(0) } else { 0 };
                        store(fixup, zero, bytes, target)
                    }
                });
                if let Err(cause) = done {
                    faults.push(Fault { place: Some((index, fixup.offset)), span: fixup.span.clone(), cause });
                }
            }
        }
        self.sections.iter_mut().zip(contents).for_each(|(section, bytes)| section.bytes = bytes);
        (relocations, faults)
    }
}
