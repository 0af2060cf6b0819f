//! A whole program: sections, labels, symbols, and the places that wait for a label's address.
//!
//! [`Code`](crate::Code), the assembler and the readers of object files all make a [`Module`], and the writers take
//! one. It is always laid out, and keeps each [`Fixup`] after it has been applied, so that code can be added later.

mod error;
mod evaluate;
pub(crate) mod expansion;
mod expression;
mod note;
mod resolve;
mod section;
mod splice;

use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;
use core::sync::atomic::{AtomicU32, Ordering};

pub use self::error::Error;
pub(crate) use self::error::{Cause, Fault};
pub use self::evaluate::{Evaluator, Value};
pub use self::expansion::{Expansion, Step};
pub use self::expression::{Expression, Function, Term};
pub use self::note::{Assumption, Fact, Note};
pub use self::resolve::{Globals, Relocation};
pub use self::section::{Aim, Fixup, Link, MAX_ALIGNMENT, Padding, Section, Slot};
pub use self::splice::{Moves, Piece};
pub use crate::operand::Half;
use crate::operand::Label;
pub use crate::text::Operator;

/// Sections and symbols, much as an ELF file has them.
#[derive(Clone, Debug)]
pub struct Module {
    pub(crate) id: u32,
    /// What the file that it came from, or its source, says of the whole.
    pub header: Option<Header>,
    /// ELF's `e_version`. It is 1, but older cubins have their toolkit's version there.
    pub version: u32,
    /// Labels and links name them by their index, so only [`Module::retain_sections`] may take one out.
    pub sections: Vec<Section>,
    /// The labels that have a name in an object file.
    pub symbols: Vec<Symbol>,
    /// What is promised of all its code.
    pub assumptions: Vec<&'static Assumption>,
    /// What macros and included files have added to its source.
    pub expansion: Expansion,
    pub(crate) labels: Vec<Definition>,
}

/// The fields of an ELF header that describe its contents.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Header {
    pub kind: u16,
    pub machine: u16,
    pub os_abi: u8,
    pub abi_version: u8,
    pub flags: u32,
}

/// What a label stands for.
#[derive(Clone, Debug, Default)]
pub enum Definition {
    /// Nothing yet.
    #[default]
    Unbound,
    /// A place in a section.
    At(Place),
    /// A value.
    Equals(Expression),
}

/// A place in a section.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    /// The section's index.
    pub section: usize,
    /// The offset in it.
    pub offset: usize,
    /// What it stays beside when bytes come between its neighbours.
    pub side: Side,
}

/// Where a label stays when padding grows at its offset, or code is inserted there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Side {
    /// In front of both: it ends what comes before it.
    End,
    /// After so many of the section's paddings, and in front of new code.
    After(u32),
    /// After the padding, and in front of new code, which then runs first: a function's start, or a branch target.
    Start,
    /// After both: it names one instruction.
    Instruction,
}

/// A label's entry in an object file's symbol table.
#[derive(Clone, Debug)]
pub struct Symbol {
    /// Its value. It is undefined if that is not bound.
    pub label: Label,
    /// Its name.
    pub name: String,
    /// Who can see it.
    pub binding: Binding,
    /// What it is, as ELF's `STT_…`.
    pub kind: u8,
    /// ELF's `st_other`, which has its visibility in the lowest two bits.
    pub other: u8,
    /// Its size, if it has one.
    pub size: Option<Expression>,
    /// Whether the loader defines it, so that a linked object may leave it undefined.
    pub is_imported: bool,
    /// ELF's `st_value` while it is undefined. NVIDIA's linker finds an alignment there.
    pub hint: u64,
    /// Where a source first names it.
    pub span: Range<u32>,
}

/// Who can see a symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binding {
    /// Only its own object.
    Local,
    /// Everyone.
    Global,
    /// Everyone, and it may be replaced or be missing.
    Weak,
}

impl Symbol {
    /// The [`kind`](Self::kind) of data.
    pub const OBJECT: u8 = 1;
    /// The kind of code.
    pub const FUNCTION: u8 = 2;
    /// The kind of a section's own symbol.
    pub const SECTION: u8 = 3;

