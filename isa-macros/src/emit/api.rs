//! The types that users hold: enums, registers, layouts and marks.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Write;
use std::rc::Rc;

use super::{Emitter, INLINE, camel_case, doc, identifier, is_flag, join};
use crate::model::{ANY, Case, CaseUsage, Errors, Field, File, Kind, MarkBits, Ty};

impl Emitter<'_> {
    pub(super) fn enums(&mut self, errors: &mut Errors) {
        let mut list = |names: Vec<(&str, &str)>| {
            let mut taken: HashMap<String, &str> = HashMap::new();
            join(names, " ", |(name, about)| {
                let mut variant: String = camel_case(name);
                // `a_1` and `a1` are both `A1`.
                if taken.contains_key(&variant) {
                    variant = join(name.split('_'), "_", camel_case);
                }
                if let Some(other) = taken.insert(variant.clone(), name) {
                    errors.add(
                        proc_macro2::Span::call_site(),
                        format!("`{name}` and `{other}` would both be the variant `{variant}`"),
                    );
                }
                let about: String = if about.is_empty() { String::new() } else { format!("#[doc = {about:?}]") };
                format!("{about} {} {name:?}", if variant == "Self" { "Self_" } else { &variant })
            })
        };
        let opcodes: String = list(self.opcodes.keys().map(|name| (*name, "")).collect());
        let fields: String = list(self.fields.iter().map(|name| (&**name, "")).collect());
        let encodings: String = list(self.encodings.clone());
        let syntaxes: String = join(self.declarations.syntaxes.iter().enumerate(), " ", |(at, it)| {
            format!("#[doc = {:?}] {} {} {:?}", it.doc, if at == 0 { "#[default]" } else { "" }, it.name, it.text)
        });
        let _ = write!(
            self.public,
            "#[allow(unused_imports)] pub use ::isa_core::{{self, Build, BuildError, Code, Dynamic, Instruction, Label, Operand, Program}};
            ::isa_core::__named! {{ #[doc = \"The instructions, one for each builder.\"] #[allow(non_camel_case_types)] Opcode {{ {opcodes} }} }}
            ::isa_core::__named! {{ #[doc = \"The names of fields.\"] #[allow(non_camel_case_types)] Field {{ {fields} }} }}
            ::isa_core::__named! {{ #[doc = \"The formats.\"] Encoding {{ {encodings} }} }}
            ::isa_core::__named! {{ #[doc = \"The ways to write instructions.\"] #[derive(Default)] Syntax {{ {syntaxes} }} }}"
        );
    }

    pub(super) fn types(&mut self) {
        let model: &crate::model::Model = self.model;
        for group in &model.groups {
            let default: Option<usize> = group.members.iter().position(|member| member.is_default);
            let members: String = join(group.members.iter().enumerate(), " ", |(at, it)| {
                let spelled: String = if it.spellings[0].trim().is_empty() {
                    "Not written in text.".into()
                } else {
                    format!("`` {} ``", it.spellings[0].trim())
                };
                format!(
                    "{} {} {} {} {}",
                    doc(&it.doc, &spelled),
                    if default == Some(at) { "#[default]" } else { "" },
                    it.name,
                    it.code,
                    it.given
                )
            });
            let derive: &str = if default.is_some() { "#[derive(Default)]" } else { "" };
            let (about, table): (String, String) = (doc(&group.doc, "A modifier group."), self.group(group));
            let _ = write!(
                self.public,
                "::isa_core::__modifier! {{ {about} {derive} {} __isa::{table} {{ {members} }} }}",
                group.name
            );
        }
        model.files.iter().for_each(|file| self.register(file));
        model.layouts.iter().for_each(|(ty, about)| self.layout(ty, about));
        if !model.marks.is_empty() {
            self.marks(&model.marks);
        }
    }

    fn register(&mut self, file: &Rc<File>) {
        let File { name, macro_name, numbered, align, .. } = &**file;
        let aligned: String = if *align > 1 {
            format!(", and a range starts at a multiple of its size, or of {align}")
        } else {
            String::new()
        };
        let (about, refusal): (String, String) =
            (doc(&file.doc, "`N` consecutive registers."), format!("there are {numbered} `{name}`s{aligned}"));
        let table: String = self.file(file);
        let _ = write!(self.public, "::isa_core::__register! {{ {about} {name} __isa::{table}, {refusal:?} }}");
        for it in &file.names {
            let about: String = doc(&it.doc, &format!("`{}`", it.spellings[0]));
            let _ = write!(self.public, "{about} pub const {}: {name}<{}> = {name}({});", it.name, it.count, it.index);
        }
        if !macro_name.is_empty() {
            let about: String = format!(
                "A [`{name}`] that is checked at compile time: `{macro_name}![4]`, or `{macro_name}![4:7]` for four."
            );
            // A bare block would take the type that is expected of `-v![1]`, which is not its own.
            let _ = write!(
                self.public,
                "#[doc = {about:?}] #[macro_export] macro_rules! {macro_name} {{
                    ($first:tt : $last:tt) => {{ ({{
                        const REGISTERS: $crate::{name}<{{ ($last + 1 - $first) as usize }}> = $crate::{name}::__constant($first);
                        REGISTERS
                    }},).0 }};
                    ($index:expr) => {{ ({{ const REGISTER: $crate::{name}<1> = $crate::{name}::__constant($index); REGISTER }},).0 }};
                }}"
            );
        }
    }

    fn layout(&mut self, ty: &Ty, about: &str) {
        let Kind::Layout { id, name, cases, .. } = &ty.kind else { return };
        let group: String = self.identity(*id, name);
        let _ = write!(
            self.public,
            "::isa_core::__layout! {{ {} {name} __isa::{group} }}",
            doc(about, "An operand with fields of its own.")
        );
        let mut functions: String = String::new();
        let mut methods: BTreeMap<&str, Vec<(u8, &Field)>> = BTreeMap::new();
        for case in cases {
            if let CaseUsage::Constructor(constructor, number) = &case.usage {
                functions += &self.constructor(case, constructor, *number, &group);
                case.frame
                    .fields
                    .iter()
                    .filter(|it| it.is_method())
                    .for_each(|it| methods.entry(&it.name).or_default().push((*number, it)));
            }
        }
        for (method, fields) in methods {
            let arms: String = join(&fields, "", |(number, field)| {
                format!("Some(({number}, _)) => Some(({}, {}(&a))),", self.place(field), self.encoder(&field.ty))
            });
            let class: String = self.class(fields.iter().map(|it| &it.1.ty));
            let parameter: String = if fields.iter().all(|it| is_flag(it.1)) {
                String::new()
            } else {
                format!(", value: impl ::isa_core::Is<{class}>")
            };
            let _ = write!(
                functions,
                "{} {INLINE} pub fn {}(self{parameter}) -> Self {{
                    let a = p::IntoOperand::into_operand({});
                    Self(self.0.__with_part({method:?}, match self.0.__as_composite({id}) {{ {arms} _ => None }}))
                }}",
                doc(&fields[0].1.doc, &format!("Sets `{method}`, which {}.", fields[0].1.ty.expected())),
                identifier(method),
                if parameter.is_empty() { "true" } else { "value" },
            );
        }
        let _ = write!(self.private, "impl super::{name} {{ {functions} }}");
    }

    fn constructor(&mut self, case: &Case, name: &str, number: u8, group: &str) -> String {
        let frame: &crate::model::Frame = &case.frame;
        let count: usize = frame.arguments().count();
        let inherited: String = join(
            frame.arguments().enumerate().filter(|it| it.1.given.is_none() && case.given == ANY),
            "",
            |(at, _)| format!(".min(g{at})"),
        );
        let (variables, puts): (String, String) = self.put_fields(&frame.arguments().collect::<Vec<&Field>>(), true);
        let body: String = format!(
            "(a: &[p::Operand]) -> Result<p::Packed, p::BuildError> {{
                {variables} let d = &mut p::Attempt::part(a, {}, {:#x}, {:#x}); let ok = true{puts}; d.finish_part(ok, {:#x}, {}u8{inherited})
            }}",
            super::bytes(&(0..count).map(|at| at as u8).collect::<Vec<u8>>()),
            frame.default,
            frame.fixed,
            Self::defaulted(frame),
            case.given,
        );
        format!(
            "{} {INLINE} pub fn {}({}) -> Self {{ Self(p::composite({group}, {number}, {}(&[{}]))) }}",
            doc(&case.doc, &format!("`` {} ``", super::docs::template(&frame.steps, "").trim())),
            identifier(name),
            join(frame.arguments(), ",", |it| format!(
                "{}: impl ::isa_core::Is<{}>",
                identifier(&it.name),
                self.class([&it.ty])
            )),
            self.function(body),
            join(frame.arguments(), ",", |it| format!("p::IntoOperand::into_operand({})", identifier(&it.name))),
        )
    }

    fn marks(&mut self, marks: &[Rc<MarkBits>]) {
        let registers = self.model.files.iter().map(|file| ("<const N: usize>", format!("super::{}<N>", file.name)));
        let layouts = self.model.layouts.iter().filter_map(|(ty, _)| {
            if let Kind::Layout { name, .. } = &ty.kind { Some(("", format!("super::{name}"))) } else { None }
        });
        let owners: Vec<(&str, String)> =
            registers.chain(layouts).chain([("<K>", "super::Marked<K>".into())]).collect();
        let mut functions: String = String::new();
        for mark in marks {
            let (name, about): (String, String) =
                (identifier(&mark.name), doc(&mark.doc, &format!("The operand with `{}`.", mark.name)));
            let (parameter, value, passed): (String, &str, &str) = match &mark.group {
                Some(group) => (format!(", value: super::{}", group.name), "value.__code().0 as u64 + 1", ", value"),
                None if mark.width > 1 => (", value: u32".into(), "value as u64", ", value"),
                None => (String::new(), "1", ""),
            };
            let _ = write!(
                functions,
                "{about} #[inline(always)] pub fn {name}<V: ::isa_core::IntoOperand>(operand: V{parameter}) -> super::Marked<V::Kind> {{
                    super::Marked(operand.into_operand().__marked(super::__isa::{}, {value}), ::core::marker::PhantomData)
                }}",
                self.mark(mark),
            );
            for (generics, owner) in &owners {
                let output: &str = if *generics == "<K>" { "Self" } else { "super::Marked<Self>" };
                let has_method = |(ty, _): &(Ty, String)| {
                    match &ty.kind {
                    Kind::Layout { name, cases, .. } => owner[7..] == **name && cases.iter().any(|case| {
                        matches!(&case.usage, CaseUsage::Constructor(it, _) if *it == mark.name || case.frame.field(&mark.name).is_some_and(Field::is_method))
                    }),
                    _ => false,
                }
                };
                if self.model.layouts.iter().any(has_method) {
                    continue;
                }
                let method: String =
                    format!("fn {name}(self{parameter}) -> {output} {{ super::mark::{name}(self{passed}) }}");
                let _ = write!(self.private, "impl{generics} {owner} {{ {about} #[inline(always)] pub {method} }}");
                if matches!(&*mark.name, "neg" | "not") && mark.group.is_none() {
                    let operator: String = camel_case(&mark.name);
                    let _ = write!(
                        self.private,
                        "impl{generics} ::core::ops::{operator} for {owner} {{ type Output = {output}; #[inline(always)] {method} }}"
                    );
                }
            }
        }
        let _ = write!(
            self.public,
            "::isa_core::__marked! {{}} #[doc = \"Marks as functions, which also take numbers.\"] pub mod mark {{ {functions} }}"
        );
    }
}
