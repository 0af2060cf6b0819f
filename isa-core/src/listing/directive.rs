//! Lines that start with a dot: data, alignment, and notes that leave the bytes alone.
//!
//! Few programs need it, so every function is `#[inline]`, which leaves its compilation to those that do.

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::RangeInclusive;

use super::Diagnostic;
use super::scan::is_name_byte;
use crate::Cursor;
use crate::code::MAX_ALIGNMENT;
use crate::cursor::Cause;
use crate::tables::SyntaxOptions;

/// How many bytes fills and alignments may add to one source.
const MAX_FILL: usize = 64 << 20;

/// The code so far.
pub(super) struct Output {
    pub bytes: Vec<u8>,
    /// The offsets of address zero, which each section moves.
    pub origins: Vec<usize>,
    /// The current section, its offset, and the earlier ones that have bytes.
    section: Option<String>,
    entered: usize,
    left: BTreeSet<String>,
    filled: usize,
    target: &'static str,
    padding: &'static [u8],
}

impl Output {
    #[inline]
    pub fn new(target: &'static str, padding: &'static [u8]) -> Self {
        let section = Some(".text".into());
        Self {
            bytes: Vec::new(),
            origins: Vec::new(),
            section,
            entered: 0,
            left: BTreeSet::new(),
            filled: 0,
            target,
            padding,
        }
    }

    #[inline]
    pub fn origin(&self) -> usize {
        self.origins.last().copied().unwrap_or(0)
    }

    #[inline]
    pub fn is_in(&self, section: &str) -> bool {
        self.section.as_deref() == Some(section)
    }

    /// Returns whether other sections have come since this one's bytes.
    #[inline]
    pub fn enter(&mut self, section: Option<&str>) -> bool {
        if section.is_some_and(|name| self.is_in(name)) {
            return false;
        }
        let previous = core::mem::replace(&mut self.section, section.map(String::from));
        self.left.extend(previous.filter(|_| self.bytes.len() > self.entered));
        self.entered = self.bytes.len();
        section.is_some_and(|name| self.left.contains(name))
    }

    /// Whether a listing's name for its target means ours. A variant such as `sm_90a` runs the code of its base.
    #[inline]
    pub fn is_for(&self, name: &str) -> bool {
        let base: &str = self.target.trim_end_matches(|last: char| last.is_ascii_alphabetic());
        let mut words = name.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').chain([name]);
        words.any(|word| word.eq_ignore_ascii_case(self.target) || !word.is_empty() && word.eq_ignore_ascii_case(base))
    }

    #[inline]
    pub fn fill(&mut self, pattern: &[u8], len: usize) -> Result<(), String> {
        if len > MAX_FILL - self.filled {
            return Err(format!("fills and alignments are limited to {} MiB in all", MAX_FILL >> 20));
        }
        self.filled += len;
        self.bytes.extend(pattern.iter().cycle().take(len));
        Ok(())
    }

    #[inline]
    fn align(&mut self, alignment: usize, pattern: Option<&[u8]>) -> Result<(), String> {
        if !alignment.is_power_of_two() {
            return Err("an alignment is a power of two".into());
        }
        let gap: usize = self.bytes.len().next_multiple_of(alignment) - self.bytes.len();
        let pattern: &[u8] = pattern.or(Some(self.padding).filter(|padding| !padding.is_empty())).unwrap_or(&[0]);
        if !gap.is_multiple_of(pattern.len()) {
            return Err(format!("a gap of {gap} bytes is not a whole number of {}-byte fillers", pattern.len()));
        }
        self.fill(pattern, gap)
    }
}

/// The numbers after a directive's name.
struct Arguments<'a> {
    cursor: Cursor<'a>,
}

impl Arguments<'_> {
    #[inline]
    fn number(&mut self, range: RangeInclusive<i128>) -> Result<i128, Diagnostic> {
        let start: usize = self.cursor.after_blanks(self.cursor.at);
        self.cursor.at = start;
        let number: Option<i128> = self.cursor.integer().filter(|_| !self.cursor.splits_word(self.cursor.at));
        let message: String = match (number, self.cursor.failure.cause) {
            (Some(number), _) if range.contains(&number) => return Ok(number),
            (Some(_), _) => format!("expected a number from {} to {}", range.start(), range.end()),
            (None, Cause::Message(why)) => why.into(),
            (None, _) => "expected a number".into(),
        };
        let rest: &str = &self.cursor.text[start..];
        Err(Diagnostic::new(start..start + rest.find(',').unwrap_or(rest.len()), message))
    }

    #[inline]
    fn count(&mut self, most: usize) -> Result<usize, Diagnostic> {
        Ok(self.number(0..=most as i128)? as usize)
    }

    /// The bytes of a signed or unsigned number that fits in the first `size`.
    #[inline]
    fn value(&mut self, size: usize) -> Result<[u8; 16], Diagnostic> {
        Ok(self.number(-(1 << (8 * size - 1))..=(1 << (8 * size)) - 1)?.to_le_bytes())
    }

    #[inline]
    fn has_more(&mut self) -> bool {
        let next: usize = self.cursor.after_blanks(self.cursor.at);
        let is_comma: bool = self.cursor.byte(next) == b',';
        self.cursor.at = next + usize::from(is_comma);
        is_comma
    }

    #[inline]
    fn next_value(&mut self, size: usize) -> Result<Option<[u8; 16]>, Diagnostic> {
        self.has_more().then(|| self.value(size)).transpose()
    }

    #[inline]
    fn end(&self) -> Result<(), Diagnostic> {
        let (next, len): (usize, usize) = (self.cursor.after_blanks(self.cursor.at), self.cursor.text.len());
        if next == len { Ok(()) } else { Err(Diagnostic::new(next..len, "expected the end of the line")) }
    }

    #[inline]
    fn data(&mut self, size: usize, output: &mut Output) -> Result<(), Diagnostic> {
        loop {
            output.bytes.extend_from_slice(&self.value(size)?[..size]);
            if !self.has_more() {
                return self.end();
            }
        }
    }
}

