//! From instruction lines to forms: one for each encoding of each instruction.

use std::rc::Rc;
use std::sync::atomic::{AtomicUsize, Ordering};

use proc_macro2::Span;
use syn::Ident;

use super::frame::{Gathered, Owner};
use super::value::{Arguments, Scope, Value, scope_key};
use super::{Frame, Kind, Resolver};
use crate::ast::{Body, Definition, Item, Line, Term};

/// A format with its arguments filled in.
pub struct Shape {
    /// Unique among all shapes.
    pub id: usize,
    pub encoding: String,
    pub span: Span,
    pub doc: String,
    /// In bytes.
    pub size: u8,
    pub frame: Frame,
}

impl Shape {
    /// The lengths in bytes that trailing words can give it, as a set of bits.
    ///
    /// A word has 4, 2 or 1 bytes, the most that divides the size, and also ends where a `shared` range does.
    pub fn lengths(&self) -> u32 {
        let word = 1 << self.size.trailing_zeros().min(2);
        let last = self.frame.shared_ends.checked_ilog2().unwrap_or(0) as u8;
        let whole = (self.size..last).step_by(word).fold(0, |set, end| set | 1 << end);
        (whole | self.frame.shared_ends) & u32::MAX << self.size | 1 << self.size
    }

    /// Whether a default may use trailing words. Only decoding knows which.
    pub fn has_trailing_default(&self) -> bool {
        let trailing = !super::ones(8 * usize::from(self.size));
        self.frame.own_fields().any(|it| it.default.is_some() && it.place.mask & trailing != 0)
    }
}

pub struct Form {
    pub span: Span,
    /// Its place in the declarations.
    pub order: usize,
    pub doc: String,
    pub builder: String,
    pub mnemonic: String,
    /// Every spelling that is read, in lower case.
    pub spellings: Vec<String>,
    pub shape: Rc<Shape>,
    pub opcode: u16,
    /// The fixed bits and the opcode.
    pub value: u128,
}

/// What the families on the way to a format have added.
#[derive(Clone, Default)]
struct Path {
    offset: i128,
    suffix: String,
    other_suffixes: Vec<String>,
}

