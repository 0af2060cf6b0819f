//! All the text that a source has made the assembler read.
//!
//! What a macro or an included file adds is appended to the source, so one offset names any place.

use alloc::borrow::Cow;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use super::{Diagnostic, characters};
use crate::module::expansion::{Expansion, Piece};

/// The text so far, in two forms of equal length.
#[derive(Clone, Copy)]
pub(super) struct Input<'a> {
    /// With plain blanks in place of unusual ones.
    pub plain: &'a str,
    /// As it was typed, for strings and blocks.
    pub typed: &'a str,
}

/// The source, and what has been appended to it.
pub(super) struct Growing<'a> {
    typed: Cow<'a, str>,
    /// Only once it differs.
    plain: Option<String>,
    pieces: Vec<Piece>,
}

impl<'a> Growing<'a> {
    #[inline]
    pub fn new(source: &'a str) -> Result<Self, Diagnostic> {
        Ok(Self { typed: source.into(), plain: characters::plain(source)?, pieces: Vec::new() })
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.typed.len()
    }

    #[inline]
    pub fn input(&self) -> Input<'_> {
        Input { plain: self.plain.as_deref().unwrap_or(&self.typed), typed: &self.typed }
    }

    /// Appends pieces, whose starts count from that of `text`, and returns where they lie.
    #[inline]
    pub fn append(&mut self, text: &str, pieces: Vec<Piece>) -> Result<Range<usize>, Diagnostic> {
        // The line break keeps a piece's first line apart from the last of the one before.
        let start = self.len() + 1;
        let plain = characters::plain(text);
        if matches!(plain, Ok(Some(_))) && self.plain.is_none() {
            self.plain = Some(self.typed.clone().into_owned());
        }
        self.typed.to_mut().extend(["\n", text]);
        self.pieces.extend(pieces.into_iter().map(|piece| Piece { start: piece.start + start as u32, ..piece }));
        let own = plain.as_ref().ok().and_then(Option::as_deref);
        self.plain.iter_mut().for_each(|all| all.extend(["\n", own.unwrap_or(text)]));
        match plain {
            Ok(_) => Ok(start..self.len()),
            Err(error) => Err(error.shifted(start)),
        }
    }

    #[inline]
    pub fn finish(self) -> Expansion {
        if self.pieces.is_empty() { Expansion::NONE } else { Expansion::new(self.typed.into_owned(), self.pieces) }
    }
}
