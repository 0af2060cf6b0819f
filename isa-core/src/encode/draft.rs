//! The steps that generated encoders are made of. With constant places they fold to shifts.
#![allow(missing_docs)]

use isa_tables::{ANY, Bits, Branch, Packed, Place};

pub use crate::declared::Draft;
use crate::declared::Filler;
use crate::operand::{Address, BuildError, Composite, Label, Layout, Names, OTHER_KIND, Operand, Problem, Value, Why};

/// The most labels that one instruction can have.
pub const LABELS: usize = 2;

/// The labels of an instruction.
#[derive(Clone, Copy)]
pub struct Targets {
    pub(crate) labels: [Option<(Label, &'static Branch)>; LABELS],
    /// Whether the encoding was asked for, so that no longer one may replace it.
    pub(crate) is_forced: bool,
    /// An address, the byte at which its 32 bits start, and whether they may be negative.
    pub(crate) address: Option<(Address, u8, bool)>,
    /// A field that was not given, and has its stand-in.
    pub(crate) left_out: Option<&'static str>,
}

impl Targets {
    pub(crate) const NONE: Self = Self { labels: [None; LABELS], is_forced: false, address: None, left_out: None };

    #[inline(always)]
    pub(crate) fn is_empty(&self) -> bool {
        matches!((self.labels, self.address), ([None, None], None))
    }

    /// Refuses a stand-in, unless something will replace it.
    #[inline(always)]
    pub(crate) fn allowing(self, allows_stand_ins: bool) -> Result<Self, BuildError> {
        match self.left_out {
            Some(name) if !allows_stand_ins => Err(BuildError::new(Problem::Field { name, why: "must be given" })),
            _ => Ok(self),
        }
    }
}

/// An instruction whose labels are not resolved yet.
#[derive(Clone, Copy)]
pub struct Encoded {
    pub(crate) bits: u128,
    pub(crate) form: u16,
    pub(crate) len: u8,
    pub(crate) targets: Targets,
}

/// Why a value cannot go into a draft.
enum Misfit {
    /// It has a bit that the field does not store.
    Unstored,
    /// Another field has decided one of its bits otherwise.
    Conflict,
}

impl Draft {
    /// Writes the bits that a value decides.
    #[inline(always)]
    fn merge(&mut self, place: &Bits, packed: Packed) -> Result<(), Misfit> {
        if !place.holds(packed) {
            return Err(Misfit::Unstored);
        }
        let bits = place.spread(packed.bits);
        let known = place.mask(packed.known);
        if (self.bits ^ bits) & self.known & known != 0 {
            return Err(Misfit::Conflict);
        }
        self.bits = self.bits & !known | bits & known;
        self.known |= known;
        Ok(())
    }

    /// Writes a value, and returns the context that it needs.
    #[inline(always)]
    pub fn put(&mut self, place: &Place, packed: Packed) -> Result<u8, Why> {
        match self.merge(&place.bits, packed) {
            Ok(()) => Ok(packed.context),
            Err(Misfit::Unstored) => Err(OTHER_KIND),
            Err(Misfit::Conflict) => Err(place.conflict),
        }
    }

    #[inline(always)]
    pub fn argument(
        &mut self,
        place: &'static Place,
        operand: &Operand,
        packed: Result<Packed, Why>,
    ) -> Result<u8, BuildError> {
        let why = match packed {
            Ok(packed) => match self.put(place, packed) {
                Ok(context) => return Ok(context),
                Err(why) => why,
            },
            Err(why) => why,
        };
        Err(BuildError::new(Problem::Operand { place, why, operand: *operand }))
    }

    /// As [`put`](Self::put), for what an encoder has given.
    #[inline(always)]
    pub fn fill(&mut self, place: &Place, packed: Result<Packed, Why>, refusal: &mut Why) -> Option<u8> {
        packed.and_then(|packed| self.put(place, packed)).map_err(|why| *refusal = why).ok()
    }

    /// As [`argument`](Self::argument), through a table.
    #[inline(always)]
    pub(crate) fn fill_with(&mut self, (place, fill): Filler, operand: &Operand) -> Result<u8, BuildError> {
        let mut why = OTHER_KIND;
        match fill(operand, self, &mut why) {
            Some(context) => Ok(context),
            None => Err(BuildError::new(Problem::Operand { place, why, operand: *operand })),
        }
    }

    /// Makes the defaults under `mask` as binding as values that were given.
    #[inline(always)]
    pub fn packed(self, mask: u64, context: u8) -> Packed {
        Packed { bits: self.bits as u64, known: self.known as u64 | mask, context }
    }
}

/// The bytes that an instruction takes: the least of its possible `lengths`, a set of bits, that covers what it uses.
#[inline(always)]
pub fn length(used: u128, lengths: u32) -> u8 {
    if lengths.is_power_of_two() {
        return lengths.trailing_zeros() as u8;
    }
    if lengths.count_ones() == 2 {
        let least = lengths.trailing_zeros();
        return if used >> (8 * least) == 0 { least } else { lengths.ilog2() } as u8;
    }
    let bytes = (u128::BITS - used.leading_zeros()).div_ceil(8);
    (bytes + (lengths >> bytes).trailing_zeros()) as u8
}

#[inline(always)]
pub fn is_present(operand: &Operand) -> bool {
    !operand.is_absent()
}

/// How many registers an argument has, from the context that it needs. A name that suits any count has none.
#[inline(always)]
pub fn count(context: u8) -> Operand {
    Operand::integer(if context == ANY { 0 } else { context.into() })
}

#[inline(always)]
pub fn suits(own: u8, needed: u8) -> bool {
    own == ANY || own == needed
}

#[inline(always)]
pub fn in_context(place: &'static Place, operand: &Operand, context: u8, needed: u8) -> Result<(), BuildError> {
    if suits(context, needed) {
        Ok(())
    } else {
        Err(BuildError::new(Problem::Context { place, needed, operand: *operand }))
    }
}

#[inline(always)]
pub fn rule(broken: Option<&'static str>) -> Result<(), BuildError> {
    match broken {
        None => Ok(()),
        Some(message) => Err(BuildError::message(message)),
    }
}

/// The operand that a layout's constructor makes.
#[inline(always)]
pub fn composite(layout: &'static Layout, case: u8, placement: u8, made: Result<Packed, BuildError>) -> Operand {
    match made.map_err(|error| error.problem) {
        Ok(packed) => Composite { layout, case, placement, packed, names: Names::NONE }.operand(),
        Err(Problem::Operand { operand: inner @ Operand { value: Value::Refused { .. }, .. }, .. }) => inner,
        Err(Problem::Operand { place, why: OTHER_KIND, .. }) => Operand::refused(place.name, place.expected),
        Err(Problem::Operand { why, .. }) => Operand::refused("a part is refused:", why),
        Err(Problem::Context { place, .. }) => Operand::refused(place.name, "does not go with the other parts"),
        Err(_) => Operand::refused(layout.name, "cannot hold these parts"),
    }
}

/// The index of an entry in a compaction table, which may well be `guess`.
#[inline(always)]
pub fn position(table: &[u128], wanted: u128, guess: usize) -> Option<u128> {
    // Inlined, the search would be unrolled for every table.
    #[inline(never)]
    fn search(table: &[u128], wanted: u128) -> Option<usize> {
        table.iter().position(|&entry| entry == wanted)
    }
    Some(if table.get(guess) == Some(&wanted) { guess } else { search(table, wanted)? } as u128)
}
