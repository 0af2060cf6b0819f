//! Declarations in several files. Each part keeps its tokens in a `macro_rules!`, so that spans survive.
//!
//! An invocation is `[] (core) { declarations }`. To fetch its parts, it calls the first with the paths of the others
//! in the brackets. Each adds its `{ declarations }` and calls the next, and the last path is the macro itself.

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::quote;
use syn::parse::{ParseStream, Parser};
use syn::{Ident, Result, Token};

pub struct Invocation {
    /// The path of `isa-core`, which a user may have renamed.
    pub core: TokenStream,
    blocks: Vec<TokenStream>,
}

impl Invocation {
    pub fn read(input: TokenStream) -> Result<Self> {
        let parser = |input: ParseStream<'_>| {
            input.parse::<Group>()?;
            let core = input.parse::<Group>()?.stream();
            let mut blocks = Vec::new();
            while !input.is_empty() {
                blocks.push(input.parse::<Group>()?.stream());
            }
            Ok(Self { core, blocks })
        };
        parser.parse2(input)
    }

    pub fn tokens(&self) -> TokenStream {
        self.blocks.iter().cloned().collect()
    }

    /// If it includes parts, takes the `include`s out and gives the call that fetches them.
    pub fn fetch_parts(&mut self) -> Option<TokenStream> {
        let mut paths = Vec::new();
        for block in &mut self.blocks {
            *block = without_includes(block.clone(), &mut paths);
        }
        let (first, rest) = paths.split_first()?;
        let Self { core, blocks } = self;
        Some(quote!(#first! { [#(#rest,)* #core::__private::expand,] (#core) #({ #blocks })* }))
    }
}

fn without_includes(block: TokenStream, paths: &mut Vec<TokenStream>) -> TokenStream {
    let is = |token: &TokenTree, mark: char| matches!(token, TokenTree::Punct(it) if it.as_char() == mark);
    let mut kept = Vec::new();
    let mut tokens = block.into_iter();
    while let Some(token) = tokens.next() {
        let ends_item = |last: &TokenTree| {
            is(last, ';') || matches!(last, TokenTree::Group(it) if it.delimiter() != Delimiter::Parenthesis)
        };
        if kept.last().is_none_or(ends_item) && matches!(&token, TokenTree::Ident(it) if it == "include") {
            let list = Vec::from_iter(tokens.by_ref().take_while(|token| !is(token, ';')));
            let each = list.split(|token| is(token, ',')).filter(|path| !path.is_empty());
            paths.extend(each.map(|path| path.iter().cloned().collect()));
        } else {
            kept.push(token);
        }
    }
    kept.into_iter().collect()
}

/// `pub name { body }`
pub struct Part {
    attributes: Vec<Group>,
    is_public: bool,
    pub name: Ident,
    pub body: TokenStream,
}

impl Part {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        let mut attributes = Vec::new();
        while input.parse::<Option<Token![#]>>()?.is_some() {
            attributes.push(input.parse()?);
        }
        let is_public = input.parse::<Option<Token![pub]>>()?.is_some();
        Ok(Self { attributes, is_public, name: input.parse()?, body: input.parse::<Group>()?.stream() })
    }

    pub fn read(input: TokenStream) -> Result<Self> {
        Self::parse.parse2(input)
    }

    pub fn read_after_core(input: TokenStream) -> Result<(TokenStream, Self)> {
        (|input: ParseStream<'_>| Ok((input.parse::<Group>()?.stream(), Self::parse(input)?))).parse2(input)
    }

    /// The macro that adds `declarations` to an invocation.
    pub fn carrier(&self, declarations: TokenStream) -> TokenStream {
        let Self { attributes, name, .. } = self;
        let rules = quote! {
            #(# #attributes)*
            macro_rules! #name {
                ([$next:path, $($later:path,)*] $($before:tt)*) => { $next! { [$($later,)*] $($before)* { #declarations } } };
            }
        };
        if self.is_public { quote!(#[macro_export] #rules) } else { quote!(#rules pub(crate) use #name;) }
    }
}
