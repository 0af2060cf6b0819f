//! A thin function for each instruction, and a marker type for each signature that they share.
//!
//! ```text
//! pub fn v_add_f32(vdst: impl Is<Vgpr1>, src0: impl Is<…>, src1: impl Is<…>) -> Builder<Signature7, 9> {
//!     start3("v_add_f32", b"opcode and form of each encoding", vdst, src0, src1)
//! }
//! impl Encode<Gfx1200> for Signature7 { /* tries the encoder of each shape */ }
//! impl has::clamp for Signature7 { type Slot = Slot3; type Class = Bool; }
//! ```

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fmt::Write;

use super::cells::{Cells, cells};
use super::{Emitter, INLINE, bytes, camel_case, doc, identifier, join};
use crate::model::{Errors, Field, Form, Ty, Usage};

/// A builder's forms: the target, the form's number there, and the form.
type Forms<'a> = Vec<(usize, usize, &'a Form)>;

/// What builders with the same shapes share.
#[derive(Clone)]
struct Signature {
    parameters: String,
    operands: String,
    result: String,
}

impl<'a> Emitter<'a> {
    /// The marker type for the operands that any of these types accepts. Its name is what a compile error shows.
    pub(super) fn class<'t>(&mut self, types: impl IntoIterator<Item = &'t Ty>) -> String {
        let all: BTreeSet<&str> = types.into_iter().flat_map(|ty| ty.accepts.iter().map(String::as_str)).collect();
        let is_covered = |kind: &str| {
            kind.split_once('<').is_some_and(|(file, count)| count != "N>" && all.contains(&*format!("{file}<N>")))
        };
        let kinds: Vec<&str> = all.iter().copied().filter(|kind| !is_covered(kind)).collect();
        let word = |kind: &&str| {
            camel_case(
                &kind.replace("kind::", "").replace("<N>", "s").replace("<0>", "Constant").replace(['<', '>'], ""),
            )
        };
        let name: String = if kinds.len() == 1 {
            format!("Only{}", word(&kinds[0]))
        } else if kinds.is_empty() {
            "Nothing".into()
        } else {
            join(&kinds, "_or_", word)
        };
        if self.pool.insert(format!("class {name}"), String::new()).is_none() {
            let _ = write!(self.private, "pub enum {name} {{}} impl p::Class for {name} {{}}");
            for kind in kinds {
                let generics: &str = if kind.ends_with("<N>") { "<const N: usize>" } else { "" };
                let path: &str = if kind == "bool" || kind.starts_with("kind::") { "" } else { "super::" };
                let _ = write!(self.private, "impl{generics} p::Accepts<{path}{kind}> for {name} {{}}");
            }
        }
        name
    }

    /// What builders with so many operands call. One call compiles in half the time of a conversion for each operand.
    fn starter(&mut self, arity: usize) -> String {
        let parameters: String = join(0..arity, "", |at| format!(", a{at}: impl p::IntoOperand"));
        let operands: String = join(0..arity, ",", |at| format!("a{at}.into_operand()"));
        self.item(
            "#[inline(always)] pub(super) fn",
            "__f",
            format!(
                "<F, const N: usize>(name: &'static str, forms: &'static [u8]{parameters}) -> super::Builder<F, N> {{
                super::Builder::__new(name, forms, [{operands}])
            }}"
            ),
        )
    }

    fn slot_type(&mut self, at: usize) -> String {
        self.remember("slot", at, |this| {
            let _ =
                write!(this.private, "pub enum Slot{at} {{}} impl p::Slot for Slot{at} {{ const AT: usize = {at}; }}");
            format!("Slot{at}")
        })
    }

    pub(super) fn builders(&mut self, errors: &mut Errors) {
        let mut builders: BTreeMap<&str, Forms<'a>> = BTreeMap::new();
        for (target, syntaxes) in self.model.variants.iter().enumerate() {
            syntaxes[0]
                .iter()
                .enumerate()
                .for_each(|(at, form)| builders.entry(&form.builder).or_default().push((target, at, form)));
        }
        let mut signatures: HashMap<Vec<(usize, usize)>, Signature> = HashMap::new();
        self.public += "::isa_core::__builder! {}";
        for (name, mut forms) in builders {
            // A form that takes another number of operands has been reported.
            let arity: usize = forms[0].2.shape.frame.arguments().count();
            forms.retain(|it| it.2.shape.frame.arguments().count() == arity);
            let key: Vec<(usize, usize)> = forms.iter().map(|it| (it.0, it.2.shape.id)).collect();
            let Signature { parameters, operands, result } =
                signatures.entry(key).or_insert_with(|| self.signature(&forms, errors)).clone();
            let numbers: String =
                bytes(&forms.iter().flat_map(|it| cells![it.2.opcode, it.1 as u16]).collect::<Cells>());
            let start: String = self.starter(arity);
            let about: String = self.builder_doc(&forms);
            let _ = writeln!(
                self.public,
                "#[doc = {about:?}] #[inline(always)] #[allow(non_snake_case, clippy::too_many_arguments)] pub fn {}({parameters}) -> {result} {{
                    __isa::{start}({name:?}, {numbers}{operands})
                }}",
                identifier(name),
            );
        }
        self.methods();
    }

    fn signature(&mut self, forms: &Forms<'a>, errors: &mut Errors) -> Signature {
        let arguments: Vec<&Field> = forms[0].2.shape.frame.arguments().collect();
        let mut methods: BTreeMap<&str, Vec<&Ty>> = BTreeMap::new();
        for field in forms.iter().flat_map(|it| &it.2.shape.frame.fields).filter(|field| field.is_method()) {
            methods.entry(&field.name).or_default().push(&field.ty);
        }
        if methods.len() > 63 || arguments.len() > 128 {
            errors.add(forms[0].2.span, "an instruction has at most 128 operands and 63 modifiers");
        }
        let (first, slots): (usize, usize) = (arguments.len(), arguments.len() + methods.len());
        let slot = |name: &str| methods.keys().position(|method| *method == name).unwrap_or(0);
        let mut impls: String = String::new();
        for (at, (name, types)) in methods.iter().enumerate() {
            let class: String = self.class(types.iter().copied());
            let _ = write!(
                impls,
                "impl has::{} for \0 {{ type Slot = {}; type Class = {class}; }}",
                identifier(name),
                self.slot_type(first + at)
            );
        }
        let names: String = self.constant("&[&str]", format!("&{:?}", methods.keys().collect::<Vec<&&str>>()));
        for (target, declared) in self.declarations.targets.iter().enumerate() {
            let Some(start) = forms.iter().position(|it| it.0 == target) else { continue };
            let attempts: String = join(forms.iter().filter(|it| it.0 == target), " || ", |(_, _, form)| {
                let own = || form.shape.frame.fields.iter().filter(|field| field.is_method());
                let bit = |field: &Field| 1u64 << (slot(&field.name) % 64);
                let allowed: u64 = own().map(bit).fold(0, |all, it| all | it);
                let required: u64 =
                    own().filter(|it| matches!(it.usage, Usage::Required(_))).map(bit).fold(0, |all, it| all | it);
                let order: Cells =
                    (0..first).chain(own().map(|it| first + slot(&it.name))).map(|at| at as u8).collect();
                let (encoding, encoder): (usize, String) =
                    (self.encoding_id(&form.shape.encoding), self.shape_encoder(&form.shape));
                format!("d.admits({encoding}, {allowed}, {required}, {}) && {encoder}(d)", bytes(&order))
            });
            let encode: String = self.function(format!(
                "(d: &mut p::Attempt, first: usize) -> bool {{ d.begin(first, {names}); {attempts} }}"
            ));
            let _ = write!(
                impls,
                "impl p::Encode<super::{}> for \0 {{ #[inline(always)] fn encode(d: &mut p::Attempt) -> bool {{ {encode}(d, {start}) }} }}",
                declared.name,
            );
        }
        let fresh: String = format!("Signature{}", self.signatures);
        let marker: String = self.pool.entry(impls.clone()).or_insert_with(|| fresh.clone()).clone();
        if marker == fresh {
            self.signatures += 1;
            let _ = write!(self.private, "pub enum {marker} {{}} {}", impls.replace('\0', &marker));
        }
        let parameter = |(at, field): (usize, &&Field)| {
            let class: String =
                self.class(forms.iter().filter_map(|it| it.2.shape.frame.arguments().nth(at)).map(|field| &field.ty));
            format!("{}: impl ::isa_core::Is<__isa::{class}>", identifier(&field.name))
        };
        Signature {
            parameters: join(arguments.iter().enumerate(), ",", parameter),
            operands: join(&arguments, "", |field| format!(", {}", identifier(&field.name))),
            result: format!("Builder<__isa::{marker}, {slots}>"),
        }
    }

    fn methods(&mut self) {
        let mut docs: BTreeMap<&str, &str> = self.flags.keys().map(|name| (*name, "")).collect();
        let mut seen: BTreeSet<usize> = BTreeSet::new();
        for form in
            self.model.variants.iter().flat_map(|syntaxes| &syntaxes[0]).filter(|form| seen.insert(form.shape.id))
        {
            for field in form.shape.frame.fields.iter().filter(|field| field.is_method() && !field.doc.is_empty()) {
                docs.insert(&field.name, &field.doc);
            }
        }
        let (mut traits, mut methods): (String, String) = Default::default();
        for (name, about) in docs {
            let (method, message): (String, String) = (identifier(name), format!("this instruction has no `{name}`"));
            let _ = write!(
                traits,
                "#[diagnostic::on_unimplemented(message = {message:?}, label = \"none of its encodings has this\")] pub trait {method} {{ type Slot: super::p::Slot; type Class; }}"
            );
            let (parameter, value): (String, &str) = match self.flags[name] {
                true => (String::new(), "true"),
                false => (format!(", value: impl ::isa_core::Is<<F as has::{method}>::Class>"), "value"),
            };
            let _ = write!(
                methods,
                "{} {INLINE} pub fn {method}(mut self{parameter}) -> Self where F: has::{method} {{
                    self.0.operands[<<F as has::{method}>::Slot as p::Slot>::AT] = p::IntoOperand::into_operand({value}); self
                }}",
                doc(about, &format!("Sets `{name}`.")),
            );
        }
        let _ = write!(
            self.private,
            "pub mod has {{ {traits} }} impl<F, const N: usize> super::Builder<F, N> {{ {methods} }}"
        );
    }
}
