//! Drawing a form's bits, field by field.
//!
//! Few programs need it, so every function is `#[inline]`, which leaves its compilation to those that do.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::Write;

use super::inspect::{own_fields, resolve};
use super::print::Printer;
use crate::Text;
use crate::tables::*;

/// Half-open ranges, as the declarations write them.
#[inline]
fn ranges(mut mask: u128) -> String {
    let mut parts: Vec<String> = Vec::new();
    while mask != 0 {
        let low: u32 = mask.trailing_zeros();
        let width: u32 = (mask >> low).trailing_ones();
        parts.push(if width == 1 { format!("{low}") } else { format!("{low}..{}", low + width) });
        mask &= !(u128::MAX >> (128 - width) << low);
    }
    parts.join(" ")
}

/// A row of the table: the bits, the name, and what to say.
type Row = (u128, String, String);

#[inline]
fn letter(row: usize) -> char {
    char::from(b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"[row % 52])
}

/// Each 32-bit word, highest bit first, with the letter of each bit's row under it.
#[inline]
fn draw(out: &mut String, rows: &[Row], bits: Option<u128>, len: u8) {
    let total: usize = 8 * usize::from(len);
    for low in (0..total).step_by(32) {
        let span = || (low..total.min(low + 32)).rev();
        let title: String = format!("{}..{low}", total.min(low + 32) - 1);
        let owners: String =
            span().map(|bit| rows.iter().position(|row| row.0 >> bit & 1 != 0).map_or('.', letter)).collect();
        let _ = match bits {
            Some(bits) => {
                let digits: String = span().map(|bit| if bits >> bit & 1 != 0 { '1' } else { '0' }).collect();
                writeln!(out, "  {title:>7}  {digits}\n           {owners}")
            }
            None => writeln!(out, "  {title:>7}  {owners}"),
        };
    }
    let places: Vec<String> = rows.iter().map(|row| ranges(row.0)).collect();
    let widths: [usize; 2] =
        [places.iter().map(String::len).max().unwrap_or(0), rows.iter().map(|row| row.1.len()).max().unwrap_or(0)];
    out.push('\n');
    for (at, (row, place)) in rows.iter().zip(places).enumerate() {
        let line: String = format!("  {}  {place:3$}  {:4$}  {}", letter(at), row.1, row.2, widths[0], widths[1]);
        let _ = writeln!(out, "{}", line.trim_end());
    }
}

#[inline]
fn fixed_rows(form: Form) -> Vec<Row> {
    let opcode: u128 = scatter(form.shape().opcode(), u64::MAX);
    let fixed: u128 = own_fields(form.shape().frame())
        .fold(form.shape().frame().fixed() & !opcode, |mask, field| mask & !field.mask());
    let rows: [Row; 2] = [
        (opcode, "opcode".into(), format!("{:#x}", gather(form.shape().opcode(), form.value()))),
        (fixed, "fixed".into(), "the format's mark, and reserved bits".into()),
    ];
    rows.into_iter().filter(|row| row.0 != 0).collect()
}

/// `outer` maps the frame's bits to the instruction's.
#[inline]
fn value_rows(
    isa: &'static Isa,
    frame: Frame,
    (bits, inherited): (u128, u8),
    path: &str,
    outer: &dyn Fn(u128) -> u128,
    rows: &mut Vec<Row>,
) {
    for field in own_fields(frame) {
        let (value, context): (u64, u8) = (field.get(bits), field.context(bits, inherited));
        let name: String = format!("{path}{}", field.name());
        let used: u64 = field.ty().check()(value, context).used;
        let place = |mask: u128| outer(field.bits().mask(mask as u64));
        let mut text: Text = Text::new();
        text.exact = true;
        Printer::new(isa, 0, None, &mut text).value(field.ty(), value, context, Style::default());
        let meaning: &str = match field.ty().kind() {
            Kind::Modifier(group) if text.as_str().is_empty() => {
                group.member(value, context).map_or("", Name::identifier)
            }
            _ => text.as_str().trim(),
        };
        rows.push((place(used.into()), name.clone(), format!("{:<#8x}  {meaning}", value & used)));
        let case: Option<Case> = resolve(field.ty(), value, context).and_then(|found| found.1);
        if let Some(case) = case.filter(|case| case.usage() == CaseUsage::Constructor) {
            value_rows(isa, case.frame(), (value.into(), context), &format!("{name}."), &place, rows);
        }
    }
}

#[inline]
pub(crate) fn instruction(isa: &'static Isa, index: u16, encoding: &str, bits: u128, len: u8) -> String {
    let form: Form = isa.form(index);
    let mut rows: Vec<Row> = fixed_rows(form);
    value_rows(isa, form.shape().frame(), (bits, ANY), "", &|mask: u128| mask, &mut rows);
    let mut text: Text = Text::new();
    Printer::new(isa, 0, None, &mut text).instruction(index, bits);
    let mut out: String = format!("{}\n{encoding}, {len} bytes\n\n", text.as_str());
    draw(&mut out, &rows, Some(bits), len);
    if let Some(broken) = form.shape().frame().rules().and_then(|rules| rules(bits)) {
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
        Step::Choice(alternatives) => {
            let printed = alternatives.iter().filter(|it| !matches!(it.mode(), Mode::Input | Mode::Listed));
            match &printed.map(|it| template(it.steps(), mnemonic)).collect::<Vec<String>>()[..] {
                [only] => only.clone(),
                [one, other] if other.is_empty() => format!("[{one}]"),
                all => format!("({})", all.join(" | ")),
            }
        }
        Step::Bracketed(list) => {
            let items: Vec<String> = list.items().iter().map(|item| template(item, mnemonic)).collect();
            format!("[{}{}{}]", list.open().as_str(), items.join(list.separator().as_str()), list.close().as_str())
        }
        Step::AnyOrder(items) => items.iter().map(|item| template(item, mnemonic)).collect(),
        Step::Glued(steps) => template(steps, mnemonic),
    };
    steps.iter().map(step).collect()
}

#[inline]
fn describe(field: Field) -> String {
    let Kind::Modifier(group) = field.ty().kind() else { return field.expected().into() };
    let is_valid = |member: &Name| !field.ty().check()(member.code().into(), member.given()).is_none();
    let member = |it: Name| format!("{} {}", it.code(), if it.len() == 0 { "(nothing)" } else { it.spelling().trim() });
    format!("{}: {}", group.name, group.members.iter().filter(is_valid).map(member).collect::<Vec<String>>().join(", "))
}

#[inline]
pub(crate) fn mnemonic(isa: &'static Isa, word: &str, encoding: &dyn Fn(u16) -> &'static str) -> Option<String> {
    let mut out: String = String::new();
    for form in isa.forms_of(word.as_bytes())?.map(|index| isa.form(index)) {
        let mut rows: Vec<Row> = fixed_rows(form);
        rows.extend(own_fields(form.shape().frame()).map(|field| (field.mask(), field.name().into(), describe(field))));
        let syntax: String =
            form.shape().template().iter().map(|steps| template(steps, form.mnemonic().as_str())).collect();
        let gap: &str = if out.is_empty() { "" } else { "\n" };
        let _ = writeln!(out, "{gap}{syntax}\n{}, {} bytes\n", encoding(form.shape().encoding()), form.shape().size());
        draw(&mut out, &rows, None, form.shape().size());
    }
    Some(out)
}
