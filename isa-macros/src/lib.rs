//! The `isa!` macro. Use it through `isa-core`.
//!
//! It runs in four steps: `parse` reads the tokens, `model` resolves names and places bits, `check` compares the
//! forms, and `emit` writes Rust. Each goes on after a mistake, so that all of them are reported at once.

mod ast;
mod check;
mod compaction;
mod emit;
mod model;
mod parse;
mod parts;

use proc_macro2::Span;
use syn::{Error, Ident};

/// Declares an instruction set, and generates its builders, encoder, decoder, printer and parser.
///
/// `docs/language.md` is the reference.
#[proc_macro]
pub fn isa(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    let input: proc_macro2::TokenStream = input.into();
    if let Some(call) = parts::next_include(&input) {
        return call.into();
    }
    let (code, errors): (String, Vec<Error>) = expand(input);
    let mut output: proc_macro::TokenStream =
        errors.into_iter().map(Error::into_compile_error).collect::<proc_macro2::TokenStream>().into();
    output.extend(code.parse::<proc_macro::TokenStream>());
    output
}

/// Holds declarations for an [`isa!`] in another file to `include`: `part! { name { … } }`.
#[proc_macro]
pub fn part(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    parts::carrier(input.into()).unwrap_or_else(Error::into_compile_error).into()
}

fn expand(input: proc_macro2::TokenStream) -> (String, Vec<Error>) {
    let mut errors: model::Errors = model::Errors::default();
    let mut declarations: ast::Declarations = parse::declarations(input, &mut errors.all);
    if declarations.targets.is_empty() {
        errors.add(Span::call_site(), "an ISA needs a target, as in `target Toy = \"toy\";`");
        return (String::new(), errors.all);
    }
    if declarations.syntaxes.is_empty() {
        let standard: ast::Syntax = ast::Syntax::plain(Ident::new("Standard", Span::call_site()), "standard".into());
        declarations.syntaxes.push(ast::Syntax { comments: vec!["//".into()], ..standard });
    }
    declarations.compaction.iter().for_each(|compaction| compaction.check(&mut errors.all));
    if !errors.all.is_empty() {
        declarations.compaction = None;
    }
    let model: model::Model = model::resolve(&declarations, &mut errors);
    let trees: Vec<check::Node> = check::check(&model, &mut errors);
    let code: String = emit::emit(&declarations, &model, &trees, &mut errors);
    (code, errors.all)
}
