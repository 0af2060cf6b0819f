//! From bits to operands.

use isa_tables::*;

use crate::declared::Isa;
use crate::operand::{Composite, IntoOperand, LIST, Names, Operand, RegisterRange, Value};

/// The registers that a code, without its bias, names in a context.
#[inline]
pub(crate) fn registers(Registers { file, count, .. }: Registers, code: u64, context: u8) -> RegisterRange {
    let count = match (count, context) {
        (0, ANY) => 1,
        (0, context) => context,
        (count, _) => count,
    };
    RegisterRange::__new(file, file.index_of(code as u16), count)
}

#[inline]
pub(crate) fn unbiased(value: u64, bias: i16) -> u64 {
    value.wrapping_add_signed(-i64::from(bias))
}

#[inline]
pub(crate) fn field(isa: &Isa, field: Field, bits: u128, inherited: u8) -> Operand {
    operand(isa, field.ty(), field.get(bits), field.context(bits, inherited))
}

pub(crate) fn operand(isa: &Isa, ty: Type, value: u64, context: u8) -> Operand {
    let Some((ty, case)) = ty.resolve(value, context) else { return Operand::__ABSENT };
    match (ty.kind(), case) {
        (Kind::Flag, _) => Operand::integer(value.into()),
        (Kind::Integer(it), _) => Operand::integer(it.value(value, it.signed())),
        (Kind::List(width, len), _) => {
            let item = |at: usize| if at < len.into() { (value >> (at as u8 * width) & ones(width)) as u8 } else { 0 };
            Operand::new(Value::List { items: core::array::from_fn::<u8, LIST, _>(item), len })
        }
        (Kind::Offset(offset), _) => Operand::integer(sign_extend(value, offset.width).into()),
        (Kind::Modifier(group), _) => group
            .member(value, context)
            .map_or(Operand::__ABSENT, |member| Operand::__member(group, member.code(), member.context())),
        (Kind::Register(kind, bias), _) => registers(kind, unbiased(value, bias), context).into_operand(),
        (Kind::Custom(custom), _) => (isa.custom(custom).decode)(value),
        (Kind::Layout(layout, _), Some(case)) => match case.usage() {
            CaseUsage::Constructor => {
                let known = ty.check()(value, context).used;
                let packed = Packed { bits: value & known, known, context: case.context() };
                let layout = isa.layouts[usize::from(layout)];
                Composite { layout, case: case.number(), placement: case.placement(), packed, names: Names::NONE }
                    .operand()
            }
            CaseUsage::List => {
                let mut items = case.frame().arguments().filter_map(|it| field(isa, it, value.into(), context).get());
                let Some(first) = items.next() else { return Operand::__ABSENT };
                let mut all: [RegisterRange; LIST] = [first; LIST];
                let len = 1 + all[1..].iter_mut().zip(items).map(|(slot, item)| *slot = item).count();
                Operand::registers(&all[..len])
            }
            _ => {
                let frame = case.frame();
                let main =
                    frame.arguments().next().map_or(Operand::__ABSENT, |it| field(isa, it, value.into(), context));
                marks(frame, value.into()).fold(main, |operand, (mark, value)| operand.with_mark(mark, value))
            }
        },
        _ => Operand::__ABSENT,
    }
}

/// The marks that a frame's bits have, each with the value that an operand keeps for it.
pub(crate) fn marks(frame: Frame, bits: u128) -> impl Iterator<Item = (&'static Mark, u64)> {
    frame.fields().iter().filter_map(move |field| {
        let mark = field.mark()?;
        let value = field.get(bits);
        let is_default = || field.has_default() && value == field.get(frame.default());
        match mark.group {
            None => (value != 0).then_some((mark, value)),
            Some(_) => (!is_default()).then_some((mark, value + 1)),
        }
    })
}

/// The fields that a builder needs a method call for, to give these bits.
#[inline]
pub(crate) fn methods(isa: &Isa, frame: Frame, bits: u128) -> impl Iterator<Item = Field> {
    frame.fields().iter().filter(move |&it| match it.usage() {
        Usage::Required => true,
        Usage::Optional | Usage::Flag => match counted(isa, frame, it, bits) {
            Some(count) => count != it.get(bits),
            None => (bits ^ frame.default()) & it.bits().mask(it.check(bits, ANY).used) != 0,
        },
        _ => false,
    })
}

/// The value that a field which counts an argument's registers takes when it is not given.
#[inline]
fn counted(isa: &Isa, frame: Frame, counter: Field, bits: u128) -> Option<u64> {
    counter.counts().filter(|holds| holds(bits))?;
    let registers = field(isa, frame.fields().get(counter.counted().into())?, bits, ANY).get::<RegisterRange>();
    Some(registers.filter(|it| it.is_numbered()).map_or(0, |it| it.count.into()))
}

/// A field, with the bits and the context of the frame that it lies in.
#[derive(Clone, Copy)]
pub(crate) struct Part {
    pub field: Field,
    pub bits: u128,
    pub context: u8,
}

impl Part {
    /// The field at the end of a path of field ids. The path may leave out the field that an operand itself goes to.
    #[inline]
    pub fn at(frame: Frame, bits: u128, path: &mut impl Iterator<Item = u16>) -> Option<Self> {
        let id = path.next()?;
        let mut part = Self { field: frame.field(id)?, bits, context: ANY };
        for id in path {
            part = part.inner(id)?;
        }
        Some(part)
    }

    #[inline]
    fn inner(mut self, id: u16) -> Option<Self> {
        loop {
            let (case, bits, context) = self.inside()?;
            match case.frame().field(id) {
                Some(field) => return Some(Self { field, bits, context }),
                None if case.usage() == CaseUsage::Operand => {
                    self = Self { field: case.frame().arguments().next()?, bits, context }
                }
                None => return None,
            }
        }
    }

    /// A field of the case that it holds.
    #[inline]
    pub fn own(self, id: u16) -> Option<Self> {
        let (case, bits, context) = self.inside()?;
        Some(Self { field: case.frame().field(id)?, bits, context })
    }

    /// The case that it holds, with its bits and its context.
    #[inline(always)]
    pub fn inside(self) -> Option<(Case, u128, u8)> {
        let value = self.field.get(self.bits);
        let context = self.field.context(self.bits, self.context);
        Some((self.field.ty().resolve(value, context)?.1?, value.into(), context))
    }

    /// The field that has the operand itself, if it holds an unnamed case.
    #[inline]
    pub fn unwrapped(self) -> Option<Self> {
        let (case, bits, context) = self.inside().filter(|(case, ..)| case.usage() == CaseUsage::Operand)?;
        Some(Self { field: case.frame().arguments().next()?, bits, context })
    }

    /// As [`inside`](Self::inside), but for the list or the named case below any unnamed ones.
    #[inline]
    pub fn opened(self) -> Option<(Case, u128, u8)> {
        match self.unwrapped() {
            Some(inner) => inner.opened(),
            None => self.inside(),
        }
    }

    #[inline]
    pub fn operand(self, isa: &Isa) -> Operand {
        field(isa, self.field, self.bits, self.context)
    }
}
