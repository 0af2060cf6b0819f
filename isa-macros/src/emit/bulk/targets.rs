//! Each target's `Isa`, and its `impl Target`.

use std::collections::HashMap;
use std::fmt::Write;

use proc_macro2::Span;
use quote::quote;

use super::{Bulk, Signatures, bytes, join};
use crate::ast::Syntax;
use crate::by_name::ByName;
use crate::lower::{self, CUSTOMS, Items, LAYOUTS, Lowered, Numbering, Symbol};
use crate::model::{Alias, Form, Kind, Layout};

/// Whether a builder has branches whose offsets differ, so that a later one may reach further.
fn has_long_branches(forms: &[Form]) -> bool {
    let offsets = |form: &Form| {
        let reach = form.shape.frame.own_fields().filter_map(|field| match field.ty.kind {
            Kind::Offset { width, unit, origin } => Some((width, unit, origin, field.place.constants())),
            _ => None,
        });
        Some(Vec::from_iter(reach)).filter(|all| !all.is_empty())
    };
    let mut builders = forms.chunk_by(|a, b| a.builder == b.builder);
    builders.any(|forms| Vec::from_iter(forms.iter().filter_map(offsets)).windows(2).any(|pair| pair[0] != pair[1]))
}

impl Bulk<'_> {
    /// The error is the place of a target or a layout that is too large for the tables.
    pub fn targets(&mut self, numbering: &mut Numbering<'_>, signatures: &Signatures<'_>) -> Result<(), Span> {
        let Self { declarations, model, .. } = *self;
        let options = Vec::from_iter(declarations.syntaxes.iter().map(|syntax| self.options(syntax)));
        let is_checked = declarations.syntaxes.iter().all(|syntax| syntax.checked);
        let inputs = signatures.iter().map(|(_, builder)| builder.signature.slots).max().unwrap_or(0);
        for (at, target) in declarations.targets.iter().enumerate() {
            let mut arms = String::new();
            for (index, syntax) in declarations.syntaxes.iter().enumerate() {
                let isa = self.isa(at, index, &options[index], numbering).ok_or(target.name.span())?;
                let _ = write!(arms, "t::Syntax::r#{} => &{isa},", syntax.name);
            }
            let crate::ast::Target { name, text, padding, .. } = target;
            let packing = if declarations.compaction.is_some() { "Some(PACKING)" } else { "None" };
            let has_long_branches = has_long_branches(&model.targets[at].forms[0]);
            let _ = write!(
                self.text,
                "impl p::Target for t::r#{name} {{
                    const NAME: &'static str = {text:?};
                    type Opcode = t::Opcode; type Field = t::Field; type Encoding = t::Encoding; type Syntax = t::Syntax;
                    const PATH: [&'static str; 2] = [::core::env!(\"CARGO_CRATE_NAME\"), \"{name}\"];
                    const PADDING: &'static [u8] = &{padding:?};
                    const PACKING: Option<p::Packing> = {packing};
                    const HAS_LONG_BRANCHES: bool = {has_long_branches};
                    const IS_CHECKED: bool = {is_checked};
                    type Inputs = [Option<p::Input>; {inputs}];
                    #[inline] fn fillers() -> p::Fillers {{ FILLERS }}
                    #[inline] fn part_encoders() -> p::Encoders {{ ENCODERS }}
                    #[inline] fn tables(syntax: t::Syntax) -> &'static p::Isa {{ match syntax {{ {arms} }} }}
                }}"
            );
            self.verifiable(at, signatures);
        }
        for (definition, layout) in &model.layouts {
            self.layout_tables(layout, numbering).ok_or(definition.name.span())?;
        }
        for (name, all) in ["FILLERS: p::Fillers", "ENCODERS: p::Encoders"].into_iter().zip(&self.encoders) {
            let mut encoders = vec![String::new(); all.len()];
            for ((place, encoder), &index) in all {
                encoders[index] = format!("({place}, {encoder})");
            }
            let _ = write!(self.text, "const {name} = &[{}];", encoders.join(","));
        }
        Ok(())
    }

    fn verifiable(&mut self, target: usize, signatures: &Signatures<'_>) {
        let mut distinct = Vec::new();
        let mut indices = Vec::new();
        let mut known = HashMap::new();
        for (_, builder) in signatures {
            let encoder = builder.signature.encoders.iter().find(|(own, _)| *own == target);
            let index = encoder.map_or(0, |&(_, encoder)| {
                *known.entry((encoder, builder.signature.methods)).or_insert_with_key(|&both| {
                    distinct.push(both);
                    distinct.len() - 1
                })
            });
            indices.extend((index as u16).to_le_bytes());
        }
        let indices = bytes(&indices);
        let all = join(&distinct, ",", |(encode, methods)| {
            format!("p::Signature {{ encode: {encode}, methods: {methods} }}")
        });
        let all = self.constant("&[p::Signature]", format!("&[{all}]"));
        let _ = write!(
            self.text,
            "impl p::Verifiable for t::r#{} {{
                #[inline] fn signatures() -> (&'static [p::Signature], &'static [u8]) {{ ({all}, {indices}) }}
            }}",
            self.declarations.targets[target].name,
        );
    }

    /// The fields of an `Isa` that come from its syntax.
    fn options(&mut self, syntax: &Syntax) -> String {
        let Syntax {
            comments,
            terminator,
            separator,
            negation,
            label,
            note,
            optional_commas,
            expressions,
            c_expressions,
            encoding_comments,
            checked,
            ..
        } = syntax;
        let core = self.core;
        let dialect = syntax.dialect.as_ref().map_or("None".into(), |path| {
            format!("Some({})", self.outer_item(|name| quote!(const #name: &dyn #core::listing::Dialect = &#path;)))
        });
        format!(
            "dialect: {dialect}, syntax: &p::SyntaxOptions {{
                comments: &{comments:?}, terminator: {terminator:?}, separator: {separator:?}, negation: {negation:?},
                label: {label:?}, note: {note:?}, optional_commas: {optional_commas}, expressions: {expressions},
                c_expressions: {c_expressions}, encoding_comments: {encoding_comments}, checked: {checked},
            }}"
        )
    }

    /// The fields of an `Isa` that come from its tables. They are statics, so that targets share equal ones.
    fn tables(&mut self, lowered: &Lowered) -> String {
        let Lowered { strings, root, lists, .. } = lowered;
        let [forms, opcodes, phrases, rows, tree, mnemonics] =
            [&lowered.forms, &lowered.opcodes, &lowered.phrases, &lowered.rows, &lowered.tree, &lowered.mnemonics]
                .map(|table| self.item("static", format!(": &[u8] = {};", bytes(table))));
        let [beside, inside] = [true, false].map(|is_beside| {
            let own = lists.iter().filter(|(name, _)| [CUSTOMS, LAYOUTS].contains(name) == is_beside);
            join(own, "", |(name, items)| format!("{name}: &[{}],", join(items, ",", |&item| Symbol(item).to_string())))
        });
        format!(
            "{beside} tables: p::Tables {{
                forms: {forms}, opcodes: {opcodes}, phrases: {phrases}, rows: {rows}, strings: {strings:?}, root: {root},
                tree: {tree}, mnemonics: {mnemonics}, {inside} ..p::Tables::EMPTY
            }}"
        )
    }

    fn isa(&mut self, at: usize, syntax: usize, options: &str, numbering: &mut Numbering<'_>) -> Option<Symbol> {
        let Self { declarations, model, .. } = *self;
        let target = &model.targets[at];
        let forms = &target.forms[syntax];
        let lowered = lower::target(forms, &target.tree, &declarations.syntaxes[syntax].negation, self, numbering)?;
        let tables = self.tables(&lowered);
        let spellings = |at: usize| {
            let mut all = ByName::default();
            for form in &model.targets[at].forms[syntax] {
                form.spellings.iter().for_each(|spelling| *all.entry(spelling, ()));
            }
            all
        };
        let own = spellings(at);
        let siblings =
            join(declarations.targets.iter().enumerate().filter(|it| it.0 != at), ",", |(other, declared)| {
                let is_unique = declarations.targets.iter().filter(|it| it.text == declared.text).count() == 1;
                let name = if is_unique { declared.text.clone() } else { declared.name.to_string() };
                let theirs = spellings(other);
                let lacking = theirs.iter().filter(|(spelling, ())| own.get(spelling).is_none());
                format!("({name:?}, {:?})", join(lacking, " ", |(spelling, ())| spelling.to_string()))
            });
        let aliases = join(&target.aliases, ",", |Alias { name, meaning }| {
            let meaning =
                format!("p::RegisterRange::__new({}, {}, {})", self.file(&meaning.file), meaning.index, meaning.count);
            format!("p::Alias {{ file: {}, index: {}, meaning: {meaning} }}", name.file.id, name.index)
        });
        let name = &declarations.targets[at].text;
        let unit = forms.iter().map(|form| form.shape.size).min().unwrap_or(1);
        let fields = format!(
            "name: {name:?}, {options}, {tables}, siblings: &[{siblings}], aliases: &[{aliases}], unit: {unit}"
        );
        Some(self.item("static", format!(": p::Isa = p::Isa {{ {fields}, ..p::Isa::EMPTY }};")))
    }

    fn layout_tables(&mut self, layout: &Layout, numbering: &mut Numbering<'_>) -> Option<()> {
        let (lowered, types) = lower::layout(layout, self, numbering)?;
        let tables = self.tables(&lowered);
        let last = layout.constructors().last().map(|(_, number)| *number);
        let parts =
            join(last.into_iter().flat_map(|last| 0..=last), ",", |number| format!("&{:?}", layout.parts(number)));
        let name = self.placements(layout);
        let value = format!(
            "p::Placements {{ isa: &p::Isa {{ {tables}, ..p::Isa::EMPTY }}, types: &{types:?}, parts: &[{parts}] }}"
        );
        let _ = write!(self.text, "pub(super) static {name}: p::Placements = {value};");
        Some(())
    }
}
