//! The marker types that say which forms and which methods a builder has. Many builders share each.
//!
//! ```text
//! impl Encode<Gfx1200> for Forms7 { /* tries the encoder of each shape */ }
//! impl has::clamp for Methods3 { type Slot = Slot3; type Class = OnlyBool; }
//! ```

use std::collections::HashMap;
use std::fmt::Write;
use std::rc::Rc;

use super::{Bulk, bytes, join};
use crate::by_name::ByName;
use crate::lower::{Numbering, Symbol};
use crate::model::{Accepted, Field, Form, Kinds, Ty, Usage};

/// One form of a builder.
pub struct Encoding<'m> {
    pub target: usize,
    /// Its number among the target's forms.
    pub number: usize,
    pub form: &'m Form,
}

pub struct Builder<'m> {
    pub encodings: Vec<Encoding<'m>>,
    pub signature: Rc<Signature<'m>>,
}

/// What builders with the same shapes share.
pub struct Signature<'m> {
    /// For its forms, and for its methods.
    pub markers: [String; 2],
    /// Each with the name of its class.
    pub arguments: Vec<(&'m Field, String)>,
    /// How many operands and methods it has.
    pub slots: usize,
    /// What its builders call. One call compiles in half the time of a conversion for each operand.
    pub starter: Symbol,
    pub(super) methods: Symbol,
    /// For each target that has it.
    pub(super) encoders: Vec<(usize, Symbol)>,
}

/// With the builders' names, in the order of their opcodes.
pub type Signatures<'m> = Vec<(&'m str, Builder<'m>)>;

impl Accepted {
    /// Its part in the name of a class.
    fn word(&self) -> String {
        match self {
            Self::Registers(file, None) => format!("{file}s"),
            Self::Registers(file, Some(0)) => format!("{file}Constant"),
            Self::Registers(file, Some(count)) => format!("{file}{count}"),
            Self::Declared(name) => name.clone(),
            Self::Label => "Label".into(),
            Self::Bool => "Bool".into(),
            Self::Float => "Float".into(),
            Self::Integer => "Integer".into(),
            Self::List => "List".into(),
            Self::RegisterList => "Registers".into(),
        }
    }

    /// The generics of an `impl`, and the kind.
    fn kind(&self) -> (&str, String) {
        match self {
            Self::Registers(file, None) => ("<const N: usize>", format!("t::r#{file}<N>")),
            Self::Registers(file, Some(count)) => ("", format!("t::r#{file}<{count}>")),
            Self::Declared(name) => ("", format!("t::r#{name}")),
            Self::Label => ("", "p::Label".into()),
            Self::Bool => ("", "bool".into()),
            _ => ("", format!("p::kind::{}", self.word())),
        }
    }
}

