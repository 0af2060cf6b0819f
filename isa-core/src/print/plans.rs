//! What a listing needs of each form, gathered from its rows when the form first occurs.

use alloc::vec::Vec;

use isa_tables::Condition;

use super::phrases::{HASH_BITS, Key};
use crate::declared::Isa;

#[derive(Clone, Copy)]
pub(super) struct Plan {
    default: u128,
    /// The bits that the text need not show.
    free: u128,
    lossy: Option<Condition>,
    pub first_part: u32,
    part_count: u32,
}

impl Plan {
    /// The bits that a line's text owes, whatever it prints.
    #[inline(always)]
    pub(super) fn owed(&self, bits: u128) -> u128 {
        (bits ^ self.default) & !self.free
    }

    #[inline(always)]
    pub(super) fn breaks_a_rule(&self, bits: u128) -> bool {
        self.lossy.is_some_and(|lossy| lossy(bits))
    }
}

/// One phrase of one form.
#[derive(Clone, Copy)]
pub(super) struct Part {
    reads: u128,
    seed: u64,
    /// The phrase, and above it the form if it has the mnemonic.
    id: u32,
}

impl Part {
    #[inline]
    fn new(isa: &'static Isa, form: u16, index: u16) -> Self {
        let phrase = isa.phrase(index);
        let id = u32::from(if phrase.has_mnemonic() { form } else { 0 }) << 16 | u32::from(index);
        Self { reads: phrase.reads(), seed: u64::from(id).wrapping_mul(0xc2b2_ae3d_27d4_eb4f), id }
    }

    #[inline(always)]
    pub(super) fn phrase(&self) -> u16 {
        self.id as u16
    }

    #[inline(always)]
    pub(super) fn hash(&self, bits: u128) -> u16 {
        let low = ((bits & self.reads) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let high = (((bits & self.reads) >> 64) as u64).wrapping_mul(0xd6e8_feb8_6659_fd93);
        (low.wrapping_add(high).wrapping_add(self.seed) >> (u64::BITS - HASH_BITS)) as u16
    }

    #[inline(always)]
    pub(super) fn key(&self, bits: u128, slot: u16) -> Key {
        Key { bits: bits & self.reads, id: self.id, slot }
    }
}

#[derive(Clone, Default)]
pub(super) struct Plans {
    /// For each form, the index of its plan or one that is too large.
    indexes: Vec<u16>,
    plans: Vec<Plan>,
    parts: Vec<Part>,
}

impl Plans {
    #[inline(always)]
    pub(super) fn of(&mut self, isa: &'static Isa, form: u16, exact: bool) -> (&Plan, &[Part]) {
        let known: Option<usize> = self.indexes.get(usize::from(form)).map(|&index| index.into());
        let index = known.filter(|&index| index < self.plans.len()).unwrap_or_else(|| self.add(isa, form, exact));
        let plan = &self.plans[index];
        (plan, &self.parts[plan.first_part as usize..plan.first_part as usize + plan.part_count as usize])
    }

    #[inline(always)]
    pub(super) fn parts(&self) -> &[Part] {
        &self.parts
    }

    #[cold]
    #[inline]
    fn add(&mut self, isa: &'static Isa, form: u16, exact: bool) -> usize {
        let shape = isa.form(form).shape();
        let frame = shape.frame();
        self.indexes.resize(self.indexes.len().max(usize::from(form) + 1), u16::MAX);
        self.indexes[usize::from(form)] = self.plans.len() as u16;
        self.plans.push(Plan {
            default: frame.default(),
            free: if exact { frame.fixed() } else { u128::MAX },
            lossy: frame.lossy().filter(|_| exact),
            first_part: self.parts.len() as u32,
            part_count: shape.phrases().len() as u32,
        });
        self.parts.extend(shape.phrases().iter().map(|&index| Part::new(isa, form, u16::from_le_bytes(index))));
        self.plans.len() - 1
    }
}
