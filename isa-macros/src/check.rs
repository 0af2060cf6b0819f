//! The checks that need all forms at once, and the decode tree that finds which forms to compare.

use std::collections::{BTreeMap, HashMap};

use crate::model::{ANY, CaseUsage, Errors, Field, Form, Frame, Kind, Model, Sign, Ty, ones};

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
            members.sort_by_key(|&at| forms[at].shape.frame.fixed.count_zeros());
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
        find_ambiguities(&root, &syntaxes[0], &mut HashMap::new(), errors);
        root
    };
    model.variants.iter().map(decode_tree).collect()
}

fn find_ambiguities(node: &Node, forms: &[Form], known: &mut HashMap<(usize, usize), bool>, errors: &mut Errors) {
    let members: &[usize] = match node {
        Node::Table { children, .. } => {
            return children.iter().for_each(|child| find_ambiguities(child, forms, known, errors));
        }
        Node::Leaf(members) => members,
    };
    for (at, a) in members.iter().map(|&it| &forms[it]).enumerate() {
        for b in members[..at].iter().map(|&it| &forms[it]) {
            let (one, other): (&Frame, &Frame) = (&a.shape.frame, &b.shape.frame);
            if (a.value ^ b.value) & one.fixed & other.fixed != 0 {
                continue;
            }
            let is_same: bool = one.fixed == other.fixed && one.when == other.when;
            let test = || {
                (is_same || one.when.is_empty() && other.when.is_empty()) && share_a_word(one, other, a.value | b.value)
            };
            if if one.opcode == other.opcode {
                *known.entry((a.shape.id, b.shape.id)).or_insert_with(test)
            } else {
                test()
            } {
                let name = |form: &Form| format!("`{}` ({})", form.mnemonic, form.shape.encoding);
                let message: String =
                    format!("one word, such as {:#x}, could be {} or {}", a.value | b.value, name(b), name(a));
                errors.add(b.span, message.clone());
                errors.add(a.span, message);
            }
        }
    }
}

fn share_a_word(one: &Frame, other: &Frame, bits: u128) -> bool {
    let mask: u128 = one.fixed | other.fixed;
    let both = |mask: u128, bits: u128| could_be(one, mask, bits) && could_be(other, mask, bits);
    // Two fields over the same bits tell forms apart if they have no value in common.
    let meets = |field: &Field| {
        let agrees = |&(own, value): &(u128, u128)| (value ^ bits) & own & mask == 0;
        let valid =
            (0..1 << field.place.width()).filter(|&value| may_hold(&field.ty, ones(field.place.width()) as u64, value));
        valid
            .filter_map(|value| field.place.put(value, u64::MAX))
            .filter(agrees)
            .any(|(own, value)| both(mask | own, bits | value))
    };
    let is_small = |field: &&Field| field.place.width() <= 9 && !field.ty.is_total(field.place.width());
    // So does a layout, if the other form can hold the fixed bits of none of its cases.
    let has_a_case = |field: &Field| {
        let Kind::Layout { cases, .. } = &field.ty.kind else { return true };
        let placed = cases.iter().filter_map(|it| field.place.put(it.frame.default as u64, it.frame.fixed as u64));
        placed
            .filter(|(own, value)| (value ^ bits) & own & mask == 0)
            .any(|(own, value)| both(mask | own, bits | value))
    };
    let fields = || one.own_fields().chain(other.own_fields());
    both(mask, bits) && fields().all(has_a_case) && fields().filter(is_small).all(meets)
}

fn could_be(frame: &Frame, mask: u128, bits: u128) -> bool {
    frame.own_fields().filter(|field| field.place.mask & mask & !frame.fixed != 0).all(|field| {
        let (known, value): (u64, u64) = field.place.get(mask, bits);
        may_hold(&field.ty, known, value)
    })
}

/// Whether the type has a value with these bits under `known`.
fn may_hold(ty: &Ty, known: u64, value: u64) -> bool {
    let fits = |stored: i128| (stored as u64 ^ value) & known == 0;
    match &ty.kind {
        Kind::Flag | Kind::List { .. } | Kind::Offset { .. } => true,
        Kind::Integer { width: ..=12, sign: Sign::Unsigned, bias, .. } => {
            ty.kind.integers().into_iter().flatten().any(|it| fits(it + i128::from(*bias)))
        }
        Kind::Integer { width, .. } => u128::from(value) <= ones((*width).into()),
        Kind::Modifier { group, allowed } => allowed.iter().any(|&at| fits(group.members[at].code.into())),
        Kind::Register { file, bias, .. } => {
            let (numbered, names) = ty.kind.registers();
            numbered
                .into_iter()
                .flatten()
                .chain(names.iter().map(|&at| file.names[at].index.into()))
                .any(|it| fits(it + i128::from(*bias)))
        }
        Kind::Union(alternatives) => alternatives.iter().any(|inner| may_hold(inner, known, value)),
        Kind::Input(_) => false,
        Kind::Layout { cases, .. } => cases.iter().filter(|case| case.usage != CaseUsage::Input).any(|case| {
            let (frame, known, value): (&Frame, u128, u128) = (&case.frame, known.into(), value.into());
            let is_trusted: bool = (!frame.when.is_empty() || case.given != ANY) && known & !frame.fixed != 0;
            (frame.default ^ value) & frame.fixed & known == 0 && !is_trusted && could_be(frame, known, value)
        }),
        Kind::Custom { .. } => known == 0,
    }
}
