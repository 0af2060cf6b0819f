//! Sources of whole objects, in both directions.

mod contents;
mod directives;
mod names;
mod print;
mod sections;
mod symbols;

use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use isa_core::listing::{Assembler, Diagnostic, Source};
use isa_core::module::Expansion;
use isa_core::module::{Module, Section};

pub use self::directives::Elf;
pub use self::names::Names;
pub(crate) use self::print::print;
use crate::{Emit, Finding, Format, Hazards, hazard};

/// How the reason starts for which debugging information pins code. It no longer holds once that is gone.
pub const PINNED_BY_DEBUG: &str = "debugging information";

/// The end of the name of a label that must lie at the offset which follows it, in hex, if its section is pinned.
const PINNED_AT: &str = "_at_";

/// Bytes of a section that a source shows as a vendor's directives.
#[derive(Clone, Debug)]
pub struct Block {
    /// The section's index.
    pub section: usize,
    /// The bytes. The fixups among them are not shown.
    pub range: Range<usize>,
    /// Lines that make them again.
    pub text: String,
    /// Whether those lines define the symbols at the block's start, which are then not shown either.
    pub defines_symbols: bool,
    /// Whether they make the whole section too, and so stand outside it.
    pub makes_section: bool,
}

/// An object file, and what is doubtful in its source.
#[derive(Clone, Debug)]
pub struct Assembled {
    /// The file.
    pub bytes: Vec<u8>,
    /// The first occurrence of each kind of warning.
    pub warnings: Vec<Diagnostic>,
    /// The missing waits, hazards and broken rules of its code.
    pub findings: Vec<Finding>,
}

/// Assembles a source to an object file. It changes nothing that the source states, whatever its check finds.
///
/// # Errors
/// The errors of the source, in its order. One about the whole has an empty span at its start.
pub fn assemble<'a, T: Format>(
    assembler: Assembler<T>,
    source: impl Into<Source<'a>>,
    emit: Emit,
) -> Result<Assembled, Vec<Diagnostic>> {
    let source = source.into();
    let (module, warnings) = module(assembler, source)?;
    let expansion = module.expansion.clone();
    let findings = hazard::check::<T>(&module);
    let bytes = T::write(module, emit).map_err(|error| [Diagnostic::of(&error, source.text(), &expansion)])?;
    Ok(Assembled { bytes, warnings, findings })
}

/// A module and the warnings of its source, or else the errors.
pub type Read = Result<(Module, Vec<Diagnostic>), Vec<Diagnostic>>;

/// The module that [`assemble`] writes.
///
/// # Errors
/// As [`assemble`].
pub fn module<'a, T: Format>(assembler: Assembler<T>, source: impl Into<Source<'a>>) -> Read {
    let source = source.into();
    completed::<T>(assembler.module(source, Some(&mut Elf::<T::Directives>::default())), source)
}

/// As [`module`], for one of the target's [variants](Format::variants). The source need not name it.
///
/// # Errors
/// As [`assemble`], and if the source names another.
pub fn module_for<'a, T: Format>(variant: &str, assembler: Assembler<T>, source: impl Into<Source<'a>>) -> Read {
    let source = source.into();
    let vendor =
        T::directives_for(variant).map_err(|error| [Diagnostic::of(&error, source.text(), &Expansion::default())])?;
    completed::<T>(assembler.module(source, Some(&mut Elf::new(vendor))), source)
}

/// The module of a source of raw code, which is its first section. Unlike [`Assembler::assemble`], it gives a line
/// that leaves out its schedule a tight one.
///
/// # Errors
/// As [`assemble`].
pub fn raw_module<'a, T: Hazards>(assembler: Assembler<T>, source: impl Into<Source<'a>>) -> Read {
    let source = source.into();
    completed::<T>(assembler.module(source, None), source)
}

fn completed<T: Hazards>(read: Read, source: Source<'_>) -> Read {
    let (mut module, warnings) = read?;
    hazard::complete::<T>(&mut module).map_err(|error| [Diagnostic::of(&error, source.text(), &module.expansion)])?;
    Ok((module, warnings))
}

/// Whether a section has debugging or unwinding information, or its relocations.
pub fn is_debug(section: &Section) -> bool {
    let name = section.name.strip_prefix(".rela").or(section.name.strip_prefix(".rel")).unwrap_or(&section.name);
    let unwinds = matches!(name, ".eh_frame" | ".eh_frame_hdr");
    unwinds
        || section.flags & Section::LOADED == 0
            && [".debug_", ".nv_debug_", ".zdebug_"].iter().any(|stem| name.starts_with(stem))
}

pub(crate) fn drop_debug(module: &mut Module) {
    module.retain_sections(|section| !is_debug(section));
    let mut was_pinned = false;
    for section in &mut module.sections {
        was_pinned |= section.pinned.take_if(|reason| reason.starts_with(PINNED_BY_DEBUG)).is_some();
    }
    if was_pinned && module.sections.iter().all(|section| section.pinned.is_none()) {
        module.sections.iter_mut().for_each(|section| section.address = None);
    }
}
