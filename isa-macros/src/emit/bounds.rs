//! The traits that say what a target has, so that one function can serve several.
//!
//! ```text
//! pub trait Cdna: Any + Gfx9 {}
//! impl<T: Gfx9> Encode<T> for Forms7 { /* by T::__INDEX */ }
//! ```

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;

use super::{identifier, join};
use crate::ast::Target;
use crate::check::variant_names;

struct Bound {
    name: String,
    /// The indices of the targets that have it.
    targets: Vec<usize>,
    /// Whether it is `Any` or a tag. The others serve builders whose targets no tag names.
    is_declared: bool,
}

pub struct Bounds<'m> {
    targets: &'m [Target],
    all: Vec<Bound>,
}

impl<'m> Bounds<'m> {
    pub fn new(targets: &'m [Target]) -> Self {
        let mut tags = vec![String::from("any")];
        for tag in targets.iter().flat_map(|target| &target.tags).map(Ident::to_string) {
            tags.extend((!tags.contains(&tag)).then_some(tag));
        }
        let bound = |(at, (tag, name)): (usize, (&String, String))| {
            let has = |&target: &usize| at == 0 || targets[target].tags.iter().any(|own| own == tag);
            Bound { name, targets: (0..targets.len()).filter(has).collect(), is_declared: true }
        };
        let names = variant_names(tags.iter().map(String::as_str));
        Self { targets, all: tags.iter().zip(names).enumerate().map(bound).collect() }
    }

    /// The name of the trait for just these targets, if a declared one implies it. A lone target needs none, and
    /// is inferred without.
    pub fn of(&mut self, targets: &[usize]) -> Option<String> {
        let is_implied = self.all.iter().any(|bound| bound.is_declared && is_subset(&bound.targets, targets));
        (is_implied && self.targets.len() > 1).then_some(())?;
        let known = self.all.iter().position(|bound| bound.targets == targets).unwrap_or_else(|| {
            let name = join(targets, "_or_", |&at| self.targets[at].name.to_string());
            self.all.push(Bound { name: format!("Only_{name}"), targets: targets.into(), is_declared: false });
            self.all.len() - 1
        });
        Some(self.all[known].name.clone())
    }

    pub fn names(&self) -> Vec<Ident> {
        self.all.iter().map(|bound| identifier(&bound.name, Span::call_site())).collect()
    }

    /// The module `target`, which stands in `__types`.
    pub fn module(&self, core: &TokenStream) -> TokenStream {
        let name = |bound: &Bound| identifier(&bound.name, Span::call_site());
        let item = |(at, bound): (usize, &Bound)| {
            // Of two with the same targets, only the later implies the other.
            let is_implied = |&(index, other): &(usize, &Bound)| {
                is_subset(&bound.targets, &other.targets) && (index < at || other.targets != bound.targets)
            };
            let implied = self.all.iter().enumerate().filter(is_implied).map(|(_, other)| name(other));
            let members = join(&bound.targets, ", ", |&at| format!("`{}`", self.targets[at].name));
            let about = format!("{members}. As a bound, it allows every builder that all of these have.");
            let hidden = (!bound.is_declared).then(|| quote!(#[doc(hidden)]));
            let own = name(bound);
            let impls = bound.targets.iter().map(|&index| {
                let target = identifier(&self.targets[index].name.to_string(), self.targets[index].name.span());
                let constant = (at == 0).then(|| quote!(const __INDEX: usize = #index;));
                quote!(impl #own for super::#target { #constant })
            });
            let body = if at == 0 {
                quote! {
                    #core::Target<Opcode = super::Opcode, Field = super::Field, Encoding = super::Encoding, Syntax = super::Syntax> {
                        #[doc(hidden)]
                        const __INDEX: usize;
                    }
                }
            } else {
                quote!(#(#implied +)* {})
            };
            quote!(#[doc = #about] #hidden pub trait #own: #body #(#impls)*)
        };
        let items = self.all.iter().enumerate().map(item);
        quote! {
            /// Bounds for functions that serve several targets: one for all of them, and one for each tag.
            pub mod target { #(#items)* }
        }
    }
}

fn is_subset(few: &[usize], many: &[usize]) -> bool {
    few.iter().all(|target| many.contains(target))
}
