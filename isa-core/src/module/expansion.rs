//! Where the text came from that macros and included files have added to a source.

use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::ops::Range;

/// How many bytes of a line are kept on either side of a place.
const CONTEXT: usize = 300;

/// Where a piece was written.
#[derive(Clone, Debug)]
pub(crate) enum Origin {
    File(Arc<str>),
    /// It has the lines of the body that starts here, with arguments put in.
    Body(u32),
}

/// Text that was appended.
#[derive(Clone, Debug)]
pub(crate) struct Piece {
    pub start: u32,
    /// The statement that has asked for it.
    pub call: Range<u32>,
    pub origin: Origin,
}

#[derive(Debug)]
struct Whole {
    text: String,
    /// The offsets of its line breaks.
    breaks: Vec<u32>,
    pieces: Vec<Piece>,
}

/// What macros and included files have added to a source. A module's spans that lie past the end of its source are
/// places in this. Copies share it.
#[derive(Clone, Debug, Default)]
pub struct Expansion(Option<Arc<Whole>>);

/// A line on the way from a source's own line to a place in a macro or an included file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The included file in which the line is written, unless that is the source itself.
    pub file: Option<String>,
    /// Its number there, counted from 1.
    pub line: usize,
    /// The line as it was read, with any arguments put in. A long one is cut.
    pub text: String,
    /// The bytes of that text which are meant.
    pub mark: Range<usize>,
    /// How often it comes in a row, as a macro calls itself.
    pub count: usize,
}

impl Expansion {
    pub(crate) const NONE: Self = Self(None);

    /// `text` is the source with all its pieces.
    #[inline]
    pub(crate) fn new(text: String, pieces: Vec<Piece>) -> Self {
        let breaks = text.match_indices('\n').map(|(at, _)| at as u32).collect();
        Self(Some(Arc::new(Whole { text, breaks, pieces })))
    }

    /// The text of a span, given that of the source.
    #[inline]
    pub(crate) fn text<'a>(&'a self, span: Range<usize>, source: &'a str) -> &'a str {
        &self.0.as_ref().map_or(source, |whole| &whole.text)[span]
    }

    /// The span in the source's own text that has led to a place.
    #[inline]
    pub fn outermost(&self, span: Range<usize>) -> Range<usize> {
        self.0.as_ref().and_then(|whole| whole.calls(span.clone()).last()).unwrap_or(span)
    }

    /// A place, and then each call that has led there. It is empty for a place in the source's own text.
    #[inline]
    pub fn trail(&self, span: Range<usize>) -> Vec<Step> {
        let Some(whole) = self.0.as_ref().filter(|whole| whole.piece(span.start).is_some()) else { return Vec::new() };
        let mut steps = Vec::<Step>::new();
        for step in whole.calls(span).map(|span| whole.step(span)) {
            match steps.as_mut_slice() {
                [_, .., last] if (&last.file, last.line) == (&step.file, step.line) => last.count += 1,
                _ => steps.push(step),
            }
        }
        steps
    }
}

impl Whole {
    #[inline]
    fn piece(&self, at: usize) -> Option<&Piece> {
        self.pieces[..self.pieces.partition_point(|piece| piece.start as usize <= at)].last()
    }

    /// The span itself comes first.
    fn calls(&self, span: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        let call = |span: &Range<usize>| self.piece(span.start).map(|it| it.call.start as usize..it.call.end as usize);
        core::iter::successors(Some(span), call)
    }

    #[inline]
    fn breaks_before(&self, at: usize) -> usize {
        self.breaks.partition_point(|&it| (it as usize) < at)
    }

    /// The file and the line in which a place was written.
    #[inline]
    fn line(&self, mut at: usize) -> (Option<&str>, usize) {
        let mut line = 1;
        loop {
            let piece = self.piece(at);
            line += self.breaks_before(at) - self.breaks_before(piece.map_or(0, |piece| piece.start as usize));
            match piece.map(|piece| &piece.origin) {
                Some(&Origin::Body(start)) => at = start as usize,
                Some(Origin::File(name)) => return (Some(name), line),
                None => return (None, line),
            }
        }
    }

    #[inline]
    fn step(&self, span: Range<usize>) -> Step {
        let floor = |at: usize| (0..=at.min(self.text.len())).rfind(|&at| self.text.is_char_boundary(at)).unwrap_or(0);
        let start = floor(span.start);
        let before = self.text[floor(start.saturating_sub(CONTEXT))..start].rsplit('\n').next().unwrap_or("");
        let rest = self.text[start..floor(start + CONTEXT)].split(['\n', '\r']).next().unwrap_or("");
        let mark = before.len()..before.len() + floor(span.end).saturating_sub(start).min(rest.len());
        let (file, line) = self.line(start);
        Step { file: file.map(String::from), line, text: [before, rest].concat(), mark, count: 1 }
    }
}
