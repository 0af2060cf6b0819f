//! Graphs of hops, and what is done to them as a whole.

use std::ops::Deref;
use std::rc::Rc;

use isa_tables::ANY;

use super::hop::{Effect, Hop, WORD};

/// The hops that may come next. With none, it leads nowhere.
#[derive(Clone, Default)]
pub struct Fork {
    hops: Rc<[Hop]>,
    // What any hop from here on does.
    pub written: u64,
    known: u64,
    has_context: bool,
}

impl Deref for Fork {
    type Target = [Hop];

    fn deref(&self) -> &[Hop] {
        &self.hops
    }
}

impl From<Vec<Hop>> for Fork {
    fn from(hops: Vec<Hop>) -> Self {
        let mut fork = Self::default();
        for Hop { effect, then, .. } in &hops {
            fork.written |= effect.written | then.as_ref().map_or(0, |it| it.written);
            fork.known |= effect.known | then.as_ref().map_or(0, |it| it.known);
            fork.has_context |= effect.context != ANY || then.as_ref().is_some_and(|it| it.has_context);
        }
        Self { hops: hops.into(), ..fork }
    }
}

impl Fork {
    /// Where a shortcut is over.
    pub fn end() -> Self {
        vec![Hop::new(Effect::NONE)].into()
    }

    /// A text, which the parser matches byte for byte but for the length of its gaps.
    pub fn text(text: &str, effect: Effect, then: &Self) -> Self {
        if !text.is_ascii() || text.contains("  ") || text.contains(" ,") {
            return Self::default();
        }
        let mut pieces = Vec::from_iter(text.split_inclusive(' ').flat_map(|word| word.as_bytes().chunks(8)));
        let mut hop = Hop::spelling(pieces.pop().unwrap_or_default());
        if text.bytes().last().is_some_and(|last| WORD >> last & 1 != 0) {
            hop.stops = WORD;
        }
        let mut then = then.clone();
        while let Some(piece) = pieces.pop() {
            then = hop.before(&then, Hop::FAN_OUT).into();
            hop = Hop::spelling(piece);
        }
        Hop { effect, ..hop }.before(&then, Hop::FAN_OUT).into()
    }

    /// It is the same for as long as the fork lives.
    pub fn address(&self) -> *const Hop {
        self.hops.as_ptr()
    }

    pub fn or(&self, other: &Self) -> Self {
        [&self[..], other].concat().into()
    }

    /// Replaces each hop by what `change` makes of it, once what follows it has been changed.
    pub fn map(&self, change: &mut dyn FnMut(Hop) -> Vec<Hop>) -> Self {
        self.map_once(change, &mut Vec::new())
    }

    fn map_once(&self, change: &mut dyn FnMut(Hop) -> Vec<Hop>, done: &mut Vec<(*const Hop, Self)>) -> Self {
        if let Some((_, new)) = done.iter().rfind(|it| it.0 == self.address()) {
            return new.clone();
        }
        let mut hops = Vec::new();
        for hop in self.iter() {
            let then = hop.then.as_ref().map(|then| then.map_once(change, done));
            if then.as_ref().is_none_or(|then| !then.is_empty()) {
                hops.append(&mut change(Hop { then, ..hop.clone() }));
            }
        }
        let new = Self::from(hops);
        done.push((self.address(), new.clone()));
        new
    }

    /// Its shortcuts that write none of these bits, and need no context unless they may.
    pub fn sparing(&self, bits: u64, allows_context: bool) -> Self {
        if self.written & bits == 0 && (allows_context || !self.has_context) {
            return self.clone();
        }
        let fits = |it: &Hop| it.effect.written & bits == 0 && (allows_context || it.effect.context == ANY);
        self.map(&mut |hop| Vec::from_iter(Some(hop).filter(fits)))
    }

    /// Its shortcuts that cannot contradict any of `first`.
    pub fn after(&self, first: &Self) -> Self {
        self.sparing(first.known, !first.has_context)
    }

    /// Its shortcuts, each followed by one of `then`.
    pub fn chain(&self, then: &Self) -> Self {
        let then = then.after(self);
        self.map(&mut |hop| if hop.then.is_some() { vec![hop] } else { hop.before(&then, 1) })
    }

    /// Its shortcuts, each with this effect first.
    pub fn with_effect(&self, effect: Effect) -> Self {
        Hop::new(effect).before(&self.sparing(effect.known, effect.context == ANY), Hop::FAN_OUT).into()
    }

    /// Its shortcuts that read more than a gap.
    pub fn with_text(&self) -> Self {
        let keep = |hop: &Hop| match &hop.then {
            _ if !hop.reads_nothing() && (hop.head, hop.len) != (b' '.into(), 1) => Some(hop.clone()),
            Some(then) => {
                Some(then.with_text()).filter(|it| !it.is_empty()).map(|it| Hop { then: Some(it), ..hop.clone() })
            }
            None => None,
        };
        Vec::from_iter(self.iter().filter_map(keep)).into()
    }
}
