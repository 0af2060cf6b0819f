//! Each target's type, and the byte tables that lead from bits and from mnemonics to its forms.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fmt::Write;

use super::{Emitter, bytes, doc, join};
use crate::ast::Syntax;
use crate::check::Node;
use crate::model::{Errors, Form};

const NO_FORM: usize = u16::MAX as usize;

/// A node's entry in the format of `Isa::tree`. Appends its children's entries, and links each leaf's forms in `next`.
fn flatten(node: &Node, tree: &mut Vec<usize>, next: &mut [usize]) -> usize {
    match node {
        Node::Leaf(members) => {
            members.windows(2).for_each(|pair| next[pair[0]] = pair[1]);
            members.first().unwrap_or(&NO_FORM) << 12
        }
        Node::Table { shift, children } => {
            let start: usize = tree.len();
            tree.resize(start + children.len(), 0);
            for (at, child) in children.iter().enumerate() {
                tree[start + at] = flatten(child, tree, next);
            }
            start << 12 | (shift | children.len().ilog2() << 8) as usize
        }
    }
}

/// `None` if the ISA has outgrown the tables' formats.
fn narrow(values: &[usize]) -> Option<Vec<u8>> {
    Some(
        values
            .iter()
            .map(|&value| u16::try_from(value).ok().map(u16::to_le_bytes))
            .collect::<Option<Vec<[u8; 2]>>>()?
            .concat(),
    )
}

impl Emitter<'_> {
    fn byte_table(&mut self, data: &[u8]) -> String {
        format!("&{}", self.table(&format!("[u8; {}]", data.len()), format!("*{}", bytes(data))))
    }

    fn mnemonics(&mut self, forms: &[Form]) -> Option<String> {
        let mut spellings: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
        for (at, form) in forms.iter().enumerate() {
            form.spellings.iter().for_each(|spelling| spellings.entry(spelling).or_default().push(at));
        }
        let mut slots: Vec<u32> = vec![0; (spellings.len() * 3 / 2 + 1).next_power_of_two()];
        let (mut entries, mask): (Vec<u8>, usize) = (vec![0], slots.len() - 1);
        for (spelling, members) in spellings {
            // `isa-core` computes the same hash.
            let hash: u32 =
                spelling.bytes().fold(0u32, |hash, byte| hash.wrapping_mul(31).wrapping_add((byte | 0x20).into()));
            let slot: usize =
                ((hash.wrapping_mul(0x9e37_79b1) >> 14) as usize..).map(|it| it & mask).find(|&it| slots[it] == 0)?;
            slots[slot] = entries.len() as u32;
            entries.extend(
                [
                    &[spelling.len() as u8][..],
                    spelling.as_bytes(),
                    &[u8::try_from(members.len()).ok()?],
                    &narrow(&members)?[..],
                ]
                .concat(),
            );
        }
        let slots: Vec<u8> = slots.into_iter().flat_map(u32::to_le_bytes).collect();
        Some(format!("p::Mnemonics {{ slots: {}, entries: {} }}", self.byte_table(&slots), self.byte_table(&entries)))
    }

    fn isa(&mut self, target: usize, syntax: usize, tree: &Node, mnemonics: &[Vec<String>]) -> Option<String> {
        let (targets, forms): (&[crate::ast::Target], &[Form]) =
            (&self.declarations.targets, &self.model.variants[target][syntax]);
        let (mut rows, mut names, mut shapes): (Vec<u8>, String, Vec<String>) = Default::default();
        let mut numbers: HashMap<String, usize> = HashMap::new();
        for form in forms {
            let shape: usize = *numbers.entry(self.shape_table(&form.shape)).or_insert_with_key(|name| {
                shapes.push(format!("&{name}"));
                shapes.len() - 1
            });
            if !names.ends_with(&form.mnemonic) {
                names += &form.mnemonic;
            }
            rows.extend(form.value.to_le_bytes());
            rows.extend(narrow(&[shape, self.opcodes[&*form.builder]])?);
            rows.extend((((names.len() - form.mnemonic.len()) << 8 | form.mnemonic.len()) as u32).to_le_bytes());
        }
        let (mut nodes, mut next): (Vec<usize>, Vec<usize>) = (Vec::new(), vec![NO_FORM; forms.len()]);
        let root: usize = flatten(tree, &mut nodes, &mut next);
        let entry = |&entry: &usize| u32::try_from(entry).ok().map(u32::to_le_bytes);
        let nodes: Vec<[u8; 4]> = nodes.iter().map(entry).collect::<Option<_>>().filter(|_| forms.len() < NO_FORM)?;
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
        let value: String = format!(
            "p::Isa {{ name: {:?}, syntax: {options}, forms: {}, shapes: &[{}], names: {}, root: {root}, tree: {}, next: {}, mnemonics: {}, siblings: &[{}], unit: {} }}",
            targets[target].text,
            self.byte_table(&rows),
            shapes.join(","),
            self.constant("&str", format!("{names:?}")),
            self.byte_table(&nodes.concat()),
            self.byte_table(&narrow(&next)?),
            mnemonics[target][syntax],
            join((0..targets.len()).filter(|&at| at != target), ",", |at| format!(
                "({:?}, {:?})",
                own_name(at),
                only_there(at)
            )),
            forms.iter().map(|form| form.shape.size).min().unwrap_or(1),
        );
        Some(self.table("p::Isa", value))
    }

    pub(super) fn targets(&mut self, trees: &[Node], errors: &mut Errors) {
        if self.try_targets(trees).is_none() {
            errors.add(
                proc_macro2::Span::call_site(),
                "the ISA is too large: it has 65,534 forms at most, and 255 for one mnemonic",
            );
        }
    }

    fn try_targets(&mut self, trees: &[Node]) -> Option<()> {
        let model: &crate::model::Model = self.model;
        let of_target = |syntaxes: &Vec<Vec<Form>>| {
            syntaxes.iter().map(|forms| self.mnemonics(forms)).collect::<Option<Vec<String>>>()
        };
        let mnemonics: Vec<Vec<String>> = model.variants.iter().map(of_target).collect::<Option<_>>()?;
        for (at, target) in self.declarations.targets.iter().enumerate() {
            let mut arms: String = String::new();
            for (index, syntax) in self.declarations.syntaxes.iter().enumerate() {
                let _ = write!(
                    arms,
                    "super::Syntax::{} => &{},",
                    syntax.name,
                    self.isa(at, index, &trees[at], &mnemonics)?
                );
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
        let _ = write!(self.private, "const ENCODERS: p::Encoders = &[{}];", self.encoders.join(","));
        Some(())
    }
}
