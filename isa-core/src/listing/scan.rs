//! Cuts a source into labels and statements, and drops its comments.

use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use super::{Diagnostic, annotation};
use crate::declared::{Dialect, Directive, Isa, Listed};
use crate::parse::{string_length, without_comments};
use crate::text::{SyntaxOptions, is_name_byte, run_length};

pub(super) enum Item {
    Label(Range<usize>),
    Statement(Statement),
}

#[derive(Clone)]
pub(super) struct Statement {
    pub span: Range<usize>,
    /// Whether comments or line breaks lie inside it.
    pub is_broken: bool,
    pub listed: Option<Listed>,
    /// Where the text of a block ends. It starts after the directive.
    pub body_end: u32,
}

pub(super) struct Scanner<'a> {
    source: &'a str,
    syntax: &'static SyntaxOptions,
    dialect: Option<&'static dyn Dialect>,
    pub at: usize,
    /// Where the text of the statement that was skipped last ends.
    skipped: usize,
    /// What the comment in front of the next statement says.
    leading: Option<Listed>,
    /// The bytes at which a statement may end or a comment start, each repeated over a block.
    stops: Vec<Block>,
}

/// So many bytes are searched at a time.
type Block = [u8; 16];

impl<'a> Scanner<'a> {
    #[inline]
    pub fn new(source: &'a str, at: usize, &Isa { syntax, dialect, .. }: &Isa) -> Self {
        let marks =
            ["\n", "/", "\"", syntax.terminator, syntax.separator].into_iter().chain(syntax.comments.iter().copied());
        let mut stops = Vec::new();
        for stop in marks.filter_map(|mark| Some([mark.bytes().next()?; 16])) {
            if !stops.contains(&stop) {
                stops.push(stop);
            }
        }
        Self { source, syntax, dialect, at, skipped: at, leading: None, stops }
    }

