//! The directives that the source of any ELF object has.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use isa_core::listing::{Directives, Line};
use isa_core::module::{Error, Evaluator, Expression, Fixup, Function, Header, Module, Section, Slot, Symbol};

use super::sections::Sections;
use super::symbols::Symbols;
use super::{PINNED_AT, drop_debug, is_debug};
use crate::elf::SYMBOL_INDEX;

/// A `.reloc`, whose place may not be known yet.
struct Relocation {
    place: Expression,
    fixup: Fixup,
}

/// The directives for sections, symbols and relocations, after a vendor's own.
#[derive(Default)]
pub struct Elf<V> {
    vendor: V,
    sections: Sections,
    symbols: Symbols,
    relocations: Vec<Relocation>,
    /// Whether the source leaves its table of lines to the assembler, without which its debugging sections are useless.
    has_lines: bool,
    /// Whether `.strip_debug` has been seen.
    strips: bool,
}

impl<V: Directives + Default> Elf<V> {
    /// With the vendor's directives in this state.
    pub fn new(vendor: V) -> Self {
        Self { vendor, ..Self::default() }
    }
}

impl<V: Directives> Elf<V> {
    fn own(&mut self, line: &mut Line<'_>) -> Result<bool, Error> {
        let vendor: Option<&dyn Directives> = Some(&self.vendor);
        match line.name() {
            ".target" => {
                let name = String::from(line.skip()?);
                if !line.is_for(&name) {
                    return Err(line.error("this source is for another target"));
                }
            }
            ".elf_header" => {
                let mut numbers = [0; 5];
                for (at, most) in [0xffff, 0xffff, 0xff, 0xff, u32::MAX].into_iter().enumerate() {
                    if at != 0 {
                        line.comma()?;
                    }
                    numbers[at] = line.number(0..=most.into(), vendor)? as u32;
                }
                let [kind, machine, os_abi, abi_version, flags] = numbers;
                line.module().header = Some(Header {
                    kind: kind as u16,
                    machine: machine as u16,
                    os_abi: os_abi as u8,
                    abi_version: abi_version as u8,
                    flags,
                });
            }
            ".elf_version" => line.module().version = line.number(0..=u32::MAX.into(), vendor)? as u32,
            ".reloc" => {
                let place = line.expression(vendor)?;
                line.comma()?;
                let kind = line.number(0..=i64::from(SYMBOL_INDEX - 1), vendor)? as u32;
                let value = if line.eat(",") { line.expression(vendor)? } else { 0.into() };
                let fixup = Fixup { span: line.span(), ..Fixup::new(0, Slot::Relocation(kind), value) };
                self.relocations.push(Relocation { place, fixup });
            }
            ".uleb128" | ".sleb128" => leb128(line, vendor)?,
            ".ident" => {
                let text = line.string()?;
                let comment = self.sections.comment(line.module());
                comment.bytes.resize(comment.bytes.len().max(1), 0);
                comment.bytes.extend(text.into_iter().chain([0]));
            }
            ".file" | ".loc" => self.has_lines |= line.rest().starts_with(|first: char| first.is_ascii_digit()),
            ".strip_debug" => self.strips = true,
            ".addrsig" => {}
            ".addrsig_sym" | ".extern" | ".no_dead_strip" => _ = line.word()?,
            name if name.starts_with(".cfi_") => _ = line.rest(),
            _ => {
                return Ok(self.sections.directive(line, vendor)?
                    || self.symbols.directive(line, &mut self.sections, vendor)?);
            }
        }
        Ok(true)
    }

    fn place_relocations(&mut self, module: &mut Module) -> Result<(), Error> {
        let mut evaluator = Evaluator::new(module);
        let mut placed = Vec::new();
        for Relocation { place, fixup } in self.relocations.drain(..) {
            let value = evaluator.value(&place).map_err(|error| error.at(fixup.span.clone()))?;
            let found =
                value.plus.filter(|_| value.minus.is_none()).and_then(|label| module.place(label)).and_then(|place| {
                    let offset = place.offset.checked_add_signed(value.addend.try_into().ok()?)?;
                    (offset < module.sections[place.section].bytes.len()).then_some((place.section, offset))
                });
            let (section, offset) =
                found.ok_or_else(|| Error::new("a relocation must lie in a section's bytes").at(fixup.span.clone()))?;
            placed.push((section, Fixup { offset, ..fixup }));
        }
        placed.into_iter().for_each(|(section, fixup)| module.sections[section].fixups.push(fixup));
        module.sections.iter_mut().for_each(|section| section.fixups.sort_by_key(|fixup| fixup.offset));
        Ok(())
    }
}

/// In a debugging section, which is dropped, its value need not be known.
fn leb128(line: &mut Line<'_>, vendor: Option<&dyn Directives>) -> Result<(), Error> {
    let is_signed = line.name() == ".sleb128";
    let index = line.section();
    loop {
        let mut value = match is_debug(&line.module().sections[index]) {
            true => line.expression(vendor)?.as_number().unwrap_or(0),
            false => line.number(i64::MIN..=i64::MAX, vendor)?,
        };
        let section: &mut Section = &mut line.module().sections[index];
        loop {
            let low = value as u8 & 0x7f;
            value = if is_signed { value >> 7 } else { (value as u64 >> 7) as i64 };
            let is_last = value == if is_signed && low & 0x40 != 0 { -1 } else { 0 };
            section.bytes.push(low | u8::from(!is_last) << 7);
            if is_last {
                break;
            }
        }
        if !line.eat(",") {
            return Ok(());
        }
    }
}

/// Refuses a label of a pinned section that is not where its name says.
fn check_pins(module: &Module, names: &[Symbol]) -> Result<(), Error> {
    let moved = |name: &Symbol| -> Option<(Range<u32>, &String)> {
        let offset = usize::from_str_radix(name.name.strip_prefix(".L")?.rsplit_once(PINNED_AT)?.1, 16).ok()?;
        let place = module.place(name.label).filter(|place| place.offset != offset)?;
        Some((name.span.clone(), module.sections[place.section].pinned.as_ref()?))
    };
    let first = names.iter().filter_map(moved).min_by_key(|(span, _)| span.start);
    first.map_or(Ok(()), |(span, why)| {
        Err(Error::new(format!("this line has moved, and nothing may move here: {why}")).at(span))
    })
}

impl<V: Directives> Directives for Elf<V> {
    fn directive(&mut self, line: &mut Line<'_>) -> Result<bool, Error> {
        Ok(self.vendor.directive(line)? || self.own(line)?)
    }

    fn instruction(&mut self, bytes: &[u8]) {
        self.vendor.instruction(bytes);
    }

    fn predefined(&self, name: &str) -> Option<i64> {
        self.vendor.predefined(name)
    }

    fn function(&self, name: &str) -> Option<&'static Function> {
        self.vendor.function(name)
    }

    fn relocation(&self, name: &str) -> Option<u32> {
        self.vendor.relocation(name).or((name == "index").then_some(SYMBOL_INDEX))
    }

    /// The vendor's part finds the symbols in the module, and the sections still at the indices that it has seen.
    fn finish(&mut self, module: &mut Module, names: &[Symbol]) -> Result<(), Error> {
        self.place_relocations(module)?;
        self.symbols.finish(module, names)?;
        self.vendor.finish(module, names)?;
        if self.has_lines || self.strips {
            drop_debug(module);
        }
        self.sections.finish(module);
        check_pins(module, names)
    }
}
