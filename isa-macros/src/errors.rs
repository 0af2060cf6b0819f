//! The mistakes in a declaration.

use std::collections::HashSet;

use proc_macro2::Span;
use syn::Error;

/// At most one for each token: a format is resolved for many instructions, and its mistake would come with each.
#[derive(Default)]
pub struct Errors {
    pub all: Vec<Error>,
    seen: HashSet<String>,
}

impl Errors {
    pub fn add(&mut self, span: Span, message: impl Into<String>) {
        self.push(Error::new(span, message.into()));
    }

    pub fn push(&mut self, error: Error) {
        if self.seen.insert(format!("{:?}", error.span())) {
            self.all.push(error);
        }
    }
}

/// Ends the message about an unknown name: with the nearest of the `known` ones, or else with `advice`.
pub fn suggestion(name: &str, known: impl IntoIterator<Item = impl AsRef<str>>, advice: &str) -> String {
    closest(name, &mut known.into_iter().map(|other| other.as_ref().to_owned()), advice)
}

fn closest(name: &str, known: &mut dyn Iterator<Item = String>, advice: &str) -> String {
    let distance = |other: &str| strsim::osa_distance(&name.to_lowercase(), &other.to_lowercase());
    let nearest = known.map(|other| (distance(&other), other)).min();
    match nearest.filter(|(distance, _)| *distance <= name.len() / 3) {
        Some((_, other)) => format!("did you mean `{other}`?"),
        None => advice.into(),
    }
}
