//! Whether two types, or two frames, have bits in common.

use std::ops::Range;

use isa_tables::ANY;

use super::{Case, CaseUsage, Field, Frame, Kind, Sign, Ty, ones};

/// A type with more codes is compared with a layout on so many at each end of a range.
const SAMPLE: usize = 1 << 12;

/// Whether one word with these fixed `bits` could be valid for both frames, their `when`s aside.
pub fn share_a_word(one: &Frame, other: &Frame, bits: u128) -> bool {
    let mask = one.fixed | other.fixed;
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
        let (known, value) = field.place.get(mask, bits);
        may_hold(&field.ty, known, value)
    })
}

/// Whether the type has a value with these bits under `known`.
pub(super) fn may_hold(ty: &Ty, known: u64, value: u64) -> bool {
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
                .chain(names.iter().map(|&at| file.names[at].code.into()))
                .any(|it| fits(it + i128::from(*bias)))
        }
        Kind::Union(alternatives) => alternatives.iter().any(|inner| may_hold(inner, known, value)),
        Kind::Input(_) => false,
        Kind::Layout { cases, .. } => cases.iter().filter(|case| case.usage != CaseUsage::Input).any(|case| {
            let frame = &case.frame;
            let known: u128 = known.into();
            let value: u128 = value.into();
            let is_trusted = (!frame.when.is_empty() || case.context != ANY) && known & !frame.fixed != 0;
            (frame.default ^ value) & frame.fixed & known == 0 && !is_trusted && could_be(frame, known, value)
        }),
        Kind::Custom { .. } => known == 0,
    }
}

/// Whether a stored value is valid. Custom types and `when` are trusted.
pub(super) fn holds(ty: &Ty, value: u64) -> bool {
    match &ty.kind {
        Kind::Union(alternatives) => alternatives.iter().any(|inner| holds(inner, value)),
        Kind::Layout { cases, .. } => decoded(cases).any(|Case { frame, .. }| {
            (frame.default ^ u128::from(value)) & frame.fixed == 0
                && frame.own_fields().all(|field| holds(&field.ty, field.place.get(u128::MAX, value.into()).1))
        }),
        Kind::Custom { .. } => true,
        _ => codes(ty).iter().any(|(range, _)| range.contains(&value.into())),
    }
}

fn decoded(cases: &[std::rc::Rc<Case>]) -> impl Iterator<Item = &Case> {
    cases.iter().map(|case| &**case).filter(|case| case.usage != CaseUsage::Input)
}

/// The stored values of a type without parts, each with the context that it exists in.
fn codes(ty: &Ty) -> Vec<(Range<i128>, u8)> {
    let shifted = |range: Range<i128>, by: i128| (range.start + by..range.end + by, ANY);
    let all = |width: u32| vec![(0..1 << width, ANY)];
    match &ty.kind {
        Kind::Flag => all(1),
        Kind::List { width, len } => all(u32::from(*width) * u32::from(*len)),
        Kind::Offset { width, .. } => all((*width).into()),
        Kind::Integer { width, bias, .. } => {
            let stored = ty.kind.integers().into_iter().map(|range| shifted(range, (*bias).into()).0);
            let both_signs =
                |it: Range<i128>| [(it.start.max(0)..it.end, ANY), shifted(it.start..it.end.min(0), 1 << width)];
            stored.flat_map(both_signs).filter(|(range, _)| !range.is_empty()).collect()
        }
        Kind::Modifier { group, allowed } => {
            let members = allowed.iter().map(|&at| &group.members[at]);
            members.map(|member| (shifted(0..1, member.code.into()).0, member.context)).collect()
        }
        Kind::Register { file, bias, .. } => {
            let (numbered, names) = ty.kind.registers();
            let named = names.into_iter().map(|at| shifted(0..1, file.names[at].code.into()).0);
            numbered.into_iter().chain(named).map(|range| shifted(range, (*bias).into())).collect()
        }
        Kind::Union(_) | Kind::Input(_) | Kind::Layout { .. } | Kind::Custom { .. } => Vec::new(),
    }
}

/// A stored value that both types decode, and that need not mean the same to them.
pub(super) fn common_code(one: &Ty, other: &Ty) -> Option<u64> {
    let coexist = |a: u8, b: u8| a == b || a == ANY || b == ANY;
    match (&one.kind, &other.kind) {
        _ if mean_the_same(one, other) => None,
        (Kind::Layout { cases, .. }, Kind::Layout { cases: others, .. }) => {
            let pairs = decoded(cases).flat_map(|a| decoded(others).map(move |b| (a, b)));
            pairs.filter(|(a, b)| coexist(a.context, b.context)).find_map(
                |(Case { frame: a, .. }, Case { frame: b, .. })| {
                    let bits = a.default & a.fixed | b.default & b.fixed;
                    let agree = (a.default ^ b.default) & a.fixed & b.fixed == 0;
                    (agree && a.when.is_empty() && b.when.is_empty() && share_a_word(a, b, bits)).then_some(bits as u64)
                },
            )
        }
        (Kind::Layout { .. }, _) => common_code(other, one),
        (_, Kind::Layout { cases, .. }) => {
            let ends = codes(one).into_iter().flat_map(|(it, _)| it.clone().take(SAMPLE).chain(it.rev().take(SAMPLE)));
            let defaults = decoded(cases).map(|case| case.frame.default as u64).filter(|&code| holds(one, code));
            ends.map(|code| code as u64).chain(defaults).find(|&code| may_hold(other, u64::MAX, code))
        }
        _ => {
            let others = codes(other);
            codes(one).into_iter().find_map(|(a, given)| {
                let meets =
                    |(b, context): &&(Range<i128>, u8)| coexist(given, *context) && a.start < b.end && b.start < a.end;
                others.iter().find(meets).map(|(b, _)| a.start.max(b.start) as u64)
            })
        }
    }
}

/// Whether they are parts of one type.
fn mean_the_same(one: &Ty, other: &Ty) -> bool {
    match (&one.kind, &other.kind) {
        (Kind::Register { file, count, bias, .. }, Kind::Register { file: f, count: c, bias: b, .. }) => {
            (file.id, count, bias) == (f.id, c, b)
        }
        (Kind::Integer { width, sign, bias, .. }, Kind::Integer { width: w, sign: s, bias: b, .. }) => {
            let is_positive = |ty: &Ty, bias: i64| ty.kind.integers().iter().all(|it| it.start + i128::from(bias) >= 0);
            bias == b && ((width, sign) == (w, s) || is_positive(one, *bias) && is_positive(other, *b))
        }
        (Kind::Modifier { group, .. }, Kind::Modifier { group: other, .. }) => group.id == other.id,
        _ => one.id == other.id,
    }
}
