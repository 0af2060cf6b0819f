//! Any tokens expand to code or to errors.
#![no_main]
#![allow(dead_code)]

#[path = "../../isa-macros/src/ast.rs"]
mod ast;
#[path = "../../isa-macros/src/check.rs"]
mod check;
#[path = "../../isa-macros/src/compaction/mod.rs"]
mod compaction;
#[path = "../../isa-macros/src/emit/mod.rs"]
mod emit;
#[path = "../../isa-macros/src/model/mod.rs"]
mod model;
#[path = "../../isa-macros/src/parse/mod.rs"]
mod parse;
#[path = "../../isa-macros/src/parts.rs"]
mod parts;
#[path = "../../isa-macros/src/pipeline.rs"]
mod pipeline;

libfuzzer_sys::fuzz_target!(|source: &str| {
    let Ok(tokens) = source.parse::<proc_macro2::TokenStream>() else { return };
    let _ = (parts::next_include(&tokens), parts::carrier(tokens.clone()));
    let (code, _): (String, Vec<syn::Error>) = pipeline::expand(tokens);
    assert!(code.parse::<proc_macro2::TokenStream>().is_ok(), "the output is not Rust's tokens");
});
