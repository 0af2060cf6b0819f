//! Lines that start with a dot: data, alignment, and notes that leave the bytes alone.
//!
//! Few programs need it, so every function is `#[inline]`, which leaves its compilation to those that do.

use alloc::format;
use core::ops::RangeInclusive;

use super::Diagnostic;
use super::output::{MAX_FILL, Output};
use crate::code::MAX_ALIGNMENT;
use crate::declared::Directive;
use crate::text::{Cause, Cursor, is_name_byte};

/// The numbers after a directive's name.
struct Arguments<'a> {
    cursor: Cursor<'a>,
}

impl Arguments<'_> {
    #[inline]
    fn number(&mut self, range: RangeInclusive<i128>) -> Result<i128, Diagnostic> {
        let start = self.cursor.after_blanks(self.cursor.at);
        self.cursor.at = start;
        let number = self.cursor.integer().filter(|_| !self.cursor.splits_word(self.cursor.at));
        let message = match (number, self.cursor.failure.cause) {
            (Some(number), _) if range.contains(&number) => return Ok(number),
            (Some(_), _) => format!("expected a number from {} to {}", range.start(), range.end()),
            (None, Cause::Message(why)) => why.into(),
            (None, _) => "expected a number".into(),
        };
        let rest = &self.cursor.text[start..];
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
        let next = self.cursor.after_blanks(self.cursor.at);
        let is_comma = self.cursor.byte(next) == b',';
        self.cursor.at = next + usize::from(is_comma);
        is_comma
    }

    #[inline]
    fn next_value(&mut self, size: usize) -> Result<Option<[u8; 16]>, Diagnostic> {
        self.has_more().then(|| self.value(size)).transpose()
    }

    #[inline]
    fn end(&self) -> Result<(), Diagnostic> {
        let next = self.cursor.after_blanks(self.cursor.at);
        let len = self.cursor.text.len();
        if next == len { Ok(()) } else { Err(Diagnostic::new(next..len, "expected the end of the line")) }
    }

    #[inline]
    fn data(&mut self, size: usize, output: &mut Output) -> Result<(), Diagnostic> {
        loop {
            output.buffer.bytes.extend_from_slice(&self.value(size)?[..size]);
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
pub(super) fn run<'a>(text: &'a str, output: &mut Output) -> Result<Effect<'a>, Diagnostic> {
    let (name, rest) = text.split_at(text.bytes().take_while(|&byte| is_name_byte(byte)).count());
    let mut arguments = Arguments { cursor: Cursor::new(text, output.isa.syntax) };
    arguments.cursor.at = name.len();
    let is = |names: &[&str]| names.iter().any(|known| known.eq_ignore_ascii_case(name));
    let vendors = output.isa.dialect.and_then(|dialect| dialect.directive(&name.to_ascii_lowercase()));
    let done = if is(&[".long", ".int", ".word", ".4byte"]) {
        return arguments.data(4, output).map(|()| Effect::None);
    } else if is(&[".byte"]) {
        return arguments.data(1, output).map(|()| Effect::None);
    } else if is(&[".short", ".hword", ".2byte"]) {
        return arguments.data(2, output).map(|()| Effect::None);
    } else if is(&[".quad", ".dword", ".8byte"]) {
        return arguments.data(8, output).map(|()| Effect::None);
    } else if is(&[".zero", ".space", ".skip"]) {
        let count = arguments.count(MAX_FILL)?;
        let value = arguments.next_value(1)?;
        arguments.end()?;
        output.fill(&value.unwrap_or_default()[..1], count)
    } else if is(&[".fill"]) {
        let count = arguments.count(MAX_FILL)?;
        let size = if arguments.has_more() { arguments.number(1..=4)? as usize } else { 1 };
        let value = arguments.next_value(size)?;
        arguments.end()?;
        output.fill(&value.unwrap_or_default()[..size], count * size)
    } else if is(&[".align", ".balign", ".p2align", ".p2alignl"]) {
        let is_in_bytes = is(&[".align", ".balign"]);
        let number = arguments.count(if is_in_bytes { MAX_ALIGNMENT } else { MAX_ALIGNMENT.ilog2() as usize })?;
        let size = if is(&[".p2alignl"]) { 4 } else { 1 };
        let value = arguments.next_value(size)?;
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
    } else if is(&[".target"]) || vendors == Some(Directive::Target) {
        check_operands(text, name.len())?;
        if output.is_for(rest.trim()) { Ok(()) } else { Err(format!("this source is not for {}", output.isa.name)) }
    } else if is(&[".global", ".globl", ".type", ".size", ".weak", ".hidden", ".protected"])
        || vendors == Some(Directive::Description)
    {
        // They describe an object file, which raw code does not have.
        check_operands(text, name.len())?;
        Ok(())
    } else {
        return Err(Diagnostic::new(0..name.len(), format!("the directive `{name:.64}` is not supported")));
    };
    done.map(|()| Effect::None).map_err(|message| Diagnostic::new(0..text.len(), message))
}
