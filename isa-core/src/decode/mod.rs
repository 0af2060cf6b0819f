//! From bits to a form, and to its operands.

mod error;
pub(crate) mod inspect;
pub(crate) mod numbers;
pub(crate) mod sample;
pub(crate) mod trail;

use isa_tables::{ABSENT, ANY, Form, gather};

pub use self::error::DecodeError;
pub(crate) use self::error::Flaw;
use crate::declared::Isa;

fn candidates(isa: &'static Isa, bits: u128) -> impl Iterator<Item = Form> {
    let some = |index: u16| (index != ABSENT).then(|| isa.form(index));
    core::iter::successors(some(isa.first_candidate(bits).0), move |form| some(form.next()))
}

/// The form of the instruction that the bits start with, and its length.
#[inline(always)]
pub(crate) fn find(isa: &'static Isa, bits: u128) -> Option<(u16, u8)> {
    let (index, check) = isa.first_candidate(bits);
    // The check is the jump that the processor cannot foresee, so it does not wait for the form's rows.
    let check = *isa.numbers.get(usize::from(check))?;
    let form = isa.form(index);
    match if bits & form.shape().fixed() == form.value() { check(bits) } else { 0 } {
        0 => find_later(isa, bits, form.next()),
        len => Some((index, len)),
    }
}

fn find_later(isa: &'static Isa, bits: u128, mut index: u16) -> Option<(u16, u8)> {
    while index != ABSENT {
        let form = isa.form(index);
        if bits & form.shape().fixed() == form.value()
            && let len @ 1.. = form.shape().check()(bits)
        {
            return Some((index, len));
        }
        index = form.next();
    }
    None
}

/// Why [`find`] found nothing.
#[cold]
#[inline]
pub(crate) fn flaw(isa: &'static Isa, bits: u128, available: u8) -> Flaw {
    let wrong = |form: Form| bits & form.shape().fixed() ^ form.value();
    // Only a form whose opcode and set bits are all there is worth naming.
    let is_near =
        |&form: &Form| bits & form.value() == form.value() && gather(form.shape().opcode().pieces, wrong(form)) == 0;
    let nearest = candidates(isa, bits).filter(is_near).min_by_key(|&form| wrong(form).count_ones());
    let needed = nearest.map_or(isa.unit, |form| form.shape().size());
    if available < needed {
        return Flaw::Truncated { needed, available };
    }
    let Some(form) = nearest else { return Flaw::Unknown };
    let mnemonic = form.mnemonic().as_str();
    if wrong(form) != 0 {
        return Flaw::Bit { mnemonic, bit: wrong(form).trailing_zeros() as u8 };
    }
    match form.shape().frame().own_fields().find(|field| field.check(bits, ANY).is_none()) {
        Some(field) => Flaw::Field { mnemonic, field: field.name(), value: field.get(bits) },
        None => Flaw::Combination { mnemonic },
    }
}
