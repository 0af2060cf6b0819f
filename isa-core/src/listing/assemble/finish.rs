//! What is left to do at the end of a source: lengthening branches, and giving labels their values.

use alloc::format;
use alloc::vec::Vec;

use super::Pass;
use crate::declared::Target;
use crate::listing::{Diagnostic, MAX_ERRORS};
use crate::module::{Cause, Definition, Fault, Globals, Slot, Symbol};
use crate::operand::Label;

impl<T: Target> Pass<'_, T> {
    pub(super) fn finish(&mut self, source: &str) {
        self.check_zeros_are_filled();
        self.settle(self.output.current);
        self.pasted.append(&mut self.follower.moved);
        self.pasted.sort();
        for section in 0..self.output.module.sections.len() {
            if self.errors.is_empty() {
                self.lengthen(section);
            }
        }
        if let Some(directives) = self.directives.as_mut().filter(|_| self.errors.is_empty()) {
            let names = &self.output.names;
            let span = |label: Label| names.origin(label).map_or(0..0, |span| span.start as u32..span.end as u32);
            let mut all = Vec::from_iter(
                names.by_name.iter().map(|(name, &label)| Symbol { span: span(label), ..Symbol::new(label, name) }),
            );
            all.sort_by_key(|symbol| symbol.label);
            self.errors.extend(directives.finish(&mut self.output.module, &all).err().map(Diagnostic::from));
        }
        // After an error an object lacks its symbols, and so would seem to lack their labels.
        if self.errors.is_empty() || self.directives.is_none() {
            self.resolve(source);
        }
        if self.output.first_distance.is_some() {
            for section in self.output.module.sections.iter_mut().filter(|section| section.is_code()) {
                section.pinned.get_or_insert("the source needs a distance between labels as a plain number".into());
            }
        }
    }

    fn resolve(&mut self, source: &str) {
        // After an error the offsets are wrong, and so would be what is said about distances.
        let is_sound = self.errors.is_empty();
        let module = &mut self.output.module;
        let mut is_declared =
            Vec::from_iter(module.labels().map(|label| !matches!(module.definition(label), Definition::Unbound)));
        module.symbols.iter().for_each(|symbol| is_declared[symbol.label.index()] = true);
        self.doubts.retain(|(label, _)| !is_declared[label.index()]);
        let mut is_doubted = alloc::vec![false; is_declared.len()];
        self.doubts.iter().for_each(|(label, _)| is_doubted[label.index()] = true);
        self.errors.extend(self.doubts.drain(..).map(|(_, error)| error).take(MAX_ERRORS));

        let (relocations, faults) = module.apply(Globals::Final);
        let is_new = |fault: &&Fault| match fault.cause {
            Cause::Unbound(label) => !is_doubted[label.index()],
            _ => is_sound,
        };
        for fault in faults.iter().filter(is_new).take(MAX_ERRORS) {
            let error = self.diagnostic(fault, source);
            self.errors.push(error);
        }
        for it in relocations.iter().filter(|_| self.directives.is_none()).take(MAX_ERRORS) {
            let place = if matches!(it.slot, Slot::Data(_)) { "data" } else { "an operand" };
            let message = format!(
                "raw code has no address for {place} to hold; subtract a label, \
                or assemble an object with `--emit object`"
            );
            self.errors.push(Diagnostic::new(it.span.start as usize..it.span.end as usize, message));
        }
    }

    fn diagnostic(&self, fault: &Fault, source: &str) -> Diagnostic {
        let name =
            |label: Label| format!("`{:.64}`", self.output.names.origin(label).map_or(".", |span| &source[span]));
        Diagnostic::new(fault.span.start as usize..fault.span.end as usize, fault.cause.words(name))
    }

    fn lengthen(&mut self, section: usize) {
        let stale = self.follower.first_reference.clone().or(self.output.first_distance.clone());
        match (self.output.module.lengthen_branches::<T>(section, None), stale) {
            (Ok(rounds), _) if rounds.is_empty() => {}
            (Ok(_), Some(span)) => {
                self.errors.push(Diagnostic::new(span, "a branch has grown, so addresses have moved; use a label"));
            }
            (Ok(rounds), None) => {
                for moves in rounds.iter().filter(|_| self.directives.is_none()) {
                    let ends = self.statements.iter_mut().map(|[_, _, end]| end);
                    ends.chain(&mut self.pasted).for_each(|offset| *offset = moves.of(*offset as usize) as u32);
                    self.output.origins.iter_mut().for_each(|origin| *origin = moves.of(*origin));
                }
            }
            (Err(fault), _) => {
                let offset = fault.place.map_or(0, |(_, offset)| offset);
                let statement = self.statements.iter().find(|[_, _, end]| *end as usize >= offset);
                let message =
                    "a branch has grown, and the alignment after this leaves a gap that its filler cannot fill";
                self.errors.push(Diagnostic::new(statement.map_or(0..0, |it| it[0] as usize..it[1] as usize), message));
            }
        }
    }
}
