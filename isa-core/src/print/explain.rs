//! Drawing a form's bits, field by field.
//!
//! Few programs need it, so every function is `#[inline]`, which leaves its compilation to those that do.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::Write;

use isa_tables::*;

use super::printer::Printer;
use crate::declared::Isa;
use crate::text::Text;

/// A row of the table: the bits, from the value's lowest on, the name, and what to say.
type Row = (Vec<u8>, String, String);

/// Where those bits of a value lie that are `used`.
#[inline]
fn placed(place: Bits, used: u64) -> Vec<u8> {
    bits_of(used.into()).flat_map(|bit| bits_of(place.mask(1 << bit))).collect()
}

#[inline]
fn letter(row: usize) -> char {
    char::from(b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"[row % 52])
}

/// Each 32-bit word, highest bit first, with the letter of each bit's row under it.
#[inline]
fn draw(out: &mut String, rows: &[Row], bits: Option<u128>, len: u8) {
    let total = 8 * usize::from(len);
    for low in (0..total).step_by(32) {
        let span = || (low..total.min(low + 32)).rev();
        let title = format!("{}..{low}", total.min(low + 32) - 1);
        let owners: String =
            span().map(|bit| rows.iter().position(|row| row.0.contains(&(bit as u8))).map_or('.', letter)).collect();
        let _ = match bits {
            Some(bits) => {
                let digits: String = span().map(|bit| if bits >> bit & 1 != 0 { '1' } else { '0' }).collect();
                writeln!(out, "  {title:>7}  {digits}\n           {owners}")
            }
            None => writeln!(out, "  {title:>7}  {owners}"),
        };
    }
    let places: Vec<String> = rows.iter().map(|row| BitList(row.0.iter().copied()).to_string()).collect();
    let widths =
        [places.iter().map(String::len).max().unwrap_or(0), rows.iter().map(|row| row.1.len()).max().unwrap_or(0)];
    out.push('\n');
    for (at, (row, place)) in rows.iter().zip(places).enumerate() {
        let line = format!("  {}  {place:3$}  {:4$}  {}", letter(at), row.1, row.2, widths[0], widths[1]);
        let _ = writeln!(out, "{}", line.trim_end());
    }
}

#[inline]
fn fixed_rows(form: Form) -> Vec<Row> {
    let opcode = form.shape().opcode().mask(u64::MAX);
    let fixed = form
        .shape()
        .frame()
        .own_fields()
        .fold(form.shape().frame().fixed() & !opcode, |mask, field| mask & !field.mask());
    let rows: [Row; 2] = [
        (
            placed(form.shape().opcode(), u64::MAX),
            "opcode".into(),
            format!("{:#x}", form.shape().opcode().get(form.value())),
        ),
        (bits_of(fixed).collect(), "fixed".into(), "the format's mark, and reserved bits".into()),
    ];
    rows.into_iter().filter(|row| !row.0.is_empty()).collect()
}

/// `outer` maps the frame's bits to the instruction's.
#[inline]
fn value_rows(
    isa: &'static Isa,
    frame: Frame,
    (bits, inherited): (u128, u8),
    path: &str,
    outer: &dyn Fn(Vec<u8>) -> Vec<u8>,
    rows: &mut Vec<Row>,
) {
    for field in frame.own_fields() {
        let value = field.get(bits);
        let context = field.context(bits, inherited);
        let name = format!("{path}{}", field.name());
        let used = field.ty().check()(value, context).used;
        let place = |bits: Vec<u8>| outer(bits.into_iter().flat_map(|bit| placed(field.bits(), 1 << bit)).collect());
        let mut text = Text::new();
        text.exact = true;
        Printer::new(isa, 0, None, &mut text).value(field.ty(), value, context, Style::default());
        let meaning = match field.ty().kind() {
            Kind::Modifier(group) if text.as_str().is_empty() => {
                group.member(value, context).map_or("", Name::identifier)
            }
            _ => text.as_str().trim(),
        };
        rows.push((outer(placed(field.bits(), used)), name.clone(), format!("{:<#8x}  {meaning}", value & used)));
        let case = field.ty().resolve(value, context).and_then(|found| found.1);
        if let Some(case) = case.filter(|case| case.usage() == CaseUsage::Constructor) {
            value_rows(isa, case.frame(), (value.into(), context), &format!("{name}."), &place, rows);
        }
    }
}

#[inline]
pub(crate) fn instruction(isa: &'static Isa, index: u16, encoding: &str, bits: u128, len: u8) -> String {
    let form = isa.form(index);
    let mut rows = fixed_rows(form);
    value_rows(isa, form.shape().frame(), (bits, ANY), "", &|bits| bits, &mut rows);
    let mut text = Text::new();
    Printer::new(isa, 0, None, &mut text).instruction(index, bits);
    let mut out = format!("{}\n{encoding}, {len} bytes\n\n", text.as_str());
    draw(&mut out, &rows, Some(bits), len);
    if let Some(broken) = form.shape().frame().broken_rule(bits) {
        let _ = writeln!(out, "\nIt breaks a rule: {broken}");
    }
    out
}

#[inline]
fn template(steps: List<Step>, mnemonic: &str) -> String {
    let step = |step: Step| match step {
        Step::Text(text) => text.as_str().into(),
        Step::Mnemonic => mnemonic.into(),
        Step::Field(field, _) => format!("{{{}}}", field.name()),
        Step::Optional(group) | Step::Flag(group) => format!("[{}]", template(group.steps(), mnemonic)),
        Step::Usual(stretch) => template(stretch.steps(), mnemonic),
        Step::Assume(_) => String::new(),
        Step::Choice(alternatives) => {
            let printed = alternatives.iter().filter(|it| it.mode().is_displayed());
            match &printed.map(|it| template(it.steps(), mnemonic)).collect::<Vec<String>>()[..] {
                [only] => only.clone(),
                [one, other] if other.is_empty() => format!("[{one}]"),
                all => format!("({})", all.join(" | ")),
            }
        }
        Step::Bracketed(list) => {
            let items: Vec<String> = list.items().iter().map(|item| template(item.steps(), mnemonic)).collect();
            format!("[{}{}{}]", list.open().as_str(), items.join(list.separator().as_str()), list.close().as_str())
        }
        Step::AnyOrder(items) => items.iter().map(|item| template(item.steps(), mnemonic)).collect(),
        Step::Glued(steps) => template(steps, mnemonic),
    };
    steps.iter().map(step).collect()
}

#[inline]
fn claimed(field: Field) -> Vec<u8> {
    placed(field.bits(), u64::MAX).into_iter().filter(|bit| field.mask() >> bit & 1 != 0).collect()
}

#[inline]
fn describe(field: Field) -> String {
    let Kind::Modifier(group) = field.ty().kind() else { return field.expected().into() };
    let is_valid = |member: &Name| !field.ty().check()(member.code().into(), member.context()).is_none();
    let member = |it: Name| format!("{} {}", it.code(), if it.is_empty() { "(nothing)" } else { it.spelling().trim() });
    format!("{}: {}", group.name, group.members.iter().filter(is_valid).map(member).collect::<Vec<String>>().join(", "))
}

#[inline]
pub(crate) fn mnemonic(isa: &'static Isa, word: &str, encoding: &dyn Fn(u16) -> &'static str) -> Option<String> {
    let mut out = String::new();
    for form in isa.forms_of(word.as_bytes())?.iter().map(|index| isa.form(index)) {
        let mut rows = fixed_rows(form);
        rows.extend(
            form.shape().frame().own_fields().map(|field| (claimed(field), field.name().into(), describe(field))),
        );
        let syntax = template(form.shape().template(), form.mnemonic().as_str());
        let gap = if out.is_empty() { "" } else { "\n" };
        let _ = writeln!(out, "{gap}{syntax}\n{}, {} bytes\n", encoding(form.shape().encoding()), form.shape().size());
        draw(&mut out, &rows, None, form.shape().size());
    }
    Some(out)
}
