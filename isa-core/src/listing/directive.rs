//! The directives that every source has: data, alignment and names for numbers.

use alloc::format;
use core::ops::RangeInclusive;

use super::output::MAX_FILL;
use super::{Directives, Files, Line};
use crate::module::{Definition, Error, Fixup, MAX_ALIGNMENT, Section, Slot};

type Done = Result<(), Error>;

/// The signed and the unsigned numbers of so many bytes.
#[inline]
fn fitting(size: usize) -> RangeInclusive<i64> {
    if size == 8 { i64::MIN..=i64::MAX } else { -(1 << (8 * size - 1))..=(1 << (8 * size)) - 1 }
}

struct Common<'l, 'a> {
    line: &'l mut Line<'a>,
    directives: Option<&'l dyn Directives>,
}

impl Common<'_, '_> {
    #[inline]
    fn count(&mut self, most: usize) -> Result<usize, Error> {
        Ok(self.line.number(0..=most as i64, self.directives)? as usize)
    }

    /// Reads a comma, and says whether an argument follows. One may be left out in front of a later one.
    #[inline]
    fn has_next(&mut self) -> bool {
        self.line.eat(",") && self.line.cursor.byte(self.line.cursor.after_blanks(self.line.cursor.at)) != b','
    }

    #[inline]
    fn filler(&mut self, size: usize) -> Result<Option<[u8; 8]>, Error> {
        self.has_next().then(|| self.line.number(fitting(size), self.directives).map(i64::to_le_bytes)).transpose()
    }

    fn each(&mut self, mut item: impl FnMut(&mut Self) -> Done) -> Done {
        if self.line.is_done() {
            return Ok(());
        }
        item(self)?;
        while self.line.eat(",") {
            item(self)?;
        }
        Ok(())
    }

    #[inline]
    fn append(&mut self, bytes: &[u8]) -> Done {
        self.line.output.section().bytes.extend_from_slice(bytes);
        Ok(())
    }

    #[inline]
    fn integer(&mut self, size: usize) -> Done {
        let value = self.line.expression(self.directives)?;
        let number = value.as_number();
        if number.is_some_and(|number| !fitting(size).contains(&number)) {
            return Err(self.line.error(format!(
                "expected a number from {} to {}",
                fitting(size).start(),
                fitting(size).end()
            )));
        }
        let span = self.line.last();
        let section = self.line.output.section();
        if number.is_none() {
            section.fixups.push(Fixup { span, ..Fixup::new(section.size(), Slot::Data(size as u8), value) });
        }
        self.append(&number.unwrap_or(0).to_le_bytes()[..size])
    }

    /// Expressions have only 64 bits, so this is one number.
    #[inline]
    fn octa(&mut self) -> Done {
        let text = self.line.token()?.to_ascii_lowercase();
        let number = match text.strip_prefix("0x") {
            Some(digits) => u128::from_str_radix(digits, 16),
            None => u128::from_str_radix(&text, if text.starts_with('0') { 8 } else { 10 }),
        };
        self.append(&number.map_err(|_| self.line.error("expected a number of up to 128 bits"))?.to_le_bytes())
    }

    #[inline]
    fn float(&mut self, size: usize) -> Done {
        let text = self.line.float()?;
        let (bits, is_finite) = match size {
            4 => text.parse::<f32>().map(|value| (value.to_bits().into(), value.is_finite())),
            _ => text.parse::<f64>().map(|value| (value.to_bits(), value.is_finite())),
        }
        .map_err(|_| self.line.error("expected a decimal number"))?;
        if !is_finite && text.contains(|letter: char| letter.is_ascii_digit()) {
            return Err(self.line.error("the number is too large"));
        }
        // Assemblers set every bit of a NaN's payload.
        let payload = if text.to_ascii_lowercase().ends_with("nan") { u64::MAX >> (65 - 8 * size) } else { 0 };
        self.append(&(bits | payload).to_le_bytes()[..size])
    }

    #[inline]
    fn string(&mut self, end: &[u8]) -> Done {
        let mut bytes = self.line.string()?;
        while end.is_empty() && self.line.cursor.byte(self.line.cursor.after_blanks(self.line.cursor.at)) == b'"' {
            bytes.extend(self.line.string()?);
        }
        self.append(&[&bytes, end].concat())
    }

    /// `.incbin "name"[, skip[, count]]`
    #[inline]
    fn file(&mut self, files: Option<&dyn Files>) -> Done {
        let room = self.line.output.room();
        let (_, bytes) = self.line.file(files, |files, name| files.bytes(name, room))?;
        self.line.output.spend(bytes.len()).map_err(|why| self.line.error(why))?;
        let skip = if self.has_next() { self.count(bytes.len())? } else { 0 };
        let count = if self.has_next() { self.count(bytes.len() - skip)? } else { bytes.len() - skip };
        self.append(&bytes[skip..][..count])
    }

