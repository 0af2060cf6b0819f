//! From bytes to a source.

use alloc::boxed::Box;
use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use crate::declared::{Isa, Target};
use crate::instruction::Instruction;
use crate::print::page::{LINES, Page};
use crate::print::{LabelNumbers, write_raw};
use crate::text::{Text, is_name_byte};

/// No instruction is longer.
const LONGEST: usize = 16;

/// An instruction, and the halves of its expanded bits. With a `u128`, the tag would be as wide, and slow to test.
type Decoded<T> = Option<(Instruction<T>, [u64; 2])>;

/// The instruction that `code` starts with, and its length. Without one, how many bytes to take as data.
#[inline(always)]
pub(super) fn first<T: Target>(code: &[u8]) -> (Decoded<T>, usize) {
    if let Ok((instruction, bits)) = Instruction::decode_expanded(code) {
        return (Some((instruction, [bits as u64, (bits >> 64) as u64])), instruction.size());
    }
    (None, Instruction::<T>::unknown_size(code))
}

impl<T: Target> Instruction<T> {
    /// How many bytes to skip at the start of `code`, where no instruction is.
    pub fn unknown_size(code: &[u8]) -> usize {
        let word: u128 = code.iter().take(LONGEST).rev().fold(0, |word, &byte| word << 8 | u128::from(byte));
        let packed = T::PACKING.filter(|packing| word & packing.flag != 0).map(|packing| packing.size);
        code.len().min(packed.unwrap_or(T::tables(T::Syntax::default()).unit).into())
    }
}

/// A whole block of code, such as a section of an object file.
#[derive(Clone, Debug, Default)]
pub struct Section<'a> {
    name: &'a str,
    code: &'a [u8],
    symbols: Vec<(usize, &'a str)>,
    data: Vec<Range<usize>>,
    remarks: Vec<(usize, String)>,
}

impl<'a> Section<'a> {
    /// Code without a name or symbols.
    pub fn new(code: &'a [u8]) -> Self {
        Self { code, ..Self::default() }
    }

    /// Gives it a name.
    #[must_use]
    pub fn named(self, name: &'a str) -> Self {
        Self { name, ..self }
    }

    /// Names the places at these offsets. Decoding starts anew at each.
    #[must_use]
    pub fn symbols(mut self, symbols: impl IntoIterator<Item = (usize, &'a str)>) -> Self {
        self.symbols.extend(symbols.into_iter().filter(|&(offset, _)| offset <= self.code.len()));
        self.symbols.sort_by_key(|&(offset, _)| offset);
        self
    }

    /// Says that these bytes are data, whatever they look like.
    #[must_use]
    pub fn data(mut self, ranges: impl IntoIterator<Item = Range<usize>>) -> Self {
        self.data.extend(ranges.into_iter().filter(|range| range.start < range.end));
        self.data.sort_by_key(|range| range.start);
        self
    }

    /// Adds a comment after the line that has the byte at each of these offsets.
    #[must_use]
    pub fn remarks(mut self, remarks: impl IntoIterator<Item = (usize, String)>) -> Self {
        self.remarks.extend(remarks);
        self.remarks.sort_by_key(|(offset, _)| *offset);
        self
    }

    /// Each instruction or piece of data, with its offset and its bytes.
    fn items<T: Target>(&self) -> impl Iterator<Item = (usize, &'a [u8], Decoded<T>)> {
        let mut ends = self.symbols.iter().map(|&(offset, _)| offset).peekable();
        let mut data = self.data.iter().peekable();
        let mut offset = 0;
        core::iter::from_fn(move || {
            while ends.next_if(|&end| end <= offset).is_some() {}
            while data.next_if(|range| range.end <= offset).is_some() {}
            let is_data = data.peek().is_some_and(|range| range.start <= offset);
            let edge = data.peek().map_or(usize::MAX, |range| if is_data { range.end } else { range.start });
            let rest = &self.code[offset..ends.peek().copied().unwrap_or(self.code.len()).min(edge)];
            let rest = Some(rest).filter(|rest| !rest.is_empty())?;
            let (instruction, len) = if is_data { (None, rest.len().min(LONGEST)) } else { first::<T>(rest) };
            offset += len;
            Some((offset - len, &rest[..len], instruction))
        })
    }
}

/// Writes code as text, one line for each instruction. What is not an instruction becomes raw data.
#[derive(Clone, Debug, Default)]
pub struct Disassembler<T: Target> {
    syntax: T::Syntax,
    plain: bool,
    labels: bool,
    /// How many bytes have been written as text.
    done: u64,
    pending: Vec<u8>,
    names: BTreeSet<String>,
    sections: BTreeSet<String>,
    page: Box<Page>,
}

impl<T: Target> Disassembler<T> {
    /// Writes exact text in the default syntax, unless told otherwise.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the syntax.
    #[must_use]
    pub fn syntax(self, syntax: T::Syntax) -> Self {
        Self { syntax, page: Box::default(), ..self }
    }

