//! What users see. Each name has the span of its declaration, so that errors and editors lead there.

mod builders;
mod docs;
mod layouts;
mod marks;
mod types;

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::bulk::{Bulk, Signatures};
use crate::ast::Origin;
use crate::lower::Numbering;

pub struct Api<'a, 'm> {
    bulk: &'a mut Bulk<'m>,
    /// The contents of `__types`, `__builders` and `__impls`.
    pub types: TokenStream,
    pub builders: TokenStream,
    pub impls: TokenStream,
    /// What stands beside the invocation.
    pub macros: TokenStream,
    /// What is exported from `__types` and from `__builders`.
    pub type_names: Vec<Ident>,
    pub builder_names: Vec<Ident>,
}

impl<'a, 'm> Api<'a, 'm> {
    pub fn new(bulk: &'a mut Bulk<'m>, numbering: &Numbering<'_>, signatures: &Signatures<'_>) -> Self {
        let (types, builders, impls, macros, type_names, builder_names) = Default::default();
        let Bulk { declarations, model, .. } = *bulk;
        let mut api = Self { bulk, types, builders, impls, macros, type_names, builder_names };
        model.groups.iter().for_each(|(definition, group)| api.group(definition, group));
        model.files.iter().for_each(|(definition, file)| api.file(definition, file));
        model.layouts.iter().for_each(|(definition, layout)| api.layout(definition, layout));
        api.marks();
        api.properties();
        if !declarations.targets.is_empty() {
            api.targets(numbering);
            api.builders(numbering, signatures);
        }
        api
    }

    /// Exports some names. Returns whether they are still to be declared, which they are unless another crate has them.
    fn export(&mut self, names: impl IntoIterator<Item = Ident>, origin: &Option<Origin>) -> bool {
        let names = Vec::from_iter(names);
        let owner = origin.as_ref().and_then(|origin| origin.owner.as_ref());
        self.types.extend(owner.map(|owner| quote!(#[doc(inline)] pub use #owner::{#(#names),*};)));
        self.type_names.extend(names);
        owner.is_none()
    }
}

/// The attribute for a doc comment, or for what to say without one.
fn doc(written: &str, otherwise: impl FnOnce() -> String) -> TokenStream {
    let text = if written.is_empty() { otherwise() } else { written.trim_end().into() };
    quote!(#[doc = #text])
}