/// What is left to do after a directive.
pub(super) enum Effect<'a> {
    None,
    /// Go to the section of this name.
    Section(&'a str),
}

/// Refuses two operands with no comma or operator between them, where the second may be an instruction.
#[inline]
fn check_operands(text: &str, start: usize) -> Result<(), Diagnostic> {
    let mut is_quoted = false;
    let mut last = None;
    for (at, byte) in text.bytes().enumerate().skip(start).filter(|(_, byte)| !byte.is_ascii_whitespace()) {
        let is_word = |byte: u8| is_name_byte(byte) || byte == b'"' || !byte.is_ascii();
        let follows_operand =
            |(before, ended): (usize, u8)| before + 1 < at && (is_word(ended) || b")]".contains(&ended));
        if !is_quoted && is_word(byte) && last.is_some_and(follows_operand) {
            return Err(Diagnostic::new(at..text.len(), "expected a comma or the end of the line"));
        }
        is_quoted ^= byte == b'"';
        last = Some((at, byte));
    }
    match last {
        None => Err(Diagnostic::new(0..text.len(), "expected an operand")),
        Some(_) if is_quoted => Err(Diagnostic::new(start..text.len(), "a quote is never closed")),
        Some(_) => Ok(()),
    }
}

/// Carries out a directive. An error's span is relative to `text`.
#[inline]
pub(super) fn run<'a>(
    text: &'a str,
    syntax: &'static SyntaxOptions,
    output: &mut Output,
) -> Result<Effect<'a>, Diagnostic> {
    let (name, rest): (&str, &str) = text.split_at(text.bytes().take_while(|&byte| is_name_byte(byte)).count());
    let mut arguments: Arguments<'_> = Arguments { cursor: Cursor::new(text, syntax) };
    arguments.cursor.at = name.len();
    let is = |names: &[&str]| names.iter().any(|known| known.eq_ignore_ascii_case(name));
    let done: Result<(), String> = if is(&[".long", ".int", ".word", ".4byte"]) {
        return arguments.data(4, output).map(|()| Effect::None);
    } else if is(&[".byte"]) {
        return arguments.data(1, output).map(|()| Effect::None);
    } else if is(&[".short", ".hword", ".2byte"]) {
        return arguments.data(2, output).map(|()| Effect::None);
    } else if is(&[".quad", ".dword", ".8byte"]) {
        return arguments.data(8, output).map(|()| Effect::None);
    } else if is(&[".zero", ".space", ".skip"]) {
        let (count, value) = (arguments.count(MAX_FILL)?, arguments.next_value(1)?);
        arguments.end()?;
        output.fill(&value.unwrap_or_default()[..1], count)
    } else if is(&[".fill"]) {
        let count: usize = arguments.count(MAX_FILL)?;
        let size: usize = if arguments.has_more() { arguments.number(1..=4)? as usize } else { 1 };
        let value: Option<[u8; 16]> = arguments.next_value(size)?;
        arguments.end()?;
        output.fill(&value.unwrap_or_default()[..size], count * size)
    } else if is(&[".align", ".balign", ".p2align", ".p2alignl"]) {
        let is_in_bytes: bool = is(&[".align", ".balign"]);
        let number: usize =
            arguments.count(if is_in_bytes { MAX_ALIGNMENT } else { MAX_ALIGNMENT.ilog2() as usize })?;
        let size: usize = if is(&[".p2alignl"]) { 4 } else { 1 };
        let value: Option<[u8; 16]> = arguments.next_value(size)?;
        arguments.end()?;
        output.align(if is_in_bytes { number } else { 1 << number }, value.as_ref().map(|value| &value[..size]))
    } else if is(&[".text"]) {
        return arguments.end().map(|()| Effect::Section(".text"));
    } else if is(&[".section"]) {
        check_operands(text, name.len())?;
        let section = rest.trim_start().trim_start_matches('"').split([',', '"', ' ', '\t']).next().unwrap_or("");
        if section == ".text" || section.starts_with(".text.") {
            return Ok(Effect::Section(section));
        }
        Err("`.section` is supported for `.text` and `.text.NAME` only".into())
    } else if is(&[".target", ".amdgcn_target"]) {
        check_operands(text, name.len())?;
        if output.is_for(rest.trim()) { Ok(()) } else { Err(format!("this source is not for {}", output.target)) }
    } else if is(&[".global", ".globl", ".type", ".size", ".other", ".weak", ".hidden", ".protected"])
        || is(&[".headerflags", ".elftype", ".sectioninfo", ".sectionflags"])
    {
        // They describe an object file, which raw code does not have.
        check_operands(text, name.len())?;
        Ok(())
    } else {
        return Err(Diagnostic::new(0..name.len(), format!("the directive `{name:.64}` is not supported")));
    };
    done.map(|()| Effect::None).map_err(|message| Diagnostic::new(0..text.len(), message))
}
