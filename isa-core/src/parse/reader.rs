//! Reading the steps of one form's template.

use core::ops::Range;

use isa_tables::*;

use super::shortcut::Padded;
use super::{LabelUse, Parsed};
use crate::declared::Isa;
use crate::effects::{Leaf, leaves};
use crate::encode::draft::{Draft, LABELS};
use crate::text::{Cause, Cursor, Failure, Progress, Values};

/// What can be checked only when all of a frame's fields are known, with the start and end of its text.
#[derive(Clone, Copy)]
pub(super) enum Pending {
    Context(Field, u8, [u32; 2]),
    Condition(fn(u128) -> bool, [u32; 2]),
    Label(&'static Branch, [u32; 2]),
}

const MAX_PENDING: usize = 32;

/// A frame that is being read. Copying it is how a failed choice is undone.
#[derive(Clone, Copy)]
pub(super) struct State {
    pub draft: Draft,
    /// In a layout, the bits of optional text that was left out, which says that they have their defaults.
    pub left_out: u64,
    pub is_case: bool,
    pub pending: u8,
    pub context: u8,
    pub style: Style,
}

/// It is generic only so that a program that never parses does not compile it.
pub(super) struct Reader<'a, const ON_DEMAND: bool> {
    pub(super) isa: &'static Isa,
    pub(super) cursor: Cursor<'a>,
    pub(super) address: u64,
    mnemonic: Range<usize>,
    pub(super) is_placed: bool,
    /// Whether nothing may be skipped by its first character: a name starts with any, and a failure that is to be
    /// recorded has to happen.
    pub(super) tries_all: bool,
    pub(super) takes_shortcuts: bool,
    pub(super) padded: Padded,
    /// Where following shortcuts can go back to. It is seldom needed, and so kept out of the processor's registers.
    pub(super) fallback: Option<(Iter<&'static [u8; HOP_LEN]>, usize, Packed)>,
    pub(super) is_absolute: bool,
    pending: [Option<Pending>; MAX_PENDING],
}

impl<'a, const ON_DEMAND: bool> Reader<'a, ON_DEMAND> {
    /// It records only failures that get further than `progress`.
    #[inline]
    pub(super) fn new(
        isa: &'static Isa,
        text: &'a str,
        address: u64,
        progress: Progress,
        values: Option<Values<'a>>,
    ) -> Self {
        let mut cursor = Cursor { values, is_c: isa.syntax.c_expressions, ..Cursor::new(text, isa.syntax) };
        cursor.failure.progress = progress;
        let tries_all = progress != Progress::QUIET || values.is_some();
        Self {
            takes_shortcuts: false,
            padded: Padded::EMPTY,
            fallback: None,
            isa,
            cursor,
            address,
            mnemonic: 0..0,
            is_placed: false,
            tries_all,
            is_absolute: false,
            pending: [None; MAX_PENDING],
        }
    }

    /// Starts anew, with this word as the mnemonic.
    #[inline]
    pub(super) fn with_mnemonic(&mut self, word: Range<usize>) -> &mut Self {
        (self.mnemonic, self.is_placed, self.is_absolute) = (word, false, false);
        self.takes_shortcuts = !self.tries_all && self.padded.fill(self.cursor.text);
        self
    }

