//! From [`Declarations`] to types, frames and forms, with every name resolved and every bit placed.
//!
//! The declarations are resolved once for each target and syntax. What comes out the same is shared when it is emitted.

mod effects;
mod expression;
mod form;
mod frame;
mod group;
mod layout;
mod overlap;
mod place;
mod template;
mod types;
mod value;

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use proc_macro2::Span;
use syn::Error;

pub use self::effects::{Alias, Effects, FLOWS};
pub use self::form::{Form, Shape};
pub use self::frame::{Field, Frame, Rival, Usage};
pub use self::group::{File, Group, MarkBits};
pub use self::layout::{Case, CaseUsage};
pub use self::overlap::share_a_word;
pub use self::place::Place;
pub use self::template::{Alternative, Step};
pub use self::types::{Kind, Sign, Ty};
use self::value::Value;
use crate::ast::{Attributes, Body, Declarations, Definition};

/// The context of a value that needs none.
pub const ANY: u8 = u8::MAX;

/// Every mistake found so far, each once.
#[derive(Default)]
pub struct Errors {
    pub all: Vec<Error>,
    seen: HashSet<String>,
}

impl Errors {
    pub fn add(&mut self, span: Span, message: impl Into<String>) {
        let message: String = message.into();
        if self.seen.insert(format!("{span:?}{message}")) {
            self.all.push(Error::new(span, message));
        }
    }

    /// For a mistake whose message varies with the arguments of the item that it is in.
    pub fn add_first(&mut self, span: Span, message: String) {
        if self.seen.insert(format!("{span:?}")) {
            self.add(span, message);
        }
    }
}

/// The resolved declarations.
#[derive(Default)]
pub struct Model {
    /// For each target, the forms in each syntax.
    pub variants: Vec<Vec<Vec<Form>>>,
    /// For each target, the named registers that stand for others.
    pub aliases: Vec<Vec<Alias>>,
    /// What the API is made from: the types with everything that any target has.
    pub groups: Vec<Rc<Group>>,
    pub files: Vec<Rc<File>>,
    pub layouts: Vec<(Ty, String)>,
    pub marks: Vec<Rc<MarkBits>>,
}

/// The resolution of one target in one syntax.
struct Resolver<'a> {
    declarations: &'a Declarations,
    definitions: &'a HashMap<String, Vec<&'a Definition>>,
    errors: &'a mut Errors,
    /// `None` stands for all targets at once.
    target: Option<usize>,
    syntax: usize,
    marks: Vec<Rc<MarkBits>>,
    /// The layouts that have constructors, as the API sees them.
    constructible: &'a [(Ty, String)],
    values: HashMap<String, Value>,
    groups: HashMap<String, Rc<Group>>,
    files: HashMap<String, Rc<File>>,
    shapes: HashMap<String, Option<Rc<Shape>>>,
    depth: usize,
}

/// Names that the generated API takes.
const TAKEN: &str = "Builder BuildError Build Code Dynamic Encoding Field Instruction Label Marked Opcode Operand Option Program Result Syntax Self";

pub fn resolve(declarations: &Declarations, errors: &mut Errors) -> Model {
    let mut definitions: HashMap<String, Vec<&Definition>> = HashMap::new();
    for definition in &declarations.definitions {
        let name: String = definition.name.to_string();
        let is_public: bool =
            matches!(definition.body, Body::Modifier { .. } | Body::Register(_) | Body::Layout { .. });
        if is_public && TAKEN.split(' ').any(|taken| taken == name) {
            errors.add(definition.name.span(), format!("the generated API has its own `{name}`; choose another name"));
        } else {
            definitions.entry(name).or_default().push(definition);
        }
    }
    // Whatever is wrong with all targets at once is reported for the target that it is wrong for.
    let mut unreported: Errors = Errors::default();
    let mut all: Resolver<'_> = Resolver::new(declarations, &definitions, &mut unreported, &[]);
    all.marks = all.allocate_marks();
    let mut model: Model = all.api();
    for target in 0..declarations.targets.len() {
        let mut syntaxes: Vec<Vec<Form>> = Vec::new();
        for syntax in 0..declarations.syntaxes.len() {
            let mut resolver: Resolver<'_> = Resolver::new(declarations, &definitions, errors, &model.layouts);
            (resolver.target, resolver.syntax, resolver.marks) = (Some(target), syntax, model.marks.clone());
            resolver.check_definitions();
            syntaxes.push(resolver.forms());
            if syntax == 0 {
                model.aliases.push(resolver.aliases());
            }
        }
        let key = |form: &Form| (form.builder.clone(), form.value, form.shape.frame.fixed);
        for forms in &syntaxes[1..] {
            if !forms.iter().map(key).eq(syntaxes[0].iter().map(key)) {
                errors.add(
                    declarations.syntaxes[1].name.span(),
                    "instructions and their fixed bits cannot depend on the syntax",
                );
            }
        }
        model.variants.push(syntaxes);
    }
    model
}

