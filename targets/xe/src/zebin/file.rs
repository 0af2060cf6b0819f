//! From a module to a zebin.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::format;
use alloc::vec::Vec;

use isa_core::module::{Error, Globals, Link, Module, Relocation, Section};
use isa_kernel::elf::constants::{SHT_REL, SHT_RELA, SHT_STRTAB};
use isa_kernel::elf::{self, Entry, Plan};
use isa_kernel::follow::instructions;

use super::info::{Info, START_ALIGNMENT};
use super::{data, product, settle};
use crate::{Field, XeHpg};

/// The zeros after the code, into which the hardware may fetch ahead.
pub(super) const TAIL: usize = 128;

/// Gives a module's code its last form, and returns what is left to the driver.
pub(super) fn prepare(module: &mut Module) -> Result<Vec<Relocation>, Error> {
    data::gather(module)?;
    if module.header.is_none() {
        complete(module)?;
    }
    settle::settle(module)?;
    module.resolve(Globals::Final)
}

/// The file of a module that has been prepared.
pub(super) fn write(mut module: Module, relocations: &[Relocation]) -> Result<Vec<u8>, Error> {
    let relocations = data::entries(&mut module, relocations)?;
    add_tables(&mut module, &relocations);
    let header = module.header.unwrap_or(product::HEADER);
    elf::write(module, Plan { header, relocations, ..Plan::default() })
}

/// Checks a module that did not come from a file, pads its code, and names its GPU.
fn complete(module: &mut Module) -> Result<(), Error> {
    module.retain_sections(|section| section.name != ".text" || section.size() != 0);
    let info = Info::of(module)?;
    let kernels = info.as_ref().map_or(Ok(Vec::new()), |info| info.kernels(module))?;
    let kernels = BTreeSet::from_iter(kernels.into_iter().map(|(_, section)| section));
    if kernels.is_empty() {
        return Err(Error::new("a zebin needs a kernel, which a source starts with `.kernel NAME, SIMD`"));
    }
    for (index, section) in module.sections.iter().enumerate().filter(|(_, section)| section.is_code()) {
        let mut all = instructions::<XeHpg>(&section.bytes, 0..section.size(), &[]);
        if !kernels.contains(&index) {
            return Err(module.error_at(index, 0, 0..0, "this code belongs to no kernel"));
        }
        if !all.any(|(_, instruction)| instruction.get(Field::Eot) == Some(true)) {
            return Err(module.error_at(index, section.size(), 0..0, "no `send` with `EOT` ends this kernel's thread"));
        }
    }
    for index in kernels {
        let bytes = &mut module.sections[index].bytes;
        bytes.resize((bytes.len() + TAIL).next_multiple_of(START_ALIGNMENT), 0);
    }
    if module.section(product::NOTE_SECTION).is_none() {
        module.sections.push(product::note_section());
    }
    Ok(())
}

/// Adds the tables that are missing as ocloc has them: relocations without addends, and one for all names.
fn add_tables(module: &mut Module, relocations: &[Entry]) {
    let mut has_addends = BTreeMap::<usize, bool>::new();
    relocations.iter().for_each(|entry| *has_addends.entry(entry.section).or_default() |= entry.addend != 0);
    for section in module.sections.iter().filter(|section| matches!(section.kind, SHT_REL | SHT_RELA)) {
        if let Link::Section(index) = section.info {
            has_addends.remove(&index);
        }
    }
    for (index, _) in has_addends.into_iter().filter(|(_, has_addends)| !has_addends) {
        let name = format!(".rel{}", module.sections[index].name);
        module.sections.push(Section { kind: SHT_REL, info: Link::Section(index), ..Section::new(&name) });
    }
    if module.sections.iter().all(|section| section.kind != SHT_STRTAB) {
        module.sections.push(Section { kind: SHT_STRTAB, ..Section::new(".strtab") });
    }
}
