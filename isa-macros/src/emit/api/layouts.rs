//! The types of layouts, with their constructors and methods.

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;

use super::marks::has_function;
use super::{Api, doc, docs};
use crate::ast::Definition;
use crate::by_name::ByName;
use crate::emit::bulk::inline;
use crate::emit::identifier;
use crate::model::{Case, Field, Layout, Ty};

impl Api<'_, '_> {
    pub(super) fn layout(&mut self, definition: &Definition, layout: &Layout) {
        let core = self.bulk.core;
        let name = identifier(&layout.name, definition.name.span());
        let about = doc(&definition.attributes.doc, || "An operand with fields of its own.".into());
        self.types.extend(quote! {
            #about
            ///
            /// A part that does not fit is reported when the instruction is encoded.
            #[derive(Clone, Copy, PartialEq)]
            #[must_use]
            pub struct #name(pub(super) #core::Operand);
        });
        let mut functions = TokenStream::new();
        let mut methods = ByName::default();
        for (case, number) in layout.constructors() {
            functions.extend(self.constructor(layout, case, number));
            for field in layout.cases(number).flat_map(|case| &case.frame.fields).filter(|field| field.is_method()) {
                methods.entry(&field.name, Vec::new()).push((number, field));
            }
        }
        functions.extend(methods.iter().map(|(_, fields)| self.part_method(layout, fields)));
        if !has_function(layout, "get") {
            let placements = self.bulk.placements(layout);
            functions.extend(quote! {
                /// One of its parts, or that part's default. There is none if some part has been refused.
                pub fn get<V: #core::FromOperand>(self, part: super::__types::Field) -> ::core::option::Option<V> {
                    #placements.get(self.0, #core::Named::index(part))
                }
            });
        }
        let id = layout.id;
        self.impls.extend(quote! {
            #core::__private::__layout! { #name #id }
            impl super::__types::#name { #functions }
        });
        self.type_names.push(name);
    }

    /// The type of a parameter that takes what any of these types does.
    pub(super) fn parameter_type<'t>(&mut self, types: impl IntoIterator<Item = &'t Ty>) -> TokenStream {
        let class = self.bulk.class(types);
        self.of_class(&class)
    }

    pub(super) fn of_class(&self, class: &str) -> TokenStream {
        let core = self.bulk.core;
        let class = Ident::new(class, Span::call_site());
        quote!(impl #core::Is<super::__bulk::#class>)
    }

    fn constructor(&mut self, layout: &Layout, case: &Case, number: u8) -> TokenStream {
        let core = self.bulk.core;
        let name = identifier(case.constructor().unwrap_or_default().0, case.span);
        let about = doc(&case.doc, || format!("`` {} ``", docs::template(&case.frame.steps).concat().trim()));
        let arguments = Vec::from_iter(case.frame.arguments().map(|field| identifier(&field.name, field.span)));
        let types = Vec::from_iter((0..arguments.len()).map(|at| {
            self.parameter_type(
                layout.cases(number).filter_map(|case| case.frame.arguments().nth(at)).map(|field| &field.ty),
            )
        }));
        let make = self.bulk.constructor(layout, case, number);
        let inline = inline();
        quote! {
            #about #inline
            pub fn #name(#(#arguments: #types),*) -> Self {
                Self(#core::Operand::__constructed([#(#core::IntoOperand::into_operand(#arguments)),*], #make))
            }
        }
    }

    /// `fields` have one name, and each the number of its case.
    fn part_method(&mut self, layout: &Layout, fields: &[(u8, &Field)]) -> TokenStream {
        let core = self.bulk.core;
        let first @ Field { name: text, .. } = fields[0].1;
        let name = identifier(text, first.span);
        let is_flag = fields.iter().all(|(_, field)| field.is_flag());
        let about = doc(&first.doc, || {
            if is_flag { format!("Sets `{text}`.") } else { format!("Sets `{text}`, which {}.", first.ty.expected()) }
        });
        let ty = self.parameter_type(fields.iter().map(|(_, field)| &field.ty));
        let (parameter, value) = if is_flag { (None, quote!(true)) } else { (Some(quote!(value: #ty)), quote!(value)) };
        let slots = fields.iter().map(|&(number, _)| {
            let slot = layout.parts(number).iter().position(|part| part == text).unwrap_or(0) as u8;
            quote!((#number, #slot))
        });
        let slots = quote!(&[#(#slots),*]);
        let changed = if layout.moves {
            let assembler = self.bulk.assembler(layout);
            quote!(whole.__with_moved_part((#text, #slots), part, #assembler))
        } else {
            let id = layout.id;
            let arms = fields.iter().map(|(number, field)| {
                let place = self.bulk.place(field);
                let encoder = self.bulk.encoder(&field.ty);
                quote!(Some(#core::__private::Composite { case: #number, .. }) => Some((#place, #encoder(&part))),)
            });
            quote!(whole.__with_part(#text, match whole.__as_composite(#id) { #(#arms)* _ => None }))
        };
        let inline = inline();
        quote! {
            #about #inline
            pub fn #name(self, #parameter) -> Self {
                Self(self.0.__changed(#slots, #core::IntoOperand::into_operand(#value), #inline |whole, part| #changed))
            }
        }
    }
}
