//! From bits to the registers that an instruction uses.

use alloc::vec::Vec;

use super::inspect::{Leaf, leaves, own_fields};
use crate::tables::{Condition, Isa, Shape};
use crate::{Access, Extent, RegisterRange, Role};

pub(crate) fn is_predicated(shape: Shape, bits: u128) -> bool {
    shape.predicated().is_some_and(|holds| holds(bits))
}

pub(crate) fn accesses(isa: &Isa, shape: Shape, bits: u128) -> Vec<Access> {
    let is_predicated = is_predicated(shape, bits);
    let access = |registers: RegisterRange, role: Role, is_partial: bool| {
        let extent = match role {
            Role::Read => Extent::Whole,
            _ if is_predicated => Extent::Predicated,
            _ if is_partial => Extent::Partial,
            _ => Extent::Whole,
        };
        // What a write may leave in place stays alive, as if it were read.
        let role = if extent == Extent::Whole { role } else { Role::Update };
        Access { registers, role, extent, implicit: true, count_is_known: true }
    };
    let mut found = Vec::new();
    for field in own_fields(shape.frame()) {
        leaves(field, bits, &mut |leaf| {
            if let (Some(role), Some(registers)) = (leaf.declared.role, reached(isa, &leaf)) {
                let count_is_known = !leaf.declared.count_is_unknown && leaf.declared.covers != Some(0);
                let access = access(registers, role, leaf.declared.is_partial);
                found.push(Access { implicit: false, count_is_known, ..access });
            }
        });
    }
    let holds = |condition: Condition| condition(bits);
    found.extend(shape.implicit().iter().filter(|it| it.when().is_none_or(holds)).filter_map(|it| {
        let registers = RegisterRange { file: it.file(), index: it.index(), count: it.count() };
        Some(access(registers, it.role()?, it.keeps().is_some_and(holds)))
    }));
    found
}

/// The registers that an operand reaches, unless it names a constant.
fn reached(isa: &Isa, &Leaf { range, declared, .. }: &Leaf) -> Option<RegisterRange> {
    let name = range.file.name_of(range.index, range.count);
    if name.is_some_and(|name| name.is_constant()) {
        return None;
    }
    let alias = isa.aliases.iter().find(|alias| (alias.file, alias.index) == (range.file.id, range.index));
    let mut reached = alias.map_or(range, |alias| alias.meaning);
    // A name with a count of its own is all that it reaches.
    if name.is_none_or(|name| name.given() == 0) {
        let end = if reached.is_numbered() { reached.file.numbered } else { u16::MAX };
        reached.index = (reached.index + u16::from(declared.from.unwrap_or(0))).min(end - 1);
        if let Some(count) = declared.covers {
            reached.count = u16::from(count).clamp(1, end - reached.index) as u8;
        }
    }
    Some(reached)
}
