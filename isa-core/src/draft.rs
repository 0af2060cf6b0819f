//! The steps that generated encoders are made of. With constant places they fold to shifts.
#![allow(missing_docs)]

use crate::error::Problem;
use crate::operand::Value;
use crate::tables::{ANY, Branch, File, Group, Packed, Place, Why, ones};
use crate::{BuildError, Instruction, Label, Operand, Target};

/// The most labels that one instruction can have.
pub const LABELS: usize = 2;

pub type Fixups = [Option<(Label, &'static Branch)>; LABELS];

/// A word whose fields are being filled in.
#[derive(Clone, Copy)]
pub struct Draft {
    pub bits: u128,
    pub known: u128,
}

/// An instruction whose labels are not resolved yet.
#[derive(Clone, Copy)]
pub struct Encoded {
    pub(crate) bits: u128,
    pub(crate) form: u16,
    pub(crate) len: u8,
    pub(crate) fixups: Fixups,
}

impl Encoded {
    #[inline(always)]
    pub(crate) fn instruction<T: Target>(&self) -> Result<Instruction<T>, BuildError> {
        Instruction::from_expanded(self.bits, self.form, self.len)
    }
}

impl Draft {
    /// Writes a value, and returns the context that it needs.
    #[inline(always)]
    pub fn put(&mut self, place: &Place, packed: Packed) -> Result<u8, Why> {
        if !place.bits.holds(packed) {
            return Err("");
        }
        let (bits, known): (u128, u128) = (place.bits.spread(packed.bits), place.bits.mask(packed.known));
        if (self.bits ^ bits) & self.known & known != 0 {
            return Err(place.conflict);
        }
        self.bits = self.bits & !known | bits & known;
        self.known |= known;
        Ok(packed.given)
    }

    #[inline(always)]
    pub fn argument(
        &mut self,
        place: &'static Place,
        operand: &Operand,
        packed: Result<Packed, Why>,
    ) -> Result<u8, BuildError> {
        let why: Why = match packed {
            Ok(packed) => match self.put(place, packed) {
                Ok(given) => return Ok(given),
                Err(why) => why,
            },
            Err(why) => why,
        };
        Err(BuildError::new(Problem::Operand { place, why, operand: *operand }))
    }

    /// Makes the defaults under `mask` as binding as values that were given.
    #[inline(always)]
    pub fn packed(self, mask: u64, given: u8) -> Packed {
        Packed { bits: self.bits as u64, known: self.known as u64 | mask, given }
    }
}

/// The bytes that an instruction takes: the least of its possible `lengths`, a set of bits, that covers what it uses.
#[inline(always)]
pub fn length(used: u128, lengths: u32) -> u8 {
    if lengths.is_power_of_two() {
        return lengths.trailing_zeros() as u8;
    }
    let bytes = (u128::BITS - used.leading_zeros()).div_ceil(8);
    (bytes + (lengths >> bytes).trailing_zeros()) as u8
}

#[inline(always)]
pub fn is_given(operand: &Operand) -> bool {
    !operand.is_absent()
}

/// How many registers an argument has, from the context that it needs. A name that suits any count has none.
#[inline(always)]
pub fn count(given: u8) -> Operand {
    Operand::integer(if given == ANY { 0 } else { given.into() })
}

#[inline(always)]
pub fn suits(given: u8, context: u8) -> bool {
    given == ANY || given == context
}

#[inline(always)]
pub fn context(place: &'static Place, operand: &Operand, given: u8, needed: u8) -> Result<(), BuildError> {
    if suits(given, needed) {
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
pub fn composite(group: &'static Group, case: u8, made: Result<Packed, BuildError>) -> Operand {
    match made.map_err(|error| error.problem) {
        Ok(Packed { bits, known, given }) => Operand::new(Value::Composite { group, case, bits, known, given }),
        Err(Problem::Operand { operand: inner @ Operand { value: Value::Refused { .. }, .. }, .. }) => inner,
        Err(Problem::Operand { place, why: "", .. }) => Operand::refused(place.name, place.expected),
        Err(Problem::Operand { why, .. }) => Operand::refused("a part is refused:", why),
        Err(Problem::Context { place, .. }) => Operand::refused(place.name, "does not go with the other parts"),
        Err(_) => Operand::refused(group.name, "cannot hold these parts"),
    }
}

#[inline(always)]
fn whole(bits: u64, given: u8) -> Result<Packed, Why> {
    Ok(Packed { bits, known: u64::MAX, given })
}

#[inline(always)]
pub fn integer(operand: &Operand, least: i128, most: i128, bias: i64, width: u8) -> Result<Packed, Why> {
    match operand.as_integer() {
        Some(value) if least <= value && value <= most => whole((value + i128::from(bias)) as u64 & ones(width), ANY),
        _ => Err(""),
    }
}

#[inline(always)]
pub fn offset(operand: &Operand, width: u8) -> Result<Packed, Why> {
    match operand.value {
        Value::Label(_) if operand.marks == 0 => whole(0, ANY),
        _ => integer(operand, -(1 << (width - 1)), (1 << (width - 1)) - 1, 0, width),
    }
}

#[inline(always)]
pub fn list(operand: &Operand, width: u8, count: u8) -> Result<Packed, Why> {
    let Value::List { items, len } = operand.value else { return Err("") };
    let mut bits: u64 = 0;
    for at in 0..count {
        let item: u64 = items[usize::from(at)].into();
        if item > ones(width) {
            return Err("");
        }
        bits |= item << (at * width);
    }
    if len == count && operand.marks == 0 { whole(bits, ANY) } else { Err("") }
}

#[inline(always)]
pub fn member(operand: &Operand, group: u32, valid: impl FnOnce(u64, u8) -> bool) -> Result<Packed, Why> {
    match operand.__as_member(group) {
        Some((code, given)) if valid(code.into(), given) => whole(code.into(), given),
        _ => Err(""),
    }
}

/// `count` is zero when the context gives it. `valid` takes the stored value and the count.
#[inline(always)]
pub fn register(
    operand: &Operand,
    file: &File,
    (count, bias, align): (u8, i16, u8),
    valid: impl FnOnce(u64, u8) -> bool,
) -> Result<Packed, Why> {
    let Value::Register(found) = operand.value else { return Err("") };
    if found.file.id != file.id || operand.marks != 0 || (count != 0 && found.count != 0 && found.count != count) {
        return Err("");
    }
    let is_named: bool = found.index >= found.file.numbered;
    if !is_named && !file.allows(found.index.into(), found.count.into(), align) {
        let is_inside: bool = u32::from(found.index) + u32::from(found.count) <= file.numbered.into();
        return Err(if is_inside { "the first register is not aligned" } else { "the register file ends before that" });
    }
    let bits: u64 = (i64::from(found.index) + i64::from(bias)) as u64;
    let given: u8 = if count == 0 && found.count != 0 { found.count } else { ANY };
    if valid(bits, if count == 0 { found.count } else { count }) { whole(bits, given) } else { Err("") }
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

/// Keeps the first reason that a union's alternatives give.
#[inline(always)]
pub fn first_reason(earlier: Why, later: Why) -> Why {
    if earlier.is_empty() { later } else { earlier }
}
