//! Targets, enums, registers and properties.

use std::rc::Rc;

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::quote;

use super::{Api, doc};
use crate::ast::{Body, Definition};
use crate::check::variant_names;
use crate::emit::{identifier, own_crate};
use crate::lower::{Items, Numbering};
use crate::model::{File, Group, property_identity};

fn name_of(name: &Ident) -> Ident {
    identifier(&name.to_string(), name.span())
}

/// An enum whose order and numbers may change. `default` is the index of a variant.
fn enumeration(
    about: TokenStream,
    name: &Ident,
    variants: &[(TokenStream, Ident)],
    default: Option<usize>,
) -> TokenStream {
    let derive = default.map(|_| quote!(#[derive(Default)]));
    let variants = variants.iter().enumerate().map(|(at, (about, name))| {
        let default = (default == Some(at)).then(|| quote!(#[default]));
        quote!(#about #default #name)
    });
    quote!(#about #[derive(Clone, Copy, PartialEq, Eq, Hash)] #derive #[non_exhaustive] pub enum #name { #(#variants),* })
}

impl Api<'_, '_> {
    pub(super) fn targets(&mut self, numbering: &Numbering<'_>) {
        let declarations = self.bulk.declarations;
        for target in &declarations.targets {
            let name = name_of(&target.name);
            let about = doc(&target.doc, || format!("The target `{}`.", target.text));
            self.types
                .extend(quote!(#about #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)] pub struct #name;));
            self.type_names.push(name);
        }
        self.types.extend(self.bulk.bounds.module(self.bulk.core));
        self.type_names.push(Ident::new("target", Span::call_site()));
        let opcodes = numbering.opcodes.iter().map(|(name, form)| (*name, "", form.span));
        self.named_by_case("Opcode", "The instructions, one for each builder.", opcodes.collect());
        self.named_by_case(
            "Field",
            "The names of fields.",
            numbering.fields.iter().map(|(name, span)| (&**name, "", *span)).collect(),
        );
        let encodings = numbering.encodings.iter().map(|(name, shape)| (*name, &*shape.doc, shape.span));
        self.named_by_case("Encoding", "The formats.", encodings.collect());
        let syntaxes = declarations.syntaxes.iter().map(|it| (&*it.text, &*it.doc, name_of(&it.name)));
        self.named("Syntax", "The ways to write instructions.", syntaxes.collect(), Some(0));
    }

    /// Each entry has a declared name, a doc and a span.
    fn named_by_case(&mut self, name: &str, about: &str, entries: Vec<(&str, &str, Span)>) {
        let variants = variant_names(entries.iter().map(|entry| entry.0));
        let entries = entries
            .into_iter()
            .zip(variants)
            .map(|((text, about, span), variant)| (text, about, Ident::new(&variant, span)));
        self.named(name, about, entries.collect(), None);
    }

    /// An enum that implements `Named`. Each entry has a text, a doc and a variant.
    fn named(&mut self, name: &str, about: &str, entries: Vec<(&str, &str, Ident)>, default: Option<usize>) {
        let core = self.bulk.core;
        let name = Ident::new(name, Span::call_site());
        let variant = |(text, about, variant): &(&str, &str, Ident)| {
            (doc(&format!("{about}`{text}`"), String::new), variant.clone())
        };
        self.types.extend(enumeration(
            quote!(#[doc = #about]),
            &name,
            &Vec::from_iter(entries.iter().map(variant)),
            default,
        ));
        let entries = entries.iter().map(|(text, _, variant)| quote!(#variant #text));
        self.impls.extend(quote!(#core::__private::__named! { #name { #(#entries)* } }));
        self.type_names.push(name);
    }

    pub(super) fn group(&mut self, definition: &Definition, group: &Rc<Group>) {
        let name = name_of(&definition.name);
        if !self.export([name.clone()], &definition.origin) {
            return;
        }
        let variants = Vec::from_iter(group.members.iter().map(|member| {
            let about = doc(&member.doc, || match member.spellings[0].trim() {
                "" => "Not written in text.".into(),
                spelling => format!("`` {spelling} ``"),
            });
            (about, identifier(&member.name, member.span))
        }));
        let about = doc(&definition.attributes.doc, || "A modifier group.".into());
        let default = group.members.iter().position(|member| member.is_default);
        self.types.extend(enumeration(quote!(#about #[derive(Debug)]), &name, &variants, default));
        let members = variants.iter().zip(&group.members).map(|((_, variant), member)| {
            let [code, context] = [member.code, member.context.into()].map(Literal::u32_unsuffixed);
            quote!(#variant #code #context)
        });
        let core = self.bulk.core;
        let table = self.bulk.group(group);
        self.impls.extend(quote!(#core::__private::__modifier! { #name #table { #(#members)* } }));
    }

    pub(super) fn file(&mut self, definition: &Definition, file: &Rc<File>) {
        let name = name_of(&definition.name);
        let Body::Register(written) = &definition.body else { return };
        let shorthand = written.macro_name.as_ref().map(name_of);
        let constants = Vec::from_iter(file.names.iter().map(|it| identifier(&it.name, it.span)));
        if !self.export(constants.iter().cloned().chain([name.clone()]), &definition.origin) {
            self.export(shorthand, &definition.origin);
            return;
        }
        let about = doc(&definition.attributes.doc, || "`N` consecutive registers.".into());
        let core = self.bulk.core;
        self.types.extend(quote! {
            #about
            #[derive(Clone, Copy, PartialEq, Eq, Hash)]
            pub struct #name<const N: usize = 1>(pub(super) (u16, #core::__private::Virtual));
        });
        for (constant, it) in constants.iter().zip(&file.names) {
            let about = doc(&it.doc, || format!("`{}`", it.spellings[0]));
            let count = usize::from(it.count);
            let index = it.index;
            self.types.extend(
                quote!(#about pub const #constant: #name<#count> = #name((#index, #core::__private::Virtual::NONE));),
            );
        }
        let File { numbered, align, .. } = **file;
        let aligned = if align > 1 {
            format!(", and a range starts at a multiple of its size, or of {align}")
        } else {
            String::new()
        };
        let refusal = format!("there are {numbered} `{}`s{aligned}", file.name);
        let table = self.bulk.file(file);
        self.impls.extend(quote!(#core::__private::__register! { #name #table, #refusal }));
        if let Some(shorthand) = shorthand {
            let File { name: ty, macro_name, .. } = &**file;
            let about = format!(
                "A [`{ty}`] that is checked at compile time: `{macro_name}![4]`, or `{macro_name}![4:7]` for four."
            );
            let own_crate = own_crate(self.bulk.declarations);
            // A bare block would take the type that is expected of `-v![1]`, which is not its own.
            self.macros.extend(quote! {
                #[doc = #about]
                #[macro_export]
                macro_rules! #shorthand {
                    ($first:tt : $last:tt) => {
                        ({
                            const REGISTERS: #own_crate::#name<{ ($last + 1 - $first) as usize }> = #own_crate::#name::__constant($first);
                            REGISTERS
                        },).0
                    };
                    ($index:expr) => { ({ const REGISTER: #own_crate::#name<1> = #own_crate::#name::__constant($index); REGISTER },).0 };
                }
            });
        }
    }

    pub(super) fn properties(&mut self) {
        let crate::emit::Bulk { core, declarations, .. } = *self.bulk;
        for definition in declarations.definitions.iter().filter(|it| declarations.is_property_type(it)) {
            let name = name_of(&definition.name);
            if let (Body::Enum(variants), true) = (&definition.body, self.export([name.clone()], &definition.origin)) {
                let variants =
                    Vec::from_iter(variants.iter().map(|(about, it)| (doc(about, || format!("`{it}`")), name_of(it))));
                let about = doc(&definition.attributes.doc, || "The values of a property.".into());
                self.types.extend(enumeration(quote!(#about #[derive(Debug)]), &name, &variants, None));
                let variants = variants.iter().map(|(_, variant)| variant);
                self.impls.extend(quote!(#core::__private::__property_value! { #name { #(#variants)* } }));
            }
        }
        let constants = Vec::from_iter(declarations.properties.iter().map(|it| {
            let text = it.name.to_string();
            let name = identifier(&text.to_uppercase(), it.name.span());
            let about = doc(&it.doc, || format!("`{text}`"));
            let is_declared = declarations.definitions.iter().any(|definition| definition.name == it.ty);
            let ty = name_of(&it.ty);
            let ty = if is_declared { quote!(super::#ty) } else { quote!(#ty) };
            let id = property_identity(declarations, it);
            quote!(#about pub const #name: #core::Property<#ty> = #core::Property::__new(#id, #text);)
        }));
        if !constants.is_empty() {
            self.types.extend(quote! {
                /// What declarations say about instructions. Ask with `Instruction::property`.
                pub mod property { pub use #core::property::*; #(#constants)* }
            });
            self.type_names.push(Ident::new("property", Span::call_site()));
        }
    }
}