impl<'a> Resolver<'a, '_> {
    /// Sorted by builder, and then by preference.
    pub(super) fn forms(&mut self) -> Vec<Form> {
        let (mut forms, empty): (Vec<Form>, Scope) = Default::default();
        for table in &self.declarations.tables {
            if !self.has(&table.attributes) {
                continue;
            }
            let common = self.arguments(&table.format.arguments, &empty);
            for line in &table.lines {
                if self.has(&line.attributes) && !matches!(self.evaluate(&line.opcode, &empty), Value::Never) {
                    let arguments = [common.clone(), self.arguments(&line.instruction.arguments, &empty)].concat();
                    self.expand(&table.format.name, arguments, line, Path::default(), &mut forms);
                }
            }
        }
        forms.sort_by(|a, b| a.builder.cmp(&b.builder));
        forms
    }

    fn expand(
        &mut self,
        name: &Ident,
        arguments: Arguments,
        line: &'a Line,
        path: Path,
        forms: &mut Vec<Form>,
    ) -> Option<()> {
        let span = line.instruction.name.span();
        if !self.definitions.contains_key(&name.to_string()) {
            return self.undeclared(name);
        }
        self.shared.used.insert(name.to_string());
        let definition = self.definition(&name.to_string())?;
        let scope = self.bind(definition, arguments, span)?;
        match &definition.body {
            Body::Family(encodings) => {
                for encoding in encodings {
                    if !self.has(&encoding.attributes) {
                        continue;
                    }
                    let mut path = path.clone();
                    let Some(offset) = encoding.offset.as_ref().map_or(Some(0), |it| self.integer(it, &scope)) else {
                        continue;
                    };
                    path.offset = path.offset.saturating_add(offset);
                    path.suffix += encoding.suffix.text(self.syntax).unwrap_or_default();
                    path.other_suffixes.extend(encoding.suffix.read.iter().cloned());
                    let arguments = self.arguments(&encoding.format.arguments, &scope);
                    self.nested(span, |this| this.expand(&encoding.format.name, arguments, line, path, forms));
                }
            }
            Body::Format { size: Some(size), items } => {
                let key = format!("{}{:?}", scope_key(name, &scope), line.items.first().map(std::ptr::from_ref));
                if !self.shapes.contains_key(&key) {
                    let shape = self.shape(definition, size, items, scope, &line.items);
                    self.shapes.insert(key.clone(), shape);
                }
                let shape = self.shapes[&key].clone()?;
                forms.push(self.form(line, &path, shape, forms.len())?);
            }
            _ => {
                return self.error(
                    name.span(),
                    format!(
                        "`{name}` is not a family, or a format with a size; give it one, as in `format {name}: 32`"
                    ),
                );
            }
        }
        Some(())
    }

    pub(super) fn shape(
        &mut self,
        definition: &'a Definition,
        size: &Term,
        items: &'a [Item],
        scope: Scope,
        extra: &'a [Item],
    ) -> Option<Rc<Shape>> {
        static NEXT: AtomicUsize = AtomicUsize::new(0);
        let width = self.bounded(size, &scope, 8..=128, "a format's size")? as usize;
        if !width.is_multiple_of(8) {
            return self.error(size.span, "a format is a whole number of bytes; its size counts bits");
        }
        let mut all = Gathered::default();
        self.gather(items, &Rc::new(scope.clone()), &mut all)?;
        self.gather(extra, &Rc::new(scope), &mut all)?;
        let span = definition.name.span();
        let frame =
            self.frame(all, Owner { span, width, is_instruction: true, takes_marks: false, is_input: false })?;
        if frame.fields.iter().filter(|field| matches!(field.ty.kind, Kind::Offset { .. })).count() > 2 {
            return self.error(span, "an instruction has at most two branch targets");
        }
        let encoding = definition.name.to_string();
        let doc = definition.attributes.doc.clone();
        Some(Rc::new(Shape {
            id: NEXT.fetch_add(1, Ordering::Relaxed),
            encoding,
            span,
            doc,
            size: (width / 8) as u8,
            frame,
        }))
    }

    fn form(&mut self, line: &Line, path: &Path, shape: Rc<Shape>, order: usize) -> Option<Form> {
        let name = line.instruction.name.to_string();
        let frame = &shape.frame;
        let opcode = self.integer(&line.opcode, &Scope::new())?.saturating_add(path.offset);
        let Some((_, bits)) = frame.opcode.put(opcode as u64, u64::MAX).filter(|_| opcode >> frame.opcode.width() == 0)
        else {
            return self.error(
                line.opcode.span,
                format!(
                    "{opcode:#x} does not fit in the {} bits of `{}`'s opcode; widen its `=> opcode`",
                    frame.opcode.width(),
                    shape.encoding
                ),
            );
        };
        let builder = format!("{name}{}", frame.builder_suffix);
        if !super::is_identifier(&builder) {
            let message =
                format!("a builder cannot be called `{builder}`; give it another name, as in `{name}_ = \"{name}\"`");
            return self.error(line.instruction.name.span(), message);
        }
        let spelling = self.choose(&line.spelling).cloned().unwrap_or_default();
        let stem = spelling.text(self.syntax).unwrap_or(&name);
        let mut spellings = Vec::new();
        let aliases = Vec::from_iter(line.aliases.iter().filter_map(|arms| self.choose(arms)));
        for stem in [stem].into_iter().chain(spelling.read.iter().chain(aliases).map(String::as_str)) {
            for suffix in [&path.suffix, ""].into_iter().chain(path.other_suffixes.iter().map(String::as_str)) {
                let spelling = format!("{stem}{suffix}").to_ascii_lowercase();
                if !(1..=200).contains(&spelling.len())
                    || !spelling.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
                {
                    return self.error(
                        line.instruction.name.span(),
                        format!("`{spelling}` is not one word; put the rest in the template"),
                    );
                }
                if !spellings.contains(&spelling) {
                    spellings.push(spelling);
                }
            }
        }
        Some(Form {
            span: line.instruction.name.span(),
            order,
            doc: line.attributes.doc.clone(),
            builder,
            mnemonic: format!("{stem}{}", path.suffix),
            spellings,
            opcode: opcode as u16,
            value: frame.default & frame.fixed & !frame.opcode.mask | bits,
            shape,
        })
    }
}
