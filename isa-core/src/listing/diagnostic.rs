//! Errors and warnings about a source text.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::ops::Range;

use crate::module::Error;
use crate::module::{Expansion, Step};

/// An error or a warning, with its place in the source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub(super) span: Range<usize>,
    pub(super) line: usize,
    pub(super) message: String,
    trail: Vec<Step>,
}

impl Diagnostic {
    pub(super) fn new(span: Range<usize>, message: impl Into<String>) -> Self {
        Self { span, line: 0, message: message.into(), trail: Vec::new() }
    }

    #[inline]
    pub(super) fn shifted(self, by: usize) -> Self {
        Self { span: by + self.span.start..by + self.span.end, ..self }
    }

    /// An error about the module that `source` has made, with that
    /// [`expansion`](crate::module::Module::expansion). One without a place there is put at its start.
    #[inline]
    pub fn of(error: &Error, source: &str, expansion: &Expansion) -> Self {
        let mut located = [Self::from(error.clone())];
        locate(&mut located, source, expansion);
        let [diagnostic] = located;
        diagnostic
    }

    /// The bytes of the source that it is about. For a place in a macro or an included file, they are the call
    /// that has led there.
    #[inline]
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    /// The line on which the span starts, counted from 1.
    #[inline]
    pub fn line(&self) -> usize {
        self.line
    }

    /// The place in a macro or an included file, and then each call that has led there. It is empty if the source's own
    /// text has the place.
    #[inline]
    pub fn trail(&self) -> &[Step] {
        &self.trail
    }

    /// The cause, without the place.
    #[inline]
    pub fn message(&self) -> &str {
        &self.message
    }
}

impl From<Error> for Diagnostic {
    #[inline]
    fn from(error: Error) -> Self {
        Self::new(error.span().unwrap_or(0..0), error.message())
    }
}

impl fmt::Display for Diagnostic {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.message)?;
        for (step, word) in self.trail.iter().zip(["at"].into_iter().chain(core::iter::repeat("from"))) {
            let file = step.file.as_ref().map_or(String::new(), |file| alloc::format!("{file}, "));
            write!(f, "\n  {word} {file}line {}: {}", step.line, step.text.trim())?;
        }
        Ok(())
    }
}

impl core::error::Error for Diagnostic {}

/// Puts diagnostics in the order of the source, and gives them their lines.
#[inline]
pub(super) fn locate(diagnostics: &mut [Diagnostic], source: &str, expansion: &Expansion) {
    for diagnostic in &mut *diagnostics {
        diagnostic.trail = expansion.trail(diagnostic.span());
        diagnostic.span = expansion.outermost(diagnostic.span());
    }
    diagnostics.sort_by_key(|diagnostic| diagnostic.span.start);
    let mut at = 0;
    let mut line = 1;
    for diagnostic in diagnostics {
        let start = diagnostic.span.start.min(source.len());
        line += source.as_bytes()[at..start].iter().filter(|&&byte| byte == b'\n').count();
        (at, diagnostic.line) = (start, line);
    }
}
