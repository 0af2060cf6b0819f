//! Each target's type, and the byte tables that lead from bits and from mnemonics to its forms.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use super::cells::{Cells, Rows, cells};
use super::tables::Tables;
use super::{Emitter, bytes, doc, join};
use crate::ast::Syntax;
use crate::check::Node;
use crate::model::{Alias, Errors, Form};

const NONE: u16 = u16::MAX;

/// A node as `isa-core` reads it. Appends its children, and links each leaf's forms in `next`.
fn flatten(node: &Node, checks: &[u16], tree: &mut Vec<u64>, next: &mut [u16]) -> u64 {
    match node {
        Node::Leaf(members) => {
            members.windows(2).for_each(|pair| next[pair[0]] = pair[1] as u16);
            members
                .first()
                .map_or(u64::from(NONE) << 32 | u64::from(NONE), |&form| (form as u64) << 32 | u64::from(checks[form]))
        }
        Node::Table { shift, children } => {
            let start: usize = tree.len();
            tree.resize(start + children.len(), 0);
            for (at, child) in children.iter().enumerate() {
                tree[start + at] = flatten(child, checks, tree, next);
            }
            (start as u64) << 32 | (children.len() as u64 - 1) << 16 | u64::from(*shift)
        }
    }
}

/// The slots and the entries of `Mnemonics`.
fn mnemonics(forms: &[Form], rows: &mut Rows) -> Option<[Cells; 2]> {
    let mut spellings: BTreeMap<&str, Cells> = BTreeMap::new();
    for (at, form) in forms.iter().enumerate() {
        form.spellings.iter().for_each(|spelling| spellings.entry(spelling).or_default().extend(cells![at as u16]));
    }
    // In this order, a mnemonic without its suffix costs no more bytes.
    let mut starts: Vec<u32> = spellings.keys().rev().map(|spelling| rows.string(spelling).0).collect();
    let mut slots: Vec<[u8; 4]> = vec![[0; 4]; (spellings.len() * 4 / 3 + 1).next_power_of_two()];
    let (mut entries, mask): (Cells, usize) = (vec![0], slots.len() - 1);
    for (spelling, members) in spellings {
        // `isa-core` computes the same hash.
        let hash: u32 =
            spelling.bytes().fold(0u32, |hash, byte| hash.wrapping_mul(31).wrapping_add((byte | 0x20).into()));
        let slot: usize =
            ((hash.wrapping_mul(0x9e37_79b1) >> 14) as usize..).map(|it| it & mask).find(|&it| slots[it] == [0; 4])?;
        slots[slot] = (entries.len() as u32).to_le_bytes();
        entries.extend(cells![starts.pop()?, spelling.len() as u8, u8::try_from(members.len() / 2).ok()?, members]);
    }
    Some([slots.concat(), entries])
}

