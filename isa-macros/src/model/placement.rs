//! The layouts that have constructors. A constructor does not know the target, so it makes its value in a placement
//! that holds it, and a target with another placement takes that apart and puts it together again.

use std::collections::HashMap;
use std::rc::Rc;

use proc_macro2::Span;

use super::{Case, CaseUsage, Field, Frame, Kind, Ty};
use crate::errors::Errors;

/// As many as `isa-core`'s `Parts` has.
const MAX_PARTS: usize = 16;

pub struct Layout {
    pub id: u32,
    pub name: String,
    /// One, unless targets differ.
    pub placements: Vec<Ty>,
    /// For each target's type, by its id, the index of its placement.
    pub placement_of: HashMap<usize, u8>,
    /// Whether a target may have to put a value together again.
    pub moves: bool,
}

impl Layout {
    /// `whole` is the type with everything that any target has, and `each` has those of the targets.
    pub(super) fn new(whole: Option<Ty>, each: &[Ty], span: Span, errors: &mut Errors) -> Option<Self> {
        let Kind::Layout { id, name, .. } = &whole.as_ref().or(each.first())?.kind else { return None };
        let mut layout =
            Self { id: *id, name: name.clone(), placements: Vec::new(), placement_of: HashMap::new(), moves: false };
        if let Some(whole) = whole.filter(|whole| each.iter().all(|own| encodes_within(own, whole))) {
            layout.placements.push(whole);
            return Some(layout);
        }
        layout.moves = true;
        for own in each {
            let known = layout.placements.iter().position(|it| encodes_within(own, it) && encodes_within(it, own));
            layout.placement_of.insert(own.id, known.unwrap_or(layout.placements.len()) as u8);
            if known.is_none() {
                layout.placements.push(own.clone());
            }
        }
        for (case, number) in layout.constructors() {
            let arguments = |case: &Case| Vec::from_iter(case.frame.arguments().map(|field| field.name.clone()));
            if layout.cases(number).any(|other| arguments(other) != arguments(case)) {
                errors.add(case.span, "a constructor has the same arguments on every target; give the others defaults");
            } else if layout.parts(number).len() > MAX_PARTS {
                errors.add(
                    span,
                    format!("where targets differ, a case has at most {MAX_PARTS} fields; nest some in a layout"),
                );
            }
        }
        Some(layout)
    }

    fn all_cases(&self) -> impl Iterator<Item = &Case> {
        self.placements.iter().flat_map(cases_of).map(|case| &**case)
    }

    /// The first case of each constructor, with its number.
    pub fn constructors(&self) -> Vec<(&Case, u8)> {
        let numbered = || self.all_cases().filter_map(|case| Some((case, case.constructor()?.1)));
        let last = numbered().map(|(_, number)| number).max().unwrap_or(0);
        (0..=last).filter_map(|wanted| numbered().find(|(_, number)| *number == wanted)).collect()
    }

    /// A constructor's case in each placement that has it.
    pub fn cases(&self, number: u8) -> impl Iterator<Item = &Case> {
        self.all_cases().filter(move |case| case.constructor().is_some_and(|it| it.1 == number))
    }

    /// The names of a constructor's arguments, and then of its methods.
    pub fn parts(&self, number: u8) -> Vec<&str> {
        let arguments = self.cases(number).take(1).flat_map(|case| case.frame.arguments());
        let methods = self.cases(number).flat_map(|case| &case.frame.fields).filter(|field| field.is_method());
        let mut names = Vec::new();
        for field in arguments.chain(methods) {
            if !names.contains(&&*field.name) {
                names.push(&*field.name);
            }
        }
        names
    }
}

pub fn cases_of(ty: &Ty) -> &[Rc<Case>] {
    if let Kind::Layout { cases, .. } = &ty.kind { cases } else { &[] }
}

/// Whether `wide` stores whatever `own` holds, and in the same way.
fn encodes_within(own: &Ty, wide: &Ty) -> bool {
    match (&own.kind, &wide.kind) {
        (Kind::Input(_), _) | (Kind::Flag, Kind::Flag) => true,
        (Kind::Union(members), _) => members.iter().all(|member| encodes_within(member, wide)),
        (_, Kind::Union(members)) => members.iter().any(|member| encodes_within(own, member)),
        (Kind::Integer { width, bias, .. }, Kind::Integer { width: w, bias: b, .. }) => {
            (width, bias) == (w, b) && lies_within(&own.kind.integers(), &wide.kind.integers())
        }
        (Kind::List { width, len }, Kind::List { width: w, len: l }) => (width, len) == (w, l),
        (Kind::Modifier { group, allowed }, Kind::Modifier { group: other, allowed: all }) => {
            let has = |at: usize| all.iter().any(|&it| other.members[it].name == group.members[at].name);
            group.id == other.id && allowed.iter().copied().all(has)
        }
        (Kind::Register { file, count, bias, .. }, Kind::Register { file: other, count: c, bias: b, .. }) => {
            let [(numbered, names), (all, all_names)] = [own, wide].map(|ty| ty.kind.registers());
            let has = |at: usize| {
                let name = &file.names[at];
                all_names.iter().map(|&it| &other.names[it]).any(|it| (it.index, it.code) == (name.index, name.code))
            };
            // A number must not become a name, whose code it has on this target.
            let is_named_here = |code: u16| all.iter().any(|range| range.contains(&code.into()));
            (file.id, count, bias) == (other.id, c, b)
                && lies_within(&numbered, &all)
                && names.iter().all(|&at| has(at) && !is_named_here(file.names[at].code))
        }
        (Kind::Layout { id, cases, .. }, Kind::Layout { id: other, cases: all, .. }) => {
            let fits =
                |case: &Case| all.iter().any(|it| it.usage == case.usage && frame_within(&case.frame, &it.frame));
            id == other && cases.iter().all(|case| case.usage == CaseUsage::Input || fits(case))
        }
        (Kind::Custom { path, .. }, Kind::Custom { path: other, .. }) => path == other,
        _ => false,
    }
}

fn lies_within(ranges: &[std::ops::Range<i128>], wide: &[std::ops::Range<i128>]) -> bool {
    ranges.iter().all(|range| wide.iter().any(|it| it.start <= range.start && range.end <= it.end))
}

/// `wide` may have more fields, where `own` has fixed bits that their defaults agree with.
fn frame_within(own: &Frame, wide: &Frame) -> bool {
    let fits = |field: &Field| {
        let is_set = field.is_method() || matches!(field.usage, super::Usage::Argument | super::Usage::Mark(_));
        !is_set
            || wide.field(&field.name).is_some_and(|it| it.place == field.place && encodes_within(&field.ty, &it.ty))
    };
    let claimed = own.own_fields().fold(own.fixed, |mask, field| mask | field.place.mask);
    let is_harmless = |field: &Field| own.field(&field.name).is_some() || field.place.mask & !own.fixed == 0;
    (own.default ^ wide.default) & claimed == 0 && own.own_fields().all(fits) && wide.own_fields().all(is_harmless)
}
