//! The registers that instructions with a token may still read or write.

use core::ops::Range;

use isa_kernel::graph::{Join, Sparse};

use super::Rigor;
use super::footprint::{Conflict, GENERAL, Use};
use super::summary::{Listing, Runs, Unit};
use super::waits::{TokenSet, TokenWaits};
use crate::TokenUse;

/// A kind of use of one register. There are only so many, however many instructions a path has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Key {
    register: u16,
    writes: bool,
    unit: Unit,
    bytes: u32,
}

impl Key {
    fn all_of(registers: Range<u16>) -> Range<Self> {
        let first = |register: u16| Self { register, writes: false, unit: Unit::FIRST, bytes: 0 };
        first(registers.start)..first(registers.end)
    }
}

/// The tokens behind which such a use may be under way.
#[derive(Clone, Copy, Debug)]
struct Holders {
    tokens: TokenSet,
    /// Those of them that were taken for a channel which may be on here.
    for_these_channels: TokenSet,
    /// A wait for any of these covers them all.
    followers: TokenSet,
    /// The instruction of one of them, and its token.
    cause: u32,
    cause_token: u8,
}

impl Holders {
    fn new(cause: usize, token: u8) -> Self {
        let tokens = 1 << token;
        Self { tokens, for_these_channels: tokens, followers: 0, cause: cause as u32, cause_token: token }
    }

    fn cause_among(&self, tokens: TokenSet) -> Option<usize> {
        (tokens & 1 << self.cause_token != 0).then_some(self.cause as usize)
    }
}

impl Join for Holders {
    fn join(&mut self, other: &Self) -> bool {
        let before = (self.tokens, self.for_these_channels, self.followers);
        self.tokens |= other.tokens;
        self.for_these_channels |= other.for_these_channels;
        self.followers &= other.followers;
        before != (self.tokens, self.for_these_channels, self.followers)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Tokens(Sparse<Key, Holders>);

impl Join for Tokens {
    fn join(&mut self, other: &Self) -> bool {
        self.0.join(&other.0)
    }
}

/// The waits for tokens that an instruction lacks, and the first conflict that asks for one.
#[derive(Default)]
pub struct Need {
    pub waits: TokenWaits,
    pub conflict: Option<Conflict>,
}

impl Need {
    fn add(&mut self, key: &Key, holders: &Holders, tokens: TokenSet, later_writes: bool) {
        if tokens != 0 {
            self.waits.add(if key.writes { TokenUse::Result } else { TokenUse::Sources }, tokens);
            let cause = holders.cause_among(tokens);
            self.conflict.get_or_insert(Conflict {
                cause,
                register: key.register,
                earlier_writes: key.writes,
                later_writes,
            });
        }
    }
}

impl Tokens {
    pub fn wait(&mut self, waits: TokenWaits) {
        if waits.any() != 0 {
            self.0.retain(|key, holders| {
                holders.tokens &= !if key.writes { waits.results } else { waits.any() };
                holders.for_these_channels &= holders.tokens;
                holders.tokens != 0 && holders.followers & waits.any() == 0
            });
        }
    }

    /// What an instruction needs for its registers.
    pub fn need(&self, listing: &Listing, index: usize, rigor: Rigor) -> Need {
        let summary = listing.summary(index);
        let is_agreed = rigor == Rigor::Agreed;
        let mut need = Need::default();
        for later in listing.uses(index) {
            for (key, holders) in self.0.range(Key::all_of(later.registers())) {
                let tokens = match (key.writes, later.writes) {
                    _ if key.bytes & later.bytes_in(key.register) == 0 => 0,
                    (false, false) => 0,
                    (false, true) if is_agreed && summary.runs == Runs::OutOfOrder(key.unit) => 0,
                    (true, false) if is_agreed => holders.for_these_channels,
                    _ => holders.tokens,
                };
                need.add(key, holders, tokens, later.writes);
            }
        }
        if summary.follows_shared_loads {
            let loads = self.0.entries().iter().filter(|(key, _)| key.writes && key.unit == Unit::SHARED_MEMORY);
            loads.for_each(|(key, holders)| need.add(key, holders, holders.tokens, true));
        }
        need
    }

    /// What code needs that may use any register.
    pub fn need_of_unknown_code(&self) -> Need {
        let mut need = Need::default();
        self.0.entries().iter().for_each(|(key, holders)| need.add(key, holders, holders.tokens, true));
        need
    }

    pub fn issue(&mut self, listing: &Listing, index: usize, rigor: Rigor) {
        let summary = listing.summary(index);
        let (Runs::OutOfOrder(unit), Some(token)) = (summary.runs, summary.token) else { return };
        // Intel's compiler leaves the other registers to the hardware.
        let is_followed = |own: &&Use| own.first < GENERAL || rigor == Rigor::Cautious;
        let of_member = |member: usize| listing.uses(member).iter().filter(is_followed).map(move |own| (member, own));
        let uses = (summary.chain as usize..=index).flat_map(of_member);
        if rigor == Rigor::Agreed {
            uses.clone().for_each(|(_, own)| self.follow(own, unit, token));
        }
        for (member, own) in uses {
            for register in own.registers() {
                let key = Key { register, writes: own.writes, unit, bytes: own.bytes_in(register) };
                let mut holders = Holders::new(member, token);
                if let Some(known) = self.0.get(key) {
                    holders.join(known);
                }
                self.0.insert(key, holders);
            }
        }
    }

    /// A unit reads in order, so a wait for an instruction also covers the reads of its earlier ones. Intel's compiler
    /// relies on that where the two have a register in common.
    fn follow(&mut self, own: &Use, unit: Unit, token: u8) {
        let is_read_there = |key: &Key| !key.writes && key.unit == unit;
        let common = self.0.range(Key::all_of(own.registers())).iter().filter(|(key, _)| is_read_there(key));
        let earlier = common.fold(0, |tokens, (_, holders)| tokens | holders.tokens);
        if earlier != 0 {
            self.0.retain(|key, holders| {
                if is_read_there(&key) && (holders.tokens | holders.followers) & earlier != 0 {
                    holders.followers |= 1 << token;
                }
                let is_covered =
                    own.registers().contains(&key.register) && key.bytes & !own.bytes_in(key.register) == 0;
                !(is_read_there(&key) && is_covered)
            });
        }
    }

    /// The thread goes on with other channels than those that have taken the tokens.
    pub fn change_channels(&mut self) {
        self.0.retain(|_, holders| {
            holders.for_these_channels = 0;
            true
        });
    }

    pub fn forget_other_channels(&mut self) {
        self.0.retain(|_, holders| {
            holders.tokens = holders.for_these_channels;
            holders.tokens != 0
        });
    }

    /// Whether a use of a register by this instruction may be under way.
    pub fn remembers(&self, cause: usize) -> bool {
        self.0.entries().iter().any(|(_, holders)| holders.cause_among(holders.tokens) == Some(cause))
    }
}
