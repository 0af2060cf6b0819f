//! From the model to Rust. Only this module knows the output.
//!
//! Code is put together as text and tokenised once: that is several times faster than `quote!` in an unoptimised
//! macro, and equal text is how targets and syntaxes come to share a table or a function.

mod api;
mod builders;
mod cells;
mod checks;
mod codec;
mod constants;
mod docs;
mod index;
mod phrases;
mod program;
mod starts;
mod tables;

use std::collections::{BTreeMap, HashMap};
use std::fmt::Write;

use crate::ast::Declarations;
use crate::check::Node;
use crate::model::{Errors, Model};

/// Generated encoders fold to a few shifts only when all of them is inlined, which a debug build is spared.
const INLINE: &str = "#[cfg_attr(not(debug_assertions), inline(always))] #[cfg_attr(debug_assertions, inline)]";

struct Emitter<'a> {
    declarations: &'a Declarations,
    model: &'a Model,
    /// What stands beside the invocation.
    public: String,
    /// What stands in the module `__isa`.
    private: String,
    pool: HashMap<String, String>,
    /// Items that are known by a type's or a shape's id, or by an address.
    memo: HashMap<(&'static str, usize), String>,
    /// The variants of `Field`, in the order of their first use.
    fields: Vec<String>,
    field_ids: HashMap<String, usize>,
    /// The places and encoders that building at run time needs, each with its index.
    encoders: HashMap<String, usize>,
    signatures: usize,
    encodings: Vec<(&'a str, &'a str)>,
    opcodes: BTreeMap<&'a str, usize>,
    /// The methods that are called without a value.
    flags: HashMap<&'a str, bool>,
}

pub fn emit(declarations: &Declarations, model: &Model, trees: &[Node], errors: &mut Errors) -> String {
    let (public, private, pool, memo, fields, field_ids, encoders, encodings, opcodes, flags) = Default::default();
    let mut emitter: Emitter<'_> = Emitter {
        declarations,
        model,
        public,
        private,
        pool,
        memo,
        fields,
        field_ids,
        encoders,
        signatures: 0,
        encodings,
        opcodes,
        flags,
    };
    emitter.number();
    emitter.targets(trees, errors);
    emitter.types();
    emitter.builders(errors);
    emitter.enums(errors);
    format!(
        "{}\n#[doc(hidden)] #[allow(warnings, clippy::all, clippy::pedantic)] \
         pub mod __isa {{ use super::*; use ::isa_core::__private as p; use ::isa_core::kind; {} }}",
        emitter.public, emitter.private,
    )
}

impl<'a> Emitter<'a> {
    fn number(&mut self) {
        let model: &'a Model = self.model;
        let mut seen: std::collections::HashSet<usize> = std::collections::HashSet::new();
        let mut frames: Vec<&'a crate::model::Frame> = Vec::new();
        for form in model.variants.iter().flatten().flatten() {
            self.opcodes.insert(&form.builder, 0);
            if seen.insert(form.shape.id) {
                frames.push(&form.shape.frame);
                if self.encodings.iter().all(|it| it.0 != form.shape.encoding) {
                    self.encodings.push((&form.shape.encoding, &form.shape.doc));
                }
            }
        }
        self.encodings.sort_unstable();
        self.opcodes.values_mut().enumerate().for_each(|(at, number)| *number = at);
        for field in frames.into_iter().flat_map(|frame| &frame.fields).filter(|field| field.is_method()) {
            *self.flags.entry(&field.name).or_insert(true) &= is_flag(field);
        }
    }

    /// Declares `{head} NAME{tail}` in the private module, unless the same is there already, and gives its name.
    fn item(&mut self, head: &str, prefix: &str, tail: String) -> String {
        if let Some(name) = self.pool.get(&tail) {
            return name.clone();
        }
        let name: String = format!("{prefix}{}", self.pool.len());
        let _ = writeln!(self.private, "{head} {name}{tail}");
        self.pool.insert(tail, name.clone());
        name
    }

    fn constant(&mut self, ty: &str, value: String) -> String {
        self.item("pub(super) const", "__C", format!(": {ty} = {value};"))
    }

    fn function(&mut self, tail: String) -> String {
        self.item(&format!("{INLINE} pub(super) fn"), "__f", tail)
    }

    fn remember(&mut self, what: &'static str, id: usize, make: impl FnOnce(&mut Self) -> String) -> String {
        if let Some(name) = self.memo.get(&(what, id)) {
            return name.clone();
        }
        let name: String = make(self);
        self.memo.insert((what, id), name.clone());
        name
    }

    fn field_id(&mut self, name: &str) -> usize {
        if !self.field_ids.contains_key(name) {
            self.field_ids.insert(name.into(), self.fields.len());
            self.fields.push(name.into());
        }
        self.field_ids[name]
    }

    fn encoder_id(&mut self, field: &crate::model::Field) -> usize {
        let (entry, fresh): (String, usize) =
            (format!("({}, {})", self.place(field), self.encoder(&field.ty)), self.encoders.len());
        *self.encoders.entry(entry).or_insert(fresh)
    }

    fn encoding_id(&self, name: &str) -> usize {
        self.encodings.iter().position(|it| it.0 == name).unwrap_or(0)
    }
}

fn is_flag(field: &crate::model::Field) -> bool {
    matches!(
        (&field.ty.kind, &field.usage, field.default),
        (crate::model::Kind::Flag, crate::model::Usage::Optional, Some(0))
    )
}

fn join<V>(items: impl IntoIterator<Item = V>, separator: &str, each: impl FnMut(V) -> String) -> String {
    items.into_iter().map(each).collect::<Vec<String>>().join(separator)
}

/// A name that may be a keyword.
fn identifier(name: &str) -> String {
    format!("r#{name}")
}

fn camel_case(name: &str) -> String {
    join(name.split('_'), "", |word| {
        word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)).collect()
    })
}

fn doc(text: &str, otherwise: &str) -> String {
    format!("#[doc = {:?}]", if text.is_empty() { otherwise } else { text.trim_end() })
}

fn bytes(data: &[u8]) -> String {
    proc_macro2::Literal::byte_string(data).to_string()
}