impl Emitter<'_> {
    /// A static, so that targets share equal tables.
    fn byte_table(&mut self, data: &[u8]) -> String {
        self.item("static", "__T", format!(": &[u8] = {};", bytes(data)))
    }

    fn isa(&mut self, target: usize, syntax: usize, tree: &Node) -> Option<String> {
        let (targets, forms): (&[crate::ast::Target], &[Form]) =
            (&self.declarations.targets, &self.model.variants[target][syntax]);
        let (mut tables, mut form_rows): (Tables<'_, '_>, Cells) = (Tables::new(self), Cells::new());
        let [slots, entries]: [Cells; 2] = mnemonics(forms, &mut tables.rows)?;
        let (shapes, checks): (Vec<u32>, Vec<u16>) = forms.iter().map(|form| tables.shape(form)).unzip();
        let (mut nodes, mut next): (Vec<u64>, Vec<u16>) =
            (Vec::new(), vec![NONE; tables.rows.narrow(forms.len()).into()]);
        let root: u64 = (!tables.rows.is_too_large).then(|| flatten(tree, &checks, &mut nodes, &mut next))?;
        for ((form, shape), next) in forms.iter().zip(shapes).zip(next) {
            let opcode: u16 = tables.rows.narrow(tables.emitter.opcodes[&*form.builder]);
            form_rows.extend(cells![form.value as u32, shape, next, opcode, tables.rows.string(&form.mnemonic)]);
        }
        let (rows, phrases): (Rows, Cells) = (Some(tables.rows).filter(|rows| !rows.is_too_large)?, tables.phrase_rows);
        let Syntax {
            comments,
            terminator,
            separator,
            negation,
            label,
            optional_commas,
            expressions,
            encoding_comments,
            ..
        } = &self.declarations.syntaxes[syntax];
        let options: String = format!(
            "&p::SyntaxOptions {{ comments: &{comments:?}, terminator: {terminator:?}, separator: {separator:?}, negation: {negation:?}, label: {label:?}, \
             optional_commas: {optional_commas}, expressions: {expressions}, encoding_comments: {encoding_comments} }}"
        );
        let model: &crate::model::Model = self.model;
        let spellings = |at: usize| {
            model.variants[at][syntax].iter().flat_map(|form| &form.spellings).collect::<BTreeSet<&String>>()
        };
        let only_there = |at: usize| join(spellings(at).difference(&spellings(target)), " ", |it| it.to_string());
        let own_name = |at: usize| match targets.iter().filter(|it| it.text == targets[at].text).count() {
            1 => targets[at].text.clone(),
            _ => targets[at].name.to_string(),
        };
        let aliases = join(&model.aliases[target], ",", |Alias { name, meaning: (file, index, count) }| {
            let meaning = format!("p::RegisterRange::__new({}, {index}, {count})", self.file(file));
            format!("p::Alias {{ file: {}, index: {}, meaning: {meaning} }}", name.0.id, name.1)
        });
        let value: String = format!(
            "p::Isa {{ name: {:?}, syntax: {options}, forms: {}, phrases: {}, rows: {}, strings: {:?}, root: {root}, tree: {}, {}, mnemonics: p::Mnemonics {{ slots: {}, entries: {} }}, siblings: &[{}], aliases: &[{aliases}], unit: {} }}",
            targets[target].text,
            self.byte_table(&form_rows),
            self.byte_table(&phrases),
            self.byte_table(&rows.bytes),
            rows.padded_strings(),
            self.byte_table(&nodes.into_iter().map(u64::to_le_bytes).collect::<Vec<[u8; 8]>>().concat()),
            rows.lists(),
            self.byte_table(&slots),
            self.byte_table(&entries),
            join((0..targets.len()).filter(|&at| at != target), ",", |at| format!(
                "({:?}, {:?})",
                own_name(at),
                only_there(at)
            )),
            forms.iter().map(|form| form.shape.size).min().unwrap_or(1),
        );
        Some(self.item("static", "__T", format!(": p::Isa = {value};")))
    }

    pub(super) fn targets(&mut self, trees: &[Node], errors: &mut Errors) {
        if self.try_targets(trees).is_none() {
            errors.add(
                proc_macro2::Span::call_site(),
                "the ISA is too large: it has 65,534 at most of forms, types and phrases, and 255 forms for one mnemonic",
            );
        }
    }

    fn try_targets(&mut self, trees: &[Node]) -> Option<()> {
        for (at, target) in self.declarations.targets.iter().enumerate() {
            let mut arms: String = String::new();
            for (index, syntax) in self.declarations.syntaxes.iter().enumerate() {
                let _ = write!(arms, "super::Syntax::{} => &{},", syntax.name, self.isa(at, index, &trees[at])?);
            }
            let (name, text, padding): (&syn::Ident, &str, &[u8]) = (&target.name, &target.text, &target.padding);
            let packing: String =
                self.declarations.compaction.as_ref().map_or("None".into(), |it| format!("Some({})", it.emit()));
            let about: String = doc(&target.doc, &format!("The target `{text}`."));
            let _ = write!(
                self.public,
                "{about} #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)] pub struct {name};"
            );
            let _ = write!(
                self.private,
                "impl p::Target for super::{name} {{
                    const NAME: &'static str = {text:?};
                    type Opcode = super::Opcode; type Field = super::Field; type Encoding = super::Encoding; type Syntax = super::Syntax;
                    const PATH: [&'static str; 2] = [env!(\"CARGO_CRATE_NAME\"), \"{name}\"];
                    const PADDING: &'static [u8] = &{padding:?};
                    const PACKING: Option<p::Packing> = {packing};
                    #[inline] fn encoders() -> p::Encoders {{ ENCODERS }}
                    #[inline] fn tables(syntax: super::Syntax) -> &'static p::Isa {{ match syntax {{ {arms} }} }}
                }}"
            );
        }
        let mut encoders: Vec<&str> = vec![""; self.encoders.len()];
        self.encoders.iter().for_each(|(entry, &index)| encoders[index] = entry);
        let _ = write!(self.private, "const ENCODERS: p::Encoders = &[{}];", encoders.join(","));
        Some(())
    }
}