    #[inline(always)]
    pub(super) fn form(&mut self, form: Form, index: u16) -> Option<Parsed> {
        let frame = form.shape().frame();
        let start = self.cursor.after_blanks(0);
        (self.cursor.at, self.cursor.warning) = (start, None);
        self.cursor.loose_commas = self.cursor.syntax.optional_commas;
        let mut state = State { is_case: false, ..State::new(frame, 0, Style::default()) };
        state.draft.bits |= form.value();
        self.each_step(form.shape().template(), &mut state)?;
        let end = self.cursor.after_blanks(self.cursor.at);
        if end < self.cursor.text.len() && !self.cursor.sees_idle_comma() {
            self.cursor.fail(Progress::expected(end), end, Cause::End);
            return None;
        }
        let written = state.draft.bits;
        let mut left_out = 0;
        let mut clears = 0;
        if form.shape().warns() {
            for field in
                frame.fields().iter().filter(|it| it.mask() & state.draft.known == 0 && !it.warning().is_empty())
            {
                self.cursor.warning = Some(field.warning());
                state.draft.bits &= !field.clears();
                left_out |= field.mask();
                clears |= field.clears();
            }
        }
        // Whatever is wrong from here on is wrong with an instruction that was read whole.
        let progress = Progress::mismatch(end + 1);
        self.settle(frame, &state, 0, start, progress)?;
        let len = form.shape().check()(state.draft.bits);
        if len == 0 {
            self.cursor.fail(progress, start, Cause::Message("these operands and modifiers do not go together"));
            return None;
        }
        let mut parsed = Parsed {
            bits: state.draft.bits,
            known: state.draft.known,
            form: index,
            len,
            labels: [None; LABELS],
            warning: self.cursor.warning,
            left_out,
            clears,
            cleared: written & clears,
            is_absolute: self.is_absolute,
            is_placed: self.is_placed,
            has_successor: false,
        };
        for pending in &self.pending[..state.pending.into()] {
            if let Some(Pending::Label(branch, [start, end])) = *pending {
                let slot: usize = parsed.labels[0].is_some().into();
                parsed.labels[slot] = Some(LabelUse { start: start as usize, end: end as usize, branch });
            }
        }
        Some(parsed)
    }

    /// Makes the checks that had to wait for the whole frame.
    #[inline(always)]
    pub(super) fn settle(
        &mut self,
        frame: Frame,
        state: &State,
        first: u8,
        start: usize,
        progress: Progress,
    ) -> Option<()> {
        for at in first..state.pending {
            let (cause, [start, end]) = match self.pending[usize::from(at)] {
                Some(Pending::Condition(holds, span)) if !holds(state.draft.bits) => {
                    (Cause::Message("this does not go with the rest of the instruction"), span)
                }
                Some(Pending::Context(field, context, span)) => match context_fault(field, context, state.draft.bits) {
                    Some(cause) => (cause, span),
                    None => continue,
                },
                _ => continue,
            };
            if progress > self.cursor.failure.progress {
                self.cursor.failure = Failure { progress, start: start as usize, end: end as usize, cause };
            }
            return None;
        }
        if let Some(broken) = frame.broken_rule(state.draft.bits) {
            self.cursor.fail(progress.next(), start, Cause::Message(broken));
            return None;
        }
        Some(())
    }

    pub(super) fn defer(&mut self, state: &mut State, pending: Pending) -> Option<()> {
        *self.pending.get_mut(usize::from(state.pending))? = Some(pending);
        state.pending += 1;
        Some(())
    }

    pub(super) fn span(&self, start: usize) -> [u32; 2] {
        [self.cursor.after_blanks(start).min(self.cursor.at) as u32, self.cursor.at as u32]
    }

    #[inline(never)]
    pub(super) fn steps(&mut self, steps: List<Step>, state: &mut State) -> Option<()> {
        self.each_step(steps, state)
    }

    #[inline(always)]
    fn each_step(&mut self, steps: List<Step>, state: &mut State) -> Option<()> {
        for step in steps.iter() {
            match step {
                Step::Text(text) => self.text(text)?,
                Step::Mnemonic => {
                    let at = self.cursor.after_blanks(self.cursor.at);
                    if at != self.mnemonic.start {
                        self.cursor.fail(Progress::expected(at), at, Cause::End);
                        return None;
                    }
                    self.cursor.at = self.mnemonic.end;
                }
                Step::Field(field, style) => self.field(field, style, state)?,
                Step::Optional(group) if self.may_be(group.starts(), self.cursor.peek()) => self.optional(group, state),
                Step::Flag(flag) if self.may_be_item(flag.starts(), self.cursor.peek()) => self.flag(flag, state),
                Step::Optional(absent) | Step::Flag(absent) => state.left_out |= absent.mask() as u64,
                Step::Choice(alternatives) => self.choice(alternatives, state)?,
                Step::Assume(it) => _ = state.decide(it),
                Step::AnyOrder(items) => self.any_order(items, state)?,
                Step::Bracketed(list) => self.list_of_items(list, state)?,
                Step::Glued(steps) => {
                    let outer = core::mem::replace(&mut self.cursor.glued, true);
                    // Shortcuts count on words to end.
                    let took_shortcuts = core::mem::take(&mut self.takes_shortcuts);
                    let read = self.steps(steps, state);
                    (self.cursor.glued, self.takes_shortcuts) = (outer, took_shortcuts);
                    read?;
                }
                Step::Usual(stretch) if self.usual_stretch(stretch, state) => {}
                Step::Usual(stretch) => self.steps(stretch.steps(), state)?,
            }
        }
        Some(())
    }

