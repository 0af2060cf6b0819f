//! The rows of templates, as the parser walks them and as listings remember them.

use isa_tables::write::{Ref, Span, bytes_of};
use isa_tables::{self as rows, StepCells};

use super::Undefined;
use super::phrases::Reads;
use super::starts::Starts;
use super::tables::{Fields, Owner, Tables};
use crate::model::{Alternative, Frame, Step};

impl Tables<'_, '_> {
    fn alternative(&mut self, it: &Alternative, fields: &Fields<'_>) -> Ref<rows::Alternative> {
        let cells = rows::AlternativeCells {
            mask: it.mask,
            value: it.value,
            steps: self.steps(&it.steps, fields),
            when: self.condition(it.when.as_slice(), Undefined::Fails),
            mode: it.mode,
            starts: Starts::steps(&it.steps).cells(),
        };
        self.writer.row(cells)
    }

    pub(super) fn steps(&mut self, steps: &[Step], fields: &Fields<'_>) -> Span<rows::Step> {
        self.list(steps, |this, step| this.step(step, fields))
    }

    fn step(&mut self, step: &Step, fields: &Fields<'_>) -> StepCells {
        match step {
            Step::Text(text) => StepCells::Text(self.writer.string(text)),
            Step::Mnemonic => StepCells::Mnemonic,
            Step::Field(field, style) => {
                let own = fields.iter().find(|it| it.0.name == field.name && it.0.place == field.place);
                StepCells::Field(own.map_or_else(|| self.field(field, Owner::Other, &[]), |it| it.1), *style)
            }
            Step::Optional(it) => StepCells::Optional(self.alternative(it, fields)),
            Step::Flag(it) => StepCells::Flag(self.alternative(it, fields)),
            Step::Choice(all) => StepCells::Choice(self.list(all, |this, it| this.alternative(it, fields))),
            Step::AnyOrder(items) => StepCells::AnyOrder(self.list(items, |this, item| this.steps(item, fields))),
            Step::List(marks, items) => {
                let [open, separator, close] = marks.each_ref().map(|mark| self.writer.string(mark));
                let items = self.list(items, |this, item| this.steps(item, fields));
                StepCells::Bracketed(self.writer.row(rows::BracketedCells { open, separator, close, items }))
            }
            Step::Glued(steps) => StepCells::Glued(self.steps(steps, fields)),
        }
    }

    pub(super) fn phrase(&mut self, steps: &[Step], frame: &Frame) -> u16 {
        let Reads { bits: reads, mnemonic: has_mnemonic, .. } = Reads::of(steps);
        let row = bytes_of(&rows::PhraseCells { reads, has_mnemonic, script: self.script(steps) });
        let fresh = self.writer.narrow(self.phrases.len());
        // Whether a phrase loses bits depends on their defaults.
        *self.phrases.entry((row, frame.default & reads)).or_insert_with_key(|(row, _)| {
            self.phrase_rows.extend(row);
            fresh
        })
    }
}
