//! Prints a few dozen instructions together, from remembered phrases.
//!
//! Each stage is one flat loop over all of them. The processor then waits for many slots at once, and does not
//! have to guess where each line ends. A line that may lose bits, or does not fit, is left for the caller to print alone.

use alloc::vec::Vec;
use core::fmt;
use core::ops::Range;

use super::phrases::{Key, Phrases, SHORT};
use super::plans::{Part, Plan, Plans};
use super::print::Printer;
use crate::Text;
use crate::tables::Isa;
use crate::writer::Labels;

/// How many lines a batch has.
pub(crate) const LINES: usize = 32;

/// How many phrases and how much text they have room for.
const PHRASES: usize = 16 * LINES;
const TEXT: usize = 256 * LINES;

/// Up to this length, a line is copied in one piece of this size.
const USUAL_LINE: usize = 128;

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Line {
    bits: u128,
    /// The bits that the text has yet to show.
    missing: u128,
    address: u64,
    /// Where its text ends.
    end: usize,
    form: u16,
    /// Whether it has to be printed alone, even if no bit is missing.
    is_doubtful: bool,
}

/// One phrase of one line.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
struct Wanted {
    part: u32,
    hash: u16,
    line: u8,
}

/// The ISA and the kind of text must always be the same.
#[derive(Clone)]
pub(crate) struct Batch {
    lines: [Line; LINES],
    wanted: [Wanted; PHRASES],
    wanted_count: usize,
    text: [u8; TEXT + USUAL_LINE],
    plans: Plans,
    phrases: Phrases,
}

impl Default for Batch {
    #[inline]
    fn default() -> Self {
        Self {
            lines: Default::default(),
            wanted: [Wanted::default(); PHRASES],
            wanted_count: 0,
            text: [0; TEXT + USUAL_LINE],
            plans: Plans::default(),
            phrases: Phrases::default(),
        }
    }
}

impl fmt::Debug for Batch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Batch").finish_non_exhaustive()
    }
}

impl Batch {
    /// Makes a form and its bits the line with this number. Lines come in order.
    #[inline(always)]
    pub(crate) fn push(
        &mut self,
        number: usize,
        (isa, exact): (&'static Isa, bool),
        form: u16,
        bits: u128,
        address: u64,
    ) {
        let (plan, parts): (&Plan, &[Part]) = self.plans.of(isa, form, exact);
        let (missing, is_doubtful): (u128, bool) = (plan.must_show(bits), plan.breaks_a_rule(bits));
        let room: Option<&mut [Wanted]> = self.wanted.get_mut(self.wanted_count..self.wanted_count + parts.len());
        let Some(room) = room else { return self.skip(number) };
        for (wanted, (part, index)) in room.iter_mut().zip(parts.iter().zip(plan.first_part..)) {
            *wanted = Wanted { part: index, hash: part.hash(bits), line: number as u8 };
        }
        self.wanted_count += parts.len();
        self.lines[number] = Line { bits, missing, address, end: 0, form, is_doubtful };
    }

    /// Leaves the line with this number without text.
    #[inline(always)]
    pub(crate) fn skip(&mut self, number: usize) {
        self.lines[number] = Line { is_doubtful: true, ..Line::default() };
    }

    /// Makes the text of the lines that were pushed.
    pub(crate) fn print(&mut self, isa: &'static Isa, labels: Labels<'_>, scratch: &mut Text) {
        let count: usize = core::mem::take(&mut self.wanted_count);
        if let Some(slots) = &self.phrases.slots {
            slots.warm(self.wanted[..count].iter().map(|wanted| wanted.hash));
        }
        let (mut done, mut end): (usize, usize) = (0, 0);
        loop {
            done += self.recall(done..count, &mut end);
            if done == count {
                return;
            }
            end = self.print_one(self.wanted[done], end, (isa, labels), scratch);
            done += 1;
        }
    }

    /// Copies phrases up to the first that is unknown or long, and returns how many.
    #[inline(always)]
    fn recall(&mut self, range: Range<usize>, end: &mut usize) -> usize {
        let Some(slots) = &self.phrases.slots else { return 0 };
        let parts: &[Part] = self.plans.parts();
        for (done, wanted) in self.wanted[range.clone()].iter().enumerate() {
            let line: &mut Line = &mut self.lines[usize::from(wanted.line) % LINES];
            let key: Key = parts[wanted.part as usize].key(line.bits, wanted.hash);
            let Some(slot) = slots.short(key).filter(|_| *end <= TEXT - SHORT) else { return done };
            self.text[*end..*end + SHORT].copy_from_slice(&slot.text);
            *end += usize::from(slot.len);
            (line.missing, line.end) = (line.missing & !slot.shown, *end);
        }
        range.len()
    }

    /// Returns where its text ends.
    #[inline(always)]
    fn print_one(
        &mut self,
        wanted: Wanted,
        start: usize,
        (isa, labels): (&'static Isa, Labels<'_>),
        scratch: &mut Text,
    ) -> usize {
        let line: &mut Line = &mut self.lines[usize::from(wanted.line) % LINES];
        let part: &Part = &self.plans.parts()[wanted.part as usize];
        let key: Key = part.key(line.bits, wanted.hash);
        scratch.clear();
        let shown: u128 = self.phrases.recall_long(key, scratch).unwrap_or_else(|| {
            let (shown, printed): (u128, u128) =
                Printer::new(isa, line.address, labels, scratch).phrase(line.form, part.phrase(), line.bits);
            // A printed value needs all its bits shown, and `missing` has only those that differ from their default.
            let left: u128 = printed & !shown;
            let is_sure: bool = !scratch.exact
                || !scratch.lossy
                    && (left == 0 || left & !(line.bits ^ isa.form(line.form).shape().frame().default()) == 0);
            line.is_doubtful |= !is_sure;
            if is_sure && !scratch.is_placed {
                self.phrases.remember(key, shown, scratch);
            }
            shown
        });
        let end: usize = start + scratch.len();
        match (self.text[..TEXT].get_mut(start..end.max(start + SHORT)), scratch.padded::<SHORT>()) {
            (Some(to), Some(short)) if to.len() == SHORT => to.copy_from_slice(short),
            (Some(to), _) => to.copy_from_slice(scratch.as_bytes()),
            (None, _) => {
                line.is_doubtful = true;
                return start;
            }
        }
        (line.missing, line.end) = (line.missing & !shown, end);
        end
    }

    /// Appends the line that starts at `start`, if its text is sure to be right. Moves `start` to the next line.
    #[inline(always)]
    pub(crate) fn write(&self, number: usize, start: &mut usize, out: &mut Vec<u8>) -> bool {
        let line: &Line = &self.lines[number % LINES];
        let span: Range<usize> = *start..line.end;
        *start = span.start.max(span.end);
        let is_sure: bool = !line.is_doubtful && line.missing == 0;
        let Some(text @ [.., last]) = self.text[..TEXT].get(span.clone()).filter(|_| is_sure) else { return false };
        let end: usize = out.len() + text.len() - usize::from(*last == b' ');
        if text.len() <= USUAL_LINE {
            out.extend_from_slice(&self.text[span.start..span.start + USUAL_LINE]);
        } else {
            out.extend_from_slice(text);
        }
        out.truncate(end);
        out.push(b'\n');
        true
    }
}
