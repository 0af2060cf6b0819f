//! What stands in for the API of declarations that have mistakes.
//!
//! Without it, each use of a builder would be one more error. Every name gets the type of a failed macro instead, about
//! which the compiler says nothing further.

use std::collections::HashSet;

use proc_macro2::{Span, TokenStream, TokenTree};
use quote::quote;
use syn::Error;

use super::{identifier, module_name, own_crate, reexports};
use crate::ast::Declarations;
use crate::model::{Model, is_identifier};

#[derive(Default)]
struct Names {
    types: HashSet<String>,
    registers: HashSet<String>,
    values: HashSet<String>,
    marks: HashSet<String>,
    properties: HashSet<String>,
    macros: HashSet<String>,
}

impl Names {
    /// Goes by the tokens, since not all declarations could be read.
    fn collect(&mut self, tokens: TokenStream) {
        let tokens = Vec::from_iter(tokens);
        let text = |at: usize| {
            tokens.get(at).filter(|it| !matches!(it, TokenTree::Group(_))).map(ToString::to_string).unwrap_or_default()
        };
        for (at, token) in tokens.iter().enumerate() {
            let name = match token {
                TokenTree::Group(group) => {
                    self.collect(group.stream());
                    continue;
                }
                _ if !is_identifier(text(at).trim_start_matches("r#")) => continue,
                _ => text(at).trim_start_matches("r#").to_owned(),
            };
            let after_arrow = text(at.wrapping_sub(2)) == "=" && text(at.wrapping_sub(1)) == ">";
            match &*text(at.wrapping_sub(1)) {
                "target" => self.types.insert(name.clone()) | self.values.insert(name),
                "modifier" | "layout" | "enum" => self.types.insert(name),
                "register" => self.registers.insert(name),
                "mark" => self.marks.insert(name),
                "property" => self.properties.insert(name.to_uppercase()),
                "macro" => self.macros.insert(name),
                _ if after_arrow && text(at + 1) != ":" || text(at + 1) == "=" && name == name.to_uppercase() => {
                    self.values.insert(name)
                }
                _ => false,
            };
        }
    }
}

pub fn stand_ins(
    core: &TokenStream,
    declarations: &Declarations,
    model: &Model<'_>,
    tokens: TokenStream,
    errors: Vec<Error>,
) -> TokenStream {
    let mut names = Names::default();
    names.collect(tokens);
    names.types.extend(["Opcode", "Field", "Encoding", "Syntax"].map(String::from));
    names.types.retain(|name| !names.registers.contains(name));
    names.values.extend(model.forms().map(|form| form.builder.clone()));
    let Names { types, registers, values, marks, properties, macros } = names;
    let [types, registers, values, marks, properties, macros] = [types, registers, values, marks, properties, macros]
        .map(|names| Vec::from_iter(names.iter().map(|name| identifier(name, Span::call_site()))));
    let bounds = super::bounds::Bounds::new(&declarations.targets).names();
    let mut errors = errors.into_iter().map(Error::into_compile_error);
    let first = errors.next();
    let own_crate = own_crate(declarations);
    let module = module_name(declarations);
    let reexports = reexports(core, declarations);
    quote! {
        #[allow(warnings)]
        mod #module {
            pub type __Failed = <[u8; #first] as ::core::iter::IntoIterator>::IntoIter;
            #reexports
            #(pub type #types = __Failed;)*
            #(pub type #registers<const N: usize = 1> = __Failed;)*
            #(pub const #values: __Failed = ::core::panic!();)*
            pub const __FAILED: __Failed = ::core::panic!();
            pub mod target { #(pub trait #bounds: #core::Target {} impl<T: #core::Target> #bounds for T {})* }
            pub mod mark { #(pub const #marks: super::__Failed = ::core::panic!();)* }
            pub mod property { #(pub const #properties: super::__Failed = ::core::panic!();)* }
        }
        #(#errors)*
        #(#[macro_export] #[doc(hidden)] macro_rules! #macros { ($($any:tt)*) => { #own_crate::__FAILED }; })*
        #[allow(unused_imports)]
        pub use #module::*;
    }
}
