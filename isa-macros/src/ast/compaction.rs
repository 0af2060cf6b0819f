//! A short encoding of an ISA's instructions, declared by where each of its bits goes in the long one.

use proc_macro2::Span;
use syn::Ident;

/// Bit numbers, lowest first.
pub type Bits = Vec<u8>;

pub struct Compaction {
    pub span: Span,
    pub size: u8,
    /// The bit that marks the short form, and that stays set in its expansion.
    pub flag: u8,
    pub tables: Vec<(Ident, Vec<u128>)>,
    pub root: Block,
}

/// Mappings, and cases of which the first that holds adds its own.
pub struct Block {
    pub span: Span,
    pub mappings: Vec<Mapping>,
    pub cases: Vec<(Option<Condition>, Block)>,
}

/// It holds if any of the places in the long form has any of the values.
pub struct Condition {
    pub places: Vec<Bits>,
    pub values: Vec<u64>,
}

pub struct Mapping {
    pub span: Span,
    pub short: Bits,
    pub way: Way,
    /// Each of these gets the value.
    pub long: Vec<Bits>,
}

pub enum Way {
    Copy,
    SignExtend,
    /// The short bits are an index. An entry's bits past those of the long place are dropped.
    Table(Ident),
}

impl Compaction {
    pub fn table(&self, name: &Ident) -> Option<&[u128]> {
        self.tables.iter().find(|table| table.0 == *name).map(|table| &table.1[..])
    }
}

pub fn mask(bits: &[u8]) -> u128 {
    bits.iter().fold(0, |mask, bit| mask | 1 << bit)
}
