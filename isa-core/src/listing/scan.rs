//! Cuts a source into labels and statements, and drops its comments.

use alloc::borrow::Cow;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use super::Diagnostic;
use crate::cursor::is_word;
use crate::tables::SyntaxOptions;

/// Replaces the blanks that editors and web pages add by as many spaces as they have bytes, so that spans still hold.
pub(super) fn with_plain_blanks(source: &str) -> Cow<'_, str> {
    let is_blank = |c: char| !c.is_ascii() && (c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}'));
    if source.is_ascii() || !source.contains(is_blank) {
        return Cow::Borrowed(source);
    }
    let mut plain: String = String::with_capacity(source.len());
    for c in source.chars() {
        if is_blank(c) { plain.push_str(&"   "[..c.len_utf8()]) } else { plain.push(c) }
    }
    Cow::Owned(plain)
}

pub(super) fn is_name_byte(byte: u8) -> bool {
    is_word(byte) || matches!(byte, b'.' | b'$')
}

pub(super) enum Item {
    Label(Range<usize>),
    Statement(Statement),
}

#[derive(Clone)]
pub(super) struct Statement {
    pub span: Range<usize>,
    /// Whether comments or line breaks lie inside it.
    pub is_broken: bool,
    /// What a listing's comments say: the address in front, and the encoding behind.
    pub address: Option<u64>,
    pub encoding: Option<u128>,
}

pub(super) struct Scanner<'a> {
    source: &'a str,
    syntax: &'static SyntaxOptions,
    at: usize,
    /// The bytes at which a statement may end or a comment start, each repeated over a block.
    stops: Vec<Block>,
}

/// So many bytes are searched at a time.
type Block = [u8; 16];

impl<'a> Scanner<'a> {
    pub fn new(source: &'a str, syntax: &'static SyntaxOptions) -> Self {
        let marks = ["\n", "/", syntax.terminator, syntax.separator].into_iter().chain(syntax.comments.iter().copied());
        let mut stops: Vec<Block> = Vec::new();
        for stop in marks.filter_map(|mark| Some([mark.bytes().next()?; 16])) {
            if !stops.contains(&stop) {
                stops.push(stop);
            }
        }
        Self { source, syntax, at: 0, stops }
    }

