//! From bits to a form.

use super::inspect::own_fields;
use crate::error::Flaw;
use crate::tables::{ANY, Form, Isa, gather, u16_at};

/// The forms that the bits could be, the most specific first.
#[inline]
fn candidates(isa: &Isa, bits: u128) -> impl Iterator<Item = u16> {
    let mut node: usize = 0;
    loop {
        let [shift, width]: [u8; 2] = u16_at(isa.tree, node).to_le_bytes();
        if width == 0 {
            return (node + 1..node + 1 + usize::from(shift)).map(|at| u16_at(isa.tree, at));
        }
        node = u16_at(isa.tree, node + 1 + ((bits >> shift) as usize & ((1 << width) - 1))).into();
    }
}

/// The form of the instruction that the bits start with, and its length.
#[inline]
pub(crate) fn find(isa: &Isa, bits: u128) -> Option<(u16, u8)> {
    for index in candidates(isa, bits) {
        let form: Form = isa.form(index);
        if bits & form.shape.fixed == form.value {
            let len: u8 = (form.shape.check)(bits);
            if len != 0 {
                return Some((index, len));
            }
        }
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
