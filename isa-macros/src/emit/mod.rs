//! From the model to Rust. Only this module knows the output:
//!
//! ```text
//! mod __isa_Toy {
//!     use super::*;                   // for the user's own paths: expressions, custom types and dialects
//!     mod __types { … }               // what has the names of the declarations, and nothing else
//!     mod __builders { … }
//!     mod __impls { … }
//!     mod __bulk { … }                // encoders, checks and tables
//! }
//! pub use __isa_Toy::__types::{…};
//! ```
//!
//! No inner module sees the user's names, and only `__types` sees the declared ones.

mod api;
mod bounds;
mod bulk;
mod compaction;
mod expression;
mod stand_ins;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::{Error, Result};

use self::api::Api;
use self::bulk::Bulk;
pub use self::stand_ins::stand_ins;
use crate::ast::Declarations;
use crate::check::Rivals;
use crate::lower::Numbering;
use crate::model::Model;

/// `core` is the path of `isa-core`.
pub fn emit(
    core: &TokenStream,
    declarations: &Declarations,
    model: &Model<'_>,
    rivals: &Rivals<'_>,
) -> Result<TokenStream> {
    let mut numbering = Numbering::new(model);
    let mut bulk = Bulk::new(core, declarations, model, rivals);
    let signatures = bulk.signatures(&numbering);
    bulk.targets(&mut numbering, &signatures).map_err(|span| {
        Error::new(span, "this is too large: it has at most 65,534 each of forms, types and phrases; split it")
    })?;
    let Api { types, builders, impls, macros, type_names, builder_names, .. } =
        Api::new(&mut bulk, &numbering, &signatures);
    let (outer, bulk) = bulk.finish()?;
    let module = module_name(declarations);
    let reexports = reexports(core, declarations);
    Ok(quote! {
        #[allow(warnings, clippy::all, clippy::pedantic, clippy::nursery)]
        mod #module {
            use super::*;
            #outer
            pub mod __reexports { #reexports }
            // Links in docs are looked up where an item is defined.
            pub mod __types { #[cfg(doc)] use super::super::*; #types }
            pub mod __builders { #[cfg(doc)] use super::super::*; #builders }
            pub mod __impls { #impls }
            pub mod __bulk { #bulk }
        }
        #macros
        // A glob, so that a user's own `use` of these names is no conflict.
        #[allow(unused_imports)]
        pub use #module::__reexports::*;
        #[allow(unused_imports)]
        pub use #module::{__types::{#(#type_names),*}, __builders::{#(#builder_names),*}};
    })
}

/// A module that has `use super::*` sees its parent's, so one name for all would be ambiguous.
fn module_name(declarations: &Declarations) -> Ident {
    let shared = || declarations.definitions.iter().find_map(|it| Some(it.origin.as_ref()?.name.clone()));
    let name = declarations.targets.first().map(|target| target.name.to_string()).or_else(shared);
    format_ident!("__isa_{}", name.unwrap_or_default())
}

/// `$crate`, for a macro that is generated. With the span of the call it would mean `isa-core`, whose macro made that call.
fn own_crate(declarations: &Declarations) -> TokenStream {
    let names =
        declarations.targets.iter().map(|it| &it.name).chain(declarations.definitions.iter().map(|it| &it.name));
    let span = names.map(Ident::span).next().unwrap_or(Span::call_site());
    quote_spanned!(span.located_at(Span::call_site())=> $crate)
}

fn reexports(core: &TokenStream, declarations: &Declarations) -> Option<TokenStream> {
    let is_shared = declarations.targets.is_empty() && declarations.unreadable.is_empty();
    (!is_shared).then(|| {
        quote! {
            pub use #core as isa_core;
            pub use #core::{Build, BuildError, Code, Data, Dynamic, Instruction, Label, Operand, Program, RegisterRange, Sink};
        }
    })
}

/// A declared name, which may be a keyword.
fn identifier(name: &str, span: Span) -> Ident {
    Ident::new_raw(name, span)
}

fn join<V>(items: impl IntoIterator<Item = V>, separator: &str, mut each: impl FnMut(V) -> String) -> String {
    let mut parts = Vec::new();
    for item in items {
        parts.push(each(item));
    }
    parts.join(separator)
}
