//! Cuts a shape's template into phrases: stretches that vary so little that their text comes again and again.

use isa_tables::Mode;

use crate::model::{Alternative, Expr, Field, Kind, Step, Usage};

/// So many bits do not make a phrase much rarer.
const FEW_BITS: u32 = 6;

/// What the text of some steps depends on.
#[derive(Clone, Copy, Default)]
pub struct Reads {
    pub bits: u128,
    pub mnemonic: bool,
    /// Whether it has a register or a number that every instruction gives. Other fields mostly have one of a few values.
    pub operand: bool,
}

impl Reads {
    pub fn of(steps: &[Step]) -> Self {
        let mut reads = Self::default();
        steps.iter().for_each(|step| reads.step(step));
        reads
    }

    fn step(&mut self, step: &Step) {
        match step {
            Step::Text(_) => {}
            Step::Mnemonic => self.mnemonic = true,
            Step::Field(field, _) => self.field(field),
            Step::Optional(it) | Step::Flag(it) => self.alternative(it),
            Step::Choice(all) => all.iter().filter(|it| it.mode != Mode::Input).for_each(|it| self.alternative(it)),
            Step::AnyOrder(items) | Step::List(_, items) => items.iter().flatten().for_each(|step| self.step(step)),
            Step::Glued(steps) => steps.iter().for_each(|step| self.step(step)),
        }
    }

    fn field(&mut self, field: &Field) {
        let is_given = matches!(field.usage, Usage::Argument | Usage::Required(_));
        self.operand |=
            is_given && !matches!(field.ty.kind, Kind::Modifier { .. }) && field.place.mask.count_ones() > FEW_BITS;
        self.bits |= field.reads();
    }

    fn alternative(&mut self, it: &Alternative) {
        self.bits |= it.mask | it.when.as_ref().map_or(0, Expr::reads);
        it.steps.iter().for_each(|step| self.step(step));
    }
}

/// Plain text goes with what follows it, so that an operand and its comma are the same phrase in many instructions.
pub fn split(steps: &[Step]) -> Vec<&[Step]> {
    let mut phrases = Vec::new();
    let mut start = 0;
    let mut end = 0;
    let mnemonic = steps.iter().position(|step| matches!(step, Step::Mnemonic));
    // After an operand, the bits that have joined it.
    let mut joined: Option<u128> = None;
    for (at, step) in steps.iter().enumerate().filter(|it| !matches!(it.1, Step::Text(_))) {
        let own = Reads::of(std::slice::from_ref(step));
        joined = joined.map(|bits| bits | own.bits);
        // What stands before the mnemonic, such as a guard, goes with it.
        let is_head = mnemonic.is_some_and(|mnemonic| at <= mnemonic);
        if own.operand || joined.is_some_and(|bits| is_head || bits.count_ones() > FEW_BITS) {
            phrases.push(&steps[start..end]);
            (start, joined) = (end, own.operand.then_some(0));
        }
        end = at + 1;
    }
    phrases.push(&steps[start..]);
    phrases.retain(|phrase| !phrase.is_empty());
    phrases
}