    /// Writes the vendor's text, which may lose bits.
    #[must_use]
    pub fn plain(self, plain: bool) -> Self {
        Self { plain, page: Box::default(), ..self }
    }

    /// Makes [`write_section`](Self::write_section) give labels to the targets of branches.
    #[must_use]
    pub fn labels(self, labels: bool) -> Self {
        Self { labels, page: Box::default(), ..self }
    }

    /// Appends the text of the next bytes of a stream, which may end inside an instruction.
    pub fn write(&mut self, code: &[u8], out: &mut Vec<u8>) {
        self.pending.extend_from_slice(code);
        self.drain(LONGEST, out);
    }

    /// Appends the text of a stream's last bytes, which [`write`](Self::write) holds back.
    pub fn finish(&mut self, out: &mut Vec<u8>) {
        self.drain(1, out);
    }

    fn drain(&mut self, least: usize, out: &mut Vec<u8>) {
        let pending = core::mem::take(&mut self.pending);
        let mut offset = 0;
        let items = core::iter::from_fn(|| {
            let rest = pending.get(offset..).filter(|rest| rest.len() >= least)?;
            let (instruction, len) = first::<T>(rest);
            offset += len;
            Some((offset - len, &rest[..len], instruction))
        });
        // With labels about, a branch's text must not be remembered for a later section.
        self.lines(
            items,
            (self.done, self.labels.then_some(&|_| None)),
            out,
            None::<fn(&mut Self, usize, &mut Vec<u8>)>,
        );
        self.pending = pending;
        self.pending.drain(..offset);
        self.done += offset as u64;
    }

