//! Any tokens expand to code or to errors.
#![no_main]
#![allow(dead_code)]

extern crate proc_macro;

// A procedural macro's crate can export nothing else, so its modules are compiled again here.
#[path = "../../isa-macros/src"]
mod macros {
    pub mod ast;
    pub mod by_name;
    pub mod check;
    pub mod emit;
    pub mod errors;
    pub mod lower;
    pub mod model;
    pub mod parse;
    pub mod parts;
    pub mod pipeline;
}
use macros::*;

libfuzzer_sys::fuzz_target!(|source: &str| {
    let Ok(tokens) = source.parse::<proc_macro2::TokenStream>() else { return };
    pipeline::part(tokens.clone());
    pipeline::isa(quote::quote!([] (isa_core) { #tokens }));
});
