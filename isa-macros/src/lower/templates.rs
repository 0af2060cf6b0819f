//! The rows of templates, as the parser walks them and as listings remember them.

use isa_tables::write::{Ref, Span, bytes_of};
use isa_tables::{self as rows, Mode, StepCells};

use super::Undefined;
use super::names::head;
use super::phrases::Reads;
use super::tables::{Fields, Owner, Tables};
use crate::model::{Alternative, Frame, Starts, Step};

/// The bits that keep their defaults where the steps have no text, if that is all it means.
pub(super) fn left_out(steps: &[Step]) -> Option<u128> {
    let of_step = |step: &Step| match step {
        Step::Text(_) | Step::Mnemonic | Step::Field(..) => None,
        Step::Optional(it) | Step::Flag(it) => Some(it.mask),
        Step::Choice(all) => {
            let taken = all
                .iter()
                .find(|it| it.mode.is_read() && !it.needs_text() && Starts::steps(&it.steps).may_be_empty())?;
            left_out(&taken.steps).filter(|_| taken.mask == 0 && taken.when.is_none())
        }
        Step::AnyOrder(items) | Step::List(_, items) => items.iter().try_fold(0, |all, it| Some(all | left_out(it)?)),
        Step::Glued(steps) => left_out(steps),
    };
    steps.iter().try_fold(0, |all, step| Some(all | of_step(step)?))
}

/// Whether a choice is `(input a = 1 => "" | "")`.
fn is_assumption(all: &[Alternative]) -> bool {
    let is_silent = |it: &Alternative| it.steps.is_empty() && it.when.is_none();
    matches!(all, [first, last] if first.mode == Mode::Input && last.mode == Mode::Always && last.mask == 0 && all.iter().all(is_silent))
}

/// Whether it is a modifier, an option or punctuation. Operands have their types' shortcuts, which formats share.
fn is_trimming(step: &Step) -> bool {
    let steps = std::slice::from_ref(step);
    let reads = Reads::of(steps);
    !reads.operand && !reads.mnemonic && Starts::steps(steps).bytes() != 0
}

impl Tables<'_, '_> {
    /// A format's steps, with one for each stretch that has shortcuts.
    pub(super) fn template(&mut self, mut steps: &[Step], fields: &Fields<'_>) -> Span<rows::Step> {
        let mut cells = Vec::new();
        while let Some(stretch) = steps.split_off(..steps.iter().take_while(|it| is_trimming(it)).count().max(1)) {
            let varies = is_trimming(&stretch[0]) && stretch.iter().any(|step| !matches!(step, Step::Text(_)));
            match varies.then(|| self.stretch(stretch, fields)).flatten() {
                Some(row) => cells.push(StepCells::Usual(row)),
                None => cells.extend(stretch.iter().map(|step| self.step(step, fields))),
            }
        }
        self.writer.list(&cells)
    }

    /// `None` if the steps have no shortcuts.
    fn stretch(&mut self, steps: &[Step], fields: &Fields<'_>) -> Option<Ref<rows::Stretch>> {
        let span = self.steps(steps, fields);
        if let Some(&known) = self.stretches.get(&(span.start, steps.len())) {
            return known;
        }
        let bits = Reads::of(steps).bits;
        let is_upper = (bits >> 64).count_ones() > (bits as u64).count_ones();
        let fork = self.shortcuts.of_steps(steps, if is_upper { 64 } else { 0 });
        let cells = rows::StretchCells { shortcuts: self.hops(&fork), is_upper, written: fork.written, steps: span };
        let row = (!fork.is_empty()).then(|| self.writer.row(cells));
        self.stretches.insert((span.start, steps.len()), row);
        row
    }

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
            Step::Choice(all) if is_assumption(all) => {
                StepCells::Assume(self.alternative(&all[0], Starts::steps(&[]), fields))
            }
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
