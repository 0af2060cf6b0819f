//! The search for the first encoding that holds a builder's operands.
//!
//! Each step says whether it went well and keeps its error here, so that generated encoders are chains of `&&`.
//! Those compile in a fraction of the time that `?` takes.
#![allow(missing_docs)]

use crate::draft::{self, Draft, Encoded, Fixups};
use crate::error::Problem;
use crate::tables::{ANY, Packed, Piece, Place, Why, scatter};
use crate::{BuildError, Operand};

pub struct Attempt {
    pub draft: Draft,
    /// The context that the last operand needs.
    pub given: u8,
    /// For each encoding, the opcode, with the form's number above it.
    forms: &'static [u32],
    next: usize,
    /// A bit for each method that was called, and the methods' names.
    called: u64,
    names: &'static [&'static str],
    encoding: Option<u16>,
    tried: bool,
    size: u8,
    pub fixups: Fixups,
    /// Later encodings are more general, so the last refusal says most.
    error: BuildError,
}

impl Attempt {
    #[inline(always)]
    pub fn new<const N: usize>(
        arguments: &crate::builder::Arguments<N>,
        first: usize,
        names: &'static [&'static str],
    ) -> Self {
        let (mut called, mut at): (u64, usize) = (0, 0);
        while at < names.len() {
            called |= u64::from(!arguments.operands[N - names.len() + at].is_absent()) << at;
            at += 1;
        }
        let message: &str = match arguments.encoding {
            Some(_) => "that encoding does not exist for it, or lacks one of these modifiers",
            None => "no encoding has all of these modifiers",
        };
        let (forms, encoding, error) = (arguments.forms, arguments.encoding, BuildError::message(message));
        Self { forms, next: first, called, names, encoding, error, ..Self::part(0, 0) }
    }

    /// For a layout's constructor, which has no encodings to choose from.
    #[inline(always)]
    pub fn part(bits: u128, known: u128) -> Self {
        let (draft, error): (Draft, BuildError) = (Draft { bits, known }, BuildError::message(""));
        Self {
            draft,
            given: ANY,
            forms: &[],
            next: 0,
            called: 0,
            names: &[],
            encoding: None,
            tried: false,
            size: 0,
            fixups: [None; 2],
            error,
        }
    }

    /// Moves on to the next encoding, and says whether one with these methods is worth trying.
    #[inline(always)]
    pub fn admits(&mut self, encoding: u16, allowed: u64, required: u64) -> bool {
        self.next += 1;
        if matches!(self.encoding, Some(forced) if forced != encoding) || self.called & !allowed != 0 {
            return false;
        }
        let missing: u64 = required & !self.called;
        if missing != 0 && !self.tried {
            self.error = BuildError::new(Problem::Field {
                name: self.names[missing.trailing_zeros() as usize],
                why: "must be given",
            });
        }
        self.tried = true;
        missing == 0
    }

    /// `size` is the length without trailing words.
    #[inline(always)]
    pub fn start(&mut self, default: u128, fixed: u128, opcode: &[Piece], inverted: u16, size: u8) -> bool {
        let opcode: u128 = scatter(opcode, (self.forms[self.next - 1] as u16 ^ inverted).into());
        (self.draft, self.size, self.fixups) = (Draft { bits: default | opcode, known: fixed }, size, [None; 2]);
        true
    }

    #[inline(always)]
    fn check(&mut self, outcome: Result<(), BuildError>) -> bool {
        match outcome {
            Ok(()) => true,
            Err(error) => {
                self.error = error;
                false
            }
        }
    }

    #[inline(always)]
    pub fn put(&mut self, place: &'static Place, operand: &Operand, packed: Result<Packed, Why>) -> bool {
        match self.draft.argument(place, operand, packed) {
            Ok(given) => {
                self.given = given;
                true
            }
            Err(error) => self.check(Err(error)),
        }
    }

    /// Whether a method was not called.
    #[inline(always)]
    pub fn skips(&mut self, operand: &Operand) -> bool {
        self.given = ANY;
        operand.is_absent()
    }

    #[inline(always)]
    pub fn keep(&self, given: &mut u8) -> bool {
        *given = self.given;
        true
    }

    #[inline(always)]
    pub fn context(&mut self, place: &'static Place, operand: &Operand, given: u8, needed: u8) -> bool {
        self.check(draft::context(place, operand, given, needed))
    }

    #[inline(always)]
    pub fn rules(&mut self, rules: impl FnOnce(u128) -> Option<&'static str>) -> bool {
        self.check(draft::rule(rules(self.draft.bits)))
    }

    #[inline(always)]
    pub fn require(&mut self, holds: bool, message: &'static str) -> bool {
        holds || self.check(Err(BuildError::message(message)))
    }

    #[inline(always)]
    pub fn finish(&self, succeeded: bool) -> Result<Encoded, BuildError> {
        if !succeeded {
            return Err(self.error);
        }
        let (form, len): (u16, u8) =
            ((self.forms[self.next - 1] >> 16) as u16, draft::length(self.draft.known, self.size));
        Ok(Encoded { bits: self.draft.bits, form, len, fixups: self.fixups })
    }

    #[inline(always)]
    pub fn finish_part(&self, succeeded: bool, defaulted: u64, given: u8) -> Result<Packed, BuildError> {
        if succeeded { Ok(self.draft.packed(defaulted, given)) } else { Err(self.error) }
    }
}