    fn rest(&self) -> &'a [u8] {
        &self.source.as_bytes()[self.at..]
    }

    #[inline(always)]
    fn sees(&self, mark: &str) -> bool {
        let rest: &[u8] = self.rest();
        !mark.is_empty() && rest.len() >= mark.len() && mark.bytes().zip(rest).all(|(a, &b)| a == b)
    }

    fn sees_line_comment(&self) -> bool {
        self.syntax.comments.iter().any(|mark| self.sees(mark))
    }

    fn skip_line(&mut self) {
        self.at += find(self.rest(), &[[b'\n'; 16]]);
    }

    fn skip_blanks(&mut self) {
        self.at += self.rest().iter().take_while(|byte| byte.is_ascii_whitespace()).count();
    }

    /// Skips the block comment that starts here, and returns what is in it.
    fn block_comment(&mut self) -> Result<&'a str, Diagnostic> {
        let start: usize = self.at;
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

    pub fn next(&mut self) -> Result<Option<Item>, Diagnostic> {
        let mut address: Option<u64> = None;
        loop {
            self.skip_blanks();
            let Some(&next) = self.rest().first() else { return Ok(None) };
            if self.stops.iter().all(|stop| stop[0] != next) {
                break;
            } else if self.sees("/*") {
                let comment: &str = self.block_comment()?;
                let is_address: bool = self.syntax.encoding_comments && comment.len() >= 4 && !self.ends_line();
                address = u64::from_str_radix(comment, 16).ok().filter(|_| is_address);
            } else if self.sees_line_comment() {
                self.skip_line();
            } else if self.sees(self.syntax.separator) {
                self.at += self.syntax.separator.len();
            } else {
                break;
            }
        }
        let start: usize = self.at;
        let name: usize = self.rest().iter().take_while(|&&byte| is_name_byte(byte)).count();
        if name != 0 && self.rest().get(name) == Some(&b':') {
            self.at += name + 1;
            return Ok(Some(Item::Label(start..start + name)));
        }
        let (span, is_broken): (Range<usize>, bool) = self.statement()?;
        let encoding: Option<u128> = if self.syntax.encoding_comments { self.encoding() } else { None };
        Ok(Some(Item::Statement(Statement { span, is_broken, address, encoding })))
    }

    fn ends_line(&self) -> bool {
        self.rest().iter().find(|&&byte| !matches!(byte, b' ' | b'\t' | b'\r')).is_none_or(|&byte| byte == b'\n')
    }

    fn statement(&mut self) -> Result<(Range<usize>, bool), Diagnostic> {
        let start: usize = self.at;
        let spans_lines: bool = !self.syntax.terminator.is_empty() && !self.sees(".");
        let (mut end, mut first_gap): (usize, usize) = (start, usize::MAX);
        loop {
            let piece: &[u8] = &self.rest()[..find(self.rest(), &self.stops)];
            if let kept @ 1.. = piece.trim_ascii_end().len() {
                end = self.at + kept;
            }
            self.at += piece.len();
            let gap: usize = self.at;
            if self.at == self.source.len() || self.sees("\n") && !spans_lines {
                break;
            } else if self.sees("\n") || self.sees_line_comment() {
                self.skip_line();
                if !spans_lines {
                    break;
                }
                self.skip_blanks();
            } else if self.sees("/*") {
                if self.syntax.encoding_comments && self.word().is_some() {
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
                self.at += 1;
                end = self.at;
                continue;
            }
            first_gap = first_gap.min(gap);
        }
        Ok((start..end, first_gap < end))
    }

    /// Takes a comment that holds a 64-bit word.
    fn word(&mut self) -> Option<u64> {
        let comment: &str = self.source.get(self.at..self.at + "/* 0x0123456789abcdef */".len())?;
        let digits: &str = comment.strip_prefix("/* 0")?.strip_prefix(['x', 'X'])?.strip_suffix(" */")?;
        let word: u64 = u64::from_str_radix(digits, 16).ok()?;
        self.at += comment.len();
        Some(word)
    }

    fn encoding(&mut self) -> Option<u128> {
        self.skip_blanks();
        let low: u64 = self.word()?;
        self.skip_blanks();
        Some(u128::from(self.word()?) << 64 | u128::from(low))
    }
}

impl Statement {
    /// Its text, with spaces for comments and line breaks.
    pub fn text<'a>(&self, source: &'a str, syntax: &SyntaxOptions, scratch: &'a mut String) -> &'a str {
        let text: &str = &source[self.span.clone()];
        if self.is_broken { without_comments(text, syntax, scratch) } else { text }
    }
}

/// A text of the same length, with spaces for comments and line breaks.
pub(crate) fn without_comments<'a>(mut rest: &str, syntax: &SyntaxOptions, scratch: &'a mut String) -> &'a str {
    scratch.clear();
    while let Some(first) = rest.chars().next() {
        let blank: usize = if let Some(end) = rest.strip_prefix("/*").and_then(|comment| comment.find("*/")) {
            end + 4
        } else if syntax.comments.iter().any(|mark| rest.starts_with(mark)) {
            rest.find('\n').unwrap_or(rest.len())
        } else {
            scratch.push(if first.is_ascii_whitespace() { ' ' } else { first });
            rest = &rest[first.len_utf8()..];
            continue;
        };
        scratch.extend(core::iter::repeat_n(' ', blank));
        rest = &rest[blank..];
    }
    scratch
}

/// The index of the first of the `stops`, or the length. The compiler turns it into vector comparisons.
#[inline]
fn find(bytes: &[u8], stops: &[Block]) -> usize {
    let (blocks, tail): (&[Block], &[u8]) = bytes.as_chunks();
    for (index, block) in blocks.iter().enumerate() {
        let mut hits: Block = [0; 16];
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