    #[inline]
    fn fill(&mut self, has_size: bool) -> Done {
        let takes_no_room = self.line.output.section().kind == Section::ZEROS;
        let count = self.count(if takes_no_room { i32::MAX as usize } else { MAX_FILL })?;
        let size = if has_size && self.line.eat(",") { self.line.number(1..=8, self.directives)? as usize } else { 1 };
        // The upper half of a longer value is zeros.
        let mut value = self.filler(size.min(4))?.unwrap_or_default();
        value[4..].fill(0);
        self.line
            .output
            .fill(&value[..size], count.saturating_mul(size))
            .map_err(|why| Error::new(why).at(self.line.span()))
    }

    #[inline]
    fn align(&mut self, is_exponent: bool, size: usize) -> Done {
        let number = self.count(if is_exponent { MAX_ALIGNMENT.ilog2() as usize } else { MAX_ALIGNMENT })?;
        let filler = self.filler(size)?;
        let alignment = if is_exponent { 1 << number } else { number.max(1) };
        let most = if self.has_next() { self.line.number(1..=i64::MAX, self.directives)? } else { i64::MAX };
        let section = self.line.output.section();
        if alignment.is_power_of_two() && section.gap(alignment) as i64 > most {
            section.alignment = section.alignment.max(alignment as _);
            return Ok(());
        }
        let aligned = self.line.output.align(alignment, filler.as_ref().map(|value| &value[..size]));
        aligned.map_err(|why| Error::new(why).at(self.line.span()))
    }

    /// `.org offset[, filler]`
    #[inline]
    fn origin(&mut self) -> Done {
        let now = (self.line.output.len() - self.line.output.origin()) as i64;
        let offset = self.line.number(now..=now + MAX_FILL as i64, self.directives)?;
        let filler = self.filler(1)?.unwrap_or_default();
        let filled = self.line.output.fill(&filler[..1], (offset - now) as usize);
        filled.map_err(|why| Error::new(why).at(self.line.span()))
    }

    #[inline]
    fn set(&mut self, may_change: bool) -> Done {
        let name = self.line.word()?;
        let place = self.line.last.clone();
        if !self.line.eat("=") {
            self.line.comma()?;
        }
        let value = self.line.expression(self.directives)?;
        self.line.last = place;
        let mut label = self.line.label(&name);
        let Line { output, start, last, .. } = self.line;
        match output.module.definition(label) {
            Definition::Unbound => {}
            Definition::Equals(_) if may_change => {
                label = output.names.renew(&name, *start + last.start..*start + last.end, &mut output.module);
            }
            _ => return Err(self.line.error(format!("`{name:.64}` is defined already"))),
        }
        output.names.has_capitals |= output.isa.syntax.expressions && name.contains(char::is_uppercase);
        output.module.define(label, Definition::Equals(value));
        Ok(())
    }
}

/// Carries out a directive, or returns `false` and reads nothing.
#[inline]
pub(super) fn run(
    line: &mut Line<'_>,
    directives: Option<&dyn Directives>,
    files: Option<&dyn Files>,
) -> Result<bool, Error> {
    let name = line.name.clone();
    if line.output.isa.dialect.is_some_and(|dialect| dialect.directive(&name).is_some()) {
        return Ok(false);
    }
    let mut common = Common { line, directives };
    match &*name {
        ".byte" | ".dc.b" => common.each(|it| it.integer(1)),
        ".short" | ".hword" | ".2byte" | ".value" | ".dc" | ".dc.w" => common.each(|it| it.integer(2)),
        ".long" | ".int" | ".word" | ".4byte" | ".dc.l" => common.each(|it| it.integer(4)),
        ".quad" | ".dword" | ".8byte" | ".dc.a" => common.each(|it| it.integer(8)),
        ".octa" => common.each(Common::octa),
        ".float" | ".single" | ".dc.s" => common.each(|it| it.float(4)),
        ".double" | ".dc.d" => common.each(|it| it.float(8)),
        ".ascii" => common.each(|it| it.string(b"")),
        ".asciz" | ".string" => common.each(|it| it.string(b"\0")),
        ".zero" | ".space" | ".skip" => common.fill(false),
        ".incbin" => common.file(files),
        ".fill" => common.fill(true),
        ".align" | ".balign" => common.align(false, 1),
        ".balignw" => common.align(false, 2),
        ".balignl" => common.align(false, 4),
        ".org" => common.origin(),
        ".p2align" => common.align(true, 1),
        ".p2alignw" => common.align(true, 2),
        ".p2alignl" => common.align(true, 4),
        ".set" | ".equ" => common.set(true),
        ".equiv" => common.set(false),
        _ => return Ok(false),
    }
    .map(|()| true)
}
