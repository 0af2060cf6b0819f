//! The state of one resolution, and what exists in it.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use proc_macro2::Span;
use syn::Ident;

use super::value::Value;
use super::{File, Group, Mark, Shape, Ty};
use crate::ast::{Attributes, Body, Declarations, Definition, Origin, PerTarget};
use crate::errors::{Errors, suggestion};

/// The declarations, by name.
pub(super) struct Names<'a> {
    declarations: &'a Declarations,
    pub definitions: HashMap<String, Vec<&'a Definition>>,
    /// The file of each named register.
    register_owners: HashMap<String, &'a Definition>,
}

impl<'a> Names<'a> {
    pub fn new(declarations: &'a Declarations) -> Self {
        let mut names = Self { declarations, definitions: HashMap::new(), register_owners: HashMap::new() };
        for definition in &declarations.definitions {
            names.definitions.entry(definition.name.to_string()).or_default().push(definition);
            if let Body::Register(file) = &definition.body {
                for register in &file.names {
                    names.register_owners.entry(register.name.to_string()).or_insert(definition);
                }
            }
        }
        names
    }
}

/// What all resolutions add to.
#[derive(Default)]
pub(super) struct Shared {
    /// The definitions that something has named.
    pub used: HashSet<String>,
    /// For each layout, its constructors in the order of their numbers.
    pub constructors: HashMap<String, Vec<String>>,
}

/// The resolution of one target in one syntax.
pub(super) struct Resolver<'a, 'r> {
    pub declarations: &'a Declarations,
    pub definitions: &'r HashMap<String, Vec<&'a Definition>>,
    pub register_owners: &'r HashMap<String, &'a Definition>,
    pub shared: &'r mut Shared,
    pub errors: &'r mut Errors,
    /// `None` stands for all targets at once.
    pub target: Option<usize>,
    pub syntax: usize,
    pub marks: Vec<Rc<Mark>>,
    pub values: HashMap<String, Value>,
    pub groups: HashMap<String, Rc<Group>>,
    pub files: HashMap<String, Rc<File>>,
    pub shapes: HashMap<String, Option<Rc<Shape>>>,
    pub depth: usize,
}

