//! Modifier groups, register files and marks.

use std::rc::Rc;

use super::value::{Scope, Value};
use super::{ANY, Resolver};
use crate::ast::{self, Body, Definition};

pub struct Group {
    pub id: u32,
    pub name: String,
    pub doc: String,
    pub width: u8,
    pub members: Vec<Member>,
}

pub struct Member {
    pub name: String,
    pub doc: String,
    pub code: u32,
    pub given: u8,
    pub is_default: bool,
    /// The first is printed.
    pub spellings: Vec<String>,
}

pub struct File {
    pub id: u32,
    pub name: String,
    pub doc: String,
    pub prefix: String,
    pub macro_name: String,
    pub numbered: u16,
    pub align: u8,
    pub range: Option<[String; 3]>,
    pub names: Vec<RegisterName>,
}

pub struct RegisterName {
    pub name: String,
    pub doc: String,
    pub index: u16,
    pub count: u8,
    pub is_constant: bool,
    pub spellings: Vec<String>,
}

/// Where an operand keeps a mark.
pub struct MarkBits {
    pub name: String,
    pub doc: String,
    pub shift: u8,
    pub width: u8,
    pub group: Option<Rc<Group>>,
}

fn fill(text: &str, variables: &Scope) -> String {
    variables.iter().fold(text.into(), |text: String, (name, value)| text.replace(&format!("{{{name}}}"), &value.key()))
}

impl<'a> Resolver<'a> {
    /// Tells this ISA's types from each other, and from those of other ISAs.
    pub(super) fn identity(&self, name: &str) -> u32 {
        let isa: &str = self.declarations.targets.first().map_or("", |target| &target.text);
        isa.bytes()
            .chain([0])
            .chain(name.bytes())
            .fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
    }

    fn spellings(&self, spelling: &ast::Spelling, name: &str) -> Vec<String> {
        [spelling.text(self.syntax).unwrap_or(name).to_owned()]
            .into_iter()
            .chain(spelling.read.iter().cloned())
            .collect()
    }

    /// The API lists the members of every syntax.
    fn has_member(&mut self, attributes: &ast::Attributes) -> bool {
        self.target.is_none() || self.has(attributes)
    }

    pub(super) fn group(&mut self, definition: &'a Definition) -> Rc<Group> {
        let name: String = definition.name.to_string();
        if let Some(group) = self.groups.get(&name) {
            return group.clone();
        }
        let (id, doc): (u32, String) = (self.identity(&name), definition.attributes.doc.clone());
        let mut group: Group = Group { id, name: name.clone(), doc, width: 0, members: Vec::new() };
        // An empty group stands in while the members are read, in case one refers to the group.
        self.groups.insert(
            name.clone(),
            Rc::new(Group { name: name.clone(), doc: String::new(), members: Vec::new(), ..group }),
        );
        if let Body::Modifier { width, members } = &definition.body {
            group.width = self.bounded(width, &Scope::new(), 0..=32, "a modifier group's width").unwrap_or(32) as u8;
            let mut all: Vec<Member> = Vec::new();
            members.iter().for_each(|member| self.members(member, &mut all, &mut group));
            if members.is_empty() {
                self.errors.add(definition.name.span(), "a modifier group needs a member");
            }
        }
        let group: Rc<Group> = Rc::new(group);
        self.groups.insert(name, group.clone());
        group
    }

    /// `all` has the members of other targets too, so that a code does not depend on the target.
    fn members(&mut self, written: &ast::Member, all: &mut Vec<Member>, group: &mut Group) {
        let mut scopes: Vec<Scope> = vec![Scope::new()];
        for (variable, values) in &written.series {
            let extend = |scope: &Scope, value: i128| {
                [scope.clone(), vec![(variable.to_string(), Value::Integer(value))]].concat()
            };
            scopes = scopes.iter().flat_map(|scope| values.iter().map(|&value| extend(scope, value))).collect();
        }
        let span: proc_macro2::Span = written.name.span();
        for scope in &scopes {
            let name: String = fill(&written.name.value(), scope);
            let next: i128 = all.last().map_or(0, |last| i128::from(last.code) + 1);
            let code: i128 = written.code.as_ref().and_then(|code| self.integer(code, scope)).unwrap_or(next);
            let given: u8 = written
                .given
                .as_ref()
                .and_then(|it| self.bounded(it, scope, 0..=254, "a context"))
                .map_or(ANY, |it| it as u8);
            let spellings: Vec<String> =
                self.spellings(&written.spelling, &name).iter().map(|it| fill(it, scope)).collect();
            let (doc, is_default): (&str, bool) = (&written.attributes.doc, written.attributes.default);
            let member = || Member {
                name: name.clone(),
                doc: doc.into(),
                code: code as u32,
                given,
                is_default,
                spellings: spellings.clone(),
            };
            let meets = |other: &&Member| other.given == given || other.given == ANY || given == ANY;
            let is_here: bool = self.has_member(&written.attributes);
            let here: &[Member] = if is_here { &group.members } else { &[] };
            let mistake: Option<String> = if syn::parse_str::<syn::Ident>(&name).is_err() {
                Some(format!("`{name}` is not a name for a variant"))
            } else if code < 0 || code >> group.width != 0 {
                Some(format!("`{name}` is {code}, which does not fit in {} bits", group.width))
            } else if here.iter().any(|other| other.name == name) {
                Some(format!("`{name}` is declared twice"))
            } else if all.iter().any(|other| other.name == name && (other.code, other.given) != (code as u32, given)) {
                Some(format!("`{name}` must have the same code wherever it exists"))
            } else if self.target.is_none() {
                None
            } else if let Some(other) = here.iter().filter(meets).find(|other| other.code == code as u32) {
                Some(format!("`{name}` and `{}` are both {code}", other.name))
            } else {
                let same =
                    here.iter().filter(meets).find(|other| other.spellings.iter().any(|it| spellings.contains(it)));
                same.map(|other| format!("`{name}` and `{}` have the same spelling", other.name))
            };
            match mistake {
                Some(message) => self.errors.add(span, message),
                None if is_here => group.members.push(member()),
                None => {}
            }
            all.push(member());
        }
    }

