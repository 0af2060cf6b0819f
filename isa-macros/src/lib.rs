//! The `isa!` macro. Use it through `isa-core`.
//!
//! | Step | From | To |
//! |---|---|---|
//! | `parse` | tokens | `ast`: declarations as they are written |
//! | `model` | those | types, frames and forms, with every name resolved and every bit placed |
//! | `check` | the model | the mistakes that show only between its parts |
//! | `lower` | the model | byte tables |
//! | `emit` | the model and the tables | Rust |
//!
//! The first three go on after a mistake, so that all are reported at once. The last two run only without any.

mod ast;
mod by_name;
mod check;
mod emit;
mod errors;
mod lower;
mod model;
mod parse;
mod parts;
mod pipeline;

use proc_macro::TokenStream;

#[doc(hidden)]
#[proc_macro]
pub fn expand(input: TokenStream) -> TokenStream {
    pipeline::isa(input.into()).into()
}

#[doc(hidden)]
#[proc_macro]
pub fn expand_types(input: TokenStream) -> TokenStream {
    pipeline::types(input.into()).into()
}

/// Holds declarations for an `isa!` in another file to `include`: `part! { name { … } }`.
#[proc_macro]
pub fn part(input: TokenStream) -> TokenStream {
    pipeline::part(input.into()).into()
}
