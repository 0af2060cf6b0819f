//! Inserting and removing instructions in an object.

use alloc::vec::Vec;

use isa_core::module::{Error, Globals, Piece, Side};
use isa_core::{FarJump, Program};

use crate::link::Linker;
use crate::object::next_edition;
use crate::{Format, Object};

/// Where an instruction lies in an [`Object`], until that is next edited.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Location {
    pub(crate) edition: u32,
    pub(crate) section: usize,
    pub(crate) offset: usize,
    pub(crate) size: usize,
}

impl Location {
    /// The index of its section in the object's module.
    pub fn section(self) -> usize {
        self.section
    }

    /// Its offset in that section.
    pub fn offset(self) -> usize {
        self.offset
    }
}

/// Changes for [`Object::apply`], which makes them all at once.
///
/// New code reaches the object's symbols, and those that [`define`](Self::define) adds, through `Code::symbol`.
#[derive(Debug)]
pub struct Edit<'p, T: Format> {
    /// Each with the number of bytes that it replaces.
    changes: Vec<(Location, usize, Option<&'p Program<T>>)>,
    definitions: Vec<&'p Program<T>>,
    far_jump: Option<FarJump<T>>,
}

impl<'p, T: Format> Edit<'p, T> {
    /// No changes yet.
    pub fn new() -> Self {
        Self { changes: Vec::new(), definitions: Vec::new(), far_jump: None }
    }

    /// Puts code in front of an instruction. Whatever went to that instruction runs the new code first.
    pub fn insert(&mut self, before: Location, code: &'p Program<T>) -> &mut Self {
        self.changes.push((before, 0, Some(code)));
        self
    }

    /// Puts code in place of an instruction.
    pub fn replace(&mut self, instruction: Location, code: &'p Program<T>) -> &mut Self {
        self.changes.push((instruction, instruction.size, Some(code)));
        self
    }

    /// Takes an instruction out. Whatever went to it goes to the next.
    pub fn remove(&mut self, instruction: Location) -> &mut Self {
        self.changes.push((instruction, instruction.size, None));
        self
    }

    /// Adds the data of a program that has no code.
    pub fn define(&mut self, data: &'p Program<T>) -> &mut Self {
        self.definitions.push(data);
        self
    }

    /// Gives it a way to reach any label, for branches that the new code pushes out of reach.
    pub fn lend(&mut self, far_jump: FarJump<T>) -> &mut Self {
        self.far_jump = Some(far_jump);
        self
    }
}

impl<T: Format> Default for Edit<'_, T> {
    fn default() -> Self {
        Self::new()
    }
}

fn piece<T: Format>(linker: &mut Linker, program: &Program<T>) -> Result<Piece, Error> {
    let own = program.module();
    let text = &own.sections[0];
    if !text.paddings.is_empty() {
        return Err(Error::new("code that is inserted cannot keep an alignment"));
    }
    let names = linker.append(own, |index, section| (index != 0).then(|| section.name.clone()), T::PADDING)?;
    let mut fixups = text.fixups.clone();
    fixups.iter_mut().for_each(|fixup| fixup.rename(|label| names[label.index()]));
    let placed = own.labels().filter_map(|label| {
        own.place(label)
            .filter(|place| place.section == 0)
            .map(|place| (names[label.index()], place.offset, Side::Start))
    });
    Ok(Piece { range: 0..0, bytes: text.bytes.clone(), fixups, labels: placed.collect(), notes: text.notes.clone() })
}

impl<T: Format> Object<T> {
    /// Makes the changes. Everything that holds an address moves with them, and register counts grow as needed.
    ///
    /// # Errors
    /// If an address that cannot be followed would move, something still names a removed instruction, a branch no
    /// longer reaches, or a location is from before an earlier edit. The object is then unchanged.
    pub fn apply(&mut self, edit: &Edit<'_, T>) -> Result<(), Error> {
        let mut changes = edit.changes.clone();
        changes.sort_by_key(|&(location, replaced, _)| (location.section, location.offset, replaced));
        if changes.iter().any(|(location, ..)| location.edition != self.edition) {
            return Err(Error::new(
                "a location is from before an edit, or from another object; list the instructions again",
            ));
        }
        let mut linker = Linker::new(self.module.clone());
        for program in &edit.definitions {
            if !program.bytes().is_empty() {
                return Err(Error::new("`define` takes only data"));
            }
            piece(&mut linker, program)?;
        }
        let mut sections = Vec::new();
        for changes in changes.chunk_by(|a, b| a.0.section == b.0.section) {
            let pieces = changes.iter().map(|&(Location { offset, .. }, replaced, program)| {
                let new = program.map(|program| piece(&mut linker, program)).transpose()?;
                Ok(Piece { range: offset..offset + replaced, ..new.unwrap_or_default() })
            });
            sections.push((changes[0].0.section, pieces.collect::<Result<Vec<_>, Error>>()?));
        }
        let mut module = linker.module;
        for (section, pieces) in sections {
            module.splice(section, pieces)?;
            module.lengthen(section, edit.far_jump.as_ref())?;
        }
        T::update(&mut module)?;
        module.resolve(Globals::Final)?;
        self.module = module;
        self.edition = next_edition();
        self.is_edited = true;
        Ok(())
    }
}