    /// Writes a line for each item. `before` gets its offset first.
    #[inline(always)]
    fn lines<'a>(
        &mut self,
        mut items: impl Iterator<Item = (usize, &'a [u8], Decoded<T>)>,
        (start, labels): (u64, LabelNumbers<'_>),
        out: &mut Vec<u8>,
        mut before: Option<impl FnMut(&mut Self, usize, &mut Vec<u8>)>,
    ) {
        let isa = T::tables(self.syntax);
        let exact = !self.plain;
        let is_checked = T::IS_CHECKED || isa.syntax.checked;
        let mut text = Text::new();
        text.exact = exact;
        let mut lines: [(usize, &[u8], bool); LINES] = [(0, &[], false); LINES];
        let mut count = LINES;
        while count == LINES {
            count = 0;
            while count < LINES
                && let Some((offset, bytes, instruction)) = items.next()
            {
                lines[count] = (offset, bytes, instruction.is_some());
                if let Some((it, [lower, upper])) = instruction
                    && let bits = u128::from(upper) << 64 | u128::from(lower)
                    && (!exact || is_checked && !it.is_packed_unusually(bits))
                {
                    self.page.push(count, (isa, exact), it.form_index(), bits, start + offset as u64);
                } else {
                    self.page.skip(count);
                }
                count += 1;
            }
            self.page.print(isa, labels, &mut text);
            let mut position = 0;
            let mut number = 0;
            while let Some(&(offset, bytes, is_code)) = lines[..count].get(number) {
                let end = before.as_mut().map_or(count, |before| {
                    before(self, offset, out);
                    number + 1
                });
                let written = self.page.write(number..end, &mut position, out);
                if written == 0 {
                    line_alone::<T>(bytes, is_code, (isa, start + offset as u64, labels), &mut text, out);
                }
                number += written.max(1);
            }
        }
    }

    /// Appends the text of a whole section. The addresses of a named one start at zero.
    pub fn write_section(&mut self, section: &Section<'_>, out: &mut Vec<u8>) {
        self.finish(out);
        let start = if section.name.is_empty() { self.done } else { 0 };
        let is_new = self.sections.insert(section.name.into());
        if !section.name.is_empty() && (section.name != ".text" || self.done != 0) {
            let is_plain = is_new && section.name.starts_with(".text.") && section.name.bytes().all(is_name_byte);
            let name = if is_plain { section.name.into() } else { format!(".text {}", comment(section.name)) };
            out.extend(format!(".section {name}\n").bytes());
        }
        let targets = if self.labels { targets::<T>(section) } else { Vec::new() };
        let done = self.done;
        let number = |address: u64| {
            let offset = address.wrapping_sub(start);
            targets.get(usize::try_from(offset).ok()?)?.then(|| done + offset)
        };
        let mut text = Text::new();
        let mut symbols = section.symbols.iter().peekable();
        let mut remarks = section.remarks.iter().peekable();
        let mut name_place = |this: &mut Self, offset: usize, out: &mut Vec<u8>| {
            while let Some((_, remark)) = remarks.next_if(|remark| remark.0 < offset) {
                out.extend(format!("{}\n", comment(remark)).bytes());
            }
            while let Some(&(_, name)) = symbols.next_if(|symbol| symbol.0 <= offset) {
                this.symbol(name, out);
            }
            if let Some(number) = number(start + offset as u64) {
                this.label(number, offset == 0 || offset == section.code.len(), &mut text, out);
            }
        };
        self.lines(section.items::<T>(), (start, self.labels.then_some(&number)), out, Some(&mut name_place));
        name_place(self, section.code.len(), out);
        self.done += section.code.len() as u64;
    }

    fn label(&mut self, number: u64, is_at_edge: bool, text: &mut Text, out: &mut Vec<u8>) {
        text.clear();
        text.push("L");
        text.decimal(number);
        // The end of one section is the start of the next.
        if !is_at_edge || self.names.insert(text.as_str().into()) {
            text.push(":\n");
            out.extend_from_slice(text.as_bytes());
        }
    }

    /// A name that could not be read back as a label becomes a comment.
    fn symbol(&mut self, name: &str, out: &mut Vec<u8>) {
        let digits = name.strip_prefix('L').unwrap_or("_");
        let is_label = name.bytes().all(is_name_byte)
            && name.starts_with(|first: char| !first.is_ascii_digit())
            && !(self.labels && digits.bytes().all(|byte| byte.is_ascii_digit()))
            && self.names.insert(name.into());
        out.extend(if is_label { format!("{name}:\n") } else { comment(&format!("{name}:")) + "\n" }.bytes());
    }
}

/// Writes a line that its page could not: what is no instruction, has no exact text, or must be parsed back first.
#[inline(never)]
fn line_alone<T: Target>(
    bytes: &[u8],
    is_code: bool,
    place: (&'static Isa, u64, LabelNumbers<'_>),
    text: &mut Text,
    out: &mut Vec<u8>,
) {
    text.clear();
    match Instruction::<T>::decode(bytes) {
        Ok(instruction) if is_code => instruction.write_line(place, text),
        _ => write_raw(bytes, text),
    }
    text.push("\n");
    out.extend_from_slice(text.as_bytes());
}

#[inline]
fn comment(text: &str) -> String {
    format!("/* {} */", text.chars().flat_map(char::escape_debug).collect::<String>().replace("*/", "*\\/"))
}

/// For each offset up to the end, whether a branch goes there and a line starts there.
fn targets<T: Target>(section: &Section<'_>) -> Vec<bool> {
    let mut named = vec![false; section.code.len() + 1];
    let mut starts = named.clone();
    starts[section.code.len()] = true;
    for (offset, _, instruction) in section.items::<T>() {
        starts[offset] = true;
        for distance in instruction.iter().flat_map(|(instruction, _)| instruction.addresses()) {
            let target = isize::try_from(distance).ok().and_then(|by| offset.checked_add_signed(by));
            if let Some(is_named) = target.and_then(|target| named.get_mut(target)) {
                *is_named = true;
            }
        }
    }
    named.iter_mut().zip(starts).for_each(|(is_named, is_start)| *is_named &= is_start);
    named
}
