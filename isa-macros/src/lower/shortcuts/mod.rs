//! The usual spellings of values and of modifiers, as a graph that the parser follows without weighing alternatives.
//!
//! Every path through it gives just what walking the template would give for that text. Whatever cannot be shown to do
//! so has no path, and is walked.

mod fork;
mod hop;
mod leaves;
mod rivals;
mod rows;

use std::collections::HashMap;
use std::rc::Rc;

use isa_tables::{ANY, Mode, Style};

pub use self::fork::Fork;
pub use self::hop::Hop;
use self::hop::{Effect, Placement};
use self::rivals::{Node, Rival, Rivals, accept, either};
use super::templates::left_out;
use crate::model::{Alternative, Case, Expr, Field, Frame, Kind, Starts, Step, Ty, Usage};

/// A field has copies of the first so many hops of its type. The walk still finds the others with the type.
const MAX_COPIED: usize = 64;

/// Those of one syntax.
pub struct Shortcuts {
    negation: String,
    /// By the types' ids.
    of_types: HashMap<usize, Fork>,
}

/// Makes the shortcuts of steps.
struct Maker<'s, 'm> {
    of_types: &'s mut HashMap<usize, Fork>,
    rivals: Rivals<'m>,
    /// The case that has the steps. A format's steps have only a part of their frame in view.
    case: Option<&'m Frame>,
    /// The first of the 64 bits that the shortcuts can set.
    base: u8,
}

impl Shortcuts {
    pub fn new(negation: &str) -> Self {
        Self { negation: negation.into(), of_types: HashMap::new() }
    }

    fn maker(&mut self, base: u8) -> Maker<'_, '_> {
        Maker { of_types: &mut self.of_types, rivals: Rivals(&self.negation), case: None, base }
    }

    pub fn of_type(&mut self, ty: &Ty) -> Fork {
        self.maker(0).ty(ty)
    }

    /// For steps of a format, as far as they set only the 64 bits from `base` on.
    pub fn of_steps(&mut self, steps: &[Step], base: u8) -> Fork {
        self.maker(base).steps(steps, &Fork::end()).sparing(0, false)
    }
}

fn checking(all: Vec<Expr>) -> Fork {
    vec![Hop { check: (!all.is_empty()).then(|| all.into()), ..Hop::new(Effect::NONE) }].into()
}