    #[inline]
    fn rest(&self) -> &'a [u8] {
        &self.source.as_bytes()[self.at..]
    }

    #[inline(always)]
    fn sees(&self, mark: &str) -> bool {
        let rest = self.rest();
        !mark.is_empty() && rest.len() >= mark.len() && mark.bytes().zip(rest).all(|(a, &b)| a == b)
    }

    #[inline]
    fn sees_line_comment(&self) -> bool {
        self.syntax.comments.iter().any(|mark| self.sees(mark))
    }

    #[inline]
    fn skip_line(&mut self) {
        self.at += find(self.rest(), &[[b'\n'; 16]]);
    }

    #[inline]
    fn skip_blanks(&mut self) {
        self.at += self.rest().iter().take_while(|byte| byte.is_ascii_whitespace()).count();
    }

    /// Skips the block comment that starts here, and returns what is in it.
    #[inline]
    fn block_comment(&mut self) -> Result<&'a str, Diagnostic> {
        let start = self.at;
        self.at += 2;
        while self.at < self.source.len() {
            self.at += find(self.rest(), &[[b'*'; 16]]);
            if self.sees("*/") {
                self.at += 2;
                return Ok(&self.source[start + 2..self.at - 2]);
            }
            self.at = self.source.len().min(self.at + 1);
        }
        Err(Diagnostic::new(start..start + 2, "this comment is never closed"))
    }

    /// Takes the next line if it is one instruction and nothing else, as most are.
    #[inline(always)]
    pub fn plain_line(&mut self, calls_macro: impl Fn(&str) -> bool) -> Option<Range<usize>> {
        if self.leading.is_some() || !self.syntax.terminator.is_empty() {
            return None;
        }
        let bytes = self.source.as_bytes();
        let start = self.at + self.rest().iter().take_while(|byte| byte.is_ascii_whitespace()).count();
        let rest = bytes.get(start..)?;
        let line = &rest[..find(rest, &self.stops)];
        let is_plain = rest.get(line.len()) == Some(&b'\n')
            && line.first().is_some_and(|first| first.is_ascii_alphabetic() || b"[(@".contains(first))
            && !matches!(line[run_length(rest, *b"_.$").min(line.len())..].trim_ascii_start(), [b':' | b'=', ..])
            && !(self.syntax.encoding_comments && rest[line.len()..].trim_ascii_start().starts_with(b"/"));
        (is_plain && !calls_macro(&self.source[start..])).then(|| {
            self.at = start + line.len();
            start..start + line.trim_ascii_end().len()
        })
    }

    /// Goes to the next label or statement, and returns whether there is one.
    #[inline]
    fn skip_comments(&mut self) -> Result<bool, Diagnostic> {
        loop {
            self.leading = self.leading.filter(|_| !self.ends_line());
            self.skip_blanks();
            let Some(&next) = self.rest().first() else { return Ok(false) };
            if !is_name_byte(next) && self.dialect.is_some_and(|dialect| dialect.line_mark() == Some(next)) {
                self.skip_line();
            } else if self.stops.iter().all(|stop| stop[0] != next) {
                return Ok(true);
            } else if self.sees("/*") {
                let comment = self.block_comment()?;
                let bare = annotation::bare_address(comment).filter(|_| self.syntax.encoding_comments);
                self.leading = bare.or_else(|| self.dialect?.leading(comment)).or(self.leading);
            } else if self.sees_line_comment() {
                self.skip_line();
            } else if self.sees(self.syntax.separator) {
                self.leading = None;
                self.at += self.syntax.separator.len();
            } else {
                return Ok(true);
            }
        }
    }

    /// Skips a statement with any labels in front, and returns its start and its first word.
    pub fn skip_statement(&mut self) -> Result<Option<(usize, &'a str)>, Diagnostic> {
        if !self.skip_comments()? {
            return Ok(None);
        }
        let start = self.at;
        self.skipped = self.statement(false)?.0.end;
        self.leading = None;
        Ok(Some((start, first_word(&self.source[start..]))))
    }

    /// Refuses what that statement has after its first word, which ends here.
    pub fn refuse_operands(&self, end: usize) -> Result<(), Diagnostic> {
        if self.skipped > end {
            Err(Diagnostic::new(end..self.skipped, "expected the end of the line"))
        } else {
            Ok(())
        }
    }

    /// The call of a macro ends with its line, in any syntax.
    #[inline]
    pub fn next(&mut self, calls_macro: impl Fn(&str) -> bool) -> Result<Option<Item>, Diagnostic> {
        if !self.skip_comments()? {
            return Ok(None);
        }
        let start = self.at;
        let word = first_word(&self.source[start..]).len();
        let name = if self.sees("\"") { string_length(self.rest()) } else { word };
        let colon = name + self.rest()[name..].iter().take_while(|&&byte| matches!(byte, b' ' | b'\t')).count();
        let is_glued_or_alone = |rest: &[u8]| colon == name || rest.get(colon + 1).is_none_or(u8::is_ascii_whitespace);
        let has_colon = name != 0 && self.rest().get(colon) == Some(&b':') && is_glued_or_alone(self.rest());
        if has_colon && (colon == name || !self.sees_heading()) {
            self.at += colon + 1;
            return Ok(Some(Item::Label(start..start + name)));
        }
        let text = &self.source[start..];
        let assigns = || self.dialect.is_some_and(|it| it.assigns()) && is_assignment(text);
        let spans_lines = !(self.syntax.terminator.is_empty() || self.sees(".") || calls_macro(text) || assigns());
        let (span, is_broken) = self.statement(spans_lines)?;
        let listed = self.listed();
        let body_end = if self.source.as_bytes()[start] == b'.' { self.body(start..start + word)? } else { 0 };
        Ok(Some(Item::Statement(Statement { span, is_broken, listed, body_end: body_end as u32 })))
    }

    /// Whether a line starts here that is a heading of the vendor's, such as `Function : name`.
    fn sees_heading(&self) -> bool {
        let (before, rest) = self.source.split_at(self.at);
        matches!(before.trim_end_matches([' ', '\t']).as_bytes(), [] | [.., b'\n'])
            && self.dialect.zip(rest.lines().next()).is_some_and(|(dialect, line)| dialect.heading(line).is_some())
    }

    /// Skips the text of a block and the directive that ends it, if this one starts a block.
    #[inline]
    fn body(&mut self, name: Range<usize>) -> Result<usize, Diagnostic> {
        let meaning =
            self.dialect.and_then(|dialect| dialect.directive(&self.source[name.clone()].to_ascii_lowercase()));
        let Some(Directive::Block(closing)) = meaning else { return Ok(0) };
        while self.at < self.source.len() {
            let end = self.at;
            self.skip_blanks();
            let word = self.rest().iter().take_while(|&&byte| is_name_byte(byte)).count();
            if self.rest()[..word].eq_ignore_ascii_case(closing.as_bytes()) {
                self.at += word;
                return Ok(end);
            }
            self.skip_line();
        }
        Err(Diagnostic::new(name, alloc::format!("`{closing}` is missing after this")))
    }

    #[inline]
    fn skip_spaces(&mut self) {
        self.at += self.rest().iter().take_while(|&&byte| byte != b'\n' && byte.is_ascii_whitespace()).count();
    }

    #[inline]
    fn ends_line(&self) -> bool {
        self.rest().iter().find(|&&byte| !matches!(byte, b' ' | b'\t' | b'\r')).is_none_or(|&byte| byte == b'\n')
    }

    /// Whether the next byte stands between single quotes.
    #[inline]
    fn sees_character(&self) -> bool {
        let before = &self.source.as_bytes()[..self.at];
        matches!(self.rest(), [next, b'\'', ..] if *next != b'\n')
            && (before.ends_with(b"'") || before.ends_with(b"'\\"))
    }

    #[inline]
    fn statement(&mut self, spans_lines: bool) -> Result<(Range<usize>, bool), Diagnostic> {
        let start = self.at;
        let mut end = start;
        let mut first_gap = usize::MAX;
        loop {
            let piece = &self.rest()[..find(self.rest(), &self.stops)];
            if let kept @ 1.. = piece.trim_ascii_end().len() {
                end = self.at + kept;
            }
            self.at += piece.len();
            let gap = self.at;
            if self.at == self.source.len() || self.sees("\n") && !spans_lines {
                break;
            } else if self.sees_character() {
                self.at += 1;
                end = self.at;
                continue;
            } else if self.sees("\n") || self.sees_line_comment() {
                if !spans_lines {
                    break;
                }
                self.skip_line();
                self.skip_blanks();
            } else if self.sees("/*") {
                if self.syntax.encoding_comments && self.half().is_some() {
                    self.at = gap;
                    break;
                }
                self.block_comment()?;
            } else if self.sees(self.syntax.terminator) {
                self.at += self.syntax.terminator.len();
                end = if spans_lines { self.at } else { end };
                break;
            } else if self.sees(self.syntax.separator) {
                self.at += self.syntax.separator.len();
                break;
            } else {
                let len = if self.sees("\"") { string_length(self.rest()) } else { 1 };
                // Searching again from each later quote of a line that does not close would take quadratic time.
                self.at += if len == 1 && self.sees("\"") { find(self.rest(), &[[b'\n'; 16]]) } else { len };
                end = self.at;
                continue;
            }
            first_gap = first_gap.min(gap);
        }
        Ok((start..end, first_gap < end))
    }

    /// Takes the comments behind a statement, and joins what they say with the one in front.
    #[inline]
    fn listed(&mut self) -> Option<Listed> {
        let leading = self.leading.take();
        self.skip_spaces();
        if self.sees_line_comment() {
            let start = self.at;
            self.skip_line();
            // The user may have written something in front of a tool's part.
            let is_mark = |it: char| it == '/' || self.syntax.comments.iter().any(|mark| mark.starts_with(it));
            let read = |part: &str| annotation::ours(part).or_else(|| self.dialect?.trailing(part));
            return self.source[start..self.at].split(is_mark).find_map(read).or(leading);
        }
        let bits = if self.syntax.encoding_comments { self.halves() } else { None };
        bits.map(|bits| Listed { bits, size: 16, ..leading.unwrap_or_default() }).or(leading)
    }

    /// Takes a comment that holds a 64-bit word.
    #[inline]
    fn half(&mut self) -> Option<u64> {
        let start = self.at;
        let half = self.sees("/*").then(|| self.block_comment().ok()).flatten().and_then(annotation::half);
        if half.is_none() {
            self.at = start;
        }
        half
    }

    #[inline]
    fn halves(&mut self) -> Option<u128> {
        self.skip_blanks();
        let low = self.half()?;
        self.skip_blanks();
        while self.sees_line_comment() {
            self.skip_line();
            self.skip_blanks();
        }
        Some(u128::from(self.half()?) << 64 | u128::from(low))
    }
}

