//! The four steps from tokens to code. It does not need the compiler, so the fuzzer can run it too.

use proc_macro2::Span;
use syn::{Error, Ident};

use crate::{ast, check, emit, model, parse};

/// The code, as far as it can be made, and every mistake.
pub fn expand(input: proc_macro2::TokenStream) -> (String, Vec<Error>) {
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