impl<'m> Maker<'_, 'm> {
    fn ty(&mut self, ty: &'m Ty) -> Fork {
        if let Some(known) = self.of_types.get(&ty.id) {
            return known.clone();
        }
        let fork = match &ty.kind {
            Kind::Input(inner) => self.ty(inner),
            Kind::Union(members) => self.in_order(members, Self::ty, |_, it| Rivals::value(it, &accept())),
            Kind::Layout { cases, .. } => {
                let has_text = |it: &&Rc<Case>| !it.frame.steps.is_empty();
                let cases =
                    Vec::from_iter(cases.iter().filter(has_text).chain(cases.iter().filter(|it| !has_text(it))));
                self.in_order(cases, |this, it| this.case(it), |rivals, it| rivals.steps(&it.frame.steps, &accept()))
            }
            _ => leaves::of(ty, self.rivals).into(),
        };
        self.of_types.insert(ty.id, fork.clone());
        fork
    }

    /// For alternatives of which the parser takes the first that it can read.
    fn in_order<T: Copy>(
        &mut self,
        all: impl IntoIterator<Item = T>,
        mut shortcuts: impl FnMut(&mut Self, T) -> Fork,
        rival: impl Fn(Rivals<'m>, T) -> Rival<'m>,
    ) -> Fork {
        let mut hops = Vec::new();
        let mut earlier = Vec::new();
        let mut rivals = Vec::new();
        for alternative in all {
            let own = shortcuts(self, alternative);
            if !own.is_empty() {
                rivals.extend(earlier.drain(..).map(|it| rival(self.rivals, it)));
                let own = if rivals.is_empty() { own } else { self.rivals.beat(&either(rivals.iter().cloned()), &own) };
                hops.extend_from_slice(&own);
            }
            earlier.push(alternative);
        }
        hops.into()
    }

    fn case(&mut self, Case { frame, context, .. }: &'m Case) -> Fork {
        let checks = frame.when.iter().chain(frame.rules.iter().map(|it| &it.0));
        if checks.clone().any(|it| it.constant() == Some(0)) {
            return Fork::default();
        }
        let mut maker = Maker { of_types: self.of_types, rivals: self.rivals, case: Some(frame), base: 0 };
        let fork = maker.steps(&frame.steps, &checking(checks.cloned().collect()));
        let start =
            Effect { written: u64::MAX, bits: frame.default as u64, known: frame.fixed as u64, context: *context };
        fork.with_effect(start)
    }

    fn steps(&mut self, steps: &'m [Step], then: &Fork) -> Fork {
        // Making the rest is wasted if the first step has none.
        if matches!(steps.first(), Some(Step::Field(field, _)) if self.ty(&field.ty).is_empty()) {
            return Fork::default();
        }
        steps.iter().rev().fold(then.clone(), |then, step| if then.is_empty() { then } else { self.step(step, &then) })
    }

    fn step(&mut self, step: &'m Step, then: &Fork) -> Fork {
        match step {
            Step::Text(text) => Fork::text(text, Effect::NONE, then),
            Step::Field(field, style) => self.field(field, *style, then).unwrap_or_default(),
            Step::Optional(it) if Starts::steps(&it.steps).may_be_empty() => {
                // At any of its first characters, the parser takes it as present, if only without text.
                let rival = Rc::new(Node::OneOf(Starts::steps(&it.steps).bytes()));
                self.item(&it.steps, then).or(&self.absent(it, &rival, then))
            }
            Step::Optional(it) => {
                let rival = self.rivals.steps(&it.steps, &accept());
                self.steps(&it.steps, then).or(&self.absent(it, &rival, then))
            }
            Step::Flag(it) => {
                let rival = self.rivals.flag(it, &accept());
                self.absent(it, &rival, then).or(&self.alternative(it, then))
            }
            Step::Choice(all) => self.in_order(
                all.iter().filter(|it| it.mode.is_read()),
                |this, it| if it.needs_text() { Fork::default() } else { this.alternative(it, then) },
                |rivals, it| if it.needs_text() { rivals.item(&it.steps) } else { rivals.steps(&it.steps, &accept()) },
            ),
            Step::AnyOrder(items) if self.may_leave_out(items) => self.any_order(items, then),
            Step::List(marks, items) if self.may_leave_out(items) => self.list(marks, items, then),
            Step::Mnemonic | Step::Glued(_) | Step::AnyOrder(_) | Step::List(..) => Fork::default(),
        }
    }

    fn field(&mut self, field: &'m Field, style: Style, then: &Fork) -> Option<Fork> {
        let context = match &field.given {
            None => None,
            Some(given) => Some(given.constant().filter(|_| !field.ty.has_registers && !field.loose)?),
        };
        if matches!(field.usage, Usage::View) || style.is_bare_hex() {
            return None;
        }
        let placement = Placement::new(&field.place, self.base)?;
        // Copying a file's names pays only where more fields have to be read after them.
        let keeps_names =
            self.case.is_none_or(|it| it.own_fields().filter(|it| !matches!(it.ty.kind, Kind::Flag)).count() > 1);
        let usual = Fork::from(Vec::from_iter(self.ty(&field.ty).iter().take(MAX_COPIED).cloned()));
        let placed = usual.map(&mut |mut hop| {
            let own = hop.effect.context;
            if std::mem::take(&mut hop.names_register) && !keeps_names
                || context.is_some_and(|it| own != ANY && it != own.into())
            {
                return Vec::new();
            }
            hop.effect.context = if context.is_some() { ANY } else { own };
            Vec::from_iter(hop.placed(&placement))
        });
        Some(placed.chain(then))
    }

    fn alternative(&mut self, it: &'m Alternative, then: &Fork) -> Fork {
        let mask = (it.mask >> self.base) as u64;
        if u128::from(mask) << self.base != it.mask || it.when.is_some() && self.case.is_none() {
            return Fork::default();
        }
        let then = it.when.as_ref().map_or_else(|| then.clone(), |when| then.chain(&checking(vec![when.clone()])));
        let fork = self.steps(&it.steps, &then);
        if mask == 0 { fork } else { fork.with_effect(Effect::decides(mask, (it.value >> self.base) as u64)) }
    }

    /// In a layout, text that is left out says that its bits have their defaults.
    fn absent(&self, it: &Alternative, rival: &Rival<'m>, then: &Fork) -> Fork {
        let fork = self.rivals.beat(rival, then);
        match self.case {
            None => fork,
            Some(frame) if frame.shared & it.mask != 0 => Fork::default(),
            Some(frame) => fork.with_effect(Effect::decides(it.mask as u64, frame.default as u64)),
        }
    }

    /// For steps that count only if they have text.
    fn item(&mut self, steps: &'m [Step], then: &Fork) -> Fork {
        self.steps(steps, &Fork::end()).with_text().chain(then)
    }

    fn may_leave_out(&self, items: &[Vec<Step>]) -> bool {
        self.case.is_none() && items.iter().all(|it| left_out(it).is_some())
    }

    /// Takes the items in their own order.
    fn any_order(&mut self, items: &'m [Vec<Step>], then: &Fork) -> Fork {
        let rivals = Vec::from_iter(items.iter().map(|it| self.rivals.item(it)));
        let mut rest = self.rivals.beat(&either(rivals.iter().cloned()), then);
        for (item, rival) in items.iter().zip(&rivals).rev() {
            rest = self.item(item, &rest).or(&self.rivals.beat(rival, &rest));
        }
        rest
    }

    /// Takes the items in their own order. After each separator, the parser starts again at the first.
    fn list(&mut self, [open, separator, close]: &'m [String; 3], items: &'m [Vec<Step>], then: &Fork) -> Fork {
        let first = |mark: &str| mark.bytes().next().filter(|first| first.is_ascii_punctuation());
        if first(separator).zip(first(close)).is_none_or(|(a, b)| a == b) {
            return Fork::default();
        }
        let closed = Fork::text(close, Effect::NONE, then);
        let rivals = Vec::from_iter(items.iter().map(|it| self.rivals.item(it)));
        let mut rest = Fork::default();
        for (at, item) in items.iter().enumerate().rev() {
            let after = closed.or(&Fork::text(separator, Effect::NONE, &rest));
            let own = self.item(item, &after);
            rest = self.rivals.beat(&either(rivals[..at].iter().cloned()), &own).or(&rest);
        }
        let absent = self.rivals.beat(&rivals::text(open, &accept()), then);
        Fork::text(open, Effect::NONE, &rest).or(&absent)
    }
}

impl Alternative {
    /// Whether it is only a list of spellings, which is not taken for want of any.
    pub(super) fn needs_text(&self) -> bool {
        self.mode == Mode::Input
            && self.mask == 0
            && self.when.is_none()
            && matches!(self.steps[..], [Step::AnyOrder(_)])
    }
}
