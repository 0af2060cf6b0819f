//! An object file that has been read.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::marker::PhantomData;
use core::sync::atomic::{AtomicU32, Ordering};

use isa_core::listing::{self, Disassembler};
use isa_core::module::{Assumption, Error, Evaluator, Module, Slot, Symbol};

use crate::follow::{data_ranges, instructions};
use crate::{Chip, Finding, Format, Kernel, Location, elf, hazard, source};

/// An object file for the target `T`, with every address that it holds followed, so that its code can be changed.
#[derive(Clone, Debug)]
pub struct Object<T: Format> {
    pub(crate) module: Module,
    /// Tells its locations from those of other objects, and from its own before an edit.
    pub(crate) edition: u32,
    /// Whether its code has changed since it was read.
    pub(crate) is_edited: bool,
    target: PhantomData<T>,
}

pub(crate) fn next_edition() -> u32 {
    static NEXT: AtomicU32 = AtomicU32::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

impl<T: Format> Object<T> {
    /// Reads a file.
    ///
    /// # Errors
    /// If it is damaged, is for another target, or has something that could not be written back.
    pub fn read(file: &[u8]) -> Result<Self, Error> {
        let elf::Read { mut module, flaw } = elf::read(file)?;
        match T::chip(&module) {
            Chip::This | Chip::Mixed => {}
            Chip::OtherMode => return Err(Error::new(format!("the object is for {} in another mode", T::NAME))),
            Chip::Other(name) => return Err(Error::new(format!("the object is for {name}, and not for {}", T::NAME))),
            Chip::Foreign => return Err(Error::new(format!("the object is not for {} or its kin", T::NAME))),
        }
        flaw.map_or(Ok(()), Err)?;
        if T::names_strings(&module) {
            elf::keep_strings(file, &mut module);
        }
        T::follow(&mut module)?;
        Ok(Self { module, edition: next_edition(), is_edited: false, target: PhantomData })
    }

    /// Its sections and symbols.
    pub fn module(&self) -> &Module {
        &self.module
    }

    /// The same, for [`Format::write`] after any changes.
    pub fn into_module(self) -> Module {
        self.module
    }

    /// Its kernels, with their arguments and resources.
    ///
    /// # Errors
    /// If their descriptions are damaged.
    pub fn kernels(&self) -> Result<Vec<Kernel>, Error> {
        T::kernels(&self.module)
    }

    /// The names of its functions, kernels among them.
    pub fn functions(&self) -> impl Iterator<Item = &str> {
        let is_defined =
            |symbol: &&Symbol| symbol.kind == Symbol::FUNCTION && self.module.place(symbol.label).is_some();
        self.module.symbols.iter().filter(is_defined).map(|symbol| &*symbol.name)
    }

    /// The instructions of a function. Without a size, it ends at the next function.
    ///
    /// # Errors
    /// If no symbol in the code has this name.
    pub fn instructions(&self, function: &str) -> Result<Vec<(Location, isa_core::Instruction<T>)>, Error> {
        let module = &self.module;
        let is_it = |symbol: &&Symbol| symbol.name == function && symbol.kind != Symbol::SECTION;
        let found = module.symbols.iter().filter(is_it).find_map(|symbol| Some((symbol, module.place(symbol.label)?)));
        let (symbol, start) = (found.filter(|(_, place)| module.sections[place.section].is_code()))
            .ok_or_else(|| Error::new(format!("the object has no function `{function:.200}`")))?;
        let size =
            symbol.size.as_ref().and_then(|size| Evaluator::new(module).number(size).ok()).filter(|&size| size > 0);
        let functions =
            module.symbols.iter().filter(|it| it.kind == Symbol::FUNCTION).filter_map(|it| module.place(it.label));
        let later = functions.filter(|it| it.section == start.section && it.offset > start.offset).map(|it| it.offset);
        let end = size.map(|size| start.offset.saturating_add(size as usize)).or(later.min()).unwrap_or(usize::MAX);
        let section = &module.sections[start.section];
        let data = data_ranges(module).swap_remove(start.section);
        let located = |(offset, instruction): (usize, isa_core::Instruction<T>)| {
            (Location { edition: self.edition, section: start.section, offset, size: instruction.size() }, instruction)
        };
        let range = start.offset..end.min(section.bytes.len());
        let is_padding = |offset: usize| {
            let next = section.paddings.get(section.paddings.partition_point(|it| it.offset + it.len <= offset));
            next.is_some_and(|padding| padding.offset <= offset)
        };
        Ok(instructions::<T>(&section.bytes, range, &data)
            .filter(|(offset, _)| !is_padding(*offset))
            .map(located)
            .collect())
    }

    /// Takes out the sections of debugging information, which would keep code from moving.
    pub fn strip_debug(&mut self) {
        source::drop_debug(&mut self.module);
        self.edition = next_edition();
    }

    /// A source from which [`assemble`](crate::assemble) makes an equivalent object. Lines can be added anywhere.
    pub fn to_source(&self, syntax: T::Syntax) -> String {
        source::print::<T>(&self.module, syntax)
    }

    /// Promises something of all its code.
    pub fn assume(&mut self, assumption: &'static Assumption) {
        self.module.assumptions.push(assumption);
    }

    /// Its missing waits, hazards and broken rules.
    pub fn check(&self) -> Vec<Finding> {
        hazard::check::<T>(&self.module)
    }

    /// Places what [`check`](Self::check) misses. It removes and weakens nothing.
    ///
    /// # Errors
    /// If no wait cures a finding, or as [`apply`](Self::apply). The object is then unchanged.
    pub fn fix(&mut self) -> Result<(), Error> {
        let mut module = self.module.clone();
        hazard::fix::<T>(&mut module, None)?;
        T::update(&mut module)?;
        (self.module, self.edition) = (module, next_edition());
        Ok(())
    }

    /// The file, of the same kind as the one that was read.
    ///
    /// # Errors
    /// If an edit has left it incomplete, or with a [finding](Self::check).
    pub fn write(&self) -> Result<Vec<u8>, Error> {
        if self.is_edited {
            hazard::require::<T>(&self.module, "`Object::fix` places waits, and `write_unchecked` writes it as it is")?;
        }
        self.write_unchecked()
    }

    /// As [`write`](Self::write), whatever a check would find.
    ///
    /// # Errors
    /// If an edit has left it incomplete.
    pub fn write_unchecked(&self) -> Result<Vec<u8>, Error> {
        T::write(self.module.clone(), T::kind(&self.module))
    }
}

/// Lists the code sections of a module as [`elf::read`] has given it, with their symbols and relocations. `write`
/// gets the text of each.
///
/// # Errors
/// The first one of `write`.
pub fn listing<T: Format, E>(
    module: &Module,
    mut disassembler: Disassembler<T>,
    mut write: impl FnMut(&[u8]) -> Result<(), E>,
) -> Result<(), E> {
    let mut symbols = alloc::vec![Vec::new(); module.sections.len()];
    let mut names = alloc::vec![""; module.labels().len()];
    for symbol in &module.symbols {
        let place = module.place(symbol.label);
        let section = place.filter(|_| symbol.name.is_empty()).map(|place| &module.sections[place.section].name);
        names[symbol.label.index()] = section.unwrap_or(&symbol.name);
        let is_shown = symbol.kind != Symbol::SECTION && !symbol.name.is_empty();
        if let Some(place) = place.filter(|place| is_shown && place.offset < module.sections[place.section].size()) {
            symbols[place.section].push((place.offset, &*symbol.name));
        }
    }
    let mut evaluator = Evaluator::new(module);
    let mut text = Vec::new();
    for ((section, symbols), data) in module.sections.iter().zip(symbols).zip(data_ranges(module)) {
        if !section.is_code() || section.bytes.is_empty() {
            continue;
        }
        let remarks = section.fixups.iter().filter_map(|fixup| {
            let Slot::Relocation(kind) = fixup.slot else { return None };
            let value = evaluator.value(&fixup.aim.to_expression()).ok()?;
            let kind = T::relocation(kind).map_or(format!("relocation {kind}"), |(name, _)| name.into());
            let name = value.plus.map_or("", |label| names[label.index()]);
            Some((fixup.offset, format!("{kind} {name:.1000}{:+}", value.addend).trim_end_matches("+0").into()))
        });
        let listed =
            listing::Section::new(&section.bytes).named(&section.name).symbols(symbols).data(data).remarks(remarks);
        disassembler.write_section(&listed, &mut text);
        write(&text)?;
        text.clear();
    }
    Ok(())
}
