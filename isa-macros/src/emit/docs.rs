//! The rustdoc of builders: each form's syntax, bit layout and modifiers.

use std::fmt::Write;

use super::{Emitter, join};
use crate::ast::Mode;
use crate::model::{Form, Shape, Step, Usage, ranges};

pub fn template(steps: &[Step], mnemonic: &str) -> String {
    join(steps, "", |step| match step {
        Step::Text(text) => text.clone(),
        Step::Mnemonic => mnemonic.into(),
        Step::Field(field, _) => format!("{{{}}}", field.name),
        Step::Optional(it) | Step::Flag(it) => format!("[{}]", template(&it.steps, mnemonic)),
        Step::Choice(all) => match &all
            .iter()
            .filter(|it| !matches!(it.mode, Mode::Input | Mode::Listed))
            .map(|it| template(&it.steps, mnemonic))
            .collect::<Vec<String>>()[..]
        {
            [only] => only.clone(),
            [one, other] if other.is_empty() => format!("[{one}]"),
            all => format!("({})", all.join(" | ")),
        },
        Step::List([open, separator, close], items) => {
            format!("[{open}{}{close}]", join(items, separator, |item| template(item, mnemonic)))
        }
        Step::AnyOrder(items) => join(items, "", |item| template(item, mnemonic)),
        Step::Glued(steps) => template(steps, mnemonic),
    })
}

/// The mnemonic is a NUL.
fn shape_doc(shape: &Shape) -> String {
    let mut text: String =
        format!("```text\n{}\n```\n\n| Bits | Field | It |\n|---|---|---|\n", template(&shape.frame.steps, "\0"));
    let bits = |mask: u128| ranges(mask).replace(" |", ",");
    let _ = writeln!(text, "| {} | opcode | |", bits(shape.frame.opcode.mask));
    for field in shape.frame.own_fields() {
        let (name, note): (String, &str) = match field.usage {
            Usage::Required(_) => (format!(".{}()", field.name), ", and must be given"),
            Usage::Optional => (format!(".{}()", field.name), ""),
            Usage::Fixed => (field.name.clone(), ", and is fixed"),
            _ => (field.name.clone(), ""),
        };
        let expected: String = field.ty.expected().replace('|', "\\|");
        let escaped: String = join(expected.split('`').enumerate(), "`", |(at, part)| {
            if at % 2 == 0 { part.replace('[', "\\[").replace('<', "\\<") } else { part.into() }
        });
        let _ = writeln!(text, "| {} | `{name}` | {escaped}{note} |", bits(field.place.mask));
    }
    text
}

impl Emitter<'_> {
    pub(super) fn builder_doc(&mut self, forms: &[(usize, usize, &Form)]) -> String {
        let first: &Form = forms[0].2;
        let mut text: String = if first.doc.is_empty() { format!("`{}`\n", first.builder) } else { first.doc.clone() };
        let mut sections: Vec<(String, Vec<String>)> = Vec::new();
        for &(target, _, form) in forms {
            let body: String =
                self.remember("doc", form.shape.id, |_| shape_doc(&form.shape)).replace('\0', &form.mnemonic);
            let section: String = format!("{}, opcode {:#x}\n\n\0{body}", form.shape.encoding, form.opcode);
            let name: String = format!("[`{}`]", self.declarations.targets[target].name);
            match sections.iter_mut().find(|it| it.0 == section) {
                Some((_, targets)) => targets.push(name),
                None => sections.push((section, vec![name])),
            }
        }
        for (section, targets) in sections {
            let on: String = if self.declarations.targets.len() > 1 {
                format!("On {}.\n\n", targets.join(", "))
            } else {
                String::new()
            };
            let _ = write!(text, "\n# {}", section.replace('\0', &on));
        }
        text
    }
}
