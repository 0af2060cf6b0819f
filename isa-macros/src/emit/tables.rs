//! The statics that printing, parsing and inspection walk.

use super::{Emitter, is_flag, join};
use crate::ast::Mode;
use crate::model::{Alternative, Case, CaseUsage, Field, Frame, Kind, Shape, Sign, Step, Ty, Usage};

fn option(value: Option<String>) -> String {
    value.map_or("None".into(), |value| format!("Some({value})"))
}

/// The characters that text can start with, and whether it can be empty.
#[derive(Clone, Copy)]
struct Starts(u128, bool);

impl Starts {
    const NOTHING: Self = Self(0, false);
    const ANYTHING: Self = Self(u128::MAX, false);

    fn or(self, other: Self) -> Self {
        Self(self.0 | other.0, self.1 || other.1)
    }

    fn text(text: &str) -> Self {
        match text.trim_start().bytes().next() {
            // Where commas are optional, a blank and a comma can stand for each other.
            Some(b',') => Self::ANYTHING,
            Some(first) => {
                Self(1 << (first.to_ascii_lowercase() & 127) | u128::from(text.starts_with(' ')) << b',', false)
            }
            None => Self(1 << b',', true),
        }
    }

    fn one_of(characters: &str) -> Self {
        Self(characters.bytes().fold(0, |set, byte| set | 1 << byte), false)
    }

    fn ty(ty: &Ty) -> Self {
        let texts = |all: Self, text: &String| all.or(Self::text(text));
        match &ty.kind {
            Kind::Flag | Kind::Integer { .. } => Self::one_of("0123456789abcdef+-~!("),
            Kind::List { .. } => Self::one_of("["),
            Kind::Modifier { group, .. } => {
                group.members.iter().flat_map(|member| &member.spellings).fold(Self::NOTHING, texts)
            }
            Kind::Register { file, .. } => {
                let numbered: Self = match (file.numbered, &*file.prefix) {
                    (0, _) => Self::NOTHING,
                    (_, "") => Self::one_of("0123456789"),
                    (_, prefix) => Self::text(prefix),
                };
                let listed: Self = file
                    .range
                    .as_ref()
                    .map_or(numbered, |range| numbered.or(Self::one_of("[")).or(Self::text(&range[0])));
                file.names.iter().flat_map(|name| &name.spellings).fold(listed, texts)
            }
            Kind::Union(alternatives) => alternatives.iter().map(Self::ty).fold(Self::NOTHING, Self::or),
            Kind::Input(inner) => Self::ty(inner),
            Kind::Layout { cases, .. } => {
                cases.iter().map(|case| Self::steps(&case.frame.steps)).fold(Self::NOTHING, Self::or)
            }
            Kind::Offset { .. } | Kind::Custom { .. } => Self::ANYTHING,
        }
    }

    fn steps(steps: &[Step]) -> Self {
        let mut set: u128 = 0;
        for step in steps {
            let next: Self = match step {
                Step::Text(text) => Self::text(text),
                Step::Mnemonic => Self::ANYTHING,
                Step::Field(field, _) => Self::ty(&field.ty),
                Step::Optional(it) | Step::Flag(it) => Self(Self::steps(&it.steps).0, true),
                Step::Choice(all) => all.iter().map(|it| Self::steps(&it.steps)).fold(Self::NOTHING, Self::or),
                Step::AnyOrder(items) => items.iter().map(|item| Self::steps(item)).fold(Self::NOTHING, Self::or),
                Step::List([open, ..], _) => Self(Self::text(open).0, true),
                Step::Glued(steps) => Self::steps(steps),
            };
            set |= next.0;
            if !next.1 {
                return Self(set, false);
            }
        }
        Self(set, true)
    }

    fn code(self) -> String {
        let set: u128 = if self.1 { u128::MAX } else { self.0 | (self.0 >> b'a' & ((1 << 26) - 1)) << b'A' };
        format!("[{:#x}, {:#x}]", set as u64, (set >> 64) as u64)
    }
}