    /// A local symbol of no kind and no size.
    #[inline]
    pub fn new(label: Label, name: impl Into<String>) -> Self {
        let name = name.into();
        Self {
            label,
            name,
            binding: Binding::Local,
            kind: 0,
            other: 0,
            size: None,
            is_imported: false,
            hint: 0,
            span: 0..0,
        }
    }
}

impl Module {
    /// Stands in for one that is lent out.
    pub(crate) const NOTHING: Self = Self {
        id: u32::MAX,
        header: None,
        version: 1,
        sections: Vec::new(),
        symbols: Vec::new(),
        assumptions: Vec::new(),
        expansion: Expansion::NONE,
        labels: Vec::new(),
    };

    /// A module with nothing in it.
    #[inline]
    pub fn new() -> Self {
        static NEXT: AtomicU32 = AtomicU32::new(0);
        let id = NEXT.fetch_add(1, Ordering::Relaxed);
        Self { id, ..Self::NOTHING }
    }

    /// A new label.
    #[inline]
    pub fn label(&mut self, definition: Definition) -> Label {
        self.labels.push(definition);
        Label { code: self.id, index: self.labels.len() as u32 - 1 }
    }

    /// A new label at a place.
    #[inline]
    pub fn label_at(&mut self, section: usize, offset: usize, side: Side) -> Label {
        self.label(Definition::At(Place { section, offset, side }))
    }

    /// Every label, in the order in which they were made.
    #[inline]
    pub fn labels(&self) -> impl ExactSizeIterator<Item = Label> + use<> {
        let code = self.id;
        (0..self.labels.len() as u32).map(move |index| Label { code, index })
    }

    /// What a label stands for. One of another module is not bound.
    #[inline]
    pub fn definition(&self, label: Label) -> &Definition {
        self.labels.get(label.index()).filter(|_| label.code == self.id).unwrap_or(&Definition::Unbound)
    }

    /// Changes what one of its labels stands for.
    #[inline]
    pub fn define(&mut self, label: Label, definition: Definition) {
        if label.code == self.id {
            self.labels[label.index()] = definition;
        }
    }

    /// Where a label is, if it stands for a place.
    #[inline]
    pub fn place(&self, label: Label) -> Option<Place> {
        if let Definition::At(place) = self.definition(label) { Some(*place) } else { None }
    }

    /// The first symbol of a name.
    #[inline]
    pub fn symbol(&self, name: &str) -> Option<&Symbol> {
        self.symbols.iter().find(|symbol| symbol.name == name)
    }

    /// The index of the first section of a name.
    #[inline]
    pub fn section(&self, name: &str) -> Option<usize> {
        self.sections.iter().position(|section| section.name == name)
    }

    /// Drops the other sections, with their symbols. Their labels are no longer bound.
    pub fn retain_sections(&mut self, mut keeps: impl FnMut(&Section) -> bool) {
        let mut count = 0;
        let indices = Vec::from_iter(self.sections.iter().map(|section| {
            let index = keeps(section).then_some(count);
            count += usize::from(index.is_some());
            index
        }));
        let mut kept = indices.iter();
        self.sections.retain(|_| kept.next().is_some_and(Option::is_some));
        for link in self.sections.iter_mut().flat_map(|section| [&mut section.link, &mut section.info]) {
            if let Link::Section(index) = *link {
                *link = indices[index].map_or(Link::Number(0), Link::Section);
            }
        }
        let is_gone =
            |definition: &Definition| matches!(definition, Definition::At(it) if indices[it.section].is_none());
        self.symbols.retain(|symbol| !is_gone(&self.labels[symbol.label.index()]));
        for definition in &mut self.labels {
            if let Definition::At(place) = *definition {
                let moved = indices[place.section].map(|section| Place { section, ..place });
                *definition = moved.map_or(Definition::Unbound, Definition::At);
            }
        }
    }
}

impl Default for Module {
    #[inline]
    fn default() -> Self {
        Self::new()
    }
}
