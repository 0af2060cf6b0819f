//! What an instruction waits for, and the field that says so.

use crate::{Engine, Field, Instruction, Pipe, Swsb, TokenUse, Wait, XeHpg, property};

/// The most that the field holds. A wait for that many also covers all before them.
pub const MAX_DISTANCE: u8 = 7;

/// How many tokens there are.
pub const TOKENS: usize = 16;

/// A bit for each token.
pub type TokenSet = u16;

/// A wait for all of a pipe's instructions but the last `count - 1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Distance {
    pub pipe: Pipe,
    pub count: u8,
}

impl Distance {
    /// The wait that empties all pipes.
    pub const DRAIN: Self = Self { pipe: Pipe::All, count: 1 };

    /// The loosest one that covers both.
    pub fn and(self, other: Self) -> Self {
        Self { pipe: if self.pipe == other.pipe { self.pipe } else { Pipe::All }, count: self.count.min(other.count) }
    }
}

/// Waits for tokens.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TokenWaits {
    /// Until their sources are read.
    pub sources: TokenSet,
    /// Until their results are written, by when their sources are read too.
    pub results: TokenSet,
}

impl TokenWaits {
    pub fn any(self) -> TokenSet {
        self.sources | self.results
    }

    pub fn add(&mut self, how: TokenUse, tokens: TokenSet) {
        *(if how == TokenUse::Sources { &mut self.sources } else { &mut self.results }) |= tokens;
        self.sources &= !self.results;
    }

    /// Those that a `sync` has as its operand.
    pub fn of_sync(sync: &Instruction<XeHpg>) -> Self {
        let tokens = || sync.get_part::<u32>(&[Field::Tokens, Field::Mask]).unwrap_or(u32::MAX) as TokenSet;
        match sync.get(Field::Wait).filter(|_| !sync.is_predicated()) {
            Some(Wait::AllRead) => Self { sources: tokens(), results: 0 },
            Some(Wait::AllWritten) => Self { sources: 0, results: tokens() },
            _ => Self::default(),
        }
    }
}

/// The parts of a [`Swsb`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Annotation {
    pub distance: Option<Distance>,
    pub token: Option<(TokenUse, u8)>,
}

impl Annotation {
    pub fn of(instruction: &Instruction<XeHpg>, engine: Option<Engine>) -> Self {
        let number = |part: Field| instruction.get_part::<u8>(&[Field::Swsb, part]);
        let how = instruction.property_of(&[Field::Swsb], property::TOKEN_USE);
        // Beside a token, the field has no room for a pipe.
        let pipe = || match (how, engine) {
            (None, _) => instruction.get_part(&[Field::Swsb, Field::Pipe]).unwrap_or_default(),
            (Some(_), Some(Engine::Message)) => Pipe::All,
            (Some(_), _) => Pipe::Inferred,
        };
        Self {
            distance: number(Field::Distance).map(|count| Distance { pipe: pipe(), count }),
            token: how.and_then(|how| Some((how, number(Field::Token)?))),
        }
    }

    /// The token that it takes.
    pub fn taken(self) -> Option<u8> {
        self.token.filter(|(how, _)| *how == TokenUse::Takes).map(|(_, token)| token)
    }

    /// Beside a token, the pipe must be the one that goes without saying.
    pub fn swsb(self) -> Swsb {
        match (self.distance, self.token) {
            (None, None) => Swsb::none(),
            (Some(Distance { pipe, count }), None) => Swsb::distance(count).pipe(pipe),
            (None, Some((TokenUse::Sources, token))) => Swsb::src(token),
            (None, Some((TokenUse::Result, token))) => Swsb::dst(token),
            (None, Some((TokenUse::Takes, token))) => Swsb::token(token),
            (Some(Distance { count, .. }), Some((TokenUse::Takes, token))) => Swsb::distance_and_token(count, token),
            (Some(Distance { count, .. }), Some((_, token))) => Swsb::distance_and_dst(count, token),
        }
    }
}
