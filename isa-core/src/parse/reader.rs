//! Reading the steps of one form's template.

use core::ops::Range;

use isa_tables::*;

use super::{LabelUse, Parsed};
use crate::declared::Isa;
use crate::effects::{Leaf, leaves};
use crate::encode::draft::{Draft, LABELS, Misfit};
use crate::operand::OTHER_KIND;
use crate::text::{Cause, Cursor, Failure, Progress, Values, Wanted};

/// What can be checked only when all of a frame's fields are known, with the start and end of its text.
#[derive(Clone, Copy)]
enum Pending {
    Context(Field, u8, [u32; 2]),
    Condition(fn(u128) -> bool, [u32; 2]),
    Label(&'static Branch, [u32; 2]),
}

const MAX_PENDING: usize = 32;

/// A frame that is being read. Copying it is how a failed choice is undone.
#[derive(Clone, Copy)]
struct State {
    draft: Draft,
    /// The bits of optional text that was left out, which says that they have their defaults.
    left_out: u128,
    pending: u8,
    context: u8,
    style: Style,
}

/// It is generic only so that a program that never parses does not compile it.
pub(super) struct Reader<'a, const ON_DEMAND: bool> {
    pub(super) isa: &'static Isa,
    pub(super) cursor: Cursor<'a>,
    pub(super) address: u64,
    mnemonic: Range<usize>,
    is_placed: bool,
    pub(super) is_absolute: bool,
    pending: [Option<Pending>; MAX_PENDING],
}

/// What the enclosing frame knows already of a value's bits.
#[derive(Clone, Copy, Default)]
struct Seed {
    bits: u64,
    known: u64,
    conflict: Option<Literal>,
}

impl<'a, const ON_DEMAND: bool> Reader<'a, ON_DEMAND> {
    /// It records only failures that get further than `progress`.
    #[inline]
    pub(super) fn new(
        isa: &'static Isa,
        text: &'a str,
        address: u64,
        mnemonic: Range<usize>,
        progress: Progress,
        values: Option<Values<'a>>,
    ) -> Self {
        let mut cursor = Cursor { values, is_c: isa.syntax.c_expressions, ..Cursor::new(text, isa.syntax) };
        cursor.failure.progress = progress;
        Self { isa, cursor, address, mnemonic, is_placed: false, is_absolute: false, pending: [None; MAX_PENDING] }
    }

    pub(super) fn form(&mut self, form: Form, index: u16) -> Option<Parsed> {
        let frame = form.shape().frame();
        let start = self.cursor.after_blanks(0);
        (self.cursor.at, self.cursor.warning) = (start, None);
        self.cursor.loose_commas = self.cursor.syntax.optional_commas;
        let mut state = State::new(frame, 0, Style::default());
        state.draft.bits |= form.value();
        for steps in form.shape().template().iter() {
            self.steps(steps, &mut state)?;
        }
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
    #[inline]
    fn settle(&mut self, frame: Frame, state: &State, first: u8, start: usize, progress: Progress) -> Option<()> {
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

    fn defer(&mut self, state: &mut State, pending: Pending) -> Option<()> {
        *self.pending.get_mut(usize::from(state.pending))? = Some(pending);
        state.pending += 1;
        Some(())
    }

    fn span(&self, start: usize) -> [u32; 2] {
        [self.cursor.after_blanks(start).min(self.cursor.at) as u32, self.cursor.at as u32]
    }

    fn steps(&mut self, steps: List<Step>, state: &mut State) -> Option<()> {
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
                Step::Optional(group) => {
                    if !self.may_be(group) || self.attempt(group.steps(), state).is_none() {
                        state.left_out |= group.mask();
                    }
                }
                Step::Flag(flag) => {
                    if !self.may_be(flag) || self.alternative(flag, state).is_none() {
                        self.negated(flag);
                        state.left_out |= flag.mask();
                    }
                }
                Step::Choice(alternatives) => alternatives
                    .iter()
                    .filter(|it| it.mode().is_read())
                    .find_map(|it| if self.may_be(it) { self.alternative(it, state) } else { None })?,
                Step::AnyOrder(items) => self.any_order(items, state)?,
                Step::Bracketed(list) => self.list_of_items(list, state)?,
                Step::Glued(steps) => {
                    let outer = core::mem::replace(&mut self.cursor.glued, true);
                    let read = self.steps(steps, state);
                    self.cursor.glued = outer;
                    read?;
                }
            }
        }
        Some(())
    }

