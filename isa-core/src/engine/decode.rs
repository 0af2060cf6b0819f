//! From bits to a form.

use super::inspect::own_fields;
use crate::error::Flaw;
use crate::tables::{ANY, Form, Isa, Node, Number, from_bit, gather};

const NO_FORM: u16 = u16::MAX;

/// The first of the forms that the bits could be, and the index of its check.
#[inline(always)]
fn first_candidate(isa: &Isa, bits: u128) -> (u16, u16) {
    let (mut node, nodes): (Node, &[[u8; 8]]) = (Node(isa.root), isa.tree.as_chunks().0);
    while let mask @ 1.. = (node.0 >> 16) as u16 {
        node = Node(u64::from_le_bytes(
            nodes[((node.0 >> 32) + (from_bit(bits, node.0 as u8) & u64::from(mask))) as usize],
        ));
    }
    ((node.0 >> 32) as u16, node.0 as u16)
}

fn candidates(isa: &'static Isa, bits: u128) -> impl Iterator<Item = Form> {
    let some = |index: u16| (index != NO_FORM).then(|| isa.form(index));
    core::iter::successors(some(first_candidate(isa, bits).0), move |form| some(form.next()))
}

/// The form of the instruction that the bits start with, and its length.
#[inline(always)]
pub(crate) fn find(isa: &'static Isa, bits: u128) -> Option<(u16, u8)> {
    let (index, check): (u16, u16) = first_candidate(isa, bits);
    // The check is the jump that the processor cannot foresee, so it does not wait for the form's rows.
    let check: Number = *isa.numbers.get(usize::from(check))?;
    let form: Form = isa.form(index);
    match if bits & form.shape().fixed() == form.value() { check(bits) } else { 0 } {
        0 => find_later(isa, bits, form.next()),
        len => Some((index, len)),
    }
}

fn find_later(isa: &'static Isa, bits: u128, mut index: u16) -> Option<(u16, u8)> {
    while index != NO_FORM {
        let form: Form = isa.form(index);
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
pub(crate) fn flaw(isa: &'static Isa, bits: u128, available: u8) -> Flaw {
    let wrong = |form: Form| bits & form.shape().fixed() ^ form.value();
    // Only a form whose opcode and set bits are all there is worth naming.
    let is_near = |&form: &Form| bits & form.value() == form.value() && gather(form.shape().opcode(), wrong(form)) == 0;
    let nearest: Option<Form> = candidates(isa, bits).filter(is_near).min_by_key(|&form| wrong(form).count_ones());
    let needed: u8 = nearest.map_or(isa.unit, |form| form.shape().size());
    if available < needed {
        return Flaw::Truncated { needed, available };
    }
    let Some(form) = nearest else { return Flaw::Unknown };
    let mnemonic: &str = form.mnemonic().as_str();
    if wrong(form) != 0 {
        return Flaw::Bit { mnemonic, bit: wrong(form).trailing_zeros() as u8 };
    }
    match own_fields(form.shape().frame()).find(|field| field.check(bits, ANY).is_none()) {
        Some(field) => Flaw::Field { mnemonic, field: field.name(), value: field.get(bits) },
        None => Flaw::Combination { mnemonic },
    }
}
