//! Reading a field's value, through its unions and layouts, and putting it into its frame.

use isa_tables::*;

use super::reader::{Pending, Reader, State};
use crate::encode::draft::Draft;
use crate::operand::OTHER_KIND;
use crate::text::{Cause, Failure, Progress, Wanted};

/// What the enclosing frame knows already of a value's bits.
#[derive(Clone, Copy)]
struct Seed {
    bits: u64,
    known: u64,
    /// The field that has them.
    field: Option<Field>,
}

impl Seed {
    const NONE: Self = Self { bits: 0, known: 0, field: None };

    #[cold]
    fn of(field: Field, draft: &Draft) -> Self {
        let place = field.bits();
        Self { bits: place.get(draft.bits), known: gather(place.pieces, draft.known), field: Some(field) }
    }
}

/// A value's bits in its frame, and those of them that it decides.
#[inline(always)]
fn stored(field: Field, mut packed: Packed) -> Option<Draft> {
    if field.has_constants() {
        let place = Some(field.bits()).filter(|place| place.holds(packed))?;
        packed.bits ^= place.invert;
    }
    let [bits, known] = field.moved([packed.bits, packed.known]);
    Some(Draft { bits, known: if packed.known == u64::MAX { field.mask() } else { known } })
}

impl<const ON_DEMAND: bool> Reader<'_, ON_DEMAND> {
    #[inline(always)]
    pub(super) fn field(&mut self, field: Field, style: Style, state: &mut State) -> Option<()> {
        let start = self.cursor.at;
        if !field.is_simple() {
            return self.coupled_field(field, style, state);
        }
        let shared = state.draft.known & field.mask();
        if let Some(packed) = self.usual_value(field.ty(), style.or(state.style))
            && let Some(value) = stored(field, packed)
            && shared & (!value.known | value.bits ^ state.draft.bits) == 0
        {
            return self.put(field, value, packed.context, start, state);
        }
        self.cursor.at = start;
        if shared == 0 { self.unusual_field(field, style, state) } else { self.coupled_field(field, style, state) }
    }

    /// As `field`, for text that no shortcut reads.
    #[inline(never)]
    fn unusual_field(&mut self, field: Field, style: Style, state: &mut State) -> Option<()> {
        let start = self.cursor.at;
        let Some(packed) = self.value_by_kind(field.ty(), style.or(state.style), &Seed::NONE, state.pending) else {
            self.blame(field, start);
            return None;
        };
        let value = stored(field, packed).or_else(|| self.unstored(field, start))?;
        self.put(field, value, packed.context, start, state)
    }

    /// For a value that agrees with all that is known of its field.
    #[inline(always)]
    fn put(&mut self, field: Field, value: Draft, context: u8, start: usize, state: &mut State) -> Option<()> {
        state.draft.bits = state.draft.bits & !field.mask() | value.bits;
        state.draft.known |= value.known;
        self.agree(context, start, state)
    }

    /// As `field`, for one that depends on others or on its place.
    #[inline(never)]
    fn coupled_field(&mut self, field: Field, style: Style, state: &mut State) -> Option<()> {
        let start = self.cursor.at;
        if field.branch().is_some() && self.named_place(field, state).is_some() {
            return Some(());
        }
        let seed = if state.draft.known & field.mask() == 0 { Seed::NONE } else { Seed::of(field, &state.draft) };
        let Some(packed) = self.value(field.ty(), style.or(state.style), &seed, state.pending) else {
            return self.label_or_blame(field, start, state);
        };
        let Draft { bits, known } = stored(field, packed).or_else(|| self.unstored(field, start))?;
        if (state.draft.bits ^ bits) & state.draft.known & known != 0 {
            return self.cursor.refuse(start, field.conflict().as_str());
        }
        // The parts that the text does not decide get their defaults, which another field may still replace.
        let written = if field.usage() == Usage::View { known } else { known | field.mask() & !state.draft.known };
        state.draft.bits = state.draft.bits & !written | bits & written;
        state.draft.known |= known;
        match field.given() {
            None => self.agree(packed.context, start, state),
            Some(_) if field.loose() => Some(()),
            Some(_) => self.defer(state, Pending::Context(field, packed.context, self.span(start))),
        }
    }

    /// The fields that have no context of their own must agree on theirs.
    #[inline(always)]
    fn agree(&mut self, context: u8, start: usize, state: &mut State) -> Option<()> {
        if context != ANY {
            if state.context != ANY && state.context != context {
                return self.cursor.refuse(start, "this is written in another way than the operands before it");
            }
            state.context = context;
        }
        Some(())
    }

    /// Refuses a value that has a bit which its field does not store.
    #[cold]
    fn unstored(&mut self, field: Field, start: usize) -> Option<Draft> {
        self.cursor.refuse::<()>(start, OTHER_KIND);
        self.blame(field, start);
        None
    }

    /// Reads an expression with names as a branch target.
    #[cold]
    fn named_place(&mut self, field: Field, state: &mut State) -> Option<()> {
        self.is_placed = true;
        let (branch, values) = field.branch().zip(self.cursor.values)?;
        let start = self.cursor.at;
        let from = self.cursor.after_blanks(start);
        self.cursor.at = from;
        if values(&mut self.cursor, Wanted::Place).is_none() {
            self.cursor.at = start;
            return None;
        }
        self.defer(state, Pending::Label(branch, self.span(from)))
    }

    /// For a field whose type has read nothing at `start`.
    #[inline(never)]
    fn label_or_blame(&mut self, field: Field, start: usize, state: &mut State) -> Option<()> {
        self.cursor.at = start;
        if let Some(branch) = field.branch().filter(|_| self.cursor.values.is_none())
            && let Some([start, end]) = self.label()
        {
            return self.defer(state, Pending::Label(branch, [start as u32, end as u32]));
        }
        self.blame(field, start);
        None
    }

    /// Puts a field's name to a failure at its start. The outermost field wins, and then the one that takes most.
    #[cold]
    fn blame(&mut self, field: Field, start: usize) {
        self.cursor.at = start;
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
        let start = self.cursor.at;
        if let Some(packed) = self.usual_value(ty, style)
            && (packed.bits ^ seed.bits | !packed.known) & seed.known == 0
        {
            return Some(packed);
        }
        self.cursor.at = start;
        self.value_by_kind(ty, style, seed, pending)
    }

    #[inline(always)]
    fn value_by_kind(&mut self, ty: Type, style: Style, seed: &Seed, pending: u8) -> Option<Packed> {
        // A modifier group may spell the blank before it.
        let outer = self.cursor.loose_commas;
        self.cursor.loose_commas &= ty.is_modifier();
        let read = match ty.kind() {
            Kind::Union(alternatives) => self.union(alternatives, style, seed, pending),
            Kind::Layout(_, cases) => self.layout(cases, style, seed, pending),
            Kind::Modifier(group) => self.member(ty, group),
            Kind::Register(Registers { file, count, align }, bias) => self.register(ty, file, (count, bias, align)),
            _ => self.number(ty, style),
        };
        self.cursor.loose_commas = outer;
        read
    }

    #[inline(never)]
    fn union(&mut self, alternatives: List<Type>, style: Style, seed: &Seed, pending: u8) -> Option<Packed> {
        let start = self.cursor.at;
        let first = self.cursor.peek();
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
        let first = self.cursor.peek();
        // A case without text would match anything, so it comes last.
        let mut wants_text = true;
        let mut rest = cases.iter();
        loop {
            match rest.next() {
                Some(case) if (case.starts().has(first) || has_names) && case.steps().is_empty() != wants_text => {
                    if let found @ Some(_) = self.case(case, style, seed, pending) {
                        return found;
                    }
                    self.cursor.at = start;
                }
                Some(_) => {}
                None if core::mem::take(&mut wants_text) => rest = cases.iter(),
                None => return None,
            }
        }
    }

    #[inline(always)]
    fn case(&mut self, case: Case, style: Style, seed: &Seed, pending: u8) -> Option<Packed> {
        let start = self.cursor.at;
        let mut state = State::new(case.frame(), pending, style);
        // Most cases only pass an operand on.
        match case.steps().only() {
            Some(Step::Field(field, style)) => self.field(field, style, &mut state),
            _ => self.steps(case.steps(), &mut state),
        }?;
        if self.cursor.at > start && self.cursor.splits_word(self.cursor.at) {
            return None;
        }
        let known = state.draft.known as u64 | state.left_out;
        if (state.draft.bits as u64 ^ seed.bits) & known & seed.known != 0 {
            return self.cursor.refuse(start, seed.field.map_or(OTHER_KIND, |field| field.conflict().as_str()));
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
