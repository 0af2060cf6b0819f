//! The rows of templates, as the parser walks them and as listings remember them.

use isa_tables::write::{Ref, Span, bytes_of};
use isa_tables::{self as rows, Mode, StepCells};

use super::Undefined;
use super::names::head;
use super::phrases::Reads;
use super::starts::Starts;
use super::tables::{Fields, Owner, Tables};
use crate::model::{Alternative, Frame, Step};

/// The bits that keep their defaults where the steps have no text, if that is all it means.
fn left_out(steps: &[Step]) -> Option<u128> {
    let of_step = |step: &Step| match step {
        Step::Text(_) | Step::Mnemonic | Step::Field(..) => None,
        Step::Optional(it) | Step::Flag(it) => Some(it.mask),
        Step::Choice(all) => {
            let needs_text = |it: &Alternative| it.mode == Mode::Input && matches!(it.steps[..], [Step::AnyOrder(_)]);
            let taken = all
                .iter()
                .find(|it| it.mode.is_read() && !needs_text(it) && Starts::steps(&it.steps).may_be_empty())?;
            left_out(&taken.steps).filter(|_| taken.mask == 0 && taken.when.is_none())
        }
        Step::AnyOrder(items) | Step::List(_, items) => items.iter().try_fold(0, |all, it| Some(all | left_out(it)?)),
        Step::Glued(steps) => left_out(steps),
    };
    steps.iter().try_fold(0, |all, step| Some(all | of_step(step)?))
}

impl Tables<'_, '_> {
    fn alternative(&mut self, it: &Alternative, starts: Starts, fields: &Fields<'_>) -> Ref<rows::Alternative> {
        let cells = rows::AlternativeCells {
            mask: it.mask,
            value: it.value,
            steps: self.steps(&it.steps, fields),
            when: self.condition(it.when.as_slice(), Undefined::Fails),
            mode: it.mode,
            starts: starts.cells(),
        };
        self.writer.row(cells)
    }

    fn words(&mut self, text: &str) -> Ref<rows::Words> {
        let is_plain = text.len() <= 8 && !text.contains("  ") && !text.contains(" ,");
        let [head, mask] = if is_plain { head(text) } else { [1, 0] };
        let least_next = if text.ends_with(' ') { b',' + 1 } else { 0 };
        let literal = self.writer.string(text);
        self.writer.row(rows::WordsCells { head, mask, least_next, literal })
    }

    fn items(&mut self, items: &[Vec<Step>], fields: &Fields<'_>) -> Ref<rows::Unordered> {
        let mut all = Some(0);
        let items = self.list(items, |this, steps| {
            let mask = left_out(steps).map(|mask| mask as u64);
            all = all.zip(mask).map(|(all, own)| all | own);
            let cells = rows::ItemCells {
                steps: this.steps(steps, fields),
                starts: Starts::steps(steps).of_some_text().cells(),
                is_optional: mask.is_some(),
                mask: mask.unwrap_or(0),
            };
            this.writer.row(cells)
        });
        self.writer.row(rows::UnorderedCells { items, are_optional: all.is_some(), mask: all.unwrap_or(0) })
    }

    pub(super) fn steps(&mut self, steps: &[Step], fields: &Fields<'_>) -> Span<rows::Step> {
        self.list(steps, |this, step| this.step(step, fields))
    }

    fn step(&mut self, step: &Step, fields: &Fields<'_>) -> StepCells {
        match step {
            Step::Text(text) => StepCells::Text(self.words(text)),
            Step::Mnemonic => StepCells::Mnemonic,
            Step::Field(field, style) => {
                let own = fields.iter().find(|it| it.0.name == field.name && it.0.place == field.place);
                StepCells::Field(own.map_or_else(|| self.field(field, Owner::Other, &[]), |it| it.1), *style)
            }
            Step::Optional(it) => {
                StepCells::Optional(self.alternative(it, Starts::steps(&it.steps).of_some_text(), fields))
            }
            Step::Flag(it) => StepCells::Flag(self.alternative(it, Starts::steps(&it.steps), fields)),
            Step::Choice(all) => {
                StepCells::Choice(self.list(all, |this, it| this.alternative(it, Starts::steps(&it.steps), fields)))
            }
            Step::AnyOrder(items) => StepCells::AnyOrder(self.items(items, fields)),
            Step::List(marks, items) => {
                let [open, separator, close] = marks.each_ref().map(|mark| self.words(mark));
                let items = self.items(items, fields);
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
