//! Putting marks on an operand, and taking them off.

use isa_tables::{ANY, Mark, ones};

use super::virtuals::VIRTUAL;
use super::{Operand, Value};

impl Operand {
    /// Its marks from the outside in, each with its name and its value. One that has its field's default is left out.
    #[inline]
    pub fn marks(self) -> impl Iterator<Item = (&'static str, Self)> {
        let mut rest = self;
        let all = core::iter::successors(self.outermost, |mark| mark.inner);
        all.filter(move |mark| self.marks >> mark.shift & ones(mark.width) != 0)
            .map(move |mark| (mark.name, rest.__take(mark)))
    }

    #[doc(hidden)]
    #[inline(always)]
    pub fn __marked(self, mark: &'static Mark, value: u64) -> Self {
        if (self.marks & !VIRTUAL) >> mark.shift != 0 {
            return Self::refused(mark.name, "comes twice, or outside a mark that it must be inside");
        }
        if value >> mark.width != 0 {
            return Self::refused(mark.name, "is too large");
        }
        Self { marks: self.marks | value << mark.shift, outermost: Some(mark), ..self }
    }

    /// Takes a mark off, as an operand for its field.
    #[doc(hidden)]
    #[inline(always)]
    pub fn __take(&mut self, mark: &Mark) -> Self {
        let value = self.marks >> mark.shift & ones(mark.width);
        self.marks &= !(ones(mark.width) << mark.shift);
        match mark.group {
            None => Self::integer(value.into()),
            Some(_) if value == 0 => Self::__ABSENT,
            Some(group) => Self::__member(group, value as u32 - 1, ANY),
        }
    }

    /// Puts on a mark such as `neg`, which undoes itself.
    #[doc(hidden)]
    #[inline(always)]
    pub fn __toggled(self, mark: &'static Mark) -> Self {
        if (self.marks & !VIRTUAL) >> mark.shift == 1 {
            Self { marks: self.marks ^ 1 << mark.shift, ..self }
        } else {
            self.__marked(mark, 1)
        }
    }

    /// Sets a mark, whatever others it has: those of a word come in any order.
    pub(crate) fn with_mark(self, mark: &'static Mark, value: u64) -> Self {
        let outermost = self.outermost.filter(|other| other.shift > mark.shift).or(Some(mark));
        Self { marks: self.marks & !(ones(mark.width) << mark.shift) | value << mark.shift, outermost, ..self }
    }

    /// Sets a mark to what its field would be given: a flag, a number or a member.
    #[inline]
    pub(crate) fn with_mark_as(self, mark: &'static Mark, given: Self) -> Self {
        let value = match mark.group {
            Some(group) => given.__as_member(group.id).map(|(code, _)| u64::from(code) + 1),
            None => given.get().filter(|&value| value <= ones(mark.width)),
        };
        value.map_or(Self::refused(mark.name, "cannot have this value"), |value| self.with_mark(mark, value))
    }

    #[inline]
    pub(crate) fn without_hints(self) -> Self {
        let hints = core::iter::successors(self.outermost, |mark| mark.inner).filter(|mark| mark.is_hint);
        hints.fold(self, |operand, hint| operand.with_mark(hint, 0))
    }

    /// As it takes the place of `old`: with that one's marks but for its hints, unless it has some of its own.
    #[inline]
    pub(crate) fn in_place_of(self, old: Self) -> Self {
        if self.marks & !VIRTUAL != 0 || matches!(self.value, Value::Refused { .. }) {
            return self;
        }
        Self { marks: self.marks | old.without_hints().marks & !VIRTUAL, outermost: old.outermost, ..self }
    }
}
