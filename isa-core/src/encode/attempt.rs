//! The search for the first encoding that holds a builder's operands.
//!
//! Each step says whether it went well and keeps its error here, so that generated encoders are chains of `&&`.
//! Those compile in a fraction of the time that `?` takes.
#![allow(missing_docs)]

use isa_tables::{ANY, Branch, Packed, Piece, Place, scatter};

use super::draft::{self, Draft, Encoded, LABELS, Targets};
use crate::declared::Target;
use crate::operand::{BuildError, Label, Operand, Problem, Value, Why};

/// The encoder that the typed builders of one signature share, and the names of their methods.
#[derive(Clone, Copy)]
pub struct Signature {
    /// It takes the index of the target's first among the builder's encodings.
    pub encode: fn(&mut Attempt<'_>, usize) -> bool,
    pub methods: &'static [&'static str],
}

/// A target that [`verify`](crate::verify()) takes, which every declared one is.
pub trait Verifiable: Target {
    /// The signatures, and for each opcode the `u16` index of its own.
    #[doc(hidden)]
    fn signatures() -> (&'static [Signature], &'static [u8]);
}

pub struct Attempt<'a> {
    pub draft: Draft,
    /// The context that the last operand needs.
    pub context: u8,
    /// A builder's arguments, and then a slot for each of its methods.
    operands: &'a [Operand],
    /// For each field of the encoding that is being tried, the index of its operand.
    order: &'static [u8],
    /// For each encoding, its `u16` opcode and the `u16` number of its form.
    forms: &'a [[u8; 4]],
    next: usize,
    /// A bit for each method that was called, and the methods' names.
    called: u64,
    names: &'static [&'static str],
    encoding: Option<u16>,
    tried: bool,
    len: u8,
    labels: [Option<(Label, &'static Branch)>; LABELS],
    left_out: Option<&'static str>,
    /// Later encodings are more general, so the last refusal says most.
    error: BuildError,
}

impl<'a> Attempt<'a> {
    #[inline(always)]
    pub(crate) fn new(operands: &'a [Operand], forms: &'a [u8], encoding: Option<u16>) -> Self {
        let message = match encoding {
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
            context: ANY,
            operands,
            order,
            forms: &[],
            next: 0,
            called: 0,
            names: &[],
            encoding: None,
            tried: false,
            len: 0,
            labels: [None; LABELS],
            left_out: None,
            error: BuildError::message(""),
        }
    }

    /// `first` is the target's first among the builder's encodings, and `names` are those of the builder's methods.
    #[inline(always)]
    pub fn begin(&mut self, first: usize, names: &'static [&'static str]) {
        let mut called = 0;
        let mut at = 0;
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
        let [a, b, c, d] = self.forms[self.next - 1];
        (u16::from_le_bytes([a, b]), u16::from_le_bytes([c, d]))
    }

    /// Moves on to the next encoding, and says whether one with these methods is worth trying.
    #[inline(always)]
    pub fn admits(&mut self, encoding: u16, allowed: u64, required: u64, order: &'static [u8]) -> bool {
        (self.next, self.order) = (self.next + 1, order);
        if matches!(self.encoding, Some(forced) if forced != encoding) || self.called & !allowed != 0 {
            return false;
        }
        let missing = required & !self.called;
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
    pub fn start(&mut self, default: u128, fixed: u128, opcode: &[Piece], inverted: u16, size: u8) -> bool {
        let opcode = scatter(opcode, (self.form().0 ^ inverted).into());
        self.draft = Draft { bits: default | opcode, known: fixed };
        self.len = size;
        self.labels = [None; LABELS];
        self.left_out = None;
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
            Ok(context) => {
                self.context = context;
                true
            }
            Err(error) => self.check(Err(error)),
        }
    }

    /// Whether a method was not called.
    #[inline(always)]
    pub fn skips(&mut self, operand: &Operand) -> bool {
        self.context = ANY;
        operand.is_absent()
    }

    /// Whether a field that has a stand-in was not given.
    #[inline(always)]
    pub fn leaves_out(&mut self, place: &'static Place, operand: &Operand) -> bool {
        if operand.is_absent() {
            self.left_out = Some(place.name);
        }
        self.skips(operand)
    }

    #[inline(always)]
    pub fn keep(&self, context: &mut u8) -> bool {
        *context = self.context;
        true
    }

    #[inline(always)]
    pub fn in_context(&mut self, place: &'static Place, operand: &Operand, context: u8, needed: u8) -> bool {
        self.check(draft::in_context(place, operand, context, needed))
    }

    #[inline(always)]
    pub fn rules(&mut self, rules: impl FnOnce(u128) -> Option<&'static str>) -> bool {
        self.check(draft::rule(rules(self.draft.bits)))
    }

    #[inline(always)]
    pub fn require(&mut self, holds: bool, message: &'static str) -> bool {
        holds || self.check(Err(BuildError::message(message)))
    }

    /// Adds the trailing words that the fields have used. `lengths` is a set of bits.
    #[inline(always)]
    pub fn extends(&mut self, lengths: u32) -> bool {
        self.len = draft::length(self.draft.known, lengths);
        true
    }

    /// Takes the length from the decoder's check.
    #[inline(always)]
    pub fn measure(&mut self, check: impl FnOnce(u128) -> u8) -> bool {
        let len = check(self.draft.bits);
        self.len = len;
        self.require(len != 0, "these fields do not go together")
    }

    /// Notes the label, if the field `at` was given one. It is the instruction's first or second branch target.
    #[inline(always)]
    pub fn aims(&mut self, at: usize, target: usize, branch: &'static Branch) -> bool {
        self.labels[target] =
            if let Value::Label(label) = self.operand(at).value { Some((label, branch)) } else { None };
        true
    }

    #[inline(always)]
    pub(crate) fn finish(&self, succeeded: bool) -> Result<Encoded, BuildError> {
        if !succeeded {
            return Err(self.error);
        }
        let form = self.form().1;
        Ok(Encoded {
            bits: self.draft.bits,
            form,
            len: self.len,
            targets: Targets {
                labels: self.labels,
                is_forced: self.encoding.is_some(),
                address: None,
                left_out: self.left_out,
            },
        })
    }

    #[inline(always)]
    pub fn finish_part(&self, succeeded: bool, defaulted: u64, context: u8) -> Result<Packed, BuildError> {
        Targets { left_out: self.left_out, ..Targets::NONE }.allowing(!succeeded)?;
        if succeeded { Ok(self.draft.packed(defaulted, context)) } else { Err(self.error) }
    }
}