    /// Whether the next character can start an alternative. A failure that is to be recorded has to happen.
    #[inline(always)]
    fn may_be(&self, it: Alternative) -> bool {
        it.starts().has(self.cursor.byte(self.cursor.after_blanks(self.cursor.at)))
            || self.cursor.failure.progress != Progress::QUIET
            || self.cursor.values.is_some()
    }

    #[inline(always)]
    fn may_be_item(&self, item: List<Step>) -> bool {
        match item.only() {
            Some(Step::Optional(it)) => self.may_be(it),
            Some(Step::Flag(it)) => self.may_be(it) || !self.cursor.syntax.negation.is_empty(),
            _ => true,
        }
    }

    #[inline]
    fn text(&mut self, text: Literal) -> Option<()> {
        let Some(end) = self.cursor.matches(text.bytes()) else {
            let at = self.cursor.after_blanks(self.cursor.at);
            self.cursor.fail(Progress::mismatch(at), at, Cause::Text(text));
            return None;
        };
        self.cursor.at = end;
        Some(())
    }

    /// Reads the steps, or leaves everything as it was.
    #[inline(never)]
    fn attempt(&mut self, steps: List<Step>, state: &mut State) -> Option<()> {
        let at = self.cursor.at;
        let rest = match steps.get(0) {
            None => return Some(()),
            Some(Step::Text(text)) => {
                self.cursor.at = self.cursor.matches(text.bytes())?;
                steps.rest()
            }
            _ => steps,
        };
        let before = *state;
        if self.steps(rest, state).is_some() && (self.cursor.at == at || !self.cursor.splits_word(self.cursor.at)) {
            return Some(());
        }
        (self.cursor.at, *state) = (at, before);
        None
    }

    #[inline]
    fn alternative(&mut self, it: Alternative, state: &mut State) -> Option<()> {
        if it.mask() == 0 && it.when().is_none() {
            if it.steps().is_empty() {
                return Some(());
            }
            let start = self.cursor.at;
            let needs_text = it.mode() == Mode::Input && matches!(it.steps().only(), Some(Step::AnyOrder(_)));
            return self.attempt(it.steps(), state).filter(|()| !needs_text || self.cursor.at > start);
        }
        let start = self.cursor.at;
        let before = *state;
        self.attempt(it.steps(), state)?;
        if (state.draft.bits ^ it.value()) & it.mask() & state.draft.known != 0 {
            if self.cursor.at > start {
                self.cursor.refuse::<()>(start, "this does not go with the rest of the instruction");
            }
            (self.cursor.at, *state) = (start, before);
            return None;
        }
        state.draft.bits = state.draft.bits & !it.mask() | it.value();
        state.draft.known |= it.mask();
        it.when().map_or(Some(()), |holds| self.defer(state, Pending::Condition(holds, self.span(start))))
    }

    /// Reads a flag's word after the syntax's negation, as in `noglc`.
    #[inline]
    fn negated(&mut self, flag: Alternative) {
        let start = self.cursor.at;
        let negation = self.cursor.syntax.negation;
        if !negation.is_empty()
            && let Some(Step::Text(text)) = flag.steps().only()
            && let [b' ', word @ ..] = text.bytes()
        {
            let is_next = |part: &[u8]| self.cursor.matches(part).map(|end| self.cursor.at = end).is_some();
            if ![b" ", negation.as_bytes(), word].into_iter().all(is_next) || self.cursor.splits_word(self.cursor.at) {
                self.cursor.at = start;
            }
        }
    }

    #[inline(never)]
    fn any_order(&mut self, items: List<List<Step>>, state: &mut State) -> Option<()> {
        let mut done = 0;
        let mut progressed = true;
        while core::mem::take(&mut progressed) {
            for (at, item) in items.iter().enumerate() {
                if self.cursor.at == self.cursor.text.len() {
                    break;
                }
                if done >> at & 1 != 0 || !self.may_be_item(item) {
                    continue;
                }
                let start = self.cursor.at;
                let before = *state;
                if self.attempt(item, state).is_some() && self.cursor.at > self.cursor.after_blanks(start) {
                    (done, progressed) = (done | 1 << at, true);
                } else {
                    (self.cursor.at, *state) = (start, before);
                }
            }
        }
        self.leave_out(items, done, state)
    }

