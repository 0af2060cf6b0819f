//! From bits to the registers that an instruction uses, and to its declared properties.

mod access;
mod leaves;
mod rename;

use isa_tables::{Field, Frame, Role, Shape, property_bit};

pub use self::access::{Access, Extent};
use self::leaves::Declared;
pub(crate) use self::leaves::{Leaf, leaves};
pub(crate) use self::rename::all_renamed;
use crate::declared::Isa;
use crate::declared::standard::CLOBBERS_EARLY;
use crate::operand::RegisterRange;

/// The value that a frame with these bits declares for a property.
#[inline]
pub(crate) fn property(frame: Frame, bits: u128, id: u32) -> Option<i64> {
    if frame.property_bits() & property_bit(id) == 0 {
        return None;
    }
    let mut statements = frame.properties().iter();
    statements.find(|it| it.property == id && it.when.is_none_or(|holds| holds(bits))).map(|it| it.value)
}

#[inline]
pub(crate) fn is_predicated(shape: Shape, bits: u128) -> bool {
    shape.predicated().is_some_and(|holds| holds(bits))
}

#[inline]
pub(crate) fn accesses(isa: &Isa, shape: Shape, bits: u128, visit: &mut dyn FnMut(Access)) {
    let is_predicated = is_predicated(shape, bits);
    let clobbers_early = property(shape.frame(), bits, CLOBBERS_EARLY.id) == Some(1);
    let mut add = |named: RegisterRange, declared: Declared, field: Option<Field>, align: u8| {
        let (Some(role), Some((registers, is_past_the_end))) = (declared.role, reached(isa, named, declared)) else {
            return;
        };
        let extent = match role {
            Role::Read => Extent::Whole,
            _ if is_predicated => Extent::Predicated,
            _ if declared.is_partial || is_past_the_end => Extent::Partial,
            _ => Extent::Whole,
        };
        // What a write may leave in place stays alive, as if it were read.
        let role = if extent == Extent::Whole { role } else { Role::Update };
        let count_is_known = !declared.count_is_unknown && declared.covers != Some(0);
        let from = if named.is_numbered() { registers.index.saturating_sub(named.index) as u8 } else { 0 };
        let alignment = named.count().next_power_of_two().min(align.max(named.file.align).max(1).into()) as u8;
        let access = |registers| Access {
            registers,
            role,
            extent,
            implicit: field.is_none(),
            count_is_known,
            from,
            alignment,
            is_early: clobbers_early && role != Role::Read,
            is_accumulator: field.is_some_and(Field::accumulates),
            field: field.map_or(0, Field::id),
        };
        if counts_names(named, declared) {
            let indices = registers.index..registers.index + registers.count() as u16;
            indices.for_each(|index| visit(access(RegisterRange { index, count: 1, ..registers })));
        } else {
            visit(access(registers));
        }
    };
    for field in shape.frame().register_fields().iter() {
        leaves(field, bits, &mut |leaf| add(leaf.range, leaf.declared, Some(field), leaf.align));
    }
    for it in shape.implicit().iter().filter(|it| it.when().is_none_or(|holds| holds(bits))) {
        let declared = Declared::default().and(it.reach(), bits);
        add(RegisterRange::__new(it.file(), it.index(), it.count()), declared, None, 1);
    }
}

/// In a file that has only names, `from` and `covers` go from one name to the next.
#[inline]
fn counts_names(named: RegisterRange, declared: Declared) -> bool {
    named.file.numbered == 0 && named.count <= 1 && (declared.from.is_some() || declared.covers.is_some())
}

/// The registers that an operand reaches, unless it names a constant. If they start past the last one, that one stands in.
#[inline]
fn reached(isa: &Isa, named: RegisterRange, declared: Declared) -> Option<(RegisterRange, bool)> {
    let name = if named.is_numbered() { None } else { named.file.name_of(named.index, named.count) };
    if name.is_some_and(|name| name.row().is_constant()) {
        return None;
    }
    let aliases = if named.is_numbered() { &[] } else { isa.aliases };
    let alias = aliases.iter().find(|alias| (alias.file, alias.index) == (named.file.id, named.index));
    let base = alias.map_or(named, |alias| alias.meaning);
    let end = if counts_names(named, declared) {
        (base.index + 1..u16::MAX).find(|&index| base.file.name_of(index, 1).is_none()).unwrap_or(u16::MAX)
    } else if name.is_some_and(|name| name.context() != 0) {
        // A name with a count of its own is all that it reaches.
        return Some((base, false));
    } else if base.is_numbered() {
        base.file.numbered
    } else {
        u16::MAX
    };
    let start = base.index + u16::from(declared.from.unwrap_or(0));
    let index = start.min(end - 1);
    let count = declared.covers.map_or(base.count, |count| u16::from(count).clamp(1, end - index) as u8);
    Some((RegisterRange { index, count, ..base }, start >= end))
}
