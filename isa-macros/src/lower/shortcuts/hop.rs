//! One piece of a shortcut: how it joins the next, and how it moves with its field.

use std::rc::Rc;

use isa_tables::{ANY, Digits, RangeText, ones, scatter};

use super::fork::Fork;
use crate::model::{Expr, Place};

// Sets of ASCII codes.
pub const DIGITS: u128 = 0x3ff << b'0';
pub const WORD: u128 = DIGITS | 0x3ff_ffff << b'A' | 0x3ff_ffff << b'a' | 1 << b'_';
pub const BLANKS: u128 = 1 << b' ' | 1 << b'\t' | 1 << b'\n' | 1 << b'\r';

/// What `isa_tables::Hop` has.
#[derive(Clone)]
pub struct Hop {
    pub head: u64,
    pub len: u8,
    pub tail: Tail,
    pub number: Number,
    pub stops: u128,
    pub effect: Effect,
    pub check: Option<Rc<[Expr]>>,
    pub names_register: bool,
    pub then: Option<Fork>,
}

/// What follows a hop's head.
#[derive(Clone, Copy, PartialEq)]
pub enum Tail {
    Nothing,
    Blanks,
    Number(Digits),
}

#[derive(Clone, Copy, Default)]
pub struct Number {
    pub least: u32,
    pub spread: u32,
    pub unaligned: u8,
    pub range: RangeText,
    /// It changes so many bits at each of the bits in `lows`.
    pub width: u8,
    pub lows: u64,
    pub is_negative: bool,
}

#[derive(Clone, Copy)]
pub struct Effect {
    pub written: u64,
    pub bits: u64,
    pub known: u64,
    pub context: u8,
}

impl Effect {
    pub const NONE: Self = Self::decides(0, 0);

    pub const fn decides(mask: u64, bits: u64) -> Self {
        Self { written: mask, bits: bits & mask, known: mask, context: ANY }
    }

    fn and(self, next: Self) -> Self {
        Self {
            written: self.written | next.written,
            bits: self.bits & !next.written | next.bits,
            known: self.known | next.known,
            context: self.context & next.context,
        }
    }
}

impl Hop {
    /// Comparing a few more heads is quicker than one more hop.
    pub const FAN_OUT: usize = 8;

    /// One that reads nothing.
    pub fn new(effect: Effect) -> Self {
        let number = Number::default();
        Self {
            head: 0,
            len: 0,
            tail: Tail::Nothing,
            number,
            stops: 0,
            effect,
            check: None,
            names_register: false,
            then: None,
        }
    }

    /// One that reads up to eight bytes.
    pub fn spelling(piece: &[u8]) -> Self {
        let head = piece.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte));
        // A tab or a comma could still belong to the gap.
        let (tail, stops) = if piece.ends_with(b" ") { (Tail::Blanks, BLANKS | 1 << b',') } else { (Tail::Nothing, 0) };
        Self { head, len: piece.len() as u8, tail, stops, ..Self::new(Effect::NONE) }
    }

    pub fn reads_nothing(&self) -> bool {
        self.len == 0 && self.tail == Tail::Nothing
    }

    /// The bytes that can stand at `at` when it is taken, up to the first after its head.
    pub fn bytes_at(&self, at: u8) -> u128 {
        match (self.tail, &self.then) {
            _ if at < self.len => 1 << (self.head >> (8 * at)) as u8,
            (Tail::Nothing, Some(then)) => !self.stops & then.iter().fold(0, |all, it| all | it.bytes_at(0)),
            (Tail::Nothing, None) => !self.stops,
            (Tail::Blanks, _) => u128::MAX,
            _ => DIGITS,
        }
    }

    /// It and then one of the others, in one hop each if they are no more than `fan_out`.
    /// They have to be of those that can come [`after`](Fork::after) it.
    pub fn before(self, then: &Fork, fan_out: usize) -> Vec<Self> {
        if then.len() <= fan_out && then.iter().all(|next| self.can_join(next)) {
            return then.iter().filter_map(|next| self.join(next)).collect();
        }
        if !self.reads_nothing() || self.check.is_some() {
            return vec![Self { then: Some(then.clone()), ..self }];
        }
        // The first is the usual one.
        let mut hops = Vec::from_iter(self.join(&then[0]));
        hops.push(Self { then: Some(then[1..].to_vec().into()), ..self });
        hops
    }

    fn can_join(&self, next: &Self) -> bool {
        self.check.is_none() && (next.reads_nothing() || self.tail == Tail::Nothing && self.len + next.len <= 8)
    }

    fn join(&self, next: &Self) -> Option<Self> {
        let joined = Self {
            effect: self.effect.and(next.effect),
            names_register: self.names_register || next.names_register,
            ..next.clone()
        };
        if next.reads_nothing() {
            let Self { head, len, tail, number, .. } = *self;
            return Some(Self { head, len, tail, number, stops: self.stops | next.stops, ..joined });
        }
        let head = self.head | next.head.unbounded_shl(8 * u32::from(self.len));
        (self.stops & next.bytes_at(0) == 0).then_some(Self { head, len: self.len + next.len, ..joined })
    }

    /// With its value at a place, if each copy of its number stays in one piece there.
    pub fn placed(&self, to: &Placement) -> Option<Self> {
        let Effect { written, bits, known, context } = self.effect;
        let Number { width, lows, .. } = self.number;
        let lows = if width == 0 { 0 } else { lows };
        let fits = (bits ^ to.constant) & to.constant_mask & known == 0
            && lows.wrapping_mul(ones(width)) & (to.constant_mask | to.inverted) == 0
            && to.keeps_whole(lows, width)
            && (self.check.is_none() || to.is_identity);
        fits.then(|| Self {
            effect: Effect {
                written: to.moved(written),
                bits: to.moved((bits ^ to.inverted) & written),
                known: to.moved(known),
                context,
            },
            number: Number { lows: to.moved(lows), ..self.number },
            ..self.clone()
        })
    }
}

/// A place in 64 bits of a word.
pub struct Placement {
    pieces: Vec<isa_tables::Piece>,
    base: u8,
    constant_mask: u64,
    constant: u64,
    inverted: u64,
    is_identity: bool,
}

impl Placement {
    /// `None` unless it lies in the 64 bits from `base` on, and has all of its bits to itself.
    pub fn new(place: &Place, base: u8) -> Option<Self> {
        let pieces = place.pieces();
        let (constant_mask, constant) = place.constants();
        let inverted = place.inverted();
        let is_identity = matches!(pieces[..], [[0, _, 0]]) && constant_mask | inverted == 0;
        let fits = place.mask == scatter(&pieces, u64::MAX) && place.mask & !(u128::from(u64::MAX) << base) == 0;
        fits.then_some(Self { pieces, base, constant_mask, constant, inverted, is_identity })
    }

    fn moved(&self, value: u64) -> u64 {
        if value == 0 { 0 } else { (scatter(&self.pieces, value) >> self.base) as u64 }
    }

    /// Whether the runs of so many bits from each of `lows` on are each stored whole.
    fn keeps_whole(&self, lows: u64, width: u8) -> bool {
        self.pieces.iter().all(|&[_, len, at]| {
            let piece = ones(len) << at;
            lows.wrapping_mul(ones(width)) & piece == (lows & piece).wrapping_mul(ones(width))
        })
    }
}
