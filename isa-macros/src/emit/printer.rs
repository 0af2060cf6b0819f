//! A template as a function that prints it. It finds the types of its fields in the frame's table, so all
//! instructions of a format share it.
//!
//! ```text
//! fn print(r, f, b, g, t) -> u128 { r.mnemonic(); r.push(" "); s |= r.field(f[0], (b >> 6) as u64 & 0x7f, g, t); … }
//! ```
//!
//! `b` is the word, `g` the context and `t` the style from outside. `s` collects the bits that the text shows, and `u`
//! those of printed fields, for which the frame's default no longer counts.

use super::{Emitter, join};
use crate::ast::{Mode, Style};
use crate::model::{Alternative, Field, Frame, Kind, Sign, Step, Usage};

struct Writer<'w, 'a> {
    emitter: &'w mut Emitter<'a>,
    frame: &'w Frame,
    /// How many of the frame's fields the code needs.
    needed: usize,
}

fn style(own: Style) -> String {
    if (own.0, own.1) == (0, 0) { "t".into() } else { format!("p::Style({}, {})", own.0, own.1) }
}

fn has_value(it: &Alternative) -> String {
    format!("b & {:#x} == {:#x}", it.mask, it.value)
}

impl Writer<'_, '_> {
    fn table(&mut self, field: &Field) -> String {
        match self.frame.fields.iter().position(|it| it.name == field.name && it.place == field.place) {
            Some(at) => {
                self.needed = self.needed.max(at + 1);
                format!("f[{at}]")
            }
            None => format!("&{}", self.emitter.field_table(field, false)),
        }
    }

    fn print(&mut self, steps: &[Step]) -> String {
        join(steps, "", |step| match step {
            Step::Text(text) => format!("r.push({text:?});"),
            Step::Mnemonic => "r.mnemonic();".into(),
            Step::Field(field, own) => self.print_field(field, style(*own)),
            Step::Optional(it) => format!("if !({}) {{ {} }}", has_value(it), self.print(&it.steps)),
            Step::Flag(it) => self.print_alternative(it),
            Step::Choice(all) => {
                let printed = all.iter().filter(|it| it.mode != Mode::Input);
                join(printed, "", |it| self.print_alternative(it) + " else ") + "{ r.lose(); }"
            }
            Step::AnyOrder(items) => join(items, "", |item| self.print(item)),
            Step::List([open, separator, close], items) => {
                let each = |item: &Vec<Step>| {
                    let wanted: String = match &item[..] {
                        [Step::Optional(it)] => format!("!({})", has_value(it)),
                        [Step::Flag(it)] => has_value(it),
                        _ => "true".into(),
                    };
                    let body: String = self.print(item);
                    format!(
                        "if {wanted} {{ let i = r.open_item(l, {open:?}, {separator:?}); {body} r.close_item(i); }}"
                    )
                };
                format!(
                    "{{ let l = r.position(); {} if r.position() > l {{ r.push({close:?}); }} }}",
                    join(items, "", each)
                )
            }
            Step::Glued(steps) => self.print(steps),
        })
    }

    fn print_alternative(&mut self, it: &Alternative) -> String {
        let exact: &str = if it.mode == Mode::Exact { "&& r.is_exact()" } else { "" };
        let (when, body): (&str, String) = (it.when.as_deref().unwrap_or("true"), self.print(&it.steps));
        format!("if {} {exact} && {when} {{ s |= {:#x}; {body} }}", has_value(it), it.mask)
    }

    fn print_field(&mut self, field: &Field, style: String) -> String {
        let (table, value, mask): (String, String, u128) = (self.table(field), field.place.code(), field.place.mask);
        let context: String = field.given.as_ref().map_or("g".into(), |_| format!("{table}.context(b, g)"));
        match (&field.usage, &field.ty.kind) {
            (Usage::View, _) => format!("s |= r.view({table}, {value}, {context}, {style});"),
            (_, Kind::Integer { sign: Sign::Unsigned, bias: 0, .. }) => {
                format!("r.unsigned({value}, {style}); s |= {mask:#x};")
            }
            (_, Kind::Modifier { .. }) => format!("r.member({table}, {value}, {context}); s |= {mask:#x};"),
            (_, Kind::Layout { .. }) => format!("s |= r.layout({table}, {value}, {context}, {style}); u |= {mask:#x};"),
            _ => format!("s |= r.field({table}, {value}, {context}, {style}); u |= {mask:#x};"),
        }
    }
}

impl Emitter<'_> {
    pub(super) fn printer(&mut self, frame: &Frame) -> String {
        let mut writer: Writer<'_, '_> = Writer { emitter: self, frame, needed: 0 };
        let body: String = writer.print(&frame.steps);
        let (needed, Frame { fixed, default, .. }): (usize, &Frame) = (writer.needed, frame);
        let function: String = format!(
            "(r: &mut p::Printer<'_>, f: &[&p::Field], b: u128, g: u8, t: p::Style) -> u128 {{
                let Some(f) = f.first_chunk::<{needed}>() else {{ return 0 }};
                let (mut s, mut u): (u128, u128) = ({fixed:#x}, 0); {body} s | !(u | b ^ {default:#x})
            }}"
        );
        self.item("fn", "__f", function)
    }
}
