//! The directives of a zebin's source, in both directions.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use isa_core::listing::{self, Line};
use isa_core::module::{Aim, Error, Fixup, Module, Section, Slot, Symbol};
use isa_kernel::source::{Block, Names};

use super::data::RELOCATIONS;
use super::file::TAIL;
use super::info::{self, CODE_OFFSET};
use super::kernel::{Kernel, Started, Supplied};
use super::yaml;
use crate::Simd;
use crate::dialect::DESCRIBING;

/// `.kernel` with what describes it, and `.ze_info`.
#[derive(Default)]
pub struct Directives {
    /// The kernel that is being described, and its line.
    open: Option<(Kernel, Range<u32>)>,
    /// The section that was current at that line, and its size.
    before: (usize, usize),
    kernels: Vec<(Kernel, Started)>,
}

fn number(line: &mut Line<'_>) -> Result<u32, Error> {
    Ok(line.number(0..=u32::MAX.into(), None)? as u32)
}

fn position(line: &mut Line<'_>) -> (usize, usize) {
    let section = line.section();
    (section, line.module().sections[section].size())
}

/// A size, and its alignment. Without one, that is the largest power of two up to 8 that divides the size.
fn sized(line: &mut Line<'_>) -> Result<(u32, u32), Error> {
    let size = number(line)?;
    Ok((size, if line.eat(",") { number(line)? } else { 1 << size.trailing_zeros().min(3) }))
}

fn describe(kernel: &mut Kernel, line: &mut Line<'_>) -> Result<(), Error> {
    match line.name() {
        ".local_ids" => kernel.local_ids().map(drop),
        ".value" => sized(line).and_then(|(size, alignment)| kernel.parameter(size, alignment)).map(drop),
        ".buffer" => kernel.buffer_parameter().map(drop),
        ".surface" => kernel.surface().map(drop),
        ".local_buffer" => kernel.shared_memory_parameter(number(line)?).map(drop),
        ".supplied" => {
            let name = line.word()?;
            let known = Supplied::ALL.into_iter().find(|known| known.name().eq_ignore_ascii_case(&name));
            let expected = || line.error(format!("expected one of {}", Supplied::ALL.map(Supplied::name).join(", ")));
            kernel.supplied(known.ok_or_else(expected)?).map(drop)
        }
        ".slm" => sized(line).and_then(|(size, alignment)| kernel.shared_memory(size, alignment)).map(drop),
        ".scratch" => kernel.scratch(number(line)?).map(drop),
        ".group_size" => {
            let mut size = [number(line)?, 1, 1];
            for later in &mut size[1..] {
                *later = if line.eat(",") { number(line)? } else { 1 };
            }
            kernel.block_size(size).map(drop)
        }
        _ => {
            kernel.large_registers();
            Ok(())
        }
    }
}

/// The lines of a block with line feeds, and without the indentation that all have or the blanks that end it.
fn plain_lines(body: &str) -> String {
    let filled = body.lines().filter(|line| !line.trim_ascii().is_empty());
    let indent = filled.map(|line| line.len() - line.trim_ascii_start().len()).min().unwrap_or(0);
    body.trim_ascii_end().lines().flat_map(|line| [line.get(indent..).unwrap_or(""), "\n"]).collect()
}

/// `.ze_info`, in which a label may stand for an offset in the code.
fn ze_info(line: &mut Line<'_>) -> Result<(), Error> {
    let body = line.body().0;
    let text = plain_lines(body.split_once('\n').map_or("", |(_, lines)| lines));
    let root = yaml::parse(&text)?;
    let mut section = Section::default();
    let mut done = 0;
    for node in info::entries(&root)?.iter().flat_map(info::Entry::starts) {
        let is_name = |name: &&str| !name.is_empty() && !name.starts_with(|first: char| first.is_ascii_digit());
        let Some((name, before)) = node.text().filter(is_name).zip(text.get(done..node.range.start)) else { continue };
        section.bytes.extend(before.bytes());
        let fixup = Fixup::new(section.bytes.len(), Slot::Relocation(CODE_OFFSET), line.label(name));
        section.fixups.push(Fixup { span: line.span(), ..fixup });
        section.bytes.push(b'0');
        done = node.range.end;
    }
    section.bytes.extend(text.bytes().skip(done));
    let index = info::section(line.module());
    let own = &mut line.module().sections[index];
    if own.size() != 0 {
        return Err(Error::new("there is a `.ze_info` already"));
    }
    (own.bytes, own.fixups) = (section.bytes, section.fixups);
    Ok(())
}

