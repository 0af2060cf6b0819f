//! The checks that need all forms at once, and the decode tree that finds which forms to compare.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use crate::model::{Errors, Form, Frame, Model, Rival, ones, share_a_word};

/// The most bits that one table of the tree looks at. They lie in one half of the word.
const WINDOW: u32 = 10;

pub enum Node {
    Table { shift: u32, children: Vec<Self> },
    Leaf(Vec<usize>),
}

/// Splits forms by bits that all of them fix, until no such bits differ.
pub fn tree(forms: &[Form], mut members: Vec<usize>) -> Node {
    let common: u128 = members.iter().fold(u128::MAX, |mask, &at| mask & forms[at].shape.frame.fixed);
    let differing: u128 = common & members.iter().fold(0, |mask, &at| mask | forms[at].value ^ forms[members[0]].value);
    let window = |shift: u32| {
        let inside: u128 =
            differing >> shift & ones((common >> shift).trailing_ones().min(WINDOW).min(64 - shift % 64) as usize);
        (inside.count_ones(), shift, 128 - inside.leading_zeros())
    };
    let best = (0..128).filter(|shift| differing >> shift & 1 != 0).map(window).max();
    let Some((_, shift, width)) = best else {
        if members.iter().any(|&at| !forms[at].shape.frame.when.is_empty()) {
            members.sort_by_key(|&at| {
                let frame = &forms[at].shape.frame;
                (frame.fixed.count_zeros(), Reverse(frame.when.len()), forms[at].order)
            });
        }
        return Node::Leaf(members);
    };
    let mut buckets: Vec<Vec<usize>> = vec![Vec::new(); 1 << width];
    members.into_iter().for_each(|at| buckets[(forms[at].value >> shift & ones(width as usize)) as usize].push(at));
    Node::Table {
        shift,
        children: buckets.into_iter().map(|it| if it.is_empty() { Node::Leaf(it) } else { tree(forms, it) }).collect(),
    }
}

/// Returns each target's decode tree.
pub fn check(model: &Model, errors: &mut Errors) -> Vec<Node> {
    let mut arities: BTreeMap<&str, (usize, &Form)> = BTreeMap::new();
    for form in model.variants.iter().flat_map(|syntaxes| &syntaxes[0]) {
        let arity: usize = form.shape.frame.arguments().count();
        let &mut (expected, first) = arities.entry(&form.builder).or_insert((arity, form));
        if arity != expected {
            let (name, one, other): (&str, &str, &str) = (&form.builder, &first.shape.encoding, &form.shape.encoding);
            errors.add(form.span, format!("`{name}` takes {expected} operands as `{one}` and {arity} as `{other}`; give one a `builder` suffix"));
        }
    }
    let decode_tree = |syntaxes: &Vec<Vec<Form>>| {
        let root: Node = tree(&syntaxes[0], (0..syntaxes[0].len()).collect());
        find_ambiguities(&root, syntaxes, &mut HashMap::new(), errors);
        root
    };
    model.variants.iter().map(decode_tree).collect()
}

/// Refuses two forms that one word could match, unless a `when` decides. Then the later one must keep clear of it.
fn find_ambiguities(
    node: &Node,
    syntaxes: &[Vec<Form>],
    known: &mut HashMap<(usize, usize), bool>,
    errors: &mut Errors,
) {
    let members = match node {
        Node::Table { children, .. } => {
            return children.iter().for_each(|child| find_ambiguities(child, syntaxes, known, errors));
        }
        Node::Leaf(members) => members,
    };
    let name = |form: &Form| format!("`{}` ({})", form.mnemonic, form.shape.encoding);
    for (at, &later) in members.iter().enumerate() {
        for &earlier in &members[..at] {
            let [a, b] = [later, earlier].map(|at| &syntaxes[0][at]);
            let [one, other]: [&Frame; 2] = [&a.shape.frame, &b.shape.frame];
            if (a.value ^ b.value) & one.fixed & other.fixed != 0 {
                continue;
            }
            let test = || share_a_word(one, other, a.value | b.value);
            if !if one.opcode == other.opcode {
                *known.entry((a.shape.id, b.shape.id)).or_insert_with(test)
            } else {
                test()
            } {
                continue;
            }
            if one.when == other.when && (one.when.is_empty() || one.fixed == other.fixed) {
                let message =
                    format!("one word, such as {:#x}, could be {} or {}", a.value | b.value, name(b), name(a));
                errors.add(b.span, message.clone());
                errors.add(a.span, message);
                continue;
            }
            for (form, rival) in syntaxes.iter().filter_map(|forms| forms.get(later).zip(forms.get(earlier))) {
                let visible =
                    if rival.shape.size > form.shape.size { ones(8 * usize::from(form.shape.size)) } else { u128::MAX };
                let rival = Rival { name: name(rival), shape: rival.shape.clone(), value: rival.value, visible };
                form.shape.frame.rivals.borrow_mut().push(rival);
            }
        }
    }
}
