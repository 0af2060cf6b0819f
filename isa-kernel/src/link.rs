//! Joins modules: sections by their names, and symbols that are not local by theirs.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use isa_core::Label;
use isa_core::module::{
    Binding, Definition, Error, Expression, Link, Module, Note, Padding, Place, Section, Side, Symbol,
};

/// A module that others are appended to.
#[derive(Debug)]
pub struct Linker {
    /// All of them so far. Sections and symbols may be added to it, and not taken out.
    pub module: Module,
    sections: BTreeMap<String, usize>,
    symbols: BTreeMap<String, usize>,
    defined: BTreeSet<Label>,
}

impl Linker {
    /// Starts with a module, whose local symbols the later ones can name too.
    pub fn new(module: Module) -> Self {
        let sections = module.sections.iter().enumerate().rev().map(|(index, it)| (it.name.clone(), index)).collect();
        let named = module.symbols.iter().enumerate().filter(|(_, symbol)| symbol.kind != Symbol::SECTION);
        let (locals, others): (Vec<_>, Vec<_>) = named.partition(|(_, symbol)| symbol.binding == Binding::Local);
        let symbols = locals.into_iter().chain(others).map(|(index, symbol)| (symbol.name.clone(), index)).collect();
        let defined = module.symbols.iter().map(|it| it.label).filter(|&label| is_bound(&module, label)).collect();
        Self { module, sections, symbols, defined }
    }

    /// Appends each section of `other` to the one that `name` gives for it and its index. One without a name is left
    /// to the caller, with its labels. `filler` pads code. Returns the new label for each of its labels.
    ///
    /// # Errors
    /// If a symbol is defined twice, or sections of one name do not go together.
    pub fn append(
        &mut self,
        other: &Module,
        mut name: impl FnMut(usize, &Section) -> Option<String>,
        filler: &[u8],
    ) -> Result<Vec<Label>, Error> {
        let mut names = Vec::from_iter(other.labels().map(|_| None));
        for symbol in other.symbols.iter().filter(|symbol| symbol.binding != Binding::Local) {
            names[symbol.label.index()] = self.symbols.get(&symbol.name).map(|&index| self.module.symbols[index].label);
        }
        let names = Vec::from_iter(
            names.into_iter().map(|known| known.unwrap_or_else(|| self.module.label(Definition::Unbound))),
        );
        let renamed = |expression: &Expression| {
            let mut expression = expression.clone();
            expression.rename(|label| names[label.index()]);
            expression
        };
        for symbol in &other.symbols {
            let label = names[symbol.label.index()];
            let new = Symbol { label, size: symbol.size.as_ref().map(renamed), ..symbol.clone() };
            if is_bound(other, symbol.label) && !self.defined.insert(label) {
                return Err(Error::new(format!("the symbol `{:.200}` is defined twice", symbol.name)).at(new.span));
            }
            match self.symbols.get(&symbol.name).filter(|_| symbol.binding != Binding::Local) {
                Some(&index) if is_bound(other, symbol.label) => self.module.symbols[index] = new,
                Some(_) => {}
                None => {
                    if symbol.binding != Binding::Local {
                        self.symbols.insert(symbol.name.clone(), self.module.symbols.len());
                    }
                    self.module.symbols.push(new);
                }
            }
        }
        let mut starts = Vec::new();
        for (index, section) in other.sections.iter().enumerate() {
            starts.push(name(index, section).map(|name| self.add(name, section, &names, filler)).transpose()?);
        }
        for (start, section) in starts.iter().zip(&other.sections) {
            let Some(start) = start.as_ref().filter(|start| start.is_new) else { continue };
            let moved = |link: Link| match link {
                Link::Section(index) => {
                    starts[index].as_ref().map_or(Link::Number(0), |start| Link::Section(start.section))
                }
                Link::Symbol(label) => Link::Symbol(names[label.index()]),
                Link::Number(_) => link,
            };
            let new = &mut self.module.sections[start.section];
            (new.link, new.info) = (moved(section.link), moved(section.info));
        }
        for label in other.labels() {
            let definition = match other.definition(label) {
                Definition::Unbound => continue,
                Definition::Equals(value) => Definition::Equals(renamed(value)),
                Definition::At(place) => {
                    let Some(start) = &starts[place.section] else { continue };
                    let side = match place.side {
                        Side::After(count) => Side::After(count + start.paddings),
                        Side::End if place.offset == 0 => Side::After(start.paddings),
                        side => side,
                    };
                    Definition::At(Place { section: start.section, offset: start.offset + place.offset, side })
                }
            };
            self.module.define(names[label.index()], definition);
        }
        Ok(names)
    }

    fn add(&mut self, name: String, from: &Section, names: &[Label], filler: &[u8]) -> Result<Start, Error> {
        let fresh = self.module.sections.len();
        let index = *self.sections.entry(name.clone()).or_insert(fresh);
        if index == fresh {
            let Section { kind, flags, entry_size, address, .. } = *from;
            let pinned = from.pinned.clone();
            self.module.sections.push(Section { name, kind, flags, entry_size, address, pinned, ..Section::default() });
        }
        let to = &mut self.module.sections[index];
        let is_alike = to.kind == from.kind
            && (to.flags ^ from.flags) & (Section::LOADED | Section::WRITABLE | Section::EXECUTABLE) == 0;
        if !is_alike || !to.align(from.alignment.max(1), if to.is_code() { filler } else { &[0] }) {
            return Err(Error::new(format!(
                "the sections `{:.200}` and `{:.200}` cannot be joined",
                to.name, from.name
            )));
        }
        if (to.flags, to.entry_size) != (from.flags, from.entry_size) {
            (to.flags, to.entry_size) = (to.flags & from.flags, 0);
        }
        let start =
            Start { section: index, offset: to.size(), paddings: to.paddings.len() as u32, is_new: index == fresh };
        to.bytes.extend_from_slice(&from.bytes);
        to.zeros += from.zeros;
        to.paddings.extend(from.paddings.iter().map(|it| Padding { offset: start.offset + it.offset, ..it.clone() }));
        to.notes.extend(from.notes.iter().map(|it| Note { offset: start.offset + it.offset, ..it.clone() }));
        to.fixups.extend(from.fixups.iter().cloned().map(|mut fixup| {
            fixup.offset += start.offset;
            fixup.rename(|label| names[label.index()]);
            fixup
        }));
        Ok(start)
    }
}

/// Where a section that was appended starts.
struct Start {
    section: usize,
    offset: usize,
    paddings: u32,
    is_new: bool,
}

fn is_bound(module: &Module, label: Label) -> bool {
    !matches!(module.definition(label), Definition::Unbound)
}

/// Makes a function of each symbol in a program's code. It ends at the next, or with the code.
pub fn name_functions(module: &mut Module) {
    let start =
        |symbol: &Symbol| module.place(symbol.label).filter(|place| place.section == 0).map(|place| place.offset);
    let starts = Vec::from_iter(module.symbols.iter().map(start));
    let edges = BTreeSet::from_iter(starts.iter().flatten().copied());
    for (index, start) in starts.into_iter().enumerate() {
        let Some(start) = start else { continue };
        let end = edges.range(start + 1..).next().copied().unwrap_or(module.sections[0].size());
        let end = module.label_at(0, end, Side::End);
        let symbol = &mut module.symbols[index];
        (symbol.kind, symbol.size) = (Symbol::FUNCTION, Some(Expression::from(end) - symbol.label));
    }
}
