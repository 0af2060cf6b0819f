//! The registers inside a field, however deep.

use isa_tables::{ANY, Field, Kind, List, Reach, Role};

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
#[inline(always)]
pub(crate) fn leaves(field: Field, bits: u128, mut visit: impl FnMut(Leaf)) {
    descend(field, bits, ANY, Declared::default(), &mut visit);
}

/// Most layouts hold one field with registers, and only the others take a call for each.
#[inline(always)]
fn descend(mut field: Field, mut bits: u128, mut context: u8, mut declared: Declared, visit: &mut impl FnMut(Leaf)) {
    #[inline(never)]
    fn each(fields: List<Field>, bits: u64, context: u8, declared: Declared, visit: &mut impl FnMut(Leaf)) {
        fields.iter().for_each(|field| descend(field, bits.into(), context, declared, visit));
    }
    loop {
        let value = field.get(bits);
        if field.is_plain_holder() {
            declared.role = field.reach().role.or(declared.role);
        } else {
            context = field.context(bits, context);
            declared = declared.and(field.reach(), bits);
            declared.count_is_unknown |= field.loose() || field.indexed();
        }
        let mut ty = field.ty();
        let inner = loop {
            let chosen = || ty.check()(value, context).case.into();
            match ty.kind() {
                Kind::Register(kind, bias) => {
                    let range = registers(kind, unbiased(value, bias), context);
                    return visit(Leaf { range, align: kind.align, declared });
                }
                Kind::Union(members) => match members.get(chosen()) {
                    Some(member) => ty = member,
                    None => return,
                },
                Kind::Layout(_, cases) => match cases.get(chosen()) {
                    Some(case) => break case.frame().register_fields(),
                    None => return,
                },
                _ => return,
            }
        };
        match inner.only() {
            Some(only) => (field, bits) = (only, value.into()),
            None if inner.is_empty() => return,
            None => return each(inner, value, context, declared, visit),
        }
    }
}
