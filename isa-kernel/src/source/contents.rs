//! From one section to the lines of a source: labels, instructions, data and paddings.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::Write;
use core::ops::Range;

use isa_core::listing::Quoted;
use isa_core::module::{Fixup, Padding, Place, Section, Side, Slot, Symbol};
use isa_core::{Instruction, Label};

use super::names::Names;
use super::print::declare;
use super::{Block, PINNED_AT, PINNED_BY_DEBUG};
use crate::Format;

/// The most bytes of data on one line.
const LINE: usize = 32;

/// All of its lists are in the order of their offsets.
pub(super) struct Contents<'a> {
    pub index: usize,
    pub section: &'a Section,
    pub names: &'a Names<'a>,
    /// For each label of the module.
    pub symbols: &'a [Option<&'a Symbol>],
    pub places: &'a [(Place, Label)],
    pub data: &'a [Range<usize>],
    pub blocks: &'a [&'a Block],
}

/// The items of a list from `offset` on.
fn from<V>(list: &[V], offset: usize, start: impl Fn(&V) -> usize) -> &[V] {
    &list[list.partition_point(|item| start(item) < offset)..]
}

impl Contents<'_> {
    pub fn write<T: Format>(&self, syntax: T::Syntax, out: &mut String) {
        let start = out.len();
        if let Err(reason) = self.lines::<T>(syntax, self.section.pinned.as_deref(), out) {
            out.truncate(start);
            let _ = self.lines::<T>(syntax, Some(&reason), out);
        }
    }

    /// Unless the section is `pinned`, an address that the text cannot show is an error.
    fn lines<T: Format>(&self, syntax: T::Syntax, pinned: Option<&str>, out: &mut String) -> Result<(), String> {
        if let Some(reason) = pinned {
            let _ = writeln!(out, ".pinned {}", Quoted(reason.as_bytes()));
        }
        // A source may strip its debugging information, and must then be as free to move as any.
        let stays = pinned.is_some_and(|reason| !reason.starts_with(PINNED_BY_DEBUG));
        let mut places = self.places;
        let mut paddings = &self.section.paddings[..];
        let mut offset = 0;
        let order = self.section.fixups.iter().filter(|it| matches!(it.slot, Slot::Relocation(_)));
        let come_last = T::KEEPS_ORDER && !order.is_sorted_by_key(|fixup| fixup.span.start);
        let mut relocations = Vec::new();
        loop {
            let padding = paddings.split_first().filter(|(padding, _)| padding.offset <= offset);
            let block =
                from(self.blocks, offset, |block| block.range.start).first().filter(|it| it.range.start == offset);
            let last = if padding.is_some() { Side::End } else { Side::Instruction };
            let (here, later) =
                places.split_at(places.partition_point(|(it, _)| (it.offset, it.side) <= (offset, last)));
            places = later;
            let mut prefix = self.labels::<T>(here, offset, block.is_some_and(|block| block.defines_symbols), out);
            if let Some((padding, rest)) = padding {
                paddings = rest;
                if padding.offset == offset && !stays {
                    align(padding, out);
                    offset += padding.len;
                }
                continue;
            }
            if pinned.is_some() && (self.section.is_code() || offset == 0 || offset == self.section.size()) {
                let _ = write!(prefix, ".Lp{}{PINNED_AT}{offset:x}: ", self.index);
            }
            if offset == self.section.size() {
                *out += &prefix;
                out.extend((!prefix.is_empty()).then_some('\n'));
                relocations.sort_by_key(|(order, _)| *order);
                out.extend(relocations.into_iter().map(|(_, line): (u32, String)| line));
                return Ok(());
            }
            if let Some(block) = block.filter(|block| !block.range.is_empty()) {
                let _ = write!(out, "{prefix}{}", block.text);
                offset = block.range.end;
                continue;
            }
            let ends = [
                paddings.first().map(|it| it.offset),
                from(self.blocks, offset + 1, |it| it.range.start).first().map(|it| it.range.start),
            ];
            let end = ends.into_iter().flatten().fold(self.section.size(), usize::min);
            let (text, len) = match self.instruction::<T>(offset..end, places) {
                Some(instruction) => match self.text(instruction, offset, syntax) {
                    Some(text) => (text, instruction.size()),
                    None if stays => {
                        (format!("{:#}", instruction.display().syntax(syntax).at(offset as u64)), instruction.size())
                    }
                    None => {
                        return Err(format!(
                            "the instruction at {offset:#x} holds an address, and has no text that can show it"
                        ));
                    }
                },
                None => self.data::<T>(offset..places.first().map_or(end, |(place, _)| place.offset.min(end))),
            };
            self.relocations(offset..offset + len, &mut prefix, &mut relocations);
            if !come_last {
                out.extend(relocations.drain(..).map(|(_, line)| line));
            }
            let _ = writeln!(out, "{prefix:4}{text}");
            offset += len;
        }
    }

    /// Writes labels that stand at or before `offset`. Returns those that name the next line, and so go in front of it.
    fn labels<T: Format>(
        &self,
        places: &[(Place, Label)],
        offset: usize,
        are_defined: bool,
        out: &mut String,
    ) -> String {
        let mut prefix = String::new();
        for &(place, label) in places {
            let name = self.names.of(label);
            match self.symbols[label.index()] {
                Some(symbol) if are_defined && place.offset == offset && symbol.kind != Symbol::SECTION => continue,
                Some(symbol) => declare(symbol, self.names, T::KEEPS_ORDER, out),
                None => {}
            }
            let _ = match place.side {
                _ if place.offset < offset => writeln!(out, ".set {name}, . - {}", offset - place.offset),
                Side::Instruction => write!(prefix, "{name}: "),
                _ => writeln!(out, "{name}:"),
            };
        }
        prefix
    }

    /// The instruction that a range starts with, unless that is data, or a symbol or data starts inside it.
    fn instruction<T: Format>(&self, range: Range<usize>, later: &[(Place, Label)]) -> Option<Instruction<T>> {
        let data = from(self.data, range.start + 1, |data| data.end).first().map_or(usize::MAX, |data| data.start);
        let bytes = self.section.bytes.get(range.start..range.end.min(data)).filter(|_| self.section.is_code())?;
        let instruction = Instruction::<T>::decode(bytes).ok()?;
        let end = range.start + instruction.size();
        let mut fixups =
            from(&self.section.fixups, range.start, |it| it.offset).iter().take_while(|it| it.offset < end);
        let mut inside = later.iter().take_while(|(place, _)| place.offset < end);
        (!fixups.any(|it| matches!(it.slot, Slot::Data(_)))
            && inside.all(|(_, label)| self.symbols[label.index()].is_none()))
        .then_some(instruction)
    }

    fn text<T: Format>(&self, instruction: Instruction<T>, offset: usize, syntax: T::Syntax) -> Option<String> {
        let value = |fixup: &Fixup| {
            let text = self.names.expression(&fixup.aim.to_expression());
            // A symbol may have a register's name.
            if matches!(fixup.slot, Slot::Literal { .. }) && !text.starts_with(['(', '.']) {
                format!("({text})")
            } else {
                text
            }
        };
        let own = self.section.fixups_at(offset).iter().filter(|fixup| !matches!(fixup.slot, Slot::Relocation(_)));
        let values = Vec::from_iter(own.map(|fixup| (fixup.slot, value(fixup))));
        match &values[..] {
            [] => Some(format!("{:#}", instruction.display().syntax(syntax).at(offset as u64))),
            values => {
                instruction.text_with(syntax, &Vec::from_iter(values.iter().map(|(slot, text)| (*slot, &**text))))
            }
        }
    }

    /// One line of data from the start of a range, and its length.
    fn data<T: Format>(&self, Range { start, end }: Range<usize>) -> (String, usize) {
        let section = self.section;
        if section.kind == Section::ZEROS {
            let len = (end - start).min(i32::MAX as usize);
            return (format!(".zero {len}"), len);
        }
        let held = section
            .fixups_at(start)
            .iter()
            .find_map(|fixup| if let Slot::Data(size) = fixup.slot { Some((fixup, size)) } else { None });
        if let Some((fixup, size)) = held.filter(|(_, size)| start + usize::from(*size) <= section.size()) {
            let directive = [".byte", ".short", ".long", ".quad"][size.trailing_zeros() as usize % 4];
            return (format!("{directive} {}", self.names.expression(&fixup.aim.to_expression())), size.into());
        }
        let next =
            from(&section.fixups, start + 1, |fixup| fixup.offset).first().map_or(end, |fixup| fixup.offset.min(end));
        let data = from(self.data, start + 1, |data| data.end).first().filter(|data| data.start <= start);
        let next = match data {
            _ if !section.is_code() => next,
            Some(data) => next.min(data.end),
            None => next.min(start + Instruction::<T>::unknown_size(&section.bytes[start..])),
        };
        let bytes = &section.bytes[start..next];
        // Fills are limited, and so is what they stand for here.
        let zeros = bytes.iter().take_while(|&&byte| byte == 0).count();
        if zeros >= LINE && section.bytes.len() <= 16 << 20 {
            return (format!(".zero {}", zeros & !3), zeros & !3);
        }
        let text = bytes.iter().take(4 * LINE).take_while(|&&byte| matches!(byte, b' '..=b'~')).count();
        if text >= 16 {
            let len = text + usize::from(matches!(bytes.get(text), Some(b'\n' | 0)));
            return (format!(".ascii {}", Quoted(&bytes[..len])), len);
        }
        let size = if start.is_multiple_of(4) && bytes.len() >= 4 { 4 } else { 1 };
        let len = if size == 4 { bytes.len().min(LINE) & !3 } else { bytes.len().min(4 - start % 4) };
        let word = |bytes: &[u8]| {
            format!(
                "{:#0width$x}",
                bytes.iter().rev().fold(0_u32, |word, &byte| word << 8 | u32::from(byte)),
                width = 2 + 2 * size
            )
        };
        let words = Vec::from_iter(bytes[..len].chunks(size).map(word));
        (format!("{} {}", if size == 4 { ".long" } else { ".byte" }, words.join(", ")), len)
    }

    /// Adds the relocations of the next line, each with its rank. They name it by a label in front of it, so that they
    /// stay with it.
    fn relocations(&self, range: Range<usize>, prefix: &mut String, out: &mut Vec<(u32, String)>) {
        let label = || format!(".Lr{}_{:x}", self.index, range.start);
        let start = out.len();
        for fixup in
            from(&self.section.fixups, range.start, |it| it.offset).iter().take_while(|it| it.offset < range.end)
        {
            if let Slot::Relocation(kind) = fixup.slot {
                let value = self.names.expression(&fixup.aim.to_expression());
                let line = format!("    .reloc {}+{}, {kind}, {value}\n", label(), fixup.offset - range.start);
                out.push((fixup.span.start, line));
            }
        }
        if out.len() != start {
            let _ = write!(prefix, "{}: ", label());
        }
    }
}

/// A filler of another size than these directives take is the target's own padding.
fn align(Padding { alignment, filler, .. }: &Padding, out: &mut String) {
    let exponent = alignment.ilog2();
    let _ = match filler[..] {
        [byte] => writeln!(out, "    .p2align {exponent}, {byte:#x}"),
        [a, b, c, d] => writeln!(out, "    .p2alignl {exponent}, {:#010x}", u32::from_le_bytes([a, b, c, d])),
        _ => writeln!(out, "    .p2align {exponent}"),
    };
}
