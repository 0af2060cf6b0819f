//! The directives that every source has: data, alignment and names for numbers.

use alloc::format;
use core::ops::RangeInclusive;

use super::output::MAX_FILL;
use super::{Directives, Line};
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

    /// A filler that may be left out, also in front of a later argument.
    #[inline]
    fn filler(&mut self, size: usize) -> Result<Option<[u8; 8]>, Error> {
        let is_given =
            self.line.eat(",") && self.line.cursor.byte(self.line.cursor.after_blanks(self.line.cursor.at)) != b',';
        is_given.then(|| self.line.number(fitting(size), self.directives).map(i64::to_le_bytes)).transpose()
    }

    fn each(&mut self, mut item: impl FnMut(&mut Self) -> Done) -> Done {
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
        let bytes = self.line.string()?;
        self.append(&[&bytes, end].concat())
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
        let alignment = if is_exponent { 1 << number } else { number };
        let aligned = self.line.output.align(alignment, filler.as_ref().map(|value| &value[..size]));
        aligned.map_err(|why| Error::new(why).at(self.line.span()))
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
        output.module.define(label, Definition::Equals(value));
        Ok(())
    }
}

/// Carries out a directive, or returns `false` and reads nothing.
#[inline]
pub(super) fn run(line: &mut Line<'_>, directives: Option<&dyn Directives>) -> Result<bool, Error> {
    let name = line.name.clone();
    let mut common = Common { line, directives };
    match &*name {
        ".byte" => common.each(|it| it.integer(1)),
        ".short" | ".hword" | ".2byte" => common.each(|it| it.integer(2)),
        ".long" | ".int" | ".word" | ".4byte" => common.each(|it| it.integer(4)),
        ".quad" | ".dword" | ".8byte" => common.each(|it| it.integer(8)),
        ".float" | ".single" => common.each(|it| it.float(4)),
        ".double" => common.each(|it| it.float(8)),
        ".ascii" => common.each(|it| it.string(b"")),
        ".asciz" | ".string" => common.each(|it| it.string(b"\0")),
        ".zero" | ".space" | ".skip" => common.fill(false),
        ".fill" => common.fill(true),
        ".align" | ".balign" => common.align(false, 1),
        ".p2align" => common.align(true, 1),
        ".p2alignw" => common.align(true, 2),
        ".p2alignl" => common.align(true, 4),
        ".set" | ".equ" => common.set(true),
        ".equiv" => common.set(false),
        _ => return Ok(false),
    }
    .map(|()| true)
}
