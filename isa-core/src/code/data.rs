//! The data and the symbols of a [`Code`].

use alloc::vec::Vec;

use super::{Code, check_alignment};
use crate::declared::Target;
use crate::module::{Binding, Definition, Fixup, Place, Section, Side, Slot, Symbol};
use crate::operand::{Address, BuildError, Label, Problem};

/// All data of one kind in a program is limited to this, so that a 32-bit distance reaches it.
const MAX_DATA: usize = 1 << 30;

/// A constant or a variable for [`Code::data`].
#[derive(Clone, Debug)]
#[must_use]
pub struct Data<'a> {
    section: &'a str,
    bytes: &'a [u8],
    zeros: usize,
    alignment: usize,
    name: Option<&'a str>,
    addresses: Vec<(usize, u8, Address)>,
}

impl<'a> Data<'a> {
    /// Bytes that the code only reads.
    #[inline]
    pub fn constant(bytes: &'a [u8]) -> Self {
        Self { section: ".rodata", bytes, zeros: 0, alignment: 4, name: None, addresses: Vec::new() }
    }

    /// Bytes that it may change.
    #[inline]
    pub fn variable(bytes: &'a [u8]) -> Self {
        Self { section: ".data", ..Self::constant(bytes) }
    }

    /// A variable that starts as zeros, and takes no room in a file.
    #[inline]
    pub fn zeroed(size: usize) -> Self {
        Self { section: ".bss", zeros: size, ..Self::constant(&[]) }
    }

    /// Sets the alignment, which is 4 otherwise.
    #[inline]
    pub fn aligned(self, alignment: usize) -> Self {
        Self { alignment, ..self }
    }

    /// Gives it a [symbol](Code::symbol), by which the host and other programs find it.
    #[inline]
    pub fn named(self, name: &'a str) -> Self {
        Self { name: Some(name), ..self }
    }

    /// Puts it in a section of this name. `.rodata`, `.data` and `.bss` start the names of their kinds.
    #[inline]
    pub fn section(self, section: &'a str) -> Self {
        Self { section, ..self }
    }

    /// Stores an address or a distance in `size` of its bytes, from `offset`.
    pub fn address(mut self, offset: usize, size: u8, address: impl Into<Address>) -> Self {
        self.addresses.push((offset, size, address.into()));
        self
    }
}

impl<T: Target> Code<T> {
    /// The label of a symbol, which is the same at each call.
    ///
    /// Bound in the code, it is a function. If it is never bound, another program of the same object must define it.
    pub fn symbol(&mut self, name: &str) -> Label {
        if let Some(&index) = self.by_name.get(name) {
            return self.module.symbols[index].label;
        }
        let label = self.label();
        self.by_name.insert(name.into(), self.module.symbols.len());
        self.module.symbols.push(Symbol { binding: Binding::Global, ..Symbol::new(label, name) });
        label
    }

    /// Adds data, apart from the code, and returns its label.
    ///
    /// # Errors
    /// If its name is defined already, its alignment is not a power of two up to 1 MiB, an address lies outside its
    /// bytes or over another, or data of its kind passes 1 GiB.
    pub fn data(&mut self, mut data: Data<'_>) -> Result<Label, BuildError> {
        check_alignment(data.alignment)?;
        data.addresses.sort_by_key(|(offset, ..)| *offset);
        let mut end = 0;
        for &(offset, size, address) in &data.addresses {
            [address.plus].into_iter().chain(address.minus).try_for_each(|label| self.check_owns(label))?;
            if !matches!(size, 1 | 2 | 4 | 8) || offset < end || offset.saturating_add(size.into()) > data.bytes.len() {
                return Err(BuildError::message(
                    "an address takes 1, 2, 4 or 8 of the data's bytes, which no other has",
                ));
            }
            end = offset + usize::from(size);
        }
        let found = self.module.section(data.section).filter(|&index| index != super::TEXT);
        let fresh = Section::new(data.section);
        let section = found.map_or(&fresh, |index| &self.module.sections[index]);
        let size = data.bytes.len() + data.zeros;
        if section.flags & Section::LOADED == 0
            || section.is_code()
            || (section.kind == Section::ZEROS) != (data.zeros == size) && size != 0
        {
            return Err(BuildError::message("the section's name does not suit this kind of data"));
        }
        if size > MAX_DATA.saturating_sub(section.size() + section.gap(data.alignment)) {
            return Err(BuildError::message("data of one kind is limited to 1 GiB"));
        }
        let label = match data.name {
            Some(name) => self.symbol(name),
            None => self.label(),
        };
        if !matches!(self.module.definition(label), Definition::Unbound) {
            return Err(BuildError::new(Problem::Label { label, why: "is bound twice: its name is defined already" }));
        }
        if let Some(name) = data.name {
            let symbol = &mut self.module.symbols[self.by_name[name]];
            (symbol.kind, symbol.size) = (Symbol::OBJECT, Some((size as i64).into()));
        }
        let index = found.unwrap_or(self.module.sections.len());
        self.module.sections.extend(found.is_none().then_some(fresh));
        let section = &mut self.module.sections[index];
        section.align(data.alignment, &[0]);
        let start = section.size();
        section.bytes.extend_from_slice(data.bytes);
        section.zeros += data.zeros;
        let fixup =
            |(offset, size, address): (usize, u8, Address)| Fixup::new(start + offset, Slot::Data(size), address);
        section.fixups.extend(data.addresses.into_iter().map(fixup));
        self.module.define(label, Definition::At(Place { section: index, offset: start, side: Side::Start }));
        Ok(label)
    }

    /// The module as it is so far, without the code's bytes. It says where data lies.
    pub fn module(&self) -> &crate::module::Module {
        &self.module
    }
}
