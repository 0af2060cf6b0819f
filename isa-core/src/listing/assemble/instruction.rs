//! One instruction of a source, with any names among its operands.

use alloc::vec::Vec;
use core::cell::{Cell, RefCell};
use core::ops::Range;

use super::Pass;
use crate::declared::Target;
use crate::instruction::Instruction;
use crate::listing::Diagnostic;
use crate::listing::input::Input;
use crate::listing::memo::Known;
use crate::listing::names::Symbolic;
use crate::listing::output::Output;
use crate::listing::scan::Statement;
use crate::listing::statement::Read;
use crate::listing::symbolic::{self, Unknown};
use crate::module::{Aim, Definition, Fact, Fixup, Slot};
use crate::parse::{self, Parsed};
use crate::text::is_name_byte;

impl<T: Target> Pass<'_, T> {
    /// Passes on the parser's warning, or notes the stand-in that it is about.
    #[inline]
    fn heed(&mut self, statement: &Statement, parsed: &Parsed) {
        let Some(warning) = parsed.warning else { return };
        self.has_stand_ins |= parsed.left_out != 0;
        if parsed.left_out != 0 && self.keeps_notes {
            self.note(Fact::StandIn);
        } else {
            self.warn(statement.span.clone(), warning);
        }
    }

    /// Assembles a line if it gives the same wherever it stands, and has no warning.
    #[inline(never)]
    pub(super) fn learn(&mut self, input: Input<'_>, hash: u32, span: Range<usize>) -> Option<()> {
        let text = &input.plain[span.clone()];
        Read::<T>::check_length(text).ok()?;
        let Some(parsed) = &parse::attempt(self.output.isa, text, 0, None) else { return None };
        if parsed.is_absolute
            || parsed.labels[0].is_some()
            || parsed.warning.is_some()
            || self.output.names.has_capitals && self.names_a_value(parsed, text)
        {
            return None;
        }
        let instruction = Instruction::<T>::from_expanded(parsed.bits, parsed.form, parsed.len).ok()?;
        let (bytes, size) = (instruction.stored().to_le_bytes(), instruction.size() as u8);
        // In a pasted line, the same text would have a target to follow.
        if !parsed.is_placed {
            self.memo.add(Known { bytes, size, start: span.start as u32, len: text.len() as u32, hash });
        }
        self.output.section().push(bytes, size.into());
        Some(())
    }

    #[inline]
    pub(super) fn instruction(
        &mut self,
        input: Input<'_>,
        statement: &Statement,
        text: &str,
        listed_address: Option<u64>,
        hash: Option<u32>,
    ) -> Result<(), Diagnostic> {
        let offset = self.output.len();
        let start = statement.span.start;
        let address = listed_address.unwrap_or((offset - self.output.origin()) as u64);
        let read = Read::<T>::attempt(self.syntax, text, address, statement.listed.as_ref());
        let is_plain = |read: &Read<T>| read.parsed.is_none_or(|parsed| !self.names_a_value(&parsed, text));
        let Some(read) = read.filter(is_plain) else {
            return self
                .unlinked(statement, text, address)
                .unwrap_or_else(|| self.with_names(statement, text, address));
        };
        let bytes = read.instruction.stored().to_le_bytes();
        let size = read.instruction.size();
        if let Some(parsed) = &read.parsed {
            for it in parsed.labels.iter().flatten() {
                let name = start + it.start..start + it.end;
                let label = self.output.names.label(&input.plain[name.clone()], name, &mut self.output.module);
                let slot = Slot::Branch { branch: it.branch, may_grow: parsed.has_successor };
                self.add_fixup(&read, slot, Aim::Label(label), start + it.start..start + it.end)?;
            }
            self.heed(statement, parsed);
            let needs_note = self.keeps_notes && parsed.left_out != 0;
            if let Some(hash) = hash.filter(|_| read.is_from_text && !parsed.is_placed && !needs_note) {
                self.memo.add(Known { bytes, size: size as u8, start: start as u32, len: text.len() as u32, hash });
            }
        }
        let is_absolute = read.parsed.as_ref().is_some_and(|parsed| parsed.is_absolute);
        if is_absolute || listed_address.is_some() && read.parsed.as_ref().is_none_or(|parsed| parsed.is_placed) {
            self.refer(statement, &read, address, is_absolute);
        }
        if !read.is_from_text || is_absolute && listed_address.is_some() {
            self.pasted.push(offset as u32);
        }
        self.push(statement, bytes, size);
        Ok(())
    }

    /// Whether what was read as a label or a register is `.`, or a name that `.set` has given a number.
    #[inline]
    fn names_a_value(&self, parsed: &Parsed, text: &str) -> bool {
        let Output { names, module, .. } = &self.output;
        let is_value = |name: &str| {
            let definition = names.by_name.get(name).map(|&label| module.definition(label));
            name == "." || matches!(definition, Some(Definition::Equals(_)))
        };
        let mut words = text.split(|it: char| !u8::try_from(it).is_ok_and(is_name_byte));
        parsed.labels.iter().flatten().any(|it| is_value(&text[it.start..it.end]))
            || names.has_capitals && words.any(|word| names.is_capital_symbol(word, module))
    }

    #[inline(never)]
    fn with_names(&mut self, statement: &Statement, text: &str, address: u64) -> Result<(), Diagnostic> {
        let start = statement.span.start;
        let shifted = |span: Range<usize>| start + span.start..start + span.end;
        // What is wrong with the statement if it has no names. Finding out takes long.
        let syntax = self.syntax;
        let plain =
            || Read::<T>::new(syntax, text, address, statement.listed.as_ref()).err().map(|it| it.shifted(start));
        let unexplained = || Diagnostic::new(statement.span.clone(), "this branch has no target");
        let Output { isa, names, module, current, .. } = &mut self.output;
        let symbolic = Symbolic {
            scope: RefCell::new((names, module)),
            directives: self.directives.as_deref(),
            section: *current,
            start,
            has_replaced: Cell::new(false),
        };
        let found = Read::<T>::check_length(text).map(|()| symbolic::read(isa, text, address, &symbolic));
        let has_replaced = symbolic.has_replaced.get();
        let (parsed, unknowns): (Parsed, Vec<Unknown>) = match found {
            Ok(Ok((_, unknowns))) if unknowns.is_empty() && !has_replaced => {
                return Err(plain().unwrap_or_else(unexplained));
            }
            Ok(Ok(found)) => found,
            Ok(Err(error)) if has_replaced || text[error.span.clone()].contains('@') => {
                return Err(Diagnostic::new(shifted(error.span), error.message));
            }
            _ => return Err(plain().unwrap_or_else(unexplained)),
        };
        let read = Read::<T>::of(parsed).map_err(|why| Diagnostic::new(statement.span.clone(), why))?;
        if statement.listed.is_some_and(|listed| !listed.is_ours() && !listed.is_empty()) {
            let message = "a name cannot stand in a line that has a listing's words, which may hold more; delete them";
            return Err(plain().filter(|_| !has_replaced).unwrap_or(Diagnostic::new(statement.span.clone(), message)));
        }
        for (slot, value, span) in unknowns {
            if let (Slot::Literal { .. }, Some(label)) =
                (slot, value.as_label().filter(|_| !text[span.clone()].contains('@')))
            {
                self.doubts.extend(plain().map(|plain| (label, plain)));
            }
            self.add_fixup(&read, slot, value.into(), shifted(span))?;
        }
        self.heed(statement, &parsed);
        self.push(statement, read.instruction.stored().to_le_bytes(), read.instruction.size());
        Ok(())
    }

    /// For the instruction that comes next.
    #[inline]
    fn add_fixup(&mut self, read: &Read<T>, slot: Slot, aim: Aim, span: Range<usize>) -> Result<(), Diagnostic> {
        if read.instruction.is_compact() {
            return Err(Diagnostic::new(span, "a branch to a label cannot be compacted"));
        }
        let section = self.output.section();
        let offset = section.size();
        section.fixups.push(Fixup { offset, slot, aim, span: span.start as u32..span.end as u32 });
        // The order of the fields is how a longer encoding finds its labels.
        if let [.., first, second] = &mut section.fixups[..]
            && first.offset == offset
            && let (Slot::Branch { branch, .. }, Some((field, _))) = (slot, read.instruction.offsets().next())
            && field.name() == branch.place.name
        {
            core::mem::swap(first, second);
        }
        Ok(())
    }
}
