//! Marks, and the bits of an operand that keep them.

use std::rc::Rc;

use super::{Group, Resolver};
use crate::ast::{self, Body};

/// Where an operand keeps a mark.
pub struct Mark {
    pub name: String,
    pub shift: u8,
    pub width: u8,
    pub group: Option<Rc<Group>>,
    pub text: Option<[String; 2]>,
    /// The one that was declared before it.
    pub inner: Option<Rc<Mark>>,
    pub is_hint: bool,
}

/// The methods that registers have already.
const METHODS: [&str; 8] = ["at", "index", "new", "part", "span", "self", "super", "crate"];

impl Resolver<'_, '_> {
    /// One for each declared mark, unless that has a mistake.
    pub(super) fn allocate_marks(&mut self) -> Vec<Rc<Mark>> {
        let mut marks = Vec::new();
        for written in &self.declarations.marks {
            marks.extend(self.mark(written, &marks).map(Rc::new));
        }
        marks
    }

    fn mark(&mut self, written: &ast::Mark, earlier: &[Rc<Mark>]) -> Option<Mark> {
        let name = written.name.to_string();
        let (width, group) = written.group.as_ref().map_or(Some((1, None)), |ty| {
            let definition = self.definition(&ty.to_string()).filter(|it| matches!(it.body, Body::Modifier { .. }));
            let group = definition.map(|it| self.group(it));
            let number =
                ty.to_string().strip_prefix('u').and_then(|it| it.parse().ok()).filter(|it| (2..=32).contains(it));
            let width = group.as_ref().map(|group| group.width + 1).or(number);
            Some((
                width.or_else(|| self.error(ty.span(), "a mark's type is a modifier group, or `u2` to `u32`"))?,
                group,
            ))
        })?;
        let shift = earlier.last().map_or(0, |last| last.shift + last.width);
        let origin = |mark: &ast::Mark| mark.origin.as_ref().map(|origin| origin.name.clone());
        let mistake = if earlier.iter().any(|other| other.name == name) {
            format!("`{name}` is declared twice; drop one")
        } else if METHODS.contains(&&*name) {
            format!("a mark is a method of registers, and cannot be called `{name}`; choose another name")
        } else if shift + width >= 64 {
            "all marks must fit in 63 bits; make one narrower".into()
        } else if origin(written) != origin(&self.declarations.marks[0]) {
            "the marks of an ISA stand together; move this one beside the others, in or out of `types!`".into()
        } else {
            let operator = [("neg", "-"), ("not", "!")].into_iter().find(|it| it.0 == name && width == 1);
            let text = written.text.clone().or(operator.map(|(_, sign)| [sign.into(), String::new()]));
            return Some(Mark {
                name,
                shift,
                width,
                group,
                text,
                inner: earlier.last().cloned(),
                is_hint: written.is_hint,
            });
        };
        self.error(written.name.span(), mistake)
    }
}
