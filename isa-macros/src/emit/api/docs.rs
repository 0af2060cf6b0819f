//! The rustdoc of builders: each form's syntax, bit layout and modifiers.

use std::collections::HashMap;
use std::fmt::Write;

use crate::ast::Declarations;
use crate::emit::bulk::Encoding;
use crate::emit::join;
use crate::model::{Shape, Step, Usage};

/// The stretches of a template between which the mnemonic stands.
pub fn template(steps: &[Step]) -> Vec<String> {
    let mut stretches = vec![String::new()];
    write_steps(steps, &mut stretches);
    stretches
}

fn push(text: &str, stretches: &mut [String]) {
    stretches.last_mut().into_iter().for_each(|last| last.push_str(text));
}

fn write_group<'s>(
    [open, between, close]: [&str; 3],
    items: impl IntoIterator<Item = &'s Vec<Step>>,
    out: &mut Vec<String>,
) {
    push(open, out);
    for (at, item) in items.into_iter().enumerate() {
        push(if at == 0 { "" } else { between }, out);
        write_steps(item, out);
    }
    push(close, out);
}

fn write_steps(steps: &[Step], out: &mut Vec<String>) {
    for step in steps {
        match step {
            Step::Text(text) => push(text, out),
            Step::Mnemonic => out.push(String::new()),
            Step::Field(field, _) => push(&format!("{{{}}}", field.name), out),
            Step::Optional(it) | Step::Flag(it) => write_group(["[", "", "]"], [&it.steps], out),
            Step::Choice(all) => {
                match Vec::from_iter(all.iter().filter(|it| it.mode.is_displayed()).map(|it| &it.steps))[..] {
                    [only] => write_steps(only, out),
                    [one, other] if other.is_empty() => write_group(["[", "", "]"], [one], out),
                    ref all => write_group(["(", " | ", ")"], all.iter().copied(), out),
                }
            }
            Step::List([open, separator, close], items) => {
                write_group([&format!("[{open}"), separator, &format!("{close}]")], items, out)
            }
            Step::AnyOrder(items) => write_group([""; 3], items, out),
            Step::Glued(steps) => write_steps(steps, out),
        }
    }
}

/// The table of a shape's fields.
fn fields(shape: &Shape) -> String {
    let mut text = format!("| Bits | Field | It |\n|---|---|---|\n| {} | opcode | |\n", shape.frame.opcode.listed());
    for field in shape.frame.own_fields() {
        let name = if field.is_method() { format!(".{}()", field.name) } else { field.name.clone() };
        let note = match field.usage {
            Usage::Required(_) => ", and must be given",
            Usage::Fixed => ", and is fixed",
            _ => "",
        };
        let expected = if field.is_flag() { "is a flag".into() } else { field.ty.expected().replace('|', "\\|") };
        let escaped = join(expected.split('`').enumerate(), "`", |(at, part)| {
            if at % 2 == 0 { part.replace('[', "\\[").replace('<', "\\<") } else { part.into() }
        });
        let _ = writeln!(text, "| {} | `{name}` | {escaped}{note} |", field.place.listed());
    }
    text
}

pub struct Docs {
    targets: Vec<String>,
    /// Each shape's template and table, by its id.
    shapes: HashMap<usize, (Vec<String>, String)>,
}

impl Docs {
    pub fn new(declarations: &Declarations) -> Self {
        Self {
            targets: declarations.targets.iter().map(|it| format!("[`{}`]", it.name)).collect(),
            shapes: HashMap::new(),
        }
    }

    pub fn builder(&mut self, encodings: &[Encoding<'_>]) -> String {
        let first = encodings[0].form;
        let mut text = if first.doc.is_empty() { format!("`{}`\n", first.builder) } else { first.doc.clone() };
        let mut sections = Vec::<([String; 2], Vec<&str>)>::new();
        for &Encoding { target, form, .. } in encodings {
            let shape = &form.shape;
            let (syntax, table) =
                self.shapes.entry(shape.id).or_insert_with(|| (template(&shape.frame.steps), fields(shape)));
            let title = format!("{}, opcode {:#x}", shape.encoding, form.opcode);
            let section = [title, format!("```text\n{}\n```\n\n{table}", syntax.join(&form.mnemonic))];
            match sections.iter_mut().find(|it| it.0 == section) {
                Some((_, targets)) => targets.push(&self.targets[target]),
                None => sections.push((section, vec![&self.targets[target]])),
            }
        }
        for ([title, body], targets) in sections {
            let on = if self.targets.len() > 1 { format!("On {}.\n\n", targets.join(", ")) } else { String::new() };
            let _ = write!(text, "\n# {title}\n\n{on}{body}");
        }
        text
    }
}