    pub(super) fn file(&mut self, definition: &'a Definition) -> Rc<File> {
        let name: String = definition.name.to_string();
        if let Some(file) = self.files.get(&name) {
            return file.clone();
        }
        let empty: ast::RegisterFile = ast::RegisterFile::default();
        let written: &ast::RegisterFile = if let Body::Register(file) = &definition.body { file } else { &empty };
        let mut names: Vec<RegisterName> = Vec::new();
        for it in &written.names {
            if !self.has_member(&it.attributes) {
                continue;
            }
            let moves: bool = written
                .names
                .iter()
                .any(|other| other.name == it.name && (other.index, other.count) != (it.index, it.count));
            if names.iter().any(|other| it.name == other.name) || moves {
                self.errors.add(it.name.span(), format!("`{}` is declared twice", it.name));
            } else if it.index < written.numbered || it.index > 4096 {
                self.errors.add(it.name.span(), "a named register comes after the numbered ones, up to 4096");
            } else {
                let (name, doc): (String, String) = (it.name.to_string(), it.attributes.doc.clone());
                let spellings: Vec<String> = self.spellings(&it.spelling, &name);
                names.push(RegisterName {
                    name,
                    doc,
                    index: it.index,
                    count: it.count,
                    is_constant: it.attributes.constant,
                    spellings,
                });
            }
        }
        let file: Rc<File> = Rc::new(File {
            id: self.identity(&name),
            name: name.clone(),
            doc: definition.attributes.doc.clone(),
            prefix: written.prefix.text(self.syntax).unwrap_or_default().into(),
            macro_name: written.macro_name.as_ref().map(ToString::to_string).unwrap_or_default(),
            numbered: written.numbered,
            align: written.align,
            range: written.range.clone(),
            names,
        });
        self.files.insert(name, file.clone());
        file
    }

    /// The file, index and count of a named register. One that only other targets have is `Some(None)`.
    pub(super) fn named_register(&mut self, name: &syn::Ident) -> Option<Option<(Rc<File>, u16, u8)>> {
        let has_name =
            |it: &&Definition| matches!(&it.body, Body::Register(file) if file.names.iter().any(|it| it.name == *name));
        let owner: &Definition = self.declarations.definitions.iter().find(has_name)?;
        let file: Option<Rc<File>> = self.definition(&owner.name.to_string()).map(|owner| self.file(owner));
        Some(file.and_then(|file| {
            file.names.iter().find(|it| *name == it.name).map(|it| (file.clone(), it.index, it.count))
        }))
    }

    pub(super) fn allocate_marks(&mut self) -> Vec<Rc<MarkBits>> {
        let (mut marks, mut shift): (Vec<Rc<MarkBits>>, u8) = (Vec::new(), 0);
        for mark in &self.declarations.marks {
            let definition: Option<&Definition> =
                mark.group.as_ref().and_then(|name| self.definition(&name.to_string()));
            let group: Option<Rc<Group>> =
                definition.filter(|it| matches!(it.body, Body::Modifier { .. })).map(|it| self.group(it));
            let number: Option<u8> = (mark.group.as_ref())
                .and_then(|name| name.to_string().strip_prefix('u')?.parse().ok())
                .filter(|width| (2..=32).contains(width));
            let width: u8 = group.as_ref().map_or(number.unwrap_or(1), |group| group.width + 1);
            if (group.is_some() || number.is_some()) == mark.group.is_some()
                && shift + width < 64
                && marks.iter().all(|it| mark.name != it.name)
            {
                marks.push(Rc::new(MarkBits {
                    name: mark.name.to_string(),
                    doc: mark.doc.clone(),
                    shift,
                    width,
                    group,
                }));
                shift += width;
            }
        }
        marks
    }
}
