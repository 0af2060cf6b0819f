//! From an instruction to the Rust expression that builds it.
//!
//! Few programs need it, so every function is `#[inline]`, which leaves its compilation to those that do.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use isa_tables::*;

use crate::declared::Isa;
use crate::decode::inspect;
use crate::operand::{Operand, RegisterRange, Value};

const KEYWORDS: &str = "abstract as async await become box break const continue do dyn else enum extern false final fn \
    for gen if impl in let loop macro match mod move mut override priv pub ref return static struct trait true try type \
    typeof unsafe unsized use virtual where while yield";

#[inline]
fn identifier(name: &str) -> String {
    if KEYWORDS.split(' ').any(|keyword| keyword == name) { format!("r#{name}") } else { name.into() }
}

/// The call of the builder `name`, without `.encoding(…)`.
#[inline]
pub(crate) fn builder_call(isa: &Isa, name: &str, form: Form, bits: u128) -> Option<String> {
    call(isa, &identifier(name), form.shape().frame(), bits, ANY)
}

#[inline]
fn list(isa: &Isa, frame: Frame, bits: u128, context: u8) -> Option<String> {
    Some(frame.arguments().map(|it| field(isa, it, bits, context)).collect::<Option<Vec<String>>>()?.join(", "))
}

#[inline]
fn call(isa: &Isa, name: &str, frame: Frame, bits: u128, context: u8) -> Option<String> {
    let mut text = format!("{name}({})", list(isa, frame, bits, context)?);
    for method in inspect::methods(isa, frame, bits) {
        let value =
            if matches!(method.usage(), Usage::Flag) { String::new() } else { field(isa, method, bits, context)? };
        text = format!("{text}.{}({value})", identifier(method.name()));
    }
    Some(text)
}

#[inline]
fn field(isa: &Isa, field: Field, bits: u128, inherited: u8) -> Option<String> {
    let (text, mut marks) = unmarked(isa, field, bits, inherited)?;
    marks.sort_by_key(|(mark, _)| mark.shift);
    // Numbers have no methods of ours, and a layout may have its own of a mark's name.
    let is_register = inspect::field(isa, field, bits, inherited).unmarked().get::<RegisterRange>().is_some();
    marks.into_iter().try_fold(text, |text, (mark, value)| {
        let argument = match mark.group {
            None if mark.width > 1 => value.to_string(),
            None => String::new(),
            Some(group) => format!("{}::{}", group.name, group.member(value - 1, ANY)?.identifier()),
        };
        let name = identifier(mark.name);
        let comma = if argument.is_empty() { "" } else { ", " };
        Some(if is_register {
            format!("{text}.{name}({argument})")
        } else {
            format!("mark::{name}({text}{comma}{argument})")
        })
    })
}

#[inline]
fn unmarked(isa: &Isa, field: Field, bits: u128, inherited: u8) -> Option<(String, Vec<(&'static Mark, u64)>)> {
    let value = field.get(bits);
    let context = field.context(bits, inherited);
    let (ty, case) = field.ty().resolve(value, context)?;
    let text = match (ty.kind(), case) {
        (Kind::Layout(layout, cases), Some(case)) => match case.usage() {
            CaseUsage::Constructor => call(
                isa,
                &format!("{}::{}", isa.layouts[usize::from(layout)].name, identifier(case.name())),
                case.frame(),
                value.into(),
                context,
            )?,
            CaseUsage::List => format!("({})", list(isa, case.frame(), value.into(), context)?),
            _ => {
                let inner = case.frame().arguments().next()?;
                let mut earlier = cases.iter().take(ty.check()(value, context).case.into());
                if earlier.any(|other| takes_name(other, inner, value)) {
                    return None;
                }
                let (text, mut marks) = unmarked(isa, inner, value.into(), context)?;
                marks.extend(inspect::marks(case.frame(), value.into()));
                return Some((text, marks));
            }
        },
        (Kind::Flag, _) => (value != 0).to_string(),
        _ => {
            let operand = inspect::field(isa, field, bits, inherited);
            // Registers that run past the end of their file decode, but cannot be named.
            let is_outside = |it: RegisterRange| it.is_numbered() && !it.file.allows(it.index(), it.count(), 1);
            leaf(Some(operand).filter(|it| !it.get().is_some_and(is_outside))?)
        }
    };
    Some((text, Vec::new()))
}

/// Whether a case would take the named register that a later one has in `field`, with another count. In Rust the name
/// has none, so it cannot ask for the later case.
#[inline]
fn takes_name(case: Case, field: Field, bits: u64) -> bool {
    let Some(other) = case.frame().arguments().next().filter(|_| case.usage() == CaseUsage::Operand) else {
        return false;
    };
    let (Kind::Register(own, 0), Kind::Register(theirs, 0)) = (field.ty().kind(), other.ty().kind()) else {
        return false;
    };
    let code = field.get(bits.into());
    own.file == theirs.file
        && own.count != theirs.count
        && code >= own.file.numbered.into()
        && !other.ty().check()(code, theirs.count).is_none()
}

#[inline]
fn leaf(operand: Operand) -> String {
    if let Some(range) = operand.get::<RegisterRange>() {
        let RegisterRange { file, index, count, .. } = range;
        return match (file.name_of(index, count), file.macro_name) {
            (Some(name), _) => name.identifier().into(),
            (None, "") => format!("{}::<{count}>::at({index})?", file.name),
            (None, name) if count == 1 => format!("{name}![{index}]"),
            (None, name) => format!("{name}![{index}:{}]", range.index() + range.count() - 1),
        };
    }
    if let Value::Member { group, code, context } = operand.value {
        return format!("{}::{}", group.name, group.member(code.into(), context).map_or("?", Name::identifier));
    }
    match (operand.as_integer(), operand.as_float()) {
        (Some(value), _) if value < i32::MIN.into() => format!("{value}_i64"),
        (Some(value), _) if value > u32::MAX.into() => format!("{value:#x}_u64"),
        (Some(value), _) if value > i32::MAX.into() => format!("{value:#x}_u32"),
        (Some(value), _) if value > 255 => format!("{value:#x}"),
        (_, Some(value)) if value.is_finite() => format!("{value:?}"),
        _ if matches!(operand.value, Value::List { .. }) => operand.to_string().replace("]", "_u8]"),
        _ => operand.to_string(),
    }
}