    #[inline(never)]
    fn list_of_items(&mut self, list: Bracketed, state: &mut State) -> Option<()> {
        let Some(opened) = self.cursor.matches(list.open().bytes()) else {
            return self.leave_out(list.items(), 0, state);
        };
        let mut done = 0;
        let mut next = Some(opened);
        while let Some(start) = next.map(|at| self.cursor.after_blanks(at)) {
            let before = *state;
            let end = self.cursor.at;
            let found = list.items().iter().enumerate().position(|(at, item)| {
                self.cursor.at = start;
                if done >> at & 1 != 0 || !self.may_be_item(item) {
                    return false;
                }
                let is_read = self.attempt(item, state).is_some() && self.cursor.at > start;
                if !is_read {
                    *state = before;
                }
                is_read
            });
            let Some(at) = found else {
                self.cursor.fail(Progress::unfit(start), start, Cause::End);
                self.cursor.at = if done == 0 { start } else { end };
                break;
            };
            (done, next) = (done | 1 << at, self.cursor.matches(list.separator().bytes()));
        }
        self.leave_out(list.items(), done, state)?;
        self.text(list.close())
    }

    /// Takes the items that are not in the set `done` as having no text.
    fn leave_out(&mut self, items: List<List<Step>>, done: u64, state: &mut State) -> Option<()> {
        for (_, item) in items.iter().enumerate().filter(|(at, _)| done >> at & 1 == 0) {
            match item.only() {
                Some(Step::Optional(group) | Step::Flag(group)) => state.left_out |= group.mask(),
                _ => self.steps(item, state)?,
            }
        }
        Some(())
    }

    #[inline(never)]
    fn field(&mut self, field: Field, style: Style, state: &mut State) -> Option<()> {
        let start = self.cursor.at;
        let place = field.bits();
        let seed = match state.draft.known & field.mask() {
            0 => Seed::default(),
            known => Seed {
                bits: place.get(state.draft.bits),
                known: gather(place.pieces, known),
                conflict: Some(field.conflict()),
            },
        };
        self.is_placed |= field.branch().is_some();
        if let Some((branch, values)) = field.branch().zip(self.cursor.values) {
            self.cursor.at = self.cursor.after_blanks(start);
            let from = self.cursor.at;
            if values(&mut self.cursor, Wanted::Place).is_some() {
                return self.defer(state, Pending::Label(branch, self.span(from)));
            }
            self.cursor.at = start;
        }
        // A modifier group may spell the blank before it.
        let outer = self.cursor.loose_commas;
        self.cursor.loose_commas &= field.ty().is_modifier();
        let read = self.value(field.ty(), style.or(state.style), &seed, state.pending);
        self.cursor.loose_commas = outer;
        let Some(packed) = read else {
            self.cursor.at = start;
            if let Some(branch) = field.branch().filter(|_| self.cursor.values.is_none())
                && let Some([start, end]) = self.label()
            {
                return self.defer(state, Pending::Label(branch, [start as u32, end as u32]));
            }
            self.blame(field, start);
            return None;
        };
        match state.draft.merge(&place, packed) {
            Ok(()) => {}
            Err(Misfit::Conflict) => return self.cursor.refuse(start, field.conflict().as_str()),
            Err(Misfit::Unstored) => {
                self.cursor.refuse::<()>(start, OTHER_KIND);
                self.blame(field, start);
                return None;
            }
        }
        // The defaults of the parts that the text does not decide, which another field may still replace.
        if packed.known != u64::MAX && field.usage() != Usage::View {
            let open = field.mask() & !state.draft.known;
            state.draft.bits = state.draft.bits & !open | place.spread(packed.bits) & open;
        }
        if field.given().is_some() && !field.loose() {
            return self.defer(state, Pending::Context(field, packed.context, self.span(start)));
        }
        if field.given().is_none() && packed.context != ANY {
            if state.context != ANY && state.context != packed.context {
                return self.cursor.refuse(start, "this is written in another way than the operands before it");
            }
            state.context = packed.context;
        }
        Some(())
    }

    /// Puts a field's name to a failure at its start. The outermost field wins, and then the one that takes most.
    #[cold]
    fn blame(&mut self, field: Field, start: usize) {
        if self.cursor.failure.progress == Progress::QUIET {
            return;
        }
        let start = self.cursor.after_blanks(start);
        let failure = &mut self.cursor.failure;
        let is_wider = |other: Field| field.expected().len() >= other.expected().len();
        match failure.cause {
            _ if failure.progress <= Progress::mismatch(start) => {
                *failure =
                    Failure { progress: Progress::expected(start), start, end: start, cause: Cause::Expected(field) };
            }
            Cause::Expected(other) if failure.start == start && is_wider(other) => {
                failure.cause = Cause::Expected(field)
            }
            Cause::Unfit(other) if failure.start == start && other.is_none_or(is_wider) => {
                failure.cause = Cause::Unfit(Some(field))
            }
            _ => {}
        }
    }

