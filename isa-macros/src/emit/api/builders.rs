//! A thin function for each instruction, and the methods of `Builder`.
//!
//! ```text
//! pub fn v_add_f32(vdst: impl Is<OnlyVgpr1>, src0: impl Is<…>, src1: impl Is<…>) -> Builder<Forms7, Methods3, 9> {
//!     start3("v_add_f32", b"opcode and form of each encoding", vdst, src0, src1)
//! }
//! ```

use std::collections::HashMap;
use std::rc::Rc;

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::quote;

use super::docs::Docs;
use super::{Api, doc};
use crate::emit::bulk::{Builder, Signatures, inline};
use crate::emit::identifier;
use crate::lower::Numbering;

/// The tokens that the builders of one signature have in common.
struct Common {
    header: TokenStream,
    starter: TokenStream,
    arguments: TokenStream,
}

impl Api<'_, '_> {
    pub(super) fn builders(&mut self, numbering: &Numbering<'_>, signatures: &Signatures<'_>) {
        let mut docs = Docs::new(self.bulk.declarations);
        let mut by_signature = HashMap::new();
        let mut functions = Vec::new();
        let head = quote!(#[inline(always)] pub fn);
        for (text, builder @ Builder { encodings, signature }) in signatures {
            let Common { header, starter, arguments } =
                by_signature.entry(Rc::as_ptr(signature)).or_insert_with(|| self.common(builder));
            let name = identifier(text, encodings[0].form.span);
            let about = docs.builder(encodings);
            let numbers = encodings.iter().flat_map(|it| [it.form.opcode, it.number as u16]).flat_map(u16::to_le_bytes);
            let numbers = Literal::byte_string(&Vec::from_iter(numbers));
            functions.push(quote!(#[doc = #about] #head #name #header { #starter(#text, #numbers, #arguments) }));
            self.builder_names.push(name);
        }
        self.builders.extend(functions);
        self.methods(numbering);
    }

    fn common(&self, Builder { signature, .. }: &Builder<'_>) -> Common {
        let names = Vec::from_iter(signature.arguments.iter().map(|(field, _)| identifier(&field.name, field.span)));
        let types = signature.arguments.iter().map(|(_, class)| self.of_class(class));
        let markers = signature.markers.iter().map(|marker| Ident::new(marker, Span::call_site()));
        let slots = Literal::usize_unsuffixed(signature.slots);
        let starter = signature.starter;
        Common {
            header: quote!((#(#names: #types),*) -> super::__types::Builder<#(super::__bulk::#markers,)* #slots>),
            starter: quote!(#starter),
            arguments: quote!(#(#names),*),
        }
    }

    fn methods(&mut self, numbering: &Numbering<'_>) {
        let core = self.bulk.core;
        let inline = inline();
        let methods = numbering.methods.iter().map(|&(text, (field, is_flag))| {
            let name = identifier(text, field.span);
            let about = doc(&field.doc, || format!("Sets `{text}`."));
            let has = quote!(super::__bulk::has::#name);
            let parameter = (!is_flag).then(|| quote!(value: impl #core::Is<<M as #has>::Class>));
            let value = if is_flag { quote!(true) } else { quote!(value) };
            quote! {
                #about #inline
                pub fn #name(mut self, #parameter) -> Self where M: #has {
                    self.0.operands[<<M as #has>::Slot as #core::__private::Slot>::AT] = #core::IntoOperand::into_operand(#value);
                    self
                }
            }
        });
        self.impls.extend(quote! {
            #core::__private::__builder! {}
            impl<F, M, const N: usize> Builder<F, M, N> { #(#methods)* }
        });
        self.types.extend(quote!(
            pub use super::__impls::Builder;
        ));
        self.type_names.push(Ident::new("Builder", Span::call_site()));
    }
}
