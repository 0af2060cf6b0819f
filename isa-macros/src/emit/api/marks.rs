//! Marks, as functions and as methods of operands.

use std::collections::HashSet;

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;

use super::{Api, doc};
use crate::ast;
use crate::emit::identifier;
use crate::lower::Items;
use crate::model::{Accepted, Frame, Kind, Layout, Mark, Model, Usage};

/// Each mark with the name of each layout whose values it can go on.
fn markable<'m>(model: &'m Model<'_>) -> HashSet<(&'m str, &'m str)> {
    fn visit<'m>(frame: &'m Frame, seen: &mut HashSet<usize>, found: &mut HashSet<(&'m str, &'m str)>) {
        for field in &frame.fields {
            if let Usage::Mark(mark) = &field.usage {
                let accepted = frame.arguments().flat_map(|main| main.ty.accepts.iter());
                found.extend(accepted.filter_map(|it| {
                    if let Accepted::Declared(name) = it { Some((&*mark.name, &**name)) } else { None }
                }));
            }
            let mut types = vec![&field.ty];
            while let Some(ty) = types.pop() {
                match &ty.kind {
                    Kind::Union(members) => types.extend(members),
                    Kind::Layout { cases, .. } if seen.insert(ty.id) => {
                        cases.iter().for_each(|case| visit(&case.frame, seen, found))
                    }
                    _ => {}
                }
            }
        }
    }
    let [mut shapes, mut types] = [HashSet::new(), HashSet::new()];
    let mut found = HashSet::new();
    for form in model.forms().filter(|form| shapes.insert(form.shape.id)) {
        visit(&form.shape.frame, &mut types, &mut found);
    }
    found
}

pub(super) fn has_function(layout: &Layout, name: &str) -> bool {
    layout.constructors().into_iter().any(|(case, number)| {
        case.constructor().is_some_and(|it| it.0 == name)
            || layout.parts(number)[case.frame.arguments().count()..].contains(&name)
    })
}

/// The parameter beside the operand, if the mark has a value.
fn parameter(written: &ast::Mark, mark: &Mark) -> Option<TokenStream> {
    let ty = written.group.as_ref()?;
    let name = identifier(&ty.to_string(), ty.span());
    Some(if mark.group.is_some() { quote!(value: __types::#name) } else { quote!(value: u32) })
}

/// The trait of the operator that puts a mark on, or takes it off again.
fn operator(written: &ast::Mark, mark: &Mark) -> Option<TokenStream> {
    match &*mark.name {
        _ if written.group.is_some() => None,
        "neg" => Some(quote!(::core::ops::Neg)),
        "not" => Some(quote!(::core::ops::Not)),
        _ => None,
    }
}

impl Api<'_, '_> {
    pub(super) fn marks(&mut self) {
        let crate::emit::Bulk { core, declarations, model, .. } = *self.bulk;
        let Some(first) = declarations.marks.first() else { return };
        let is_own = self.export(["Marked", "mark"].map(|name| Ident::new(name, Span::call_site())), &first.origin);
        let markable = markable(model);
        let mut functions = Vec::new();
        self.impls.extend(quote!(
            use super::__types;
        ));
        for (written, mark) in declarations.marks.iter().zip(&model.marks) {
            let is_here =
                |definition: &ast::Definition| definition.origin.as_ref().is_none_or(|origin| origin.owner.is_none());
            for (definition, file) in model.files.iter().filter(|(definition, _)| is_here(definition)) {
                let name = identifier(&file.name, definition.name.span());
                self.method(written, mark, quote!(<const N: usize>), quote!(__types::#name<N>), quote!(Self));
            }
            for (definition, layout) in &model.layouts {
                if markable.contains(&(&*mark.name, &*layout.name)) && !has_function(layout, &mark.name) {
                    let name = identifier(&layout.name, definition.name.span());
                    self.method(written, mark, TokenStream::new(), quote!(__types::#name), quote!(Self));
                }
            }
            if is_own {
                self.method(written, mark, quote!(<K>), quote!(Marked<K>), quote!(K));
                functions.push(self.function(written, mark));
            }
        }
        if is_own {
            self.impls.extend(quote! {
                #core::__private::__marked! {}
                /// Marks as functions, which also take numbers.
                pub mod mark { use super::{__types, Marked}; use super::super::__bulk; #(#functions)* }
            });
            self.types.extend(quote!(
                pub use super::__impls::{Marked, mark};
            ));
        }
    }

    fn function(&mut self, written: &ast::Mark, mark: &Mark) -> TokenStream {
        let core = self.bulk.core;
        let name = identifier(&mark.name, written.name.span());
        let about = doc(&written.doc, || format!("The operand with `{}`.", mark.name));
        let parameter = parameter(written, mark);
        let value = match mark.group {
            Some(_) => quote!(value.__code().0 as u64 + 1),
            None if parameter.is_some() => quote!(value as u64),
            None => quote!(1),
        };
        let table = self.bulk.mark(mark).ident();
        let marked = match operator(written, mark) {
            Some(_) => quote!(__toggled(__bulk::#table)),
            None => quote!(__marked(__bulk::#table, #value)),
        };
        quote! {
            #about
            #[inline(always)]
            pub fn #name<V: #core::IntoOperand>(operand: V, #parameter) -> Marked<V::Kind> {
                Marked(operand.into_operand().#marked, ::core::marker::PhantomData)
            }
        }
    }

    /// `kind` is that of the marked operand.
    fn method(
        &mut self,
        written: &ast::Mark,
        mark: &Mark,
        generics: TokenStream,
        owner: TokenStream,
        kind: TokenStream,
    ) {
        let name = identifier(&mark.name, written.name.span());
        let about = doc(&written.doc, || format!("The operand with `{}`.", mark.name));
        let parameter = parameter(written, mark);
        let value = parameter.as_ref().map(|_| quote!(value));
        let method =
            quote!(fn #name(self, #parameter) -> __types::Marked<#kind> { __types::mark::#name(self, #value) });
        self.impls.extend(quote!(impl #generics #owner { #about #[inline(always)] pub #method }));
        let Some(operator) = operator(written, mark) else { return };
        self.impls.extend(quote!(impl #generics #operator for #owner { type Output = __types::Marked<#kind>; #[inline(always)] #method }));
    }
}