impl<'a> Resolver<'a> {
    fn new(
        declarations: &'a Declarations,
        definitions: &'a HashMap<String, Vec<&'a Definition>>,
        errors: &'a mut Errors,
        constructible: &'a [(Ty, String)],
    ) -> Self {
        let (marks, values, groups, files, shapes) = Default::default();
        Self {
            declarations,
            definitions,
            errors,
            target: None,
            syntax: 0,
            marks,
            constructible,
            values,
            groups,
            files,
            shapes,
            depth: 0,
        }
    }

    /// Reports a mistake, and gives `None`.
    fn error<V>(&mut self, span: Span, message: impl Into<String>) -> Option<V> {
        self.errors.add(span, message);
        None
    }

    /// Whether an item exists here.
    fn has(&mut self, attributes: &Attributes) -> bool {
        let Declarations { targets, syntaxes, .. } = self.declarations;
        attributes.conditions.iter().all(|(sense, names)| {
            let mut is_named: bool = false;
            for name in names {
                let is_target = |target: &crate::ast::Target| target.name == *name || target.tags.contains(name);
                let is_syntax = |syntax: &crate::ast::Syntax| syntax.name == *name || *name == syntax.text;
                if targets.iter().any(is_target) {
                    is_named |= self.target.map_or(*sense, |target| is_target(&targets[target]));
                } else if syntaxes.iter().any(is_syntax) {
                    is_named |= is_syntax(&syntaxes[self.syntax]);
                } else {
                    self.errors.add(name.span(), format!("`{name}` is not a target, a tag or a syntax"));
                }
            }
            is_named == *sense
        })
    }

    fn definition(&mut self, name: &str) -> Option<&'a Definition> {
        self.definitions.get(name)?.iter().copied().find(|definition| self.has(&definition.attributes))
    }

    /// Checks what no instruction might use.
    fn check_definitions(&mut self) {
        for definition in &self.declarations.definitions {
            let name: String = definition.name.to_string();
            match self.has(&definition.attributes).then(|| self.definition(&name)).flatten() {
                Some(first) if !std::ptr::eq(first, definition) => {
                    self.errors.add(definition.name.span(), format!("`{name}` is declared twice"));
                }
                Some(_) => self.check_definition(definition),
                None => {}
            }
        }
        let mut shift: u32 = 0;
        for (at, mark) in self.declarations.marks.iter().enumerate() {
            shift += self.marks.iter().find(|it| mark.name == it.name).map_or(64, |it| it.width.into());
            if self.declarations.marks[..at].iter().any(|earlier| earlier.name == mark.name) {
                self.errors.add(mark.name.span(), format!("`{}` is declared twice", mark.name));
            } else if shift >= 64 {
                self.errors.add(
                    mark.name.span(),
                    "a mark's type is a modifier group or `u2` to `u32`, and all marks fit in 63 bits",
                );
            }
        }
    }

    fn check_definition(&mut self, definition: &'a Definition) {
        match definition.body {
            Body::Modifier { .. } => drop(self.group(definition)),
            Body::Register(_) => drop(self.file(definition)),
            Body::Format { .. } | Body::Family(_) => {}
            _ if definition.parameters.is_empty() => {
                drop(self.instantiate(definition, Vec::new(), definition.name.span()))
            }
            _ => {}
        }
    }

    fn api(&mut self) -> Model {
        let mut model = Model { marks: self.marks.clone(), ..Model::default() };
        for definition in &self.declarations.definitions {
            if !self.definition(&definition.name.to_string()).is_some_and(|first| std::ptr::eq(first, definition)) {
                continue;
            }
            match definition.body {
                Body::Modifier { .. } => model.groups.push(self.group(definition)),
                Body::Register(_) => model.files.push(self.file(definition)),
                Body::Layout { .. } if definition.parameters.is_empty() => {
                    if let Value::Type(ty) = self.instantiate(definition, Vec::new(), definition.name.span())
                        && ty.accepts.contains(&definition.name.to_string())
                    {
                        model.layouts.push((ty, definition.attributes.doc.clone()));
                    }
                }
                _ => {}
            }
        }
        model
    }
}

/// The lowest `width` bits.
pub fn ones(width: usize) -> u128 {
    if width >= 128 { u128::MAX } else { (1 << width) - 1 }
}

/// Bits as the declarations write them: `0..6 | 9`.
pub fn ranges(mut mask: u128) -> String {
    let mut parts: Vec<String> = Vec::new();
    while mask != 0 {
        let low: u32 = mask.trailing_zeros();
        let width: u32 = (mask >> low).trailing_ones();
        parts.push(if width == 1 { low.to_string() } else { format!("{low}..{}", low + width) });
        mask &= !(ones(width as usize) << low);
    }
    parts.join(" | ")
}
