//! The names of the generated API, which must be Rust's and must differ.

use std::collections::{HashMap, HashSet};

use proc_macro2::Span;

use crate::ast::{Body, Declarations};
use crate::errors::Errors;
use crate::model::{Model, PROPERTY_NUMBERS, is_identifier};

const GENERATED: [&str; 9] =
    ["Builder", "Encoding", "Field", "Marked", "Opcode", "Syntax", "mark", "property", "target"];

pub(super) fn check(declarations: &Declarations, model: &Model<'_>, errors: &mut Errors) {
    let definitions = model
        .groups
        .iter()
        .map(|it| it.0)
        .chain(model.files.iter().map(|it| it.0))
        .chain(model.layouts.iter().map(|it| it.0));
    let targets = || declarations.targets.iter().map(|target| &target.name);
    let enums = declarations.definitions.iter().filter(|it| declarations.is_property_type(it));
    let types = definitions.chain(enums).map(|it| &it.name).chain(targets());
    distinct(types.map(|name| (name.to_string(), name.span())), &GENERATED, errors);
    let registers = model.files.iter().flat_map(|(_, file)| &file.names).map(|it| (it.name.clone(), it.span));
    let builders = HashMap::<_, _>::from_iter(model.forms().map(|form| (form.builder.clone(), form.span)));
    distinct(registers.chain(targets().map(|name| (name.to_string(), name.span()))).chain(builders), &[], errors);
    distinct(declarations.syntaxes.iter().map(|it| (it.name.to_string(), it.name.span())), &[], errors);
    distinct(
        declarations.properties.iter().map(|it| (it.name.to_string().to_uppercase(), it.name.span())),
        &[],
        errors,
    );
    for definition in &declarations.definitions {
        if let Body::Enum(variants) = &definition.body {
            distinct(variants.iter().map(|(_, name)| (name.to_string(), name.span())), &[], errors);
        }
    }
    for crate::ast::Property { ty, .. } in &declarations.properties {
        let is_enum = declarations.definitions.iter().any(|it| it.name == *ty && matches!(it.body, Body::Enum(_)));
        if !is_enum && ty != "bool" && PROPERTY_NUMBERS.iter().all(|it| ty != it.0) {
            errors.add(ty.span(), "a property is a `bool`, an `enum`, or an integer of 8, 16 or 32 bits");
        }
    }
}

fn distinct(names: impl Iterator<Item = (String, Span)>, taken: &[&str], errors: &mut Errors) {
    let mut seen = HashSet::new();
    for (name, span) in names {
        if taken.contains(&&*name) || !is_identifier(&name) {
            errors.add(span, format!("the generated API cannot have another `{name}`; choose another name"));
        } else if !seen.insert(name.clone()) {
            errors.add(span, format!("`{name}` is declared twice; rename one"));
        }
    }
}

/// A distinct name in camel case for each of some distinct names.
pub fn variant_names<'n>(names: impl IntoIterator<Item = &'n str>) -> Vec<String> {
    let capitalized =
        |word: &str| String::from_iter(word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)));
    let mut taken = HashSet::new();
    let variant = |name: &str| {
        let words = Vec::from_iter(name.split('_').map(capitalized));
        // `a_1` and `a1` are both `A1`, and `_2d` is no name without its underscore.
        let mut choices = [words.concat(), words.join("_")]
            .into_iter()
            .chain((1..).map(|count| words.join("_") + &"_".repeat(count)));
        choices.find(|choice| is_identifier(choice) && taken.insert(choice.clone())).unwrap_or_default()
    };
    names.into_iter().map(variant).collect()
}