impl Emitter<'_> {
    fn type_table(&mut self, ty: &Ty) -> String {
        self.remember("type", ty.id, |this| {
            let kind: String = match &ty.kind {
                Kind::Flag => "Flag".into(),
                Kind::Integer { width, sign, bias, .. } => {
                    format!("Integer {{ width: {width}, signed: {}, bias: {bias} }}", *sign == Sign::Signed)
                }
                Kind::List { width, len } => format!("List {{ width: {width}, len: {len} }}"),
                Kind::Offset { width, unit, origin } => {
                    format!("Offset(p::Offset {{ width: {width}, unit: {unit}, origin: {origin} }})")
                }
                Kind::Modifier { group, .. } => format!("Modifier({})", this.group(group)),
                Kind::Register { file, count, bias, align, .. } => {
                    format!("Register {{ file: {}, count: {count}, bias: {bias}, align: {align} }}", this.file(file))
                }
                Kind::Union(alternatives) => {
                    format!("Union(&[{}])", join(alternatives, ",", |inner| format!("&{}", this.type_table(inner))))
                }
                Kind::Input(inner) => return this.type_table(inner),
                Kind::Layout { id, name, cases, .. } => {
                    format!(
                        "Layout({}, &[{}])",
                        this.identity(*id, name),
                        join(cases, ",", |case| format!("&{}", this.case_table(case)))
                    )
                }
                Kind::Custom { path, .. } => format!("Custom(&p::CustomType::of::<{path}>())"),
            };
            let is_leaf: bool =
                !matches!(ty.kind, Kind::Union(_) | Kind::Layout { .. } | Kind::Custom { .. } | Kind::List { .. });
            let (check, encode, starts): (String, String, String) =
                (this.checker(ty), option(is_leaf.then(|| this.encoder(ty))), Starts::ty(ty).code());
            this.table(
                "p::Type",
                format!("p::Type {{ check: {check}, encode: {encode}, kind: p::Kind::{kind}, starts: {starts} }}"),
            )
        })
    }

    fn case_table(&mut self, case: &Case) -> String {
        let usage: String = match &case.usage {
            CaseUsage::Constructor(name, number) => format!("Constructor({name:?}, {number})"),
            CaseUsage::Operand => "Operand".into(),
            CaseUsage::List => "List".into(),
            CaseUsage::Input => "Input".into(),
        };
        let (frame, when): (String, String) =
            (self.frame(&case.frame, false), option(self.predicate(&case.frame.when, "&&")));
        let (given, starts): (u8, String) = (case.given, Starts::steps(&case.frame.steps).code());
        self.table("p::Case", format!("p::Case {{ frame: {frame}, usage: p::CaseUsage::{usage}, given: {given}, when: {when}, starts: {starts} }}"))
    }

    pub(super) fn field_table(&mut self, field: &Field, in_shape: bool) -> String {
        let usage: String = match &field.usage {
            Usage::Argument => "Argument".into(),
            Usage::Required(warning) => {
                format!("Required({})", option(warning.as_ref().map(|warning| format!("&{warning:?}"))))
            }
            Usage::Optional if is_flag(field) && (!in_shape || self.flags.get(&*field.name) == Some(&true)) => {
                "Flag".into()
            }
            Usage::Optional => "Optional".into(),
            Usage::Mark(mark) => format!("Mark({}, {})", self.mark(mark), field.default.is_some()),
            Usage::Fixed => "Fixed".into(),
            Usage::View => "View".into(),
        };
        let value: String = format!(
            "p::Field {{ place: {}, mask: {:#x}, ty: &{}, given: {}, covers: {}, keeps: {}, indexed: {}, counts: {}, usage: p::Usage::{usage}, role: {}, branch: {}, loose: {}, id: {}, encoder: {} }}",
            self.place(field),
            field.place.mask,
            self.type_table(&field.ty),
            option(self.context(field)),
            option(field.covers.as_deref().map(|covers| self.small_number(covers))),
            option(field.keeps.as_ref().map(|holds| self.function(format!("(b: u128) -> bool {{ {holds} }}")))),
            field.indexed,
            option(field.counts.as_ref().map(|(argument, when)| {
                let when: String = self.function(format!("(b: u128) -> bool {{ {when} }}"));
                format!("&p::Counts {{ argument: {argument}, when: {when} }}")
            })),
            option(field.role.map(|role| format!("p::Role::{role:?}"))),
            option(self.branch(field)),
            field.loose,
            // A view is not a value of its own, so the API has no name for it.
            if matches!(field.usage, Usage::View) { u16::MAX.into() } else { self.field_id(&field.name) },
            if in_shape { self.encoder_id(&field.ty) } else { "0".into() },
        );
        self.table("p::Field", value)
    }

    fn alternative(&mut self, it: &Alternative, frame: &Fields<'_>) -> String {
        let (when, steps): (String, String) =
            (option(self.predicate(it.when.as_slice(), "")), self.steps(&it.steps, frame));
        let Alternative { mask, value, mode, .. }: &Alternative = it;
        let (mode, starts): (Mode, String) = (*mode, Starts::steps(&it.steps).code());
        format!(
            "p::Alternative {{ mask: {mask:#x}, value: {value:#x}, when: {when}, mode: p::Mode::{mode:?}, starts: {starts}, steps: {steps} }}"
        )
    }

    fn steps(&mut self, steps: &[Step], frame: &Fields<'_>) -> String {
        if steps.is_empty() {
            return "&[]".into();
        }
        let list: String = join(steps, ",", |step| match step {
            Step::Text(text) => format!("p::Step::Text({text:?})"),
            Step::Mnemonic => "p::Step::Mnemonic".into(),
            Step::Field(field, style) => {
                let style: String = format!("p::Style({}, {})", style.0, style.1);
                match frame.iter().take(256).position(|it| it.0.name == field.name && it.0.place == field.place) {
                    Some(at) => format!("p::Step::Field({at}, {style})"),
                    None => format!("p::Step::Part(&{}, {style})", self.field_table(field, false)),
                }
            }
            Step::Optional(it) | Step::Flag(it) => {
                let (kind, alternative): (&str, String) =
                    (if matches!(step, Step::Flag(_)) { "Flag" } else { "Optional" }, self.alternative(it, frame));
                format!("p::Step::{kind}(&{})", self.table("p::Alternative", alternative))
            }
            Step::Choice(all) => {
                let list: String = join(all, ",", |it| self.alternative(it, frame));
                format!(
                    "p::Step::Choice(&{})",
                    self.table(&format!("[p::Alternative; {}]", all.len()), format!("[{list}]"))
                )
            }
            Step::AnyOrder(items) => {
                let list: String = join(items, ",", |item| self.steps(item, frame));
                format!(
                    "p::Step::AnyOrder(&{})",
                    self.table(&format!("[&[p::Step]; {}]", items.len()), format!("[{list}]"))
                )
            }
            Step::List([open, separator, close], items) => {
                let items: String = join(items, ",", |item| self.steps(item, frame));
                let list: String = format!(
                    "p::List {{ open: {open:?}, separator: {separator:?}, close: {close:?}, items: &[{items}] }}"
                );
                format!("p::Step::List(&{})", self.table("p::List", list))
            }
            Step::Glued(steps) => format!("p::Step::Glued({})", self.steps(steps, frame)),
        });
        format!("&{}", self.table(&format!("[p::Step; {}]", steps.len()), format!("[{list}]")))
    }

    fn frame(&mut self, frame: &Frame, in_shape: bool) -> String {
        let fields: Fields<'_> = frame.fields.iter().map(|field| (field, self.field_table(field, in_shape))).collect();
        let print: String = self.printer(frame);
        format!(
            "p::Frame {{ fields: &[{}], steps: {}, print: {print}, fixed: {:#x}, default: {:#x}, rules: {}, lossy: {} }}",
            join(&fields, ",", |field| format!("&{}", field.1)),
            self.steps(&frame.steps, &fields),
            frame.fixed,
            frame.default,
            option(self.rules(frame)),
            option(self.predicate(&frame.lossy, "||")),
        )
    }

    pub(super) fn shape_table(&mut self, shape: &Shape) -> String {
        self.remember("shape", shape.id, |this| {
            let frame: &Frame = &shape.frame;
            let shared: String = this.frame(frame, true);
            let shared: String = this.table("p::Frame", shared);
            let value: String = format!(
                "p::Shape {{ frame: &{shared}, fixed: {:#x}, check: {}, size: {}, encoding: {}, flow: p::Flow::{}, flow_when: {}, warns: {}, opcode: {}, implicit: &[{}] }}",
                frame.fixed,
                this.shape_checker(shape),
                shape.size,
                this.encoding_id(&shape.encoding),
                frame.flow.as_deref().unwrap_or("Next"),
                option(this.predicate(frame.flow_when.as_slice(), "")),
                frame.fields.iter().any(|field| matches!(field.usage, Usage::Required(Some(_)))),
                this.pieces(&frame.opcode),
                join(&frame.implicit, ",", |(role, file, index, count, when)| {
                    let when: String = option(this.predicate(when.as_slice(), ""));
                    format!("(p::Role::{role:?}, {}, {index}, {count}, {when})", this.file(file))
                }),
            );
            this.table("p::Shape", value)
        })
    }
}

/// A frame's fields, each with the name of its static.
type Fields<'f> = Vec<(&'f Field, String)>;
