//! From an instruction to the Rust expression that builds it.
//!
//! Few programs need it, so every function is `#[inline]`, which leaves its compilation to those that do.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::encode::{Setting, build};
use super::inspect::{self, arguments};
use crate::draft::Encoded;
use crate::tables::*;
use crate::{Operand, RegisterRange};

const KEYWORDS: &str = "abstract as async await become box break const continue do dyn else enum extern false final fn \
    for gen if impl in let loop macro match mod move mut override priv pub ref return static struct trait true try type \
    typeof unsafe unsized use virtual where while yield";

#[inline]
fn identifier(name: &str) -> String {
    if KEYWORDS.split(' ').any(|keyword| keyword == name) { format!("r#{name}") } else { name.into() }
}

/// The fields that need a method call.
#[inline]
fn methods(frame: Frame, bits: u128) -> impl Iterator<Item = Field> {
    frame.fields().iter().filter(move |field| match field.usage() {
        Usage::Required => true,
        Usage::Optional | Usage::Flag => {
            if let Some(count) = inspect::counted(frame, *field, bits) {
                return count != field.get(bits);
            }
            let used: u64 = field.check(bits, ANY).used;
            (bits ^ frame.default()) & field.bits().mask(used) != 0
        }
        _ => false,
    })
}

/// `names` are the builder's and the encoding's.
#[inline]
pub(crate) fn expression(
    encoders: Encoders,
    isa: &'static Isa,
    form: Form,
    bits: u128,
    names: [&str; 2],
    same: &dyn Fn(&Encoded) -> bool,
) -> Option<String> {
    let frame: Frame = form.shape().frame();
    let operands: Vec<Operand> = arguments(frame).map(|field| inspect::field(field, bits, ANY)).collect();
    let settings: Vec<Setting> =
        methods(frame, bits).map(|it| (it.id(), it.name(), inspect::field(it, bits, ANY))).collect();
    let works = |encoding: &Option<u16>| {
        build(encoders, isa, form.opcode(), &operands, &settings, *encoding).is_ok_and(|it| same(&it))
    };
    let forced: Option<u16> = [None, Some(form.shape().encoding())].into_iter().find(works)?;
    let text: String = call(&identifier(names[0]), frame, bits, ANY)?;
    Some(if forced.is_some() { format!("{text}.encoding(Encoding::{})", names[1]) } else { text })
}

#[inline]
fn list(frame: Frame, bits: u128, context: u8) -> Option<String> {
    Some(arguments(frame).map(|it| field(it, bits, context)).collect::<Option<Vec<String>>>()?.join(", "))
}

#[inline]
fn call(name: &str, frame: Frame, bits: u128, context: u8) -> Option<String> {
    let mut text: String = format!("{name}({})", list(frame, bits, context)?);
    for method in methods(frame, bits) {
        let value: String =
            if matches!(method.usage(), Usage::Flag) { String::new() } else { field(method, bits, context)? };
        text = format!("{text}.{}({value})", identifier(method.name()));
    }
    Some(text)
}

#[inline]
fn field(field: Field, bits: u128, inherited: u8) -> Option<String> {
    let (text, mut marks): (String, Vec<(&Mark, u64)>) = unmarked(field, bits, inherited)?;
    marks.sort_by_key(|(mark, _)| mark.shift);
    // Numbers have no methods of ours, and a layout may have its own of a mark's name.
    let is_register: bool = inspect::field(field, bits, inherited).unmarked().get::<RegisterRange>().is_some();
    marks.into_iter().try_fold(text, |text, (mark, value)| {
        let argument: String = match mark.group {
            None if mark.width > 1 => value.to_string(),
            None => String::new(),
            Some(group) => format!("{}::{}", group.name, group.member(value - 1, ANY)?.identifier()),
        };
        let (name, comma): (String, &str) = (identifier(mark.name), if argument.is_empty() { "" } else { ", " });
        Some(if is_register {
            format!("{text}.{name}({argument})")
        } else {
            format!("mark::{name}({text}{comma}{argument})")
        })
    })
}

#[inline]
fn unmarked(field: Field, bits: u128, inherited: u8) -> Option<(String, Vec<(&'static Mark, u64)>)> {
    let (value, context): (u64, u8) = (field.get(bits), field.context(bits, inherited));
    let (ty, case) = inspect::resolve(field.ty(), value, context)?;
    let text: String = match (ty.kind(), case) {
        (Kind::Layout(group, _), Some(case)) => match case.usage() {
            CaseUsage::Constructor => {
                call(&format!("{}::{}", group.name, identifier(case.name())), case.frame(), value.into(), context)?
            }
            CaseUsage::List => format!("({})", list(case.frame(), value.into(), context)?),
            _ => {
                let (text, mut marks) = unmarked(arguments(case.frame()).next()?, value.into(), context)?;
                marks.extend(inspect::marks(case.frame(), value.into()));
                return Some((text, marks));
            }
        },
        (Kind::Flag, _) => (value != 0).to_string(),
        _ => leaf(inspect::field(field, bits, inherited)),
    };
    Some((text, Vec::new()))
}

#[inline]
fn leaf(operand: Operand) -> String {
    if let Some(range) = operand.get::<RegisterRange>() {
        let RegisterRange { file, index, count } = range;
        return match (file.name_of(index, count), file.macro_name) {
            (Some(name), _) => name.identifier().into(),
            (None, "") => format!("{}::<{count}>::at({index})?", file.name),
            (None, name) if count == 1 => format!("{name}![{index}]"),
            (None, name) => format!("{name}![{index}:{}]", range.index() + range.count() - 1),
        };
    }
    match (operand.as_integer(), operand.as_float()) {
        (Some(value), _) if value < i32::MIN.into() => format!("{value}_i64"),
        (Some(value), _) if value > u32::MAX.into() => format!("{value:#x}_u64"),
        (Some(value), _) if value > i32::MAX.into() => format!("{value:#x}_u32"),
        (Some(value), _) if value > 255 => format!("{value:#x}"),
        (_, Some(value)) if value.is_finite() => format!("{value:?}"),
        _ if matches!(operand.value, crate::operand::Value::List { .. }) => operand.to_string().replace("]", "_u8]"),
        _ => operand.to_string(),
    }
}
