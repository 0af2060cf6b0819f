//! The two functions of a compaction.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use crate::ast::compaction::{Block, Compaction, Condition, Mapping, Way, mask};

/// Moves the bits `from` of the `u128` `value` to the bits `to`, a run at a time.
fn moved(value: &TokenStream, from: impl IntoIterator<Item = u8>, to: impl IntoIterator<Item = u8>) -> TokenStream {
    let pairs: Vec<(u8, u8)> = from.into_iter().zip(to).collect();
    let runs = pairs.chunk_by(|a, b| (a.0 + 1, a.1 + 1) == *b).map(|run| {
        let (from, to) = run[0];
        let ones = Literal::u128_unsuffixed(u128::MAX >> (128 - run.len()));
        quote!((#value >> #from & #ones) << #to)
    });
    quote!((#(#runs)|*))
}

fn holds(condition: &Condition) -> TokenStream {
    let values: Vec<Literal> = condition.values.iter().map(|&value| Literal::u64_unsuffixed(value)).collect();
    let places = condition.places.iter().map(|place| moved(&quote!(long), place.iter().copied(), 0..128));
    let tests = places.map(|place| quote!(matches!(#place as u64, #(#values)|*)));
    quote!(#(#tests)||*)
}

impl Compaction {
    /// The constant `PACKING`, with these functions:
    ///
    /// ```text
    /// fn expand(short: u64) -> Option<u128> { let mut long = FLAG; long |= TABLE[short >> 24 & 31]; … }
    /// fn compress(long: u128, origin: Option<u64>) -> Option<u64> { …; (expand(short) == Some(long)).then_some(short) }
    /// ```
    pub fn emit(&self) -> TokenStream {
        let flag: u128 = 1 << self.flag;
        let size = self.size / 8;
        let expand = self.block(&self.root, true);
        let compress = self.block(&self.root, false);
        quote!(const PACKING: p::Packing = {
            fn expand(short: u64) -> Option<u128> {
                let (short, mut long): (u128, u128) = (short.into(), #flag);
                #expand
                Some(long)
            }
            fn compress(long: u128, origin: Option<u64>) -> Option<u64> {
                let (mut short, guess): (u128, u128) = (#flag, origin.unwrap_or(0).into());
                #compress
                (origin == Some(short as u64) || expand(short as u64) == Some(long)).then_some(short as u64)
            }
            p::Packing { flag: #flag, size: #size, expand, compress }
        };)
    }

    fn mappings(&self, block: &Block, expands: bool) -> TokenStream {
        block
            .mappings
            .iter()
            .map(|mapping| if expands { self.expand(mapping) } else { self.compress(mapping) })
            .collect()
    }

    fn block(&self, block: &Block, expands: bool) -> TokenStream {
        let mappings = self.mappings(block, expands);
        let otherwise = if block.cases.is_empty() {
            quote!({})
        } else {
            quote!({
                return None;
            })
        };
        let cases = block.cases.iter().rev().fold(otherwise, |otherwise, (condition, case)| {
            let body = self.block(case, expands);
            // A case may test bits that it maps itself. The optimiser drops the mappings that the test does not need.
            let trial = expands.then(|| self.mappings(case, true));
            let test =
                |holds: TokenStream| quote!(if { let mut long: u128 = long; #trial #holds } { #body } else #otherwise);
            condition.as_ref().map(holds).map_or(quote!({ #body }), test)
        });
        quote!(#mappings #cases)
    }

    /// A table's entries, with their bits where the long form has them.
    fn entries(&self, mapping: &Mapping) -> Option<Vec<u128>> {
        let Way::Table(name) = &mapping.way else { return None };
        let entries = self.table(name)?.iter().map(|entry| {
            let bits = mapping.long.iter().flat_map(|place| place.iter().enumerate());
            bits.fold(0u128, |spread, (index, bit)| spread | (entry >> index & 1) << bit)
        });
        Some(entries.collect())
    }

    fn expand(&self, mapping: &Mapping) -> TokenStream {
        let value = moved(&quote!(short), mapping.short.iter().copied(), 0..128);
        if let Some(entries) = self.entries(mapping) {
            return quote!(long |= (&[#(#entries),*])[#value as usize];);
        }
        let unused = if matches!(mapping.way, Way::SignExtend) { 128 - mapping.short.len() } else { 0 };
        let value = quote!((((#value << #unused) as i128 >> #unused) as u128));
        let copies = mapping.long.iter().map(|place| moved(&value, 0..128, place.iter().copied()));
        quote!(#(long |= #copies;)*)
    }

    fn compress(&self, mapping: &Mapping) -> TokenStream {
        let short = mapping.short.iter().copied();
        let covered = mask(&mapping.long.concat());
        let value = match self.entries(mapping) {
            Some(entries) => {
                let index = moved(&quote!(index), 0..128, short);
                // Of equal entries, the first is the one to use.
                let is_distinct = entries.iter().enumerate().all(|(at, entry)| !entries[..at].contains(entry));
                let guess =
                    if is_distinct { moved(&quote!(guess), mapping.short.iter().copied(), 0..128) } else { quote!(0) };
                quote!({ let index: u128 = p::position(&[#(#entries),*], long & #covered, #guess as usize)?; #index })
            }
            None => moved(&quote!(long), mapping.long[0].iter().copied(), short),
        };
        quote!(short |= #value;)
    }
}
