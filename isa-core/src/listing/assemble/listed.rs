//! The lines of a pasted listing: its headings, and where its instructions were.

use isa_tables::Flow;

use super::Pass;
use crate::declared::{Heading, Target};
use crate::listing::Diagnostic;
use crate::listing::addresses::{Kind, Line as ListedLine, Reference};
use crate::listing::input::Input;
use crate::listing::pasted::Original;
use crate::listing::scan::Statement;
use crate::listing::statement::Read;
use crate::text::is_name_byte;

impl<T: Target> Pass<'_, T> {
    /// Notes where a listing had the statement whose bytes start at `offset`.
    #[inline]
    pub(super) fn follow(&mut self, statement: &Statement, address: Option<u64>, offset: usize) {
        let listed = statement.listed.as_ref();
        let code = self.output.section().bytes.get(offset..).unwrap_or_default();
        if let (Some(listed), Some(address), [_, ..]) = (listed, address, code) {
            let kind = if listed.is_empty() || listed.is_now(code) { Kind::Unchanged } else { Kind::Edited };
            let size = if listed.is_empty() { code.len() as u32 } else { listed.size };
            self.follower.add_line(ListedLine { address, size, offset: offset as u32, kind }, listed.is_ours());
        } else if self.follower.zeros.as_ref().is_some_and(|zeros| *zeros != statement.span) {
            self.check_zeros_are_filled();
        }
    }

    /// Notes the numeric targets of the instruction that comes next, which was at `address`.
    pub(super) fn refer(&mut self, statement: &Statement, read: &Read<T>, address: u64, is_absolute: bool) {
        let offset = self.output.len();
        let is_ours = statement.listed.is_some_and(|listed| listed.is_ours());
        let labels = read.parsed.iter().flat_map(|parsed| parsed.labels.iter().flatten());
        for (operand, (field, distance)) in read.instruction.offsets().enumerate() {
            if labels.clone().any(|label| label.branch.place.name == field.name()) {
                continue;
            }
            let target = address.wrapping_add_signed(distance);
            let is_new = read.original.is_some_and(|it| it.offsets().nth(operand).map(|it| it.1) != Some(distance));
            // A vendor's address can only be one of its listing's. Any other new number may count in the new code.
            let as_typed = match is_absolute {
                true => is_ours.then_some((self.output.origin() as i64).wrapping_add(target as i64)),
                false => Some(distance.wrapping_add(offset as i64)),
            };
            self.follower.add_reference(Reference {
                span: statement.span.clone(),
                offset,
                operand,
                target,
                means_function: matches!(read.instruction.flow_if_taken(), Flow::Call | Flow::Return),
                as_typed: as_typed.filter(|_| is_new),
            });
        }
    }

    /// Takes a line of a listing of relocatable code, if it has an operand that a linker has yet to fill in.
    #[cold]
    pub(super) fn unlinked(
        &mut self,
        statement: &Statement,
        text: &str,
        address: u64,
    ) -> Option<Result<(), Diagnostic>> {
        let operand =
            self.output.isa.dialect?.relocated(text).filter(|_| self.raw.is_listing || is_pasted(statement))?;
        let span = statement.span.start + operand.start..statement.span.start + operand.end;
        let original = statement.listed.as_ref().and_then(|listed| Original::<T>::new(listed, self.syntax, address));
        let Some(original) = original.filter(|it| self.directives.is_none() && it.surrounds(text, operand)) else {
            let message = "a linker fills this in, so only raw code can have the line, unedited and with its words; \
                `isa dis` of the object gives text that keeps its relocations";
            return Some(Err(Diagnostic::new(span, message)));
        };
        self.warn(span, "raw code has no relocations, so this keeps the bits that it has before linking");
        self.pasted.push(self.output.len() as u32);
        self.push(statement, original.instruction.stored().to_le_bytes(), original.instruction.size());
        Some(Ok(()))
    }

    #[cold]
    pub(super) fn heading(&mut self, input: Input<'_>, statement: &Statement) -> Option<Result<(), Diagnostic>> {
        let line = Some(&input.plain[statement.span.clone()]).filter(|line| !line.contains('\n'))?;
        match self.output.isa.dialect?.heading(line)? {
            Heading::Symbol { address, name } => {
                if let Some(address) = address {
                    self.fill_zeros(address);
                    self.follower.add_heading(address, self.output.len());
                }
                if name.bytes().all(is_name_byte) {
                    let start = statement.span.start + line.rfind(name)?;
                    return Some(self.define(input, start..start + name.len()));
                }
            }
            Heading::Function => self.restart_addresses(),
            Heading::Section => self.settle(self.output.current),
            Heading::Target(name) => self.output.is_for(name).then_some(())?,
            Heading::Zeros => {
                self.check_zeros_are_filled();
                self.follower.zeros = Some(statement.span.clone());
            }
            Heading::Remark => {}
        }
        Some(Ok(()))
    }

    /// Makes the zeros that a heading in front of this address stands for.
    #[inline]
    pub(super) fn fill_zeros(&mut self, address: u64) {
        if self.follower.zeros.is_some()
            && let Some(start) = self.follower.end()
            && let Some(size) = address.checked_sub(start).and_then(|size| u32::try_from(size).ok())
            && let offset = self.output.len() as u32
            && self.output.fill(&[0], size as usize).is_ok()
            && let Some([_, _, end]) = self.statements.last_mut()
        {
            *end = offset + size;
            self.follower.zeros = None;
            self.follower.add_line(ListedLine { address: start, size, offset, kind: Kind::Unchanged }, false);
        }
    }

    pub(super) fn check_zeros_are_filled(&mut self) {
        let message = "the listing leaves out bytes here, and no address says how many; make one that shows its zeros";
        self.errors.extend(self.follower.zeros.take().map(|zeros| Diagnostic::new(zeros, message)));
    }

    pub(super) fn settle(&mut self, section: usize) {
        if let Some(span) = self.follower.settle::<T>(&mut self.output.module.sections[section].bytes, &mut self.errors)
        {
            self.warn(span, "this branch leaves the pasted lines, and keeps its distance");
        }
    }

    pub(super) fn restart_addresses(&mut self) {
        self.settle(self.output.current);
        self.output.origins.push(self.output.len());
        self.follower.restart(self.output.len());
    }
}

fn is_pasted(statement: &Statement) -> bool {
    statement.listed.is_some_and(|listed| !listed.is_ours() && !listed.is_empty())
}