    #[inline(always)]
    fn may_be(&self, starts: Starts, first: u8) -> bool {
        starts.has(first) || self.tries_all
    }

    #[inline(always)]
    fn may_be_item(&self, starts: Starts, first: u8) -> bool {
        self.may_be(starts, first) || self.may_negate(first)
    }

    #[inline(always)]
    fn may_negate(&self, first: u8) -> bool {
        self.cursor
            .syntax
            .negation
            .as_bytes()
            .first()
            .is_some_and(|own| own.eq_ignore_ascii_case(&first) || first == b',')
    }

    #[inline(never)]
    fn optional(&mut self, group: Alternative, state: &mut State) {
        if self.attempt(group.steps(), state).is_none() {
            state.left_out |= group.mask() as u64;
        }
    }

    #[inline(never)]
    fn flag(&mut self, flag: Alternative, state: &mut State) {
        if self.alternative(flag, state).is_none() {
            if self.may_negate(self.cursor.peek()) {
                self.negated(flag);
            }
            state.left_out |= flag.mask() as u64;
        }
    }

    #[inline(never)]
    fn choice(&mut self, alternatives: List<Alternative>, state: &mut State) -> Option<()> {
        let first = self.cursor.peek();
        for it in alternatives.iter() {
            if self.may_be(it.starts(), first) && it.mode().is_read() && self.alternative(it, state).is_some() {
                return Some(());
            }
        }
        None
    }

    #[inline(always)]
    fn text(&mut self, text: Words) -> Option<()> {
        let Some(end) = self.cursor.has(text) else {
            let at = self.cursor.after_blanks(self.cursor.at);
            self.cursor.fail(Progress::mismatch(at), at, Cause::Text(text.literal()));
            return None;
        };
        self.cursor.at = end;
        Some(())
    }

    /// Reads the steps, or leaves everything as it was.
    #[inline(always)]
    fn attempt(&mut self, steps: List<Step>, state: &mut State) -> Option<()> {
        let at = self.cursor.at;
        let rest = match steps.get(0) {
            None => return Some(()),
            Some(Step::Text(text)) => {
                self.cursor.at = self.cursor.has(text)?;
                steps.rest()
            }
            _ => steps,
        };
        let before = *state;
        let is_read = rest.is_empty() || self.steps(rest, state).is_some();
        if is_read && (self.cursor.at == at || !self.cursor.splits_word(self.cursor.at)) {
            return Some(());
        }
        (self.cursor.at, *state) = (at, before);
        None
    }

    #[inline(always)]
    fn alternative(&mut self, it: Alternative, state: &mut State) -> Option<()> {
        let start = self.cursor.at;
        let before = *state;
        self.attempt(it.steps(), state)?;
        if it.mask() == 0 && it.when().is_none() {
            let needs_text = || it.mode() == Mode::Input && matches!(it.steps().only(), Some(Step::AnyOrder(_)));
            return (self.cursor.at > start || !needs_text()).then_some(());
        }
        if !state.decide(it) {
            if self.cursor.at > start {
                self.cursor.refuse::<()>(start, "this does not go with the rest of the instruction");
            }
            (self.cursor.at, *state) = (start, before);
            return None;
        }
        it.when().map_or(Some(()), |holds| self.defer(state, Pending::Condition(holds, self.span(start))))
    }

    /// As `attempt`, where the steps must have text.
    #[inline(never)]
    fn item(&mut self, item: Item, state: &mut State) -> bool {
        let start = self.cursor.at;
        let before = *state;
        let is_read = self.attempt(item.steps(), state).is_some() && self.cursor.at > self.cursor.after_blanks(start);
        if !is_read {
            (self.cursor.at, *state) = (start, before);
        }
        is_read
    }

