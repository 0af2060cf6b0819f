//! Prints a few dozen instructions together, from remembered phrases.
//!
//! Each stage is one flat loop over all of them. The processor then waits for many slots at once, and does not
//! have to guess where each line ends. A line that may lose bits, or does not fit, is left for the caller to print alone.

use alloc::vec::Vec;
use core::fmt;
use core::ops::Range;

use super::LabelNumbers;
use super::phrases::{Phrases, SHORT};
use super::plans::Plans;
use super::printer::Printer;
use crate::declared::Isa;
use crate::text::Text;

/// How many lines a page has.
pub(crate) const LINES: usize = 32;

/// How many phrases and how much text they have room for.
const PHRASES: usize = 16 * LINES;
const TEXT: usize = 256 * LINES;

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Line {
    bits: u128,
    /// What its phrases have not shown so far.
    owed: u128,
    address: u64,
    /// Where its text ends.
    end: usize,
    form: u16,
    /// Whether it has to be printed alone, even if it owes nothing.
    is_doubtful: bool,
    /// Whether it has phrases, even if they are empty.
    has_text: bool,
}

/// One phrase of one line.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
struct Wanted {
    part: u32,
    slot: u16,
    line: u8,
    /// Whether it ends its line, and so leaves a byte for the line break.
    is_last: bool,
}

/// The ISA and the kind of text must always be the same.
#[derive(Clone)]
pub(crate) struct Page {
    lines: [Line; LINES],
    wanted: [Wanted; PHRASES],
    wanted_count: usize,
    text: [u8; TEXT + 1],
    plans: Plans,
    phrases: Phrases,
}

impl Default for Page {
    #[inline]
    fn default() -> Self {
        Self {
            lines: Default::default(),
            wanted: [Wanted::default(); PHRASES],
            wanted_count: 0,
            text: [0; TEXT + 1],
            plans: Plans::default(),
            phrases: Phrases::default(),
        }
    }
}

impl fmt::Debug for Page {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Page").finish_non_exhaustive()
    }
}

impl Page {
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
        let (plan, parts) = self.plans.of(isa, form, exact);
        let owed = plan.owed(bits);
        let mask = self.phrases.mask();
        let is_doubtful = plan.breaks_a_rule(bits);
        let start = self.wanted_count;
        let Some(room) = self.wanted.get_mut(start..start + parts.len()) else { return self.skip(number) };
        self.lines[number % LINES] =
            Line { bits, owed, address, end: 0, form, is_doubtful, has_text: !parts.is_empty() };
        self.wanted_count += parts.len();
        for (at, (wanted, part)) in room.iter_mut().zip(parts).enumerate() {
            let slot = part.hash(bits) & mask;
            *wanted =
                Wanted { part: plan.first_part + at as u32, slot, line: number as u8, is_last: at + 1 == parts.len() };
        }
    }

    /// Leaves the line with this number without text.
    #[inline(always)]
    pub(crate) fn skip(&mut self, number: usize) {
        self.lines[number] = Line { is_doubtful: true, ..Line::default() };
    }

    /// Makes the text of the lines that were pushed.
    #[inline]
    pub(crate) fn print(&mut self, isa: &'static Isa, labels: LabelNumbers<'_>, scratch: &mut Text) {
        let count = core::mem::take(&mut self.wanted_count);
        self.phrases.warm(self.wanted[..count].iter().map(|wanted| wanted.slot));
        let mut done = 0;
        let mut end = 0;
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
        let parts = self.plans.parts();
        let slots = self.phrases.slots();
        for (done, wanted) in self.wanted[range.clone()].iter().enumerate() {
            let line = &mut self.lines[usize::from(wanted.line) % LINES];
            let key = parts[wanted.part as usize].key(line.bits, wanted.slot);
            let slot = slots.get(usize::from(key.slot)).filter(|slot| slot.has(key) && *end <= TEXT - SHORT);
            let Some(slot) = slot else { return done };
            self.text[*end..*end + SHORT].copy_from_slice(&slot.text);
            *end += usize::from(slot.len);
            line.owed &= !slot.shown;
            line.end = *end;
            *end += usize::from(wanted.is_last);
        }
        range.len()
    }

    /// Returns where its text ends.
    #[inline(always)]
    fn print_one(
        &mut self,
        wanted: Wanted,
        start: usize,
        (isa, labels): (&'static Isa, LabelNumbers<'_>),
        scratch: &mut Text,
    ) -> usize {
        let line = &mut self.lines[usize::from(wanted.line) % LINES];
        let part = &self.plans.parts()[wanted.part as usize];
        let key = part.key(line.bits, wanted.slot);
        scratch.clear();
        line.owed &= !self.phrases.recall_long(key, scratch).unwrap_or_else(|| {
            let debt = Printer::new(isa, line.address, labels, scratch).phrase(line.form, part.phrase(), line.bits);
            // A slot has no room for a debt, so the phrase may leave only what its line owes anyway.
            let owed_anyway = || line.bits ^ isa.form(line.form).shape().frame().default();
            let is_sure = !scratch.exact || !scratch.lossy && (debt.left() == 0 || debt.left() & !owed_anyway() == 0);
            line.is_doubtful |= !is_sure;
            if is_sure && !scratch.is_placed {
                self.phrases.remember(key, debt.paid(), scratch);
            }
            debt.paid()
        });
        let end = start + scratch.len();
        let room = &mut self.text[start.min(TEXT)..TEXT];
        match (room.first_chunk_mut(), scratch.padded::<SHORT>()) {
            (Some(to), Some(short)) if scratch.len() <= SHORT => *to = *short,
            _ if end <= TEXT => room[..scratch.len()].copy_from_slice(scratch.as_bytes()),
            _ => {
                // No later line fits either.
                self.lines[usize::from(wanted.line)..].iter_mut().for_each(|line| line.is_doubtful = true);
                return start;
            }
        }
        line.end = end;
        end + usize::from(wanted.is_last)
    }

    /// Appends these lines in one piece, up to the first whose text is not sure to be right, and returns how many it has
    /// written. `start` is where the first begins, and moves past them, or else past that one.
    #[inline(always)]
    pub(crate) fn write(&mut self, numbers: Range<usize>, start: &mut usize, out: &mut Vec<u8>) -> usize {
        let first = *start;
        let mut end = first;
        let mut count = 0;
        for line in &self.lines[numbers] {
            let is_sure = !line.is_doubtful && line.owed == 0;
            let Some([.., last, next]) = self.text.get_mut(*start..=line.end).filter(|_| is_sure) else {
                if count == 0 && line.has_text {
                    *start = line.end + 1;
                }
                break;
            };
            let ends_in_blank = *last == b' ';
            *if ends_in_blank { last } else { next } = b'\n';
            *start = line.end + 1;
            end = *start - usize::from(ends_in_blank);
            count += 1;
            if ends_in_blank {
                break;
            }
        }
        out.extend_from_slice(self.text.get(first..end).unwrap_or_default());
        count
    }
}
