//! Failures, and how they are shown.

use std::io::{self, IsTerminal, Write};
use std::ops::Range;

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Renderer, Snippet};
use isa_core::listing::Diagnostic;
use isa_core::module::{Error, Step};

use crate::progress;

/// Why the command ends without success.
pub enum Failure {
    /// Bad input, with its message.
    Input(String),
    /// Bad input that has been shown already.
    Reported,
    Usage(String),
    /// Standard output cannot be written.
    Output(io::Error),
}

impl Failure {
    /// What is wrong with the file of this name.
    pub fn in_file(name: &str, error: &Error) -> Self {
        Self::Input(format!("{name}: {}", error.message()))
    }

    /// Shows bad input now, so that the command can go on.
    pub fn shown(self) -> Self {
        let Self::Input(message) = self else { return self };
        say("error", &message);
        Self::Reported
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

/// Escapes what could steer a terminal.
pub fn escaped(text: &str) -> String {
    let is_unsafe = |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        if is_unsafe(c) && c != '\t' { safe.extend(c.escape_default()) } else { safe.push(c) }
    }
    safe
}

/// Writes a line to standard error. There is nowhere to report that this failed.
pub fn say(level: &str, message: &str) {
    progress::hide();
    let _ = writeln!(io::stderr(), "{level}: {}", escaped(message));
}

/// A source text and its name.
pub struct Source<'a> {
    pub name: &'a str,
    pub text: &'a str,
}

/// How many bytes of a line are shown on either side of the place.
const CONTEXT: usize = 300;

impl Source<'_> {
    /// Shows the line of a diagnostic, with carets under the place.
    pub fn show(&self, level: Level<'_>, diagnostic: &Diagnostic, help: Option<&str>) {
        let help = help.map(|help| (Level::HELP, help.into()));
        match diagnostic.trail() {
            [] => self.mark(level, diagnostic.message(), (diagnostic.span(), diagnostic.line()), help),
            trail => self.follow(level, diagnostic.message(), trail, help),
        }
    }

    /// Shows a place in a macro or an included file, and each call that has led there.
    pub fn follow<'l>(&self, level: Level<'l>, title: &str, trail: &[Step], notes: impl Notes<'l>) {
        let snippets = trail.iter().enumerate().map(|(index, step)| {
            let Range { start, end } = step.mark;
            let parts = [&step.text[..start], &step.text[start..end], &step.text[end..]];
            let label = match (index, step.count) {
                (0, _) => None,
                (_, 1) => Some("from here".into()),
                (_, count) => Some(format!("from here, {count} times")),
            };
            snippet(step.file.as_deref().unwrap_or(self.name), step.line, parts, label)
        });
        render(level.primary_title(escaped(title)).elements(snippets), notes);
    }

    /// The same for any span and its line, with any notes.
    pub fn mark<'l>(&self, level: Level<'l>, title: &str, (span, line): (Range<usize>, usize), notes: impl Notes<'l>) {
        let floor = |at: usize| (0..=at.min(self.text.len())).rfind(|&at| self.text.is_char_boundary(at)).unwrap_or(0);
        let start = floor(span.start);
        let before = self.text[floor(start.saturating_sub(CONTEXT))..start].rsplit('\n').next().unwrap_or("");
        let after = self.text[start..floor(start + CONTEXT)].split(['\n', '\r']).next().unwrap_or("");
        let (marked, after) = after.split_at((floor(span.end).max(start) - start).min(after.len()));
        render(
            level.primary_title(escaped(title)).element(snippet(self.name, line, [before, marked, after], None)),
            notes,
        );
    }
}

/// A line whose middle part is marked. With a label, it is not the place itself.
fn snippet<'l>(file: &str, line: usize, parts: [&str; 3], label: Option<String>) -> Snippet<'l, Annotation<'l>> {
    let [before, marked, after] = parts.map(escaped);
    let kind = if label.is_some() { AnnotationKind::Context } else { AnnotationKind::Primary };
    Snippet::source(format!("{before}{marked}{after}"))
        .path(escaped(file))
        .line_start(line)
        .annotation(kind.span(before.len()..before.len() + marked.len()).label(label))
}

/// What follows a message, each with its level.
pub trait Notes<'l>: IntoIterator<Item = (Level<'l>, String)> {}

impl<'l, N: IntoIterator<Item = (Level<'l>, String)>> Notes<'l> for N {}

/// Shows a message that has no source.
pub fn remark<'l>(level: Level<'l>, title: &str, notes: impl Notes<'l>) {
    render(Group::with_title(level.primary_title(escaped(title))), notes);
}

fn render<'l>(group: Group<'l>, notes: impl Notes<'l>) {
    let group = group.elements(notes.into_iter().map(|(level, note)| level.message(escaped(&note))));
    let is_coloured = io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none();
    let renderer = if is_coloured { Renderer::styled() } else { Renderer::plain() };
    progress::hide();
    let _ = writeln!(io::stderr(), "{}\n", renderer.render(&[group]));
}
