//! The encoders of the types that have no fields. With constant arguments they fold to a comparison or two.
#![allow(missing_docs)]

use isa_tables::{ANY, File, Packed, ones};

use crate::operand::{OTHER_KIND, Operand, Value, Why};

#[inline(always)]
fn whole(bits: u64, context: u8) -> Result<Packed, Why> {
    Ok(Packed { bits, known: u64::MAX, context })
}

#[inline(always)]
pub fn integer(operand: &Operand, least: i128, most: i128, bias: i64, width: u8) -> Result<Packed, Why> {
    match operand.as_integer() {
        Some(value) if least <= value && value <= most => whole((value + i128::from(bias)) as u64 & ones(width), ANY),
        _ => Err(OTHER_KIND),
    }
}

#[inline(always)]
pub fn offset(operand: &Operand, width: u8) -> Result<Packed, Why> {
    match operand.value {
        Value::Label(_) if operand.is_bare() => whole(0, ANY),
        _ => integer(operand, -(1 << (width - 1)), (1 << (width - 1)) - 1, 0, width),
    }
}

#[inline(always)]
pub fn list(operand: &Operand, width: u8, count: u8) -> Result<Packed, Why> {
    let Value::List { items, len } = operand.value else { return Err(OTHER_KIND) };
    let mut bits = 0;
    for at in 0..count {
        let item: u64 = items[usize::from(at)].into();
        if item > ones(width) {
            return Err(OTHER_KIND);
        }
        bits |= item << (at * width);
    }
    if len == count && operand.is_bare() { whole(bits, ANY) } else { Err(OTHER_KIND) }
}

#[inline(always)]
pub fn member(operand: &Operand, group: u32, valid: impl FnOnce(u64, u8) -> bool) -> Result<Packed, Why> {
    match operand.__as_member(group) {
        Some((code, context)) if valid(code.into(), context) => whole(code.into(), context),
        _ => Err(OTHER_KIND),
    }
}

/// `count` is zero when the context gives it. `valid` takes the stored value and the count.
#[inline(always)]
pub fn register(
    operand: &Operand,
    file: &File,
    (count, bias, align): (u8, i16, u8),
    valid: impl FnOnce(u64, u8) -> bool,
) -> Result<Packed, Why> {
    let Value::Register(found) = operand.value else { return Err(OTHER_KIND) };
    if found.file.id != file.id || !operand.is_bare() || (count != 0 && found.count != 0 && found.count != count) {
        return Err(OTHER_KIND);
    }
    let is_named = found.index >= found.file.numbered;
    // A name that this target lacks must not pass for the register that has its number here.
    if is_named && !file.moved.is_empty() && file.index_of(file.code_of(found.index)) != found.index {
        return Err(OTHER_KIND);
    }
    if !is_named && !file.allows(found.index.into(), found.count.into(), align) {
        let is_inside = u32::from(found.index) + u32::from(found.count) <= file.numbered.into();
        return Err(if is_inside { "the first register is not aligned" } else { "the register file ends before that" });
    }
    let bits = (i64::from(file.code_of(found.index)) + i64::from(bias)) as u64;
    let context = if count == 0 && found.count != 0 { found.count } else { ANY };
    if valid(bits, if count == 0 { found.count } else { count }) { whole(bits, context) } else { Err(OTHER_KIND) }
}

/// Keeps the first reason that a union's alternatives give.
#[inline(always)]
pub fn first_reason(earlier: Why, later: Why) -> Why {
    if earlier == OTHER_KIND { later } else { earlier }
}