    /// Reads a flag's word after the syntax's negation, as in `noglc`.
    #[cold]
    fn negated(&mut self, flag: Alternative) {
        let start = self.cursor.at;
        let negation = self.cursor.syntax.negation;
        if let Some(Step::Text(text)) = flag.steps().only()
            && let [b' ', word @ ..] = text.literal().bytes()
        {
            let is_next = |part: &[u8]| self.cursor.matches(part).map(|end| self.cursor.at = end).is_some();
            if ![b" ", negation.as_bytes(), word].into_iter().all(is_next) || self.cursor.splits_word(self.cursor.at) {
                self.cursor.at = start;
            }
        }
    }

    #[inline(never)]
    fn any_order(&mut self, all: Unordered, state: &mut State) -> Option<()> {
        let mut done = 0;
        let mut first = self.cursor.peek();
        let mut progressed = self.cursor.at < self.cursor.text.len();
        while core::mem::take(&mut progressed) {
            for (at, item) in all.iter().enumerate() {
                if done >> at & 1 == 0 && self.may_be_item(item.starts(), first) && self.item(item, state) {
                    (done, first) = (done | 1 << at, self.cursor.peek());
                    progressed = self.cursor.at < self.cursor.text.len();
                    if !progressed {
                        break;
                    }
                }
            }
        }
        self.leave_out(all, done, state)
    }

    #[inline(never)]
    fn list_of_items(&mut self, list: Bracketed, state: &mut State) -> Option<()> {
        let Some(opened) = self.cursor.has(list.open()) else {
            return self.leave_out(list.items(), 0, state);
        };
        let mut done = 0;
        let mut next = Some(opened);
        while let Some(start) = next.map(|at| self.cursor.after_blanks(at)) {
            let end = core::mem::replace(&mut self.cursor.at, start);
            let first = self.cursor.peek();
            let is_read = |(at, item): (usize, Item)| {
                done >> at & 1 == 0 && self.may_be_item(item.starts(), first) && self.item(item, state)
            };
            let Some(at) = list.items().iter().enumerate().position(is_read) else {
                self.cursor.fail(Progress::unfit(start), start, Cause::End);
                self.cursor.at = if done == 0 { start } else { end };
                break;
            };
            (done, next) = (done | 1 << at, self.cursor.has(list.separator()));
        }
        self.leave_out(list.items(), done, state)?;
        self.text(list.close())
    }

    /// Takes the items that are not in the set `done` as having no text.
    #[inline]
    fn leave_out(&mut self, all: Unordered, done: u64, state: &mut State) -> Option<()> {
        if all.are_optional() && (done == 0 || !state.is_case) {
            state.left_out |= all.mask();
            return Some(());
        }
        for (_, item) in all.iter().enumerate().filter(|(at, _)| done >> at & 1 == 0) {
            if item.is_optional() {
                state.left_out |= item.mask();
            } else {
                self.steps(item.steps(), state)?;
            }
        }
        Some(())
    }
}

impl State {
    #[inline]
    pub(super) fn new(frame: Frame, pending: u8, style: Style) -> Self {
        let draft = Draft { bits: frame.default(), known: frame.fixed() };
        Self { draft, left_out: 0, is_case: true, pending, context: ANY, style }
    }

    /// Gives the bits an alternative's value, unless they are known to have another.
    #[inline(always)]
    fn decide(&mut self, it: Alternative) -> bool {
        let Draft { bits, known } = self.draft;
        let agrees = (bits ^ it.value()) & it.mask() & known == 0;
        if agrees {
            self.draft = Draft { bits: bits & !it.mask() | it.value(), known: known | it.mask() };
        }
        agrees
    }
}

fn context_fault(field: Field, context: u8, bits: u128) -> Option<Cause> {
    if context != ANY {
        let needed = field.context(bits, ANY);
        return (context != needed).then_some(Cause::Context(field, needed));
    }
    if !field.ty().has_registers() {
        return None;
    }
    // Text that names only the first register has its count from here.
    let mut fits = true;
    leaves(field, bits, |Leaf { range, align, .. }| {
        fits &= !range.is_numbered() || range.file.allows(range.index(), range.count(), align);
    });
    (!fits)
        .then_some(Cause::Message("these registers are not aligned for their count, or run past the end of the file"))
}
