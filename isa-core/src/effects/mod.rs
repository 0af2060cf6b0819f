//! From bits to the registers that an instruction uses, and to its declared properties.

mod access;
mod leaves;
mod rename;

use alloc::vec::Vec;

use isa_tables::{Field, Frame, List, Role, Shape, Statement, alignment, property_bit};

pub use self::access::{Access, Extent};
use self::leaves::Declared;
pub(crate) use self::leaves::{Leaf, leaves};
pub(crate) use self::rename::all_renamed;
use crate::declared::Isa;
use crate::declared::standard::CLOBBERS_EARLY;
use crate::operand::RegisterRange;

/// The value that a frame declares for a property. Few depend on its bits, which may take time to get.
#[inline(always)]
pub(crate) fn property(frame: Frame, bits: impl Fn() -> u128, id: u32) -> Option<i64> {
    if frame.property_bits() & property_bit(id) == 0 {
        return None;
    }
    #[inline(never)]
    fn search(statements: List<Statement>, bits: &dyn Fn() -> u128, id: u32) -> Option<i64> {
        statements.iter().find(|it| it.property == id && it.when.is_none_or(|holds| holds(bits()))).map(|it| it.value)
    }
    search(frame.properties(), &bits, id)
}

#[inline]
pub(crate) fn visit_accesses(isa: &Isa, shape: Shape, bits: u128, visit: &mut dyn FnMut(Access)) {
    accesses(isa, shape, bits, visit);
}

/// Making each in its place saves a fifth of the time.
#[inline]
pub(crate) fn append_accesses(isa: &Isa, shape: Shape, bits: u128, all: &mut Vec<Access>) {
    accesses(isa, shape, bits, |access| all.push(access));
}

#[inline(always)]
fn accesses(isa: &Isa, shape: Shape, bits: u128, visit: impl FnMut(Access)) {
    let is_predicated = shape.predicated().is_some_and(|holds| holds(bits));
    let clobbers_early = property(shape.frame(), || bits, CLOBBERS_EARLY.id) == Some(1);
    let mut reporter = Reporter { isa, is_predicated, clobbers_early, visit };
    for field in shape.frame().register_fields().iter() {
        leaves(
            field,
            bits,
            #[inline(always)]
            |leaf| reporter.add(leaf, Some(field)),
        );
    }
    for it in shape.implicit().iter().filter(|it| it.when().is_none_or(|holds| holds(bits))) {
        let range = RegisterRange::__new(it.file(), it.index(), it.count());
        reporter.add(Leaf { range, align: 1, declared: Declared::default().and(it.reach(), bits) }, None);
    }
}

/// Makes accesses of the registers that one instruction names.
struct Reporter<'a, V> {
    isa: &'a Isa,
    is_predicated: bool,
    clobbers_early: bool,
    visit: V,
}

impl<V: FnMut(Access)> Reporter<'_, V> {
    #[inline(always)]
    fn add(&mut self, Leaf { range: named, align, declared }: Leaf, field: Option<Field>) {
        let reached = match named.is_numbered() {
            true => Some(covered(named, declared, named.file.numbered)),
            false => reached_by_name(self.isa, named, declared),
        };
        let (Some(role), Some((registers, is_past_the_end))) = (declared.role, reached) else { return };
        let extent = match role {
            Role::Read => Extent::Whole,
            _ if self.is_predicated => Extent::Predicated,
            _ if declared.is_partial || is_past_the_end => Extent::Partial,
            _ => Extent::Whole,
        };
        // What a write may leave in place stays alive, as if it were read.
        let role = if extent == Extent::Whole { role } else { Role::Update };
        let access = Access {
            registers,
            role,
            extent,
            implicit: field.is_none(),
            count_is_known: !declared.count_is_unknown && declared.covers != Some(0),
            from: if named.is_numbered() { registers.index.saturating_sub(named.index) as u8 } else { 0 },
            alignment: if named.count <= 1 {
                1
            } else {
                alignment(named.count(), align.max(named.file.align).max(1)) as u8
            },
            is_early: self.clobbers_early && role != Role::Read,
            is_accumulator: field.is_some_and(Field::accumulates),
            field: field.map_or(0, Field::id),
        };
        if counts_names(named, declared) {
            for index in registers.index..registers.index + registers.count() as u16 {
                (self.visit)(Access { registers: RegisterRange { index, count: 1, ..registers }, ..access });
            }
        } else {
            (self.visit)(access);
        }
    }
}

/// In a file that has only names, `from` and `covers` go from one name to the next.
#[inline]
fn counts_names(named: RegisterRange, declared: Declared) -> bool {
    named.file.numbered == 0 && named.count <= 1 && (declared.from.is_some() || declared.covers.is_some())
}

/// As [`covered`], unless the name is a constant's.
#[inline(always)]
fn reached_by_name(isa: &Isa, named: RegisterRange, declared: Declared) -> Option<(RegisterRange, bool)> {
    let name = named.file.name_of(named.index, named.count);
    if name.is_some_and(|name| name.row().is_constant()) {
        return None;
    }
    let alias = isa.aliases.iter().find(|alias| (alias.file, alias.index) == (named.file.id, named.index));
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
    Some(covered(base, declared, end))
}

/// The registers below `end` that an operand reaches, and whether they start past the last, which then stands in.
#[inline(always)]
fn covered(base: RegisterRange, declared: Declared, end: u16) -> (RegisterRange, bool) {
    if declared.from.is_none() && declared.covers.is_none() {
        return (base, false);
    }
    let start = base.index + u16::from(declared.from.unwrap_or(0));
    let index = start.min(end - 1);
    let count = declared.covers.map_or(base.count, |count| u16::from(count).clamp(1, end - index) as u8);
    (RegisterRange { index, count, ..base }, start >= end)
}