impl Directives {
    fn check_is_closed(&mut self) -> Result<(), Error> {
        self.open.take().map_or(Ok(()), |(_, span)| Err(Error::new("`.entry` is missing after this").at(span)))
    }

    fn own(&mut self, line: &mut Line<'_>) -> Result<(), Error> {
        let outside = "this stands between `.kernel` and `.entry`";
        match line.name() {
            ".ze_info" => ze_info(line),
            ".kernel" => {
                let closed = self.check_is_closed();
                let name = line.word()?;
                line.comma().map_err(|_| line.error("expected `,` and the lanes of a thread: 8, 16 or 32"))?;
                let simd = match number(line)? {
                    8 => Simd::S8,
                    16 => Simd::S16,
                    32 => Simd::S32,
                    _ => return Err(line.error("a thread has 8, 16 or 32 lanes")),
                };
                (self.open, self.before) = (Some((Kernel::new(name, simd)?, line.span())), position(line));
                closed
            }
            ".entry" => {
                let (kernel, _) = self.open.take().ok_or_else(|| line.error("no `.kernel` comes before"))?;
                if self.before != position(line) {
                    return Err(line.error("code and data cannot stand between `.kernel` and `.entry`"));
                }
                let started = kernel.start(line.module())?;
                line.enter(started.section);
                self.kernels.push((kernel, started));
                Ok(())
            }
            _ => describe(&mut self.open.as_mut().ok_or_else(|| line.error(outside))?.0, line),
        }
    }
}

impl listing::Directives for Directives {
    fn directive(&mut self, line: &mut Line<'_>) -> Result<bool, Error> {
        if !matches!(line.name(), ".ze_info" | ".kernel") && !DESCRIBING.contains(&line.name()) {
            return Ok(false);
        }
        self.own(line).map(|()| true).map_err(|error| error.at(line.span()))
    }

    fn relocation(&self, name: &str) -> Option<u32> {
        RELOCATIONS.iter().find(|(.., suffix)| !suffix.is_empty() && *suffix == name).map(|(kind, ..)| *kind)
    }

    fn finish(&mut self, module: &mut Module, _: &[Symbol]) -> Result<(), Error> {
        self.check_is_closed()?;
        if self.kernels.is_empty() {
            return Ok(());
        }
        let info = info::section(module);
        if module.sections[info].size() != 0 || module.header.is_some() {
            return Err(Error::new("`.kernel` makes the header and `.ze_info`, so a source cannot have those too"));
        }
        self.kernels.iter().for_each(|(kernel, started)| kernel.finish(started, module, info));
        Ok(())
    }
}

/// `.ze_info` as a block, if that would give the same bytes.
fn info_text(section: &Section, names: &Names<'_>) -> Option<String> {
    let text = str::from_utf8(&section.bytes).ok()?;
    let is_plain = text.bytes().all(|byte| matches!(byte, b'\n' | b' '..=b'~'))
        && plain_lines(text) == text
        && !text.to_ascii_lowercase().contains(".end_ze_info");
    let mut shown = String::from(".ze_info\n");
    let mut done = 0;
    for fixup in &section.fixups {
        let Aim::Label(label) = fixup.aim else { return None };
        shown += text.get(done..fixup.offset)?;
        shown += &names.of(label);
        done = fixup.offset + text[fixup.offset..].bytes().take_while(u8::is_ascii_digit).count();
    }
    is_plain.then(|| format!("{shown}{}.end_ze_info\n", &text[done..]))
}

pub(super) fn blocks(module: &Module, names: &Names<'_>) -> Vec<Block> {
    let block = |(index, section): (usize, &Section)| {
        let (range, text) = if section.kind == info::KIND {
            (0..section.size(), info_text(section, names)?)
        } else {
            // The zeros after the code would be shown as `illegal`.
            let last = section.paddings.last().filter(|last| section.is_code() && last.filler == [0])?;
            (last.offset.checked_sub(TAIL)?..last.offset, format!("    .zero {TAIL}\n"))
        };
        Some(Block { section: index, range, text, defines_symbols: false, makes_section: false })
    };
    module.sections.iter().enumerate().filter_map(block).collect()
}
