//! From bits to a form.

use super::inspect::own_fields;
use crate::error::Flaw;
use crate::tables::{ANY, Form, Isa, gather, u16_at};

const NO_FORM: u16 = u16::MAX;

/// The first of the forms that the bits could be.
#[inline(always)]
fn first_candidate(isa: &Isa, bits: u128) -> u16 {
    let (mut entry, entries): (u32, &[[u8; 4]]) = (isa.root, isa.tree.as_chunks().0);
    while entry & 0xf00 != 0 {
        let window: u32 = (bits >> (entry & 127)) as u32 & ((1 << (entry >> 8 & 15)) - 1);
        entry = u32::from_le_bytes(entries[((entry >> 12) + window) as usize]);
    }
    (entry >> 12) as u16
}

fn candidates(isa: &Isa, bits: u128) -> impl Iterator<Item = u16> {
    let some = |index: u16| (index != NO_FORM).then_some(index);
    core::iter::successors(some(first_candidate(isa, bits)), move |&index| some(u16_at(isa.next, index.into())))
}

/// The form of the instruction that the bits start with, and its length.
#[inline(always)]
pub(crate) fn find(isa: &Isa, bits: u128) -> Option<(u16, u8)> {
    let mut index: u16 = first_candidate(isa, bits);
    while index != NO_FORM {
        let form: Form = isa.form(index);
        if bits & form.shape.fixed == form.value {
            let len: u8 = (form.shape.check)(bits);
            if len != 0 {
                return Some((index, len));
            }
        }
        index = u16_at(isa.next, index.into());
    }
    None
}

/// Why [`find`] found nothing.
#[cold]
pub(crate) fn flaw(isa: &Isa, bits: u128, available: u8) -> Flaw {
    let wrong = |form: &Form| bits & form.shape.frame.fixed ^ form.value;
    // Only a form whose opcode and set bits are all there is worth naming.
    let is_near = |form: &Form| bits & form.value == form.value && gather(form.shape.opcode, wrong(form)) == 0;
    let nearest =
        candidates(isa, bits).map(|index| isa.form(index)).filter(is_near).min_by_key(|form| wrong(form).count_ones());
    let needed: u8 = nearest.map_or(isa.unit, |form| form.shape.size);
    if available < needed {
        return Flaw::Truncated { needed, available };
    }
    let Some(form) = nearest else { return Flaw::Unknown };
    let mnemonic: &str = isa.mnemonic(&form);
    if wrong(&form) != 0 {
        return Flaw::Bit { mnemonic, bit: wrong(&form).trailing_zeros() as u8 };
    }
    own_fields(form.shape.frame)
        .find(|field| (field.ty.check)(field.place.get(bits), field.context(bits, ANY)).is_none())
        .map_or(Flaw::Combination { mnemonic }, |field| Flaw::Field {
            mnemonic,
            field: field.place.name,
            value: field.place.get(bits),
        })
}
