//! The steps from tokens to code. They do not need the compiler, so the fuzzer can run them too.

use proc_macro2::{Span, TokenStream};
use quote::quote_spanned;
use syn::{Error, Ident};

use crate::ast::{Declarations, Origin, Syntax};
use crate::errors::Errors;
use crate::parts::{Invocation, Part};
use crate::{check, emit, model, parse};

pub fn isa(input: TokenStream) -> TokenStream {
    let mut invocation = match Invocation::read(input) {
        Ok(invocation) => invocation,
        Err(error) => return error.into_compile_error(),
    };
    if let Some(call) = invocation.fetch_parts() {
        return call;
    }
    let tokens = invocation.tokens();
    let mut errors = Errors::default();
    let declarations = parse::declarations(tokens.clone(), None, &mut errors);
    if declarations.targets.is_empty() && errors.all.is_empty() {
        let first = tokens.clone().into_iter().next().map_or(Span::call_site(), |token| token.span());
        errors.add(first, "an ISA needs a target, as in `target Toy = \"toy\";`");
    }
    generate(&invocation.core, declarations, tokens, errors)
}

pub fn part(input: TokenStream) -> TokenStream {
    Part::read(input).map_or_else(Error::into_compile_error, |part| part.carrier(part.body.clone()))
}

pub fn types(input: TokenStream) -> TokenStream {
    let (core, part) = match Part::read_after_core(input) {
        Ok(found) => found,
        Err(error) => return error.into_compile_error(),
    };
    let Part { name, body, .. } = &part;
    let mut errors = Errors::default();
    let declarations =
        parse::declarations(body.clone(), Some(Origin { name: name.to_string(), owner: None }), &mut errors);
    let mut output = generate(&core, declarations, body.clone(), errors);
    output.extend(part.carrier(quote_spanned!(name.span()=> extern ($crate) #name { #body })));
    output
}

fn generate(
    core: &TokenStream,
    mut declarations: Declarations,
    tokens: TokenStream,
    mut errors: Errors,
) -> TokenStream {
    if declarations.syntaxes.is_empty() {
        let standard = Syntax::plain(Ident::new("Standard", Span::call_site()), "standard".into());
        declarations.syntaxes.push(Syntax { comments: vec!["//".into()], ..standard });
    }
    let model = model::resolve(&declarations, &mut errors);
    let rivals = check::check(&declarations, &model, &mut errors);
    if errors.all.is_empty() {
        match emit::emit(core, &declarations, &model, &rivals) {
            Ok(code) => return code,
            Err(error) => errors.push(error),
        }
    }
    emit::stand_ins(core, &declarations, &model, tokens, errors.all)
}
