//! From bits to operands.

use alloc::vec::Vec;

use crate::operand::{LIST, Value};
use crate::tables::*;
use crate::{IntoOperand, Operand, RegisterRange, Role};

pub(crate) fn own_fields(frame: Frame) -> impl Iterator<Item = Field> + use<> {
    frame.fields().iter().filter(|field| !matches!(field.usage(), Usage::View))
}

pub(crate) fn arguments(frame: Frame) -> impl Iterator<Item = Field> + use<> {
    frame.fields().iter().take_while(|field| matches!(field.usage(), Usage::Argument))
}

#[inline]
pub(crate) fn integer(value: u64, width: u8, signed: bool, bias: i64) -> i128 {
    (if signed { i128::from(sign_extend(value, width)) } else { value.into() }) - i128::from(bias)
}

#[inline]
pub(crate) fn register(file: &'static File, value: u64, bias: i16, count: u8, context: u8) -> RegisterRange {
    let count: u8 = if count != 0 {
        count
    } else if context == ANY {
        1
    } else {
        context
    };
    RegisterRange { file, index: (value as i64 - i64::from(bias)) as u16, count }
}

/// Looks through unions for the type that holds the value, and its case.
pub(crate) fn resolve(ty: Type, value: u64, context: u8) -> Option<(Type, Option<Case>)> {
    let found: Match = ty.check()(value, context);
    match ty.kind() {
        _ if found.is_none() => None,
        Kind::Union(alternatives) => resolve(alternatives.get(found.case.into())?, value, context),
        Kind::Layout(_, cases) => Some((ty, cases.get(found.case.into()))),
        _ => Some((ty, None)),
    }
}

pub(crate) fn field(field: Field, bits: u128, inherited: u8) -> Operand {
    operand(field.ty(), field.get(bits), field.context(bits, inherited))
}

fn operand(ty: Type, value: u64, context: u8) -> Operand {
    let Some((ty, case)) = resolve(ty, value, context) else { return Operand::__ABSENT };
    match (ty.kind(), case) {
        (Kind::Flag, _) => Operand::integer(value.into()),
        (Kind::Integer(it), _) => Operand::integer(integer(value, it.width(), it.signed(), it.bias())),
        (Kind::List { width, len }, _) => {
            let item = |at: usize| if at < len.into() { (value >> (at as u8 * width) & ones(width)) as u8 } else { 0 };
            Operand::new(Value::List { items: core::array::from_fn::<u8, LIST, _>(item), len })
        }
        (Kind::Offset(offset), _) => Operand::integer(sign_extend(value, offset.width).into()),
        (Kind::Modifier(group), _) => group
            .member(value, context)
            .map_or(Operand::__ABSENT, |member| Operand::__member(group, member.code(), member.given())),
        (Kind::Register { file, count, bias, .. }, _) => register(file, value, bias, count, context).into_operand(),
        (Kind::Custom(custom), _) => (custom.decode)(value),
        (Kind::Layout(group, _), Some(case)) => match case.usage() {
            CaseUsage::Constructor => {
                let known: u64 = ty.check()(value, context).used;
                Operand::new(Value::Composite {
                    group,
                    case: case.number(),
                    bits: value & known,
                    known,
                    given: case.given(),
                })
            }
            CaseUsage::List => {
                let items = arguments(case.frame()).filter_map(|item| field(item, value.into(), context).get());
                Operand::registers(&items.collect::<Vec<RegisterRange>>())
            }
            _ => marked(case.frame(), value.into(), context),
        },
        _ => Operand::__ABSENT,
    }
}

/// The marks that a frame's bits have, each with the value that an operand keeps for it.
pub(crate) fn marks(frame: Frame, bits: u128) -> impl Iterator<Item = (&'static Mark, u64)> {
    frame.fields().iter().filter_map(move |field| {
        let (mark, value): (&Mark, u64) = (field.mark()?, field.get(bits));
        let is_default: bool = field.has_default() && value == field.get(frame.default());
        match mark.group {
            None => (value != 0).then_some((mark, value)),
            Some(_) => (!is_default).then_some((mark, value + 1)),
        }
    })
}

fn marked(frame: Frame, bits: u128, context: u8) -> Operand {
    let inner: Operand = arguments(frame).next().map_or(Operand::__ABSENT, |main| field(main, bits, context));
    Operand { marks: marks(frame, bits).fold(inner.marks, |all, (mark, value)| all | value << mark.shift), ..inner }
}

/// The value that a field which counts an argument's registers takes when it is not given.
pub(crate) fn counted(frame: Frame, field: Field, bits: u128) -> Option<u64> {
    field.counts().filter(|holds| holds(bits))?;
    let registers: Option<RegisterRange> = self::field(frame.fields().get(field.counted().into())?, bits, ANY).get();
    Some(registers.filter(|it| it.is_numbered()).map_or(0, |it| it.count.into()))
}

/// The value at the end of a path of field names.
pub(crate) fn part(frame: Frame, bits: u128, path: &mut dyn Iterator<Item = u16>) -> Option<Operand> {
    let (mut frame, mut bits, mut context): (Frame, u128, u8) = (frame, bits, ANY);
    let mut id: u16 = path.next()?;
    loop {
        let found: Field = frame.fields().iter().find(|field| field.id() == id)?;
        let Some(next) = path.next() else { return Some(field(found, bits, context)).filter(|it| !it.is_absent()) };
        let value: u64 = found.get(bits);
        context = found.context(bits, context);
        (frame, bits, id) = (resolve(found.ty(), value, context)?.1?.frame(), value.into(), next);
    }
}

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

pub(crate) fn leaves(field: Field, bits: u128, visit: &mut dyn FnMut(Leaf)) {
    walk(field, bits, ANY, Declared::default(), visit);
}

fn walk(field: Field, bits: u128, inherited: u8, outer: Declared, visit: &mut dyn FnMut(Leaf)) {
    // A layout's expressions find what the enclosing field covers above the layout's own bits.
    let with_outer = bits | u128::from(outer.covers.unwrap_or(0)) << 64;
    let declared = Declared {
        role: field.role().or(outer.role),
        covers: field.covers().map(|covers| covers(with_outer)).or(outer.covers),
        from: field.from().map(|from| from(with_outer)).or(outer.from),
        is_partial: outer.is_partial || field.keeps().is_some_and(|keeps| keeps(with_outer)),
        count_is_unknown: outer.count_is_unknown || field.loose() || field.indexed(),
    };
    let value = field.get(bits);
    let context = field.context(bits, inherited);
    match resolve(field.ty(), value, context).map(|(ty, case)| (ty.kind(), case)) {
        Some((Kind::Register { file, count, bias, align }, _)) => {
            visit(Leaf { range: register(file, value, bias, count, context), align, declared });
        }
        Some((_, Some(case))) => {
            own_fields(case.frame()).for_each(|inner| walk(inner, value.into(), context, declared, visit));
        }
        _ => {}
    }
}
