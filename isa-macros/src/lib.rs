//! The `isa!` macro. Use it through `isa-core`.
//!
//! It runs in four steps: `parse` reads the tokens, `model` resolves names and places bits, `check` compares the
//! forms, and `emit` writes Rust. Each goes on after a mistake, so that all of them are reported at once.

mod ast;
mod check;
mod compaction;
mod emit;
mod model;
mod parse;
mod parts;
mod pipeline;

use syn::Error;

/// Declares an instruction set, and generates its builders, encoder, decoder, printer and parser.
///
/// `docs/language.md` is the reference.
#[proc_macro]
pub fn isa(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    let input: proc_macro2::TokenStream = input.into();
    if let Some(call) = parts::next_include(&input) {
        return call.into();
    }
    let (code, errors): (String, Vec<Error>) = pipeline::expand(input);
    let mut output: proc_macro::TokenStream =
        errors.into_iter().map(Error::into_compile_error).collect::<proc_macro2::TokenStream>().into();
    output.extend(code.parse::<proc_macro::TokenStream>());
    output
}

/// Holds declarations for an [`isa!`] in another file to `include`: `part! { name { … } }`.
#[proc_macro]
pub fn part(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    parts::carrier(input.into()).unwrap_or_else(Error::into_compile_error).into()
}