impl Statement {
    /// Its text, with spaces for comments and line breaks.
    #[inline]
    pub fn text<'a>(&self, source: &'a str, syntax: &SyntaxOptions, scratch: &'a mut String) -> &'a str {
        let text = &source[self.span.clone()];
        if self.is_broken { without_comments(text, syntax, scratch) } else { text }
    }
}

/// The name that a text starts with, which may be empty.
#[inline]
pub(super) fn first_word(text: &str) -> &str {
    &text[..text.bytes().take_while(|&byte| is_name_byte(byte)).count()]
}

/// Whether a text starts with `name =`.
#[inline]
pub(super) fn is_assignment(text: &str) -> bool {
    let name = first_word(text).len();
    name != 0 && matches!(text[name..].trim_start_matches([' ', '\t']).as_bytes(), [b'=', next, ..] if *next != b'=')
}

/// The index of the first of the `stops`, or the length. The compiler turns it into vector comparisons.
#[inline]
fn find(bytes: &[u8], stops: &[Block]) -> usize {
    let (blocks, tail): (&[Block], &[u8]) = bytes.as_chunks();
    for (index, block) in blocks.iter().enumerate() {
        let mut hits = [0; 16];
        for stop in stops {
            for at in 0..16 {
                hits[at] |= if block[at] == stop[at] { 0xff } else { 0 };
            }
        }
        if hits != [0; 16] {
            return 16 * index + u128::from_le_bytes(hits).trailing_zeros() as usize / 8;
        }
    }
    16 * blocks.len() + tail.iter().take_while(|&&byte| stops.iter().all(|stop| stop[0] != byte)).count()
}
