//! All tables of a target, or of a layout.

use isa_tables::write::Write;
use isa_tables::{self as rows, ABSENT, FormCells, SpellingCells};

use super::tables::{Shape, Tables};
use super::{Items, Lowered, Numbering};
use crate::by_name::ByName;
use crate::model::{Form, Layout, Node};

/// `None` if something is too many for its cell.
pub fn target(
    forms: &[Form],
    tree: &Node,
    negation: &str,
    items: &mut dyn Items,
    numbering: &mut Numbering<'_>,
) -> Option<Lowered> {
    let mut tables = Tables::new(items, numbering, negation);
    let mnemonics = mnemonics(forms, &mut tables);
    let shapes = Vec::from_iter(forms.iter().map(|form| tables.shape(form)));
    tables.writer.narrow(forms.len());
    let mut nodes = Vec::new();
    let mut next = vec![ABSENT; forms.len()];
    let root = flatten(tree, &shapes, &mut nodes, &mut next).0;
    let mut form_rows = Vec::new();
    for ((form, (shape, _)), next) in forms.iter().zip(shapes).zip(next) {
        let opcode = tables.writer.narrow(tables.numbering.opcodes.position(&form.builder));
        let mnemonic = tables.writer.string(&form.mnemonic);
        FormCells { lower: form.value as u32, shape, next, opcode, mnemonic }.write(&mut form_rows);
    }
    let opcodes = Vec::from_iter(forms.iter().map(|form| tables.numbering.opcodes.position(&form.builder)));
    let first_form = |opcode: usize| (opcodes.partition_point(|&other| other < opcode) as u16).to_le_bytes();
    let opcodes = (0..=tables.numbering.opcodes.iter().count()).flat_map(first_form).collect();
    let tree = nodes.into_iter().flat_map(|node| node.0.to_le_bytes()).collect();
    Some(Lowered { forms: form_rows, opcodes, root, tree, mnemonics, ..finish(tables)? })
}

/// The tables of a layout alone, and where the row of each of its placements starts.
pub fn layout(layout: &Layout, items: &mut dyn Items, numbering: &mut Numbering<'_>) -> Option<(Lowered, Vec<u32>)> {
    let mut tables = Tables::new(items, numbering, "");
    let types = layout.placements.iter().map(|ty| tables.ty(ty).start).collect();
    Some((finish(tables)?, types))
}

fn finish(Tables { writer, phrase_rows, .. }: Tables<'_, '_>) -> Option<Lowered> {
    let strings = writer.strings();
    (!writer.is_too_large).then(|| Lowered {
        phrases: phrase_rows,
        rows: writer.rows,
        strings,
        lists: writer.lists,
        ..Lowered::default()
    })
}

/// Appends a node's children, and links each leaf's forms in `next`.
fn flatten(node: &Node, shapes: &[Shape], nodes: &mut Vec<rows::Node>, next: &mut [u16]) -> rows::Node {
    match node {
        Node::Leaf(members) => {
            members.windows(2).for_each(|pair| next[pair[0]] = pair[1] as u16);
            members.first().map_or(rows::Node::EMPTY, |&form| rows::Node::leaf(form as u16, shapes[form].1.index))
        }
        Node::Table { shift, children } => {
            let start = nodes.len();
            nodes.resize(start + children.len(), rows::Node::EMPTY);
            for (at, child) in children.iter().enumerate() {
                nodes[start + at] = flatten(child, shapes, nodes, next);
            }
            rows::Node::table(*shift as u8, start as u32, children.len() as u16)
        }
    }
}

fn mnemonics(forms: &[Form], tables: &mut Tables<'_, '_>) -> Vec<u8> {
    let mut spellings = ByName::default();
    for (at, form) in forms.iter().enumerate() {
        form.spellings.iter().for_each(|spelling| spellings.entry(spelling, Vec::new()).push(at as u16));
    }
    let mut spelling_rows = Vec::new();
    // In this order, a mnemonic without its suffix costs no more bytes.
    for (text, forms) in spellings.iter().rev() {
        let cells = SpellingCells { text: tables.writer.string(text), forms: tables.writer.list(forms) };
        spelling_rows.push((*text, tables.writer.row(cells)));
    }
    rows::mnemonic_slots(&spelling_rows)
}