    #[inline(always)]
    fn value(&mut self, ty: Type, style: Style, seed: &Seed, pending: u8) -> Option<Packed> {
        match ty.kind() {
            Kind::Union(alternatives) => self.union(alternatives, style, seed, pending),
            Kind::Layout(_, cases) => self.layout(cases, style, seed, pending),
            Kind::Modifier(group) => self.member(ty, group),
            Kind::Register(Registers { file, count, align }, bias) => self.register(ty, file, (count, bias, align)),
            _ => self.number(ty, style),
        }
    }

    #[inline(never)]
    fn union(&mut self, alternatives: List<Type>, style: Style, seed: &Seed, pending: u8) -> Option<Packed> {
        let start = self.cursor.at;
        let first = self.cursor.byte(self.cursor.after_blanks(self.cursor.at));
        // A name may stand for a number, and start with anything.
        let has_names = self.cursor.values.is_some();
        for alternative in alternatives.iter().filter(|it| it.starts().has(first) || has_names) {
            self.cursor.at = start;
            if let found @ Some(_) = self.value(alternative, style, seed, pending) {
                return found;
            }
        }
        None
    }

    #[inline(never)]
    fn layout(&mut self, cases: List<Case>, style: Style, seed: &Seed, pending: u8) -> Option<Packed> {
        let has_names = self.cursor.values.is_some();
        let start = self.cursor.at;
        let first = self.cursor.byte(self.cursor.after_blanks(self.cursor.at));
        // A case without text would match anything, so it comes last.
        for is_textless in [false, true] {
            for case in
                cases.iter().filter(|it| (it.starts().has(first) || has_names) && it.steps().is_empty() == is_textless)
            {
                self.cursor.at = start;
                if let found @ Some(_) = self.case(case, style, seed, pending) {
                    return found;
                }
            }
        }
        None
    }

    #[inline(always)]
    fn case(&mut self, case: Case, style: Style, seed: &Seed, pending: u8) -> Option<Packed> {
        let start = self.cursor.at;
        let mut state = State::new(case.frame(), pending, style);
        self.steps(case.steps(), &mut state)?;
        if self.cursor.at > start && self.cursor.splits_word(self.cursor.at) {
            return None;
        }
        let known = (state.draft.known | state.left_out) as u64;
        if (state.draft.bits as u64 ^ seed.bits) & known & seed.known != 0 {
            return self.cursor.refuse(start, seed.conflict.map_or(OTHER_KIND, Literal::as_str));
        }
        let borrowed: u128 = (seed.known & !known).into();
        state.draft.bits = state.draft.bits & !borrowed | u128::from(seed.bits) & borrowed;
        if case.when().is_some_and(|holds| !holds(state.draft.bits)) {
            return self.cursor.refuse(start, OTHER_KIND);
        }
        if state.pending > pending || case.frame().rules().is_some() {
            self.settle(
                case.frame(),
                &state,
                pending,
                self.cursor.after_blanks(start),
                Progress::unfit(self.cursor.at),
            )?;
        }
        Some(Packed {
            bits: state.draft.bits as u64,
            known,
            context: if case.context() == ANY { state.context } else { case.context() },
        })
    }
}

impl State {
    #[inline]
    fn new(frame: Frame, pending: u8, style: Style) -> Self {
        Self { draft: Draft { bits: frame.default(), known: frame.fixed() }, left_out: 0, pending, context: ANY, style }
    }
}

fn context_fault(field: Field, context: u8, bits: u128) -> Option<Cause> {
    let needed = field.context(bits, ANY);
    if context != ANY {
        return (context != needed).then_some(Cause::Context(field, needed));
    }
    // Text that names only the first register has its count from here.
    let mut fits = true;
    leaves(field, bits, &mut |Leaf { range, align, .. }| {
        fits &= !range.is_numbered() || range.file.allows(range.index(), range.count(), align);
    });
    (!fits)
        .then_some(Cause::Message("these registers are not aligned for their count, or run past the end of the file"))
}