/// Tells a declared type from the others of its ISA or its `types!`, and from those of others.
pub fn identity(declarations: &Declarations, name: &str, origin: &Option<Origin>) -> u32 {
    let home = origin.as_ref().map(|origin| &origin.name).or(declarations.targets.first().map(|target| &target.text));
    let bytes = home.into_iter().flat_map(|home| home.bytes()).chain([0]).chain(name.bytes());
    // FNV-1a, because crates that are compiled apart must agree on it.
    bytes.fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

impl<'a, 'r> Resolver<'a, 'r> {
    /// For all targets at once.
    pub fn new(names: &'r Names<'a>, shared: &'r mut Shared, errors: &'r mut Errors, marks: Vec<Rc<Mark>>) -> Self {
        let Names { declarations, definitions, register_owners } = names;
        let (values, groups, files, shapes) = Default::default();
        Self {
            declarations,
            definitions,
            register_owners,
            shared,
            errors,
            target: None,
            syntax: 0,
            marks,
            values,
            groups,
            files,
            shapes,
            depth: 0,
        }
    }

    pub fn on(self, target: usize, syntax: usize) -> Self {
        Self { target: Some(target), syntax, ..self }
    }

    /// Reports a mistake, and gives `None`.
    pub fn error<V>(&mut self, span: Span, message: impl Into<String>) -> Option<V> {
        self.errors.add(span, message);
        None
    }

    pub fn is_unreadable(&self, name: &str) -> bool {
        self.declarations.unreadable.iter().any(|it| it == name)
    }

    /// What to say about a name that is not declared.
    pub fn advice(&self, name: &str) -> String {
        suggestion(
            name,
            self.definitions.keys().chain(self.register_owners.keys()),
            "declare it, or `include` its part",
        )
    }

    pub fn undeclared<V>(&mut self, name: &Ident) -> Option<V> {
        let text = name.to_string();
        (!self.is_unreadable(&text)).then_some(())?;
        self.error(name.span(), format!("`{name}` is not declared; {}", self.advice(&text)))
    }

    pub fn identity(&self, name: &str, origin: &Option<Origin>) -> u32 {
        identity(self.declarations, name, origin)
    }

    /// Whether a target, a tag or a syntax is this one. For all targets at once, the answer is `for_all`, unless
    /// each of them is.
    fn is(&mut self, name: &Ident, for_all: bool) -> bool {
        let Declarations { targets, syntaxes, tags, .. } = self.declarations;
        let is_target = |target: &crate::ast::Target| target.name == *name || target.tags.contains(name);
        let is_syntax = |syntax: &crate::ast::Syntax| syntax.name == *name || *name == syntax.text;
        if targets.iter().any(is_target) || targets.is_empty() {
            let is_each = !targets.is_empty() && targets.iter().all(is_target);
            return self.target.map_or(for_all || is_each, |target| is_target(&targets[target]));
        }
        if !syntaxes.iter().any(is_syntax) && !tags.contains(name) && !self.is_unreadable(&name.to_string()) {
            let known =
                targets.iter().flat_map(|target| target.tags.iter().chain([&target.name])).map(Ident::to_string);
            let advice =
                suggestion(&name.to_string(), known, &format!("if only other crates have it, write `tags {name};`"));
            self.errors.add(name.span(), format!("`{name}` is not a target, a tag or a syntax; {advice}"));
        }
        is_syntax(&syntaxes[self.syntax])
    }

    /// Whether an item exists here.
    pub fn has(&mut self, attributes: &Attributes) -> bool {
        let mut conditions = attributes.conditions.iter();
        conditions.all(|(sense, names)| (names.iter().filter(|name| self.is(name, *sense)).count() != 0) == *sense)
    }

    pub fn has_in_some_syntax(&mut self, attributes: &Attributes) -> bool {
        let own = self.syntax;
        let found = (0..self.declarations.syntaxes.len()).any(|syntax| {
            self.syntax = syntax;
            self.has(attributes)
        });
        self.syntax = own;
        found
    }

    /// Whether any target of the ISA has it, in any syntax.
    pub fn has_somewhere(&mut self, attributes: &Attributes) -> bool {
        let own = self.target;
        let count = self.declarations.targets.len();
        let found = count == 0
            || (0..count).any(|target| {
                self.target = Some(target);
                self.has_in_some_syntax(attributes)
            });
        self.target = own;
        found
    }

    /// The value that applies here.
    pub fn choose<'v, V>(&mut self, arms: &'v PerTarget<V>) -> Option<&'v V> {
        arms.iter().find(|(name, _)| name.as_ref().is_none_or(|name| self.is(name, true))).map(|(_, value)| value)
    }

    pub fn definition(&mut self, name: &str) -> Option<&'a Definition> {
        self.definitions.get(name)?.iter().copied().find(|definition| self.has(&definition.attributes))
    }

    /// Resolves what needs no arguments, whether it is used or not. Returns the layouts that have constructors.
    pub fn check_definitions(&mut self) -> Vec<(&'a Definition, Ty)> {
        let mut layouts = Vec::new();
        for definition in &self.declarations.definitions {
            let name = definition.name.to_string();
            let span = definition.name.span();
            let Some(first) = self.has(&definition.attributes).then(|| self.definition(&name)).flatten() else {
                continue;
            };
            match definition.body {
                _ if !std::ptr::eq(first, definition) => {
                    self.errors
                        .add(span, format!("`{name}` is declared twice; rename one, or give each an `#[on(…)]`"));
                }
                Body::Modifier { .. } => drop(self.group(definition)),
                Body::Register(_) => drop(self.file(definition)),
                Body::Format { .. } | Body::Family(_) | Body::Enum(_) => {}
                _ if definition.parameters.is_empty() => {
                    if let Value::Type(ty) = self.instantiate(definition, Vec::new(), span)
                        && matches!(definition.body, Body::Layout { .. })
                        && ty.has_constructors()
                    {
                        layouts.push((definition, ty));
                    }
                }
                _ => {}
            }
        }
        layouts
    }
}
