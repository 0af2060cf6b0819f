//! The order in which decoding tries forms.

use std::cmp::Reverse;

use super::{Form, ones};

/// The most bits that one table of the tree looks at. They lie in one half of the word.
const WINDOW: u32 = 10;

pub enum Node {
    Table { shift: u32, children: Vec<Self> },
    Leaf(Vec<usize>),
}

/// Splits forms by bits that all of them fix, until no such bits differ.
pub fn tree(forms: &[Form], mut members: Vec<usize>) -> Node {
    let common = members.iter().fold(u128::MAX, |mask, &at| mask & forms[at].shape.frame.fixed);
    let differing = common & members.iter().fold(0, |mask, &at| mask | forms[at].value ^ forms[members[0]].value);
    let window = |shift: u32| {
        let inside =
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
    let mut buckets = vec![Vec::new(); 1 << width];
    members.into_iter().for_each(|at| buckets[(forms[at].value >> shift & ones(width as usize)) as usize].push(at));
    Node::Table {
        shift,
        children: buckets.into_iter().map(|it| if it.is_empty() { Node::Leaf(it) } else { tree(forms, it) }).collect(),
    }
}
