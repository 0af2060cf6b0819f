//! Register files.

use std::rc::Rc;

use proc_macro2::Span;
use syn::Ident;

use super::Resolver;
use crate::ast::{self, Body, Definition, MAX_REGISTERS, RegisterFile};

pub struct File {
    pub id: u32,
    pub name: String,
    pub prefix: String,
    /// Those that are only read.
    pub other_prefixes: Vec<String>,
    pub macro_name: String,
    pub numbered: u16,
    pub align: u8,
    pub range: Option<[String; 3]>,
    pub names: Vec<RegisterName>,
}

pub struct RegisterName {
    pub span: Span,
    pub name: String,
    pub doc: String,
    /// What this target stores for it, before any bias.
    pub code: u16,
    /// What operands have for it, on every target. It is the code, unless that depends on the target.
    pub index: u16,
    pub count: u8,
    pub is_constant: bool,
    pub spellings: Vec<String>,
}

/// A named register, with its file.
#[derive(Clone)]
pub struct Registers {
    pub file: Rc<File>,
    pub code: u16,
    pub index: u16,
    pub count: u8,
}

/// Names that move get their indices from multiples of this, which no code reaches.
const MOVED: i32 = 2 * MAX_REGISTERS as i32;

/// Gives indices to names whose codes differ by target. Those that move together keep their distances, and so overlap.
#[derive(Default)]
struct Indices {
    /// For each set of names that move together, what each target adds to their codes.
    shifts: Vec<Vec<Option<i32>>>,
}

impl Indices {
    /// `codes` has one for each target that has the name, and `numbered` is the most that any target has.
    fn of(&mut self, codes: &[Option<u16>], numbered: u16) -> Option<u16> {
        let first = codes.iter().flatten().copied().next()?;
        if first >= numbered && codes.iter().flatten().all(|&code| code == first) {
            return Some(first);
        }
        let fitting = self.shifts.iter().enumerate().find_map(|(set, shifts)| {
            let mut indices =
                codes.iter().zip(shifts).filter_map(|(code, shift)| Some(i32::from((*code)?) + (*shift)?));
            indices.next().filter(|index| indices.all(|other| other == *index)).map(|index| (set, index))
        });
        let (set, index) = fitting.unwrap_or_else(|| {
            self.shifts.push(vec![None; codes.len()]);
            (self.shifts.len() - 1, MOVED * self.shifts.len() as i32 + i32::from(first))
        });
        for (shift, code) in self.shifts[set].iter_mut().zip(codes) {
            *shift = shift.or(code.map(|code| index - i32::from(code)));
        }
        index.try_into().ok()
    }
}

impl<'a> Resolver<'a, '_> {
    /// What `read` gives for each target.
    fn on_each_target<V>(&mut self, mut read: impl FnMut(&mut Self) -> V) -> Vec<V> {
        let own = self.target;
        let count = self.declarations.targets.len();
        let each = (0..count.max(1)).map(|target| {
            self.target = Some(target).filter(|_| count != 0);
            read(self)
        });
        let all = each.collect();
        self.target = own;
        all
    }

    /// A name's code here, whatever the syntax.
    fn code_of(&mut self, file: &RegisterFile, name: &Ident) -> Option<u16> {
        let mut all = file.names.iter().filter(|it| it.name == *name);
        all.find_map(|it| self.has_in_some_syntax(&it.attributes).then(|| self.choose(&it.index).copied()).flatten())
    }

    pub(super) fn file(&mut self, definition: &'a Definition) -> Rc<File> {
        let name = definition.name.to_string();
        if let Some(file) = self.files.get(&name) {
            return file.clone();
        }
        let empty = RegisterFile::default();
        let written = if let Body::Register(file) = &definition.body { file } else { &empty };
        let most = written.numbered.iter().map(|(_, count)| *count).max().unwrap_or(0);
        let numbered = if self.target.is_some() { self.choose(&written.numbered).copied().unwrap_or(0) } else { most };
        let mut indices = Indices::default();
        let mut names = Vec::new();
        for it in &written.names {
            let codes = self.on_each_target(|this| this.code_of(written, &it.name));
            let index = indices.of(&codes, most);
            if self.has_member(&it.attributes) {
                names.extend(self.register_name(it, written, (numbered, index), &names));
            }
        }
        let file = Rc::new(File {
            id: self.identity(&name, &definition.origin),
            name: name.clone(),
            prefix: written.prefix.text(self.syntax).unwrap_or_default().into(),
            other_prefixes: written.prefix.read.clone(),
            macro_name: written.macro_name.as_ref().map(ToString::to_string).unwrap_or_default(),
            numbered,
            align: written.align,
            range: written.range.clone(),
            names,
        });
        self.files.insert(name, file.clone());
        file
    }

    fn register_name(
        &mut self,
        it: &ast::RegisterName,
        file: &RegisterFile,
        (numbered, index): (u16, Option<u16>),
        earlier: &[RegisterName],
    ) -> Option<RegisterName> {
        let code = *self.choose(&it.index)?;
        let name = it.name.to_string();
        let span = it.name.span();
        if earlier.iter().any(|other| other.name == name) {
            self.target?;
            return self.error(
                span,
                format!("`{name}` is declared twice; for a code on each target, write `on(a: 63, b: 255)`"),
            );
        }
        if file.names.iter().any(|other| other.name == it.name && other.count != it.count) {
            return self
                .error(span, format!("`{name}` has a type, and so one count for all targets; give it two names"));
        }
        if code < numbered && self.target.is_some() || code > MAX_REGISTERS {
            return self.error(span, format!("a named register comes after the numbered ones, up to {MAX_REGISTERS}"));
        }
        let index = if self.target.is_none() {
            index.unwrap_or(code)
        } else {
            index.or_else(|| self.error(span, "named registers move in too many different ways; split the file"))?
        };
        let spellings = self.spellings(&it.spelling, &name);
        let ast::Attributes { doc, constant, .. } = it.attributes.clone();
        Some(RegisterName { span, name, doc, code, index, count: it.count, is_constant: constant, spellings })
    }

    /// One that only other targets have is `Some(None)`.
    pub(super) fn named_register(&mut self, name: &Ident) -> Option<Option<Registers>> {
        let text = name.to_string();
        let owner = *self.register_owners.get(&text)?;
        let file = self.definition(&owner.name.to_string()).map(|owner| self.file(owner));
        Some(file.and_then(|file| {
            let &RegisterName { code, index, count, .. } = file.names.iter().find(|it| it.name == text)?;
            Some(Registers { file, code, index, count })
        }))
    }
}
