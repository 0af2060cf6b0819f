//! The search for the first encoding that holds a builder's operands.
//!
//! Each step says whether it went well and keeps its error here, so that generated encoders are chains of `&&`.
//! Those compile in a fraction of the time that `?` takes.
#![allow(missing_docs)]

use crate::draft::{self, Draft, Encoded, Fixups, LABELS};
use crate::error::Problem;
use crate::operand::Value;
use crate::tables::{ANY, Branch, Packed, Piece, Place, Why, scatter};
use crate::{BuildError, Operand};

pub struct Attempt<'a> {
    pub draft: Draft,
    /// The context that the last operand needs.
    pub given: u8,
    /// A builder's arguments, and then a slot for each of its methods.
    operands: &'a [Operand],
    /// For each field of the encoding that is being tried, the index of its operand.
    order: &'static [u8],
    /// For each encoding, its `u16` opcode and the `u16` number of its form.
    forms: &'static [[u8; 4]],
    next: usize,
    /// A bit for each method that was called, and the methods' names.
    called: u64,
    names: &'static [&'static str],
    encoding: Option<u16>,
    tried: bool,
    /// The lengths that the encoding can have, as a set of bits.
    lengths: u32,
    fixups: Fixups,
    /// Later encodings are more general, so the last refusal says most.
    error: BuildError,
}

impl<'a> Attempt<'a> {
    #[inline(always)]
    pub(crate) fn new(operands: &'a [Operand], forms: &'static [u8], encoding: Option<u16>) -> Self {
        let message: &str = match encoding {
            Some(_) => "that encoding does not exist for it, or lacks one of these modifiers",
            None => "no encoding has all of these modifiers",
        };
        Self {
            forms: forms.as_chunks().0,
            encoding,
            error: BuildError::message(message),
            ..Self::part(operands, &[], 0, 0)
        }
    }

    /// For a layout's constructor, which has no encodings to choose from.
    #[inline(always)]
    pub fn part(operands: &'a [Operand], order: &'static [u8], bits: u128, known: u128) -> Self {
        Self {
            draft: Draft { bits, known },
            given: ANY,
            operands,
            order,
            forms: &[],
            next: 0,
            called: 0,
            names: &[],
            encoding: None,
            tried: false,
            lengths: 0,
            fixups: [None; LABELS],
            error: BuildError::message(""),
        }
    }

    /// `first` is the target's first among the builder's encodings, and `names` are those of the builder's methods.
    #[inline(always)]
    pub fn begin(&mut self, first: usize, names: &'static [&'static str]) {
        let (mut called, mut at): (u64, usize) = (0, 0);
        while at < names.len() {
            called |= u64::from(!self.operands[self.operands.len() - names.len() + at].is_absent()) << at;
            at += 1;
        }
        (self.next, self.called, self.names) = (first, called, names);
    }

    /// The operand for a field, by the field's position.
    #[inline(always)]
    pub fn operand(&self, at: usize) -> &'a Operand {
        &self.operands[usize::from(self.order[at])]
    }

    /// The opcode and the form of the encoding that is being tried.
    #[inline(always)]
    fn form(&self) -> (u16, u16) {
        let [a, b, c, d]: [u8; 4] = self.forms[self.next - 1];
        (u16::from_le_bytes([a, b]), u16::from_le_bytes([c, d]))
    }

    /// Moves on to the next encoding, and says whether one with these methods is worth trying.
    #[inline(always)]
    pub fn admits(&mut self, encoding: u16, allowed: u64, required: u64, order: &'static [u8]) -> bool {
        (self.next, self.order) = (self.next + 1, order);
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

    #[inline(always)]
    pub fn start(&mut self, default: u128, fixed: u128, opcode: &[Piece], inverted: u16, lengths: u32) -> bool {
        let opcode: u128 = scatter(opcode, (self.form().0 ^ inverted).into());
        self.draft = Draft { bits: default | opcode, known: fixed };
        self.lengths = lengths;
        self.fixups = [None; LABELS];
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

    /// Takes the length from the decoder's check.
    #[inline(always)]
    pub fn measure(&mut self, check: impl FnOnce(u128) -> u8) -> bool {
        let len = check(self.draft.bits);
        self.lengths = 1 << len;
        self.require(len != 0, "these fields do not go together")
    }

    /// Notes the label, if the field `at` was given one. It is the instruction's first or second branch target.
    #[inline(always)]
    pub fn aims(&mut self, at: usize, target: usize, branch: &'static Branch) -> bool {
        self.fixups[target] =
            if let Value::Label(label) = self.operand(at).value { Some((label, branch)) } else { None };
        true
    }

    #[inline(always)]
    pub(crate) fn finish(&self, succeeded: bool) -> Result<Encoded, BuildError> {
        if !succeeded {
            return Err(self.error);
        }
        let (form, len): (u16, u8) = (self.form().1, draft::length(self.draft.known, self.lengths));
        Ok(Encoded { bits: self.draft.bits, form, len, fixups: self.fixups })
    }

    #[inline(always)]
    pub fn finish_part(&self, succeeded: bool, defaulted: u64, given: u8) -> Result<Packed, BuildError> {
        if succeeded { Ok(self.draft.packed(defaulted, given)) } else { Err(self.error) }
    }
}
