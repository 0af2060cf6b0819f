//! Declarations in several files. Each part keeps its tokens in a `macro_rules!`, so that spans survive.

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::quote;
use syn::parse::{ParseStream, Parser};
use syn::{Ident, Token};

/// Emits `macro_rules! name { ({ $($before:tt)* }) => { isa! { $($before)* … } } }`.
pub fn carrier(input: TokenStream) -> syn::Result<TokenStream> {
    let parser = |input: ParseStream<'_>| {
        let mut docs: Vec<Group> = Vec::new();
        while input.parse::<Option<Token![#]>>()?.is_some() {
            docs.push(input.parse()?);
        }
        let is_public: bool = input.parse::<Option<Token![pub]>>()?.is_some();
        let (name, body): (Ident, Group) = (input.parse()?, input.parse()?);
        let tokens: TokenStream = body.stream();
        let rules: TokenStream = quote! {
            #(# #docs)*
            macro_rules! #name { ($($before:tt)*) => { ::isa_core::isa! { $($before)* #tokens } }; }
        };
        Ok(if is_public { quote!(#[macro_export] #rules) } else { quote!(#rules pub(crate) use #name;) })
    };
    parser.parse2(input)
}

/// If the input includes a part, the call of that part's carrier with everything else.
pub fn next_include(input: &TokenStream) -> Option<TokenStream> {
    let mut tokens: Vec<TokenTree> = input.clone().into_iter().collect();
    let is_punct = |token: &TokenTree, of: &str| matches!(token, TokenTree::Punct(it) if of.contains(it.as_char()));
    let ends_item = |token: &TokenTree| {
        is_punct(token, ";") || matches!(token, TokenTree::Group(it) if it.delimiter() != Delimiter::Parenthesis)
    };
    let start: usize = (0..tokens.len()).find(|&at| {
        matches!(&tokens[at], TokenTree::Ident(it) if it == "include") && (at == 0 || ends_item(&tokens[at - 1]))
    })?;
    let end: usize = (start..tokens.len()).find(|&at| is_punct(&tokens[at], ",;"))?;
    let is_last: bool = is_punct(&tokens[end], ";");
    let path: TokenStream = tokens[start + 1..end].iter().cloned().collect();
    tokens.drain(start + usize::from(!is_last)..=end);
    Some(if path.is_empty() { quote!(::isa_core::isa! { #(#tokens)* }) } else { quote!(#path! { #(#tokens)* }) })
}
