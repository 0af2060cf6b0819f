//! Puts the waits that an instruction lacks into its field where that has room, and into `sync`s in front of it.

use arrayvec::ArrayVec;
use isa_kernel::graph::Change;

use super::summary::{PipeSet, Runs, Summary};
use super::waits::{Annotation, Distance, TokenSet, TokenWaits};
use crate::{Engine, Field, Instruction, Pipe, TokenUse, Tokens, Wait, XeHpg, sync};

/// Up to two distances and two sets of tokens in `sync`s, and the instruction itself.
pub type Changes = ArrayVec<Change<XeHpg>, 5>;

/// The waits that an instruction lacks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Lack {
    pub distance: Option<Distance>,
    /// Whether that must be on the very next instruction, be that a `sync`.
    pub is_urgent: bool,
    pub tokens: TokenWaits,
}

impl Lack {
    /// Moves what fits into the free parts of a field.
    fn fill(&mut self, field: &mut Annotation, summary: &Summary) {
        let with_distance = Annotation { distance: self.distance, ..*field };
        if field.distance.is_none() && fits(with_distance, summary) {
            (*field, self.distance) = (with_distance, None);
        }
        let mut sets = [(TokenUse::Result, &mut self.tokens.results), (TokenUse::Sources, &mut self.tokens.sources)];
        // Taking the only one of a kind can save a `sync`.
        sets.sort_by_key(|(_, set)| set.count_ones());
        for (how, set) in sets {
            let Some(token) = lowest(*set).filter(|_| field.token.is_none()) else { continue };
            let with_token = Annotation { token: Some((how, token)), ..*field };
            if fits(with_token, summary) {
                *field = with_token;
                *set &= !(1 << token);
            }
        }
    }
}

fn lowest(tokens: TokenSet) -> Option<u8> {
    (tokens != 0).then_some(tokens.trailing_zeros() as u8)
}

/// Whether an instruction's field can say this. It has one form for a distance with a token, in which the kind of
/// instruction decides on both the pipe and what is done with the token.
fn fits(field: Annotation, summary: &Summary) -> bool {
    let (Some(Distance { pipe, .. }), Some((how, _))) = (field.distance, field.token) else { return true };
    let is_inferred = pipe == Pipe::Inferred || pipe != Pipe::All && PipeSet::of(pipe) == summary.inferred;
    match summary.runs {
        _ if summary.engine == Some(Engine::Message) => how == TokenUse::Takes && pipe == Pipe::All,
        Runs::OutOfOrder(_) => how == TokenUse::Takes && is_inferred,
        _ => how == TokenUse::Result && is_inferred,
    }
}

/// What a message can wait for beside its token, in place of a distance.
pub fn widened(distance: Distance, summary: &Summary) -> Distance {
    if summary.engine == Some(Engine::Message) { Distance { pipe: Pipe::All, ..distance } } else { distance }
}

/// The cure of one instruction.
pub struct Cure<'a> {
    pub index: usize,
    pub instruction: Instruction<XeHpg>,
    pub summary: &'a Summary,
    /// Whether a `sync` of 8 bytes keeps the paddings after it whole.
    pub may_compact: bool,
}

impl Cure<'_> {
    pub fn changes(&self, mut lack: Lack) -> Changes {
        let summary = self.summary;
        let mut field = summary.written;
        let mut displaced = None;
        if let Some(token) = summary.token.filter(|_| summary.lacks_its_token()) {
            if let Some((how, token)) = field.token.replace((TokenUse::Takes, token)) {
                lack.tokens.add(how, 1 << token);
            }
            field.distance = field.distance.map(|distance| widened(distance, summary));
            if !fits(field, summary) {
                displaced = field.distance.take();
            }
        }
        let is_hoisted = summary.head as usize != self.index && lack.tokens.any() & summary.tied_tokens == 0;
        let mut rest = lack;
        let mut filled = field;
        if !is_hoisted {
            rest.fill(&mut filled, summary);
            if lack.is_urgent && (rest.tokens.any() != 0 || rest.distance.is_some() || displaced.is_some()) {
                (rest, filled) = (Lack { distance: None, ..lack }, field);
                rest.fill(&mut filled, summary);
                rest.distance = lack.distance;
            }
        }
        let mut changes = Changes::new();
        if filled != summary.written {
            match self.instruction.with(Field::Swsb, filled.swsb()) {
                Ok(changed) => changes.push(Change::Replace(self.index, changed)),
                // Bits that break a rule of the encoding cannot be built again. A check then finds a missing token.
                Err(_) if summary.lacks_its_token() => return changes,
                Err(_) => rest = lack,
            }
        }
        let place = if is_hoisted { summary.head as usize } else { self.index };
        let mut all = Changes::from_iter(self.syncs(rest, displaced).map(|sync| Change::Insert(place, sync)));
        all.extend(changes);
        all
    }

    /// Each `sync` has a field and a set of tokens. They run whatever channels are on.
    fn syncs(&self, lack: Lack, displaced: Option<Distance>) -> impl Iterator<Item = Instruction<XeHpg>> {
        let distances = [lack.distance, displaced].into_iter().flatten();
        let mut fields =
            ArrayVec::<_, 4>::from_iter(distances.map(|it| Annotation { distance: Some(it), token: None }));
        let mut sets = ArrayVec::<_, 2>::new();
        for (how, wait, set) in [
            (TokenUse::Result, Wait::AllWritten, lack.tokens.results),
            (TokenUse::Sources, Wait::AllRead, lack.tokens.sources),
        ] {
            match lowest(set) {
                Some(token) if set.is_power_of_two() && fields.len() <= sets.len() => {
                    fields.push(Annotation { distance: None, token: Some((how, token)) });
                }
                Some(_) => sets.push((wait, set)),
                None => {}
            }
        }
        (0..fields.len().max(sets.len())).filter_map(move |at| {
            let swsb = fields.get(at).copied().unwrap_or_default().swsb();
            let built = match sets.get(at) {
                Some(&(wait, set)) => Instruction::new(sync(wait).tokens(Tokens::only(set)).no_mask().swsb(swsb)),
                None => Instruction::new(sync(Wait::Nop).no_mask().swsb(swsb)),
            };
            built.ok().map(|sync| if self.may_compact && at >= sets.len() { sync.compact_if_possible() } else { sync })
        })
    }
}