impl<'m> Bulk<'m> {
    /// The marker type for the operands that any of these types accepts. Its name is what a compile error shows.
    pub fn class<'t>(&mut self, types: impl IntoIterator<Item = &'t Ty>) -> String {
        let mut all = Kinds::default();
        types.into_iter().for_each(|ty| all.add_all(&ty.accepts));
        let is_covered = |kind: &Accepted| matches!(kind, Accepted::Registers(file, Some(_)) if all.contains(&Accepted::Registers(file.clone(), None)));
        let kinds = Vec::from_iter(all.iter().filter(|kind| !is_covered(kind)).cloned());
        if let Some(known) = self.classes.get(&kinds) {
            return known.clone();
        }
        let mut name = match &kinds[..] {
            [] => "Nothing".into(),
            [only] => format!("Only{}", only.word()),
            _ => join(&kinds, "_or_", Accepted::word),
        };
        // A declared `Float` has the same word as the kind.
        while !self.markers.insert(name.clone()) {
            name.push('_');
        }
        let _ = write!(self.text, "pub enum {name} {{}} impl p::Class for {name} {{}}");
        for (generics, kind) in kinds.iter().map(Accepted::kind) {
            let _ = write!(self.text, "impl{generics} p::Accepts<{kind}> for {name} {{}}");
        }
        self.classes.insert(kinds, name.clone());
        name
    }

    fn slot_type(&mut self, at: usize) -> String {
        let name = format!("Slot{at}");
        if self.markers.insert(name.clone()) {
            let _ = write!(self.text, "pub enum {name} {{}} impl p::Slot for {name} {{ const AT: usize = {at}; }}");
        }
        name
    }

    pub fn signatures(&mut self, numbering: &Numbering<'_>) -> Signatures<'m> {
        let mut builders = ByName::default();
        for (target, it) in self.model.targets.iter().enumerate() {
            for (number, form) in it.forms[0].iter().enumerate() {
                builders.entry(&form.builder, Vec::new()).push(Encoding { target, number, form });
            }
        }
        let traits = join(numbering.methods.iter(), "", |(name, _)| {
            let message = format!("this instruction has no `{name}`");
            format!(
                "#[diagnostic::on_unimplemented(message = {message:?}, label = \"none of its encodings has this\")]
                pub trait r#{name} {{ type Slot: super::p::Slot; type Class; }}"
            )
        });
        let _ = write!(self.text, "pub mod has {{ {traits} }}");
        let mut by_shapes = HashMap::new();
        let builder = |(name, encodings): (&'m str, Vec<Encoding<'m>>)| {
            let shapes = Vec::from_iter(encodings.iter().map(|it| (it.target, it.form.shape.id)));
            let signature = by_shapes.entry(shapes).or_insert_with(|| Rc::new(self.signature(&encodings, numbering)));
            (name, Builder { encodings, signature: signature.clone() })
        };
        builders.into_vec().into_iter().map(builder).collect()
    }

    /// A type with these impls, each of which lacks its `for`.
    fn marker(&mut self, stem: &str, impls: &[(String, String)]) -> String {
        let text = |marker: &str| join(impls, "", |(name, items)| format!("impl {name} for {marker} {{ {items} }}"));
        let fresh = format!("{stem}{}", self.markers_by_impls.len());
        let marker = self.markers_by_impls.entry(text(stem)).or_insert_with(|| {
            let _ = write!(self.text, "pub enum {fresh} {{}} {}", text(&fresh));
            fresh
        });
        marker.clone()
    }

    fn signature(&mut self, encodings: &[Encoding<'m>], numbering: &Numbering<'_>) -> Signature<'m> {
        let frames = || encodings.iter().map(|it| &it.form.shape.frame);
        let argument =
            |(at, field)| (field, self.class(frames().filter_map(|frame| frame.arguments().nth(at)).map(|it| &it.ty)));
        let arguments = Vec::from_iter(encodings[0].form.shape.frame.arguments().enumerate().map(argument));
        let mut methods = ByName::default();
        for field in frames().flat_map(|frame| &frame.fields).filter(|field| field.is_method()) {
            methods.entry(&field.name, Vec::new()).push(&field.ty);
        }
        let names = Vec::from_iter(methods.iter().map(|(name, _)| *name));
        let mut impls = Vec::new();
        for (at, (name, types)) in methods.iter().enumerate() {
            let items = format!(
                "type Slot = {}; type Class = {};",
                self.slot_type(arguments.len() + at),
                self.class(types.iter().copied())
            );
            impls.push((format!("has::r#{name}"), items));
        }
        let has_methods = self.marker("Methods", &impls);
        impls.clear();
        let methods = self.constant("&[&str]", format!("&{names:?}"));
        let mut encoders = Vec::new();
        let mut calls = Vec::new();
        let mut first = 0;
        for own in encodings.chunk_by(|a, b| a.target == b.target) {
            let attempts = join(own, " || ", |it| self.attempt(it.form, arguments.len(), &names, numbering));
            let encoder = self.function(format!(
                "(d: &mut p::Attempt, first: usize) -> bool {{ d.begin(first, {methods}); {attempts} }}"
            ));
            calls.push((own[0].target, format!("{encoder}(d, {first})")));
            encoders.push((own[0].target, encoder));
            first += own.len();
        }
        let encode = |body: &str| format!("#[inline(always)] fn encode(d: &mut p::Attempt) -> bool {{ {body} }}");
        match self.bounds.of(&Vec::from_iter(calls.iter().map(|(target, _)| *target))) {
            Some(bound) => {
                let arms = join(&calls, "", |(target, call)| format!("{target} => {call},"));
                let body = format!("match <T as t::target::Any>::__INDEX {{ {arms} _ => false }}");
                impls.push((format!("<T: t::target::r#{bound}> p::Encode<T>"), encode(&body)));
            }
            None => impls.extend(calls.iter().map(|(target, call)| {
                (format!("p::Encode<t::r#{}>", self.declarations.targets[*target].name), encode(call))
            })),
        }
        let markers = [self.marker("Forms", &impls), has_methods];
        let starter = self.starter(arguments.len());
        Signature { markers, slots: arguments.len() + names.len(), arguments, starter, methods, encoders }
    }

    /// That one form takes the operands. `names` are those of the builder's methods.
    fn attempt(&mut self, form: &Form, arity: usize, names: &[&str], numbering: &Numbering<'_>) -> String {
        let slot = |field: &Field| names.iter().position(|name| *name == field.name).unwrap_or(0);
        let methods = || form.shape.frame.fields.iter().filter(|field| field.is_method());
        let allowed = methods().fold(0_u64, |set, field| set | 1 << slot(field));
        let required = methods()
            .filter(|it| matches!(it.usage, Usage::Required(None)))
            .fold(0_u64, |set, field| set | 1 << slot(field));
        let order = Vec::from_iter((0..arity).chain(methods().map(|field| arity + slot(field))).map(|at| at as u8));
        let encoding = numbering.encodings.position(&form.shape.encoding);
        format!(
            "d.admits({encoding}, {allowed}, {required}, {}) && {}(d)",
            bytes(&order),
            self.shape_encoder(&form.shape)
        )
    }

    fn starter(&mut self, arity: usize) -> Symbol {
        let parameters = join(0..arity, "", |at| format!(", a{at}: impl p::IntoOperand"));
        let operands = join(0..arity, ",", |at| format!("a{at}.into_operand()"));
        let addresses = join(0..arity, "", |at| format!(".or(a{at}.__address())"));
        let tail = format!(
            "<F, M, const N: usize>(name: &'static str, forms: &'static [u8]{parameters}) -> t::Builder<F, M, N> {{
                let address = None{addresses};
                t::Builder::__new(name, forms, [{operands}], address)
            }}"
        );
        self.item("#[inline(always)] pub(super) fn", tail)
    }
}
