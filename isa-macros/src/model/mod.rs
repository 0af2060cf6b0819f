//! From [`Declarations`] to types, frames and forms, with every name resolved and every bit placed.
//!
//! The declarations are resolved once for each target and syntax, and once more for the API, with everything that any
//! target has.

mod bits;
mod decoding;
mod effects;
pub mod expression;
mod field;
mod form;
mod frame;
mod group;
mod layout;
mod marks;
mod overlap;
mod parameters;
mod place;
mod placement;
mod registers;
mod resolver;
mod starts;
mod template;
#[cfg(test)]
mod tests;
mod types;
mod union;
mod unused;
mod value;

use std::collections::HashMap;
use std::rc::Rc;

use isa_tables::{BitList, bits_of};

pub use self::decoding::Node;
pub use self::effects::{Alias, Effects, PROPERTY_NUMBERS, Reach, property_identity};
pub use self::expression::Expr;
pub use self::field::{Field, Usage};
pub use self::form::{Form, Shape};
pub use self::frame::Frame;
pub use self::group::Group;
pub use self::layout::{Case, CaseUsage};
pub use self::marks::Mark;
pub use self::overlap::share_a_word;
pub use self::place::Place;
pub use self::placement::{Layout, cases_of};
pub use self::registers::{File, Registers};
pub use self::resolver::identity;
use self::resolver::{Names, Resolver, Shared};
pub use self::starts::Starts;
pub use self::template::{Alternative, Step};
pub use self::types::{Accepted, Kind, Kinds, Sign, Ty, intersect};
use crate::ast::{Body, Declarations, Definition};
use crate::errors::Errors;

/// The resolved declarations.
#[derive(Default)]
pub struct Model<'a> {
    pub targets: Vec<Target>,
    /// What the API is made from.
    pub groups: Vec<(&'a Definition, Rc<Group>)>,
    pub files: Vec<(&'a Definition, Rc<File>)>,
    pub layouts: Vec<(&'a Definition, Layout)>,
    pub marks: Vec<Rc<Mark>>,
}

pub struct Target {
    /// For each syntax, the same forms in the same order.
    pub forms: Vec<Vec<Form>>,
    pub tree: Node,
    /// The named registers that stand for others.
    pub aliases: Vec<Alias>,
}

impl Model<'_> {
    /// The forms of every target, in the first syntax.
    pub fn forms(&self) -> impl Iterator<Item = &Form> {
        self.targets.iter().flat_map(|target| &target.forms[0])
    }

    pub fn layout(&self, id: u32) -> Option<&Layout> {
        self.layouts.iter().map(|(_, layout)| layout).find(|layout| layout.id == id)
    }
}

pub fn resolve<'a>(declarations: &'a Declarations, errors: &mut Errors) -> Model<'a> {
    let names = Names::new(declarations);
    let mut shared = Shared::default();
    let marks = Resolver::new(&names, &mut shared, errors, Vec::new()).allocate_marks();
    let mut model = Model { marks, ..Model::default() };
    let mut own_layouts = HashMap::<String, Vec<Ty>>::new();
    for target in 0..declarations.targets.len() {
        let mut forms = Vec::new();
        let mut aliases = Vec::new();
        for syntax in 0..declarations.syntaxes.len() {
            let mut resolver = Resolver::new(&names, &mut shared, errors, model.marks.clone()).on(target, syntax);
            for (definition, ty) in resolver.check_definitions() {
                own_layouts.entry(definition.name.to_string()).or_default().push(ty);
            }
            forms.push(resolver.forms());
            aliases = resolver.aliases();
        }
        model.targets.push(Target { tree: decoding::tree(&forms[0], (0..forms[0].len()).collect()), forms, aliases });
    }
    // A mistake can keep a definition from being reached.
    if errors.all.is_empty() {
        let unused =
            Vec::from_iter(declarations.definitions.iter().filter(|it| !shared.used.contains(&it.name.to_string())));
        for target in 0..declarations.targets.len() {
            Resolver::new(&names, &mut shared, errors, model.marks.clone()).on(target, 0).check_unused(&unused);
        }
    }
    // Whatever is wrong with all targets at once is reported for the target that it is wrong for, if there are any.
    let mut unreported = Errors::default();
    let sink = if declarations.targets.is_empty() && errors.all.is_empty() { &mut *errors } else { &mut unreported };
    let mut all = Resolver::new(&names, &mut shared, sink, model.marks.clone());
    let whole_layouts = all.check_definitions();
    let firsts = Vec::from_iter(
        declarations.definitions.iter().filter(|&it| std::ptr::eq(names.definitions[&it.name.to_string()][0], it)),
    );
    for &definition in &firsts {
        match definition.body {
            Body::Modifier { .. } => model.groups.push((definition, all.group(definition))),
            Body::Register(_) => model.files.push((definition, all.file(definition))),
            _ => {}
        }
    }
    for definition in firsts {
        let whole = whole_layouts.iter().find(|it| it.0.name == definition.name).map(|it| it.1.clone());
        let each = own_layouts.remove(&definition.name.to_string()).unwrap_or_default();
        model
            .layouts
            .extend(Layout::new(whole, &each, definition.name.span(), errors).map(|layout| (definition, layout)));
    }
    model
}

/// The lowest `width` bits.
pub fn ones(width: usize) -> u128 {
    if width >= 128 { u128::MAX } else { (1 << width) - 1 }
}

fn ranges(mask: u128) -> String {
    BitList(bits_of(mask)).to_string()
}

/// Whether Rust takes it as a name, with `r#` if need be.
pub fn is_identifier(name: &str) -> bool {
    name.starts_with(|first: char| first.is_alphabetic() || first == '_')
        && name.chars().all(|it| it.is_alphanumeric() || it == '_')
        && !["_", "self", "Self", "super", "crate"].contains(&name)
}
