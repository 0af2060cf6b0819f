//! The registers inside a field, however deep.

use isa_tables::{ANY, Field, Kind, Reach, Role};

use crate::decode::inspect::{registers, unbiased};
use crate::operand::RegisterRange;

/// Registers inside a field, with the alignment that their operand asks for.
pub(crate) struct Leaf {
    pub(crate) range: RegisterRange,
    pub(crate) align: u8,
    pub(crate) declared: Declared,
}

/// What the fields on the way to some registers say of them. An inner field has the last word.
#[derive(Clone, Copy, Default)]
pub(crate) struct Declared {
    pub(crate) role: Option<Role>,
    pub(crate) covers: Option<u8>,
    pub(crate) from: Option<u8>,
    pub(crate) is_partial: bool,
    pub(crate) count_is_unknown: bool,
}

impl Declared {
    /// Adds what a field or an implicit operand of a frame with these bits says.
    #[inline(always)]
    pub(super) fn and(&self, reach: Reach, bits: u128) -> Self {
        // A layout's expressions find what the enclosing field covers above the layout's own bits.
        let word = bits | u128::from(self.covers.unwrap_or(0)) << u64::BITS;
        Self {
            role: reach.role.or(self.role),
            covers: reach.covers.map(|covers| covers(word)).or(self.covers),
            from: reach.from.map(|from| from(word)).or(self.from),
            is_partial: self.is_partial || reach.keeps.is_some_and(|keeps| keeps(word)),
            ..*self
        }
    }
}

/// The field's value must be valid.
#[inline]
pub(crate) fn leaves(field: Field, bits: u128, visit: &mut impl FnMut(Leaf)) {
    walk(field, bits, ANY, &Declared::default(), visit);
}

#[inline]
fn walk(field: Field, bits: u128, inherited: u8, outer: &Declared, visit: &mut impl FnMut(Leaf)) {
    let value = field.get(bits);
    let context = field.context(bits, inherited);
    let mut declared = outer.and(field.reach(), bits);
    declared.count_is_unknown |= field.loose() || field.indexed();
    let mut ty = Some(field.ty());
    while let Some(own) = ty.take() {
        let case = || own.check()(value, context).case.into();
        match own.kind() {
            Kind::Register(kind, bias) => {
                let range = registers(kind, unbiased(value, bias), context);
                visit(Leaf { range, align: kind.align, declared });
            }
            Kind::Union(members) => ty = members.get(case()),
            Kind::Layout(_, cases) => {
                let Some(case) = cases.get(case()) else { return };
                for inner in case.frame().register_fields().iter() {
                    walk(inner, value.into(), context, &declared, visit);
                }
            }
            _ => {}
        }
    }
}
