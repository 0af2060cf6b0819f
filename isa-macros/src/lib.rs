//! The `isa!` macro. Use it through `isa-core`.

use proc_macro::TokenStream;

/// Declares an instruction set.
#[proc_macro]
pub fn isa(input: TokenStream) -> TokenStream {
    input
}

/// Holds a part.
#[proc_macro]
pub fn part(input: TokenStream) -> TokenStream {
    input
}
